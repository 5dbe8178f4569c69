import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLabel, QSplitter, QTextBrowser, QWidget

import pacgui
from pacgui import Sample, Scene, hypothesis_class
from pacgui.classes import CLASSES
from pacgui.ui import MainWindow
from pacgui.ui.kit.key_names import key_name
from pacgui.ui.kit.theme import theme
from pacgui.ui.shell.option_controls import MonomialsButton
from tests.ui import driver
from tests.ui.driver import LEFT, action, choose_class, click, load

XOR = Sample([(0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)], [1, 1, -1, -1])


@pytest.mark.parametrize(
    "name", ["canvas", "classPicker", "ermSummary", "hypothesisSpacePanel", "shatteringPanel", "boundsPanel"]
)
def test_the_named_widgets_are_on_screen(window, name):
    assert window.findChild(QWidget, name).isVisible()


def test_the_picker_groups_every_class(window):
    picker = window.class_bar.picker
    rows = [picker.itemData(index) or picker.itemText(index) for index in range(picker.count())]
    assert [row for row in rows if row not in CLASSES] == [
        "Shapes in the plane",
        "Other regions in the plane",
        "On the line",
        "Finite",
    ]
    assert set(CLASSES) <= set(rows)
    assert rows[rows.index("Finite") + 1 :] == ["grid-threshold", "grid-rectangle"]


def test_class_options_and_tie_rule_are_undoable_edits(window):
    load(window, Scene(Sample([0.1, 0.3, 0.5, 0.7, 0.9], [1, -1, 1, -1, 1])))
    choose_class(window, "intervals")
    assert window.summary.headline.text().startswith("2 mistakes in 5 points")
    window.findChild(QAbstractSpinBox, "kOption").setValue(3)
    window.class_bar.tie_rule.setCurrentText("tightest")
    window.settle()
    assert window.document.fitting.current.hypothesis.ends == (0.1, 0.1, 0.5, 0.5, 0.9, 0.9)
    for _ in range(2):
        window.document.history.undo()
    assert window.findChild(QAbstractSpinBox, "kOption").value() == 1
    assert window.class_bar.tie_rule.currentText() == "balanced"
    window.document.history.undo()
    assert window.class_bar.picker.currentText() == "Circles"


def test_an_unproven_fit_states_its_bracket_and_can_be_canceled(window, qtbot):
    random = np.random.default_rng(5)
    sample = Sample(random.random((3000, 2)).round(5), random.choice([-1, 1], 3000))
    window.document.reset(Scene(sample, hypothesis_class("polynomial", degree=4)))
    qtbot.waitUntil(lambda: window.document.fitting.is_searching, timeout=60_000)
    assert "Proven best" not in window.summary.detail.text()
    QTest.mouseClick(window.summary.cancel, LEFT)
    qtbot.waitUntil(lambda: "Not proven best" in window.summary.detail.text(), timeout=60_000)
    fit = window.document.fitting.current
    assert fit.mistakes == np.count_nonzero(fit.hypothesis.predict(sample.points) != sample.labels)
    assert window.summary.headline.text().startswith(f"{fit.mistakes:,} mistakes in 3,000 points; ")
    assert not window.summary.cancel.isVisible()


def test_the_canvas_keeps_its_size_whatever_the_summary_says(window, qtbot):
    size, random = window.canvas.size(), np.random.default_rng(5)
    noise = Sample(random.random((12_000, 2)).round(4), random.choice([-1, 1], 12_000))
    window.document.edit("", Scene(noise, hypothesis_class("triangle")))
    qtbot.waitUntil(window.summary.cancel.isVisible, timeout=60_000)
    qtbot.wait(10)
    assert window.canvas.size() == size


def test_compare_shows_each_planar_class_and_a_click_chooses_one(window):
    load(window, Scene(XOR))
    panel = window.workspaces.reveal("compare")
    window.settle()
    mistakes = {name: count for name, _, count, _ in panel.table()[1:]}
    assert set(mistakes) == {name for name, kind in CLASSES.items() if kind.is_compared and not kind.on_line}
    assert [mistakes[name] for name in ("half-plane", "circle", "rectangle", "triangle", "polynomial")] == [
        1,
        1,
        1,
        0,
        0,
    ]
    assert panel.headline.text().startswith("Polynomials fit every point, and no simpler class does.")
    [tile] = [tile for tile in panel.tiles if tile.H.name == "triangle"]
    QTest.mouseClick(tile, LEFT)
    assert window.class_bar.picker.currentText() == "Triangles"


def test_a_panel_enlarges_and_the_layout_resets(window):
    panels = window.workspaces.panels
    sizes = [panel.size() for panel in panels]
    QTest.mouseClick(panels[1].enlarge, LEFT)
    window.settle()
    assert [panel.isVisible() for panel in panels] == [False, True, False]
    assert panels[1].size() == window.workspaces.size()
    window.findChild(QSplitter, "sides").setSizes([300, 1000])
    action(window, "Reset layout").trigger()
    window.settle()
    assert [panel.size() for panel in panels] == sizes


def test_theme_and_layout_persist(window, qtbot):
    action(window, "Dark theme").trigger()
    window.settle()
    assert window.canvas.grab().toImage().pixelColor(2, 60).lightness() < 60
    sides = window.findChild(QSplitter, "sides")
    sides.setSizes([600, 750])
    sizes = sides.sizes()
    window.close()
    later = MainWindow()
    qtbot.addWidget(later)
    later.show()
    assert theme().is_dark
    assert later.findChild(QSplitter, "sides").sizes() == sizes


def test_presentation_mode_is_full_screen_with_larger_type(window):
    before = window.summary.headline.font().pixelSize()
    action(window, "Presentation mode").trigger()
    assert window.isFullScreen()
    assert window.summary.headline.font().pixelSize() > 1.25 * before
    action(window, "Presentation mode").trigger()
    assert not window.isFullScreen()
    assert window.summary.headline.font().pixelSize() == before


def test_leaving_full_screen_through_the_system_ends_presentation_mode(window):
    present = action(window, "Presentation mode")
    present.trigger()
    window.showMinimized()
    assert present.isChecked()
    window.showFullScreen()
    window.showNormal()
    assert (present.isChecked(), theme().scale) == (False, 1.0)


def test_a_message_from_before_the_window_shows_is_not_drawn_over_the_hint(qtbot):
    qtbot.addWidget(early := MainWindow(Scene()))
    early.statusBar().showMessage("Reading…")
    early.show()
    [hint] = [label for label in early.statusBar().findChildren(QLabel) if label.text().startswith("Left click")]
    assert not hint.isVisible()
    early.statusBar().clearMessage()
    assert hint.isVisible()


def test_help_lists_the_shortcuts(window):
    click(window, (0.02, 0.02))
    QTest.keyClick(window.canvas, Qt.Key.Key_F1)
    text = window.findChild(QDialog, "helpDialog").findChild(QTextBrowser).toPlainText()
    for words in (key_name("Ctrl+Z"), "Flip labels", "Brush", "Add a point at the cross", "Presentation mode"):
        assert words in text


def test_ticking_terms_changes_the_class_and_the_last_one_stays(window):
    driver.load(window, pacgui.Scene(pacgui.Sample(), pacgui.hypothesis_class("dudley", terms=("1", "xy"))))
    terms = window.findChild(MonomialsButton, "termsOption")
    for name in ("x^2y", "1", "xy", "x^2y"):
        terms.boxes[name].click()
    assert (window.document.scene.hypothesis_class.terms, terms.text()) == (("x^2y",), "x²y")
