"""The half-plane and circle solvers, against a brute force that lists every labeling in whole numbers."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from pacgui.classes.solvers import boundary_search
from pacgui.classes.solvers.base import Choice
from pacgui.classes.solvers.circle import CircleSolver
from pacgui.classes.solvers.half_plane import HalfPlaneSolver
from pacgui.work import UNLIMITED_WORK, Budget, Stop
from tests.classes.oracles import circle, half_plane
from tests.classes.solvers.layouts import LAYOUTS, sites_in

SOLVERS = {"half-plane": HalfPlaneSolver(), "circle": CircleSolver()}
ORACLES = {"half-plane": half_plane, "circle": circle}
each_class = pytest.mark.parametrize("name", SOLVERS)
each_layout = pytest.mark.parametrize("layout", LAYOUTS)


def whole(sites):
    decimals = [Fraction(repr(value)) for value in sites.points.ravel().tolist()]
    scale = math.lcm(*(value.denominator for value in decimals))
    return np.array([int(value * scale) for value in decimals], dtype=object).reshape(-1, 2)


def mask(sites):
    return sum(1 << int(site) for site in sites)


def runs(sites):
    return {mask(sites[start:end]) for start in range(len(sites) + 1) for end in range(start, len(sites) + 1)}


def all_labelings(name, sites):
    """Take each line through two sites or circle through three. A nudge keeps an end or an arc of the sites on it."""
    x, y = whole(sites).T
    count = len(x)
    found = {0, (1 << count) - 1}
    for a, b in combinations(range(count), 2):
        side = (x[b] - x[a]) * (y - y[a]) - (y[b] - y[a]) * (x - x[a])
        on = np.flatnonzero(side == 0)
        ends = {mask(part) for cut in range(len(on) + 1) for part in (on[:cut], on[cut:])}
        for half in (side > 0, side < 0):
            found |= {mask(np.flatnonzero(half)) | kept for kept in (runs(on) if name == "circle" else ends)}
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
                    found |= {held | arc for arc in runs(ring)} | {held | mask(ring) ^ arc for arc in runs(ring)}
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
    monkeypatch.setattr(boundary_search, "_FIRST_TRIED", 4)
    monkeypatch.setattr(boundary_search, "SWEEP_WORK", 1000)


@each_class
@each_layout
def test_the_two_brute_forces_and_the_solver_list_the_same_labelings(name, layout):
    solver, sites = SOLVERS[name], sites_in(layout, np.random.default_rng(6), 6)
    points = whole(sites)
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
