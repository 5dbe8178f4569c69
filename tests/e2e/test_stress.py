"""An exception, a Qt warning or a leaked thread fails any test; these give them every chance to happen."""

import os

import pytest

from pacgui.ui import MainWindow
from tests.e2e.monkey import PANELS, Monkey

STEPS = int(os.environ.get("PACGUI_STRESS_STEPS", "200"))
SEED = int(os.environ.get("PACGUI_STRESS_SEED", "1"))
SLOW_ON_NOISE = ("polynomial", "triangle", "convex")  # the thousands of fits in a learning curve could take an hour


def readings(window):
    """Return what each panel says, once it has finished."""
    said = {}
    for name in PANELS:
        panel = window.workspaces.reveal(name)
        window.settle()
        said[name] = panel.headline.text(), repr(panel.table())
    return said


def test_after_random_use_every_panel_equals_a_fresh_computation(window, tmp_path):
    monkey = Monkey(window, SEED, tmp_path, uses_panel_controls=False)
    monkey.run(STEPS)
    while window.document.scene.hypothesis_class.name in SLOW_ON_NOISE:
        monkey.run(5)
    window.settle()
    scene = window.document.scene
    assert window.document.fitting.current.mistakes == sum(
        window.document.fitting.current.hypothesis.predict(scene.sample.points) != scene.sample.labels
    )
    fresh = MainWindow(scene)
    try:
        fresh.show()
        fresh.document.select(window.document.selection)
        fresh.canvas.camera.show(window.canvas.camera.wanted, window.canvas.camera.equal_axes)
        assert readings(window) == readings(fresh)
    finally:
        fresh.close()


@pytest.mark.parametrize("seed", [SEED + 1, SEED + 2])
def test_every_control_can_be_used_at_random_and_the_window_closes_while_busy(window, tmp_path, seed):
    monkey = Monkey(window, seed, tmp_path, uses_panel_controls=True)
    monkey.run(STEPS)
    monkey.change_world()
    monkey.click()
    assert window.close()
