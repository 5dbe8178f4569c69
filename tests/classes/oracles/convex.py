"""Convex sets by brute force: a negative must lie in no triangle, segment or point spanned by positives."""

from itertools import combinations

from tests.classes.oracles.scaling import in_integers


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def on_segment(point, a, b):
    return turn(a, b, point) == 0 and min(a, b) <= point <= max(a, b)


def strictly_in_triangle(point, a, b, c):
    turns = turn(a, b, point), turn(b, c, point), turn(c, a, point)
    return min(turns) > 0 or max(turns) < 0


def realizable(positives, negatives):
    positives, negatives = in_integers(positives, negatives)
    return not any(
        any(on_segment(point, *ends) for ends in combinations(positives, 2))
        or any(strictly_in_triangle(point, *corners) for corners in combinations(positives, 3))
        for point in negatives
    )
