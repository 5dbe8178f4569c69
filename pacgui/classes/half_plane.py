"""Half-planes."""

from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.counts import cover
from pacgui.classes.proofs.plane import HalfPlaneProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.plane import HalfPlaneSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import HalfPlane, Hypothesis, Intervals


class HalfPlanes(HypothesisClass):
    name = "half-plane"
    title = "Half-planes"
    description = "+ on one side of a straight line"
    icon = HalfPlane(Fraction(2), Fraction(3), Fraction(-5, 2))
    has_free_ends = True
    vc_dimension = 3

    def _growth(self, m: int) -> int | None:
        return cover(m, 3)

    def _approximates(self, region: Hypothesis) -> bool:
        return len(region.ends) <= 1 if isinstance(region, Intervals) else isinstance(region, HalfPlane)

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.half_plane_circle.half_plane import HalfPlaneSolver

        return HalfPlaneSolver()

    def space(self, frame: Box) -> HalfPlaneSpace:
        return HalfPlaneSpace(frame)

    def proof(self) -> HalfPlaneProof:
        return HalfPlaneProof()
