"""The search on many small samples in one compiled call, so that trials spend no time in Python and share the cores.

It takes the steps that `search` takes on a few hundred sites. Both end at the first of the heaviest pencils, in the
order of the sites, and so they choose the same sites. A sample that would need any other step is left to `search`.
"""

from typing import NamedTuple

import numpy as np

from pacgui.classes.solvers.exact.coordinates import MIN_ERROR, ExactCoordinates, read_lattice
from pacgui.classes.solvers.half_plane_circle.collinear import are_collinear
from pacgui.classes.solvers.half_plane_circle.lifting import lift
from pacgui.classes.solvers.half_plane_circle.pencils import (
    GROUP_BOUND,
    SITE,
    Workspace,
    sites_inside,
    sweep_groups,
    workspace,
)
from pacgui.classes.solvers.half_plane_circle.pruning import prune
from pacgui.classes.solvers.kernels.kernel import jitable, kernel, spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.work import FRAME_WORK, Budget, Stop

_UNPRUNED_CIRCLES, _UNPRUNED_LINES = 700, 80  # so few pencils are quicker to sweep than to prune
_SITE_WORK = 100  # to sort, read and place


class Batch(NamedTuple):
    """One row for each sample. Its first `counts[row]` columns are its sites, on a lattice."""

    counts: Ints  # 0 for a sample that is left to `search`
    xy: Floats
    digits: Ints
    shifts: Ints  # all 0, and shared by the samples
    exponents: Ints
    inside: Mask  # by site
    holds: Mask  # by point of the sample
    work: Ints


def search_batch(points: Floats, weights: Ints, disks: bool, stop: Stop) -> Batch:
    """Search samples of shape (k, m, 2), with a weight on each point."""
    k, m = weights.shape
    counts, exponents, work = np.zeros((3, k), dtype=np.int64)
    inside, holds = np.zeros((2, k, m), dtype=np.bool_)
    digits, shifts = np.zeros((k, m, 2), dtype=np.int64), np.zeros((m, 2), dtype=np.int64)
    batch = Batch(counts, np.zeros((k, m, 2)), digits, shifts, exponents, inside, holds, work)
    points, weights, order = np.array(points, order="C"), np.array(weights, order="C"), np.argsort(points[:, :, 0])
    _search_each(points, weights, order, disks, batch, workspace(m), Budget.of(0, stop))
    stop.check()
    return batch


@jitable
def coordinates_of(batch: Batch, row: int) -> ExactCoordinates:
    count = batch.counts[row]
    xy, digits, shifts = batch.xy[row][:count], batch.digits[row][:count], batch.shifts[:count]
    return ExactCoordinates(xy, digits, shifts, batch.exponents[row], True, 0.0, MIN_ERROR, 0.0)


@kernel
def _search_each(
    points: Floats, weights: Ints, order: Ints, disks: bool, batch: Batch, space: Workspace, budget: Budget
) -> None:
    m = weights.shape[1]
    values, merged, site_of = np.empty(2 * m), np.empty(m, dtype=np.int64), np.empty(m, dtype=np.int64)
    every_site = np.arange(m)
    for row in range(len(points)):
        budget.work[0] = FRAME_WORK
        if not spend(budget, _SITE_WORK * m):
            return
        count = batch.counts[row] = _merge(points[row], weights[row], order[row], values, merged, site_of)
        coords = coordinates_of(batch, row)
        places = read_lattice(values[: 2 * count], coords.digits, coords.shifts, coords.xy)
        batch.exponents[row] = -places
        if (
            places < 0
            or are_collinear(coords, every_site, 0, count)
            or not _choose(coords, merged[:count], disks, space, batch.inside[row][:count], budget)
        ):
            batch.counts[row] = 0
        for point in range(m):
            batch.holds[row, point] = batch.inside[row, site_of[point]]
        batch.work[row] = FRAME_WORK - budget.work[0]


@no_alloc_kernel
def _merge(points: Points, weights: Ints, order: Ints, values: Floats, merged: Ints, site_of: Ints) -> int:
    """Given the points' order by x, list the sites' coordinates and weights as `Sites` does, and return how many."""
    for end in range(1, len(order)):
        point, i = order[end], end
        while i and points[order[i - 1], 0] == points[point, 0] and points[order[i - 1], 1] > points[point, 1]:
            order[i] = order[i - 1]
            i -= 1
        order[i] = point
    count = 0
    for i in range(len(order)):
        point = order[i]
        x, y = points[point, 0], points[point, 1]
        if count == 0 or x != values[2 * count - 2] or y != values[2 * count - 1]:
            values[2 * count], values[2 * count + 1], merged[count] = x, y, 0
            count += 1
        merged[count - 1] += weights[point]
        site_of[point] = count - 1
    return count


@jitable
def _choose(
    coords: ExactCoordinates, weights: Ints, disks: bool, space: Workspace, inside: Mask, budget: Budget
) -> bool:
    """Mark the sites of the heaviest hypothesis, and return whether `search` is sure to choose the same."""
    groups = np.zeros((len(weights), GROUP_BOUND + 1), dtype=np.int64)
    positives = total = heaviest = 0
    for site in range(len(weights)):
        if weights[site] > 0:
            groups[positives, SITE] = site
            positives, total = positives + 1, total + weights[site]
        if weights[site] > weights[heaviest]:
            heaviest = site
    if not positives:
        return True
    groups, needed = groups[:positives], weights[heaviest] if disks else 1
    for row in range(positives):
        groups[row, GROUP_BOUND] = total
    if positives * (positives - 1) // 2 > _UNPRUNED_CIRCLES if disks else 2 * positives > _UNPRUNED_LINES:
        _, needed, groups, open_bound = prune(coords, lift(coords, disks, budget), weights, disks, needed, budget)
        if open_bound >= needed:
            return False
    member, weight, done = sweep_groups(coords, weights, disks, groups, needed, space, budget)
    if weight < needed:
        inside[heaviest] = disks
    else:
        found = sites_inside(coords, member, space.events, budget)
        for site in range(len(found)):
            inside[site] = found[site]
    ties_with_one_site = disks and weight == weights[heaviest]
    return done == len(groups) and not ties_with_one_site
