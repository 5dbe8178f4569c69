"""Starting the application."""

import builtins
import gc
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pacgui.ui.shell.preflight import obstacle, report_startup_error
from pacgui.ui.state.milestones import FIRST_FIT, FIRST_PAINT

if TYPE_CHECKING:
    from pacgui.scene import Scene
    from pacgui.ui.shell.window import MainWindow


def open_adjusted(window: "MainWindow", path: Path, adjust: "Callable[[Scene], Scene]") -> None:
    """Open a scene or a table, and then apply `adjust` as one undo step, so that the window stays tied to the file."""
    from PySide6.QtCore import QTimer

    document, first_file = window.document, window.document.file
    after_change = QTimer(window, singleShot=True, interval=0)  # opening a file changes the scene before the title

    def adjust_if_opened() -> None:
        if window.document.file is first_file:
            return
        document.changed.disconnect(after_change.start)
        if window.document.file.name == path.stem:  # if not, the file was refused and the user has opened another
            try:
                document.edit("Apply command-line options", adjust(document.scene))
            except ValueError as error:
                window.complain(f"The command-line options were not applied: {error}.")

    after_change.timeout.connect(adjust_if_opened)
    document.changed.connect(after_change.start)
    window.open(path)


def speed_up_imports() -> None:
    """Call this before Qt is imported, in a process that runs nothing but pacgui."""
    gc.disable()  # imports leave little garbage, and the window collects on a timer of its own
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    # PySide's own reads the source of every module that is imported, to look for features that pacgui does not use.
    builtins.__import__ = plain_import
    # Deep in a chain of imports, its loops can straddle two blocks of CPython's stack, and take half as long again.
    import_module("pyqtgraph")


def run(
    path: Path | None = None, scene: "Scene | None" = None, adjust: "Callable[[Scene], Scene] | None" = None
) -> int:
    """Show the window, with `scene` and then the file at `path` as `adjust` changes it. Return the exit status."""
    if (reason := obstacle()) is not None:
        report_startup_error(reason)
        return 1

    speed_up_imports()
    from PySide6.QtWidgets import QApplication

    from pacgui.ui.kit import preferences
    from pacgui.ui.shell.first_run import compile_solvers, show_progress
    from pacgui.ui.shell.window import MainWindow

    application = QApplication(sys.argv[:1])
    application.setApplicationName("pacgui")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with compile_solvers() as progress:
        FIRST_PAINT.expect()
        FIRST_FIT.expect()
        window = MainWindow(scene)
        show_progress(window, progress)
        preferences.restore_geometry(window)
        window.show()
        if path is not None and adjust is not None:
            open_adjusted(window, path, adjust)
        elif path is not None:
            window.open(path)
        window.files.launched()
        gc.freeze()  # all that exists by now is there to stay, and each look through it would take 40 ms
        return application.exec()
