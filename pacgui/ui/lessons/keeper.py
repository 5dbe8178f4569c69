"""Keeping one lesson's progress on disk while the student works."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from pacgui.files.disk import cause
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.progress import Attempt, Progress, digest, read_progress, save_progress, set_aside
from pacgui.ui.files.write_queue import BackgroundWriter

_Result = TypeVar("_Result")
_DRAG_DELAY_MS = 400
_DISK = ThreadPoolExecutor(1, "progress")  # not autosave's, where a large sample would hold up the next lesson


def after_writes(read: Callable[[], _Result]) -> _Result:
    """Call `read` once all that has been asked for is written. Any thread may call this."""
    return _DISK.submit(read).result()


def load_progress(path: Path) -> tuple[Progress, str]:
    """Return the progress in a file, and what to tell the student if it cannot be read."""
    try:
        return after_writes(lambda: read_progress(path)), ""
    except ValueError as error:
        with suppress(OSError):
            path = set_aside(path)
        return Progress(), f"Your progress in this lesson cannot be read, since {cause(error)}. It is kept as {path}."
    except OSError as error:
        return Progress(), f"Your progress in this lesson cannot be read: {cause(error)}."


class Keeper(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, path: Path, lesson: Lesson, progress: Progress, student: str = "") -> None:
        super().__init__(parent)
        self.path, self.lesson, self.progress, self.student = path, lesson, progress, student
        self._changed: dict[str, Attempt] = {}
        self._is_file_behind = False
        self._writes = BackgroundWriter(self, _DISK)
        self._writes.failed.connect(self._report)
        self._due = QTimer(self, singleShot=True, interval=_DRAG_DELAY_MS)
        self._due.timeout.connect(self._write)

    def attempt(self, step: Step, start: SavedScene) -> Attempt:
        """Return the work on a step. If the step now begins with another scene, only the tick and homework stay."""
        attempt, begins_with = self.progress.attempts.get(step.key, Attempt()), digest(step, start) if step.task else ""
        if attempt.start == begins_with:
            return attempt
        if self.lesson.is_homework:
            return Attempt(begins_with, answer=attempt.answer, is_ticked=attempt.is_ticked and bool(attempt.answer))
        return Attempt(begins_with, is_ticked=attempt.is_ticked)

    def is_ticked(self, step: Step) -> bool:
        return self.progress.attempts.get(step.key, Attempt()).is_ticked

    def keep(self, step: Step, attempt: Attempt, is_in_drag: bool = False) -> None:
        self.progress.attempts[step.key] = self._changed[step.key] = attempt
        if not is_in_drag:
            self._write()
        elif not self._due.isActive():
            self._due.start()

    def keep_place(self, step: Step) -> None:
        self.progress.place = step.key
        if self.lesson.tasks:  # a deck always opens as it was prepared
            self._write()

    def flush(self) -> None:
        if self._due.isActive() or self._is_file_behind:
            self._write()

    def _write(self) -> None:
        self._due.stop()
        changed, self._changed = self._changed, {}
        self._writes.submit(self._save, self.progress.place, changed, self.progress.attempts.copy())

    def _save(self, place: str, changed: dict[str, Attempt], attempts: dict[str, Attempt]) -> bool:
        """Only the disk's thread knows in time whether the write before this one failed, and left a gap to fill."""
        try:
            save_progress(self.path, self.lesson, place, attempts if self._is_file_behind else changed)
        except Exception:
            self._is_file_behind = True
            raise
        self._is_file_behind = False
        return True

    def _report(self, error: Exception) -> None:
        self.failed.emit(f"Your progress cannot be saved: {cause(error)}. It lasts only until you quit.")
