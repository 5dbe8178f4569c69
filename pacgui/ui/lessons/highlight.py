"""Rings around the controls that a task names."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pacgui.lessons.showing import Setting
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.theme import theme

_MARGIN = 4
_FOLLOW_MS = 150


def controls_of(window: QWidget, owner: str) -> dict[str, QWidget]:
    """Return what can be highlighted in a panel that has been built: its parts and its controls, by their keys."""
    found: dict[str, QWidget] = {}
    for parts in window.findChildren(Parts):
        if parts.owner == owner:
            found |= {part.name: part for part in parts} | parts.controls
    for options in window.findChildren(Options):
        if options.owner == owner:
            found |= options.controls
    return found


class Ring(QWidget):
    def __init__(self, window: QWidget, control: QWidget) -> None:
        super().__init__(window)
        self.control = control
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def follow(self) -> None:
        place = QRect(self.control.mapTo(self.window(), QPoint()), self.control.size())
        self.setGeometry(place.adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN))
        self.setVisible(self.control.isVisible() and not self.control.visibleRegion().isEmpty())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme().pen(theme().accent, 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)


class Highlights(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._wanted: Sequence[Setting] = ()
        self.rings: list[Ring] = []
        self._follower = QTimer(self, interval=_FOLLOW_MS)  # no event tells a control that its ancestor has moved
        self._follower.timeout.connect(self.follow)

    def show(self, wanted: Sequence[Setting]) -> None:
        if wanted == self._wanted:
            return
        for ring in self.rings:
            ring.hide()
            ring.deleteLater()
        controls = (controls_of(self._window, owner).get(key) for owner, key, _ in wanted)
        self._wanted, self.rings = wanted, [Ring(self._window, each) for each in controls if each is not None]
        self._follower.start() if self.rings else self._follower.stop()

    def follow(self) -> None:
        for ring in self.rings:
            ring.follow()
