"""The SVM's margin and its support vectors."""

import math
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter

from pacgui.geometry.outlines import Outline
from pacgui.geometry.regions import Region
from pacgui.learners.svm import SvmRun
from pacgui.ui.canvas.learners.base import LearnerLayer
from pacgui.ui.canvas.sample_layer import mistake_symbol
from pacgui.ui.kit.charts import DASHED
from pacgui.ui.kit.drawing import Viewport, paint_outline, paint_symbols
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme, tint

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas


class _SvmLayer(LearnerLayer):
    @property
    def run(self) -> SvmRun | None:
        run = None if (stage := self.stage) is None else stage.run
        return run if isinstance(run, SvmRun) and len(run.support) else None


class SupportLayer(_SvmLayer):
    """A halo under each support vector, which leaves room for the ring of a mistake. In the fit's color, it
    would pass for an island of the + region.
    """

    depth = 52

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (run := self.run) is None:
            return
        pixels, radius = self.pixels(viewport, run.support), self.mark_radius(viewport)
        if mistake_symbol(len(pixels)) == "ring":
            paint_symbols(painter, pixels, "dot", tint(theme().muted, 0.16), 2.0 * radius)
            paint_symbols(painter, pixels, "ring", tint(theme().muted, 0.9), 2.0 * radius)
        else:
            paint_symbols(painter, pixels, "dot", tint(theme().muted, 0.5), 1.5 * radius)

    def legend(self) -> list[Key]:
        return [] if self.run is None else [Key("support vector", theme().muted, "ring")]


class MarginLayer(_SvmLayer):
    """The curves on which the score is −1 and 1."""

    depth = 66

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._tracer = canvas.tracer()
        self._regions: tuple[SvmRun, list[Region]] | None = None
        self.edges: list[Outline] = []  # as last traced

    def _trace(self, viewport: Viewport) -> list[Outline]:
        if (run := self.run) is None or math.isinf(run.margin):
            return []
        if self._regions is None or self._regions[0] is not run:
            self._regions = run, [run.region_above(level) for level in (-1, 1)]
        self.edges = self._tracer.outlines(self._regions[1], viewport, run.learner.kernel)
        return self.edges

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        for edge in self._trace(viewport):
            paint_outline(painter, viewport, edge, theme().fit, fill=0, width=1.3, style=DASHED)

    def legend(self) -> list[Key]:
        viewport = self.canvas.data_viewport
        paths = map(viewport.path, self._trace(viewport))
        is_in_view = any(path.intersects(viewport.rect) and not path.contains(viewport.rect) for path in paths)
        return [Key("margin", theme().fit, "line", DASHED)] * is_in_view
