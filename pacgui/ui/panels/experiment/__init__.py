"""Trials."""

from pacgui.ui.panel import Panel


class TrialsPanel(Panel):
    name = "trials"
    title = "Trials"

    def refresh(self) -> None:
        self.headline.setText("Not built yet.")


PANELS = (TrialsPanel,)
