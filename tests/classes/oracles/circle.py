"""Brute force for circles, in rational arithmetic."""

from fractions import Fraction
from itertools import product

from tests.classes.oracles.scaling import in_integers


def realizable(positives, negatives):
    """Some center (x, y) must be nearer to every positive p than to every negative q.

    Each such condition is linear, a·x + b·y + c > 0. Fourier–Motzkin elimination decides whether all can hold.
    """
    positives, negatives = in_integers(positives, negatives)
    rows = {
        (2 * (px - qx), 2 * (py - qy), qx * qx + qy * qy - px * px - py * py)
        for (px, py), (qx, qy) in product(positives, negatives)
    }
    rows = [row[1:] for row in rows if row[0] == 0] + [
        (up[1] * -down[0] + down[1] * up[0], up[2] * -down[0] + down[2] * up[0])
        for up, down in product(rows, rows)
        if up[0] > 0 > down[0]
    ]
    lows = [Fraction(-c, b) for b, c in rows if b > 0]
    highs = [Fraction(-c, b) for b, c in rows if b < 0]
    return all(c > 0 for b, c in rows if b == 0) and (not lows or not highs or max(lows) < min(highs))
