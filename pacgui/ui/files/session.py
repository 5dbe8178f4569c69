"""Opening, importing, saving and closing, without ever losing work."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QApplication

from pacgui.files import examples
from pacgui.files.disk import cause, write_atomically
from pacgui.files.scene_file import SUFFIX, SavedScene, encode_scene, read_saved_scene
from pacgui.scene import Scene
from pacgui.ui.files import recent
from pacgui.ui.files.dialogs import TABLES, Role, ask, choose_destination, choose_file
from pacgui.ui.files.errands import Errands
from pacgui.ui.files.errors import ErrorReporter
from pacgui.ui.files.home import Home
from pacgui.ui.files.reader import Reader
from pacgui.ui.files.recovery import Autosave, Slot
from pacgui.ui.files.shelf import Shelf
from pacgui.ui.files.views import show_view, view_of
from pacgui.words import counted

if TYPE_CHECKING:
    from pacgui.files.tables.reading import Reading
    from pacgui.ui.window import MainWindow

_UNTITLED = "Untitled"
_COVERED = "This table was opened over unsaved work. To save that work, cancel and undo until it is back."
_extra_windows: list["MainWindow"] = []  # a window lives only as long as something refers to it


def _stamp(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


class _Swap(QUndoCommand):
    """Part of an import's undo step: the title, the file that Save writes and the view go back with the points."""

    def __init__(self, files: "Files", window: "MainWindow", home: Home) -> None:
        super().__init__()
        self._files, self._camera = files, window.canvas.camera
        self._other = home, self._camera.wanted, self._camera.equal_axes

    def redo(self) -> None:
        home, box, equal_axes = self._other
        self._other = self._files.home, self._camera.wanted, self._camera.equal_axes
        self._camera.show(box, equal_axes)
        self._files.move_to(home)

    def undo(self) -> None:
        self.redo()


class Files(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self.home = Home(_UNTITLED, self._document.scene)
        self._first_home: Home | None = self.home  # until a file is asked for, recovered work may take this window
        self.reader, self.errands = Reader(window), Errands(self)
        self._on_disk: dict[Path, Scene] = {}
        self._stamps: dict[Path, int | None] = {}
        self._autosave = Autosave(self, lambda: (self.home.name, self._snapshot()) if self.is_modified else None)
        self._autosave.failed.connect(window.complain)
        self.shelf = Shelf(window, self._autosave, self._snapshot)
        self._is_users_close = False
        window.installEventFilter(self)
        self._document.changed.connect(self._follow_scene)
        self.move_to(self.home)

    @property
    def is_modified(self) -> bool:
        return self.home.lacks(self._document.scene)

    def move_to(self, home: Home) -> None:
        if home.path is not None:
            home.kept = self._on_disk.get(home.path, home.kept)
        self.home = home
        name = home.path.name if home.path else home.name
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – pacgui")
        self._follow_scene()

    def confirm_discard(self, then: Callable[[], object]) -> None:
        """Call `then` once the scene on screen is saved, or may go. If the user cancels, it is never called."""
        if self.errands.is_busy:  # a save may be on its way
            self.errands.run(lambda: None, lambda _: self.confirm_discard(then))
        elif not self.is_modified:
            then()
        else:
            ask(
                self._window,
                "discardPrompt",
                f"Save the changes to {self.home.name}?",
                _COVERED if self.home.covers_work else "They are lost if you do not save them.",
                ("&Save", Role.AcceptRole, lambda: self.save(lambda: self.confirm_discard(then))),
                ("&Don't save", Role.DestructiveRole, then),
                ("Cancel", Role.RejectRole, None),
            )

    def start(self, saved: SavedScene, name: str, path: Path | None = None) -> None:
        """Show a scene with no history, in place of the one on screen. Ask `confirm_discard` first."""
        self._window.banner.hide()
        self._document.reset(saved.scene)
        show_view(self._window, saved.view)
        if path is not None:
            self._on_disk, self._stamps = {path: saved.scene}, {path: _stamp(path)}
        self.move_to(Home(name, saved.scene, path, saved.title, saved.description))
        self._autosave.update()
        if saved.description:
            self._window.notify(saved.description[:600])

    def new(self) -> None:
        blank = SavedScene(Scene().with_class(self._document.scene.hypothesis_class))
        self.confirm_discard(partial(self.start, blank, _UNTITLED))

    def choose_and_open(self) -> None:
        kinds = [f"Scenes (*{SUFFIX})", f"Tables ({TABLES})", "Lessons (*.toml)"]
        choose_file(self._window, "Open", kinds, self.open)

    def open(self, path: Path) -> None:
        self._first_home = None
        if path.suffix.lower() == ".toml":
            self._window.lessons.open(path.absolute())
        else:
            self.reader.read_file(path.absolute(), partial(self._opened, path.absolute()))

    def _opened(self, path: Path, content: "SavedScene | Reading") -> None:
        is_example = path.resolve().parent == examples.FOLDER
        if not is_example:
            recent.add(path)
        if not isinstance(content, SavedScene):
            self.take_table(content, path)
            return
        own_path = path if path.suffix.lower() == SUFFIX and not is_example else None
        is_reopened = own_path is not None and own_path == self.home.path
        before = self._on_disk.get(path)

        def show() -> None:
            if is_reopened and self._on_disk.get(path) is not before:  # the prompt saved it, after it was read
                return
            self.start(content, path.stem, own_path)

        self.confirm_discard(show)

    def take_table(self, reading: "Reading", path: Path | None = None) -> None:
        """Put a table's points in place of the sample, as one undo step. Without a path, they were pasted."""
        from pacgui.files.opening import with_table

        before, was_modified = self._document.scene, self.is_modified
        scene, home = with_table(before, reading), self.home
        if path is not None:
            home = Home(path.stem, scene, covers_work=was_modified)
        step = "Paste points" if path is None else "Open table"
        self._document.history.beginMacro(step)
        self._document.history.push(_Swap(self, self._window, home))
        self._document.edit(step, scene, selection=[])
        self._document.history.endMacro()
        self._window.canvas.fit_view()
        notes = []
        if reading.bad_rows:
            notes.append(f"Skipped {counted(reading.bad_rows, 'bad row')}.")
        if was_modified or (path is None and before.sample):
            notes.append("Undo brings back what was here before.")
        if scene.hypothesis_class.on_line and not reading.on_line:
            notes.append(f"{scene.hypothesis_class.title} read {reading.axis_names[0]} alone; other classes use both.")
        if notes:
            self._window.notify(" ".join([f"Read {counted(len(scene.sample), 'point')}.", *notes]))
        else:
            self._window.banner.hide()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.home.path is None:
            self.save_as(then)
        elif self.errands.is_busy or _stamp(self.home.path) in (None, self._stamps.get(self.home.path)):
            self.save_to(self.home.path, then)
        else:
            ask(
                self._window,
                "changedPrompt",
                f"{self.home.path.name} has changed on disk since it was opened here.",
                "Replacing it loses those changes.",
                ("Save &as…", Role.AcceptRole, partial(self.save_as, then)),
                ("&Replace", Role.DestructiveRole, partial(self.save_to, self.home.path, then)),
                ("Cancel", Role.RejectRole, None),
            )

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        kinds = {SUFFIX: "Scenes"}
        choose_destination(self._window, "Save the scene", self.home.name, kinds, lambda path: self.save_to(path, then))

    def save_to(self, path: Path, then: Callable[[], object] | None = None) -> None:
        saved, home = self._snapshot(), self.home

        def finish(error: Exception | None) -> None:
            if error is not None:
                unharmed = " The file that was there is unchanged." if path.is_file() else ""
                self._window.complain(f"The scene was not saved: {cause(error)}.{unharmed}")
                return
            self._on_disk[path], self._stamps[path] = saved.scene, _stamp(path)
            home.name, home.path, home.kept, home.covers_work = path.stem, path, saved.scene, False
            self.move_to(self.home)
            self._autosave.update()
            recent.add(path)
            self._window.statusBar().showMessage(f"Saved {path}", 5000)
            if then is not None:
                then()

        self.errands.run(lambda: write_atomically(path, encode_scene(saved)), finish)

    def quit(self) -> None:
        self.confirm_discard(partial(self.shelf.confirm_discard, self._abandon))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self._is_users_close = event.spontaneous()
        return False

    def may_close(self) -> bool:
        """A user is asked about unsaved work. A script or the system is not, and the autosave stays for next time."""
        if self._is_users_close and (self.is_modified or self.errands.is_busy or self.shelf.unsaved):
            self.quit()
            return False
        self._autosave.close()
        self.shelf.close()
        return True

    def launched(self) -> None:
        """Take on the duties of the real application, which scripts and tests do not want."""
        ErrorReporter(self._complain_in_front)
        self._autosave.slot = Slot.fresh()
        slots = Slot.abandoned()

        def for_all(act: Callable[[Slot], None]) -> None:
            for slot in slots:
                act(slot)

        if slots:
            ask(
                self._window,
                "recoveryPrompt",
                "pacgui closed unexpectedly. Recover the unsaved work?",
                "\n".join(f"• {slot.name}" for slot in slots),
                ("&Recover", Role.AcceptRole, partial(self._recover, slots)),
                ("&Discard", Role.DestructiveRole, partial(for_all, Slot.discard)),
                ("Ask next time", Role.RejectRole, partial(for_all, Slot.release)),
            )

    def _recover(self, slots: list[Slot]) -> None:
        for slot in slots:
            try:
                saved = read_saved_scene(slot.path)
            except (ValueError, OSError) as error:
                self._window.complain(f"Cannot recover {slot.name} from {slot.path.parent}: {cause(error)}.")
                slot.release()
                continue
            files = self
            if self.home is not self._first_home or self.is_modified:
                _extra_windows.append(window := type(self._window)(saved.scene))
                window.show()
                files = window.files
            files._autosave.slot = None
            files.start(saved, slot.name)
            files._autosave.slot = slot  # it stays on disk until the work is saved or given up
            files.move_to(replace(files.home, kept=None))

    def _complain_in_front(self, text: str) -> None:
        windows = [window for window in (self._window, *_extra_windows) if window.isVisible()]
        for window in [window for window in windows if window is QApplication.activeWindow()] or windows[:1]:
            window.complain(text)

    def _abandon(self) -> None:
        self._autosave.close(keep=False)
        self.shelf.close(keep=False)
        QTimer.singleShot(0, self._window, self._window.close)

    def _snapshot(self) -> SavedScene:
        return SavedScene(self._document.scene, view_of(self._window), self.home.title, self.home.description)

    def _follow_scene(self) -> None:
        self._window.setWindowModified(self.is_modified)
        self._autosave.schedule(len(self._document.scene.sample))
