"""The numbers of the lessons on the VC dimension and beyond, against closed forms and brute force."""

from bisect import bisect_left
from itertools import accumulate, combinations, pairwise, product
from math import comb, inf, log, pi, sin, sqrt

import numpy as np
import pytest
from scipy.optimize import linprog

from pacgui.experiments.symmetrization import ghost_of
from pacgui.lessons.quantities import quantity
from pacgui.lessons.tasks import value_of
from tests.lessons.steps import step_at, value


def phi(d, m):
    return sum(comb(m, i) for i in range(d + 1))


def threshold_rademacher(m):
    """A threshold's best correlation is that of the best suffix of the signs."""
    best = (max(2 * suffix - sum(signs) for suffix in [0, *accumulate(signs)]) for signs in product((1, -1), repeat=m))
    return sum(best) / m / 2**m


def runs(signs):
    return 1 + sum(a != b for a, b in pairwise(signs))


def separable(features, labels):
    signed = np.asarray(features) * np.asarray(labels)[:, None]
    return linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(signed)), bounds=(None, None)).status == 0


def with_ones(points):
    return np.column_stack([points, np.ones(len(points))])


def answer(lesson, title):
    step = step_at(lesson, title)
    return value_of(step.task.question.answer, step.facts(step.own))


def scene_of(lesson, title):
    return step_at(lesson, title).own.scene


def solved(lesson, title):
    step = step_at(lesson, title)
    return step.solution(step.own).scene.sample


def box_fits(points, labels):
    inside = points[np.asarray(labels) > 0]
    held = len(inside) and ((points >= inside.min(axis=0)) & (points <= inside.max(axis=0))).all(axis=1).sum()
    return held == len(inside)


def vc_bound_size(d, epsilon):
    return bisect_left(range(10**7), True, 1, key=lambda m: sqrt(8 / m * log(80 * phi(d, 2 * m))) <= epsilon)


ANSWERS = [
    ("shattering", "Count labelings", sum(runs(signs) <= 2 for signs in product("+-", repeat=3))),
    ("vc-dimension", "Both halves, by yourself", max(m for m in range(1, 9) if runs(("+-" * m)[:m]) <= 2)),
    ("counting-parameters", "A pattern", max(m for m in range(1, 9) if ("+-" * m)[:m].count("+") <= 3)),
    ("counting-parameters", "One parameter", inf),
    ("growth", "The growth function", 100 + 1),
    ("growth", "The layout matters", sum(runs(signs) <= 2 for signs in product("+-", repeat=5))),
    ("growth", "Sauer’s lemma", phi(3, 5)),
    ("growth", "Read it backward", min(d for d in range(10) if phi(d, 10) >= 100)),
    ("fundamental-theorem", "An infinite class acts finite", 2 * 4 + 1),
    ("rademacher", "Average over the signs", threshold_rademacher(2)),
    ("rademacher", "Few labelings, little luck", sqrt(2 * log(101) / 100)),
    ("mcdiarmid", "One point has little say", 1 / 10),
    ("mcdiarmid", "V stays near its mean", sqrt(log(20) / (2 * 200))),
    ("surrogate-losses", "A slope to follow", max(0, 1 - -1 * 3)),
    ("surrogate-losses", "From loss to mistakes", 1 + int(200 * 0.06 - (1 + 2.5))),
    ("surrogate-losses", "Contraction", 3 * 0.2),
]
QUOTED = [
    ("shattering", "Rectangles shatter four", "labelings", comb(5, 2) + 1),
    ("vc-dimension", "But never five", "d", 4),
    ("vc-dimension", "Rings", "d", 2),
    ("vc-dimension", "Recap", "d", 3),
    ("growth", "The growth function", "growth", 4 + 1),
    ("growth", "The layout matters", "growth", 5**2 - 5 + 2),
    ("growth", "Sauer’s lemma", "labelings", 5**2 - 5 + 2),
    ("growth", "Read it backward", "labelings", phi(3, 10)),
    ("fundamental-theorem", "An infinite class acts finite", "labelings", 4 + 1),
    ("fundamental-theorem", "When d is infinite", "mistakes", 0),
    ("rademacher", "It looks at your points", "rademacher", 1),
    ("rademacher", "Few labelings, little luck", "rademacher", threshold_rademacher(10)),
    ("mcdiarmid", "One point has little say", "m", 10),
    ("mcdiarmid", "V stays near its mean", "m", 50),
    ("mcdiarmid", "V stays near its mean", "delta", 0.05),
]


@pytest.mark.parametrize(("lesson", "title", "expected"), ANSWERS)
def test_answers(lesson, title, expected):
    assert answer(lesson, title) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(("lesson", "title", "name", "expected"), QUOTED)
def test_quoted_numbers(lesson, title, name, expected):
    assert value(lesson, title, name) == pytest.approx(expected)


def test_the_impossible_labelings_are_impossible():
    crossed = solved("shattering", "One labeling spoils it")
    assert not separable(with_ones(crossed.points), crossed.labels)
    five = solved("vc-dimension", "But never five")
    assert not box_fits(five.points, five.labels)
    three = solved("vc-dimension", "Rings")
    assert three.labels[np.hypot(*three.points.T).argsort()].tolist() == [1, -1, 1]


def test_the_diamond_is_shattered():
    points = solved("shattering", "Rectangles shatter four").points
    assert all(box_fits(points, labels) for labels in product((1, -1), repeat=4))


def test_two_terms_fit_the_band_and_a_line_does_not():
    sample = scene_of("counting-parameters", "Count the terms").sample
    assert separable(with_ones(sample.points[:, 1] ** 2), sample.labels)
    assert not separable(with_ones(sample.points), sample.labels)


def test_the_frequency_that_singles_out_the_fifth_point():
    wanted = [False, True, True, True, True]
    least = next(w for w in range(1, 64, 2) if [sin(pi * w / x) >= 0 for x in (32, 16, 8, 4, 2)] == wanted)
    assert answer("counting-parameters", "Turn ω") == least


def test_convex_sets_learn_almost_nothing_on_the_circle():
    scene = scene_of("fundamental-theorem", "When d is infinite")
    atoms = scene.world.distribution
    assert atoms.labels.tolist() == [-1, 1] * 500
    edges = np.roll(atoms.points, -1, axis=0) - atoms.points
    after = np.roll(edges, -1, axis=0)
    assert (edges[:, 0] * after[:, 1] > edges[:, 1] * after[:, 0]).all()  # in convex position, so shattered
    assert answer("fundamental-theorem", "When d is infinite") == pytest.approx(0.999**50 / 2, abs=0.02)


def test_the_vc_bound_asks_for_points_in_proportion_to_d():
    before, after = vc_bound_size(5, 0.1), vc_bound_size(50, 0.05)
    assert (before, after, round(after / before)) == (45_336, 1_968_654, 43)
    assert answer("fundamental-theorem", "What a dimension costs") == pytest.approx(after / before, abs=5)
    assert round(sqrt(8 / 1000 * log(80 * 4**1000)), 1) == 3.3


def test_the_best_half_plane_on_a_ring_is_the_best_arc():
    signs = scene_of("rademacher", "Fitting pure noise").sample.labels.tolist()
    best = max(2 * sum((signs * 2)[start : start + length]) - sum(signs) for start in range(10) for length in range(11))
    assert answer("rademacher", "Fitting pure noise") == best / 10


def test_points_inside_a_triangle_lower_the_complexity_of_convex_sets():
    points = with_ones(solved("rademacher", "It looks at your points").points)
    corners = (list(three) for three in combinations(range(6), 3))
    held = {(*c,): np.flatnonzero((np.linalg.solve(points[c].T, points.T) > -1e-9).all(axis=0)) for c in corners}
    closed = [
        labels
        for labels in map(np.array, product((1, -1), repeat=6))
        if all(labels[inside].min() > 0 for three, inside in held.items() if labels[list(three)].min() > 0)
    ]
    assert (np.array(list(product((1, -1), repeat=6))) @ np.transpose(closed)).max(axis=1).mean() / 6 <= 0.93


def differences(title):
    """Return each pair's difference, for the threshold whose total is largest in size."""
    scene = scene_of("symmetrization", title)
    both = ghost_of(scene), scene.sample
    cuts = [*np.concatenate([each.points[:, 0] for each in both]), inf]
    wrong = ([(each.points[:, 0] >= cut) != (each.labels > 0) for each in both] for cut in cuts)
    found = [ghost.astype(int) - own for ghost, own in wrong]
    return [terms for terms in found if abs(terms.sum()) == max(abs(each.sum()) for each in found)]


def test_swaps():
    totals = [{terms @ signs for signs in product((1, -1), repeat=8)} for terms in differences("Swap a pair")]
    assert set(range(-6, 7, 2)) in totals
    assert answer("symmetrization", "Swap a pair") == len(range(-6, 7, 2))
    total = value("symmetrization", "Swap at random", "swapped-total")
    chances = [
        np.mean([terms @ signs == total for signs in product((1, -1), repeat=8)])
        for terms in differences("Swap at random")
        if terms.sum() == total
    ]
    assert total == 3
    assert answer("symmetrization", "Swap at random") in chances


def best_box_correlation(points, signs):
    """Try every pair of left and right sides, on a table of partial sums by rank."""
    sums = np.zeros((len(points) + 1,) * 2, dtype=np.int16)
    sums[(*points.argsort(axis=0).argsort(axis=0).T + 1,)] = signs
    sums = sums.cumsum(axis=0, dtype=np.int16).cumsum(axis=1, dtype=np.int16)
    best, lowest = np.zeros_like(sums), np.zeros_like(sums)
    for column in sums.T:
        strips = column[:, None] - column
        np.minimum(lowest, strips, out=lowest)
        np.maximum(best, strips - lowest, out=best)
    return (2 * int(np.tril(best).max()) - signs.sum()) / len(points)


def test_the_bound_from_your_own_points():
    scene = scene_of("symmetrization", "A bound from your own points")
    last = 3 * sqrt(log(2 / scene.delta) / (2 * len(scene.sample)))
    points, signs = scene.sample.points, np.random.default_rng(1).choice([1, -1], (3, 500))
    estimate = np.mean([best_box_correlation(points, sign * each) for each in signs for sign in (1, -1)])
    mistakes = (((points >= 0.25) & (points <= (0.75, 0.57))).all(axis=1) != scene.sample.positive).sum()
    assert mistakes == value("symmetrization", "A bound from your own points", "your-mistakes") == 50
    assert value("symmetrization", "A bound from your own points", "your-risk") == pytest.approx(0.5 * 0.18)
    assert (round(last, 2), round(sqrt(log(20) / 100), 2)) == (0.18, 0.17)
    assert answer("symmetrization", "A bound from your own points") == pytest.approx(0.1 + estimate + last, abs=0.015)


def hinge_mistakes(sample):
    """The least hinge loss is a linear program, with one slack for each point."""
    signed, m = with_ones(sample.points) * sample.labels[:, None], len(sample)
    bounds = [(None, None)] * 3 + [(0, None)] * m
    weights = linprog([0] * 3 + [1] * m, -np.hstack([signed, np.eye(m)]), -np.ones(m), bounds=bounds).x[:3]
    return (signed @ weights < 0).sum()


def test_one_far_point_turns_the_hinge_fit():
    step = step_at("surrogate-losses", "The price of a slope")
    for now, expected in ((step.own, 1), (step.solution(step.own), 7)):
        assert quantity("hinge-mistakes").value(step.facts(step.own, now)) == expected
        assert hinge_mistakes(now.scene.sample) == expected


def test_dragging_the_stray_point_straight_down_is_enough():
    sample = scene_of("surrogate-losses", "The price of a slope").sample
    for y in (0.3, 0.1, 0, -0.2):
        assert hinge_mistakes(sample.moved(np.array([20]), np.array([[0.25, y]]))) >= 2


def test_one_point_moves_the_fit_and_its_true_risk_by_more_than_a_tenth():
    scene = scene_of("mcdiarmid", "Many small influences")
    row = np.where(scene.sample.positive, scene.sample.points[:, 0], inf).argmin()
    samples = scene.sample, scene.sample.moved(np.array([row]), np.array([[0.9, 0]]))
    line = np.column_stack([np.linspace(0, 1, 1000), np.zeros(1000)])
    before, after = (scene.hypothesis_class.erm(each).hypothesis.predict(line) for each in samples)
    truth = scene.world.target.hypothesis.predict(line)
    assert np.mean(after != truth) - np.mean(before != truth) > 0.1
