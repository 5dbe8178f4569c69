"""Regions cut into pieces that are easy to measure. Parts of no length or area are dropped."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from pacgui.geometry.exact import exact, local_coefficients
from pacgui.geometry.points import Box
from pacgui.geometry.regions import (
    Algebraic,
    Annulus,
    Empty,
    HalfPlane,
    Hypothesis,
    Intervals,
    PointSet,
    Polygon,
    Rectangle,
    Sine,
)

Side: TypeAlias = tuple[float, float, float]  # a·x + b·y + c ≥ 0
Span: TypeAlias = tuple[float, float]
WHOLE_LINE: Span = (-math.inf, math.inf)
_FAR = Fraction(10**100)


class Piece(NamedTuple):
    """The points that lie within all the sides and all the curves. With the sign −1, it is a hole in another."""

    sides: tuple[Side, ...] = ()
    curves: tuple[Algebraic, ...] = ()
    sign: int = 1

    def intersection(self, other: "Piece") -> "Piece":
        return Piece(self.sides + other.sides, self.curves + other.curves)


def as_boxes(region: Hypothesis) -> list[Box] | None:
    """Return the region as boxes that do not overlap and may be unbounded, or None if it has another shape."""
    match region:
        case Rectangle():
            return [region.box]
        case Intervals():
            return [Box(*WHOLE_LINE, *span) if region.axis else Box(*span, *WHOLE_LINE) for span in region.pieces]
        case Empty() | PointSet():
            return []
    return None


def plane_pieces(region: Hypothesis) -> list[Piece]:
    match region:
        case HalfPlane():
            return [Piece((_side(region),))]
        case Annulus():
            return [Piece(curves=(disk,), sign=sign) for disk, sign in zip(region.disks, (-1, 1), strict=True)]
        case Algebraic():
            return [Piece(curves=(region,))]
        case Polygon():
            return [Piece(_polygon_sides(region))] if len(set(region.corners[:3])) > 2 or region.corners[3:] else []
    return [box_piece(box) for box in as_boxes(region) or []]


def box_piece(box: Box) -> Piece:
    sides = ((1.0, 0.0, -box.left), (-1.0, 0.0, box.right), (0.0, 1.0, -box.bottom), (0.0, -1.0, box.top))
    return Piece(tuple(side if side[2] > -math.inf else (0.0, 0.0, -1.0) for side in sides if side[2] < math.inf))


def _side(half: HalfPlane) -> Side:
    (a, p), (b, q), (c, r) = half.a.as_integer_ratio(), half.b.as_integer_ratio(), half.c.as_integer_ratio()
    a, b, c = a * q * r, b * p * r, c * p * q
    largest = max(abs(a), abs(b), abs(c), 1)
    return a / largest, b / largest, c / largest


def _polygon_sides(polygon: Polygon) -> tuple[Side, ...]:
    if len(polygon.corners) > 3:
        ring = [(float(x), float(y)) for x, y in polygon.corners]
        if max(max(abs(x), abs(y)) for x, y in ring) < 1e3:  # far corners would cancel
            edges = pairwise([*ring, ring[0]])
            sides = tuple((y - v, u - x, (v - y) * x + (x - u) * y) for (x, y), (u, v) in edges if (x, y) != (u, v))
            return sides or ((0.0, 0.0, -1.0),)
    exact_edges = pairwise((*polygon.corners, polygon.corners[0]))
    return tuple(_side(HalfPlane.left_of(p, q)) for p, q in exact_edges if p != q) or ((0.0, 0.0, -1.0),)


def line_spans(region: Hypothesis, frame: Box) -> list[Span]:
    """Return the intervals of the x axis that the region holds, in order. They are most accurate within `frame`."""
    if (boxes := as_boxes(region)) is not None:
        return [(box.left, box.right) for box in boxes if box.bottom <= 0 <= box.top and box.left < box.right]
    if isinstance(region, Sine):  # it has no last stripe, so these are only the ones in and around the frame
        return [(ring[0, 0], ring[1, 0]) for ring in region.outline(frame.grown(1))]
    cuts = np.unique(np.clip(_crossings(region, frame), -1e40, 1e40))
    extent = 1 + np.abs(cuts).max(initial=0.0)
    ends = np.concatenate([[-2 * extent], cuts, [2 * extent]])
    inside = np.ones(len(cuts) + 1, dtype=np.bool_)
    for fraction in (0.382, 0.618):  # one probe could hit a point at which the region only touches the axis
        inside &= region.contains(np.column_stack([ends[:-1] + fraction * np.diff(ends), np.zeros(len(inside))]))
    changes = cuts[inside[1:] != inside[:-1]]
    return Intervals(tuple(changes.tolist()), starts_inside=bool(inside[0])).pieces


def _crossings(region: Hypothesis, frame: Box) -> list[float]:
    """Return every x at which the boundary meets the x axis, and perhaps some others."""
    if isinstance(region, Polygon):
        edges = pairwise((*region.corners, region.corners[0]))
        return [_clamped(x + (u - x) * y / (y - v) if y else x) for (x, y), (u, v) in edges if not y or y * v < 0]
    if isinstance(region, Annulus):
        return [crossing for disk in region.disks for crossing in _crossings(disk, frame)]
    assert isinstance(region, Algebraic)
    terms = {power: c for power, c in region.terms.items() if c and not power[1]}
    if max(terms, default=(0, 0)) == (1, 0):
        return [_clamped(-terms.get((0, 0), Fraction(0)) / terms[1, 0])]
    if max(terms, default=(0, 0)) == (2, 0):
        return _quadratic_roots(*(terms.get((i, 0), Fraction(0)) / terms[2, 0] for i in (1, 0)))
    middle, unit = frame.center[0], frame.width
    local = local_coefficients(terms, (exact(middle), Fraction(0)), (exact(unit), Fraction(1)))
    coefficients = [local.get((i, 0), 0.0) for i in range(max(terms, default=(0, 0))[0] + 1)]
    roots = np.polynomial.Polynomial(coefficients).trim(1e-14).roots()
    # A root on the end of a uniform distribution must not leave a sliver of the other label.
    return [round(middle + unit * float(root), 12 - math.floor(math.log10(unit))) for root in roots.real]


def _quadratic_roots(b: Fraction, c: Fraction) -> list[float]:
    """Return the real roots of x² + bx + c, to the last digit. A circle that is all but a line needs the precision."""
    if (square := b * b / 4 - c) < 0:
        return []
    half_chord = Fraction(math.isqrt(square.numerator * square.denominator << 400), square.denominator << 200)
    return [_clamped(-b / 2 - half_chord), _clamped(-b / 2 + half_chord)]


def _clamped(value: Fraction) -> float:
    return float(min(max(value, -_FAR), _FAR))
