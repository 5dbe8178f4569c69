"""Dudley classes: signs of the combinations of chosen monomials."""

from fractions import Fraction
from functools import cached_property

from pacgui.classes.base import HypothesisClass
from pacgui.classes.circle import Circles
from pacgui.classes.counts import cover
from pacgui.classes.options import MonomialsOption
from pacgui.classes.proofs.dudley import DudleyProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.polynomials import DudleySpace
from pacgui.geometry.exact import exact_point, substituted
from pacgui.geometry.monomials import CONSTANT, Powers, can_shift, degree_of, up_to_degree
from pacgui.geometry.points import Box, Points
from pacgui.geometry.regions import Algebraic, HalfPlane, Hypothesis, Intervals, Polynomial


class DudleyClass(HypothesisClass):
    """The functions form a vector space, and its dimension is d.

    Without the term 1, every function is 0 at the origin, which is therefore always +.
    """

    name = "dudley"
    title = "Dudley classes"
    description = "+ where a combination of chosen terms is at least 0"
    icon = Polynomial(2, tuple(map(Fraction, (-1, 0, 0, -12, 0, 9))))
    is_shape = is_compared = False
    terms = MonomialsOption(("1", "x^2", "y^2"), 4, "The monomials to combine. Their number is d.")

    @cached_property
    def powers(self) -> Powers:
        return DudleyClass.terms.powers(self.terms)

    @property
    def vc_dimension(self) -> float:
        return len(self.terms)

    @property
    def has_empty(self) -> bool:
        return CONSTANT in self.powers

    def _growth(self, m: int) -> int | None:
        """Cover counts strict signs. Without a constant term, values of 0 give further labelings."""
        return cover(m, len(self.terms)) if self.has_empty else super()._growth(m)

    def _spans(self, region: Algebraic) -> bool:
        return all(power in self.powers for power, coefficient in region.terms.items() if coefficient)

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return isinstance(hypothesis, Polynomial | HalfPlane) and self._spans(hypothesis)

    def _approximates(self, region: Hypothesis) -> bool:
        if isinstance(region, Intervals):  # a root at each end
            needed = [(0, i) if region.axis else (i, 0) for i in range(len(region.ends) + 1)]
            return set(needed) <= set(self.powers) or (region.starts_inside and not region.ends)
        return isinstance(region, Algebraic) and self._spans(region)

    @property
    def simpler_classes(self) -> tuple[HypothesisClass, ...]:
        return (Circles(),) if {*up_to_degree(1), (2, 0), (0, 2)} <= set(self.powers) else ()

    def carried(self, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis | None:
        """Shift along an axis where that keeps the terms, and otherwise stretch, which always does."""
        if not isinstance(hypothesis, Algebraic):
            return None
        origin, unit = [Fraction(0)] * 2, [Fraction(1)] * 2
        for axis, (old, new) in enumerate(zip(exact_point(start), exact_point(end), strict=True)):
            if can_shift(self.powers, axis):
                origin[axis] = old - new
            elif old * new > 0:
                unit[axis] = old / new
        moved = substituted(hypothesis.terms, (origin[0], origin[1]), (unit[0], unit[1]))
        return Polynomial.from_terms(degree_of(self.powers), moved)

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.polynomials.solver import PolynomialSolver

        return PolynomialSolver(self.powers)

    def space(self, frame: Box) -> DudleySpace:
        return DudleySpace(frame, self.powers)

    def proof(self) -> DudleyProof:
        return DudleyProof(self.powers)
