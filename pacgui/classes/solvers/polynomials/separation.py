"""Is there a polynomial with given signs on given sites? Either answer comes with a proof.

Idea. Adding a small constant to a polynomial makes all its signs strict. By Gordan's theorem, either some coefficients
are positive on every signed row of monomials, or a convex combination of the rows is zero. By Carathéodory's, that
takes at most one more row than there are monomials. Those rows are an *infeasible subsystem*: every polynomial errs on
one of them.

Without a constant term, a + may have to lie on the boundary, where the value is 0. Motzkin's theorem then takes the
place of Gordan's: the combination that is zero must give some weight to a −.

The search for the largest margin finds one or the other in floats, and error bounds usually make that a proof.
Otherwise the simplex method decides in integers, starting from the support vectors.
"""

from itertools import islice
from operator import mul
from typing import NamedTuple

import numpy as np

from pacgui.classes.solvers.budgeting import shuffled
from pacgui.classes.solvers.polynomials.max_margin import max_margin
from pacgui.classes.solvers.polynomials.monomials import ROUNDING, Coefficients, Lift, pay
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.work import Budget

_PROOF_WORK = 4000  # per monomial


class InfeasibleSubsystem(NamedTuple):
    sites: Ints


_Certificate = Coefficients | InfeasibleSubsystem


def separate(lift: Lift, sites: Ints, weights: Ints, budget: Budget) -> _Certificate:
    """Return a polynomial that labels each of `sites` as its weight does, or an infeasible subsystem of them.

    With a constant term, the polynomial is 0 at none of them. Raises OutOfWork.
    """
    if not len(sites):
        return [0] * len(lift)
    rows = np.take(lift.monomials, sites, axis=1) * np.sign(weights[sites])
    direction, support = max_margin(rows, lift.powers, budget)
    pay(budget, _PROOF_WORK * len(lift))
    if _is_strict(lift, weights[sites[support]]).any() and _is_proven_infeasible(rows[:, support], lift.error):
        return InfeasibleSubsystem(sites[support])
    # One `lift.error` is for the margins and one for `to_integers`. The bound must be far too large to underflow.
    if np.einsum("i,in->n", direction, rows).min() > 2 * lift.error * float(np.abs(direction).sum()) > 1e-300:
        return lift.to_integers(direction)
    return _simplex(lift, sites, weights, sites[support].tolist(), budget)


def _is_strict(lift: Lift, weights: Ints) -> Mask:
    """Return at which sites the value must not be 0."""
    return (weights < 0) | lift.has_constant


def _is_proven_infeasible(rows: Floats, error: float) -> bool:
    """Return whether 0 is proven to be inside the simplex on these columns, each entry within `error` of the truth.

    Let M be the true columns over a row of ones, so that the barycentric coordinates of 0 solve Mx = (0, …, 0, 1). Let
    R be the float inverse, and r its last column. Then x − r = (I − RM) x. So if ‖I − RM‖ ≤ α < 1 in the maximum norm,
    M is invertible and ‖x − r‖ ≤ ‖r‖ α / (1 − α).

    `alpha` is the computed norm, plus ‖R‖ n `error` for the n ≤ 16 entries in a row of M, plus ‖R‖ n ROUNDING for the
    sums of n products, which round by 16ε. The final test implies α < 1/3, so ‖x − r‖ < 1.5 α ‖r‖ and x > 0. The spare
    factor of 2 covers the rounding of `alpha` itself.
    """
    terms, count = rows.shape
    if count != terms + 1 or error > 1:
        return False
    system = np.vstack([rows, np.ones(count)])
    try:
        inverse = np.linalg.inv(system)
    except np.linalg.LinAlgError:
        return False
    norm = np.abs(inverse).sum(axis=1).max()
    if not norm < 1 / ROUNDING:
        return False
    alpha = np.abs(np.eye(count) - inverse @ system).sum(axis=1).max() + norm * count * (error + ROUNDING)
    return bool(inverse[:, -1].min() > 3 * alpha * np.abs(inverse[:, -1]).max())


def _simplex(lift: Lift, sites: Ints, weights: Ints, new_sites: list[int], budget: Budget) -> _Certificate:
    """Seek a combination of the signed rows that is 0, by phase one of the revised simplex method.

    Its multipliers are ≥ 0, and those of the strict sites add up to 1.

    `inverse` is the inverse of the basis times its determinant, so it stays integer; its last column holds the basic
    variables. If no row can enter while artificial variables remain, the dual prices are a separating polynomial. Rows
    are generated only as they violate it, and the lexicographic choice of the leaving row rules out cycling.
    """
    size = len(lift) + 1
    inverse, determinant = [[int(i == j) for j in range(size)] for i in range(size)], 1
    basis: list[int | None] = [None] * size  # a site, or None for an artificial variable
    pool: dict[int, list[int]] = {}
    while True:
        are_strict = _is_strict(lift, weights[new_sites]).tolist()
        for site, row, is_strict in zip(new_sites, lift.rows(new_sites), are_strict, strict=True):
            pool[site] = [*(row if weights[site] > 0 else (-entry for entry in row)), int(is_strict)]
        artificial = [row for row, site in zip(inverse, basis, strict=True) if site is None]
        if not any(row[-1] for row in artificial):
            return InfeasibleSubsystem(np.array([site for row, site in zip(inverse, basis, strict=True) if row[-1]]))
        prices = [sum(column) for column in zip(*artificial, strict=True)]
        words = 1 + max(map(abs, prices)).bit_length() // 200  # long integers take more work
        pay(budget, 20_000 + size * (150 * size * words * (1 + words // 4) + 60 * len(pool) * words))
        reduced_costs = {site: sum(map(mul, prices, row)) for site, row in pool.items()}
        entering = max(reduced_costs, key=reduced_costs.__getitem__, default=None)
        if entering is None or reduced_costs[entering] <= 0:
            coefficients = [-price for price in prices[:-1]]
            if not (new_sites := _violators(lift, coefficients, sites, weights, budget)):
                return coefficients
            continue
        new_sites = []
        column = [sum(map(mul, row, pool[entering])) for row in inverse]
        leaving = _leaving(inverse, column)
        inverse = _pivoted(inverse, column, leaving, determinant)
        basis[leaving], determinant = entering, column[leaving]


def _pivoted(inverse: list[list[int]], column: list[int], leaving: int, determinant: int) -> list[list[int]]:
    """Clear `column` but for the leaving row. The old determinant divides every entry exactly."""
    pivot, pivot_row = column[leaving], inverse[leaving]
    rows = []
    for row, entry in zip(inverse, column, strict=True):
        rows.append([(a * pivot - entry * b) // determinant for a, b in zip(row, pivot_row, strict=True)])
    rows[leaving] = pivot_row
    return rows


def _leaving(inverse: list[list[int]], column: list[int]) -> int:
    """The lexicographic ratio test: return the least row, read backward, over its positive entry in `column`."""
    best, *others = (i for i, entry in enumerate(column) if entry > 0)
    for i in others:
        pairs = zip(reversed(inverse[i]), reversed(inverse[best]), strict=True)
        if next(filter(None, (a * column[best] - b * column[i] for a, b in pairs))) < 0:
            best = i
    return best


def _violators(lift: Lift, coefficients: Coefficients, sites: Ints, weights: Ints, budget: Budget) -> list[int]:
    """Return a few of the sites where a polynomial lacks the sign that is asked for, unless there is none."""
    pay(budget, 50_000 + 2 * len(lift) * len(sites))
    estimates, error = lift.estimates(coefficients, sites)
    margins = estimates * np.sign(weights[sites])
    most = max(len(lift) // 2, 1)
    if len(wrong := sites[margins < -error]):
        return list({int(sites[margins.argmin()]), *shuffled(wrong)[:most].tolist()})
    values = lift.values(coefficients, shuffled(sites[margins <= error]), budget)
    is_strict = _is_strict(lift, weights)
    return list(islice((site for site, value in values if value * int(weights[site]) < int(is_strict[site])), most))
