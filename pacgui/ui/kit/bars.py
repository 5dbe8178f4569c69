"""A few named numbers, as horizontal bars on one scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pacgui.ui.kit.theme import styling, theme, tint

_SHORTEST_TRACK, _GAP = 70, 8  # pixels, before the theme's scale
_SHORTEST_CAPPED = 14  # a shorter interval with end caps would read as the letter H
_USUAL_WIDTH = 380
_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap


class Bar(Struct, frozen=True):
    """`color` names a field of the theme. `text` stands at the right, in place of the value."""

    name: str
    value: float
    color: str = "muted"
    interval: tuple[float, float] | None = None
    text: str | None = None
    is_bold: bool = False

    @property
    def reading(self) -> str:
        return f"{self.value:z.3f}".replace("-", "−") if self.text is None else self.text

    @property
    def font(self) -> QFont:
        return theme().font(0.92, self.is_bold)


class BarPlaces(NamedTuple):
    name: QRectF
    track: QRectF
    reading: QRectF

    @property
    def whole(self) -> QRectF:
        return self.name | self.track | self.reading


def _text_width(font: QFont, text: str) -> float:
    return QFontMetricsF(font).horizontalAdvance(text) + 1


def _text_height(font: QFont, text: str, width: float) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, text).height()


class Bars(QWidget):
    """The type never shrinks. Where words and bars do not fit side by side, each bar goes under its words.

    `spacing` is the most height that a row takes. If `clickable`, a click on a row emits its index.
    """

    clicked = Signal(int)

    def __init__(self, title: str, spacing: float = 19, clickable: bool = False) -> None:
        super().__init__()
        self.title, self._spacing, self._is_clickable = title, spacing, clickable
        self.bars: Sequence[Bar] = ()
        self._full = 1.0
        self._mark: float | None = None
        self._heights: dict[object, int] = {}  # one layout asks for the same widths many times
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        if clickable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        styling().changed.connect(self.updateGeometry)

    def set_bars(self, bars: Sequence[Bar], full: float | None = None, mark: float | None = None) -> None:
        """Show `bars` on a scale from 0 to `full`, with a dashed line at `mark`."""
        self.bars, self._mark, self._heights = bars, mark, {}
        self._full = full or max([1e-9, *(max([bar.value, *(bar.interval or ())]) for bar in bars)])
        self.setAccessibleName(self.title)
        self.setAccessibleDescription("; ".join(f"{bar.name}: {bar.reading}" for bar in bars))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        if (key := (width, self.title, theme())) not in self._heights:
            rows = self._places(width, 0)
            self._heights[key] = math.ceil(rows[-1].whole.bottom() + 2 if rows else self._title_height(width))
        return self._heights[key]

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(round(_USUAL_WIDTH * theme().scale)))

    def minimumSizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(10_000))

    @property
    def places(self) -> list[BarPlaces]:
        return self._places(self.width(), self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = [index for index, place in enumerate(self.places) if place.whole.contains(event.position())]
        if self._is_clickable and hit and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(hit[0])
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme().font(bold=True))
            painter.setPen(QColor(theme().ink))
            painter.drawText(QRectF(0, 0, self.width(), self._title_height(self.width())), _WRAPPED, self.title)
            for bar, place in zip(self.bars, self.places, strict=True):
                painter.setFont(bar.font)
                painter.setPen(QColor(theme().ink))
                painter.drawText(place.name, _WRAPPED, bar.name)
                painter.drawText(place.reading, _WRAPPED | Qt.AlignmentFlag.AlignRight, bar.reading)
                self._paint_bar(painter, bar, place.track)

    def _paint_bar(self, painter: QPainter, bar: Bar, track: QRectF) -> None:
        colors, y = theme(), track.center().y()

        def across(value: float) -> float:
            return track.left() + track.width() * min(max(value / self._full, 0), 1)

        painter.fillRect(track, tint(colors.faint, 0.45))
        filled = track.adjusted(0, 0, across(bar.value) - track.right(), 0)
        painter.fillRect(filled, tint(getattr(colors, bar.color), 0.5 if bar.color == "muted" else 0.8))
        if bar.interval:
            low, high = map(across, bar.interval)
            painter.setPen(colors.pen(colors.ink, 1))
            ends = (low, high) if high - low >= _SHORTEST_CAPPED * colors.scale else ()
            painter.drawLines([QLineF(low, y, high, y), *(QLineF(x, y - 3, x, y + 3) for x in ends)])
        if self._mark is not None:
            painter.setPen(colors.pen(colors.ink, 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(across(self._mark), track.top() - 3, across(self._mark), track.bottom() + 3))

    def _title_height(self, width: float) -> float:
        return _text_height(theme().font(bold=True), self.title, width) + 4 * theme().scale if self.title else 0.0

    def _places(self, width: float, height: float) -> list[BarPlaces]:
        """Lay the rows out as tightly as they can be read, and then spread them over any more of `height`."""
        if not self.bars:
            return []
        scale, top = theme().scale, self._title_height(width)
        names = max(_text_width(bar.font, bar.name) for bar in self.bars)
        readings = max(_text_width(bar.font, bar.reading) for bar in self.bars)
        length = width - names - readings - 2 * _GAP * scale
        if length < _SHORTEST_TRACK * scale:
            return self._stacked_places(width, top)
        least = QFontMetricsF(self.bars[0].font).height() + 2 * scale
        step = max(least, min(self._spacing * scale, (height - top - 2) / len(self.bars)))
        return [
            BarPlaces(
                QRectF(0, y, names, step),
                QRectF(names + _GAP * scale, y + 0.2 * step, length, 0.6 * step),
                QRectF(width - readings - 1, y, readings, step),
            )
            for y in (top + index * step for index in range(len(self.bars)))
        ]

    def _stacked_places(self, width: float, y: float) -> list[BarPlaces]:
        scale, rows = theme().scale, []
        for bar in self.bars:
            reading = min(_text_width(bar.font, bar.reading), 0.55 * width)
            name = max(width - reading - _GAP * scale, 1)
            height = max(_text_height(bar.font, bar.name, name), _text_height(bar.font, bar.reading, reading))
            track = QRectF(0, y + height + scale, width - 1, 8 * scale)
            rows.append(BarPlaces(QRectF(0, y, name, height), track, QRectF(width - reading - 1, y, reading, height)))
            y = track.bottom() + 4 * scale
        return rows
