"""The learners' layers, which join the canvas when a learner other than ERM is first chosen."""

from pacgui.ui.canvas.learners.adaboost import WeakLayer, WeightLayer
from pacgui.ui.canvas.learners.base import BestLayer, FailureLayer
from pacgui.ui.canvas.learners.halving import TurnLayer, VersionSpaceLayer
from pacgui.ui.canvas.learners.perceptron import UpdateLayer
from pacgui.ui.canvas.learners.svm import MarginLayer, SupportLayer

LAYERS = (
    BestLayer,
    FailureLayer,
    UpdateLayer,
    MarginLayer,
    SupportLayer,
    WeakLayer,
    WeightLayer,
    TurnLayer,
    VersionSpaceLayer,
)
