"""The inequalities, the other losses, and the groups that hold them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QPushButton

import pacgui
from pacgui.ui.kit.widgets import Tabs
from pacgui.ui.panels.workspaces import WORKSPACES, panel_groups
from pacgui.view import ALL_ANSWERS
from tests.ui.driver import LEFT, drag
from tests.ui.inspection import clipped
from tests.ui.panels.reading import offered, words_in


def show(window, name):
    panel = window.workspaces.reveal(name, enlarged=False)
    window.settle()
    return panel


def said(window, panel):
    window.settle()
    return words_in(panel)


def press(window, panel, text):
    [button] = [each for each in panel.findChildren(QPushButton) if each.text() == text and each.isVisible()]
    button.click()
    window.settle()


def visible(window, kind, name):
    return next(each for each in window.findChildren(kind) if each.accessibleName() == name and each.isVisible())


def test_every_row_of_tabs_fits_and_a_group_reopens_where_it_was_left(window):
    window.resize(1280, 720)
    for group in (group for workspace in list(WORKSPACES)[2:] for group in panel_groups(workspace).values()):
        if len(group) > 1:
            show(window, group[-1].name)
            tabs = visible(window, Tabs, "Topic")
            shown = list(filter(tabs.isTabVisible, range(tabs.count())))
            assert list(map(tabs.tabText, shown)) == [kind.title for kind in group]
            assert sum(tabs.tabSizeHint(index).width() for index in shown) <= tabs.width()
    show(window, "trials")
    visible(window, QComboBox, "Group of topics").setCurrentText("Inequalities")
    assert window.document.view.panel == "mcdiarmid"


def test_the_sliders_of_hoeffding_and_the_coins(window):
    panel = show(window, "hoeffding")
    panel.lam.slider.setValue(0)
    assert "λ = 0, Markov’s bound on P(gap ≥ 0.1) is 1 or more, which says nothing; the exact value is 0.0284" in said(
        window, panel
    )
    press(window, panel, "Best λ")
    assert "is 0.134;" in said(window, panel)
    assert min(row[1] for row in panel.table()[1:]) == pytest.approx(0.133514, abs=1e-6)
    panel.options.set(after_lemma=True)
    press(window, panel, "Best λ")
    assert "λ = 40, the bound after the lemma on P(gap ≥ 0.1) is 0.135;" in said(window, panel)
    panel.options.set(markov=False)
    assert "Hoeffding’s bound on P(gap ≥ 0.1) is 0.135; the exact value is 0.0284" in said(window, panel)
    panel.parts.choose("best-lambda")
    assert panel.lam.isVisible()

    panel = show(window, "coins")
    assert "reaches the limit for one coin, 0.122" in said(window, panel)
    panel.union.click()
    assert "is under the limit for all coins, 0.223" in said(window, panel)
    panel.number.slider.setValue(0)
    assert "The coin has" in said(window, panel)
    assert len(panel.table()) == 2


@pytest.mark.full_size
def test_mcdiarmid_waits_for_an_exact_v_and_follows_the_dragged_point(window):
    panel = show(window, "mcdiarmid")
    press(window, panel, "Set up a world")
    window.document.edit("Change class", window.document.scene.with_class(pacgui.hypothesis_class("circle")))
    assert "only a lower bound" in said(window, panel)
    assert panel.table() is None
    press(window, panel, "Use thresholds on a line")
    assert "at most 1/m = 0.1" in said(window, panel)

    before, row = panel.result.value, int(window.document.scene.sample.points[:, 0].argmax())
    drag(window, QPoint(*map(round, window.canvas.sample_pixels()[row])), (0.05, 0))
    window.settle()
    assert panel.result.row == row
    assert 0 < abs(panel.result.value - before) <= 0.1 + 1e-12
    QTest.mouseClick(panel.chart.viewport(), LEFT, pos=QPoint(*map(round, panel.chart.to_pixels(0.5, before)[0])))
    assert window.document.scene.sample.points[row, 0] == pytest.approx(0.5, abs=0.01)


def test_regression_is_the_canvas_subject_and_the_costs_move_the_cuts(window):
    panel, sample = show(window, "regression"), window.document.scene.sample
    x, y = sample.points.T
    assert [row[2] for row in panel.table()[1:]] == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))
    assert "mean squared error" in offered(window).caption
    assert [key.text for key in window.canvas.sample_layer.legend()] == ["point"]
    assert "−" not in window.canvas.hint
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    assert "error" not in said(window, panel) + offered(window).caption
    window.document.change_view(hidden_answers=())

    panel = show(window, "bias-variance")
    assert offered(window) is None
    panel.options.set(m=2, noise=0.0)
    assert "bias² = 0.207 and variance = 1.68" in said(window, panel)
    panel.options.set(noise=0.1)
    assert "infinite variance" in said(window, panel)

    panel = show(window, "three-labels")
    before = panel.result.problem.cuts
    panel.costs.boxes["c_as_b"].setValue(50.0)
    window.settle()
    assert panel.result.problem.cuts[1] < before[1]
    assert window.document.scene.sample == sample
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    assert panel.sample.isVisible()
    assert [type(mark).__name__ for mark in panel.sample.marks] == ["Curve"] * 21 + ["Dots"]  # the grid, and no cuts


def test_the_projected_calculator_keeps_its_inputs_and_exports_its_answers(projected):
    panel = show(projected, "bounds")
    panel.parts.choose("calculator")
    for group in ("other", "finite", "vc"):
        panel.options.set(group=group)
        projected.settle()
        assert (clipped(projected), projected.size().toTuple()) == ([], (1280, 720)), group
    panel.inputs.boxes["vc_dimension"].setValue(10)
    panel.epsilon.box.setValue(0.05)
    projected.settle()
    assert panel.inputs.power.isVisible()
    panel.inputs.power.click()
    projected.settle()
    values = {row[0]: row[3] for row in panel.table()[1:]}
    assert (values["vc-inequality"], values["lower-agnostic"]) == (452_957, None)
