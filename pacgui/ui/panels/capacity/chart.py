"""A plot of a few curves, with captioned vertical marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from pacgui.geometry.points import Floats
from pacgui.ui.drawing import View, paint_outline, paint_symbols
from pacgui.ui.plot import Key, Layer, Plot
from pacgui.ui.theme import theme, tint

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


@dataclass(frozen=True, eq=False)
class Curve:
    """An area is bounded by its points. A curve with no name stays out of the legend."""

    name: str
    x: Floats
    y: Floats
    color: str
    kind: Literal["line", "beads", "dots", "area"] = "line"
    style: Qt.PenStyle = SOLID


@dataclass(frozen=True)
class Mark:
    x: float
    caption: str
    color: str
    has_line: bool = True


class _Drawing(Layer):
    curves: Sequence[Curve] = ()
    marks: Sequence[Mark] = ()
    cursor: float | None = None

    def legend(self) -> list[Key]:
        return [
            Key(c.name, c.color, "dot" if c.kind == "dots" else "area" if c.kind == "area" else "line", c.style)
            for c in self.curves
            if c.name
        ]

    def paint(self, painter: QPainter, view: View) -> None:
        if self.cursor is not None:
            painter.setPen(theme().pen(theme().faint, 9))
            painter.drawLine(_upright(view, self.cursor))
        for curve in self.curves:
            _paint_curve(painter, view, curve)
        painter.setFont(theme().font(0.92, bold=True))
        taken: list[QRectF] = []
        for mark in self.marks:
            line, metrics = _upright(view, mark.x), painter.fontMetrics()
            label = QRectF(line.x1() + 2, line.y1(), metrics.horizontalAdvance(mark.caption) + 6, metrics.height())
            if label.right() > view.rect.right():
                label.moveRight(line.x1() - 2)
            while any(label.intersects(other) for other in taken):
                label.translate(0, metrics.height())
            taken.append(label if mark.caption else QRectF())
            painter.setPen(theme().pen(mark.color, 1, DASHED))
            if mark.has_line:
                painter.drawLine(line)
        for mark, label in zip(self.marks, taken, strict=True):
            if mark.caption:
                painter.fillRect(label, tint(theme().paper, 0.8))
                painter.setPen(QColor(mark.color))
                painter.drawText(label, Qt.AlignmentFlag.AlignCenter, mark.caption)


def _upright(view: View, x: float) -> QLineF:
    column = float(view.to_pixels(np.array([(x, 0.0)]))[0, 0])
    return QLineF(column, view.rect.top(), column, view.rect.bottom())


def _paint_curve(painter: QPainter, view: View, curve: Curve) -> None:
    colors, points = theme(), np.column_stack([curve.x, curve.y])
    pixels = view.to_pixels(points)
    if curve.kind == "area":
        paint_outline(painter, view, [points], curve.color, fill=0.2, width=0)
    elif curve.kind == "dots":
        paint_symbols(painter, pixels[view.shows(pixels)], "dot", tint(curve.color, 0.45), 2.2 * colors.scale)
    else:
        painter.strokePath(view.path([points], closed=False), colors.pen(curve.color, 2, curve.style))
        if curve.kind == "beads":
            paint_symbols(painter, pixels[view.shows(pixels)], "dot", QColor(curve.color), 2.8 * colors.scale)


class Chart(Plot):
    pointed = Signal(float)  # the x under the pointer
    clicked = Signal(float)
    left = Signal()

    def __init__(self, description: str, x_label: str = "", y_label: str = "") -> None:
        super().__init__(description, x_label, y_label)
        self.drawing = _Drawing()
        self.add_layer(self.drawing)

    def draw(
        self, curves: Sequence[Curve], x: tuple[float, float], y: tuple[float, float], marks: Sequence[Mark] = ()
    ) -> None:
        self.drawing.curves, self.drawing.marks = curves, marks
        self.plotItem.vb.setRange(xRange=x, yRange=y, padding=0)
        self.redraw()

    def set_cursor(self, x: float | None) -> None:
        self.drawing.cursor = x
        self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(float(self.view.to_data(event.position())[0]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(float(self.view.to_data(event.position())[0]))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()
