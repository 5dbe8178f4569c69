"""Integers are ten times as quick as fractions."""

from math import lcm


def in_integers(*point_lists):
    """Return the lists with all points scaled alike, for a class that scaling leaves as it is."""
    scale = lcm(*(value.denominator for points in point_lists for point in points for value in point))
    return [
        [tuple(value.numerator * (scale // value.denominator) for value in point) for point in points]
        for points in point_lists
    ]
