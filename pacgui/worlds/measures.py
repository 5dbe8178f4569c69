"""Measuring regions in a world, before label noise.

A region's *gain* is P(inside, +) − P(inside, −), so that its risk is P(+) − gain.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm

import numpy as np
from numpy.typing import ArrayLike

from pacgui.geometry.exact import exact
from pacgui.geometry.points import Box, Floats
from pacgui.geometry.regions import Empty, Hypothesis, Intervals, PointSet, Polynomial, Region
from pacgui.work import Stop
from pacgui.worlds.distributions import Atoms, Mixture, lattice_scale, on_lattice
from pacgui.worlds.mass import Component, components_of
from pacgui.worlds.pieces import Piece, as_boxes, box_piece, line_spans, plane_pieces
from pacgui.worlds.stripes import MOST_TARGET_STRIPES, as_stripes
from pacgui.worlds.world import World

_ROOT_ERROR = 1e-6
_MOST_LINE_STRIPES, _MOST_PLANE_STRIPES = 20_000, 1200  # of a sine whose risk is exact


class Measure(ABC):
    positive: float  # P(+)

    @cached_property
    def box_error(self) -> float:
        """The error of a box's gain, which is 0 unless the target has to be integrated."""
        return self.gain(Intervals((), starts_inside=True))[1]

    @abstractmethod
    def gain(self, region: Hypothesis) -> tuple[float, float]:
        """Return the region's gain and the error that this adds to a risk, which is 0 for a closed form."""

    @abstractmethod
    def box_gains(self, boxes: Floats, stop: Stop) -> Floats:
        """Return the gain of each closed box, given as a row (left, right, bottom, top)."""


class AtomMeasure(Measure):
    """Counts in integers: atom i has probability |weights[i]|/total, and the sign of its label."""

    def __init__(self, world: World, distribution: Atoms) -> None:
        self.points = distribution.points
        labels = world.target.hypothesis.predict(self.points) if world.target else distribution.labels
        weights = [exact(atom.weight) for atom in distribution.atoms]
        scale = lcm(*(weight.denominator for weight in weights))
        self.weights = np.array([int(weight * scale) for weight in weights], dtype=object) * labels.tolist()
        self.total = int(np.abs(self.weights).sum())
        self.positive_weight = int(self.weights[labels > 0].sum())
        self.positive = self.positive_weight / self.total
        self.signed_masses: Floats = (self.weights / self.total).astype(np.float64)

    def exact_risk(self, region: Region) -> Fraction:
        return Fraction(self.positive_weight - int(self.weights[region.contains(self.points)].sum()), self.total)

    def gain(self, region: Hypothesis) -> tuple[float, float]:
        return float(self.signed_masses[region.contains(self.points)].sum()), 0.0

    def box_gains(self, boxes: Floats, stop: Stop) -> Floats:
        gains = np.empty(len(boxes))
        x, y = self.points.T
        rows = 1_000_000 // len(x)
        for first in range(0, len(boxes), rows):
            stop.check()
            left, right, bottom, top = boxes[first : first + rows].T[:, :, None]
            gains[first : first + rows] = ((left <= x) & (x <= right) & (bottom <= y) & (y <= top)) @ self.signed_masses
        return gains


class LineMeasure(Measure):
    def __init__(self, world: World, components: list[Component]) -> None:
        self._components = components
        self._frame = world.frame
        is_mixture = isinstance(world.distribution, Mixture)
        self._spread = min(each.unit_x for each in components) if is_mixture else self._frame.width
        self.target_spans, self._target_error = None, 0.0
        if world.target:
            target, error = as_stripes(world.target.hypothesis, components, MOST_TARGET_STRIPES)
            self.target_spans, self._target_error = line_spans(target, self._frame), error + self._error(target)
        self.positive = (1 + float(self.gain_below([np.inf])[0])) / 2

    @staticmethod
    def _error(region: Hypothesis) -> float:
        return _ROOT_ERROR if isinstance(region, Polynomial) else 0.0

    def gain_below(self, x: ArrayLike) -> Floats:
        """Return the gain of the ray that ends at each x."""
        if self.target_spans is None:
            return np.asarray(sum(each.label * each.weight * each.cdf(x) for each in self._components))
        ends = self._cdf(np.reshape(self.target_spans, (-1, 2)))
        mass = self._cdf(x)
        gains = -mass
        for low, high in ends:
            gains += 2 * (np.clip(mass, low, high) - low)
        return gains

    def _cdf(self, x: ArrayLike) -> Floats:
        return np.asarray(sum(component.weight * component.cdf(x) for component in self._components))

    def gain(self, region: Hypothesis) -> tuple[float, float]:
        region, error = as_stripes(region, self._components, _MOST_LINE_STRIPES, 2 * len(self.target_spans or ()))
        spans = self._cells(region) if isinstance(region, PointSet) else line_spans(region, self._frame)
        ends = self.gain_below(np.reshape(spans, (-1, 2)))
        return float((ends[:, 1] - ends[:, 0]).sum()), self._target_error + error + self._error(region)

    def _cells(self, region: PointSet) -> Floats:
        """Draws are rounded to a lattice, so a lattice point has the mass of its cell. 200,000 of them weigh 0.02."""
        x, y = np.reshape(region.points, (-1, 2)).T
        drawable = np.unique(x[(y == 0) & (on_lattice(x, self._spread) == x)])
        return np.asarray(drawable[:, None] + np.array([-0.5, 0.5]) / lattice_scale(self._spread))

    def box_gains(self, boxes: Floats, stop: Stop) -> Floats:
        ends = self.gain_below(boxes[:, :2])
        return np.where((boxes[:, 2] <= 0) & (boxes[:, 3] >= 0), ends[:, 1] - ends[:, 0], 0.0)


class PlaneMeasure(Measure):
    def __init__(self, world: World, components: list[Component]) -> None:
        self._components = components
        rule = world.target.hypothesis if world.target else Empty()
        target, self._stripe_error = as_stripes(rule, components, MOST_TARGET_STRIPES)
        self._target = plane_pieces(target) if world.target else None
        self._target_boxes = as_boxes(target)
        self._target_error = 0.0
        total_gain, self._target_error = self.gain(Intervals((), starts_inside=True))
        self.positive = (1 + total_gain) / 2

    def pieces_gain(self, pieces: list[Piece]) -> tuple[float, float]:
        gain = error = 0.0
        for component in self._components:
            for piece in pieces:
                mass, mass_error = component.mass(piece)
                gain += component.weight * piece.sign * mass * (component.label if self._target is None else -1)
                error += component.weight * mass_error
                for part in self._target or ():
                    mass, mass_error = component.mass(piece.intersection(part))
                    gain += 2 * component.weight * piece.sign * part.sign * mass
                    error += 2 * component.weight * mass_error
        return gain, error

    def gain(self, region: Hypothesis) -> tuple[float, float]:
        region, stripe_error = as_stripes(region, self._components, _MOST_PLANE_STRIPES, 2 * len(self._target or ()))
        boxes, stripe_error = as_boxes(region), stripe_error + self._stripe_error
        if boxes and self.is_separable(rows := np.array(boxes, dtype=np.float64)):
            return float(self._separable_gains(rows).sum()), stripe_error
        gain, error = self.pieces_gain(plane_pieces(region))
        return gain, error + stripe_error + self._target_error / 2

    def box_gains(self, boxes: Floats, stop: Stop) -> Floats:
        if self.is_separable(boxes):
            return self._separable_gains(boxes)
        xs, ys = np.unique(boxes[:, :2]), np.unique(boxes[:, 2:])
        if len(xs) * len(ys) >= len(boxes):
            return self._each_gain([Box(*row) for row in boxes.tolist()], stop)
        # Boxes on a grid share their corners, so measure only the quadrant below each corner.
        quadrants = [Box(-np.inf, x, -np.inf, y) for x in xs.tolist() for y in ys.tolist()]
        table = self._each_gain(quadrants, stop).reshape(len(xs), len(ys))
        (left, right), (bottom, top) = np.searchsorted(xs, boxes[:, :2]).T, np.searchsorted(ys, boxes[:, 2:]).T
        return np.asarray(table[right, top] - table[left, top] - table[right, bottom] + table[left, bottom])

    def _each_gain(self, boxes: list[Box], stop: Stop) -> Floats:
        gains = np.empty(len(boxes))
        for row, box in enumerate(boxes):
            stop.check()
            gains[row] = self.pieces_gain([box_piece(box)])[0]
        return gains

    def is_separable(self, boxes: Floats) -> bool:
        """Whether every mass that is needed is a product of two masses on the axes."""
        if self._target_boxes is None:
            return False
        if not any(component.correlation for component in self._components):
            return True
        every_box = np.vstack([boxes, np.reshape(self._target_boxes, (-1, 4))])
        return bool((every_box[:, 2:] == (-np.inf, np.inf)).all())

    def _separable_gains(self, boxes: Floats) -> Floats:
        gains = np.zeros(len(boxes))
        for component in self._components:
            across, upward = component.cdf(boxes[:, :2], 0), component.cdf(boxes[:, 2:], 1)
            gain = _products(across, upward) * (component.label if self._target is None else -1)
            for part in self._target_boxes or ():
                within = np.clip(across, *component.cdf(part[:2], 0)), np.clip(upward, *component.cdf(part[2:], 1))
                gain += 2 * _products(*within)
            gains += component.weight * gain
        return gains


def _products(across: Floats, upward: Floats) -> Floats:
    return (across[:, 1] - across[:, 0]) * (upward[:, 1] - upward[:, 0])


@lru_cache(maxsize=8)
def measure_of(world: World) -> Measure:
    distribution = world.distribution
    if isinstance(distribution, Atoms):
        return AtomMeasure(world, distribution)
    return (LineMeasure if distribution.on_line else PlaneMeasure)(world, components_of(distribution))
