"""The menus that export figures and tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from pacgui.figures import CANVAS, PIXELS_PER_INCH, WORLD, Drawing, Request, shared_renderer
from pacgui.files.disk import cause, write_atomically
from pacgui.ui.files.dialogs import choose_destination
from pacgui.ui.files.session import Files
from pacgui.ui.files.views import shown_panels, view_of
from pacgui.ui.kit import preferences
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import add_action
from pacgui.ui.panels.panel import Panel
from pacgui.ui.state.jobs import Job
from pacgui.view import ALL_ANSWERS

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


class Export(QObject):
    def __init__(self, window: "MainWindow", files: Files) -> None:
        super().__init__(window)
        self._window, self._files = window, files
        self._copying = Job(self, self._copy, self._refuse_copy)
        menu = window.menus["File"]
        self._figures, self._copies = menu.addMenu("Export &figure"), menu.addMenu("&Copy figure")
        self._tables = menu.addMenu("Export &table")
        self.white = add_action(menu, "Figures on &white", self._remember_white, checkable=True)
        self.white.setChecked(bool(preferences.settings().value("white", False, bool)))
        add_action(self._figures, "&Canvas…", partial(self.ask_for_figure, None), "Ctrl+E")
        self._world = add_action(self._figures, "&World’s readouts…", self._ask_for_world_figure)
        add_action(self._copies, "&Canvas", partial(self.copy_figure, None), "Ctrl+Shift+C")
        add_action(self._tables, "&Sample…", partial(self._ask_for_points, False))
        self._test_set = add_action(self._tables, "&Test set…", partial(self._ask_for_points, True))
        self._lasting = {action for each in (self._figures, self._copies, self._tables) for action in each.actions()}
        for submenu in (self._figures, self._copies, self._tables):
            submenu.aboutToShow.connect(partial(self._list_panels, submenu))

    def _remember_white(self) -> None:
        preferences.settings().setValue("white", self.white.isChecked())

    def _list_panels(self, menu: QMenu) -> None:
        self._test_set.setVisible(self._window.document.scene.test is not None)
        self._world.setVisible(bool(self._world_parts))
        for action in set(menu.actions()) - self._lasting:
            menu.removeAction(action)
            action.deleteLater()
        for panel in shown_panels(self._window):
            if menu is self._figures:
                add_action(menu, f"{panel.title}…", partial(self.ask_for_figure, panel))
            elif menu is self._copies:
                add_action(menu, panel.title, partial(self.copy_figure, panel))
            elif self._window.document.view.hides(*ALL_ANSWERS):
                continue  # a panel computes no hidden answers, so its table may be that of an earlier scene
            elif not panel.is_updating and (rows := panel.table()):
                add_action(menu, f"{panel.title}…", partial(self._ask_for_table, rows, panel.name))

    def request_for(self, panel: Panel | None) -> Request:
        """Return the request for a panel, or for the canvas, as it is on screen and with the work that is done."""
        from pacgui.ui.panels.topic import Topic

        window = self._window
        document, sources = window.document, shown_panels(window) if panel is None else [panel]
        view, parts = view_of(window), None
        if panel is not None and panel.name not in view.parts:
            parts = ("large",) if panel.parts.is_large else ("small",)
        return Request(
            document.scene,
            view,
            CANVAS if panel is None else panel.name,
            parts,
            dark=theme().is_dark and not self.white.isChecked(),
            fit=document.fitting.current,
            runs={each.name: tuple(each.finished_runs) for each in sources if isinstance(each, Topic)},
        )

    def ask_for_figure(self, panel: Panel | None) -> None:
        parts = {}
        if panel is not None:
            parts = {"small": "Small form", "large": "Large form"}
            parts |= {part.name: part.title for part in panel.parts if not part.is_controls}
        self._open_dialog(self.request_for(panel), parts)

    @property
    def _world_parts(self) -> dict[str, str]:
        """The titles of the readouts that are on screen and have numbers."""
        has_world = self._window.document.scene.visible_world is not None
        shown = (part for part in self._window.world.parts if not part.isHidden() and not part.is_controls)
        return {part.name: part.title for part in shown if has_world or part.name == "test-set"}

    def _ask_for_world_figure(self) -> None:
        parts = self._world_parts
        self._open_dialog(replace(self.request_for(None), panel=WORLD, parts=tuple(parts)), parts)

    def _open_dialog(self, request: Request, parts: dict[str, str]) -> None:
        from pacgui.ui.files.figure_dialog import FigureDialog

        def write(path: Path, content: bytes) -> None:
            self._write(path, partial(write_atomically, path, content))

        name = f"{self._window.document.file.name}-{request.panel}"
        FigureDialog(self._window, shared_renderer(), request, parts, name, write).open()

    def copy_figure(self, panel: Panel | None) -> None:
        from pacgui.ui.files.figure_dialog import drawn_image

        width = (self._window.canvas if panel is None else panel).width() / PIXELS_PER_INCH
        request = replace(self.request_for(panel), width=width, is_screen_size=True)
        self._window.statusBar().showMessage("Drawing the figure…")
        self._copying.submit(partial(drawn_image, shared_renderer(), request))

    def _copy(self, result: tuple[QImage, Drawing]) -> None:
        QGuiApplication.clipboard().setImage(result[0])
        self._window.statusBar().showMessage("Copied the figure", 5000)

    def _refuse_copy(self, error: Exception) -> None:
        self._window.statusBar().clearMessage()
        self._window.complain(f"Nothing was copied: {cause(error).rstrip('.')}.")

    def _ask_for_points(self, of_test: bool) -> None:
        from pacgui.files.csv_export import sample_rows

        scene = self._window.document.scene
        if (points := scene.test if of_test else scene.sample) is not None:
            rows = sample_rows(points, scene.axis_names, scene.hypothesis_class.on_line)
            self._ask_for_table(rows, "test" if of_test else "sample")

    def _ask_for_table(self, rows: Iterable[Sequence[object]], name: str) -> None:
        from pacgui.files.csv_export import write_csv

        def write(path: Path) -> None:
            self._write(path, partial(write_csv, rows, path))

        choose_destination(
            self._window, "Export the table", f"{self._window.document.file.name}-{name}", {".csv": "CSV"}, write
        )

    def _write(self, path: Path, task: Callable[[], object]) -> None:
        def finish(error: Exception | None) -> None:
            if error is None:
                self._window.statusBar().showMessage(f"Exported {path}", 5000)
            else:
                self._window.complain(f"Nothing was exported: {cause(error)}.")

        self._files.write_queue.run(task, finish)
