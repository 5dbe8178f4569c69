"""The space of rings about the origin. With the inner radius above the outer, a ring is empty."""

from dataclasses import replace

import numpy as np

from pacgui.classes.spaces.base import Consensus, Space, Spans, only_where, shortened
from pacgui.classes.spaces.limits import EVERYWHERE
from pacgui.classes.spaces.plane import CenteredCircleSpace
from pacgui.geometry.exact import exact
from pacgui.geometry.points import MAX_COORDINATE, Box, Floats, Points
from pacgui.geometry.regions import Annulus, Disk, Empty, Hypothesis
from pacgui.sample import Sample
from pacgui.work import Stop


class RingSpace(Space):
    noun = "ring"

    def __init__(self, frame: Box) -> None:
        super().__init__(frame)
        [radius] = CenteredCircleSpace(frame).axes
        self.axes = tuple(replace(radius, name=name) for name in ("inner radius a", "outer radius b"))

    def start(self) -> Hypothesis:
        axis = self.axes[0]
        return self.member(np.array([shortened(axis.low + share * axis.length, axis.length) for share in (0.3, 0.6)]))

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Annulus)
        return np.array([self._grip(disk) for disk in hypothesis.disks])

    def _grip(self, disk: Disk) -> Points:
        """A circle that crosses the frame at all crosses it between its nearest point and its farthest corner."""
        near = np.clip(0.0, self.frame[::2], self.frame[1::2])
        way = self.frame.corners[np.hypot(*self.frame.corners.T).argmax()] - near
        along, square = near @ way, way @ way
        share = (np.sqrt(max(along**2 + square * (disk.radius**2 - near @ near), 0.0)) - along) / square
        return np.asarray(near + np.clip(share, 0, 1) * way)

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Annulus)
        return Annulus(*sorted(disk.radius_squared for disk in (hypothesis.disks[1 - handle], Disk.through(position))))

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        return np.array([disk.radius for disk in hypothesis.disks]) if isinstance(hypothesis, Annulus) else None

    def member(self, parameters: Floats) -> Hypothesis:
        inner, outer = (exact(max(radius, 0.0)) ** 2 for radius in parameters)
        return Annulus(inner, outer) if inner <= outer else Empty()

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        distances, other = np.hypot(*points.T), parameters[:, [1 - axis]]
        if axis:
            return only_where(other <= distances, distances, np.inf)
        return only_where(distances <= other, -np.inf, distances)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus:
        """Every consistent ring holds the tightest one, and stops short of the nearest − on either side."""
        if not sample.positive.any():
            return Consensus((Empty(),), (EVERYWHERE,))
        distances = np.hypot(*sample.points.T)
        held, others = distances[sample.positive], distances[~sample.positive]
        low, high = held.min(), held.max()
        widest = others[others <= low].max(initial=0.0), others[others >= high].min(initial=2 * MAX_COORDINATE)
        return Consensus((self.member(np.array([low, high])),), (self.member(np.array(widest)),))
