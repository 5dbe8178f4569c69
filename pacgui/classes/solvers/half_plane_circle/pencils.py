"""Exact sweeps of pencils: all the lines through one site, or all the circles through two.

Idea. Either kind gives every other site a vector (u, v), such that member t of the pencil holds the site when u < t·v.
For lines it is the site's offset from the pivot, and for circles its inscribed angle. So as t grows, each site enters
or leaves once, in an event at t = u/v, or never if v = 0. Sites with simultaneous events are collinear or cocircular,
and no member separates them: only the gaps between distinct events are scored.

Invariant. A stack holds the ranges of events not yet passed, earliest on top, each with an upper bound on its weights.

Cost. The sweep is a quicksort that drops each range whose bound is too low, which takes about linear time. Floats order
events that are clearly apart, and exact predicates the rest. On small samples, a histogram of the events rules out most
pencils before any sweep, in a tenth of the time.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.exact.coordinates import ExactCoordinates
from pacgui.classes.solvers.exact.predicates import WIDE_WORK, Estimate, in_circle, inscribed_angle, orientation, vector
from pacgui.classes.solvers.kernels.kernel import jitable, kernel, spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Ints, Mask
from pacgui.work import Budget

START = -1  # in place of a site: an event at t = −∞
SWEEP_WORK = 12  # per site, for a typical sweep
_EVENT_WORK, _PARTITION_WORK, _LATTICE_WORK, _CALL_WORK = 5, 3, 25, 20
FEW_SITES = 600  # with more, a histogram of the events is too coarse to rule out a pencil that pruning has left
_EXTRA_LEVELS, _LEVEL_ERROR, _FLAT, _HISTOGRAM_WORK = 32, 1e-6, 1e-12, 3
_CACHED_PENCILS = 1021  # a prime, since ranks are hashed by their remainder

# The pivot's place in its range is (_PIVOT_START + depth · _PIVOT_STEP) / _PIVOT_SCALE modulo 1. The step is 0.618, and
# the start 0.382: multiples of the golden ratio spread evenly, so that no regular order of the sites is a bad case.
_PIVOT_START, _PIVOT_STEP, _PIVOT_SCALE = 25033, 40503, 2**16

# A range is order[_BEGIN:END]. It follows the event of site AFTER, where the weight is WEIGHT, and stays within _BOUND.
_BEGIN, END, WEIGHT, _BOUND, AFTER = range(5)
SITE, GROUP, GROUP_BOUND = range(3)  # the columns of a table of groups

# An event's t lies from `low` to `high`. Its site enters if `sign` is +1 and leaves if −1, which adds `change` weight.
_EVENT = np.dtype([("low", np.float64), ("high", np.float64), ("sign", np.int64), ("change", np.int64)])
Events: TypeAlias = NDArray[Any]


class Pencil(NamedTuple):
    """The circles through sites a < b; or, if a = b, the half-planes about a that hold its left (side 1) or right."""

    a: int
    b: int
    side: int


class Member(NamedTuple):
    """The member of a pencil that comes just after a site's event."""

    pencil: Pencil
    after: int


class Workspace(NamedTuple):
    events: Events
    order: Ints  # of the sites that have events
    spare: Ints
    ranges: Ints  # a stack
    histogram: Ints


def workspace(count: int) -> Workspace:
    order, spare = np.empty((2, count + 1), dtype=np.int64)
    ranges, histogram = np.empty((count + 2, AFTER + 1), dtype=np.int64), np.zeros(2 * FEW_SITES, dtype=np.int64)
    return Workspace(np.empty(count, dtype=_EVENT), order, spare, ranges, histogram)


@no_alloc_kernel
def _histogram_bound(coords: ExactCoordinates, pencil: Pencil, weights: Ints, space: Workspace) -> int:
    """Return an upper bound on the weights in a pencil, for few sites on a lattice.

    Events are binned by ±u/(|u| + |v|), which grows with t. Within a bin, every gain counts and no loss does.
    Differences are exact on a lattice, so u and v are each within 3ε(|u| + |v|), far less than _FLAT and _LEVEL_ERROR.
    """
    xy, levels, changes, histogram = coords.xy, space.order, space.spare, space.histogram
    a_x, a_y, b_x, b_y = xy[pencil.a, 0], xy[pencil.a, 1], xy[pencil.b, 0], xy[pencil.b, 1]
    is_line, side, half = pencil.a == pencil.b, float(pencil.side), (len(weights) + _EXTRA_LEVELS) / 2
    weight = 0
    for site in range(len(weights)):
        x, y = xy[site, 0] - a_x, xy[site, 1] - a_y
        to_x, to_y = (side, 0.0) if is_line else (xy[site, 0] - b_x, xy[site, 1] - b_y)
        u, v = x * to_x + y * to_y, side * y if is_line else x * to_y - y * to_x
        size, own = max(abs(u) + abs(v), 1.0), weights[site]
        is_flat = abs(v) <= _FLAT * size  # it may have no event, or one at either end
        change = 0 if is_flat else own if v > 0 else -own
        weight += max(own, 0) if is_flat else own if v < 0 else 0
        level = half + half * (u if v > 0 else -u) / size + (1 - _LEVEL_ERROR if change > 0 else 2 + _LEVEL_ERROR)
        levels[site], changes[site] = np.int32(level), change
    for site in range(len(weights)):
        histogram[np.uint64(levels[site])] += changes[site]
    bound = weight
    for place in range(len(weights) + _EXTRA_LEVELS + 3):
        weight += histogram[place]
        bound, histogram[place] = max(bound, weight), 0
    return bound


@no_alloc_kernel
def _site_vector(coords: ExactCoordinates, pencil: Pencil, site: int) -> Estimate:
    if pencil.a != pencil.b:
        return inscribed_angle(coords, pencil.a, pencil.b, site)
    u, v, u_error, v_error = vector(coords, pencil.a, site)
    return pencil.side * u, pencil.side * v, u_error, v_error


@no_alloc_kernel
def _sign_of_v(coords: ExactCoordinates, pencil: Pencil, site: int) -> int:
    if pencil.a != pencil.b:
        return orientation(coords, site, pencil.a, pencil.b)
    # Floats are in the same order as the decimals that they mean.
    return pencil.side * int(np.sign(coords.xy[site, 1] - coords.xy[pencil.a, 1]))


@no_alloc_kernel
def _is_always_inside(pencil: Pencil, site: int) -> bool:
    """For a site with no event. It is collinear with the pencil's own, and along a line sites are in order."""
    return pencil.a <= site <= pencil.b if pencil.a != pencil.b else pencil.side * (site - pencil.a) <= 0


@no_alloc_kernel
def _locate_events(coords: ExactCoordinates, pencil: Pencil, count: int, events: Events, budget: Budget) -> None:
    """Enclose the event of each of the first `count` sites in an interval."""
    # Let U and V be the true values. If |v| > 2·v_error, then |V| > |v|/2, and with t = u/v
    #     |U/V − t| = |(U − u) − t·(V − v)| / |V| ≤ 2·(u_error + |t|·v_error) / |v| = B.
    # Three roundings move an end of the interval by 3ε|t| more. Since v_error ≥ 3ε|v| (see `predicates`), that is at
    # most B/2. So 2B is enough, even when it is rounded itself. It lies between 10^−251 and 10^252: no overflow.
    undecided = 0
    for site in range(count):
        u, v, u_error, v_error = _site_vector(coords, pencil, site)
        event = events[site]
        if abs(v) > 2 * v_error:
            reciprocal = 1 / v
            error = 4 * (u_error + abs(u * reciprocal) * v_error) * abs(reciprocal)
            event["low"], event["high"] = u * reciprocal - error, u * reciprocal + error
            event["sign"] = 2 * (v > 0) - 1
        else:
            event["low"], event["high"], event["sign"] = -np.inf, np.inf, _sign_of_v(coords, pencil, site)
            undecided += 1
    budget.work[0] -= _EVENT_WORK * count + undecided * (_LATTICE_WORK if coords.on_lattice else WIDE_WORK // 3)


@no_alloc_kernel
def _compare_events(
    coords: ExactCoordinates, pencil: Pencil, events: Events, site: int, other: int, budget: Budget
) -> int:
    """Return the exact sign of a site's event minus another's."""
    if site == other:
        return 0
    budget.work[0] -= _LATTICE_WORK if coords.on_lattice else WIDE_WORK
    signs: int = events[site]["sign"] * events[other]["sign"]
    if pencil.a == pencil.b:
        return signs * orientation(coords, pencil.a, site, other)
    return signs * in_circle(coords, pencil.a, pencil.b, site, other)


@no_alloc_kernel
def _partition(coords: ExactCoordinates, pencil: Pencil, space: Workspace, top: int, budget: Budget) -> None:
    """Replace the range on top of the stack by the events after a pivot, and above it those before."""
    events, order, spare, ranges, _ = space
    begin, end = ranges[top, _BEGIN], ranges[top, END]
    fraction = (_PIVOT_START + top * _PIVOT_STEP) % _PIVOT_SCALE if end - begin > 2 else 0
    pivot = order[begin + (end - begin) * fraction // _PIVOT_SCALE]
    low, high = events[pivot]["low"], events[pivot]["high"]
    middle = begin
    later = gain_before = gain_after = change_through = 0
    for i in range(begin, end):
        site = order[i]
        sign = int(events[site]["low"] > high) - int(events[site]["high"] < low)
        if sign == 0:
            if budget.work[0] < 0 or not spend(budget, 0):
                return
            sign = _compare_events(coords, pencil, events, site, pivot, budget)
        change = events[site]["change"]
        order[middle] = spare[later] = site  # sums in place of branches, which would be mispredicted
        middle, later = middle + (sign < 0), later + (sign > 0)
        gain_before, gain_after = gain_before + max(change, 0) * (sign < 0), gain_after + max(change, 0) * (sign > 0)
        change_through += change * (sign <= 0)
    for i in range(later):
        order[middle + i] = spare[i]
    weight = ranges[top, WEIGHT]
    _put_range(ranges, top + 1, begin, middle, weight, weight + gain_before, ranges[top, AFTER])
    weight += change_through
    _put_range(ranges, top, middle, middle + later, weight, min(ranges[top, _BOUND], weight + gain_after), pivot)
    budget.work[0] -= _PARTITION_WORK * (end - begin) + _CALL_WORK


@no_alloc_kernel
def _put_range(ranges: Ints, row: int, begin: int, end: int, weight: int, bound: int, after: int) -> None:
    ranges[row, _BEGIN], ranges[row, END], ranges[row, AFTER] = begin, end, after
    ranges[row, WEIGHT], ranges[row, _BOUND] = weight, bound


@no_alloc_kernel
def start_sweep(
    coords: ExactCoordinates, pencil: Pencil, weights: Ints, count: int, space: Workspace, budget: Budget
) -> None:
    """Put all the events of the first `count` sites in one range, at the bottom of the stack."""
    _locate_events(coords, pencil, count, space.events, budget)
    event_count = weight = gain = 0
    for site in range(count):
        sign = space.events[site]["sign"]
        if sign == 0:
            weight += weights[site] * _is_always_inside(pencil, site)
        else:
            space.events[site]["change"] = sign * weights[site]
            space.order[event_count] = site
            event_count += 1
            weight += weights[site] * (sign < 0)
            gain += max(sign * weights[site], 0)
    _put_range(space.ranges, 0, 0, event_count, weight, weight + gain, START)


@no_alloc_kernel
def next_gap(coords: ExactCoordinates, pencil: Pencil, space: Workspace, top: int, needed: int, budget: Budget) -> int:
    """Go on to the next gap that weighs at least `needed`, and return its row of the stack; −1 if there is none."""
    while top >= 0 and spend(budget, 0):
        if space.ranges[top, _BOUND] < needed:
            top -= 1
        elif space.ranges[top, _BEGIN] == space.ranges[top, END]:
            return top
        else:
            _partition(coords, pencil, space, top, budget)
            top += 1
    return -1


@no_alloc_kernel
def fill_inside(coords: ExactCoordinates, member: Member, events: Events, inside: Mask, budget: Budget) -> None:
    """Mark the sites that a member holds, given the events of its pencil."""
    pencil, after = member
    low, high = (-np.inf, -np.inf) if after == START else (events[after]["low"], events[after]["high"])
    for site in range(len(inside)):
        event = events[site]
        if event["sign"] == 0:
            inside[site] = _is_always_inside(pencil, site)
            continue
        sign = int(event["low"] > high) - int(event["high"] < low)
        if sign == 0:
            sign = 1 if after == START else _compare_events(coords, pencil, events, site, after, budget)
        inside[site] = (sign <= 0) == (event["sign"] > 0)


@jitable
def sites_inside(coords: ExactCoordinates, member: Member, events: Events, budget: Budget) -> Mask:
    inside = np.empty(len(coords.xy), dtype=np.bool_)
    _locate_events(coords, member.pencil, len(inside), events, budget)
    fill_inside(coords, member, events, inside, budget)
    return inside


@kernel
def sweep_groups(
    coords: ExactCoordinates, weights: Ints, disks: bool, groups: Ints, needed: int, space: Workspace, budget: Budget
) -> tuple[Member, int, int]:
    """Sweep the pencils through each site of a group or, if `disks`, through each two.

    Groups come in order of falling upper bounds. Return the heaviest member, its weight, and the first row left
    unfinished. A weight under `needed` means that none was found.
    Of equal members the first in the order of the sites wins, however the groups are arranged.
    """
    count = len(weights)
    best, best_weight, best_rank = Member(Pencil(START, START, 1), START), needed - 1, -1
    swept = np.full(_CACHED_PENCILS, -1)  # groups overlap, and a small cache spots most of the repeats
    for row in range(len(groups)):
        a, group, bound = groups[row, SITE], groups[row, GROUP], groups[row, GROUP_BOUND]
        for other in range(row + 1, len(groups)) if disks else range(row, row + 2):
            if bound < max(needed, best_weight) or (disks and groups[other, GROUP] != group):
                break
            pencil = Pencil(a, groups[other, SITE], 1) if disks else Pencil(a, a, 1 - 2 * (other - row))
            rank = 2 * (a * count + pencil.b) + (pencil.side < 0)
            wanted = best_weight + (rank > best_rank)
            if swept[rank % len(swept)] == rank or bound < wanted:
                continue
            swept[rank % len(swept)] = rank
            if coords.on_lattice and count < FEW_SITES:
                if not spend(budget, _HISTOGRAM_WORK * count + _CALL_WORK):
                    return best, best_weight, row
                if _histogram_bound(coords, pencil, weights, space) < wanted:
                    continue
            start_sweep(coords, pencil, weights, count, space, budget)
            top = next_gap(coords, pencil, space, 0, wanted, budget)
            while top >= 0:
                best, best_weight, best_rank = Member(pencil, space.ranges[top, AFTER]), space.ranges[top, WEIGHT], rank
                top = next_gap(coords, pencil, space, top - 1, best_weight + 1, budget)
            if not spend(budget, _CALL_WORK):
                return best, best_weight, row
    return best, best_weight, len(groups)


@no_alloc_kernel
def next_event(coords: ExactCoordinates, member: Member, events: Events, budget: Budget) -> int:
    """Return a site whose event ends a member's gap, or START if the gap has no end."""
    pencil, after = member
    _locate_events(coords, pencil, len(events), events, budget)
    earliest = START
    for site in range(len(events)):
        if (
            events[site]["sign"] != 0
            and (earliest == START or _compare_events(coords, pencil, events, site, earliest, budget) < 0)
            and (after == START or _compare_events(coords, pencil, events, site, after, budget) > 0)
        ):
            earliest = site
    return earliest
