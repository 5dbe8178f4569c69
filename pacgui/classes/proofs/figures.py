"""Exact geometry on the few points that an argument is about."""

import math
from fractions import Fraction

import numpy as np

from pacgui.classes.proofs.base import Illustration, Reason
from pacgui.geometry.convex import turn
from pacgui.geometry.exact import exact_points
from pacgui.geometry.monomials import Powers
from pacgui.geometry.points import Mask, Points
from pacgui.geometry.regions import Polygon


def in_line(points: Points) -> bool:
    first, *between, last = exact_points(points)
    return not any(turn(first, last, point) for point in between)


def ring(size: int) -> Points:
    """Return the corners of a nearly regular polygon in the unit square, from the top."""
    angles = np.arange(size) * math.tau / size
    return np.asarray(np.round(0.5 + 0.4 * np.column_stack([np.sin(angles), np.cos(angles)]), 2))


def dependence(points: Points, powers: Powers) -> list[Fraction] | None:
    """Return weights λ, not all 0, with Σ λ_i p(point_i) = 0 for each of the monomials p, if there are any.

    Elimination stops at the first point whose monomials depend on those before it, so no part of the points with
    nonzero weights is dependent by itself. If 1 is among the monomials, the weights add up to 0.
    """
    pivots: list[tuple[int, list[Fraction]]] = []
    for index, (x, y) in enumerate(exact_points(points)):
        row = [x**i * y**j for i, j in powers] + [Fraction(index == other) for other in range(len(points))]
        for column, pivot in pivots:
            if factor := row[column] / pivot[column]:
                row = [entry - factor * above for entry, above in zip(row, pivot, strict=True)]
        leading = next(column for column, entry in enumerate(row) if entry)
        if leading >= len(powers):
            return row[len(powers) :]
        pivots.append((leading, row))
    return None


def enclosed(points: Points, outer: Mask, is_positive: bool, shape: str) -> Reason:
    """Say that one point lies in the segment or triangle of the `outer` ones, and so in any `shape` around them."""
    held, others = "−+" if is_positive else "+−"
    place = "on the segment between two" if outer.sum() == 2 else "in the triangle of three"
    figure = Illustration(Polygon.hull(points[outer]), "positive" if is_positive else "negative")
    return Reason(f"A {held} lies {place} {others}, so any {shape} that holds those holds it too.", (figure,))
