"""Real processes are killed, and the next launch offers their work."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

import pacgui
from pacgui.ui.files import session
from pacgui.ui.files.dialogs import own_folder
from tests.ui.driver import click
from tests.ui.files.helpers import answer, dialog, message, points, use

VICTIM = """
import sys
from PySide6.QtWidgets import QApplication
from pacgui import Sample, Scene, hypothesis_class
from pacgui.ui import MainWindow

application = QApplication([])
window = MainWindow(Scene(hypothesis_class=hypothesis_class("memorizer")))
window.files.launched()
window.document.edit_sample("Add", Sample([(float(sys.argv[1]), 0.5)], [1]))
application.exec()
"""


def autosaves():
    return sorted((own_folder() / "recovery").glob("*.pacgui"))


@pytest.fixture(autouse=True)
def _usual_hooks(monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)


@pytest.fixture
def start(qtbot):
    processes = []

    def start(*positions):
        for x in positions:
            command = [sys.executable, "-c", VICTIM, str(x)]
            processes.append(subprocess.Popen(command, cwd=Path(pacgui.__file__).parents[1]))
        qtbot.waitUntil(lambda: len(autosaves()) == len(processes), timeout=120_000)
        return processes

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_the_work_of_two_killed_windows_comes_back_and_a_living_one_is_left_alone(window, start):
    for process in start(0.25, 0.75, 0.5)[:2]:
        process.kill()
        process.wait()
    window.files.launched()
    answer(window, "recoveryPrompt", "Recover")
    second = session._extra_windows.pop()
    try:
        assert sorted([*points(window), *points(second)]) == [[0.25, 0.5], [0.75, 0.5]]
        assert window.isWindowModified()
        assert len(autosaves()) == 3  # a second crash would lose nothing either
    finally:
        use(second, "Quit")
        answer(second, "discardPrompt", "Don't save")
        second.deleteLater()
    assert len(autosaves()) == 2


def test_unsaved_work_outlives_a_close_that_no_one_was_asked_about(window):
    window.files.launched()
    click(window, (0.5, -0.02))
    assert window.close()
    assert [pacgui.read_scene(path) for path in autosaves()] == [window.document.scene]


def test_saving_removes_the_autosave(window, qtbot, tmp_path):
    window.files.launched()
    click(window, (0.5, -0.02))
    qtbot.waitUntil(lambda: bool(autosaves()), timeout=30_000)
    use(window, "Save", tmp_path / "work.pacgui")
    qtbot.waitUntil(lambda: not autosaves(), timeout=30_000)


@pytest.mark.parametrize(("choice", "left"), [("Recover", 1), ("Ask next time", 1), ("Discard", 0)])
def test_an_autosave_goes_only_when_it_is_discarded(window, choice, left):
    (own_folder() / "recovery").mkdir(parents=True)
    (own_folder() / "recovery" / "cut-short.pacgui").write_text('{"format": 1, "sc')
    window.files.launched()
    answer(window, "recoveryPrompt", choice)
    assert len(autosaves()) == left
    assert ("Cannot recover" in message(window)) == (choice == "Recover")


def test_an_unexpected_error_is_shown_and_logged(window):
    window.files.launched()
    assert dialog(window, "recoveryPrompt") is None
    QTimer.singleShot(0, lambda: 1 / 0)
    window.settle()
    assert "ZeroDivisionError" in message(window)
    assert "1 / 0" in (own_folder() / "errors.log").read_text()
    count = len(points(window))
    click(window, (0.5, -0.02))
    assert len(points(window)) == count + 1
