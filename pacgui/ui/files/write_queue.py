"""Writing files off the GUI thread: those that the user asks for, and those that keep work unasked."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal

from pacgui.ui.state.jobs import Job


class WriteQueue(QObject):
    """Tasks that run in order. Unlike the requests to a job, a newer one never replaces an older one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks: deque[Callable[[], object]] = deque()  # those that have not begun
        self._follow_ups: deque[Callable[[Exception | None], object]] = deque()  # of those that have not ended
        self._job = Job(self, self._finish, must_finish=True)

    @property
    def is_busy(self) -> bool:
        return bool(self._follow_ups)

    def run(self, task: Callable[[], object], then: Callable[[Exception | None], object]) -> None:
        """Run `task` on the worker, and `then` here with the error that it raised, if any."""
        self._tasks.append(task)
        self._follow_ups.append(then)
        if len(self._follow_ups) == 1:
            self._job.submit(self._attempt_next)

    def after(self, then: Callable[[], object]) -> None:
        """Call `then` once the tasks that are queued now have ended."""
        self.run(lambda: None, lambda _error: then())

    def close(self) -> None:
        """Run here all that still waits, since the window is about to go."""
        self._job.close()
        self._follow_ups.clear()
        while self._tasks:
            if (error := self._attempt_next()) is not None:
                sys.excepthook(type(error), error, error.__traceback__)

    def _attempt_next(self, _stop: object = None) -> Exception | None:
        try:
            self._tasks.popleft()()
        except Exception as error:
            return error
        return None

    def _finish(self, error: Exception | None) -> None:
        then = self._follow_ups.popleft()
        if self._follow_ups:
            self._job.submit(self._attempt_next)
        then(error)


class BackgroundWriter(QObject):
    """Writes that recur unasked, so that only the first of a run of failures is reported.

    `disk` has one thread. It is not a job, since Python finishes all that an executor has queued before it exits.
    """

    written = Signal()
    failed = Signal(Exception)
    _finished = Signal(object)

    def __init__(self, parent: QObject, disk: Executor) -> None:
        super().__init__(parent)
        self._disk, self._has_failed = disk, False
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def submit(self, write: Callable[..., object], *arguments: object) -> Future[object]:
        """Queue `write`, which returns whether it had anything to write."""
        future = self._disk.submit(write, *arguments)
        future.add_done_callback(self._announce)
        return future

    def _announce(self, future: Future[object]) -> None:
        with suppress(RuntimeError):  # the window may be gone
            self._finished.emit(future)

    def _report(self, future: Future[object]) -> None:
        if future.cancelled():
            return
        if (error := future.exception()) is None:
            if future.result():
                self._has_failed = False
                self.written.emit()
        elif not isinstance(error, OSError | ValueError):
            raise error
        elif not self._has_failed:
            self._has_failed = True
            self.failed.emit(error)
