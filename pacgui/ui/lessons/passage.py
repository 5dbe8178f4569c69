"""Paragraphs of words and formulas on one baseline. They are painted, so no markup in them can have an effect."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QByteArray, QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from pacgui.lessons.prose import TextRun, paragraphs_of
from pacgui.ui.kit.formula import typeset
from pacgui.ui.kit.key_names import with_native_keys
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.state.jobs import Job
from pacgui.words import unbroken
from pacgui.work import Stop

Paragraphs: TypeAlias = Sequence[Sequence[TextRun]]
_TEXT_SIZE, _FORMULA_SIZE = 1.08, 1.25  # the mathematical font has smaller letters
_LINE, _ASCENT, _PARAGRAPH_GAP, _INDENT = 20, 15, 7, 22  # pixels


def typeset_all(formulas: Sequence[str], color: str, pixels: int, stop: Stop) -> dict[str, bytes]:
    """Return the SVG of each formula that can be typeset."""
    pictures = {}
    for latex in formulas:
        stop.check()
        with suppress(Exception):  # the typesetter has no one type of error
            pictures[latex] = typeset(latex, color, pixels, True)
    return pictures


class Formulas(QObject):
    """The pictures of one step's formulas, which its passages share."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Sequence[str] = ()
        self._upcoming: Sequence[str] = ()
        self.pictures: dict[str, QSvgRenderer] | None = {}  # None until they are typeset
        self._typesetting = Job(self, self._take_pictures, grace_ms=0)
        self._ahead = Job(self, lambda _: None, grace_ms=0, in_background=True)
        styling().changed.connect(self._typeset)

    @property
    def untypeset(self) -> list[str]:
        return [latex for latex in self._wanted if latex not in (self.pictures or {})]

    def prepare(self, wanted: Sequence[str], upcoming: Sequence[str]) -> None:
        """Typeset the formulas that will be shown, and then those that may be asked for next."""
        self._wanted, self._upcoming = wanted, upcoming
        self._typeset()

    def _request(self, job: Job, formulas: Sequence[str]) -> None:
        job.submit(partial(typeset_all, formulas, theme().ink, theme().font(_FORMULA_SIZE).pixelSize()))

    def _typeset(self) -> None:
        self._ahead.cancel()
        self.pictures = None
        self._request(self._typesetting, self._wanted)
        self.changed.emit()

    def _take_pictures(self, pictures: dict[str, bytes]) -> None:
        self.pictures = {latex: QSvgRenderer(QByteArray(svg)) for latex, svg in pictures.items()}
        self.changed.emit()
        self._request(self._ahead, self._upcoming)


class _Box(NamedTuple):
    """A word with the space after it, or a formula."""

    content: str | QSvgRenderer
    font: QFont
    width: float
    space: float
    color: str = "ink"  # a field of the theme

    @property
    def frame(self) -> QRectF:
        """Where a formula is drawn, from the left end of its baseline."""
        if isinstance(self.content, str):
            return QRectF()
        natural = self.content.viewBoxF()  # its baseline is y = 0
        scale = self.width / natural.width()
        return QRectF(0, natural.top() * scale, self.width, natural.height() * scale)


class Passage(QWidget):
    def __init__(self, formulas: Formulas) -> None:
        super().__init__()
        self._formulas = formulas
        self._paragraphs: Paragraphs = ()
        self._lead_color = "accent"
        self.zoom = 1.0  # on top of the theme's scale
        self._placed: list[tuple[QPointF, _Box]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        formulas.changed.connect(self._lay_out)

    @property
    def text(self) -> str:
        return "\n".join(
            "".join(text + " " * (kind == "item") for kind, text in paragraph).strip() for paragraph in self._paragraphs
        )

    def say(self, runs: Sequence[TextRun], lead: str = "", color: str = "accent") -> None:
        """Show these words after a colored `lead`. With neither, the passage hides."""
        paragraphs = paragraphs_of([TextRun("lead", f"{lead} "), *runs] if lead else runs)
        if (paragraphs, color) != (self._paragraphs, self._lead_color):
            self._paragraphs, self._lead_color = paragraphs, color
            self.setAccessibleName(self.text)
            self._lay_out()
        self.setVisible(bool(paragraphs))

    def set_zoom(self, zoom: float) -> None:
        if zoom != self.zoom:
            self.zoom = zoom
            self._lay_out()

    @property
    def _scale(self) -> float:
        return theme().scale * self.zoom

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for origin, box in self._placed:
                if isinstance(box.content, str):
                    painter.setPen(QColor(getattr(theme(), box.color)))
                    painter.setFont(box.font)
                    painter.drawText(origin, box.content)
                else:
                    box.content.render(painter, box.frame.translated(origin))

    def _boxes(self, paragraph: Sequence[TextRun]) -> Iterator[_Box]:
        pictures = self._formulas.pictures
        for kind, text in paragraph:
            font = theme().font(_TEXT_SIZE * self.zoom, bold=kind in ("term", "lead"))
            if kind == "item":
                yield _Box(text, font, _INDENT * self._scale, 0)
                continue
            if kind == "formula" and pictures is not None and text in pictures:
                room = max(1.0, self.width() - 8 * theme().scale)  # a long formula shrinks, since it cannot wrap
                yield _Box(pictures[text], font, min(pictures[text].viewBoxF().width() * self.zoom, room), 0)
                continue
            words = "…" if kind == "formula" and pictures is None else unbroken(with_native_keys(text))
            metrics, color = QFontMetricsF(font), self._lead_color if kind == "lead" else "ink"
            for word, space in re.findall(r"([^ ]*)( ?)", words)[:-1]:
                yield _Box(word, font, metrics.horizontalAdvance(word), metrics.horizontalAdvance(space), color)

    def _lines(self, paragraph: Sequence[TextRun]) -> Iterator[list[tuple[float, _Box]]]:
        """Break at spaces only, so that punctuation stays with its formula."""
        line: list[tuple[float, _Box]] = []
        x, joined = 0.0, 0  # where in the line the boxes after the last space begin
        indent = _INDENT * self._scale * (paragraph[0].kind == "item")
        for box in self._boxes(paragraph):
            if x + box.width > self.width() and joined:
                yield line[:joined]
                shift = (line[joined][0] if joined < len(line) else x) - indent
                line, x, joined = [(left - shift, each) for left, each in line[joined:]], x - shift, 0
            line.append((x, box))
            x += box.width + box.space
            joined = len(line) if box.space else joined
        yield line

    def _lay_out(self) -> None:
        scale, y, self._placed = self._scale, 0.0, []
        for paragraph in self._paragraphs:
            for line in self._lines(paragraph):
                frames = [box.frame for _, box in line]
                # A formula may reach a little into the space between the lines, but not out of the passage.
                y += max([_ASCENT * scale, *(-frame.top() - 3 * scale * (y > 0) for frame in frames)])
                is_centered = paragraph[0].kind == "display"
                margin = max(0, self.width() - sum(box.width for _, box in line)) / 2 * is_centered
                self._placed += [(QPointF(margin + x, round(y)), box) for x, box in line]
                y += max([(_LINE - _ASCENT) * scale, *(frame.bottom() - 2 * scale for frame in frames)])
            y += _PARAGRAPH_GAP * scale
        self.setFixedHeight(max(0, math.ceil(y - (_PARAGRAPH_GAP - 2) * scale)))
        self.update()
