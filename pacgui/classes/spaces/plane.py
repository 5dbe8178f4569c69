"""The spaces of circles, half-planes, rectangles and stumps."""

import math
from typing import Literal

import numpy as np

from pacgui.classes.spaces.base import Axis, Consensus, Space, Spans, only_where, shortened, where_nonnegative
from pacgui.classes.spaces.cones import cone_consensus
from pacgui.classes.spaces.limits import EVERYWHERE, rectangle_consensus, stump_consensus
from pacgui.geometry.exact import Terms, exact, exact_point, substituted
from pacgui.geometry.points import Box, Floats, Points
from pacgui.geometry.regions import Disk, Empty, HalfPlane, Hypothesis, Intervals, Rectangle
from pacgui.sample import Sample
from pacgui.work import Stop


def _rim_towards(disk: Disk, target: Points) -> Points:
    center = np.array([float(disk.x), float(disk.y)])
    direction = target - center if (target != center).any() else np.array([1.0, 0.0])
    return np.asarray(center + disk.radius * direction / math.hypot(*direction))


class CircleSpace(Space):
    noun = "circle"
    has_cloud = True

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        longest = Axis("radius r", 0.0, 0.7 * max(frame.width, frame.height))
        self.axes = (self.x_axis("center x"), self.y_axis("center y"), longest)

    def start(self) -> Hypothesis:
        is_wide = self.frame.width >= self.frame.height
        return Disk.through(self.at(0.7, 0.5) if is_wide else self.at(0.5, 0.7), center=self.at(0.5, 0.5))

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Disk)
        center = np.array([float(hypothesis.x), float(hypothesis.y)])
        along = np.array([1.0, 0.0] if self.frame.width >= self.frame.height else [0.0, 1.0]) * hypothesis.radius
        rims = np.array([center + along, center - along, center + along[::-1], center - along[::-1]])
        rims = rims[self.frame.contains(rims)]
        return np.array([center, rims[0] if len(rims) else _rim_towards(hypothesis, self.center)])

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Disk)
        if handle == 0:
            return Disk(*exact_point(position), hypothesis.radius_squared)
        return Disk.through(position, center=self.grips(hypothesis)[0])

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        if not isinstance(hypothesis, Disk) or hypothesis.radius > 1e100:
            return None
        return np.array([float(hypothesis.x), float(hypothesis.y), hypothesis.radius])

    def member(self, parameters: Floats) -> Hypothesis:
        return Disk(*exact_point(parameters), exact(max(parameters[2], 0.0)) ** 2)

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        if axis == 2:
            dx, dy = points[:, 0] - parameters[:, :1], points[:, 1] - parameters[:, 1:2]
            return np.sqrt(dx * dx + dy * dy), np.array(np.inf)
        half_chord_squared = parameters[:, 2:] ** 2 - (points[:, 1 - axis] - parameters[:, [1 - axis]]) ** 2
        half_chord = np.where(half_chord_squared >= 0, np.sqrt(np.abs(half_chord_squared)), -np.inf)
        return points[:, axis] - half_chord, points[:, axis] + half_chord

    def wires(self, point: Points) -> list[Floats]:
        """The circles through a point form a cone, whose tip is the point itself at radius 0."""
        angles, radii = np.linspace(0, math.tau, 73), np.linspace(0, self.axes[2].high, 37)[:, None]
        cone = np.append(point, 0) + radii[..., None] * np.column_stack([np.cos(angles), np.sin(angles), np.ones(73)])
        return [*cone[6::6], *cone.swapaxes(0, 1)[:-1:6]]

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        return cone_consensus(sample, stop, is_round=True)


class CenteredCircleSpace(Space):
    noun = "circle"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        nearest = np.clip(0.0, frame[::2], frame[1::2])
        self.axes = (Axis("radius r", math.hypot(*nearest), float(np.hypot(*frame.corners.T).max())),)

    def start(self) -> Hypothesis:
        [axis] = self.axes
        return self.member(np.array([shortened(axis.low + 0.45 * axis.length, axis.length)]))

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Disk)
        return _rim_towards(hypothesis, self.at(0.55, 0.55))[None]

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        return Disk.through(position)

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        return np.array([hypothesis.radius]) if isinstance(hypothesis, Disk) else None

    def member(self, parameters: Floats) -> Hypothesis:
        return Disk.through(np.array([max(parameters[0], 0.0), 0.0]))

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        return np.hypot(*points.T), np.array(np.inf)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus:
        distances, positive = np.hypot(*sample.points.T), sample.positive
        smallest = self.member(distances[positive].max(keepdims=True)) if positive.any() else Empty()
        largest = EVERYWHERE if positive.all() else self.member(distances[~positive].min(keepdims=True))
        return Consensus((smallest,), (largest,))


class LocalSpace(Space):
    """Works in the coordinates (u, v) that run from −1 to 1 across the frame, so that no offset cancels."""

    def local(self, points: Points) -> Points:
        return np.asarray((points - self.center) / self.unit)

    def global_terms(self, terms: Terms) -> Terms:
        (x, y), (dx, dy) = exact_point(self.center), exact_point(self.unit)
        return substituted(terms, (-x / dx, -y / dy), (1 / dx, 1 / dy))


class HalfPlaneSpace(LocalSpace):
    """u·cos θ + v·sin θ ≥ offset."""

    noun = "half-plane"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        half_diagonal = math.hypot(*self.local(frame.corners)[0])
        compass = tuple((45.0 * turn, f"{45 * turn}°") for turn in range(0, 9, 2))
        direction = Axis("direction of the + side", 0, 360, ticks=compass, has_spans=False)
        self.axes = (direction, Axis("offset from center", -half_diagonal, half_diagonal))

    def start(self) -> Hypothesis:
        return HalfPlane.left_of(exact_point(self.at(0.2, 0.65)), exact_point(self.at(0.8, 0.35)))

    def grips(self, hypothesis: Hypothesis) -> Points:
        """One handle shifts the line, and each of the others turns it about the opposite one."""
        parameters = self.parameters(hypothesis)
        assert parameters is not None
        angle = math.radians(parameters[0])
        normal, along = np.array([(math.cos(angle), math.sin(angle)), (math.sin(angle), -math.cos(angle))])
        foot, half = parameters[1] * normal, self.local(self.frame.corners)[2]
        low, high = where_nonnegative(np.append(along, -along), np.append(half + foot, half - foot))
        first, last = (low.max(), high.min()) if low.max() < high.min() else (-1.0, 1.0)
        offsets = first + (last - first) * np.array([[0.5], [0.2], [0.8]])
        return np.asarray(self.center + self.unit * (foot + offsets * along))

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, HalfPlane)
        if handle == 0:
            x, y = exact_point(position)
            return HalfPlane(hypothesis.a, hypothesis.b, -hypothesis.a * x - hypothesis.b * y)
        grips = self.grips(hypothesis)
        grips[handle] = position
        return hypothesis if (grips[1] == grips[2]).all() else HalfPlane.left_of(*map(exact_point, grips[1:]))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        if not isinstance(hypothesis, HalfPlane) or not (hypothesis.a or hypothesis.b):
            return None
        terms = substituted(hypothesis.terms, exact_point(self.center), exact_point(self.unit))
        largest = max(abs(terms[1, 0]), abs(terms[0, 1]))
        a, b, c = (float(terms[power] / largest) for power in ((1, 0), (0, 1), (0, 0)))
        return np.array([math.degrees(math.atan2(b, a)) % 360, -c / math.hypot(a, b)])

    def member(self, parameters: Floats) -> Hypothesis:
        angle = math.radians(parameters[0])
        local = HalfPlane(exact(math.cos(angle)), exact(math.sin(angle)), -exact(parameters[1]))
        terms = self.global_terms(local.terms)
        return HalfPlane(terms[1, 0], terms[0, 1], terms[0, 0])

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        angles, (u, v) = np.radians(parameters[:, :1]), self.local(points).T
        return np.array(-np.inf), np.cos(angles) * u + np.sin(angles) * v

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        return cone_consensus(sample, stop, is_round=False)


class RectangleSpace(Space):
    """With left > right or bottom > top, a rectangle is empty."""

    noun = "rectangle"
    slice_axes = (1, 3)  # the top right corner, which moves as it does on the canvas

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        across, upward = map(self.x_axis, ("left side", "right side")), map(self.y_axis, ("bottom side", "top side"))
        self.axes = (*across, *upward)

    def start(self) -> Hypothesis:
        return self.member(np.column_stack([self.at(0.3, 0.3), self.at(0.7, 0.7)]).ravel())

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Rectangle)
        return np.vstack([hypothesis.box.corners, hypothesis.box.center])

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Rectangle)
        if handle < 4:
            return self.member(np.sort(np.column_stack([hypothesis.box.corners[handle - 2], position])).ravel())
        sides = [exact(side) for side in hypothesis.box]
        halves = (sides[1] - sides[0]) / 2, (sides[3] - sides[2]) / 2
        middles = zip(exact_point(position), halves, strict=True)
        return self.member(np.array([float(middle + sign * half) for middle, half in middles for sign in (-1, 1)]))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        return np.array(hypothesis.box) if isinstance(hypothesis, Rectangle) else None

    def member(self, parameters: Floats) -> Hypothesis:
        box = Box(*(axis.nearest(side) for axis, side in zip(self.axes, parameters.tolist(), strict=True)))
        return Rectangle(*box) if box.left <= box.right and box.bottom <= box.top else Empty()

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        possible = np.ones((len(parameters), len(points)), dtype=np.bool_)
        for side in {0, 1, 2, 3} - {axis}:
            possible &= (np.less_equal if side % 2 else np.greater_equal)(points[:, side // 2], parameters[:, [side]])
        at = points[:, axis // 2]
        return only_where(possible, at, np.inf) if axis % 2 else only_where(possible, -np.inf, at)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        return rectangle_consensus(sample)


class StumpSpace(Space):
    """The parameters are the cut, as a fraction of the frame, and which of four orientations it has."""

    noun = "stump"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        cut = Axis("the cut t, as a share of the way across the view", 0, 1)
        self.axes = (cut, Axis.of_cases("+ where", "x ≥ t", "x ≤ t", "y ≥ t", "y ≤ t"))
        self._corner, self._sides = np.array(frame[::2]), np.array([frame.width, frame.height])

    def start(self) -> Hypothesis:
        return Intervals((float(self.at(0.5, 0)[0]),))

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Intervals)
        grip = self.center.copy()
        grip[hypothesis.axis] = hypothesis.ends[0]
        return grip[None]

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Intervals)
        return Intervals((float(position[hypothesis.axis]),), hypothesis.starts_inside, hypothesis.axis)

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        if not isinstance(hypothesis, Intervals) or not hypothesis.ends:
            return None
        fraction = ((hypothesis.ends[0] - self._corner) / self._sides)[hypothesis.axis]
        return np.array([fraction, 2 * hypothesis.axis + hypothesis.starts_inside])

    def member(self, parameters: Floats) -> Hypothesis:
        orientation = int(self.axes[1].nearest(parameters[1]))
        axis: Literal[0, 1] = 1 if orientation > 1 else 0
        return Intervals((float((self._corner + parameters[0] * self._sides)[axis]),), bool(orientation % 2), axis)

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        orientations = parameters[:, 1].astype(np.int64)
        fractions = ((points - self._corner) / self._sides).T[orientations // 2]
        is_below = orientations[:, None] % 2 == 1
        return np.where(is_below, fractions, -np.inf), np.where(is_below, np.inf, fractions)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus:
        return stump_consensus(sample)
