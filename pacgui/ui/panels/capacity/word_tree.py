"""The tree of short binary words, in which a code word rules out all the words that grow from it."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme, tint

_LONGEST = 4
_TAKEN = ("0", "10")
_WORDS = [f"{number:0{length}b}" for length in range(1, _LONGEST + 1) for number in range(2**length)]


def _place(word: str, rect: QRectF) -> QPointF:
    down, across = (int(word or "0", 2) + 0.5) / 2 ** len(word), (len(word) + 0.1) / (_LONGEST + 0.6)
    return rect.topLeft() + QPointF(across * rect.width(), down * rect.height())


class TreePart(Part):
    def page_height(self, width: int) -> int:
        return round(1.2 * width)


class WordTree(Layer):
    shows_blocked = True

    def legend(self) -> list[Key]:
        blocked = [Key("starts with a word that is taken", theme().mistake, "area")] * self.shows_blocked
        return [Key("taken", theme().accent, "area"), *blocked]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors, rect = theme(), viewport.rect
        painter.setPen(colors.pen(colors.muted, 1))
        painter.drawLines([QLineF(_place(word[:-1], rect), _place(word, rect)) for word in _WORDS])
        painter.setFont(colors.font())
        box = QRectF(
            0, 0, painter.fontMetrics().horizontalAdvance("0" * (_LONGEST + 2)), painter.fontMetrics().height()
        )
        for word in _WORDS:
            box.moveCenter(_place(word, rect))
            painter.fillRect(box, QColor(colors.paper))
            if word in _TAKEN or (self.shows_blocked and word.startswith(_TAKEN)):
                painter.fillRect(box, tint(colors.accent if word in _TAKEN else colors.mistake, 0.25))
            painter.setPen(QColor(colors.ink))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, word)
