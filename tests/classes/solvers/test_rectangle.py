import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.geometry.regions import Empty, Rectangle
from pacgui.work import UNLIMITED_WORK, Budget, Stop, Stopped
from tests.classes.solvers.layouts import LAYOUTS, sites_in

RECTANGLES = hypothesis_class("rectangle")


def heaviest_by_prefix_sums(points, weights):
    column, row = (np.unique(axis, return_inverse=True)[1] + 1 for axis in points.T)
    table = np.zeros((column.max() + 1, row.max() + 1), dtype=np.int64)
    np.add.at(table, (column, row), weights)
    table = table.cumsum(axis=0).cumsum(axis=1)
    slabs = (table[left:] - table[left] for left in range(len(table)))
    return max((slab - np.minimum.accumulate(slab, axis=1)).max() for slab in slabs)


def balanced(positives, negatives):
    return RECTANGLES.erm(Sample([*positives, *negatives], [1] * len(positives) + [-1] * len(negatives))).hypothesis


@pytest.mark.parametrize("layout", LAYOUTS)
def test_search_agrees_with_prefix_sums_at_every_budget(layout):
    rng = np.random.default_rng(1)
    for count in rng.integers(2, 120, 25):
        sites = sites_in(layout, rng, count)
        weights = rng.integers(-rng.integers(1, 9), rng.integers(2, 6), len(sites))
        best = heaviest_by_prefix_sums(sites.points, weights)
        for work in (0, 3000, 30_000, UNLIMITED_WORK):
            choice = RECTANGLES.solver.search(sites, weights, Budget.of(work))
            assert weights[choice.inside].sum() <= best <= choice.ceiling
            placed = RECTANGLES.solver.place(sites, choice, "balanced")
            assert np.array_equal(placed.contains(sites.points), choice.inside)
        assert weights[choice.inside].sum() == choice.ceiling


@pytest.mark.parametrize(("columns", "rows"), [(40, 1), (40, 2), (40, 3), (1, 40), (3, 40)])
def test_search_on_few_rows_or_columns(columns, rows):
    rng = np.random.default_rng(2)
    sites = RECTANGLES.sites(np.argwhere(np.ones((columns, rows))).astype(float))
    for weights in rng.integers(-6, 4, (60, len(sites))):
        choice = RECTANGLES.solver.search(sites, weights, Budget.of(UNLIMITED_WORK))
        assert weights[choice.inside].sum() == choice.ceiling == heaviest_by_prefix_sums(sites.points, weights)


def test_no_budget_still_gives_a_good_fit_to_a_large_sample():
    rng = np.random.default_rng(3)
    points, flipped = rng.random((50_000, 2)), rng.random(50_000) < 0.1
    sample = Sample(points, Rectangle(0.2, 0.45, 0.5, 0.9).predict(points) * np.where(flipped, -1, 1))
    proven = RECTANGLES.erm(sample)
    assert proven.exact
    assert proven.mistakes <= flipped.sum()
    assert RECTANGLES.erm(sample, budget=0).mistakes <= 1.01 * proven.mistakes


def test_an_unfinished_search_gives_a_narrow_bracket():
    rng = np.random.default_rng(4)
    fit = RECTANGLES.erm(Sample(rng.random((30_000, 2)), rng.choice([-1, 1], 30_000)), budget=1e8)
    assert 0.75 * fit.mistakes < fit.unavoidable < fit.mistakes


def test_each_side_goes_halfway_to_its_first_excluded_point():
    fit = balanced([(4, 4), (6, 6)], [(2, 5), (1, 5), (7, 5), (5, 0), (5, 9)])
    assert fit == Rectangle(3, 6.5, 2, 7.5)


def test_a_point_off_a_corner_is_kept_clear():
    fit = balanced([(0, 0), (10, 10)], [(11, 11)])
    assert (fit.right, fit.top) == (10.5, 10.5)
    assert -3 < fit.left == fit.bottom < -0.5


def test_the_margin_suits_each_axis_when_their_scales_differ():
    fit = balanced([(40_000, 0.04), (60_000, 0.06)], [(20_000, 0.05), (80_000, 0.05), (50_000, 0), (50_000, 0.1)])
    assert fit.box == pytest.approx((30_000, 70_000, 0.02, 0.08))


def test_a_lone_point_gets_a_visible_rectangle():
    assert balanced([(0.5, 0.5)], []).box == pytest.approx((0.4, 0.6, 0.4, 0.6))
    assert balanced([], [(0.5, 0.5)]) == Empty()


def test_the_sides_follow_an_excluded_point_all_the_way_around():
    angles = np.linspace(0, 2 * np.pi, 1500)
    boxes = np.array([balanced([(-1, -1), (1, 1)], [(2 * np.cos(a), 2 * np.sin(a))]).box for a in angles])
    assert np.abs(np.diff(boxes, axis=0)).max() < 0.05


def test_tightest_is_the_bounding_box_of_the_points_inside():
    sample = Sample([(0.1, 0.7), (0.4, 0.2), (0.3, 0.3), (0.9, 0.9)], [1, 1, 1, -1])
    assert RECTANGLES.erm(sample, tie_rule="tightest").hypothesis == Rectangle(0.1, 0.4, 0.2, 0.7)


@pytest.mark.parametrize("layout", ["five digits", "tenths", "ring"])
def test_counting_beyond_the_listing_limit(layout):
    sites = sites_in(layout, np.random.default_rng(5), 28)
    upright, level = (
        [frozenset(np.flatnonzero((low <= axis) & (axis <= high))) for low in axis for high in axis]
        for axis in sites.points.T
    )
    assert RECTANGLES.solver.count_labelings(sites, Stop()) == len({a & b for a in set(upright) for b in set(level)})


def test_a_stopped_count_gives_no_number():
    stop = Stop()
    stop.request()
    with pytest.raises(Stopped):
        RECTANGLES.solver.count_labelings(sites_in("five digits", np.random.default_rng(6), 50), stop)
