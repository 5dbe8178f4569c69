"""Rings about the origin: one interval of distances from it.

Idea. In order of distance, a ring is a labeling that starts outside and changes at most twice, which `Runs` solves.
Exact arithmetic splits only those shells in which a better ring could begin or end.

Cost. One sort, and a few microseconds for each site in a shell that must be split.
"""

import numpy as np

from pacgui.classes.counts import sauer
from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule, totals_by_rank
from pacgui.classes.solvers.line.shells import exact_ranks, shells, split_shells, squared_radius
from pacgui.classes.solvers.line.sign_changes import Runs, bit_masks
from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Annulus, Disk, Empty, Hypothesis
from pacgui.work import Budget, Stop


def _heaviest_interval(rank: Ints, weights: Ints) -> Choice:
    choice = Runs(totals_by_rank(rank, weights), 2).heaviest(2)
    return Choice(choice.inside[rank], choice.ceiling)


def _upper_bounds(shell: Ints, weights: Ints) -> Ints:
    """Bound the weight of the rings with an end in each shell: at best, they take just the + of their end shells."""
    totals, positives = totals_by_rank(shell, weights), totals_by_rank(shell, np.maximum(weights, 0))
    as_inner, as_outer = positives - totals.cumsum(), positives + totals.cumsum() - totals
    bounds = positives.copy()
    bounds[1:] = np.maximum(bounds[1:], as_outer[1:] + np.maximum.accumulate(as_inner)[:-1])
    bounds[:-1] = np.maximum(bounds[:-1], as_inner[:-1] + np.maximum.accumulate(as_outer[::-1])[::-1][1:])
    return bounds


class RingSolver(Solver):
    counting_limit = 10_000

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        shell = sites.prepared(shells)
        unsplit, upper_bounds = _heaviest_interval(shell, weights), _upper_bounds(shell, weights)
        rank = split_shells(sites.points, shell, upper_bounds > unsplit.ceiling, budget)
        if rank is None:
            return Choice(unsplit.inside, int(upper_bounds.max()))
        return unsplit if rank is shell else _heaviest_interval(rank, weights)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if not choice.inside.any():
            return Empty()
        held, others = sites.points[choice.inside], sites.points[~choice.inside]
        is_within = Disk.through(held[0]).contains(others)
        inner = squared_radius(held, others[is_within], tie_rule, outward=False)
        return Annulus(inner, squared_radius(held, others[~is_within], tie_rule))

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        rank = exact_ranks(sites, stop)
        return np.union1d(0, bit_masks((rank[:, None, None] <= rank) & (rank <= rank[:, None])))

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return sauer(len(np.unique(exact_ranks(sites, stop))), 2)
