"""Outlines of regions, without holding up the window. A predictor has to be asked at every node of a mesh."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeAlias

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

Contour: TypeAlias = tuple[Region, float]  # a region, or for a predictor the points whose score is at least this
_MESHES = (64, 160, 400)  # cells a side
_PAGE_MESH = 300
_MOST_SECONDS = 2.0  # that a finer mesh is expected to take


def _outline(contour: Contour, box: Box, on_line: bool, cells: int) -> Outline:
    region, level = contour
    if not isinstance(region, Predictor):
        return region.outline(box)
    if not on_line:
        return region.outline(box, cells, level)
    thickness = 1e-9 * box.width  # the line shows only what it says at y = 0
    rings = region.outline(Box(box.left, box.right, 0.0, thickness), cells, level)
    return [ring * np.array([1, box.height / thickness]) + (0, box.bottom) for ring in rings]


def _finer_outlines(contours: Sequence[Contour], box: Box, on_line: bool, stop: Stop) -> Iterator[list[Outline]]:
    for cells in _MESHES:
        start = time.thread_time()
        yield [_outline(contour, box, on_line, cells) for contour in contours]
        if cells == _MESHES[-1] or 6 * (time.thread_time() - start) > _MOST_SECONDS:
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

    def outlines(self, contours: Sequence[Contour], viewport: Viewport, owner: object = None) -> list[Outline]:
        """Return an outline for each contour. Those that were traced for another `owner` never stand in."""
        box, on_line = viewport.box.grown(0.05), viewport.on_line
        if (question := (tuple(contours), box, on_line)) == self._asked:
            return self._outlines
        self._asked = question
        if self._document.medium == "page" or not any(isinstance(region, Predictor) for region, _ in contours):
            self._job.cancel()
            self._outlines = [_outline(contour, box, on_line, _PAGE_MESH) for contour in contours]
        else:
            if (owner, len(contours)) != self._owner:
                self._job.cancel()
                self._outlines = [[] for _ in contours]
            self._job.submit(partial(_finer_outlines, *question))
        self._owner = owner, len(contours)
        return self._outlines

    def _take(self, outlines: list[Outline]) -> None:
        self._outlines = outlines
        self.traced.emit()
