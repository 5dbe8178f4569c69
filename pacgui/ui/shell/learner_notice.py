"""A line above the panels that ignore the learner, so that their fit is not taken for the one on the canvas."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from pacgui.ui.kit.widgets import Text, button, row

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_OF_EXPLORE = "Hypothesis space and Shattering show the class and its ERM, not this learner."
_OF_ONE = "This panel ignores the learner. Any fit in it is ERM’s."


class LearnerNotice(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._document, self._workspaces = window.document, window.workspaces
        self.text = Text(color="muted")
        tooltip = "Show what is proven of this learner, on these points"
        self.theorem = button("Its theorem", tooltip, lambda: window.workspaces.reveal("theorem", enlarged=False))
        self.setLayout(line := row(self.text, self.theorem))
        line.setStretch(0, 1)
        window.panel_column.insertWidget(0, self)
        for signal in (self._document.changed, self._document.view_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self._document
        is_needed = not document.learning.is_erm and document.view.has_tabs
        if is_needed:
            name = self._workspaces.shown_panel
            is_needed = not any(panel.follows_learner for panel in self._workspaces.panels if panel.name == name)
            self.text.setText(_OF_EXPLORE if name is None else _OF_ONE)
            self.theorem.setVisible(document.scene.learner.is_built_in)
        self.setVisible(is_needed)
