"""Points lifted onto a surface, where a curved boundary is a plane.

The circle r² − |p − c|² ≥ 0 is linear in x, y and z = x² + y², so the points inside it are those whose lifts lie on or
below one plane. Likewise, any polynomial is linear in x, y and z, if z is minus the sum of its curved terms.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pacgui.geometry.exact import exact, exact_point, local_coefficients
from pacgui.geometry.monomials import CONSTANT, Power, shown_name
from pacgui.geometry.outlines import cut
from pacgui.geometry.points import Box, Floats, as_points
from pacgui.geometry.regions import Algebraic, Disk
from pacgui.words import all_digits, number

_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
_PARABOLOID = {(2, 0): 1.0, (0, 2): 1.0}
_MOST_WRITTEN = 3  # terms of a surface
_ANGLES = np.linspace(0, math.tau, 145)
# The rings of a mesh.
UNIT_DISK = np.linspace(0, 1, 73)[:, None, None] * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _values(terms: dict[Power, float], points: Floats) -> Floats:
    x, y = np.moveaxis(points, -1, 0)
    return sum((coefficient * x**i * y**j for (i, j), coefficient in terms.items()), np.zeros(points.shape[:-1]))


@dataclass(frozen=True, eq=False)
class Lifting:
    """x and y count from `origin`, in `unit`s, and z is scaled to run from 0 to 1 over the unit disk."""

    origin: Floats
    unit: float
    flat: Floats  # rows (x, y)
    surface: dict[Power, float]  # z, as a polynomial in x and y
    plane: Floats | None  # (a, b, c, k): the region holds a point where a·x + b·y + c ≥ k·z

    @property
    def points(self) -> Floats:
        """Rows (x, y, z)."""
        return self.lift(self.flat)

    def lift(self, places: Floats) -> Floats:
        """Return (x, y, z) for each (x, y)."""
        return np.concatenate([places, _values(self.surface, places)[..., None]], axis=-1)

    def plane_corners(self, half_side: float = 1.0) -> Floats:
        """Return the corners of the part of the plane over a square about the origin, from z = 0 to 1."""
        if self.plane is None or not (length := np.linalg.norm(normal := self.plane[[0, 1, 3]] * (1, 1, -1))):
            return np.zeros((0, 3))
        corners = -self.plane[2] / length * (normal / length) + 4 * half_side * _SQUARE @ np.linalg.svd([normal])[2][1:]
        for axis, (low, high) in enumerate([(-half_side, half_side)] * 2 + [(0.0, 1.0)]):
            corners = cut(corners, corners[:, axis] - low)
            corners = cut(corners, high - corners[:, axis])
        return np.asarray(corners)

    def section(self) -> list[Floats]:
        """Return the curves in which the plane meets the surface, over the unit disk."""
        from contourpy import contour_generator

        if self.plane is None:
            return []
        (a, b, c, k), (x, y, z) = self.plane, np.moveaxis(self.lift(UNIT_DISK), -1, 0)
        curves = contour_generator(x, y, a * x + b * y + c - k * z, line_type="Separate").lines(0.0)
        return [self.lift(np.asarray(curve)) for curve in curves]


def lifting(points: ArrayLike, region: Algebraic | None = None) -> Lifting:
    """Lift points onto the surface on which the region's boundary is a plane. Without one, that is the paraboloid."""
    flat = as_points(points)
    frame = Box.around(flat)
    origin, size = np.array(frame.center), max(frame.width, frame.height)
    # Far from the origin, a surface about it would look flat.
    origin = np.zeros(2) if np.hypot(*origin) <= 2 * size else origin.round(1 - math.floor(math.log10(size)))
    unit = 1.05 * float(np.hypot(*(flat - origin).T).max(initial=0.0)) or frame.width
    flat = (flat - origin) / unit
    if region is None:
        return Lifting(origin, unit, flat, _PARABOLOID, None)
    local = local_coefficients(region.terms, exact_point(origin), (exact(unit), exact(unit)))
    curved = {power: -coefficient for power, coefficient in local.items() if sum(power) > 1}
    heights = _values(curved, UNIT_DISK)
    low, span = float(heights.min()), float(np.ptp(heights))
    surface = {power: value / span for power, value in (curved | {CONSTANT: -low}).items()} if span else {}
    plane = np.array([local.get((1, 0), 0.0), local.get((0, 1), 0.0), local.get(CONSTANT, 0.0) - low, span])
    return Lifting(origin, unit, flat, surface, plane)


def surface_in_words(found: Lifting, region: Algebraic) -> str | None:
    """Return z in the points' own coordinates, up to its scale, such as "x² + y²". None if it has no short formula."""
    if isinstance(region, Disk):
        return " + ".join(
            f"({name} {'−' if at > 0 else '+'} {all_digits(abs(at))})²" if at else f"{name}²"
            for name, at in zip("xy", found.origin.tolist(), strict=True)
        )
    curved = {power: -value for power, value in region.terms.items() if value and sum(power) > 1}
    if found.origin.any() or not 0 < len(curved) <= _MOST_WRITTEN:
        return None
    largest, text = max(map(abs, curved.values())), ""
    for power, value in curved.items():
        factor = f"{number(float(abs(value) / largest))} " * (abs(value) != largest)
        text += f" {'+' if value > 0 else '−'} {factor}{shown_name(power)}"
    return "−" * text.startswith(" −") + text[3:]
