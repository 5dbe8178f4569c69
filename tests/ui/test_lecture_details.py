"""What a room sees at once agrees: numbers, names and drawings. And a lecture goes on without questions."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from pacgui import Sample, Scene, example, hypothesis_class
from pacgui.files.scene_file import SavedScene, encode_scene
from pacgui.geometry.regions import Rectangle
from pacgui.theory.bounds import BOUNDS, sample_size
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.glossary import texts_of
from pacgui.ui.kit.terms import terms_in
from pacgui.ui.panels.experiment import curves
from pacgui.view import View
from pacgui.words import number
from tests.ui import driver
from tests.ui.files.helpers import dialog, kept_scenes, message


def panel_of(window, name):
    return next(panel for panel in window.workspaces.panels if panel.name == name)


def shown(window, name, scene, *parts):
    driver.load(window, scene)
    window.document.set_view(View(panel=name).with_parts(name, parts or None))
    window.settle()
    return panel_of(window, name)


def sketched(window):
    return {key.text for key, _ in window.canvas.legend_places}


def test_the_calculator_gives_the_scenes_number_until_d_is_typed(window):
    panel = shown(window, "bounds", Scene().with_class(hypothesis_class("half-plane")), "headline", "calculator")
    result = panel.answers.cells[BOUNDS["vc-inequality"]][-1]
    # Half-planes have Π(m) = m² − m + 2.
    m = np.arange(1.0, 50_000)
    least = int(m[np.sqrt(8 / m * np.log(4 * (4 * m**2 - 2 * m + 2) / 0.05)) <= 0.1][0])
    assert result.text().split() == ["m", "=", f"{least:,}"]
    assert panel.found.standings["vc-inequality"].size == least
    panel.options.set(vc_dimension=3)
    window.settle()
    assert result.text().split()[-1] == f"{sample_size('vc-inequality', 0.1, vc_dimension=3):,}" != f"{least:,}"
    assert not any(map(str.isdigit, panel.headline.text()))
    panel.parts.choose(None)
    window.settle()
    assert f"{least:,}" in panel.headline.text()


def test_the_strip_gives_the_risk_of_the_canvass_subject(window):
    scene = example("rectangle-game")
    driver.load(window, scene)
    line, target, frame = window.world.readout.headline, scene.world.target.hypothesis, scene.world.frame
    area = (target.right - target.left) * (target.top - target.bottom)
    area /= (frame.right - frame.left) * (frame.top - frame.bottom)
    nothing = Rectangle(50, 51, 50, 51)
    window.canvas.offer(line, Subject("Far away", nothing))
    window.settle()
    assert line.text() == f"Far away: true risk {number(area)} · empirical {number(scene.sample.positive.mean())}"
    for subject in (Subject("None", None), Subject("Other", nothing, (np.arange(2), np.array([1, -1])))):
        window.canvas.offer(line, subject)
        window.settle()
        assert line.text() == ""
    window.canvas.offer(line, None)
    window.settle()
    assert line.text().startswith("True risk")


def test_srm_draws_its_pick_unless_answers_are_hidden(window):
    scene = example("three-intervals").with_class(hypothesis_class("intervals", k=1))
    shown(window, "srm", scene)
    assert "SRM’s pick" in sketched(window)
    driver.press(window, Qt.Key.Key_R)
    window.settle()
    assert "SRM’s pick" not in sketched(window)


def test_a_surrogate_fit_with_no_line_says_why(window):
    ring = np.exp(2j * np.pi * np.arange(8) / 8)
    shown(window, "surrogates", Scene(Sample([*zip(ring.real, ring.imag, strict=True), (0, 0)], [-1] * 8 + [1])))
    assert "Hinge fit (all points −)" in sketched(window)


def test_tooltips_explain_what_is_on_screen(window):
    plot = shown(window, "bounds", example("which-shape")).plot
    [place] = [place for text, place in texts_of(plot.viewport()) if text == "ε"]
    assert place.contains(*plot.to_pixels(10, 0.1)[0].tolist())
    assert [term.name for term in terms_in("Each dot is one circle.")] == ["Hypothesis space"]
    assert "d" not in [term.name for term in terms_in("VC bound: 20,500 i.i.d. points")]
    assert "fewer mistakes" in window.summary.detail.toolTip()


@pytest.mark.full_size
def test_learning_curves_go_on_when_left(window, qtbot, monkeypatch):
    starts, may_finish, run = [], threading.Event(), curves.compared_curves

    def held(*question, **options):
        starts.append(question)
        may_finish.wait(20)
        yield from run(*question, **options)

    monkeypatch.setattr(curves, "compared_curves", held)
    driver.load(window, example("nine-thresholds"))
    window.document.change_view(panel="learning-curves", options={"learning-curves": {"largest": 20, "count": 20}})
    qtbot.waitUntil(lambda: bool(starts))
    panel = panel_of(window, "learning-curves")
    for name in ("bounds", "learning-curves", "bounds"):
        window.document.change_view(panel=name)
        qtbot.wait(80)
    may_finish.set()
    qtbot.waitUntil(lambda: not panel.is_running)
    window.document.change_view(panel="learning-curves")
    window.settle()
    assert len(starts) == 1
    assert panel.result.curves[0].sizes[-1] == 20
    assert panel.chart.isVisible()


def test_proofs_offer_the_tightest_rectangle(window):
    scene = example("rectangle-game")
    panel = shown(window, "proofs", replace(scene, tie_rule="balanced"))
    assert panel.tightest.isVisible()
    panel.tightest.click()
    window.settle()
    assert window.document.scene == scene
    assert panel.chart.isVisible()


def test_a_projector_spends_its_room_on_the_pictures(projected):
    panel = shown(projected, "compare", example("which-shape").with_class(hypothesis_class("stump")))
    tiles = [tile for tile in panel.tiles if tile.isVisible()]
    assert len(tiles) == 6
    assert "stump" in [tile.H.name for tile in tiles]
    assert any(tile.H.title in panel.headline.text() for tile in tiles)
    assert all(min(tile.areas()[1].size().toTuple()) > 150 for tile in tiles)
    assert not projected.world.picker.isVisible()
    driver.load(projected, example("three-intervals").drawn(5))
    assert projected.world.picker.isVisible()
    assert projected.world.picker.width() >= projected.world.picker.sizeHint().width()


def test_keys_go_through_a_folder_and_keep_edits_without_asking(projected, tmp_path):
    window, folder = projected, tmp_path / "lecture"
    folder.mkdir()
    for count in (1, 2, 10):
        scene = Scene(Sample([(x, 0.5) for x in np.linspace(0, 1, count + 3)], [1] * (count + 3)))
        (folder / f"{count} scene.pacgui").write_bytes(encode_scene(SavedScene(scene)))
    (folder / "3 broken.pacgui").write_text("{")
    before = {path: path.read_bytes() for path in folder.iterdir()}

    def step(key):
        driver.press(window, key, driver.CTRL)
        window.settle()
        return window.document.file.name

    window.open(folder / "1 scene.pacgui")
    window.settle()
    window.document.edit_sample("Flip", window.document.scene.sample.flipped(np.array([0])))
    edited = window.document.scene.sample
    assert step(Qt.Key.Key_PageDown) == "2 scene"
    assert dialog(window, "discardPrompt") is None
    assert edited in [scene.sample for scene in kept_scenes(window)]
    assert step(Qt.Key.Key_PageDown) == "2 scene"
    assert "3 broken" in message(window)
    assert [step(Qt.Key.Key_PageDown), step(Qt.Key.Key_PageDown)] == ["10 scene"] * 2
    assert message(window) == "There is no later scene in this folder."
    assert [step(Qt.Key.Key_PageUp) for _ in range(3)] == ["10 scene", "2 scene", "1 scene"]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    window.files.choose_and_open()
    assert dialog(window, "fileDialog").directory().dirName() == "lecture"
