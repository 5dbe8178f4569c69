"""Closed regions of the plane, as plain data. A hypothesis is a region: + inside, − outside.

Parameters are exact. They are fractions, or floats that mean their decimals as coordinates do.
"""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Literal, Self, TypeAlias, TypeGuard

import msgspec
import numpy as np
from msgspec.structs import force_setattr
from numpy.typing import ArrayLike

from pacgui.checks import check_kind
from pacgui.geometry import convex
from pacgui.geometry.decimals import FLOAT_DIGITS, rounded, rounded_ends, rounded_root, written, written_root
from pacgui.geometry.exact import ExactPoint, Terms, exact, exact_points, is_nonnegative
from pacgui.geometry.monomials import CONSTANT, shown_name, up_to_degree
from pacgui.geometry.outlines import Outline, disk_outline, polynomial_outline
from pacgui.geometry.points import MAX_COORDINATE, Box, Ints, Mask, Points, as_points
from pacgui.geometry.sines import is_sine_nonnegative, stripe_ends
from pacgui.words import counted

_LEAST_DIGITS = 3  # with fewer, the words would speak of a visibly different region
_LARGEST_FLOAT = 10**308
_MOST_LISTED = 3  # corners or intervals
_MOST_STRIPES = 1000  # in the outline of a sine
_MOST_TERMS = 4  # of a polynomial that is written out


def _fraction(value: Fraction | float) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, int):
        return Fraction(value)
    if not math.isfinite(value):
        raise ValueError(f"a region's parameters must be finite, not {value}")
    return exact(value)


class Region(msgspec.Struct, frozen=True, tag_field="shape", forbid_unknown_fields=True):
    def contains(self, points: Points) -> Mask:
        """Return which points lie in the region, exactly."""
        raise NotImplementedError

    def outline(self, view: Box) -> Outline:
        """Return the part of the region within `view`, in floats."""
        raise NotImplementedError

    def describe(self, points: Points | None = None) -> str:
        """Return the region in a few words.

        Given points, its numbers have the fewest digits, from three up, at which the words label those points as the
        region does. Otherwise they have all the digits of a float.
        """
        if points is None:
            return self._roundings(FLOAT_DIGITS)[-1]._words()
        inside, suspects = None, np.zeros(0, dtype=np.int64)  # the points that the last rounding got wrong
        for digits in range(_LEAST_DIGITS, 2 * FLOAT_DIGITS):
            for short in self._roundings(digits):
                if short == self:
                    return self._words()
                inside = self.contains(points) if inside is None else inside
                if len(suspects) and short._differences(points[suspects], inside[suspects]).any():
                    continue
                if not len(suspects := np.flatnonzero(short._differences(points, inside))):
                    return short._words()
        return self._words()

    def _differences(self, points: Points, inside: Mask) -> Mask:
        """Return where a reader might label the points otherwise than `inside` does."""
        return self.contains(points) ^ inside

    def _roundings(self, digits: int) -> list[Self]:
        """Return the region with `digits` significant digits in each number that its words show, the nearest first."""
        return [self]

    def _words(self) -> str:
        """Return the region in words, with exact numbers."""
        raise NotImplementedError

    def predict(self, points: ArrayLike) -> Ints:
        """Return +1 for each point inside and −1 for each outside."""
        return np.where(self.contains(as_points(points)), 1, -1)


class Empty(Region, frozen=True, tag="empty"):
    """The hypothesis that says − everywhere."""

    def contains(self, points: Points) -> Mask:
        return np.zeros(len(points), dtype=np.bool_)

    def outline(self, view: Box) -> Outline:
        return []

    def _words(self) -> str:
        return "− everywhere"


class Algebraic(Region, frozen=True):
    """The points at which a polynomial is ≥ 0."""

    @property
    def terms(self) -> Terms:
        raise NotImplementedError

    def contains(self, points: Points) -> Mask:
        return is_nonnegative(self.terms, points)

    def outline(self, view: Box) -> Outline:
        return polynomial_outline(self.terms, view)

    def _differences(self, points: Points, inside: Mask) -> Mask:
        """A point on the boundary counts too, since a reader who works in floats may put it on either side."""
        is_not_within = is_nonnegative({power: -coefficient for power, coefficient in self.terms.items()}, points)
        return np.where(inside, is_not_within, self.contains(points))

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            force_setattr(self, name, _fraction(getattr(self, name)))


class HalfPlane(Algebraic, frozen=True, tag="half-plane"):
    """a·x + b·y + c ≥ 0."""

    a: Fraction
    b: Fraction
    c: Fraction

    @classmethod
    def left_of(cls, start: ExactPoint, end: ExactPoint) -> "HalfPlane":
        return cls(*convex.side(start, end).values())

    @property
    def terms(self) -> Terms:
        return {(1, 0): self.a, (0, 1): self.b, (0, 0): self.c}

    def _scaled(self) -> "HalfPlane":
        largest = max(abs(self.a), abs(self.b)) or Fraction(1)
        return HalfPlane(self.a / largest, self.b / largest, self.c / largest)

    def _roundings(self, digits: int) -> list["HalfPlane"]:
        scaled = self._scaled()
        short = HalfPlane(*(rounded(value, digits) for value in (scaled.a, scaled.b, scaled.c)))
        return [self if short == scaled else short]

    def _words(self) -> str:
        if not (self.a or self.b):
            return "+ everywhere" if self.c >= 0 else "− everywhere"
        scaled, sign = self._scaled(), 1 if (self.a or self.b) > 0 else -1
        terms = [
            name if abs(value) == 1 else f"{written(abs(value))} {name}"
            for value, name in ((scaled.a, "x"), (scaled.b, "y"))
            if value
        ]
        left = (" + " if sign * scaled.b > 0 else " − ").join(terms)
        return f"{left} {'≥' if sign > 0 else '≤'} {written(-sign * scaled.c)}"


class Disk(Algebraic, frozen=True, tag="disk"):
    x: Fraction
    y: Fraction
    radius_squared: Fraction

    def __post_init__(self) -> None:
        Algebraic.__post_init__(self)
        if self.radius_squared < 0:
            raise ValueError("a disk's squared radius cannot be negative")

    @classmethod
    def through(cls, rim: Points, center: ArrayLike = (0, 0)) -> "Disk":
        (x, y), (u, v) = exact_points(np.array([center, rim]))
        return cls(x, y, (u - x) ** 2 + (v - y) ** 2)

    @property
    def radius(self) -> float:
        # A disk that parts nearly collinear points can be too large for its square to be a float.
        top, bottom = self.radius_squared.as_integer_ratio()
        return math.sqrt(top / bottom if top <= _LARGEST_FLOAT * bottom else _LARGEST_FLOAT)

    @property
    def terms(self) -> Terms:
        constant = self.radius_squared - self.x**2 - self.y**2
        return {(2, 0): Fraction(-1), (0, 2): Fraction(-1), (1, 0): 2 * self.x, (0, 1): 2 * self.y, (0, 0): constant}

    def outline(self, view: Box) -> Outline:
        if self.radius > 1e9 * min(view.width, view.height):  # center + radius·cos would cancel
            return polynomial_outline(self.terms, view)
        return disk_outline(float(self.x), float(self.y), self.radius, view)

    def _roundings(self, digits: int) -> list["Disk"]:
        x, y = rounded(self.x, digits), rounded(self.y, digits)
        # The tightest circle passes through a point, which only a radius that is rounded up still holds.
        radii = dict.fromkeys(rounded_root(self.radius_squared, digits, upward) for upward in (False, True))
        return [Disk(x, y, radius**2) for radius in radii]

    def _words(self) -> str:
        return f"center ({written(self.x)}, {written(self.y)}), radius {written_root(self.radius_squared)}"


class Annulus(Algebraic, frozen=True, tag="annulus"):
    """The points between two circles about the origin, both included."""

    inner_squared: Fraction
    outer_squared: Fraction

    def __post_init__(self) -> None:
        Algebraic.__post_init__(self)
        if not 0 <= self.inner_squared <= self.outer_squared:
            raise ValueError("a ring needs 0 ≤ inner radius ≤ outer radius")

    @property
    def disks(self) -> tuple[Disk, Disk]:
        """The hole, and the disk that it is cut from."""
        return Disk(Fraction(0), Fraction(0), self.inner_squared), Disk(Fraction(0), Fraction(0), self.outer_squared)

    @property
    def terms(self) -> Terms:
        """(r² − inner²)(outer² − r²)."""
        a, b, one = self.inner_squared, self.outer_squared, Fraction(1)
        return {(0, 0): -a * b, (2, 0): a + b, (0, 2): a + b, (4, 0): -one, (2, 2): -2 * one, (0, 4): -one}

    def contains(self, points: Points) -> Mask:
        hole, disk = self.disks  # two quadratics lose far fewer digits than their product
        return disk.contains(points) & is_nonnegative({power: -c for power, c in hole.terms.items()}, points)

    def outline(self, view: Box) -> Outline:
        hole, disk = self.disks
        return disk.outline(view) + (hole.outline(view) if self.inner_squared else [])

    def _roundings(self, digits: int) -> list["Annulus"]:
        """The tightest ring passes through two points, which it still holds only if it is rounded outward."""
        inner, outer = (rounded_root(disk.radius_squared, digits) for disk in self.disks)
        lowered = inner if inner**2 <= self.inner_squared else inner * (1 - Fraction(10) ** (1 - digits))
        widened = rounded(lowered, digits), rounded_root(self.outer_squared, digits, upward=True)
        return [Annulus(low**2, high**2) for low, high in dict.fromkeys([(inner, outer), widened])]

    def _differences(self, points: Points, inside: Mask) -> Mask:
        """The origin is on no boundary of a ring without a hole."""
        return Algebraic._differences(self, points, inside) & (points.any(axis=1) | bool(self.inner_squared) | ~inside)

    def _words(self) -> str:
        return f"{written_root(self.inner_squared)} ≤ distance from the origin ≤ {written_root(self.outer_squared)}"


class Polynomial(Algebraic, frozen=True, tag="polynomial"):
    """p(x, y) ≥ 0, with one coefficient for each of `powers(degree)`."""

    degree: int
    coefficients: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "coefficients", tuple(map(_fraction, self.coefficients)))
        if self.degree < 0 or len(self.coefficients) != math.comb(self.degree + 2, 2):
            raise ValueError(f"{len(self.coefficients)} coefficients do not make a polynomial of degree {self.degree}")

    @staticmethod
    def powers(degree: int) -> list[tuple[int, int]]:
        """Return the exponents of 1, x, y, x², xy, y², …"""
        return list(up_to_degree(degree))

    @classmethod
    def from_terms(cls, degree: int, terms: Terms) -> "Polynomial":
        return cls(degree, tuple(terms.get(power, Fraction(0)) for power in cls.powers(degree)))

    @property
    def terms(self) -> Terms:
        return dict(zip(self.powers(self.degree), self.coefficients, strict=True))

    @property
    def _is_listed(self) -> bool:
        return sum(map(bool, self.coefficients)) <= _MOST_TERMS

    def _scaled(self) -> "Polynomial":
        largest = max(map(abs, self.coefficients[1:]), default=0) or Fraction(1)
        return Polynomial(self.degree, tuple(coefficient / largest for coefficient in self.coefficients))

    def _roundings(self, digits: int) -> list["Polynomial"]:
        if not self._is_listed:
            return [self]
        scaled = self._scaled()
        short = Polynomial(self.degree, tuple(rounded(coefficient, digits) for coefficient in scaled.coefficients))
        return [self if short == scaled else short]

    def _differences(self, points: Points, inside: Mask) -> Mask:
        """Where every term is 0, no reader can round the wrong way."""
        has_term = np.zeros(len(points), dtype=np.bool_)
        for power, coefficient in self.terms.items():
            if coefficient:
                has_term |= (points[:, np.flatnonzero(power)] != 0).all(axis=1)
        return Algebraic._differences(self, points, inside) & has_term

    def _words(self) -> str:
        if not self._is_listed:
            return f"a polynomial of degree at most {self.degree}"
        if not any(self.coefficients[1:]):
            return "+ everywhere" if self.coefficients[0] >= 0 else "− everywhere"
        text = ""
        for power, value in self._scaled().terms.items():
            factors = [written(abs(value))] * (abs(value) != 1 or power == CONSTANT) + [shown_name(power)] * any(power)
            text += f" {'+' if value > 0 else '−'} {' '.join(factors)}" * bool(value)
        return f"{'−' * text.startswith(' −')}{text[3:]} ≥ 0"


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
        force_setattr(self, "corners", tuple((_fraction(x), _fraction(y)) for x, y in self.corners))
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
            return f"a convex polygon with {len(self.corners)} corners"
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
        force_setattr(self, "frequency", _fraction(self.frequency))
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


Hypothesis: TypeAlias = (
    Empty | HalfPlane | Disk | Annulus | Polynomial | Rectangle | Polygon | Intervals | Sine | PointSet
)


def check_region(name: str, value: object) -> None:
    check_kind(name, value, Region, "a region, such as a fit's .hypothesis")


def is_along_x(region: Region) -> TypeGuard[Intervals]:
    return isinstance(region, Intervals) and region.axis == 0
