"""Opening, importing, saving and closing. Only the user's own scene files are asked about; autosave keeps the rest."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from pacgui.classes.base import HypothesisClass
from pacgui.files import examples, recent_work
from pacgui.files.baseline import Baseline
from pacgui.files.disk import cause, track_drafts, write_atomically
from pacgui.files.folder import scenes_beyond
from pacgui.files.scene_file import SUFFIX, SavedScene, encode_scene
from pacgui.scene import Scene
from pacgui.ui.files import recent
from pacgui.ui.files.autosave import Autosave
from pacgui.ui.files.dialogs import TABLES, Role, ask, choose_destination, choose_file
from pacgui.ui.files.errors import ErrorReporter
from pacgui.ui.files.reader import Reader
from pacgui.ui.files.system_events import SystemEvents
from pacgui.ui.files.views import show_box_and_selection, view_for, view_of
from pacgui.ui.files.write_queue import WriteQueue
from pacgui.ui.kit import preferences
from pacgui.ui.state.document import UNTITLED, DocumentFile, History
from pacgui.ui.state.jobs import Job
from pacgui.words import counted

if TYPE_CHECKING:
    from pacgui.files.tables.reading import Reading
    from pacgui.ui.shell.window import MainWindow

_RECENT_WORK = "File ▸ Recent work"


class ParkedDocument(Struct, eq=False):
    """A scene that is off screen, with its file and its undo history."""

    saved: SavedScene
    file: DocumentFile
    history: History | None = None


class Files(QObject):
    lesson_chosen = Signal(Path)

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.reader = Reader(window)
        self.write_queue = WriteQueue(self)
        self.autosave = Autosave(self, self._document, partial(view_of, window, with_selection=False))
        self.autosave.kept.connect(self._say_kept)
        self.autosave.failed.connect(self._say_not_kept)
        self._parked: list[ParkedDocument] = []
        self._stepped_to: tuple[DocumentFile, Path] | None = None  # from a file, to one that has not been read
        self._is_application = self._is_users_close = self._has_asked = False
        window.installEventFilter(self)
        self._document.changed.connect(self._show_title)
        self._show_title()
        self._plane_class: HypothesisClass | None = None  # the last that was in use
        self._document.about_to_change.connect(self._remember_plane_class)

    def _remember_plane_class(self) -> None:
        if not (H := self._document.scene.hypothesis_class).on_line:
            self._plane_class = H

    @property
    def is_modified(self) -> bool:
        return self._document.file.is_modified(self._document.scene)

    def start(self, saved: SavedScene, name: str, baseline: Baseline | None = None, path: Path | None = None) -> None:
        """Show a scene with no history, in place of the one on screen. Save writes it to `path`."""
        file = DocumentFile(name, baseline or Baseline.of(saved.scene), path, saved.title, saved.description)
        self._document.reset(saved.scene, file, view := view_for(self._window, saved))
        show_box_and_selection(self._window, view)
        # A description that was not written for hidden answers may state them.
        may_give_away = view.hidden_answers and not (saved.view and saved.view.hidden_answers)
        if saved.unsaved_learner:
            self._window.notify(saved.notice)
        elif saved.description and not may_give_away and self._window.banner.isHidden():
            self._window.notify(saved.description[:600])

    def switch_to(self, coming: ParkedDocument) -> ParkedDocument:
        """Show a parked document, and return the one that was on screen, now parked."""
        leaving = self._on_screen()
        self._parked = [each for each in self._parked if each is not coming]
        if leaving.file.path is not None:
            self._parked.append(leaving)
        view = view_for(self._window, coming.saved)
        self._document.switch(coming.saved.scene, coming.file, coming.history, view)
        show_box_and_selection(self._window, view)
        return leaving

    def new(self) -> None:
        blank = SavedScene(Scene().with_class(self._document.scene.hypothesis_class))
        self._offer_to_save([self._on_screen()], partial(self.start, blank, UNTITLED))

    def choose_and_open(self) -> None:
        kinds = [f"Scenes (*{SUFFIX})", f"Tables ({TABLES})", "Lessons (*.toml)"]
        choose_file(self._window, "Open", kinds, self.open, beside=self._document.file.path)

    def open(self, path: Path, name: str | None = None) -> None:
        if path.suffix.lower() == ".toml":
            self.lesson_chosen.emit(path.absolute())
        else:
            self.reader.read_file(path.absolute(), partial(self._opened, path.absolute(), name or path.stem))

    def open_neighbor(self, step: Literal[-1, 1]) -> None:
        """Open the next or the previous scene in the folder. A second step passes over one that cannot be opened."""
        file = self._document.file
        if file.path is None:
            self._window.notify("Open one of your own scenes first. This goes through the scenes in its folder.")
            return
        start = self._stepped_to[1] if self._stepped_to and self._stepped_to[0] is file else file.path
        try:
            path = next((each for each in scenes_beyond(start, step) if each != file.path), None)
        except OSError as error:
            self._window.complain(f"Cannot list the folder {cause(error)}.")
            return
        if path is None:
            self._window.notify(f"There is no {'later' if step > 0 else 'earlier'} scene in this folder.")
        else:
            self._stepped_to = file, path
            self.open(path)

    def show_recent_work(self) -> None:
        from pacgui.ui.files.recent_work_dialog import RecentWorkDialog

        def open_unwritten(saved: SavedScene, name: str, baseline: Baseline) -> None:
            self._offer_to_save([self._on_screen()], partial(self.start, saved, name, baseline))

        RecentWorkDialog(
            self._window, self.autosave, lambda entry: self.open(entry.path, entry.name), open_unwritten
        ).open()

    def _opened(self, path: Path, name: str, content: "SavedScene | Reading") -> None:
        self._stepped_to = None
        data_folder = self.autosave.writer.data_folder
        is_users = path.resolve().parent != examples.FOLDER and not path.is_relative_to(data_folder)
        if is_users:
            recent.add(path)
        if not isinstance(content, SavedScene):
            self.take_table(content, path)
            return
        baseline = Baseline.of(content.scene, path)
        own_path = path if is_users and path.suffix.lower() == SUFFIX else None
        file, baseline_before = self._document.file, self._document.file.baseline

        def show() -> None:
            if file.path != path or file.baseline is baseline_before:  # or else it was saved after it was read
                self.start(content, name, baseline, own_path)

        # A lecture is not interrupted by a question. The edits go to recent work, and the file stays as it is.
        self._offer_to_save([] if self._document.medium == "projector" else [self._on_screen()], show)

    def take_table(self, reading: "Reading", path: Path | None = None) -> None:
        """Put a table's points in place of the sample, as one undo step. Without a path, they were pasted."""
        from pacgui.files.opening import with_table
        from pacgui.files.tables.table import listed

        before, was_modified = self._document.scene, self.is_modified
        scene, camera = with_table(before, reading, self._plane_class), self._window.canvas.camera
        other_view = camera.wanted, camera.equal_axes

        def swap_views() -> None:
            nonlocal other_view
            coming, other_view = other_view, (camera.wanted, camera.equal_axes)
            camera.show(*coming)

        file = None if path is None else DocumentFile(path.stem, Baseline.of(scene, path))
        step = "Paste points" if path is None else "Open table"
        self._document.edit(step, scene, selection=[], file=file, on_undo_and_redo=swap_views)
        self._window.canvas.fit_view()
        notes = []
        if reading.bad_rows:
            notes.append(f"Skipped {counted(reading.bad_rows, 'bad row')}.")
        if unused := reading.unused_columns:
            notes.append(f"Left out {counted(len(unused), 'column')}: {listed(unused)}.")
        if was_modified or (path is None and before.sample):
            notes.append("Undo brings back what was here before.")
        if notes:
            self._window.notify(" ".join([f"Read {counted(len(scene.sample), 'point')}.", *notes]))
        else:
            self._window.banner.hide()

    def save(self) -> None:
        self._save(self._on_screen())

    def save_as(self) -> None:
        self._save_as(self._on_screen())

    def save_to(self, path: Path) -> None:
        self._write(self._on_screen(), path)

    def _save(self, document: ParkedDocument, then: Callable[[], object] | None = None) -> None:
        path = document.file.path
        if self.write_queue.is_busy:  # an earlier save may be about to change the file
            self.write_queue.after(partial(self._save, document, then))
        elif path is None:
            self._save_as(document, then)
        elif document.file.baseline.is_intact() or not path.exists():
            self._write(document, path, then)
        else:
            ask(
                self._window,
                "changedPrompt",
                f"{path.name} has changed on disk since it was opened here.",
                f"If you replace it, that version is kept under {_RECENT_WORK}.",
                ("Save &as…", Role.AcceptRole, partial(self._save_as, document, then)),
                ("&Replace", Role.DestructiveRole, partial(self._write, document, path, then)),
                ("Cancel", Role.RejectRole, None),
            )

    def _save_as(self, document: ParkedDocument, then: Callable[[], object] | None = None) -> None:
        write = partial(self._write, document, then=then)
        choose_destination(self._window, "Save the scene", document.file.name, {SUFFIX: "Scenes"}, write)

    def _write(self, document: ParkedDocument, path: Path, then: Callable[[], object] | None = None) -> None:
        saved, file = document.saved, document.file
        if path == file.path:
            self.autosave.before_overwriting(file, saved.scene)

        def write() -> None:
            if path == file.path:
                self.autosave.wait()
            if path.is_file() and not (path == file.path and file.baseline.is_intact()):
                self.autosave.keep_file(path)
            write_atomically(path, encode_scene(saved))

        def finish(error: Exception | None) -> None:
            if error is not None:
                unharmed = " The file that was there is unchanged." if path.is_file() else ""
                self._window.complain(f"The scene was not saved: {cause(error)}.{unharmed}")
                return
            file.name, file.path, file.baseline = path.stem, path, Baseline.of(saved.scene, path)
            self._show_title()
            self.autosave.after_saving(file.baseline)
            recent.add(path)
            self._window.confirm(f"Saved {path}")
            if saved.notice:
                self._window.notify(f"Saved. {saved.notice}")
            if then is not None:
                then()

        self.write_queue.run(write, finish)

    def _offer_to_save(self, documents: list[ParkedDocument], then: Callable[[], object]) -> None:
        """Ask about each of the user's files that lacks its scene, and call `then` unless the user cancels."""
        if self.write_queue.is_busy:  # a save may be on its way
            self.write_queue.after(partial(self._offer_to_save, documents, then))
            return
        for place, document in enumerate(documents):
            path = document.file.path
            if path is not None and (document.file.is_modified(document.saved.scene) or not path.exists()):
                go_on = partial(self._offer_to_save, documents[place + 1 :], then)
                ask(
                    self._window,
                    "discardPrompt",
                    f"Save the changes to {path.name}?" if path.exists() else f"{path.name} is gone. Save it again?",
                    f"If you do not save, this scene is kept under {_RECENT_WORK}.",
                    ("&Don't save", Role.NoRole, go_on),  # the default, so that Enter never changes a prepared file
                    ("&Save", Role.YesRole, partial(self._save, document, go_on)),
                    ("Cancel", Role.RejectRole, None),
                )
                return
        then()

    def quit(self) -> None:
        self._offer_to_save([self._on_screen(), *self._parked], self._close_if_all_is_kept)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:  # the Dock's Quit and a logout close windows as a script would
            self._is_users_close = event.spontaneous() or self._is_application
        return False

    def may_close(self) -> bool:
        """A user is asked about their own files, and a script is not. Unsaved work is kept either way."""
        if self._is_users_close and not self._has_asked:
            self.quit()
            return self._has_asked
        self.autosave.keep_all()
        return True

    def launched(self) -> None:
        """Start error reports, system events and the check for lost work. Scripts and tests do not call this."""
        self._is_application = True
        ErrorReporter(self._window.complain)
        SystemEvents(self, self.open, self._close_without_asking)
        folder = self.autosave.writer.data_folder

        def look_around(_stop: object) -> float:
            track_drafts(folder / "drafts")
            return max((entry.time for entry in recent_work.entries(folder) if entry.is_autosave), default=0)

        Job(self, self._mention_autosave).submit(look_around)

    def _mention_autosave(self, time: float) -> None:
        settings = preferences.settings()
        if time > cast(float, settings.value("mentionedAutosave", 0, float)) and self._window.banner.isHidden():
            settings.setValue("mentionedAutosave", time)
            self._window.notify(f"Unsaved work from a window that did not close is under {_RECENT_WORK}.")

    def _close_if_all_is_kept(self) -> None:
        self.autosave.keep_all()
        if unwritten := self.autosave.writer.unwritten:
            ask(
                self._window,
                "unwrittenPrompt",
                f"{counted(len(unwritten), 'scene')} could not be written to {self.autosave.writer.data_folder}.",
                "Quitting loses that work. You can open it and save it somewhere else.",
                ("&Show the work", Role.AcceptRole, self.show_recent_work),
                ("&Quit anyway", Role.DestructiveRole, self._close_soon),
                ("Cancel", Role.RejectRole, None),
            )
        else:
            self._close_soon()

    def _close_soon(self) -> None:
        self._has_asked = True
        QTimer.singleShot(0, self._window, self._window.close)

    def _close_without_asking(self) -> None:
        self._has_asked = True
        self._window.close()

    def _on_screen(self) -> ParkedDocument:
        document, file = self._document, self._document.file
        saved = SavedScene(document.scene, view_of(self._window), file.title, file.description)
        return ParkedDocument(saved, file, document.history)

    def _show_title(self) -> None:
        file = self._document.file
        name = file.path.name if file.path else file.name
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – pacgui")
        if self.is_modified != self._window.isWindowModified():  # or each step of a drag would retitle the window
            self._window.setWindowModified(self.is_modified)

    def _say_kept(self) -> None:
        if self._document.view.has_tabs:  # a lesson's step keeps its own work
            self._window.statusBar().showMessage(f"What you had before is kept under {_RECENT_WORK}.", 5000)

    def _say_not_kept(self, reason: str) -> None:
        self._window.complain(
            f"Cannot write to {self.autosave.writer.data_folder}: {reason}. "
            f"{_RECENT_WORK} holds your work only until you quit, so save what you need.",
            is_lasting=True,
        )
