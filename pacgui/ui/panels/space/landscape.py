"""The widget that shows a picture, marks hypotheses in it, and turns the mouse and keys into places."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEngine,
    QPainter,
    QPixmap,
    QShowEvent,
    QWheelEvent,
)

from pacgui.classes.spaces.base import Axis
from pacgui.geometry.points import Floats
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.plot import Key, Layer, Plot
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import is_tabbed_to
from pacgui.ui.panels.space.cloud import CloudPicture, Turn
from pacgui.ui.panels.space.pictures import Picture
from pacgui.words import number

_GRAB_RADIUS = 8  # pixels around a marker
_WOBBLE = 4
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class _PictureLayer(Layer):
    """Keeps the picture as a pixmap, so that moving a marker costs little."""

    def __init__(self, plot: "LandscapePlot") -> None:
        self._plot = plot
        self._backdrop: tuple[object, QPixmap] | None = None
        self._kept: tuple[object, QPixmap] | None = None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors = theme()
        plot, picture = self._plot, self._plot.picture
        if picture is None:
            return
        painter.save()
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            corner = viewport.rect.toAlignedRect().topLeft()
            painter.drawPixmap(corner, self._pixmap(picture, viewport, painter.deviceTransform().m11()))
        else:
            picture.paint_backdrop(painter, viewport)
            picture.paint(painter, viewport)
        painter.restore()
        painter.setClipping(False)  # a marker on the edge stays whole
        if plot.shows_focus:
            painter.strokePath(viewport.path([viewport.box.corners]), colors.pen(colors.accent, 2))
        if picture.survey.fit_place is not None:
            _paint_fit(painter, *picture.pixel(picture.survey.fit_place, viewport))
        if plot.guess is not None:
            _paint_guess(painter, *picture.pixel(plot.guess, viewport))
        if plot.pointed is not None:
            painter.setPen(colors.pen(colors.paper, 1.5))
            painter.setBrush(QColor(colors.ink))
            painter.drawEllipse(picture.pixel(plot.pointed, viewport)[0], 4.5 * colors.scale, 4.5 * colors.scale)

    def _pixmap(self, picture: Picture, viewport: Viewport, density: float) -> QPixmap:
        setting = viewport, density, theme()
        if self._backdrop is None or self._backdrop[0] != (picture.backdrop_key, setting):
            paper = QPixmap(viewport.rect.toAlignedRect().size() * density)
            paper.setDevicePixelRatio(density)
            paper.fill(QColor(theme().paper))
            self._backdrop = (picture.backdrop_key, setting), _painted_over(paper, picture.paint_backdrop, viewport)
        if self._kept is None or self._kept[0] != (picture, setting):
            self._kept = (picture, setting), _painted_over(self._backdrop[1], picture.paint, viewport)
        return self._kept[1]


def _painted_over(below: QPixmap, paint: Callable[[QPainter, Viewport], None], viewport: Viewport) -> QPixmap:
    pixmap = below.copy()
    if not pixmap.isNull():
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-viewport.rect.toAlignedRect().topLeft())
            paint(painter, viewport)
    return pixmap


def _paint_fit(painter: QPainter, pixel: QPointF, is_there: bool) -> None:
    """Draw the fit as a ring, which hides no minimizers. It has no center dot if the fit is beyond the edge."""
    colors = theme()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (colors.pen(colors.paper, 4.5), colors.pen(colors.ink, 2)):
        painter.setPen(pen)
        painter.drawEllipse(pixel, 8 * colors.scale, 8 * colors.scale)
    if is_there:
        painter.setPen(colors.pen(colors.paper, 1))
        painter.setBrush(QColor(colors.fit))
        painter.drawEllipse(pixel, 3.5 * colors.scale, 3.5 * colors.scale)


def _paint_guess(painter: QPainter, pixel: QPointF, is_there: bool) -> None:
    """Draw the user's hypothesis, hollow if it lies beyond the edge or off the slice."""
    colors = theme()
    painter.setPen(Qt.PenStyle.NoPen)
    for half, fill in ((8, colors.paper), (6, colors.guess), (3.5, colors.paper))[: 3 - is_there]:
        side = 2 * half * colors.scale
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(pixel.x() - side / 2, pixel.y() - side / 2, side, side), 2, 2)


class LandscapePlot(Plot):
    pointed_at = Signal(object)  # a place, or None
    chosen = Signal(object, object)  # a place for the user's hypothesis, and the gesture
    turned = Signal()
    released = Signal()  # a turn is complete

    def __init__(self, description: str) -> None:
        super().__init__(description)
        self.picture: Picture | None = None
        self.guess: Floats | None = None
        self.pointed: Floats | None = None
        self.turn = Turn()
        self._frame: object = None
        self._pressed: QPointF | None = None
        self._last = QPointF()
        self._gesture: object = None
        self._is_carrying = self._has_moved = self.shows_focus = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Enter places your own hypothesis. Arrow keys move it, or turn a cloud.")
        self.keys: list[Key] = []
        self.add_layer(_PictureLayer(self))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._lay_out_axes()

    def show_picture(self, picture: Picture | None) -> None:
        self.picture = picture
        self.point_at(None)
        self._lay_out_axes()
        self.mark_guess(self.guess)

    def mark_guess(self, place: Floats | None, explained: Sequence[Key] = ()) -> None:
        """Mark the user's hypothesis. Keys in `explained` are in a neighbor's legend, and are left out here."""
        self.guess, colors = place, theme()
        keys = [] if self.picture is None else [Key("ERM fit", colors.ink, "ring"), *self.picture.keys()]
        self.keys = keys + [Key("yours", colors.guess, "dot")] * (place is not None)
        self.set_legend([key for key in self.keys if key not in explained])

    def point_at(self, place: Floats | None) -> None:
        if place is not None or self.pointed is not None:
            self.pointed = place
            self.pointed_at.emit(place)
            self.redraw()

    def _lay_out_axes(self) -> None:
        axes = None if self.picture is None or self.picture.axes is None else [*map(_from_origin, self.picture.axes)]
        frame = [(axis.name, axis.low, axis.high, axis.ticks) for axis in axes or ()]
        if frame == self._frame or not (axes or self.isVisible()):  # a plot that stays hidden builds no axes
            return
        self._frame = frame
        for side in ("bottom", "left"):
            self.plotItem.showAxis(side, axes is not None)
        if axes is not None and self.picture is not None:
            self.set_labels(axes[0].name, axes[1].name)
            self.plotItem.getAxis("left").setLogMode(self.picture.is_logarithmic)
            self.plotItem.vb.setRange(xRange=(axes[0].low, axes[0].high), yRange=(axes[1].low, axes[1].high), padding=0)
            for side, axis in zip(("bottom", "left"), axes, strict=True):
                self.plotItem.getAxis(side).setTicks([list(axis.ticks), []] if axis.ticks else None)

    def _is_on(self, place: Floats | None, pixel: QPointF) -> bool:
        if place is None or self.picture is None:
            return False
        return QLineF(self.picture.pixel(place, self.data_viewport)[0], pixel).length() <= _GRAB_RADIUS * theme().scale

    def _pick(self, pixel: QPointF) -> Floats | None:
        if self.picture is None:
            return None
        if self._is_on(self.picture.survey.fit_place, pixel):
            return self.picture.survey.fit_place
        return self.picture.pick(pixel, self.data_viewport) if self.data_viewport.rect.contains(pixel) else None

    def _choose(self, place: Floats | None) -> None:
        if place is not None:
            self.chosen.emit(place, self._gesture)

    def _turn_by(self, pixels: QPointF) -> None:
        self.turn = self.turn.by(pixels)
        self.turned.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel, is_cloud = event.position(), isinstance(self.picture, CloudPicture)
        is_on_guess = self._is_on(self.guess, pixel)
        if event.button() == Qt.MouseButton.LeftButton and (is_on_guess or self.data_viewport.rect.contains(pixel)):
            self._pressed = self._last = pixel
            self._gesture = object()
            self._has_moved = False
            self._is_carrying = is_on_guess or not is_cloud
            self.point_at(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._pressed is None or self.picture is None:
            is_on_guess = self._is_on(self.guess, pixel)
            self.point_at(None if is_on_guess else self._pick(pixel))
            can_grab = is_on_guess or (isinstance(self.picture, CloudPicture) and self.pointed is None)
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if can_grab else Qt.CursorShape.CrossCursor)
        elif self._has_moved or QLineF(self._pressed, pixel).length() > _WOBBLE:
            if self._is_carrying:
                self._choose(self.picture.carry(self.guess, pixel, self.data_viewport))
            else:
                self._turn_by(pixel - self._last)
            self._has_moved, self._last = True, pixel

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and not self._has_moved and not self._is_on(self.guess, pressed):
            self._choose(self._pick(pressed))
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.shows_focus = is_tabbed_to(event)
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.shows_focus = False
        self.redraw()

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picture, key = self.picture, Qt.Key(event.key())
        if picture is None or key not in (*ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
            return
        if not event.isAutoRepeat():
            self._gesture = object()
        start = picture.survey.fit_place if self.guess is None else self.guess
        if key in ARROWS and isinstance(picture, CloudPicture):
            self._turn_by(QPointF(*ARROWS[key]) * 15)
            self.released.emit()
        elif key in ARROWS and start is not None:
            self._choose(picture.step(start, QPointF(*ARROWS[key]), self.data_viewport))
        else:
            self._choose(picture.pick(self.data_viewport.rect.center(), self.data_viewport) if start is None else start)


def _from_origin(axis: Axis) -> Axis:
    """Count from a round number on an axis far from 0, whose long tick labels would run into each other."""
    if abs(axis.low) < 1000 * axis.length:
        return axis
    step = round_step(axis.length / 5)
    first = math.ceil(axis.low / step)
    ticks = tuple(((first + i) * step, number(i * step)) for i in range(int(axis.high / step - first) + 1))
    return replace(axis, name=f"{axis.name} {'−' if first > 0 else '+'} {abs(first * step):,.13g}", ticks=ticks)
