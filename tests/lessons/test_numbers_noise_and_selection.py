"""The numbers in "Learning with noise" and "Choosing a class", against closed forms and brute force."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import ceil, comb, cosh, exp, log, pi, sqrt

import numpy as np
import pytest

from pacgui.experiments.bias_variance import bias_variance
from pacgui.experiments.learner_comparison import compare_learners
from pacgui.experiments.no_free_lunch import hard_target
from pacgui.experiments.three_labels import three_labels
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.recipes import Changes
from pacgui.work import Stop
from tests.lessons.steps import step_at, value


def scene_of(lesson, title):
    return step_at(lesson, title).own.scene


def accepts(lesson, title, answer):
    step = step_at(lesson, title)
    return step.judge(step.own, str(answer)).is_right


def passes(lesson, title, options=None, **changes):
    step = step_at(lesson, title)
    view = step.view(step.own)
    view = view.with_options(step.panel, options) if options else view
    return step.judge(step.own, SavedScene(Changes(**changes).applied_to(step.own.scene), view)).is_right


def says(lesson, title, *numbers):
    """Whether the step's own words have each of these numbers."""
    step = step_at(lesson, title)
    words = "".join(run.text for prose in (*step.proses, step.task.done) for sentence in prose for run in sentence)
    return all(str(number) in words for number in numbers)


def heads_at_most(count, m=100):
    return sum(comb(m, heads) for heads in range(count + 1)) / 2**m


def fewest_mistakes(sample, k, cells=None):
    """Return those of at most k intervals, by a sweep over the 2k + 1 stretches. No interval ends within a cell."""
    cells = sample.points[:, 0].argsort().argsort() if cells is None else cells
    best, is_inside = np.zeros(2 * k + 1), np.arange(2 * k + 1) % 2
    for counts in np.column_stack([np.bincount(cells, sample.positive), np.bincount(cells, ~sample.positive)]):
        best = np.minimum.accumulate(best) + counts[is_inside]
    return int(best.min())


def srm_penalty(k, m):
    growth = sum(comb(m, i) for i in range(2 * k + 1))
    return sqrt(2 * log(growth) / m) + sqrt(log(pi**2 * k**2 / (6 * 0.05)) / (2 * m))


def srm_pick(sample):
    return min(range(1, 26), key=lambda k: fewest_mistakes(sample, k) / len(sample) + srm_penalty(k, len(sample)))


def mdl_penalty(bits, m=400):
    return sqrt((bits + log(2 / 0.05)) / (2 * m))


def risk_among_three_intervals(scene):
    x = (np.arange(200_000) + 0.5) / 200_000
    target = np.searchsorted([0.1, 0.25, 0.4, 0.6, 0.75, 0.9], x) % 2 == 1
    return 0.1 + 0.8 * np.mean((scene.fit().hypothesis.predict(np.column_stack([x, 0 * x])) > 0) != target)


def deviation(sample, target, noise=0.0):
    thresholds = np.arange(1, 11) / 10
    empirical = ((sample.points[:, :1] >= thresholds) != sample.positive[:, None]).mean(axis=0)
    return abs(noise + (1 - 2 * noise) * abs(thresholds - target) - empirical).max()


ANSWERS = [
    ("agnostic-learning", "No hypothesis is perfect", 0.8 - pi / 4),
    ("agnostic-learning", "Three kinds of error", 0.1 + 0.8 * 0.3),  # one interval gets a length of 0.3 wrong, at best
    ("agnostic-learning", "Compete with the best", 0.2 + 0.15),
    ("hoeffding", "A hypothesis is a coin", max(k for k in range(101) if Fraction(50 - k, 100) >= Fraction(1, 10))),
    ("hoeffding", "Large gaps are rare", exp(-2 * 200 * 0.1**2)),
    ("hoeffding", "Precision is expensive", 100 * (0.1 / 0.05) ** 2),
    ("hoeffding-proof", "A mean limits the extremes", 10 / 50),
    ("hoeffding-proof", "Magnify the gap", cosh(20 / 200) ** 100 / exp(20 * 0.1)),
    ("hoeffding-proof", "Choose the best λ", min(range(500), key=lambda lam: lam**2 / 1600 - 0.1 * lam)),
    ("luckiest-coin", "Somebody gets lucky", 1 - (1 - heads_at_most(37)) ** 1000),
    ("luckiest-coin", "ERM picks the luckiest", 0.5),
    ("luckiest-coin", "Cover every coin", 0.05 / 1000),
    ("luckiest-coin", "What more coins cost", 100 * log(1000 / 0.05) / log(10 / 0.05)),
    ("uniform-convergence", "Why that is enough", 0.2 + 2 * 0.1),
    ("uniform-convergence", "Finite classes converge", next(m for m in range(999) if 20 * exp(-0.02 * m) <= 0.05)),
    ("uniform-convergence", "Enough points for ERM", ceil(2 * log(2000) / 0.1**2)),
    ("regression", "The squared loss", min(np.arange(101) / 100, key=lambda y: 3 * (y - 0.1) ** 2 + (y - 0.9) ** 2)),
    ("regression", "Bending to fit", 6 - 1),
    ("regression", "Bias and variance", 0.5 + 0.5 / 200),  # sin πx has mean 0 and variance 1/2
    ("costs", "Some mistakes cost more", 1 / (1 + 9)),
    ("costs", "The same bound, scaled", 200 * (10 / 2) ** 2),
    ("no-free-lunch", "The unseen points", (20 - 7) / 20 / 2),
    ("no-free-lunch", "A contrary twin", 0.95**10 / 2),
    ("no-free-lunch", "All polynomials at once", 12 - 1),
    ("srm", "Charge for richness", 400 * (srm_penalty(4, 400) - srm_penalty(3, 400))),
    ("mdl", "Write a hypothesis in bits", 6 * (4 * 32 - 1).bit_length()),
    ("mdl", "Short words are scarce", sum(not f"{word:04b}".startswith(("0", "10")) for word in range(16))),
    ("mdl", "Pay by the bit", max(bits for bits in range(400) if mdl_penalty(bits) < 48 / 400 + mdl_penalty(41))),
]


@pytest.mark.parametrize(("lesson", "title", "expected"), ANSWERS)
def test_a_question_accepts_its_closed_form_and_none_of_its_wrong_answers(lesson, title, expected):
    assert accepts(lesson, title, expected)
    literal = (wrong for wrong, _ in step_at(lesson, title).task.question.wrong if isinstance(wrong, int | float))
    assert not any(accepts(lesson, title, wrong) for wrong in literal)


def test_a_least_sample_size_must_be_exact_and_a_rough_one_need_not():
    assert [m for m in range(295, 305) if accepts("uniform-convergence", "Finite classes converge", m)] == [300]
    assert [m for m in range(285, 291) if accepts("rectangle-game", "How many points?", m)] == [288]
    assert accepts("uniform-convergence", "Enough points for ERM", 1500)


def test_the_three_errors():
    risk = risk_among_three_intervals(scene_of("agnostic-learning", "Three kinds of error"))
    assert value("agnostic-learning", "Three kinds of error", "true-risk") == pytest.approx(risk, abs=1e-4)
    assert says("agnostic-learning", "Three kinds of error", f"{0.8 * 0.3:.2f}", f"{risk - 0.34:.2f}")
    three = scene_of("agnostic-learning", "A richer class")
    many = Changes(options={"k": 25}).applied_to(three)
    assert risk_among_three_intervals(many) > risk_among_three_intervals(three) + 0.05


def test_the_coins():
    assert value("hoeffding", "A hypothesis is a coin", "your-risk") == pytest.approx(0.7 - 0.2)
    assert says("hoeffding", "A hypothesis is a coin", f"1 sample in {1 / heads_at_most(40):.0f}")
    assert says("hoeffding", "Large gaps are rare", f"{exp(-2):.3f}")
    assert value("hoeffding-proof", "A mean limits the extremes", "your-risk") == pytest.approx(0.3 - 0.2)
    assert all(
        1 < 2 * np.sinh(s / 2) / s < cosh(s / 2) <= exp(s**2 / 8) for s in (0.5, 3, 5)
    )  # at 0, even, at the ends
    assert says("hoeffding-proof", "Magnify the gap", f"{cosh(20 / 200) ** 100:.2f}")
    assert int(100 * (0.5 - sqrt(log(20) / 200))) == 37
    assert says("luckiest-coin", "Somebody gets lucky", f"{heads_at_most(37):.3f}")
    luckiest = "luckiest-coin", "ERM picks the luckiest"
    assert value(*luckiest, "mistakes") == fewest_mistakes(scene_of(*luckiest).sample, 8) <= 5


def test_uniform_convergence():
    fair = step_at("uniform-convergence", "A sample that is fair to all")
    start, solved = fair.own.scene.sample, fair.solution(fair.own).scene.sample
    assert deviation(solved, pi / 4) <= 0.05 < deviation(start, pi / 4)
    assert sorted(np.bincount((10 * start.points[:, 0]).astype(int))) == [0, 0, *[1] * 6, 2, 2]
    assert deviation(scene_of("uniform-convergence", "Why that is enough").sample, 0.2, 0.2) == pytest.approx(0.1)
    scene = scene_of("uniform-convergence", "Finite classes converge")
    few, enough, stricter, most = (deviation(scene.drawn(m, scene.seed).sample, pi / 4) for m in (20, 300, 381, 1521))
    assert few > 0.1 > enough > stricter > 0.05 > most
    least = next(m for m in range(1000) if 20 * exp(-0.02 * m) <= 0.01)
    assert value("uniform-convergence", "Enough points for ERM", "size:finite-uniform") == least
    assert says("uniform-convergence", "Enough points for ERM", f"{ceil(log(10 / 0.01) / 0.1)} points")


def test_the_lines_through_two_points_of_the_wave():
    x = (np.arange(400) + 0.5) / 200 - 1
    a, b = np.meshgrid(x, x + 1e-7)
    slopes = (np.sin(pi * a) - np.sin(pi * b)) / (a - b)
    heights = np.sin(pi * a) - slopes * a
    risk = np.mean(slopes**2 / 3 + heights**2 - 2 * slopes / pi) + 0.5  # E x² = 1/3, and E x sin πx = 1/π
    assert says("regression", "A line through two points", f"from {0.5 + 0.5 / 2} to about {risk:.1f}")
    flat, sloping = bias_variance(m=2, noise=0).values()
    assert sloping.bias_squared < flat.bias_squared
    assert sloping.variance > flat.variance


def test_the_cuts_by_brute_force():
    problem, pairs = three_labels(), list(combinations_with_replacement(np.arange(21) / 20, 2))

    def cuts(costs):
        table = np.array(costs)
        return min(pairs, key=lambda pair: table[problem.labels, np.searchsorted(pair, problem.x, "right")].sum())

    first, second = cuts([[0, 1, 2], [1, 0, 1], [2, 1, 0]])
    assert [value("costs", "Set the costs", name) for name in ("first-cut", "second-cut")] == [first, second]
    assert cuts([[0, 1, 2], [1, 0, 1], [9, 9, 0]])[1] < second
    assert cuts([[0, 1, 2], [1, 0, 3], [2, 1, 0]]) == (first, 0.65)
    _, b, c = np.bincount(problem.labels[(second <= problem.x) & (problem.x < 0.65)])
    assert says("costs", "Set the costs", f"Between {second} and 0.65", f"{b} B’s and {c} C’s")
    assert [passes("costs", "Set the costs", {"b_as_c": cost}) for cost in (2, 3, 5, 10)] == [False, True, True, False]
    assert not passes("costs", "Set the costs", {"c_as_b": 10})
    assert says("costs", "The same bound, scaled", f"N = {len(pairs)}")


def test_the_trial_that_is_shown_has_seen_seven_points():
    step = step_at("no-free-lunch", "The unseen points")
    trial = step.view(step.own).options["no-free-lunch"]["trial"]
    runs = compare_learners("nearest", 10, False, 4000, step.own.scene.seed, Stop()).runs
    assert runs.seen[trial - 1].sum() == 7
    wrong = (runs.answers[trial - 1] != runs.targets[trial - 1]).sum()
    assert says("no-free-lunch", "The unseen points", f"13/40 = {13 / 40}", f"with {wrong}/20")


def test_alternating_labels_are_the_worst_for_copying_the_nearest():
    """On a ring of 6 points, with every target and every 3 draws."""

    def mistakes(target):
        def nearest(point, seen):
            return min(seen, key=lambda other: min((point - other) % 6, (other - point) % 6 + 0.5))

        return sum(target[i] != target[nearest(i, seen)] for seen in product(range(6), repeat=3) for i in range(6))

    assert max(product((1, -1), repeat=6), key=mistakes) == (1, -1) * 3
    assert hard_target("nearest", m=10).tolist() == [1, -1] * 10


def test_arcs_shatter_three_points_of_a_circle_and_a_half_plane_learns_this_one():
    def arcs(m):
        return {frozenset((start + i) % m for i in range(length)) for start in range(m) for length in range(m + 1)}

    lunch = "no-free-lunch", "Pay with prior knowledge"
    assert accepts(*lunch, max(m for m in range(1, 8) if len(arcs(m)) == 2**m))
    scene = step_at(*lunch).task.then.scene.applied_to(scene_of(*lunch))
    atoms = scene.world.distribution
    unseen = ~(atoms.points[:, None] == scene.sample.points).all(axis=2).any(axis=1)
    right = (scene.fit().hypothesis.predict(atoms.points) == atoms.labels)[unseen]
    assert says(*lunch, f"{right.sum()} of the {unseen.sum()} unseen")
    assert right.mean() > 0.8


def test_srm_by_a_sweep():
    scene = scene_of("srm", "Charge for richness")
    mistakes = [fewest_mistakes(scene.sample, k) for k in range(1, 26)]
    assert accepts("srm", "Mistakes cannot choose a class", 1 + mistakes.index(min(mistakes)))
    assert value("srm", "Mistakes cannot choose a class", "mistakes") == mistakes[2]
    penalties = f"from {srm_penalty(3, 400):.3f} to {srm_penalty(4, 400):.3f}"
    assert says("srm", "Charge for richness", penalties, f"only {mistakes[2] - mistakes[3]},")
    vc_bounds = (sqrt(8 / 400 * log(4 * sum(comb(800, i) for i in range(2 * k + 1)) / 0.05)) for k in range(1, 26))
    assert all(srm_penalty(k, 400) < bound for k, bound in enumerate(vc_bounds, 1))
    assert value("srm", "Charge for richness", "srm-intervals") == srm_pick(scene.sample) == 3
    earned = "srm", "Richness has to be earned"
    terms = [(fewest_mistakes(scene_of(*earned).sample, k), srm_penalty(k, 100)) for k in range(1, 26)]
    sums = [count / 100 + penalty for count, penalty in terms]
    assert says(*earned, *(f"penalty {penalty:.2f}" for _, penalty in terms[:3]))
    assert says(*earned, f"makes {terms[0][0]} ", f"Two make {terms[1][0]},", f"Three make {terms[2][0]},")
    assert sums == sorted(sums)
    assert accepts(*earned, sums[0])


def test_srm_affords_the_targets_degree_with_400_points_and_not_with_100():
    def pick(sample):
        m, labels, sums = len(sample), sample.positive[sample.points[:, 0].argsort()], []
        best = np.zeros((2, 41))  # by the first sign, and the changes of sign so far
        for label in labels:
            best = np.minimum.accumulate(best, axis=1) + ((np.arange(41) + np.arange(2)[:, None]) % 2 != label)
        for degree in range(1, 41):
            growth = 2 * sum(comb(m - 1, i) for i in range(degree + 1))
            penalty = sqrt(2 * log(growth) / m) + sqrt(log(pi**2 * degree**2 / (6 * 0.05)) / (2 * m))
            sums.append(best[:, : degree + 1].min() / m + penalty)
        return 1 + np.argmin(sums)

    scene = scene_of("srm", "Is this a free lunch?")
    assert (pick(scene.sample), pick(Changes(m=100).applied_to(scene).sample)) == (6, 1)


def test_mdl_by_a_sweep():
    sample = scene_of("mdl", "Pay by the bit").sample
    cells = (32 * sample.points[:, 0]).astype(int)
    mistakes = fewest_mistakes(sample, 3, cells)
    assert mistakes == 48
    clean = scene_of("mdl", "Write a hypothesis in bits").sample
    coarse, fine = (fewest_mistakes(clean, 3, (count * clean.points[:, 0]).astype(int)) for count in (32, 128))
    assert coarse > fine == 0
    assert value("mdl", "Pay by the bit", "mdl-bits") == len("00100" + "1" + "00101") + 6 * 5
    assert says("mdl", "Pay by the bit", f"{mistakes / 400 + mdl_penalty(41):.3f}")
    bound = fewest_mistakes(sample, 25) / 400 + mdl_penalty(1)
    assert says("mdl", "Occam’s razor", f"{bound:.3f}")
    assert risk_among_three_intervals(scene_of("mdl", "Occam’s razor")) > bound
