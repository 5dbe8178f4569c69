"""Regions with straight edges, and finite sets of points."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Literal, TypeGuard

import numpy as np
from msgspec.structs import force_setattr

from pacgui.geometry import convex
from pacgui.geometry.decimals import rounded, rounded_ends, written
from pacgui.geometry.exact import ExactPoint, exact_points
from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import MAX_COORDINATE, Box, Mask, Points
from pacgui.geometry.regions.base import Region, as_fraction
from pacgui.geometry.sines import is_sine_nonnegative, stripe_ends
from pacgui.words import counted

_MOST_LISTED = 3  # corners or intervals
_MOST_STRIPES = 1000  # in the outline of a sine


class Rectangle(Region, frozen=True, tag="rectangle"):
    left: float
    right: float
    bottom: float
    top: float

    def __post_init__(self) -> None:
        if not (self.left <= self.right and self.bottom <= self.top):
            raise ValueError("a rectangle needs left ≤ right and bottom ≤ top")

    @classmethod
    def around(cls, points: Points) -> "Rectangle":
        (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        return cls(left, right, bottom, top)

    @property
    def box(self) -> Box:
        return Box(self.left, self.right, self.bottom, self.top)

    def contains(self, points: Points) -> Mask:
        return self.box.contains(points)  # floats and their decimals have the same order

    def outline(self, view: Box) -> Outline:
        left, right = max(self.left, view.left), min(self.right, view.right)
        bottom, top = max(self.bottom, view.bottom), min(self.top, view.top)
        return [Box(left, right, bottom, top).corners] if left <= right and bottom <= top else []

    def _roundings(self, digits: int) -> list["Rectangle"]:
        return [Rectangle(*sides) for sides in rounded_ends(self.box, digits)]

    def _words(self) -> str:
        return "[{}, {}] × [{}, {}]".format(*map(written, self.box))


class Polygon(Region, frozen=True, tag="polygon"):
    """A convex polygon with counterclockwise corners. One corner makes a point, and two a segment."""

    corners: tuple[ExactPoint, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "corners", tuple((as_fraction(x), as_fraction(y)) for x, y in self.corners))
        if not self.corners:
            raise ValueError("a polygon needs a corner")

    @classmethod
    def hull(cls, points: Points) -> "Polygon":
        return cls(convex.hull_corners(exact_points(points)))

    def contains(self, points: Points) -> Mask:
        return convex.holds(self.corners, points)

    def outline(self, view: Box) -> Outline:
        return convex.outline(self.corners, view)

    def _roundings(self, digits: int) -> list["Polygon"]:
        if len(self.corners) > _MOST_LISTED:
            return [self]
        corners = tuple((rounded(x, digits), rounded(y, digits)) for x, y in self.corners)
        if len(corners) == 3 and convex.turn(*corners) < 0:  # rounding has turned a thin triangle over
            corners = corners[::-1]
        return [Polygon(corners)]

    def _words(self) -> str:
        if len(self.corners) > _MOST_LISTED:
            return "a convex polygon"  # a fit's margin adds corners too close together to count in the picture
        return "corners " + ", ".join(f"({written(x)}, {written(y)})" for x, y in self.corners)


class Intervals(Region, frozen=True, tag="intervals"):
    """Closed intervals and rays of one coordinate. The label changes at each of `ends`, which are in order."""

    ends: tuple[float, ...]
    starts_inside: bool = False
    axis: Literal[0, 1] = 0

    def __post_init__(self) -> None:
        force_setattr(self, "ends", tuple(self.ends))
        if not all(low <= high for low, high in pairwise((*self.ends, math.inf))):
            raise ValueError("the ends of intervals must be numbers in increasing order")

    @property
    def pieces(self) -> list[tuple[float, float]]:
        """The intervals as (low, high), with infinite ends for rays."""
        ends = [-math.inf] * self.starts_inside + [*self.ends, math.inf]
        return list(zip(ends[::2], ends[1::2], strict=False))

    def contains(self, points: Points) -> Mask:
        values = points[:, self.axis]
        inside = np.zeros(len(points), dtype=np.bool_)
        for low, high in self.pieces:
            inside |= (low <= values) & (values <= high)
        return inside

    def outline(self, view: Box) -> Outline:
        unbounded = (-math.inf, math.inf)
        bands = [Rectangle(*unbounded, *piece) if self.axis else Rectangle(*piece, *unbounded) for piece in self.pieces]
        return [ring for band in bands for ring in band.outline(view)]

    def _roundings(self, digits: int) -> list["Intervals"]:
        if len(self.pieces) > _MOST_LISTED:
            return [self]
        roundings = rounded_ends(self.ends, digits, self.starts_inside)
        return [Intervals(ends, self.starts_inside, self.axis) for ends in roundings if list(ends) == sorted(ends)]

    def _words(self) -> str:
        name = "xy"[self.axis]
        if not self.ends:
            return "+ everywhere" if self.starts_inside else "− everywhere"
        if len(self.pieces) > _MOST_LISTED:
            return f"{len(self.pieces)} intervals"

        def in_words(low: float, high: float) -> str:
            if high == math.inf:
                return f"{name} ≥ {written(low)}"
            return f"{name} ≤ {written(high)}" if low == -math.inf else f"{written(low)} ≤ {name} ≤ {written(high)}"

        return " or ".join(in_words(*piece) for piece in self.pieces)


class Sine(Region, frozen=True, tag="sine"):
    """sin(π·frequency·x) ≥ 0."""

    frequency: Fraction

    def __post_init__(self) -> None:
        force_setattr(self, "frequency", as_fraction(self.frequency))
        if not 0 <= self.frequency <= MAX_COORDINATE:
            raise ValueError(f"a sine's frequency must be from 0 to {MAX_COORDINATE:g}")

    def contains(self, points: Points) -> Mask:
        return is_sine_nonnegative(self.frequency, points[:, 0])

    def outline(self, view: Box) -> Outline:
        """Stripes that are finer than any pixel are drawn as fewer, which look the same."""
        ends = stripe_ends(min(float(self.frequency), 2 * _MOST_STRIPES / view.width), view.left, view.right)
        return [Box(left, right, view.bottom, view.top).corners for left, right in ends.reshape(-1, 2).tolist()]

    def _roundings(self, digits: int) -> list["Sine"]:
        return [Sine(rounded(self.frequency, digits))]

    def _words(self) -> str:
        return f"sin(πωx) ≥ 0 with ω = {written(self.frequency)}"


class PointSet(Region, frozen=True, tag="points"):
    """Finitely many points."""

    points: tuple[tuple[float, float], ...]

    def _array(self) -> Points:
        return np.array(self.points, dtype=np.float64).reshape(-1, 2)

    def contains(self, points: Points) -> Mask:
        members = self._array()
        return np.isin(points[:, 0] + 1j * points[:, 1], members[:, 0] + 1j * members[:, 1])

    def outline(self, view: Box) -> Outline:
        members = self._array()
        return list(members[view.contains(members), None])

    def _words(self) -> str:
        return f"+ on {counted(len(self.points), 'remembered point')}, − elsewhere"


def is_along_x(region: Region) -> TypeGuard[Intervals]:
    return isinstance(region, Intervals) and region.axis == 0
