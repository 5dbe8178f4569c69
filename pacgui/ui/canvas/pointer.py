"""What is drawn on top of the canvas: the selection band, the brush's circle, the keyboard's cross, and notices."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.geometry.points import Points
from pacgui.ui.canvas.gestures import BRUSH_RADIUS
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.plot import Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.state.document import Document


class PointerLayer(Layer):
    depth = 100
    band: QRectF | None = None
    brush_center: QPointF | None = None  # the center of the brush or eraser
    cross: Points | None = None  # where the keyboard adds a point
    position: Points | None = None  # where a click or a key would add one, while the pointer is on the canvas
    notice = ""

    def __init__(self, document: Document) -> None:
        self._document = document

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self._document.medium == "page":
            return
        colors = theme()
        painter.setPen(colors.pen(colors.accent, 1.2))
        if self.band is not None:
            painter.fillRect(self.band, tint(colors.accent, 0.08))
            painter.drawRect(self.band)
        if self.brush_center is not None:
            painter.drawEllipse(self.brush_center, BRUSH_RADIUS, BRUSH_RADIUS)
        if self.cross is not None:
            x, y = viewport.marks(self.cross[None])[0].clip(-1e4, 1e4)
            painter.setPen(colors.pen(colors.accent, 1, Qt.PenStyle.DashLine))
            rect = viewport.rect
            painter.drawLines([QLineF(x, rect.top(), x, rect.bottom()), QLineF(rect.left(), y, rect.right(), y)])
        if self.notice:
            flags = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextWordWrap
            place = painter.boundingRect(viewport.rect.adjusted(6, 6, -6, -4), flags, self.notice)
            painter.fillRect(place.adjusted(-4, -1, 4, 1), tint(colors.paper, 0.85))
            painter.setPen(QColor(colors.muted))
            painter.drawText(place, flags, self.notice)
