"""The search for the heaviest half-plane or disk.

Shrink a best hypothesis until it touches sites that it holds: one for a half-plane, two for a disk that holds two or
more. Each could be left out by a nudge, so none has a negative weight. Hence some best hypothesis lies in a pencil
through positive sites, and sweeping all those (`pencils`) solves the problem in n² or n³ steps. The rest saves time:

1. `separate` looks for a hypothesis with no mistake, which takes a few passes over the sites.
2. Ever larger subsamples give a good fit early, and a weight to beat.
3. Branch and bound (`cells`) rules out nearly all the pencils, and the others are swept.
4. If the budget is too small for that, it rules out ever lower weights instead, which lowers the ceiling.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from pacgui.classes.solvers.base import Choice
from pacgui.classes.solvers.cells import survey
from pacgui.classes.solvers.lifting import lift, sites_above
from pacgui.classes.solvers.pencils import START, SWEEP_WORK, Member, Pencil, sites_inside, sweep_groups, workspace
from pacgui.classes.solvers.plane import Plane, subplane
from pacgui.classes.solvers.runs import are_in_line, ends_of_best_run
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.work import Budget

_SMALL_WORK = 60_000  # sweeps that cost less are not worth pruning
_PASS_WORK = 4  # per site, to weigh a choice or to draw a subsample
_FIRST_TRIED, _MISTAKES_TRIED = 16, 6
_SMALLEST_SUBSAMPLE, _GROWTH = 100, 6
_GOLDEN_RATIO = (5**0.5 - 1) / 2


class BoundarySearch:
    """One search among half-planes or, if `curved`, disks. No hypothesis weighs more than `ceiling`.

    The best so far holds `inside`. Its `boundary` is a member of a pencil or a lifted vector; None for under two sites.
    """

    def __init__(self, plane: Plane, weights: Ints, curved: bool, budget: Budget) -> None:
        self.plane, self.weights, self.curved, self.budget = plane, weights, curved, budget
        self.positives = np.flatnonzero(weights > 0)
        self.space = workspace(len(weights))
        self.inside = np.zeros(len(weights), dtype=np.bool_)
        self.boundary: Member | Floats | None = None
        self.weight, self.ceiling = 0, int(weights[self.positives].sum())
        if curved and len(self.positives):
            self.inside[weights.argmax()] = True
            self.weight = int(weights.max())

    @cached_property
    def lifted(self) -> Floats:
        return lift(self.plane, self.curved, self.budget)

    @property
    def choice(self) -> Choice:
        return Choice(self.inside, self.ceiling, self.boundary)

    @property
    def is_open(self) -> bool:
        """Whether there is more to find out, and work left to do it with."""
        return self.weight < self.ceiling and self.budget.spend(0)

    def run(self) -> None:
        if self._sweeping_work(len(self.positives)) < _SMALL_WORK:
            self._sweep(self._one_group(self.positives), self.weight + 1)
        elif are_in_line(self.plane, np.arange(len(self.weights), dtype=np.uint32), 0, len(self.weights)):
            self._sweep(self._one_group(ends_of_best_run(self.weights, self.curved)), self.weight + 1)
        else:
            with self._share(0.75):
                self.separate()
            if self.is_open and self._solve_subsamples():
                with self._share(0.85):
                    self._rule_out(self.weight)
            while self.is_open:
                self._rule_out((self.weight + self.ceiling) // 2 + 1)

    def separate(self) -> None:
        """Find a hypothesis with no mistake, or lower the ceiling to show that there is none.

        Fit a few sites, add some of those that the fit gets wrong, and repeat. Each round cuts the mistakes by a
        steady factor, so the sites tried stay few.
        """
        weighted = np.flatnonzero(self.weights)
        tried = _spread(weighted, _FIRST_TRIED)
        if len(tried) < len(weighted):
            tried = np.union1d(tried, _spread(self.positives, 2))
        while self.is_open:
            part = self._part(tried, self.weights[tried])
            flawless = part.ceiling
            part.weight = flawless - 1  # so that a lone site does not stand in for a boundary
            part._sweep(part._one_group(part.positives), flawless)
            if part.boundary is None:
                if part.ceiling < flawless:
                    self.ceiling -= int(np.abs(part.weights).min())
                return
            inside = self._offer(_among_all(part.boundary, tried))
            assert inside is not None
            wrong = np.flatnonzero((inside != (self.weights > 0)) & (self.weights != 0))
            tried = np.sort(np.concatenate([tried, _spread(wrong, _MISTAKES_TRIED)]))

    def _solve_subsamples(self) -> bool:
        """Offer the best hypothesis of each subsample, and return whether the work sufficed to find them all."""
        sizes = [len(self.weights) // _GROWTH**step for step in range(12, 0, -1)]
        for size in (size for size in sizes if size >= _SMALLEST_SUBSAMPLE):
            with self._share(0.6):
                sites, weights = _subsample(self.weights, size)
                self.budget.spend(_PASS_WORK * len(self.weights))
                part = self._part(sites, weights)
                part.lifted = self.lifted[sites]
                part._rule_out(max(part.weight, int(weights[self.inside[sites]].sum())))
                if part.boundary is not None and not self.budget.stop[0]:
                    self._offer(_among_all(part.boundary, sites))
            if part.weight < part.ceiling:
                return False
        return True

    def _rule_out(self, needed: int) -> None:
        """Find the best hypothesis if it weighs at least `needed`, and otherwise lower the ceiling under that."""
        everything = self._sweeping_work(len(self.positives))
        with self._share(everything / max(everything, self.budget.work[0])):
            found, needed, leaves, open_bound = survey(
                self.plane, self.lifted, self.weights, self.curved, needed, self.budget
            )
        if found.any():
            self._offer(found)
        self.ceiling = min(self.ceiling, max(self.weight, open_bound, int(leaves[:, 2].max(initial=0))))
        if open_bound >= needed:  # pruning has cost as much as the sweeps that it was to save
            groups = self._one_group(self.positives)
        else:
            groups = self._one_group(np.unique(leaves[:, 0]))
            if self._sweeping_work(np.bincount(leaves[:, 1])) < self._sweeping_work(len(groups)):
                groups = leaves[np.argsort(-leaves[:, 2], kind="stable")]
        self._sweep(groups, needed)

    def _sweep(self, groups: Ints, needed: int) -> None:
        """Sweep groups in order of falling bounds, which hold the best pencil if that weighs at least `needed`."""
        member, weight, done = sweep_groups(
            self.plane, self.weights, self.curved, groups, needed, self.space, self.budget
        )
        if weight >= needed:
            self._offer(member)
        unswept = int(groups[done, 2]) if done < len(groups) else 0
        self.ceiling = min(self.ceiling, max(self.weight, needed - 1, unswept))

    def _offer(self, boundary: Member | Floats) -> Mask | None:
        """Keep a hypothesis unless it is lighter than the best, and return the sites that it holds."""
        self.budget.spend(_PASS_WORK * len(self.weights))
        if isinstance(boundary, Member):
            inside: Mask | None = sites_inside(self.plane, boundary, self.space, self.budget)
        else:
            inside = sites_above(self.lifted, boundary)
        if inside is not None and (weight := int(self.weights @ inside)) >= max(self.weight, 1):
            self.inside, self.weight, self.boundary = inside, weight, boundary
        return inside

    def _part(self, sites: Ints, weights: Ints) -> "BoundarySearch":
        return BoundarySearch(subplane(self.plane, sites), weights, self.curved, self.budget)

    def _one_group(self, sites: Ints) -> Ints:
        group = np.full((len(sites), 3), self.ceiling)
        group[:, 0] = sites
        return group

    def _sweeping_work(self, group_sizes: int | Ints) -> float:
        pencils = group_sizes * (group_sizes - 1) / 2 if self.curved else 2 * group_sizes
        return SWEEP_WORK * len(self.weights) * float(pencils if np.isscalar(pencils) else np.sum(pencils))

    @contextmanager
    def _share(self, fraction: float) -> Iterator[None]:
        """Hold back all but a fraction of the work that is left."""
        held = int(max(self.budget.work[0], 0) * (1 - fraction))
        self.budget.work[0] -= held
        yield
        self.budget.work[0] += held


def _among_all(boundary: Member | Floats, sites: Ints) -> Member | Floats:
    """Renumber a boundary that was found among some of the sites."""
    if not isinstance(boundary, Member):
        return boundary
    (a, b, side), after = boundary
    return Member(Pencil(int(sites[a]), int(sites[b]), side), START if after == START else int(sites[after]))


def _spread(sites: Ints, count: int) -> Ints:
    """Return at most `count` of the sites, evenly spaced."""
    return sites if len(sites) <= count else sites[np.arange(1, 2 * count, 2) * len(sites) // (2 * count)]


def _subsample(weights: Ints, size: int) -> tuple[Ints, Ints]:
    """Return about `size` sites, half of each sign, with weights that stand in for the others.

    A site's chance is in proportion to its weight. Multiples of the golden ratio serve as dice that no grid can load.
    """
    dice = np.arange(1, len(weights) + 1) * _GOLDEN_RATIO
    dice -= np.floor(dice)
    gain = int(np.maximum(weights, 0).sum())
    up, down = 2 * gain // size, 2 * (int(weights.sum()) - gain) // size
    sites = np.flatnonzero((weights > dice * up) | (weights < dice * down))
    return sites, np.where(weights[sites] > 0, np.maximum(weights[sites], up), np.minimum(weights[sites], down))
