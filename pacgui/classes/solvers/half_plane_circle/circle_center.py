"""Where to center a circle that holds some sites and no others.

Seen from a center, let r be the distance to the farthest chosen site and R to the nearest other one. The best center
has the largest ratio R/r. A wide gap raises that ratio and a large circle lowers it, so the circle is no larger than
it needs to be. The centers with R/r ≥ k > 1 are an intersection of Apollonian disks. So the best one is unique, moves
continuously with the sites, and is fixed by at most four of them, of which two are chosen ones.

An active-set method finds it: solve some sites by trying every case, add the farthest and the nearest, and repeat.
It works in floats: the caller checks the circle.
"""

from typing import TypeAlias

import numpy as np

from pacgui.classes.solvers.exact.coordinates import ExactCoordinates
from pacgui.classes.solvers.exact.predicates import inscribed_angle
from pacgui.classes.solvers.half_plane_circle.batch import Batch, coordinates_of
from pacgui.classes.solvers.kernels.kernel import kernel
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Floats, Ints, Mask

_MAX_ROUNDS = 24
_MAX_ACTIVE = 2 * _MAX_ROUNDS + 2
_DOT, _CROSS = 0, 1  # the columns of `angles`: each active site's inscribed angle
Center: TypeAlias = tuple[int, int, float]  # member t of the pencil of circles through sites a and b


def max_ratio_center(coords: ExactCoordinates, inside: Mask) -> tuple[int, int, float, int, int]:
    """Return the center as a, b, t, then the farthest chosen site and the nearest other one."""
    return _search(coords, np.array(inside), np.empty(_MAX_ACTIVE, dtype=np.int64), np.empty((_MAX_ACTIVE, 2)))


@kernel
def max_ratio_centers(batch: Batch, rows: Ints, sites: Ints, ts: Floats) -> None:
    """Fill in `max_ratio_center` for some rows of a batch: its four sites, and t."""
    active, angles = np.empty(_MAX_ACTIVE, dtype=np.int64), np.empty((_MAX_ACTIVE, 2))
    for i in range(len(rows)):
        coords = coordinates_of(batch, rows[i])
        inside = batch.inside[rows[i]][: len(coords.xy)]
        sites[i, 0], sites[i, 1], ts[i], sites[i, 2], sites[i, 3] = _search(coords, inside, active, angles)


@no_alloc_kernel
def _search(coords: ExactCoordinates, inside: Mask, active: Ints, angles: Floats) -> tuple[int, int, float, int, int]:
    for site in range(len(inside)):  # start from the first chosen site and the last
        if inside[len(inside) - 1 - site]:
            active[0] = len(inside) - 1 - site
        if inside[site]:
            active[1] = site
    a, b, t = active[0], active[1], 0.0
    count = 2
    farthest, nearest = _extremes(coords, inside, (a, b, t))
    for _ in range(_MAX_ROUNDS if a != b else 0):
        before = count
        count = _add(active, _add(active, count, farthest), nearest)
        if count == before:
            break
        a, b, t = _best_among(coords, inside, active, count, angles)
        farthest, nearest = _extremes(coords, inside, (a, b, t))
    return a, b, t, farthest, nearest


@no_alloc_kernel
def _add(active: Ints, count: int, site: int) -> int:
    for i in range(count):
        if active[i] == site:
            return count
    active[count] = site
    return count + 1


@no_alloc_kernel
def _extremes(coords: ExactCoordinates, inside: Mask, center: Center) -> tuple[int, int]:
    """Return the farthest chosen site and the nearest other one.

    A site's power, dot − t·cross, is its squared distance less the circle's, without the cancellation.
    """
    a, b, t = center
    farthest, inner = a, 0.0
    nearest, outer = a, np.inf
    for site in range(len(inside)):
        dot, cross, _, _ = inscribed_angle(coords, a, b, site)
        power = dot - t * cross
        if (power > inner) & inside[site]:
            farthest, inner = site, power
        if (power < outer) & (not inside[site]):
            nearest, outer = site, power
    return farthest, nearest


@no_alloc_kernel
def _best_among(coords: ExactCoordinates, inside: Mask, active: Ints, count: int, angles: Floats) -> Center:
    best, best_gap = (active[0], active[1], 0.0), -np.inf
    for i in range(count):
        for j in range(i):
            a, b = active[i], active[j]
            if not (inside[a] and inside[b]):
                continue
            dx, dy = coords.xy[a, 0] - coords.xy[b, 0], coords.xy[a, 1] - coords.xy[b, 1]
            half_chord_squared = (dx * dx + dy * dy) / 4
            for k in range(count):
                dot, cross, _, _ = inscribed_angle(coords, a, b, active[k])
                angles[k, _DOT], angles[k, _CROSS] = dot / half_chord_squared, cross / half_chord_squared
            t, gap = _best_in_pencil(inside, active, count, angles)
            if gap > best_gap:
                best, best_gap = (a, b, t), gap
    return best


@no_alloc_kernel
def _best_in_pencil(inside: Mask, active: Ints, count: int, angles: Floats) -> tuple[float, float]:
    """Return the best t and its (R/r)² − 1, given each site's dot and cross in units of the half chord.

    It is where two sites of one label are equally far, or where power / (1 + t²) peaks for a site outside.
    """
    best, best_gap = 0.0, -np.inf
    for i in range(count):
        dot, cross = angles[i, _DOT], angles[i, _CROSS]
        for j in range(i + 1):
            if inside[active[i]] != inside[active[j]]:
                continue
            if j < i:
                t = (dot - angles[j, _DOT]) / (cross - angles[j, _CROSS])
            else:
                length = np.hypot(dot, cross)
                t = -cross / (length + dot) if dot > 0 else (dot - length) / cross
            inner, outer = 0.0, np.inf
            for k in range(count):
                power = angles[k, _DOT] - t * angles[k, _CROSS]
                inner, outer = (max(inner, power), outer) if inside[active[k]] else (inner, min(outer, power))
            gap = (outer - inner) / (1 + t * t + inner)
            if abs(t) < np.inf and gap > best_gap:
                best, best_gap = t, gap
    return best, best_gap
