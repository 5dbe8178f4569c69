"""Three parameters as a cloud of dots that can be turned, projected with numpy."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from msgspec import Struct
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from pacgui.experiments.space_survey import SpaceSurvey
from pacgui.geometry.points import Floats, Mask, Points
from pacgui.theory.landscape import Cloud, Risks
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.drawing import Viewport, paint_symbols
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.panels.space.pictures import SNAP, Picture, score_table
from pacgui.ui.panels.space.shading import Shading
from pacgui.words import number

_SHADES = 14
_HALF = np.array([1.0, 1.0, 0.72])  # the box's half sides, before scaling
_CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))


class Turn(Struct, frozen=True):
    """Where the viewer stands, in radians."""

    around: float = 0.62
    above: float = 0.33

    def by(self, pixels: QPointF) -> "Turn":
        above = min(max(self.above + pixels.y() / 110, 0.0), math.pi / 2)
        return Turn((self.around + pixels.x() / 110) % math.tau, above)

    @property
    def matrix(self) -> Floats:
        """The rows point right, down the screen, and toward the viewer."""
        c, s, level, tilt = math.cos(self.around), math.sin(self.around), math.cos(self.above), math.sin(self.above)
        return np.array([(c, -s, 0), (-s * tilt, -c * tilt, -level), (-s * level, -c * level, tilt)])


class CloudPicture(Picture):
    """Better hypotheses are larger and lie on top, so that the valley of low risk shows through the rest."""

    def __init__(self, survey: SpaceSurvey, shading: Shading, cloud: Cloud, turn: Turn) -> None:
        super().__init__(survey, shading)
        self.cloud, self.turn = cloud, turn
        self.values = shading.values(cloud.scores) / shading.top
        self._lows, self._lengths = np.array([(axis.low, axis.length) for axis in cloud.space.axes]).T

    @property
    def scores(self) -> Risks:
        return self.cloud.scores

    def _projection(self, viewport: Viewport) -> Floats:
        """Return the matrix from shares of the box, less ½, to pixels. Its scale ignores the turn about the box."""
        level, tilt = math.cos(self.turn.above), math.sin(self.turn.above)
        width, height = 2 * math.sqrt(2), 2 * (math.sqrt(2) * tilt + _HALF[2] * level)
        margin = theme().scale
        scale = min((viewport.rect.width() - 44 * margin) / width, (viewport.rect.height() - 16 * margin) / height)
        return np.asarray(2 * max(scale, 1) * self.turn.matrix[:2] * _HALF)

    def _project(self, shares: Floats, viewport: Viewport) -> Points:
        center = viewport.rect.center() + QPointF(8, -7) * theme().scale
        return np.asarray((shares - 0.5) @ self._projection(viewport).T + center.toTuple())

    def _shares(self, places: Floats) -> Floats:
        return np.asarray((places - self._lows) / self._lengths)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors = theme()
        pixels, is_best = self._project(self._shares(self.cloud.dots), viewport), self.cloud.scores.is_best
        size = float(np.clip(np.abs(self._projection(viewport)[0]).sum() / 270, 0.7, 1.7))
        shades = np.rint(np.sqrt(self.values.clip(0, 1)) * _SHADES)
        # Sizes go by rank, so that the picture has a focus however high the least risk is.
        worse = np.cumsum(np.bincount(shades.astype(np.int64), minlength=_SHADES + 1)[::-1])[::-1] / len(shades)
        for shade in range(_SHADES, -1, -1):
            color = self.shading.color((shade / _SHADES) ** 2 * self.shading.top)
            rank = worse[min(shade + 1, _SHADES)] * (shade < _SHADES)
            color.setAlphaF(round(0.6 + 0.4 * rank**2, 1))
            radius = round(4 * size * (1.25 + 2.5 * rank**6)) / 4
            paint_symbols(painter, pixels[(shades == shade) & ~is_best], "dot", color, radius)
        selected = self.survey.request.selected.points
        for index, point in enumerate(selected):
            painter.setOpacity(1 if len(selected) <= 2 else 0.8 / len(selected))  # or many cones would bury the dots
            painter.strokePath(self._wires(point, viewport), colors.pen(self.point_color(index), 1))
        painter.setOpacity(1)
        paint_symbols(painter, pixels[is_best], "dot", QColor(colors.paper), round(4.4 * size, 1))
        paint_symbols(painter, pixels[is_best], "dot", QColor(colors.fit), round(3.2 * size, 1))
        if self.survey.fit_place is not None:
            top = self._shares(self.survey.fit_place).clip(0, 1)
            ends = self._project(np.array([top, top * (1, 1, 0)]), viewport)
            painter.setPen(colors.pen(colors.fit, 1.5, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(*ends.ravel()))

    def _wires(self, point: Points, viewport: Viewport) -> QPainterPath:
        path = QPainterPath()
        for wire in self.cloud.space.wires(point):
            shares = self._shares(wire)
            is_within = self._are_within(shares)
            pixels = self._project(shares, viewport)
            for start, end in np.flatnonzero(np.diff(is_within, prepend=False, append=False)).reshape(-1, 2):
                path.addPolygon(arrayToQPolygonF(*pixels[start:end].T))
        return path

    @property
    def backdrop_key(self) -> object:
        return self.turn, [(axis.name, axis.low, axis.high) for axis in self.cloud.space.axes]

    def paint_backdrop(self, painter: QPainter, viewport: Viewport) -> None:
        """Draw the floor and the two far walls, and name the near edges."""
        colors, toward = theme(), self.turn.matrix[2]
        far = [float(toward[0] < 0), float(toward[1] < 0), 0.0]
        painter.setPen(colors.pen(colors.faint, 1))
        for axis in range(3):
            wall = _CORNERS[_CORNERS[:, axis] == far[axis]][[0, 1, 3, 2]]
            painter.setBrush(tint(colors.faint, 0.35 if axis == 2 else 0.12))
            painter.drawPolygon(arrayToQPolygonF(*self._project(wall, viewport).T))
        floor = _CORNERS[::2]
        leftmost = floor[self._project(floor, viewport)[:, 0].argmin()]
        painter.setPen(QColor(colors.muted))
        painter.setFont(colors.font(0.88))
        for index, start in enumerate([np.array([0, 1 - far[1], 0]), np.array([1 - far[0], 0, 0]), leftmost]):
            self._name_edge(
                painter, viewport, index, self._project(np.array([start, start + np.eye(3)[index]]), viewport)
            )

    def _name_edge(self, painter: QPainter, viewport: Viewport, index: int, ends: Points) -> None:
        axis, line = self.cloud.space.axes[index], QLineF(*ends.ravel())
        painter.drawLine(line)
        is_reversed, length, height = index < 2 and line.dx() < 0, line.length(), 15 * theme().scale
        measure = painter.fontMetrics().horizontalAdvance
        if length < measure(axis.name):
            return
        step = round_step(axis.length / 6)
        ticks = step * math.ceil(axis.low / step), step * math.floor(axis.high / step)
        words = [(axis.name, 0.0)]
        for tick in ticks:
            text = number(tick, 6)
            offset = ((tick - axis.low) / axis.length - 0.5) * length * (-1 if is_reversed else 1)
            if 2 * abs(offset) > measure(axis.name) + measure(text) + 10 and measure(text) < 3 * height:
                words.append((text, offset))
        painter.save()
        painter.translate(line.center())
        painter.rotate(180 * is_reversed - line.angle())
        for text, offset in words:
            place = QRectF(offset - 100, -height - 1 if index == 2 else 1, 200, height)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()

    def pixel(self, place: Floats, viewport: Viewport) -> tuple[QPointF, bool]:
        return QPointF(*self._project(self._shares(place).clip(0, 1), viewport)), self.holds(place)

    def holds(self, place: Floats) -> bool:
        return bool(self._are_within(self._shares(place)))

    @staticmethod
    def _are_within(shares: Floats) -> Mask:
        return np.asarray((np.abs(shares - 0.5) <= 0.5 + 1e-6).all(axis=-1))

    def pick(self, pixel: QPointF, viewport: Viewport) -> Floats | None:
        """Of the dots under the pointer, prefer the one drawn on top."""
        distances = np.hypot(*(self._project(self._shares(self.cloud.dots), viewport) - pixel.toTuple()).T)
        if distances.min() > 2 * SNAP:
            return None
        return np.array(self.cloud.dots[(distances + 6 * self.values - 2 * self.cloud.scores.is_best).argmin()])

    def carry(self, place: Floats | None, pixel: QPointF, viewport: Viewport) -> Floats | None:
        """Move parallel to the screen."""
        if place is None:
            return self.pick(pixel, viewport)
        start = self._shares(place).clip(0, 1)
        shift = np.linalg.pinv(self._projection(viewport)) @ (pixel.toTuple() - self._project(start, viewport))
        return np.asarray(self._lows + (start + shift).clip(0, 1) * self._lengths)

    def table(self) -> Sequence[Sequence[object]]:
        names, rows = self.cloud.space.tabulated(self.cloud.dots)
        return score_table(names, rows, self.cloud.scores, len(self.survey.request.sample))
