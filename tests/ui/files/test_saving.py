import os

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

import pacgui
from pacgui.geometry.points import Box
from tests.ui.driver import CTRL, choose_class, click, press
from tests.ui.files.helpers import answer, choose_path, dialog, message, open_text, points, use

FREE = (0.5, -0.02)  # a place with no point


def test_a_saved_scene_opens_with_the_same_points_and_view(window, tmp_path):
    click(window, FREE)
    assert window.isWindowModified()
    window.document.select([0, 2])
    window.canvas.camera.show(Box(-3, 4, 0, 1), equal_axes=False)
    window.workspaces.reveal("bounds", enlarged=True)
    scene = window.document.scene
    use(window, "Save", tmp_path / "lecture")
    assert not window.isWindowModified()
    use(window, "New")
    window.reset_layout()
    assert not points(window)
    window.open(tmp_path / "lecture.pacgui")
    window.settle()
    camera = window.canvas.camera
    assert (window.document.scene, camera.wanted, camera.equal_axes) == (scene, Box(-3, 4, 0, 1), False)
    assert window.document.selection.tolist() == [0, 2]
    assert [panel.name for panel in window.workspaces.panels if panel.isVisible()] == ["bounds"]


def test_nothing_is_asked_when_nothing_would_be_lost(window):
    choose_class(window, "rectangle")
    click(window, FREE)
    press(window, Qt.Key.Key_Z, CTRL)
    use(window, "New")
    assert (dialog(window, "discardPrompt"), points(window)) == (None, [])


def test_the_prompt_cancels_saves_or_discards(window, tmp_path):
    click(window, FREE)
    scene = window.document.scene
    use(window, "New")
    answer(window, "discardPrompt", "Cancel")
    use(window, "New")
    answer(window, "discardPrompt", "Save")
    dialog(window, "fileDialog").reject()
    assert window.document.scene is scene
    use(window, "New")
    answer(window, "discardPrompt", "Save")
    choose_path(window, tmp_path / "work.pacgui")
    assert (pacgui.read_scene(tmp_path / "work.pacgui"), points(window)) == (scene, [])
    click(window, (0.5, 0.5))
    use(window, "Quit")
    answer(window, "discardPrompt", "Don't save")
    assert not window.isVisible()
    assert pacgui.read_scene(tmp_path / "work.pacgui") == scene


def test_a_failed_save_says_so_and_keeps_the_window_open(window, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    use(window, "Save", folder / "work.pacgui")
    folder.rename(tmp_path / "pulled out")
    click(window, FREE)
    use(window, "Quit")
    answer(window, "discardPrompt", "Save")
    assert message(window) == "The scene was not saved: work.pacgui: No such file or directory."
    assert window.isVisible()
    assert window.isWindowModified()


def test_save_overwrites_neither_a_table_nor_the_scene_that_it_replaced(window, tmp_path):
    use(window, "Save", tmp_path / "lecture.pacgui")
    lecture = window.document.scene
    open_text(window, tmp_path / "data.csv", "1,2,1\n")
    use(window, "Save")
    dialog(window, "fileDialog").setOption(QFileDialog.Option.DontConfirmOverwrite)  # as if the user had agreed
    choose_path(window, tmp_path / "data.csv")
    assert (tmp_path / "data.csv").read_text() == "1,2,1\n"
    assert pacgui.read_scene(tmp_path / "lecture.pacgui") == lecture
    assert len(pacgui.read_scene(tmp_path / "data.csv.pacgui").sample) == 1


def test_work_under_an_opened_table_is_not_forgotten(window, tmp_path):
    click(window, FREE)
    open_text(window, tmp_path / "data.csv", "1,2,1\n")
    use(window, "Quit")
    assert "opened over unsaved work" in dialog(window, "discardPrompt").text()


def test_saving_at_the_prompt_to_reopen_a_file_keeps_the_saved_work(window, tmp_path):
    use(window, "Save", tmp_path / "work.pacgui")
    click(window, FREE)
    scene = window.document.scene
    window.open(tmp_path / "work.pacgui")
    answer(window, "discardPrompt", "Save")
    assert window.document.scene == scene == pacgui.read_scene(tmp_path / "work.pacgui")


def test_save_asks_before_replacing_what_another_window_saved(window, tmp_path):
    path = tmp_path / "work.pacgui"
    use(window, "Save", path)
    pacgui.write_scene(pacgui.Scene(seed=9), path)
    os.utime(path, (0, 0))
    use(window, "Save")
    answer(window, "changedPrompt", "Cancel")
    assert pacgui.read_scene(path).seed == 9
    use(window, "Save")
    answer(window, "changedPrompt", "Replace")
    assert pacgui.read_scene(path) == window.document.scene
