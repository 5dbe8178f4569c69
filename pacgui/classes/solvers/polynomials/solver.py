"""Signs of combinations of given monomials in x and y. The monomials 1, x and y make the half-planes.

Idea. A separable sample is a linear program, and is always solved. On any other, the search narrows two bounds on the
least *cost*, the total size of the weights on the mistakes. The upper bound is the best of logistic regression,
half-planes and circles, improved by local search. The lower bound comes from infeasible subsystems: first a packing,
and then minimum hitting sets, in disjoint parts of the sites and in all of them.

Invariant. lower_bound ≤ the least cost ≤ cost, and `coefficients` has that cost in exact arithmetic.

Cost. Exponential in the number of mistakes, so the bounds meet only when mistakes are few.

A choice's evidence is a polynomial that makes it. The zero polynomial says + everywhere, but without a constant term
there may be none that says − everywhere.
"""

from collections import deque
from contextlib import suppress
from fractions import Fraction
from typing import cast

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.budgeting import minimum_work, portion, positive_weight, shuffled, subsample, work_left
from pacgui.classes.solvers.exact.coordinates import exact_coordinates
from pacgui.classes.solvers.half_plane_circle.circle import CircleSolver
from pacgui.classes.solvers.half_plane_circle.half_plane import HalfPlaneSolver
from pacgui.classes.solvers.local_search import local_search
from pacgui.classes.solvers.polynomials.infeasible_subsystems import HittingSetSearch, packing_bound
from pacgui.classes.solvers.polynomials.labelings import rank, sign_patterns
from pacgui.classes.solvers.polynomials.max_margin import max_margin
from pacgui.classes.solvers.polynomials.monomials import Coefficients, Lift, OutOfWork
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.geometry.monomials import CONSTANT, Powers, degree_of, up_to_degree
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Algebraic, Empty, Hypothesis, Polynomial
from pacgui.work import DEFAULT_WORK, FRAME_WORK, UNLIMITED_WORK, Budget, Stop, Stopped

_FEW_MISTAKES = 16  # with more, the hitting set search is unlikely to end
_MAX_BRANCHED_SITES = 4096
_PART_WORK = 2_000_000  # the least that proves anything about a part
_LINEAR = up_to_degree(1)
_ROUND = (*_LINEAR, (2, 0), (0, 2))  # the monomials of a circle
_REGRESSION_SITES, _NEWTON_STEPS, _RIDGE = 2000, 6, 1e-9


class PolynomialSolver(Solver):
    def __init__(self, powers: Powers) -> None:
        self._powers, self._has_constant = powers, CONSTANT in powers
        self._is_linear = powers == _LINEAR
        self._half_planes = HalfPlaneSolver()
        if self._is_linear:
            self.listing_limit = self._half_planes.listing_limit
            self.counting_limit = self._half_planes.counting_limit

    def _lift(self, sites: Sites) -> Lift:
        lifts = sites.prepared(_lift_cache)
        if self._powers not in lifts:
            lifts[self._powers] = Lift(sites.points, sites.prepared(exact_coordinates), self._powers)
        return lifts[self._powers]

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        if self._is_linear:
            return self._half_planes.search(sites, weights, budget)
        if self._has_constant and not (weights > 0).any():
            return Choice(np.zeros(len(sites), dtype=np.bool_), 0)
        if not (weights < 0).any():
            return Choice(np.ones(len(sites), dtype=np.bool_), positive_weight(weights))
        bounds = _Bounds(sites, self._lift(sites), weights)
        with suppress(OutOfWork):
            bounds.narrow(budget)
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
        return rank(self._lift(sites).rows(range(len(sites)))) == len(sites)

    def warm_up(self) -> None:
        self._half_planes.warm_up()
        super().warm_up()
        if not self._is_linear:
            CircleSolver().warm_up()
            line = Sites.of(np.column_stack([np.arange(12.0), np.zeros(12)]))
            self.search(line, np.resize([1, -1], len(line)), Budget.of(FRAME_WORK))
            self.labelings(line, Stop())


def _lift_cache(_points: Points) -> dict[Powers, Lift]:
    """Return the empty cache in which sites keep their lift to each set of monomials."""
    return {}


def _constant(value: int, lift: Lift) -> Coefficients:
    return [value] + [0] * (len(lift) - 1)


class _Bounds:
    """The cheapest polynomial so far, and a lower bound on the cost of any."""

    def __init__(self, sites: Sites, lift: Lift, weights: Ints) -> None:
        self._sites, self._lift, self._weights = sites, lift, weights
        self.coefficients, self.inside = _constant(int(lift.has_constant), lift), np.ones(len(sites), dtype=np.bool_)
        self.cost, self.lower_bound = positive_weight(-weights), 0
        if lift.has_constant:
            self._keep(_constant(-1, lift), ~self.inside)

    def narrow(self, budget: Budget) -> None:
        """Improve both bounds, by the cheapest methods first, until they meet. Raises OutOfWork."""
        lift, weights = self._lift, self._weights
        unlimited = Budget(np.array([UNLIMITED_WORK]), budget.stop)
        found = separate(lift, np.flatnonzero(weights), weights, unlimited)
        if not isinstance(found, InfeasibleSubsystem):
            self._keep(found, weights > 0 if weights.all() else lift.inside(found, unlimited))
            return
        self.lower_bound = int(np.abs(weights[found.sites]).min())
        self._try(lift.to_integers(self._regression()), budget)
        # A short local search and a few frames of exact search settle most small samples.
        self._anneal(min(work_left(budget) // 4, 4000 * len(lift) * len(weights)), budget)
        if self._wrong().sum() <= _FEW_MISTAKES:
            with portion(budget, min(0.6, 5 * FRAME_WORK / (work_left(budget) + 1))) as part:
                self._branch(part)
        for simpler, needed in ((HalfPlaneSolver(), _LINEAR), (CircleSolver(), _ROUND)):
            if self._has_gap(budget) and set(needed) <= set(lift.powers):
                self._try_subclass(simpler, budget)
        if self._has_gap(budget):
            self._anneal(min(work_left(budget) // 4, DEFAULT_WORK), budget)
            with portion(budget, 0.9) as part:
                self.lower_bound = max(self.lower_bound, packing_bound(lift, weights, self._wrong(), part))
        for parts in self._part_counts():
            if self._has_gap(budget) and work_left(budget) > parts * _PART_WORK:
                self._bound_by_parts(parts, budget)
        if self._has_gap(budget) and self._wrong().sum() <= 2 * _FEW_MISTAKES:
            self._branch(budget)

    def _wrong(self) -> Mask:
        return np.where(self.inside, self._weights < 0, self._weights > 0)

    def _has_gap(self, budget: Budget) -> bool:
        return self.lower_bound < self.cost and not budget.stop[0]

    def _keep(self, coefficients: Coefficients, inside: Mask) -> None:
        """Keep the cheaper choice, and among equals the one without the first site on which they differ."""
        cost = positive_weight(self._weights) - int(self._weights[inside].sum())
        if cost < self.cost or (cost == self.cost and self.inside[(inside != self.inside).argmax()]):
            self.coefficients, self.inside, self.cost = coefficients, inside, cost

    def _try(self, coefficients: Coefficients, budget: Budget) -> None:
        with portion(budget, 0.2, minimum_work(self._sites)) as part, suppress(OutOfWork):
            self._keep(coefficients, self._lift.inside(coefficients, part))

    def _regression(self) -> Floats:
        """Return the logistic regression of the labels on the monomials, by a few steps of Newton's method."""
        kept, estimates = subsample(self._weights, _REGRESSION_SITES)
        monomials, sizes = self._lift.monomials[:, kept], np.abs(estimates) / np.abs(estimates).sum()
        fit = np.zeros(len(monomials))
        for _ in range(_NEWTON_STEPS):
            predictions = np.tanh(fit @ monomials / 2)
            hessian = np.einsum("in,jn->ij", monomials * (sizes * (1 - predictions**2) / 2), monomials)
            gradient = monomials @ (sizes * (np.sign(estimates) - predictions))
            fit += np.linalg.solve(hessian + _RIDGE * np.eye(len(fit)), gradient)
        return fit if fit.any() else fit + 1

    def _anneal(self, work: int, budget: Budget) -> None:
        lift = self._lift
        start = lift.to_floats(self.coefficients) if any(self.coefficients) else self._regression()
        if len(lift) == 1:  # there is nowhere to walk, and only the other sign to try
            self._try(lift.to_integers(-start), budget)
            return
        with portion(budget, 0, max(work, minimum_work(self._sites) // 2)) as part:
            sides = local_search(lift.scaled, self._weights, start[None], lift.degree, part, kept_rows=lift.kept_rows)
        self._try(lift.to_integers(sides[0]), budget)

    def _try_subclass(self, simpler: Solver, budget: Budget) -> None:
        """Try the best hypothesis of a smaller class."""
        with portion(budget, 0.1, minimum_work(self._sites) // 2) as part:
            choice = simpler.search(self._sites, self._weights, part)
        if positive_weight(self._weights) - self._weights[choice.inside].sum() < self.cost:
            region = cast(Algebraic, simpler.place(self._sites, choice, "balanced"))
            self._keep(self._lift.of_terms(region.terms), choice.inside)

    def _branch(self, budget: Budget) -> None:
        """Search for a minimum hitting set, which closes the gap if the budget lasts."""
        if np.count_nonzero(self._weights) <= _MAX_BRANCHED_SITES:
            search = HittingSetSearch(self._lift, np.flatnonzero(self._weights), self._weights, self.lower_bound)
            for coefficients in search.fits(self.cost, budget):
                self._try(coefficients, budget)
            self.lower_bound = search.lower_bound

    def _part_counts(self) -> list[int]:
        """Return decreasing numbers of parts, for 4, 7, … mistakes in each, up to as many as can be proven."""
        mistakes = int(self._wrong().sum())
        counts = {-(-mistakes // each) for each in range(4, _FEW_MISTAKES + 1, 3)}
        fewest = max(2, int(np.count_nonzero(self._weights)) // _MAX_BRANCHED_SITES)
        return sorted((count for count in counts if count >= fewest), reverse=True)

    def _bound_by_parts(self, count: int, budget: Budget) -> None:
        """Add up the lower bounds of disjoint parts, which share the known mistakes evenly."""
        wrong = self._wrong()
        total = 0
        ordered = np.concatenate([shuffled(np.flatnonzero(group)) for group in (wrong, ~wrong & (self._weights != 0))])
        for number in range(count):
            sites = np.sort(ordered[number::count])
            search = HittingSetSearch(self._lift, sites, self._weights)
            with portion(budget, 1 / (count - number)) as part:
                deque(search.fits(int(np.abs(self._weights[sites[wrong[sites]]]).sum()), part), maxlen=0)
            total += search.lower_bound
            if budget.stop[0]:
                break
        self.lower_bound = max(self.lower_bound, total)
