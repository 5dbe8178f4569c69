"""Unions of intervals on the line."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.counts import sauer
from pacgui.classes.options import Option
from pacgui.classes.proofs.line import IntervalsProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.line import IntervalsSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals, is_along_x


class IntervalUnions(HypothesisClass):
    name = "intervals"
    title = "Intervals"
    description = "+ inside at most k intervals"
    icon = Intervals((0.1, 0.35, 0.55, 0.9))
    on_line = True
    tie_rules = ("balanced", "tightest")
    has_free_ends = True
    k = Option(1, 1, 50, "The most intervals")

    @property
    def vc_dimension(self) -> float:
        return 2 * self.k

    def _growth(self, m: int) -> int | None:
        return sauer(m, 2 * self.k)

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return is_along_x(hypothesis) and len(hypothesis.pieces) <= self.k

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.intervals import IntervalsSolver

        return IntervalsSolver(self.k)

    def space(self, frame: Box) -> IntervalsSpace:
        return IntervalsSpace(frame, self.k)

    def proof(self) -> IntervalsProof:
        return IntervalsProof(self.k)
