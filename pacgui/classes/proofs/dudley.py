"""Combinations of p monomials. Some p points have independent rows of monomials, and no p + 1 points do."""

from itertools import product

import numpy as np

from pacgui.classes.proofs.base import FiniteProof, Reason
from pacgui.classes.proofs.figures import dependence
from pacgui.geometry.monomials import Powers
from pacgui.geometry.points import Mask, Points
from pacgui.words import counted

_GRID = (0.1, 0.3, 0.5, 0.7, 0.9)  # no polynomial up to degree 4 is 0 on a whole grid of 5 by 5
_ALL_VANISH = "Every term is 0 at this point, so every combination is 0 there, which counts as +."


class DudleyProof(FiniteProof):
    picture = "lifting"

    def __init__(self, powers: Powers) -> None:
        self.powers, count = powers, len(powers)
        self.why_shattered = (
            f"With {count} terms there are {count} coefficients to choose. On these points they can give any "
            f"{count} values: +1 at each + and −1 at each −."
            if count > 1
            else "The term is not 0 at this point, so its coefficient can give it either sign."
        )
        self.why_no_more = (
            f"With only {counted(count, 'coefficient')}, the values at {count + 1} points obey a relation "
            "Σ λᵢ f(xᵢ) = 0, with some λᵢ < 0. Label those points − and the others +: these signs would make the "
            "sum positive."
        )

    def layout(self, size: int) -> Points:
        """Take again and again the grid point whose row is farthest from the span of the rows so far."""
        grid = np.array(list(product(_GRID, repeat=2)))
        rows = np.prod(grid[:, None] ** np.array(self.powers), axis=2)
        picked = []
        for _ in range(size):
            lengths = np.linalg.norm(rows, axis=1)
            picked.append(int((lengths / lengths.max()).round(6).argmax()))
            direction = rows[picked[-1]] / lengths[picked[-1]]
            rows = rows - np.outer(rows @ direction, direction)
        return grid[sorted(picked)]

    def refute(self, points: Points) -> Mask:
        weights = dependence(points, self.powers)
        assert weights is not None, "more vectors than dimensions are dependent"
        sign = 1 if min(weights) < 0 else -1  # the argument needs a −
        return np.array([sign * weight >= 0 for weight in weights])

    def explain(self, points: Points, positive: Mask) -> Reason:
        """A minimal obstruction is a minimal dependent set, labeled by the signs of its weights (Motzkin)."""
        if len(points) == 1:
            return Reason(_ALL_VANISH)
        if not positive.any():
            return Reason(
                "For every combination of the terms, a fixed weighted average of its values at these − is 0. "
                "So it cannot be < 0 at all of them."
            )
        return Reason(
            "For every combination of the terms, a fixed sum of its values at these +, with positive weights, equals "
            "one at these −. So it cannot be ≥ 0 at the + and < 0 at the −."
        )

    def degeneracy(self, points: Points) -> Reason | None:
        if len(points) > len(self.powers) or not all(dependence(points, self.powers) or [0]):
            return None
        if len(points) == 1:
            return Reason(_ALL_VANISH)
        return Reason(f"A combination's values at any {len(points) - 1} of these {len(points)} points fix the last.")
