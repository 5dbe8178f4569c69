"""`pacgui.figure`, which draws in a child process."""

import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel
from scipy.ndimage import label

import pacgui
from pacgui.children import Child
from pacgui.figures import inches, shared_renderer
from pacgui.ui.files.figures import Snapshot
from pacgui.ui.panels.workspaces import panel_names
from pacgui.view import ALL_ANSWERS, View
from tests.ui.page_checks import faults, words_in

XOR = pacgui.example("xor")


@pytest.fixture(scope="module", autouse=True)
def _quick_server():
    """Draw without the pauses that are meant for a drag. The tests of exports and of the manual keep them."""
    shared_renderer().close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pacgui.figures.Child", lambda module: Child("tests.ui.quick"))
        yield
    shared_renderer().close()


@pytest.fixture
def svg(tmp_path, qapp):
    def draw(*arguments, **keywords):
        pacgui.figure(*arguments, **keywords).save(tmp_path / "out.svg")
        return (tmp_path / "out.svg").read_bytes()

    return draw


def text(svg):
    return " ".join(each.text.strip() for each in words_in(svg))


def refusal(*arguments, **keywords):
    with pytest.raises(ValueError, match=r"\w") as caught:
        pacgui.figure(*arguments, **keywords)
    return str(caught.value)


def choices(*arguments, **keywords):
    return refusal(*arguments, **keywords).partition("choose from ")[2].split(", ")


def ink(figure):
    image = QImage.fromData(figure._repr_png_()[0]).convertToFormat(QImage.Format.Format_RGB32)
    return pg.functions.ndarray_from_qimage(image)[..., :3].min(axis=2) < 200


@pytest.mark.parametrize("length", ["2in", "2 inches", "5.08cm", "5,08 CM", " 50.8 mm", "144pt", "192px"])
def test_lengths(length):
    assert inches(length) == pytest.approx(2)


@pytest.mark.parametrize("length", [8, "8", "", "-8cm", "0cm", "8km", "nancm", "9999in"])
def test_a_bad_length_is_refused(length):
    assert "the width must be" in refusal(XOR, width=length)


def quick_case(panel):
    """Return a scene in which the panel has all its parts, and options that make its run short."""
    if panel in ("shattering", "compare", "rademacher", "surrogates", "regression"):
        return XOR, {}
    if panel == "theorem":
        return pacgui.example("which-shape").with_learner(pacgui.learner("adaboost")), {"step": 5}
    scene = pacgui.example("rectangle-game").drawn(20) if panel == "proofs" else pacgui.example("nine-thresholds")
    return scene, {"count": 20} if panel in ("trials", "learning-curves", "fixed-or-selected") else {}


@pytest.mark.parametrize("panel", panel_names())
def test_every_part_is_whole_and_legible_in_a_column(panel, tmp_path, qapp):
    scene, options = quick_case(panel)
    for part in sorted(set(choices(scene, panel, "?")) - {"headline", "detail", "small", "large"}):
        figure = pacgui.figure(scene, panel, part, width="8cm", options=options)
        figure.save(tmp_path / "out.svg")
        assert faults((tmp_path / "out.svg").read_bytes()) == [], part
        assert (inked := ink(figure)).mean() > 0.005, part
        assert not np.concatenate([inked[0], inked[-1], inked[:, 0], inked[:, -1]]).any(), part


def test_the_files_have_the_size_that_was_asked_for(tmp_path, qapp):
    figure = pacgui.figure(XOR, width="3in", height="4in")
    for suffix in ("svg", "PDF", "png"):
        figure.save(tmp_path / f"out.{suffix}")
    assert figure.size == (3, 4)
    assert b'width="76.2mm" height="101.6mm"' in (tmp_path / "out.svg").read_bytes()
    assert re.search(rb"/MediaBox \[0 0 216\.0* 288\.0*\]", (tmp_path / "out.PDF").read_bytes())
    assert QImage(str(tmp_path / "out.png")).size().toTuple() == (864, 1152)
    with pytest.raises(ValueError, match=r"\.svg, \.pdf or \.png"):
        figure.save(tmp_path / "out.gif")


def test_a_size_that_is_too_small_is_refused_with_one_that_works(svg):
    for size in ({"width": "8cm", "height": "2cm"}, {"width": "3cm"}, {"width": "3cm", "height": "1cm"}):
        advice = dict(re.findall(r"a (width|height) of ([\d.]+ cm)", refusal(XOR, "bounds", "table", **size)))
        assert advice
        assert faults(svg(XOR, "bounds", "table", **size | advice)) == []


def test_a_gallery_of_64_is_whole(svg):
    angles = np.arange(6) * math.tau / 6
    sample = pacgui.Sample(np.column_stack([np.cos(angles), np.sin(angles)]), [1] * 6)
    scene = XOR.with_sample(sample).with_class(pacgui.hypothesis_class("memorizer"))
    figure = pacgui.figure(scene, "shattering", "gallery", width="8cm")
    image = QImage.fromData(figure._repr_png_()[0]).convertToFormat(QImage.Format.Format_RGB32)
    blue, _, red = np.moveaxis(pg.functions.ndarray_from_qimage(image)[..., :3].astype(int), 2, 0)
    assert label(red - blue > 150)[1] == 64 * 6 / 2  # the orange minus signs


def test_the_worlds_readouts_are_figures(svg):
    scene = pacgui.example("two-gaussians").split(0.3)
    wanted = {"risk": "True risk", "risk-parts": "L* = 0.0228", "test-set": "in 300 test points"}  # L* is Φ(−2)
    for part in wanted:
        drawn = svg(scene, "world", part, width="8cm")
        assert not faults(drawn)
        assert [name for name, words in wanted.items() if words in text(drawn)] == [part]


def test_a_hidden_world_has_no_figure():
    scene = replace(pacgui.example("two-gaussians"), hidden=True)
    assert "needs a visible world or a test set" in refusal(scene, "world")
    assert choices(scene.split(0.3), "world", "risk") == ["headline", "test-set", "small", "large"]


def test_wrong_names_list_the_choices():
    assert choices(XOR, "shatering") == ["canvas", *panel_names(), "world"]
    assert {"growth", "small", "large"} <= set(choices(XOR, "shattering", "grwoth"))
    assert "letters" in choices(XOR, options={"leters": True})
    assert "letters" in refusal(XOR, options={"letters": "many"})
    assert "gap" in choices(XOR, "trials", options={"measure": "gpa"})
    assert "Sample" in refusal(XOR.sample)
    assert "needs a world" in refusal(XOR, "trials", "histogram")


def test_a_file_brings_its_view(svg, tmp_path):
    assert "1 mistake" in text(svg(XOR, caption=True))
    assert "mistake in" not in text(svg(XOR))
    view = View(hidden_answers=("fit",), options={"canvas": {"letters": True}})
    pacgui.write_scene(XOR, path := tmp_path / "question.pacgui", view=view)
    words = text(svg(path, caption=True, width="8cm"))
    assert "mistake" not in words
    assert set("ABCD") <= set(words.split())
    assert not set("ABCD") & set(text(svg(path, options={"letters": False})).split())


def test_the_canvas_shows_what_the_open_panel_draws_on_it(svg, tmp_path):
    pacgui.write_scene(XOR, path := tmp_path / "scene.pacgui", view=View(panel="surrogates"))
    assert "Hinge" in text(svg(path))
    assert "Hinge" not in text(svg(XOR))


def test_the_checks_notice_small_and_cropped_type(qtbot):
    qtbot.addWidget(label := QLabel("Too long for its room"))
    label.setStyleSheet("font-size: 8px")
    label.setFixedSize(40, 20)
    assert [fault.partition(":")[0] for fault in faults(Snapshot(label, ".svg").content())] == ["6.0 pt", "cropped"]


def test_hidden_answers_stay_hidden(svg, tmp_path):
    pacgui.write_scene(XOR, path := tmp_path / "question.pacgui", view=View(hidden_answers=ALL_ANSWERS))
    assert "14 of 16" in text(svg(XOR, "shattering"))
    assert "14" not in text(svg(path, "shattering"))
    assert faults(svg(path, "bounds")) == []
    assert "the view hides it" in refusal(path, "shattering", "growth-table")


def test_the_same_scene_gives_the_same_figure(svg):
    first = svg(XOR, "shattering", "small", width="8cm")
    svg(replace(XOR, epsilon=0.2), "bounds", dark=True)
    assert svg(XOR, "shattering", "small", width="8cm") == first


def test_a_script_draws_its_own_class_without_a_display_or_qt(tmp_path):
    script = """
import gc, sys, pacgui
class Mine(type(pacgui.hypothesis_class("rectangle"))):
    pass
pacgui.figure(pacgui.example("xor").with_class(Mine()), width="8cm").save(sys.argv[1])
assert "PySide6" not in sys.modules and gc.isenabled()
"""
    environment = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-W", "error", "-c", script, tmp_path / "out.pdf"]
    result = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
