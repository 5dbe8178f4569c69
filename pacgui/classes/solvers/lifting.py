"""Sites lifted to p = (x, y, −x² − y²), where a circle is the cut of a plane.

A hypothesis h holds the sites whose height h₀x + h₁y − h₂(x² + y²) + h₃ is 0 or more. With h₂ > 0 it is a disk, and
with h₂ = 0 a half-plane, which on finitely many sites a large disk can stand in for.
"""

from typing import Any

import numpy as np

from pacgui.classes.solvers.bare import bare_kernel
from pacgui.classes.solvers.plane import LEAST_ERROR, Plane
from pacgui.geometry.points import Floats, Ints, Mask

# A cell's corner is a sum of directions in one octant, so nothing cancels, and each cut adds three roundings to it.
MAX_CUTS = 240
_DRIFT = 2.0**-42  # over twice the relative error of so many cuts


def lift(plane: Plane) -> Floats:
    """Return a row for each site: p, taken about the middle of the sites, then the error of each of its parts."""
    sample = np.sort(plane.xy[:: 1 + len(plane.xy) // 64], axis=0)
    lifted = np.empty((len(plane.xy), 6))
    _fill_lifted(plane, *sample[len(sample) // 2], lifted)
    return lifted


@bare_kernel
def _fill_lifted(plane: Plane, middle_x: float, middle_y: float, lifted: Floats) -> None:
    for site in range(len(lifted)):
        x, y = plane.xy[site, 0] - middle_x, plane.xy[site, 1] - middle_y
        x_error = plane.relative_error * abs(plane.xy[site, 0]) + plane.absolute_error
        y_error = plane.relative_error * abs(plane.xy[site, 1]) + plane.absolute_error
        square_error = x_error * (2 * abs(x) + x_error) + y_error * (2 * abs(y) + y_error)
        values, errors = (x, y, -x * x - y * y), (x_error, y_error, square_error)
        for k in range(3):
            lifted[site, k], lifted[site, 3 + k] = values[k], 2 * errors[k] + _DRIFT * abs(values[k])


@bare_kernel
def height(lifted: Floats, site: Any, h: Any) -> float:
    return float((h[0] * lifted[site, 0] + h[1] * lifted[site, 1]) + (h[2] * lifted[site, 2] + h[3]))


@bare_kernel
def height_error(lifted: Floats, site: Any, h: Any) -> float:
    flat_error = abs(h[0]) * lifted[site, 3] + abs(h[1]) * lifted[site, 4]
    return float(flat_error + (abs(h[2]) * lifted[site, 5] + (_DRIFT * abs(h[3]) + LEAST_ERROR)))


@bare_kernel
def weigh(lifted: Floats, weights: Ints, h: Any) -> tuple[int, bool]:
    """Return the weight that h holds, and whether rounding leaves no site in doubt."""
    weight, is_sure = 0, True
    for site in range(len(weights)):
        value = height(lifted, site, h)
        weight, is_sure = weight + weights[site] * (value > 0), is_sure & (abs(value) > height_error(lifted, site, h))
    return weight, is_sure


def sites_above(lifted: Floats, h: Floats) -> Mask | None:
    """Return the sites that h holds, or None if rounding leaves one in doubt."""
    inside = np.empty(len(lifted), dtype=np.bool_)
    return inside if _fill_above(lifted, h, inside) else None


@bare_kernel
def _fill_above(lifted: Floats, h: Floats, inside: Mask) -> bool:
    for site in range(len(lifted)):
        value = height(lifted, site, h)
        if not abs(value) > height_error(lifted, site, h):
            return False
        inside[site] = value > 0
    return True
