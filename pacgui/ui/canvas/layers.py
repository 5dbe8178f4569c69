"""What the canvas draws: the grid, the subject, and sketches that the panels ask for."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Empty, PointSet, Region
from pacgui.ui.canvas.camera import Camera
from pacgui.ui.canvas.options import CanvasOptions
from pacgui.ui.canvas.rulers import grid_steps
from pacgui.ui.canvas.subject import SubjectTracker
from pacgui.ui.canvas.tracer import Tracer
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.plot import Drag, Key, Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.state.document import Document

_CROWD = 1000  # points, from which they would bury the boundary of the fit


class _DocumentLayer(Layer):
    def __init__(self, document: Document) -> None:
        self.document = document


class GridLayer(_DocumentLayer):
    depth = 0
    _ruled: tuple[object, list[QLineF]] | None = None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors, H = theme(), self.document.scene.hypothesis_class
        if self._ruled is None or self._ruled[0] != (viewport, H):
            self._ruled = (viewport, H), _grid_lines(viewport, H.grid)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(tint(colors.faint, 0.55) if H.grid is None else tint(colors.fit, 0.35))
        painter.drawLines(self._ruled[1])
        if viewport.on_line:
            painter.setPen(colors.pen(colors.muted, 1.5))
            painter.drawLine(
                QLineF(viewport.rect.left(), viewport.line_height, viewport.rect.right(), viewport.line_height)
            )

    def legend(self) -> list[Key]:
        size = self.document.scene.hypothesis_class.size
        if size is None:
            return []
        is_hidden = self.document.view.hides("dimension", "counts")
        return [Key("grid" if is_hidden else f"grid (N = {size:,})", theme().fit, "hairline")]


def _grid_lines(viewport: Viewport, grid: Floats | None) -> list[QLineF]:
    """Return the lines of a finite class's `grid`, or else those of the background."""
    box, extent = viewport.box, viewport.rect
    if grid is None:
        dx, dy = grid_steps(viewport)
        columns = dx * np.arange(np.ceil(box.left / dx), box.right / dx)
        rows = dy * np.arange(np.ceil(box.bottom / dy), box.top / dy)
    else:
        columns = rows = grid
        (left, bottom), (right, top) = viewport.to_pixels(np.array([grid[[0, 0]], grid[[-1, -1]]])).clip(-1e4, 1e4)
        extent = extent if viewport.on_line else QRectF(left, top, right - left, bottom - top)

    def visible(values: Floats, axis: int, low: float, high: float) -> list[float]:
        pixels = viewport.to_pixels(np.column_stack([values, values]))[:, axis]
        return list(set(pixels[(low <= pixels) & (pixels <= high)].round().tolist()))

    rect = viewport.rect
    lines = [QLineF(x, extent.top(), x, extent.bottom()) for x in visible(columns, 0, rect.left(), rect.right())]
    if not viewport.on_line:
        lines += [QLineF(extent.left(), y, extent.right(), y) for y in visible(rows, 1, rect.top(), rect.bottom())]
    return lines


class SubjectLayer(_DocumentLayer):
    """The fit, or a panel's hypothesis in its place. Beside the guess, which has its own layer, the fit is a line."""

    depth = 40

    def __init__(
        self,
        document: Document,
        tracker: SubjectTracker,
        tracer: Tracer,
        options: Options[CanvasOptions],
        camera: Camera,
    ) -> None:
        super().__init__(document)
        self._tracker, self._tracer, self._options, self._camera = tracker, tracer, options, camera
        self.outline: Outline = []  # as last painted

    @property
    def shape(self) -> "Shape | None":
        subject, fit = self._tracker.subject, self.document.learning.latest
        if subject is None or (self.document.view.hides("fit") and not subject.hides_own_answers):
            return None
        if self._tracker.source == "guess":
            if fit is None or not self._options.value.fit_beside_guess:
                return None
            return Shape(fit.hypothesis, "fit", self.document.learning.name, 0.04)
        return None if subject.hypothesis is None else Shape(subject.hypothesis, subject.color, subject.name, 0.13)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (shape := self.shape) is not None:
            [self.outline] = self._tracer.outlines([shape.region], viewport, shape.caption)
            paint_outline(painter, viewport, self.outline, getattr(theme(), shape.color), fill=shape.fill, width=2.2)

    def legend(self) -> list[Key]:
        if (shape := self.shape) is None or not self.document.scene.sample:
            return []
        remark = " (single points, drawn large)" * isinstance(shape.region, PointSet)
        if self._is_unseen(shape):
            if isinstance(shape.region, Predictor) or shape.region.describe() == Empty().describe():
                return []  # it may have no + region at all
            remark = " (out of view)"
        return [Key(shape.caption + remark, getattr(theme(), shape.color), "area")]

    def _is_unseen(self, shape: "Shape") -> bool:
        """Whether the fit says − at every point, and in all of the view."""
        fit, viewport = self.document.learning.latest, self._camera.viewport
        if fit is None or self._tracker.source == "offer" or not np.array_equal(fit.wrong, self._tracker.positive):
            return False
        [outline] = self._tracer.outlines([shape.region], viewport, shape.caption)
        return not viewport.path(outline).intersects(viewport.rect)


class BoundaryLayer(Layer):
    """The boundary of the subject once more, on top of a crowd of points."""

    depth = 65

    def __init__(self, below: SubjectLayer) -> None:
        self._below = below

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if len(self._below.document.scene.sample) >= _CROWD and (shape := self._below.shape) is not None:
            rings = [ring for ring in self._below.outline if len(ring) > 1]
            paint_outline(painter, viewport, rings, theme().paper, fill=0, width=5)
            paint_outline(painter, viewport, rings, getattr(theme(), shape.color), fill=0, width=2.6)


class DraggableLayer(Layer):
    """A shape that can be dragged whole. Points on its outline are grabbed first, unlike those under a handle."""

    def grab_outline(self, pixel: QPointF, viewport: Viewport) -> Drag | None:
        raise NotImplementedError


class Shape(Struct, frozen=True):
    """A region to sketch. `color` names a field of the theme; a `caption` puts it in the legend."""

    region: Region
    color: str = "ink"
    caption: str = ""
    fill: float = 0.07
    style: Qt.PenStyle = Qt.PenStyle.SolidLine


def same_label_remark(region: Region, points: Points) -> str:
    """Return words for a region that gives all points one label, since its boundary may then be out of sight."""
    inside = region.contains(points)
    return "all points +" if inside.all() else "" if inside.any() else "all points −"


class SketchLayer(Layer):
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self.sketches: dict[object, Sequence[Shape]] = {}

    def _shapes(self) -> list[Shape]:
        return [shape for shapes in self.sketches.values() for shape in shapes]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        shapes = self._shapes()
        captions = [shape.caption for shape in shapes]
        outlines = self._tracer.outlines([shape.region for shape in shapes], viewport, captions)
        for shape, outline in zip(shapes, outlines, strict=True):
            paint_outline(painter, viewport, outline, getattr(theme(), shape.color), fill=shape.fill, style=shape.style)

    def legend(self) -> list[Key]:
        captioned = [shape for shape in self._shapes() if shape.caption]
        keys = (Key(s.caption, getattr(theme(), s.color), "area" if s.fill else "line", s.style) for s in captioned)
        return list(dict.fromkeys(keys))
