"""Legends, axis names and the labels of rules stay whole and apart in a narrow plot."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from pacgui.ui.files.figures import Snapshot
from pacgui.ui.kit.charts import Band, Chart, Rule, label_place
from pacgui.ui.kit.drawing import mark_radius, paint_symbols
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import DARK, LIGHT, apply_theme, theme
from tests.ui.page_checks import words_in

LONG = "the share of the trials in which the true risk of the fit is greater than the accuracy"


@pytest.fixture
def chart(qapp):
    chart = Chart("A chart", "x", "y")
    chart.resize(380, 300)
    chart.show()
    yield chart
    chart.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_long_key_and_long_axis_names_wrap(chart, qtbot):
    chart.set_labels(LONG, LONG)
    chart.draw([], (0, 1), (0, 1), [Key("short", "red"), Key(LONG, "blue"), Key("last", "green")])
    chart.grab()
    qtbot.wait(10)
    short, long, last = (place for _, place in chart.legend_places)
    assert short.bottom() <= long.top() < long.top() + 1.5 * short.height() < long.bottom() <= last.top()
    assert long.right() <= chart.width()
    plot = chart.data_viewport.rect
    assert last.bottom() <= plot.top()
    for side in ("left", "bottom"):
        name = chart.plotItem.getAxis(side).label.sceneBoundingRect().adjusted(5, 5, -5, -5)  # less its margins
        assert QRectF(chart.rect()).contains(name)
        assert not name.intersects(plot)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_labels_of_rules_stay_inside_and_apart(qapp, axis, share):
    frame, taken = QRectF(40, 20, 320, 200), []
    stripe = QRectF(40 + 320 * share, 20, 0, 200) if axis == "x" else QRectF(40, 20 + 200 * share, 320, 0)
    for label in ("ε = 0.1", "the least risk in the class", LONG, "Bayes error"):
        taken.append(label_place(QFontMetricsF(theme().font()), frame, Rule(axis, 0, "red", label), stripe, taken))
    assert all(frame.contains(box) for box in taken)
    assert not any(first.intersects(second) for first, second in combinations(taken, 2))


def test_the_label_of_a_band_moves_out_of_the_way_of_an_upright_rule(chart, qtbot):
    chart.draw([Band("y", 0, 1, "gray", "no guarantee"), Rule("x", 0.95, "red")], (0, 1), (0, 1))
    chart.grab()
    qtbot.wait(10)
    [label] = [each for each in words_in(Snapshot(chart, ".svg").content()) if each.text == "no guarantee"]
    assert label.box.right() < chart.to_pixels(0.95, 0)[0, 0]


@pytest.mark.parametrize("count", [100, 5000])
def test_a_halo_shows_around_its_mark_however_many_there_are(qapp, count):
    pixels = np.array([(20.0 * (i % 100) + 10, 20.0 * (i // 100) + 10) for i in range(count)])
    image = QImage(2000, 1000, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        paint_symbols(painter, pixels, "dot", QColor("black"), 1.5 * mark_radius(count))
    assert image.pixelColor(12, 11) != QColor("white") == image.pixelColor(20, 20)


def test_ticks_have_equal_steps_and_digits_and_reach_both_ends(chart, qtbot):
    chart.draw([], (0, 0.25), (100, 500))
    chart.grab()
    qtbot.wait(10)
    ticks = [each.text for each in words_in(Snapshot(chart, ".svg").content()) if each.text.startswith("0")]
    assert ticks == ["0.00", "0.05", "0.10", "0.15", "0.20", "0.25"]


@pytest.mark.parametrize(("decades", "between"), [(3, 8), (600, 0)])
def test_a_log_axis_has_ticks_between_its_powers_only_where_there_is_room(qtbot, decades, between):
    qtbot.addWidget(chart := Chart("A chart", log="y"))
    levels = chart.plotItem.getAxis("left").tickValues(0, decades, 300)
    values = {round(value, 9) for _, level in levels for value in level}
    assert len([value for value in values if 0 < value < 1]) == between
    assert 4 <= len(values) < 100


def test_a_hidden_plot_builds_no_axes_and_catches_up_when_shown(qtbot):
    qtbot.addWidget(chart := Chart("A chart", log="y"))
    chart.set_labels("across", "up")
    chart.draw([], (2, 5), (1, 1000), [Key("a key", "red")])
    assert len(chart.scene().items()) == 1
    chart.show()
    assert chart.data_viewport.box == (2, 5, 0, 3)
    assert (chart.plotItem.getAxis("left").labelText, chart.plotItem.getAxis("left").logMode) == ("up", True)
    assert [key.text for key, _ in chart.legend_places] == ["a key"]
    chart.hide()
    apply_theme(DARK)
    chart.show()
    background = chart.backgroundBrush().color().name()
    apply_theme(LIGHT)
    assert background == DARK.paper
