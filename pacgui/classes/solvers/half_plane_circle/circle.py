"""Circles: `search` chooses the sites, and a circle goes halfway between them and the rest.

Its center is the one that `circle_center` finds in floats, and its radius is halfway from the farthest chosen site to
the nearest other one. The circle is checked exactly. Where the gap is too thin for floats to find, the
circle is taken from a pencil, in integers.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, TieRule
from pacgui.classes.solvers.exact.coordinates import (
    ExactCoordinates,
    exact_coordinates,
    integer_points,
    times_power_of_ten,
    unit,
)
from pacgui.classes.solvers.half_plane_circle.batch import Batch
from pacgui.classes.solvers.half_plane_circle.circle_center import max_ratio_center, max_ratio_centers
from pacgui.classes.solvers.half_plane_circle.pencils import START, Member, Pencil, next_event, workspace
from pacgui.classes.solvers.half_plane_circle.solver import BoundarySolver, extent
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Box, Floats, Ints, Mask
from pacgui.geometry.regions import Disk, Empty, Hypothesis
from pacgui.work import Budget, Stop

_Point: TypeAlias = Sequence[int]

_STEPS = 10**9  # a center is rounded to this many steps of the gap, or up to ten times as many
_CLEAR = 1e-14  # of the squares that a power is computed from: ten times its rounding error


class CircleSolver(BoundarySolver):
    disks = True
    counting_limit = 200

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if not choice.inside.any():
            return Empty()
        if choice.inside.all():
            return _disk_around(extent(sites))
        coords = sites.prepared(exact_coordinates)
        a, b, t, farthest, nearest = max_ratio_center(coords, choice.inside)
        disk = _halfway_disk(integer_points(coords, (a, b, farthest, nearest)), t, coords.exponent)
        if disk is not None and np.array_equal(disk.contains(sites.points), choice.inside):
            return disk
        if choice.inside.sum() == 1:
            x, y = sites.points[choice.inside][0]
            return Disk(exact(x), exact(y), (unit(coords) / 2) ** 2)
        found = choice if isinstance(choice.evidence, Member) else self.realize(sites, choice.inside, Stop())
        if found is None:
            raise ValueError("no circle holds exactly the chosen sites")
        return _disk_of_pencil(coords, found.evidence)

    def place_batch(self, batch: Batch, rows: Ints, points: Floats) -> list[Hypothesis | None]:
        sites, ts = np.empty((len(rows), 4), dtype=np.int64), np.empty(len(rows))
        max_ratio_centers(batch, rows, sites, ts)
        corners = batch.digits[rows[:, None], sites].tolist()
        disks = list(map(_halfway_disk, corners, ts.tolist(), batch.exponents[rows].tolist()))
        is_right = _clearly_hold(disks, points, batch.holds[rows]).tolist()
        return [disk if holds else None for disk, holds in zip(disks, is_right, strict=True)]

    def warm_up(self) -> None:
        super().warm_up()
        _disk_of_pencil(exact_coordinates(np.eye(2)), Member(Pencil(0, 1, 1), START))


def _disk_around(box: Box) -> Disk:
    left, right, bottom, top = map(exact, box)
    diagonal_squared = (right - left) ** 2 + (top - bottom) ** 2
    return Disk((left + right) / 2, (bottom + top) / 2, diagonal_squared * Fraction(3, 5) ** 2)


def _clearly_hold(disks: list[Disk | None], points: Floats, inside: Mask) -> Mask:
    """Return for each sample whether floats prove that its disk holds exactly the points inside."""
    circles = [(math.nan,) * 3 if d is None else (float(d.x), float(d.y), float(d.radius_squared)) for d in disks]
    x, y, radius_squared = np.reshape(circles, (-1, 3)).T[:, :, None]
    powers = (points[:, :, 0] - x) ** 2 + (points[:, :, 1] - y) ** 2 - radius_squared
    size = np.abs(points).max(axis=(1, 2))[:, None] + np.abs(x) + np.abs(y)
    return np.asarray((np.where(inside, -powers, powers) > _CLEAR * (2 * size**2 + radius_squared)).all(axis=1))


def _halfway_disk(sites: Sequence[_Point], t: float, exponent: int) -> Disk | None:
    """Return the disk about member t of a pencil, given the sites of `max_ratio_center` in units of 10^exponent."""
    if not math.isfinite(t):
        return None
    point_a, point_b, far, near = sites
    x, y, scale = _center_in_pencil(point_a, point_b, *t.as_integer_ratio())
    inner, outer = (math.isqrt(((scale * u - x) ** 2 + (scale * v - y) ** 2) * _STEPS**4) for u, v in (far, near))
    if outer - inner < _STEPS:
        return None
    # Round decimals keep the parameters short, and put the center of a symmetric layout exactly in its middle.
    x, y, scale = x * _STEPS**2, y * _STEPS**2, scale * _STEPS**2
    places = math.ceil(math.log10(scale * _STEPS) - math.log10(outer - inner))
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
    x, y, radius = ((twice * up + scale * down) // (2 * scale * down) for twice in (2 * x, 2 * y, inner + outer))
    power = exponent - places
    center = times_power_of_ten(x, 1, power), times_power_of_ten(y, 1, power)
    return Disk(*center, times_power_of_ten(radius**2, 1, 2 * power))


def _disk_of_pencil(coords: ExactCoordinates, member: Member) -> Disk:
    """Return the circle halfway through a member's gap."""
    a, b = integer_points(coords, member.pencil[:2])
    ends = (member.after, next_event(coords, member, workspace(len(coords.xy)).events, Budget.of(0)))
    low, high = (None if site == START else _event(a, b, *integer_points(coords, [site])) for site in ends)
    if low is None:
        t = Fraction(0) if high is None else min(Fraction(0), high - abs(high) - 1)
    else:
        t = low + abs(low) + 1 if high is None else (low + high) / 2
    x, y, scale = _center_in_pencil(a, b, *t.as_integer_ratio())
    step = unit(coords) / scale
    return Disk(x * step, y * step, ((scale * a[0] - x) ** 2 + (scale * a[1] - y) ** 2) * step**2)


def _event(a: _Point, b: _Point, site: _Point) -> Fraction:
    (x, y), (u, v) = ((end[0] - site[0], end[1] - site[1]) for end in (a, b))
    return Fraction(x * u + y * v, x * v - y * u)


def _center_in_pencil(a: _Point, b: _Point, numerator: int, denominator: int) -> tuple[int, int, int]:
    """Return x, y and their denominator, for the center that is t half-chords left of the middle of chord ab."""
    x = denominator * (a[0] + b[0]) - numerator * (b[1] - a[1])
    y = denominator * (a[1] + b[1]) + numerator * (b[0] - a[0])
    return x, y, 2 * denominator
