"""Work off the GUI thread, with one job running and one replaceable job waiting."""

import atexit
import ctypes
import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeAlias

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from pacgui.ui.state.milestones import FIRST_PAINT
from pacgui.work import STOP_OF_THREAD, Stop, Stopped

Compute: TypeAlias = Callable[[Stop], Any]
DRAG_PAUSE_SECONDS = 0.12  # a drag counts as over after this long without an edit
_NO_KEY = object()
_PATIENCE_SECONDS = 2.0  # for work that was asked to stop; a library may never look at the signal
_LONGEST_YIELD_SECONDS = 0.15
_NICENESS = 5  # kernels cannot be paused, and with more of them than cores they would slow the window threefold


class _RightOfWay(QObject):
    """Holds the workers back while the window is laid out and painted anew.

    The GUI thread needs the GIL again after most calls to Qt, and waits for each busy worker every time. Beside two
    of them, 30 ms of its work would take over 100 ms.
    """

    until = 0.0  # of the monotonic clock; a limit, since the GUI thread may itself be waiting for a worker

    def __init__(self) -> None:
        super().__init__()
        self._turns_left = 0
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._count_turn)

    def claim(self) -> None:
        _RightOfWay.until, self._turns_left = time.monotonic() + _LONGEST_YIELD_SECONDS, 4  # layouts, then the paint
        self._turn.start()

    def _count_turn(self) -> None:
        self._turns_left -= 1
        if self._turns_left:
            self._turn.start()
        else:
            _RightOfWay.until = 0.0


@cache
def _right_of_way() -> _RightOfWay:
    return _RightOfWay()


def pause_workers() -> None:
    """Call this before a change that repaints much of the window. Workers pause at their next `Stop.check`."""
    _right_of_way().claim()


class _YieldingStop(Stop):
    def check(self) -> None:
        self.give_way()
        super().check()

    def give_way(self) -> None:
        while time.monotonic() < _RightOfWay.until and not self.requested and not _is_gui_thread():
            time.sleep(0.004)


def wait_for_window() -> None:
    """On a thread that runs no job, pause as the workers do."""
    _YieldingStop().give_way()


def _is_gui_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


class _Worker(threading.Thread):
    def __init__(self, run: Callable[[_YieldingStop], None], must_finish: bool) -> None:
        self.stop, self._must_finish = _YieldingStop(), must_finish
        self._deadline: float | None = None
        super().__init__(target=run, name="pacgui job", args=(self.stop,), daemon=True)

    def dismiss(self) -> None:
        """Ask it to stop for good. The time limit runs from now, so that many workers share one wait."""
        self.stop.request()
        self._deadline = self._deadline or time.monotonic() + _PATIENCE_SECONDS

    def wait(self) -> None:
        assert self._deadline is not None
        self.join(None if self._must_finish else max(0.0, self._deadline - time.monotonic()))


_WORKERS: set[_Worker] = set()


def _end(workers: Collection[_Worker]) -> None:
    for worker in workers:
        worker.dismiss()
    for worker in workers:
        worker.wait()


@atexit.register
def _stop_workers() -> None:
    """End the work of windows that were never closed, before the interpreter is taken down under it."""
    _end(_WORKERS.copy())


class Job(QObject):
    """Runs `compute(stop)` on its own thread, and hands the result to `on_result` on the GUI thread.

    A generator function hands over each value that it yields. `compute` must not touch Qt objects.

    A newer request lets the running one go on for `grace_ms` from its start, or until its first result, since
    dropping every stale result would freeze a panel during a drag. `is_stale` tells `on_result` which it has.

    Quitting leaves behind work that does not stop, unless the job `must_finish`, as one that writes files does.
    """

    busy_changed = Signal()
    _produced = Signal(object, object)
    _ended = Signal(object, object)

    def __init__(
        self,
        parent: QObject,
        on_result: Callable[[Any], None],
        on_error: Callable[[Exception], None] | None = None,
        *,
        grace_ms: int = 200,
        in_background: bool = False,
        must_finish: bool = False,
    ) -> None:
        super().__init__(parent)
        self.in_background = in_background  # nobody waits for it
        self.must_finish = must_finish
        self._on_result, self._on_error, self._grace_ms = on_result, on_error, grace_ms
        self._worker: _Worker | None = None
        self._running: Stop | None = None
        self._waiting: Compute | None = None
        self._key: object = _NO_KEY
        self._started = 0.0
        self._has_result = self._is_closed = False
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(self._stop_running)
        self._produced.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    @property
    def is_awaited(self) -> bool:
        return self.is_busy and not self.in_background

    @property
    def is_stale(self) -> bool:
        """Whether a newer request is waiting behind the running one."""
        return self._waiting is not None

    def submit(self, compute: Compute, key: object = _NO_KEY) -> None:
        """Ask for `compute`, unless `key`, which holds all that it depends on, equals that of the last request."""
        if self._is_closed or (key is not _NO_KEY and key == self._key):
            return
        self._key, self._waiting = key, compute
        if self._running is None:
            self._start_waiting()
            self.busy_changed.emit()
        elif self._has_result or not self._grace_ms:
            self._stop_running()
        elif not self._grace.isActive():
            self._grace.start(max(0, self._grace_ms - round(1000 * (time.monotonic() - self._started))))

    def cancel(self) -> None:
        """Stop the work. No result of an earlier request arrives after this."""
        self._key, self._waiting = _NO_KEY, None
        self._stop_running()

    def close(self) -> None:
        """Stop for good, and wait for the running work however long it takes."""
        self._is_closed = True
        self.cancel()
        if self._worker is not None:
            self._worker.join()

    @staticmethod
    def abandon(jobs: Collection["Job"]) -> None:
        """Stop the jobs for good, and wait only a moment for work that ignores the signal."""
        for job in jobs:
            job._is_closed = True
            job.cancel()
        _end([job._worker for job in jobs if job._worker is not None])

    def _stop_running(self) -> None:
        if self._running is not None:
            self._running.request()

    def _start_waiting(self) -> None:
        self._grace.stop()
        compute, self._waiting, self._running = self._waiting, None, None
        if compute is not None:
            self._worker = _Worker(partial(self._run, compute), self.must_finish)
            self._running, self._started, self._has_result = self._worker.stop, time.monotonic(), False
            _WORKERS.add(self._worker)
            self._worker.start()

    def _run(self, compute: Compute, stop: _YieldingStop) -> None:
        failure = None
        if sys.platform == "linux":  # where it holds for this thread and those that it starts, and not for the window's
            with suppress(OSError):  # a sandbox may forbid it
                os.nice(_NICENESS)
        STOP_OF_THREAD.set(stop)
        FIRST_PAINT.wait()
        stop.give_way()
        try:
            outcome = compute(stop)
            for result in outcome if isinstance(outcome, Iterator) else [outcome]:
                stop.check()
                self._produced.emit(stop, result)
        except Stopped:
            pass
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # the widget that asked may be gone
            self._ended.emit(stop, failure)
        _WORKERS.discard(threading.current_thread())

    def _deliver(self, stop: Stop, result: object) -> None:
        if stop.requested:
            return
        self._has_result = True
        if self.is_stale:
            stop.request()
        self._on_result(result)

    def _finish(self, stop: Stop, failure: Exception | None) -> None:
        self._start_waiting()
        if not self.is_busy:
            self.busy_changed.emit()
        if failure is not None and not stop.requested:
            if self._on_error is None:
                raise failure
            self._on_error(failure)


def wait_out_drag(stop: Stop) -> None:
    """Sleep long enough that, during a drag, a newer request stops this one before its costly part."""
    for _ in range(24):
        time.sleep(DRAG_PAUSE_SECONDS / 24)
        stop.check()


@cache
def share_interpreter() -> QTimer:
    """Set the interpreter up for a window with worker threads."""
    # The GUI thread gives up the GIL at every Qt call, and by default waits 5 ms each time to get it back.
    if sys.platform == "win32":
        # CPython waits whole milliseconds there, so less is no wait at all, and waiting threads would spin.
        sys.setswitchinterval(0.001)
        ctypes.windll.winmm.timeBeginPeriod(1)  # or else a wait lasts until the next 15.6 ms tick
    else:
        sys.setswitchinterval(0.0002)
    # A collection that starts on a worker would destroy Qt objects there, which crashes.
    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=250)
    timer.timeout.connect(_collect_garbage)
    timer.start()
    return timer


def _collect_garbage() -> None:
    young, middle, old = gc.get_count()
    if young > 2000:
        gc.collect(0 if middle < 10 else 1 if old < 100 else 2)
