"""The one question that every solver answers: which hypothesis collects the most weight?"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np

from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Hypothesis
from pacgui.work import UNLIMITED_WORK, Budget, Stop, Stopped

TieRule: TypeAlias = Literal["balanced", "tightest", "first"]
_Prepared = TypeVar("_Prepared")


def totals_by_rank(rank: Ints, weights: Ints) -> Ints:
    totals = np.zeros(rank.max(initial=-1) + 1, dtype=np.int64)
    np.add.at(totals, rank, weights)
    return totals


@dataclass(frozen=True, eq=False)
class Sites:
    """The distinct positions among some points, sorted by x and then y, so that no answer depends on their order."""

    points: Points
    site_of: Ints  # for each of the original points
    _prepared: dict[object, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, points: Points, on_line: bool = False) -> "Sites":
        """Merge equal points. On the line, y is read as 0."""
        keys = points[:, 0] if on_line else np.ascontiguousarray(points).view(np.complex128).ravel()
        order = np.argsort(points[:, 0])
        x = points[order, 0]
        if not on_line and (same := x[1:] == x[:-1]).any():
            tied = np.append(same, False) | np.append(False, same)  # only these need the slow two-key sort
            order[tied] = order[tied][np.argsort(keys[order[tied]])]
        ordered = keys[order]
        is_new = np.ones(len(order), dtype=np.bool_)
        is_new[1:] = ordered[1:] != ordered[:-1]
        site_of = np.empty(len(order), dtype=np.int64)
        site_of[order] = np.cumsum(is_new) - 1
        return cls(ordered[is_new].astype(np.complex128).view(np.float64).reshape(-1, 2), site_of)

    def __len__(self) -> int:
        return len(self.points)

    def merged(self, weights: Ints) -> Ints:
        """Return each site's total of the weights on the original points."""
        return totals_by_rank(self.site_of, weights)

    def prepared(self, prepare: Callable[[Points], _Prepared]) -> _Prepared:
        """Return `prepare(points)`, computed once however many weightings are searched."""
        if prepare not in self._prepared:
            self._prepared[prepare] = prepare(self.points)
        return cast(_Prepared, self._prepared[prepare])


@dataclass(frozen=True, eq=False)
class Choice:
    """The sites that some hypothesis holds, and a proven upper bound on the weight that any hypothesis collects."""

    inside: Mask
    ceiling: int  # the upper bound
    evidence: Any = None  # what `search` learned that `place` needs


class Solved(NamedTuple):
    """What `search` and `place` would find for each of many samples, all of it proven best."""

    hypotheses: list[Hypothesis | None]  # None for a sample that has to be solved on its own
    inside: Mask  # which of each sample's points its hypothesis holds
    work: Ints  # that each sample took


class Solver(ABC):
    """Exact search in one hypothesis class. A solver keeps no state, so threads may share it.

    Every method must also take zero sites.
    """

    listing_limit = 16  # most sites that `labelings` takes
    counting_limit = 16  # most sites that `count_labelings` takes
    places_any_choice = False  # `place` needs no search before it, and soon gives up on an impossible choice

    @abstractmethod
    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        """Choose the heaviest set of sites that a hypothesis can hold, always the same one among equals.

        The choice is proven best when its weight equals its upper bound. Out of budget, return the best so far.
        """

    @abstractmethod
    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        """Return a hypothesis that holds exactly the chosen sites."""

    @abstractmethod
    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        """Return every realizable labeling once, in increasing order. Bit i is set where site i is positive."""

    def solve_many(self, points: Floats, weights: Ints, stop: Stop) -> Solved | None:
        """Solve samples of shape (k, m, 2) together, if that is quicker. Ties follow the rule "balanced"."""
        return None

    def search_nested(self, weights: Ints) -> list[Choice] | None:
        """In a nested family, return what `search` finds for sizes 0, 1, … up to this one, if one pass can."""
        return None

    def reaches(self, sites: Sites) -> bool:
        """Return False if these sites are past a limit other than their number, so that `labelings` would refuse."""
        return True

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return len(self.labelings(sites, stop))

    def shatters(self, sites: Sites, stop: Stop) -> bool | None:
        """Return whether every labeling is realizable, or None if there are too many sites to tell."""
        return self.count_labelings(sites, stop) == 1 << len(sites) if len(sites) <= self.counting_limit else None

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        """Return a choice of exactly the positive sites, or None when it is proven that no hypothesis makes it."""
        choice = self.search(sites, np.where(positive, 1, -1), Budget.of(UNLIMITED_WORK, stop))
        if np.array_equal(choice.inside, positive):
            return choice
        if choice.ceiling >= positive.sum():
            raise Stopped
        return None

    def warm_up(self) -> None:
        """Run every compiled function once, so that none is compiled while a user waits."""
        sites = Sites.of(np.array([(0, 0), (0.1, 0.9), (0.4, 0.5), (0.5, 0.4), (0.9, 0.2), (1, 1)]))
        weights = np.array([1, -1, 1, -1, -1, 1])
        self.place(sites, self.search(sites, weights, Budget.of(UNLIMITED_WORK)), "balanced")
        self.realize(sites, weights > 0, Stop())
        self.labelings(sites, Stop())
        self.count_labelings(sites, Stop())
        self.shatters(sites, Stop())
