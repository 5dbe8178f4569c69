"""Branch and bound on the coefficients, against oracles that never look at a box."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.classes.solvers.base import Sites
from pacgui.classes.solvers.exact.coordinates import exact_coordinates
from pacgui.classes.solvers.half_plane_circle.half_plane import HalfPlaneSolver
from pacgui.classes.solvers.polynomials import bounds, coefficient_search
from pacgui.classes.solvers.polynomials.basis import TABLE_ERROR, even_basis
from pacgui.classes.solvers.polynomials.boxes import AXES, Stack, explore
from pacgui.classes.solvers.polynomials.coefficient_search import CoefficientSearch
from pacgui.classes.solvers.polynomials.monomials import Lift
from pacgui.classes.solvers.polynomials.parts import bound_by_parts
from pacgui.classes.solvers.polynomials.solver import PolynomialSolver
from pacgui.geometry.monomials import read_monomial, up_to_degree
from pacgui.work import FRAME_WORK, UNLIMITED_WORK, Budget, Stop
from tests.classes.interpreting import interpreted
from tests.classes.solvers.layouts import LAYOUTS, sites_in
from tests.classes.solvers.polygon_cases import check_against_labelings, in_disk, planted, proven

CONICS, QUADRATIC = hypothesis_class("polynomial", degree=2), up_to_degree(2)
LATTICE_CIRCLE = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if x * x + y * y == 25]


def powers_of(terms):
    return tuple(map(read_monomial, terms.split()))


def lifted(sites, powers=QUADRATIC):
    return Lift(sites.points, exact_coordinates(sites.points), powers)


def unlimited():
    return Budget.of(UNLIMITED_WORK)


def grid(width, height):
    return np.column_stack(np.divmod(np.arange(width * height), height)).astype(float)


@pytest.fixture
def boxes_first(monkeypatch):
    """Hitting sets would settle small samples before any box is cut."""
    monkeypatch.setattr(bounds, "_QUICK_MISTAKES", 0)


def heaviest(rows, weights):
    """Try each hyperplane through as many rows as fix one, and tilt it in the best way for the rows that lie on it.

    The rows are small integers, so that rounding a determinant makes it exact, and their span has the constant 1.
    """
    columns = []
    for column in range(rows.shape[1]):
        if np.linalg.matrix_rank(rows[:, [*columns, column]]) > len(columns):
            columns.append(column)
    rows, rank = rows[:, columns], len(columns)
    if rank == len(rows):
        return np.maximum(weights, 0).sum()
    spanning = rows[np.array(list(combinations(range(len(rows)), rank - 1)))]
    normals = [(-1) ** i * np.linalg.det(np.delete(spanning, i, axis=2)).round() for i in range(rank)]
    signs = np.sign(rows @ normals).T.astype(np.int8)
    signs = signs[signs.any(axis=1)]
    off = np.maximum((signs > 0) @ weights, (signs < 0) @ weights)
    hopes, best = off + (signs == 0) @ np.maximum(weights, 0), 0
    while hopes.max() > best:
        chosen = hopes.argmax()
        on = signs[chosen] == 0
        best = max(best, off[chosen] + heaviest(rows[on], weights[on]))
        hopes[(signs[:, on] == 0).all(axis=1)] = 0
    return best


@pytest.mark.parametrize(
    "points",
    [
        grid(5, 4),
        grid(2, 10),
        np.vstack([grid(1, 14), [(1, 3), (2, 8), (-1, 5), (-2, 11), (3, 0)]]),
        np.array([*LATTICE_CIRCLE, (0, 0), (1, 2), (-3, 1), (2, -2), (5, 5), (-5, 4), (0, 3)], dtype=float),
    ],
    ids=["grid", "two lines", "line and more", "circle and more"],
)
@pytest.mark.usefixtures("boxes_first")
def test_conics_agree_with_brute_force_where_many_sites_lie_on_one_curve(points):
    rng, sites = np.random.default_rng(len(points)), Sites.of(points)
    x, y = sites.points.T
    rows, signs = np.column_stack([x**i * y**j for i, j in QUADRATIC]), rng.choice([-1, 1], len(sites))
    noisy_line = np.where(x + y >= 4, 1, -1) * rng.choice([-1, 1], len(sites), p=[0.25, 0.75])
    for weights in (
        signs,
        noisy_line,
        rng.integers(-50, 50, len(sites)),
        signs * 10 ** rng.integers(0, 16, len(sites)),
    ):
        assert proven(PolynomialSolver(QUADRATIC), Sites.of(sites.points / 10), weights) == heaviest(rows, weights)


@pytest.mark.parametrize("terms", ["x y", "1 x^2 y^2", "1 x x^2 x^4", "1 x^2 xy y^2", "x y x^2 xy y^2 x^3"])
@pytest.mark.usefixtures("boxes_first")
def test_any_terms_agree_with_the_list_of_labelings(terms):
    for layout in ("five digits", "tenths", "thirds", "lattice ring", "line", "nearly a line"):
        check_against_labelings(PolynomialSolver(powers_of(terms)), layout, 12)


@pytest.mark.parametrize("layout", ["five digits", "tenths", "thirds", "three rows", "ring", "nearly a line"])
def test_linear_terms_agree_with_the_half_plane_solver_on_hundreds_of_sites(layout):
    rng = np.random.default_rng(1)
    sites = sites_in(layout, rng, 200)
    weights = rng.choice([-3, -1, 1, 2], len(sites))
    search = CoefficientSearch(lifted(sites, up_to_degree(1)), np.arange(len(sites)), weights, None, unlimited())
    assert search.run(unlimited())
    assert np.maximum(weights, 0).sum() - search.limit == proven(HalfPlaneSolver(), sites, weights)


@pytest.mark.parametrize("layout", ["five digits", "tenths", "thirds", "three rows", "lattice ring"])
def test_the_search_needs_no_first_fit_and_may_pause_anywhere(layout, monkeypatch):
    """Frequent pauses make large boxes look slow, so the exact finish does much of the work."""
    monkeypatch.setattr(coefficient_search, "_PAUSE_WORK", 20_000)
    rng = np.random.default_rng(2)
    sites = sites_in(layout, rng, 14)
    weights, lift = rng.choice([-5, -2, 1, 3, 7], len(sites)), lifted(sites)
    search, work = CoefficientSearch(lift, np.arange(len(sites)), weights, None, unlimited()), 1000
    while not search.run(Budget.of(work)):
        work *= 1.5
    labelings = CONICS.solver.labelings(sites, Stop())[:, None] >> np.arange(len(sites)) & 1
    most = (labelings @ weights).max()
    assert weights @ lift.inside(search.best, unlimited()) == most == np.maximum(weights, 0).sum() - search.limit


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_table_is_within_its_error_bound_of_a_multiple_of_the_exact_values(layout):
    sites = sites_in(layout, np.random.default_rng(3), 20)
    lift, every = lifted(sites), np.arange(len(sites))
    basis = even_basis(lift, every, None, unlimited())
    for row, rounded in zip(lift.rows(every), basis.table.T.astype(object), strict=True):
        values = basis.polynomials @ np.array(row, dtype=object)
        multiple = Fraction(values @ rounded, values @ values)
        assert multiple > 0
        assert np.abs(multiple * values - rounded).sum() <= TABLE_ERROR


@pytest.mark.parametrize("quick_mistakes", [0, 12], ids=["boxes", "hitting sets"])
def test_ties_go_to_the_choice_without_the_first_sites(quick_mistakes, monkeypatch):
    monkeypatch.setattr(bounds, "_QUICK_MISTAKES", quick_mistakes)
    for seed in range(10):
        rng = np.random.default_rng(seed)
        sites = sites_in("five digits", rng, 12)
        weights = rng.choice([-1, 1], 12)
        labelings = CONICS.solver.labelings(sites, Stop())[:, None] >> np.arange(12) & 1
        best = labelings[labelings @ weights == (labelings @ weights).max()]
        assert CONICS.solver.search(sites, weights, unlimited()).inside.tolist() == min(best.tolist())


def test_two_thousand_noisy_points_are_proven():
    sample, flipped = planted(in_disk, 2000, 0.1)
    fit = CONICS.erm(sample)
    assert fit.exact
    assert fit.mistakes <= flipped


@pytest.mark.parametrize("target", [lambda x, y: x >= y, lambda x, y: x > 7], ids=["diagonal", "upright"])
def test_a_noisy_line_on_a_grid_is_proven_and_the_same_from_every_side(target):
    points = grid(16, 16)
    flipped = np.random.default_rng(4).random(len(points)) < 0.1
    labels = np.where(target(*points.T) != flipped, 1, -1)
    fit, sheared = (CONICS.erm(Sample(points @ matrix / 10, labels)) for matrix in (np.eye(2), [(0, 3), (-1, 2)]))
    assert fit.exact
    assert sheared.exact
    assert fit.mistakes == sheared.mistakes <= flipped.sum()


@pytest.mark.parametrize(
    ("terms", "mirror"), [("1 x^2 y^2 x^4 x^2y^2 y^4", np.abs), ("1 x x^2 x^3", lambda p: p * (1, 0))]
)
def test_sites_with_the_same_monomials_count_as_one(terms, mirror):
    kind, points = hypothesis_class("dudley", terms=tuple(terms.split())), grid(15, 15) - 7
    labels = np.random.default_rng(5).choice([-1, 1], len(points))
    fit = kind.erm(Sample(points, labels), budget=5 * FRAME_WORK)
    assert fit.exact
    assert fit.mistakes == kind.erm(Sample(mirror(points), labels)).mistakes


def test_parts_prove_most_of_the_least_cost_and_never_more():
    sample, _ = planted(in_disk, 600, 0.1)
    sites = Sites.of(sample.points)
    weights = sites.merged(sample.labels)
    choice = CONICS.solver.search(sites, weights, unlimited())
    wrong = choice.inside != (weights > 0)
    assert (
        0.85 * wrong.sum() < bound_by_parts(lifted(sites), weights, choice.evidence, wrong, unlimited()) <= wrong.sum()
    )


def test_a_stop_ends_the_search_where_it_is():
    sites, stop = sites_in("five digits", np.random.default_rng(6), 500), Stop()
    weights = np.random.default_rng(6).choice([-1, 1], 500)
    search, budget = CoefficientSearch(lifted(sites), np.arange(500), weights, None, unlimited()), Budget.of(1e18, stop)
    stop.request()
    assert not search.run(budget)
    assert budget.work[0] > 1e18 - 1e6


def test_interpreted_boxes_and_lemmas_give_what_compiled_ones_do():
    sites = Sites.of(np.vstack([grid(1, 7), [(1, 2), (2, 5), (-1, 4)]]))
    weights = np.resize([3, -2], len(sites))

    def outcome():
        search = CoefficientSearch(lifted(sites), np.arange(len(sites)), weights, None, budget := unlimited())
        assert search.run(budget)
        assert search._stack.lemma_costs.any()
        return search.best, search.limit, int(budget.work[0])

    compiled = outcome()
    with interpreted():
        assert outcome() == compiled


@pytest.mark.parametrize(("second", "bound"), [([2, 3], 5), ([1, 2], 3)], ids=["disjoint", "sharing a site"])
def test_only_disjoint_lemmas_add_up(second, bound):
    stack = Stack.empty(np.full(4, 9))
    stack.add_lemma(np.array([0, 1]), 2, -1)
    stack.add_lemma(np.array(second), 3, -1)
    stack.start(np.zeros(4, dtype=int), np.zeros((AXES, 4), dtype=int))  # no cut decides these sites
    stack.limit[0] = 6
    is_stuck, depth = explore(stack, 0, unlimited())
    assert is_stuck
    assert stack.boxes[depth]["bound"] == bound


def test_a_lemma_that_replaces_another_counts_only_where_its_sites_are_undecided():
    """Sites 2i and 2i + 1 have opposite margins, so exactly one of them is wrong. Only the last pair's are not 0."""
    costs = np.repeat([1] * 64 + [5], 2)
    values, slopes = np.zeros(len(costs), dtype=int), np.zeros((AXES, len(costs)), dtype=int)
    values[-2:], slopes[0, -2:] = (2**30, -(2**30)), (2**31, -(2**31))
    stack = Stack.empty(costs)
    for pair in range(63):  # as many lemmas as the stack holds
        stack.add_lemma(np.array([2 * pair, 2 * pair + 1]), 1, -1)
    stack.start(values, slopes)
    stack.limit[0] = costs.sum()
    _, depth = explore(stack, 0, Budget.of(3000))
    assert len(stack.undecided(depth)) == len(costs) - 2
    stack.add_lemma(np.arange(len(costs))[-4:], 1 + 5, 0)
    is_stuck, depth = explore(stack, depth, unlimited())
    assert is_stuck
    assert stack.boxes[depth]["bound"] <= costs.sum() // 2


def test_a_better_fit_that_drops_a_stuck_box_drops_no_larger_one(monkeypatch):
    """Close sites conflict in the stuck box, but not in the box around it that holds the best line."""
    close = [(399_993, 800_004), (399_994, 800_001), (399_999, 799_999), (400_002, 799_991), (400_007, 799_992)]
    points = np.array([(-900_000, 400_000), (-300_000, 400_000), (100_000, 600_000), *close])
    weights = np.array([-1, 3, 3, -1, 3, -3, 2, 2])
    least = np.maximum(weights, 0).sum() - heaviest(np.column_stack([np.ones(8), points - close[0]]), weights)
    lift, finish_largest = lifted(Sites.of(points / 1e5), up_to_degree(1)), CoefficientSearch._finish_largest

    def told_of_a_fit(search, budget):
        search.lower_limit(least + 2)
        finish_largest(search, budget)

    monkeypatch.setattr(CoefficientSearch, "_finish_largest", told_of_a_fit)
    search = CoefficientSearch(lift, np.arange(8), weights, None, unlimited())
    assert search.run(unlimited())
    assert search.limit == least


def test_a_finish_settles_only_boxes_with_the_same_undecided_sites(monkeypatch):
    finish, outcomes = CoefficientSearch._finish, []

    def watched(search, depth, *budgets):
        counts = search._stack.boxes["count"][: depth + 1].copy()
        if is_settled := finish(search, depth, *budgets):
            outcomes.append((counts > counts[-1]).sum() <= search._depth + 1 <= depth)
        return is_settled

    monkeypatch.setattr(CoefficientSearch, "_finish", watched)
    CONICS.erm(Sample(grid(6, 6), np.random.default_rng(0).choice([-1, 1], 36)))
    assert outcomes
    assert all(outcomes)
