"""Rademacher."""

from pacgui.ui.panel import Panel


class RademacherPanel(Panel):
    name = "rademacher"
    title = "Rademacher"

    def refresh(self) -> None:
        self.headline.setText("Not built yet.")


PANELS = (RademacherPanel,)
