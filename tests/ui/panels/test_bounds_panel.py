import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

import pacgui
from pacgui.theory.bounds import BOUNDS
from pacgui.ui.kit.charts import Curve, Rule
from pacgui.view import ALL_ANSWERS, View
from pacgui.worlds.presets import PRESETS
from tests.ui.driver import LEFT, choose_class, click, drag, load
from tests.ui.inspection import clipped

RING = np.column_stack([np.cos(np.arange(10)), np.sin(np.arange(10))]).round(2)
CIRCLE = pacgui.Scene(pacgui.Sample([*RING, (0, 0), (0.1, 0.2), (-0.2, 0), (0, -0.2)], [-1] * 10 + [1] * 4))


@pytest.fixture
def panel(window):
    load(window, CIRCLE)
    panel = window.workspaces.reveal("bounds")
    window.settle()
    return panel


def words(panel):
    return "\n".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible())


def vc_size(growth, epsilon=0.1, delta=0.05):
    """The least m with √(8/m · ln(4Π(2m)/δ)) ≤ ε, by trying each."""
    return next(m for m in range(5, 10**6) if 8 / m * math.log(4 * growth(2 * m) / delta) <= epsilon**2)


def circle_growth(m):
    return sum(math.comb(m, size) for size in range(4))


def test_the_small_form_is_one_named_bound_in_few_words(window):
    panel = next(each for each in window.workspaces.panels if each.name == "bounds")
    assert panel.headline.text() == (
        f"VC bound: for a fixed class, {vc_size(circle_growth):,} i.i.d. points "
        "keep the gap within ±0.1 (95% confidence)."
    )
    assert [part.name for part in panel.parts if part.isVisible()] == ["headline", "plot"]
    labels = [getattr(mark, "label", "") for mark in panel.plot.marks]
    axes = [panel.plot.plotItem.getAxis(side).labelText for side in ("left", "bottom")]
    said = " ".join([words(panel), *labels, *axes])
    assert len(said.split()) <= 24
    assert "vacuous" not in said
    assert not panel.list.rows


def test_the_theorem_stays_when_the_class_changes(window, panel):
    for name in ("triangle", "grid-threshold", "memorizer"):
        choose_class(window, name)
        assert panel.headline.text().startswith("VC bound: ")
    assert panel.headline.text().endswith("does not apply. It needs a finite VC dimension.")
    assert "Not PAC learnable" in words(panel)


def test_the_chosen_bound_is_an_option_and_states_its_assumption(window, panel):
    panel.picker.setCurrentText("Realizable VC bound (Blumer)")
    window.settle()
    assert window.document.view.options["bounds"] == {"bound": "vc-realizable"}
    assert "a realizable world, 1,899 i.i.d. points keep the true risk of every consistent" in panel.headline.text()
    window.document.edit_sample("Add", CIRCLE.sample.added(pacgui.Sample([(0, 0)], [-1])))
    window.settle()
    assert panel.headline.text() == "Realizable VC bound (Blumer): does not apply. No hypothesis fits all these points."
    assert panel.list.rows["vc-realizable"].isVisible()


def test_every_bound_can_be_chosen(window, panel):
    load(window, pacgui.Scene(CIRCLE.sample, epsilon=0.01, delta=0.01).split(0.3))
    for name, bound in BOUNDS.items():
        panel.options.set(bound=name)
        window.settle()
        assert panel.headline.text().startswith(f"{bound.title}: ")
        assert panel.plot.picture.bounds[0].bound is bound


def test_the_large_form_fits_and_keeps_its_curves_apart(window, panel):
    for scene in (pacgui.example("691-points"), CIRCLE):
        load(window, scene)
        window.workspaces.reveal("bounds")
        window.settle()
        assert not clipped(panel)
        assert not panel.list.verticalScrollBar().maximum()
        sizes = sorted(panel.found.standings[bound.name].size for bound in panel.chart.drawn)
        assert min(np.diff(np.log(sizes))) > math.log(1.5)
        colors = [mark.color for mark in panel.chart.marks if isinstance(mark, Curve)]
        assert len(set(colors)) == len(colors)
    vc = math.sqrt(6 * math.log(math.e * 14 / 3) / 14) + math.sqrt(math.log(20) / 28)
    assert panel.list.rows["vc"].value.text() == f"gap ≤ {vc:.3g}, vacuous"
    assert "one m at a time" in words(panel)


def test_each_part_stands_alone_and_hides_its_answers(window, panel):
    for name in ("plot", "curves", "table", "calculator", "calculator-curves"):
        window.document.set_view(View(panel="bounds", parts={"bounds": (name,)}))
        window.settle()
        assert [part.name for part in panel.parts if part.isVisible()] == [name]
        assert "δ = 0.05" in words(panel) or "95%" in words(panel)
        window.document.change_view(hidden_answers=ALL_ANSWERS)
        assert not any(character.isdigit() for character in words(panel))


def test_it_follows_clicks_and_marks_the_sample(window, panel):
    click(window, (0.6, 0.6), Qt.MouseButton.RightButton)
    window.settle()
    assert [mark.value for mark in panel.plot.marks if isinstance(mark, Rule) and mark.axis == "x"] == [15]


@pytest.mark.full_size
def test_a_drag_redraws_nothing_that_it_leaves_alone(window, panel):
    window.settle()
    marks, found = panel.chart.marks, panel.found
    drag(window, (0, 0), (0.1, -0.1))
    window.settle()
    assert window.document.scene.sample != CIRCLE.sample
    assert panel.chart.marks is marks
    assert panel.found is found


@pytest.mark.parametrize("is_large", [False, True])
def test_the_epsilon_line_is_dragged_in_one_undo_step(window, panel, is_large):
    window.document.change_view(enlarged=is_large)
    window.settle()
    chart = panel.chart if is_large else panel.plot
    start, middle, end = (QPoint(*chart.to_pixels(100, y)[0].round().astype(int)) for y in (0.1, 0.2, 0.3))
    start, middle, end = (chart.viewport().mapToGlobal(place + QPoint(0, 6)) for place in (start, middle, end))
    QTest.mousePress(chart.viewport(), LEFT, pos=chart.viewport().mapFromGlobal(start))
    for place in (middle, end):
        QTest.mouseMove(chart.viewport(), chart.viewport().mapFromGlobal(place))
        window.settle()
    QTest.mouseRelease(chart.viewport(), LEFT)
    assert window.document.scene.epsilon == pytest.approx(0.3, abs=0.011)
    assert window.document.history.count() == 1


def test_one_drag_of_a_slider_is_one_undo_step(window, panel):
    slider = panel.epsilon.slider
    start = QPoint(round(slider.width() * slider.value() / slider.maximum()) - 3, slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=start)
    for step in range(1, 5):
        QTest.mouseMove(slider, start - QPoint(8 * step, 0))
    QTest.mouseRelease(slider, LEFT, pos=start - QPoint(32, 0))
    assert window.document.scene.epsilon < 0.05
    assert window.document.history.count() == 1
    window.document.history.undo()
    assert (window.document.scene.epsilon, panel.epsilon.box.text()) == (0.1, "0.1")


def test_a_typed_delta_is_kept_as_typed(window, panel):
    panel.delta.box.selectAll()
    QTest.keyClicks(panel.delta.box, "0.013\r")
    window.settle()
    assert window.document.scene.delta == 0.013
    assert f" {vc_size(circle_growth, delta=0.013):,} i.i.d. points" in panel.headline.text()


def test_the_rest_are_one_click_away_and_a_row_opens(window, panel):
    assert "Finite class, realizable" not in words(panel)
    panel.list.more.click()
    assert set(panel.list.rows) == set(BOUNDS)
    assert "It needs a finite class." in words(panel)
    QTest.mouseClick(panel.list.rows["growth"], LEFT)
    assert f"ln Π(14) = {math.log(470):.3g} (exact)" in words(panel)
    assert "Corollary 3.9" in words(panel)
    assert len(panel.table()) == len(BOUNDS) + 1


def test_a_hidden_world_does_not_show_through(window, panel):
    seen = []
    for preset in ("circle", "noisy-circle"):
        load(window, replace(CIRCLE.with_world(PRESETS[preset].world), hidden=True))
        seen.append((words(panel), panel.table()))
    assert seen[0] == seen[1]
    load(window, replace(window.document.scene, hidden=False))
    assert "This world is not realizable" in words(panel)


def test_rademacher_is_estimated_in_place_and_follows_the_points(window, panel):
    line = pacgui.Sample([(x, 0) for x in range(10)], [-1] * 5 + [1] * 5)
    load(window, pacgui.Scene(line, pacgui.hypothesis_class("threshold")))
    assert panel.found.standings["rademacher"].value is None
    order = sorted(panel.list.rows, key=lambda name: panel.list.rows[name].y())
    QTest.mouseClick(panel.list.estimate, LEFT)
    window.settle()
    assert panel.found.standings["rademacher"].value == pytest.approx(0.416797 + 3 * math.sqrt(math.log(40) / 20))
    assert sorted(panel.list.rows, key=lambda name: panel.list.rows[name].y()) == order
    assert not panel.list.rows["rademacher"].visibleRegion().isEmpty()
    load(window, pacgui.Scene(pacgui.Sample([(0, 0)], [1]), pacgui.hypothesis_class("threshold")))
    assert panel.found.standings["rademacher"].value == pytest.approx(1 + 3 * math.sqrt(math.log(40) / 2))


def test_a_test_set_bounds_the_risk_of_this_fit(window, panel):
    load(window, CIRCLE.with_test(pacgui.Sample([(0, 0)] * 100, [1] * 90 + [-1] * 10)))
    assert panel.list.rows["test-set"].value.text() == "risk ≤ 0.164 (from 100 test points)"
    assert panel.list.rows["test-set"].isVisible()


def test_a_surprising_value_says_why(window, panel):
    load(window, pacgui.Scene(pacgui.example("which-shape").sample, pacgui.hypothesis_class("threshold")))
    assert panel.list.rows["growth"].value.text() == "gap ≤ 0.949, vacuous: adding the empirical risk reaches 1"
    load(window, pacgui.Scene(world=PRESETS["noisy-circle"].world).drawn(2))
    row = panel.list.rows["vc-realizable"]
    assert row.size_asked.text() == "needs a realizable world"
    assert "this fit has no mistakes" in row.value.text()


def answer(window, panel, name):
    window.settle()
    return panel.answers.cells[BOUNDS[name]][-1].text().replace("\N{NO-BREAK SPACE}", " ")


def test_the_calculator_follows_the_scene_and_solves_for_each_number(window, panel):
    panel.calculate.click()
    assert answer(window, panel, "vc-realizable") == "m = 1,899"
    load(window, pacgui.example("691-points"))
    assert answer(window, panel, "finite-realizable") == "m = 691"
    panel.inputs.boxes["m"].setValue(1000)
    for unknown, expected in (("ε", "ε = 0.006908"), ("δ", "δ = 0.00454")):
        panel.inputs.unknown.setCurrentText(f"solved for {unknown}")
        assert answer(window, panel, "finite-realizable") == expected
    panel.options.set(group="other", unknown="m", complexity=0.005)
    assert (
        answer(window, panel, "rademacher") == f"m = {math.ceil(4.5 * math.log(20) / 0.005**2):,}, if R stays this low"
    )
    assert not clipped(panel)
    panel.options.set(group="vc", unknown="delta")
    assert answer(window, panel, "lower-agnostic") == "does not depend on δ"
    assert not window.document.history.count()


def test_the_calculator_shows_chosen_rows_until_a_group_is_picked(window, panel):
    panel.options.set(calculator=True, rows="vc-inequality, vc-realizable")
    window.settle()
    assert {bound.name for bound in panel.answers.calculation.answers} == {"vc-inequality", "vc-realizable"}
    panel.inputs.group.setCurrentText("Bounds from N")
    assert answer(window, panel, "finite-realizable").startswith("m = ")


def test_the_calculator_takes_a_typed_dimension_and_the_stand_in(window, panel):
    panel.calculate.click()
    panel.inputs.boxes["vc_dimension"].setValue(10)
    window.settle()
    panel.inputs.power.click()
    assert answer(window, panel, "vc-inequality") == f"m = {vc_size(lambda m: m**10):,}"
    assert "mᵈ in place of Π(m)" in words(panel)


def test_a_small_epsilon_stays_clear_of_the_axis(window):
    panel = next(each for each in window.workspaces.panels if each.name == "bounds")
    for epsilon in (0.001, 0.1):
        window.document.edit("Change ε", replace(window.document.scene, epsilon=epsilon))
        window.settle()
        frame = panel.plot.data_viewport.rect
        assert frame.top() < panel.plot.to_pixels(1, epsilon)[0, 1] < frame.bottom() - 0.05 * frame.height()
