"""Branch and bound over lines or circles, in floats, to find the few pencils that are worth an exact sweep.

Lift each site to p = (1, x, y, −x² − y²). A circle is then a vector h with h₃ ≥ 0, which holds the sites with
h·p ≥ 0, and a half-plane is one with h₃ = 0. A cell is the cone of the positive sums of four such vectors, its corners
(three, for half-planes). A site that is inside at every corner, or outside at every corner, is so throughout the cell.
The other sites are undecided, and no hypothesis in the cell weighs more than

    bound = the sites that are inside throughout + the undecided sites of positive weight.

The search starts from the eight orthants, and drops a cell whose bound is under the weight of a corner seen before.
Otherwise it cuts the edge along which most sites change sides, at their median, so it takes no notice of scale. A cell
with few undecided sites is a leaf. So is one that cuts fail to thin out, as happens around a circle through many sites.

Invariant: if a best hypothesis passes through some sites, they are all undecided in one cell that has not been dropped.
Rounding can only leave a site undecided, so it costs time and never the answer. On n sites the search takes about
linear time if one hypothesis stands out; on random labels, about n^1.5 for half-planes and n² for circles.
"""

from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.bare import bare_kernel
from pacgui.classes.solvers.compiled import kernel, spend
from pacgui.classes.solvers.lifting import MAX_CUTS, height
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

Records: TypeAlias = NDArray[Any]

_LEAF_SITES = 6
_SITE_WORK, _CUT_WORK = 3, 250
_CROSSINGS_SAMPLED = 8

# An undecided site is listed as site·256 + flags. Flag k says that it may be inside at corner k; flag 4 + k, outside.
_MAYBE_IN, _MAYBE_OUT, _CORNER_FLAGS = 0x0F, 0xF0, 0x11
_EDGES = np.array(list(combinations(range(4), 2)))
# For each value of the flags, byte e is 1 if the site surely changes sides along edge e.
_CROSSED_EDGES = np.array(
    [
        sum(({f >> i & _CORNER_FLAGS, f >> j & _CORNER_FLAGS} == {1, 16}) << 8 * e for e, (i, j) in enumerate(_EDGES))
        for f in range(256)
    ]
)

_CELL_NUMBERS = (
    "start",  # of its undecided sites in the lists
    "count",
    "free",  # where the lists have room for its parts
    "inside",  # the weight that is inside throughout
    "bound",
    "cuts",  # since the orthant
    "idle",  # cuts in a row that decided no site
)
_CELL = np.dtype([("corners", np.float64, (4, 4)), *((name, np.int64) for name in _CELL_NUMBERS)])


class Survey(NamedTuple):
    """What the search found."""

    corner: Floats  # the heaviest one seen, or zeros if none reached the weight needed
    needed: int  # raised to that corner's weight
    leaves: Ints  # rows: a positive undecided site, its leaf, the leaf's bound
    open_bound: int  # of the cells not searched; under `needed` when the search is complete


def survey(lifted: Floats, weights: Ints, curved: bool, needed: int, budget: Budget) -> Survey:
    """Find the leaves in which a hypothesis may weigh `needed` or more."""
    lists = np.empty(48 * len(weights) + 4096, dtype=np.int64)  # most of the room is never touched
    leaves = np.empty((4 * len(weights) + 30_000, 3), dtype=np.int64)
    cells, corner = np.zeros(MAX_CUTS + 2, dtype=_CELL), np.zeros(4)
    needed, rows, open_bound = _search(lifted, weights, 3 + curved, needed, cells, lists, leaves, corner, budget)
    return Survey(corner, needed, leaves[:rows], open_bound)


@kernel
def _search(
    lifted: Floats,
    weights: Ints,
    corners: int,
    needed: int,
    cells: Records,
    lists: Ints,
    leaves: Ints,
    best: Floats,
    budget: Budget,
) -> tuple[int, int, int]:
    """Search depth first, with `cells` as the stack. Return the weight needed, the rows of leaves, the open bound."""
    ratios = np.empty(_CROSSINGS_SAMPLED)
    rows = 0
    for orthant in range(8):
        _open_orthant(lifted, weights, corners, orthant, cells[0], lists)
        budget.work[0] -= 2 * _SITE_WORK * len(weights)
        top = 0
        while top >= 0:
            cell = cells[top]
            if cell["bound"] < needed:
                top -= 1
                continue
            if rows + cell["count"] > len(leaves) or not spend(budget, _CUT_WORK + _SITE_WORK * cell["count"]):
                return needed, rows, _open_bound(weights, cells, top, orthant)
            i, j = _busiest_edge(cell, lists)
            ratio = _median_crossing(lifted, cell, lists, i, j, ratios) if _is_worth_cutting(cell, lists) else 0.0
            if ratio == 0:
                rows = _add_leaf(weights, cell, lists, leaves, rows)
                top -= 1
                continue
            weight, is_sure = _cut(lifted, weights, cells, top, lists, i, j, ratio)
            if is_sure and weight > needed:
                needed = weight
                for k in range(4):
                    best[k] = cell["corners"][i, k]
            if cell["bound"] > cells[top + 1]["bound"]:  # the more promising part goes first
                cells[-1] = cells[top]
                cells[top] = cells[top + 1]
                cells[top + 1] = cells[-1]
            top += 1
    return needed, rows, needed - 1


@bare_kernel
def _flags(value: float, error: float) -> int:
    """Return the flags for corner 0."""
    return int(value >= -error) | int(value <= error) << 4


@bare_kernel
def _open_orthant(lifted: Floats, weights: Ints, corners: int, orthant: int, cell: Any, lists: Ints) -> None:
    for k in range(4):
        for axis in range(4):
            cell["corners"][k, axis] = (axis == k) * (1 - 2 * (orthant >> k & 1))
    count = inside = hope = 0
    for site in range(len(weights)):
        flags = 0
        for k in range(corners):
            flags |= _flags(cell["corners"][k, k] * lifted[site, k], lifted[site, 4 + k]) << k
        lists[count] = site << 8 | flags
        count, inside, hope = _tally(flags, weights[site], count, inside, hope)
    cell["start"], cell["count"], cell["free"], cell["cuts"], cell["idle"] = 0, count, count + 1, 0, 0
    cell["inside"], cell["bound"] = inside, inside + hope


@bare_kernel
def _tally(flags: int, weight: int, count: int, inside: int, hope: int) -> tuple[int, int, int]:
    """Add a site to the count of the undecided, the weight inside, and the undecided positive weight."""
    is_inside = flags & _MAYBE_OUT == 0
    is_undecided = (flags & _MAYBE_IN != 0) & (not is_inside)
    return count + is_undecided, inside + weight * is_inside, hope + max(weight, 0) * is_undecided


@bare_kernel
def _is_worth_cutting(cell: Any, lists: Ints) -> bool:
    has_room = cell["cuts"] < MAX_CUTS and cell["free"] + cell["count"] < len(lists)
    return bool(has_room and cell["count"] > _LEAF_SITES and 4 * cell["idle"] < cell["count"])


@bare_kernel
def _busiest_edge(cell: Any, lists: Ints) -> tuple[int, int]:
    """Return the two corners between which most of a sample of the sites change sides."""
    crossings = 0
    for place in range(cell["start"], cell["start"] + cell["count"], 1 + cell["count"] // 64):
        crossings += _CROSSED_EDGES[lists[place] & 255]
    most = 0
    for edge in range(len(_EDGES)):
        most = max(most, (crossings >> 8 * edge & 255) << 3 | edge)
    return _EDGES[most & 7, 0], _EDGES[most & 7, 1]


@bare_kernel
def _median_crossing(lifted: Floats, cell: Any, lists: Ints, i: int, j: int, ratios: Floats) -> float:
    """Return r such that about half of the sites change sides before corner i + r · corner j; 0 if none is found."""
    first, second = cell["corners"][i], cell["corners"][j]
    found = 0
    for part in range(len(ratios)):  # the first crossing in each part of the list
        start, end = cell["count"] * part // len(ratios), cell["count"] * (part + 1) // len(ratios)
        for place in range(cell["start"] + start, cell["start"] + end):
            at_i, at_j = lists[place] >> i & _CORNER_FLAGS, lists[place] >> j & _CORNER_FLAGS
            if at_i * at_j == 16:
                site = lists[place] >> 8
                ratio = -height(lifted, site, first)[0] / height(lifted, site, second)[0]
                for k in range(found):
                    ratios[k], ratio = min(ratios[k], ratio), max(ratios[k], ratio)
                ratios[found] = ratio
                found += 1
                break
    for step in range(found - 1):  # outward from the middle, to the first gap that rounding cannot close
        k = (found + step) // 2 if (found + step) % 2 == 0 else (found - step - 1) // 2
        if k > 0 and ratios[k - 1] * (1 + 1e-9) < ratios[k] < np.inf:
            return float(0.57 * ratios[k - 1] + 0.43 * ratios[k])  # the exact middle of a grid's gap is on the grid
    return 0.0


@bare_kernel
def _cut(
    lifted: Floats, weights: Ints, cells: Records, top: int, lists: Ints, i: int, j: int, ratio: float
) -> tuple[int, bool]:
    """Put a new corner on the edge from i to j of the top cell: for corner i there, and for j in a copy above it.

    Return the new corner's weight, and whether every site is surely on one side of it.
    """
    cells[top + 1] = cells[top]
    low, high = cells[top], cells[top + 1]
    for k in range(4):
        low["corners"][i, k] = (low["corners"][i, k] + ratio * low["corners"][j, k]) / (1 + ratio)
        high["corners"][j, k] = low["corners"][i, k]
    corner = low["corners"][i, 0], low["corners"][i, 1], low["corners"][i, 2], low["corners"][i, 3]
    start, count, free = low["start"], low["count"], low["free"]
    low_end, low_inside, low_hope = start, low["inside"], 0
    high_end, high_inside, high_hope = free, low["inside"], 0
    weight, is_sure = low["inside"], True
    for place in range(start, start + count):
        entry = lists[np.uint64(place)]  # unsigned indices spare the check for negative ones
        site = np.uint64(entry >> 8)
        value, error = height(lifted, site, corner)
        flags, site_weight = _flags(value, error), weights[site]
        weight, is_sure = weight + site_weight * (flags & 1), is_sure & (flags != _CORNER_FLAGS)
        lists[np.uint64(low_end)] = low_entry = entry & ~(_CORNER_FLAGS << i) | flags << i
        lists[np.uint64(high_end)] = high_entry = entry & ~(_CORNER_FLAGS << j) | flags << j
        low_end, low_inside, low_hope = _tally(low_entry, site_weight, low_end, low_inside, low_hope)
        high_end, high_inside, high_hope = _tally(high_entry, site_weight, high_end, high_inside, high_hope)
    _settle(low, start, low_end, high_end, low_inside, low_hope)
    _settle(high, free, high_end, high_end, high_inside, high_hope)
    return weight, is_sure


@bare_kernel
def _settle(cell: Any, start: int, end: int, free: int, inside: int, hope: int) -> None:
    """Turn a copy of a cell into one of its parts."""
    cell["idle"] = cell["idle"] + 1 if end - start == cell["count"] else 0
    cell["start"], cell["count"], cell["free"], cell["cuts"] = start, end - start, free, cell["cuts"] + 1
    cell["inside"], cell["bound"] = inside, inside + hope


@bare_kernel
def _add_leaf(weights: Ints, cell: Any, lists: Ints, leaves: Ints, rows: int) -> int:
    leaf = rows
    for place in range(cell["start"], cell["start"] + cell["count"]):
        if weights[lists[place] >> 8] > 0:
            leaves[rows, 0], leaves[rows, 1], leaves[rows, 2] = lists[place] >> 8, leaf, cell["bound"]
            rows += 1
    return rows


@bare_kernel
def _open_bound(weights: Ints, cells: Records, top: int, orthant: int) -> int:
    bound = 0
    if orthant < 7:
        for weight in weights:
            bound += max(weight, 0)
    for level in range(top + 1):
        bound = max(bound, cells[level]["bound"])
    return bound
