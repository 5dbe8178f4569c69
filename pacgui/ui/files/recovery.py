"""Autosaves. Each window locks its own, so one whose lock is free was left by a window that died."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from pacgui.files.disk import cause, write_atomically
from pacgui.files.scene_file import SUFFIX, SavedScene, encode_scene
from pacgui.ui.files.dialogs import own_folder
from pacgui.ui.jobs import Job

_DELAY_MS = 1000


class Slot:
    """The files of one autosave: the scene, the name that it had, and the lock."""

    def __init__(self, path: Path) -> None:
        self.path, self._name_path = path, path.with_suffix(".name")
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale when its process is gone, never by age

    @classmethod
    def fresh(cls) -> "Slot":
        return cls(own_folder() / "recovery" / f"{time.time_ns()}-{secrets.token_hex(4)}{SUFFIX}")

    @classmethod
    def abandoned(cls) -> list["Slot"]:
        """Claim every autosave that no living window holds, newest first."""
        slots = map(cls, sorted((own_folder() / "recovery").glob(f"*{SUFFIX}"), reverse=True))
        return [slot for slot in slots if slot.claim() and slot.path.exists()]

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    @property
    def name(self) -> str:
        with suppress(OSError):
            return self._name_path.read_text("utf-8", "replace")
        return "Untitled"

    def write(self, name: str, saved: SavedScene) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.claim():
            raise OSError(f"{self.path.parent} cannot be written to")
        self._name_path.write_text(name, "utf-8", "replace")
        write_atomically(self.path, encode_scene(saved))

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._name_path.unlink(missing_ok=True)
        self.release()


class Autosave(QObject):
    """Keeps whatever `unsaved()` returns on disk, at most a moment behind."""

    failed = Signal(str)

    def __init__(self, parent: QObject, unsaved: Callable[[], tuple[str, SavedScene] | None]) -> None:
        super().__init__(parent)
        self.slot: Slot | None = None  # none until the application is launched
        self._unsaved, self._has_failed = unsaved, False
        self._job = Job(self, lambda _: None, self._report, in_background=True)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.update)

    def schedule(self, points: int) -> None:
        if self.slot is not None and not self._due.isActive():  # a steady drag must not put it off for ever
            self._due.start(_DELAY_MS + points // 100)

    def update(self) -> None:
        if self.slot is not None:
            work = self._unsaved()
            task = self.slot.discard if work is None else partial(self.slot.write, *work)
            self._job.submit(lambda _stop: task())

    def close(self, keep: bool = True) -> None:
        self._job.close()
        slot, self.slot = self.slot, None
        if slot is None:
            return
        if keep and (work := self._unsaved()) is not None:
            with suppress(OSError):
                slot.write(*work)
            slot.release()
        else:
            slot.discard()

    def _report(self, error: Exception) -> None:
        if not self._has_failed:
            self._has_failed = True
            self.failed.emit(f"Autosave does not work, so save often: {cause(error)}.")
