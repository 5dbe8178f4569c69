"""What each learner adds to the canvas, besides its hypothesis."""

from typing import TYPE_CHECKING

from pacgui.ui.canvas.learners.adaboost import WeakLayer, WeightLayer
from pacgui.ui.canvas.learners.base import BestLayer, FailureLayer
from pacgui.ui.canvas.learners.halving import TurnLayer, VersionSpaceLayer
from pacgui.ui.canvas.learners.perceptron import UpdateLayer
from pacgui.ui.canvas.learners.svm import MarginLayer, SupportLayer

_LAYERS = (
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

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas


def add_learner_layers(canvas: "Canvas") -> None:
    for kind in _LAYERS:
        canvas.add_layer(kind(canvas))
