"""The classes that read one number from a point: its x, or its distance from the origin."""

import numpy as np

from pacgui.classes.proofs.base import FiniteProof, Illustration, Reason
from pacgui.geometry.points import Floats, Mask, Points, as_points
from pacgui.geometry.regions import Disk, Intervals
from pacgui.words import counted


def _alternating_intervals(points: Points, positive: Mask) -> tuple[Illustration]:
    """Draw labels that alternate, with a change halfway between each two neighbors."""
    x = points[:, 0]
    return (Illustration(Intervals(tuple(((x[:-1] + x[1:]) / 2).tolist()), starts_inside=bool(positive[0]))),)


class _FewChangesProof(FiniteProof):
    """For a class that limits how often the label changes along the line, the hardest labeling is + − + − …"""

    def layout(self, size: int) -> Points:
        return as_points((np.arange(1, size + 1) / (size + 1)).round(2 if size < 20 else 3))

    def refute(self, points: Points) -> Mask:
        return np.resize([True, False], len(points))


class ThresholdProof(_FewChangesProof):
    why_shattered = "A threshold to the left of the point makes it +, and one to the right makes it −."
    why_no_more = "Of any 2 points, label the left one + and the right one −."

    def explain(self, points: Points, positive: Mask) -> Reason:
        return Reason(
            "This − lies to the right of a +, and a threshold that is + at one point stays + from there on.",
            (Illustration(Intervals((float(points[0, 0]),))),),
        )


class TwoSidedThresholdProof(_FewChangesProof):
    why_shattered = "A threshold between 2 points makes either one +. One beyond them makes both +, or neither."
    why_no_more = "Of any 3 points, label the middle one − and the outer two +."

    def explain(self, points: Points, positive: Mask) -> Reason:
        return Reason(
            "The label changes twice along the line, and a threshold changes it only once.",
            _alternating_intervals(points, positive),
        )


class GridThresholdProof(ThresholdProof):
    why_shattered = "The threshold at this point makes it +, and the next one makes it −."

    def __init__(self, grid: Floats) -> None:
        self.grid = grid
        if len(grid) == 1:
            self.why_shattered = "The empty set has one labeling, which any hypothesis gives it."
            self.why_no_more = "The class has a single threshold. Give any point the label that it does not."

    def layout(self, size: int) -> Points:
        return as_points(self.grid[(len(self.grid) - 1) // 2 :][:size])

    def refute(self, points: Points) -> Mask:
        return super().refute(points) if len(self.grid) > 1 else points[:, 0] < self.grid[0]

    def explain(self, points: Points, positive: Mask) -> Reason:
        if positive.all():
            never = Illustration(Intervals((float(self.grid[0]),), starts_inside=True), "negative")
            return Reason("This + lies to the left of every threshold on the grid.", (never,))
        if not positive.any():
            always = Illustration(Intervals((float(self.grid[-1]),)))
            return Reason("This − lies at or beyond the last threshold, where all of them say +.", (always,))
        if positive[0]:
            return super().explain(points, positive)
        last = float(self.grid[self.grid.searchsorted(points[1, 0], side="right") - 1])
        return Reason(
            "No threshold on the grid parts this − from this +: the last one that holds the + holds both.",
            (Illustration(Intervals((last,))),),
        )


class IntervalsProof(_FewChangesProof):
    def __init__(self, k: int) -> None:
        self.k = k
        self.why_shattered = (
            f"Among {2 * k} points in a row, the + form at most {counted(k, 'run')} of neighbors. "
            "One interval covers each run."
        )
        self.why_no_more = f"Label any {2 * k + 1} points + and − in turn from left to right, with + at both ends."

    def explain(self, points: Points, positive: Mask) -> Reason:
        return Reason(
            f"A − parts each of these {self.k + 1} + from the next, so they need {self.k + 1} intervals, not {self.k}.",
            _alternating_intervals(points, positive),
        )


class SignChangeProof(_FewChangesProof):
    def __init__(self, degree: int) -> None:
        self.degree = degree
        self.why_shattered = (
            f"Between {degree + 1} points in a row, the label changes at most {counted(degree, 'time')}. "
            "Put a root at each change."
        )
        self.why_no_more = f"Label any {degree + 2} points + and − in turn from left to right."

    def explain(self, points: Points, positive: Mask) -> Reason:
        return Reason(
            f"The label changes {self.degree + 1} times, and each change takes a root. "
            f"A polynomial of degree {self.degree} has at most {self.degree}, counting a double root twice.",
            _alternating_intervals(points, positive),
        )


class CenteredCircleProof(FiniteProof):
    why_shattered = "A circle can stop short of the point, or reach past it."
    why_no_more = "Of any 2 points, one is at least as far from the origin as the other. Label it + and the other −."

    def layout(self, size: int) -> Points:
        return np.array([(0.4, 0.3)])

    def refute(self, points: Points) -> Mask:
        first_is_farther = Disk.through(points[0]).contains(points).all()
        return np.array([first_is_farther, not first_is_farther])

    def explain(self, points: Points, positive: Mask) -> Reason:
        return Reason(
            "This − is no farther from the origin than this +, so any centered circle that holds the + holds both.",
            (Illustration(Disk.through(points[positive][0])),),
        )

    def degeneracy(self, points: Points) -> Reason | None:
        circle = Disk.through(points[0])
        if len(points) != 2 or circle != Disk.through(points[1]):
            return None
        return Reason("These 2 points are equally far from the origin.", (Illustration(circle, "ink"),))
