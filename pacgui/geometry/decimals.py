"""A region's parameters as decimals: rounding them, and writing them out without loss."""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, ROUND_UP, Context, Decimal
from fractions import Fraction
from itertools import cycle

from pacgui.geometry.exact import exact

FLOAT_DIGITS = 17  # enough to tell any two floats apart
_MOST_DIGITS = 60


def _decimal(value: Fraction, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    return Context(digits, rounding).divide(Decimal(value.numerator), Decimal(value.denominator))


def rounded(value: Fraction, digits: int) -> Fraction:
    """Return `value` to `digits` significant digits."""
    return Fraction(_decimal(value, digits))


def rounded_ends(ends: Sequence[float], digits: int, starts_inside: bool = False) -> list[tuple[float, ...]]:
    """Round the ends of intervals to the nearest, and outward, which keeps the points that a tightest fit ends on."""

    def all_rounded(*modes: str) -> tuple[float, ...]:
        return tuple(
            float(_decimal(exact(end), digits, mode)) + 0.0 if math.isfinite(end) else end
            for end, mode in zip(ends, cycle(modes))
        )

    outward = (ROUND_CEILING, ROUND_FLOOR) if starts_inside else (ROUND_FLOOR, ROUND_CEILING)
    return list(dict.fromkeys([all_rounded(ROUND_HALF_EVEN), all_rounded(*outward)]))


def rounded_root(square: Fraction, digits: int, upward: bool = False) -> Fraction:
    root = Fraction(_decimal(square, _MOST_DIGITS).sqrt(Context(_MOST_DIGITS)))
    return Fraction(_decimal(root, digits, ROUND_UP if upward else ROUND_HALF_EVEN))


def written(value: Fraction | float) -> str:
    """Return `value` exactly: as a decimal if it has one of reasonable length, and otherwise as a fraction."""
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "−∞"
    value = value if isinstance(value, Fraction) else exact(value)
    decimal = _decimal(value, _MOST_DIGITS).normalize(Context(_MOST_DIGITS))
    if Fraction(decimal) != value:
        text = f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"  # str() refuses very long integers
    else:
        text = format(decimal, "f" if -7 < decimal.adjusted() < 16 else "e")
    return text.replace("-", "−").replace("e+", "e")


def written_root(square: Fraction) -> str:
    root = rounded_root(square, 2 * FLOAT_DIGITS)
    return written(root) if root**2 == square else f"√({written(square)})"
