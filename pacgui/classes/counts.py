"""Closed forms that growth functions are made of."""

from math import comb


def sauer(m: int, d: int) -> int:
    """Return Φ_d(m), the number of subsets of m points with at most d members."""
    return 1 << m if m <= d else sum(comb(m, i) for i in range(d + 1))


def cover(m: int, p: int) -> int:
    """Return Cover's count of the sign patterns that a p-dimensional space of functions has on m generic points."""
    return 2 * sauer(m - 1, p - 1) if m else 1
