"""The polynomial of largest margin, in floats: a hard-margin support vector machine. It proves nothing.

Idea. This reduces to non-negative least squares (NNLS). Append a 1 to each site's signed monomials, and find the
combination of these rows, with multipliers ≥ 0, that is nearest to the target (0, …, 0, 1). The residual is orthogonal
to the rows in use, the support vectors, and has a product ≤ 0 with every other row. Negated, and without its last
entry, it is the polynomial. If the residual is 0, the support vectors cancel, and no polynomial separates the sites.

Method. Lawson and Hanson's active-set method adds the row along which the residual falls fastest, projects the target
onto the rows in use (the *passive set*), and removes any whose multiplier would turn negative. Unlike a library's, this
one releases the GIL, and keeps the residual accurate where margins are below the square root of the rounding error.

Cost. An iteration takes O(rows · monomials), and a cubic term in the monomials when a row leaves.
"""

import math
from functools import cache

import numpy as np

from pacgui.classes.solvers.kernels.kernel import kernel
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.polynomials.monomials import pay
from pacgui.geometry.monomials import Powers, degree_of
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

_WORKING_ROWS, _NEW_ROWS = 512, 128  # in the first working set, and added by a round
_MAX_ROUNDS = 40
_TOLERANCE = 1e-15  # a few roundings


def max_margin(signed: Floats, powers: Powers, budget: Budget) -> tuple[Floats, Ints]:
    """Return the coefficients of largest margin on columns of signed monomials, and the support vectors' indices.

    Many columns are solved by constraint generation: a working set grows by columns that violate its margin.
    """
    terms, count = signed.shape
    scales = _kernel_scales(powers)
    working = np.arange(0, count, 1 + count // _WORKING_ROWS)
    for _ in range(_MAX_ROUNDS):
        pay(budget, 50_000 + terms * (terms * (len(working) + 20 * terms) + count))
        rows = np.ones((len(working), terms + 1))
        rows[:, :-1] = signed[:, working].T * scales
        residual, passive = _nnls(rows)
        direction, support = -residual[:-1] * scales, working[passive]
        if len(working) == count or len(support) > terms:
            break
        margins = np.einsum("i,in->n", direction, signed)
        least = margins[working].min()
        violated = np.flatnonzero(margins < (1 - 1e-9) * least)
        if least <= 0 or not len(violated):
            break
        if len(violated) > _NEW_ROWS:
            # Take half from the worst, and half evenly from all.
            worst = violated[np.argpartition(margins[violated], _NEW_ROWS // 2)[: _NEW_ROWS // 2]]
            violated = np.union1d(worst, violated[:: 2 * len(violated) // _NEW_ROWS])
        working = np.concatenate([working, violated])
    return direction, support


@cache
def _kernel_scales(powers: Powers) -> Floats:
    """Scale the monomials as the kernel (1 + p·q)^degree does, so that margins favor no direction in the plane."""
    return np.sqrt([math.comb(degree_of(powers), i + j) * math.comb(i + j, i) for i, j in powers])


@kernel
def _nnls(rows: Floats) -> tuple[Floats, Ints]:
    """Solve the non-negative least squares problem. Return the residual and the passive set."""
    size = rows.shape[1]
    passive, multipliers, trial = np.empty(size, dtype=np.int64), np.empty(size), np.empty(size)
    q, r = np.empty((size + 1, size)), np.empty((size + 1, size))  # a QR factorization, with a last row for the target
    count = factored = 0
    for _ in range(50 * size):  # rounding can make the method cycle
        _project(rows, passive, factored, count, q, r, trial)
        leaving = _step_toward(multipliers, trial, count)
        if leaving >= 0:
            count, factored = count - 1, leaving
            for i in range(leaving, count):
                passive[i], multipliers[i] = passive[i + 1], multipliers[i + 1]
            continue
        entering = _entering_row(rows, q[size]) if count < size else -1
        if entering < 0:
            break
        passive[count], multipliers[count] = entering, 0.0
        count, factored = count + 1, count
    return q[size], passive[:count]


@no_alloc_kernel
def _project(rows: Floats, passive: Ints, factored: int, count: int, q: Floats, r: Floats, trial: Floats) -> None:
    """Solve least squares on the passive set. Write the multipliers to `trial`, and the residual to `q`'s last row.

    The first `factored` rows of the QR factorization are still valid, and are kept.
    """
    size = rows.shape[1]
    for i in range(factored, count):
        for term in range(size):
            q[i, term] = rows[passive[i], term]
        _orthogonalize(q[i], q, i, r[i])
        r[i, i] = np.sqrt(_dot(q[i], q[i])) + 1e-150  # never 0, even for a dependent row
        for term in range(size):
            q[i, term] /= r[i, i]
    for term in range(size):
        q[size, term] = term == size - 1
    _orthogonalize(q[size], q, count, r[size])
    for i in range(count - 1, -1, -1):
        value = r[size, i]
        for later in range(i + 1, count):
            value -= r[later, i] * trial[later]
        trial[i] = value / r[i, i]


@no_alloc_kernel
def _orthogonalize(vector: Floats, q: Floats, count: int, r: Floats) -> None:
    """Orthogonalize a vector against the first rows of `q`, by Gram–Schmidt. A second pass removes rounding errors."""
    for is_second_pass in range(2):
        for i in range(count):
            component = _dot(vector, q[i])
            r[i] = r[i] + component if is_second_pass else component
            for term in range(len(vector)):
                vector[term] -= component * q[i, term]


@no_alloc_kernel
def _step_toward(multipliers: Floats, trial: Floats, count: int) -> int:
    """Move the multipliers toward `trial` until one reaches 0, and return which, or −1 if none does."""
    leaving, step = -1, 1.0
    for i in range(count):
        if trial[i] < 0 and multipliers[i] <= step * (multipliers[i] - trial[i]):
            leaving, step = i, multipliers[i] / (multipliers[i] - trial[i])
    for i in range(count):
        multipliers[i] += step * (trial[i] - multipliers[i])
    return leaving


@no_alloc_kernel
def _entering_row(rows: Floats, residual: Floats) -> int:
    """Return the row with the largest product with the residual, or −1 if rounding could explain every product."""
    length = np.sqrt(_dot(residual, residual))
    best, most = -1, _TOLERANCE * len(residual) * length
    for i in range(len(rows) if length > _TOLERANCE else 0):
        product = _dot(rows[i], residual)
        if product > most:
            best, most = i, product
    return best


@no_alloc_kernel
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for i in range(len(first)):
        total += first[i] * second[i]
    return total
