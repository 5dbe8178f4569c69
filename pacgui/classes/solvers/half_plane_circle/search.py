"""The search for the heaviest half-plane or disk.

Shrink a best hypothesis until it touches sites that it holds: one for a half-plane, two for a disk that holds two or
more. A small move could leave either out, so neither has a negative weight. Hence some best hypothesis lies in a pencil
through positive sites, and sweeping all those (`pencils`) solves the problem in n² or n³ steps. The rest saves time:

1. A subsample, solved in the same way, gives a good fit early, and so a lower bound.
2. Unless that shows a mistake to be unavoidable, `separate` looks for a consistent hypothesis, in a few linear passes.
   Half-planes on a few hundred sites skip this, since the next step is quicker there.
3. Branch and bound (`pruning`) rules out nearly all the pencils, and the others are swept.
4. If the budget is too small for that, bisection between the two bounds lowers the upper one as far as it can.
"""

import numpy as np

from pacgui.classes.solvers.base import Choice
from pacgui.classes.solvers.budgeting import portion
from pacgui.classes.solvers.exact.coordinates import ExactCoordinates, select_sites
from pacgui.classes.solvers.half_plane_circle import pencils
from pacgui.classes.solvers.half_plane_circle.collinear import are_collinear, ends_of_best_run
from pacgui.classes.solvers.half_plane_circle.lifting import lift, sites_above
from pacgui.classes.solvers.half_plane_circle.pencils import (
    FEW_SITES,
    GROUP,
    GROUP_BOUND,
    SITE,
    START,
    SWEEP_WORK,
    Member,
    Pencil,
)
from pacgui.classes.solvers.half_plane_circle.pruning import prune
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.work import Budget

_SMALL_WORK = 60_000  # sweeps that cost less are not worth pruning
_PASS_WORK = 4  # per site, to weigh a choice or to draw a subsample
_FIRST_ACTIVE, _ADDED_PER_ROUND = 16, 6  # sites, in `separate`
_GROWTH = 6
_SMALLEST_SUBSAMPLE = FEW_SITES // _GROWTH
_SOLVE_SHARE, _SUBSAMPLE_SHARE, _SEPARATE_SHARE = 0.85, 0.7, 0.9  # of the work that is left when each step begins
_GOLDEN_RATIO = (5**0.5 - 1) / 2


class BoundarySearch:
    """A search among half-planes or disks. The best so far holds `inside` and has `weight`, at most `upper_bound`."""

    def __init__(self, coords: ExactCoordinates, weights: Ints, disks: bool) -> None:
        self.coords, self.weights, self.disks = coords, weights, disks
        self.positives = np.flatnonzero(weights > 0)
        self.space = pencils.workspace(len(weights))
        self.lifted: Floats | None = None  # computed when first needed
        self.inside = np.zeros(len(weights), dtype=np.bool_)
        self.weight = 0
        self.upper_bound = self.positive_weight = int(weights[self.positives].sum())
        self.member: Member | None = None  # the heaviest that a pencil has given
        self.is_member_best = False
        self.active = self.positives[:0]  # the sites that `separate` fits
        if disks and len(self.positives):
            self.inside[weights.argmax()] = True
            self.weight = int(weights.max())

    @property
    def choice(self) -> Choice:
        return Choice(self.inside, self.upper_bound, self.member if self.is_member_best else None)

    def _can_improve(self, budget: Budget) -> bool:
        return self.weight < self.upper_bound and budget.spend(0)

    def run(self, budget: Budget) -> None:
        with portion(budget, _SOLVE_SHARE) as share:
            self._solve(share)
        while self._can_improve(budget):
            self._prune_and_sweep((self.weight + self.upper_bound) // 2 + 1, budget)

    def _solve(self, budget: Budget) -> None:
        count = len(self.weights)
        if self.weight == self.upper_bound or self._sweeping_work(len(self.positives)) < _SMALL_WORK:
            self._sweep(self._one_group(self.positives), self.weight + 1, budget)
        elif are_collinear(self.coords, np.arange(count), 0, count):
            self._sweep(self._one_group(ends_of_best_run(self.weights, self.disks)), self.weight + 1, budget)
        else:
            is_small = count < _GROWTH * _SMALLEST_SUBSAMPLE
            is_affordable = is_small or self._solve_subsample(budget)
            if self.upper_bound == self.positive_weight and (self.disks or not is_small):
                with portion(budget, _SEPARATE_SHARE) as share:
                    self.separate(share)
            # On few sites, equals are ranked even after one of them is proven best, so that `batch` chooses the same.
            may_tie = is_small and self.weight < self.positive_weight and budget.spend(0)
            if may_tie or (is_affordable and self._can_improve(budget)):
                self._prune_and_sweep(self.weight, budget)

    def _solve_subsample(self, budget: Budget) -> bool:
        """Start from the best hypothesis of a subsample, and return whether the work sufficed to find it."""
        sites, weights = _subsample(self.weights, len(self.weights) // _GROWTH)
        part = BoundarySearch(select_sites(self.coords, sites), weights, self.disks)
        with portion(budget, _SUBSAMPLE_SHARE) as share:
            part._solve(share)
        budget.spend(_PASS_WORK * len(self.weights))
        self.active = sites[part.active]
        self._deduct_if_inseparable(part, sites)
        if part.member and not budget.stop[0]:
            self._offer(_renumbered(part.member, sites), budget)
        return part.weight == part.upper_bound

    def separate(self, budget: Budget) -> None:
        """Find a consistent hypothesis, or lower the upper bound to show that there is none.

        This is constraint generation: fit a few sites, add some of those that the fit gets wrong, and repeat. Each
        round cuts the mistakes by a steady factor, so the active sites stay few.
        """
        is_positive, matters = self.weights > 0, self.weights != 0
        inside = self.inside
        if not len(self.active):
            self.active = np.union1d(_spread(np.flatnonzero(matters), _FIRST_ACTIVE), _spread(self.positives, 2))
        while self._can_improve(budget):
            wrong = np.flatnonzero((inside != is_positive) & matters)
            self.active = np.union1d(self.active, _spread(wrong, _ADDED_PER_ROUND))
            part = BoundarySearch(select_sites(self.coords, self.active), self.weights[self.active], self.disks)
            part._sweep(part._one_group(part.positives), part.upper_bound, budget)
            self._deduct_if_inseparable(part, self.active)
            if part.member is None:
                return
            inside = self._offer(_renumbered(part.member, self.active), budget)

    def _deduct_if_inseparable(self, part: "BoundarySearch", sites: Ints) -> None:
        """If every hypothesis errs on one of these sites, it loses at least the smallest of their weights."""
        if part.upper_bound < part.positive_weight:
            self.upper_bound -= int(np.abs(self.weights[sites]).min())

    def _prune_and_sweep(self, needed: int, budget: Budget) -> None:
        """Find the best hypothesis if it weighs at least `needed`, and otherwise lower the upper bound under that."""
        if self.lifted is None:
            self.lifted = lift(self.coords, self.disks, budget)
        all_sweeps = self._sweeping_work(len(self.positives))
        with portion(budget, all_sweeps / max(all_sweeps, budget.work[0])) as share:
            found, needed, leaves, open_bound = prune(self.coords, self.lifted, self.weights, self.disks, needed, share)
        if found.any():
            self.inside, self.weight, self.is_member_best = sites_above(self.lifted, found), needed, False
        leaf_bound = int(leaves[:, GROUP_BOUND].max(initial=0))
        self.upper_bound = min(self.upper_bound, max(self.weight, open_bound, leaf_bound))
        if open_bound >= needed:  # pruning has cost as much as the sweeps that it was to save, or all that was left
            groups = self._one_group(self.positives)
        else:
            groups = self._one_group(np.unique(leaves[:, SITE]))
            if self._sweeping_work(np.bincount(leaves[:, GROUP])) < self._sweeping_work(len(groups)):
                groups = leaves[np.argsort(-leaves[:, GROUP_BOUND], kind="stable")]
        if budget.spend(0):
            self._sweep(groups, needed, budget)

    def _sweep(self, groups: Ints, needed: int, budget: Budget) -> None:
        """Sweep groups in order of falling bounds, which hold the best pencil if that weighs at least `needed`."""
        member, weight, done = pencils.sweep_groups(
            self.coords, self.weights, self.disks, groups, needed, self.space, budget
        )
        if weight >= needed and not budget.stop[0]:
            self._offer(member, budget)
        unswept = int(groups[done, GROUP_BOUND]) if done < len(groups) else 0
        self.upper_bound = min(self.upper_bound, max(self.weight, weight, unswept))

    def _offer(self, member: Member, budget: Budget) -> Mask:
        """Keep a hypothesis unless it is lighter than the best, and return the sites that it holds."""
        budget.spend(_PASS_WORK * len(self.weights))
        inside = pencils.sites_inside(self.coords, member, self.space.events, budget)
        if (weight := int(self.weights @ inside)) >= max(self.weight, 1):
            self.inside, self.weight, self.member, self.is_member_best = inside, weight, member, True
        return inside

    def _one_group(self, sites: Ints) -> Ints:
        group = np.zeros((len(sites), GROUP_BOUND + 1), dtype=np.int64)
        group[:, SITE], group[:, GROUP_BOUND] = sites, self.upper_bound
        return group

    def _sweeping_work(self, group_sizes: int | Ints) -> float:
        sweeps = group_sizes * (group_sizes - 1) / 2 if self.disks else 2 * group_sizes
        return SWEEP_WORK * len(self.weights) * float(sweeps if isinstance(sweeps, int | float) else sweeps.sum())


def _renumbered(member: Member, sites: Ints) -> Member:
    """Renumber a member that was found among some of the sites."""
    (a, b, side), after = member
    return Member(Pencil(int(sites[a]), int(sites[b]), side), START if after == START else int(sites[after]))


def _spread(sites: Ints, count: int) -> Ints:
    """Return at most `count` of the sites, evenly spaced."""
    return sites if len(sites) <= count else sites[np.arange(1, 2 * count, 2) * len(sites) // (2 * count)]


def _subsample(weights: Ints, size: int) -> tuple[Ints, Ints]:
    """Return about `size` sites, half of each sign, weighted to represent the others too.

    A site's chance is in proportion to its weight. The draws are a low-discrepancy sequence, the multiples of the
    golden ratio modulo 1, which has no period that could match a grid of sites.
    """
    draws = np.arange(1, len(weights) + 1) * _GOLDEN_RATIO
    draws -= np.floor(draws)
    gain = int(np.maximum(weights, 0).sum())
    up, down = 2 * gain // size, 2 * (int(weights.sum()) - gain) // size  # the weight that one drawn site represents
    sites = np.flatnonzero((weights > draws * up) | (weights < draws * down))
    return sites, np.where(weights[sites] > 0, np.maximum(weights[sites], up), np.minimum(weights[sites], down))
