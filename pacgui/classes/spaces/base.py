"""What a class says about itself so that it can be pictured and dragged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from pacgui.geometry.points import Box, Floats, Mask, Points
from pacgui.geometry.regions import Empty, Hypothesis, Rectangle
from pacgui.sample import Sample
from pacgui.work import Stop

Spans: TypeAlias = tuple[Floats, Floats]  # closed intervals as (low, high); an empty one is (∞, −∞)
_MOST_UNEVEN = 10


@dataclass(frozen=True, eq=False)
class Axis:
    """One parameter, and the range of it that is worth showing."""

    name: str
    low: float
    high: float
    values: Floats | None = None  # all that it can be, evenly spaced, if they are finitely many
    ticks: tuple[tuple[float, str], ...] = ()  # in place of round numbers
    has_spans: bool = True  # `Space.spans` can move it
    is_bounded: bool = False  # the class has no member beyond the range

    @classmethod
    def of_values(cls, name: str, values: Floats) -> "Axis":
        half_step = float(values[1] - values[0] if len(values) > 1 else values[0]) / 2
        return cls(name, float(values[0]) - half_step, float(values[-1]) + half_step, values)

    @classmethod
    def of_cases(cls, name: str, *labels: str) -> "Axis":
        return cls.of_indices(name, len(labels), tuple(enumerate(labels)))

    @classmethod
    def of_indices(cls, name: str, count: int, ticks: tuple[tuple[float, str], ...]) -> "Axis":
        return cls(name, -0.5, count - 0.5, np.arange(float(count)), ticks, has_spans=False)

    @property
    def length(self) -> float:
        return self.high - self.low

    def nearest(self, value: float) -> float:
        return value if self.values is None else float(self.values[np.abs(self.values - value).argmin()])


@dataclass(frozen=True)
class Consensus:
    """What the consistent hypotheses say, up to boundaries.

    All say + where every one of `core` does. Some say + where one of `cover` does, and none of `excluded`.
    """

    core: tuple[Hypothesis, ...]
    cover: tuple[Hypothesis, ...]
    excluded: tuple[Hypothesis, ...] = ()
    exact: bool = True  # otherwise `core` and `cover` are some consistent hypotheses, which agree on too much
    most_specific: Rectangle | None = None
    most_general: tuple[Rectangle, ...] = ()
    count: int | None = None  # of a finite class, whose most general members are members and not open limits


class Space:
    """The hypotheses that matter within `frame`.

    This base serves any class as it is, by its labelings. Give `start`, `grips` and `pulled` for handles; `axes`,
    `parameters`, `member` and `spans` for a landscape; and `consensus` for an exact version space.
    """

    noun = "hypothesis"
    why_no_axes: ClassVar[str] = "This class lists no parameters."
    remark: ClassVar[str] = ""  # on what the axes' names leave unsaid
    snaps_to_points: ClassVar[bool] = False
    has_cloud: ClassVar[bool] = False  # its three axes are shown at once; give `wires`
    axes: tuple[Axis, ...] = ()
    slice_axes = (0, 1)

    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self.center = np.array(frame.center)
        sides = np.array([frame.width, frame.height])
        # One unit for both axes keeps angles true, but would flatten a very uneven frame.
        self.unit: Floats = np.full(2, sides.max() / 2) if sides.max() <= _MOST_UNEVEN * sides.min() else sides / 2

    def start(self) -> Hypothesis:
        """Return a member that lies well within the frame."""
        return Empty()

    def handles(self, hypothesis: Hypothesis) -> Points:
        """Return where a member can be grabbed. One with no boundary borrows the handles of `start`."""
        return self.grips(self._with_boundary(hypothesis))

    def dragged(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        """Return the member that results from taking one of the `handles` of `hypothesis` to `position`."""
        return self.pulled(self._with_boundary(hypothesis), handle, position)

    def _with_boundary(self, hypothesis: Hypothesis) -> Hypothesis:
        has_none = isinstance(hypothesis, Empty) or (self.axes and self.parameters(hypothesis) is None)
        return self.start() if has_none else hypothesis

    def grips(self, hypothesis: Hypothesis) -> Points:
        """`handles`, for a member with a boundary."""
        return np.zeros((0, 2))

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        """`dragged`, for a member with a boundary."""
        raise NotImplementedError

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        """Return a value for each axis, or None for a member that has no place, such as the empty one."""
        return None

    def member(self, parameters: Floats) -> Hypothesis:
        raise NotImplementedError

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        """Return, for each row of `parameters` and each point, the values on `axis` at which the point is inside.

        They form one interval, so a whole line of hypotheses is scored in one pass over the points. The two arrays
        need only broadcast to (rows, points).
        """
        raise NotImplementedError

    def holds(self, parameters: Floats, points: Points) -> Mask:
        """Return, in floats, which points each row of `parameters` holds. A single axis without spans needs this."""
        raise NotImplementedError

    def wires(self, point: Points) -> list[Floats]:
        """Return lines of parameters on the surface that parts the members that hold `point` from the others."""
        return []

    def tabulated(self, parameters: Floats) -> tuple[list[str], Floats]:
        """Return column names and rows that stand for rows of parameters in an exported table."""
        cases = [
            ", ".join(f"{value:g}: {text}" for value, text in axis.ticks if axis.values is not None)
            for axis in self.axes
        ]
        names = [f"{axis.name} ({key})" if key else axis.name for axis, key in zip(self.axes, cases, strict=True)]
        return names, parameters

    @property
    def pictured(self) -> "Space":
        """The space whose axes the landscape has."""
        return self

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        """Describe the version space of a sample that some member fits, or return None to have it sampled."""
        return None

    def at(self, across: float, upward: float) -> Points:
        """Return a position given as fractions of the frame, on a short decimal."""
        frame = self.frame
        x, y = frame.left + across * frame.width, frame.bottom + upward * frame.height
        return np.array([shortened(x, frame.width), shortened(y, frame.height)])

    def x_axis(self, name: str) -> Axis:
        return Axis(name, self.frame.left, self.frame.right)

    def y_axis(self, name: str) -> Axis:
        return Axis(name, self.frame.bottom, self.frame.top)


class Listing(Space):
    """A finite class laid out on two axes, with a cell for every member."""

    block_starts: Sequence[int] = ()  # the cells on either axis that begin a block of related members

    def gains(self, points: Points, weights: Floats) -> Floats:
        """Return the weight inside every member, with a column for each value on the first axis."""
        raise NotImplementedError


def shortened(value: float, scale: float) -> float:
    """Round to about a thousandth of `scale`."""
    return round(float(value), 3 - round(float(np.log10(scale)))) + 0.0


def only_where(possible: Mask, low: Floats | float, high: Floats | float) -> Spans:
    return np.where(possible, low, np.inf), np.where(possible, high, -np.inf)


def where_nonnegative(slope: Floats, intercept: Floats) -> Spans:
    """Return the t for which slope·t + intercept ≥ 0."""
    with np.errstate(all="ignore"):
        root = -intercept / slope
    level = np.where(intercept >= 0, np.inf, -np.inf)
    return (
        np.where(slope > 0, root, np.where(slope < 0, -np.inf, -level)),
        np.where(slope < 0, root, np.where(slope > 0, np.inf, level)),
    )
