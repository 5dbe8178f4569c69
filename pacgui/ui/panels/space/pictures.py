"""The flat pictures of a hypothesis space. A place in a picture is a row of numbers that names a hypothesis."""

import math
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from pacgui.classes.spaces.base import Axis, Listing
from pacgui.experiments.space_survey import SpaceSurvey
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.regions import Hypothesis
from pacgui.theory.census import Census
from pacgui.theory.landscape import HeatMap, Risks
from pacgui.ui.kit.drawing import Viewport, paint_symbols
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.panels.space.shading import Shading, ShownRisk, palette
from pacgui.work import Stop

SNAP = 5  # pixels within which pointing finds a minimizer
_MOST_DOTS = 60  # members of a finite class that are drawn one by one
_MOST_STEPS = 1000


class Picture:
    axes: tuple[Axis, Axis] | None = None
    is_logarithmic: ClassVar[bool] = False  # upward
    needs_solver: ClassVar[bool] = False  # for `member`, which must then run on a worker

    def __init__(self, survey: SpaceSurvey, shading: Shading) -> None:
        self.survey, self.shading = survey, shading

    @property
    def backdrop_key(self) -> object:
        """All that `paint_backdrop` depends on. A drag leaves it unchanged, so the backdrop is painted once."""
        return None

    def paint_backdrop(self, painter: QPainter, viewport: Viewport) -> None:
        pass

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        raise NotImplementedError

    def place_of(self, hypothesis: Hypothesis) -> Floats | None:
        assert self.survey.heat_map is not None
        return self.survey.heat_map.slice.space.parameters(hypothesis)

    def member(self, place: Floats, stop: Stop) -> Hypothesis:
        assert self.survey.heat_map is not None
        if place is self.survey.fit_place:  # floats may not hit a fit that has no room to spare
            return self.survey.request.fit.hypothesis
        return self.survey.heat_map.slice.space.member(place)

    def pixel(self, place: Floats, viewport: Viewport) -> tuple[QPointF, bool]:
        """Return where a place is drawn, and whether it is truly there, and not beyond an edge or off a slice."""
        raise NotImplementedError

    def holds(self, place: Floats) -> bool:
        """Whether a place lies within the picture's axes."""
        return True

    def pick(self, pixel: QPointF, viewport: Viewport) -> Floats | None:
        raise NotImplementedError

    def carry(self, place: Floats | None, pixel: QPointF, viewport: Viewport) -> Floats | None:
        """Return where a dot ends up that is dragged from `place` to `pixel`."""
        return self.pick(pixel, viewport)

    def step(self, place: Floats, way: QPointF, viewport: Viewport) -> Floats | None:
        """Return the place one press of an arrow key away."""
        assert self.axes is not None
        cells = [40 if axis.values is None else len(axis.values) for axis in self.axes]
        way = QPointF(way.x() * viewport.rect.width() / cells[0], way.y() * viewport.rect.height() / cells[1])
        return self.under(self.pixel(place, viewport)[0] + way, viewport)

    def under(self, pixel: QPointF, viewport: Viewport) -> Floats | None:
        """Return the place under `pixel`. Unlike `pick`, this does not snap to a nearby minimizer."""
        return self.pick(pixel, viewport)

    def keys(self) -> list[Key]:
        return self.best_keys()

    def table(self) -> Sequence[Sequence[object]]:
        raise NotImplementedError

    @property
    def scores(self) -> Risks:
        assert self.survey.heat_map is not None
        return self.survey.heat_map.scores

    def best_keys(self) -> list[Key]:
        if self.scores.points_used < len(self.survey.request.sample):  # an estimate marks none
            return []
        return [Key("minimizers" if self.survey.request.fit.exact else "as good or better", theme().fit, "dot")]

    def point_color(self, index: int) -> str:
        return theme().positive if self.survey.request.selected.positive[index] else theme().negative


def score_table(names: list[str], parameters: Floats, scores: Risks, size: int) -> Sequence[Sequence[object]]:
    columns = {"empirical_risk" if scores.points_used == size else "estimated_empirical_risk": scores.empirical}
    if scores.true is not None:
        columns["approximate_true_risk"] = scores.true
    return [(*names, *columns), *np.column_stack([parameters, *(each.ravel() for each in columns.values())]).tolist()]


def stroke_with_halo(painter: QPainter, path: QPainterPath, color: str, width: float = 2.0) -> None:
    painter.strokePath(path, theme().pen(theme().paper, width + 2))
    painter.strokePath(path, theme().pen(color, width))


class HeatMapPicture(Picture):
    """A heat map."""

    def __init__(self, survey: SpaceSurvey, shading: Shading, heat_map: HeatMap) -> None:
        super().__init__(survey, shading)
        self.heat_map, self.slice, self.axes = heat_map, heat_map.slice, heat_map.slice.axes
        self.values = shading.values(heat_map.scores)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        is_continuous = all(axis.values is None for axis in self.slice.axes)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_continuous)
        painter.drawImage(viewport.rect, self.shading.image(self.values))
        colors, rect = theme(), viewport.rect
        if not is_continuous and len(self.values) <= 4:
            painter.setPen(colors.pen(colors.paper, 3))
            heights = np.linspace(rect.top(), rect.bottom(), len(self.values) + 1)[1:-1]
            painter.drawLines([QLineF(rect.left(), y, rect.right(), y) for y in heights])
        if isinstance(self.slice.space, Listing):
            self._paint_blocks(painter, viewport, self.slice.space.block_starts)
        self.paint_walls(painter, viewport)
        best = viewport.path(self.heat_map.best_outline)
        painter.strokePath(best, colors.pen(colors.paper, 2.5))
        painter.fillPath(best, QColor(colors.fit))
        painter.strokePath(best, colors.pen(colors.fit, 0.7))
        if is_continuous:  # ring the specks, which the eye would miss
            rings = [viewport.to_pixels(ring) for ring in self.heat_map.best_outline]
            specks = np.array([ring.mean(axis=0) for ring in rings if np.ptp(ring, axis=0).max() < 5]).reshape(-1, 2)
            specks = specks[np.unique(specks // 14, axis=0, return_index=True)[1]]
            paint_symbols(painter, specks, "ring", QColor(colors.fit), 6 * colors.scale)

    def _paint_blocks(self, painter: QPainter, viewport: Viewport, starts: Sequence[int]) -> None:
        """Set the blocks apart, so that each reads as a small picture of its own."""
        rect, edges = viewport.rect, np.array(starts[1:]) - 0.5
        painter.setPen(QPen(QColor(theme().paper), min(3.0, 0.6 / max(viewport.pixel_size))))
        for x, y in viewport.to_pixels(np.column_stack([edges, edges])).tolist():
            painter.drawLines([QLineF(x, rect.top(), x, rect.bottom()), QLineF(rect.left(), y, rect.right(), y)])

    def paint_walls(self, painter: QPainter, viewport: Viewport) -> None:
        for index, wall in enumerate(self.survey.constraints):
            path = viewport.path(wall)
            if len(self.survey.constraints) == 1:
                painter.fillPath(path, QBrush(tint(self.point_color(index), 0.8), Qt.BrushStyle.BDiagPattern))
            stroke_with_halo(painter, path, self.point_color(index))

    def position(self, place: Floats) -> Points:
        return self.slice.place(place)

    def holds(self, place: Floats) -> bool:
        return all(
            axis.low <= at <= axis.high for axis, at in zip(self.slice.axes, self.slice.place(place), strict=True)
        )

    def pixel(self, place: Floats, viewport: Viewport) -> tuple[QPointF, bool]:
        within = self.position(place).clip(viewport.box[::2], viewport.box[1::2])
        others = np.delete(place != self.slice.anchor, self.slice.free_axes)
        return QPointF(*viewport.to_pixels(within[None])[0]), self.holds(place) and not others.any()

    def under(self, pixel: QPointF, viewport: Viewport) -> Floats:
        return self.slice.parameters(viewport.to_data(pixel))

    def pick(self, pixel: QPointF, viewport: Viewport) -> Floats:
        place, swept = self.under(pixel, viewport), self.slice.swept
        if len(self.heat_map.segments):
            heights, starts, ends = self.heat_map.segments.T
            position, inset = self.slice.place(place), (ends - starts) / 50
            along = np.clip(position[swept], starts + inset, ends - inset)
            spots = np.column_stack([heights, along] if swept else [along, heights])
            distances = np.hypot(*((spots - position) / viewport.pixel_size).T)
            if distances.min() <= SNAP:
                return self.slice.parameters(spots[distances.argmin()])
        return place

    def table(self) -> Sequence[Sequence[object]]:
        plane = self.slice
        parameters = np.tile(plane.anchor, (self.values.size, 1))
        for index, stops in zip(
            plane.free_axes, np.meshgrid(plane.cell_centers(0), plane.cell_centers(1)), strict=False
        ):
            parameters[:, index] = stops.ravel()
        names, rows = plane.space.tabulated(parameters)
        return score_table(names, rows, self.heat_map.scores, len(self.survey.request.sample))


class CurvePicture(HeatMapPicture):
    """Risk against one parameter: a step curve, or a dot for each member of a small finite class."""

    def __init__(self, survey: SpaceSurvey, shading: Shading, heat_map: HeatMap) -> None:
        super().__init__(survey, shading, heat_map)
        top = shading.top if shading.measure is ShownRisk.GAP else 1.0
        self.axes = heat_map.slice.axes[0], Axis(shading.measure.value, -0.06 * top, 1.03 * top)
        self.stops, self.is_best = heat_map.slice.cell_centers(0), heat_map.scores.is_best[0]
        count = min(len(self.stops), _MOST_STEPS)
        self._groups = np.arange(count) * len(self.stops) // count  # the first stop of each step that is drawn
        # A dip can be narrower than a cell.
        self.empirical = heat_map.scores.empirical[0].copy()
        self.empirical[self.is_best] = np.minimum(self.empirical[self.is_best], survey.request.fit.empirical_risk)
        self.heights = self.empirical if shading.measure is ShownRisk.EMPIRICAL else self.values[0].clip(0, top)

    def _steps(self, heights: Floats, viewport: Viewport) -> Points:
        """Return the corners of a step curve. Steps that share a pixel are drawn as their lowest."""
        heights = np.minimum.reduceat(heights, self._groups)
        starts = np.flatnonzero(np.diff(heights, prepend=-1))
        edges = viewport.box.left + np.append(starts, len(heights)) * (viewport.box.width / len(heights))
        return np.column_stack([edges.repeat(2)[1:-1], heights[starts].repeat(2)])

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors, rect = theme(), viewport.rect
        floor = viewport.to_pixels(np.zeros((1, 2)))[0, 1]
        is_best = np.logical_or.reduceat(self.is_best, self._groups)
        cell = rect.width() / len(is_best)
        runs = rect.left() + cell * np.flatnonzero(np.diff(is_best, prepend=False, append=False)).reshape(-1, 2)
        bands = [QRectF(left - 1, rect.top(), right - left + 2, rect.height()) for left, right in runs.tolist()]
        for band in bands:
            painter.fillRect(band, tint(colors.fit, 0.22))
            painter.fillRect(QRectF(band.left(), floor + 2, band.width(), rect.height()), QColor(colors.fit))
        if len(self.stops) <= _MOST_DOTS:
            self._paint_members(painter, viewport, floor)
        else:
            steps = self._steps(self.heights, viewport)
            painter.save()
            painter.setClipPath(viewport.path([np.vstack([steps, (viewport.box.right, 0), (viewport.box.left, 0)])]))
            painter.drawImage(rect, self.shading.image(self.heights[None, self._groups]))
            painter.restore()
            self._paint_steps(painter, viewport, steps, colors.ink)
        if self._shows_both:
            self._paint_steps(painter, viewport, self._steps(self.empirical, viewport), colors.accent)
        for index, wall in enumerate(self.survey.constraints):
            for x in {ring[:, 0].min() for ring in wall} | {ring[:, 0].max() for ring in wall}:
                if viewport.box.left < x < viewport.box.right:
                    stroke_with_halo(
                        painter, viewport.path([np.array([(x, -1), (x, 2)])], False), self.point_color(index)
                    )

    @property
    def _shows_both(self) -> bool:
        return self.shading.measure is ShownRisk.TRUE

    def _paint_steps(self, painter: QPainter, viewport: Viewport, steps: Points, color: str) -> None:
        """A hairline is many times quicker to stroke, and a curve with many steps needs no more."""
        painter.strokePath(viewport.path([steps], closed=False), theme().pen(color, 1.6 if len(steps) < 200 else 1))

    def _paint_members(self, painter: QPainter, viewport: Viewport, floor: float) -> None:
        colors, radius = theme(), min(6 * theme().scale, viewport.rect.width() / len(self.stops) / 2)
        pixels = viewport.to_pixels(np.column_stack([self.stops, self.heights]))
        for (x, y), value, is_best in zip(pixels.tolist(), self.heights, self.is_best, strict=True):
            painter.setPen(colors.pen(colors.muted, 1))
            painter.drawLine(QLineF(x, floor, x, y))
            painter.setBrush(QColor(colors.fit) if is_best else self.shading.color(value))
            painter.drawEllipse(QPointF(x, y), radius, radius)

    def position(self, place: Floats) -> Points:
        return np.array([place[0], self.heights[np.abs(self.stops - place[0]).argmin()]])

    def keys(self) -> list[Key]:
        return [*self.best_keys(), *[Key("empirical risk", theme().accent)] * self._shows_both]


class CensusPicture(Picture):
    """Labelings by their number of mistakes, on a log axis. A place is a number of mistakes."""

    is_logarithmic = needs_solver = True

    def __init__(self, survey: SpaceSurvey, shading: Shading, census: Census) -> None:
        super().__init__(survey, shading)
        self.census, size = census, len(census.sample)
        self.heights, self.all_heights = (
            np.array([math.log10(count) if count else -np.inf for count in counts])
            for counts in (census.counts, census.all_counts)
        )
        top = max(self.all_heights.max(), 1.0)
        stride = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if 10 * step >= size)
        ticks = tuple((float(count), f"{count:,}") for count in range(0, size + 1, stride))
        self.axes = Axis.of_indices("mistakes", size + 1, ticks), Axis("labelings", -0.12 * top, 1.06 * top)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors, size = theme(), len(self.heights)
        width = viewport.rect.width() / size
        gap, best = 0.1 * width * (width > 4), np.flatnonzero(self.heights >= 0)[0]
        is_whole = len(self.census.sample) == len(self.survey.request.sample)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for heights in (self.all_heights, self.heights)[self.census.examples is None :]:
            shown = np.flatnonzero(heights >= 0)
            tops = viewport.to_pixels(np.column_stack([shown, heights[shown]])).tolist()
            levels = self.shading.levels(shown / max(size - 1, 1)).tolist()
            for mistakes, (x, y), level in zip(shown.tolist(), tops, levels, strict=True):
                color = QColor(colors.fit) if mistakes == best and is_whole else QColor(palette(colors.is_dark)[level])
                bar = QRectF(x - width / 2 + gap, y, width - 2 * gap, viewport.rect.bottom() - y)
                painter.fillRect(bar, color if heights is self.heights else tint(colors.muted, 0.22))

    def place_of(self, hypothesis: Hypothesis) -> Floats:
        return np.array([self.census.mistakes(hypothesis)])

    def member(self, place: Floats, stop: Stop) -> Hypothesis:
        if place is self.survey.fit_place:
            return self.survey.request.fit.hypothesis
        return self.census.witness(int(place[0]), stop)

    def pixel(self, place: Floats, viewport: Viewport) -> tuple[QPointF, bool]:
        return QPointF(*viewport.to_pixels(np.array([(place[0], max(self.heights[int(place[0])], 0))]))[0]), True

    def pick(self, pixel: QPointF, viewport: Viewport) -> Floats:
        possible = np.flatnonzero(self.heights >= 0)
        return np.array([possible[np.abs(possible - viewport.to_data(pixel)[0]).argmin()]])

    def keys(self) -> list[Key]:
        return [] if self.census.counts == self.census.all_counts else [Key("impossible", theme().muted, "area")]

    def table(self) -> Sequence[Sequence[object]]:
        rows = zip(range(len(self.heights)), self.census.counts, self.census.all_counts, strict=True)
        return [(f"mistakes_in_{len(self.census.sample)}_points", "realizable_labelings", "all_labelings"), *rows]
