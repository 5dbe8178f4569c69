"""All the sign patterns of polynomials on a few sites, from the circuits of their rows of monomials.

Idea. A *circuit* is a minimal linear dependency. By Gordan's theorem, a labeling is impossible exactly when it agrees
in sign with a circuit, wherever that is not 0, and one of those signs is −. (A value of 0 counts as +, so a circuit of
+ alone, which needs a class without a constant term, rules nothing out.) With rank r, every circuit lies among some
r + 1 rows, and Cramer's rule gives it as their r × r minors with alternating signs.

Cost. Laplace expansion, one column at a time, gives all the minors of m rows in O(m 2^m) integer operations.
"""

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Ints
from pacgui.work import Stop


def independent_columns(rows: list[list[int]]) -> list[int]:
    """Return the columns that are no combination of earlier ones, by Bareiss's elimination in integers."""
    found, divisor = [], 1
    for column in range(len(rows[0]) if rows else 0):
        pivot = next((row for row in rows if row[0]), None)
        if pivot is None:
            rows = [row[1:] for row in rows]
            continue
        others = [row for row in rows if row is not pivot]
        rows = [[(a * pivot[0] - row[0] * b) // divisor for a, b in zip(row, pivot, strict=True)][1:] for row in others]
        found.append(column)
        divisor = pivot[0]
    return found


def sign_patterns(rows: list[list[int]], stop: Stop) -> Ints:
    """Return the realizable labelings as increasing bit masks."""
    count = len(rows)
    subsets = np.arange(1 << count)
    sizes = np.bitwise_count(subsets)
    minors = np.ones(len(subsets), dtype=object)  # of each subset of rows, on as many independent columns
    size = 0  # the rank of the columns so far
    for column in zip(*rows, strict=True):
        larger = subsets[sizes == size + 1]
        expanded = np.zeros(len(larger), dtype=object)
        for site, entry in enumerate(column):
            stop.check()
            for sign, chosen in _cofactor_signs(larger, site):
                expanded[chosen] += sign * entry * minors[larger[chosen] ^ 1 << site]
        if expanded.any():
            minors[larger], size = expanded, size + 1

    larger = subsets[sizes == size + 1]
    positive, negative = np.zeros_like(larger), np.zeros_like(larger)
    for site in range(count):
        for sign, chosen in _cofactor_signs(larger, site):
            signs = sign * np.sign(minors[larger[chosen] ^ 1 << site]).astype(np.int64)
            positive[chosen[signs > 0]] |= 1 << site
            negative[chosen[signs < 0]] |= 1 << site
    realizable = np.ones(len(subsets), dtype=np.bool_)
    _rule_out(np.unique(positive << count | negative), count, realizable)
    return np.flatnonzero(realizable)


def _cofactor_signs(subsets: Ints, site: int) -> list[tuple[int, Ints]]:
    """Return the subsets that have `site` at an even position, with +1, and at an odd position, with −1."""
    holds, is_odd = subsets >> site & 1 > 0, np.bitwise_count(subsets & ((1 << site) - 1)) & 1 > 0
    return [(1, np.flatnonzero(holds & ~is_odd)), (-1, np.flatnonzero(holds & is_odd))]


@no_alloc_kernel
def _rule_out(circuits: Ints, count: int, realizable: NDArray[np.bool_]) -> None:
    """Clear each labeling that agrees with a circuit or its negative. A circuit is two masks of `count` bits."""
    all_sites = (1 << count) - 1
    for circuit in circuits:
        positive, negative = circuit >> count, circuit & all_sites
        others = free = all_sites & ~(positive | negative)
        while circuit:
            if negative:
                realizable[positive | others] = False
            if positive:
                realizable[negative | others] = False
            if not others:
                break
            others = (others - 1) & free  # the next smaller subset
