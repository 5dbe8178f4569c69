"""Signs of combinations of monomials, by Fourier–Motzkin elimination of one coefficient after another."""

import re
from fractions import Fraction
from functools import cache
from math import prod

from tests.classes.oracles.polynomial import dependencies
from tests.classes.oracles.scaling import in_integers


@cache
def _value(term, x, y):
    factors = re.findall(r"([xy])\^?(\d?)", term)
    return prod(({"x": x, "y": y}[name] ** int(power or 1) for name, power in factors))


@cache
def _are_independent(points, terms):
    return not dependencies([[Fraction(_value(term, *point)) for term in terms] for point in points])


def realizable(positives, negatives, terms):
    positives, negatives = in_integers(positives, negatives)  # which multiplies each term by a positive number
    # Each constraint is a row whose product with the coefficients is > 0 if it is strict, and otherwise ≥ 0.
    constraints = [([_value(term, *point) for term in terms], False) for point in positives]
    constraints += [([-_value(term, *point) for term in terms], True) for point in negatives]
    if not negatives or _are_independent(tuple(sorted(positives + negatives)), tuple(terms)):
        return True
    for _ in terms:
        above, below = ([each for each in constraints if sign * each[0][0] > 0] for sign in (1, -1))
        constraints = [(row[1:], is_strict) for row, is_strict in constraints if not row[0]] + [
            ([a * -low[0] + b * high[0] for a, b in zip(high[1:], low[1:], strict=True)], first or second)
            for high, first in above
            for low, second in below
        ]
    return not any(is_strict for _, is_strict in constraints)
