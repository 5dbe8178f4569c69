"""A chart that tells where along x the mouse is, and can highlight one x."""

from PySide6.QtCore import QEvent, QLineF, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from pacgui.ui.kit.charts import Chart
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.plot import Layer
from pacgui.ui.kit.theme import theme


class _Highlight(Layer):
    depth = 0
    x: float | None = None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self.x is not None:
            column = viewport.rect.left() + (self.x - viewport.box.left) / viewport.pixel_size[0]
            painter.setPen(theme().pen(theme().faint, 9))
            painter.drawLine(QLineF(column, viewport.rect.top(), column, viewport.rect.bottom()))


class PointedChart(Chart):
    pointed = Signal(float)
    clicked = Signal(float)
    left = Signal()

    def __init__(self, description: str, x_label: str = "", y_label: str = "", *, log: str = "") -> None:
        super().__init__(description, x_label, y_label, log=log)
        self._highlight = _Highlight()
        self.add_layer(self._highlight)

    def highlight(self, x: float | None) -> None:
        self._highlight.x = x
        self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(float(self.data_viewport.to_data(event.position())[0]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(float(self.data_viewport.to_data(event.position())[0]))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()
