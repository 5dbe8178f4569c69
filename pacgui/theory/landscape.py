"""Risk over parameter space: a curve, a map or a slice, and a cloud for three parameters."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pacgui.classes.base import Fit
from pacgui.classes.solvers.base import Sites
from pacgui.classes.spaces.base import Axis, Listing, Space
from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import Floats, Mask, Points
from pacgui.sample import Sample
from pacgui.theory.minimizers import Search
from pacgui.theory.sweeps import Sweep, WeightedPoints, at_most
from pacgui.work import Stop

QUICK_SPANS = 70_000  # lines × points in one picture: a few milliseconds
FULL_SPANS = 1_800_000
_ROWS, _COLUMNS, _CURVE_COLUMNS = 180, 260, 720
_CLOUD_LINES, _DOTS_PER_LINE = 260, 7
_NO_AXIS = Axis.of_cases("", "")


@dataclass(frozen=True, eq=False)
class ParameterSlice:
    """The hypotheses that share `anchor`'s parameters on all but the `free_axes`, of which there are one or two."""

    space: Space
    anchor: Floats
    free_axes: tuple[int, ...]
    axes: tuple[Axis, Axis]  # across and upward

    @classmethod
    def through(cls, space: Space, anchor: Floats, free_axes: tuple[int, ...] | None = None) -> "ParameterSlice":
        free_axes = (free_axes or space.slice_axes)[: len(space.axes)]
        axes = [_shifted_to_hold(space.axes[i], anchor[i]) if len(space.axes) > 2 else space.axes[i] for i in free_axes]
        return cls(space, anchor, free_axes, (axes[0], axes[1] if len(axes) > 1 else _NO_AXIS))

    @property
    def is_curve(self) -> bool:
        return len(self.free_axes) == 1

    @property
    def is_slice(self) -> bool:
        return len(self.free_axes) < len(self.space.axes)

    @property
    def is_probed(self) -> bool:
        """Whether it is a curve that cannot be swept, so that each cell is scored at its middle alone."""
        return self.is_curve and not self.axes[0].has_spans

    @property
    def swept(self) -> int:
        """Which of `axes` the lines run along."""
        return int(not self.axes[0].has_spans and not self.is_curve)

    def cell_centers(self, side: int) -> Floats:
        """Return the middles of the cells along one of `axes`."""
        axis = self.axes[side]
        if axis.values is not None:
            return axis.values
        count = _ROWS if side != self.swept else _CURVE_COLUMNS if self.axes[1].values is not None else _COLUMNS
        return axis.low + (np.arange(count) + 0.5) * (axis.length / count)

    def parameters(self, place: Floats) -> Floats:
        parameters = self.anchor.copy()
        for index, axis, value in zip(self.free_axes, self.axes, place, strict=False):
            parameters[index] = axis.nearest(min(max(value, axis.low), axis.high))
        return parameters

    def place(self, parameters: Floats) -> Floats:
        return np.append(parameters[list(self.free_axes)], 0.0)[:2]

    def lines(self, heights: Floats) -> Floats:
        lines = np.tile(self.anchor, (len(heights), 1))
        if not self.is_curve:
            lines[:, self.free_axes[1 - self.swept]] = heights
        return lines

    def gains(self, weighted: WeightedPoints, stop: Stop) -> Floats:
        """Return the weight inside the hypothesis of each cell, bottom row first."""
        if isinstance(self.space, Listing):
            return self.space.gains(weighted.points, weighted.weights)
        along, heights = self.cell_centers(self.swept), self.cell_centers(1 - self.swept)
        if self.is_probed:
            parts = np.array_split(along[:, None], 1 + len(along) * len(weighted.points) // QUICK_SPANS)
            return np.concatenate([self.space.holds(rows, weighted.points) @ weighted.weights for rows in parts])[None]
        sweep, step = (
            Sweep(self.space, self.free_axes[self.swept], weighted, stop),
            self.axes[self.swept].length / len(along),
        )
        gains = sweep.gains(self.lines(heights), np.full(len(heights), along[0]), step, len(along))
        return gains.T if self.swept else gains

    def outline(self, cells: Mask | Floats) -> Outline:
        """Trace where `cells` exceeds ½. A region that meets the edge is closed a little beyond it."""
        from contourpy import contour_generator

        rows, columns = (np.flatnonzero(cells.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return []
        (x, across), (y, upward) = self._mesh(0, columns[0], columns[-1]), self._mesh(1, rows[0], rows[-1])
        field = np.pad(cells[upward][:, across].astype(np.float64), 1)
        return [np.asarray(ring) for ring in contour_generator(x, y, field, line_type="Separate").lines(0.5)]

    def _mesh(self, side: int, first: int, last: int) -> tuple[Floats, list[int]]:
        """Return mesh lines from just before cell `first` to just after `last`, and the cell on each inner one."""
        axis, centers = self.axes[side], self.cell_centers(side)
        step, cells = axis.length / len(centers), np.arange(first, last + 1)
        half_cell = 0.499 * step * (axis.values is not None)  # a finite class has square cells
        if half_cell:
            mesh, cells = (centers[cells, None] + (-half_cell, half_cell)).ravel(), cells.repeat(2)
        else:
            mesh = centers[cells]
        lines, inner, gap = mesh.tolist(), cells.tolist(), step - 2 * half_cell
        if not half_cell or axis is _NO_AXIS:
            if first == 0:
                lines, inner = [axis.low - 0.05 * axis.length, *lines], [first, *inner]
            if last == len(centers) - 1:
                lines, inner = [*lines, axis.high + 0.05 * axis.length], [*inner, last]
        return np.array([lines[0] - gap, *lines, lines[-1] + gap]), inner

    def holding(self, point: Points, stop: Stop) -> Floats:
        """Return the fraction of each cell whose hypotheses hold `point`."""
        weighted, axis = WeightedPoints(point[None], np.ones(1), 0), self.axes[self.swept]
        if axis.values is not None or self.is_probed:
            return self.gains(weighted, stop)
        along, heights = self.cell_centers(self.swept), self.cell_centers(1 - self.swept)
        other = self.axes[1 - self.swept]
        within = np.array([0.0] if other.values is not None else [-1, 0, 1]) * other.length / len(heights) / 3
        sweep = Sweep(self.space, self.free_axes[self.swept], weighted, stop)
        low, high = sweep.spans(self.lines((heights[:, None] + within).ravel()))
        fractions = (np.minimum(along - low, high - along) * (len(along) / axis.length) + 0.5).clip(0, 1)
        fractions = fractions.reshape(len(heights), len(within), -1).mean(axis=1)
        return np.asarray(fractions.T if self.swept else fractions)


def _shifted_to_hold(axis: Axis, value: float) -> Axis:
    """Shift an axis until it holds `value`, by whole quarters, so that it seldom moves during a drag."""
    if axis.values is not None or axis.low <= value <= axis.high or not abs(value - axis.low) < 1e6 * axis.length:
        return axis
    quarter = axis.length / 4
    quarters = (
        math.ceil((value - axis.high) / quarter) if value > axis.high else math.floor((value - axis.low) / quarter)
    )
    return replace(axis, low=axis.low + quarters * quarter, high=axis.high + quarters * quarter)


@dataclass(frozen=True, eq=False)
class Risks:
    """The risks of some hypotheses. Without all of the sample, they are estimates and none is marked as best."""

    empirical: Floats
    true: Floats | None
    is_best: Mask  # makes no more mistakes than the fit; for a cell, some hypothesis in it does
    points_used: int


@dataclass(frozen=True, eq=False)
class HeatMap:
    slice: ParameterSlice
    scores: Risks
    best_outline: Outline
    segments: Floats  # rows (height, start, end) of minimizers, along the slice's lines
    is_complete: bool  # no minimizer in the slice is left unmarked


@dataclass(frozen=True, eq=False)
class Cloud:
    space: Space
    dots: Floats  # rows of parameters
    scores: Risks


def _least_gain(sample: Sample, fit: Fit) -> float:
    return float(sample.positive.sum() - fit.mistakes)


def _merged(sample: Sample) -> WeightedPoints:
    """Repeated points with opposite labels would loosen the upper bound of every band, so merge them."""
    sites, weighted = Sites.of(sample.points), WeightedPoints.of(sample)
    return weighted._replace(points=sites.points, weights=sites.merged(sample.labels).astype(np.float64))


def survey_slice(
    section: ParameterSlice,
    sample: Sample,
    fit: Fit,
    world_points: WeightedPoints | None,
    stop: Stop,
    spans: int = FULL_SPANS,
) -> HeatMap:
    """Score every cell of a slice, on as many points as `spans` allows, and find its minimizers."""
    axis, heights = section.axes[section.swept], section.cell_centers(1 - section.swept)
    lines = _ROWS if section.is_probed else len(heights)
    used = sample if isinstance(section.space, Listing) else at_most(spans // lines, sample)
    weighted, gain = WeightedPoints.of(used), _least_gain(sample, fit)
    gains = section.gains(weighted, stop)
    is_complete = used is sample and len(sample) > 0
    is_best, segments = (gains >= gain) & is_complete, np.zeros((0, 3))
    if is_complete and section.is_probed:
        is_complete = False
        if section.space.parameters(fit.hypothesis) is not None:
            is_best[0, np.abs(section.cell_centers(0) - section.anchor[0]).argmin()] = True
    elif is_complete and axis.values is None:
        splits = section.axes[1 - section.swept].values is None
        sweep = Sweep(section.space, section.free_axes[section.swept], _merged(sample) if splits else weighted, stop)
        search = Search(sweep, section.lines, axis, len(section.cell_centers(section.swept)), gain)
        found = search.run(heights, section.place(section.anchor)[1 - section.swept], splits)
        is_best = found.cells.T if section.swept else found.cells
        segments, is_complete = found.segments, found.is_complete
    true = None if world_points is None else world_points.risks(section.gains(world_points, stop))
    outline = [] if section.is_curve else section.outline(is_best)
    return HeatMap(section, Risks(weighted.risks(gains), true, is_best, len(used)), outline, segments, is_complete)


@cache
def _low_discrepancy(count: int) -> Floats:
    """Return points that fill the unit cube evenly, with no pattern to distract the eye."""
    random = np.random.default_rng(0)
    even = np.arange(count)[:, None] * (0.7548776662, 0.5698402910) % 1  # the powers of 1 / the plastic number
    return np.column_stack([(even + random.normal(0, 0.006, even.shape)) % 1, random.random(count)])


def survey_cloud(
    space: Space, sample: Sample, fit: Fit, world_points: WeightedPoints | None, stop: Stop, spans: int = FULL_SPANS
) -> Cloud:
    """Score fixed dots throughout three axes, and add minimizers from near the fit, which fixed dots would miss."""
    lows, lengths = np.array([(axis.low, axis.length) for axis in space.axes]).T
    step = lengths[2] / _DOTS_PER_LINE
    lines = lows + _low_discrepancy(_CLOUD_LINES) * (lengths[0], lengths[1], step)
    dots = (lines[:, None] + np.arange(_DOTS_PER_LINE)[:, None] * (0, 0, step)).reshape(-1, 3)
    used, gain = at_most(spans // _ROWS, sample), _least_gain(sample, fit)
    uses_all = used is sample and len(sample) > 0
    best = np.zeros((0, 3))
    if uses_all and (anchor := space.parameters(fit.hypothesis)) is not None:
        best = _best_near(Sweep(space, 2, WeightedPoints.of(sample), stop), anchor, gain, lengths)

    def gains(weighted: WeightedPoints) -> Floats:
        sweep = Sweep(space, 2, weighted, stop)
        parts = sweep.gains(lines, lines[:, 2], step, _DOTS_PER_LINE), sweep.gains(best, best[:, 2], step, 1)
        return np.concatenate(parts, axis=None)

    found = gains(weighted := WeightedPoints.of(used))
    true = None if world_points is None else world_points.risks(gains(world_points))
    scores = Risks(weighted.risks(found), true, (found >= gain) & uses_all, len(used))
    return Cloud(space, np.vstack([dots, best]), scores)


def _best_near(sweep: Sweep, anchor: Floats, gain: float, lengths: Floats) -> Floats:
    axis, spread = sweep.space.axes[2], _low_discrepancy(90)
    lines = anchor + (2 * spread - 1) * lengths * np.geomspace(0.004, 0.25, len(spread))[:, None]
    parts = []
    for rows in sweep.chunks(len(lines)):
        line, start, end = sweep.segments_with_gain(sweep.spans(lines[rows]), gain, axis)
        parts.append(np.column_stack([lines[rows][line, :2], (start + end) / 2]))
    best = np.concatenate(parts)
    return best[sweep.space.frame.contains(best[:, :2])]
