"""What the solvers for half-planes and for circles share: everything but placing the boundary."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solved, Solver
from pacgui.classes.solvers.budgeting import portion
from pacgui.classes.solvers.exact.coordinates import ExactCoordinates, exact_coordinates, warm_up_coordinates
from pacgui.classes.solvers.half_plane_circle.batch import Batch, search_batch
from pacgui.classes.solvers.half_plane_circle.pencils import (
    AFTER,
    END,
    FEW_SITES,
    Member,
    Pencil,
    Workspace,
    fill_inside,
    next_gap,
    start_sweep,
    workspace,
)
from pacgui.classes.solvers.half_plane_circle.search import BoundarySearch
from pacgui.classes.solvers.kernels.no_allocation import no_alloc_kernel
from pacgui.geometry.points import Box, Floats, Ints, Mask
from pacgui.geometry.regions import Empty, Hypothesis
from pacgui.work import UNLIMITED_WORK, Budget, Stop

# However small the budget, a search may do this much, so that it has a good fit to show.
_MIN_WORK, _MIN_WORK_PER_SITE = 4_000_000, 60
_LONE_SITE_MARGIN = -0.44  # shrinks the default box about one point to 12% of its width
_ANY_WEIGHT = -(2**62)


class BoundarySolver(Solver):
    disks: ClassVar[bool]  # circles, not lines

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        search = BoundarySearch(sites.prepared(exact_coordinates), np.array(weights, np.int64), self.disks)
        with portion(budget, 1.0, at_least=_MIN_WORK + _MIN_WORK_PER_SITE * len(sites)) as share:
            search.run(share)
        return search.choice

    def solve_many(self, points: Floats, weights: Ints, stop: Stop) -> Solved | None:
        if not 2 < weights.shape[1] < FEW_SITES:
            return None
        batch = search_batch(points, weights, self.disks, stop)
        hypotheses: list[Hypothesis | None] = [None] * len(points)
        held = batch.inside.sum(axis=1)
        for row in np.flatnonzero((held == 0) & (batch.counts > 0)).tolist():
            hypotheses[row] = Empty()
        rows = np.flatnonzero((held > 0) & (held < batch.counts))
        for row, hypothesis in zip(rows.tolist(), self.place_batch(batch, rows, points[rows]), strict=True):
            hypotheses[row] = hypothesis
        return Solved(hypotheses, batch.holds, batch.work)

    @abstractmethod
    def place_batch(self, batch: Batch, rows: Ints, points: Floats) -> list[Hypothesis | None]:
        """Return what `place` would for these rows, which hold some sites but not all; None for an unusual one."""

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        search = BoundarySearch(sites.prepared(exact_coordinates), np.where(positive, 1, -1), self.disks)
        search.separate(Budget.of(UNLIMITED_WORK, stop))
        if np.array_equal(search.inside, positive):
            return search.choice
        stop.check()
        return None

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        """List the labelings of every pencil, and add the empty one and, for circles, those of one site."""
        count = len(sites)
        inside = np.zeros((count**3 // 2 + 2 * count**2, count), dtype=np.bool_)
        coords, ones = sites.prepared(exact_coordinates), np.ones(len(sites), dtype=np.int64)
        rows = _list_members(coords, self.disks, ones, workspace(count), inside, Budget.of(UNLIMITED_WORK, stop))
        stop.check()
        bits = 1 << np.arange(count)
        return np.unique(np.concatenate([[0], bits[: count * self.disks], inside[:rows] @ bits]))

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        coords, ones = sites.prepared(exact_coordinates), np.ones(len(sites), dtype=np.int64)
        total = _count_labelings(coords, self.disks, ones, workspace(len(sites)), Budget.of(UNLIMITED_WORK, stop))
        stop.check()
        return total

    def shatters(self, sites: Sites, stop: Stop) -> bool:
        return len(sites) <= 3 and self.count_labelings(sites, stop) == 1 << len(sites)  # the VC dimension is 3

    def warm_up(self) -> None:
        super().warm_up()
        warm_up_coordinates()
        rng = np.random.default_rng(0)
        sites = Sites.of(rng.random((200, 2)))
        self.search(sites, rng.choice([-1, 1], len(sites)), Budget.of(0))
        self.solve_many(np.array([[(0.0, 0.0), (0.0, 1.0), (1.0, 0.0)]]), np.array([[1, 1, -1]]), Stop())


def extent(sites: Sites) -> Box:
    """Return the box for a hypothesis to go around when it holds every site. A lone site gets a small one."""
    return Box.around(sites.points, margin=0.0 if len(sites) > 1 else _LONE_SITE_MARGIN)


@no_alloc_kernel
def _list_members(
    coords: ExactCoordinates, disks: bool, ones: Ints, space: Workspace, inside: Mask, budget: Budget
) -> int:
    """Fill a row of `inside` for each gap of each pencil, and return how many."""
    rows = 0
    for a in range(len(ones)):
        for other in range(a + 1, len(ones)) if disks else range(2):
            pencil = Pencil(a, other, 1) if disks else Pencil(a, a, 1 - 2 * other)
            start_sweep(coords, pencil, ones, len(ones), space, budget)
            top = next_gap(coords, pencil, space, 0, _ANY_WEIGHT, budget)
            while top >= 0:
                fill_inside(coords, Member(pencil, space.ranges[top, AFTER]), space.events, inside[rows], budget)
                rows += 1
                top = next_gap(coords, pencil, space, top - 1, _ANY_WEIGHT, budget)
    return rows


@no_alloc_kernel
def _count_labelings(coords: ExactCoordinates, disks: bool, ones: Ints, space: Workspace, budget: Budget) -> int:
    """Count without listing, by adding the sites one at a time.

    A new site b adds a labeling for each labeling of the earlier sites by boundaries through b, since those can give
    b either label. For lines, these are the gaps of a full turn about b. For circles the same step is taken once more:
    there is one to start with, and each earlier site a adds the gaps that the sites before a leave in pencil (a, b).
    """
    total = 1
    for b in range(len(ones)):
        total += disks or b == 0
        for a in range(b) if disks else range(max(b, 1), b + 1):
            pencil = Pencil(a, b, 1)
            start_sweep(coords, pencil, ones, a, space, budget)
            has_horizontal = space.ranges[0, END] < a  # a site level with b has no event
            gaps = 0
            top = next_gap(coords, pencil, space, 0, _ANY_WEIGHT, budget)
            while top >= 0:
                gaps += 1
                top = next_gap(coords, pencil, space, top - 1, _ANY_WEIGHT, budget)
            total += gaps if disks else 2 * (gaps - 1 + has_horizontal)
    return total
