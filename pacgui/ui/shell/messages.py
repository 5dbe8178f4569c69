"""When the banner's message goes away, and what it says about a view that names things that do not exist."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pacgui.checks import quoted
from pacgui.ui.kit.number_box import withdraw_objections
from pacgui.ui.kit.parts import Parts
from pacgui.ui.panels.workspaces import panel_names, workspace_of
from pacgui.ui.state.document import Change
from pacgui.view import BESIDE_PANELS

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


class Messages(QObject):
    """A message leaves with the scene that it is about. An error leaves with its view too."""

    def __init__(self, window: "MainWindow") -> None:
        """Make this before anything that follows the view, so that their complaints come after its clearing."""
        super().__init__(window)
        self._window, self._banner = window, window.banner
        self._is_lasting = self._is_error = False
        self._checked: object = None
        self._unknown = ""
        self._clearing = QTimer(self, singleShot=True, interval=100)
        self._clearing.timeout.connect(self._clear_after_drag)
        window.document.about_to_change.connect(self._follow_scene)
        window.document.view_changed.connect(self.clear_error)

    def show(self, text: str, is_error: bool, is_lasting: bool = False) -> None:
        self._clearing.stop()
        self._is_error, self._is_lasting = is_error, is_lasting
        self._banner.announce(text, is_error)

    def clear_error(self) -> None:
        if self._is_error:
            self._clear_after_drag()

    def check_names(self) -> None:
        """Complain, once, of a panel or part that the view names and the window lacks."""
        view = self._window.document.view
        if (names := (view.panel, view.parts, set(view.options))) != self._checked:
            self._checked, before, self._unknown = names, self._unknown, self._unknown_name()
            if self._unknown and self._unknown != before:
                self.show(self._unknown, is_error=True)

    def _unknown_name(self) -> str:
        view = self._window.document.view
        for name in (
            view.panel,
            *(owner for owner in (*view.parts, *view.options) if owner not in BESIDE_PANELS),
        ):
            if workspace_of(name) is None:
                return f"There is no panel {quoted(name)}. The panels are {', '.join(panel_names())}."
        for parts in self._window.findChildren(Parts) if view.parts else ():
            known = [part.name for part in parts]
            for name in view.parts.get(parts.owner, ()):
                if name not in known:
                    return f"There is no part {quoted(name)} in {parts.owner}. Its parts are {', '.join(known)}."
        return ""

    def _follow_scene(self, change: Change) -> None:
        if change.file is not self._window.document.file:
            self._checked, self._unknown = None, ""
        withdraw_objections(self._window)
        self._clear_after_drag()

    def _clear_after_drag(self) -> None:
        """Without the banner the canvas grows, which must not happen under a point that is being dragged."""
        if self._banner.isHidden() or self._is_lasting:
            return
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._banner.hide()
        else:
            self._clearing.start()
