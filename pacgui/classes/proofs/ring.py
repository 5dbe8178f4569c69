"""Rings about the origin: one interval of distances."""

from fractions import Fraction

import numpy as np

from pacgui.classes.proofs.base import FiniteProof, Illustration, Reason
from pacgui.classes.proofs.line import CenteredCircleProof
from pacgui.geometry.points import Mask, Points
from pacgui.geometry.regions import Annulus, Disk


def _squared_distances(points: Points) -> list[Fraction]:
    return [Disk.through(point).radius_squared for point in points]


class RingProof(FiniteProof):
    why_shattered = "At two distances from the origin, a ring can hold the nearer point, the farther, both or neither."
    why_no_more = "Order any 3 points by their distance from the origin. Label the middle one − and the other two +."

    def layout(self, size: int) -> Points:
        return np.array([(0.3, 0.25), (0.65, 0.55)])

    def refute(self, points: Points) -> Mask:
        middle = sorted(range(3), key=_squared_distances(points).__getitem__)[1]
        return np.array([row != middle for row in range(3)])

    def explain(self, points: Points, positive: Mask) -> Reason:
        squares = _squared_distances(points[positive])
        tightest = (Illustration(Annulus(min(squares), max(squares))),)
        if len(squares) == 1:
            return Reason("This − is as far from the origin as this +, so a ring holds both or neither.", tightest)
        return Reason(
            "In distance from the origin, this − lies between two +. So any ring that holds both holds it too.",
            tightest,
        )

    def degeneracy(self, points: Points) -> Reason | None:
        return CenteredCircleProof().degeneracy(points)
