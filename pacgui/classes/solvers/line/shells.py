"""Sites in order of their distance from the origin.

Idea. Floats sort the sites into shells. Sites in different shells are certainly at different distances; within a shell,
rounding hides the order. Exact arithmetic splits a shell on request.

Invariant. Sites of equal rank are taken or left together, and a lower rank means a smaller exact distance.
"""

from decimal import Context, Decimal
from fractions import Fraction

import numpy as np

from pacgui.classes.solvers.base import Sites, TieRule
from pacgui.classes.solvers.line.margins import default_gap, halfway
from pacgui.classes.solvers.line.sign_changes import ranks
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.work import UNLIMITED_WORK, Budget, Stop, Stopped

_EXACT = Context(prec=1400)  # more digits than any sum of two squared floats has
_BATCH = 1000  # sites measured exactly between two looks at the budget
_WORK_PER_SITE = 5000


def _distances(points: Points) -> Floats:
    return np.hypot(points[:, 0], points[:, 1])


def _clearly_below(near: Floats, far: Floats) -> Mask:
    """Return where two rounded distances differ by more than rounding can explain."""
    # With ε = 2⁻⁵³, a coordinate is within a factor 1 ± ε of its decimal, and hypot adds an ulp, or 2ε. Two distances
    # and this test's two roundings make 8ε, and 2⁻⁴⁸ is 32ε. Subnormals add a few times 2⁻¹⁰⁷⁴, far below 1e-320.
    return near < far * (1 - 2.0**-48) - 1e-320


def _squared_distances(points: Points) -> list[Decimal]:
    decimals = ((Decimal(repr(x)), Decimal(repr(y))) for x, y in points.tolist())
    return [_EXACT.fma(x, x, _EXACT.multiply(y, y)) for x, y in decimals]


def shells(points: Points) -> Ints:
    distances = _distances(points)
    order = distances.argsort()
    shell = np.zeros(len(points), dtype=np.int64)
    shell[order[1:]] = _clearly_below(distances[order[:-1]], distances[order[1:]]).cumsum()
    return shell


def split_shells(points: Points, shell: Ints, to_split: Mask, budget: Budget) -> Ints | None:
    """Return ranks that are exact within the shells `to_split`, or None if the budget runs out."""
    rows = np.flatnonzero((to_split & (np.bincount(shell) > 1))[shell])
    if not len(rows):
        return shell
    squares: list[Decimal] = []
    for start in range(0, len(rows), _BATCH):
        batch = points[rows[start : start + _BATCH]]
        if not budget.spend(_WORK_PER_SITE * len(batch)):
            return None
        squares += _squared_distances(batch)
    refined = shell * len(points)
    refined[rows] += ranks(np.array(squares))
    return ranks(refined)


def exact_ranks(sites: Sites, stop: Stop) -> Ints:
    shell = sites.prepared(shells)
    rank = split_shells(sites.points, shell, np.bincount(shell) > 0, Budget.of(UNLIMITED_WORK, stop))
    if rank is None:
        raise Stopped
    return rank


def _extreme_square(points: Points, distances: Floats, is_farthest: bool) -> Fraction:
    if is_farthest:
        return Fraction(max(_squared_distances(points[~_clearly_below(distances, distances.max())])))
    return Fraction(min(_squared_distances(points[~_clearly_below(distances.min(), distances)])))


def squared_radius(held: Points, beyond: Points, tie_rule: TieRule, outward: bool = True) -> Fraction:
    """Return a circle about the origin between the `held` sites and those `beyond` them, outward or else inward."""
    distances, others = _distances(held), _distances(beyond)
    if outward:
        last = distances.max()
        following = others.min() if len(others) else last + default_gap(last, 0.0)
    else:
        last, following = distances.min(), others.max(initial=0.0)
    if tie_rule == "balanced" and _clearly_below(min(last, following), max(last, following)):
        return exact(halfway(last, following)) ** 2
    tightest = _extreme_square(held, distances, outward)
    if tie_rule == "balanced" and len(beyond):
        return (tightest + _extreme_square(beyond, others, not outward)) / 2
    return tightest
