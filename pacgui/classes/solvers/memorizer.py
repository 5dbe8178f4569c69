"""The memorizer holds any set of sites, so it takes exactly those of positive weight."""

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Empty, Hypothesis, PointSet
from pacgui.work import Budget, Stop


class MemorizerSolver(Solver):
    counting_limit = 10_000  # Python refuses to print a power of two that is much larger

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        inside = weights > 0
        return Choice(inside, int(weights[inside].sum()))

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        x, y = sites.points[choice.inside].T.tolist()
        return PointSet(tuple(zip(x, y, strict=True))) if x else Empty()

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        return np.arange(1 << len(sites))

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return 1 << len(sites)

    def shatters(self, sites: Sites, stop: Stop) -> bool:
        return True
