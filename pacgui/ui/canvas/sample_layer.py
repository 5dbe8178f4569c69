"""The sample on the canvas: its marks, with the labels and mistakes of the subject."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.geometry.points import Ints, Mask, Points
from pacgui.ui.canvas.histograms import HISTOGRAM_FROM, paint_histograms, paint_stems
from pacgui.ui.canvas.letters import letter_places, paint_letters
from pacgui.ui.canvas.options import CanvasOptions
from pacgui.ui.canvas.rulers import is_on_line
from pacgui.ui.canvas.stacks import paint_counts, stacks_among
from pacgui.ui.canvas.subject import SubjectTracker
from pacgui.ui.kit.drawing import Symbol, Viewport, mark_radius, paint_marks, paint_symbols
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.state.document import NO_ROWS, Document

_FEW = 16  # points, whose letters have room to clear even the wide rings of an impossible labeling
_MOST_RINGS = 500  # more would hide the sample, so mistakes become dots, and halos lose their rims


def mistake_symbol(count: int) -> Symbol:
    return "ring" if count <= _MOST_RINGS else "dot"


def paint_mistakes(painter: QPainter, pixels: Points, symbol: Symbol, radius: float, crowd: int) -> None:
    """Ring or dot the marks at `pixels`, which have this `radius` and are among `crowd` marks."""
    if symbol == "ring":
        paint_symbols(painter, pixels, symbol, QColor(theme().mistake), 1.7 * radius)
    else:
        paint_symbols(painter, pixels, symbol, QColor(theme().mistake), radius / 2, crowd)


class SampleLayer(Layer):
    depth = 60

    def __init__(self, document: Document, tracker: SubjectTracker, options: Options[CanvasOptions]) -> None:
        self._document, self._tracker, self._options = document, tracker, options
        self.letters: list[tuple[str, QRectF]] = []  # as last painted
        self.scale_labels: list[tuple[str, QRectF]] = []  # of the histograms, likewise

    @property
    def mistakes(self) -> Ints:
        """The rows that are ringed."""
        wrong = self._tracker.wrong
        return NO_ROWS if wrong is None else self._tracker.rows[wrong]

    @property
    def _has_histograms(self) -> bool:
        is_wanted = self._options.value.histograms and len(self._tracker.rows) >= HISTOGRAM_FROM
        return is_wanted and is_on_line(self._document.scene)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        document, rows, positive = self._document, self._tracker.rows, self._tracker.positive
        points, is_live = document.scene.sample.points, document.medium != "page"
        pixels = viewport.marks(points, positive)
        shown = viewport.shows(pixels)
        radius = mark_radius(int(shown.sum()))

        def in_view(chosen: Ints) -> Ints:
            return chosen[shown[chosen]]

        self.scale_labels = []
        if self._has_histograms:
            self.scale_labels = paint_histograms(painter, viewport, points[rows, 0], positive[rows])
        if len(rows) < len(points):
            painter.setOpacity(0.22)
            paint_marks(painter, pixels[shown], positive[shown], radius)
            painter.setOpacity(1.0)
        rows, selected = in_view(rows), in_view(document.selection if is_live else NO_ROWS)
        marks, is_plus = pixels.take(rows, axis=0), positive[rows]
        if len(selected) > _MOST_RINGS:
            paint_symbols(painter, pixels[selected], "dot", tint(theme().selection, 0.8), 1.75 * radius)
        if viewport.on_line:
            paint_stems(painter, viewport, marks, is_plus, radius)
        stacks = stacks_among(points, positive, rows, viewport.on_line)
        counts = paint_counts(painter, viewport, pixels, stacks, 1.9 * radius) if stacks else []
        self._paint_points(painter, marks, is_plus, radius)
        if 0 < len(selected) <= _MOST_RINGS:  # again, above their neighbors
            _paint_halos(painter, pixels[selected], radius)
            self._paint_points(painter, pixels[selected], positive[selected], radius)
        wrong = self.mistakes
        paint_mistakes(painter, pixels.take(in_view(wrong), axis=0), mistake_symbol(len(wrong)), radius, len(points))
        if is_live and len(document.spotlight):
            paint_symbols(painter, pixels[in_view(document.spotlight)], "ring", QColor(theme().ink), 2.2 * radius)
        self.letters = []
        if self._options.value.letters:
            ring = (2.3 if len(rows) <= _FEW else 1.7) * radius
            self.letters = letter_places(viewport, pixels, np.flatnonzero(shown), ring, counts)
            paint_letters(painter, self.letters)

    def _paint_points(self, painter: QPainter, pixels: Points, positive: Mask, radius: float) -> None:
        if self._tracker.ignores_labels:
            paint_symbols(painter, pixels, "dot", QColor(theme().ink), 0.7 * radius, len(pixels))
        else:
            paint_marks(painter, pixels, positive, radius)

    def legend(self) -> list[Key]:
        if self._tracker.ignores_labels:
            return [Key("point", theme().ink, "dot", is_obvious=True)]
        colors, wrong = theme(), self._tracker.wrong
        keys = [
            Key("positive", colors.positive, "plus", is_obvious=True),
            Key("negative", colors.negative, "minus", is_obvious=True),
        ]
        if self._has_histograms:
            keys += [Key("count of +", colors.positive, "area"), Key("count of −", colors.negative, "area")]
        if wrong is not None and (count := int(wrong.sum())):
            stage = self._document.learning.stage if self._tracker.source == "fit" else None
            keys.append(
                Key("online mistake" if stage and stage.is_online else "mistake", colors.mistake, mistake_symbol(count))
            )
        return keys


class ScaleLabelLayer(Layer):
    """The counts beside the histograms, above the boundaries that would cross them."""

    depth = 75

    def __init__(self, below: SampleLayer) -> None:
        self._below = below

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        painter.setPen(QColor(theme().muted))
        for text, place in self._below.scale_labels:
            painter.fillRect(place, QColor(theme().paper))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)


def _paint_halos(painter: QPainter, pixels: Points, radius: float) -> None:
    """Draw halos whose rims stand out in either theme."""
    colors = theme()
    size = max(2.05 * radius, 10 * colors.scale)
    paint_symbols(painter, pixels, "dot", QColor(colors.ink), size + 1.8 * colors.scale)
    paint_symbols(painter, pixels, "dot", QColor(colors.selection), size)
