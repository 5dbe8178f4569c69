"""Arrays of points, and the boxes that frame them."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Points: TypeAlias = NDArray[np.float64]  # shape (m, 2)

MAX_COORDINATE = 1e50  # keeps the fourth powers in the circle test far from overflow


def as_points(values: ArrayLike) -> Points:
    """Return a checked (m, 2) copy of `values`. One coordinate per point puts the points on the x axis."""
    if hasattr(values, "points"):
        raise ValueError("points must be rows of two numbers; of a sample, pass its .points")
    try:
        if np.iscomplexobj(values := np.asarray(values)):
            raise TypeError("these are complex")
        points = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"points must be rows of two numbers: {error}") from None
    if points.ndim == 1 or points.shape[1:] == (1,):
        points = np.column_stack([points.ravel(), np.zeros(len(points))])
    if points.shape[1:] != (2,):
        raise ValueError(f"points must have shape (m, 2), not {points.shape}")
    usable = np.abs(points) <= MAX_COORDINATE
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        raise ValueError(
            f"point {row} has the coordinate {points[row, column]}; "
            f"coordinates must be finite and at most {MAX_COORDINATE:g} in size"
        )
    points += 0.0  # turns -0.0 into 0.0, so that equal points have equal bytes
    return points


class Box(NamedTuple):
    """An axis-aligned frame: a view, or the extent of some points."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Points, margin: float = 0.0) -> "Box":
        """Return a box of positive area around `points`, with `margin` of its size added on each side."""
        if not len(points):
            return UNIT_BOX.grown(margin)
        low, high = np.array([(each.min(), each.max()) for each in points.T]).T  # many times quicker than axis=0
        slack = np.where(high > low, 0.0, np.maximum((high - low).max() or 1.0, 1e-9 * np.abs(high)) / 2)
        (left, bottom), (right, top) = (low - slack).tolist(), (high + slack).tolist()
        return cls(left, right, bottom, top).grown(margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def corners(self) -> Points:
        """The corners, counterclockwise from the bottom left."""
        left, right, bottom, top = self
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], dtype=np.float64)

    def grown(self, margin: float) -> "Box":
        dx, dy = margin * self.width, margin * self.height
        return Box(self.left - dx, self.right + dx, self.bottom - dy, self.top + dy)

    def contains(self, points: Points) -> Mask:
        x, y = points.T
        inside: Mask = (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)
        return inside


UNIT_BOX = Box(0.0, 1.0, 0.0, 1.0)
