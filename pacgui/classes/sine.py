"""The sign of a sine: one parameter, and an infinite VC dimension."""

import math
from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.options import Option
from pacgui.classes.proofs.sine import SineProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.sine import SineSpace
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Box, Points
from pacgui.geometry.regions import Hypothesis, Intervals, Sine


class Sines(HypothesisClass):
    """sin(πωx) ≥ 0, for 0 ≤ ω ≤ Ω.

    d = ∞ for every Ω because x may be any real number. On a bounded range of x, a bounded ω shatters only so many.
    """

    name = "sine"
    title = "Sines"
    description = "+ where sin(πωx) ≥ 0, with one parameter ω"
    icon = Sine(Fraction(7))
    on_line = True
    is_compared = False
    has_empty = False  # x = 0 is always +
    vc_dimension = math.inf
    max_frequency = Option(64.0, 1.0, 1e6, "The largest ω")

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Sine) and hypothesis.frequency <= exact(self.max_frequency)

    def _approximates(self, region: Hypothesis) -> bool:
        return region.starts_inside and not region.ends if isinstance(region, Intervals) else region in self

    def carried(self, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis | None:
        """Stretch the wave about the origin."""
        if not isinstance(hypothesis, Sine) or start[0] * end[0] <= 0:
            return hypothesis
        return Sine(exact(min(float(hypothesis.frequency) * float(start[0]) / float(end[0]), self.max_frequency)))

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.sine import SineSolver

        return SineSolver(self.max_frequency)

    def space(self, frame: Box) -> SineSpace:
        return SineSpace(frame, self.max_frequency)

    def proof(self) -> SineProof:
        return SineProof(self.max_frequency)
