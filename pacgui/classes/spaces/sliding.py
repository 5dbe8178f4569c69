"""Moving a whole hypothesis, within its class."""

from fractions import Fraction

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.exact import ExactPoint, exact, exact_point, substituted
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.regions import Disk, HalfPlane, Hypothesis, Intervals, PointSet, Polygon, Polynomial, Rectangle


def slid(H: HypothesisClass, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis:
    """Return the member of `H` that results from carrying the boundary of `hypothesis` from `start` to `end`.

    It keeps its shape and size if the class allows. A circle that must stay centered grows or shrinks.
    """
    (x, y), (u, v) = exact_point(start), exact_point(end)
    if H.grid is not None:
        return _along_grid(hypothesis, H.grid, float(u - x), float(v - y))
    if (carried := H.carried(hypothesis, start, end)) is not None:
        return carried
    moved = translated(hypothesis, (u - x, v - y))
    return moved if moved in H else hypothesis


def translated(region: Hypothesis, offset: ExactPoint) -> Hypothesis:
    dx, dy = offset
    match region:
        case HalfPlane(a, b, c):
            return HalfPlane(a, b, c - a * dx - b * dy)
        case Disk(x, y, radius_squared):
            return Disk(x + dx, y + dy, radius_squared)
        case Polynomial(degree):
            return Polynomial.from_terms(degree, substituted(region.terms, (-dx, -dy), (Fraction(1), Fraction(1))))
        case Rectangle(left, right, bottom, top):
            return Rectangle(_plus(left, dx), _plus(right, dx), _plus(bottom, dy), _plus(top, dy))
        case Polygon(corners):
            return Polygon(tuple((x + dx, y + dy) for x, y in corners))
        case Intervals(ends, starts_inside, axis):
            return Intervals(tuple(_plus(end, offset[axis]) for end in ends), starts_inside, axis)
        case PointSet(points):
            return PointSet(tuple((_plus(x, dx), _plus(y, dy)) for x, y in points))
    return region


def _plus(coordinate: float, offset: Fraction) -> float:
    """Add as decimals, so that 0.1 + 0.2 is 0.3."""
    return float(exact(coordinate) + offset) if np.isfinite(coordinate) else coordinate


def _along_grid(region: Hypothesis, grid: Floats, dx: float, dy: float) -> Hypothesis:
    def moved(coordinates: tuple[float, ...], offset: float) -> list[float]:
        """Move by whole steps, and stop at the end of the grid."""
        places = np.abs(grid[:, None] - coordinates).argmin(axis=0)
        steps = int(np.abs(grid - (coordinates[0] + offset)).argmin()) - places[0]
        return list(grid[places + min(steps, len(grid) - 1 - places[-1])].tolist())

    match region:
        case Rectangle(left, right, bottom, top):
            return Rectangle(*moved((left, right), dx), *moved((bottom, top), dy))
        case Intervals(ends, starts_inside, axis) if ends:
            return Intervals(tuple(moved(ends, (dx, dy)[axis])), starts_inside, axis)
    return region
