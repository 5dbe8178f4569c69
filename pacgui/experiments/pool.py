"""Worker processes that outlast one run, since each takes a second to start. They end after a minute without work.

`multiprocessing` would run the user's script again in each.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from pacgui.work import Stop

Work: TypeAlias = Callable[[range, Stop], Any]
BROKEN = (OSError, EOFError, pickle.UnpicklingError)
_SERVER = """
import os, pickle, signal, sys, threading
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from pacgui.work import Stop
while True:
    idle = threading.Timer(60, os._exit, [0])
    idle.daemon = True
    idle.start()
    new_work, batch = pickle.load(sys.stdin.buffer)
    idle.cancel()
    work = new_work or work
    pickle.dump(work(batch, Stop()), sys.stdout.buffer)
    sys.stdout.buffer.flush()
"""


class Worker:
    def __init__(self) -> None:
        pipe, command = subprocess.PIPE, [sys.executable, "-c", _SERVER, *sys.path]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._work: Work | None = None
        self.is_sound = False  # it answered the last question

    def ask(self, work: Work, batch: range) -> Any:
        """Return `work(batch, stop)`, or raise one of BROKEN. The work may be large, so it is sent only once."""
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        self.is_sound = False
        pickle.dump((None if work is self._work else work, batch), self.process.stdin)
        self.process.stdin.flush()
        answer = pickle.load(self.process.stdout)
        self._work, self.is_sound = work, True
        return answer

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes its pipes, and waits for it
            pass


class Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Start empty. A forked copy of this process must not share its parent's pipes."""
        self._changed = threading.Condition()
        self._starting: dict[Worker, threading.Thread] = {}
        self._idle: list[Worker] = []
        self._lent: list[Worker] = []

    def grow(self, size: int, work: Work) -> None:
        """Start workers until there are `size`. Each is ready once it has done a step of `work`."""
        with self._changed, suppress(OSError):  # with no room for processes, the threads carry on
            for _ in range(size - len(self._starting) - len(self._idle) - len(self._lent)):
                worker = Worker()
                self._starting[worker] = threading.Thread(target=self._warm_up, args=(worker, work), daemon=True)
                self._starting[worker].start()

    def borrow(self, stop: Stop) -> Worker | None:
        """Return a worker, as soon as one is free, or None if none is ready."""
        with self._changed:
            while self._lent and not self._idle:
                stop.check()
                self._changed.wait(0.02)
            if not self._idle:
                return None
            self._lent.append(self._idle.pop(0))
            return self._lent[-1]

    def give_back(self, worker: Worker) -> None:
        with self._changed:
            if self._starting.pop(worker, None) is None:
                self._lent.remove(worker)
            if worker.is_sound:
                self._idle.append(worker)
            else:
                worker.close()
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            threads = list(self._starting.values())
            for worker in (*self._starting, *self._lent):
                worker.process.kill()
        for thread in threads:
            thread.join()
        with self._changed:
            while self._idle:
                self._idle.pop().close()

    def _warm_up(self, worker: Worker, work: Work) -> None:
        with suppress(*BROKEN):
            worker.ask(work, range(1))
        self.give_back(worker)


POOL = Pool()
atexit.register(POOL.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=POOL.forget)
