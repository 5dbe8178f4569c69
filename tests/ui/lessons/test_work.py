"""Starting a lesson, leaving it or crashing in it never costs the user their work."""

from pathlib import Path

import pacgui
from pacgui.lessons.course import course
from tests.ui.driver import click
from tests.ui.files.helpers import answer, dialog, kept_scenes, points, use
from tests.ui.lessons.helpers import begin, go_on

RELEASED = Path(__file__).parents[2] / "lessons" / "format-1" / "released-shattering.toml"


def state(window):
    history, panels = window.document.history, [panel.name for panel in window.workspaces.panels if panel.isVisible()]
    file = window.windowTitle(), window.isWindowModified(), window.document.file.path
    return window.document.scene, history.count(), history.index(), file, panels, window.canvas.camera.wanted


def test_closing_brings_back_the_scene_with_its_history_file_and_view(window, tmp_path):
    use(window, "Save", path := tmp_path / "work.pacgui")
    saved, on_disk = window.document.scene, path.read_bytes()
    click(window, (0.1, 0.9))
    click(window, (0.2, 0.9))
    window.document.history.undo()
    window.canvas.camera.zoom(1.4)
    before = state(window)

    card = begin(window, RELEASED)
    assert not window.isWindowModified()
    assert not window.document.history.canUndo()
    click(window, (0.5, 0.9))
    use(window, "Save", tmp_path / "step.pacgui")  # it asks for a name of its own
    begin(window, course()[0].path)
    use(window, "Close the lesson")

    assert not card.isVisible()
    assert state(window) == before
    assert window.isWindowModified()
    assert path.read_bytes() == on_disk
    window.document.history.undo()
    assert window.document.scene == saved
    assert not window.isWindowModified()


def test_each_step_keeps_what_was_made_in_it_and_a_reset_can_be_undone(window):
    begin(window, RELEASED)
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
    begin(window, RELEASED)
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


def test_quitting_asks_about_the_users_parked_file_and_never_about_steps(window, tmp_path):
    use(window, "Save", path := tmp_path / "work.pacgui")
    click(window, (0.1, 0.9))
    own, steps = window.document.scene, []
    begin(window, RELEASED)
    for _ in range(2):
        go_on(window)
        click(window, (0.5, 0.9))
        steps.append(window.document.scene)
    use(window, "Quit")
    answer(window, "discardPrompt", "Save")
    assert not window.isVisible()
    assert pacgui.read_scene(path) == own
    assert all(scene in kept_scenes(window) for scene in steps)


def test_a_newer_save_from_within_a_lesson_is_not_overwritten_unasked(window, tmp_path):
    use(window, "Save", path := tmp_path / "work.pacgui")
    begin(window, RELEASED)
    window.open(path)
    window.settle()
    click(window, (0.5, 0.9))
    use(window, "Save")
    newer = window.document.scene
    use(window, "Close the lesson")
    use(window, "Save")
    assert dialog(window, "changedPrompt") is not None
    assert pacgui.read_scene(path) == newer
