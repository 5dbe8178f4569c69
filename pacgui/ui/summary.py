"""The sentence under the canvas: how well the best hypothesis does, and whether that is proven."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from pacgui.classes.base import Fit
from pacgui.ui.document import Document
from pacgui.ui.widgets import Text, button, plain_tooltip, row
from pacgui.words import counted, number


def bracket(fit: Fit) -> str:
    """Say what is proven about an unproven fit."""
    if not fit.unavoidable:
        return "best found so far"
    return f"at least {fit.unavoidable:,} {'is' if fit.unavoidable == 1 else 'are'} unavoidable"


class Summary(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.headline = Text(size=1.15, bold=True)
        self.headline.setObjectName("ermSummary")
        self.headline.setToolTip(
            plain_tooltip(
                "Empirical risk minimization (ERM) picks a hypothesis with the fewest mistakes on the sample. "
                "Its empirical risk is the share of points that it gets wrong."
            )
        )
        self.detail = Text(color="muted")
        self.cancel = button("Cancel", "Stop looking for a better fit", document.fitting.stop_searching)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        layout.addWidget(self.headline)
        layout.addLayout(second := row(self.detail, self.cancel))
        second.setStretch(0, 1)
        document.changed.connect(self._refresh)
        document.fitting.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        fitting, size = self._document.fitting, len(self._document.scene.sample)
        fit = fitting.fit
        self.cancel.setVisible(fitting.is_searching)
        if not size:
            headline, detail = "No points yet", "Left click on the canvas adds +, and right click adds −."
        elif fit is None or len(fit.wrong) != size:
            headline, detail = f"Fitting {counted(size, 'point')}…", "Updating…"
        else:
            headline = f"{counted(fit.mistakes, 'mistake')} in {counted(size, 'point')}"
            risk = f"empirical risk {number(fit.empirical_risk, 2 if size < 100 else 3)}"
            if fit.exact:
                headline += f" · {risk}"
                detail = f"Exact minimum: {fit.hypothesis.describe()}"
            else:
                headline += f"; {bracket(fit)}"
                detail = f"{'Still searching' if fitting.is_searching else 'Not proven best'} · {risk}"
            if not fitting.is_current:
                detail = f"Updating: {fit.hypothesis.describe()}"
        self.headline.setText(headline)
        self.detail.setText(detail)
