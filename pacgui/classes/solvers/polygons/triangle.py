"""Bounded triangles: three half-planes whose normals leave no gap of half a turn.

Idea. `triangle_search` proves the best one among up to about a thousand sites. Among more, it runs on a subsample, and
local search improves that triangle. The upper bound is then the lower of two: that of convex sets, and the sum of the
optima in disjoint parts of the sites. A separable sample of any size is solved by constraint generation: a small
working set of sites grows by those that its own triangle gets wrong.

A choice's evidence is its three normals. The tightest triangle with them around the chosen sites holds no others.
"""

from typing import NamedTuple

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.budgeting import minimum_work, portion, positive_weight, shuffled, subsample, work_left
from pacgui.classes.solvers.exact.coordinates import ExactCoordinates, exact_coordinates, select_sites
from pacgui.classes.solvers.exact.hull import convex_hull
from pacgui.classes.solvers.exact.slopes import sorted_slopes
from pacgui.classes.solvers.local_search import inside_polygon, local_search
from pacgui.classes.solvers.normalization import Scaling
from pacgui.classes.solvers.polygons.convex import ConvexSolver, convex_upper_bound, mask_of, sites_in_hull
from pacgui.classes.solvers.polygons.triangle_margins import integer_normals, place_triangle, tight_sides, unit_normals
from pacgui.classes.solvers.polygons.triangle_search import Normals, encloses, heaviest_triangle
from pacgui.classes.solvers.polygons.triangle_sides import Bits, half_plane_leaves, mark_triangles
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.geometry.regions import Empty, Hypothesis
from pacgui.work import DEFAULT_WORK, UNLIMITED_WORK, Budget, Stop, Stopped, charge

_ANY_NORMALS = [(0, -1), (7, 4), (-7, 4)]  # of a nearly equilateral triangle
_MAX_WORDS = 32_000_000  # in the masks of all half-planes; bounds the memory
_CALL_WORK, _ROUND_WORK = 200_000, 500_000  # Python's share of one small search, and of a round of `_separating`
_PLACING_WORK = 3_500_000
_MIN_PART = 50  # sites; a smaller part bounds too little
_WORKING_SITES, _NEW_SITES = 48, 12  # sites in the first working set, and those of each label that a round adds


class _Triangle(NamedTuple):
    inside: Mask
    normals: Normals


class TriangleSolver(Solver):
    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        fits = [_Triangle(np.zeros(len(sites), dtype=np.bool_), _ANY_NORMALS)]
        upper_bound = positive_weight(weights)

        def best() -> _Triangle:
            return max(fits, key=lambda fit: weights[fit.inside].sum())

        def unproven() -> bool:
            return weights[best().inside].sum() < upper_bound and not budget.stop[0]

        # In turn: separation, exact search, ever smaller subsamples, local search, and upper bounds. Each may use a
        # share of the work that is left.
        if unproven():
            with portion(budget, 0.5, minimum_work(sites)) as part:
                fits += _separating(sites, weights, part)[0]
        size = _provable_size(weights, max(work_left(budget), minimum_work(sites)))
        if unproven() and size >= np.count_nonzero(weights):
            with portion(budget, 0.85, minimum_work(sites)) as part:
                found, upper_bound = _best_among(sites, *subsample(weights, size), 0, part)
            fits += found
        while unproven() and len(fits) == 1 and size > 3:
            size = size * 2 // 3
            with portion(budget, 0.3, minimum_work(sites)) as part:
                fits += _best_among(sites, *subsample(weights, size), 0, part)[0]
        if unproven():
            with portion(budget, min(0.4, DEFAULT_WORK / (work_left(budget) + 1)), minimum_work(sites)) as part:
                fits += _improved(sites, weights, fits[-1], part)
            for bound, share in ((convex_upper_bound, 0.5), (_bound_by_parts, 1.0)):
                with portion(budget, share) as part:
                    upper_bound = min(upper_bound, bound(sites.prepared(exact_coordinates), weights, part))
        inside, normals = best()
        return Choice(inside, upper_bound, normals)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if not choice.inside.any():
            return Empty()
        charge(_PLACING_WORK)
        plane = sites.prepared(exact_coordinates)
        corners = convex_hull(plane, np.flatnonzero(choice.inside))
        return place_triangle(plane, sites.points, corners, sites.points[~choice.inside], choice.evidence)

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        found, decided = _separating(sites, np.where(positive, 1, -1), Budget.of(UNLIMITED_WORK, stop))
        if not decided:
            raise Stopped
        return Choice(found[0].inside, int(positive.sum()), found[0].normals) if found else None

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        if len(sites) < 2:
            return np.arange(1 << len(sites))
        budget = Budget.of(UNLIMITED_WORK, stop)
        slopes = sorted_slopes(sites.prepared(exact_coordinates), np.arange(len(sites)), budget)
        if slopes is None:
            raise Stopped
        neutral = np.zeros(len(sites), dtype=np.int64)  # makes every half-plane useful, and bit i site i
        realizable = np.zeros(1 << len(sites), dtype=np.int64)
        realizable[0] = 1
        mark_triangles(*half_plane_leaves(slopes, neutral, Bits.of(neutral), budget), realizable)
        stop.check()
        return np.flatnonzero(realizable)

    def shatters(self, sites: Sites, stop: Stop) -> bool | None:
        """No eight points are shattered: they would be in convex position, and alternate labels there need 4 sides."""
        return len(sites) < 8 and super().shatters(sites, stop)

    def warm_up(self) -> None:
        ConvexSolver().warm_up()
        super().warm_up()


def _provable_size(weights: Ints, work: int) -> int:
    """Return the most sites worth a search, which takes a few times their number cubed unless they are adversarial."""
    size = int(min(work, 10**10) ** (1 / 3))
    distinct_weights = len(np.unique(weights[:: 1 + len(weights) // 4096]))
    while size**2 * (size // 64 + min(distinct_weights, size)) > _MAX_WORDS:
        size = size * 15 // 16
    return size


def _bound_by_parts(plane: ExactCoordinates, weights: Ints, budget: Budget) -> int:
    """Add up the upper bounds of the largest disjoint parts that the budget is likely to cover."""
    count = int(np.count_nonzero(weights))
    upper_bound = 0
    size = min(count // 2, _provable_size(weights, work_left(budget)))
    while size >= _MIN_PART and count // size * (_CALL_WORK + size**2 * (size + 150)) > work_left(budget):
        size = size * 7 // 8
    if size < _MIN_PART:
        return positive_weight(weights)
    parts = np.array_split(shuffled(np.flatnonzero(weights)), -(-count // size))
    for number, part in enumerate(map(np.sort, parts)):
        if not budget.spend(_CALL_WORK):
            return upper_bound + positive_weight(weights[np.concatenate(parts[number:])])
        with portion(budget, 1 / (len(parts) - number)) as allowance:
            upper_bound += heaviest_triangle(select_sites(plane, part), weights[part], 0, allowance).upper_bound
    return upper_bound


def _tightest(sites: Sites, members: Ints, normals: Normals) -> _Triangle:
    """Return the tightest triangle with these normals around some sites."""
    plane = sites.prepared(exact_coordinates)
    rows = np.arange(len(sites) if len(members) else 0)
    for side in tight_sides(plane, convex_hull(plane, members), normals) if len(members) else ():
        rows = rows[side.contains(sites.points[rows])]
    return _Triangle(mask_of(rows, len(sites)), normals)


def _best_among(sites: Sites, kept: Ints, weights: Ints, to_beat: int, budget: Budget) -> tuple[list[_Triangle], int]:
    """Return the heaviest triangle on some sites if one over `to_beat` is found, and an upper bound on those sites."""
    if weights.min() > 0 or weights.max() < 0:
        return [_tightest(sites, kept[weights > 0], _ANY_NORMALS)], positive_weight(weights)
    plane = select_sites(sites.prepared(exact_coordinates), kept)
    normals, inside, bound = heaviest_triangle(plane, weights, to_beat, budget)
    if normals is None:
        return [], bound
    return [_Triangle(inside, normals) if len(kept) == len(sites) else _tightest(sites, kept[inside], normals)], bound


def _separating(sites: Sites, weights: Ints, budget: Budget) -> tuple[list[_Triangle], bool]:
    """Return a triangle that holds every positive and no negative if one is found, and whether that is decided."""
    plane = sites.prepared(exact_coordinates)
    positive, negative = weights > 0, weights < 0
    if not positive.any():
        return [_Triangle(positive, _ANY_NORMALS)], True
    if negative[sites_in_hull(plane, positive)].any():
        return [], True
    relevant = negative.copy()
    relevant[convex_hull(plane, np.flatnonzero(positive))] = True
    working = np.flatnonzero(relevant)
    if len(working) > _WORKING_SITES:
        working = np.union1d(shuffled(working)[:_WORKING_SITES], shuffled(working[positive[working]])[:_NEW_SITES])
    while True:
        to_beat = int(positive[working].sum()) - 1
        found, upper_bound = _best_among(sites, working, np.sign(weights[working]), to_beat, budget)
        if not found:
            return [], upper_bound <= to_beat
        wrong = np.flatnonzero(relevant & (found[0].inside != positive))
        if not len(wrong):
            return found, True
        if not budget.spend(_ROUND_WORK + 60 * len(sites)):
            return [], False
        for label in (positive, negative):
            working = np.union1d(working, shuffled(wrong[label[wrong]])[:_NEW_SITES])


def _improved(sites: Sites, weights: Ints, start: _Triangle, budget: Budget) -> list[_Triangle]:
    """Return the triangle that local search reaches from `start`, unless it is stopped or ends unbounded."""
    if not start.inside.any():
        return []
    scaling = sites.prepared(Scaling.robust)
    directions, _ = unit_normals(scaling, start.normals)
    scaled = scaling.apply(sites.points)
    hull = scaled[convex_hull(sites.prepared(exact_coordinates), np.flatnonzero(start.inside))]
    sides = np.column_stack([(hull @ directions.T).max(axis=0) + 1e-9, -directions])  # keeps the corners inside

    def bounded(sides: Floats) -> bool:
        return bool(np.abs(sides[:, 1:]).max(axis=1).all()) and encloses(integer_normals(scaling, -sides[:, 1:]))

    sides = local_search(scaled, weights, sides, 1, budget, bounded)
    if budget.stop[0] or not bounded(sides):
        return []
    members = np.flatnonzero(inside_polygon(scaled, sides) & (weights > 0))
    return [_tightest(sites, members, integer_normals(scaling, -sides[:, 1:]))]
