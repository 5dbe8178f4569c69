"""Decision stumps."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.boxes import StumpProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.plane import StumpSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals


class Stumps(HypothesisClass):
    name = "stump"
    title = "Stumps"
    description = "+ on one side of a horizontal or vertical line"
    icon = Intervals((0.5,), axis=1)
    has_free_ends = True
    vc_dimension = 3

    def _growth(self, m: int) -> int | None:
        """Each axis has m − 1 cuts of either sign. From 4 points on, some layout shares no cut between the axes."""
        return 4 * m - 2 if m > 3 else 1 << m

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Intervals) and len(hypothesis.ends) <= 1

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.stump import StumpSolver

        return StumpSolver()

    def space(self, frame: Box) -> StumpSpace:
        return StumpSpace(frame)

    def proof(self) -> StumpProof:
        return StumpProof()
