"""The tree of short binary words, in which a code word rules out all the words below it."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import shrunk, theme, tint

_LONGEST = 4
_TAKEN = ("0", "10")
_WORDS = [f"{number:0{length}b}" for length in range(1, _LONGEST + 1) for number in range(2**length)]


def _place(word: str, rect: QRectF) -> QPointF:
    across, down = (int(word or "0", 2) + 0.5) / 2 ** len(word), (len(word) + 0.3) / (_LONGEST + 0.8)
    return rect.topLeft() + QPointF(across * rect.width(), down * rect.height())


class WordTree(Layer):
    shows_blocked = True

    def legend(self) -> list[Key]:
        blocked = [Key("starts with a word that is taken", theme().mistake, "area")] * self.shows_blocked
        return [Key("taken", theme().accent, "area"), *blocked]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors, rect = theme(), viewport.rect
        width = 0.88 * rect.width() / 2**_LONGEST
        painter.setPen(colors.pen(colors.muted, 1))
        painter.drawLines([QLineF(_place(word[:-1], rect), _place(word, rect)) for word in _WORDS])
        painter.setFont(shrunk(colors.font(), "0" * _LONGEST, 0.9 * width))
        box = QRectF(0, 0, width, 1.6 * painter.fontMetrics().height())
        for word in _WORDS:
            box.moveCenter(_place(word, rect))
            painter.fillRect(box, QColor(colors.paper))
            if word in _TAKEN or (self.shows_blocked and word.startswith(_TAKEN)):
                painter.fillRect(box, tint(colors.accent if word in _TAKEN else colors.mistake, 0.25))
            painter.setPen(QColor(colors.ink))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)
