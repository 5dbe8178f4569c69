"""Circles about the origin."""

from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.line import CenteredCircleProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.plane import CenteredCircleSpace
from pacgui.geometry.points import Box, Points
from pacgui.geometry.regions import Disk, Hypothesis, Intervals


class CenteredCircles(HypothesisClass):
    name = "centered-circle"
    title = "Centered circles"
    description = "+ inside a circle about the origin"
    icon = Disk(Fraction(0), Fraction(0), Fraction(2, 3))
    tie_rules = ("balanced", "tightest")
    is_bounded = is_curved = is_centered = has_free_radii = True
    vc_dimension = 1

    def _growth(self, m: int) -> int | None:
        return m + 1

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Disk) and hypothesis.x == hypothesis.y == 0

    def _approximates(self, region: Hypothesis) -> bool:
        return not region.ends if isinstance(region, Intervals) else region in self

    def carried(self, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis | None:
        return Disk.through(end) if isinstance(hypothesis, Disk) else None

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.centered_circle import CenteredCircleSolver

        return CenteredCircleSolver()

    def space(self, frame: Box) -> CenteredCircleSpace:
        return CenteredCircleSpace(frame)

    def proof(self) -> CenteredCircleProof:
        return CenteredCircleProof()
