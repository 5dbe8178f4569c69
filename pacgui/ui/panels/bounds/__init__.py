"""Bounds."""

from pacgui.ui.panel import Panel


class BoundsPanel(Panel):
    name = "bounds"
    title = "Bounds"

    def refresh(self) -> None:
        self.headline.setText("Not built yet.")
