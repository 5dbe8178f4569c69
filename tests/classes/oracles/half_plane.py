"""Brute force for half-planes, in rational arithmetic."""

from itertools import combinations, product

from tests.classes.oracles.scaling import in_integers


def realizable(positives, negatives):
    """If a line parts the labels, so does one across the shortest segment between their hulls.

    That segment joins two points, or is normal to the line through two.
    """
    if not positives or not negatives:
        return True
    positives, negatives = in_integers(positives, negatives)
    normals = [(p[0] - q[0], p[1] - q[1]) for p, q in product(positives, negatives)]
    for p, q in [*combinations(positives, 2), *combinations(negatives, 2)]:
        normals += [(p[1] - q[1], q[0] - p[0]), (q[1] - p[1], p[0] - q[0])]
    return any(min(a * x + b * y for x, y in positives) > max(a * x + b * y for x, y in negatives) for a, b in normals)
