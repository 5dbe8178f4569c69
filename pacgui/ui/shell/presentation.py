"""Presentation mode: the full screen, large type, the canvas beside one panel, and few tools."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu, QWidget

from pacgui.ui.kit.theme import PRESENTATION_SCALE, apply_theme, theme
from pacgui.ui.kit.widgets import button, menu_button, row

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_LAYOUT = ("panel", "enlarged", "canvas_alone", "parts")


class Presentation(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._layout: dict[str, object] = {}  # what to go back to
        self._file: object = None  # whose layout that is; a lesson's step or an opened scene brings its own
        self._sides: list[int] = []
        self.panel_menu, self._all_menus = QMenu(window), QMenu(window)
        self.bar = QWidget()  # stands in for the menu bar and the tabs
        self.bar.setLayout(
            row(
                menu_button("Panel", "Choose what stands beside the canvas", self.panel_menu),
                menu_button("Menu", "Everything in the menu bar", self._all_menus),
                button("Exit", "Leave presentation mode (F5)", lambda: window.present(False)),
            )
        )
        self.bar.hide()
        self._beside, self._is_banner_floating = window.workspaces, False
        for widget in (window.banner, self._beside):
            widget.installEventFilter(self)
        window.document.view_changed.connect(self._house_banner)

    @property
    def is_on(self) -> bool:
        return self._window.document.medium == "projector"

    def adopt(self, menu: QMenu) -> None:
        """Keep a menu and its keys working while the menu bar is hidden."""
        self._all_menus.addMenu(menu)
        self._window.addAction(menu.menuAction())

    def start(self) -> None:
        window, view = self._window, self._window.document.view
        self._layout, self._sides = {field: getattr(view, field) for field in _LAYOUT}, window.sides.sizes()
        self._file = window.document.file
        window.document.set_medium("projector")
        window.document.change_view(panel=window.workspaces.shown_panel, enlarged=False)
        self._dress_window()
        self.share_width()

    def share_width(self) -> None:
        self._window.sides.setSizes([1000, 1000])

    def end(self) -> None:
        if self._window.document.file is self._file:
            self._window.document.change_view(**self._layout)
        self._window.document.set_medium("screen")
        self._dress_window()
        if all(self._sides):
            self._window.sides.setSizes(self._sides)

    def _dress_window(self) -> None:
        window = self._window
        apply_theme(theme().scaled(PRESENTATION_SCALE if self.is_on else 1.0))
        self.bar.setVisible(self.is_on)
        for widget in (window.menuBar(), window.statusBar(), window.workspaces.tabs):
            widget.setHidden(self.is_on)
        window.page.setContentsMargins(8, 4, 8, 6 * self.is_on)
        self._house_banner()

    def _house_banner(self) -> None:
        """Neither side can give up room on a projector, so there a message lies over the foot of the panel.

        So it does while the canvas's side, where it belongs, is not shown.
        """
        window, banner = self._window, self._window.banner
        view, was_hidden = window.document.view, banner.isHidden()
        floats = (self.is_on and not view.canvas_alone) or not view.has_canvas
        if floats != self._is_banner_floating:
            self._is_banner_floating = floats
            if floats:
                window.canvas_column.removeWidget(banner)
                banner.setParent(self._beside.parentWidget())
            else:
                window.canvas_column.insertWidget(0, banner)
            banner.setHidden(was_hidden)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        cause = QEvent.Type.Resize if watched is self._beside else QEvent.Type.LayoutRequest
        if self._is_banner_floating and event.type() in (cause, QEvent.Type.Show):
            banner, place = self._window.banner, self._beside.geometry()
            place.setTop(place.bottom() + 1 - banner.heightForWidth(place.width()))
            banner.setGeometry(place)
            banner.raise_()
        return False
