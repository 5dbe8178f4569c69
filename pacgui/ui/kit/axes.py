"""The two axes of a plot, and the frame that lays them out."""

import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QTextOption
from PySide6.QtWidgets import QGraphicsGridLayout

from pacgui.ui.kit.theme import shrunk, theme
from pacgui.words import number, power

_LEAST_DECADE_PIXELS = 12


def round_step(least: float) -> float:
    """Return the smallest of …, 0.1, 0.2, 0.5, 1, 2, … that is at least `least`."""
    exponent = math.floor(math.log10(least))
    return next(step for digit in (1, 2, 5, 10) if (step := float(f"{digit}e{exponent}")) >= least)


class Frame(pg.GraphicsWidget):
    """A view box with a left and a bottom axis, under the names that pyqtgraph's PlotItem gives them.

    PlotItem itself also builds two more axes, a title and a menu of some fifty widgets, none of which is ever shown.
    """

    def __init__(self) -> None:
        super().__init__()
        self.vb = pg.ViewBox(self, enableMouse=False, enableMenu=False)
        for item in (self, self.vb):  # Qt would call into Python to paint and to clip nothing
            item.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.vb.setFlag(self.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        self._axes = {side: _Axis(side) for side in ("left", "bottom")}
        self.grid = QGraphicsGridLayout(self)
        self.grid.setSpacing(0)
        self.grid.addItem(self.vb, 0, 1)
        for axis, place in zip(self._axes.values(), ((0, 0), (1, 1)), strict=True):
            axis.linkToView(self.vb)
            axis.setZValue(0.5)
            self.grid.addItem(axis, *place)

    def getAxis(self, side: str) -> Any:
        return self._axes[side]

    def showAxis(self, side: str, show: bool = True) -> None:
        self._axes[side].show() if show else self._axes[side].hide()

    def hideAxis(self, side: str) -> None:
        self.showAxis(side, False)

    def setLogMode(self, x: bool = False, y: bool = False) -> None:
        for axis in self._axes.values():
            axis.setLogMode(x, y)


class _Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        self._shown_label = ""
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(hideOverlappingLabels=40 if side == "bottom" else False)  # keep those at the ends
        self.label.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))

    def _updateLabel(self) -> None:
        """pyqtgraph lays the name out again after every setting, which is most of the time that an axis takes."""
        if (label := self.labelString() if self.labelText else "") != self._shown_label:
            self._shown_label = label
            super()._updateLabel()
        self.picture = None
        self.update()

    def generateDrawSpecs(self, painter: QPainter) -> Any:
        """Keep the numbers inside the plot's widget, and leave out each that would run into the one before it."""
        if (specs := super().generateDrawSpecs(painter)) is None:
            return None
        *lines, texts = specs
        room = self.mapRectFromScene(self.parentItem().sceneBoundingRect())
        kept: list[Any] = []
        for box, flags, text in texts:
            overhang = max(0.0, box.right() - room.right())
            place = box.translated(-overhang, 0)
            is_clear = not any(place.adjusted(-5, 2, 5, -2).intersects(other[0]) for other in kept)
            if is_clear and overhang < box.width() / 4 and (self.orientation == "left" or place.left() >= room.left()):
                kept.append((place, flags, text))
        return *lines, kept

    def resizeEvent(self, event: object = None) -> None:
        if self.label is not None:
            self._fit_label()
        super().resizeEvent(event)

    def _fit_label(self) -> None:
        """Shrink a name that is longer than its axis a little, and then wrap it."""
        length = self.size().height() if self.orientation == "left" else self.size().width()
        room, text = max(length, 70 * theme().scale) + 8 * theme().scale, self.label.toPlainText()
        font = shrunk(theme().font(0.92), text, room)
        font.setPixelSize(max(font.pixelSize(), theme().font(0.8).pixelSize()))
        width = round(room) if QFontMetricsF(font).horizontalAdvance(text) > room else -1
        if (font, width) != (self.label.font(), self.label.textWidth()):
            self.label.setFont(font)
            self.label.setTextWidth(width)
            self._adjustSize()

    def _updateWidth(self) -> None:
        super()._updateWidth()
        if overhang := self._label_overhang():
            self.setMaximumWidth(width := self.maximumWidth() + overhang)
            self.setMinimumWidth(width)

    def _updateHeight(self) -> None:
        super()._updateHeight()
        if overhang := self._label_overhang():
            self.setMaximumHeight(height := self.maximumHeight() + overhang)
            self.setMinimumHeight(height)

    def _label_overhang(self) -> float:
        """pyqtgraph leaves room for four fifths of a label, which is enough for one line only."""
        if not self.isVisible() or self.label is None or self.label.textWidth() < 0:
            return 0.0
        return float(0.2 * self.label.boundingRect().height())

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> Any:
        """Give a linear axis one level of ticks, so that its numbers are evenly spaced and have the same digits."""
        span = abs(maxVal - minVal)
        if self._tickSpacing is not None or self.logMode or not span or size <= 0:
            return super().tickSpacing(minVal, maxVal, size)
        digits = len(f"{max(abs(minVal), abs(maxVal)):,.0f}")
        pixels = (26 if self.orientation == "left" else max(42, 20 + 8 * digits)) * theme().scale
        return [(round_step(span / min(max(size / pixels, 3.5), 11)), 0)]

    def logTickValues(self, minVal: float, maxVal: float, size: float, stdTicks: Any) -> Any:
        """Leave out the ticks between the powers of ten where they would merge. A count can span hundreds of powers."""
        if size >= _LEAST_DECADE_PIXELS * (maxVal - minVal):
            return super().logTickValues(minVal, maxVal, size, stdTicks)
        return [(spacing, values) for spacing, values in stdTicks if spacing >= 1]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            is_short = abs(self.range[1] - self.range[0]) < 1.6  # too few powers of ten to read it by
            return [_logarithmic_tick(value, is_short) for value in values]
        last_digit = math.floor(math.log10(spacing) + 1e-9) - (f"{spacing:e}"[2] != "0")
        largest = max(map(abs, values), default=0.0)
        if last_digit < -9 or largest >= 1e13:
            digits = max(1, math.floor(math.log10(max(largest, spacing))) - last_digit + 1)
            return [number(value, digits) for value in values]
        comma = "," if largest >= 10_000 else ""  # four digits may be a year
        return [f"{value:z{comma}.{max(0, -last_digit)}f}".replace("-", "−") for value in values]


def _logarithmic_tick(value: float, is_short: bool) -> str:
    if abs(value - (exponent := round(value))) < 1e-9:
        return f"{10**exponent:,}" if -3 <= exponent <= 3 else power(10, exponent)
    return number(10**value, 1) if is_short and round(10 ** (value % 1)) in (2, 5) else ""
