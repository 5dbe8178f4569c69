"""Sites prepared for exact geometry: each coordinate as a float to estimate with, and as the decimal that it means.

    coords = sites.prepared(exact_coordinates)

`predicates` and `hull` take these coordinates and indices of sites. Python code that builds a hypothesis reads
`integer_points`, which are in units of `unit(coords)`.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.kernels.kernel import jitable, kernel
from pacgui.geometry.points import MAX_COORDINATE, Floats, Ints, Points

# Every estimate is allowed this much error, which covers underflow and keeps products of errors from underflowing.
MIN_ERROR = 1e-150
EPSILON = 2.0**-53  # ε, the largest relative error of one rounding
_MINUS, _POINT, _ZERO, _NINE, _EXPONENT = b"-.09e"


class ExactCoordinates(NamedTuple):
    """A coordinate is exactly digits · 10^(shift + exponent).

    `xy` is a copy of the points, moved and scaled alike on both axes. Each entry is within
    relative_error · |entry| + absolute_error of the truth. On a lattice, the entries are exact integers.
    """

    xy: Points
    digits: Ints
    shifts: Ints
    exponent: int
    on_lattice: bool
    relative_error: float
    absolute_error: float
    log_unit: float  # log10 of the length in `xy` of `unit`


def exact_coordinates(points: Points) -> ExactCoordinates:
    values = points.flatten()
    digits, shifts = np.empty(points.shape, dtype=np.int64), np.zeros(points.shape, dtype=np.int64)
    exponent = -_read_short_decimals(values, digits.ravel())
    if exponent > 0:
        if not (np.abs(values) <= MAX_COORDINATE).all():  # wide integers have room for no more
            raise ValueError(f"coordinates must be finite and at most {MAX_COORDINATE:g} in size")
        # JSON writes a float with the same digits as `repr`, ten times faster.
        text = np.frombuffer(msgspec.json.encode(values.tolist()), dtype=np.uint8)
        exponent = _read_decimals(text, digits.ravel(), shifts.ravel())
    xy = np.empty(points.shape)
    if _fill_lattice(digits, shifts, xy):
        return ExactCoordinates(xy, digits, shifts, exponent, True, 0.0, MIN_ERROR, 0.0)
    # A decimal rounds to its float, so the two differ by at most ε·|float|, or by half of ulp(0) if it is subnormal.
    # Doubling is exact. It lifts tiny samples well above MIN_ERROR.
    doublings = max(0, -math.frexp(np.abs(values).max())[1])
    subnormal_error = math.ldexp(math.ulp(0.0), doublings)
    xy[:] = np.ldexp(points, doublings)
    log_unit = exponent + doublings * math.log10(2)
    return ExactCoordinates(xy, digits, shifts, exponent, False, EPSILON, MIN_ERROR + subnormal_error, log_unit)


def select_sites(coords: ExactCoordinates, sites: Ints) -> ExactCoordinates:
    """Return the coordinates of some of the sites."""
    return coords._replace(xy=coords.xy[sites], digits=coords.digits[sites], shifts=coords.shifts[sites])


def scale_axes(coords: ExactCoordinates, x_power: int, y_power: int) -> ExactCoordinates:
    """Return the coordinates with each axis multiplied by a power of ten, to no more than the other's range."""
    if not (x_power or y_power):
        return coords
    factors = np.array([float(10**x_power), float(10**y_power)])
    return coords._replace(
        xy=coords.xy * factors,
        shifts=coords.shifts + np.array([x_power, y_power]),
        on_lattice=False,
        relative_error=coords.relative_error + 4 * EPSILON,  # the factor and the product are each rounded once
        absolute_error=coords.absolute_error * float(factors.max()),
    )


def integer_points(coords: ExactCoordinates, sites: Ints | Iterable[int]) -> list[tuple[int, int]]:
    """Return sites as Python integers, in units of `unit(coords)`."""
    rows = sites if isinstance(sites, np.ndarray) else list(sites)
    pairs = zip(coords.digits[rows].tolist(), coords.shifts[rows].tolist(), strict=True)
    return [(x * 10**x_shift, y * 10**y_shift) for (x, y), (x_shift, y_shift) in pairs]


def unit(coords: ExactCoordinates) -> Fraction:
    return times_power_of_ten(1, 1, coords.exponent)


def times_power_of_ten(numerator: int, denominator: int, power: int) -> Fraction:
    return Fraction(numerator * 10**power, denominator) if power >= 0 else Fraction(numerator, denominator * 10**-power)


def warm_up_coordinates() -> None:
    """Compile both ways of reading decimals."""
    exact_coordinates(np.array([(1 / 3, 1e50)]))


@jitable
def read_lattice(values: Floats, digits: Ints, shifts: Ints, xy: Points) -> int:
    """Fill in the coordinates of short decimals, for kernels. Return their decimal places, or −1 for any others."""
    places = _read_short_decimals(values, digits.reshape(-1))
    return places if places >= 0 and _fill_lattice(digits, shifts, xy) else -1


@kernel
def _read_short_decimals(values: Floats, digits: Ints) -> int:
    """Return the fewest decimal places that write every value in 15 digits, or −1. Such a decimal is unique."""
    scale = 1.0
    for places in range(23):  # the powers of ten that floats hold exactly
        for i in range(len(values)):
            integer = np.rint(values[i] * scale)
            if abs(integer) >= 1e15:
                return -1
            if integer / scale != values[i]:
                break
            digits[i] = int(integer)
        else:
            return places
        scale *= 10
    return -1


@kernel
def _read_decimals(text: NDArray[np.uint8], digits: Ints, shifts: Ints) -> int:
    """Read a JSON list of floats as digits · 10^(shift + exponent), and return the exponent."""
    at = 0
    exponent = 1000  # above that of any float
    for i in range(len(digits)):
        at, number, power = _read_digits(text, at + 1)
        if text[at] == _EXPONENT:
            at, written_power, _ = _read_digits(text, at + 1)
            power += written_power
        while number and number % 10 == 0:
            number, power = number // 10, power + 1
        digits[i], shifts[i] = number, power
        if number:
            exponent = min(exponent, power)
    for i in range(len(digits)):
        shifts[i] = shifts[i] - exponent if digits[i] else 0
    return exponent


@kernel
def _read_digits(text: NDArray[np.uint8], at: int) -> tuple[int, int, int]:
    """Read a number like −1.25, and return where it ends, −125 and −2."""
    sign, number, power, past_point = 1, 0, 0, 0
    while True:
        if _ZERO <= text[at] <= _NINE:
            number, power = 10 * number + int(np.int64(text[at]) - _ZERO), power - past_point
        elif text[at] == _POINT:
            past_point = 1
        elif text[at] == _MINUS:
            sign = -1
        else:
            return at, sign * number, power
        at += 1


@kernel
def _fill_lattice(digits: Ints, shifts: Ints, xy: Points) -> bool:
    """Write the sites as integers counted from the first site, and return whether floats hold them exactly."""
    for axis in range(2):
        origin = 0
        for site in range(len(xy)):
            integer = digits[site, axis]
            for _ in range(shifts[site, axis]):
                if abs(integer) > 10**17:
                    return False
                integer *= 10
            if site == 0:
                origin = integer
            if abs(integer - origin) > 2**51:
                return False
            xy[site, axis] = integer - origin
    return True
