"""What the learners' layers share, and the two that serve every learner."""

from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from pacgui.classes.base import HypothesisClass
from pacgui.experiments.stage import Stage
from pacgui.geometry.points import UNIT_BOX, Floats, Ints, Points
from pacgui.geometry.regions import Region
from pacgui.ui.canvas.letters import paint_letters
from pacgui.ui.kit.charts import DOTTED
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_outline, paint_symbols
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.words import LONGEST_CAUSE, point_letter, shortened

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas


def member_noun(H: HypothesisClass) -> str:
    """Return the word for one member of a class, such as "half-plane"."""
    noun = H.space(UNIT_BOX).noun
    return "of the class" if noun == "hypothesis" else noun


def place_beside(size: QSizeF, pixel: Floats, clearance: float, room: QRectF, marks: Points, radius: float) -> QRectF:
    """Return the nearest place for a label, around a pixel and within `room`, that covers the fewest marks."""
    places = []
    for rings, (dx, dy) in product((0, 1, 2), ((0, -1), (0, 1), (1, 0), (-1, 0))):
        gap, place = clearance + rings * size.height(), QRectF(QPointF(), size)
        place.moveCenter(QPointF(*pixel) + QPointF(dx * (gap + size.width() / 2), dy * (gap + size.height() / 2)))
        if dy:
            place.moveLeft(max(min(place.left(), room.right() - place.width()), room.left()))
        places.append(place)

    def cost(place: QRectF) -> tuple[bool, int]:
        reach = size.width() / 2 + radius, size.height() / 2 + radius
        return not room.contains(place), int((np.abs(marks - place.center().toTuple()) < reach).all(axis=1).sum())

    return min(places, key=cost)


class LearnerLayer(Layer):
    def __init__(self, canvas: "Canvas") -> None:
        self.canvas, self.document = canvas, canvas.document

    @property
    def stage(self) -> Stage | None:
        """The learner's stage, if the canvas is about it and its rows are those of the sample."""
        stage, tracker = self.document.learning.stage, self.canvas.tracker
        is_shown = stage is not None and tracker.source == "fit" and not tracker.is_hidden
        return stage if stage and is_shown and len(stage.wrong) == len(self.document.scene.sample) else None

    def pixels(self, viewport: Viewport, rows: Ints) -> Points:
        """Return where those of `rows` that are in view are drawn."""
        pixels = self.canvas.sample_pixels()[rows]
        return pixels[viewport.shows(pixels)]

    def mark_radius(self, viewport: Viewport) -> float:
        return mark_radius(int(viewport.shows(self.canvas.sample_pixels()).sum()))

    def write_beside(self, painter: QPainter, viewport: Viewport, pixel: Floats, clearance: float, text: str) -> None:
        colors = theme()
        painter.setFont(font := colors.font(bold=True))
        size, marks = QFontMetricsF(font).size(0, text) + QSizeF(6, 0), self.canvas.sample_pixels()
        marks = np.vstack([marks, *(box.center().toTuple() for _, box in self.canvas.sample_layer.letters)])
        place = place_beside(size, pixel, clearance, viewport.rect, marks, self.mark_radius(viewport))
        painter.fillRect(place, tint(colors.paper, 0.85))
        painter.setPen(QColor(colors.ink))
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

    def point_out(self, painter: QPainter, viewport: Viewport, row: int, text: str) -> None:
        """Mark the point of a step, and write `text` beside it. A ring would look like the point under the pointer."""
        colors, pixels = theme(), self.canvas.sample_pixels()[row : row + 1]
        if not viewport.shows(pixels, 0)[0]:
            return
        radius = max(2.8 * self.mark_radius(viewport), 16 * colors.scale)
        paint_symbols(painter, pixels, "diamond", QColor(colors.ink), radius)
        for letter, box in self.canvas.sample_layer.letters:
            if letter == point_letter(row):  # the diamond reaches into it
                painter.fillRect(box, QColor(colors.paper))
                paint_letters(painter, [(letter, box)])
        if text:
            self.write_beside(painter, viewport, pixels[0], radius + 2, text)


class BestLayer(LearnerLayer):
    """The class's fit with the fewest mistakes, beside the learner's."""

    depth = 42

    @property
    def _best(self) -> Region | None:
        fit = self.document.fitting.fit
        is_shown = self.canvas.options.value.best and self.stage is not None and len(self.document.scene.sample)
        return fit.hypothesis if fit is not None and is_shown else None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (best := self._best) is not None:
            paint_outline(painter, viewport, viewport.outline(best), theme().series[1], fill=0, style=DOTTED)

    def legend(self) -> list[Key]:
        if self._best is None or (fit := self.document.fitting.fit) is None:
            return []
        name = f"best {member_noun(self.document.scene.hypothesis_class)}{'' if fit.exact else ' found'}"
        return [Key(name, theme().series[1], "line", DOTTED)]


class FailureLayer(LearnerLayer):
    """Why the learner has no answer. The caption has no room for it, and a banner would move the points in a drag."""

    depth = 95

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if not (failure := self.document.learning.failure):
            return
        colors, text = theme(), shortened(failure, LONGEST_CAUSE)
        flags = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        painter.setFont(colors.font())
        place = painter.boundingRect(viewport.rect.adjusted(16, 12, -16, -12), flags, text)
        painter.setPen(colors.pen(colors.mistake, 1))
        painter.setBrush(tint(colors.paper, 0.92))
        painter.drawRoundedRect(place.adjusted(-8, -5, 8, 5), 4, 4)
        painter.drawText(place, flags, text)
