"""Scenes that are set aside while another is on screen. They keep their file, their undo history and their autosave."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoStack

from pacgui.files.disk import cause
from pacgui.files.scene_file import SavedScene
from pacgui.ui.files.dialogs import Role, ask
from pacgui.ui.files.home import Home
from pacgui.ui.files.recovery import Autosave, Slot
from pacgui.ui.files.views import show_view

if TYPE_CHECKING:
    from pacgui.ui.window import MainWindow

_MOST_NAMED = 10


@dataclass(eq=False)
class Desk:
    """A scene with all that belongs to it. While it is on screen, the window has the newer `saved` and `home`."""

    saved: SavedScene
    home: Home
    reveal: Callable[[], object]  # puts it back on screen, as its owner would
    history: QUndoStack | None = None
    slot: Slot | None = None

    @property
    def is_unsaved(self) -> bool:
        return self.home.lacks(self.saved.scene)


class Shelf:
    def __init__(self, window: "MainWindow", autosave: Autosave, snapshot: Callable[[], SavedScene]) -> None:
        self._window, self._autosave, self._snapshot = window, autosave, snapshot
        self._desks: list[Desk] = []

    @property
    def unsaved(self) -> list[Desk]:
        return [desk for desk in self._desks if desk.is_unsaved]

    def desk_on_screen(self, reveal: Callable[[], object]) -> Desk:
        return Desk(self._snapshot(), self._window.files.home, reveal)

    def exchange(self, leaving: Desk, coming: Desk) -> None:
        """Keep what is on screen in `leaving`, and show `coming`."""
        files, document = self._window.files, self._window.document
        leaving.saved, leaving.home = self._snapshot(), files.home
        leaving.history, leaving.slot = document.history, self._autosave.slot
        self._desks = [desk for desk in (*self._desks, leaving) if desk is not coming]
        if (slot := leaving.slot) is not None:
            write = partial(slot.write, leaving.home.name, leaving.saved)
            files.errands.run(write if leaving.is_unsaved else slot.discard, self._report)
            self._autosave.slot = coming.slot or Slot.fresh()
        self._window.banner.hide()
        document.switch(coming.saved.scene, coming.history)
        show_view(self._window, coming.saved.view)
        files.move_to(coming.home)

    def confirm_discard(self, then: Callable[[], object]) -> None:
        """Call `then` once everything on the shelf is saved, or may go."""
        desks = self.unsaved
        if len(desks) <= 1:
            self._review(desks, then)
            return
        names = [f"• {desk.home.name}" for desk in desks]
        ask(
            self._window,
            "shelfPrompt",
            f"{len(desks)} other scenes have changes that are not saved.",
            "\n".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)),
            ("&Review each", Role.AcceptRole, partial(self._review, desks, then)),
            ("&Don't save", Role.DestructiveRole, then),
            ("Cancel", Role.RejectRole, None),
        )

    def close(self, keep: bool = True) -> None:
        """With `keep`, leave the unsaved scenes for the next launch to offer."""
        self._window.files.errands.close()
        for desk in self._desks:
            slot, desk.slot = desk.slot, None
            if slot is not None and keep and desk.is_unsaved:
                with suppress(OSError):
                    slot.write(desk.home.name, desk.saved)
                slot.release()
            elif slot is not None:
                slot.discard()

    def _review(self, desks: list[Desk], then: Callable[[], object]) -> None:
        if desks:
            desks[0].reveal()
            self._window.files.confirm_discard(partial(self._review, desks[1:], then))
        else:
            then()

    def _report(self, error: Exception | None) -> None:
        if error is not None:
            self._window.complain(f"The scene that was set aside has no autosave: {cause(error)}.")
