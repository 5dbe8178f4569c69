"""The space of sines: one axis, along which each point goes in and out many times."""

import numpy as np

from pacgui.classes.spaces.base import Axis, Consensus, Space, shortened
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Box, Floats, Mask, Points
from pacgui.geometry.regions import Hypothesis, Sine
from pacgui.sample import Sample
from pacgui.work import Stop

_TRIED, _MOST_KEPT = 20_000, 30  # frequencies, for the version space


class SineSpace(Space):
    noun = "sine"

    def __init__(self, frame: Box, max_frequency: float) -> None:
        super().__init__(frame)
        self.max_frequency = max_frequency
        self.axes = (Axis("frequency ω", 0.0, max_frequency, has_spans=False, is_bounded=True),)

    def start(self) -> Hypothesis:
        frequency = 5 / self.frame.width
        return self.member(np.array([shortened(frequency, frequency)]))

    def _held_zero(self, sine: Sine) -> int:
        """Return which zero of the sine has the handle: one in the outer part of the frame, and never x = 0."""
        outer = self.at(0.8 if self.center[0] >= 0 else 0.2, 0)[0]
        return round(float(sine.frequency) * outer) or (1 if outer >= 0 else -1)

    def grips(self, hypothesis: Hypothesis) -> Points:
        assert isinstance(hypothesis, Sine)
        x = self._held_zero(hypothesis) / max(float(hypothesis.frequency), 1e-100)
        return np.array([(min(max(x, self.frame.left), self.frame.right), self.center[1])])

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        assert isinstance(hypothesis, Sine)
        zero, x = self._held_zero(hypothesis), float(position[0])
        return self.member(np.array([zero / x])) if zero * x > 0 else hypothesis

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        return np.array([float(hypothesis.frequency)]) if isinstance(hypothesis, Sine) else None

    def member(self, parameters: Floats) -> Hypothesis:
        return Sine(exact(min(max(parameters[0], 0.0), self.max_frequency)))

    def holds(self, parameters: Floats, points: Points) -> Mask:
        turns = parameters[:, :1] / 2 * points[:, 0]
        return turns - np.floor(turns) <= 0.5

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        """Try evenly spaced frequencies, and keep some of those that fit."""
        rows = np.linspace(0, self.max_frequency, _TRIED)[:, None]
        for start in range(0, len(sample), 16):
            stop.check()
            part = slice(start, start + 16)
            if not len(rows := rows[(self.holds(rows, sample.points[part]) == sample.positive[part]).all(axis=1)]):
                return None
        members = map(self.member, rows[:: 1 + len(rows) // _MOST_KEPT])
        found = tuple(each for each in members if not sample.mistakes_of(each).any())
        return Consensus(found, found, exact=False) if found else None
