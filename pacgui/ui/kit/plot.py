"""The plot that the canvas and the panels share: themed axes, a legend, and layers painted in pixels."""

import html
import sys
from collections.abc import Sequence
from typing import Any, Literal, cast

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStyleOptionGraphicsItem, QWidget

from pacgui.geometry.points import Box
from pacgui.ui.kit.axes import Frame
from pacgui.ui.kit.drawing import Symbol, Viewport, paint_symbols
from pacgui.ui.kit.theme import Theme, styling, theme, tint

_KEY_TEXT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class Key(Struct, frozen=True):
    """One entry of a legend."""

    text: str
    color: str
    swatch: Symbol | Literal["line", "hairline", "area"] = "line"
    style: Qt.PenStyle = Qt.PenStyle.SolidLine
    is_obvious: bool = False  # left out where a steady plot's legend needs more than two lines


class Layer:
    """Something painted over a plot, in pixels. After a change, call the plot's `redraw`."""

    depth = 50  # higher is on top. On the canvas: 0 grid, 10–30 shading, 40 the fit, 60 the points, 80 handles

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        raise NotImplementedError

    def legend(self) -> list[Key]:
        return []

    def grab(self, pixel: QPointF, viewport: Viewport) -> "Drag | None":
        """Return the drag that a left press at `pixel` would start on the canvas. Also called on hover."""
        return None


class Drag:
    """One gesture. Pass it as the `gesture` of its edits, and they become one undo step."""

    def move(self, pixel: QPointF) -> None:
        raise NotImplementedError

    def release(self) -> None:
        pass


class _LayerItem(pg.GraphicsWidget):
    """Covers the plot and paints its layers and legend. Pixels keep their precision at any zoom and offset."""

    def __init__(self, plot: "Plot", frame: Frame) -> None:
        super().__init__(frame)
        self._plot = plot
        self.setZValue(10)
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)  # so that it is told what needs painting
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme().font(0.92))
        viewport = self._plot.data_viewport
        painter.save()
        painter.setClipRect(viewport.rect, Qt.ClipOperation.IntersectClip)
        for layer in self._plot.layers:
            painter.save()
            try:
                layer.paint(painter, viewport)
            except Exception as error:  # reported, so that one faulty layer does not blank the others
                sys.excepthook(type(error), error, error.__traceback__)
            painter.restore()
        painter.restore()
        for key, place in self._plot.legend_places:
            if place.intersects(viewport.rect):
                painter.fillRect(place, tint(theme().paper, 0.85))
            if place.intersects(option.exposedRect):
                _paint_key(painter, key, place)


def _paint_key(painter: QPainter, key: Key, room: QRectF) -> None:
    colors, corner = theme(), room.topLeft()
    swatch = QRectF(corner.x(), corner.y() + 4 * colors.scale, 18 * colors.scale, 10 * colors.scale)
    middle = swatch.center()
    painter.setPen(colors.pen(key.color, {"line": 2, "hairline": 0.5}.get(key.swatch, 1.3), key.style))
    if key.swatch == "line" or key.swatch == "hairline":
        painter.drawLine(QPointF(swatch.left(), middle.y()), QPointF(swatch.right(), middle.y()))
    elif key.swatch == "area":
        painter.setBrush(tint(key.color, 0.22))
        painter.drawRect(swatch)
    else:
        place = np.array([(middle.x() + 3 * colors.scale, middle.y())])
        paint_symbols(painter, place, key.swatch, QColor(key.color), (4.5 if key.swatch == "dot" else 6) * colors.scale)
    painter.setPen(QColor(colors.muted))
    painter.drawText(room.adjusted(23 * colors.scale, 0, 0, 0), _KEY_TEXT, key.text)


class Plot(pg.GraphicsView):
    """A pyqtgraph plot that follows the theme and ignores the mouse unless a subclass handles it.

    A hidden plot costs little: its axes are built when first needed, and take a new theme when next shown.
    """

    # A steady plot repaints only within its axes, and keeps at least two lines for its legend, so it seldom moves.
    is_steady = False

    def __init__(
        self, description: str, x_label: str = "", y_label: str = "", *, log: str = "", parent: QWidget | None = None
    ) -> None:
        """`log` names the logarithmic axes: "x", "y" or "xy"."""
        super().__init__(parent)
        self.layers: list[Layer] = []
        self.legend_places: list[tuple[Key, QRectF]] = []
        self._keys: Sequence[Key] = ()
        self._laid_out: object = None
        self._top = 0.0  # the room above the axes
        self._labels, self._log = (x_label, y_label), log
        self._shown_ranges: tuple[Sequence[float], Sequence[float], bool] | None = None
        self._layer_item: _LayerItem | None = None
        self._styled_as: Theme | None = None
        self.setAccessibleName(description)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 90)
        styling().changed.connect(self._follow_theme)

    @property
    def plotItem(self) -> Frame:
        if self._layer_item is None:
            self.setCentralItem(frame := Frame())
            frame.setLogMode("x" in self._log, "y" in self._log)
            self._layer_item = _LayerItem(self, frame)
            frame.geometryChanged.connect(self._cover)
            self._style_axes()
            self._cover()
            if self._shown_ranges is not None:
                self.set_ranges(*self._shown_ranges)
        return cast(Frame, self.centralWidget)

    def showEvent(self, event: QShowEvent) -> None:
        _ = self.plotItem
        self._follow_theme()
        super().showEvent(event)

    @property
    def data_viewport(self) -> Viewport:
        """What is on screen. On a log axis, the box holds logarithms."""
        (left, right), (bottom, top) = self.plotItem.vb.viewRange()
        return Viewport(Box(left, right, bottom, top), self.plotItem.vb.geometry())

    def add_layer(self, layer: Layer) -> None:
        self.layers = sorted([*self.layers, layer], key=lambda each: each.depth)
        self.redraw()

    def set_legend(self, keys: Sequence[Key]) -> None:
        """Show `keys` above the plot, where they hide no data, before those of the layers."""
        self._keys = keys
        self.redraw()

    def set_labels(self, x_label: str, y_label: str) -> None:
        """Name the axes, in plain text."""
        if (x_label, y_label) != self._labels:
            self._labels = x_label, y_label
            if self._layer_item is not None:
                self._label_axes()

    def set_ranges(self, x: Sequence[float], y: Sequence[float], equal_axes: bool = False) -> None:
        """Set each axis's two ends. Those of a log axis are logarithms."""
        self._shown_ranges = x, y, equal_axes
        if self._layer_item is not None:
            self.plotItem.vb.setAspectLocked(equal_axes)
            self.plotItem.vb.setRange(xRange=x, yRange=y, padding=0)

    def redraw(self) -> None:
        if (item := self._layer_item) is not None:
            self._lay_out_legend()
            item.update(self.plotItem.vb.geometry() if self.is_steady else item.rect())

    def restyle(self) -> None:
        """Take on the theme."""
        self._style_axes()
        self.redraw()

    def _follow_theme(self) -> None:
        if self.isVisible() and self._styled_as != theme():
            self.restyle()

    def _style_axes(self) -> None:
        self._styled_as = colors = theme()
        self.setBackground(colors.paper)
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(colors.plot_pen(colors.muted, 1 / colors.scale))
            axis.setTextPen(colors.muted)
            axis.setStyle(tickFont=colors.font(0.88), tickLength=3, maxTickLevel=1, maxTextLevel=1, tickAlpha=255)
        self._label_axes()

    def _label_axes(self) -> None:
        for side, text in zip(("bottom", "left"), self._labels, strict=True):
            axis = self.plotItem.getAxis(side)
            axis.setLabel(html.escape(text), color=theme().muted)
            axis.resizeEvent()  # which fits the font

    def _cover(self, *_: Any) -> None:
        assert self._layer_item is not None
        self._layer_item.setGeometry(self.plotItem.rect())
        self._lay_out_legend()

    def _lay_out_legend(self) -> None:
        keys = [*self._keys, *(key for layer in reversed(self.layers) for key in layer.legend())]
        scale, width = theme().scale, self.plotItem.rect().width()
        if self._laid_out == (keys, theme(), width):
            return
        self._laid_out = keys, theme(), width
        self.viewport().update()
        places, reserved = _legend_places(keys, width), 36 * scale * self.is_steady
        if self.is_steady and places and places[-1][1].bottom() > reserved + 1:
            places = _legend_places([key for key in keys if not key.is_obvious], width)
        self.legend_places = places
        top = 4 * scale + max(reserved, places[-1][1].bottom()) if places else 7 * scale
        if self.is_steady and top != self._top and QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._laid_out = None  # the room for a further line comes and goes after the drag
        else:
            self._top = top
            self.plotItem.grid.setContentsMargins(1, top, 8 * scale, 1)


def _legend_places(keys: Sequence[Key], width: float) -> list[tuple[Key, QRectF]]:
    scale, metrics = theme().scale, QFontMetricsF(theme().font(0.92))
    places, x, y, bottom = [], 2.0, 0.0, 0.0
    for key in keys:
        length, height = metrics.horizontalAdvance(key.text) + 24 * scale, 18 * scale
        if x + length > width:
            x, y = 2.0, bottom
        place = QRectF(x, y, length + 10 * scale, height)
        if x + length > width > 100 * scale:  # too long for a line of its own
            place.setRight(width)
            text = metrics.boundingRect(place.adjusted(23 * scale, 0, 0, 0), _KEY_TEXT, key.text)
            place.setHeight(text.height() + height - metrics.height())
        places.append((key, place))
        x, bottom = place.right(), place.bottom()
    return places
