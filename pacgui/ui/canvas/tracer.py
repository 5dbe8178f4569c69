"""Outlines of regions, without holding up the window. A predictor has to be asked at every node of a mesh."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import Box
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Region
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job, wait_out_drag
from pacgui.work import Stop

_MESHES = (80, 240)  # cells a side
_MOST_SECONDS = 2.0  # that a finer mesh is expected to take


def _outline(region: Region, box: Box, on_line: bool, cells: int) -> Outline:
    if not isinstance(region, Predictor):
        return region.outline(box)
    if not on_line:
        return region.outline(box, cells)
    thickness = 1e-9 * box.width  # the line shows only what it says at y = 0
    rings = region.outline(Box(box.left, box.right, 0.0, thickness), cells)
    return [ring * np.array([1, box.height / thickness]) + (0, box.bottom) for ring in rings]


def _finer_outlines(regions: Sequence[Region], box: Box, on_line: bool, stop: Stop) -> Iterator[list[Outline]]:
    for cells in _MESHES:
        start = time.thread_time()
        yield [_outline(region, box, on_line, cells) for region in regions]
        if cells == _MESHES[-1] or 9 * (time.thread_time() - start) > _MOST_SECONDS:
            return
        wait_out_drag(stop)


class Tracer(QObject):
    """Answers at once for exact regions and in a figure. Otherwise it keeps its last answer until `traced`."""

    traced = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._asked: object = None
        self._owner: object = None
        self._outlines: list[Outline] = []
        self._job = Job(self, self._take, document.learning.fail, grace_ms=500)

    def outlines(self, regions: Sequence[Region], viewport: Viewport, owner: object = None) -> list[Outline]:
        """Return an outline for each region. Those that were traced for another `owner` never stand in."""
        box, on_line = viewport.box.grown(0.05), viewport.on_line
        if (question := (tuple(regions), box, on_line)) == self._asked:
            return self._outlines
        self._asked = question
        if self._document.medium == "page" or not any(isinstance(region, Predictor) for region in regions):
            self._job.cancel()
            self._outlines = [_outline(region, box, on_line, _MESHES[-1]) for region in regions]
        else:
            if (owner, len(regions)) != self._owner:
                self._job.cancel()
                self._outlines = [[] for _ in regions]
            self._job.submit(partial(_finer_outlines, *question))
        self._owner = owner, len(regions)
        return self._outlines

    def _take(self, outlines: list[Outline]) -> None:
        self._outlines = outlines
        self.traced.emit()
