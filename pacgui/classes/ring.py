"""Rings about the origin."""

from fractions import Fraction

from pacgui.classes.base import HypothesisClass
from pacgui.classes.counts import sauer
from pacgui.classes.proofs.ring import RingProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.ring import RingSpace
from pacgui.geometry.points import Box, Points
from pacgui.geometry.regions import Annulus, Disk, Hypothesis, Intervals


class Rings(HypothesisClass):
    name = "ring"
    title = "Rings"
    description = "+ between two circles about the origin"
    icon = Annulus(Fraction(1, 4), Fraction(4, 5))
    tie_rules = ("balanced", "tightest")
    is_bounded = is_curved = has_free_radii = True
    is_compared = False
    vc_dimension = 2

    def _growth(self, m: int) -> int | None:
        return sauer(m, 2)

    def _approximates(self, region: Hypothesis) -> bool:
        if isinstance(region, Disk):
            return region.x == region.y == 0
        return not region.ends if isinstance(region, Intervals) else region in self

    def carried(self, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis | None:
        """Move the nearer of the two circles."""
        if not isinstance(hypothesis, Annulus):
            return None
        distance = Disk.through(start).radius
        kept = max(hypothesis.disks, key=lambda disk: abs(disk.radius - distance))
        return Annulus(*sorted((kept.radius_squared, Disk.through(end).radius_squared)))

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.line.ring import RingSolver

        return RingSolver()

    def space(self, frame: Box) -> RingSpace:
        return RingSpace(frame)

    def proof(self) -> RingProof:
        return RingProof()
