"""Keeping one lesson's progress on disk while the student works."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from pacgui.files.disk import cause
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.progress import Attempt, Progress, digest, read_progress, save_progress, set_aside

_Result = TypeVar("_Result")
_DRAG_DELAY_MS = 400
# Not a job: a write is never canceled by a newer one, and Python finishes those that are queued before it exits.
_DISK = ThreadPoolExecutor(1, "progress")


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
        self._has_failed = False
        self._due = QTimer(self, singleShot=True, interval=_DRAG_DELAY_MS)
        self._due.timeout.connect(self._write)

    def attempt(self, step: Step, start: SavedScene) -> Attempt:
        """Return the work on a step. If the step now begins with another scene, only the tick and homework stay."""
        attempt, begins_with = self.progress.attempts.get(step.key, Attempt()), digest(step, start) if step.task else ""
        if attempt.start == begins_with:
            return attempt
        if self.lesson.is_homework:
            return Attempt(begins_with, answer=attempt.answer, is_ticked=bool(attempt.answer))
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
        if self._due.isActive():
            self._write()

    def _write(self) -> None:
        self._due.stop()
        changed, self._changed = self.progress.attempts.copy() if self._has_failed else self._changed, {}
        write = _DISK.submit(save_progress, self.path, self.lesson, self.progress.place, changed)
        write.add_done_callback(self._report)

    def _report(self, write: Future[None]) -> None:
        error, had_failed = write.exception(), self._has_failed
        self._has_failed = error is not None
        if error is not None and not had_failed:
            with suppress(RuntimeError):  # the window may be gone
                self.failed.emit(f"Your progress cannot be saved: {cause(error)}. It lasts only until you quit.")
