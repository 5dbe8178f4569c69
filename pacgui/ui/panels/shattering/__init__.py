"""Shattering."""

from pacgui.ui.panel import Panel


class ShatteringPanel(Panel):
    name = "shattering"
    title = "Shattering"

    def refresh(self) -> None:
        self.headline.setText("Not built yet.")
