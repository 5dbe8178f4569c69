"""Axis-aligned rectangles."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.boxes import RectangleProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.plane import RectangleSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals, Rectangle


class Rectangles(HypothesisClass):
    name = "rectangle"
    title = "Rectangles"
    description = "+ inside a rectangle with sides along the axes"
    icon = Rectangle(0.1, 0.9, 0.22, 0.78)
    tie_rules = ("balanced", "tightest")
    is_bounded = True
    has_free_ends = True
    vc_dimension = 4

    def _growth(self, m: int) -> int | None:
        return (1, 2, 4, 8, 16, 28, 49, 77, 121)[m] if m <= 8 else None

    def _approximates(self, region: Hypothesis) -> bool:
        return len(region.pieces) <= 1 if isinstance(region, Intervals) else isinstance(region, Rectangle)

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.boxes.rectangle import RectangleSolver

        return RectangleSolver()

    def space(self, frame: Box) -> RectangleSpace:
        return RectangleSpace(frame)

    def proof(self) -> RectangleProof:
        return RectangleProof()
