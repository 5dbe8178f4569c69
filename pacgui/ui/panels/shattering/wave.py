"""Turning ω, and watching one sine give a few points every labeling."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from pacgui.classes.sine import Sines
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Box, Ints
from pacgui.geometry.regions import Sine
from pacgui.theory.sine_digits import SineDigits
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_marks
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import Text, described, row
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.shattering.options import MOST_WAVE_POINTS, ShatteringOptions
from pacgui.ui.panels.shattering.page import Page, PicturePart, Prose
from pacgui.words import all_digits

_STOPS = 5  # of the slider for each labeling. None lies where a label changes.


def _written(x: float) -> str:
    return f"1/{1 / x:.0f}" if x < 1 else f"{x:.0f}"


class _WavePicture(QWidget):
    """The sine over the points, and under it a band for each point: its label at every ω."""

    turned = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.digits, self.frequency = SineDigits(2), 0.5
        self.has_digits, self._is_turning = True, False
        described(self, "The sine over the points", "Click a point to flip it, or drag along the bands to turn ω.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(110)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def labels(self) -> Ints:
        return 1 - 2 * self.digits.digits(self.frequency)

    def _viewports(self) -> tuple[Viewport, Viewport]:
        """Return those of the wave and of the bands. The bands are left out, with no height, where room is short."""
        line, x = self.fontMetrics().height(), self.digits.x
        rect = QRectF(self.rect()).adjusted(self.fontMetrics().horizontalAdvance("x = 1/32 "), 4, -line, -2)
        has_bands = rect.height() > (len(x) + 7) * line
        bands = QRectF(
            rect.left(), 0, rect.width(), min(1.4 * line, 0.3 * rect.height() / len(x) + 4) * len(x) * has_bands
        )
        bands.moveBottom(rect.bottom() - line * has_bands)
        rect.setBottom(bands.top() - (2 + 0.6 * has_bands) * line)
        return Viewport(Box(0, 1.04 * x[-1], -1.1, 1.1), rect), Viewport(Box(0, self.digits.period, len(x), 0), bands)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        wave, bands = self._viewports()
        self._is_turning = bands.rect.height() > 0 and event.position().y() >= bands.rect.top()
        if self._is_turning:
            self.mouseMoveEvent(event)
            return
        labels, distances = self.labels, np.abs(self.digits.x - wave.to_data(event.position())[0])
        if distances.min() < 16 * theme().scale * wave.pixel_size[0]:
            labels[distances.argmin()] *= -1
            self.turned.emit(self.digits.frequency(labels))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_turning:
            self.turned.emit(float(self._viewports()[1].to_data(event.position())[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        wave, bands = self._viewports()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_wave(painter, wave)
            if bands.rect.height():
                self._paint_bands(painter, bands)

    def _write(self, painter: QPainter, x: float, top: float, text: str, color: str, is_bold: bool = False) -> None:
        painter.setFont(theme().font(1.0 if is_bold else 0.88, bold=is_bold))
        painter.setPen(QColor(color))
        painter.drawText(QRectF(x - 100, top, 200, self.fontMetrics().height()), Qt.AlignmentFlag.AlignCenter, text)

    def _paint_wave(self, painter: QPainter, view: Viewport) -> None:
        colors, rect, line, x = theme(), view.rect, self.fontMetrics().height(), self.digits.x
        along = np.linspace(0, view.box.right, 700)
        curve = np.column_stack([along, np.sin(math.pi * self.frequency * along)])
        above = np.vstack([np.maximum(curve, 0), (along[-1], 0)])
        painter.fillPath(view.path([above]), tint(colors.fit, 0.16))
        painter.setPen(colors.pen(colors.muted, 1))
        painter.drawLine(QLineF(rect.left(), view.line_height, rect.right(), view.line_height))
        painter.strokePath(view.path([curve], closed=False), colors.pen(colors.fit, 1.6))
        pixels = view.to_pixels(np.column_stack([x, np.sin(math.pi * self.frequency * x)]))
        self._write(painter, rect.left() / 2, rect.bottom(), "x", colors.muted)
        if self.has_digits:
            self._write(painter, rect.left() / 2, rect.bottom() + line, "digit", colors.muted)
        free = -math.inf  # where the last number ended
        for place, (across, down), label in zip(x.tolist(), pixels.tolist(), self.labels.tolist(), strict=True):
            painter.setPen(colors.pen(colors.muted, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(across, down, across, rect.bottom()))
            half = 0.44 * self.fontMetrics().horizontalAdvance(_written(place)) + 1
            if across - half > free:
                self._write(painter, across, rect.bottom(), _written(place), colors.muted)
                free = across + half
            if self.has_digits:
                color = colors.positive if label > 0 else colors.negative
                self._write(painter, across, rect.bottom() + line, str(int(label < 0)), color, is_bold=True)
        paint_marks(painter, pixels, self.labels > 0, mark_radius(len(x)))

    def _paint_bands(self, painter: QPainter, view: Viewport) -> None:
        colors, rect, line = theme(), view.rect, self.fontMetrics().height()
        height, sign = rect.height() / len(self.digits.x), 0.22 * min(line, rect.height() / len(self.digits.x))
        for index, x in enumerate(self.digits.x.tolist()):
            top, count = rect.top() + index * height, 2 << index
            self._write(painter, rect.left() / 2, top + (height - line) / 2, f"x = {_written(x)}", colors.muted)
            for cell in range(count):
                box = QRectF(rect.left() + cell * rect.width() / count, top + 1, rect.width() / count, height - 2)
                color = colors.negative if cell % 2 else colors.positive
                painter.fillRect(box, tint(color, 0.25))
                painter.setPen(colors.pen(color, 1.3))
                for arm in (QPointF(sign, 0), QPointF(0, sign))[: 2 - cell % 2]:
                    painter.drawLine(box.center() - arm, box.center() + arm)
        across = rect.left() + self.frequency / view.pixel_size[0]
        painter.setPen(colors.pen(colors.ink, 2))
        painter.drawLine(QLineF(across, rect.top() - 3, across, rect.bottom() + 3))
        self._write(painter, rect.left() / 2, rect.bottom(), "ω", colors.muted)
        for share in np.linspace(0, 1, 5).tolist():
            text = all_digits(share * self.digits.period)
            self._write(painter, rect.left() + share * rect.width(), rect.bottom() + 2, text, colors.muted)


class WavePage(Page):
    name, title = "wave", "Turn ω"
    purpose = "One parameter gives these points every labeling"
    question = "How many points can one parameter shatter?"
    answers = ("dimension", "verdicts")
    is_for_some_classes = True

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self.argument, self.picture = Prose(), _WavePicture()
        self.slider = described(QSlider(Qt.Orientation.Horizontal), "Frequency ω", "Turn ω through every labeling")
        self.slider.setPageStep(_STOPS)
        self.how_many = NumberBox(
            "Number of points", "How many points to lay out", 2, 4, MOST_WAVE_POINTS, suffix=" points", live=True
        )
        options.bind("wave_points", self.how_many)
        self.add_part(self.name, self.title, self.picture, kind=PicturePart)
        self.add_part("wave-digits", "Binary digits of ω", self.argument, small=True)
        controls = row(Text("ω", wrap=False), self.slider, self.how_many)
        self.add_slider("wave-controls", "Wave controls", controls)
        self.slider.valueChanged.connect(lambda stop: options.set(frequency=self._frequency_at(stop)))
        self.picture.turned.connect(lambda frequency: self.slider.setValue(self._stop_near(frequency)))
        options.changed.connect(self.refresh)

    def _frequency_at(self, stop: int) -> float:
        return (2 * stop + 1) / (2 * _STOPS * float(self.picture.digits.x[-1]))

    def _stop_near(self, frequency: float) -> int:
        return math.floor(frequency * float(self.picture.digits.x[-1]) * _STOPS)

    def refresh(self) -> None:
        if not self.is_shown and self.options.value.page != self.name:
            return
        H, size = self.document.scene.hypothesis_class, self.options.value.wave_points
        digits = self.picture.digits = SineDigits(size, (H if isinstance(H, Sines) else Sines()).max_frequency)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, (_STOPS << size) - 1)
            self.slider.setValue(self._stop_near(self.options.value.frequency % digits.period))
        frequency = self.picture.frequency = self._frequency_at(self.slider.value())
        self.picture.has_digits = self.panel.parts.shows("wave-digits")
        self.picture.update()
        signs = " ".join("+" if label > 0 else "−" for label in self.picture.labels)
        self.say(f"ω = {all_digits(frequency)} labels {size} example points {signs}")
        self.argument.setText(
            f"The point at x reads the binary digit of ω that is worth 1/x, so ω counts through all {1 << size} "
            "labelings. With larger ω or x, this works for sets of every size."
        )
        turned = Subject("Turned sine", Sine(exact(frequency)), caption=f"Turned to ω = {all_digits(frequency)}")
        is_on_canvas = isinstance(H, Sines) and self.is_shown and self.panel.is_active and not self.is_hidden
        self.panel.canvas.offer(self, turned if is_on_canvas else None)

    def retract(self) -> None:
        super().retract()
        self.panel.canvas.offer(self, None)

    def table(self) -> Sequence[Sequence[object]]:
        digits = self.picture.digits
        rows = [(digits.frequency(labels), *labels) for labels in digits.labelings().tolist()]
        return [("frequency", *(f"label_at_{all_digits(x)}" for x in digits.x.tolist())), *rows]
