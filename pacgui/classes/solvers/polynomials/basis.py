"""A basis of the polynomials in which the sites' rows point evenly in all directions, and those rows as integers.

Idea. Boxes of coefficients decide sites quickly only if no direction matters far less than another, and among monomials
some do: x² and x⁴ are much alike. Neither a change of basis nor a positive factor on a row changes which labelings
there are. So we scale the rows to length 1 and whiten them, a few times in turn (Forster's transform). Floats choose
the basis. They need no accuracy for that, since any basis will do, and its polynomials are kept as exact integers.

Whitening magnifies the rounding of the rows. Where it would do so too much, as for sites on or near one line or conic,
the rows are computed again in the new basis, exactly. Monomials that depend on the others at these sites are dropped.

Error bound. Let a row of floats have entries of size at most 1, each within δ of the truth. Its product with a row c of
the change of basis is then within (δ + ROUNDING) ‖c‖₁. A change is accepted only if those errors add up to at most
`_MAX_ERROR` times the length of the shortest new row. Scaling a row to `_LENGTH` and rounding its six entries adds less
than 4. So for coefficients of size at most 1, a value is within TABLE_ERROR of a positive multiple of the truth.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.polynomials.labelings import independent_columns
from pacgui.classes.solvers.polynomials.monomials import ROUNDING, Coefficients, Lift, pay
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

_LENGTH, _MAX_ERROR = 2.0**40, 2.0**-30
TABLE_ERROR = int(_LENGTH * _MAX_ERROR) + 8
_WHITENINGS, _WHITENED_SITES = 3, 2000
_MIN_VARIANCE = 1e-13  # as a share of the largest; less may be rounding alone
_MAX_EXACT_ROUNDS = 6
_ROUND_WORK, _FLOAT_SITE_WORK, _EXACT_SITE_WORK = 250_000, 100, 8000
_CHUNK = 256  # sites evaluated exactly between two looks at the budget


class Basis(NamedTuple):
    polynomials: NDArray[Any]  # a row of exact coefficients for each. At the sites, they span all the polynomials.
    table: Ints  # a row for each polynomial, and a column for each site; zeros only where all polynomials are 0

    def combination(self, amounts: Floats) -> Coefficients:
        """Return a positive multiple of a combination of the polynomials, to 60 bits of each amount, of size ≤ 1."""
        return list(_integers(amounts * 2.0**60) @ self.polynomials)


def even_basis(lift: Lift, sites: Ints, fit: Coefficients | None, budget: Budget) -> Basis:
    """Return a basis for a search, which is quicker if it is given a good `fit`. Raises OutOfWork."""
    polynomials = np.diag(np.array(lift.units(), dtype=object))
    floats, error = lift.monomials[:, sites], lift.error
    values = None if fit is None else lift.estimates(fit, sites)[0]
    for round_number in range(_MAX_EXACT_ROUNDS):
        pay(budget, _ROUND_WORK + _FLOAT_SITE_WORK * len(sites))
        change = _whitening(floats, values)
        whitened = np.einsum("ij,jn->in", change, floats)
        lengths = np.linalg.norm(whitened, axis=0)
        # Floats may underflow to 0, but exact rows are 0 only if they are.
        shortest = lengths[floats.any(axis=0) | (round_number == 0)].min()
        if (error + ROUNDING) * np.abs(change).sum() <= _MAX_ERROR * shortest:
            return Basis(_integers(change) @ polynomials, _table(whitened))
        if round_number == 0:
            pay(budget, _EXACT_SITE_WORK * len(sites))
            polynomials = polynomials[independent_columns(lift.rows(sites))]
        else:
            polynomials = _integers(change) @ polynomials
        floats, error = _exact_rows(lift, sites, polynomials, budget), ROUNDING
        if not len(polynomials):
            break
    return Basis(polynomials, _table(floats))


def _whitening(floats: Floats, values: Floats | None) -> Floats:
    """Return an invertible matrix of whole numbers that spreads the columns of `floats` evenly."""
    stride = 1 + floats.shape[1] // _WHITENED_SITES
    columns = floats[:, ::stride]
    change = identity = np.eye(len(floats))
    for _ in range(_WHITENINGS):
        columns = _unit(columns)
        variances, axes = np.linalg.eigh(np.einsum("in,jn->ij", columns, columns))
        least = _MIN_VARIANCE * max(variances[-1], 1.0)
        step = (axes / np.sqrt(np.maximum(variances, least))).T
        change, columns = step @ change, np.einsum("ij,jn->in", step, columns)
        if variances[0] < least:
            break
    if values is not None:
        change = _rotation(change @ floats[:, ::stride], values[::stride]) @ change
    change = np.rint(change / np.abs(change).max() * 2.0**50)
    return change if len(independent_columns(_integers(change).tolist())) == len(change) else identity


def _rotation(columns: Floats, values: Floats) -> Floats:
    """Return a rotation onto the principal axes of the sites that are nearest to a fit, which has these values at them.

    Most boxes lie near the fit, where only those sites are undecided. Boxes can then grow long in the directions that
    matter little to them, of which a fit that is nearly a line has two.
    """
    distances = np.abs(values) / _lengths(columns)
    nearest = _unit(columns[:, np.argsort(distances, kind="stable")[: max(len(values) // 10, 2 * len(columns))]])
    return np.linalg.eigh(np.einsum("in,jn->ij", nearest, nearest))[1].T


def _exact_rows(lift: Lift, sites: Ints, polynomials: NDArray[Any], budget: Budget) -> Floats:
    """Return the polynomials' values at each site, divided by the largest of them and then rounded once."""
    floats = np.empty((len(polynomials), len(sites)))
    for start in range(0, len(sites), _CHUNK):
        chunk = sites[start : start + _CHUNK]
        pay(budget, _EXACT_SITE_WORK * len(chunk))
        values = polynomials @ np.array(lift.rows(chunk), dtype=object).T
        floats[:, start : start + _CHUNK] = values / np.abs(values).max(axis=0, initial=1)
    return floats


def _lengths(columns: Floats) -> Floats:
    return np.asarray(np.maximum(np.sqrt(np.einsum("in,in->n", columns, columns)), 1e-100))


def _unit(columns: Floats) -> Floats:
    return columns / _lengths(columns)


def _table(columns: Floats) -> Ints:
    return np.rint(_unit(columns) * _LENGTH).astype(np.int64)


def _integers(floats: Floats) -> NDArray[Any]:
    return floats.astype(np.int64).astype(object)
