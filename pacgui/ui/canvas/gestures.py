"""What a press, a drag and a release do with each tool. Tools emit edits, and one gesture is one undo step."""

from enum import Enum
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from pacgui.geometry.points import Box, Ints, Points
from pacgui.sample import Sample
from pacgui.ui.canvas.rulers import drawn_to_grid, shifted
from pacgui.ui.kit.plot import Drag

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas

BRUSH_RADIUS = 22
_WOBBLE = 7  # pixels that a hand may slip during a click


class Tool(Enum):
    POINT = "point"
    SELECT = "select"
    BRUSH = "brush"
    ERASE = "erase"
    PAN = "pan"


def begin(canvas: "Canvas", pixel: QPointF, button: Qt.MouseButton, modifiers: Qt.KeyboardModifier) -> Drag | None:
    """Start the gesture that a press means."""
    tool, is_left = canvas.tool, button == Qt.MouseButton.LeftButton
    label = canvas.label if is_left else -canvas.label
    if button == Qt.MouseButton.MiddleButton or tool is Tool.PAN or modifiers & Qt.KeyboardModifier.AltModifier:
        return _Pan(canvas, pixel)
    if not is_left and button != Qt.MouseButton.RightButton:
        return None
    if is_left and modifiers & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier):
        return _Band(canvas, pixel, extends=True)
    if tool is Tool.BRUSH:
        return _Brush(canvas, pixel, label)
    if tool is Tool.ERASE:
        return _Eraser(canvas, pixel)
    if is_left and (drag := canvas.handle_at(pixel)) is not None:
        return drag
    if (row := canvas.point_at(pixel)) is not None:
        return _Move(
            canvas, pixel, row, flips=not is_left or (tool is Tool.POINT and label < 0 and _is_plus(canvas, row))
        )
    if is_left and (drag := canvas.outline_at(pixel)) is not None:
        return _Slide(canvas, pixel, drag)
    return _Band(canvas, pixel, extends=False) if tool is Tool.SELECT and is_left else _Add(canvas, pixel, label)


def _is_plus(canvas: "Canvas", row: int) -> bool:
    return bool(canvas.tracker.positive[row])


def _landing(canvas: "Canvas", position: Points) -> Points:
    landed, grid = canvas.landing(position), canvas.document.scene.hypothesis_class.grid
    return landed if grid is None else drawn_to_grid(landed, grid, canvas.data_viewport)


class _Gesture(Drag):
    """A gesture that is a click until the pointer has left the place of the press."""

    def __init__(self, canvas: "Canvas", pixel: QPointF) -> None:
        self.canvas, self.document, self.start = canvas, canvas.document, pixel
        self.has_moved = False

    def move(self, pixel: QPointF) -> None:
        self.has_moved |= QLineF(self.start, pixel).length() > _WOBBLE
        if self.has_moved:
            self.drag_to(pixel)

    def drag_to(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def carry(self, rows: Ints, origins: Points, lead: Points, pixel: QPointF) -> None:
        """Move `rows` from `origins` as far as the pointer has moved, with the `lead` point on the lattice."""
        viewport = self.canvas.data_viewport
        target = _landing(self.canvas, lead + viewport.to_data(pixel) - viewport.to_data(self.start))
        if viewport.on_line:
            target[1] = lead[1]
        positions = shifted(origins, target - lead) if len(rows) > 1 else target[None]
        text = "Move points" if len(rows) > 1 else "Move point"
        self.canvas.edit_in_gesture(text, self.document.scene.sample.moved(rows, positions), self, keep_selection=True)


class _Add(_Gesture):
    """Adds on the press, so that no fast click is lost; a drag then carries the new point."""

    def __init__(self, canvas: "Canvas", pixel: QPointF, label: int) -> None:
        super().__init__(canvas, pixel)
        sample = self.document.scene.sample
        self._row, self._origin = len(sample), _landing(canvas, canvas.data_viewport.to_data(pixel))
        canvas.edit_in_gesture("Add point", sample.added(Sample([self._origin], [label])), self)

    def drag_to(self, pixel: QPointF) -> None:
        if self._row < len(self.document.scene.sample):  # a full sample refuses the point
            self.carry(np.array([self._row]), self._origin[None], self._origin, pixel)


class _Move(_Gesture):
    """Drags one point, or with the select tool the whole selection. A click selects the point, or `flips` it."""

    def __init__(self, canvas: "Canvas", pixel: QPointF, row: int, flips: bool) -> None:
        super().__init__(canvas, pixel)
        self._flips = flips
        selection, points = self.document.selection, self.document.scene.sample.points
        self._row, self._lead = row, points[row]
        self._rows = selection if canvas.tool is Tool.SELECT and row in selection else np.array([row])
        self._origins = points[self._rows]

    def drag_to(self, pixel: QPointF) -> None:
        self.carry(self._rows, self._origins, self._lead, pixel)

    def release(self) -> None:
        if self.has_moved:
            return
        if self._flips:
            self.canvas.flip(np.array([self._row]))
        else:
            self.document.select([] if self.document.selection.tolist() == [self._row] else [self._row])


class _Slide(_Gesture):
    """Drags a whole shape by its outline. A click there adds a point, as it does anywhere else."""

    def __init__(self, canvas: "Canvas", pixel: QPointF, shape: Drag) -> None:
        super().__init__(canvas, pixel)
        self._shape = shape

    def drag_to(self, pixel: QPointF) -> None:
        self._shape.move(pixel)

    def release(self) -> None:
        if not self.has_moved and self.canvas.tool is Tool.POINT:
            _Add(self.canvas, self.start, self.canvas.label)


class _Band(_Gesture):
    def __init__(self, canvas: "Canvas", pixel: QPointF, extends: bool) -> None:
        super().__init__(canvas, pixel)
        self._kept = self.document.selection[: None if extends else 0]

    def drag_to(self, pixel: QPointF) -> None:
        band = QRectF(self.start, pixel).normalized()
        self.canvas.pointer.band = band
        caught = Box(band.left(), band.right(), band.top(), band.bottom()).contains(self.canvas.sample_pixels())
        self.document.select(np.concatenate([self._kept, np.flatnonzero(caught)]))
        self.canvas.redraw()

    def release(self) -> None:
        self.canvas.pointer.band = None
        if not self.has_moved:
            row = self.canvas.point_at(self.start)
            self.document.select(self._kept if row is None else np.setxor1d(self._kept, [row]))


class _Stroke(Drag):
    """A gesture that acts at even steps along the pointer's path, however fast it moves."""

    def __init__(self, canvas: "Canvas", pixel: QPointF) -> None:
        self.canvas, self._last = canvas, np.array(pixel.toTuple())
        self.dab(self._last[None])

    def move(self, pixel: QPointF) -> None:
        way = np.array(pixel.toTuple()) - self._last
        length, step = float(np.hypot(*way)), BRUSH_RADIUS / 2.5
        if length >= step:
            stops = self._last + np.arange(1, int(length / step) + 1)[:, None] * way * step / length
            self._last = stops[-1]
            self.dab(stops)

    def dab(self, pixels: Points) -> None:
        raise NotImplementedError


class _Brush(_Stroke):
    def __init__(self, canvas: "Canvas", pixel: QPointF, label: int) -> None:
        self._label = label
        self._random = np.random.default_rng(len(canvas.document.scene.sample))
        super().__init__(canvas, pixel)

    def dab(self, pixels: Points) -> None:
        viewport = self.canvas.data_viewport
        sprayed = pixels + self._random.normal(0, BRUSH_RADIUS / 2.2, pixels.shape)
        points = self.canvas.landing(np.array([viewport.to_data(QPointF(x, y)) for x, y in sprayed]))
        added = Sample(points, np.full(len(points), self._label))
        self.canvas.edit_in_gesture("Brush", self.canvas.document.scene.sample.added(added), self)


class _Eraser(_Stroke):
    def dab(self, pixels: Points) -> None:
        rows = np.concatenate([self.canvas.points_near(QPointF(x, y), BRUSH_RADIUS) for x, y in pixels])
        self.canvas.edit_in_gesture("Erase", self.canvas.document.scene.sample.removed(rows), self)


class _Pan(Drag):
    def __init__(self, canvas: "Canvas", pixel: QPointF) -> None:
        self._canvas, self._last = canvas, pixel

    def move(self, pixel: QPointF) -> None:
        self._canvas.camera.pan(pixel - self._last)
        self._last = pixel
