"""Counts beside points that lie exactly on one another, where the top mark would hide the rest."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from pacgui.geometry.points import Ints, Mask, Points
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.theme import theme, tint

# With more than this in view, the counts would bury the sample. Zooming in brings them back.
_MOST_POINTS, _MOST_POSITIONS, _MOST_STACKS = 5000, 300, 40


class Stack(NamedTuple):
    row: int  # of one of its points
    positives: int
    negatives: int


def stacks_among(points: Points, positive: Mask, rows: Ints, on_line: bool) -> list[Stack]:
    """Return the stacks worth a count, largest first. On the line, + and − are drawn apart, so each stacks alone."""
    if len(rows) > _MOST_POINTS:
        return []
    positions = points[rows, 0] + 1j * (positive[rows] if on_line else points[rows, 1])
    if (np.diff(np.sort(positions.real)) != 0).all():  # the usual case, and far quicker to tell
        return []
    _, firsts, owners, sizes = np.unique(positions, return_index=True, return_inverse=True, return_counts=True)
    stacked = np.count_nonzero(sizes > 1)
    if len(sizes) > _MOST_POSITIONS or stacked > _MOST_STACKS:
        return []
    positives = np.bincount(owners[positive[rows]], minlength=len(sizes))
    largest = np.argsort(-sizes, kind="stable")[:stacked]
    return [Stack(int(rows[firsts[at]]), int(positives[at]), int(sizes[at] - positives[at])) for at in largest]


def paint_counts(
    painter: QPainter, viewport: Viewport, pixels: Points, stacks: list[Stack], clearance: float
) -> list[QRectF]:
    """Write each stack's counts `clearance` pixels from its mark, unless they would cover those of a larger one.

    Return the places written on.
    """
    colors = theme()
    metrics = QFontMetricsF(font := colors.font(0.92, bold=True))
    painter.setFont(font)
    taken: list[QRectF] = []
    for stack in stacks:
        parts = (("+", stack.positives, colors.positive), ("−", stack.negatives, colors.negative))
        is_mixed = bool(stack.positives and stack.negatives)
        lines = [(f"{sign} " * is_mixed + f"×{count:,}", color) for sign, count, color in parts if count]
        width, pitch = max(metrics.horizontalAdvance(text) for text, _ in lines) + 2, metrics.ascent() + 1
        (x, y), height = pixels[stack.row].tolist(), pitch * len(lines)
        if viewport.on_line:
            place = QRectF(x - width / 2, y - clearance - height if stack.positives else y + clearance, width, height)
        else:
            left = x + clearance if x + clearance + width <= viewport.rect.right() else x - clearance - width
            place = QRectF(left, y - height / 2, width, height)
        if any(map(place.intersects, taken)):
            continue
        taken.append(place)
        painter.fillRect(place, tint(colors.paper, 0.6))
        for index, (text, color) in enumerate(lines):
            painter.setPen(QColor(color))
            line = QRectF(place.left(), place.top() + index * pitch, width, pitch)
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    return taken
