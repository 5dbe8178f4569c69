"""Circles about the origin: a threshold on the distance from it.

Idea. Exact arithmetic splits only those shells in which the best circle could lie.

Cost. One sort, and a few microseconds for each site in a shell that must be split.
"""

from fractions import Fraction

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule, totals_by_rank
from pacgui.classes.solvers.line.shells import exact_ranks, shells, split_shells, squared_radius
from pacgui.classes.solvers.line.sign_changes import heaviest_ray, ray_labelings
from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Disk, Empty, Hypothesis
from pacgui.work import Budget, Stop


class CenteredCircleSolver(Solver):
    counting_limit = 10_000

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        shell = sites.prepared(shells)
        unsplit = heaviest_ray(shell, weights, downward=True)
        # A circle within a shell collects at most the shells inside it and that shell's positive weights.
        upper_bounds = totals_by_rank(shell, weights).cumsum() - totals_by_rank(shell, np.minimum(weights, 0))
        rank = split_shells(sites.points, shell, upper_bounds > unsplit.ceiling, budget)
        if rank is None:
            return Choice(unsplit.inside, int(upper_bounds.max()))
        return unsplit if rank is shell else heaviest_ray(rank, weights, downward=True)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if not choice.inside.any():
            return Empty()
        squared = squared_radius(sites.points[choice.inside], sites.points[~choice.inside], tie_rule)
        return Disk(Fraction(0), Fraction(0), squared)

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        return np.unique(ray_labelings(-exact_ranks(sites, stop)))

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return len(np.unique(exact_ranks(sites, stop))) + 1
