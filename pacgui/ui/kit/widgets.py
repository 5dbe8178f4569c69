"""Small widgets that follow the theme."""

import html
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFocusEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pacgui.ui.kit.key_names import key_name
from pacgui.ui.kit.theme import shrunk, styling, theme
from pacgui.words import shortened

_Widget = TypeVar("_Widget", bound=QWidget)
_LONGEST_MESSAGE, _MOST_LINES = 700, 4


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
        self.setForegroundRole(QPalette.ColorRole.WindowText)  # also within a button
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


class Line(Text):
    """Text that shrinks a little and is then cut short. To wrap would resize the canvas under the pointer.

    A figure has room for all of it, and turns word wrap on.
    """

    def __init__(self, *, size: float = 1.0, bold: bool = False, color: str = "ink") -> None:
        super().__init__(size=size, bold=bold, color=color, wrap=False)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint() if self.wordWrap() else QSize(0, self.fontMetrics().height() + 1)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setFont(shrunk(self.font(), self.text(), self.width()))
            shown = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


class Readout(Text):
    """A few words that change with every move of the mouse. Its size is fixed, so that they cause no new layout."""

    def __init__(self) -> None:
        super().__init__(color="muted", wrap=False)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def say(self, text: str) -> None:
        needed = self.fontMetrics().size(0, text) + QSize(2, 0)
        self.setFixedSize(max(needed.width(), self.minimumWidth() if text else 0), needed.height())
        self.setText(text)

    def _restyle(self) -> None:
        super()._restyle()
        self.say(self.text())


class Note(QWidget):
    """A fact, and a hint on what to do, which exported figures leave out. They share a line if they fit on one."""

    def __init__(self, color: str = "ink", size: float = 0.92) -> None:
        super().__init__()
        self.fact, self.hint = Text(size=size, color=color), screen_only(Text(size=size, color="muted"))
        self._parts = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._parts.setContentsMargins(0, 0, 0, 0)
        for part in (self.fact, self.hint):
            part.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._parts.addWidget(part)
        self._parts.setStretch(1, 1)
        styling().changed.connect(self._arrange)
        self._arrange()

    def say(self, fact: str, hint: str = "") -> None:
        if (fact, hint) != (self.fact.text(), self.hint.text()):
            self.fact.setText(fact)
            self.hint.setText(hint)
            self._arrange()

    def text(self) -> str:
        return f"{self.fact.text()} {self.hint.text()}".strip()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        fact, hint = (part.fontMetrics().horizontalAdvance(part.text()) + 2 for part in (self.fact, self.hint))
        is_one_line = bool(self.fact.text() and self.hint.text()) and fact + hint + 4 <= self.width()
        self._parts.setDirection(QBoxLayout.Direction.LeftToRight if is_one_line else QBoxLayout.Direction.TopToBottom)
        self._parts.setSpacing(3 * is_one_line)
        self.fact.setWordWrap(not is_one_line)
        self.fact.setMaximumWidth(fact if is_one_line else self.maximumWidth())
        self.fact.setVisible(bool(self.fact.text()) or not self.hint.text())
        self.hint.setVisible(bool(self.hint.text()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fact.fontMetrics().height())  # or one line would never give way to two


class Tabs(QTabBar):
    """Tabs whose current one is underlined, since its shade alone is lost in a dark theme or on a projector."""

    def __init__(self, name: str) -> None:
        super().__init__(drawBase=False, expanding=False)
        self.setAccessibleName(name)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometry()  # Qt tells no layout about tabs that were added while it was hidden

    def tabSizeHint(self, index: int) -> QSize:
        return super().tabSizeHint(index) + QSize(0, 2)  # Fusion cuts the descenders of the other tabs

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        line = QRectF(self.tabRect(self.currentIndex())).adjusted(1, 0, -1, 0)
        line.setTop(line.bottom() - 2 * theme().scale)
        with QPainter(self) as painter:
            painter.fillRect(line, QColor(theme().accent))


class Scroller(QScrollArea):
    """A vertical layout, `column`, that scrolls where it would otherwise be squeezed."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(content := QWidget())
        self.column = QVBoxLayout(content)
        self.column.setContentsMargins(0, 0, 0, 0)
        for clear in (content, self.viewport()):
            clear.setAutoFillBackground(False)


class Card(QFrame):
    """A bordered frame with a vertical layout, `body`."""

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
    """A message that blocks nothing. Whatever its text, it takes only a few lines."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = Text()
        self.message.setMinimumWidth(1)  # or one long word would push the button out of the window
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss = described(QToolButton(autoRaise=True), "Dismiss", "Hide this message")
        self.dismiss.setText("×")
        self.dismiss.clicked.connect(self.hide)
        line = row(self.message, self.dismiss)
        line.setAlignment(self.dismiss, Qt.AlignmentFlag.AlignTop)
        line.setStretch(0, 1)
        self.body.addLayout(line)
        self.hide()

    def announce(self, text: str, is_error: bool) -> None:
        self.border = "mistake" if is_error else "accent"
        self.message.set_color("mistake" if is_error else "ink")
        lines = shortened(text, _LONGEST_MESSAGE).strip().splitlines()
        if len(lines) > _MOST_LINES:
            lines = [" ".join(" ".join(lines).split())]
        self.message.setText("\n".join(lines))
        self.message.setToolTip(plain_tooltip(shortened(" ".join(text.split()), 3000)) * (len(text) > _LONGEST_MESSAGE))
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


def tab_through(*controls: QWidget) -> None:
    """Make Tab visit `controls` in this order, whenever each was built."""
    for before, after in pairwise(controls):
        QWidget.setTabOrder(before, after)


def is_tabbed_to(event: QFocusEvent) -> bool:
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def screen_only(widget: _Widget) -> _Widget:
    """Keep a hint, or the label of a button, out of exported figures."""
    widget.setProperty("screenOnly", True)
    return widget


def is_screen_only(widget: QWidget) -> bool:
    return bool(widget.property("screenOnly"))


def fold_button(name: str, tooltip: str, on_toggle: Callable[[], object]) -> QToolButton:
    """Return a quiet button that stays down while the things that it unfolds are shown."""
    control = described(QToolButton(), name, tooltip)
    control.setText(name)
    control.setCheckable(True)
    control.toggled.connect(lambda: on_toggle())
    return control


def button(text: str, tooltip: str, on_click: Callable[[], object]) -> QPushButton:
    control = described(QPushButton(text), text.replace("&", ""), tooltip)
    control.clicked.connect(lambda: on_click())
    return control


def menu_button(text: str, tooltip: str, menu: QMenu) -> QPushButton:
    control = described(QPushButton(text), text, tooltip)
    control.setMenu(menu)
    return control


def action_button(action: QAction, text: str, tooltip: str) -> QToolButton:
    """Return a button for a menu item. Its tooltip ends with the item's shortcut."""
    action.setIconText(text)
    keys = "" if action.shortcut().isEmpty() else f" ({key_name(action.shortcut())})"
    action.setToolTip(plain_tooltip(tooltip + keys))
    control = QToolButton()
    control.setDefaultAction(action)
    control.setAccessibleName(text)
    return control


def vertical_layout(parent: QWidget, *widgets: QWidget, spacing: int, top: int = 0) -> QVBoxLayout:
    """Stack widgets in `parent`, with no margin but `top`."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, top, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def row(*items: QWidget | str | None) -> QHBoxLayout:
    """Lay widgets side by side. A string is a label, and None is a gap that takes the spare room."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, str):
            layout.addSpacing(8 * bool(layout.count()))
            layout.addWidget(Text(item, wrap=False))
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
