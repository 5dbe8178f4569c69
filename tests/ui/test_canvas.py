import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from pacgui import Sample, Scene, example, hypothesis_class
from pacgui.geometry.exact import exact
from pacgui.sample import MAX_POINTS
from pacgui.ui.kit.theme import theme
from tests.ui.driver import (
    CTRL,
    LEFT,
    MIDDLE,
    PLAIN,
    RIGHT,
    SHIFT,
    action,
    choose_class,
    click,
    drag,
    load,
    pixel,
    press,
)

Key = Qt.Key
THREE = Sample([(0.2, 0.2), (0.5, 0.5), (0.8, 0.3)], [1, 1, -1])


@pytest.fixture
def blank(window):
    load(window, Scene(hypothesis_class=hypothesis_class("rectangle")))
    return window


@pytest.fixture
def three(window):
    load(window, Scene(THREE, hypothesis_class("rectangle")))
    return window


def sample(window):
    return window.document.scene.sample


def color_at(window, position, offset=(0, 0)):
    return window.canvas.grab().toImage().pixelColor(pixel(window, position) + QPoint(*offset))


def test_left_adds_plus_and_right_adds_minus_where_clicked(blank):
    click(blank, (0.25, 0.75))
    click(blank, (0.6, 0.1), RIGHT)
    assert sample(blank).labels.tolist() == [1, -1]
    np.testing.assert_allclose(sample(blank).points, [(0.25, 0.75), (0.6, 0.1)], atol=0.003)
    assert all(1000 % exact(value).denominator == 0 for value in sample(blank).points.ravel())


def test_the_label_switch_swaps_the_buttons(blank):
    action(blank, "Negative points").trigger()
    click(blank, (0.25, 0.75))
    click(blank, (0.6, 0.1), RIGHT)
    assert sample(blank).labels.tolist() == [-1, 1]


def test_no_click_is_lost_to_a_double_click_a_wobble_or_a_second_button(blank):
    viewport = blank.canvas.viewport()
    QTest.mouseDClick(viewport, LEFT, PLAIN, pixel(blank, (0.1, 0.1)))
    QTest.mouseRelease(viewport, LEFT, PLAIN, pixel(blank, (0.1, 0.1)))
    start = pixel(blank, (0.5, 0.5))
    drag(blank, start, start + QPoint(5, 3))
    QTest.mousePress(viewport, LEFT, PLAIN, pixel(blank, (0.8, 0.8)))
    click(blank, (0.8, 0.2), RIGHT)
    QTest.mouseRelease(viewport, LEFT, PLAIN, pixel(blank, (0.8, 0.2)))
    np.testing.assert_allclose(sample(blank).points, [(0.1, 0.1), (0.5, 0.5), (0.8, 0.8), (0.8, 0.2)], atol=0.003)


def test_a_drag_is_one_undo_step_and_the_fit_follows(three):
    drag(three, (0.8, 0.3), (0.35, 0.35))
    three.settle()
    np.testing.assert_allclose(sample(three).points[2], (0.35, 0.35), atol=0.004)
    assert three.summary.headline.text().startswith("1 mistake in 3 points")
    press(three, Key.Key_Z, CTRL)
    three.settle()
    assert sample(three) == THREE
    assert three.summary.headline.text().startswith("0 mistakes in 3 points")
    press(three, Key.Key_Z, CTRL | SHIFT)
    assert sample(three) != THREE
    assert three.document.history.count() == 1


@pytest.mark.full_size
def test_the_fit_updates_while_the_button_is_still_down(three):
    viewport = three.canvas.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, pixel(three, (0.8, 0.3)))
    QTest.mouseMove(viewport, pixel(three, (0.35, 0.35)))
    three.settle()
    assert three.document.fitting.current.mistakes == 1
    QTest.mouseRelease(viewport, LEFT, PLAIN, pixel(three, (0.35, 0.35)))


def test_undo_in_mid_gesture_ends_the_gesture(blank):
    viewport = blank.canvas.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, pixel(blank, (0.5, 0.5)))
    blank.document.history.undo()
    QTest.mouseMove(viewport, pixel(blank, (0.7, 0.7)))
    QTest.mouseRelease(viewport, LEFT, PLAIN, pixel(blank, (0.7, 0.7)))
    assert len(sample(blank)) == 0
    assert blank.document.history.canRedo()


def test_undo_goes_200_deep(blank):
    for index in range(205):
        click(blank, (0.05 + 0.06 * (index % 15), 0.05 + 0.06 * (index // 15)))
    for _ in range(205):
        blank.document.history.undo()
    assert len(sample(blank)) == 5


def test_the_region_is_shaded_and_mistakes_are_ringed(window):
    points = [(0.2, 0.2), (0.2, 0.6), (0.6, 0.2), (0.6, 0.6), (0.4, 0.4), (0.9, 0.9)]
    load(window, Scene(Sample(points, [1, 1, 1, 1, -1, -1]), hypothesis_class("rectangle")))
    inside, outside = color_at(window, (0.25, 0.45)), color_at(window, (0.85, 0.45))
    assert outside == QColor(theme().paper)
    assert inside.green() > inside.red() + 10
    assert color_at(window, (0.2, 0.2)) == QColor(theme().positive)

    def is_ringed(point):
        return any(color_at(window, point, (0, dy)).green() < 110 for dy in (11, 12, 13))

    assert is_ringed((0.4, 0.4))
    assert not is_ringed((0.9, 0.9))


def test_select_flip_and_delete(three):
    click(three, (0.2, 0.2))
    click(three, (0.8, 0.3), modifiers=SHIFT)
    assert three.document.selection.tolist() == [0, 2]
    press(three, Key.Key_F)
    assert sample(three).labels.tolist() == [-1, 1, 1]
    press(three, Key.Key_Delete)
    assert sample(three) == Sample([(0.5, 0.5)], [1])
    assert three.document.selection.tolist() == []
    three.document.history.undo()
    assert three.document.selection.tolist() == [0, 2]


def test_a_band_selects_and_the_selection_moves_together(three):
    press(three, Key.Key_S)
    drag(three, (0.1, 0.1), (0.6, 0.6))
    assert three.document.selection.tolist() == [0, 1]
    drag(three, (0.5, 0.5), (0.6, 0.8))
    first, second, third = sample(three).points
    np.testing.assert_allclose(second, (0.6, 0.8), atol=0.004)
    assert [exact(b) - exact(a) for a, b in zip(first, second, strict=True)] == [exact(0.3)] * 2
    assert third.tolist() == [0.8, 0.3]


def test_nudges_land_on_short_decimals_and_share_an_undo_step(three):
    click(three, (0.2, 0.2))
    press(three, Key.Key_Right, SHIFT)
    press(three, Key.Key_Up)
    assert sample(three).points[0].tolist() == [0.3, 0.21]
    three.document.history.undo()
    assert sample(three) == THREE


def test_points_can_be_placed_and_selected_from_the_keyboard(blank):
    press(blank, Key.Key_Plus)
    press(blank, Key.Key_Left, SHIFT)
    press(blank, Key.Key_Minus)
    assert sample(blank) == Sample([(0.5, 0.5), (0.4, 0.5)], [1, -1])
    press(blank, Key.Key_Space)
    assert blank.document.selection.tolist() == [1]


def test_typed_coordinates_are_kept_exactly_and_bad_ones_are_explained(three):
    click(three, (0.5, 0.5))
    press(three, Key.Key_T)
    dialog = three.findChild(QDialog, "coordinatesDialog")
    assert [field.text() for field in dialog.fields] == ["0.5", "0.5"]
    dialog.fields[0].setText("1;5")
    dialog.accept()
    assert "x must be a number from −1e+50 to 1e+50, not “1;5”" in dialog.problem.text()
    assert sample(three) == THREE
    dialog.fields[0].setText("−12.3456789")
    dialog.label.setCurrentIndex(1)
    dialog.accept()
    assert sample(three) == Sample([(0.2, 0.2), (-12.3456789, 0.5), (0.8, 0.3)], [1, -1, -1])
    assert three.canvas.data_viewport.box.left < -12.35


def test_brush_and_eraser_take_one_undo_step_each(blank):
    press(blank, Key.Key_B)
    drag(blank, (0.1, 0.5), (0.9, 0.5), RIGHT)
    sprayed = sample(blank)
    assert len(sprayed) > 20
    assert set(sprayed.labels) == {-1}
    press(blank, Key.Key_E)
    drag(blank, (0.0, 0.5), (0.5, 0.5), steps=1)
    assert 0 < len(sample(blank)) < 0.7 * len(sprayed)
    blank.document.history.undo()
    assert sample(blank) == sprayed
    assert blank.document.history.count() == 2


def test_snap_and_clear(blank):
    press(blank, Key.Key_G)
    click(blank, (0.31, 0.68))
    assert sample(blank).points.tolist() == [[0.3, 0.7]]
    action(blank, "Clear points").trigger()
    assert len(sample(blank)) == 0
    assert blank.summary.headline.text() == "No points yet"


def test_pan_zoom_and_fit_keep_the_axes_equal_and_edit_nothing(three):
    canvas, home = three.canvas, three.canvas.data_viewport.box
    drag(three, (0.5, 0.8), (0.7, 0.8), MIDDLE)
    assert canvas.data_viewport.box.left == pytest.approx(home.left - 0.2, abs=0.005)
    spot = QPointF(pixel(three, (0.2, 0.2)))
    wheel = QWheelEvent(
        spot, spot, QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(canvas.viewport(), wheel)
    assert canvas.data_viewport.box.width < 0.6 * home.width
    assert (canvas.widget_position(0.2, 0.2) - spot).manhattanLength() < 3
    assert canvas.data_viewport.pixel_size[0] == pytest.approx(canvas.data_viewport.pixel_size[1])
    press(three, Key.Key_0, CTRL)
    assert canvas.data_viewport.box == pytest.approx(home)
    assert three.document.history.count() == 0


def test_very_uneven_ranges_unlock_the_axes_with_a_notice(window):
    load(window, Scene(Sample([(20_000, 0.01), (90_000, 0.05), (50_000, 0.03)], [1, -1, 1])))
    assert window.canvas.data_viewport.box.height < 0.1
    assert "different scales" in window.canvas.pointer.notice
    load(window, Scene(THREE))
    assert window.canvas.pointer.notice == ""


def test_clicks_are_precise_at_an_offset_of_a_billion(window):
    load(window, Scene(Sample([(1e9, 1e9), (1e9 + 1, 1e9 + 1)], [1, -1])))
    click(window, (1e9 + 0.25, 1e9 + 0.75))
    np.testing.assert_allclose(sample(window).points[2] - 1e9, (0.25, 0.75), atol=0.004)


def test_the_line_takes_clicks_and_drags_and_loses_no_coordinate(three):
    choose_class(three, "threshold")
    drag(three, QPointF(*three.canvas.sample_pixels()[0]).toPoint(), pixel(three, (0.35, 0)) + QPoint(0, 80))
    click(three, (0.65, 0), RIGHT)
    choose_class(three, "circle")
    np.testing.assert_allclose(sample(three).points[:, 0], (0.35, 0.5, 0.8, 0.65), atol=0.004)
    assert sample(three).points[:3, 1].tolist() == [0.2, 0.5, 0.3]


def test_many_points_on_the_line_get_a_histogram_per_label(window):
    x = np.r_[np.full(60, 0.12), np.full(30, 0.82)]
    load(window, Scene(Sample(x, [1] * 60 + [-1] * 30), hypothesis_class("threshold")))
    window.document.change_view(hidden_answers=("fit",))
    above, below = color_at(window, (0.12, 0), (0, -100)), color_at(window, (0.82, 0), (0, 60))
    assert above.blue() > above.red() + 40
    assert below.red() > below.blue() + 40


def test_a_full_sample_refuses_another_point_with_a_message(window):
    points = np.random.default_rng(1).random((MAX_POINTS, 2)).round(4)
    window.document.reset(Scene(Sample(points, np.ones(MAX_POINTS)), hypothesis_class("threshold")))
    click(window, (0.5, 0.5), RIGHT)
    assert len(sample(window)) == MAX_POINTS
    assert "at most 200,000 points" in window.banner.message.text()


def test_a_click_beside_a_line_of_a_finite_class_lands_on_it(window):
    load(window, example("version-space"))
    click(window, (2.97, 7.03))
    click(window, (7.5, 1.97))
    corner, side = sample(window).points[-2:].tolist()
    assert corner == [3, 7]
    assert side == [pytest.approx(7.5, abs=0.05), 2]
