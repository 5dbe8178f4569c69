import math
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

import pacgui
from pacgui.theory.bounds import BOUNDS
from pacgui.ui.kit import charts
from pacgui.ui.kit.theme import DARK, apply_theme
from pacgui.ui.panels import more_trials
from pacgui.ui.panels.experiment import PANELS
from pacgui.ui.panels.experiment.binning import binned, centered_bins
from pacgui.ui.panels.experiment.readouts import decimal, limit_bar
from pacgui.ui.panels.finished_runs import MOST_BYTES, MOST_RUNS, FinishedRun, FinishedRuns, size_in_bytes
from pacgui.view import ALL_ANSWERS, View
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.lessons.steps import step_at
from tests.ui.driver import LEFT, load
from tests.ui.inspection import clipped

NINE, GAME = pacgui.example("nine-thresholds"), pacgui.example("rectangle-game")
CLICKED = pacgui.Scene(pacgui.Sample([(0.2, 0), (0.6, 0)], [-1, 1]), pacgui.hypothesis_class("threshold"))
NOISY = replace(GAME, tie_rule="balanced").with_world(msgspec.structs.replace(GAME.world, noise=0.15)).drawn(30)
PERCEPTRON = pacgui.Scene(world=PRESETS["half-plane"].world).with_learner(pacgui.learner("perceptron")).drawn(20)
STRIPS = BOUNDS["rectangle-strips"].title
QUICK = {"trials": {"count": 50}, "learning-curves": {"count": 20, "largest": 30}, "fixed-or-selected": {"count": 50}}


def opened(window, scene, name, trials=None):
    load(window, scene)
    panel = window.workspaces.reveal(name)
    if trials:
        panel.count.setValue(trials)
    window.settle()
    return panel


def viewed(window, name, **fields):
    window.document.set_view(View(panel=name, **{"options": QUICK, **fields}))
    window.settle()
    return next(panel for panel in window.workspaces.panels if panel.name == name)


def words(panel):
    return " ".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible())


def sketches(window, panel):
    return [shape.caption for shape in window.canvas._sketches.sketches.get(panel, ())]


def readings(bars):
    return {bar.name: bar.value for bar in bars.bars}


@pytest.mark.parametrize("kind", PANELS)
def test_one_button_sets_a_world_up_and_a_hidden_one_shows_nothing(window, kind):
    panel = opened(window, CLICKED, kind.name, 30 if kind.name in QUICK else None)
    assert (panel.result, panel.table()) == (None, None)
    assert "replaces your" in words(panel)
    QTest.mouseClick(panel.prepare, LEFT)
    window.settle()
    header, *rows = panel.table()
    assert rows
    assert {len(row) for row in rows} == {len(header)}
    assert window.document.scene.origin == "drawn"
    apply_theme(DARK)
    assert not panel.grab().isNull()

    window.document.edit("Hide", replace(window.document.scene, hidden=True))
    window.settle()
    assert (panel.result, panel.table(), panel.prepare.text()) == (None, None, "Reveal the world")
    window.document.history.undo()
    window.document.history.undo()
    assert window.document.scene == CLICKED


def test_the_trials_are_those_of_python_and_a_click_replays_one(window):
    panel = opened(window, GAME.drawn(40), "trials", 300)
    run = panel.result
    assert np.array_equal(run.true_risks, pacgui.trials(GAME, m=40, count=300, seed=1).true_risks)
    within, failed = (mark.heights.sum() for mark in panel.histogram.marks if isinstance(mark, charts.Histogram))
    assert (within, failed) == ((run.true_risks <= 0.1).sum(), (run.true_risks > 0.1).sum())
    seeds = set()
    for _ in range(2):
        QTest.mouseClick(
            panel.histogram.viewport(), LEFT, pos=QPointF(*panel.histogram.to_pixels(0.08, 1)[0]).toPoint()
        )
        window.settle()
        scene = window.document.scene
        assert true_risk(scene.world, window.document.fitting.fit.hypothesis).value == pytest.approx(0.08, abs=0.007)
        assert (scene.origin, len(scene.sample)) == ("drawn", 40)
        seeds.add(scene.seed)
    assert len(seeds) == 2
    panel.epsilon.box.setValue(0.2)
    window.settle()
    assert panel.result is run
    assert readings(panel.shares)["failed in these trials"] == (run.true_risks > 0.2).mean()
    assert panel.shares.bars[2].value == pytest.approx(4 * math.exp(-2))


def test_more_trials_carry_on_a_run_that_its_work_cut_short(window, monkeypatch):
    monkeypatch.setattr(more_trials, "EXPERIMENT_WORK", 20_000_000)
    load(window, NOISY)
    panel = viewed(window, "trials", options={})
    first = panel.result
    assert panel.count.value() == len(first) < 100
    assert panel.more.isVisible()
    QTest.mouseClick(panel.more, LEFT)
    window.settle()
    assert len(panel.result) == pytest.approx(2 * len(first), rel=0.2)
    assert np.array_equal(panel.result.true_risks[: len(first)], first.true_risks)
    assert not viewed(window, "trials").more.isVisible()


def test_more_trials_hold_for_one_question(window):
    def planned_after(change, *arguments):
        change(*arguments)
        panel.refresh()
        return panel.counter.plan[0]

    load(window, NINE)
    document = window.document
    for name in QUICK:
        panel = viewed(window, name, options={name: {**QUICK[name], "count": 2, "more": 1}})
        assert planned_after(document.edit, "ε", replace(document.scene, epsilon=0.3)) == 4
        assert planned_after(document.reset, GAME, None, document.view) == 4  # a file that asks for a longer run
        assert planned_after(document.edit, "Another world", NINE) == 2


def test_a_learner_outside_the_class_is_judged_against_the_bayes_error(window):
    noisy = NINE.with_world(msgspec.structs.replace(NINE.world, noise=0.15)).drawn(20)
    load(window, noisy.with_learner(pacgui.learner("halving")))
    panel = viewed(window, "trials")
    share = (panel.result.true_risks.round(9) > 0.25).mean()
    assert 0 < share < 1
    assert f"true risk exceeded the Bayes error + ε = 0.25 in {share:.0%} " in panel.headline.text()
    assert [mark.value for mark in panel.histogram.marks if isinstance(mark, charts.Rule)] == pytest.approx([0.25])
    empirical = panel.histogram.marks[0]
    centers = (empirical.edges[:-1] + empirical.edges[1:]) / 2
    assert np.repeat(centers, empirical.heights) == pytest.approx(np.sort(panel.result.empirical_risks))


def test_a_wide_bar_is_centered_on_the_empirical_risks_that_it_holds():
    edges, bins = centered_bins(np.arange(9) / 100, 0.03, 0.01)
    assert bins.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert (edges[:-1] + edges[1:]) / 2 == pytest.approx([0.01, 0.04, 0.07])


def test_a_quantile_needs_enough_trials_and_an_unfinished_curve_states_its_count(window):
    load(window, replace(NINE, delta=0.05))
    for count, has_quantile in ((20, True), (19, False)):
        panel = viewed(window, "learning-curves", options={"learning-curves": {"count": count, "largest": 10}})
        assert any("quantile" in key.text for key, _ in panel.chart.legend_places) == has_quantile
        assert (panel.table()[1][2] != "") == has_quantile
    canceled = panel.result._replace(is_finished=False)
    panel.options.set(more=1)
    panel.present(canceled)
    assert "only 19 trials" in panel.caveat.text


def test_trials_follow_the_learner_and_replay_a_new_target(window):
    load(window, PERCEPTRON)
    panel = viewed(window, "trials", options={"trials": {"count": 50, "new_targets": True}}, enlarged=True)
    run = panel.result
    assert panel.headline.text().startswith("Perceptron: the true risk exceeded")
    assert "No bound applies" in panel.shares.title
    QTest.mouseClick(panel.show_worst, LEFT)
    window.settle()
    scene = window.document.scene
    assert scene.world != PERCEPTRON.world
    assert true_risk(scene.world, scene.run().hypothesis).value == pytest.approx(run.true_risks.max())
    assert panel.result is run
    assert "is on the canvas" in words(panel)


def test_learning_curves_lay_two_learners_side_by_side(window):
    load(window, PERCEPTRON)
    panel = viewed(
        window, "learning-curves", options={"learning-curves": {"count": 20, "largest": 10, "versus": "erm"}}
    )
    drawn = [mark.y[-1] for mark in panel.chart.marks if isinstance(mark, charts.Curve)]
    for name in ("perceptron", "erm"):
        assert pacgui.trials(PERCEPTRON, m=10, count=20, seed=1, learner=name).true_risks.mean() in drawn
    assert {row[-1] for row in panel.table()} == {"learner", "perceptron", "erm"}


@pytest.mark.parametrize("name", ["trials", "learning-curves"])
def test_an_estimator_that_raises_in_a_trial_is_explained(window, name):
    class Picky:
        def fit(self, points, labels):
            raise RuntimeError("too few points")

        def predict(self, points):
            return np.ones(len(points))

    load(window, replace(PERCEPTRON, sample=pacgui.Sample(), learner=pacgui.learner(Picky())))
    panel = viewed(window, name)
    assert "too few points" in words(panel)
    assert panel.table() is None


def test_the_experiments_on_erm_say_so_beside_another_learner(window):
    load(window, PERCEPTRON)
    panel = viewed(window, "fixed-or-selected")
    assert "ignores the learner" in words(window)
    assert panel.result.run.exact.all()
    for name in ("trials", "learning-curves"):
        viewed(window, name)
        assert "ignores the learner" not in words(window)


def test_the_worst_erm_is_offered_for_finite_classes_only(window):
    assert not opened(window, GAME, "trials", 10).worst.isVisible()
    panel = opened(window, NINE, "trials", 10)
    panel.worst.click()
    panel.count.setValue(3000)
    window.settle()
    assert readings(panel.shares)["failed in these trials"] == pytest.approx(0.8**8, abs=0.025)


@pytest.mark.full_size
def test_cancel_keeps_the_trials_so_far(window, qtbot):
    panel = opened(window, GAME, "trials", 10)
    panel.trial_size.box.setValue(5000)
    panel.count.setValue(100_000)
    qtbot.waitUntil(lambda: panel.cancel.isVisible() and panel.result.m == 5000, timeout=60_000)
    QTest.mouseClick(panel.cancel, LEFT)
    window.settle()
    assert 0 < len(panel.result) < 100_000
    assert f"of {len(panel.result):,} trial" in panel.headline.text()


@pytest.mark.parametrize("spacing", [0, 0.01])
@pytest.mark.parametrize("least", [-20, 0])
@pytest.mark.parametrize("epsilon", [0.1, 0.01, 0.3, 1e-9])
def test_no_bin_mixes_failures_with_successes(epsilon, least, spacing):
    values = np.round(np.arange(least, 90) / 100, 12)
    edges, bins = binned(values, epsilon, spacing)
    assert np.array_equal(edges[bins + 1] > epsilon, values > epsilon)
    assert ((edges[bins] - 1e-9 < values) & (values <= edges[bins + 1] + 1e-9)).all()
    assert len(edges) < 80
    assert least < 0 or edges[bins[0] + 1] > 1e-12  # no bar stands left of the least risk


@pytest.mark.parametrize("epsilon", [0.15, 0.1, 0.037])
@pytest.mark.parametrize("m", [20, 100, 200, 333, 1000])
def test_evenly_spaced_risks_make_an_even_histogram(m, epsilon):
    _, bins = binned(np.round(np.arange(m // 10, 3 * m // 10 + 1) / m - 0.2, 12), epsilon, 1 / m)
    filled, counts = np.unique(bins, return_counts=True)
    assert len(set(np.diff(filled))) == len(set(counts[1:-1])) == 1


def test_the_histogram_of_empirical_risks_has_no_hole_at_the_least_risk(window):
    scene = step_at("agnostic-learning", "Compete with the best").own.scene.drawn(200)
    panel = opened(window, scene, "trials", 300)
    risks, bins = panel.result.empirical_risks, panel._bins(panel.result)[3]
    near_the_peak = np.unique(bins[(risks > 0.172) & (risks < 0.228)])
    assert np.diff(near_the_peak).tolist() == [1] * 10  # 35 to 45 mistakes


def test_learning_curves_put_the_size_that_sufficed_beside_the_size_asked_for(window):
    panel = opened(window, GAME, "learning-curves", 100)
    assert f"theory asks for 176 ({STRIPS})" in panel.headline.text()
    assert 50 < int(panel.headline.text().split("about ")[1].split()[0]) < 120


def test_the_chains_of_both_proofs(window):
    panel = opened(window, pacgui.example("nine-thresholds-no-negative"), "proofs")
    chain = list(readings(panel.chain).values())
    assert chain == sorted(chain)
    assert chain[1] == pytest.approx(0.8**8)
    assert chain[-1] == pytest.approx(9 * math.exp(-0.8))
    assert panel.headline.text().startswith("This sample is misleading")
    assert sketches(window, panel) == ["bad, yet consistent"] * 2  # 0.4 and 0.5
    QTest.mouseClick(panel.strips, LEFT)
    window.settle()
    assert readings(panel.chain)["4 exp(−εm/4)"] == pytest.approx(4 * math.exp(-4.4))
    corner = pacgui.Sample([(0.26, 0.26)], [1])
    window.document.edit_sample("Edit", corner)
    window.settle()
    assert panel.headline.text().startswith("The right and top strips are empty")


def test_an_estimate_that_overshoots_does_not_read_as_a_broken_inequality(window):
    panel = opened(window, replace(NINE, tie_rule="tightest").drawn(14), "proofs")
    fails, misleading, *_ = panel.chain.bars
    assert fails.value > 0.8**14
    assert (fails.reading, misleading.reading) == (f"at most 4.4% (trials: {fails.value:.1%})", "4.4%, exactly")
    assert "too high, by chance" in words(panel)


@pytest.mark.parametrize("scene", [pacgui.example("pi-over-four"), replace(GAME, tie_rule="balanced")])
def test_a_proof_is_not_shown_where_it_does_not_hold(window, scene):
    panel = opened(window, scene, "proofs")
    assert not panel.chain.isVisible()
    offered = [each.text() for each in panel.findChildren(QPushButton) if each.isVisible()]
    assert {"Nine thresholds", "Four strips"} <= set(offered)
    assert ("Use the tightest rectangle" in offered) == (scene.world == GAME.world)


def test_a_click_just_after_the_world_is_gone_does_nothing(window):
    panel = opened(window, NINE, "proofs")
    panel.fresh.click()
    assert window.document.scene == NINE.fresh()
    window.document.edit("Remove world", CLICKED)
    panel.fresh.click()
    assert window.document.scene == CLICKED


def test_only_an_exact_v_can_call_a_sample_representative(window):
    panel = opened(window, pacgui.example("two-gaussians"), "uniform-convergence")
    assert panel.headline.text().startswith("This sample is ε-representative: ")
    opened(window, GAME.drawn(3000), "uniform-convergence")
    assert "proves nothing" in panel.headline.text()
    assert "overestimates V on average" in words(panel)


def test_on_coin_flips_the_selected_hypothesis_breaks_hoeffdings_bound(window):
    panel = opened(window, GAME.drawn(50), "fixed-or-selected", 500)
    QTest.mouseClick(panel.coins, LEFT)
    window.settle()
    selected, fixed, exact, hoeffding, chebyshev = readings(panel.shares).values()
    assert exact == pytest.approx(2 * sum(math.comb(50, k) for k in range(21)) / 2**50)
    assert fixed == pytest.approx(exact, abs=0.06)
    assert (hoeffding, chebyshev) == pytest.approx((2 / math.e, 0.5))
    assert selected > hoeffding
    assert "breaks" in panel.headline.text()


def test_thinning_a_crowd_keeps_its_strays():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    x[77], y[77] = 30, -30
    kept_x, kept_y = charts.thinned(x, y)
    assert len(kept_x) <= 4000
    assert (kept_x.max(), kept_y.min()) == (30, -30)


@pytest.mark.parametrize("values", [[0.0, 0.0], [0.0, 0.01, 0.3]])
def test_the_smallest_epsilon_still_parts_the_bins(values):
    edges, bins = binned(np.array(values), 5e-324)
    assert len(edges) < 80
    assert (edges[1:][bins] > 5e-324).tolist() == [value > 0 for value in values]


@pytest.mark.parametrize("kind", PANELS)
def test_each_part_fits_a_projector_alone_and_hides_its_answers(window, kind):
    load(window, GAME.drawn(40))
    window.presentation.start()
    window.resize(1280, 720)
    panel = viewed(window, kind.name)
    assert len([name for name in panel.parts.choices if panel.parts.shows(name)]) == 1
    for parts in ({}, *({kind.name: ("headline", name)} for name in panel.parts.choices)):
        viewed(window, kind.name, parts=parts)
        assert (clipped(panel), window.height()) == ([], 720)
        assert not any(area.isVisible() for area in panel.findChildren(QScrollArea))
    window.presentation.end()
    viewed(window, kind.name, enlarged=True, hidden_answers=ALL_ANSWERS)
    assert kind.question in words(panel)
    assert not any(each.isdigit() for each in words(panel))
    assert not any(chart.isVisible() for chart in panel.findChildren(charts.Chart))
    assert set(sketches(window, panel)) <= {"strip", "fixed hypothesis"}


def test_what_to_do_next_shows_whatever_the_view_hides(window):
    load(window, CLICKED)
    panel = viewed(window, "trials", hidden_answers=ALL_ANSWERS, parts={"trials": ("histogram",)})
    assert "needs a world" in words(panel)
    assert "replaces your 2 points with 50" in words(panel)
    assert panel.prepare.isVisible()


@pytest.mark.parametrize(
    ("name", "parts", "caveat"),
    [
        ("trials", ("headline", "histogram", "failures"), "not the chance that any one fit is good"),
        ("learning-curves", ("headline", "curves"), "whose size is chosen before it is drawn"),
        ("uniform-convergence", ("headline", "risks", "estimation-error"), "only a lower bound on V"),
    ],
)
def test_a_caveat_stands_once_wherever_its_number_is_shown(window, name, parts, caveat):
    load(window, GAME.drawn(40))
    for listed in (parts, *((part,) for part in parts)):
        assert words(viewed(window, name, parts={name: listed})).count(caveat) == 1


def test_a_finished_run_is_kept_across_tabs_options_and_scenes(window):
    load(window, GAME)
    panel = viewed(window, "trials")
    run = panel.result
    for other in ("learning-curves", "shattering"):
        viewed(window, other)
        assert viewed(window, "trials").result is run
    assert len(viewed(window, "trials", options={"trials": {"count": 60}}).result) == 60
    viewed(window, "trials")
    load(window, NINE)
    assert panel.result.scene.world == NINE.world
    load(window, GAME)
    assert panel.result is run
    assert "50 trials of 176 points" in words(panel)


def test_only_the_last_few_runs_are_kept_within_the_memory_limit():
    runs = FinishedRuns()
    for key in range(MOST_RUNS + 1):
        runs.keep(FinishedRun(key, None, 1))
        assert runs.find(0)
    assert not runs.find(1)
    runs.keep(FinishedRun("huge", None, MOST_BYTES + 1))
    assert (runs.find(0), runs.find("huge").key) == (None, "huge")
    array = np.zeros(100_000)
    assert size_in_bytes({"views": [array[:5], array[5:]]}) == pytest.approx(array.nbytes, rel=0.01)


def test_settings_live_in_the_view_and_do_not_leak(window):
    panel = opened(window, NINE, "trials", 40)
    panel.measure.setCurrentIndex(panel.measure.findData("gap"))
    panel.worst.click()
    panel.trial_size.box.setValue(12)
    assert window.document.view.options["trials"] == {"m": 12, "count": 40, "measure": "gap", "worst": True}
    panel.trial_size.follow.click()
    assert "m" not in window.document.view.options["trials"]
    window.document.set_view(View(panel="trials"))
    assert (panel.measure.currentData(), panel.worst.isChecked(), panel.count.value()) == ("auto", False, 5000)
    panel.count.setValue(40)
    window.document.edit("Draw", NINE.drawn(11))
    window.settle()
    assert (panel.result.m, panel.trial_size.box.value(), len(panel.result)) == (11, 11, 40)


def test_a_click_on_the_failures_or_anywhere_beyond_epsilon_shows_a_failed_sample(window):
    panel = opened(window, GAME.drawn(80), "trials", 200)
    seeds = set()
    for _ in range(2):
        QTest.mouseClick(panel.shares, LEFT, pos=panel.shares.places[0].track.center().toPoint())
        window.settle()
        seeds.add(window.document.scene.seed)
    panel.histogram.clicked.emit(0.1001)
    assert len(seeds) == 2
    for seed in {*seeds, window.document.scene.seed}:
        assert true_risk(GAME.world, GAME.drawn(80, seed).fit().hypothesis).value > 0.1


def test_trials_and_curves_show_empirical_risk_beside_true_risk(window):
    load(window, NOISY)
    panel = viewed(window, "trials")
    empirical, within, failed = (mark for mark in panel.histogram.marks if isinstance(mark, charts.Histogram))
    centers, width = (within.edges[:-1] + within.edges[1:]) / 2, np.diff(within.edges)[0]
    fits = [panel.result.replay(trial).fit() for trial in range(50)]
    risks = np.array([true_risk(NOISY.world, fit.hypothesis).value for fit in fits])
    mean = np.mean([fit.empirical_risk for fit in fits])
    assert (empirical.edges[:-1] + width / 2) @ empirical.heights / 50 == pytest.approx(mean)
    assert centers @ (within.heights + failed.heights) / 50 == pytest.approx(risks.mean(), abs=width / 2)
    assert failed.heights.sum() == (risks > 0.15 + 0.1).sum()

    panel = viewed(window, "learning-curves")
    header, first, *_, last = panel.table()
    mean = np.mean([panel.result.curves[0].runs[-1].replay(trial).fit().empirical_risk for trial in range(20)])
    assert (header[-1], first[-1], last[-1]) == ("mean_empirical_risk", 0, pytest.approx(mean))
    assert any(isinstance(mark, charts.Curve) and mark.y[-1] == last[-1] for mark in panel.chart.marks)


@pytest.mark.full_size
def test_the_rows_of_a_proof_keep_their_place_while_its_trials_run(window):
    panel = opened(window, NINE, "proofs")
    names = list(readings(panel.chain))
    for done in (0, 1):
        panel.present(replace(panel.result, runs=panel.result.runs[:done]))
        assert list(readings(panel.chain)) == names


def test_all_four_strips_are_on_the_canvas(window):
    panel = opened(window, GAME.with_sample(pacgui.Sample([(0.26, 0.26)], [1])), "proofs")
    assert sketches(window, panel) == ["strip with a point", "empty strip"] * 2


def test_the_fixed_hypothesis_has_a_boundary_to_draw(window):
    world = msgspec.structs.replace(PRESETS["threshold"].world, noise=0.5)
    load(window, pacgui.Scene(hypothesis_class=pacgui.hypothesis_class("polynomial-1d", degree=1), world=world))
    panel = viewed(window, "fixed-or-selected")
    assert set(panel.result.fixed.predict([(0, 0), (1, 0)])) == {-1, 1}
    assert sketches(window, panel) == ["fixed hypothesis"]


def test_chances_and_small_risks_have_one_format():
    texts = [limit_bar("", chance).reading for chance in (0.046, 6.67, 7.7e15, math.inf)]
    assert texts == ["4.6%", "vacuous (6.67 ≥ 1)", "vacuous (7.7×10¹⁵ ≥ 1)", "vacuous"]
    assert [decimal(risk) for risk in (0, 0.0493, 4.93e-5)] == ["0", "0.0493", "4.9×10⁻⁵"]
