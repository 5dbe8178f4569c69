from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pacgui import Sample, Scene, example, hypothesis_class
from pacgui.classes import CLASSES
from pacgui.classes.spaces.base import Space
from pacgui.geometry.regions import Intervals
from pacgui.ui.files.figures import Snapshot
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.space.shading import palette
from pacgui.view import ALL_ANSWERS, View
from pacgui.words import counted
from tests.classes.members import is_member
from tests.ui.driver import LEFT, PLAIN, RIGHT, click, drag, load
from tests.ui.panels.reading import offered, words_in

STEPS = Scene(Sample([0.1, 0.3, 0.6, 0.9], [-1, -1, 1, 1]), hypothesis_class("threshold"))


@pytest.fixture
def panel(window):
    return window.workspaces.reveal("hypothesis-space", enlarged=True)


def with_class(name, **options):
    return example("which-shape").with_class(hypothesis_class(name, **options))


def mistakes(hypothesis, window):
    sample = window.document.scene.sample
    return int((hypothesis.predict(sample.points) != sample.labels).sum())


def choose(window, panel, *path):
    menu = panel.show_menu.menu()
    menu.aboutToShow.emit()
    for text in path:
        [action] = [each for each in menu.actions() if each.text().replace("&", "").startswith(text)]
        menu = action.menu()
    action.trigger()
    window.settle()
    return action


def spot(plot, x, y):
    return QPointF(*plot.data_viewport.to_pixels(np.array([(x, y)]))[0]).toPoint()


def pull(plot, start, end):
    QTest.mousePress(plot.viewport(), LEFT, PLAIN, start)
    for share in (0.3, 0.6, 1):
        QTest.mouseMove(plot.viewport(), start + (end - start) * share)
    QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, end)


def sketched(window, panel):
    return [] if offered(window) is None else [offered(window).hypothesis]


def leading_plot(panel):
    return panel.cloud if panel.cloud.isVisible() else panel.flat


@pytest.mark.parametrize("name", CLASSES)
def test_every_class_links_its_picture_to_the_canvas(window, panel, qtbot, name):
    load(window, with_class(name))
    plot, document = leading_plot(panel), window.document
    header, *rows = panel.table()
    assert {len(each) for each in rows} == {len(header)}

    pixel = plot.data_viewport.rect.center().toPoint() + QPoint(30, -20)
    QTest.mouseMove(plot.viewport(), pixel + QPoint(1, 0))
    QTest.mouseMove(plot.viewport(), pixel)
    qtbot.waitUntil(lambda: len(sketched(window, panel)) == 1)
    [pointed] = sketched(window, panel)
    assert panel.caption.text().startswith(counted(mistakes(pointed, window), "mistake") + ":")
    QApplication.sendEvent(plot, QEvent(QEvent.Type.Leave))
    assert not sketched(window, panel)

    QTest.mouseClick(plot.viewport(), LEFT, PLAIN, pixel)
    window.settle()
    guess = document.scene.guess
    assert is_member(document.scene.hypothesis_class, guess)
    yours, best = counted(mistakes(guess, window), "mistake"), document.scene.fit().mistakes
    assert panel.headline.text() == f"Yours makes {yours}; ERM makes {best}."


def test_the_curve_is_the_empirical_risk_and_follows_a_new_point(window, panel):
    load(window, STEPS)
    click(window, (0.75, 0), RIGHT)
    window.settle()
    t, risk = np.array(panel.table()[1:]).T
    sample = window.document.scene.sample
    assert len(sample) == 5
    assert risk == pytest.approx(((sample.points[:, 0] >= t[:, None]) != sample.positive).mean(axis=1))


def test_minimizers_are_painted_in_the_color_of_the_fit(window, panel):
    load(window, example("version-space").with_class(hypothesis_class("rectangle")))
    image = panel.flat.viewport().grab().toImage()
    assert image.pixelColor(spot(panel.flat, 8.5, 7.5)) == QColor(theme().fit)
    assert image.pixelColor(spot(panel.flat, 5.5, 7.5)) != QColor(theme().fit)


def test_a_handle_moves_the_dot_in_one_undo_step(window, panel):
    load(window, replace(STEPS, guess=Intervals((0.2,))))
    drag(window, (0.2, 0), (0.75, 0))
    window.settle()
    document = window.document
    assert document.scene.guess.ends[0] == pytest.approx(0.75, abs=0.01)
    assert panel.flat.guess.tolist() == list(document.scene.guess.ends)
    assert (document.scene.sample, document.history.count()) == (STEPS.sample, 1)
    document.history.undo()
    assert panel.flat.guess.tolist() == [0.2]


def test_the_dot_moves_the_handle_in_one_undo_step(window, panel):
    load(window, replace(STEPS, guess=Intervals((0.2,))))
    pull(panel.flat, spot(panel.flat, 0.2, 0.25), spot(panel.flat, 0.8, 0.5))
    [handle] = window.canvas.guess_layer.handle_pixels(window.canvas.data_viewport)
    assert handle[0] == pytest.approx(window.canvas.widget_position(0.8, 0).x(), abs=2)
    assert window.document.history.count() == 1


def test_keys_place_and_move_a_guess_along_the_grid(window, panel):
    load(window, STEPS.with_class(hypothesis_class("grid-threshold")))
    QTest.keyClick(panel.flat, Qt.Key.Key_Return)
    assert window.document.scene.guess == Intervals((0.5,))
    QTest.keyClick(panel.flat, Qt.Key.Key_Right)
    assert window.document.scene.guess == Intervals((0.6,))


def test_the_guess_can_be_dragged_in_other_workspaces(window, panel):
    load(window, with_class("rectangle"))
    choose(window, panel, "Your own")
    window.workspaces.switch_to("experiment")
    before = window.document.scene
    drag(window, (before.guess.right, before.guess.bottom), (0.95, 0.02))
    assert window.document.scene.guess.right == pytest.approx(0.95, abs=0.01)
    assert window.document.scene.sample == before.sample


def test_the_memorizer_is_dragged_onto_points(window, panel):
    load(window, with_class("memorizer"))
    choose(window, panel, "Your own")
    scene = window.document.scene
    target = scene.sample.points[scene.sample.positive][0]
    drag(window, scene.guess.points[0], target + 0.005)
    assert mistakes(window.document.scene.guess, window) == scene.sample.positive.sum() - 1


def test_the_cloud_turns_and_its_guess_follows_the_pointer(window, panel):
    plot, history = panel.cloud, window.document.history
    assert panel.flat.isVisible()
    corner, before = plot.data_viewport.rect.topLeft().toPoint() + QPoint(5, 5), plot.viewport().grab().toImage()
    pull(plot, corner, corner + QPoint(60, 10))
    assert plot.viewport().grab().toImage() != before
    assert history.count() == 0

    choose(window, panel, "Your own")
    start = plot.picture.pixel(plot.guess, plot.data_viewport)[0].toPoint()
    pull(plot, start, end := start + QPoint(25, -30))
    place = plot.picture.place_of(window.document.scene.guess)
    assert plot.picture.pixel(place, plot.data_viewport)[0].toPoint() == end
    assert history.count() == 2


@pytest.mark.parametrize("name", ["circle", "half-plane", "threshold"])
def test_a_selected_point_draws_its_boundary(window, panel, name):
    load(window, with_class(name))
    plot, sample = leading_plot(panel), window.document.scene.sample
    before = plot.viewport().grab().toImage()
    window.document.select([2])
    window.settle()
    assert panel.survey.request.selected == sample.subset(slice(2, 3))
    assert plot.viewport().grab().toImage() != before
    assert "selected point" in panel.caption.text()


def test_the_slice_takes_the_chosen_axes(window, panel):
    load(window, with_class("rectangle"))
    choose(window, panel, "Slice: upward", "left side")
    assert [axis.name for axis in panel.flat.picture.axes] == ["right side", "left side"]
    fit = window.document.scene.fit().hypothesis
    assert {tuple(row[2:4]) for row in panel.table()[1:]} == {(fit.bottom, fit.top)}


def test_the_version_space_example_opens_shaded_and_shrinks(window, panel):
    load(window, example("version-space"))
    assert panel.caption.text().startswith("42 hypotheses are consistent.")
    shaded = window.canvas.grab().toImage()
    choose(window, panel, "Version space")
    assert window.canvas.grab().toImage() != shaded
    choose(window, panel, "Version space")
    click(window, (2.5, 4.5), RIGHT)  # rules out the left side at 2, which 6 of them have
    window.settle()
    assert panel.caption.text().startswith("36 hypotheses are consistent.")
    click(window, (5, 4), RIGHT)
    window.settle()
    assert "version space is empty" in panel.caption.text()
    assert panel.agreement.found is None


def test_a_sampled_version_space_says_so_and_leaves_with_the_panel(window, panel):
    load(window, with_class("triangle"))
    choose(window, panel, "Version space")
    assert panel.caption.text().startswith("Sampled")
    assert "all sampled say +" in [key.text for key, _ in window.canvas.legend_places]
    window.workspaces.switch_to("experiment")
    assert not panel.agreement.legend()


def test_true_risk_is_shown_only_while_the_world_is(window, panel):
    load(window, example("nine-thresholds"))
    choose(window, panel, "Color by true risk")
    t, empirical, true = np.array(panel.table()[1:]).T
    assert true == pytest.approx(np.abs(t - 0.2), abs=0.001)
    choose(window, panel, "Color by gap")
    assert panel.flat.picture.heights == pytest.approx(np.abs(true - empirical))
    window.document.edit("Hide", replace(window.document.scene, hidden=True))
    assert panel.table() is None
    window.settle()
    assert len(panel.table()[0]) == 2
    assert not choose(window, panel, "Color by true risk").isEnabled()


def test_a_large_sample_is_estimated_but_counted_exactly_when_pointed_at(window, panel, qtbot):
    points = np.random.default_rng(1).random((30_000, 2))
    load(window, Scene(Sample(points, np.where(points[:, 0] > 0.4, 1, -1)), hypothesis_class("intervals")))
    assert "Estimated from 10,000 of 30,000 points" in panel.caption.text()
    QTest.mouseMove(panel.flat.viewport(), spot(panel.flat, 0.2, 0.7))
    qtbot.waitUntil(lambda: len(sketched(window, panel)) == 1)
    assert panel.caption.text().startswith(f"{mistakes(sketched(window, panel)[0], window):,} mistakes")


def test_awkward_samples_get_a_picture(window, panel):
    usual = example("which-shape").sample
    samples = [
        Sample(),
        Sample(usual.points, [-1] * len(usual)),
        Sample(usual.points + 1e9, usual.labels),
        Sample(usual.points * (1e6, 1e-3), usual.labels),
    ]
    panel.options.set(version_space=True)
    for name in ("circle", "half-plane", "threshold", "convex"):
        for sample in samples:
            load(window, Scene(sample, hypothesis_class(name)))
            assert panel.survey.request.sample == sample
            assert panel.headline.text().startswith("Add points") == (not len(sample))
            assert not panel.grab().isNull()


def test_the_cloud_is_exported_as_vectors(window, panel):
    svg = Snapshot(panel.cloud, ".svg").content()
    assert b"<image" not in svg
    assert svg.count(b"M") >= len(panel.survey.cloud.dots)  # each dot starts with a move
    assert b"<image" not in svg


@pytest.mark.parametrize("is_dark", [False, True])
def test_low_risk_is_dark_in_both_themes_and_in_grayscale(qapp, is_dark):
    gray = np.array([QColor(rgb).getRgbF()[:3] for rgb in palette(is_dark)[::8]]) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    assert (np.diff(gray) > 0).all()


def test_a_new_class_gets_a_picture_from_its_solver_alone(window, panel):
    class Plain(CLASSES["half-plane"]):
        def space(self, frame):
            return Space(frame)

    panel.options.set(version_space=True)
    load(window, example("xor").with_class(Plain()))
    assert [row[1] for row in panel.table()[1:]] == [0, 4, 6, 4, 0]
    QTest.mouseClick(panel.flat.viewport(), LEFT, PLAIN, spot(panel.flat, 3, 0.3))
    window.settle()
    assert mistakes(window.document.scene.guess, window) == 3


def test_hidden_answers_take_away_the_picture_and_the_version_space(window, panel):
    load(window, example("version-space"))
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    assert not panel.agreement.legend()
    window.settle()
    assert (panel.flat.isVisible(), panel.agreement.legend()) == (False, [])
    assert "42" not in words_in(panel)
    window.document.change_view(hidden_answers=())
    window.settle()
    assert "42 hypotheses" in words_in(panel)


def test_the_turn_of_the_cloud_is_part_of_the_view(window, panel):
    def picture():
        window.settle()
        return panel.cloud.picture.turn

    document, usual = window.document, picture()
    QTest.keyClick(panel.cloud, Qt.Key.Key_Left)
    view, turned = document.view, picture()
    document.set_view(View())
    assert picture() == usual != turned
    document.set_view(view)
    assert picture() == turned


def test_the_small_form_still_says_when_it_estimates(window, panel):
    points = np.random.default_rng(1).random((12_000, 2))
    load(window, Scene(Sample(points, np.where(points[:, 0] > 0.4, 1, -1)), hypothesis_class("intervals")))
    window.document.set_view(View())
    window.settle()
    assert "Estimated from 10,000 of 12,000 points" in words_in(panel)
    assert "minimizers" not in [key.text for key in panel.flat.keys]


def test_the_small_form_says_that_a_polynomial_has_rescaled_coefficients(window, panel):
    load(window, Scene(Sample([(5, 5), (6, 7)], [1, -1]), hypothesis_class("polynomial")))
    window.document.set_view(View())
    window.settle()
    assert "x and y are rescaled" in words_in(panel)
