"""Not built yet."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacgui.ui.window import MainWindow


class Files:
    def open(self, path: Path) -> None:
        """Called by MainWindow.open."""
        raise NotImplementedError

    def may_close(self) -> bool:
        """Called when the window is asked to close."""
        return True

    def launched(self) -> None:
        """Called once by the real application, after the window is shown."""


def install(window: "MainWindow") -> Files:
    return Files()
