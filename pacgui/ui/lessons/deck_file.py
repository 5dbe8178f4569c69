"""The deck that is being edited. Each change goes to a draft, and only Save writes to the user's file."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from pacgui.files.disk import cause, read_limited, write_atomically
from pacgui.lessons.deck import Deck, encode_deck
from pacgui.ui.files.dialogs import choose_destination, data_folder

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


def drafts_folder() -> Path:
    return (data_folder() / "decks").resolve()


def drafts() -> list[Path]:
    """Return the decks that have changes which were never saved, the newest first."""
    return sorted(drafts_folder().glob("*.toml"), reverse=True)


class DeckFile(QObject):
    changed = Signal()
    written = Signal()  # `current_path` now holds the deck

    def __init__(self, window: "MainWindow", parent: QObject, deck: Deck, path: Path | None = None) -> None:
        super().__init__(parent)
        self._window, self._queue = window, window.files.write_queue
        is_draft = path is not None and path.parent == drafts_folder()
        name = f"{time.strftime('%Y-%m-%d %H.%M.%S')} {secrets.token_hex(2)}.toml"
        self.draft = path if path and is_draft else drafts_folder() / name
        self.deck, self.path = deck, None if is_draft else path
        self._saved = None if self.path is None else deck
        self._history: list[tuple[Deck, object]] = []
        self._is_due = False

    @property
    def is_modified(self) -> bool:
        return self.deck != self._saved and bool(self.deck.steps)

    @property
    def current_path(self) -> Path:
        return self.draft if self.path is None or self.is_modified else self.path

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def edit(self, deck: Deck, gesture: object = None) -> None:
        """Consecutive edits with an equal `gesture`, such as typing in one box, are undone together."""
        if deck != self.deck:
            if gesture is None or not self._history or self._history[-1][1] != gesture:
                self._history.append((self.deck, gesture))
            self._become(deck)

    def undo(self) -> None:
        if self._history:
            self._become(self._history.pop()[0])

    def save(self) -> None:
        """Replace the file only if it is as this editor would write it: comments and edits by hand would be lost."""
        path, saved = self.path, self._saved

        def check() -> None:
            if path is None or saved is None or read_limited(path) != encode_deck(saved):
                raise FileExistsError

        self._queue.run(check, lambda error: self._write(path) if path and error is None else self.save_as())

    def save_as(self) -> None:
        name = self.deck.title + " (edited)" * (self.path is not None)
        choose_destination(self._window, "Save the deck", name, {".toml": "Lessons"}, self._write)

    def _become(self, deck: Deck) -> None:
        self.deck = deck
        self.changed.emit()
        if not self._is_due:  # changes that come during a write share the next one
            self._is_due = True
            self._queue.run(self._write_draft, self._report("The deck’s draft was not kept"))

    def _write_draft(self) -> None:
        self._is_due = False
        if self.is_modified:
            self.draft.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.draft, encode_deck(self.deck))
        else:
            with suppress(OSError):
                self.draft.unlink()

    def _write(self, path: Path) -> None:
        deck = self.deck

        def finish() -> None:
            self.path, self._saved = path.resolve(), deck
            self._window.confirm(f"Saved {path}")
            self._become(self.deck)

        self._queue.run(
            lambda: write_atomically(path, encode_deck(deck)), self._report("The deck was not saved", finish)
        )

    def _report(self, failure: str, then: Callable[[], object] | None = None) -> Callable[[Exception | None], None]:
        def report(error: Exception | None) -> None:
            if error is not None:
                self._window.complain(f"{failure}: {cause(error)}.", is_lasting=True)
            else:
                (then or self.written.emit)()

        return report
