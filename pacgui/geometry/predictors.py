"""Hypotheses that have no simple shape, such as a vote, and are known only by what they say at each point."""

import numpy as np

from pacgui.geometry.outlines import Outline, filled_contour
from pacgui.geometry.points import Box, Floats, Mask, Points
from pacgui.geometry.regions import Empty, Intervals, Rectangle, Region
from pacgui.work import check_stop_of_thread

Cuts = tuple[Floats, Floats]  # the x of some vertical lines and the y of some horizontal ones, each in order

_POINTS_AT_ONCE = 4096
_MOST_DRAWN_BOXES = 100_000
_BISECTIONS = 4


class Predictor(Region, frozen=True, eq=False):
    """The points whose score is ≥ 0. Scoring can be slow, so the window does it on a worker. No file holds one."""

    def _scores(self, points: Points) -> Floats:
        raise NotImplementedError

    def scores(self, points: Points) -> Floats:
        scores = np.empty(len(points))
        for first in range(0, len(points), _POINTS_AT_ONCE):
            check_stop_of_thread()
            scores[first : first + _POINTS_AT_ONCE] = self._scores(points[first : first + _POINTS_AT_ONCE])
        return scores

    def cuts(self) -> Cuts | None:
        """Return lines that cut the plane into boxes of one label each, if there are such. They make risks exact."""
        return None

    def cuts_on_line(self) -> Floats | None:
        """Likewise for the x axis alone."""
        return None if (cuts := self.cuts()) is None else cuts[0]

    def polygons(self, frame: Box, most: int) -> list[Floats] | None:
        """Return the region within `frame` as convex polygons that do not overlap, if at most `most` make it up.

        Each has a row (a, b, c) for each of its sides, a·x + b·y + c ≥ 0.
        """
        return None

    def contains(self, points: Points) -> Mask:
        return self.scores(points) >= 0

    def outline(self, view: Box, cells: int = 120) -> Outline:
        """Trace the region along its cuts, or else on a mesh of `cells` a side, which may miss a smaller part."""
        if (cuts := self.cuts()) is not None:
            x, y = _edges(view.left, view.right, cuts[0]), _edges(view.bottom, view.top, cuts[1])
            if len(x) * len(y) <= _MOST_DRAWN_BOXES:
                # Each cut is two lines of the mesh, one for the box on either side.
                signs = np.where(self.scores_on_mesh(middles(x), middles(y)) >= 0, 1.0, -1.0)
                return filled_contour(x.repeat(2)[1:-1], y.repeat(2)[1:-1], signs.repeat(2, 0).repeat(2, 1))
        return self._traced(view, cells)

    def _traced(self, view: Box, cells: int) -> Outline:
        """Each corner lies on an edge of the mesh whose ends differ. Bisecting those edges smooths the steps away."""
        (x, y), lines = mesh_lines(view, cells), np.arange(cells + 1.0)
        inside = self.scores_on_mesh(x, y) >= 0
        if not (rings := filled_contour(lines, lines, np.where(inside, 1.0, -1.0))):
            return []
        low, high = (rounded(np.concatenate(rings)).astype(np.int64) for rounded in (np.floor, np.ceil))
        at_low = inside[low[:, 1], low[:, 0]]
        start, end = (np.column_stack([x[at[:, 0]], y[at[:, 1]]]) for at in (low, high))
        for _ in range(_BISECTIONS):
            middle = (start + end) / 2
            is_like_start = (self.contains(middle) == at_low)[:, None]
            start, end = np.where(is_like_start, middle, start), np.where(is_like_start, end, middle)
        return np.split((start + end) / 2, np.cumsum([len(ring) for ring in rings[:-1]], dtype=np.int64))

    def scores_on_mesh(self, x: Floats, y: Floats) -> Floats:
        """Return a row of scores for each y."""
        return self.scores(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(len(y), len(x))

    def describe(self, points: Points | None = None) -> str:
        return self._words()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._words()}>"


def mesh_lines(view: Box, cells: int) -> tuple[Floats, Floats]:
    return np.linspace(view.left, view.right, cells + 1), np.linspace(view.bottom, view.top, cells + 1)


def middles(edges: Floats) -> Floats:
    return (edges[:-1] + edges[1:]) / 2


def _edges(low: float, high: float, cuts: Floats) -> Floats:
    return np.concatenate([[low], cuts[(low < cuts) & (cuts < high)], [high]])


def cuts_of(regions: tuple[Region, ...]) -> Cuts | None:
    """Return the lines on which the edges of some regions lie, or None unless all are parallel to the axes."""
    lines: tuple[list[float], list[float]] = [], []
    for region in regions:
        if isinstance(region, Intervals):
            lines[region.axis].extend(region.ends)
        elif isinstance(region, Rectangle):
            lines[0].extend(region.box[:2])
            lines[1].extend(region.box[2:])
        elif not isinstance(region, Empty):
            return None
    x, y = (np.unique(np.array(each, dtype=np.float64)) for each in lines)
    return x[np.isfinite(x)], y[np.isfinite(y)]
