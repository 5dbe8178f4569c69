"""The half-plane and circle solvers, against a brute force that lists every labeling in integers."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.classes.solvers.base import Choice, Sites
from pacgui.classes.solvers.exact.coordinates import exact_coordinates
from pacgui.classes.solvers.half_plane_circle import search as boundary_search
from pacgui.classes.solvers.half_plane_circle.circle import CircleSolver
from pacgui.classes.solvers.half_plane_circle.half_plane import HalfPlaneSolver
from pacgui.work import FRAME_WORK, UNLIMITED_WORK, Budget, Stop, Stopped
from tests.classes.oracles import circle, half_plane
from tests.classes.solvers.layouts import LAYOUTS, sites_in

SOLVERS = {"half-plane": HalfPlaneSolver(), "circle": CircleSolver()}
ORACLES = {"half-plane": half_plane, "circle": circle}
each_class = pytest.mark.parametrize("name", SOLVERS)
each_layout = pytest.mark.parametrize("layout", LAYOUTS)


def as_integers(sites):
    decimals = [Fraction(repr(value)) for value in sites.points.ravel().tolist()]
    scale = math.lcm(*(value.denominator for value in decimals))
    return np.array([int(value * scale) for value in decimals], dtype=object).reshape(-1, 2)


def mask(sites):
    return sum(1 << site for site in np.asarray(sites).tolist())


def runs(sites):
    return {mask(sites[start:end]) for start in range(len(sites) + 1) for end in range(start, len(sites) + 1)}


def all_labelings(name, sites):
    """Take each line through two sites or circle through three. A nudge keeps an end or an arc of the sites on it."""
    x, y = as_integers(sites).T
    count = len(x)
    found = {0, (1 << count) - 1}
    for a, b in combinations(range(count), 2):
        side = (x[b] - x[a]) * (y - y[a]) - (y[b] - y[a]) * (x - x[a])
        on = np.flatnonzero(side == 0)
        if on[:2].tolist() == [a, b]:  # each line once
            ends = {mask(part) for cut in range(len(on) + 1) for part in (on[:cut], on[cut:])}
            for half in (mask(np.flatnonzero(side > 0)), mask(np.flatnonzero(side < 0))):
                found |= {half | kept for kept in (runs(on) if name == "circle" else ends)}
        if name == "circle":
            power = (x - x[a]) * (x - x[b]) + (y - y[a]) * (y - y[b])
            for c in np.flatnonzero(side[b:]) + b:
                depth = (power[c] * side - power * side[c]) * (1 if side[c] > 0 else -1)
                on = np.flatnonzero(depth == 0)
                if on[:3].tolist() == [a, b, c]:
                    last = on[-1]
                    below = [s for s in on if (x[last] - x[a]) * (y[s] - y[a]) <= (y[last] - y[a]) * (x[s] - x[a])]
                    ring = below + [s for s in on[::-1] if s not in below]
                    held = mask(np.flatnonzero(depth > 0))
                    arcs, whole = runs(ring), mask(ring)
                    found |= {held | arc for arc in arcs} | {held | whole ^ arc for arc in arcs}
    return sorted(found)


def as_rows(labelings, count):
    return np.array(labelings)[:, None] >> np.arange(count) & 1 == 1


@cache
def solved_layout(name, layout):
    sites = sites_in(layout, np.random.default_rng(5), 60 if name == "half-plane" else 32)
    return sites, as_rows(all_labelings(name, sites), len(sites))


def weightings(rng, rows):
    count = rows.shape[1]
    target = np.where(rows[rng.integers(len(rows))], 1, -1)
    yield target
    yield target * rng.integers(0, 2, count)
    yield (count + 1) * target * rng.choice([1, -1], count, p=[0.85, 0.15]) - 1
    yield rng.choice([-1, 1], count)
    yield rng.choice([-1, 1], count, p=[0.85, 0.15])
    yield rng.choice([-1, 1], count, p=[0.15, 0.85])
    yield rng.integers(-2, 3, count)
    yield rng.integers(-(10**16), 10**16, count)


def check_search(solver, sites, weights, best):
    choice = solver.search(sites, weights, Budget.of(UNLIMITED_WORK))
    assert weights @ choice.inside == choice.ceiling == best
    assert solver.place(sites, choice, "balanced").contains(sites.points).tolist() == choice.inside.tolist()
    return choice


@pytest.fixture
def eager_pruning(monkeypatch):
    """Make small inputs take the path of large ones."""
    monkeypatch.setattr(boundary_search, "_SMALL_WORK", 1)
    monkeypatch.setattr(boundary_search, "_SMALLEST_SUBSAMPLE", 4)
    monkeypatch.setattr(boundary_search, "_FIRST_ACTIVE", 4)
    monkeypatch.setattr(boundary_search, "SWEEP_WORK", 1000)


@each_class
@each_layout
def test_the_two_brute_forces_and_the_solver_list_the_same_labelings(name, layout):
    solver, sites = SOLVERS[name], sites_in(layout, np.random.default_rng(6), 6)
    points = as_integers(sites)
    rows = as_rows(range(1 << len(sites)), len(sites))
    expected = [i for i, row in enumerate(rows) if ORACLES[name].realizable(list(points[row]), list(points[~row]))]
    assert solver.labelings(sites, Stop()).tolist() == all_labelings(name, sites) == expected
    for i, row in enumerate(rows):
        assert (solver.realize(sites, row, Stop()) is not None) == (i in expected)
    for row in rows[expected]:
        assert solver.place(sites, Choice(row, 0), "balanced").contains(sites.points).tolist() == row.tolist()


@each_class
@each_layout
def test_counts_match_brute_force(name, layout):
    sites, rows = solved_layout(name, layout)
    assert SOLVERS[name].count_labelings(sites, Stop()) == len(rows)


@each_class
@each_layout
def test_search_matches_brute_force(name, layout):
    sites, rows = solved_layout(name, layout)
    for weights in weightings(np.random.default_rng(7), rows):
        check_search(SOLVERS[name], sites, weights, (rows @ weights).max())


@each_class
@each_layout
@pytest.mark.usefixtures("eager_pruning")
def test_branch_and_bound_matches_brute_force(name, layout):
    sites, rows = solved_layout(name, layout)
    for weights in weightings(np.random.default_rng(8), rows):
        check_search(SOLVERS[name], sites, weights, (rows @ weights).max())


@each_class
@each_layout
def test_pruning_changes_nothing_on_larger_samples(name, layout, monkeypatch):
    """The plain sweep of every pencil, which the tests above hold to brute force, is the reference here."""
    solver, rng = SOLVERS[name], np.random.default_rng(9)
    sites = sites_in(layout, rng, 700 if name == "half-plane" else 70)
    middle = abs(np.arange(len(sites)) / len(sites) - 0.4) < 0.3
    weights = np.where(middle ^ (rng.random(len(sites)) < 0.2), len(sites), -len(sites) - 2)
    pruned = solver.search(sites, weights, Budget.of(UNLIMITED_WORK))
    monkeypatch.setattr(boundary_search, "_SMALL_WORK", math.inf)
    check_search(solver, sites, weights, weights @ pruned.inside)
    assert pruned.ceiling == weights @ pruned.inside


@each_class
@pytest.mark.parametrize("layout", ["five digits", "tenths", "ring", "three rows", "tiny beside huge"])
@pytest.mark.usefixtures("eager_pruning")
def test_any_budget_brackets_the_best_weight(name, layout):
    sites, rows = solved_layout(name, layout)
    coords, weights = exact_coordinates(sites.points), np.random.default_rng(10).choice([-3, 2, 4], len(sites))
    best, proven = (rows @ weights).max(), set()
    for work in np.geomspace(10, 1e8, 60):
        search = boundary_search.BoundarySearch(coords, weights, name == "circle")
        search.run(Budget.of(work))
        assert weights @ search.inside == search.weight <= best <= search.upper_bound
        assert (rows == search.inside).all(axis=1).any()
        proven.add(search.weight == search.upper_bound)
    assert proven == {False, True}


@each_class
@pytest.mark.usefixtures("eager_pruning")
def test_the_sweeps_take_over_when_pruning_costs_too_much(name, monkeypatch):
    monkeypatch.setattr(boundary_search, "SWEEP_WORK", 0.01)
    sites, rows = solved_layout(name, "five digits")
    prune, gave_up = boundary_search.prune, []

    def watched(*arguments):
        result = _, needed, _, open_bound = prune(*arguments)
        gave_up.append(open_bound >= needed)
        return result

    monkeypatch.setattr(boundary_search, "prune", watched)
    for weights in weightings(np.random.default_rng(11), rows):
        check_search(SOLVERS[name], sites, weights, (rows @ weights).max())
    assert any(gave_up)  # so only a sweep can have proven those answers


def large_sample(name, count, noise):
    """Return a sample, and the mistakes of the hypothesis that labeled it."""
    rng = np.random.default_rng(12)
    x, y = rng.random((2, count)).round(5)
    flipped = rng.random(count) < noise
    truth = x + 0.6 * y > 0.812345 if name == "half-plane" else np.hypot(x - 0.4, y - 0.5) < 0.3456789
    return Sample(np.column_stack([x, y]), np.where(truth ^ flipped, 1, -1)), flipped.sum()


@each_class
def test_no_budget_still_gives_a_good_fit_and_a_bound(name):
    sample, flips = large_sample(name, 50_000, 0.1)
    fit = hypothesis_class(name).erm(sample, budget=0)
    assert 0 < fit.unavoidable <= flips
    assert fit.mistakes < 1.05 * flips


@each_class
def test_a_frame_of_work_solves_a_large_separable_sample(name):
    assert hypothesis_class(name).erm(large_sample(name, 50_000, 0)[0], budget=FRAME_WORK).mistakes == 0


@each_class
def test_a_stopped_search_claims_nothing(name):
    sample, flips = large_sample(name, 3000, 0.1)
    solver, sites, stop = SOLVERS[name], Sites.of(sample.points), Stop()
    stop.request()
    choice = solver.search(sites, sites.merged(sample.labels), Budget.of(UNLIMITED_WORK, stop))
    assert choice.ceiling >= sample.positive.sum() - flips > sites.merged(sample.labels) @ choice.inside
    with pytest.raises(Stopped):
        solver.realize(sites, sites.points[:, 0] > 0.5, stop)


def test_counts_in_general_position_are_the_growth_functions():
    sites = sites_in("full precision", np.random.default_rng(13), 100)
    assert SOLVERS["half-plane"].count_labelings(sites, Stop()) == 100**2 - 100 + 2
    assert SOLVERS["circle"].count_labelings(sites, Stop()) == sum(math.comb(100, i) for i in range(4))


@pytest.mark.parametrize(
    ("points", "counts"),
    [
        ([], (1, 1)),
        ([(0, 0), (0, 1), (1, 0), (1, 1)], (14, 14)),
        ([(0, 0), (1, 3), (2, 6), (3, 9)], (8, 11)),
        ([(x, y) for x in range(3) for y in range(3)], (58, 108)),
    ],
)
def test_counts_of_degenerate_layouts(points, counts):
    sites = Sites.of(np.array(points).reshape(-1, 2) / 10)
    for solver, count in zip(SOLVERS.values(), counts, strict=True):
        assert solver.count_labelings(sites, Stop()) == len(solver.labelings(sites, Stop())) == count
