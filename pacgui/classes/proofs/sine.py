"""Sines. Doubling x shifts the binary digits of ωx by one place, so each of x, 2x, 4x, … reads a digit of its own."""

import math

import numpy as np

from pacgui.classes.proofs.base import Proof, Reason
from pacgui.geometry.points import Mask, Points, as_points
from pacgui.words import all_digits


class SineProof(Proof):
    picture = "wave"
    why_shattered = (
        "Each point is twice as far out as the last, so each reads its own binary digit of ω: 0 makes it +, and 1 "
        "makes it −. More points need a larger ω, or lie farther out."
    )

    def __init__(self, max_frequency: float) -> None:
        self.max_frequency = max_frequency

    def layout(self, size: int) -> Points:
        """The first point needs a whole period, ωx from 0 to 2. The last is ½, if the largest ω allows."""
        largest_exponent = math.frexp(self.max_frequency)[1] - 1  # of a power of 2 that is at most Ω
        return as_points(2.0 ** (max(-size, 1 - largest_exponent) + np.arange(size)))

    def explain(self, points: Points, positive: Mask) -> Reason:
        x, bound = points[:, 0], all_digits(self.max_frequency)
        if len(x) == 1 and not x[0]:
            return Reason("Every sine is 0 at x = 0, which counts as +.")
        if len(x) == 1:
            return Reason(f"This point is so near 0 that the sine turns negative there only for ω above {bound}.")
        if len(x) == 2 and x[0] == -x[1] and not positive.any():
            return Reason("A sine has opposite values at x and −x, so it cannot be negative at both.")
        return Reason(f"These labels change only where ωx is a whole number. No ω from 0 to {bound} gives them all.")

    def degeneracy(self, points: Points) -> Reason | None:
        if len(points) == 1 and not points[0, 0]:
            return self.explain(points, np.array([False]))
        if len(points) == 2 and points[0, 0] == -points[1, 0]:
            return self.explain(points, np.array([False, False]))
        return None
