"""Sites lifted to their monomials, where the sign of a polynomial is the side of a hyperplane.

Each site has a row of exact integers: the monomials of (X, Y), its coordinates counted from a center in a small unit. A
polynomial is a list of integer coefficients on those. Each site also has a column of floats, made from its scaled
coordinates (u, v), which decides most signs without the integers.

The monomials may be any set. Scaling an axis keeps their span, but moving the origin may not: (x − 1)² is no
combination of 1 and x². Along such an axis the center stays at 0.

Error bound. Let ε = 2^−53, d ≤ 4 be the degree, and m = max(1, |u|, |v|). To first order:

1. A scaled coordinate is (P − C) / S, for exact P, C and S. On a lattice only the division rounds. Otherwise each of
the three is first rounded, by ε of its size, or by η = 2^−1075 if it is subnormal. Since |P| ≤ |P − C| + |C|, the
result is within (4ε + δ) m of the truth, where δ = (2ε |C| + 3η) / S is the *input error*.

2. `monomials` multiplies u and v by a float r ≈ 1 / m. Any r > 0 keeps all signs, so r itself has no error. Now ru and
rv are at most 1 in size, and within 5ε + δ of the truth.

3. An entry is a product of d factors among ru, rv and r, so it is within d (6ε + δ) ≤ 24ε + dδ.

4. Rounding the coefficients c adds ε ‖c‖₁ to a value, and summing at most 15 products adds 15ε ‖c‖₁.

So a value is within (40ε + dδ) ‖c‖₁. `Lift.error` is 128ε + 4dδ. The excess covers underflow, and the terms of higher
order while δ < 0.001. For a larger δ the bound is infinite, and integers decide every sign.
"""

import math
from collections.abc import Iterable, Iterator
from operator import mul
from typing import TypeAlias

import numpy as np

from pacgui.classes.solvers.exact.coordinates import ExactCoordinates, integer_points, unit
from pacgui.classes.solvers.normalization import Scaling, monomials
from pacgui.geometry.exact import Terms, exact, substituted
from pacgui.geometry.monomials import CONSTANT, Powers, can_shift, degree_of, up_to_degree
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Polynomial
from pacgui.work import Budget

Coefficients: TypeAlias = list[int]

ROUNDING = 2.0**-46  # 128ε
_MAX_INPUT_ERROR = 1e-3
_TERM_WORK = 500  # of evaluating one monomial exactly
_CHUNK = 256  # sites evaluated exactly between two looks at the budget


class OutOfWork(Exception):
    """The budget ran out, or a stop was asked for."""


def pay(budget: Budget, work: int) -> None:
    if not budget.spend(work):
        raise OutOfWork


def _first_twins(points: Points, powers: Powers) -> Ints | None:
    """Return for each site the first with the same monomials, as (−x, y) has for 1, x² and y. None if all differ."""
    mirrors = [(a, b) for a, b in ((-1, 1), (1, -1), (-1, -1)) if all(a**i * b**j == 1 for i, j in powers)]
    if not mirrors:
        return None
    seen = points * [any(power[axis] for power in powers) for axis in range(2)]
    images = [(seen * mirror).view(np.complex128).ravel() for mirror in ((1, 1), *mirrors)]
    _, first, twin_of = np.unique(np.max(images, axis=0), return_index=True, return_inverse=True)
    return np.asarray(first[twin_of])


class Lift:
    """Some monomials of some sites, both as exact integers and as floats."""

    def __init__(self, points: Points, plane: ExactCoordinates, powers: Powers) -> None:
        self.degree, self.powers, self._plane = degree_of(powers), powers, plane
        self.has_constant = CONSTANT in powers
        self.kept_rows = [up_to_degree(self.degree).index(power) for power in powers]  # of `monomials`
        scaling = Scaling.robust(points)
        shifts = np.array([can_shift(powers, axis) for axis in range(2)])
        scaling = Scaling(scaling.center * shifts, scaling.scale + np.abs(scaling.center) * ~shifts)
        self._unit = unit(plane) / 2
        self._center = [round(exact(value) / self._unit) for value in scaling.center]
        x_scale, y_scale = self._scale = [math.ceil(exact(value) / self._unit) for value in scaling.scale]
        self._sizes = [x_scale**i * y_scale**j for i, j in self.powers]  # of the monomials at u = v = 1
        self.scaled, input_error = self._scale_sites(points)
        self.monomials = monomials(self.scaled, self.degree)[self.kept_rows]
        self._twins = _first_twins(points, powers)
        self.error = ROUNDING + 4 * self.degree * input_error if input_error < _MAX_INPUT_ERROR else math.inf

    def _scale_sites(self, points: Points) -> tuple[Points, float]:
        """Return the scaled sites, and their input error δ."""
        if self._plane.on_lattice and max(self._scale) < 2**53:  # integers, counted from the first site
            first = integer_points(self._plane, [0])[0]
            center = np.array([middle - 2 * start for middle, start in zip(self._center, first, strict=True)], float)
            return Scaling(center, np.array(self._scale, dtype=np.float64)).apply(2 * self._plane.xy), 0.0
        scaling = Scaling(*(np.array([float(n * self._unit) for n in pair]) for pair in (self._center, self._scale)))
        # 1e-323 is 4η: the 3η in δ, and one more in case the product underflows.
        return scaling.apply(points), float(((2.0**-52 * np.abs(scaling.center) + 1e-323) / scaling.scale).max())

    def __len__(self) -> int:
        return len(self.powers)

    def merge_twins(self, weights: Ints) -> Ints:
        """Put the weights of sites with the same monomials on the first of them. No choice's weight changes."""
        if self._twins is None:
            return weights
        merged = np.zeros_like(weights)
        np.add.at(merged, self._twins, weights)
        return merged

    def rows(self, sites: Ints | Iterable[int]) -> list[list[int]]:
        """Return the exact monomials of some sites."""
        left, bottom = self._center
        centered = [(2 * x - left, 2 * y - bottom) for x, y in integer_points(self._plane, sites)]
        return [[x**i * y**j for i, j in self.powers] for x, y in centered]

    def to_floats(self, coefficients: Coefficients) -> Floats:
        """Return a positive multiple of a polynomial in the scaled coordinates, with no coefficient above 1."""
        scaled = list(map(mul, coefficients, self._sizes))
        largest = max(map(abs, scaled)) or 1
        return np.array([coefficient / largest for coefficient in scaled])

    def to_integers(self, floats: Floats) -> Coefficients:
        """Undo `to_floats`. The rounding changes a value by at most 2ε ‖c‖₁: ε in dividing, and 2^−57 per term."""
        rounded = np.rint(floats / np.abs(floats).max() * 2.0**56).astype(np.int64).tolist()
        return list(map(mul, rounded, self.units()))

    def units(self) -> list[int]:
        """Return the factors that turn the exact monomials into one common multiple of the scaled ones."""
        common = math.lcm(*self._sizes)
        return [common // size for size in self._sizes]

    def of_terms(self, terms: Terms) -> Coefficients:
        """Return a positive multiple of a polynomial in x and y."""
        left, bottom = self._center
        moved = substituted(terms, (left * self._unit, bottom * self._unit), (self._unit, self._unit))
        common = math.lcm(*(coefficient.denominator for coefficient in moved.values()))
        return [int(moved.get(power, 0) * common) for power in self.powers]

    def polynomial(self, coefficients: Coefficients) -> Polynomial:
        """Return the polynomial in x and y, scaled to be about 1 in size near the sites."""
        largest = max(map(abs, map(mul, coefficients, self._sizes))) or 1
        terms = dict(zip(self.powers, coefficients, strict=True))
        left, bottom = self._center
        moved = substituted(terms, (-left, -bottom), (1, 1))  # type: ignore[arg-type]  # integers are far quicker
        factors = [1 / (largest * self._unit**total) for total in range(self.degree + 1)]
        return Polynomial.from_terms(self.degree, {(i, j): moved[i, j] * factors[i + j] for i, j in self.powers})

    def estimates(self, coefficients: Coefficients, sites: Ints | slice) -> tuple[Floats, float]:
        """Return a positive multiple of the value at each of some sites, and a bound on its error."""
        floats = self.to_floats(coefficients)
        error = self.error * max(float(np.abs(floats).sum()), 1.0)
        return np.einsum("i,in->n", floats, self.monomials[:, sites]), error

    def values(self, coefficients: Coefficients, sites: Ints, budget: Budget) -> Iterator[tuple[int, int]]:
        """Yield each site with its exact value, paying along the way."""
        for start in range(0, len(sites), _CHUNK):
            chunk = sites[start : start + _CHUNK]
            pay(budget, _TERM_WORK * len(self) * len(chunk))
            for site, row in zip(chunk.tolist(), self.rows(chunk), strict=True):
                yield site, sum(map(mul, coefficients, row))

    def inside(self, coefficients: Coefficients, budget: Budget) -> Mask:
        """Return where a polynomial is ≥ 0, exactly."""
        estimates, error = self.estimates(coefficients, slice(None))
        inside = estimates > 0
        for site, value in self.values(coefficients, np.flatnonzero(np.abs(estimates) <= error), budget):
            inside[site] = value >= 0
        return inside
