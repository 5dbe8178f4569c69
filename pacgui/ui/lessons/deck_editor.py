"""The window in which a deck is put together. It stays open beside the main window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QMenu, QPlainTextEdit, QVBoxLayout

from pacgui.files.disk import cause
from pacgui.files.scene_file import SavedScene
from pacgui.learners import ERM
from pacgui.lessons.course import is_built_in
from pacgui.lessons.deck import Deck, read_deck, step_showing, stored_text, text_faults
from pacgui.lessons.records import LONGEST_TEXT, LONGEST_TITLE, StepRecord
from pacgui.ui.files.dialogs import choose_file
from pacgui.ui.files.views import shown_panels, view_of
from pacgui.ui.kit.widgets import Text, add_action, button, described, menu_button, row
from pacgui.ui.lessons.deck_file import DeckFile, drafts
from pacgui.words import counted

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_INDEX = Qt.ItemDataRole.UserRole
_CROWDED = (
    "Step added. In presentation mode it shows only this panel’s main picture. "
    "To project another, press ] until it shows, and add that view too."
)


class DeckEditor(QDialog):
    file: DeckFile

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setObjectName("deckEditor")
        self._window, self._queue = window, window.files.write_queue
        self.title = described(QLineEdit(maxLength=LONGEST_TITLE), "Title of the deck", "The title of the deck")
        self.list = described(QListWidget(), "Steps", "Click a step to show it, or drag it to another place")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.step_title = described(QLineEdit(maxLength=LONGEST_TITLE), "Title of the step", "The title of this step")
        self.text = described(QPlainTextEdit(tabChangesFocus=True), "Text of the step", "LaTeX goes between $ marks")
        self.text.setPlaceholderText("Text (optional)")
        self.note = Text(color="muted")
        self.add = button("Add this view", "Add what the main window shows as a new step", self.add_view)
        self.renew = button("Replace", "Put what the main window shows in place of this step", self._replace_view)
        self.up = button("Up", "Move this step earlier", partial(self._move, -1))
        self.down = button("Down", "Move this step later", partial(self._move, 1))
        self.remove = button("Remove", "Remove this step", self._remove)
        self.undo = button("Undo", "Take back the last change to the deck", lambda: self.file.undo())
        self.save = button("Save", "Write the deck to a file", lambda: self.file.save())
        self._files = QMenu(self)
        self._files.aboutToShow.connect(self._list_files)
        self._showing = QTimer(self, singleShot=True, interval=400)  # once the typing pauses
        self._showing.timeout.connect(self._show_step)
        self._lay_out()
        self.title.textEdited.connect(lambda text: self.file.edit(replace(self.file.deck, title=text), "title"))
        self.step_title.textEdited.connect(lambda text: self._edit_step("title", text))
        self.text.textChanged.connect(self._take_text)
        self.list.currentRowChanged.connect(self._show_fields)
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(self._show_step)
        self.list.model().rowsMoved.connect(self._take_order, Qt.ConnectionType.QueuedConnection)
        self._use(Deck())

    def edit_open_lesson(self, then: Callable[[], object]) -> None:
        """Call `then` once the editor has the user's own lesson that is open, if there is one."""
        lesson = self._window.lessons.lesson
        if lesson is None or is_built_in(lesson.path) or lesson.is_homework or self._is_on_screen:
            then()
        else:
            self._load(lesson.path, then)

    def add_view(self) -> None:
        def insert(step: StepRecord) -> None:
            steps = list(self.file.deck.steps)
            place = self.list.currentRow() + 1 if self._is_on_screen and self.list.currentItem() else len(steps)
            self._set_steps([*steps[:place], step, *steps[place:]], place)
            self._window.confirm(f"Added step {place + 1} to the deck. Lessons ▸ Edit the deck lists its steps.")
            if is_crowded:
                self._window.notify(_CROWDED)

        scene, panels = self._window.document.scene, shown_panels(self._window)
        is_crowded = any(panel.parts.is_large for panel in panels)
        names = [scene.hypothesis_class.title if scene.learner == ERM else scene.learner.title]
        if len(panels) == 1:
            parts = panels[0].parts
            names = [*names * (scene.learner != ERM), parts[parts.chosen].title if parts.chosen else panels[0].title]
        self._capture(": ".join(names)[:LONGEST_TITLE], "", insert)

    def _lay_out(self) -> None:
        files = menu_button("Deck", "Start or open another deck, or save this one under a new name", self._files)
        page = QVBoxLayout(self)
        page.addLayout(row(self.title, files, self.save))
        page.addWidget(self.list, 3)
        page.addLayout(row(self.up, self.down, self.remove, self.undo))
        page.addWidget(self.step_title)
        page.addWidget(self.text, 2)
        page.addWidget(self.note)
        page.addLayout(row(self.add, self.renew))
        for control in (files, self.save, self.up, self.down, self.remove, self.undo, self.add, self.renew):
            control.setAutoDefault(False)
        self.resize(380, 520)
        self.move(self._window.geometry().bottomRight() - self.rect().bottomRight() - QPoint(20, 60))  # off the canvas

    @property
    def _is_on_screen(self) -> bool:
        lesson = self._window.lessons.lesson
        return lesson is not None and lesson.path in (self.file.path, self.file.draft)

    def _use(self, deck: Deck, path: Path | None = None) -> None:
        self.file = DeckFile(self._window, self, deck, path)
        self.file.changed.connect(self._show_deck)
        self.file.written.connect(self._follow_on_screen)
        self._show_deck()

    def _load(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        decks: list[Deck] = []

        def finish(error: Exception | None) -> None:
            if error is not None:
                self._window.complain(f"Cannot edit {cause(error)}.")
                return
            self._use(decks[0], path.resolve())
            visit = self._window.lessons.guide.visit if self._is_on_screen else None
            self.list.setCurrentRow(visit.index if visit else 0)
            then()

        self._queue.run(lambda: decks.append(read_deck(path)), finish)

    def _list_files(self) -> None:
        menu = self._files
        menu.clear()
        add_action(menu, "New", lambda: self._use(Deck()))
        add_action(menu, "Open…", lambda: choose_file(self, "Open a deck", ["Lessons (*.toml)"], self._load))
        add_action(menu, "Save as…", self.file.save_as).setEnabled(bool(self.file.deck.steps))
        menu.addSeparator()
        for path in self._other_drafts():
            add_action(menu, f"Unsaved deck of {path.stem[:16]}", partial(self._load, path))

    def _other_drafts(self) -> list[Path]:
        return [each for each in drafts() if each != self.file.draft]

    def _capture(self, title: str, text: str, then: Callable[[StepRecord], object]) -> None:
        saved, steps = SavedScene(self._window.document.scene, view_of(self._window)), list[StepRecord]()

        def finish(error: Exception | None) -> None:
            try:
                if error is not None:
                    raise error
                then(steps[0])
            except ValueError as reason:
                self._window.complain(f"This view cannot be a step: {cause(reason)}.")

        self._queue.run(lambda: steps.append(step_showing(saved, title, text)), finish)

    def _set_steps(self, steps: list[StepRecord], current: int, gesture: object = None) -> None:
        self.file.edit(self.file.deck.with_steps(steps), gesture)
        self.list.setCurrentRow(min(current, len(steps) - 1))

    def _with_current(self, *steps: StepRecord, place: int, gesture: object = None) -> None:
        old = self.file.deck.steps
        self._set_steps([*old[:place], *steps, *old[place + 1 :]], place, gesture)

    def _replace_view(self) -> None:
        place = self.list.currentRow()
        old = self.file.deck.steps[place]

        def put(new: StepRecord) -> None:
            shown = {"scene": new.scene, "layout": new.layout, "panel": None, "show": (), "highlight": None}
            self._with_current(msgspec.structs.replace(old, **shown), place=place)

        self._capture(old.title, old.text, put)

    def _edit_step(self, key: str, text: str) -> None:
        if (place := self.list.currentRow()) >= 0:
            step = msgspec.structs.replace(self.file.deck.steps[place], **{key: text})
            self._with_current(step, place=place, gesture=(key, place))

    def _take_text(self) -> None:
        """An edit that makes the text too long is taken back, so that what was there stays whole."""
        if len(stored_text(text := self.text.toPlainText())) <= LONGEST_TEXT:
            self._edit_step("text", text)
            return
        from_end = len(text) - self.text.textCursor().position()
        self._show_fields()
        cursor = self.text.textCursor()
        cursor.setPosition(max(0, len(self.text.toPlainText()) - from_end))
        self.text.setTextCursor(cursor)
        self.note.set_color("mistake")
        self.note.setText(f"That does not fit: a step’s text has at most {LONGEST_TEXT:,} characters.")

    def _remove(self) -> None:
        self._with_current(place=self.list.currentRow())

    def _move(self, by: int) -> None:
        steps, place = list(self.file.deck.steps), self.list.currentRow()
        steps.insert(place + by, steps.pop(place))
        self._set_steps(steps, place + by)

    def _take_order(self) -> None:
        order = [self.list.item(place).data(_INDEX) for place in range(self.list.count())]
        self._set_steps([self.file.deck.steps[index] for index in order], self.list.currentRow())

    def _show_deck(self) -> None:
        deck, current = self.file.deck, self.list.currentRow()
        with QSignalBlocker(self.list):
            self.list.clear()
            for index, step in enumerate(deck.steps):
                QListWidgetItem(f"{index + 1}. {step.title}", self.list).setData(_INDEX, index)
            self.list.setCurrentRow(min(max(current, 0), len(deck.steps) - 1))
        if self.title.text() != deck.title:
            self.title.setText(deck.title)
        self.setWindowTitle("Deck, not saved" if self.file.is_modified else "Deck")
        self.save.setEnabled(self.file.is_modified)
        self.undo.setEnabled(self.file.can_undo)
        self._show_fields()

    def _show_fields(self) -> None:
        steps, place = self.file.deck.steps, self.list.currentRow()
        title, text = (steps[place].title, steps[place].text) if place >= 0 else ("", "")
        if self.step_title.text() != title:
            self.step_title.setText(title)
        if self.text.toPlainText() != text:
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
        for control in (self.step_title, self.text, self.remove, self.renew):
            control.setEnabled(place >= 0)
        self.up.setEnabled(place > 0)
        self.down.setEnabled(0 <= place < len(steps) - 1)
        faults, unsaved = text_faults(text), [] if steps else self._other_drafts()
        self.note.set_color("mistake" if faults else "muted")
        if faults:
            self.note.setText(f"This shows as plain text, since {faults[0]}.")
        elif unsaved:
            self.note.setText(f"The Deck button lists {counted(len(unsaved), 'unsaved deck')}.")
        else:
            self.note.setText("Click a step to show it." if steps else "Set up the main window, and add its view.")

    def _follow_on_screen(self) -> None:
        if self._is_on_screen and self.isVisible():
            self._showing.start()

    def _show_step(self) -> None:
        self._showing.stop()
        if (place := self.list.currentRow()) >= 0:
            self._queue.after(lambda: self._window.lessons.open(self.file.current_path, place))
