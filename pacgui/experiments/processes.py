"""Handing batches to other processes, for long runs of quick steps.

Threads share the cores only while they are in compiled code. A trial on a few hundred points is mostly Python, so a
long run of those moves to one process for each core. `multiprocessing` would run the user's script again in each.
"""

import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Generic, Self, TypeAlias, TypeVar

from pacgui import parallel
from pacgui.work import Stop

WORTH_SECONDS = 3.0  # of work left; a process takes about one to start
MOST_PROCESSES = 8  # each holds its own numpy and numba
_LONGEST_STEP = 0.01  # seconds; longer steps are compiled code, and must be able to see the stop signal
_FIRST_TIMED = 40  # earlier steps also load the solver
_SERVER = """
import pickle, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from pacgui.work import Stop
work = pickle.load(sys.stdin.buffer)
while sys.stdin.buffer.peek(1):
    pickle.dump(work(pickle.load(sys.stdin.buffer), Stop()), sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""
_Result = TypeVar("_Result")
_Process: TypeAlias = "subprocess.Popen[bytes]"
_BROKEN = (OSError, EOFError, pickle.UnpicklingError)


def _ask(process: _Process, *messages: object) -> Any:
    assert process.stdin is not None
    assert process.stdout is not None
    for message in messages:
        pickle.dump(message, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


class Processes(Generic[_Result]):
    """Runs `work(batch, stop)` for any thread: on that thread, until processes are worth starting and are ready."""

    def __init__(self, work: Callable[[range, Stop], _Result], count: int, stop: Stop) -> None:
        self._work, self._count, self._stop = work, count, stop
        self._started: list[tuple[_Process, threading.Thread]] = []
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._undecided = threading.Lock()
        self._are_ready = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process, _thread in self._started:
            process.kill()
        for process, thread in self._started:
            thread.join()
            with suppress(OSError), process:  # closes its pipes, and waits for it
                pass

    def __call__(self, batch: range) -> _Result:
        if self._are_ready:
            process = self._idle.get()
            try:
                with suppress(*_BROKEN):  # then the batch runs here, where an error of its own is seen
                    result: _Result = _ask(process, batch)
                    return result
            finally:
                self._idle.put(process)
        before = time.thread_time()
        result = self._work(batch, self._stop)
        step = (time.thread_time() - before) / len(batch)
        is_long = step * (self._count - batch.stop) > WORTH_SECONDS and step < _LONGEST_STEP
        if is_long and batch.start >= _FIRST_TIMED and parallel.CORES > 1 and self._undecided.acquire(blocking=False):
            self._start()
        return result

    def _start(self) -> None:
        with suppress(OSError):  # with no room for processes, the threads carry on
            for _ in range(min(parallel.CORES, MOST_PROCESSES)):
                command = [sys.executable, "-c", _SERVER, *sys.path]
                process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                thread = threading.Thread(target=self._warm_up, args=(process,), name="pacgui-process")
                self._started.append((process, thread))
                thread.start()

    def _warm_up(self, process: _Process) -> None:
        with suppress(*_BROKEN):
            _ask(process, self._work, range(1))
            self._idle.put(process)
            self._are_ready = True
