"""A hypothesis on the canvas that can be dragged by its handles, or whole by its outline."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.classes.base import HypothesisClass
from pacgui.classes.spaces.base import Space
from pacgui.classes.spaces.sliding import slid
from pacgui.geometry.outlines import Outline, distance_to_outline
from pacgui.geometry.points import Box, Points
from pacgui.geometry.regions import Hypothesis
from pacgui.ui.canvas.layers import DraggableLayer
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.plot import Drag, Key
from pacgui.ui.kit.theme import theme

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas

Held: TypeAlias = tuple[HypothesisClass, Hypothesis]
_MOST_DRAWN = 500  # more handles would only cover one another
_GRAB_RADIUS = 11  # pixels; more than a point's, so that a handle on a point can still be grabbed
_OUTLINE_REACH = 6  # pixels


class HandleLayer(DraggableLayer):
    """Draws what `held()` returns, if anything, and calls `on_drag(hypothesis, gesture)` as a handle moves.

    `color` names a field of the theme, and a `caption` puts it in the legend. Every hypothesis reported is a member of
    the class. Pass `gesture` on to `Document.edit`, and the drag is one undo step.
    """

    depth = 55

    def __init__(
        self,
        canvas: "Canvas",
        held: Callable[[], Held | None],
        on_drag: Callable[[Hypothesis, Drag], None],
        color: str,
        caption: str = "",
        *,
        fill: float = 0.06,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        self.canvas, self.held, self.on_drag = canvas, held, on_drag
        self.color, self.caption, self.fill, self.style = color, caption, fill, style
        self._shape: tuple[tuple[Held, Box], Outline, Points] | None = None

    def _drawn(self, held: Held, viewport: Viewport) -> tuple[Outline, Points]:
        if self._shape is None or self._shape[0] != (held, viewport.box):
            self._shape = (held, viewport.box), viewport.outline(held[1]), held[0].space(viewport.box).handles(held[1])
        return self._shape[1:]

    def handle_pixels(self, viewport: Viewport) -> Points:
        held = self.held()
        return np.zeros((0, 2)) if held is None else viewport.marks(self._drawn(held, viewport)[1])

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (held := self.held()) is None:
            return
        colors = theme()
        color, half = getattr(colors, self.color), 4.5 * colors.scale
        paint_outline(painter, viewport, self._drawn(held, viewport)[0], color, fill=self.fill, style=self.style)
        if self.canvas.is_on_page:
            return
        painter.setPen(colors.pen(color, 1.8))
        painter.setBrush(QColor(colors.paper))
        pixels = self.handle_pixels(viewport)
        pixels = pixels[viewport.shows(pixels)]
        for x, y in pixels[:: 1 + len(pixels) // _MOST_DRAWN].tolist():
            painter.drawRoundedRect(QRectF(x - half, y - half, 2 * half, 2 * half), 2, 2)

    def legend(self) -> list[Key]:
        is_listed = self.caption and self.held() is not None
        return [Key(self.caption, getattr(theme(), self.color), "area", self.style)] if is_listed else []

    def grab(self, pixel: QPointF, viewport: Viewport) -> Drag | None:
        held, pixels = self.held(), self.handle_pixels(viewport)
        distances = np.hypot(*(pixels - pixel.toTuple()).T)
        if held is None or distances.min(initial=np.inf) > _GRAB_RADIUS * theme().scale:
            return None
        handle = int(distances.argmin())
        return _Pull(self, held, held[0].space(viewport.box), handle, QPointF(*pixels[handle]) - pixel)

    def grab_outline(self, pixel: QPointF, viewport: Viewport) -> Drag | None:
        if (held := self.held()) is None:
            return None
        rings = [viewport.to_pixels(ring) for ring in self._drawn(held, viewport)[0]]
        is_near = distance_to_outline(rings, np.array(pixel.toTuple())) <= _OUTLINE_REACH * theme().scale
        # Where no point can be added, a press inside the shape can mean nothing else.
        is_free = "points" in self.canvas.document.view.locked
        if not is_near and not (is_free and held[1].contains(viewport.to_data(pixel)[None])[0]):
            return None
        return _Carry(self, held, self.canvas.landing(viewport.to_data(pixel)))


def guess_handles(canvas: "Canvas") -> HandleLayer:
    """Return the layer of the user's own hypothesis. It gives way while the points show other labels."""
    document = canvas.document

    def held() -> Held | None:
        scene = document.scene
        return None if scene.guess is None or canvas.is_previewing else (scene.hypothesis_class, scene.guess)

    def move(guess: Hypothesis, gesture: Drag) -> None:
        document.edit("Move your hypothesis", replace(document.scene, guess=guess), gesture=gesture)

    return HandleLayer(canvas, held, move, "guess", "yours")


class _Carry(Drag):
    def __init__(self, layer: HandleLayer, held: Held, start: Points) -> None:
        self._layer, self._held, self._start = layer, held, start

    def move(self, pixel: QPointF) -> None:
        canvas, now = self._layer.canvas, self._layer.held()
        if now is not None and now[0] == self._held[0]:  # a key may have changed the scene under the gesture
            end = canvas.landing(canvas.data_viewport.to_data(pixel))
            self._layer.on_drag(slid(*self._held, self._start, end), self)


class _Pull(Drag):
    """Every step starts from the hypothesis at the press, so that a handle keeps its meaning and nothing drifts."""

    def __init__(self, layer: HandleLayer, held: Held, space: Space, handle: int, slip: QPointF) -> None:
        self._layer, self._held, self._space, self._handle, self._slip = layer, held, space, handle, slip

    def move(self, pixel: QPointF) -> None:
        canvas, now = self._layer.canvas, self._layer.held()
        if now is None or now[0] != self._held[0]:  # a key has changed the scene under the gesture
            return
        pixel = pixel + self._slip
        row = canvas.point_at(pixel) if self._space.snaps_to_points else None
        landing = canvas.landing(canvas.data_viewport.to_data(pixel))
        position = landing if row is None else canvas.document.scene.sample.points[row]
        self._layer.on_drag(self._space.dragged(self._held[1], self._handle, position), self)
