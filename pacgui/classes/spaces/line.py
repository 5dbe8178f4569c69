"""The spaces of the classes on the line. Each end of an interval is a handle."""

import math

import numpy as np

from pacgui.classes.spaces.base import Axis, Consensus, Space, Spans, only_where, where_nonnegative
from pacgui.classes.spaces.limits import EVERYWHERE
from pacgui.geometry.points import Box, Floats, Points
from pacgui.geometry.regions import Empty, Hypothesis, Intervals
from pacgui.sample import Sample
from pacgui.work import Stop

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _numbered(name: str, index: int, count: int) -> str:
    return name + (str(index + 1).translate(_SUBSCRIPTS) if count > 1 else "")


class LineSpace(Space):
    def allows(self, changes: int, starts_inside: bool) -> bool:
        """Whether some member changes its label this often from left to right."""
        raise NotImplementedError

    def evenly(self, count: int) -> tuple[float, ...]:
        return tuple(float(self.at((i + 1) / (count + 1), 0)[0]) for i in range(count))

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Intervals)
        return np.array([(end, self.center[1]) for end in hypothesis.ends])

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Intervals)
        ends = list(hypothesis.ends)
        ends[handle] = self.axes[0].nearest(float(position[0]))
        return Intervals(tuple(sorted(ends)), hypothesis.starts_inside)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus:
        """A run of one label can be broken with two more changes of label, and an outer ray with one."""
        x, rows = np.unique(sample.points[:, 0], return_index=True)
        positive = sample.positive[rows]
        before = np.flatnonzero(positive[1:] != positive[:-1])
        changes, first = len(before), bool(positive[0])
        lows, highs = x[np.append(0, before + 1)], x[np.append(before, -1)]
        if not self.allows(changes + 1, not first):
            lows[0] = -math.inf
        if not self.allows(changes + 1, first):
            highs[-1] = math.inf
        can_break = self.allows(changes + 2, first)
        runs = [] if can_break else list(zip(lows.tolist(), highs.tolist(), strict=True))
        plus, minus = (Intervals(sum(runs[skip::2], ())) for skip in (not first, first))
        return Consensus((plus,), (EVERYWHERE,), (minus,))


class ThresholdSpace(LineSpace):
    noun = "threshold"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        self.axes = (self.x_axis("threshold t"),)

    def allows(self, changes: int, starts_inside: bool) -> bool:
        return changes + starts_inside <= 1

    def start(self) -> Hypothesis:
        return self.member(self.at(0.5, 0))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        return np.array(hypothesis.ends) if isinstance(hypothesis, Intervals) and hypothesis.ends else None

    def member(self, parameters: Floats) -> Hypothesis:
        return Intervals((self.axes[0].nearest(float(parameters[0])),))

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        return np.array(-np.inf), points[:, 0]


class IntervalsSpace(LineSpace):
    """The parameters are the ends a, b of each interval in turn. With a > b it is empty."""

    def __init__(self, frame: Box, k: int) -> None:
        super().__init__(frame)
        self.k, self.noun = k, "interval" if k == 1 else "union of intervals"
        self.axes = tuple(self.x_axis(_numbered(end, i, k)) for i in range(k) for end in ("left end a", "right end b"))

    def allows(self, changes: int, starts_inside: bool) -> bool:
        return changes + starts_inside <= 2 * self.k

    def start(self) -> Hypothesis:
        return Intervals(self.evenly(2 * self.k))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        if not isinstance(hypothesis, Intervals) or not hypothesis.ends:
            return None
        unused = [(self.frame.right, self.frame.left)] * (self.k - len(hypothesis.pieces))
        return np.array(hypothesis.pieces + unused).ravel()

    def member(self, parameters: Floats) -> Hypothesis:
        ends: list[float] = []
        for low, high in sorted(parameters.reshape(-1, 2).tolist()):
            if ends and low <= ends[-1]:
                ends[-1] = max(ends[-1], high)
            elif low <= high:
                ends += low, high
        finite = tuple(filter(math.isfinite, ends))
        return Intervals(finite, ends[0] == -math.inf) if ends else Empty()

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        x, other = points[:, 0], parameters[:, [axis ^ 1]]
        low, high = only_where(other <= x, x, np.inf) if axis % 2 else only_where(x <= other, -np.inf, x)
        for piece in set(range(self.k)) - {axis // 2}:
            ends = _columns(parameters, 2 * piece, 2 * piece + 1)
            covered = (ends[0] <= x) & (x <= ends[1])
            if covered.any():
                low, high = np.where(covered, -np.inf, low), np.where(covered, np.inf, high)
        return low, high


class RootSpace(LineSpace):
    """A polynomial is known by its real roots and its sign at the far right. A root that it lacks is at −∞."""

    noun = "polynomial"

    def __init__(self, frame: Box, degree: int) -> None:
        super().__init__(frame)
        self.degree = degree
        roots = (self.x_axis(_numbered("root t", i, degree)) for i in range(degree))
        self.axes = (*roots, Axis.of_cases("sign at the far right", "−", "+"))

    def allows(self, changes: int, starts_inside: bool) -> bool:
        return changes <= self.degree

    def start(self) -> Hypothesis:
        return Intervals(self.evenly(self.degree))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        if not isinstance(hypothesis, Intervals) or not hypothesis.ends:
            return None
        ends = hypothesis.ends
        return np.array([*ends, *[-np.inf] * (self.degree - len(ends)), (len(ends) + hypothesis.starts_inside) % 2])

    def member(self, parameters: Floats) -> Hypothesis:
        ends = sorted(filter(math.isfinite, parameters[:-1].tolist()))
        return Intervals(tuple(ends), bool((len(ends) + round(parameters[-1])) % 2))

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        x, sign = points[:, 0], np.ones((1, 1))
        for root in _columns(parameters, *(i for i in range(self.degree) if i != axis)):
            sign = sign * np.sign(x - root)
        sign = sign * (2 * parameters[:, -1:] - 1)
        return where_nonnegative(-sign, sign * x)


class TwoSidedThresholdSpace(RootSpace):
    noun = "threshold"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame, degree=1)
        self.axes = (self.x_axis("threshold t"), Axis.of_cases("+ side", "x ≤ t", "x ≥ t"))


def _columns(parameters: Floats, *axes: int) -> list[Floats]:
    """Return some columns, each constant one as a single row, which spares the work on the others."""
    columns = [parameters[:, [axis]] for axis in axes]
    return [column[:1] if (column == column[:1]).all() else column for column in columns]
