"""The cheapest polynomial with up to six monomials: branch and bound on the coefficients, with an exact finish.

Idea. `boxes` drops nearly all the coefficients. In general position that is the whole proof, since the undecided sites
of a small enough box can all be right at once. But four collinear sites with alternating labels cost every conic a
mistake, and stay undecided in each box that holds a conic through their line. So whenever a box is stuck or slow, the
largest one around it whose undecided sites lie on one curve is finished exactly:

1. The least cost of those sites, taken alone, adds to its bound. This is a smaller problem, which the same search
   solves in a basis of its own. The answer is kept as a lemma, since many boxes along the curve need it.
2. If that does not drop the box, a linear program seeks a polynomial that has this least cost, and gets right all that
   the whole box does. If the curve is in the box there is one: move the curve a little.
3. Otherwise the hitting set search tries every cheap enough set of mistakes among the undecided sites.

Floats only choose which box to finish. All three steps are valid for any box.

Invariant. Some polynomial costs at most `limit`: `best`, unless the caller lowered it last. When `run` returns True, no
polynomial costs less.
"""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from pacgui.classes.solvers.budgeting import portion, positive_weight, work_left
from pacgui.classes.solvers.polynomials.basis import even_basis
from pacgui.classes.solvers.polynomials.boxes import AXES, Stack, explore
from pacgui.classes.solvers.polynomials.infeasible_subsystems import HittingSetSearch
from pacgui.classes.solvers.polynomials.monomials import Coefficients, Lift, OutOfWork, pay
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.geometry.points import Floats, Ints
from pacgui.work import Budget

MAX_TERMS = AXES + 1
_FACE_WORK, _LOOK_WORK, _FINISH_WORK = 15_000, 30_000, 200_000
_PAUSE_WORK, _TRY_WORK = 4_000_000, 10_000_000
_MAX_ON_CURVE = 2048  # sites; testing more would take longer than the cuts between two pauses
_DEPENDENT = 1e-7  # rows count as dependent if a combination is this small. It affects the time alone.


class _Optimum(NamedTuple):
    cost: int
    mistakes: Ints


class CoefficientSearch:
    """A search for polynomials that cost less than a limit on some sites. It can be paused and run again."""

    def __init__(
        self,
        lift: Lift,
        sites: Ints,
        weights: Ints,
        fit: Coefficients | None,
        budget: Budget,
        solved: dict[bytes, _Optimum] | None = None,
    ) -> None:
        """`sites` are in increasing order, and have weights other than 0. Raises OutOfWork."""
        self._lift, self._weights, self._solved = lift, weights, {} if solved is None else solved
        self._basis = even_basis(lift, sites, fit, budget)
        varies = self._basis.table.any(axis=0)  # where all the monomials vanish, every polynomial says +
        self._sites, self._fixed_cost = sites[varies], positive_weight(-weights[sites[~varies]])
        self._margins = np.zeros((MAX_TERMS, len(self._sites)), dtype=np.int64)
        self._margins[: len(self._basis.table)] = self._basis.table[:, varies] * np.sign(weights[self._sites])
        self._stack = Stack.empty(np.abs(weights[self._sites]))
        self._stack.limit[0] = self._stack.costs.sum() + 1
        self.best: Coefficients = []
        # The zero polynomial, which says + everywhere, is on no face of the cube.
        self._offer([0] * len(lift), positive_weight(-weights[self._sites]))
        self._faces = [(axis, sign) for axis in range(len(self._basis.table)) for sign in (1, -1)]
        self._faces.sort(key=lambda face: -int(self._stack.costs @ (face[1] * self._margins[face[0]] < 0)))
        self._depth, self._is_stuck = -1, False

    @property
    def limit(self) -> int:
        return int(self._stack.limit[0]) + self._fixed_cost

    def lower_limit(self, cost: int) -> None:
        """Learn of a polynomial with this cost."""
        self._stack.limit[0] = min(cost, self.limit) - self._fixed_cost

    def run(self, budget: Budget) -> bool:
        """Search on, and return whether the search is complete."""
        try:
            while self._depth >= 0 or self._faces:
                if self._depth < 0:
                    pay(budget, _FACE_WORK)
                    self._face = axis, sign = self._faces.pop()
                    self._stack.start(sign * self._margins[axis], np.delete(self._margins, axis, axis=0))
                    self._depth = 0
                if not self._is_stuck:
                    self._explore(budget)
                if self._depth >= 0:
                    self._finish_largest(budget)
        except OutOfWork:
            return False
        return True

    def _explore(self, budget: Budget) -> None:
        """Cut boxes until the face is done, a box is stuck, or it is time to look for boxes that are slow."""
        limit = self.limit
        with portion(budget, 0, min(work_left(budget), _PAUSE_WORK)) as part:
            self._is_stuck, self._depth = explore(self._stack, self._depth, part)
        self._stack.boxes["age"] += 1
        if self.limit < limit:
            self.best = self._basis.combination(self._on_face(self._stack.best)[: len(self._basis.table)])

    def _on_face(self, point: Floats) -> Floats:
        axis, sign = self._face
        return np.concatenate([point[:axis], [sign], point[axis:]])

    def _offer(self, coefficients: Coefficients, cost: int) -> None:
        """Keep a polynomial if it is below the limit. `cost` is at least its cost on the sites that vary."""
        if cost < self._stack.limit[0]:
            self.best, self._stack.limit[0] = coefficients, cost

    def _finish_largest(self, budget: Budget) -> None:
        """Finish the largest stuck or slow box whose undecided sites lie on one curve, and a stuck one in any case."""
        pay(budget, _LOOK_WORK)
        boxes = self._stack.boxes
        depths = range(self._depth + 1 if self._is_stuck else int((boxes["age"][: self._depth + 1] > 1).sum()))
        if depths and self._is_on_curve(depths[-1]):
            for depth in depths[bisect_left(depths, True, key=self._is_on_curve) :]:
                if not boxes[depth]["is_tried"]:
                    with portion(budget, 0, min(work_left(budget), _TRY_WORK)) as part:
                        if self._finish(depth, budget, part):
                            return
                    boxes["is_tried"][boxes["count"] == boxes[depth]["count"]] = 1
        if self._is_stuck and not self._finish(self._depth, budget, budget):
            raise OutOfWork

    def _is_on_curve(self, depth: int) -> bool:
        if len(columns := self._stack.undecided(depth)) > _MAX_ON_CURVE:
            return False
        rows = self._margins[: len(self._basis.table), columns]
        return bool(np.linalg.matrix_rank(rows, rtol=_DEPENDENT) < len(rows))

    def _finish(self, depth: int, budget: Budget, last_resort: Budget) -> bool:
        """Settle a box and pop it, or return False if the budget for the hitting set search does not last."""
        pay(budget, _FINISH_WORK)
        box, columns = self._stack.boxes[depth], self._stack.undecided(depth)
        dependent = columns[_are_dependent(self._margins[:, columns])]
        alone = self._optimum_alone(self._sites[dependent], budget)
        if alone.cost:
            self._stack.add_lemma(dependent, alone.cost, depth)
        if box["bound"] >= self._stack.limit[0]:  # perhaps by conflicts, which need not hold in any larger box
            self._is_stuck, self._depth = False, depth - 1
            return True
        # A decided site's margin is so far from 0 that floats give its sign.
        is_right = np.einsum("i,in->n", self._on_face(box["center"]), self._margins) > 0
        is_right[columns] = False
        undecided, right, wrong_cost = self._sites[columns], self._sites[is_right], int(box["wrong"])
        wanted = np.union1d(right, np.setdiff1d(undecided, alone.mistakes))
        if not isinstance(found := separate(self._lift, wanted, self._weights, budget), InfeasibleSubsystem):
            self._offer(found, wrong_cost + alone.cost)
        else:
            search = HittingSetSearch(self._lift, undecided, self._weights, alone.cost, required=right)
            for coefficients, cost in search.fits(int(self._stack.limit[0]) - wrong_cost - 1, last_resort):
                self._offer(coefficients, wrong_cost + cost)
            if not search.is_complete:
                return False
        # Steps 2 and 3 used only which sites are right, wrong and undecided, so they settle larger boxes with the same.
        self._is_stuck, self._depth = False, depth - int(box["idle_cuts"]) - 1
        return True

    def _optimum_alone(self, sites: Ints, budget: Budget) -> _Optimum:
        """Return the optimum on some of the sites. If they are all the sites, claim only that it is 0 or more."""
        if not 0 < len(sites) < len(self._sites):
            return _Optimum(0, sites[:0])
        if (key := sites.tobytes()) not in self._solved:
            search = CoefficientSearch(self._lift, sites, self._weights, None, budget, self._solved)
            if not search.run(budget):
                raise OutOfWork
            values = self._lift.values(search.best, sites, budget)
            mistakes = [site for site, value in values if (value >= 0) != (self._weights[site] > 0)]
            self._solved[key] = _Optimum(search.limit, np.array(mistakes, dtype=np.int64))
        return self._solved[key]


def _are_dependent(columns: Ints) -> Ints:
    """Return which columns are nearly combinations of the others: those whose leverage is below 1."""
    _, sizes, axes = np.linalg.svd(columns, full_matrices=False)
    leverages = (axes[sizes > _DEPENDENT * sizes.max(initial=0)] ** 2).sum(axis=0)
    return np.flatnonzero(leverages < 1 - _DEPENDENT)
