"""The rule against lost work: what the user made is written to recent work before anything replaces it.

Every change of scene passes `Autosave._before_change`, which judges it by its effect and not by its command.
"""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from pacgui.files import recent_work
from pacgui.files.baseline import Baseline, ScenePoints
from pacgui.files.disk import cause
from pacgui.files.scene_file import SavedScene
from pacgui.files.work_writer import FEW_POINTS, UnsavedWork, WorkWriter
from pacgui.scene import Scene
from pacgui.ui.files.dialogs import data_folder
from pacgui.ui.files.write_queue import BackgroundWriter
from pacgui.ui.state.document import Change, Document, DocumentFile
from pacgui.ui.state.jobs import pause_workers, wait_for_window
from pacgui.view import View

WAIT_SECONDS = 0.1  # how long a change waits for the write. On a slow disk it then goes ahead, and the write goes on
_MOST_POINTS_WAITED_FOR = 20_000
_DELAY_MS = 1000
_DISK = ThreadPoolExecutor(1, "recent work")


class Autosave(QObject):
    kept = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, document: Document, view: Callable[[], View]) -> None:
        super().__init__(parent)
        self._document, self._view = document, view
        self.writer = WorkWriter(data_folder())
        self._points = ScenePoints(document.scene)
        self._fullest: ScenePoints | None = self._points  # before a run of single deletions or undos
        self._gesture: object = None
        self._gesture_start: ScenePoints | None = None  # until it has been kept
        self._series = secrets.token_hex(4)
        self._versions: list[Future[object]] = []  # writes of this series
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.update)
        self._writes = BackgroundWriter(self, _DISK)
        self._writes.written.connect(self.kept)
        self._writes.failed.connect(self._report)
        document.about_to_change.connect(self._before_change)

    def update(self) -> None:
        """Bring the autosave of the scene on screen up to date."""
        self._writes.submit(self.writer.autosave, self._whole_work())
        _DISK.submit(recent_work.prune, self.writer.data_folder)

    def wait(self) -> None:
        """Block until all that has been asked for is written. Any thread may call this."""
        _DISK.submit(lambda: None).result()

    def keep_all(self) -> None:
        """Write the scene on screen for good, and wait for that."""
        self._writes.submit(self.writer.keep, self._whole_work())
        self.update()
        self._due.stop()
        self.wait()

    def before_overwriting(self, file: DocumentFile, scene: Scene) -> None:
        """Keep what `file` holds if saving `scene` there would replace it."""
        old = file.baseline
        loses_points, loses_world = old.points.missing_from(ScenePoints(scene)) > 1, old.scene.world != scene.world
        if loses_points or loses_world:
            saved, series = SavedScene(old.scene, None, file.title, file.description), secrets.token_hex(4)
            _DISK.submit(self.writer.remove_baseline, old)
            work = UnsavedWork(saved, old.points, file.name, series, Baseline.of(Scene()), loses_points, loses_world)
            self._writes.submit(self.writer.keep, work)

    def keep_file(self, path: Path) -> None:
        """Copy a file to recent work, and wait for that. Any thread may call this."""
        _DISK.submit(self.writer.keep_file, path).result()

    def after_saving(self, baseline: Baseline) -> None:
        _DISK.submit(self.writer.add_baseline, baseline)
        self.update()

    def _before_change(self, change: Change) -> None:
        before, after = self._points, ScenePoints(change.scene)
        if change.file is not self._document.file:
            self._keep(self._whole_work())
            self._start_series()
            self._fullest, self._gesture_start = after, None
        elif change.gesture is not None and change.gesture == self._gesture:
            self._continue_gesture(before, after)
        else:
            self._begin_step(before, after, change)
        if before.scene.origin == "drawn" and after.scene.origin != "drawn":  # nobody made these points
            _DISK.submit(self.writer.add_baseline, Baseline.of(Scene(before.scene.sample)))
        if change.is_edit and after.scene.hidden and after.scene.world != before.scene.world:  # nor a mystery world
            _DISK.submit(self.writer.add_baseline, Baseline.of(Scene(world=after.scene.world)))
        self._points, self._gesture = after, change.gesture
        if not self._due.isActive():  # a steady drag must not put it off forever
            self._due.start(_DELAY_MS + len(after) // 100)

    def _begin_step(self, before: ScenePoints, after: ScenePoints, change: Change) -> None:
        """Keep `before`, unless the step only adds to it, corrects one point of it, or drags its world."""
        old, new = before.scene, after.scene
        lost = 0 if before.is_drawn else before.missing_from(after)
        is_redrawn = change.is_edit and new.origin != "edited"
        loses_points = lost > 1 or (lost == 1 and (not len(after) or is_redrawn))
        loses_world = change.gesture is None and old.world is not None and new.world != old.world
        if loses_points or loses_world:
            self._keep(self._work(before, loses_points, loses_world))
        self._gesture_start = None if loses_points or before.is_drawn else before

        fullest = self._fullest
        if lost > 1 or before.is_drawn or (lost and is_redrawn):
            self._fullest = after
        elif fullest and fullest is not before and fullest.missing_from(after) >= min(FEW_POINTS, len(fullest)):
            self._keep(self._work(fullest, needs_world=False))
            self._fullest = None  # what is left of it needs no copy of its own
        if change.is_edit and len(after) >= len(before if self._fullest is None else self._fullest):
            self._fullest = after

        is_rearranged = len(after) == len(before) and (change.gesture or new.sample.points is old.sample.points)
        if before.is_drawn or (2 * lost > len(before) and not is_rearranged):
            self._start_series()

    def _continue_gesture(self, before: ScenePoints, after: ScenePoints) -> None:
        """A gesture moves the same points throughout, so only erasing can lose more. This takes constant time."""
        start = self._gesture_start
        if start is not None and (len(start) - len(after) > 1 or not len(after)):
            self._keep(self._work(start, needs_world=False))
            self._gesture_start, self._fullest = None, None
        elif self._fullest is before and len(after) >= len(before):
            self._fullest = after

    def _start_series(self) -> None:
        self._series, self._versions = secrets.token_hex(4), []

    def _work(
        self, points: ScenePoints, needs_points: bool = True, needs_world: bool = True, needs_all: bool = False
    ) -> UnsavedWork:
        file = self._document.file
        saved = SavedScene(points.scene, self._view(), file.title, file.description)
        return UnsavedWork(saved, points, file.name, self._series, file.baseline, needs_points, needs_world, needs_all)

    def _whole_work(self) -> UnsavedWork:
        return self._work(self._points, needs_all=self._document.file.path is not None)

    def _keep(self, work: UnsavedWork) -> None:
        if work.needs_points:
            # Versions of a large sample can come faster than they are written. The first and the newest are enough.
            self._versions = [write for write in self._versions if not write.done()]
            if len(self._versions) > 2 and len(work.points) > _MOST_POINTS_WAITED_FOR:
                self._versions[-1].cancel()
        if len(work.points) > _MOST_POINTS_WAITED_FOR:  # writing so many holds the GIL, so the change is painted first
            pause_workers()
            _DISK.submit(wait_for_window)
        write = self._writes.submit(self.writer.keep, work)
        if work.needs_points and not work.needs_world:
            self._versions.append(write)
        if len(work.points) <= _MOST_POINTS_WAITED_FOR:
            wait([write], WAIT_SECONDS)

    def _report(self, error: Exception) -> None:
        self.failed.emit(getattr(error, "strerror", None) or cause(error))
