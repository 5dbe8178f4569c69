"""Lower bounds on a polynomial's cost, from infeasible subsystems: sets of sites that no polynomial gets all right.

Idea. The cost of a polynomial is the total size of the weights on its mistakes, and its mistakes hit every infeasible
subsystem. So a packing of subsystems gives a lower bound, and the least cost is that of a minimum hitting set. The
subsystems are too many to list, so this is an implicit hitting set search: whenever a set hits all the known ones, the
other sites are either separable or yield a new one.

Invariant. No polynomial costs less than `lower_bound`.

Cost. Branch and bound visits about (monomials + 1)^mistakes nodes.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pacgui.classes.solvers.budgeting import median_weight, shuffled
from pacgui.classes.solvers.kernels.bits import popcount
from pacgui.classes.solvers.kernels.kernel import spend
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.classes.solvers.polynomials.monomials import Coefficients, Lift, OutOfWork
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.geometry.points import Ints, Mask
from pacgui.work import Budget

# A node's masks: the hitting set, the sites barred from it, those left to branch on, and those in disjoint subsystems.
_DROPPED, _KEPT, _CANDIDATES, _PACKED = range(4)
_ENDED, _OUT_OF_WORK = -1, -2
_POOL_SIZE = 16  # sites per monomial among which a mistake's subsystem is sought
_NODE_WORK, _SUBSYSTEM_WORK = 30, 4
MAX_BRANCHED_SITES = 4096
_NO_SITES = np.empty(0, dtype=np.int64)


def packing_bound(lift: Lift, weights: Ints, wrong: Mask, budget: Budget) -> int:
    """Return a lower bound on the cost, by greedily packing subsystems. `wrong` is where a good fit errs.

    Each subsystem takes the same amount from the weight of all its sites, and adds it to the bound. Every subsystem
    holds one of the fit's mistakes, so those enter the pool one at a time, to waste none.
    """
    unspent = np.abs(weights)
    bound = 0
    fresh, pool = shuffled(np.flatnonzero(~wrong & (weights != 0))), np.empty(0, dtype=np.int64)
    with suppress(OutOfWork):
        for site in shuffled(np.flatnonzero(wrong)):
            wanted = max(_POOL_SIZE * len(lift) - len(pool), len(lift))
            pool, fresh = np.concatenate([pool, fresh[:wanted], [site]]), fresh[wanted:]
            while len(pool) and isinstance(found := separate(lift, pool, weights, budget), InfeasibleSubsystem):
                paid = int(unspent[found.sites].min())
                bound += paid
                unspent[found.sites] -= paid
                unspent[found.sites[unspent[found.sites] < paid // 2]] = 0  # a small rest would cap the next amount
                pool = pool[unspent[pool] > 0]
                if not unspent[site]:
                    break
    return bound


class HittingSetSearch:
    """The search for cheap hitting sets among some sites. It keeps the subsystems found so far as bit masks."""

    def __init__(
        self, lift: Lift, sites: Ints, weights: Ints, lower_bound: int = 0, required: Ints = _NO_SITES
    ) -> None:
        """`sites` are in increasing order, and have weights other than 0. No polynomial may err on `required` ones."""
        self._lift, self._sites, self._weights, self._required = lift, sites, weights, required
        self._costs = np.abs(weights[sites])
        self._known, self._count = np.zeros((64, (len(sites) + 63) // 64), dtype=np.int64), 0
        self._hit_by = np.zeros((len(sites), 1), dtype=np.int64)  # the transpose: a mask of subsystems for each site
        self.lower_bound, self.is_complete = lower_bound, False

    def fits(self, known_cost: int, budget: Budget) -> Iterator[tuple[Coefficients, int]]:
        """Yield polynomials with a cost of at most `known_cost`, and in the end all the cheapest, each with its cost.

        Each round allows about one more mistake, and if it ends, it proves that nothing within its limit was missed.
        """
        step = median_weight(self._costs)
        with suppress(OutOfWork):
            while True:
                limit = min(self.lower_bound + max(step, self.lower_bound // 16) - 1, known_cost)
                for coefficients, cost in self._fits_within(limit, budget):
                    known_cost = cost
                    yield coefficients, cost
                self.lower_bound = min(limit + 1, known_cost)
                if limit >= known_cost:
                    self.is_complete = True
                    return

    def _fits_within(self, limit: int, budget: Budget) -> Iterator[tuple[Coefficients, int]]:
        """Yield polynomials with the cost of their hitting sets. Each lowers the limit to that cost."""
        depths = min(len(self._sites), limit // int(self._costs.min())) + 2
        masks, paid = np.zeros((depths, 4, self._known.shape[1]), dtype=np.int64), np.zeros(depths, dtype=np.int64)
        unhit = np.zeros((depths, self._hit_by.shape[1]), dtype=np.int64)  # a mask of subsystems for each node
        unhit[0] = np.packbits(np.arange(len(self._known)) < self._count, bitorder="little").view(np.int64)
        depth, is_new = 0, True
        while True:
            subsystems = (self._known, self._hit_by, (self._count + 63) // 64)
            depth = _next_hitting_set(subsystems, self._costs, limit, masks, unhit, paid, depth, is_new, budget)
            if depth == _ENDED:
                return
            if depth == _OUT_OF_WORK:
                raise OutOfWork
            dropped = np.unpackbits(masks[depth, _DROPPED].view(np.uint8), count=len(self._sites), bitorder="little")
            found = separate(self._lift, np.append(self._sites[dropped == 0], self._required), self._weights, budget)
            is_new = isinstance(found, InfeasibleSubsystem)  # then the same node is expanded again
            if isinstance(found, InfeasibleSubsystem):
                unhit = self._add(found, unhit)
            else:
                limit = int(paid[depth])
                yield found, limit

    def _add(self, subsystem: InfeasibleSubsystem, unhit: Ints) -> Ints:
        """Learn a subsystem that the latest node does not hit, nor any above it. Return the nodes' new masks."""
        if self._count == len(self._known):
            self._known = np.concatenate([self._known, np.zeros_like(self._known)])
            self._hit_by, unhit = (np.hstack([masks, np.zeros_like(masks)]) for masks in (self._hit_by, unhit))
        members = np.searchsorted(self._sites, subsystem.sites)
        members = members[self._sites.take(members, mode="clip") == subsystem.sites]  # the others are required
        np.bitwise_or.at(self._known[self._count], members >> 6, 1 << (members & 63))
        word, bit = self._count >> 6, np.int64(1) << (self._count & 63)
        self._hit_by[members, word] |= bit
        unhit[:, word] |= bit
        self._count += 1
        return unhit


@no_alloc_kernel
def _next_hitting_set(
    subsystems: tuple[Ints, Ints, int],
    costs: Ints,
    limit: int,
    masks: Ints,
    unhit: Ints,
    paid: Ints,
    depth: int,
    is_new: bool,
    budget: Budget,
) -> int:
    """Resume the depth-first search, and return the depth of the next hitting set that costs at most `limit`.

    A branch drops one site of a subsystem, and keeps those that earlier branches dropped, so no set is visited twice.
    """
    known, hit_by, blocks = subsystems
    words = masks.shape[2]
    cheapest = min(costs)
    while depth >= 0:
        node = masks[depth]
        if is_new and paid[depth] <= limit:
            drops = (limit - paid[depth]) // cheapest
            if drops == 1:
                is_unhit = _branch_on_common_sites(known, unhit[depth, :blocks], node, budget)
            else:
                is_unhit = _branch_on_smallest_subsystem(known, unhit[depth, :blocks], drops, node, budget)
            if not is_unhit:
                return depth
        if not spend(budget, _NODE_WORK + blocks // 2):
            return _OUT_OF_WORK
        word = 0
        while word < words and not node[_CANDIDATES, word]:
            word += 1
        is_new = word < words
        if not is_new:
            depth -= 1
            continue
        bit = node[_CANDIDATES, word] & -node[_CANDIDATES, word]
        for each in range(words):
            masks[depth + 1, _DROPPED, each], masks[depth + 1, _KEPT, each] = node[_DROPPED, each], node[_KEPT, each]
        masks[depth + 1, _DROPPED, word] |= bit
        node[_CANDIDATES, word] ^= bit
        node[_KEPT, word] |= bit
        site = 64 * word + _lowest(bit)
        for block in range(blocks):
            unhit[depth + 1, block] = unhit[depth, block] & ~hit_by[site, block]
        paid[depth + 1] = paid[depth] + costs[site]
        depth += 1
    return _ENDED


@no_alloc_kernel
def _branch_on_smallest_subsystem(known: Ints, unhit: Ints, drops: int, node: Ints, budget: Budget) -> bool:
    """Branch on the unhit subsystem with the fewest free sites. Return whether any subsystem is unhit.

    There are no candidates if more unhit subsystems are disjoint than `drops` sites could hit.
    """
    words = node.shape[1]
    fewest, disjoint = 64 * words + 1, 0
    for word in range(words):
        node[_PACKED, word] = 0
    for block in range(len(unhit)):
        left = unhit[block]
        while left:
            index, left = 64 * block + _lowest(left), left & (left - 1)
            budget.work[0] -= _SUBSYSTEM_WORK + words
            free_count = overlap = 0
            for word in range(words):
                free = known[index, word] & ~node[_KEPT, word]
                free_count += popcount(free)
                overlap |= free & node[_PACKED, word]
            if not overlap:
                disjoint += 1
                for word in range(words):
                    node[_PACKED, word] |= known[index, word]
            is_pruned = disjoint > drops or not free_count
            if is_pruned or free_count < fewest:
                fewest = free_count
                for word in range(words):
                    node[_CANDIDATES, word] = 0 if is_pruned else known[index, word] & ~node[_KEPT, word]
            if is_pruned:
                return True
    return disjoint > 0


@no_alloc_kernel
def _branch_on_common_sites(known: Ints, unhit: Ints, node: Ints, budget: Budget) -> bool:
    """For the last drop, branch on the free sites that are in all unhit subsystems. Return whether any is unhit."""
    is_unhit = False
    for block in range(len(unhit)):
        left = unhit[block]
        while left:
            index, left = 64 * block + _lowest(left), left & (left - 1)
            budget.work[0] -= _SUBSYSTEM_WORK + node.shape[1]
            any_common = 0
            for word in range(node.shape[1]):
                common = node[_CANDIDATES, word] if is_unhit else ~node[_KEPT, word]
                node[_CANDIDATES, word] = known[index, word] & common
                any_common |= node[_CANDIDATES, word]
            is_unhit = True
            if not any_common:
                return True
    return is_unhit


@no_alloc_kernel
def _lowest(word: int) -> int:
    """Return the position of the lowest bit that is set."""
    return popcount((word & -word) - 1)
