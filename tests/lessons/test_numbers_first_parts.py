"""The numbers in the course's first two parts, against closed forms and counts that share no code with pacgui."""

from itertools import combinations, combinations_with_replacement, pairwise, product
from math import ceil, erfc, log, sqrt

import numpy as np
import pytest

from pacgui.lessons.quantities import quantity
from pacgui.lessons.recipes import Changes
from tests.lessons.steps import step_at, value

TENTHS = range(1, 10)
THREE_INTERVALS = (0.1, 0.25, 0.4, 0.6, 0.75, 0.9)


def scene_at(lesson, title):
    return step_at(lesson, title).own.scene


def finished(lesson, title):
    step = step_at(lesson, title)
    solution = step.solution(step.own)
    return step.finished(step.own if isinstance(solution, str) else solution)


def value_after(lesson, title, name):
    step = step_at(lesson, title)
    return quantity(name).value(step.facts(step.own, finished(lesson, title)))


def consistent_tenths(sample):
    return [t for t in TENTHS if np.array_equal(sample.points[:, 0] >= t / 10, sample.positive)]


def length_between(ends, other_ends):
    """The length of [0, 1] that lies in just one of two unions of intervals."""
    cuts = [0, *sorted(np.clip([*ends, *other_ends], 0, 1)), 1]
    return sum(right - left for left, right in list(pairwise(cuts))[1::2])


def interval_risk(scene, target, noise):
    fit = scene.fit().hypothesis
    return noise + (1 - 2 * noise) * length_between([0] * fit.starts_inside + list(fit.ends), target)


def disk_risk(disk, x, y, radius):
    u, v = np.meshgrid(*[(np.arange(600) + 0.5) / 600] * 2)
    inside = (u - float(disk.x)) ** 2 + (v - float(disk.y)) ** 2 <= float(disk.radius_squared)
    return np.mean(inside != (np.hypot(u - x, v - y) <= radius))


@pytest.mark.parametrize(
    ("lesson", "title", "expected"),
    [
        ("two-spaces", "One number, one hypothesis", 4 / 10),
        ("two-spaces", "The version space", len([0.4, 0.5, 0.6])),
        ("where-data-comes-from", "A world makes the points", 200 * 0.5**2),
        ("where-data-comes-from", "True risk", 2 * (0.5**2 - 0.4**2)),
        ("noisy-labels", "Flipped labels", 0.9 * 0.2 + 0.1 * 0.8),
        ("noisy-labels", "The best of all rules", min(0.7, 1 - 0.7)),
        ("overfitting", "Perfect on the sample", 0.5**2),
        (
            "overfitting",
            "Too simple",
            min(length_between(e, THREE_INTERVALS) for e in combinations(THREE_INTERVALS, 2)),
        ),
        ("nine-thresholds", "Exactly right?", 0.9**8),
        ("nine-thresholds", "Approximately: ε", sum(abs(t - 2) <= 2.5 for t in TENTHS)),
        ("nine-thresholds", "The promise", 2000 * 0.05),
        ("union-bound", "One bad hypothesis", 0.7**8),
        ("union-bound", "The union bound", 0.8**8),
        ("union-bound", "Without knowing the world", ceil(log(9 / 0.05) / 0.1)),
        ("rectangle-game", "An empty strip", 4 * (1 - 0.1 / 4) ** 100),
        ("rectangle-game", "How many points?", ceil(6 / 0.1 * log(6 / 0.05))),
        ("pac-learnability", "Less risk is expensive", ceil(log(100 / 0.1) / 0.001)),
        ("pac-learnability", "Confidence is cheap", ceil(log(100 / 0.0001) / 0.01)),
        ("pac-learnability", "Trials and the bound", next(m for m in range(99) if 0.89**m <= 0.05)),
    ],
)
def test_an_answer_has_its_closed_form(lesson, title, expected):
    step = step_at(lesson, title)
    assert float(step.solution(step.own)) == pytest.approx(expected, rel=2e-3)
    assert step.judge(step.own, f"{expected:.2g}" if expected < 1 else str(round(expected))).is_right


@pytest.mark.parametrize(
    ("lesson", "title", "name", "expected"),
    [
        ("noisy-labels", "The best of all rules", "bayes-risk", erfc(2 / sqrt(2)) / 2),
        ("noisy-labels", "Better than the best?", "bayes-risk", erfc(2 / sqrt(2)) / 2),
        ("noisy-labels", "Recap", "bayes-risk", 0.1),
        ("union-bound", "The union bound", "union-bound", sum((1 - t / 10) ** 8 for t in range(2, 8))),
        ("rectangle-game", "How many points?", "size:rectangle-strips", ceil(40 * log(80))),
        ("pac-learnability", "Less risk is expensive", "size:finite-realizable", ceil(log(1000) / 0.01)),
        ("pac-learnability", "Confidence is cheap", "size:finite-realizable", ceil(log(10000) / 0.01)),
        ("pac-learnability", "Trials and the bound", "size:finite-realizable", 52),
    ],
)
def test_a_quoted_number_has_its_closed_form(lesson, title, name, expected):
    assert value(lesson, title, name) == pytest.approx(expected, rel=1e-6)


def test_the_thresholds_that_fit_each_sample():
    assert consistent_tenths(scene_at("two-spaces", "The version space").sample) == [4, 5, 6]
    assert consistent_tenths(scene_at("nine-thresholds", "Exactly right?").sample) == [2]
    assert consistent_tenths(finished("nine-thresholds", "Exactly right?").scene.sample) == [1, 2]
    assert value_after("nine-thresholds", "Exactly right?", "true-risk") == pytest.approx(0.1)
    assert consistent_tenths(scene_at("nine-thresholds", "Probably: δ").sample) == [1, 2, 3, 4, 5]
    assert consistent_tenths(finished("union-bound", "Misleading samples").scene.sample) == [2, 3, 4, 5]
    assert value_after("two-spaces", "One number, one hypothesis", "your-mistakes") == 4


def test_the_version_space_of_rectangles():
    def count(sample):
        (x, y), sides = sample.points.T, list(combinations_with_replacement(range(11), 2))
        inside = ((a <= x) & (x <= b) & (c <= y) & (y <= d) for (a, b), (c, d) in product(sides, sides))
        return sum(np.array_equal(each, sample.positive) for each in inside)

    assert value("two-spaces", "Down to one", "consistent") == count(scene_at("two-spaces", "Down to one").sample) == 42
    assert count(finished("two-spaces", "Down to one").scene.sample) == 1


@pytest.mark.parametrize(("title", "target"), [("The gap", (0.5, 0.5, 0.3)), ("The learner’s view", (0.38, 0.6, 0.32))])
def test_the_true_risk_of_a_circle(title, target):
    risk = disk_risk(finished("where-data-comes-from", title).scene.guess, *target)
    assert value_after("where-data-comes-from", title, "your-risk") == pytest.approx(risk, abs=1e-3)


def test_the_lucky_sample_has_no_overlap():
    sample = finished("noisy-labels", "Better than the best?").scene.sample
    assert sample.points[~sample.positive, 0].max() < sample.points[sample.positive, 0].min()


def test_more_intervals_lower_the_empirical_risk_and_raise_the_true_risk():
    step = "overfitting", "More intervals"
    before, after = scene_at(*step), finished(*step).scene
    risks = [interval_risk(scene, THREE_INTERVALS, 0.1) for scene in (before, after)]
    assert value(*step, "true-risk") == pytest.approx(risks[0])
    assert risks[1] > risks[0] + 0.1
    labels = before.sample.positive[np.argsort(before.sample.points[:, 0])]
    assert np.sum(np.diff(labels.astype(int), prepend=0) == 1) <= 10  # so ten intervals make no mistake
    inside = np.searchsorted(before.fit().hypothesis.ends, before.sample.points[:, 0] + 1e-9) % 2 == 1
    assert value(*step, "empirical-risk") == pytest.approx(np.mean(inside != before.sample.positive))


def test_the_test_set_points_to_the_only_k_that_passes():
    scenes = {k: Changes(options={"k": k}).applied_to(scene_at("overfitting", "A test set")) for k in range(1, 13)}
    mistakes = {k: scene.test.mistakes_of(scene.fit().hypothesis).sum() for k, scene in scenes.items()}
    assert min(mistakes, key=mistakes.get) == 2
    assert [k for k, scene in scenes.items() if interval_risk(scene, (0.15, 0.4, 0.6, 0.85), 0.12) <= 0.17] == [2]


def test_fourteen_points_are_just_enough_however_ties_are_broken():
    """The highest consistent threshold is bad just when no point lies between 0.2 and 0.4."""
    for step in (("nine-thresholds", "The promise"), ("pac-learnability", "Trials and the bound")):
        for seed in range(20):
            scene = scene_at(*step).drawn(4, seed)
            assert scene.fit().hypothesis.ends == pytest.approx([max(consistent_tenths(scene.sample)) / 10])
    m = value("nine-thresholds", "The promise", "m")
    assert m == 14
    assert 0.8**m < 0.05 < 0.8 ** (m - 1)
    assert value_after("pac-learnability", "The definition", "m") == ceil(40 * log(80))


def test_the_strips_from_the_points():
    step = "rectangle-game", "Four strips"
    from_center = np.abs(scene_at(*step).sample.points - 0.5).max(axis=1)
    assert np.abs(from_center - 0.225).min() > 0.05  # no mark touches a strip
    for sample, hit in ((scene_at(*step).sample, 0), (finished(*step).scene.sample, 4)):
        low, high = sample.points[sample.positive].min(axis=0), sample.points[sample.positive].max(axis=0)
        assert np.sum(low <= 0.3) + np.sum(high >= 0.7) == hit  # a strip is 0.025 / 0.5 wide
    assert value_after(*step, "true-risk") == pytest.approx(0.25 - np.prod(high - low))
