import os
import sys
import threading

# Before numpy is imported. The tests already use every core, and idle BLAS threads spin, in each child process too.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, QStandardPaths

from pacgui.classes.solvers.kernels import interpreter
from pacgui.classes.solvers.kernels.cache import FOLDER_VARIABLE, cache_root

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# All tests, and the processes that they start, run compiled code from the user's cache, which is named by content.
os.environ[FOLDER_VARIABLE] = str(cache_root())
os.environ[interpreter.ALWAYS_COMPILE_VARIABLE] = "1"
interpreter.is_enabled = False

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_user_folders(tmp_path_factory, monkeypatch):
    """Keep settings, autosaves and logs out of the real user's folders, and apart between tests."""
    home = tmp_path_factory.mktemp("home")
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(home))
    if sys.platform != "linux":  # Windows and macOS ignore those variables
        monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(home))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home / "settings"))
    (home / "settings" / "pacgui").mkdir(parents=True)
    (home / "settings" / "pacgui" / "pacgui.ini").write_text(
        "[General]\nwelcomed=true\n"
    )  # the first run has its own test


@pytest.fixture
def window(qtbot, monkeypatch):
    """The real window at 1366×768, showing the opening example. It must leave no thread behind."""
    from pacgui.ui import MainWindow

    monkeypatch.setattr("pacgui.ui.panels.panel._CALM_MS", 0)  # every `settle` would wait for "updating…" to fade
    threads = set(threading.enumerate())
    main = MainWindow()
    main.show()
    main.activateWindow()
    main.settle()
    yield main
    main.hide()  # closing would ask about unsaved work
    main.stop_work()
    main.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [thread for thread in set(threading.enumerate()) - threads if thread.name.startswith("pacgui")]


@pytest.fixture
def projected(window):
    window.presentation.start()
    window.resize(1280, 720)
    yield window
    window.presentation.end()
