"""Ways to show a guarantee that does not hold. The product must take none of them.

Those that need another learner than ERM are in tests/learners/test_guarantees.py.
"""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

import pacgui
from pacgui.classes.base import Fit
from pacgui.experiments.curves import learning_curves
from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.guarantees import guarantees, planned_bounds
from pacgui.experiments.proofs import finite_proof
from pacgui.geometry.points import Box
from pacgui.report import report
from pacgui.theory.rademacher import Complexity
from pacgui.worlds import Atom, Atoms, World
from pacgui.worlds.optimum import least_risk
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.ui.driver import load

H = pacgui.hypothesis_class
GAME = pacgui.example("rectangle-game")
NOISY = GAME.with_world(World(GAME.world.distribution, GAME.world.target, noise=0.2))
FIRST = np.array([0])


def judged(scene):
    return guarantees(scene, scene.fit())


def shown(window, scene, name):
    load(window, scene)
    panel = window.workspaces.reveal(name)
    window.settle()
    return panel, " ".join(label.text() for label in panel.findChildren(QLabel) if label.isVisible())


@pytest.mark.parametrize(
    "scene",
    [
        GAME.with_sample(GAME.sample.added(pacgui.Sample([(0.5, 0.5)], [1]))),
        GAME.with_sample(GAME.sample.moved(FIRST, np.array([(0.9, 0.9)]))),
        GAME.with_sample(GAME.sample.flipped(FIRST)),
        GAME.with_sample(GAME.sample.removed(FIRST)),
        NOISY,
    ],
)
def test_1_only_an_untouched_draw_counts_as_iid(scene):
    found = judged(scene)
    assert "not sampled from this world" in found.caption
    assert [name for name, each in found.standings.items() if each.value is not None] == []
    assert found.standings["vc"].size == judged(GAME).standings["vc"].size
    assert "if these points were drawn i.i.d." in judged(scene.with_world(None)).caption
    assert "if these points" not in judged(GAME).caption


def test_1_no_panel_bounds_points_that_another_world_drew(window):
    drawn = pacgui.example("three-intervals")
    shifted = drawn.with_world(PRESETS["two-bells"].world)
    for name in ("bounds", "srm", "mdl"):
        assert "≤" in shown(window, drawn, name)[1]
        words = shown(window, shifted, name)[1]
        assert "not sampled from this world" in words
        assert "≤" not in words
    assert "estimation" not in window.world.readout.bar.accessibleDescription()
    assert report(shifted)["world"]["estimation_error"] is None


@pytest.mark.parametrize("seed", [None, 7])
def test_1_a_split_of_a_draw_is_still_a_draw(seed):
    split = GAME.split(0.3, seed).split(0.4)
    assert all(judged(split).standings[name].value is not None for name in ("vc", "test-set"))
    assert split.without_test() == GAME
    assert split.one_more().without_test() == GAME.one_more()
    moved = split.with_world(NOISY.world)
    assert all(judged(moved).standings[name].value is None for name in ("vc", "test-set"))


def test_1_a_drawn_sample_does_not_vouch_for_a_test_set():
    clicked = pacgui.Sample([(0.5, 0.5)] * 100, [1] * 100)
    assert judged(GAME.with_test(clicked)).caption.endswith("if the test points were drawn i.i.d. from this world too.")


def test_2_a_bound_on_the_gap_is_not_tested_on_the_excess():
    """Two constant hypotheses: at the size that finite-one-sided asks for, the excess fails more often than δ."""
    coin = World(Atoms((Atom(1.5, weight=0.55005), Atom(1.5, weight=0.44995, label=-1))))
    scene = pacgui.Scene(hypothesis_class=H("grid-threshold", step=1, count=2), world=coin)
    assert judged(scene).standings["finite-one-sided"].size == 185
    run = pacgui.trials(scene, m=185, count=20_000, worst=True)
    excess = run.failures("excess")
    assert 0.05 < excess.low < 0.086 < excess.high
    assert "finite-one-sided" not in run.promises("excess")
    assert min(run.promises("excess").values()) > excess.high
    assert run.failures("gap").high < run.promises("gap")["finite-one-sided"] <= 0.05
    assert judged(scene.drawn(185)).standings["finite-one-sided"].value_text.startswith("gap ≤")


def test_3_realizable_bounds_are_off_without_their_conditions():
    with_mistakes = judged(NOISY.drawn(200)).standings
    for name in ("vc-realizable", "rectangle-strips"):
        assert (with_mistakes[name].applies, with_mistakes[name].reason) == (False, "This world is not realizable.")
    lucky = judged(next(s for seed in range(99) if not (s := NOISY.drawn(5, seed)).fit().mistakes)).standings
    assert lucky["vc-realizable"].value is not None
    assert (lucky["vc-realizable"].size, lucky["rectangle-strips"].applies) == (None, False)
    spoiled = judged(GAME.with_sample(GAME.sample.added(pacgui.Sample([(0.5, 0.5)], [-1])))).standings
    assert (spoiled["vc-realizable"].value, spoiled["vc-realizable"].size) == (None, 2461)
    assert (
        judged(replace(GAME, tie_rule="balanced")).standings["rectangle-strips"].reason == "It needs the tightest fit."
    )
    unknown = judged(GAME.with_world(None)).standings["rectangle-strips"]
    assert unknown.size_text.endswith("if realizable")
    assert unknown.value_text.endswith("if realizable")
    assert not pacgui.trials(NOISY, m=20, count=5).promises("risk")


def test_4_the_class_is_fixed_first_and_no_grid_follows_the_view_or_the_data(window):
    scene = pacgui.example("691-points")
    panel, words = shown(window, scene, "bounds")
    assert "for a class, m and δ fixed before drawing" in words
    window.canvas.camera.frame(Box(5, 6, 5, 6).corners)
    window.document.edit_sample("Move", scene.sample.moved(FIRST, np.array([(40.0, 0.0)])))
    window.settle()
    assert "N = 100" in panel.found.standings["finite-uniform"].numbers
    assert window.document.scene.hypothesis_class.grid.tolist() == [i / 100 for i in range(1, 101)]
    assert not panel.found.standings["srm"].applies


def test_5_the_least_size_is_taken_among_data_independent_bounds_on_one_quantity():
    scene = replace(pacgui.example("691-points"), epsilon=0.9).with_test(GAME.sample)
    found = guarantees(scene, scene.fit(), pacgui.rademacher(scene.hypothesis_class, scene.sample.points, draws=5))
    assert found.standings["finite-one-sided"].size < found.headline_bound.size == math.ceil(math.log(1000) / 0.9)
    assert found.headline_bound.bound.quantity == "risk"
    for name in ("rademacher", "test-set"):
        assert found.standings[name].value is not None
        assert found.standings[name].size is None
        assert name not in [bound.name for bound in planned_bounds(scene, True, True)]


def test_6_curves_say_that_they_hold_for_each_m_on_its_own(window):
    panel, _ = shown(window, GAME, "bounds")
    assert panel.caveat.isVisible()
    assert "holds for one m at a time" in panel.caveat.text()
    window.document.change_view(options={"learning-curves": {"count": 20, "largest": 30}})
    assert "whose size is chosen before it is drawn" in shown(window, GAME, "learning-curves")[1]


def test_7_an_unproven_fit_keeps_gap_bounds_and_nothing_else():
    scene = NOISY.drawn(300)
    proven = scene.fit()
    doubtful = Complexity(300, False, False, np.array([40, 44]), np.array([40, 50]))
    found = guarantees(scene, Fit(proven.hypothesis, proven.wrong, proven.mistakes - 1), doubtful).standings
    assert found["vc"].value == judged(scene).standings["vc"].value
    assert found["vc-excess"].value is None
    assert judged(scene).standings["vc-excess"].value is not None
    assert not found["rademacher"].applies
    run = pacgui.trials(scene, m=20, count=5)
    one_unproven = replace(run, exact=np.arange(5) > 0)
    assert "vc-excess" in run.promises("excess")
    assert not one_unproven.promises("excess")
    assert one_unproven.promises("gap") == run.promises("gap")


def test_8_a_count_on_these_points_never_stands_for_the_growth_function():
    collinear = pacgui.Scene(pacgui.Sample([(i, i) for i in range(12)], [1] * 12), H("half-plane"))
    assert pacgui.shatter(collinear.hypothesis_class, collinear.sample.points).count == 24
    growth = judged(collinear).standings["growth"]
    assert growth.value == pytest.approx(math.sqrt(2 * math.log(134) / 12) + math.sqrt(math.log(20) / 24))


def test_9_a_bound_that_says_nothing_keeps_its_value_and_is_called_vacuous():
    assert judged(GAME.drawn(1000)).standings["vc-excess"].value_text == "excess ≤ 1.37, vacuous"
    assert judged(GAME.drawn(1000)).standings["vc"].value_text == "gap ≤ 0.267"
    crowded = NOISY.drawn(45, seed=3)
    vc = judged(crowded).standings["vc"]
    assert vc.value < 1 <= vc.value + crowded.fit().empirical_risk
    assert vc.is_vacuous
    strict = judged(replace(GAME, epsilon=0.01, delta=0.01))
    assert strict.standings["lower-realizable"].size_text == "each learner’s worst world needs 10 points"
    assert strict.headline_bound.bound.name == "rectangle-strips"


def test_10_frequencies_come_with_intervals(window):
    shares = [Frequency.of(row) for row in np.random.default_rng(1).random((1000, 200)) < 0.05]
    assert np.mean([share.value > 0.05 for share in shares]) == pytest.approx(0.42, abs=0.05)
    assert np.mean([share.low > 0.05 for share in shares]) < 0.035
    panel, _ = shown(window, GAME, "trials")
    assert f"in 0% (0% to {100 * (1 - 0.025 ** (1 / 5000)):.2g}%)" in panel.headline.text()


def test_11_true_risk_comes_from_the_law_of_the_sample_with_its_noise():
    run = pacgui.trials(NOISY, m=60, count=20)
    for trial in range(len(run)):
        box = run.replay(trial).fit().hypothesis.box
        shared = max(min(box.right, 0.75) - max(box.left, 0.25), 0) * max(min(box.top, 0.75) - max(box.bottom, 0.25), 0)
        assert run.true_risks[trial] == pytest.approx(0.2 + 0.6 * (box.width * box.height + 0.25 - 2 * shared))
    tails = pacgui.trials(pacgui.Scene(hypothesis_class=H("memorizer"), world=PRESETS["two-clouds"].world), 5, 3)
    assert tails.true_risks == pytest.approx(0.5, abs=1e-9)  # the mass beyond any view counts too


def test_12_a_risk_of_exactly_epsilon_is_not_bad():
    scene = pacgui.example("691-points")
    proof = finite_proof(scene)
    assert proof.boxes[~proof.bad, 0].tolist() == [0.19, 0.2, 0.21]
    run = pacgui.trials(scene, m=200, count=500, worst=True)
    assert (run.true_risks == 0.01).sum() > 50
    for quantity in ("risk", "gap", "excess"):
        assert run.failures(quantity).hits == (run.true_risks > 0.015).sum()


def test_13_confidence_is_over_samples_and_not_about_this_hypothesis(window):
    assert "holds for 95% of samples" in shown(window, GAME, "bounds")[1]
    assert "not the chance that any one fit is good" in shown(window, GAME, "trials")[1]
    assert "all but a share 1e-20 of samples" in judged(replace(GAME, delta=1e-20)).caption


def test_the_memorizer_is_a_bad_erm_over_all_labelings():
    scene = pacgui.example("memorizer")
    world = report(scene)["world"]
    assert (world["least_risk"], world["approximation_error"]) == (0, 0)
    assert world["estimation_error"] == pytest.approx(0.09 * math.pi)  # the area of the target
    assert pacgui.trials(scene, count=20).failures("excess").value == 1
    assert list(learning_curves(scene, 20, count=20))[-1][0].sufficed(0.1, 0.05).m is None
    for name, bayes in (("two-bells", 0.02275), ("noisy-circle", 0.1), ("atoms", 0)):
        assert least_risk(PRESETS[name].world, H("memorizer")).risk == pytest.approx(bayes, abs=1e-5)


def test_true_risk_counts_the_lattice_points_that_the_memorizer_holds():
    scene = pacgui.Scene(hypothesis_class=H("memorizer"), world=PRESETS["threshold"].world).drawn(100_000)
    held = len(np.unique(scene.sample.points[scene.sample.positive, 0]))
    risk = true_risk(scene.world, scene.fit().hypothesis).value
    assert risk == pytest.approx(0.8 - held * 1e-7, abs=2e-7)


def test_a_learning_curve_asks_for_the_size_of_the_direct_argument():
    scene = pacgui.Scene(hypothesis_class=H("circle"), world=PRESETS["noisy-circle"].world)
    curve, _ = next(learning_curves(scene, 1, count=5))
    assert list(curve.sizes_asked(0.1, 0.05).values()) == [10_242]


def test_the_lower_bounds_hold_for_an_infinite_vc_dimension():
    lower = judged(replace(GAME.with_class(H("convex")), epsilon=0.01, delta=0.01)).standings["lower-realizable"]
    assert (lower.applies, lower.size_text) == (True, "no number of points is enough for all worlds")


def test_the_headline_names_its_assumption_and_its_theorem():
    opening = pacgui.example("which-shape")
    circles, triangles = judged(opening), judged(opening.with_class(H("triangle")))
    assert circles.headline.startswith("In any world, 6,807 points")
    assert triangles.headline.startswith("If the world is realizable, 4,146 points")
    assert ("Growth function" in circles.condition, "Realizable VC bound (Blumer)" in triangles.condition) == (
        True,
        True,
    )


def test_a_test_set_from_a_file_bounds_nothing_once_the_world_has_changed():
    tested = GAME.with_test(GAME.world.draw(200, 9))
    assert judged(tested).standings["test-set"].value is not None
    assert judged(tested.with_world(NOISY.world)).standings["test-set"].value is None
