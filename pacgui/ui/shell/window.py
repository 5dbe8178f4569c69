"""The main window: it lays out the canvas and the workspaces, and lets each feature add its menu."""

import time
from os import PathLike
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QPaintEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QMainWindow, QMenu, QVBoxLayout, QWidget

from pacgui.files.examples import example
from pacgui.scene import Scene
from pacgui.ui import files, lessons, world
from pacgui.ui.canvas.card import CanvasCard
from pacgui.ui.kit import preferences
from pacgui.ui.kit.glossary import Glossary
from pacgui.ui.kit.icons import application_icon
from pacgui.ui.kit.theme import DARK, LIGHT, apply_theme
from pacgui.ui.kit.widgets import Banner, Readout, Text, row, vertical_layout
from pacgui.ui.panels.workspaces import Workspaces, splitter
from pacgui.ui.shell import answers, menus
from pacgui.ui.shell import help as help_menu
from pacgui.ui.shell.class_bar import ClassBar
from pacgui.ui.shell.learner_bar import LearnerBar
from pacgui.ui.shell.learner_notice import LearnerNotice
from pacgui.ui.shell.messages import Messages
from pacgui.ui.shell.presentation import Presentation
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job, share_interpreter
from pacgui.ui.state.milestones import FIRST_PAINT


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene | None = None) -> None:
        super().__init__()
        share_interpreter()
        apply_theme(DARK if preferences.prefers_dark() else LIGHT)
        self.setWindowTitle("pacgui")
        self.setWindowIcon(application_icon())
        self.document = Document(example("which-shape") if scene is None else scene, self)
        self.banner = Banner()
        self._messages = Messages(self)
        self.canvas_card = card = CanvasCard(self.document)
        self.canvas, self.tools, self.summary = card.canvas, card.tools, card.summary
        self.class_bar = ClassBar(self.document)
        self.workspaces = Workspaces(self.document, self.canvas)
        self.presentation = Presentation(self)
        self.canvas_column = vertical_layout(left := QWidget(), spacing=6)  # and cards above or below it
        self.panel_column = vertical_layout(right := QWidget(), spacing=6)  # or above the workspaces
        self.sides = splitter("sides", Qt.Orientation.Horizontal, (left, 39), (right, 61))
        self.page = QVBoxLayout(central := QWidget())
        self.setCentralWidget(central)
        self._lay_out()
        self.learner_bar = LearnerBar(self)

        titles = ("&File", "&Edit", "&Sample", "&View", "&Lessons", "&Help")
        self.menus: dict[str, QMenu] = {title[1:]: self.menuBar().addMenu(title) for title in titles}
        for menu in self.menus.values():
            self.presentation.adopt(menu)
        menus.install(self)
        self.files = files.install(self)
        self.world = world.install(self)
        self.lessons = lessons.Lessons(self, may_welcome=scene is None)
        help_menu.install(self)
        menus.assign_text_roles(self)

        self.document.refused.connect(self.complain)
        self.document.view_changed.connect(self._show_sides)
        for signal in (self.document.view_changed, self.document.changed):
            signal.connect(self._messages.check_names)
        self.workspaces.built.connect(self._restore_splitters)
        self.workspaces.follow_view()
        self.learner_notice = LearnerNotice(self)
        self.setMinimumSize(900, 560)  # stated, so that no long sentence can push the window off a projector
        self.resize(1366, 768)
        self.canvas.setFocus()

    def open(self, path: str | PathLike[str]) -> None:
        """Open a table, a scene or a lesson. A bad file gets a message, and changes nothing."""
        self.files.open(Path(path))

    def notify(self, text: str) -> None:
        self._messages.show(text, is_error=False)

    def complain(self, text: str, is_lasting: bool = False) -> None:
        """Show an error until the scene or the view changes, or, if it `is_lasting`, until it is dismissed."""
        self._messages.show(text, is_error=True, is_lasting=is_lasting)

    def confirm(self, text: str) -> None:
        """Say quietly that an action has succeeded."""
        self._messages.clear_error()
        self.statusBar().showMessage(text, 5000)

    def present(self, is_presenting: bool) -> None:
        if is_presenting != self.presentation.is_on:
            self.presentation.start() if is_presenting else self.presentation.end()
        state = self.windowState() & ~Qt.WindowState.WindowFullScreen
        self.setWindowState(state | Qt.WindowState.WindowFullScreen if is_presenting else state)

    def reset_layout(self) -> None:
        is_presenting = self.presentation.is_on
        panel = None if self.workspaces.current == "explore" and not is_presenting else self.document.view.panel
        self.document.change_view(panel=panel, enlarged=False, canvas_alone=False, parts={})
        self.presentation.share_width() if is_presenting else preferences.reset_splitters(self)

    @property
    def is_busy(self) -> bool:
        is_updating = any(panel.looks_busy for panel in self.workspaces.panels)
        return is_updating or any(job.is_awaited for job in self.findChildren(Job))

    def settle(self, timeout: float = 300.0) -> None:
        """Run the event loop until every panel shows the current scene. For scripts and tests."""
        deadline, quiet_turns = time.monotonic() + timeout, 0
        while quiet_turns < 8:  # a new size climbs one nested layout in each turn
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
            quiet_turns = 0 if self.is_busy else quiet_turns + 1
            if not quiet_turns:
                if time.monotonic() > deadline:
                    raise TimeoutError(f"the window is still working after {timeout:g} s")
                time.sleep(0.003)

    def paintEvent(self, event: QPaintEvent) -> None:
        if FIRST_PAINT.is_expected:
            QTimer.singleShot(0, FIRST_PAINT.mark_reached)  # once the children have been painted too

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if isinstance(event, QWindowStateChangeEvent):
            was_full_screen = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full_screen and not self.isFullScreen() and not self.isMinimized() and self.presentation.is_on:
                self.presentation.end()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        if self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen) is False and not self.isFullScreen():
            preferences.save_layout(self)
        self.files.write_queue.close()
        Job.abandon(self.findChildren(Job))

    def stop_work(self) -> None:
        """Stop every job, and wait until its thread has ended."""
        jobs = self.findChildren(Job)
        for job in jobs:  # all at once, so that they wind down together
            job.cancel()
        for job in jobs:
            job.close()

    def _show_sides(self) -> None:
        view = self.document.view
        for column, is_shown in ((self.canvas_column, view.has_canvas), (self.panel_column, not view.canvas_alone)):
            cast(QWidget, column.parentWidget()).setVisible(is_shown)

    def _restore_splitters(self) -> None:
        preferences.restore_splitters(self)

    def _lay_out(self) -> None:
        Glossary(self)
        self.canvas_column.addWidget(self.banner)  # the canvas can give up room, and the panels cannot
        self.canvas_column.addWidget(self.canvas_card, 1)

        self.panel_column.addWidget(self.workspaces, 1)

        self.page.setContentsMargins(8, 4, 8, 0)
        self.page.setSpacing(5)
        tabs = self.class_bar.parts.add("tabs", "Workspaces", self.workspaces.tabs, small=True, controls=True)
        self.top_row = row(self.class_bar, None, answers.sign(self), tabs, self.presentation.bar)
        self.page.addLayout(self.top_row)
        self.main_area = QBoxLayout(QBoxLayout.Direction.LeftToRight)  # a lesson's card joins the two sides here
        self.main_area.addWidget(self.sides, 1)
        self.page.addLayout(self.main_area, 1)

        position = Readout()
        self.canvas.hovered.connect(position.say)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(8, 0, 8, 0)
        self.statusBar().addWidget(hint := Text(self.canvas.hint, color="muted", wrap=False))
        self.canvas.hint_changed.connect(hint.setText)
        self.document.view_changed.connect(lambda: hint.setText(self.canvas.hint * self.document.view.has_canvas))
        # Qt hides it under a message only if the window is already on screen.
        self.statusBar().messageChanged.connect(lambda message: hint.setHidden(bool(message)))
        self.statusBar().addPermanentWidget(position)
