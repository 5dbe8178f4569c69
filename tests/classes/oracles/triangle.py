"""Bounded triangles by brute force over the outward normals of their sides.

A side with a given normal can keep out the negatives that lie farther along it than every positive. That set changes
only where the normal is square to the line from a positive to a negative, so three normals between each two such
directions cover every case, including sides that must be nearly parallel.
"""

from fractions import Fraction
from itertools import pairwise

from tests.classes.oracles.scaling import in_integers


def _direction(position):
    """Walk counterclockwise around the diamond |x| + |y| = 1, a quarter turn for each unit."""
    quarter, share = divmod(position % 4, 1)
    x, y = share.denominator - share.numerator, share.numerator
    return [(x, y), (-y, x), (-x, -y), (y, -x)][quarter]


def _position(x, y):
    share = Fraction(y, abs(x) + abs(y))
    return share % 4 if x >= 0 else 2 - share


def realizable(positives, negatives):
    if not positives or not negatives:
        return True
    inner, outer = in_integers(positives, negatives)
    walls = {(_position(y - v, u - x) + half) % 4 for x, y in inner for u, v in outer for half in (0, 2)}
    ordered = sorted(walls)
    positions = [low + (high - low) * k / 4 for low, high in pairwise([*ordered, ordered[0] + 4]) for k in (1, 2, 3)]
    kept_out = []
    for a, b in map(_direction, positions):
        reach = max(a * x + b * y for x, y in inner)
        kept_out.append(sum(1 << i for i, (x, y) in enumerate(outer) if a * x + b * y > reach))

    count, everyone = len(positions), (1 << len(outer)) - 1
    half = count // 2  # normal i + half is the opposite of normal i
    for i in range(half):
        thirds = set()
        for j in range(i + 1, i + half):
            if j > i + 1 and j + half - 1 < count:
                thirds.add(kept_out[j + half - 1])
            if any(kept_out[i] | kept_out[j] | third == everyone for third in thirds):
                return True
    return False
