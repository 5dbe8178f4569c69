"""Half-planes: `search` chooses the sites, and the line of largest margin goes between them and the rest.

That line bisects the shortest segment between the two convex hulls. Rotating calipers find the segment with exact
signs alone, in linear time, so the line is exact, and depends on nothing but the sites nearest to it.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, TieRule
from pacgui.classes.solvers.exact import coordinates
from pacgui.classes.solvers.exact.coordinates import (
    ExactCoordinates,
    exact_coordinates,
    integer_points,
    times_power_of_ten,
)
from pacgui.classes.solvers.exact.hull import convex_hull
from pacgui.classes.solvers.exact.predicates import cross_sign, dot_sign, orientation
from pacgui.classes.solvers.half_plane_circle.batch import Batch, coordinates_of
from pacgui.classes.solvers.half_plane_circle.solver import BoundarySolver, extent
from pacgui.classes.solvers.kernels.kernel import kernel
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.perceptron import warm_up_perceptron
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Points
from pacgui.geometry.regions import Empty, HalfPlane, Hypothesis

_LIKE_RANGES = 50  # axes whose ranges differ by a smaller factor are never scaled


class HalfPlaneSolver(BoundarySolver):
    disks = False
    counting_limit = 1000
    places_any_choice = True

    def warm_up(self) -> None:
        super().warm_up()
        warm_up_perceptron()

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        inside, outside = np.flatnonzero(choice.inside), np.flatnonzero(~choice.inside)
        if not len(inside):
            return Empty()
        if not len(outside):
            box = extent(sites).grown(0.25)
            return HalfPlane(Fraction(1), Fraction(0), -exact(math.nextafter(box.left, -math.inf)))
        coords = sites.prepared(exact_coordinates)
        hulls = convex_hull(coords, inside), convex_hull(coords, outside)
        x_power, y_power = _axis_scaling(sites.points, np.concatenate(hulls))
        coords = coordinates.scale_axes(coords, x_power, y_power)
        nearest = _closest_features(coords, *hulls)
        if nearest[0] < 0:
            raise ValueError("no half-plane holds exactly the chosen sites")
        return _bisector(integer_points(coords, nearest), coords.exponent, x_power, y_power)

    def place_batch(self, batch: Batch, rows: Ints, points: Floats) -> list[Hypothesis | None]:
        features = np.empty((len(rows), 4), dtype=np.int64)
        _closest_features_of_each(batch, rows, features)
        width, height = (np.ptp(points[:, :, axis], axis=1) for axis in range(2))
        is_unscaled = np.maximum(width, height) < _LIKE_RANGES * np.minimum(width, height)
        columns = batch.digits[rows[:, None], features].tolist(), batch.exponents[rows].tolist(), is_unscaled.tolist()
        return [_bisector(ends, power) if is_usual else None for ends, power, is_usual in zip(*columns, strict=True)]


def _bisector(features: Sequence[Sequence[int]], exponent: int, x_power: int = 0, y_power: int = 0) -> HalfPlane:
    """Return the line halfway between the closest features, whose ends are in units of 10^exponent on scaled axes."""
    (x, y), (next_x, next_y), (u, v), (next_u, next_v) = features
    along_x, along_y = next_x - x + u - next_u, next_y - y + v - next_v  # at most one feature is an edge
    a, b = (-along_y, along_x) if along_x or along_y else (x - u, y - v)
    middle = a * (x + u) + b * (y + v)
    a, b = a * 10**x_power, b * 10**y_power
    size = max(abs(a), abs(b))
    return HalfPlane(Fraction(a, size), Fraction(b, size), times_power_of_ten(-middle, 2 * size, exponent))


def _axis_scaling(points: Points, vertices: Ints) -> tuple[int, int]:
    """Return the powers of ten by which to scale x and y before margins are measured.

    Axes in unlike units, such as income and a rate, are drawn to like lengths, and a margin should look wide there.
    Points that merely lie near a horizontal line are left alone, as are a few that may lie near an axis by chance.
    """
    xs, ys = points[vertices].T.tolist()
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if not (width and height):
        return 0, 0
    by_range = math.log10(width) - math.log10(height)
    by_size = math.log10(max(map(abs, xs))) - math.log10(max(map(abs, ys)))
    min_power = 2 if len(points) >= 8 else 4
    power = min(round(abs(by_range)), 100)
    return power * (max(by_range, by_size) <= -min_power), power * (min(by_range, by_size) >= min_power)


@kernel
def _closest_features_of_each(batch: Batch, rows: Ints, features: Ints) -> None:
    sites = np.empty((2, batch.inside.shape[1]), dtype=np.int64)
    for i in range(len(rows)):
        coords, inside, outside = coordinates_of(batch, rows[i]), 0, 0
        for site in range(len(coords.xy)):
            sites[0, inside] = sites[1, outside] = site
            inside, outside = (inside + 1, outside) if batch.inside[rows[i], site] else (inside, outside + 1)
        first, second = convex_hull(coords, sites[0][:inside]), convex_hull(coords, sites[1][:outside])
        features[i, 0], features[i, 1], features[i, 2], features[i, 3] = _closest_features(coords, first, second)


@kernel
def _closest_features(coords: ExactCoordinates, first: Ints, second: Ints) -> tuple[int, int, int, int]:
    """Return the ends of the closest features of two hulls, or −1s if they meet. A vertex is given twice.

    Parallel calipers start at the first hull's leftmost vertex and the second's rightmost, and turn once around.
    """
    i, j = 0, int(second.argmax())
    is_first = False
    first_left, second_left = len(first) * (len(first) > 1), len(second) * (len(second) > 1)  # edges to pass
    for _ in range(first_left + second_left + 1):
        p, next_p, q, next_q = first[i], first[(i + 1) % len(first)], second[j], second[(j + 1) % len(second)]
        if _is_in_vertex_region(coords, first, i, q) and _is_in_vertex_region(coords, second, j, p):
            return p, p, q, q
        turn = cross_sign(coords, p, next_p, next_q, q)  # at parallel edges the hulls take turns
        is_first = second_left == 0 or (first_left > 0 and (turn > 0 or (turn == 0 and not is_first)))
        if is_first:
            if _is_in_edge_region(coords, p, next_p, q):
                return p, next_p, q, q
            i, first_left = (i + 1) % len(first), first_left - 1
        else:
            if _is_in_edge_region(coords, q, next_q, p):
                return p, p, q, next_q
            j, second_left = (j + 1) % len(second), second_left - 1
    return -1, -1, -1, -1


@no_alloc_kernel
def _is_in_vertex_region(coords: ExactCoordinates, hull: Ints, i: int, site: int) -> bool:
    vertex, before, after = hull[i], hull[i - 1], hull[(i + 1) % len(hull)]
    return dot_sign(coords, vertex, site, vertex, before) <= 0 and dot_sign(coords, vertex, site, vertex, after) <= 0


@no_alloc_kernel
def _is_in_edge_region(coords: ExactCoordinates, start: int, end: int, site: int) -> bool:
    """Return whether a site lies in the Voronoi region of an edge of a hull."""
    is_beside = dot_sign(coords, start, end, start, site) >= 0 and dot_sign(coords, start, end, end, site) <= 0
    return is_beside and orientation(coords, start, end, site) < 0
