"""Dragging shapes, flipping, letters, hints and the tools of a talk."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from pacgui import Sample, Scene, example, hypothesis_class
from pacgui.classes import CLASSES
from pacgui.classes.spaces.sliding import slid
from pacgui.geometry.points import UNIT_BOX
from pacgui.geometry.regions import Disk, Rectangle
from pacgui.ui.canvas.gestures import Tool
from pacgui.view import View
from pacgui.words import point_letter
from tests.ui.driver import RIGHT, action, click, drag, load, pixel, press

TWO = Sample([(0.2, 0.45), (0.9, 0.9)], [1, -1])
BOX = Rectangle(0.2, 0.6, 0.2, 0.6)


@pytest.fixture
def boxed(window):
    window.document.set_view(View(canvas_alone=True))
    load(window, Scene(TWO, hypothesis_class("rectangle"), guess=BOX))
    return window


ABOUT_THE_ORIGIN = ("centered-circle", "ring", "sine", "dudley")


@pytest.mark.parametrize("name", [name for name in CLASSES if name not in (*ABOUT_THE_ORIGIN, "memorizer")])
def test_a_slid_hypothesis_stays_in_its_class_and_labels_the_shifted_points_alike(name):
    H = hypothesis_class(name)
    before, step = H.space(UNIT_BOX).start(), 0.1 if H.grid is None else round(H.grid[1] - H.grid[0], 9)
    after = slid(H, before, np.array([0.0, 0.0]), np.array([step, step]))
    points = np.random.default_rng(1).random((400, 2))
    assert after in H
    assert after != before
    assert np.array_equal(after.contains(points + step), before.contains(points))
    assert slid(H, before, np.array([0.0, 0.0]), np.array([-50.0, 70.0])) in H


def test_a_centered_circle_grows_instead():
    moved = slid(hypothesis_class("centered-circle"), Disk(0, 0, 1), np.array([1.0, 0.0]), np.array([3.0, 4.0]))
    assert moved == Disk(0, 0, 25)


def test_the_outline_drags_the_whole_shape_in_one_undo_step(boxed):
    QTest.mouseMove(boxed.canvas.viewport(), pixel(boxed, (0.3, 0.6)))
    assert boxed.canvas.viewport().cursor().shape() == Qt.CursorShape.SizeAllCursor
    drag(boxed, (0.3, 0.6), (0.4, 0.8))
    assert boxed.document.scene.guess.box == pytest.approx((0.3, 0.7, 0.4, 0.8), abs=0.004)
    assert (boxed.document.scene.sample, boxed.document.history.count()) == (TWO, 1)


def test_a_click_on_or_beside_the_outline_adds_a_point_and_a_point_on_it_is_dragged(boxed):
    click(boxed, (0.3, 0.6))
    click(boxed, pixel(boxed, (0.5, 0.6)) + QPoint(0, 12))
    drag(boxed, (0.2, 0.45), (0.1, 0.1))
    scene = boxed.document.scene
    assert (len(scene.sample), scene.guess) == (4, BOX)
    assert scene.sample.points[0] == pytest.approx((0.1, 0.1), abs=0.004)


def test_a_click_with_the_other_label_flips_a_point(boxed):
    click(boxed, (0.2, 0.45), RIGHT)
    click(boxed, (0.9, 0.9), RIGHT)
    assert boxed.document.scene.sample == Sample(TWO.points, [-1, 1])
    action(boxed, "Negative points").trigger()
    click(boxed, (0.9, 0.9))
    assert boxed.document.scene.sample == Sample(TWO.points, [-1, -1])


def test_the_hint_follows_the_switch(boxed):
    action(boxed, "Negative points").trigger()
    texts = [label.text() for label in boxed.statusBar().findChildren(QLabel)]
    assert any(text.startswith("Left click adds −, right click adds +") for text in texts)


def test_rows_are_lettered_as_a_spreadsheet_letters_columns():
    assert [point_letter(row) for row in (0, 25, 26, 51, 52, 701, 702)] == ["A", "Z", "AA", "AZ", "BA", "ZZ", "AAA"]


def test_letters_cover_no_mark_or_letter_and_leave_a_crowd_alone(boxed):
    def letters(m):
        load(boxed, Scene(Sample(np.random.default_rng(2).random((m, 2)), np.ones(m))))
        boxed.canvas.grab()
        return dict(boxed.canvas.sample_layer.letters)

    assert not letters(30)
    press(boxed, Qt.Key.Key_L)
    assert boxed.document.view.options["canvas"] == {"letters": True}
    places = letters(30)
    assert set(places) == {point_letter(row) for row in range(30)}
    assert not any(one.intersects(other) for one, other in combinations(places.values(), 2))
    marks = [QPointF(*at) for at in boxed.canvas.sample_pixels()]
    assert not any(place.adjusted(-6, -6, 6, 6).contains(mark) for place in places.values() for mark in marks)
    assert not letters(200)


def test_a_talk_drops_buttons_but_keeps_their_keys(boxed):
    everything, brush = boxed.tools.actions(), action(boxed, "Brush")
    boxed.document.set_medium("projector")
    assert brush not in boxed.tools.actions()
    press(boxed, Qt.Key.Key_B)
    assert boxed.canvas.tool is Tool.BRUSH
    assert brush in boxed.tools.actions()
    boxed.document.set_medium("screen")
    assert boxed.tools.actions() == everything


def test_years_on_an_axis_have_no_comma(window):
    axis = window.canvas.plotItem.getAxis("bottom")
    assert axis.tickStrings([2011, 2012], 1, 1) == ["2011", "2012"]
    assert axis.tickStrings([5000, 10_000], 1, 5000) == ["5,000", "10,000"]


def test_on_a_720_pixel_projector_the_plot_has_60_percent_of_the_height(window):
    window.presentation.start()
    window.resize(1280, 720)
    window.settle()
    heights = window.height(), window.canvas.data_viewport.rect.height()
    window.presentation.end()
    assert heights[0] == 720
    assert heights[1] >= 0.6 * 720


def test_the_target_is_dragged_by_its_outline_too(boxed):
    load(boxed, Scene(TWO, hypothesis_class("rectangle"), world=example("rectangle-game").world))
    drag(boxed, (0.35, 0.75), (0.45, 0.85))
    assert boxed.document.scene.world.target.hypothesis.box == pytest.approx((0.35, 0.85, 0.35, 0.85), abs=0.006)
