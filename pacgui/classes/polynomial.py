"""Signs of polynomials in x and y."""

import math
from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.circle import Circles
from pacgui.classes.counts import cover
from pacgui.classes.options import Option
from pacgui.classes.proofs.plane import PolynomialProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.polynomials import PolynomialSpace
from pacgui.geometry.monomials import up_to_degree
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Algebraic, HalfPlane, Hypothesis, Intervals, Polynomial


class Polynomials(HypothesisClass):
    name = "polynomial"
    title = "Polynomials"
    description = "+ where a polynomial in x and y is at least 0"
    icon = Polynomial(2, tuple(map(Fraction, (-1, 3, 1, -3, 0, 0))))
    is_shape = False
    has_free_ends = True
    degree = Option(2, 1, 4, "The highest degree")

    @property
    def vc_dimension(self) -> float:
        return math.comb(self.degree + 2, 2)

    def _growth(self, m: int) -> int | None:
        return cover(m, int(self.vc_dimension))

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        if isinstance(hypothesis, Polynomial):
            return hypothesis.degree <= self.degree
        return isinstance(hypothesis, HalfPlane)

    def _approximates(self, region: Hypothesis) -> bool:
        if isinstance(region, Algebraic):
            return all(i + j <= self.degree for (i, j), coefficient in region.terms.items() if coefficient)
        return isinstance(region, Intervals) and len(region.ends) <= self.degree

    @property
    def simpler_classes(self) -> tuple[HypothesisClass, ...]:
        return (Circles(),) if self.degree >= 2 else ()

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.polynomials.solver import PolynomialSolver

        return PolynomialSolver(up_to_degree(self.degree))

    def space(self, frame: Box) -> PolynomialSpace:
        return PolynomialSpace(frame, up_to_degree(self.degree))

    def proof(self) -> PolynomialProof:
        return PolynomialProof(self.degree)
