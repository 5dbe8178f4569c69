"""The manual's example class is not in the list of classes, and works in the window all the same."""

import re
from pathlib import Path

import pytest

import pacgui
from pacgui.ui.panels.workspaces import WORKSPACES, panel_types
from pacgui.worlds.presets import PRESETS
from tests.ui.driver import choose_class, click, load


@pytest.fixture
def singletons():
    pages = (page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    blocks = (block for page in pages for block in re.findall(r"^```python\n(.*?)^```", page, flags=re.M | re.S))
    namespace = {}
    exec(next(block for block in blocks if "class Singletons" in block), namespace)
    return namespace["Singletons"]()


def test_it_is_fitted_listed_and_shown_in_every_panel(window, singletons):
    load(window, pacgui.Scene(pacgui.Sample([(0, 0), (1, 1), (1, 0)], [1, 1, -1]), singletons))
    click(window, (0.3, 0.7))
    window.settle()
    assert window.summary.headline.text().startswith("2 mistakes in 4 points")
    choose_class(window, "rectangle")
    choose_class(window, "singleton")
    assert window.document.scene.hypothesis_class == singletons
    load(window, window.document.scene.with_world(PRESETS["circle"].world).drawn(5))
    for kind in (kind for workspace in WORKSPACES for kind in panel_types(workspace)):
        if kind.name != "learning-curves":  # it only repeats the trials, at more sizes
            panel = window.workspaces.reveal(kind.name)
            if hasattr(panel, "count"):
                panel.count.setValue(20)  # of trials
            window.settle()
            assert panel.headline.text() or kind.name == "hypothesis-space"
    assert not window.banner.isVisible()


def test_a_file_that_names_it_is_not_called_damaged(singletons, tmp_path):
    pacgui.write_scene(pacgui.Scene(hypothesis_class=singletons), tmp_path / "own.pacgui")
    with pytest.raises(ValueError, match=r"uses a class that this pacgui does not have.*'singleton'") as caught:
        pacgui.read_scene(tmp_path / "own.pacgui")
    assert "damaged" not in str(caught.value)
