from itertools import combinations_with_replacement

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.geometry.regions import Intervals, Rectangle
from pacgui.work import Stop

SPANS = list(combinations_with_replacement(np.arange(5) / 10, 2))
CASES = {
    "thresholds": (hypothesis_class("grid-threshold", count=4), [Intervals((i / 10,)) for i in range(1, 5)]),
    "rectangles": (hypothesis_class("grid-rectangle", count=4), [Rectangle(*x, *y) for x in SPANS for y in SPANS]),
}
every_case = pytest.mark.parametrize(("kind", "members"), CASES.values(), ids=CASES)


def samples():
    """Yield samples with points on the grid lines, between them, and beyond them."""
    rng = np.random.default_rng(1)
    for count in [*rng.integers(0, 12, 40), *rng.integers(12, 200, 15)]:
        yield Sample(rng.integers(-1, 14, (count, 2)) / 30, rng.choice([-1, 1], count))


def extent(region):
    return -region.ends[0] if isinstance(region, Intervals) else region.box.width + region.box.height


@every_case
def test_first_is_the_first_minimizer_in_order(kind, members):
    for sample in samples():
        first = min(members, key=lambda member: (member.contains(sample.points) != sample.positive).sum())
        assert kind.erm(sample, tie_rule="first").hypothesis == first


@every_case
def test_tightest_is_a_smallest_member_with_its_labeling(kind, members):
    for sample in samples():
        tightest = kind.erm(sample, tie_rule="tightest").hypothesis
        inside = tightest.contains(sample.points)
        alike = [member for member in members if np.array_equal(member.contains(sample.points), inside)]
        assert tightest in alike
        assert extent(tightest) == min(map(extent, alike))


@every_case
def test_counts_agree_with_trying_every_member(kind, members):
    for sample in samples():
        labelings = {member.contains(sample.points).tobytes() for member in members}
        assert kind.solver.count_labelings(kind.sites(sample.points), Stop()) == len(labelings)


def test_balanced_is_about_halfway():
    assert hypothesis_class("grid-threshold").erm(Sample([0.15, 0.85], [-1, 1])).hypothesis == Intervals((0.5,))
    sample = Sample([(0.5, 0.5), (0.05, 0.5), (0.95, 0.5), (0.5, 0.25), (0.5, 0.75)], [1, -1, -1, -1, -1])
    assert hypothesis_class("grid-rectangle").erm(sample).hypothesis == Rectangle(0.3, 0.7, 0.4, 0.6)


def test_a_full_grid_forces_a_mistake_on_negative_points():
    fit = hypothesis_class("grid-rectangle", step=1, count=1).erm(Sample([(0, 0), (0, 1), (1, 0), (1, 1)], [-1] * 4))
    assert (fit.mistakes, fit.exact) == (1, True)
