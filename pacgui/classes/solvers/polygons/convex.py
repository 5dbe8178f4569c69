"""Convex sets. A set of sites can be held exactly when its hull holds no other site.

Idea. `convex_chains` finds the heaviest polygon in cubic time. When that exceeds the budget, the fit is the best
polygon of a subsample, improved by local search on more sites. The upper bound is then a sum over disjoint parts of the
sites: in each part, a convex set collects no more than that part's own optimum.
"""

from itertools import combinations

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.budgeting import minimum_work, portion, positive_weight, shuffled, subsample, work_left
from pacgui.classes.solvers.exact.coordinates import ExactCoordinates, exact_coordinates, select_sites
from pacgui.classes.solvers.exact.hull import convex_hull
from pacgui.classes.solvers.exact.predicates import orientation
from pacgui.classes.solvers.exact.slopes import MAX_PAIRS
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.local_search import inside_polygon, local_search
from pacgui.classes.solvers.normalization import Scaling
from pacgui.classes.solvers.polygons.convex_chains import heaviest_polygon, polygon_work
from pacgui.classes.solvers.polygons.convex_margins import grown_hull
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.geometry.regions import Empty, Hypothesis
from pacgui.work import DEFAULT_WORK, FRAME_WORK, Budget, Stop, charge

_CALL_WORK = 80_000  # Python's share of one small search
_PLACING_WORK = 1_500_000
_MIN_PART = 64  # sites; a smaller part bounds too little
_MAX_SIDES = 64  # that are worth a local search


class ConvexSolver(Solver):
    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        plane = sites.prepared(exact_coordinates)
        in_hull = sites_in_hull(plane, weights > 0)
        if not (weights[in_hull] < 0).any():
            return Choice(in_hull, positive_weight(weights))
        relevant = np.where(in_hull, weights, 0)
        with portion(budget, 1.0, minimum_work(sites)) as part:
            best = _proven_best(plane, relevant, part)
        if best is not None:
            return Choice(sites_in_hull(plane, best[0]), best[1])
        with portion(budget, 0.5) as part:
            fits = [np.zeros_like(in_hull), in_hull, *_heuristic_fits(sites, relevant, part)]
        return Choice(max(fits, key=lambda fit: weights[fit].sum()), convex_upper_bound(plane, relevant, budget))

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if not choice.inside.any():
            return Empty()
        charge(_PLACING_WORK)
        corners = convex_hull(sites.prepared(exact_coordinates), np.flatnonzero(choice.inside))
        return grown_hull(sites.points[corners], sites.points, sites.points[~choice.inside])

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        inside = sites_in_hull(sites.prepared(exact_coordinates), positive)
        return Choice(inside, int(positive.sum())) if np.array_equal(inside, positive) else None

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        """A hull is the union of the triangles on its sites (Carathéodory), so take unions over all triples."""
        plane, count = sites.prepared(exact_coordinates), len(sites)
        bits, hulls = 1 << np.arange(count), np.arange(1 << count)
        for size in (2, 3):
            for members in combinations(bits.tolist(), size):
                hulls[sum(members)] = bits[sites_in_hull(plane, bits & sum(members) > 0)].sum()
        for site in range(count):
            stop.check()
            halves = hulls.reshape(-1, 2, 1 << site)
            halves[:, 1] |= halves[:, 0]
        return np.flatnonzero(hulls == np.arange(1 << count))

    def shatters(self, sites: Sites, stop: Stop) -> bool:
        """Sites are shattered exactly when every one is a corner of their hull."""
        return len(convex_hull(sites.prepared(exact_coordinates), np.arange(len(sites)))) == len(sites)

    def warm_up(self) -> None:
        super().warm_up()
        # Coordinates of 17 digits also compile the reading of long decimals.
        rng = np.random.default_rng(0)
        sites = Sites.of(rng.random((1200, 1)) * (1, 0.3))  # too nearly in line for floats, and too many to prove
        self.search(sites, rng.choice([-1, 1], len(sites)), Budget.of(FRAME_WORK))


def sites_in_hull(plane: ExactCoordinates, members: Mask) -> Mask:
    """Return the sites in the hull of `members`."""
    inside = members.copy()
    if members.any():
        _fill_hull(plane, convex_hull(plane, np.flatnonzero(members)), inside)
    return inside


@no_alloc_kernel
def _fill_hull(plane: ExactCoordinates, corners: Ints, inside: Mask) -> None:
    """Walk the lower and upper chains in step with the sites, and mark the sites between them."""
    lower = upper = 0
    for site in range(corners[0] + 1, max(corners)):
        lower += corners[lower + 1] < site
        upper -= corners[upper - 1] < site
        inside[site] = inside[site] or (
            orientation(plane, corners[lower], corners[lower + 1], site) >= 0
            and orientation(plane, corners[upper - 1], corners[upper], site) >= 0
        )


def convex_upper_bound(plane: ExactCoordinates, weights: Ints, budget: Budget) -> int:
    """Bound the weight in any convex set from above, by the largest disjoint parts that the budget covers."""
    upper_bound = positive_weight(weights)
    if not budget.spend(_CALL_WORK + 20 * len(weights)):
        return upper_bound
    remaining = shuffled(np.flatnonzero(weights))
    share = np.count_nonzero(weights > 0) / max(len(remaining), 1)
    parts = 1
    while len(remaining) > parts * _MIN_PART and not _affordable(len(remaining) / parts, share, budget, parts + 0.5):
        parts += 1 + parts // 4
    size = -(-len(remaining) // parts)
    while len(remaining) and budget.spend(_CALL_WORK):
        part = np.sort(remaining[:size])
        with portion(budget, min(0.7, 2 * size / len(remaining))) as allowance:  # sites nearly in line cost extra
            best = heaviest_polygon(select_sites(plane, part), weights[part], allowance)
        if best is None:
            size = max(size // 4, 1)
        else:
            upper_bound += best[1] - positive_weight(weights[part])
            remaining = remaining[size:]
    return upper_bound


def _affordable(size: float, share_positive: float, budget: Budget, times: float = 1) -> bool:
    """Return whether the budget covers so many searches of `size` sites, with a tenth to spare."""
    pairs = share_positive * size**2 / 2
    work = 1.1 * polygon_work(pairs, share_positive * size) + _CALL_WORK + 50 * size
    return pairs <= 0.9 * MAX_PAIRS and times * work <= work_left(budget)


def _proven_best(plane: ExactCoordinates, weights: Ints, budget: Budget) -> tuple[Mask, int] | None:
    """Return the corners and weight of the heaviest polygon, or None if that takes more than the budget."""
    kept = np.flatnonzero(weights)
    later = len(kept) - 1 - np.flatnonzero(weights[kept] > 0)
    if later.sum() > MAX_PAIRS or polygon_work(later.sum(), len(later)) > work_left(budget):
        return None
    with portion(budget, 0.8, int(polygon_work(later.sum(), len(later)) * 1.25)) as part:
        best = heaviest_polygon(select_sites(plane, kept), weights[kept], part)
    return None if best is None else (mask_of(kept[best[0]], len(weights)), best[1])


def mask_of(sites: Ints, count: int) -> Mask:
    mask = np.zeros(count, dtype=np.bool_)
    mask[sites] = True
    return mask


def _heuristic_fits(sites: Sites, weights: Ints, budget: Budget) -> list[Mask]:
    """Return the sites in the best polygon of a subsample, and in that polygon after local search."""
    plane, scaling = sites.prepared(exact_coordinates), sites.prepared(Scaling.robust)
    size = int(np.count_nonzero(weights))
    best = None
    share = np.count_nonzero(weights > 0) / size
    while best is None:
        if budget.stop[0]:
            return []
        with portion(budget, 0.5, minimum_work(sites)) as part:
            while size > 1 and not _affordable(size, share, part):
                size = size * 7 // 8
            kept, estimates = subsample(weights, size)
            best = heaviest_polygon(select_sites(plane, kept), estimates, part)
        size //= 4
    corners = convex_hull(plane, kept[best[0]])
    fits = [sites_in_hull(plane, mask_of(corners, len(sites)))]
    if 3 <= len(corners) <= _MAX_SIDES:
        scaled = scaling.apply(sites.points)
        with portion(budget, min(1.0, DEFAULT_WORK / (work_left(budget) + 1)), minimum_work(sites)) as part:
            sides = local_search(scaled, weights, _sides(scaled[corners]), 1, part)
        if not budget.stop[0]:
            fits.append(sites_in_hull(plane, inside_polygon(scaled, sides) & (weights > 0)))
    return fits


def _sides(hull: Floats) -> Floats:
    """Return the coefficients of 1, u and v in a polynomial for each edge, positive on the inner side."""
    (u, v), (du, dv) = hull.T, (np.roll(hull, -1, axis=0) - hull).T
    sides = np.column_stack([dv * u - du * v, -dv, du])
    sides[:, 0] += 1e-9 * np.abs(sides).max(axis=1) + 1e-100  # rounding must not put the corners outside
    return np.asarray(sides / np.abs(sides).max(axis=1, keepdims=True))
