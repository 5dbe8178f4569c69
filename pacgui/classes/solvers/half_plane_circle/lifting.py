"""Sites lifted to three coordinates p, in which lines and circles are both cuts by planes.

The classic lift is (x, y, −x² − y²). Any shear of it serves as well, and this one is fitted to three sites a, b, c:

    p = (x or y,  the distance from line ab,  the depth within circle abc),  each up to a positive factor.

Sites that lie nearly on one line or circle then have one small coordinate, which is computed to full precision, and
the search is as quick on them as on any others.

A hypothesis h holds the sites whose height h₀p₀ + h₁p₁ + h₂p₂ + h₃ is 0 or more. With h₂ > 0 it is a disk, and with
h₂ = 0 a half-plane, which on finitely many sites equals some large disk.
"""

import math
from typing import Any

import numpy as np

from pacgui.classes.solvers.exact.coordinates import EPSILON, MIN_ERROR, ExactCoordinates
from pacgui.classes.solvers.exact.predicates import WIDE_WORK, dot_and_cross, inscribed_angle, vector
from pacgui.classes.solvers.exact.wide_integers import wide_in_circle, wide_product
from pacgui.classes.solvers.kernels.kernel import jitable, spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.work import Budget

ALONG, ACROSS, DEPTH, OFFSET = range(4)  # the parts of h. The first three are also the columns of p.
_ERROR = 3  # the error bound of a column is this many columns to its right

# Error analysis, with ε = 2⁻⁵³. If p is within e of the truth, a computed height is within Σ|hᵢ|eᵢ + 4εM of it, where
# M = Σ|hᵢpᵢ| + |h₃|: each term passes through one product and at most three sums.
# In `pruning`, h is inexact too. A new corner is a positive combination of two in one octant, so nothing cancels, and a
# cut adds 2ε to the relative error of each part. Scaling adds ε. The total is (2·MAX_CUTS + 5)εM = 485εM, a quarter of
# _HEIGHT_ROUNDING·M. Each eᵢ is doubled, which covers its product with the error of hᵢ, and the rounding of the bounds.
MAX_CUTS = 240
_HEIGHT_ROUNDING = 2048 * EPSILON
_REFINE_ABOVE = 1e-5  # a larger relative error calls for wide integers
# Those give 15 digits and a power of ten. The power is a few rounded terms, each under 2000, so it is within
# 10·2000ε < 3e-12, and 10^power is within a relative error of ln(10) times that, under 1e-11.
_REFINED_ERROR = 1e-10
_C_CANDIDATES = 64
_LIFT_WORK = 10
_LOG_TEN = math.log(10)


@jitable
def lift(coords: ExactCoordinates, disks: bool, budget: Budget) -> Floats:
    """Return a row for each site: p, then the error of each of its parts. Lines need no depth, and get 0."""
    count = len(coords.xy)
    a, b = count // 5, count - 1 - count // 5  # far apart, but no outliers
    lifted = np.zeros((count, 2 * _ERROR))
    budget.work[0] -= _LIFT_WORK * count
    may_refine = bool(budget.work[0] > 3 * WIDE_WORK * count)
    _fill_along_and_across(coords, a, b, may_refine, lifted, budget)
    if disks:
        _fill_depth(coords, a, b, _far_from_line(lifted), may_refine, lifted, budget)
    return lifted


@no_alloc_kernel
def _far_from_line(lifted: Floats) -> int:
    """Return a site that is far from line ab, but no outlier: an eighth of the candidates are farther."""
    step = 1 + len(lifted) // _C_CANDIDATES
    for site in range(0, len(lifted), step):
        distance, farther = abs(lifted[site, ACROSS]), 0
        for other in range(0, len(lifted), step):
            farther += abs(lifted[other, ACROSS]) >= distance if other > site else abs(lifted[other, ACROSS]) > distance
        if farther == (len(lifted) + step - 1) // step // 8:
            return site
    return 0


@no_alloc_kernel
def _fill_along_and_across(
    coords: ExactCoordinates, a: int, b: int, may_refine: bool, lifted: Floats, budget: Budget
) -> None:
    for site in range(len(lifted)):
        x, y, x_error, y_error = vector(coords, a, site)
        along, error = (x, x_error) if coords.xy[a, 0] != coords.xy[b, 0] else (y, y_error)
        _put(lifted, site, ALONG, along, error)
        _, cross, _, error = dot_and_cross(vector(coords, a, b), vector(coords, a, site))
        if may_refine and error > _REFINE_ABOVE * abs(cross) and spend(budget, WIDE_WORK // 2):
            value, power = wide_product(coords, a, b, a, site, True)
            cross, error = _to_float(value, power + 2 * coords.log_unit)
        _put(lifted, site, ACROSS, cross, error)


@no_alloc_kernel
def _fill_depth(
    coords: ExactCoordinates, a: int, b: int, c: int, may_refine: bool, lifted: Floats, budget: Budget
) -> None:
    """Use the circle on diameter ab instead, if c is not clearly off that line."""
    side = np.sign(lifted[c, ACROSS]) if abs(lifted[c, ACROSS]) > lifted[c, _ERROR + ACROSS] else 0.0
    angle = dot, cross, dot_error, cross_error = inscribed_angle(coords, a, b, c)
    size = abs(dot) + abs(cross) + dot_error + cross_error  # dividing by it keeps depths of degree 2
    for site in range(len(lifted)):
        site_angle = dot, _, dot_error, _ = inscribed_angle(coords, a, b, site)
        if side == 0:
            _put(lifted, site, DEPTH, -dot, dot_error)
            continue
        _, depth, _, error = dot_and_cross(angle, site_angle)
        depth, error = depth / size, error / size
        if may_refine and error > _REFINE_ABOVE * abs(depth) and spend(budget, WIDE_WORK):
            value, power = wide_in_circle(coords, a, b, c, site)
            depth, error = _to_float(value, power + 4 * coords.log_unit - math.log10(size))
        _put(lifted, site, DEPTH, side * depth, error)


@no_alloc_kernel
def _to_float(value: float, power: float) -> tuple[float, float]:
    """Return value · 10^power, and its error."""
    product = value * math.exp(_LOG_TEN * power) if value else 0.0  # compiled, 10**power may round differently
    return product, _REFINED_ERROR * abs(product) + MIN_ERROR


@no_alloc_kernel
def _put(lifted: Floats, site: int, axis: int, value: float, error: float) -> None:
    lifted[site, axis], lifted[site, _ERROR + axis] = value, 2 * error + _HEIGHT_ROUNDING * abs(value)


@no_alloc_kernel
def height(p: Floats, site: Any, h: Any) -> float:
    return float((h[ALONG] * p[site, ALONG] + h[ACROSS] * p[site, ACROSS]) + (h[DEPTH] * p[site, DEPTH] + h[OFFSET]))


@no_alloc_kernel
def height_error(p: Floats, site: Any, h: Any) -> float:
    error = abs(h[ALONG]) * p[site, _ERROR + ALONG] + abs(h[ACROSS]) * p[site, _ERROR + ACROSS]
    return float(error + (abs(h[DEPTH]) * p[site, _ERROR + DEPTH] + (_HEIGHT_ROUNDING * abs(h[OFFSET]) + MIN_ERROR)))


@no_alloc_kernel
def weigh(lifted: Floats, weights: Ints, h: Any) -> tuple[int, bool]:
    """Return the weight that h holds, and whether the sign of every height is certain."""
    weight, is_certain = 0, True
    for site in range(len(weights)):
        value = height(lifted, site, h)
        weight += weights[site] * (value > 0)
        is_certain &= abs(value) > height_error(lifted, site, h)
    return weight, is_certain


def sites_above(p: Floats, h: Floats) -> Mask:
    """Return the sites that h holds, if `weigh` is certain of them. The error bound allows for any order of sums."""
    inside: Mask = h[ALONG] * p[:, ALONG] + h[ACROSS] * p[:, ACROSS] + h[DEPTH] * p[:, DEPTH] + h[OFFSET] > 0
    return inside
