"""Hypothesis space."""

from pacgui.ui.panel import Panel


class SpacePanel(Panel):
    name = "hypothesis-space"
    title = "Hypothesis space"

    def refresh(self) -> None:
        self.headline.setText("Not built yet.")
