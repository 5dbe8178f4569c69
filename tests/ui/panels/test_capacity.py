import re
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

import pacgui
from pacgui import Sample, Scene, hypothesis_class
from pacgui.experiments.no_free_lunch import LEARNERS, circle_points, world_of
from pacgui.theory.model_selection import FAMILIES
from pacgui.theory.rademacher import random_signs
from pacgui.ui.kit.bars import Bars
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.plot import Plot
from pacgui.ui.kit.theme import LIGHT, PRESENTATION_SCALE, apply_theme
from pacgui.ui.kit.widgets import Scroller
from pacgui.ui.panels.capacity import PANELS, sign_flips
from pacgui.ui.panels.capacity.no_free_lunch import NoFreeLunchOptions
from pacgui.ui.panels.capacity.srm import SrmOptions
from pacgui.view import ALL_ANSWERS, View
from pacgui.worlds.presets import PRESETS
from tests.ui.driver import LEFT, click, load
from tests.ui.inspection import clipped

TEN_POINTS = Scene(Sample(np.arange(10) / 10, [-1] * 4 + [1] * 6), hypothesis_class("threshold"))
TWO_BELLS = Scene(hypothesis_class=hypothesis_class("threshold"), world=PRESETS["two-bells"].world).drawn(40)
RING = Scene(hypothesis_class=hypothesis_class("convex"), world=world_of(np.repeat([1, -1], 10))).drawn(10)
SUITED = {"no-free-lunch": RING, "surrogates": pacgui.example("outlier")}


def opened(window, name, scene=None):
    if scene is not None:
        load(window, scene)
    panel = window.workspaces.reveal(name)
    window.settle()
    return panel


def push(window, control):
    assert control.isVisible()
    assert control.isEnabled()
    QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
    window.settle()


def records(panel):
    header, *rows = panel.table()
    return [dict(zip(header, row, strict=True)) for row in rows]


def offered(window):
    """Return the subject that a panel has put on the canvas, if any."""
    return window.canvas.tracker.subject if window.canvas.tracker.source == "offer" else None


def sketched(window):
    """Return all that panels have drawn on the canvas, the subject first."""
    shapes = [shape.region for shapes in window.canvas._sketches.sketches.values() for shape in shapes]
    return [offered(window).hypothesis, *shapes] if offered(window) else shapes


def previewed(window):
    return offered(window).labeling[1].tolist() if offered(window) and offered(window).labeling else None


def mistakes_on_canvas(window):
    window.settle()
    return window.canvas.tracker.wrong.sum()


def visible_words(panel):
    words = [each.text() for kind in (QLabel, QAbstractButton) for each in panel.findChildren(kind) if each.isVisible()]
    words += [bars.accessibleDescription() for bars in panel.findChildren(Bars) if bars.isVisible()]
    for plot in filter(Plot.isVisible, panel.findChildren(Plot)):
        words += [key.text for key, _ in plot.legend_places]
        words += [plot.plotItem.getAxis(side).labelText for side in ("left", "bottom")]
    return " ".join(words)


def place_on(chart, x):
    return QPoint(round(chart.to_pixels(x, 0)[0, 0]), round(chart.data_viewport.rect.center().y()))


@pytest.mark.parametrize(
    "scene",
    [Scene(), Scene(Sample([(0.5, 0.5)], [1])), Scene(Sample([(0.5, 0.5)] * 3, [1, -1, 1])), TWO_BELLS],
    ids=["empty", "one point", "one place", "world"],
)
def test_every_topic_speaks_fits_the_window_and_leaves_the_canvas_clean(window, scene):
    load(window, scene)
    for kind in PANELS:
        panel = opened(window, kind.name)
        assert panel.headline.text().endswith(".")
        assert (panel.table() is None) == (panel.result is None)
        assert all(formula.height() < 70 for formula in panel.findChildren(Formula) if formula.isVisible())
        window.grab()
        assert window.size().toTuple() == (1366, 768)
        opened(window, "bounds")
        assert (sketched(window), previewed(window)) == ([], None)


def test_rademacher_in_both_conventions(window):
    panel = opened(window, "rademacher", TEN_POINTS)
    assert "0.417" in panel.headline.text()
    assert "empirical Rademacher complexity" in panel.headline.text()
    assert "All 1,024 ways" in panel.detail.text()
    assert panel.ladder.bars[1].name == "labelings of these points, n = 11"
    assert [bar.reading for bar in panel.ladder.bars] == ["= 0.417", "0.693", "0.693", "0.693"]
    assert len([bar for bar in panel.classes.bars if bar.reading.startswith("=")]) == 4
    push(window, panel.absolute)
    assert "absolute" in panel.headline.text()
    [own] = [row for row in records(panel) if row["class"] == "threshold" and row["exact"]]
    assert (own["quantity"], own["value"]) == ("absolute rademacher", pytest.approx(0.528125))


def test_flipping_signs_shows_each_draw_and_edits_nothing(window, qtbot, monkeypatch):
    panel = opened(window, "rademacher", TEN_POINTS)
    for draw in range(2):
        push(window, panel.step)
        signs = random_signs(10, 1, draw)
        assert previewed(window) == signs.tolist()
        assert sketched(window)[0].predict(TEN_POINTS.sample.points) @ signs == panel.result.drawn.sums[draw]
        assert mistakes_on_canvas(window) == (10 - panel.result.drawn.sums[draw]) / 2
    push(window, panel.end)
    assert (sketched(window), previewed(window)) == ([], None)

    monkeypatch.setattr(sign_flips, "_FIRST_PAUSE_MS", 0)
    monkeypatch.setattr(sign_flips, "_LAST_PAUSE_MS", 0)
    counts = []
    panel.flips.changed.connect(lambda: panel.flips.flip and counts.append(panel.flips.flip.count))
    panel.play.click()
    qtbot.waitUntil(lambda: not panel.flips.is_playing, timeout=60_000)
    assert (counts[:3], counts[-1], previewed(window)) == ([1, 2, 3], 200, None)
    assert len(counts) < 100
    assert window.document.history.count() == 0

    push(window, panel.step)
    click(window, (0.55, 0))
    assert previewed(window) is None


@pytest.mark.full_size
def test_a_long_run_can_be_canceled_and_stays_canceled(window, qtbot):
    load(window, Scene(hypothesis_class=hypothesis_class("rectangle"), world=PRESETS["circle"].world).drawn(3000))
    panel = window.workspaces.reveal("rademacher")
    panel.draws.setCurrentIndex(panel.draws.findData(10_000))
    qtbot.waitUntil(lambda: panel.cancel.isVisible() and panel.result is not None, timeout=60_000)
    push(window, panel.cancel)
    made = panel.result.drawn.draws
    assert made < 10_000
    assert f" {made:,} draw" in panel.detail.text()
    window.document.select([0])
    window.settle()
    assert (panel.result.drawn.draws, panel.resume.isVisible(), panel.progress.isVisible()) == (made, True, False)
    panel.resume.click()
    assert panel.is_running


@pytest.mark.parametrize(
    ("name", "values"),
    [("rademacher", lambda found: found.drawn.sums), ("symmetrization", lambda found: found.trials.deviations.values)],
)
def test_a_run_that_its_work_cut_short_carries_on(window, monkeypatch, name, values):
    monkeypatch.setattr("pacgui.ui.panels.more_trials.EXPERIMENT_WORK", 4_000_000)
    monkeypatch.setattr("pacgui.theory.comparison.COMPARISON_DRAWS", 1)
    load(window, pacgui.example("two-gaussians").drawn(30))
    panel = window.workspaces.reveal(name)
    window.settle()
    first = values(panel.result).tolist()
    assert len(first) < 50
    panel.more.click()
    window.settle()
    assert len(values(panel.result)) == pytest.approx(2 * len(first), abs=2)
    assert values(panel.result)[: len(first)].tolist() == first
    window.document.edit("Draw", window.document.scene.fresh())
    panel.refresh()
    assert panel.options.value.more == 0


def test_unproven_draws_get_no_interval(window, monkeypatch):
    monkeypatch.setattr("pacgui.ui.panels.capacity.rademacher.DRAW_WORK", 100)
    monkeypatch.setattr("pacgui.theory.comparison.COMPARISON_DRAWS", 1)
    scene = Scene(hypothesis_class=hypothesis_class("rectangle"), world=PRESETS["circle"].world).drawn(100)
    panel = opened(window, "rademacher", scene)
    assert "at least" in panel.headline.text()
    assert "too low for a bound" in panel.detail.text()
    assert panel.ladder.bars[0].interval is None


def test_symmetrization_sets_itself_up_in_one_undo_step(window):
    panel = opened(window, "symmetrization", TEN_POINTS)
    push(window, panel.prepare)
    assert window.document.scene.origin == "drawn"
    true, ghost, doubled = (bar.value for bar in panel.chain.bars)
    assert true < ghost < doubled
    assert np.mean([row["v"] for row in records(panel)]) == pytest.approx(true)
    first = panel.ghosts.ghost
    push(window, panel.another)
    assert len(panel.ghosts.ghost) == len(first) == 50
    assert window.document.scene.sample != first != panel.ghosts.ghost
    window.document.history.undo()
    window.settle()
    assert (window.document.scene, panel.ghosts.ghost, panel.result) == (TEN_POINTS, None, None)


def test_a_click_swaps_a_point_with_its_ghost_and_flips_the_sign_of_its_difference(window):
    panel = opened(window, "symmetrization", TWO_BELLS.drawn(8, 11))
    window.document.set_view(window.document.view.with_parts(panel.name, ["swaps"]))
    window.settle()
    before = panel.swaps.pairs
    QTest.mouseClick(panel.swaps, LEFT, pos=panel.swaps.cell(2, 2).center().toPoint())
    QTest.keyClick(panel.swaps, Qt.Key.Key_5)
    QTest.keyClick(panel.swaps, Qt.Key.Key_9)  # there is no such pair
    window.settle()
    signs = [1, 1, -1, 1, -1, 1, 1, 1]
    assert panel.swaps.pairs.signs.tolist() == signs
    assert before.terms[[2, 4]].all()
    assert (panel.swaps.pairs.terms == signs * before.terms).all()
    seen = set()
    for _ in range(8):
        panel.toss.click()
        seen.add(tuple(panel.swaps.pairs.signs))
    assert len(seen) > 2


@pytest.mark.parametrize("name", ["symmetrization", "srm", "mdl"])
def test_a_hidden_world_does_not_leak(window, name):
    panel = opened(window, name, TWO_BELLS)
    assert {"v", "true_risk"} & {*panel.table()[0]}
    window.document.edit("Hide", replace(TWO_BELLS, hidden=True))
    assert (panel.table(), sketched(window)) == (None, [])
    window.settle()
    if name == "symmetrization":
        assert (panel.table(), panel.ghosts.ghost, panel.prepare.text()) == (None, None, "Reveal the world")
    else:
        assert "true_risk" not in panel.table()[0]
        assert "true risk" not in panel.trade_off.reading.text()


def test_srm_shows_each_pick_on_the_canvas(window):
    panel = opened(window, "srm", TEN_POINTS)
    assert "vacuous" in panel.detail.text()
    assert "if the points were drawn i.i.d." in panel.detail.text()
    push(window, panel.example)
    assert "picks 3 intervals" in panel.headline.text()
    assert "i.i.d." not in panel.detail.text()
    rows = records(panel)
    assert rows[-1]["picked_by"] == "ERM"
    assert rows[-1]["empirical_risk"] < rows[2]["empirical_risk"] < rows[2]["true_risk"] < rows[-1]["true_risk"]
    assert {"underfit", "overfit"} <= {key.text for key, _ in panel.trade_off.risks.legend_places}

    push(window, panel.picks["ERM"])
    assert window.document.fitting.current.empirical_risk == rows[-1]["empirical_risk"]
    chart = panel.trade_off.risks
    QTest.mouseMove(chart.viewport(), place_on(chart, 2))
    assert len(sketched(window)[0].pieces) == 2
    assert offered(window).name == "Fit of 2 intervals"
    assert mistakes_on_canvas(window) == round(400 * rows[1]["empirical_risk"])
    QTest.mouseClick(chart.viewport(), LEFT, pos=place_on(chart, 2))
    window.settle()
    assert window.document.scene.hypothesis_class.k == 2
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(chart, key)
    assert window.document.scene.hypothesis_class.k == 4


def test_srm_follows_the_scene_between_line_and_plane_and_uses_a_test_set(window):
    scene = Scene(PRESETS["rectangle"].world.draw(60, 1)).split(0.5)
    panel = opened(window, "srm", scene)
    [row] = [row for row in records(panel) if row["class"] == "rectangles"]
    fit = hypothesis_class("rectangle").erm(scene.sample)
    assert row["test_risk"] == np.mean(fit.hypothesis.predict(scene.test.points) != scene.test.labels)
    panel.families.setCurrentIndex(panel.families.findData("polynomial-1d"))
    window.settle()
    assert (window.document.scene.hypothesis_class.name, records(panel)[0]["class"]) == ("polynomial-1d", "degree 1")
    window.document.history.undo()
    window.settle()
    assert panel.families.currentData() == "shapes"


def test_mdl_shows_bits_mistakes_and_the_bound(window):
    scene = pacgui.example("three-intervals")
    panel = opened(window, "mdl", scene)
    [row] = [row for row in records(panel) if "MDL" in row["picked_by"]]
    mistakes = np.sum(sketched(window)[0].predict(scene.sample.points) != scene.sample.labels)
    bits = len(row["code_word"].replace(" ", ""))
    assert f"3 intervals of x, written in {bits} bits, with {mistakes} mistakes" in panel.headline.text()
    assert (offered(window).name, mistakes_on_canvas(window)) == ("MDL’s pick", mistakes)
    assert f"{mistakes / 400 + np.sqrt((bits + np.log(40)) / 800):.3f}" in panel.detail.text()
    chart = panel.trade_off.sums
    QTest.mouseClick(chart.viewport(), LEFT, pos=place_on(chart, 1))
    assert "no interval" in panel.word.text()
    push(window, panel.back)
    assert "3 intervals" in panel.word.text()
    under, over = panel.result.candidates.misfits()
    assert 0 < under <= panel.result.candidates.picks["MDL"] < len(records(panel)) - over


def test_no_free_lunch(window):
    panel = opened(window, "no-free-lunch")
    assert "0.299" in panel.headline.text()
    assert [row["mean_risk"] for row in records(panel)] == pytest.approx([0.299368] * 6, abs=0.006)
    panel.learners.setCurrentIndex(panel.learners.findData("negative"))
    panel.m.setValue(6)
    push(window, panel.rigged)
    risks = {row["learner"]: row["mean_risk"] for row in records(panel)}
    assert (risks["negative"], risks["positive"]) == (pytest.approx((11 / 12) ** 6, abs=0.01), 0)
    before = window.document.scene
    push(window, panel.next)
    push(window, panel.adopt)
    assert window.document.scene.sample.labels.tolist() == [1] * 6
    window.document.history.undo()
    assert window.document.scene == before


def test_a_surrogate_fit_that_is_out_of_sight_is_explained(window):
    panel = opened(window, "surrogates", pacgui.example("which-shape"))
    assert "Under hinge and logistic loss, all points get one label." in panel.detail.text()


def test_an_outlier_fools_the_surrogates(window):
    panel = opened(window, "surrogates", TEN_POINTS)
    push(window, panel.planar)
    assert "makes 0 mistakes; the hinge fit makes 0" in panel.headline.text()
    push(window, panel.example)
    sample = window.document.scene.sample
    mistakes = [np.sum(line.predict(sample.points) != sample.labels) for line in sketched(window)]
    assert mistakes == [bar.value for bar in panel.mistakes.bars]
    assert mistakes[0] == 1 < 5 <= min(mistakes[1:])
    values = {row["quantity"]: row["value"] for row in records(panel)}
    assert values["hinge loss"] < values["≤ 1 × scores"] < values["≤ norm bound"]
    QTest.mouseClick(panel.mistakes, LEFT, pos=panel.mistakes.places[1].track.center().toPoint())
    assert (offered(window).name, mistakes_on_canvas(window)) == ("Hinge fit", mistakes[1])
    QTest.mouseClick(panel.chart.viewport(), LEFT, pos=place_on(panel.chart, 1))
    assert (offered(window).name, mistakes_on_canvas(window)) == ("These weights", 1)
    before = sketched(window)[0]
    QTest.keyClick(panel.walk, Qt.Key.Key_Left)
    assert sketched(window)[0] != before


def test_a_click_on_a_class_s_bar_chooses_it(window):
    panel = opened(window, "rademacher", TEN_POINTS)
    [row] = [index for index, bar in enumerate(panel.classes.bars) if bar.name.startswith("Intervals")]
    QTest.mouseClick(panel.classes, LEFT, pos=panel.classes.places[row].track.center().toPoint())
    assert window.document.scene.hypothesis_class.name == "intervals"


def test_a_figure_leaves_out_the_work_of_other_parts(window):
    window.document.set_medium("page")
    load(window, SUITED["surrogates"])
    rademacher = window.workspaces.reveal("rademacher", enlarged=False)
    window.settle()
    assert (rademacher.result.others, rademacher.result.bounds) == ({}, [])
    surrogates = window.workspaces.reveal("surrogates", enlarged=False)
    window.settle()
    assert surrogates.result.contraction is None


@pytest.mark.parametrize(
    ("name", "options", "subject"),
    [
        ("rademacher", {"shown_draw": 3, "draws": 1000}, "Fit to random signs"),
        ("mdl", {"bits": 1}, "Best in 1 bit (all points −)"),
        ("no-free-lunch", {"learner": "negative"}, "Always guess −"),
        ("surrogates", {"fit": "logistic"}, "Logistic fit"),
    ],
)
def test_a_view_sets_what_the_canvas_shows_and_the_next_view_forgets_it(window, name, options, subject):
    load(window, SUITED.get(name, TEN_POINTS))
    window.document.set_view(View(panel=name, options={name: options}))
    window.settle()
    assert offered(window).name == subject
    window.document.set_view(View(panel=name))
    window.settle()
    assert offered(window) is None or offered(window).name != subject


def test_the_options_name_every_family_and_learner():
    assert set(get_args(get_args(SrmOptions.__annotations__["family"])[0])) == set(FAMILIES)
    assert set(get_args(NoFreeLunchOptions.__annotations__["learner"])) == set(LEARNERS)


@pytest.mark.parametrize("kind", PANELS, ids=lambda kind: kind.name)
def test_hidden_answers_leave_no_result_in_sight(window, kind):
    panel = opened(window, kind.name, SUITED.get(kind.name, TWO_BELLS))
    results = r"0\.\d{3}|picks|makes \d"
    assert re.search(results, visible_words(panel))
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    window.settle()
    assert panel.question in visible_words(panel)
    assert not re.search(results, visible_words(panel))
    assert sketched(window) == []


@pytest.mark.parametrize("kind", PANELS, ids=lambda kind: kind.name)
def test_each_form_and_part_fits(window, kind):
    panel = opened(window, kind.name, SUITED.get(kind.name, TWO_BELLS))
    assert (clipped(panel), panel.findChild(Scroller).verticalScrollBar().maximum()) == ([], 0)
    window.document.set_medium("projector")
    apply_theme(LIGHT.scaled(PRESENTATION_SCALE))
    try:
        for part in (None, *panel.parts.choices):
            panel.parts.choose(part)
            window.settle()
            assert panel.minimumSizeHint().width() <= 640, part
            assert panel.layout().totalMinimumHeightForWidth(640) <= 620, part
    finally:
        apply_theme(LIGHT)


@pytest.mark.parametrize("name", ["srm", "mdl"])
def test_the_sum_is_no_bound_for_points_that_the_world_did_not_draw(window, name):
    panel = opened(window, name, TWO_BELLS)
    for enlarged in (True, False):
        window.document.change_view(enlarged=enlarged)
        window.settle()
        assert "holds for 95% of samples" in visible_words(panel)
    assert "bound" in panel.table()[0]
    window.document.edit_sample("Flip", TWO_BELLS.sample.flipped([0]))
    for enlarged in (True, False):
        window.document.change_view(enlarged=enlarged)
        window.settle()
        assert "bound" not in visible_words(panel).replace("Sauer’s bound", "")
    assert {"bound", "sum"} & {*panel.table()[0]} == {"sum"}


def test_no_free_lunch_shows_the_ring_that_is_on_the_canvas(window):
    panel = opened(window, "no-free-lunch", RING)
    assert "point of the world" in [key.text for key, _ in window.canvas.legend_places]
    points = circle_points(10)
    for _ in range(2):
        scene, (runs, trial) = window.document.scene, panel._ring.shown
        assert scene.world == world_of(runs.targets[trial])
        assert {*map(tuple, points[runs.seen[trial]])} == {*map(tuple, scene.sample.points)}
        assert offered(window).hypothesis.predict(points).tolist() == runs.answers[trial].tolist()
        push(window, panel.next)
        assert ("not on the canvas" in panel.ring_title.text(), offered(window)) == (True, None)
        push(window, panel.adopt)
    assert window.document.scene.world != RING.world
