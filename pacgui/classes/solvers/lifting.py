"""Sites lifted to vectors p, so that a line or a circle is a vector h that holds the sites with h·p ≥ 0."""

from typing import Any

import numpy as np

from pacgui.classes.solvers.bare import bare_kernel
from pacgui.classes.solvers.plane import LEAST_ERROR, Plane
from pacgui.geometry.points import Floats, Mask

# A corner of a cell is a sum of vectors in one orthant, so nothing cancels, and each cut adds four roundings to it.
MAX_CUTS = 240
_DRIFT = 2.0**-41  # four times the relative error of so many cuts


def lift(plane: Plane) -> Floats:
    """Return a row for each site: (1, x, y, −x² − y²) about the middle of the sites, then the error of each.

    The errors are at least twice what they need be. So a side that is sure at the corners of a cell is also the side
    that floats compute anywhere in it.
    """
    sample = np.sort(plane.xy[:: 1 + len(plane.xy) // 64], axis=0)
    middle = 0.53 * sample[2 * len(sample) // 5] + 0.47 * sample[3 * len(sample) // 5]
    lifted = np.empty((len(plane.xy), 8))
    _fill_lifted(plane, middle[0], middle[1], lifted)
    return lifted


@bare_kernel
def _fill_lifted(plane: Plane, middle_x: float, middle_y: float, lifted: Floats) -> None:
    for site in range(len(lifted)):
        x, y = plane.xy[site, 0] - middle_x, plane.xy[site, 1] - middle_y
        x_error = plane.relative_error * abs(plane.xy[site, 0]) + plane.absolute_error
        y_error = plane.relative_error * abs(plane.xy[site, 1]) + plane.absolute_error
        square_error = x_error * (2 * abs(x) + x_error) + y_error * (2 * abs(y) + y_error)
        values, errors = (1.0, x, y, -x * x - y * y), (0.0, x_error, y_error, square_error)
        for k in range(4):
            lifted[site, k], lifted[site, 4 + k] = values[k], 4 * errors[k] + _DRIFT * abs(values[k])


@bare_kernel
def height(lifted: Floats, site: Any, h: Any) -> tuple[float, float]:
    """Return h·p, and a bound on its error."""
    value = h[0] * lifted[site, 0] + h[1] * lifted[site, 1] + (h[2] * lifted[site, 2] + h[3] * lifted[site, 3])
    error = abs(h[0]) * lifted[site, 4] + abs(h[1]) * lifted[site, 5] + LEAST_ERROR
    return value, error + (abs(h[2]) * lifted[site, 6] + abs(h[3]) * lifted[site, 7])


def sites_above(lifted: Floats, h: Floats) -> Mask | None:
    """Return the sites that h holds, or None if rounding leaves one in doubt."""
    inside = np.empty(len(lifted), dtype=np.bool_)
    return inside if _fill_above(lifted, h, inside) else None


@bare_kernel
def _fill_above(lifted: Floats, h: Floats, inside: Mask) -> bool:
    for site in range(len(lifted)):
        value, error = height(lifted, site, h)
        if abs(value) <= error / 2:
            return False
        inside[site] = value > 0
    return True
