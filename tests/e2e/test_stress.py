"""An exception, a Qt warning or a leaked thread fails any test; these give them every chance to happen."""

import os

import pytest

from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.ui import MainWindow
from pacgui.ui.files.views import shown_panels, view_of
from tests.e2e.monkey import PANELS, Monkey
from tests.ui.quick import make_quick

STEPS = int(os.environ.get("PACGUI_STRESS_STEPS", "200"))
SEED = int(os.environ.get("PACGUI_STRESS_SEED", "1"))


def is_slow_on_noise(kind):
    """Whether the many fits in a learning curve could take an hour."""
    return kind.name in ("triangle", "convex") or (kind.name == "polynomial" and kind.degree > 2)


def readings(window):
    """Return what each panel says, once it has finished."""
    window.document.change_view(hidden_answers=(), parts={})  # what is not shown is not computed
    said = {}
    for name in PANELS:
        panel = window.workspaces.reveal(name)
        if hasattr(panel, "count"):
            panel.count.setValue(20)  # of trials
        window.settle()
        said[name] = panel.headline.text(), repr(panel.table())
    return said


def shown_parts(window):
    return [
        (panel.name, part.name)
        for panel in shown_panels(window)
        for part in panel.parts
        if panel.parts.shows(part.name)
    ]


def test_after_random_use_the_saved_scene_reopens_with_the_same_view_and_numbers(window, tmp_path, monkeypatch):
    monkey = Monkey(window, SEED, tmp_path, uses_panel_controls=False)
    monkey.run(STEPS)
    while is_slow_on_noise(window.document.scene.hypothesis_class) or len(window.document.scene.sample) > 100:
        monkey.run(5)
    window.settle()
    scene = window.document.scene
    assert window.document.fitting.current.mistakes == sum(
        window.document.fitting.current.hypothesis.predict(scene.sample.points) != scene.sample.labels
    )
    window.files.save_to(path := tmp_path / "saved.pacgui")
    window.settle()
    make_quick(monkeypatch)  # the random use is over
    fresh = MainWindow()
    try:
        fresh.show()
        fresh.open(path)
        fresh.settle()
        assert (fresh.document.scene, view_of(fresh), shown_parts(fresh)) == (
            scene,
            view_of(window),
            shown_parts(window),
        )
        assert readings(window) == readings(fresh)
    finally:
        fresh.close()


@pytest.mark.parametrize("seed", [SEED + 1, SEED + 2])
def test_every_control_can_be_used_at_random_and_the_window_closes_while_busy(window, tmp_path, seed):
    monkey = Monkey(window, seed, tmp_path, uses_panel_controls=True)
    monkey.run(STEPS // 2)
    window.present(True)
    window.activateWindow()
    monkey.run(STEPS // 2)
    assert decode_scene(encode_scene(SavedScene(window.document.scene, view_of(window)))).view == view_of(window)
    monkey.change_world()
    monkey.click()
    assert window.close()
