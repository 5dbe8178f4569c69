"""Signs of polynomials on the line."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.counts import cover
from pacgui.classes.options import Option
from pacgui.classes.proofs.line import SignChangeProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.line import RootSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, Intervals, is_along_x


class LinePolynomials(HypothesisClass):
    name = "polynomial-1d"
    title = "Polynomials in x"
    description = "+ where a polynomial in x is at least 0"
    icon = Intervals((0.2, 0.45, 0.7), starts_inside=True)
    on_line = True
    has_free_ends = True
    degree = Option(2, 1, 50, "The highest degree")

    @property
    def vc_dimension(self) -> float:
        return self.degree + 1

    def _growth(self, m: int) -> int | None:
        return cover(m, self.degree + 1)

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return is_along_x(hypothesis) and len(hypothesis.ends) <= self.degree

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.intervals import SignChangeSolver

        return SignChangeSolver(self.degree)

    def space(self, frame: Box) -> RootSpace:
        return RootSpace(frame, self.degree)

    def proof(self) -> SignChangeProof:
        return SignChangeProof(self.degree)
