"""Branch and bound over boxes of coefficients, in integers, for up to six monomials.

Idea. Only the direction of the coefficients matters, so they may be taken on the surface of a cube. Each of its faces
is a *box* with five axes. On a box, a site's margin (its label times the polynomial's value) is an affine function

    margin(t) = value + slope₁ t₁ + … + slope₅ t₅,    −1 ≤ t ≤ 1,

so it stays within Σ|slope| of its value at the center. A site whose margin is negative throughout is wrong for every
polynomial in the box, and one whose margin is positive throughout is right. The rest are *undecided*, and only they are
looked at again. Two undecided sites *conflict* if the sum of their margins is negative throughout, as happens to close
neighbors with opposite labels: then one of them is wrong. Hence every polynomial in the box costs at least

    bound = the cost of the wrong sites + the cheaper site of each of some disjoint conflicts.

The exact finish adds *lemmas*, each of which says that some sites cost every polynomial at least so much. A lemma whose
sites are all undecided counts in the same way as a conflict.

A box is dropped when its bound reaches `limit`, the cost of a known polynomial. Otherwise it is cut in two.

Rounding. The table that `basis` gives is within TABLE_ERROR of the true margins, on the whole cube. A cut halves one
slope and rounds it down, which moves a margin by at most 1. So margins are always within `_SLACK` of the truth, and
each test of a sign leaves that much room. Rounding can leave a site undecided, and never decides one falsely.

Invariant. Every polynomial that costs less than `limit` has a multiple in a half that the stack has yet to visit.

Cost. If one polynomial stands out, the boxes left at each size are about equally many, and the time is about linear in
the sites. A box that cuts do not simplify is *stuck*, and is handed to the exact finish in `coefficient_search`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.solvers.kernels.kernel import spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.polynomials.basis import TABLE_ERROR
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

AXES = 5
VALUE, SITE = AXES, AXES + 1  # the rows of the table after the slopes
_MAX_CUTS = 200
_MAX_IDLE_CUTS = 15
_SLACK = TABLE_ERROR + _MAX_CUTS
_MISTAKE_WEIGHT = 4
_MAX_LEMMAS = 63
_MAX_PAIRED = 512  # undecided sites; the search for conflicts is quadratic in them
_PAIRED = 2**60  # stands in for the value of a site that is in a conflict already
_BOX_WORK, _SITE_WORK, _PARTNER_WORK = 150, 8, 40

_BOX_NUMBERS = (
    "start",  # of its undecided sites in the table
    "count",
    "wrong",  # the cost of the sites that are wrong throughout
    "bound",
    "lemmas",  # a bit for each lemma whose sites are all undecided
    "axis",  # that its cut halves
    "side",  # of the cut that is next: ±1
    "halves_left",
    "idle_cuts",  # how many of the latest cuts decided no site
    "age",  # how often the search has paused inside it
    "is_tried",  # by the exact finish
)
_BOX = np.dtype(
    [("center", np.float64, AXES), ("reach", np.float64, AXES), *((name, np.int64) for name in _BOX_NUMBERS)]
)


class Stack(NamedTuple):
    """The boxes from a face of the cube down to the one being cut, each a half of the one before."""

    boxes: NDArray[Any]
    table: Ints  # a column for each undecided site of each box
    costs: Ints  # by site
    lemmas_of: Ints  # by site: a bit for each lemma that it is in
    lemma_costs: Ints
    unpaired: Ints  # the values of one box's sites, while its conflicts are sought
    limit: Ints  # one number
    best: Floats  # the center that lowered the limit last

    @classmethod
    def empty(cls, costs: Ints) -> "Stack":
        table = np.empty((SITE + 1, 40 * len(costs) + 2000), dtype=np.int64)  # if it fills up, a box counts as stuck
        integers = (np.zeros(size, dtype=np.int64) for size in (len(costs), _MAX_LEMMAS, _MAX_PAIRED, 1))
        lemmas_of, lemma_costs, unpaired, limit = integers
        boxes = np.zeros(_MAX_CUTS + 1, dtype=_BOX)
        return cls(boxes, table, costs, lemmas_of, lemma_costs, unpaired, limit, np.zeros(AXES))

    def start(self, values: Ints, slopes: Ints) -> None:
        """Make a face of the cube the first box."""
        count = len(values)
        self.table[:AXES, :count], self.table[VALUE, :count], self.table[SITE, :count] = slopes, values, range(count)
        self.boxes[0] = (0.0, 1.0, 0, count, 0, 0, np.bitwise_or.reduce(self.lemmas_of), 0, 1, 2, 0, 0, 0)

    def undecided(self, depth: int) -> Ints:
        box = self.boxes[depth]
        return self.table[SITE, box["start"] : box["start"] + box["count"]]

    def add_lemma(self, sites: Ints, cost: int, depth: int) -> None:
        """Record the least cost of some sites that are undecided in the box at `depth`, and so in all that hold it."""
        boxes = self.boxes[: depth + 1]
        boxes["bound"] = np.maximum(boxes["bound"], boxes["wrong"] + cost)
        elsewhere = np.bitwise_or.reduce(np.delete(self.lemmas_of, sites))  # the lemmas that have other sites
        is_within = (elsewhere >> np.arange(_MAX_LEMMAS)) & 1 == 0
        weakest = self.lemma_costs.argmin()
        if cost >= self.lemma_costs[weakest] and cost > self.lemma_costs[is_within].max(initial=0):
            self.lemmas_of[:] &= ~(1 << weakest)
            self.boxes["lemmas"] &= ~(1 << weakest)  # a smaller box may have decided some of the new lemma's sites
            self.lemmas_of[sites] |= 1 << weakest
            self.lemma_costs[weakest] = cost
            boxes["lemmas"] |= 1 << weakest


@no_alloc_kernel
def explore(stack: Stack, depth: int, budget: Budget) -> tuple[bool, int]:
    """Go on depth first from the box at `depth`. Return whether the last box is stuck, and its depth: −1 at the end."""
    while depth >= 0:
        box = stack.boxes[depth]
        if box["halves_left"] == 0 or box["bound"] >= stack.limit[0]:
            depth -= 1
            continue
        if not spend(budget, _BOX_WORK + _SITE_WORK * box["count"]):
            return False, depth
        half = stack.boxes[depth + 1]
        central_cost = _cut(stack, box, half)
        if central_cost < stack.limit[0]:
            stack.limit[0] = central_cost
            for axis in range(AXES):
                stack.best[axis] = half["center"][axis]
        if half["bound"] < stack.limit[0] and half["count"] <= _MAX_PAIRED:
            _add_conflicts(stack, half, central_cost, budget)
        if half["bound"] < stack.limit[0]:
            depth += 1
            _choose_cut(stack.table, half)
            has_room = depth < _MAX_CUTS and half["start"] + 2 * half["count"] < stack.table.shape[1]
            if half["idle_cuts"] > _MAX_IDLE_CUTS or not has_room:
                return True, depth
    return False, depth


@no_alloc_kernel
def _cut(stack: Stack, box: Any, half: Any) -> int:
    """Make `half` the next half of `box`. Return an upper bound on the cost of the polynomial at its center."""
    table, start, cut, side = stack.table, box["start"], box["axis"], box["side"]
    box["side"], box["halves_left"] = -side, box["halves_left"] - 1
    half["start"] = start + box["count"]
    wrong, doubtful, lemmas = box["wrong"], 0, box["lemmas"]
    end = np.uint64(half["start"])  # unsigned indices spare the check for negative ones
    for i in range(box["count"]):
        column = np.uint64(start + i)
        slope = table[cut, column] >> 1
        radius = _SLACK + abs(slope) - abs(table[cut, column])  # the loop adds the old slope back, and the others
        for axis in range(AXES):
            table[axis, end] = table[axis, column]
            radius += abs(table[axis, column])
        value, site = table[VALUE, column] + side * slope, table[SITE, column]
        table[cut, end], table[VALUE, end], table[SITE, end] = slope, value, site
        cost = stack.costs[np.uint64(site)]
        wrong += cost * (value < -radius)
        doubtful += cost * ((value >= -radius) & (value <= _SLACK))
        lemmas &= ~(stack.lemmas_of[np.uint64(site)] * (abs(value) > radius))
        end += np.uint64(abs(value) <= radius)  # keeps the column only if the site is undecided
    half["count"] = np.int64(end) - half["start"]
    half["wrong"], half["bound"], half["lemmas"] = wrong, wrong, lemmas
    is_idle = half["count"] == box["count"]
    half["idle_cuts"], half["is_tried"], half["age"] = is_idle * (box["idle_cuts"] + 1), is_idle * box["is_tried"], 0
    for axis in range(AXES):
        half["center"][axis], half["reach"][axis] = box["center"][axis], box["reach"][axis]
    half["reach"][cut] /= 2
    half["center"][cut] += side * half["reach"][cut]
    return int(wrong + doubtful)


@no_alloc_kernel
def _add_conflicts(stack: Stack, box: Any, central_cost: int, budget: Budget) -> None:
    """Raise a box's bound by disjoint conflicts, chosen greedily. Each has a site that is wrong at the center."""
    table, start, unpaired = stack.table, box["start"], stack.unpaired
    lemmas = _add_lemmas(stack, box)
    for i in range(box["count"]):
        column = np.uint64(start + i)
        is_counted = lemmas and stack.lemmas_of[table[SITE, column]] & lemmas
        unpaired[i] = _PAIRED if is_counted else table[VALUE, column]
    attainable = central_cost  # by the bound, if all the central mistakes that are left find partners
    for i in range(box["count"]):
        if unpaired[i] >= 0:
            continue
        if box["bound"] >= stack.limit[0] or attainable < stack.limit[0]:
            return
        partner = _partner(table, box, unpaired, i)
        budget.work[0] -= _PARTNER_WORK + box["count"] // 2
        cost = stack.costs[table[SITE, start + i]]
        if partner < 0:
            attainable -= cost
        else:
            unpaired[i] = unpaired[partner] = _PAIRED
            box["bound"] += min(cost, stack.costs[table[SITE, start + partner]])


@no_alloc_kernel
def _add_lemmas(stack: Stack, box: Any) -> int:
    """Raise a box's bound by disjoint lemmas, the costliest first, and return their bits."""
    left, used = box["lemmas"], 0
    while left:
        best = -1
        for lemma in range(_MAX_LEMMAS):
            if left >> lemma & 1 and (best < 0 or stack.lemma_costs[lemma] > stack.lemma_costs[best]):
                best = lemma
        box["bound"] += stack.lemma_costs[best]
        used |= 1 << best
        for i in range(box["count"]):
            lemmas = stack.lemmas_of[stack.table[SITE, box["start"] + i]]
            if lemmas >> best & 1:
                left &= ~lemmas
    return used


@no_alloc_kernel
def _partner(table: Ints, box: Any, unpaired: Ints, i: int) -> int:
    """Return an unpaired site that conflicts with the box's site i, or −1. That is never i, since i is undecided."""
    start = box["start"]
    own, value = np.uint64(start + i), unpaired[i] + 2 * _SLACK
    found = -1
    for other in range(box["count"]):
        column, highest = np.uint64(start + other), value + unpaired[other]
        for axis in range(AXES):
            highest += abs(table[axis, own] + table[axis, column])
        found = max(found, other if highest < 0 else -1)
    return found


@no_alloc_kernel
def _choose_cut(table: Ints, box: Any) -> None:
    """Cut the axis along which margins vary most, above all those of central mistakes. Go first where those rise."""
    start, most = box["start"], -1
    for axis in range(AXES):
        spread = rise = 0
        for i in range(box["count"]):
            column = np.uint64(start + i)
            slope, is_mistake = table[axis, column], table[VALUE, column] <= _SLACK
            spread, rise = spread + abs(slope) * (_MISTAKE_WEIGHT if is_mistake else 1), rise + slope * is_mistake
        if spread > most:
            most, box["axis"], box["side"] = spread, axis, 1 if rise > 0 else -1
    box["halves_left"] = 2
