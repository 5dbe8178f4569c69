"""What every region can do: label points exactly, give its outline, and describe itself."""

import math
from fractions import Fraction
from typing import Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import check_kind
from pacgui.geometry.decimals import FLOAT_DIGITS
from pacgui.geometry.exact import exact
from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import Box, Ints, Mask, Points, as_points

_LEAST_DIGITS = 3  # with fewer, the words would speak of a visibly different region


def as_fraction(value: Fraction | float) -> Fraction:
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


def check_region(name: str, value: object) -> None:
    check_kind(name, value, Region, "a region, such as a fit's .hypothesis")
