"""Bounded triangles."""

from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.polygons import TriangleProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.polygons import TriangleSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import HalfPlane, Hypothesis, Intervals, Polygon


class Triangles(HypothesisClass):
    name = "triangle"
    title = "Triangles"
    description = "+ inside a triangle of any shape"
    icon = Polygon(tuple((Fraction(x, 10), Fraction(y, 10)) for x, y in [(1, 1), (9, 2), (4, 9)]))
    is_bounded = True
    has_free_ends = True
    vc_dimension = 7

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Polygon) and len(hypothesis.corners) <= 3

    def _approximates(self, region: Hypothesis) -> bool:
        if isinstance(region, Intervals):
            return len(region.pieces) <= 1
        return isinstance(region, HalfPlane) or region in self

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.polygons.triangle import TriangleSolver

        return TriangleSolver()

    def space(self, frame: Box) -> TriangleSpace:
        return TriangleSpace(frame)

    def proof(self) -> TriangleProof:
        return TriangleProof()
