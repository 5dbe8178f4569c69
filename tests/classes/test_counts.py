"""The known numbers of labelings of each class."""

import itertools
from itertools import combinations, permutations
from math import comb, inf

import numpy as np
import pytest

from pacgui import hypothesis_class
from pacgui.theory.bounds import Givens
from pacgui.work import Stop


def count(name, points, **options):
    kind = hypothesis_class(name, **options)
    return kind.solver.count_labelings(kind.sites(np.array(points, dtype=float)), Stop())


def generic(m, seed=0):
    return np.random.default_rng([m, seed]).random((m, 2))


def regular_polygon(m):
    angles = np.arange(m) * 2 * np.pi / m
    return np.column_stack([np.cos(angles), np.sin(angles)])


def phi(d, m):
    return sum(comb(m, i) for i in range(d + 1))


@pytest.mark.parametrize(
    ("name", "options", "dimension", "formula"),
    [
        ("half-plane", {}, 3, lambda m: m * m - m + 2),
        ("circle", {}, 3, lambda m: phi(3, m)),
        ("centered-circle", {}, 1, lambda m: m + 1),
        ("ring", {}, 2, lambda m: comb(m + 1, 2) + 1),
        ("memorizer", {}, inf, lambda m: 2**m),
        ("threshold", {}, 1, lambda m: m + 1),
        ("two-sided-threshold", {}, 2, lambda m: 2 * m),
        ("intervals", {"k": 1}, 2, lambda m: phi(2, m)),
        ("intervals", {"k": 3}, 6, lambda m: phi(6, m)),
        ("polynomial", {"degree": 1}, 3, lambda m: 2 * phi(2, m - 1)),
        ("polynomial", {"degree": 2}, 6, lambda m: 2 * phi(5, m - 1)),
        ("dudley", {"terms": ("1", "x^2", "y^2")}, 3, lambda m: 2 * phi(2, m - 1)),
        ("polynomial-1d", {"degree": 4}, 5, lambda m: 2 * phi(4, m - 1)),
    ],
)
def test_general_position_reaches_the_growth_function(name, options, dimension, formula):
    kind = hypothesis_class(name, **options)
    assert kind.vc_dimension == dimension
    for m in range(1, 10):
        assert count(name, generic(m), **options) == kind.growth(m) == formula(m)


SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]
DIAGONAL = [(i / 10, i / 10) for i in range(4)]
THREE_BY_THREE = [(i / 10, j / 10) for i in range(1, 4) for j in range(1, 4)]


@pytest.mark.parametrize(
    ("name", "options", "points", "expected"),
    [
        ("half-plane", {}, SQUARE, 14),
        ("circle", {}, SQUARE, 14),
        ("half-plane", {}, DIAGONAL, 8),
        ("circle", {}, DIAGONAL, 11),
        ("rectangle", {}, DIAGONAL, 11),
        ("half-plane", {}, THREE_BY_THREE, 58),
        ("circle", {}, THREE_BY_THREE, 108),
        ("triangle", {}, regular_polygon(7), 128),
        ("triangle", {}, regular_polygon(8), 254),
        ("convex", {}, regular_polygon(11), 2**11),
        ("polynomial", {"degree": 2}, generic(6), 64),
        ("polynomial", {"degree": 2}, generic(7), 126),
        ("polynomial", {"degree": 2}, generic(8), 240),
        ("polynomial-1d", {"degree": 1}, generic(7), 14),
        ("polynomial-1d", {"degree": 2}, generic(7), 44),
        ("polynomial-1d", {"degree": 3}, generic(7), 84),
    ],
)
def test_known_layouts(name, options, points, expected):
    assert count(name, points, **options) == expected


@pytest.mark.parametrize(("m", "most"), list(enumerate([2, 4, 8, 16, 28, 49, 77, 121], start=1)))
def test_rectangles_reach_their_growth_function_on_two_parallel_diagonals(m, most):
    points = np.column_stack([np.arange(m), np.roll(np.arange(m), m // 2)])
    assert count("rectangle", points) == hypothesis_class("rectangle").growth(m) == most


@pytest.mark.parametrize("m", range(1, 9))
def test_no_order_of_points_gives_rectangles_more(m):
    """Only the order along each axis matters, and moving tied coordinates apart loses no labeling."""
    rows = np.array([order for order in permutations(range(m)) if order[0] <= order[-1]])  # up to a mirror image
    tight_boxes = np.full(len(rows), 1 + m)
    for left, right in combinations(range(m), 2):
        slab, sides = rows[:, left : right + 1], rows[:, [left, right]]
        bottoms = (slab <= sides.min(axis=1, keepdims=True)).sum(axis=1)
        tops = (slab >= sides.max(axis=1, keepdims=True)).sum(axis=1)
        tight_boxes += bottoms * tops
    assert tight_boxes.max() == hypothesis_class("rectangle").growth(m)


def test_stumps_have_at_most_four_m_minus_two():
    assert hypothesis_class("stump").vc_dimension == 3
    for m in range(1, 10):
        assert max(count("stump", generic(m, seed)) for seed in range(60)) == min(2**m, 4 * m - 2)


@pytest.mark.parametrize("steps", [1, 2, 5, 10])
def test_every_grid_member_labels_the_grid_points_in_its_own_way(steps):
    lines = np.arange(steps + 1) / 10
    corners = [(x, y) for x in lines for y in lines]
    rectangles, thresholds = (hypothesis_class(name, count=steps) for name in ("grid-rectangle", "grid-threshold"))
    assert count("grid-rectangle", corners, count=steps) == rectangles.size == comb(steps + 2, 2) ** 2
    assert count("grid-threshold", corners, count=steps) == thresholds.size == steps


@pytest.mark.parametrize(("name", "dimension"), [("rectangle", 4), ("triangle", 7), ("convex", inf)])
def test_the_other_vc_dimensions(name, dimension):
    assert hypothesis_class(name).vc_dimension == dimension


@pytest.mark.parametrize("m", range(1, 7))
def test_the_growth_function_of_stumps_is_the_most_over_all_layouts(m):
    def labelings(heights):
        cuts = [frozenset(order[:size]) for order in (range(m), heights) for size in range(m + 1)]
        return len({*cuts, *(frozenset(range(m)) - cut for cut in cuts)})

    assert hypothesis_class("stump").growth(m) == max(map(labelings, itertools.permutations(range(m))))


@pytest.mark.parametrize(
    "chain",
    [
        ("grid-threshold", "threshold", "stump", "half-plane", "circle", "polynomial", "memorizer"),
        ("threshold", "intervals", "polynomial-1d", "polynomial"),
        ("stump", "rectangle", "convex"),
        ("grid-rectangle", "rectangle"),
        ("intervals", "rectangle"),
        ("half-plane", "triangle", "convex"),
        ("centered-circle", "circle", "convex"),
    ],
)
def test_no_class_pays_for_more_labelings_than_one_that_contains_it(chain):
    for m in (*range(1, 30), 100, 1000, 10**6):
        logs = [Givens(hypothesis_class=hypothesis_class(name)).growth(m).log for name in chain]
        assert all(smaller <= larger + 1e-9 for smaller, larger in itertools.pairwise(logs)), m
