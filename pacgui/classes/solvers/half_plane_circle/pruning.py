"""Branch and bound over lines or circles, in floats, to find the few pencils that are worth an exact sweep.

Idea. With the sites lifted (`lifting`), a hypothesis is a direction and a level: it holds the sites at least that high
in that direction. A cell is a triangle of directions (a segment, for half-planes) with a band of levels. Across
the triangle each site's height stays between its heights at the corners. So one histogram bounds every level at once:

    bound(level) = the positive sites that may be above it + the negative sites that must be.

Levels whose bound is under the weight of some known hypothesis are dropped, and the rest form narrower bands. A site
that stays above or below a band is decided, and is not looked at again. Then the triangle is cut in two. Heights are
centered and scaled afresh on each cell's undecided sites, so clusters, outliers and unequal axes cost little.

A cell is a leaf if its undecided sites are few, or collinear, or not reduced by cuts, as when they are cocircular.

Invariant. If a best hypothesis passes through some sites, they are all undecided in one cell that has not been dropped.
Rounding only widens a site's range of heights, so it costs time and never the answer.

Cost. Linear in the n sites if one hypothesis stands out; on random labels, about n^1.5 for lines and n² for circles.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.exact.coordinates import ExactCoordinates
from pacgui.classes.solvers.half_plane_circle.collinear import are_collinear, weigh_runs
from pacgui.classes.solvers.half_plane_circle.lifting import MAX_CUTS, OFFSET, height, height_error, weigh
from pacgui.classes.solvers.half_plane_circle.pencils import GROUP, GROUP_BOUND, SITE
from pacgui.classes.solvers.kernels.kernel import jitable, kernel, spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

Records: TypeAlias = NDArray[Any]

_SAMPLED_SITES = 12
_MIN_LEVELS, _MAX_LEVELS, _SITES_PER_LEVEL = 20, 1024, 3
_MAX_BANDS = 4  # with fewer, one band could hold two parallel rows of sites however often it is cut
_SITE_WORK, _BAND_WORK, _CELL_WORK = 5, 1, 400
_DEVIATIONS = 4.7  # the levels cover this many mean deviations: evenly spread heights need 4, and the rest is margin
_OFF_CENTER = 0.37  # of a level. Not a round number, so that sites on a grid do not fall on the edges of levels.
_MIN_SPREAD = 1000  # times the error of a height, so that scaling does not magnify rounding
_CENTER = 3  # the row of `affine` after those of the three corners
_SITE_BOUND = GROUP_BOUND + 1  # leaves are groups with one more column: a bound on the hypotheses through the site
_LOWEST, _HIGHEST = 0, 1  # the rows of `spans`

_CELL_NUMBERS = (
    "start",  # of its undecided sites in the lists
    "count",
    "free",  # where the lists have room for its children
    "inside",  # the weight of the sites that are decided to be inside
    "bound",
    "priority",  # the best weight in its parent's central direction
    "cuts",  # that made it
    "idle_cuts",  # how many of the latest cuts decided no site
)
_CELL = np.dtype([("corners", np.float64, (3, 3)), *((name, np.int64) for name in _CELL_NUMBERS)])


class PruningResult(NamedTuple):
    best: Floats  # the heaviest direction and level seen, or zeros if none was above the weight needed
    needed: int  # raised to its weight
    leaves: Ints  # the positive undecided sites, as a table of groups for `sweep_groups`
    open_bound: int  # of the cells not searched; under `needed` when the search is complete


class _State(NamedTuple):
    lifted: Floats
    weights: Ints
    cells: Records  # a stack
    lists: Ints  # of each cell's undecided sites
    affine: Floats  # an h for each corner: its direction, scaled, and an offset that centers its heights
    spans: NDArray[np.int16]  # the lowest and highest level of each site of one cell
    bounds: Ints  # by level
    estimates: Ints  # by level: the weight in the cell's central direction, from floats alone
    runs: Ints  # for each site of one leaf
    best: Floats
    needed: Ints  # one number


@jitable
def prune(
    coords: ExactCoordinates, lifted: Floats, weights: Ints, disks: bool, needed: int, budget: Budget
) -> PruningResult:
    """Find the leaves in which a hypothesis may weigh `needed` or more."""
    count = len(weights)
    state = _State(
        lifted,
        weights,
        np.empty(2 * _MAX_BANDS * (MAX_CUTS + 4), dtype=_CELL),
        np.empty(60 * count + 100_000, dtype=np.int64),  # rarely filled; when it is, cells become leaves
        np.empty((4, 4)),
        np.empty((2, count), dtype=np.int16),
        np.empty(_MAX_LEVELS + 1, dtype=np.int64),
        np.empty(_MAX_LEVELS + 1, dtype=np.int64),
        np.empty(count, dtype=np.int64),
        np.zeros(4),
        np.full(1, needed),
    )
    leaves = np.empty((4 * count + 100_000, _SITE_BOUND + 1), dtype=np.int64)  # when it is full, the search ends
    rows, open_bound = _search(coords, state, disks, np.zeros(2, dtype=_CELL), leaves, budget)
    needed = int(state.needed[0])
    groups = np.empty((rows, _SITE_BOUND), dtype=np.int64)
    return PruningResult(state.best, needed, groups[: _keep_open_sites(leaves, needed, groups)], open_bound)


@no_alloc_kernel
def _keep_open_sites(leaves: Ints, needed: int, groups: Ints) -> int:
    """Copy the rows whose sites may still reach the weight needed, and return how many."""
    kept = 0
    for row in range(len(groups)):
        for column in range(_SITE_BOUND):
            groups[kept, column] = leaves[row, column]
        kept += leaves[row, _SITE_BOUND] >= needed
    return kept


@kernel
def _search(
    coords: ExactCoordinates, state: _State, disks: bool, spare: Records, leaves: Ints, budget: Budget
) -> tuple[int, int]:
    """Search depth first. Return the number of rows of leaves, and the bound of what is left."""
    cells, root = state.cells, spare[0]
    size = rows = 0
    for site in range(len(state.weights)):
        state.lists[site] = site
    root["count"] = root["free"] = len(state.weights)
    for along, across in ((1, 1), (-1, 1), (1, -1), (-1, -1)):  # the four octants whose depth is not negative
        root["corners"][0, 0], root["corners"][1, 1] = along, across
        root["corners"][2, 1], root["corners"][2, 2] = (0, 1) if disks else (across, 0)
        size = _push_bands(state, root, size, budget)
    _sort_by_priority(cells, 0, size, root["free"], spare)
    while size and rows + cells[size - 1]["count"] <= len(leaves) and spend(budget, 0):
        size -= 1
        cell = cells[size]
        if cell["bound"] < state.needed[0]:
            continue
        spare[0] = spare[1] = cell
        collinear = are_collinear(coords, state.lists, cell["start"], cell["start"] + cell["count"])
        if collinear or not _bisect(state, spare[0], spare[1], disks):
            rows = _add_leaf(state, cell, collinear, disks, leaves, rows)
            continue
        first = size
        size = _push_bands(state, spare[0], size, budget)
        spare[1]["free"] = spare[0]["free"]
        size = _push_bands(state, spare[1], size, budget)
        _sort_by_priority(cells, first, size, spare[1]["free"], spare)
    open_bound = state.needed[0] - 1
    for i in range(size):
        open_bound = max(open_bound, cells[i]["bound"])
    return rows, open_bound


@no_alloc_kernel
def _sort_by_priority(cells: Records, first: int, size: int, free: int, spare: Records) -> None:
    """Sort new cells so that the highest priority is on top. Their children's lists will start at `free`."""
    for new in range(first, size):
        cells[new]["free"] = free
        spare[0] = cells[new]
        while new > first and cells[new - 1]["priority"] > spare[0]["priority"]:
            cells[new] = cells[new - 1]
            new -= 1
        cells[new] = spare[0]


@no_alloc_kernel
def _sampled_site(state: _State, cell: Any, i: int) -> int:
    return int(state.lists[cell["start"] + (2 * i + 1) * cell["count"] // (2 * _SAMPLED_SITES)])


@no_alloc_kernel
def _normalize_heights(state: _State, cell: Any, middle: float, deviation: float) -> None:
    """Scale and shift each corner's heights so that a sample of the sites has the given mean and mean deviation."""
    for k in range(3):
        corner = cell["corners"][k, 0], cell["corners"][k, 1], cell["corners"][k, 2], 0.0
        mean = 0.0
        spread = _MIN_SPREAD * height_error(state.lifted, _sampled_site(state, cell, 0), corner)
        for i in range(_SAMPLED_SITES):
            mean += height(state.lifted, _sampled_site(state, cell, i), corner) * (1 / _SAMPLED_SITES)
        for i in range(_SAMPLED_SITES):
            spread += abs(height(state.lifted, _sampled_site(state, cell, i), corner) - mean) * (1 / _SAMPLED_SITES)
        scale = deviation / spread
        for axis in range(3):
            state.affine[k, axis] = scale * corner[axis]
        state.affine[k, OFFSET] = middle - scale * mean


@no_alloc_kernel
def _affine(state: _State, k: int) -> tuple[float, float, float, float]:
    return state.affine[k, 0], state.affine[k, 1], state.affine[k, 2], state.affine[k, OFFSET]


@no_alloc_kernel
def _bisect(state: _State, cell: Any, copy: Any, disks: bool) -> bool:
    """Turn two copies of a cell into its halves, across the edge along which heights change most. False for a leaf."""
    has_room = cell["cuts"] < MAX_CUTS and cell["free"] + 2 * _MAX_BANDS * cell["count"] < len(state.lists)
    leaf_size = 5 if len(state.weights) < 500 else 3  # with many sites a sweep costs more, so cut further to avoid one
    if not has_room or cell["count"] <= leaf_size or cell["idle_cuts"] > 3 + cell["count"] // 4:
        return False
    _normalize_heights(state, cell, 0.0, 1.0)
    i = 0
    longest = noise = 0.0
    for k in range(3 if disks else 1):
        start, end = _affine(state, k), _affine(state, (k + 1) % 3)
        length = 0.0
        for sampled in range(_SAMPLED_SITES):
            site = _sampled_site(state, cell, sampled)
            length += abs(height(state.lifted, site, start) - height(state.lifted, site, end))
            noise += height_error(state.lifted, site, start)
        if length > longest:
            i, longest = k, length
    if longest <= noise:
        return False
    j = (i + 1) % 3
    i_scale = j_scale = 0.0
    for axis in range(3):  # corners have an L1 norm of 1, so this recovers their scales
        i_scale, j_scale = i_scale + abs(state.affine[i, axis]), j_scale + abs(state.affine[j, axis])
    i_share, j_share = i_scale / (i_scale + j_scale), j_scale / (i_scale + j_scale)
    for axis in range(3):
        middle = i_share * cell["corners"][i, axis] + j_share * cell["corners"][j, axis]
        cell["corners"][i, axis] = copy["corners"][j, axis] = middle
        if not disks:
            copy["corners"][2, axis] = copy["corners"][1, axis]  # a segment is a triangle with a corner doubled
    return True


@no_alloc_kernel
def _bound_levels(state: _State, cell: Any, levels: int) -> int:
    """Fill in the sites' spans, and the bounds and estimates of the levels. Return the mean span."""
    _normalize_heights(state, cell, levels / 2 + _OFF_CENTER, levels / _DEVIATIONS)
    first, second, third = _affine(state, 0), _affine(state, 1), _affine(state, 2)
    # One error bound serves all three corners. It takes _MAX_LEVELS for |h₃|, which may be far larger. That is sound:
    # |h₃| ≤ Σ|hᵢpᵢ| + |height|, so the 4ε|h₃| of `lifting` is covered for heights within 500·_MAX_LEVELS of 0. Any
    # other height is clamped to the first or last level, and its extra error of 4ε·|height| cannot change which.
    steepest = (
        max(abs(first[0]), abs(second[0]), abs(third[0])),
        max(abs(first[1]), abs(second[1]), abs(third[1])),
        max(abs(first[2]), abs(second[2]), abs(third[2])),
        _MAX_LEVELS,
    )
    lifted, bounds, estimates = state.lifted, state.bounds, state.estimates
    for level in range(levels + 1):
        bounds[level] = estimates[level] = 0
    start, total_span = cell["start"], 0
    for i in range(cell["count"]):
        site = np.uint64(state.lists[np.uint64(start + i)])  # unsigned indices spare the check for negative ones
        a, b, c = height(lifted, site, first), height(lifted, site, second), height(lifted, site, third)
        error = height_error(lifted, site, steepest)
        weight = state.weights[site]
        low, high = _level(min(a, b, c) - error, levels), _level(max(a, b, c) + error, levels)
        state.spans[_LOWEST, i], state.spans[_HIGHEST, i] = low, high
        total_span += high - low
        bounds[np.uint64(low + (high + 1 - low) * (weight > 0))] += weight  # it counts at all levels under this one
        estimates[np.uint64(_level((a + b + c) * (1 / 3), levels))] += weight
    bound, central = cell["inside"] + bounds[levels], cell["inside"]
    for level in range(levels - 1, -1, -1):
        bounds[level], bound = bound, bound + bounds[level]
        estimates[level] = central = central + estimates[level]
    return int(total_span // cell["count"])


@no_alloc_kernel
def _level(value: float, levels: int) -> int:
    """The first and last levels have no outer end."""
    return int(min(max(value, 0.0), levels - 1.0))


@no_alloc_kernel
def _try_central_direction(state: _State, levels: int, budget: Budget) -> None:
    """Raise the weight needed to that of the best level in the central direction."""
    level, heaviest = 0, state.needed[0]
    for other in range(1, levels):
        if state.estimates[other] > heaviest:
            level, heaviest = other, state.estimates[other]
    if level:  # a level may lie outside the cell's band, where decided sites change sides: weigh them all
        for axis in range(4):
            state.affine[_CENTER, axis] = (state.affine[0, axis] + state.affine[1, axis] + state.affine[2, axis]) / 3
        state.affine[_CENTER, OFFSET] -= level
        weight, is_certain = weigh(state.lifted, state.weights, _affine(state, _CENTER))
        budget.work[0] -= 2 * len(state.weights)
        if is_certain and weight > state.needed[0]:
            state.needed[0] = weight
            for axis in range(4):
                state.best[axis] = state.affine[_CENTER, axis]


@no_alloc_kernel
def _push_bands(state: _State, cell: Any, size: int, budget: Budget) -> int:
    """Stack a cell for each band of the levels that may reach the weight needed, and return the size of the stack."""
    levels = min(cell["count"] // _SITES_PER_LEVEL + _MIN_LEVELS, _MAX_LEVELS)
    span = _bound_levels(state, cell, levels)
    _try_central_direction(state, levels, budget)
    budget.work[0] -= _CELL_WORK + _SITE_WORK * cell["count"]
    width = max(10 * span, levels // _MAX_BANDS + 1)  # ten spans wide, so that few sites are in two bands
    level = 0
    while level < levels:
        if state.bounds[level] < state.needed[0]:
            level += 1
            continue
        last, bound, priority = level, state.bounds[level], state.estimates[level]
        for other in range(level, min(level + width, levels)):
            if state.bounds[other] >= state.needed[0]:
                last, bound, priority = other, max(bound, state.bounds[other]), max(priority, state.estimates[other])
        state.cells[size] = cell
        band = state.cells[size]
        band["bound"], band["priority"] = bound, priority
        _narrow(state, cell, band, level, last)
        budget.work[0] -= _BAND_WORK * cell["count"]
        size += 1
        level += width
    return size


@no_alloc_kernel
def _narrow(state: _State, cell: Any, band: Any, first: int, last: int) -> None:
    """Give a band the sites whose spans meet the levels from `first` to `last`."""
    lists, start, end, inside = state.lists, cell["start"], cell["free"], cell["inside"]
    for i in range(cell["count"]):
        lists[np.uint64(end)] = site = lists[np.uint64(start + i)]
        end += (state.spans[_LOWEST, i] <= last) & (state.spans[_HIGHEST, i] >= first)
        inside += state.weights[np.uint64(site)] * (state.spans[_LOWEST, i] > last)
    band["start"], band["count"] = cell["free"], end - cell["free"]
    band["inside"] = inside
    band["cuts"] += 1
    band["idle_cuts"] = cell["idle_cuts"] + 1 if band["count"] == cell["count"] else 0
    cell["free"] = end


@no_alloc_kernel
def _add_leaf(state: _State, cell: Any, collinear: bool, disks: bool, leaves: Ints, rows: int) -> int:
    """Add a row for each positive site, and return the number of rows."""
    leaf, start = rows, cell["start"]
    if collinear:
        weigh_runs(state.weights, state.lists, start, start + cell["count"], disks, state.runs)
    for i in range(cell["count"]):
        site = state.lists[start + i]
        bound = min(cell["bound"], cell["inside"] + state.runs[i]) if collinear else cell["bound"]
        if state.weights[site] > 0 and bound >= state.needed[0]:
            leaves[rows, SITE], leaves[rows, _SITE_BOUND] = site, bound
            leaves[rows, GROUP], leaves[rows, GROUP_BOUND] = leaf, cell["bound"]
            rows += 1
    return rows
