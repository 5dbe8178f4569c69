"""What it takes for a region to be a member of each class."""

import re
from fractions import Fraction
from itertools import combinations, pairwise

from pacgui.geometry.regions import (
    Annulus,
    Disk,
    Empty,
    HalfPlane,
    Intervals,
    PointSet,
    Polygon,
    Polynomial,
    Rectangle,
    Sine,
)


def _is_convex(polygon):
    corners = polygon.corners
    sides = pairwise((*corners, corners[0]))
    return all((c - a) * (y - b) >= (d - b) * (x - a) for (a, b), (c, d) in sides for x, y in corners) and all(
        p != q for p, q in combinations(corners, 2)
    )


def _is_threshold(region):
    return isinstance(region, Intervals) and (len(region.ends), region.starts_inside, region.axis) == (1, False, 0)


def _on_grid(kind, coordinates, first):
    steps = [Fraction(repr(coordinate)) / Fraction(repr(kind.step)) for coordinate in coordinates]
    return all(step.denominator == 1 and first <= step <= kind.count for step in steps)


def _is_bounded_union(kind, region):
    return not region.starts_inside and len(region.ends) in range(2, 2 * kind.k + 1, 2)


def _term_names(polynomial):
    names = {f"x^{i}y^{j}" for (i, j), coefficient in polynomial.terms.items() if coefficient}
    return {re.sub(r".\^0|\^1", "", name) or "1" for name in names}


_RULES = {
    "circle": lambda kind, h: isinstance(h, Disk),
    "rectangle": lambda kind, h: isinstance(h, Rectangle),
    "half-plane": lambda kind, h: isinstance(h, HalfPlane),
    "triangle": lambda kind, h: isinstance(h, Polygon) and len(h.corners) <= 3 and _is_convex(h),
    "convex": lambda kind, h: isinstance(h, Polygon) and _is_convex(h),
    "stump": lambda kind, h: isinstance(h, Intervals) and len(h.ends) == 1,
    "centered-circle": lambda kind, h: isinstance(h, Disk) and h.x == h.y == 0,
    "polynomial": lambda kind, h: isinstance(h, HalfPlane) or (isinstance(h, Polynomial) and h.degree <= kind.degree),
    "dudley": lambda kind, h: isinstance(h, Polynomial) and _term_names(h) <= set(kind.terms),
    "ring": lambda kind, h: isinstance(h, Annulus),
    "sine": lambda kind, h: isinstance(h, Sine) and 0 <= h.frequency <= Fraction(repr(kind.max_frequency)),
    "memorizer": lambda kind, h: isinstance(h, PointSet),
    "threshold": lambda kind, h: _is_threshold(h),
    "two-sided-threshold": lambda kind, h: isinstance(h, Intervals) and h.axis == 0 and len(h.ends) <= 1,
    "intervals": lambda kind, h: isinstance(h, Intervals) and h.axis == 0 and _is_bounded_union(kind, h),
    "polynomial-1d": lambda kind, h: isinstance(h, Intervals) and h.axis == 0 and len(h.ends) <= kind.degree,
    "grid-threshold": lambda kind, h: _is_threshold(h) and _on_grid(kind, h.ends, first=1),
    "grid-rectangle": lambda kind, h: isinstance(h, Rectangle) and _on_grid(kind, h.box, first=0),
}


def is_member(kind, region):
    """The empty region stands for a member that misses every point, which some classes lack."""
    has_empty = kind.size is None and kind.name != "sine" and "1" in kind.options.get("terms", "1")
    return has_empty if isinstance(region, Empty) else _RULES[kind.name](kind, region)
