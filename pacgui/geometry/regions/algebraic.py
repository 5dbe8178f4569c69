"""Regions where a polynomial is at least 0."""

import math
from fractions import Fraction

import numpy as np
from msgspec.structs import force_setattr
from numpy.typing import ArrayLike

from pacgui.geometry import convex
from pacgui.geometry.decimals import rounded, rounded_root, written, written_root
from pacgui.geometry.exact import ExactPoint, Terms, exact_points, is_nonnegative
from pacgui.geometry.monomials import CONSTANT, shown_name, up_to_degree
from pacgui.geometry.outlines import Outline, disk_outline, polynomial_outline
from pacgui.geometry.points import Box, Mask, Points
from pacgui.geometry.regions.base import Region, as_fraction

_LARGEST_FLOAT = 10**308
_MOST_TERMS = 6  # of a polynomial that is written out, which takes in every conic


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
            force_setattr(self, name, as_fraction(getattr(self, name)))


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
    """p(x, y) ≥ 0, with one coefficient for each of `up_to_degree(degree)`."""

    degree: int
    coefficients: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "coefficients", tuple(map(as_fraction, self.coefficients)))
        if self.degree < 0 or len(self.coefficients) != math.comb(self.degree + 2, 2):
            raise ValueError(f"{len(self.coefficients)} coefficients do not make a polynomial of degree {self.degree}")

    @classmethod
    def from_terms(cls, degree: int, terms: Terms) -> "Polynomial":
        return cls(degree, tuple(terms.get(power, Fraction(0)) for power in up_to_degree(degree)))

    @property
    def terms(self) -> Terms:
        return dict(zip(up_to_degree(self.degree), self.coefficients, strict=True))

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
            powers = [power for power, coefficient in self.terms.items() if coefficient]
            return f"a polynomial of degree {max(map(sum, powers))} with {len(powers)} terms"
        if not any(self.coefficients[1:]):
            return "+ everywhere" if self.coefficients[0] >= 0 else "− everywhere"
        text = ""
        for power, value in self._scaled().terms.items():
            factors = [written(abs(value))] * (abs(value) != 1 or power == CONSTANT) + [shown_name(power)] * any(power)
            text += f" {'+' if value > 0 else '−'} {' '.join(factors)}" * bool(value)
        return f"{'−' * text.startswith(' −')}{text[3:]} ≥ 0"
