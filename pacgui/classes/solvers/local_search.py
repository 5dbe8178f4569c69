"""Simulated annealing, in floats, for a heavier region. It proves nothing, so callers recount its result exactly.

Idea. A region is where each of some polynomials, its *sides*, is ≥ 0. As one side's coefficients move along a line, its
sign at each site changes once, so one pass gives the region's weight for every step along that line. Each iteration
draws a line, and then a step from the Gibbs distribution on it (hit-and-run sampling), at a falling temperature.

Cost. An iteration takes O(sites · monomials). The budget sets the number of iterations.
"""

import math
from collections.abc import Callable

import numpy as np

from pacgui.classes.solvers.budgeting import median_weight, portion, subsample, work_left
from pacgui.classes.solvers.kernels.kernel import kernel, spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.normalization import monomials
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.work import Budget

# The steps tried along a line are 0 and the floats ±2^−20 … ±2^3 that have four significant bits. So the leading bits
# of a float, its *key*, say between which two steps it lies.
_DROPPED_BITS = 49
_MIN_KEY, _MAX_KEY = np.array([2.0**-20, 2.0**3]).view(np.int64) >> _DROPPED_BITS
_POSITIVE_STEPS = (np.arange(_MIN_KEY, _MAX_KEY + 1) << _DROPPED_BITS).view(np.float64)
_STEPS = np.concatenate([-_POSITIVE_STEPS[::-1], [0.0], _POSITIVE_STEPS])
_BIN_WIDTHS = np.gradient(np.arctan(_STEPS))  # the angle through which each step's bin turns a side
_ZERO_STEP = len(_POSITIVE_STEPS)

_FINAL_TEMPERATURE, _MIN_INITIAL_TEMPERATURE = 0.15, 0.6  # in median weights
_NEGLIGIBLE_LOG_ODDS = 20
_MIN_ROUNDS = 4  # one side gains from long walks, but several must take many turns to move together
_VISIT_WORK, _ITERATION_WORK = 60_000, 1200  # the parts that do not grow with the sites
_Check = Callable[[Floats], bool]  # whether some sides make a member of the class
_Schedule = tuple[float, int, int]  # the initial temperature, the number of iterations, and the work of each


def local_search(
    points: Points,
    weights: Ints,
    sides: Floats,
    degree: int,
    budget: Budget,
    allowed: _Check = lambda sides: True,
    kept_rows: list[int] | slice = slice(None),
) -> Floats:
    """Return sides that likely hold more weight. Anneal on small subsamples first, where iterations are cheap.

    A side has a coefficient for each of the `kept_rows` of `monomials`.
    """
    sides = np.ascontiguousarray(sides)
    count, terms = sides.shape
    largest = min(len(points), work_left(budget) // (40 * count * terms * _site_work(terms)))
    # Three stages, each with its share of the work left. A stage on too few sites would only fit their noise.
    for size, share in ((largest // 16, 0.15), (largest // 4, 0.3), (largest, 1.0)):
        if size >= min(len(points), 1000 if size < largest else 200) and budget.spend(15 * len(points)):
            kept, estimates = subsample(weights, size)
            table = monomials(points[kept], degree)[kept_rows]
            if np.abs(table).max() < 1e-100:  # without a constant term, every monomial may vanish
                continue
            with portion(budget, share) as part:
                sides = _anneal_each_side(table, estimates / median_weight(estimates), sides, part, allowed)
    return sides


@kernel
def inside_polygon(points: Points, sides: Floats) -> Mask:
    """Return which points floats put inside a polygon."""
    inside = np.empty(len(points), dtype=np.bool_)
    for i in range(len(points)):
        least = np.inf
        for side in range(len(sides)):
            least = min(least, sides[side, 0] + sides[side, 1] * points[i, 0] + sides[side, 2] * points[i, 1])
        inside[i] = least >= 0
    return inside


def _site_work(terms: int) -> int:
    """Return the work of one iteration, per site."""
    return 3 + terms // 3


def _anneal_each_side(table: Floats, weights: Floats, sides: Floats, budget: Budget, allowed: _Check) -> Floats:
    """Anneal each side in turn, on the sites that the other sides hold. Undo a move that is not `allowed`."""
    terms, count = table.shape
    deviations, axes = np.linalg.eigh(np.einsum("in,jn->ij", table, table))
    deviations = np.sqrt(np.maximum(deviations / deviations[-1], 1e-12))
    features = np.einsum("ij,in->jn", axes / deviations, table)  # whitened, so all directions matter alike
    excluded = np.array([np.einsum("i,in->n", side, table) < 0 for side in sides])
    exclusions = excluded.sum(axis=0)
    budget.spend(count * terms * (terms + len(sides)))
    # A round visits every side, for about 100 iterations per monomial.
    rounds = work_left(budget) // (len(sides) * 100 * terms * (count * _site_work(terms) + 2000))
    visits = min(max(rounds, _MIN_ROUNDS), _MIN_ROUNDS * len(sides) ** 3) * len(sides)
    for visit in range(visits):
        turn = visit % len(sides)
        rows = np.flatnonzero(exclusions == excluded[turn])
        iteration_work = len(rows) * _site_work(terms) + _ITERATION_WORK + 10 * terms**2
        if not budget.spend(_VISIT_WORK + 4 * count * terms):
            break
        if not len(rows):
            continue
        iterations = min(work_left(budget) // (visits - visit) // iteration_work, 200 * terms * count)
        side = sides[turn] @ axes * deviations
        side /= np.linalg.norm(side)
        # The weight that chance alone puts in a region grows as the root of its sites, so start that much hotter.
        temperature = max(_MIN_INITIAL_TEMPERATURE, min(len(rows), iterations / terms) ** 0.5 / 20)
        chosen = np.take(features, rows, axis=1)
        scratch = np.empty((terms + 4, max(len(rows), len(_STEPS) + 1)))  # `_anneal` names its rows
        schedule = (temperature, iterations, iteration_work)
        _anneal(chosen, weights[rows], side, scratch, schedule, np.array([visit]), budget)
        moved = sides.copy()
        moved[turn] = axes @ (side / deviations)
        if allowed(moved):
            sides = moved
            exclusions -= excluded[turn]
            excluded[turn] = np.einsum("i,in->n", sides[turn], table) < 0
            exclusions += excluded[turn]
    return sides


@no_alloc_kernel
def _anneal(
    features: Floats, weights: Floats, best: Floats, scratch: Floats, schedule: _Schedule, seed: Ints, budget: Budget
) -> None:
    """Walk from the side `best`, and overwrite it with each heavier side. The temperature falls geometrically."""
    terms, count = features.shape
    temperature, iterations, iteration_work = schedule
    side, values, rates, totals, basis = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4:]
    for term in range(terms):
        side[term] = best[term]
    _evaluate(side, features, values)
    gain = best_gain = 0.0
    for iteration in range(iterations):
        if not spend(budget, iteration_work):
            return
        direction = _draw_direction(features, values, basis, seed)
        _evaluate(basis[direction], features, rates)
        _weigh_steps(values, rates, weights, totals)
        step = _draw_step(totals, temperature * (_FINAL_TEMPERATURE / temperature) ** (iteration / iterations), seed)
        gain += totals[step] - totals[_ZERO_STEP]
        for term in range(terms):
            side[term] += _STEPS[step] * basis[direction, term]
        shrink = _normalize(side, terms)
        for site in range(count):
            values[site] = (values[site] + _STEPS[step] * rates[site]) * shrink
        if gain > best_gain:
            best_gain = gain
            for term in range(terms):
                best[term] = side[term]


@no_alloc_kernel
def _evaluate(coefficients: Floats, features: Floats, values: Floats) -> None:
    values[: features.shape[1]].fill(0.0)
    for term in range(len(features)):
        coefficient, row = coefficients[term], features[term]
        for site in range(len(row)):
            values[site] += coefficient * row[site]


@no_alloc_kernel
def _draw_direction(features: Floats, values: Floats, basis: Floats, seed: Ints) -> int:
    """Write a random direction that pivots about a few sites near the boundary, and return its row in `basis`.

    Each pivot is the nearest of up to 64 random sites. Gram–Schmidt makes the direction orthogonal to their features,
    and a little noise keeps those independent if a site is drawn twice.
    """
    terms, count = features.shape
    pivots = int(_uniform(seed) * (terms - 1))
    for row in range(pivots + 1):
        nearest = int(_uniform(seed) * count)
        for _ in range(min(count // terms, 64) if row < pivots else 0):
            site = int(_uniform(seed) * count)
            nearest = site if abs(values[site]) < abs(values[nearest]) else nearest
        for term in range(terms):
            noise = _uniform(seed) - 0.5
            basis[row, term] = features[term, nearest] + 1e-6 * noise if row < pivots else noise
        for earlier in range(row):
            overlap = 0.0
            for term in range(terms):
                overlap += basis[row, term] * basis[earlier, term]
            for term in range(terms):
                basis[row, term] -= overlap * basis[earlier, term]
        _normalize(basis[row], terms)
    return pivots


@no_alloc_kernel
def _weigh_steps(values: Floats, rates: Floats, weights: Floats, totals: Floats) -> None:
    """Write the region's weight after each of the steps along a line, up to a constant."""
    totals[: len(_STEPS) + 1].fill(0.0)
    for site in range(len(weights)):
        crossing = -values[site] / rates[site]
        key = (np.float64(crossing).view(np.int64) & 0x7FFF_FFFF_FFFF_FFFF) >> _DROPPED_BITS  # without the sign
        passed = min(max(key - _MIN_KEY + 1, 0), _ZERO_STEP)
        step = _ZERO_STEP + 1 + passed if crossing > 0 else _ZERO_STEP - passed
        totals[step] += weights[site] * np.copysign(1.0, rates[site])
    for step in range(1, len(_STEPS)):
        totals[step] += totals[step - 1]


@no_alloc_kernel
def _draw_step(totals: Floats, temperature: float, seed: Ints) -> int:
    """Draw a step with probability proportional to its bin's width times exp(weight / temperature)."""
    most = max(totals[: len(_STEPS)])
    goal = np.inf
    for _ in range(2):  # once to add up the odds, and once to find a random fraction of their sum
        odds, last, density = 0.0, np.inf, 0.0
        for step in range(len(_STEPS)):
            if totals[step] > most - _NEGLIGIBLE_LOG_ODDS * temperature:
                if totals[step] != last:
                    last, density = totals[step], math.exp((totals[step] - most) / temperature)
                odds += density * _BIN_WIDTHS[step]
                if odds > goal:
                    return step
        goal = odds * _uniform(seed)
    return _ZERO_STEP


@no_alloc_kernel
def _normalize(vector: Floats, length: int) -> float:
    """Scale the start of `vector` to unit length, and return the factor."""
    square = 1e-300
    for i in range(length):
        square += vector[i] * vector[i]
    factor = 1 / np.sqrt(square)
    for i in range(length):
        vector[i] *= factor
    return float(factor)


@no_alloc_kernel
def _uniform(seed: Ints) -> float:
    """Return the next number in [0, 1) of Knuth's linear congruential generator."""
    seed[0] = np.int64(np.uint64(seed[0]) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407))
    return float((seed[0] >> 32) + 2**31) / 2**32
