"""The size of the gallery's thumbnails, and what lies behind their points."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QSize, Qt
from PySide6.QtGui import QPainter

from pacgui.geometry.outlines import rings_and_points
from pacgui.ui.kit.drawing import Viewport, paint_outline, paint_symbols
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.panels.shattering.gallery_state import Witness


def largest_pitch(width: int, height: float, on_line: bool, scale: float) -> QSize:
    if on_line:
        return QSize(min(width, round(400 * scale)), int(min(height, 48 * scale)))
    side = int(min(width, height, 190 * scale))
    return QSize(side, side)


@lru_cache(maxsize=8)  # a drag asks again for every new state
def best_grid(total: int, room: QSize, least: QSize, on_line: bool, scale: float) -> tuple[int, QSize]:
    """Return the columns and the cell with which `total` thumbnails fill the room best."""

    def grid(columns: int) -> tuple[int, QSize]:
        width, height = max(room.width(), 40) // columns, room.height() // math.ceil(total / columns)
        return columns, largest_pitch(width, height, on_line, scale)

    def merit(columns: int, pitch: QSize) -> tuple[bool, float, int]:
        """A full last row is worth slightly smaller cells."""
        zoom = min(pitch.width() / least.width(), pitch.height() / least.height())
        return zoom >= 1, zoom * (1.15 if zoom >= 1 and not total % columns else 1), pitch.width()

    return max(map(grid, range(1, 33)), key=lambda each: merit(*each))


def paint_backdrop(painter: QPainter, viewport: Viewport, is_possible: bool, witness: Witness | None) -> None:
    """Paint all of a thumbnail but its points. An impossible one is hatched, which also reads in gray."""
    colors, rect = theme(), viewport.rect
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    if not is_possible:
        painter.fillRect(rect, tint(colors.mistake, 0.07))
        painter.setPen(tint(colors.mistake, 0.3))
        starts = range(0, int(rect.width() + rect.height()), round(8 * colors.scale))
        painter.drawLines([QLineF(x, 0, x - rect.height(), rect.height()) for x in starts])
    if viewport.on_line:
        painter.setPen(tint(colors.muted, 0.45))
        painter.drawLine(QLineF(0, viewport.line_height, rect.width(), viewport.line_height))
    if witness is not None:
        rings, lone = rings_and_points(witness.outline)
        paint_outline(painter, viewport, rings, colors.fit, fill=0.17, width=1)
        radius = round(rect.height() / 15)  # small enough to seem to hold no neighbor
        paint_symbols(painter, viewport.to_pixels(lone), "dot", tint(colors.fit, 0.35), radius)
    painter.setPen(tint(colors.muted, 0.5) if is_possible else tint(colors.mistake, 0.7))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5))
