"""What holds for every panel: nothing is cut off, controls explain themselves, and a hidden world stays hidden."""

import re
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QTableWidget, QTableWidgetItem, QToolTip, QWidget

import pacgui
from pacgui.theory.bounds import BOUNDS
from pacgui.ui.kit.bars import Bars
from pacgui.ui.kit.glossary import Glossary, texts_of
from pacgui.ui.kit.plot import Key, Plot
from pacgui.ui.kit.terms import meanings
from pacgui.ui.kit.widgets import Note, Tabs, vertical_layout
from pacgui.ui.panels.workspaces import WORKSPACES, panel_types
from pacgui.ui.world.editor import WorldEditor
from pacgui.view import ALL_ANSWERS
from pacgui.worlds.presets import PRESETS
from tests.ui.driver import load
from tests.ui.inspection import clipped, scrolling, unexplained, visible_texts

PANELS = [kind.name for workspace in WORKSPACES for kind in panel_types(workspace)]


# A Greek letter, a letter that stands alone, or an abbreviation. x, y and r are coordinates, and A, B, C name points.
SYMBOL = re.compile(r"[Α-Ωα-ω]|(?<![\w’'.\\-])(?:[b-df-qs-wD-HJ-Z]|[A-Z]{2,})(?![\w.*(])")
ANSWER = re.compile(r"\b[dN] [=≥<] \d|\d+ mistakes?|risk [\d.]+|not shattered|\d of [\d,]+ labelings")


def show(window, name, enlarged=False):
    panel = window.workspaces.reveal(name, enlarged)
    if hasattr(panel, "count"):
        panel.count.setValue(20)  # of trials
    window.settle()
    return panel


def unknown_symbols(window):
    """Return the symbols on screen that the glossary lacks."""
    sentences = [
        text.replace("Press R", "").replace("Press U", "") for text in visible_texts(window) if "\\" not in text
    ]
    return {symbol for text in sentences for symbol in SYMBOL.findall(text) if not meanings(symbol)}


def present(window):
    window.presentation.start()
    window.resize(1280, 720)
    window.settle()


def test_the_inspection_finds_what_it_looks_for(qtbot):
    qtbot.addWidget(sheet := QWidget())
    QPushButton("Far too narrow", sheet).setFixedWidth(30)
    QLabel("Over the edge", sheet).move(90, 50)
    QLabel("Fine", sheet).move(0, 50)
    sheet.setFixedSize(100, 100)
    sheet.show()
    assert clipped(sheet) == ["QPushButton 'Far too narrow'", "QLabel 'Over the edge'"]
    assert unexplained(sheet) == ["QPushButton 'Far too narrow'"]


def test_the_opening_screen_has_at_most_90_words(window):
    words = [word for text in visible_texts(window) for word in text.split() if re.search(r"\w", word)]
    assert {"File", "Explore", "Circles", "positive"} <= set(words)
    assert len(words) <= 90, " ".join(words)


def test_both_forms_of_every_panel_fit_at_1366_by_768_and_explain_themselves(window):
    load(window, pacgui.example("nine-thresholds"))
    faults = {"all of Explore": clipped(window)}
    for name, enlarged in product(PANELS, (False, True)):
        panel = show(window, name, enlarged)
        faults[name, enlarged] = [*clipped(window), *unexplained(panel), *unknown_symbols(window)]
    assert {view: found for view, found in faults.items() if found} == {}
    assert window.size().toTuple() == (1366, 768)
    assert unexplained(window.centralWidget()) == []
    assert unexplained(WorldEditor(window, pacgui.example("two-gaussians"), print)) == []


def test_every_part_fits_beside_a_tall_canvas_on_a_projector(window):
    load(window, pacgui.example("nine-thresholds"))
    present(window)
    faults = {}
    for name in PANELS:
        parts = show(window, name).parts
        for part in (*parts.choices, None):
            parts.choose(part)
            window.settle()
            faults[name, part] = [*clipped(window), *scrolling(window), *unknown_symbols(window)]
            assert window.canvas.data_viewport.rect.height() >= 0.6 * 720
    assert {view: found for view, found in faults.items() if found} == {}
    assert window.size().toTuple() == (1280, 720)


def test_the_plot_takes_most_of_a_projector_with_a_world_in_the_plane(window):
    load(window, pacgui.example("rectangle-game"))
    present(window)
    assert window.canvas.data_viewport.rect.height() >= 0.6 * 720
    show(window, "surrogates")  # it has nothing to show on the line
    assert [*clipped(window), *scrolling(window), *unknown_symbols(window)] == []


def test_no_panel_states_an_answer_that_is_hidden(window):
    load(window, pacgui.example("nine-thresholds"))
    assert any(map(ANSWER.search, visible_texts(window)))
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    for name in PANELS:
        show(window, name, enlarged=True)
        assert list(filter(ANSWER.search, visible_texts(window))) == [], name


def test_no_panel_can_tell_two_hidden_worlds_apart(window):
    def shown(preset, name):
        scene = pacgui.example("xor").with_world(PRESETS[preset].world)
        load(window, replace(scene, hidden=True))
        panel = window.workspaces.reveal(name)
        window.settle()
        labels = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
        bars = [each.accessibleDescription() for each in panel.findChildren(Bars) if each.isVisible()]
        return labels, bars, panel.table(), window.canvas.grab().toImage()

    for name in PANELS:
        assert shown("half-plane", name) == shown("noisy-circle", name), name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Some 3 points: d ≥ 3, and 2V = 0.2", ["d", "V"]),
        ("Mean of many, drawn i.i.d.", ["i.i.d."]),
        (r"\varepsilon = \sqrt{\frac{2d\ln(em/d)}{1}}", ["ε", "d", "ln", "m"]),
    ],
)
def test_the_glossary_finds_symbols_and_not_the_letters_of_words(text, names):
    assert [line.split(":")[0] for line in meanings(text).splitlines()] == names


def test_pointing_at_a_term_explains_it_wherever_it_is_drawn(qtbot):
    qtbot.addWidget(host := QWidget())
    Glossary(host)
    tabs, table, plot = Tabs("Pages"), QTableWidget(1, 2), Plot("A plot", "points m", "gap")
    for title in ("Shattering", "Growth"):
        tabs.addTab(title)
    table.setHorizontalHeaderLabels(["δ", "ε"])
    table.setItem(0, 1, QTableWidgetItem("vacuous"))
    plot.set_legend([Key("target", "#000000")])
    vertical_layout(host, label := QLabel("Drawn i.i.d."), tabs, table, plot, spacing=0)
    host.resize(400, 600)
    host.show()
    QApplication.processEvents()
    explained = []
    for widget in (label, tabs, table.horizontalHeader().viewport(), table.viewport(), plot.viewport()):
        for place in [place.center().toPoint() for text, place in texts_of(widget) if text]:
            QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, place, widget.mapToGlobal(place)))
            explained.append(QToolTip.text().removeprefix("<qt>").split(":")[0])
    QToolTip.hideText()
    assert explained == ["i.i.d.", "Shattered", "Π(m)", "δ", "ε", "Vacuous", "Target", "Gap", "m"]


def test_tab_goes_from_the_class_to_its_options(window):
    load(window, pacgui.example("nine-thresholds"))
    window.class_bar.picker.setFocus()
    names = []
    for _ in range(3):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        names.append(window.focusWidget().accessibleName())
    assert names == ["step", "count", "Tie rule"]


def test_a_compared_class_forgets_its_options_once_another_is_chosen(window):
    panel, scene = window.workspaces.reveal("compare"), pacgui.example("xor")
    load(window, scene)
    before = panel.table()
    load(window, scene.with_class(pacgui.hypothesis_class("polynomial", degree=1)))
    assert panel.table() != before
    load(window, scene)
    assert panel.table() == before


def test_each_bound_has_a_title_of_its_own():
    assert len({bound.title for bound in BOUNDS.values()}) == len(BOUNDS)


@pytest.mark.parametrize(("width", "lines"), [(600, 1), (150, 2)])
def test_a_hint_follows_its_fact_and_is_kept_out_of_figures(qtbot, width, lines):
    qtbot.addWidget(note := Note())
    note.setFixedWidth(width)
    note.say("So d ≥ 3.", "Click a labeling here.")
    note.show()
    assert len({note.fact.y(), note.hint.y()}) == lines
    assert (note.fact.property("screenOnly"), note.hint.property("screenOnly")) == (None, True)


def test_a_new_layout_does_not_move_the_learner_to_a_line_of_its_own(window):
    top = window.sides.y()
    window.page.invalidate()
    window.learner_bar._place()
    window.page.activate()
    assert window.sides.y() == top
