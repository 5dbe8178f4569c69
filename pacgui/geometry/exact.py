"""Exact arithmetic on coordinates.

A coordinate is a float64 that means its `repr` decimal: 0.1 is one tenth, as typed, not the binary number beside it.
"""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from math import comb, lcm
from typing import TypeAlias

import numpy as np

from pacgui.geometry.points import Mask, Points

Terms: TypeAlias = dict[tuple[int, int], Fraction]  # (i, j) → the coefficient of x^i y^j
ExactPoint: TypeAlias = tuple[Fraction, Fraction]


def _ratio(coordinate: float) -> tuple[int, int]:
    return Decimal(repr(float(coordinate))).as_integer_ratio()


def exact(coordinate: float) -> Fraction:
    """Return the decimal that `coordinate` means."""
    return Fraction(*_ratio(coordinate))


def is_nonnegative(terms: Terms, points: Points) -> Mask:
    """Return where a polynomial is ≥ 0, exactly.

    Floats decide each point whose value exceeds its rounding error; integers decide the few that remain.
    """
    denominator = lcm(*(coefficient.denominator for coefficient in terms.values()))
    whole = {power: c.numerator * (denominator // c.denominator) for power, c in terms.items() if c}
    if not whole:
        return np.ones(len(points), dtype=np.bool_)
    largest = max(map(abs, whole.values()))
    degree = max(i + j for i, j in whole)
    x, y = points.T
    value, size = np.zeros(len(points)), np.zeros(len(points))
    with np.errstate(all="ignore"):
        for (i, j), coefficient in whole.items():
            term = np.full(len(points), coefficient / largest)
            for factor in (x,) * i + (y,) * j:
                term *= factor
            value += term
            size += np.abs(term)
        underflow = 1e-300 * np.abs(points).max(initial=1.0) ** degree
        decided = np.abs(value) > (len(whole) + 2 * degree + 2) * 2.0**-52 * size + underflow
    result: Mask = value > 0
    for row in np.flatnonzero(~decided):
        (a, b), (c, d) = _ratio(x[row]), _ratio(y[row])
        u, v, w = a * d, c * b, b * d
        result[row] = sum(k * u**i * v**j * w ** (degree - i - j) for (i, j), k in whole.items()) >= 0
    return result


def substituted(terms: Terms, origin: ExactPoint, unit: ExactPoint) -> Terms:
    """Return the polynomial q(u, v) = p(origin + unit·(u, v))."""
    result: Terms = defaultdict(Fraction)
    for (i, j), coefficient in terms.items():
        for a in range(i + 1):
            along_x = coefficient * comb(i, a) * unit[0] ** a * origin[0] ** (i - a)
            for b in range(j + 1):
                result[a, b] += along_x * comb(j, b) * unit[1] ** b * origin[1] ** (j - b)
    return dict(result)
