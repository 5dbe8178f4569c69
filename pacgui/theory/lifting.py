"""Points lifted onto the paraboloid z = x² + y², where a circle is a plane.

The circle r² − |p − c|² ≥ 0 is linear in x, y and z = x² + y², so the points inside it are those whose lifts lie on or
below one plane. That holds for any origin and unit, so these are chosen to put the points in the unit disk.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pacgui.geometry.exact import exact, exact_point, local_coefficients
from pacgui.geometry.outlines import cut
from pacgui.geometry.points import Box, Floats, as_points
from pacgui.geometry.regions import Disk

_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


def on_paraboloid(points: Floats) -> Floats:
    """Return (x, y, x² + y²) for each (x, y)."""
    return np.concatenate([points, (points**2).sum(axis=-1, keepdims=True)], axis=-1)


@dataclass(frozen=True, eq=False)
class Lifting:
    """All coordinates count from `origin`, in `unit`s."""

    origin: Floats
    unit: float
    points: Floats  # rows (x, y, z)
    plane: Floats | None  # (a, b, c, k): the circle holds a point where a·x + b·y + c ≥ k·z

    def plane_corners(self, half_side: float = 1.0) -> Floats:
        """Return the corners of the part of the plane over a square about the origin, from z = 0 to 1."""
        if self.plane is None or not (length := np.linalg.norm(normal := self.plane[[0, 1, 3]] * (1, 1, -1))):
            return np.zeros((0, 3))
        corners = -self.plane[2] / length * (normal / length) + 4 * half_side * _SQUARE @ np.linalg.svd([normal])[2][1:]
        for axis, (low, high) in enumerate([(-half_side, half_side)] * 2 + [(0.0, 1.0)]):
            corners = cut(corners, corners[:, axis] - low)
            corners = cut(corners, high - corners[:, axis])
        return np.asarray(corners)

    def section(self) -> Floats:
        """Return points in order along the lifted circle, as far as it lies over the unit disk."""
        if self.plane is None:
            return np.zeros((0, 3))
        a, b, c, k = self.plane.tolist()
        k = max(k, 1e-6)  # a larger circle looks just as straight
        x, y = a / (2 * k), b / (2 * k)
        distance, radius = math.hypot(x, y), math.sqrt(max(x * x + y * y + c / k, 0.0))
        if abs(distance - radius) > 1:
            return np.zeros((0, 3))
        is_whole = distance + radius <= 1
        reach = (
            math.pi if is_whole else math.acos(np.clip((distance**2 + radius**2 - 1) / (2 * distance * radius), -1, 1))
        )
        angles = math.atan2(-y, -x) + np.linspace(-reach, reach, 97)
        return on_paraboloid(np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]))


def lifting(points: ArrayLike, circle: Disk | None = None) -> Lifting:
    """Lift points onto the paraboloid, and a circle to its plane."""
    flat = as_points(points)
    frame = Box.around(flat)
    origin = np.array(frame.center)
    unit = 1.05 * float(np.hypot(*(flat - origin).T).max(initial=0.0)) or frame.width
    plane = None
    if circle is not None:
        scale = exact(unit)
        local = local_coefficients(circle.terms, exact_point(origin), (scale, scale))
        plane = np.array([local.get(power, 0.0) for power in ((1, 0), (0, 1), (0, 0), (2, 0))]) * (1, 1, 1, -1)
    return Lifting(origin, unit, on_paraboloid((flat - origin) / unit), plane)
