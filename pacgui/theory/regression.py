"""Least-squares polynomials: ERM under the squared loss, with y as the target."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.polynomial.chebyshev import chebpts1
from numpy.typing import ArrayLike

from pacgui.checks import check_count
from pacgui.geometry.points import Floats, Ints, Points, as_points

MAX_DEGREE = 10
_RESOLUTION = 1e-13  # values of x that are closer than this share of their range count as one


def nested_fits(x: Floats, y: Floats, at: Floats, terms: int, intercept: bool = True) -> Floats:
    """Return least-squares fits with 1, 2, …, `terms` powers of x, for many samples at once.

    `x` and `y` have a row for each sample, with x in [−1, 1]. The result has shape (terms, samples, m + len(at)): the
    values at a sample's own x, and then at `at`. Without an intercept the powers start at x¹.

    Powers of x are nearly dependent, so Gram–Schmidt makes polynomials that are orthonormal on the sample (Arnoldi's
    method). Each then adds its own projection to the fit before it. Once the sample has too few distinct x for a
    further polynomial, the fit stays as it is.
    """
    m = x.shape[1]
    places = np.hstack([x, np.broadcast_to(at, (len(x), len(at)))])
    basis, fits = np.zeros((2, terms, *places.shape))
    for k in range(terms):
        new = places * basis[k - 1] if k else np.ones_like(places) if intercept else places.copy()
        for _ in range(2):  # the second pass removes the rounding errors of the first
            new -= np.einsum("ks,ksp->sp", np.einsum("ksp,sp->ks", basis[:k, :, :m], new[:, :m]), basis[:k])
        norms = np.linalg.norm(new[:, :m], axis=1, keepdims=True)
        np.divide(new, norms, out=basis[k], where=norms > _RESOLUTION)
        fits[k] = fits[k - 1] + basis[k] * (basis[k, :, :m] * y).sum(axis=1, keepdims=True)
    return np.asarray(fits)


@dataclass(frozen=True, eq=False)
class Regression:
    points: Points
    degree: int  # the one that was asked for
    polynomial: Chebyshev  # `convert(kind=numpy.polynomial.Polynomial)` gives the powers' coefficients
    predictions: Floats
    is_unique: bool  # if not, other polynomials of this degree fit as well, and this is the one of least degree

    @cached_property
    def _knots(self) -> Ints:
        """Rows whose predictions fix the polynomial. Each lies as far as it can from those before (Leja's order)."""
        x = self.points[:, 0]
        rows, products = [int(x.argmin())], np.ones(len(x))
        for _ in range(self.polynomial.degree()):
            products *= np.abs(x - x[rows[-1]]) / np.ptp(x)
            rows.append(int(products.argmax()))
        return np.array(rows)

    def predict(self, x: ArrayLike) -> Floats:
        """Return the polynomial's values. Lagrange's form keeps the digits that a sum of huge coefficients loses."""
        knots, values = self.points[self._knots, 0], self.predictions[self._knots]
        offsets = np.asarray(x, dtype=np.float64)[..., None] - knots
        total = np.full(offsets.shape[:-1], values[0])
        for i in range(1, len(knots)):
            ratios = np.delete(offsets, i, axis=-1) / np.delete(knots[i] - knots, i)
            total += (values[i] - values[0]) * ratios.prod(axis=-1)
        return total

    @property
    def residuals(self) -> Floats:
        """y minus the prediction. Those that are only rounding errors are 0."""
        y = self.points[:, 1]
        residuals = y - self.predictions
        return np.where(np.abs(residuals) > 1e-11 * np.ptp(y), residuals, 0.0)

    @property
    def mean_squared_error(self) -> float:
        """The empirical risk under the squared loss."""
        return float(np.mean(self.residuals**2))


def least_squares_up_to(points: ArrayLike, degree: int) -> list[Regression]:
    """Return the least-squares polynomial of each degree from 0 to `degree`."""
    points, degree = as_points(points), check_count("degree", degree, 0, MAX_DEGREE)
    if not len(points):
        raise ValueError("a regression needs at least one point")
    x, y = points.T
    low, span, level = x.min(), np.ptp(x), np.median(y)
    scaled, nodes = 2 * ((x - low) / (span or 1)) - 1, chebpts1(degree + 1)
    domain = (low, x.max()) if span else (-1, 1)
    distinct = 1 + int(np.count_nonzero(np.diff(np.sort(scaled)) > _RESOLUTION))
    fits = level + nested_fits(scaled[None], y[None] - level, nodes, min(degree + 1, distinct))[:, 0]
    found = []
    for asked in range(degree + 1):
        used = min(asked, distinct - 1)
        predictions, at_nodes = np.split(fits[used], [len(x)])
        polynomial = Chebyshev(Chebyshev.fit(nodes, at_nodes, used, domain=(-1, 1)).coef, domain)
        found.append(Regression(points, asked, polynomial, predictions, asked == used))
    return found


def least_squares(points: ArrayLike, degree: int) -> Regression:
    """Return the polynomial in x, of at most this degree, with the least sum of squared residuals."""
    return least_squares_up_to(points, degree)[-1]
