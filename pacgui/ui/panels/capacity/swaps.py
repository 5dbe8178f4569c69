"""Each point beside its ghost. A click swaps a pair, which flips the sign of its term."""

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pacgui.experiments.ghost_sample import SwappedPairs
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import described

_ROWS = ("pair", "ghost sample", "sample", "sign σ", "difference")
_HEIGHTS = (0.6, 1, 1, 0.7, 0.7)
_TALLEST = 84  # pixels, for a row of points


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


class SwapPicture(QWidget):
    clicked = Signal(int)  # this pair

    def __init__(self) -> None:
        super().__init__()
        self.pairs: SwappedPairs | None = None
        described(self, "Points and their ghosts", "Click a pair to swap it, or press its number.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(130)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def cell(self, row: int, column: int) -> QRectF:
        """Column −1 holds the rows' names, and the one after the last pair their totals."""
        count = 0 if self.pairs is None else len(self.pairs.signs)
        names = 1.25 * self.fontMetrics().horizontalAdvance(_ROWS[1])
        width = (self.width() - names) / (count + 1)
        unit = min(self.height() / sum(_HEIGHTS), _TALLEST * theme().scale)
        top = (self.height() - unit * sum(_HEIGHTS)) / 2 + unit * sum(_HEIGHTS[:row])
        left, width = (0, names) if column < 0 else (names + column * width, width)
        return QRectF(left, top, width, unit * _HEIGHTS[row])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        first = self.cell(0, 0)
        self._swap(int((event.position().x() - first.left()) // first.width()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9:
            self._swap(event.key() - Qt.Key.Key_1)
        else:
            event.ignore()

    def _swap(self, pair: int) -> None:
        if self.pairs is not None and 0 <= pair < len(self.pairs.signs):
            self.clicked.emit(pair)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (pairs := self.pairs) is None:
            return
        colors, count = theme(), len(pairs.signs)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def write(row: int, column: int, text: str, color: str, bold: bool = False) -> None:
                painter.setFont(colors.font(bold=bold))
                painter.setPen(QColor(color))
                painter.drawText(self.cell(row, column), Qt.AlignmentFlag.AlignCenter, text)

            for row, name in enumerate(_ROWS):
                write(row, -1, name, colors.muted)
            for pair, (sign, term) in enumerate(zip(pairs.signs.tolist(), pairs.terms.tolist(), strict=True)):
                write(0, pair, str(pair + 1), colors.muted)
                for row, is_wrong in ((1, pairs.ghost[pair]), (2, pairs.sample[pair])):
                    was_ghost = (row == 1) == (sign > 0)
                    style = Qt.PenStyle.DashLine if was_ghost else Qt.PenStyle.SolidLine
                    painter.setPen(colors.pen(colors.muted if was_ghost else colors.ink, 1.5, style))
                    painter.setBrush(tint(colors.mistake, 0.18 * bool(is_wrong)))
                    painter.drawRoundedRect(self.cell(row, pair).adjusted(3, 3, -3, -3), 6, 6)
                    write(row, pair, str(int(is_wrong)), colors.mistake if is_wrong else colors.muted, bool(is_wrong))
                write(3, pair, _signed(sign), colors.accent if sign < 0 else colors.muted, sign < 0)
                write(4, pair, _signed(term), colors.ink if term else colors.muted, bool(term))
            write(0, count, "total", colors.muted)
            for row, mistakes in ((1, pairs.ghost), (2, pairs.sample)):
                write(row, count, str(np.count_nonzero(mistakes)), colors.mistake, True)
            write(4, count, _signed(int(pairs.terms.sum())), colors.ink, True)
