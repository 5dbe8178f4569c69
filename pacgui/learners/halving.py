"""Halving. It sees the points one at a time, and predicts the majority vote of the hypotheses that have not yet erred.

When it errs, so did at least half of them. If some hypothesis never errs, then after k mistakes 1 ≤ N/2ᵏ, so it makes
at most lg N mistakes, however the points and labels are chosen.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pacgui.classes import hypothesis_class
from pacgui.classes.base import HypothesisClass
from pacgui.geometry.points import Floats, Ints, Mask, Points, as_points
from pacgui.geometry.predictors import Cuts, Predictor
from pacgui.learners.base import Facts, Learner, LearnerError, Problem, Run, Step, Steps
from pacgui.sample import Sample
from pacgui.words import counted, point_letter
from pacgui.work import Stop

_CELLS = 100_000  # points × hypotheses that are compared at once


def _cells(lines: Floats, values: Floats) -> Ints:
    """Return 2i + 1 on line i, and even numbers between the lines."""
    return lines.searchsorted(values, "left") + lines.searchsorted(values, "right")


class MajorityVote(Predictor, frozen=True, eq=False):
    """The vote of some closed boxes, each of which says + inside. A tie says +."""

    x: Floats
    y: Floats
    leads: Ints  # the votes for + less those for −, by cell of x and cell of y
    size: int

    @classmethod
    def of(cls, boxes: Floats) -> "MajorityVote":
        """Each box adds ±1 at its four corners, and running totals then count the boxes that hold each cell."""
        x, y = np.unique(boxes[:, :2]), np.unique(boxes[:, 2:])
        (left, right), (bottom, top) = _cells(x, boxes[:, :2]).T, _cells(y, boxes[:, 2:]).T
        corners = np.zeros((2 * len(x) + 1, 2 * len(y) + 1), dtype=np.int64)
        for column, row, sign in (
            (left, bottom, 1),
            (right + 1, bottom, -1),
            (left, top + 1, -1),
            (right + 1, top + 1, 1),
        ):
            np.add.at(corners, (column, row), sign)
        return cls(x, y, 2 * corners.cumsum(axis=0).cumsum(axis=1) - len(boxes), len(boxes))

    def _scores(self, points: Points) -> Floats:
        return (self.leads[_cells(self.x, points[:, 0]), _cells(self.y, points[:, 1])] + 0.5).astype(np.float64)

    def votes(self, point: ArrayLike) -> tuple[int, int]:
        """Return how many say + at a point, and how many say −."""
        lead = math.floor(self._scores(as_points(np.reshape(point, (1, -1))))[0])
        return (self.size + lead) // 2, (self.size - lead) // 2

    @property
    def disputed(self) -> "MajorityVote":
        """The region in which the vote is not unanimous."""
        return MajorityVote(self.x, self.y, self.size - 1 - np.abs(self.leads), self.size)

    def cuts(self) -> Cuts:
        """A line is a cut even if the vote differs only on the line itself, so no box is judged by a point on it."""
        positive = self.leads >= 0
        across, upward = np.diff(positive, axis=0).sum(axis=1), np.diff(positive, axis=1).sum(axis=0)
        x, y = self.x[across[::2] + across[1::2] > 0], self.y[upward[::2] + upward[1::2] > 0]
        return x[np.isfinite(x)], y[np.isfinite(y)]

    def _words(self) -> str:
        return f"the majority vote of {counted(self.size, 'hypothesis', 'hypotheses')}"


@dataclass(frozen=True, eq=False)
class Turn(Step):
    hypothesis: MajorityVote
    row: int
    label: int
    prediction: int
    size_before: int  # of the version space
    size: int

    @property
    def is_mistake(self) -> bool:
        return self.prediction != self.label

    @property
    def description(self) -> str:
        plus = self.size if self.label > 0 else self.size_before - self.size
        votes = sorted([plus, self.size_before - plus])
        said = f"At point {point_letter(self.row)} it says {'+' if self.prediction > 0 else '−'}"
        outcome = f"by {votes[1]:,} to {votes[0]:,}, and is {'wrong' if self.is_mistake else 'right'}"
        return f"{said}, {outcome}. That leaves {counted(self.size, 'hypothesis', 'hypotheses')}."


@dataclass(frozen=True, eq=False, repr=False)
class HalvingRun(Run):
    """The game is the sample's rows, in order. It ends early at a label that no remaining hypothesis gives."""

    hypothesis: MajorityVote
    boxes: Floats  # every member of the class
    lifetimes: Ints  # how many points each member labeled correctly before it first erred

    @property
    def class_size(self) -> int:
        return len(self.boxes)

    @property
    def bound(self) -> float:
        """lg N. It bounds `online_mistakes`."""
        return math.log2(self.class_size)

    @cached_property
    def realizable_points(self) -> int:
        """The length of the longest start of the game that some member labels correctly."""
        return int(self.lifetimes.max())

    @cached_property
    def sizes(self) -> Ints:
        """The size of the version space after 0, 1, … points. It ends with 0 if the game ended early."""
        sizes = np.bincount(self.lifetimes)[::-1].cumsum()[::-1]
        return sizes if self.realizable_points == len(self.sample) else np.append(sizes, 0)

    @cached_property
    def was_wrong(self) -> Mask:
        """Whether the vote was wrong at each turn. Those who voted for the true label are those who remain."""
        lead = 2 * self.sizes[1:] - self.sizes[:-1]
        return np.where(self.sample.positive[: len(lead)], lead < 0, lead <= 0)

    @property
    def online_mistakes(self) -> int:
        """Its wrong predictions, for as long as the game was realizable."""
        return int(self.was_wrong[: self.realizable_points].sum())

    def voters(self, seen: int) -> Floats:
        """Return the boxes of the members that vote after this many points."""
        return np.asarray(self.boxes[self.lifetimes >= min(seen, self.realizable_points)])

    def votes(self, point: ArrayLike) -> tuple[int, int]:
        """Return the votes for + and for −, were this the next point."""
        return self.hypothesis.votes(point)

    @property
    def steps(self) -> Steps[Turn]:
        return Steps(len(self.was_wrong), self._turn)

    def _turn(self, row: int) -> Turn:
        vote = MajorityVote.of(self.voters(row + 1))
        label, (before, after) = int(self.sample.labels[row]), self.sizes[row : row + 2].tolist()
        return Turn(vote, row, label, -label if self.was_wrong[row] else label, before, after)

    @property
    def remark(self) -> str:
        if (row := self.realizable_points) == len(self.sample):
            return ""
        return (
            f"No hypothesis gives point {point_letter(row)} its label and fits those before it, so the game ends there."
        )

    def numbers(self, stop: Stop | None = None) -> dict[str, object]:
        return {
            "online_mistakes": self.online_mistakes,
            "mistake_bound": self.bound,
            "realizable_points": self.realizable_points,
            "version_space": int(self.sizes[-1]),
        }


def _lifetimes(boxes: Floats, sample: Sample, stop: Stop) -> Ints:
    lifetimes, alive, first = np.full(len(boxes), len(sample)), np.arange(len(boxes)), 0
    left, right, bottom, top = boxes.T
    while first < len(sample) and len(alive):
        stop.check()
        rows = slice(first, first + max(_CELLS // len(alive), 1))
        x, y = sample.points[rows].T[:, :, None]
        wrong = ((left <= x) & (x <= right) & (bottom <= y) & (y <= top)) != sample.positive[rows, None]
        if (has_erred := wrong.any(axis=0)).any():
            lifetimes[alive[has_erred]] = first + wrong[:, has_erred].argmax(axis=0)
            alive, left, right, bottom, top = (each[~has_erred] for each in (alive, left, right, bottom, top))
        first = rows.stop
    return lifetimes


class Halving(Learner):
    name = "halving"
    title = "Halving"
    description = "The majority vote of the hypotheses that have not yet erred, one point at a time"
    uses_class = True
    default_class = "grid-threshold"
    step_name = "point"
    is_online = True

    def facts(self, H: HypothesisClass) -> Facts:
        """The vote need not be a member of the class."""
        return Facts(is_consistent=True)

    def suited_class(self, H: HypothesisClass) -> HypothesisClass:
        return H if H.size is not None else hypothesis_class("grid-threshold" if H.on_line else "grid-rectangle")

    def _run(self, problem: Problem) -> HalvingRun:
        from pacgui.worlds.risk import MAX_MEMBERS, member_boxes

        sample, H = problem.sample, problem.H
        if H.size is None or H.grid is None:
            raise LearnerError(f"halving needs a finite class, such as grid-threshold or grid-rectangle, not {H.name}")
        if H.size > MAX_MEMBERS:
            raise LearnerError(f"halving takes at most {MAX_MEMBERS:,} hypotheses, and this class has {H.size:,}")
        boxes = member_boxes(H)
        lifetimes = _lifetimes(boxes, sample, problem.stop)
        vote = MajorityVote.of(boxes[lifetimes == lifetimes.max()])
        return HalvingRun(self, sample, vote, sample.mistakes_of(vote), boxes, lifetimes)
