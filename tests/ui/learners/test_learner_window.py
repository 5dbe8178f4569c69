"""The learners in the window: picking one, what the canvas says of it, and stepping through it."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtTest import QTest

import pacgui
from pacgui import Sample, Scene, hypothesis_class, learner
from pacgui.geometry.points import Box
from pacgui.ui.canvas import steps
from pacgui.ui.canvas.learners import base
from pacgui.ui.canvas.learners.adaboost import WeakLayer, WeightLayer, disc_radii
from pacgui.ui.canvas.learners.base import place_beside
from pacgui.ui.canvas.learners.halving import TurnLayer, VersionSpaceLayer
from pacgui.ui.canvas.learners.perceptron import UpdateLayer
from pacgui.ui.canvas.learners.svm import MarginLayer, SupportLayer
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.panels.learners import neighbors
from pacgui.view import ALL_ANSWERS
from pacgui.worlds.presets import PRESETS
from tests.learners.cases import CLEAN, NearestMean, is_inside
from tests.ui.driver import LEFT, RIGHT, action, click, drag, load, pixel
from tests.ui.inspection import clipped, unexplained, visible_texts

# By hand: w = (1, 2, 1), then (1, 2, 1) − (2, 1, 1) = (−1, 1, 0), which separates. That w is also w*.
TWO = Scene(Sample([(1, 2), (2, 1)], [1, -1])).with_learner(learner("perceptron"))
TEN = Scene(
    Sample([(x, 0) for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]),
    hypothesis_class("two-sided-threshold"),
    learner=learner("adaboost", rounds=3),
)
# The widest margin is 1 ≤ x ≤ 3, and only the first two points touch it.
GAP = Scene(Sample([(1, 1), (3, 1), (0, 2), (4, 0)], [-1, 1, -1, 1])).with_learner(learner("svm"))


@pytest.fixture
def alone(window):
    window.document.change_view(canvas_alone=True)
    return window


def caption(window):
    summary = window.summary
    return summary.headline.text(), f"{summary.detail.text()} {summary.more.text()}".strip()


def layer(window, kind):
    window.canvas.grab()
    window.settle()
    window.canvas.grab()
    return next(each for each in window.canvas.layers if isinstance(each, kind))


def legend(window):
    return [key.text for each in window.canvas.layers for key in each.legend()]


def pick(window, name):
    picker = window.learner_bar.picker
    picker.setCurrentIndex(picker.findData(name))
    window.settle()


def use(window, *texts):
    for text in texts:
        action(window, text).trigger()
        window.settle()


def test_picking_a_learner_compares_it_with_the_class_and_undo_brings_erm_back(window):
    load(window, pacgui.example("xor").with_class(hypothesis_class("circle")))
    before = visible_texts(window)
    pick(window, "nearest-neighbors")
    assert caption(window)[0] == "Nearest neighbors: 0 mistakes. The best circle: 1."
    texts = visible_texts(window)
    assert {"Compare with", "k", "Nearest neighbors", "Its theorem"} <= set(texts)
    assert not {"Class", "d = 3"} & set(texts)
    assert "ERM fit" not in legend(window)
    assert window.workspaces.panels[-1].headline.text().startswith("VC bound: does not apply")
    window.document.history.undo()
    window.settle()
    assert visible_texts(window) == before


def test_locks_refuse_the_learner_and_its_options_separately(alone):
    load(alone, TWO)
    alone.document.change_view(locked=("learner",))
    pick(alone, "erm")
    alone.learner_bar.boxes["updates"].setValue(1)
    assert (alone.learner_bar.picker.currentText(), alone.document.scene.learner.updates) == ("Perceptron", 1)
    alone.document.change_view(locked=("learner_options", "class"))
    alone.learner_bar.boxes["updates"].setValue(7)
    assert alone.learner_bar.boxes["updates"].value() == 1
    pick(alone, "halving")  # it would bring a finite class
    assert alone.document.scene.hypothesis_class.name == "half-plane"
    assert alone.document.learning.failure.startswith("Halving needs a finite class")


def test_the_perceptron_steps_as_by_hand_and_plays_to_its_result(alone, monkeypatch, qtbot):
    load(alone, TWO)
    assert caption(alone)[0] == "Perceptron: 0 mistakes. The best half-plane: 0."
    use(alone, "Rewind the learner", "Step forward")
    assert caption(alone)[0] == "Perceptron, update 1: 1 mistake. The best half-plane: 0."
    assert alone.canvas.sample_layer.mistakes.tolist() == [1]
    assert [key.text for key in layer(alone, UpdateLayer).legend()] == ["caused the update"]
    use(alone, "Step forward")
    assert layer(alone, UpdateLayer).legend()[1].text == "line before"
    assert caption(alone)[1] == "Point B is −, and its score is 5. So w = (1, 2, 1) − (2, 1, 1) = (−1, 1, 0)."
    assert layer(alone, UpdateLayer).update.row == 1
    assert alone.document.view.options["canvas"] == {"step": 2}
    assert alone.canvas_card.steps.label.text() == "Update 2 of 2"
    monkeypatch.setattr(steps, "_FIRST_PAUSE_MS", 40)
    use(alone, "Skip to the result")
    seen = []
    alone.canvas.options.changed.connect(lambda: seen.append(alone.canvas.options.value.step))
    use(alone, "Play its steps")
    qtbot.waitUntil(lambda: not alone.canvas_card.steps.is_playing)
    assert seen == [0, 1, 2, None]
    alone.canvas.options.set(step=99)
    alone.settle()
    assert alone.canvas_card.steps.label.text() == "Result"


def test_the_margin_follows_a_support_vector_and_no_other_point(alone):
    def edges():
        return [round(ring[:, 0].min(), 2) for [ring] in layer(alone, MarginLayer).edges]

    load(alone, GAP)
    assert (edges(), layer(alone, SupportLayer).run.support.tolist()) == ([1, 3], [0, 1])
    drag(alone, (0, 2), (0.5, 0.5))
    assert edges() == [1, 3]
    alone.document.edit_sample("Move", GAP.sample.moved([1], np.array([(2.0, 1.0)])))
    assert edges() == [1, 2]
    alone.learner_bar.boxes["kernel"].setCurrentText("polynomial")
    assert alone.document.scene.hypothesis_class == hypothesis_class("polynomial", degree=2)
    assert [name for name, box in alone.learner_bar.boxes.items() if box.isVisible()] == ["kernel", "C", "degree"]


def test_the_neighbors_regions_follow_k_also_on_the_line(alone):
    sample = Sample([(x, 0) for x in range(5)], [-1, -1, 1, -1, -1])
    load(alone, Scene(sample, hypothesis_class("threshold"), learner=learner("nearest-neighbors")))
    probes = np.array([(1.4, 0.3), (1.6, 0.3), (2.4, -0.3), (2.6, 0.1)])
    drawn = layer(alone, type(alone.canvas.subject_layer))
    assert is_inside(drawn.outline, probes).tolist() == [False, True, True, False]
    alone.learner_bar.boxes["k"].setValue(3)
    assert not is_inside(layer(alone, type(drawn)).outline, probes).any()
    click(alone, (3.5, 1))
    assert alone.document.scene.sample.points[-1, 1] == 0
    alone.document.edit_sample("Move", sample.moved([0], np.array([(0.0, 1.0)])))
    assert not alone.canvas.data_viewport.on_line  # the learner reads y, so the canvas has to show it


def test_adaboosts_points_swell_with_their_weight_unless_they_are_a_crowd(alone):
    load(alone, TEN)
    alone.canvas.options.set(step=1)
    weights = layer(alone, WeightLayer).weights
    wrong = alone.canvas.sample_layer.mistakes
    assert weights[wrong] == pytest.approx([1 / 6] * 3)
    assert np.delete(weights, wrong) == pytest.approx([1 / 14] * 7)
    assert disc_radii(weights, 10) ** 2 == pytest.approx(1000 * weights)
    assert "ε = 0.3, so α = 0.424" in caption(alone)[1]
    alone.canvas.options.set(step=3)
    assert len(layer(alone, WeakLayer).members) == 3
    load(alone, replace(TEN, sample=Sample(np.arange(500), np.where(np.arange(500) % 7, 1, -1))))
    weights = layer(alone, WeightLayer)
    assert weights.legend() == []
    alone.canvas.camera.show(Box(0, 50, 0, 1))
    assert [key.text for key in weights.legend()] == ["disc area: next weight"]


def test_a_weak_hypothesis_with_no_cut_is_named_on_the_canvas(alone):
    load(alone, replace(TEN, sample=Sample([(x, 0) for x in range(5)], [-1, -1, 1, -1, -1])))
    remarks = []
    for step in (1, 2):
        alone.canvas.options.set(step=step)
        remarks.append(layer(alone, WeakLayer).remark)
    assert remarks == ["weak hypothesis: all points −", ""]


def test_the_end_of_a_game_is_written_clear_of_the_letters(alone, monkeypatch):
    places = []
    monkeypatch.setattr(base, "place_beside", lambda *given: places.append(place_beside(*given)) or places[-1])
    load(alone, Scene(Sample([0.55, 0.5], [-1, 1]), hypothesis_class("grid-threshold"), learner=learner("halving")))
    alone.canvas.options.set(letters=True)
    layer(alone, TurnLayer)
    assert [places[-1].intersects(box) for _, box in alone.canvas.sample_layer.letters] == [False, False]


def test_an_adversary_forces_three_mistakes_with_nine_thresholds_and_no_more(alone):
    load(alone, pacgui.example("nine-thresholds").with_world(None).with_learner(learner("halving")))
    alone.canvas_card.steps.new_game.click()
    alone.settle()
    QTest.mouseMove(alone.canvas.viewport(), pixel(alone, (0.45, 0.5)))
    assert layer(alone, TurnLayer).offer == "4 for +, 5 for −"
    for x, button, left in ((0.45, LEFT, 4), (0.25, RIGHT, 2), (0.35, RIGHT, 1)):
        click(alone, (x, 0.5), button)
        assert len(layer(alone, VersionSpaceLayer).members) == left
    assert caption(alone)[0] == "Halving: 3 online mistakes, of at most 3."
    assert caption(alone)[1].endswith("That leaves 1 hypothesis.")
    assert {"online mistake", "still voting", "split vote"} & set(legend(alone)) == {"online mistake", "still voting"}
    assert alone.canvas.sample_layer.mistakes.tolist() == [0, 1, 2]
    click(alone, (0.05, 0.5))
    alone.settle()
    assert caption(alone)[0].startswith("Halving: 1 mistake. ")  # the last vote, x ≥ 0.4, errs only there
    assert "The game ends there" in caption(alone)[1]
    assert alone.canvas.sample_layer.mistakes.tolist() == [3]
    assert not {"online mistake", "still voting", "split vote"} & set(legend(alone))
    alone.canvas.options.set(step=4)
    alone.settle()
    assert caption(alone)[0] == "Halving, point 4: 4 online mistakes."


def test_the_version_space_has_keys_only_while_it_is_shaded(window):
    scene = Scene(Sample([(0.45, 0.45), (0.85, 0.85)], [1, -1]), hypothesis_class("grid-rectangle", step=0.2, count=5))
    clash = scene.with_sample(Sample([(0.45, 0.45), (0.46, 0.46)], [1, -1]))
    keys = {"all say +", "they disagree", "split vote"}
    for each, shown in (
        (scene, {"all say +", "they disagree"}),
        (clash, set()),
        (scene.with_learner(learner("halving")), {"split vote"}),
    ):
        load(window, each)
        assert keys & set(legend(window)) == shown


def test_the_legend_promises_no_line_that_is_not_in_view(alone):
    between = Sample([(0.1, 0.5), (0.5, 0.5), (0.9, 0.5)], [-1, 1, -1])
    load(alone, replace(GAP, sample=between))
    assert caption(alone)[1] == "3 support vectors · w = 0, so it says − everywhere"
    assert not {"margin", "SVM"} & set(legend(alone))
    load(alone, GAP)
    assert {"margin", "SVM"} <= set(legend(alone))
    alone.canvas.camera.show(Box(1.8, 2.2, 1, 1.1))
    assert "margin" not in legend(alone)
    load(alone, replace(TWO, sample=Sample([(0.5, 0.5)], [-1])))  # one update gives x + y ≤ −2
    assert "Perceptron (out of view)" in legend(alone)
    alone.canvas.camera.show(Box(-3, 1, -3, 1))
    assert "Perceptron" in legend(alone)


def test_true_risk_and_the_test_set_speak_of_the_step_that_is_drawn(alone):
    scene = replace(TWO, world=CLEAN, test=Sample([(0.1, 0.9), (0.9, 0.1), (0.8, 0.1)], [1, -1, -1]))
    load(alone, scene)
    # Only the corner x + y/2 < 0.7 is −, of area 0.45, and the first update says + on the whole square.
    for step, risk, mistakes in ((1, "True risk 0.45 ", "2 mistakes"), (None, "True risk 0.6", "0 mistakes")):
        alone.canvas.options.set(step=step)
        alone.settle()
        assert alone.world.readout.headline.text().startswith(risk)
        assert alone.world.held_out.text().startswith(f"Perceptron: {mistakes} in 3 test points")
    load(alone, replace(scene, learner=learner(NearestMean())))
    alone.world.options.set(more=True)
    alone.settle()
    assert " ± " in alone.world.readout.headline.text()
    assert [text.rpartition(" ")[0] for text, _ in alone.world.readout.bar.parts] == ["Bayes", "above Bayes"]


def test_hidden_answers_leave_nothing_of_any_learner_on_screen(window):
    window.workspaces.reveal("theorem", enlarged=False)
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    for scene in (
        TWO,
        GAP,
        TEN,
        replace(TEN, hypothesis_class=hypothesis_class("grid-threshold"), learner=learner("halving")),
    ):
        window.document.reset(scene)
        window.canvas.options.set(step=1)
        window.settle()
        assert set(legend(window)) <= {"positive", "negative", "grid"}
        assert not [
            text for text in visible_texts(window) if " of 2" in text or "mistake." in text or "at most" in text
        ]
        assert not window.canvas_card.steps.slider.isVisible()


class Picky(NearestMean):
    def predict(self, points):
        if len(points) > 100:
            raise MemoryError("too many")
        return super().predict(points)


def test_an_estimator_that_raises_gets_a_message_and_stays_in_the_picker(alone):
    load(alone, replace(TWO, learner=learner(Picky())))  # it fails only when its region is traced
    layer(alone, UpdateLayer)
    assert alone.document.learning.failure == "Picky failed in predict, with MemoryError: too many."
    assert caption(alone)[0] == "Picky: no hypothesis."
    pick(alone, "perceptron")
    assert (alone.document.learning.failure, caption(alone)[0][:22]) == ("", "Perceptron: 0 mistakes")
    assert alone.learner_bar.picker.findText("Picky") >= 0


def test_a_slow_learner_can_be_canceled_and_run_again(alone, qtbot):
    may_end = threading.Event()

    class Slow(NearestMean):
        def fit(self, points, labels):
            may_end.wait(30)
            super().fit(points, labels)

    alone.document.reset(replace(TWO, learner=learner(Slow())))
    qtbot.waitUntil(alone.summary.cancel.isVisible)
    alone.summary.cancel.click()
    alone.settle(5)
    assert caption(alone)[0] == "Slow: canceled."
    may_end.set()
    alone.summary.resume.click()
    alone.settle()
    assert caption(alone)[0].startswith("Slow: 0 mistakes.")


def test_each_theorem_states_the_numbers_of_a_hand_calculation_and_fits_a_projector(projected):
    game = replace(TEN, sample=Sample([(0.45, 0)], [1]), learner=learner("halving"))
    panel = projected.workspaces.reveal("theorem", enlarged=False)
    for scene, numbers in (
        (TWO, "It converged after 2 updates. The theorem allows at most 12."),  # R² = 6 and B² = 2
        (replace(TWO, sample=pacgui.example("xor").sample), "No line separates these points"),
        (GAP, "The theorem allows 2, one for each support vector."),
        (TEN, "After 3 rounds the empirical risk is 0, and its bound is 0.58."),  # ε = 3/10, 3/14 and 2/11
        (game.with_class(pacgui.example("nine-thresholds").hypothesis_class), "1 mistake, and 4 of 9 hypotheses"),
        (
            replace(GAP, learner=learner("svm", kernel="polynomial")).with_class(hypothesis_class("grid-rectangle")),
            "left out",
        ),
    ):
        load(projected, scene)
        assert numbers in panel.headline.text()
        assert len(panel.table()) > 1
        assert [*clipped(projected), *unexplained(projected.centralWidget())] == []
        assert projected.canvas.data_viewport.rect.height() >= 0.55 * 720
    load(projected, TEN)
    projected.canvas.options.set(step=1)
    projected.settle()
    assert panel.headline.text() == "After 1 round the empirical risk is 0.3, and its bound is 0.92."
    assert projected.size().toTuple() == (1280, 720)


def test_the_neighbors_curve_needs_a_world_and_tends_to_the_limit_of_cover_and_hart(window, monkeypatch):
    monkeypatch.setattr(neighbors, "_LARGEST", 1)
    monkeypatch.setattr(neighbors, "_TRIALS", 1)
    panel = window.workspaces.reveal("theorem", enlarged=False)
    load(window, replace(TWO, learner=learner("nearest-neighbors")))
    panel.prepare.click()
    window.settle()
    assert window.document.scene.world == PRESETS["noisy-circle"].world
    assert "tends to 0.18, between the Bayes error, 0.1, and twice that" in panel.headline.text()


def test_an_outline_of_many_rings_keeps_its_islands_and_holes():
    rings = [Box(x, x + 1, 0, 1).corners for x in range(0, 100, 2)] + [Box(0.25, 0.75, 0.25, 0.75).corners]
    path = Viewport(Box(0, 100, 0, 1), QRectF(0, 0, 100, 1)).path(rings)
    assert [x for x in range(100) if path.contains(QPointF(x + 0.5, 0.5))] == list(range(2, 100, 2))


def test_hiding_the_answers_does_not_push_erms_picker_onto_a_second_line(projected):
    projected.document.change_view(canvas_alone=True)
    load(projected, pacgui.example("nine-thresholds"))
    top = projected.sides.y()
    for hidden in (ALL_ANSWERS, ()):
        projected.document.change_view(hidden_answers=hidden)
        projected.settle()
        assert projected.sides.y() == top
    assert projected.learner_bar.picker.isVisible()


def test_a_class_that_came_with_one_learner_does_not_stay_for_the_next(alone):
    load(alone, pacgui.example("xor").with_class(hypothesis_class("rectangle")))
    steps = [
        ("svm", "half-plane"),
        ("polynomial", "polynomial"),
        ("gaussian", "rectangle"),
        ("polynomial", "polynomial"),
        ("adaboost", "stump"),
        ("nearest-neighbors", "rectangle"),
        ("perceptron", "half-plane"),
        ("erm", "half-plane"),
        ("nearest-neighbors", "half-plane"),
    ]
    for choice, name in steps:
        is_kernel = choice in ("polynomial", "gaussian")
        alone.learner_bar.boxes["kernel"].setCurrentText(choice) if is_kernel else pick(alone, choice)
        assert alone.document.scene.hypothesis_class.name == name


def test_a_label_beside_the_pointer_keeps_off_the_points():
    marks, room = np.array([(100.0, 75.0), (120.0, 125.0)]), QRectF(0, 0, 300, 300)
    place = place_beside(QSizeF(90, 18), np.array([100.0, 100.0]), 14, room, marks, 6)
    assert room.contains(place)
    assert not any(place.adjusted(-6, -6, 6, 6).contains(QPointF(*mark)) for mark in [*marks, (100, 100)])


def test_the_perceptron_states_its_rule_and_why_a_score_of_0_is_an_update(alone):
    load(alone, TWO)
    for step, words in ((0, "a tie says +. At a score of 0 or of the wrong sign"), (1, "is 0. A tie causes an update")):
        alone.canvas.options.set(step=step)
        alone.settle()
        assert words in caption(alone)[1]
    assert layer(alone, UpdateLayer).legend()[0].swatch == "diamond"
