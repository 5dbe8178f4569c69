"""Thresholds on the line."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.line import ThresholdProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.line import ThresholdSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals, is_along_x


class Thresholds(HypothesisClass):
    name = "threshold"
    title = "Thresholds"
    description = "+ from a point t onward"
    icon = Intervals((0.45,))
    on_line = is_all_rays = True
    tie_rules = ("balanced", "tightest")
    has_free_ends = True
    vc_dimension = 1

    def _growth(self, m: int) -> int | None:
        return m + 1

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return is_along_x(hypothesis) and len(hypothesis.ends) + hypothesis.starts_inside <= 1

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.intervals import ThresholdSolver

        return ThresholdSolver()

    def space(self, frame: Box) -> ThresholdSpace:
        return ThresholdSpace(frame)

    def proof(self) -> ThresholdProof:
        return ThresholdProof()
