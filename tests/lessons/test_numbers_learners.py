"""The numbers and claims of the lessons on learning algorithms, against plain loops and closed forms."""

import math
from dataclasses import replace
from functools import cache
from itertools import combinations, count, product

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

import pacgui
from pacgui.lessons.facts import SceneFacts, Unsupported
from pacgui.lessons.quantities import quantity
from tests.lessons.steps import step_at, value


def data(scene):
    return scene.sample.points, scene.sample.labels.astype(int)


def start(lesson, title):
    return data(step_at(lesson, title).own.scene)


def ending(lesson, title):
    step = step_at(lesson, title)
    solved = step.solution(step.own)
    return step.finished(step.own if isinstance(solved, str) else solved)


def end_value(lesson, title, name):
    step = step_at(lesson, title)
    return quantity(name).value(step.facts(step.own, ending(lesson, title)))


def accepts(lesson, title, number):
    step = step_at(lesson, title)
    return step.judge(step.own, f"{number:.6g}").is_right


def signed_rows(points, labels):
    return np.column_stack([points, np.ones(len(points))]) * labels[:, None]


def is_separable(features, labels):
    rows = signed_rows(features, labels)
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(rows)), bounds=(None, None)).success


def shortest_separator(rows, counted):
    """Return the w with rows·w ≥ 1 whose first `counted` entries are shortest."""
    constraint = {"type": "ineq", "fun": lambda w: rows @ w - 1}
    return minimize(lambda w: w[:counted] @ w[:counted], np.zeros(3), constraints=constraint, tol=1e-10).x


def perceptron(points, labels, most=1000):
    rows, path = signed_rows(points, labels).round(9), [np.zeros(3)]
    while len(path) <= most and (rows @ path[-1] <= 1e-9).any():
        for row in rows:
            if row @ path[-1] <= 1e-9:
                path.append(path[-1] + row)
    return np.array(path[: most + 1])


def test_the_perceptrons_scores_and_updates():
    points, labels = start("perceptron", "Learn from a mistake")
    path, (a, b) = perceptron(points, labels), np.column_stack([points, np.ones(6)])[:2]
    assert path[[1, -1]].tolist() == [[1, 2, 1], [-3, 3, -1]]
    assert accepts("perceptron", "A line is three numbers", path[-1] @ (3, 1, 1))
    assert perceptron(*data(ending("perceptron", "A line is three numbers").scene))[-1].tolist() == [-3, 3, -1]
    assert (b.tolist(), path[1] @ b) == ([3, 2, 1], 8)
    assert accepts("perceptron", "Learn from a mistake", path[2] @ b)
    assert path[2] @ a < 0
    assert value("perceptron", "Make it work hard", "updates") == len(path) - 1
    slow = perceptron(*data(ending("perceptron", "Make it work hard").scene))
    assert end_value("perceptron", "Make it work hard", "updates") == len(slow) - 1


def test_the_perceptrons_bound_and_its_cap():
    rows = signed_rows(*start("perceptron", "Why it must stop"))
    bound = (rows**2).sum(axis=1).max() * (shortest_separator(rows, 3) ** 2).sum()
    assert value("perceptron", "Why it must stop", "update-bound") == pytest.approx(bound, rel=1e-4)
    w = shortest_separator(rows, 3)
    assert accepts("perceptron", "Why it must stop", (3 * w) @ (3 * w) / (w @ w))
    points, labels = start("perceptron", "When no line fits")
    rows = signed_rows(points, labels)
    kept = (perceptron(points, labels, 200)[1:] @ rows.T <= 0).sum(axis=1).min()
    lines = np.array([np.cross(*pair) for pair in combinations(rows, 2)])
    fewest = (np.vstack([lines, -lines]) @ rows.T < -1e-12).sum(axis=1).min()
    assert end_value("perceptron", "When no line fits", "mistakes") == kept > fewest > 0
    assert value("perceptron", "When no line fits", "mistakes:half-plane") == fewest


def game(scene, thresholds, predict=lambda says: 2 * sum(says) >= len(says)):
    """Return the number of thresholds that each mistake leaves."""
    left = []
    for (x, _), label in zip(*data(scene), strict=True):
        is_wrong = predict([x >= t for t in thresholds]) != (label > 0)
        thresholds = [t for t in thresholds if (x >= t) == (label > 0)]
        left += [len(thresholds)] * bool(is_wrong)
    return left


@cache
def most_mistakes(size):
    """Against halving on thresholds, of which any number can be made to say +."""
    return max((1 + most_mistakes(min(plus, size - plus)) for plus in range(1, size)), default=0)


def test_the_games_against_halving():
    nine, twenty = [i / 10 for i in range(1, 10)], [i / 20 for i in range(1, 21)]
    assert game(ending("halving", "One point at a time").scene, nine) == [2]
    assert accepts("halving", "One point at a time", 2)
    assert game(ending("halving", "Be the adversary").scene, nine) == [4, 2, 1]
    assert end_value("halving", "Be the adversary", "mistakes") == most_mistakes(9) == 3
    assert len(game(ending("halving", "The mistake bound").scene, twenty)) == most_mistakes(20)
    assert accepts("halving", "The mistake bound", most_mistakes(20))
    scene = ending("halving", "Why vote?").scene
    assert game(scene, nine, lambda says: says[0]) == list(range(8, 0, -1))
    assert accepts("halving", "Why vote?", 8)
    assert end_value("halving", "Why vote?", "your-mistakes") == 8
    assert most_mistakes(32) == 5


def widest(points, labels):
    """Return the hard margin's w, that margin, and the number of points on its edges."""
    w = shortest_separator(rows := signed_rows(points, labels), 2)
    return w, 1 / math.hypot(*w[:2]), int((rows @ w < 1.001).sum())


def test_the_hard_margins_and_their_support_vectors():
    for title in ("The widest margin", "Only a few points matter", "Leave one out", "A soft margin"):
        _, margin, support = widest(*start("svm", title))
        assert value("svm", title, "margin") == pytest.approx(margin, rel=2e-3)
        assert value("svm", title, "support-vectors") == support
    for points, labels in (start("svm", "Leave one out"), data(ending("svm", "Only a few points matter").scene)):
        w, margin, support = widest(points, labels)
        assert np.sort(signed_rows(points, labels) @ w - 1)[support] * margin > 0.05  # no other point seems to touch
    points, labels = start("svm", "Only a few points matter")
    helps = [widest(np.delete(points, i, 0), np.delete(labels, i))[1] >= 0.27 for i in range(7)]
    assert helps == [True] + [False] * 6
    assert end_value("svm", "Only a few points matter", "moved") == 1
    points, labels = start("svm", "Leave one out")
    fits = (widest(np.delete(points, i, 0), np.delete(labels, i))[0] for i in range(20))
    wrong = sum(row @ w < 0 for row, w in zip(signed_rows(points, labels), fits, strict=True))
    assert value("svm", "Leave one out", "left-out-mistakes") == wrong
    assert accepts("svm", "Leave one out", widest(points, labels)[2] / 20)


def test_the_soft_margin_gives_up_the_stray_point():
    rows = signed_rows(*start("svm", "A soft margin"))
    w = minimize(
        lambda v: v[:2] @ v[:2] / 2 + 10 * v[3:].sum(),
        np.zeros(3 + len(rows)),
        bounds=[(None, None)] * 3 + [(0, None)] * len(rows),
        constraints={"type": "ineq", "fun": lambda v: rows @ v[:3] + v[3:] - 1},
    ).x[:3]
    assert np.flatnonzero(rows @ w < 0).tolist() == [7]
    assert end_value("svm", "A soft margin", "margin") == pytest.approx(1 / math.hypot(*w[:2]), rel=5e-3)
    old, margin, _ = widest(*start("svm", "The widest margin"))
    cost, loss = 0.5 / widest(*start("svm", "A soft margin"))[1] ** 2, np.maximum(1 - rows @ old, 0).sum()
    assert (round(cost), margin, loss) == pytest.approx((203, 0.2, 1.7), rel=1e-4)
    assert accepts("svm", "A soft margin", (cost - 0.5 / margin**2) / loss)


def test_only_the_product_separates_the_four_groups():
    points, labels = start("svm", "Kernels")
    x, y = points.T
    features = x + y, x**2, x**2 + y**2, x * y
    assert [is_separable(np.column_stack([points, each]), labels) for each in features] == [False, False, False, True]
    assert (np.sign((x - 0.5) * (y - 0.5)) == labels).all()
    assert end_value("svm", "Kernels", "mistakes") == 0


def neighbors_say(points, labels, at, k):
    distances = ((at[:, None] - points) ** 2).sum(axis=2)
    return np.sign(labels[distances.argpartition(k - 1, axis=1)[:, :k]].sum(axis=1))


def test_the_neighbors_mistakes_and_risks():
    lesson, ticks = "nearest-neighbors", (np.arange(100) + 0.5) / 100
    line = neighbors_say(*start(lesson, "Copy the nearest label"), np.column_stack([ticks, 0 * ticks]), 1)
    assert accepts(lesson, "Copy the nearest label", (line < 0).mean())
    (points, labels), grid = start(lesson, "It copies the noise too"), np.array(list(product(ticks, ticks)))
    target = np.where(((grid - 0.5) ** 2).sum(axis=1) <= 0.09, 1, -1)
    for k, title, read in (
        (1, "It copies the noise too", value),
        (3, "Let several vote", end_value),
        (9, "Too many voters", value),
        (199, "Too many voters", end_value),
    ):
        assert read(lesson, title, "mistakes") == (neighbors_say(points, labels, points, k) != labels).sum()
        risk = 0.1 + 0.8 * (neighbors_say(points, labels, grid, k) != target).mean()
        assert read(lesson, title, "true-risk") == pytest.approx(risk, abs=0.003)
    assert accepts(lesson, "Too many voters", (neighbors_say(points, labels, points, 199) != labels).sum())
    assert accepts(lesson, "It copies the noise too", math.inf)
    assert accepts(lesson, "With endless data", 2 * 0.1 * 0.9)
    assert accepts(lesson, "Let several vote", 3 * 0.1**2 * 0.9 + 0.1**3)
    assert not accepts(lesson, "Let several vote", 3 * 0.1**2 * 0.9)


def boost(points, labels, says):
    """Return each round's weights, error and votes, and the last margins. Each stump must be a best one."""
    cuts = np.vstack([column >= column[:, None] for column in points.T]) != (labels > 0)
    weights, total, rounds = np.full(len(labels), 1 / len(labels)), 0, []
    for said in says:
        error = weights[said != labels].sum()
        assert error <= min((cuts @ weights).min(), (~cuts @ weights).min()) + 1e-4
        alpha = math.log((1 - error) / error) / 2
        rounds.append((weights, error, alpha))
        weights, total = weights / np.where(said != labels, 2 * error, 2 - 2 * error), total + alpha * said * labels
    return rounds, total / sum(alpha for *_, alpha in rounds)


def test_three_rounds_of_adaboost_by_hand():
    points, labels = start("adaboost", "The next round")
    x, y = points.T
    says = np.where([y <= 0.5, x <= 0.8, y >= 0.9], 1, -1)
    rounds, margins = boost(points, labels, says)
    steps = step_at("adaboost", "The next round").own.scene.run().steps
    assert [step.weak.predict(points).tolist() for step in steps] == says.tolist()
    first = step_at("adaboost", "Stress the mistakes").own.scene.fit().hypothesis
    assert (first.predict(points) == says[0]).all()
    assert accepts("adaboost", "Stress the mistakes", rounds[1][0].max())
    assert accepts("adaboost", "The next round", rounds[1][1])
    assert [round(alpha, 2) for *_, alpha in rounds] == [0.69, 0.73, 0.85]
    assert (says[:, 0] == labels[0]).tolist() == [True, True, False]
    assert accepts("adaboost", "A weighted vote", margins[0])
    assert margins[0] == margins.min() > 0
    assert value("adaboost", "A weighted vote", "least-margin") == pytest.approx(margins[0])


def test_the_rounds_until_the_bound_allows_no_mistake():
    title = "Weak becomes strong"
    scene = replace(step_at("adaboost", title).own.scene, learner=pacgui.learner("adaboost", rounds=125))
    points, labels = data(scene)
    rounds, _ = boost(points, labels, [step.weak.predict(points) for step in scene.run().steps])
    bounds = np.cumprod([2 * math.sqrt(error * (1 - error)) for _, error, _ in rounds])
    assert round(bounds[11], 3) == 0.475
    assert bounds[124] < 1 / 30 < bounds[123]
    assert accepts("adaboost", title, next(t for t in count() if bounds[11] * (2 * math.sqrt(0.09)) ** t < 1 / 30))


def test_the_least_margin_grows_after_the_last_mistake():
    title = "After the last mistake"
    points, labels = start("adaboost", title)
    says = [step.weak.predict(points) for step in step_at("adaboost", title).own.scene.run().steps]
    early, late = (boost(points, labels, says[:rounds])[1].min() for rounds in (7, 60))
    assert 0 < 2 * early < late < 1
    assert value("adaboost", title, "least-margin") == pytest.approx(early)
    assert end_value("adaboost", title, "least-margin") == pytest.approx(late)


def test_quantities_speak_of_the_learner_at_the_step_on_the_canvas():
    rows = signed_rows(*start("perceptron", "Learn from a mistake"))
    wrong = (rows @ (1, 2, 1) < 0).sum()
    assert value("perceptron", "Learn from a mistake", "mistakes") == wrong
    assert value("perceptron", "Learn from a mistake", "empirical-risk") == pytest.approx(wrong / 6)
    assert value("perceptron", "Learn from a mistake", "mistakes:half-plane") == 0
    title = "It copies the noise too"
    assert value("nearest-neighbors", title, "gap") == value("nearest-neighbors", title, "true-risk")


@pytest.mark.parametrize("name", ["updates", "margin", "least-margin", "neighbors-limit"])
def test_a_learners_quantity_is_refused_for_another_learner(name):
    with pytest.raises(Unsupported, match="This needs"):
        quantity(name).value(SceneFacts(pacgui.example("rectangle-game")))


def test_a_learner_that_cannot_run_leaves_the_task_open():
    scene = replace(pacgui.example("which-shape"), learner=pacgui.learner("halving"))
    with pytest.raises(Unsupported, match="needs a finite class"):
        quantity("mistakes").value(SceneFacts(scene))
