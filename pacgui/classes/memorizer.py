"""The class of all labelings, with the ERM that learns by heart."""

import math

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.polygons import MemorizerProof
from pacgui.classes.solvers.base import Solver
from pacgui.classes.spaces.polygons import MemorizerSpace
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Hypothesis, PointSet


class Memorizer(HypothesisClass):
    name = "memorizer"
    title = "Memorizer"
    description = "+ on the + points that it has seen, − everywhere else"
    icon = PointSet(((0.25, 0.3), (0.5, 0.75), (0.75, 0.4)))
    has_every_labeling = True  # it is a bad ERM over all of them
    is_shape = False
    vc_dimension = math.inf

    def _approximates(self, region: Hypothesis) -> bool:
        return True

    def make_solver(self) -> Solver:
        from pacgui.classes.solvers.memorizer import MemorizerSolver

        return MemorizerSolver()

    def space(self, frame: Box) -> MemorizerSpace:
        return MemorizerSpace(frame)

    def proof(self) -> MemorizerProof:
        return MemorizerProof()
