"""Small widgets that follow the theme."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QMenu, QPushButton, QVBoxLayout, QWidget

from pacgui.ui.theme import styling, theme

_Widget = TypeVar("_Widget", bound=QWidget)


class Text(QLabel):
    """Wrapping plain text. `color` names a field of the theme. Only text that no user wrote may be `rich`."""

    def __init__(
        self,
        text: str = "",
        *,
        size: float = 1.0,
        bold: bool = False,
        color: str = "ink",
        wrap: bool = True,
        rich: bool = False,
    ) -> None:
        super().__init__()
        self._size, self._bold, self._color = size, bold, color
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        styling().changed.connect(self._restyle)
        self._restyle()

    def set_color(self, color: str) -> None:
        if color != self._color:
            self._color = color
            self._restyle()

    def _restyle(self) -> None:
        self.setFont(theme().font(self._size, self._bold))
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(getattr(theme(), self._color)))
        self.setPalette(palette)


class Card(QFrame):
    """A sheet of paper with a vertical layout, `body`."""

    def __init__(self, border: str = "faint") -> None:
        super().__init__()
        self.border = border  # a field of the theme
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(10, 6, 10, 8)
        self.body.setSpacing(4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.rect().adjusted(6, 6, -6, -6).contains(event.rect()):  # most repaints touch no border
                painter.fillRect(event.rect(), QColor(theme().paper))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(getattr(theme(), self.border)))
            painter.setBrush(QColor(theme().paper))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class Banner(Card):
    """A message that stays until it is dismissed, and blocks nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = Text()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(self.message, button("Dismiss", "Hide this message", self.hide))
        line.setStretch(0, 1)
        self.body.addLayout(line)
        self.hide()

    def announce(self, text: str, is_error: bool) -> None:
        self.border = "mistake" if is_error else "accent"
        self.message.set_color("mistake" if is_error else "ink")
        self.message.setText(text)
        self.show()
        self.update()


def plain_tooltip(text: str) -> str:
    """Return a tooltip that wraps and shows `text` as it is; Qt would otherwise guess whether it is markup."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>"


def described(widget: _Widget, name: str, tooltip: str) -> _Widget:
    """Give a control its accessible name and its tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tooltip(tooltip))
    return widget


def button(text: str, tooltip: str, on_click: Callable[[], object]) -> QPushButton:
    control = described(QPushButton(text), text.replace("&", ""), tooltip)
    control.clicked.connect(lambda: on_click())
    return control


def row(*items: QWidget | None) -> QHBoxLayout:
    """Lay widgets side by side. None is a gap that takes the spare room."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for item in items:
        if item is None:
            layout.addStretch(1)
        else:
            layout.addWidget(item)
    return layout


def add_action(
    menu: QMenu,
    text: str,
    on_trigger: Callable[[], object],
    *shortcuts: str | QKeySequence.StandardKey,
    checkable: bool = False,
) -> QAction:
    """Add a menu item. Help lists every item that has a shortcut."""
    action = menu.addAction(text)
    action.setCheckable(checkable)
    action.setShortcuts([QKeySequence(shortcut) for shortcut in shortcuts])
    action.triggered.connect(lambda: on_trigger())
    return action
