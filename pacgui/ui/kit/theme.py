"""Colors and sizes. Each concept keeps one color everywhere."""

from functools import cache
from typing import cast

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPalette, QPen
from PySide6.QtWidgets import QApplication

from pacgui.ui.state.jobs import pause_workers

PRESENTATION_SCALE = 1.35
_BASE_PIXELS = 13
# Fusion outlines these in a darker shade of the window's color, which a dark card would swallow.
_OUTLINED = {
    **dict.fromkeys(("QCheckBox", "QRadioButton"), "#c8d0da"),
    **dict.fromkeys(("QAbstractSpinBox", "QLineEdit", "QSlider", "QProgressBar"), "#737d8a"),
}


class Theme(Struct, frozen=True):
    is_dark: bool
    window: str  # behind the cards
    paper: str  # cards and plots
    ink: str
    muted: str
    faint: str  # grids and borders
    accent: str  # controls
    positive: str
    negative: str
    fit: str
    mistake: str  # also errors and failures
    guess: str
    truth: str  # the target, true risk, and all else that belongs to the world
    selection: str
    series: tuple[str, ...]  # curves that stand for none of the concepts above
    scale: float = 1.0  # of type, lines and marks
    least_pixels: int = 9  # no type is smaller

    def pen(self, color: str, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        """Return a pen for painting in pixels. For pyqtgraph's items, which paint in data units, use `plot_pen`."""
        return QPen(QColor(color), width * self.scale, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)

    def plot_pen(self, color: str, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        pen = self.pen(color, width, style)
        pen.setCosmetic(True)
        return pen

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        """Return the window's font at `size` times the body text."""
        font = QFont(QApplication.font().family())
        font.setPixelSize(max(round(_BASE_PIXELS * size * self.scale), self.least_pixels))
        font.setBold(bold)
        return font

    def scaled(self, scale: float) -> "Theme":
        return replace(self, scale=scale)


LIGHT = Theme(
    is_dark=False,
    window="#eef0f3",
    paper="#ffffff",
    ink="#1b1f24",
    muted="#59626d",
    faint="#dfe3e8",
    accent="#0b63b6",
    positive="#0a5fb4",
    negative="#e06c00",
    fit="#00875f",
    mistake="#c81e4b",
    guess="#8140c9",
    truth="#9a7400",
    selection="#ffd43b",
    series=("#3b4cc0", "#b5367a", "#00838f", "#7a5230", "#5d6b00", "#59626d"),
)
DARK = Theme(
    is_dark=True,
    window="#14171b",
    paper="#1e2228",
    ink="#e9ecef",
    muted="#a3acb7",
    faint="#363c45",
    accent="#5aa9f5",
    positive="#5aa9f5",
    negative="#ffa040",
    fit="#3ed6a0",
    mistake="#ff6b8e",
    guess="#c49bff",
    truth="#e8c547",
    selection="#8a7414",
    series=("#8fa2ff", "#f58cc3", "#4dd0e1", "#d9a877", "#bccb4e", "#a3acb7"),
)


class _Styling(QObject):
    """Qt has one palette for the whole application, so there is one theme too."""

    changed = Signal()
    theme = LIGHT
    is_applied = False


@cache
def styling() -> _Styling:
    return _Styling()


def theme() -> Theme:
    return styling().theme


def tint(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def shrunk(font: QFont, text: str, width: float) -> QFont:
    """Return `font`, made smaller if `text` would be wider than `width` in it."""
    font = QFont(font)
    while font.pixelSize() > theme().least_pixels and QFontMetricsF(font).horizontalAdvance(text) > width:
        font.setPixelSize(font.pixelSize() - 1)
    return font


def apply_theme(chosen: Theme) -> None:
    state = styling()
    if state.is_applied and chosen == state.theme:
        return
    pause_workers()
    application = cast(QApplication, QApplication.instance())
    if not state.is_applied:
        application.setStyle("Fusion")  # the one style that obeys a palette on every platform
    state.theme, state.is_applied = chosen, True
    # For what the system draws: the title bar and native dialogs.
    application.styleHints().setColorScheme(Qt.ColorScheme.Dark if chosen.is_dark else Qt.ColorScheme.Light)
    application.setPalette(palette := _palette(chosen))
    for kind, dark_shade in _OUTLINED.items():
        outlined = QPalette(palette)
        outlined.setColor(QPalette.ColorRole.Window, QColor(dark_shade if chosen.is_dark else chosen.window))
        application.setPalette(outlined, kind)  # type: ignore[arg-type]
    application.setFont(chosen.font())
    state.changed.emit()


def _palette(colors: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor("#2b3038" if colors.is_dark else "#f8f9fa"), QColor(colors.window))
    for color, roles in (
        (colors.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (colors.window, (role.AlternateBase,)),
        (colors.accent, (role.Highlight, role.Accent, role.Link)),
        (colors.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tint(colors.muted, 0.6))
    return palette
