"""Thresholds on the line that may face either way."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.line import TwoSidedThresholdProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.line import TwoSidedThresholdSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals, is_along_x


class TwoSidedThresholds(HypothesisClass):
    name = "two-sided-threshold"
    title = "Two-sided thresholds"
    description = "+ on either side of a point t"
    icon = Intervals((0.55,), starts_inside=True)
    on_line = True
    is_compared = False
    has_free_ends = True
    vc_dimension = 2

    def _growth(self, m: int) -> int | None:
        return max(2 * m, 1)

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return is_along_x(hypothesis) and len(hypothesis.ends) <= 1

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.intervals import SignChangeSolver

        return SignChangeSolver(degree=1)

    def space(self, frame: Box) -> TwoSidedThresholdSpace:
        return TwoSidedThresholdSpace(frame)

    def proof(self) -> TwoSidedThresholdProof:
        return TwoSidedThresholdProof()
