"""An upper and a lower bound on the least *cost* of a polynomial: the total size of the weights on its mistakes.

Idea. A separable sample is a linear program, and is always solved. On any other, the upper bound is the best of
logistic regression and of smaller classes, improved by local search. One of two exact searches then closes the gap:

- with up to six monomials, branch and bound on the coefficients, which is exponential in the number of monomials;
- with more, the hitting set search, which is exponential in the number of mistakes.

If the budget is too small for that, the lower bound comes from a packing of infeasible subsystems, or from the same
exact search in disjoint parts of the sites.

Invariant. lower_bound ≤ the least cost ≤ cost, and `coefficients` has that cost in exact arithmetic.
"""

from contextlib import suppress
from typing import cast

import numpy as np

from pacgui.classes.solvers.base import Sites, Solver
from pacgui.classes.solvers.budgeting import minimum_work, portion, positive_weight, subsample, work_left
from pacgui.classes.solvers.local_search import local_search
from pacgui.classes.solvers.polynomials.coefficient_search import MAX_TERMS, CoefficientSearch
from pacgui.classes.solvers.polynomials.infeasible_subsystems import MAX_BRANCHED_SITES, HittingSetSearch, packing_bound
from pacgui.classes.solvers.polynomials.monomials import Coefficients, Lift, OutOfWork
from pacgui.classes.solvers.polynomials.parts import bound_by_parts
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.geometry.regions import Algebraic
from pacgui.work import DEFAULT_WORK, FRAME_WORK, UNLIMITED_WORK, Budget

_FEW_MISTAKES = 16  # with more, the hitting set search is unlikely to end
# With so few, it is about as quick as boxes, and ten times quicker while the kernels run as plain Python.
_QUICK_MISTAKES, _QUICK_WORK = 5, 6_000_000
_BOX_WORK_PER_SITE = 65_000  # with less, the search of boxes is unlikely to end
_FIRST_TURN_WORK, _ANNEALING_WORK, _LONG_ANNEALING_WORK = 40_000, 6000, 4_000_000  # per site
_REGRESSION_SITES, _NEWTON_STEPS, _RIDGE = 2000, 6, 1e-9


def _break_ties(weights: Ints) -> tuple[Ints, int]:
    """Return the weights times 2^bits, less a penalty for being inside, and the bits: all that an int64 can spare.

    The penalties add up to less than 2^bits, and fall steeply from site to site. Of two equally heavy choices, the one
    without the first sites on which they differ is now heavier, so a fit does not flicker as another point is dragged.
    """
    count = len(weights)
    bits = max(61 - int(np.abs(weights).sum()).bit_length(), 0)
    largest = min(bits - count.bit_length(), count)
    penalties = np.exp2(np.arange(count, 0, -1) * (largest / count)).astype(np.int64) if largest > 0 else 0
    return (weights << bits) - penalties * (weights != 0), bits


def _constant(value: int, lift: Lift) -> Coefficients:
    return [value] + [0] * (len(lift) - 1)


class Bounds:
    """The cheapest polynomial so far, and a lower bound on the cost of any."""

    def __init__(self, sites: Sites, lift: Lift, weights: Ints) -> None:
        self._sites, self._lift, self._weights = sites, lift, weights
        self._ranked, self._tie_bits = _break_ties(weights)
        self.coefficients, self.inside = _constant(int(lift.has_constant), lift), np.ones(len(sites), dtype=np.bool_)
        self.cost, self.lower_bound = positive_weight(-weights), 0
        if lift.has_constant:
            self._keep(_constant(-1, lift), ~self.inside)

    def narrow(self, subclasses: list[Solver], budget: Budget) -> None:
        """Improve both bounds, by the cheapest methods first, until they meet. Raises OutOfWork."""
        lift, weights, least_work = self._lift, self._weights, minimum_work(self._sites) // 2
        unlimited = Budget(np.array([UNLIMITED_WORK]), budget.stop)
        found = separate(lift, np.flatnonzero(weights), weights, unlimited)
        if not isinstance(found, InfeasibleSubsystem):
            self._keep(found, weights > 0 if weights.all() else lift.inside(found, unlimited))
            return
        self.lower_bound = int(np.abs(weights[found.sites]).min())
        self._try(lift.to_integers(self._regression()), budget)
        uses_boxes = len(lift) <= MAX_TERMS and work_left(budget) > _BOX_WORK_PER_SITE * len(weights)
        if uses_boxes:
            with portion(budget, 0.6) as part, suppress(OutOfWork):
                self._branch_on_coefficients(part)
        else:  # a short local search and a few frames of exact search settle most small samples
            self._anneal(max(min(work_left(budget) // 4, 4000 * len(lift) * len(weights)), least_work), budget)
            if self._wrong().sum() <= _FEW_MISTAKES:
                self._branch_on_mistakes(min(work_left(budget) * 3 // 5, 5 * FRAME_WORK), budget)
        for simpler in subclasses:
            if self._has_gap(budget):
                self._try_subclass(simpler, budget)
        if self._has_gap(budget) and not uses_boxes:
            work = min(work_left(budget) // 4, _LONG_ANNEALING_WORK * len(weights), DEFAULT_WORK)
            self._anneal(max(work, least_work), budget)
        if self._has_gap(budget):
            with portion(budget, 0.9) as part:
                self.lower_bound = max(self.lower_bound, packing_bound(lift, weights, self._wrong(), part))
        if self._has_gap(budget):
            with portion(budget, 0.2 if self._wrong().sum() <= _FEW_MISTAKES else 1) as part:
                by_parts = bound_by_parts(lift, weights, self.coefficients, self._wrong(), part)
            self.lower_bound = max(self.lower_bound, by_parts)
        if self._has_gap(budget) and self._wrong().sum() <= 2 * _FEW_MISTAKES:
            self._branch_on_mistakes(work_left(budget), budget)

    def _branch_on_coefficients(self, budget: Budget) -> None:
        """Close the gap if the budget lasts. A better fit makes that quicker, so local search gets turns as well."""
        count = len(self._weights)
        self._anneal(min(work_left(budget) // 8, _ANNEALING_WORK * count), budget)
        if self._wrong().sum() <= _QUICK_MISTAKES and self._branch_on_mistakes(_QUICK_WORK, budget):
            return
        search = CoefficientSearch(self._lift, np.flatnonzero(self._weights), self._ranked, self.coefficients, budget)
        work = _FIRST_TURN_WORK * count
        while work_left(budget):
            search.lower_limit(self._ranked_cost())
            with portion(budget, 0, min(work, work_left(budget))) as turn:
                is_complete = search.run(turn)
            if search.limit < self._ranked_cost():
                self._try(search.best, budget)
            if is_complete:
                # A choice's penalties add up to less than 2^bits, so dividing by that and rounding up removes them.
                heaviest = -((search.limit - positive_weight(self._ranked)) >> self._tie_bits)
                self.lower_bound = positive_weight(self._weights) - heaviest
                return
            work = min(3 * work, work_left(budget))
            self._anneal(work // 8, budget)
            # Where coordinates differ vastly in size, boxes decide little, and hitting sets are quicker.
            is_worth_a_turn = work > FRAME_WORK // 2 and self._wrong().sum() <= _FEW_MISTAKES // 2
            if is_worth_a_turn and self._branch_on_mistakes(work // 2, budget):
                return

    def _branch_on_mistakes(self, work: int, budget: Budget) -> bool:
        """Search for a minimum hitting set, with at most this much work. Return whether that closed the gap."""
        if np.count_nonzero(self._weights) > MAX_BRANCHED_SITES:
            return False
        search = HittingSetSearch(self._lift, np.flatnonzero(self._weights), self._weights, self.lower_bound)
        with portion(budget, 0, min(work, work_left(budget))) as part:
            for coefficients, _ in search.fits(self.cost, part):
                self._try(coefficients, part)
        self.lower_bound = search.lower_bound
        return search.is_complete

    def _ranked_cost(self) -> int:
        return positive_weight(self._ranked) - int(self._ranked @ self.inside)

    def _wrong(self) -> Mask:
        return np.where(self.inside, self._weights < 0, self._weights > 0)

    def _has_gap(self, budget: Budget) -> bool:
        return self.lower_bound < self.cost and not budget.stop[0]

    def _keep(self, coefficients: Coefficients, inside: Mask) -> None:
        """Keep the cheaper choice."""
        if self._ranked @ inside > self._ranked @ self.inside:
            self.coefficients, self.inside = coefficients, inside
            self.cost = positive_weight(self._weights) - int(self._weights @ inside)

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
        with portion(budget, 0, work) as part:
            sides = local_search(lift.scaled, self._weights, start[None], lift.degree, part, kept_rows=lift.kept_rows)
        self._try(lift.to_integers(sides[0]), budget)

    def _try_subclass(self, simpler: Solver, budget: Budget) -> None:
        """Try the best hypothesis of a smaller class."""
        with portion(budget, 0.1, minimum_work(self._sites) // 2) as part:
            choice = simpler.search(self._sites, self._weights, part)
        if positive_weight(self._weights) - self._weights[choice.inside].sum() < self.cost:
            region = cast(Algebraic, simpler.place(self._sites, choice, "balanced"))
            self._keep(self._lift.of_terms(region.terms), choice.inside)
