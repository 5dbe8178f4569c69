"""Starting a lesson, leaving it or crashing in it never costs the user their work."""

import subprocess
import sys
import threading
from pathlib import Path

import pacgui
from pacgui.ui.files.dialogs import own_folder
from tests.ui.driver import click
from tests.ui.files.helpers import answer, dialog, points, use
from tests.ui.lessons.helpers import begin, go_on

VICTIM = """
import os
from PySide6.QtWidgets import QApplication
from pacgui import Sample, Scene, hypothesis_class
from pacgui.ui import MainWindow
from tests.ui.lessons.helpers import begin

application = QApplication([])
window = MainWindow(Scene(hypothesis_class=hypothesis_class("memorizer")))
window.files.launched()
window.document.edit_sample("Add", Sample([(0.25, 0.5)], [1]))
begin(window, 1)
os._exit(1)
"""


def state(window):
    history, panels = window.document.history, [panel.name for panel in window.workspaces.panels if panel.isVisible()]
    file = window.windowTitle(), window.isWindowModified(), window.files.home.path
    return window.document.scene, history.count(), history.index(), file, panels, window.canvas.camera.wanted


def test_closing_brings_back_the_scene_with_its_history_file_and_view(window, tmp_path):
    use(window, "Save", path := tmp_path / "work.pacgui")
    saved, on_disk = window.document.scene, path.read_bytes()
    click(window, (0.1, 0.9))
    click(window, (0.2, 0.9))
    window.document.history.undo()
    window.canvas.camera.zoom(1.4)
    before = state(window)

    strip = begin(window, 11)
    assert not window.isWindowModified()
    assert not window.document.history.canUndo()
    click(window, (0.5, 0.9))
    use(window, "Save", tmp_path / "step.pacgui")  # it asks for a name of its own
    begin(window, 2)
    use(window, "Close the lesson")

    assert not strip.isVisible()
    assert state(window) == before
    assert window.isWindowModified()
    assert path.read_bytes() == on_disk
    window.document.history.undo()
    assert window.document.scene == saved
    assert not window.isWindowModified()


def test_each_step_keeps_what_was_made_in_it_and_a_reset_can_be_undone(window):
    begin(window, 11)
    start = points(window)
    click(window, (0.5, 0.9))
    made = points(window)
    go_on(window)
    use(window, "Previous step")
    assert points(window) == made != start
    use(window, "Reset the step")
    assert points(window) == start
    window.document.history.undo()
    assert points(window) == made


def test_a_step_without_a_scene_follows_the_one_before_until_it_is_worked_on(window):
    begin(window, 11)
    for _ in range(3):
        go_on(window)
    for position, expected in (((0.1, 0.9), 5), ((0.9, 0.1), 6)):
        use(window, "Previous step")
        click(window, position)
        go_on(window)
        assert len(points(window)) == expected
    click(window, (0.5, 0.9))
    made = points(window)
    use(window, "Previous step")
    click(window, (0.5, 0.1))
    go_on(window)
    assert points(window) == made


def test_quitting_in_a_lesson_asks_about_the_work_that_was_set_aside(window):
    click(window, (0.1, 0.9))
    work = window.document.scene
    begin(window, 11)
    use(window, "Quit")
    assert dialog(window, "discardPrompt") is not None
    assert window.document.scene == work
    answer(window, "discardPrompt", "Cancel")
    assert window.isVisible()


def test_work_that_was_set_aside_outlives_a_crash(window, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    crash = subprocess.run([sys.executable, "-c", VICTIM], cwd=Path(pacgui.__file__).parents[1], capture_output=True)
    assert b"Traceback" not in crash.stderr
    assert len(list((own_folder() / "recovery").glob("*.pacgui"))) == 1
    window.files.launched()
    answer(window, "recoveryPrompt", "Recover")
    assert points(window) == [[0.25, 0.5]]
