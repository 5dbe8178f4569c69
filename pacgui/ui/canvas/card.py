"""The canvas with its tools and caption, as parts that the view can choose among."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.options import OWNER
from pacgui.ui.canvas.steps import StepControls
from pacgui.ui.canvas.summary import Summary
from pacgui.ui.canvas.toolbar import CanvasTools
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import Card
from pacgui.ui.state.document import Document


class CanvasCard(Card):
    """Features add strips to the end of its body. The plot and the caption hide their own answers."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.canvas = Canvas(document)
        self.tools, self.summary = CanvasTools(self.canvas), Summary(self.canvas)
        self.parts = Parts(document, OWNER, self)
        self.body.setContentsMargins(8, 4, 8, 8)
        self._top = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self.body.addLayout(self._top, 1)
        self._top.addWidget(self.parts.add("tools", "Tools", self.tools, small=True, controls=True))
        self._top.addWidget(self.parts.add("plot", "Plot", self.canvas, small=True, answers=()), 1)
        self.steps = StepControls(self.canvas)
        self.parts.controls.update(self.steps.controls)
        self.body.addWidget(self.parts.add("steps", "The learner’s steps", self.steps, small=True, controls=True))
        self.body.addWidget(self.parts.add("caption", "Caption", self.summary, small=True, answers=()))
        self.parts.changed.connect(self._place_tools)
        for signal in (self.parts.changed, document.changed):
            signal.connect(self._show_steps)
        self._show_steps()

    def _show_steps(self) -> None:
        self.parts["steps"].setVisible(self.parts.shows("steps") and self.canvas.document.scene.learner.has_steps)

    def _place_tools(self) -> None:
        """A projector is short of height, so there the tools stand beside the plot."""
        is_beside = self.canvas.document.medium == "projector"
        self.tools.setOrientation(Qt.Orientation.Vertical if is_beside else Qt.Orientation.Horizontal)
        self._top.setDirection(QBoxLayout.Direction.LeftToRight if is_beside else QBoxLayout.Direction.TopToBottom)
