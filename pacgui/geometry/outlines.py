"""Float outlines of regions, cut to a view. They are for drawing and measuring, never for deciding a label."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacgui.geometry.exact import Terms, exact, local_coefficients
from pacgui.geometry.points import Box, Floats, Points

Outline: TypeAlias = list[Points]  # rings, filled by the even-odd rule; a flat region has a ring of no area


def rings_and_points(outline: Outline) -> tuple[Outline, Points]:
    """Separate the rings that can be stroked from those of a single point."""
    rings = [ring for ring in outline if len(ring) > 1]
    lone = [ring for ring in outline if len(ring) == 1] if rings else outline
    return rings, np.concatenate([np.empty((0, 2)), *lone])


def cut(ring: Points, heights: Floats) -> Points:
    """Return the part of a convex ring where a linear function, given at its corners, is ≥ 0."""
    kept = heights >= 0
    if kept.all():
        return ring
    next_corners, next_heights = np.roll(ring, -1, axis=0), np.roll(heights, -1)
    crosses = kept != (next_heights >= 0)
    fraction = heights / np.where(crosses, heights - next_heights, 1.0)
    crossings = ring + fraction[:, None] * (next_corners - ring)
    return np.asarray(np.stack([ring, crossings], axis=1)[np.column_stack([kept, crosses])])


def distance_to_outline(outline: Outline, position: Points) -> float:
    """Return the distance to the nearest edge, or infinity if there is none."""
    if not outline:
        return math.inf
    starts = np.concatenate(outline) - position
    edges = np.concatenate([np.roll(ring, -1, axis=0) - ring for ring in outline])
    along = -(starts * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), np.finfo(float).tiny)
    return float(np.hypot(*(starts + along.clip(0, 1)[:, None] * edges).T).min())


def convex_outline(ring: Points, view: Box) -> Outline:
    for axis, sign, edge in ((0, 1, view.left), (0, -1, view.right), (1, 1, view.bottom), (1, -1, view.top)):
        ring = cut(ring, sign * (ring[:, axis] - edge))
    return [ring] if len(ring) else []


def disk_outline(x: float, y: float, radius: float, view: Box) -> Outline:
    """Put corners at even angles and where the circle meets a mesh over the view, so any zoom shows a smooth arc."""
    lines = 65 * (radius > min(view.width, view.height) / 2)  # a circle that fits the view needs no mesh
    across = np.linspace(view.left, view.right, lines) - x
    upward = np.linspace(view.bottom, view.top, lines) - y
    at_columns = np.arccos(across[np.abs(across) < radius] / radius)
    at_rows = np.arcsin(upward[np.abs(upward) < radius] / radius)
    even = np.linspace(0, math.tau, 128, endpoint=False)
    angles = np.sort(np.concatenate([even, at_columns, -at_columns, at_rows, math.pi - at_rows]) % math.tau)
    return convex_outline(np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]), view)


def polynomial_outline(terms: Terms, view: Box, cells: int = 200) -> Outline:
    """Trace where a polynomial is ≥ 0. Moving it to the view's own coordinates first avoids cancellation."""
    local = local_coefficients(terms, (exact(view.left), exact(view.bottom)), (exact(view.width), exact(view.height)))
    degree = max(map(sum, local), default=0)
    coefficients = np.zeros((degree + 2, degree + 2))
    for power, coefficient in local.items():
        coefficients[power] = coefficient
    if degree <= 1:
        heights = np.polynomial.polynomial.polyval2d([0, 1, 1, 0], [0, 0, 1, 1], coefficients)
        return convex_outline(cut(view.corners, np.asarray(heights, dtype=np.float64)), view)
    mesh = np.linspace(0, 1, cells + 1)
    values = np.polynomial.polynomial.polygrid2d(mesh, mesh, coefficients).T
    return [ring * (view.width, view.height) + (view.left, view.bottom) for ring in filled_contour(mesh, mesh, values)]


def filled_contour(x: Floats, y: Floats, values: ArrayLike) -> Outline:
    """Trace where the values on a mesh are ≥ 0."""
    from contourpy import contour_generator

    parts, starts = contour_generator(x, y, values, fill_type="OuterOffset").filled(0.0, math.inf)[:2]
    pairs = zip(parts, starts, strict=True)
    return [ring for part, at in pairs for ring in np.split(np.asarray(part, dtype=np.float64), np.asarray(at)[1:-1])]
