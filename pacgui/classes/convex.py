"""Convex sets."""

import math
from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.circle import Circles
from pacgui.classes.proofs.polygons import ConvexProof
from pacgui.classes.rectangle import Rectangles
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.polygons import ConvexSpace
from pacgui.classes.triangle import Triangles
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Disk, HalfPlane, Hypothesis, Intervals, Polygon, Rectangle


class ConvexSets(HypothesisClass):
    name = "convex"
    title = "Convex sets"
    description = "+ inside any convex shape"
    icon = Polygon(
        tuple((Fraction(x, 10), Fraction(y, 10)) for x, y in [(3, 1), (7, 1), (9, 5), (7, 9), (2, 8), (1, 4)])
    )
    has_free_ends = True
    vc_dimension = math.inf

    def _approximates(self, region: Hypothesis) -> bool:
        if isinstance(region, Intervals):
            return len(region.pieces) <= 1
        return isinstance(region, HalfPlane | Disk | Rectangle | Polygon)

    @property
    def simpler_classes(self) -> tuple[HypothesisClass, ...]:
        return Circles(), Rectangles(), Triangles()

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.polygons.convex import ConvexSolver

        return ConvexSolver()

    def space(self, frame: Box) -> ConvexSpace:
        return ConvexSpace(frame)

    def proof(self) -> ConvexProof:
        return ConvexProof()
