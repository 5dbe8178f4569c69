"""What each learner adds to the canvas, besides its hypothesis."""

from typing import TYPE_CHECKING

from pacgui.ui.canvas.learners.base import BestLayer, FailureLayer
from pacgui.ui.canvas.learners.perceptron import UpdateLayer

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas


def add_learner_layers(canvas: "Canvas") -> None:
    for kind in (BestLayer, FailureLayer, UpdateLayer):
        canvas.add_layer(kind(canvas))
