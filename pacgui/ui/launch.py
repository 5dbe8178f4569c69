"""Starting the application."""

import gc
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pacgui.ui.milestones import FIRST_FIT, FIRST_PAINT
from pacgui.ui.preflight import obstacle

if TYPE_CHECKING:
    from pacgui.scene import Scene


def run(path: Path | None = None, scene: "Scene | None" = None) -> int:
    """Show the window, with `scene` and then the file at `path`, and return the exit status."""
    if (reason := obstacle()) is not None:
        print(f"pacgui: {reason}", file=sys.stderr)
        return 1

    gc.disable()  # imports leave little garbage, and the window collects on a timer of its own
    from PySide6.QtWidgets import QApplication

    from pacgui.ui import preferences
    from pacgui.ui.first_run import compile_solvers
    from pacgui.ui.window import MainWindow

    application = QApplication(sys.argv[:1])
    application.setApplicationName("pacgui")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with compile_solvers() as progress:
        FIRST_PAINT.expect()
        FIRST_FIT.expect()
        window = MainWindow(scene)
        progress.connect(window.show_compiling)
        preferences.restore_geometry(window)
        window.show()
        if path is not None:
            window.open(path)
        window.files.launched()
        return application.exec()
