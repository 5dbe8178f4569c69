"""Compiling the solvers in another process. Compiling on a thread would hold the GIL, and stall the window."""

import hashlib
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar, Self

from pacgui.work import check_stop_of_thread

_SERVER = """
import sys
sys.path[:] = sys.argv[1:]
from pacgui.classes import hypothesis_class
for name in sys.stdin:
    hypothesis_class(name.strip()).solver.warm_up()
    print(flush=True)
"""


def _fingerprint() -> str:
    """Name this state of the solvers' source, of numba and of Python, any change of which voids numba's cache."""
    numba = find_spec("numba")
    sources = [*sorted(Path(__file__).with_name("solvers").glob("*.py")), Path((numba and numba.origin) or __file__)]
    state = [sys.version, *((str(source), source.stat().st_mtime_ns) for source in sources)]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


class Precompiler:
    """While this is open, a worker that asks for a solver waits for it, and moves it to the head of the queue."""

    active: ClassVar["Precompiler | None"] = None

    def __init__(self, names: list[str], folder: Path, on_progress: Callable[[str | None, int], None]) -> None:
        self._record = folder / f"compiled-{_fingerprint()}"
        done = self._record.read_text().split() if self._record.exists() else []
        self._queue = [name for name in names if name not in done]
        self._total, self._on_progress = len(names), on_progress
        self._changed = threading.Condition()
        self._is_wanted = threading.Event()

    def __enter__(self) -> Self:
        if self._queue:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _SERVER, *sys.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
            self._thread = threading.Thread(target=self._serve, name="precompile")
            self._thread.start()
            Precompiler.active = self
        return self

    def __exit__(self, *_: object) -> None:
        if Precompiler.active is self:
            Precompiler.active = None
            self._process.kill()
            self._is_wanted.set()
            self._thread.join()

    def wait_for(self, name: str) -> None:
        if threading.current_thread() is threading.main_thread():
            return
        with self._changed:
            if name in self._queue:
                self._queue.sort(key=name.__ne__)
            self._is_wanted.set()
            while name in self._queue:
                check_stop_of_thread()
                self._changed.wait(0.03)

    def _serve(self) -> None:
        self._is_wanted.wait()  # so that the class on screen comes first
        with suppress(OSError), self._process as process:
            assert process.stdin is not None
            assert process.stdout is not None
            while self._queue:
                with self._changed:
                    name = self._queue[0]
                self._on_progress(name, self._total - len(self._queue))
                process.stdin.write(f"{name}\n".encode())
                if not process.stdout.readline():
                    break
                with self._changed:
                    self._queue.remove(name)
                    self._changed.notify_all()
                self._remember(name)
        with self._changed:  # if the process failed, the threads compile for themselves
            self._queue.clear()
        self._on_progress(None, self._total)

    def _remember(self, name: str) -> None:
        with suppress(OSError):  # without the record, the next launch only checks again
            self._record.parent.mkdir(parents=True, exist_ok=True)
            with self._record.open("a") as record:
                print(name, file=record)
