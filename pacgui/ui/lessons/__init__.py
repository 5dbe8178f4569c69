"""Not built yet."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacgui.ui.window import MainWindow


def install(window: "MainWindow") -> object:
    return None
