from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement


@cache
def _spans_holding(coordinate, step, count):
    lines = [i * Fraction(repr(step)) for i in range(count + 1)]
    return {i for i, (low, high) in enumerate(combinations_with_replacement(lines, 2)) if low <= coordinate <= high}


def realizable(positives, negatives, step, count):
    """Try every pair of a span along x and a span along y."""

    def negatives_let_in(axis):
        spans = set(range((count + 1) * (count + 2) // 2))
        spans = spans.intersection(*(_spans_holding(point[axis], step, count) for point in positives))
        holding = [_spans_holding(point[axis], step, count) for point in negatives]
        return {frozenset(i for i, held in enumerate(holding) if span in held) for span in spans}

    along_x, along_y = negatives_let_in(0), negatives_let_in(1)
    return any(a.isdisjoint(b) for a in along_x for b in along_y)
