"""The caption, rings, error region and legend all speak of the canvas's subject."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from PySide6.QtGui import QColor

import pacgui
from pacgui import Sample, Scene, hypothesis_class
from pacgui.geometry.regions import HalfPlane, Rectangle
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.theme import theme
from pacgui.ui.world.layers import HeldOutLayer
from pacgui.view import ALL_ANSWERS, View
from pacgui.worlds import Target
from tests.ui.driver import action, load, pixel

XOR = Scene(Sample([(0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)], [1, 1, -1, -1]), hypothesis_class("half-plane"))
BELOW_ALL_BUT_ONE = HalfPlane(1, -1, -0.3)  # holds the − at (0.8, 0.2) alone
ROWS = np.arange(4)


@pytest.fixture
def alone(window):
    window.document.set_view(View(canvas_alone=True))
    load(window, XOR)
    return window


def caption(window):
    return window.summary.headline.text()


def legend(window):
    return [key.text for key, _ in window.canvas.legend_places]


def ringed(window):
    return window.canvas.sample_layer.mistakes.tolist()


def test_the_guess_is_named_counted_and_ringed_unless_the_view_asks_for_the_fit(alone):
    assert caption(alone).startswith("1 mistake in 4 points")
    assert alone.summary.detail.text().startswith("Proven best: ")
    load(alone, replace(XOR, guess=BELOW_ALL_BUT_ONE))
    assert (caption(alone), ringed(alone)) == ("Yours: 3 mistakes. Best: 1.", [0, 1, 3])
    alone.document.change_view(subject="fit")
    assert caption(alone).startswith("1 mistake in 4 points")
    assert len(ringed(alone)) == 1


def test_an_offer_is_counted_on_its_own_labels_and_rows(alone):
    alone.canvas.offer("panel", Subject("Hinge fit", BELOW_ALL_BUT_ONE, (ROWS[1:], np.array([-1, 1, 1]))))
    assert (caption(alone), ringed(alone)) == ("Hinge fit: 1 mistake in 3 points.", [2])
    assert "Hinge fit" in legend(alone)
    assert "ERM fit" not in legend(alone)
    alone.canvas.offer("panel", None)
    assert "ERM fit" in legend(alone)


def test_an_impossible_labeling_has_no_count(alone):
    load(alone, XOR.with_sample(XOR.sample.flipped(np.array([0]))))
    assert caption(alone).startswith("0 mistakes")
    alone.canvas.offer("panel", Subject("Labeling", None, (ROWS, XOR.sample.labels)))
    assert caption(alone) == "Labeling: no hypothesis gives these labels."
    alone.document.edit_sample("Delete", XOR.sample.removed(np.array([3])))
    alone.settle()
    assert caption(alone).startswith("0 mistakes in 3 points")


@pytest.mark.full_size
def test_a_large_sample_is_counted_in_the_background(alone):
    x = np.arange(5000) / 5000
    alone.document.reset(Scene(Sample(x, np.ones(5000)), hypothesis_class("half-plane"), guess=HalfPlane(1, 0, -0.25)))
    assert caption(alone) == "Yours: counting mistakes…"
    alone.settle()
    assert caption(alone) == "Yours: 1,250 mistakes. Best: 0."


@pytest.mark.parametrize("source", ["fit", "guess", "offer"])
def test_hidden_answers_leave_no_fit_count_ring_or_error_region(alone, source):
    scene = pacgui.example("rectangle-game").drawn(30)
    wrong = Rectangle(0, 0.5, 0, 0.5)
    load(alone, replace(scene, hidden=False, guess=wrong if source == "guess" else None))
    alone.canvas.offer("panel", Subject("Witness", wrong, caption="It fits.") if source == "offer" else None)
    assert "error region" in legend(alone)
    alone.document.change_view(hidden_answers=ALL_ANSWERS)
    assert (caption(alone), ringed(alone), alone.canvas.subject_layer.shape) == ("30 points", [], None)
    assert set(legend(alone)) <= {"positive", "negative", "target", "yours"}
    assert not any(map(str.isdigit, alone.summary.detail.text()))


def test_with_only_the_fit_hidden_the_guess_keeps_its_own_count(alone):
    load(alone, replace(XOR, guess=BELOW_ALL_BUT_ONE))
    alone.document.change_view(hidden_answers=("fit",))
    assert caption(alone) == "Yours: 3 mistakes."


def test_the_error_region_and_the_test_rings_are_those_of_the_guess(alone):
    H, scene = hypothesis_class("rectangle"), pacgui.example("rectangle-game")
    world = msgspec.structs.replace(scene.world, target=Target(Rectangle(0.2, 0.8, 0.2, 0.8), H))
    sample, test = Sample([(0.2, 0.2), (0.8, 0.8)], [1, 1]), Sample([(0.3, 0.3), (0.75, 0.3)], [1, 1])
    load(alone, Scene(sample, H, world=world, test=test, guess=Rectangle(0.2, 0.5, 0.2, 0.8)))

    def is_red():
        color = alone.canvas.grab().toImage().pixelColor(pixel(alone, (0.66, 0.56)))
        return color.red() > color.green() + 15

    [held_out] = [layer for layer in alone.canvas.layers if isinstance(layer, HeldOutLayer)]
    action(alone, "Show the test set").trigger()
    assert alone.document.view.options["canvas"] == {"test_set": True}
    assert (is_red(), held_out.mistakes.tolist()) == (True, [1])
    alone.document.change_view(subject="fit")
    assert (is_red(), held_out.mistakes.tolist()) == (False, [])


def test_the_histograms_show_the_offered_labels(alone):
    load(alone, Scene(Sample(np.full(60, 0.32), np.ones(60)), hypothesis_class("threshold")))
    alone.canvas.offer("panel", Subject("Signs", None, (np.arange(60), -np.ones(60, dtype=int))))
    image, at = alone.canvas.grab().toImage(), pixel(alone, (0.32, 0))
    above, below = (image.pixelColor(at.x(), at.y() + dy) for dy in (-90, 90))
    assert below.red() > below.blue() + 40
    assert abs(above.red() - above.blue()) < 15
    assert "count of −" in legend(alone)


def test_mistake_is_listed_only_when_there_is_one_and_the_plot_stays_still(alone):
    before = alone.canvas.data_viewport.rect
    assert "mistake" in legend(alone)
    load(alone, XOR.with_sample(XOR.sample.flipped(np.array([0]))))
    assert "mistake" not in legend(alone)
    assert alone.canvas.data_viewport.rect == before


def test_the_opening_canvas_has_at_most_20_words(window):
    window.settle()
    text = " ".join([*legend(window), caption(window), window.summary.detail.text()])
    assert len(text.replace("·", "").split()) <= 20


def test_the_page_has_no_handles_halo_or_hints(alone):
    load(alone, replace(XOR, guess=BELOW_ALL_BUT_ONE))
    alone.document.select([2])

    def count(color, around):
        image = alone.canvas.grab().toImage()
        x, y = map(round, around())
        return sum(image.pixelColor(x + i, y + j) == QColor(color) for i in range(-9, 10) for j in range(-9, 10))

    def point():
        return alone.canvas.sample_pixels()[2]

    def handle():
        return alone.canvas.guess_layer.handle_pixels(alone.canvas.data_viewport)[0]

    halo, handle_ink = count(theme().selection, point), count(theme().guess, handle)
    alone.document.set_medium("page")
    alone.settle()
    assert halo > 0 == count(theme().selection, point)
    assert count(theme().guess, handle) != handle_ink
    assert not alone.tools.isVisible()
    alone.document.change_view(hidden_answers=ALL_ANSWERS)
    assert alone.summary.detail.text() == ""
