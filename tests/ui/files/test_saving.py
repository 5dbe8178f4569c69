import os

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

import pacgui
from pacgui.geometry.points import Box
from pacgui.ui.files.dialogs import data_folder
from tests.learners.cases import NearestMean
from tests.ui.driver import CTRL, choose_class, click, press
from tests.ui.files.helpers import answer, choose_path, dialog, kept_scenes, message, open_text, points, use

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


def test_a_script_that_closes_the_window_at_once_still_gets_every_file(window, tmp_path):
    paths = [tmp_path / f"{name}.pacgui" for name in "abc"]
    for path in paths:
        window.files.save_to(path)
    window.close()
    assert [pacgui.read_scene(path) for path in paths] == [window.document.scene] * 3


def test_nothing_is_asked_when_nothing_would_be_lost(window):
    choose_class(window, "rectangle")
    click(window, FREE)
    press(window, Qt.Key.Key_Z, CTRL)
    use(window, "New")
    assert (dialog(window, "discardPrompt"), points(window)) == (None, [])


def test_the_prompt_cancels_or_saves_and_enter_leaves_a_prepared_file_alone(window, tmp_path):
    use(window, "Save", path := tmp_path / "prepared.pacgui")
    prepared = path.read_bytes()
    choose_class(window, "rectangle")
    scene = window.document.scene
    use(window, "New")
    answer(window, "discardPrompt", "Cancel")
    assert window.document.scene is scene
    use(window, "New")
    QTest.keyClick(dialog(window, "discardPrompt"), Qt.Key.Key_Return)
    window.settle()
    assert (path.read_bytes(), points(window), kept_scenes(window)) == (prepared, [], [scene])

    window.open(path)
    window.settle()
    click(window, FREE)
    use(window, "Quit")
    answer(window, "discardPrompt", "Save")
    assert not window.isVisible()
    assert pacgui.read_scene(path) == window.document.scene


def test_a_scene_whose_file_was_deleted_does_not_close_silently(window, tmp_path):
    use(window, "Save", path := tmp_path / "work.pacgui")
    path.unlink()
    use(window, "Quit")
    answer(window, "discardPrompt", "Save")
    assert pacgui.read_scene(path) == window.document.scene


def test_points_that_a_save_replaces_are_kept(window, tmp_path):
    click(window, FREE)
    scene = window.document.scene
    use(window, "Save", tmp_path / "work.pacgui")
    use(window, "Clear points")
    use(window, "Save")
    assert kept_scenes(window) == [scene]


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


def test_work_under_an_opened_table_is_kept_and_quitting_asks_nothing(window, tmp_path):
    click(window, FREE)
    scene = window.document.scene
    open_text(window, tmp_path / "data.csv", "1,2,1\n")
    use(window, "Quit")
    assert not window.isVisible()
    assert kept_scenes(window) == [scene]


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
    assert [scene.seed for scene in kept_scenes(window)] == [9]


def test_a_file_is_not_replaced_if_it_cannot_be_kept(window, tmp_path):
    (path := tmp_path / "work.pacgui").write_text("from a newer release")
    data_folder().write_text("a file in the folder's place")
    window.files.save_to(path)
    window.settle()
    assert (path.read_text(), "not saved" in message(window)) == ("from a newer release", True)


def test_saving_and_opening_say_that_the_file_lacks_an_estimator(window, tmp_path):
    scene = window.document.scene
    window.document.edit("Learner", scene.with_learner(pacgui.learner(NearestMean())))
    use(window, "Save", tmp_path / "own")
    assert "ERM in place of the learner NearestMean" in message(window)
    use(window, "New")
    assert not message(window)
    window.open(tmp_path / "own.pacgui")
    window.settle()
    assert (window.document.scene, "NearestMean" in message(window)) == (scene, True)
