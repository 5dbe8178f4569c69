"""The window follows the view: the projector, hidden answers, locks and messages."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QLabel, QMenu, QPushButton, QWidget

import pacgui
from pacgui.files.examples import example_path
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.ui.files.views import shown_panels
from pacgui.ui.kit.part_menu import list_parts
from pacgui.view import ALL_ANSWERS, View
from tests.ui.driver import CTRL, LEFT, action, choose_class, click, load, press

Key = Qt.Key
GRID = pacgui.example("nine-thresholds")


def class_bar_text(window):
    return " ".join(label.text() for label in window.class_bar.findChildren(QLabel) if label.isVisible())


def shown_parts(panel):
    return [part.name for part in panel.parts if part.isVisible()]


def test_a_talk_has_one_small_panel_and_working_keys_and_gives_the_layout_back(window):
    bounds = window.workspaces.reveal("bounds")
    before = window.document.view
    press(window, Key.Key_F5)
    window.activateWindow()
    window.settle()
    assert (window.document.medium, shown_panels(window), bounds.parts.is_large) == ("projector", [bounds], False)
    assert not window.menuBar().isVisible()
    assert not window.statusBar().isVisible()
    press(window, Key.Key_3, CTRL)
    assert [panel.name for panel in shown_panels(window)] == ["trials"]
    press(window, Key.Key_1, CTRL)
    assert len(shown_panels(window)) == 1
    press(window, Key.Key_C)
    assert shown_panels(window) == []
    [leave] = [each for each in window.presentation.bar.findChildren(QPushButton) if each.text() == "Exit"]
    QTest.mouseClick(leave, LEFT)
    assert (window.document.medium, window.document.view, window.isFullScreen()) == ("screen", before, False)
    assert window.menuBar().isVisible()


def test_keys_step_through_the_panels_and_the_parts_of_one(window):
    press(window, Key.Key_Period)
    press(window, Key.Key_Period)
    [panel] = shown_panels(window)
    assert panel.name == "shattering"
    small = shown_parts(panel)
    for name in ("lower-bound", "upper-bound", "growth", "growth-table", "lifting"):
        press(window, Key.Key_BracketRight)
        assert shown_parts(panel) == ["headline", name, *["lifting-controls"] * (name == "lifting")]
    press(window, Key.Key_BracketRight)
    assert shown_parts(panel) == small
    press(window, Key.Key_1, CTRL)
    assert len(shown_panels(window)) == 3


def test_r_hides_the_numbers_of_the_class_and_a_sign_says_so(window):
    load(window, GRID)
    sign = window.findChild(QWidget, "answersHidden")
    assert "d = 1, N = 9" in class_bar_text(window)
    assert not sign.isVisible()
    press(window, Key.Key_R)
    assert "d = ?, N = ?" in class_bar_text(window)
    choose_class(window, "circle")
    assert "d = ?" in class_bar_text(window)
    while "VC dimension" not in sign.text():
        QTest.mouseClick(sign, LEFT)
        window.settle()
        assert "d = ?" in class_bar_text(window)
    QTest.mouseClick(sign, LEFT)
    assert "d = 3" in class_bar_text(window)


def test_the_list_of_classes_has_no_d_where_the_top_row_has_none(window):
    def listed(view):
        window.document.set_view(view)
        (picker := window.class_bar.picker).showPopup()
        picture = picker.view().grab().toImage()
        picker.hidePopup()
        return picture

    hidden, bare = View(hidden_answers=("dimension",)), {"bar": ("class",)}
    assert listed(View()) != listed(hidden)
    assert listed(View(parts=bare)) == listed(View(parts=bare, hidden_answers=("dimension",)))


def test_a_scene_never_arrives_before_its_hidden_answers(window):
    seen = []
    window.document.changed.connect(lambda: seen.append(window.document.view.hidden_answers))
    window.files.start(SavedScene(GRID, View(hidden_answers=ALL_ANSWERS), description="Guess d."), "")
    assert seen == [ALL_ANSWERS]
    assert window.banner.isVisible()


@pytest.mark.parametrize(
    ("fields", "stay_hidden"),
    [({"format": 1, "view": {"panel": "bounds"}}, True), ({"format": 2}, True), ({"format": 2, "view": {}}, False)],
)
def test_only_a_view_that_can_speak_of_answers_reveals_them(window, fields, stay_hidden):
    press(window, Key.Key_R)
    file = {"scene": json.loads(encode_scene(SavedScene(GRID)))["scene"], "description": "d is 1.", **fields}
    window.files.start(decode_scene(json.dumps(file).encode()), "")
    assert window.document.view.hides("dimension") == stay_hidden
    assert window.banner.isVisible() != stay_hidden


def test_a_lock_refuses_an_edit_until_it_is_lifted(window):
    window.files.start(SavedScene(GRID, View(locked=("points", "class", "options"))), "")
    click(window, (0.5, 0.0))
    assert window.banner.message.text().startswith("The points are locked.")
    choose_class(window, "circle")
    assert window.class_bar.picker.currentData() == "grid-threshold"
    (count := window.findChild(QAbstractSpinBox, "countOption")).stepBy(1)
    assert (count.value(), window.document.scene) == (9, GRID)
    action(window, "Lock the class").trigger()
    assert window.document.view.locked == ("points",)
    assert not window.banner.isVisible()
    choose_class(window, "circle")
    assert window.document.scene.hypothesis_class.name == "circle"
    window.files.start(SavedScene(GRID), "")
    assert not action(window, "Lock the points").isChecked()


def test_a_message_leaves_with_its_scene_and_takes_no_room_from_the_panels(window):
    size = window.workspaces.size()
    window.open(example_path("nine-thresholds"))
    window.settle()
    assert window.banner.isVisible()
    assert window.workspaces.size() == size
    window.document.edit("", window.document.scene.with_world(None))
    assert not window.banner.isVisible()
    window.complain("That failed.")
    window.confirm("Saved")
    assert not window.banner.isVisible()
    window.complain("Your work is not being kept.", is_lasting=True)
    window.document.edit("", replace(window.document.scene, epsilon=0.3))
    assert window.banner.isVisible()


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (View(panel="bonds"), "no panel 'bonds'"),
        (View(options={"trails": {"m": 3}}), "no panel 'trails'"),
        (View(panel="srm", parts={"srm": ("plott",)}), "no part 'plott' in srm"),
    ],
)
def test_a_view_that_names_what_does_not_exist_says_so(window, view, words):
    window.files.start(SavedScene(GRID, view, description="A description must not cover it."), "")
    window.settle()
    assert window.banner.isVisible()
    assert words in window.banner.message.text()


def test_an_objection_goes_when_the_scene_moves_on(window, qtbot):
    load(window, GRID)
    count = window.findChild(QAbstractSpinBox, "countOption")
    QTest.keyClicks(count, "x\r")
    objection = window.findChild(QWidget, "numberObjection")
    qtbot.waitUntil(lambda: objection.has_been_seen)
    assert objection.isVisible()
    click(window, (0.5, 0.0))
    assert not objection.isVisible()


def test_the_numbers_of_a_panel_are_not_offered_while_they_are_hidden(window):
    def offered():
        for menu in (menus := window.menus["File"].findChildren(QMenu)):
            menu.aboutToShow.emit()
        return sum(each.text() == "Shattering…" for menu in menus for each in menu.actions())

    assert offered() == 2  # its figure and its table
    press(window, Key.Key_R)
    window.settle()
    assert offered() == 1


def test_every_way_back_from_the_panel_alone_brings_the_canvas(window):
    alone, canvas_alone = action(window, "Panel alone"), action(window, "Canvas alone")
    for way_back in ([alone], [canvas_alone] * 2, [action(window, "Explore")], [action(window, "Reset layout")]):
        window.workspaces.reveal("hoeffding", enlarged=False)
        alone.trigger()
        assert (window.canvas.isVisible(), window.workspaces.isVisible(), alone.isChecked()) == (False, True, True)
        for each in way_back:
            each.trigger()
        assert (window.canvas.isVisible(), window.workspaces.isVisible(), alone.isChecked()) == (True, True, False)


def listed_parts(panel):
    list_parts(menu := QMenu(panel), panel.parts)
    return {each.text(): each for each in menu.actions() if each.text()}


def test_a_note_joins_the_picture_and_does_not_replace_it(window):
    panel = window.workspaces.reveal("hoeffding", enlarged=False)
    window.settle()
    listed_parts(panel)["Detail"].trigger()
    assert {"tail", "detail"} <= set(shown_parts(panel))
    panel.parts.choose("lemma")
    window.settle()
    assert "Drawn with s = 3" in " ".join(panel.lemma_note.text().split())


def test_why_opens_the_picture_of_the_class_with_its_slider_and_the_menu_ticks_it(projected):
    why = projected.class_bar.why
    assert not why.isVisible()
    choose_class(projected, "sine")
    why.click()
    projected.settle()
    [panel] = shown_panels(projected)
    entries = listed_parts(panel)
    assert [text for text, each in entries.items() if each.isChecked()] == [
        "Turn ω",
        "Binary digits of ω",
        "Wave controls",
    ]
    assert not {"Lifting", "Lifting controls", "Growth controls"} & set(entries)
    panel.parts.choose("wave")
    projected.settle()
    assert panel.page.slider.isVisible()
    assert projected.canvas.subject.hypothesis.frequency == 11
    choose_class(projected, "dudley")
    projected.settle()
    assert shown_parts(panel) == ["headline", "lifting", "lifting-controls"]
    assert projected.canvas.subject.name == "ERM fit"
