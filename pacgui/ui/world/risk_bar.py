"""The true risk as a bar on a scale from 0 to 1, divided into its three parts."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pacgui.ui.kit.theme import styling, theme, tint
from pacgui.ui.kit.widgets import Text, described, vertical_layout
from pacgui.words import number
from pacgui.worlds.optimum import RiskSplit

_TICKS = ("0", "0.25", "0.5", "0.75", "1")


def _shades() -> tuple[QColor, ...]:
    """They differ in gray as well."""
    colors = theme()
    return QColor(colors.muted).lighter(70 if colors.is_dark else 175), *map(QColor, colors.series[:2])


class _Scale(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lengths: list[float] = []
        styling().changed.connect(self._restyle)
        self._restyle()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme(), self.width()
        thickness = 9 * colors.scale
        with QPainter(self) as painter:
            painter.setOpacity(1.0 if self.isEnabled() else 0.55)
            painter.fillRect(QRectF(0, 0, width, thickness), tint(colors.faint, 0.6))
            start = 0.0
            for length, color in zip(self.lengths, _shades(), strict=False):
                painter.fillRect(QRectF(start * width, 0, length * width, thickness), color)
                start += length
            painter.setFont(colors.font(0.88))
            painter.setPen(QColor(colors.muted))
            for text in _TICKS:
                x, room = float(text) * (width - 1), painter.fontMetrics().horizontalAdvance(text) + 1
                painter.fillRect(QRectF(x, thickness, 1, 2), QColor(colors.muted))
                place = QRectF(min(max(x - room / 2, 0), width - room), 0, room, self.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignBottom, text)

    def _restyle(self) -> None:
        self.setFixedHeight(round(24 * theme().scale))


class RiskBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[tuple[str, float]] = []
        self._scale, self.legend = _Scale(), Text(size=0.92, wrap=False, rich=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        vertical_layout(self, self._scale, self.legend, spacing=0, top=2)
        described(
            self,
            "Parts of the true risk",
            "True risk is the sum of three errors. No rule avoids the Bayes error. Approximation error comes from a "
            "class that is too simple: underfitting. Estimation error comes from having only a sample: overfitting.",
        )
        styling().changed.connect(self._show)

    def show_split(self, split: RiskSplit | None, is_exact: bool = True, rest: str = "estimation") -> None:
        """`rest` names what is left above L*."""
        self.parts = []
        if split is not None:
            about, decimals = ("", 6) if is_exact else ("≈", 4)
            self.parts = [
                (f"Bayes {number(split.bayes, 2)}", split.bayes),
                (f"approximation {about}{number(round(split.approximation, decimals), 2)}", split.approximation),
                (f"{rest} {about}{number(round(split.estimation, decimals), 2)}", split.estimation),
            ]
        self._show()

    def show_excess(self, bayes: float, risk: float) -> None:
        """Show a risk that no class divides further."""
        excess = round(max(risk - bayes, 0.0), 6)
        self.parts = [(f"Bayes {number(bayes, 2)}", bayes), (f"above Bayes {number(excess, 2)}", excess)]
        self._show()

    def _show(self) -> None:
        self.setAccessibleDescription(", ".join(text for text, _ in self.parts))
        self._scale.lengths = [value for _, value in self.parts]
        self._scale.update()
        keys = (
            f'<nobr><font color="{color.name()}">■</font> {text}</nobr>'
            for (text, _), color in zip(self.parts, _shades(), strict=False)
        )
        self.legend.setText(" &nbsp;".join(keys))
