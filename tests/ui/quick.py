"""Shorter pauses and runs, for tests that only wait for them. Run as a module, it is a figure server that has them."""

import runpy

import pytest

from pacgui.work import EXPERIMENT_WORK

_SETTINGS = {
    # Pauses that leave the processor to a drag, and that every `settle` would sit out.
    "pacgui.ui.state.jobs.DRAG_PAUSE_SECONDS": 0,
    "pacgui.ui.panels.topic.DRAG_PAUSE_SECONDS": 0,
    "pacgui.ui.panels.panel._REFRESH_MS": 0,
    "pacgui.ui.panels.space.panel._PAUSE_MS": 20,
    # A run with no set number of trials takes as many as fit in this work.
    "pacgui.ui.panels.more_trials.EXPERIMENT_WORK": EXPERIMENT_WORK // 10,
    "pacgui.theory.comparison.EXPERIMENT_WORK": EXPERIMENT_WORK // 10,
    "os.fsync": lambda descriptor: None,
}


def make_quick(monkeypatch):
    for name, value in _SETTINGS.items():
        monkeypatch.setattr(name, value)


if __name__ == "__main__":
    make_quick(pytest.MonkeyPatch())
    runpy.run_module("pacgui.ui.shell.figure_server", run_name="__main__")
