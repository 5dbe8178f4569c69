"""Signs of combinations of given monomials in x and y. The monomials 1, x and y make the half-planes.

`bounds` searches for the heaviest choice, `separation` decides whether a labeling is realizable, and `labelings` lists
all that are. The hypothesis that stands for a choice is the one of largest margin.

A choice's evidence is a polynomial that makes it. The zero polynomial says + everywhere, but without a constant term
there may be none that says − everywhere.
"""

from contextlib import suppress
from fractions import Fraction
from typing import cast

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.budgeting import positive_weight
from pacgui.classes.solvers.exact.coordinates import exact_coordinates
from pacgui.classes.solvers.half_plane_circle.circle import CircleSolver
from pacgui.classes.solvers.half_plane_circle.half_plane import HalfPlaneSolver
from pacgui.classes.solvers.polynomials.bounds import Bounds
from pacgui.classes.solvers.polynomials.labelings import independent_columns, sign_patterns
from pacgui.classes.solvers.polynomials.max_margin import max_margin
from pacgui.classes.solvers.polynomials.monomials import Lift, OutOfWork
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.geometry.monomials import CONSTANT, Powers, degree_of, up_to_degree
from pacgui.geometry.points import Ints, Mask, Points
from pacgui.geometry.regions import Algebraic, Empty, Hypothesis, Polynomial
from pacgui.work import FRAME_WORK, UNLIMITED_WORK, Budget, Stop, Stopped


class PolynomialSolver(Solver):
    def __init__(self, powers: Powers) -> None:
        self._powers, self._has_constant = powers, CONSTANT in powers
        self._is_linear = powers == up_to_degree(1)
        self._half_planes = HalfPlaneSolver()
        if self._is_linear:
            self.listing_limit = self._half_planes.listing_limit
            self.counting_limit = self._half_planes.counting_limit

    def _lift(self, sites: Sites) -> Lift:
        lifts = sites.prepared(_lift_cache)
        if self._powers not in lifts:
            lifts[self._powers] = Lift(sites.points, sites.prepared(exact_coordinates), self._powers)
        return lifts[self._powers]

    def _subclasses(self) -> list[Solver]:
        """Return solvers for smaller classes, whose fits are a good start. That for conics tries the other two."""
        powers, linear, quadratic = set(self._powers), set(up_to_degree(1)), up_to_degree(2)
        if powers > set(quadratic):
            return [PolynomialSolver(quadratic)]
        needs = ((self._half_planes, linear), (CircleSolver(), linear | {(2, 0), (0, 2)}))
        return [solver for solver, needed in needs if needed <= powers]

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        if self._is_linear:
            return self._half_planes.search(sites, weights, budget)
        if self._has_constant and not (weights > 0).any():
            return Choice(np.zeros(len(sites), dtype=np.bool_), 0)
        if not (weights < 0).any():
            return Choice(np.ones(len(sites), dtype=np.bool_), positive_weight(weights))
        lift = self._lift(sites)
        weights = lift.merge_twins(weights)
        bounds = Bounds(sites, lift, weights)
        with suppress(OutOfWork):
            bounds.narrow(self._subclasses(), budget)
        return Choice(bounds.inside, positive_weight(weights) - bounds.lower_bound, bounds.coefficients)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        if self._has_constant and not choice.inside.any():
            return Empty()
        if self._is_linear:
            return Polynomial.from_terms(1, cast(Algebraic, self._half_planes.place(sites, choice, tie_rule)).terms)
        if choice.inside.all():
            return Polynomial.from_terms(degree_of(self._powers), {CONSTANT: Fraction(self._has_constant)})
        lift = self._lift(sites)
        rows = lift.monomials * np.where(choice.inside, 1, -1)
        direction, _ = max_margin(rows, self._powers, Budget.of(UNLIMITED_WORK))
        with suppress(OutOfWork):
            widest = lift.to_integers(direction) if direction.any() else None
            if widest and np.array_equal(lift.inside(widest, Budget.of(FRAME_WORK)), choice.inside):
                return lift.polynomial(widest)
        return lift.polynomial(choice.evidence)

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        if self._is_linear:
            return self._half_planes.realize(sites, positive, stop)
        if positive.all() or (self._has_constant and not positive.any()):
            return Choice(positive, int(positive.sum()))
        budget = Budget.of(UNLIMITED_WORK, stop)
        try:
            found = separate(self._lift(sites), np.arange(len(sites)), np.where(positive, 1, -1), budget)
        except OutOfWork:
            raise Stopped from None
        return None if isinstance(found, InfeasibleSubsystem) else Choice(positive, int(positive.sum()), found)

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        if self._is_linear:
            return self._half_planes.labelings(sites, stop)
        if self.shatters(sites, stop):
            return np.arange(1 << len(sites))
        return sign_patterns(self._lift(sites).rows(range(len(sites))), stop)

    def count_labelings(self, sites: Sites, stop: Stop) -> int:
        return self._half_planes.count_labelings(sites, stop) if self._is_linear else len(self.labelings(sites, stop))

    def shatters(self, sites: Sites, stop: Stop) -> bool:
        """Sites are shattered exactly when their rows of monomials are independent."""
        if not 0 < len(sites) <= len(self._powers):
            return not len(sites)
        return len(independent_columns(self._lift(sites).rows(range(len(sites))))) == len(sites)

    def warm_up(self) -> None:
        self._half_planes.warm_up()
        super().warm_up()
        if not self._is_linear:
            CircleSolver().warm_up()
            points = np.column_stack([np.arange(20.0), np.zeros(20)])  # enough mistakes for conics to need boxes
            line = Sites.of(points)
            for powers in (up_to_degree(2), up_to_degree(3)):  # for boxes, and for hitting sets
                PolynomialSolver(powers).search(line, np.resize([1, -1], len(line)), Budget.of(FRAME_WORK))
            self.labelings(Sites.of(points[:12]), Stop())


def _lift_cache(_points: Points) -> dict[Powers, Lift]:
    """Return the empty cache in which sites keep their lift to each set of monomials."""
    return {}
