"""A lower bound on a polynomial's cost, from disjoint parts of the sites.

Idea. A polynomial's cost is the sum of its costs on the parts, so it is at least the sum of their least costs. The
bound is loose where a part alone can be fitted better than a good fit of all the sites does. To leave little room for
that, the parts share that fit's mistakes evenly, and each mistake takes along some close sites of the other label.

Larger parts prove more and cost more, so each round has fewer parts than the one before.
"""

from collections import deque
from contextlib import suppress

import numpy as np

from pacgui.classes.solvers.budgeting import portion, shuffled, work_left
from pacgui.classes.solvers.polynomials.coefficient_search import MAX_TERMS, CoefficientSearch
from pacgui.classes.solvers.polynomials.infeasible_subsystems import MAX_BRANCHED_SITES, HittingSetSearch
from pacgui.classes.solvers.polynomials.monomials import Coefficients, Lift, OutOfWork
from pacgui.geometry.points import Ints, Mask, Points
from pacgui.work import Budget

# The mistakes in a part, round by round
_BOX_ROUNDS, _HITTING_ROUNDS = (12, 30, 60, 120, 300, 1000), (5, 8, 10, 12, 15)
_MISTAKE_WORK = 400_000  # the least with which a round proves anything
_NEIGHBORS = 3  # enough to surround a mistake
_GROUP_SITES = 4096  # among which neighbors are sought


def bound_by_parts(lift: Lift, weights: Ints, fit: Coefficients, wrong: Mask, budget: Budget) -> int:
    """Return a lower bound on the cost. `fit` is a good polynomial, which errs where `wrong` says."""
    mistakes, bound = int(wrong.sum()), 0
    if work_left(budget) < _MISTAKE_WORK * mistakes:
        return 0
    turns = _turns(lift.scaled, weights, wrong, budget)
    rounds = _BOX_ROUNDS if len(lift) <= MAX_TERMS else _HITTING_ROUNDS
    for count in sorted({max(-(-mistakes // each), 2) for each in rounds}, reverse=True):
        total, part_of = 0, np.where(weights != 0, turns % count, -1)
        for number in range(count):
            if not budget.spend(2 * len(weights)):
                break
            sites = np.flatnonzero(part_of == number)
            cost = int(np.abs(weights[sites[wrong[sites]]]).sum())
            with portion(budget, min(1.5 / (count - number), 1)) as part:  # most parts need less than their share
                total += _lower_bound(lift, sites, weights, fit, cost, part)
        if total < bound:
            break
        bound = total
    return bound


def _turns(points: Points, weights: Ints, wrong: Mask, budget: Budget) -> Ints:
    """Number the sites, to deal them into parts. A mistake has the same number as its neighbors."""
    mistakes, others = (shuffled(np.flatnonzero(group)) for group in (wrong, ~wrong & (weights != 0)))
    turns = np.full(len(weights), -1)
    turns[mistakes] = np.arange(len(mistakes))
    groups = 1 + len(others) // _GROUP_SITES
    for some, candidates in zip(np.array_split(mistakes, groups), np.array_split(others, groups), strict=True):
        x, y, is_positive = points[candidates, 0], points[candidates, 1], weights[candidates] > 0
        for site in some.tolist() if len(candidates) > _NEIGHBORS else ():
            if not budget.spend(15_000 + 8 * len(candidates)):
                break
            is_free = (turns[candidates] < 0) & (is_positive != (weights[site] > 0))
            squares = np.where(is_free, (x - points[site, 0]) ** 2 + (y - points[site, 1]) ** 2, np.inf)
            nearest = np.argpartition(squares, _NEIGHBORS)[:_NEIGHBORS]
            turns[candidates[nearest[is_free[nearest]]]] = turns[site]
    rest = others[turns[others] < 0]
    turns[rest] = len(mistakes) + np.arange(len(rest))
    return turns


def _lower_bound(lift: Lift, sites: Ints, weights: Ints, fit: Coefficients, cost: int, budget: Budget) -> int:
    """Return a lower bound on the least cost of some sites, on which the fit has this `cost`."""
    if cost and len(lift) <= MAX_TERMS:
        with suppress(OutOfWork):
            boxes = CoefficientSearch(lift, sites, weights, fit, budget)
            boxes.lower_limit(cost)
            if boxes.run(budget):
                return boxes.limit
    elif cost and len(sites) <= MAX_BRANCHED_SITES:
        hitting_sets = HittingSetSearch(lift, sites, weights)
        deque(hitting_sets.fits(cost, budget), maxlen=0)
        return hitting_sets.lower_bound
    return 0
