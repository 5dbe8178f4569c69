"""The finite classes. Members that give the sites the same labels are tried once, so a fine grid costs little more.

Unlike the other classes, these need not have a member that leaves every site out, or one that takes them all.
"""

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.boxes.cells import box_labelings, count_tight_boxes, heaviest_box
from pacgui.classes.solvers.boxes.margins import balanced_box, tightest_box
from pacgui.geometry.points import Box, Floats, Ints, Points
from pacgui.geometry.regions import Hypothesis, Intervals, Rectangle
from pacgui.sample import MAX_POINTS
from pacgui.work import Budget, Stop, charge


class GridThresholdSolver(Solver):
    """Thresholds at the increasing coordinates `grid`. Among equals, the lowest comes first."""

    counting_limit = MAX_POINTS

    def __init__(self, grid: Floats) -> None:
        self.grid = grid

    def _starts(self, points: Points) -> Ints:
        """Return each number of sites that some threshold leaves out, in increasing order."""
        # Site i is the first one inside when a threshold lies after site i − 1 and not after site i.
        passed = np.concatenate(([0], self.grid.searchsorted(points[:, 0], side="right"), [len(self.grid)]))
        return np.flatnonzero(passed[1:] > passed[:-1])

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        starts = sites.prepared(self._starts)
        left_out = np.append(0, weights.cumsum())
        start = starts[left_out[starts].argmin()]
        return Choice(np.arange(len(sites)) >= start, int(left_out[-1] - left_out[start]))

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        x = sites.points[:, 0]
        gap = x[~choice.inside].max(initial=-np.inf), x[choice.inside].min(initial=np.inf)
        low, high = self.grid.searchsorted(gap, side="right")
        member = {"first": low, "balanced": (low + high) // 2, "tightest": high - 1}[tie_rule]
        return Intervals((float(self.grid[member]),))

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        return (1 << len(sites)) - (1 << sites.prepared(self._starts)[::-1])

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return len(sites.prepared(self._starts))


class GridRectangleSolver(Solver):
    """Rectangles with sides at the increasing coordinates `grid`, in order of left, right, bottom and top.

    The weights are added up cell by cell, and the search is cubic in the number of grid lines.
    """

    counting_limit = MAX_POINTS

    def __init__(self, grid: Floats) -> None:
        self.grid = grid

    def _cells(self, points: Points) -> Ints:
        """Return each point's column and row: 2i on line i, 2i + 1 just after it, and −1 before the first line."""
        return self.grid.searchsorted(points.T, side="left") + self.grid.searchsorted(points.T, side="right") - 1

    def _table(self, sites: Sites, weights: Ints) -> Ints:
        column, row = sites.prepared(self._cells)
        side = 2 * len(self.grid)  # the last column and row collect the sites beyond either end of the grid
        table = np.zeros((side, side), dtype=np.int64)
        np.add.at(table, (column, row), weights)
        return table[:-1, :-1].copy()

    def _first_heaviest(self, sites: Sites, weights: Ints) -> tuple[int, Box]:
        charge(len(self.grid) ** 3)
        weight, *lines = heaviest_box(self._table(sites, weights))
        return weight, Box(*self.grid[lines].tolist())

    def _at_or_below(self, coordinate: float) -> float:
        return float(self.grid[self.grid.searchsorted(coordinate, side="right") - 1])

    def _at_or_above(self, coordinate: float) -> float:
        return float(self.grid[self.grid.searchsorted(coordinate)])

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        weight, box = self._first_heaviest(sites, weights)
        return Choice(box.contains(sites.points), weight)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if tie_rule == "first" or not choice.inside.any():  # the first empty member is one corner, and so a smallest
            return Rectangle(*self._first_heaviest(sites, np.where(choice.inside, 1, -1))[1])
        down, up = self._at_or_below, self._at_or_above
        left, right, bottom, top = tightest_box(sites.points, choice.inside.copy())
        smallest = Box(down(left), up(right), down(bottom), up(top))
        if tie_rule == "tightest":
            return Rectangle(*smallest)
        left, right, bottom, top = balanced_box(sites.points, smallest)
        return Rectangle(up(left), down(right), up(bottom), down(top))

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        column, row = sites.prepared(self._cells)
        return box_labelings(column, row, len(self.grid))

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        occupied = self._table(sites, np.ones(len(sites), dtype=np.int64)) > 0
        has_empty_member = not occupied[::2, ::2].all()
        return has_empty_member + count_tight_boxes(occupied, stop)

    def warm_up(self) -> None:
        super().warm_up()
        corner = Sites.of(np.full((1, 2), self.grid[0]))  # the usual sites may all miss this grid
        self.place(corner, Choice(np.ones(1, dtype=np.bool_), 1), "balanced")
