"""Icons, drawn in the theme's colors at any size."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from pacgui.classes.base import HypothesisClass
from pacgui.files.shipped import RESOURCES
from pacgui.geometry.points import UNIT_BOX
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.theme import Theme, theme

_SIDE = 24
_STROKES = {
    "plus": "M5 12H19M12 5V19",
    "minus": "M5 12H19",
    "point": "M6 3L6 18L10 14.5L13 21L15.5 19.8L12.6 13.5H18Z",
    "select": "M4 8V4H8M16 4H20V8M20 16V20H16M8 20H4V16M11 4H13M11 20H13M4 11V13M20 11V13",
    "brush": "M20 4L11 13M11 13C8 12 6.5 14 6.5 16C6.5 18 5 19 4 19.5C9 21 13 18 11 13",
    "erase": "M9 19L4 14L14 4L20 10L11 19ZM9 9L15 15M11 19H20",
    "pan": "M12 3V21M3 12H21M9 6L12 3L15 6M9 18L12 21L15 18M6 9L3 12L6 15M18 9L21 12L18 15",
    "snap": "M4 9H20M4 15H20M9 4V20M15 4V20",
    "fit": "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15M10 10H14V14H10Z",
    "undo": "M9 5L4 10L9 15M4 10H14C21 10 21 19 14 19H11",
    "redo": "M15 5L20 10L15 15M20 10H10C3 10 3 19 10 19H13",
    "enlarge": "M14 5H19V10M19 5L13.5 10.5M10 19H5V14M5 19L10.5 13.5",
    "parts": "M5 7H19M5 12H19M5 17H13",
    "rewind": "M6 5V19M19 6L10 12L19 18Z",
    "back": "M15 5L8 12L15 19",
    "play": "M7 4L19 12L7 20Z",
    "pause": "M8 5V19M16 5V19",
    "next": "M9 5L16 12L9 19",
    "result": "M18 5V19M5 6L14 12L5 18Z",
    "restore": "M19 10H14V5M14 10L20 4M5 14H10V19M10 14L4 20",
}


def _painted(paint: Callable[[QPainter], None]) -> QIcon:
    density = 4
    pixmap = QPixmap(density * _SIDE, density * _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(density, density)
        paint(painter)
    return QIcon(pixmap)


def icon(name: str) -> QIcon:
    return _icon(name, theme())


@lru_cache(maxsize=64)
def _icon(name: str, colors: Theme) -> QIcon:
    color, width = {"plus": (colors.positive, 4), "minus": (colors.negative, 4)}.get(name, (colors.ink, 1.7))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {_SIDE}"><path d="{_STROKES[name]}" fill="none"'
        f' stroke="{color}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return _painted(lambda painter: QSvgRenderer(QByteArray(svg.encode())).render(painter, QRectF(0, 0, _SIDE, _SIDE)))


def class_icon(H: HypothesisClass) -> QIcon:
    return _class_icon(H, theme())


@lru_cache(maxsize=64)
def _class_icon(H: HypothesisClass, colors: Theme) -> QIcon:
    def paint(painter: QPainter) -> None:
        viewport = Viewport(UNIT_BOX, QRectF(1, 7, 22, 10) if H.on_line else QRectF(1, 1, 22, 22))
        painter.setPen(colors.pen(colors.muted, 0.7 / colors.scale))
        if H.on_line:
            painter.drawLine(0, 12, _SIDE, 12)
        if H.grid is not None:
            for at in (1, 6.5, 12, 17.5, 23):
                painter.drawRect(QRectF(at, 4, 0, 16) if H.on_line else QRectF(1, 1, at - 1, 22))
                if not H.on_line:
                    painter.drawRect(QRectF(1, at, 22, 0))
        painter.setClipRect(viewport.rect)
        outline = H.icon.outline(UNIT_BOX.grown(0.2))
        paint_outline(painter, viewport, outline, colors.fit, fill=0.35, width=1.6 / colors.scale)

    return _painted(paint)


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "pacgui.svg"))
