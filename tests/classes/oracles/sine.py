"""Try every ω at which some sine is 0, and one ω between each two of those."""

from fractions import Fraction
from functools import cache
from itertools import pairwise


def is_positive(frequency, x):
    numerator, denominator = frequency.numerator * x.numerator, frequency.denominator * x.denominator
    return numerator % (2 * denominator) <= denominator


@cache
def _labelings(xs, top):
    zeros = sorted({Fraction(0), top, *(k / abs(x) for x in xs for k in range(1, int(top * abs(x)) + 1))})
    tried = zeros + [(a + b) / 2 for a, b in pairwise(zeros)]
    return {frozenset(x for x in xs if is_positive(frequency, x)) for frequency in tried}


def realizable(positives, negatives, max_frequency):
    xs = frozenset(x for x, _ in [*positives, *negatives])
    return frozenset(x for x, _ in positives) in _labelings(xs, Fraction(repr(max_frequency)))
