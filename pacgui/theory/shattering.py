"""Which labelings a hypothesis class can give to some points. The class shatters them if it can give every one."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pacgui.classes.base import HypothesisClass, check_class
from pacgui.classes.solvers.base import Choice, Sites
from pacgui.geometry.points import Ints, Mask, as_points
from pacgui.geometry.regions import Hypothesis
from pacgui.sample import as_labels
from pacgui.work import Stop

MOST_LISTED = 16  # points whose 2^n labelings can be gone through one by one


def decode_labelings(codes: ArrayLike, size: int) -> Mask:
    """Return the labelings that `codes` stand for: bit i is set where point i is positive."""
    positive: Mask = np.asarray(codes)[..., None] >> np.arange(size) & 1 == 1
    return positive


class Shattering:
    """The labelings of fixed points by one class. Each answer is proven, and computed when it is first asked for.

    Points that the class cannot tell apart (equal ones, or on the line those of equal x) always share a label.
    """

    def __init__(self, H: HypothesisClass, points: ArrayLike, stop: Stop | None = None) -> None:
        check_class(H)
        self.hypothesis_class = H
        self.stop = stop or Stop()
        self.points = as_points(points)
        self.points.flags.writeable = False

    def __len__(self) -> int:
        return len(self.points)

    def __repr__(self) -> str:
        return f"<Shattering of {len(self)} points by {self.hypothesis_class.name}: shattered={self.shattered}>"

    @cached_property
    def sites(self) -> Sites:
        return self.hypothesis_class.sites(self.points)

    @property
    def total(self) -> int:
        """2^n, the number of ways to label the points."""
        return 1 << len(self)

    @cached_property
    def shattered(self) -> bool | None:
        """Whether every labeling is realizable. None would mean unknown, and is never a failed search."""
        if len(self) > self.hypothesis_class.vc_dimension or len(self.sites) < len(self):
            return False
        return self.hypothesis_class.solver.shatters(self.sites, self.stop)

    @cached_property
    def count(self) -> int | None:
        """The number of realizable labelings, or None if the points are too many to count them."""
        solver = self.hypothesis_class.solver
        if len(self.sites) <= solver.counting_limit and solver.reaches(self.sites):
            return solver.count_labelings(self.sites, self.stop)
        distinct = Shattering(self.hypothesis_class, self.sites.points, self.stop)
        return distinct.total if distinct.shattered else None

    @cached_property
    def realizable(self) -> Mask | None:
        """Whether each labeling is realizable, by its code (see `decode_labelings`). None for too many points."""
        solver = self.hypothesis_class.solver
        if len(self) > min(MOST_LISTED, solver.listing_limit):
            return None
        codes = np.zeros(1, dtype=np.int64)  # of the points, for each labeling of the sites
        for bits in self.sites.merged(1 << np.arange(len(self))):
            codes = np.concatenate([codes, codes + bits])
        realizable = np.zeros(self.total, dtype=np.bool_)
        realizable[codes[solver.labelings(self.sites, self.stop)]] = True
        return realizable

    def part(self, rows: Ints) -> "Shattering":
        return Shattering(self.hypothesis_class, self.points[rows], self.stop)

    def allows(self, positive: Mask) -> bool:
        """Return whether some hypothesis is + on exactly these of the points."""
        return self._choice(positive) is not None

    def witness(self, labels: ArrayLike) -> Hypothesis | None:
        """Return a hypothesis that gives the points these labels, or None when it is proven that there is none."""
        choice = self._choice(as_labels(labels, len(self)) > 0)
        return None if choice is None else self.hypothesis_class.solver.place(self.sites, choice, "balanced")

    def _choice(self, positive: Mask) -> Choice | None:
        inside = np.zeros(len(self.sites), dtype=np.bool_)
        inside[self.sites.site_of[positive]] = True
        if inside[self.sites.site_of[~positive]].any():
            return None
        return self.hypothesis_class.solver.realize(self.sites, inside, self.stop)


def shatter(H: HypothesisClass, points: ArrayLike, *, stop: Stop | None = None) -> Shattering:
    """Return the labelings that a class can give to `points`: their `count`, `shattered`, and each one's `witness`."""
    return Shattering(H, points, stop)
