"""Hypotheses that have no simple shape, such as a vote, and are known only by what they say at each point."""

import numpy as np

from pacgui.geometry.outlines import Outline, filled_contour
from pacgui.geometry.points import Box, Floats, Mask, Points
from pacgui.geometry.regions import Empty, Intervals, Rectangle, Region
from pacgui.work import check_stop_of_thread

Cuts = tuple[Floats, Floats]  # the x of some vertical lines and the y of some horizontal ones, each in order

_POINTS_AT_ONCE = 4096
_MOST_DRAWN_CUTS = 600  # on one axis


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

    def contains(self, points: Points) -> Mask:
        return self.scores(points) >= 0

    def outline(self, view: Box, cells: int = 120, level: float = 0.0) -> Outline:
        """Trace where the score is at least `level`, on a mesh of `cells` a side, or along the cuts."""
        spans = (view.left, view.right), (view.bottom, view.top)
        cuts = self.cuts() or (None, None)
        (x, at_x), (y, at_y) = (_mesh(*span, cells, lines) for span, lines in zip(spans, cuts, strict=True))
        (columns, column_of), (rows, row_of) = (np.unique(at, return_inverse=True) for at in (at_x, at_y))
        return filled_contour(x, y, self.scores_on_mesh(columns, rows)[row_of][:, column_of] - level)

    def scores_on_mesh(self, x: Floats, y: Floats) -> Floats:
        """Return a row of scores for each y."""
        return self.scores(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(len(y), len(x))

    def describe(self, points: Points | None = None) -> str:
        return self._words()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._words()}>"


def _mesh(low: float, high: float, cells: int, cuts: Floats | None) -> tuple[Floats, Floats]:
    """Return mesh lines on one axis, and where to score each. A cut gets two, one for the box on either side."""
    if cuts is None or len(within := cuts[(low < cuts) & (cuts < high)]) > _MOST_DRAWN_CUTS:
        return (lines := np.linspace(low, high, cells + 1)), lines
    edges = np.concatenate([[low], within, [high]])
    return np.repeat(edges, 2)[1:-1], np.repeat((edges[:-1] + edges[1:]) / 2, 2)


def cuts_of(regions: "tuple[Region, ...]") -> Cuts | None:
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
