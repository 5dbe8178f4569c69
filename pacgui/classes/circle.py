"""Circles, positive inside."""

from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.counts import sauer
from pacgui.classes.proofs.plane import CircleProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.plane import CircleSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Disk, HalfPlane, Hypothesis, Intervals


class Circles(HypothesisClass):
    name = "circle"
    title = "Circles"
    description = "+ inside a circle of any center and radius"
    icon = Disk(Fraction(1, 2), Fraction(1, 2), Fraction(1, 7))
    is_bounded = is_curved = True
    has_free_ends = True
    vc_dimension = 3

    def _growth(self, m: int) -> int | None:
        return sauer(m, 3)

    def _approximates(self, region: Hypothesis) -> bool:
        return len(region.ends) <= 1 if isinstance(region, Intervals) else isinstance(region, Disk | HalfPlane)

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.half_plane_circle.circle import CircleSolver

        return CircleSolver()

    def space(self, frame: Box) -> CircleSpace:
        return CircleSpace(frame)

    def proof(self) -> CircleProof:
        return CircleProof()
