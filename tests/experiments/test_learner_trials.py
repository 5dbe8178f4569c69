"""Trials and learning curves of learners other than ERM, and with a new target in each trial."""

import math
from dataclasses import replace

import msgspec
import numpy as np
import pytest

import pacgui
from pacgui.experiments.curves import compared_curves, learning_curves
from pacgui.experiments.targets import with_new_targets, without_target
from pacgui.geometry.regions import Empty
from pacgui.learners import LEARNERS
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from pacgui.worlds.world import Target
from tests.experiments.test_trials import H, assert_mean, scene_of

LINES = scene_of("half-plane", H("half-plane"))


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("new_targets", [False, True])
def test_a_trial_of_any_learner_replays_within_its_stated_error(name, new_targets):
    scene = replace(LINES, world=msgspec.structs.replace(LINES.world, noise=0.05))
    run = pacgui.trials(scene, learner=pacgui.learner(name), m=20, count=2, new_targets=new_targets)
    for trial in range(len(run)):
        again = run.replay(trial)
        found = again.run()
        risk = true_risk(again.world, found.hypothesis, 16_384)
        assert (again.origin, again.learner.name) == ("drawn", name)
        assert run.empirical_risks[trial] == found.empirical_risk
        assert run.true_risks[trial] == pytest.approx(risk.value, abs=run.errors[trial] + risk.error + 2e-12)


def test_the_scenes_learner_is_the_default_and_gets_only_the_bounds_that_it_has_earned():
    run = pacgui.trials(LINES.with_learner(pacgui.learner("perceptron")), m=100, count=20)
    assert np.array_equal(run.true_risks, pacgui.trials(LINES, learner="perceptron", m=100, count=20).true_risks)
    assert run.promises("gap")
    assert not run.promises("risk")
    assert not run.promises("excess")


def test_a_learner_that_may_leave_the_class_has_no_bounds_and_no_excess():
    run = pacgui.trials(replace(LINES, learner=pacgui.learner("perceptron"), hypothesis_class=H("circle")), 100, 5)
    assert not any(run.promises(quantity) for quantity in ("risk", "gap", "|gap|", "excess"))
    with pytest.raises(ValueError, match="may leave the class"):
        run.values("excess")


def test_new_lines_give_the_perceptron_the_risks_of_the_textbook_exercise():
    """Learning From Data's first homework: about 0.1 with 10 points, and about 0.01 with 100."""
    learner = pacgui.learner("perceptron", order="random")
    for m, low, high in ((10, 0.09, 0.13), (100, 0.011, 0.016)):
        assert low < pacgui.trials(LINES, m, 300, learner=learner, new_targets=True).true_risks.mean() < high


def test_new_thresholds_have_their_closed_form():
    """The target is as likely to be in any place among the m points, so the gap to its right has mean 1/(m + 2)."""
    run = pacgui.trials(scene_of("threshold", H("threshold"), tie_rule="tightest"), 3, 1000, new_targets=True)
    assert_mean(run.true_risks, 1 / 5)
    assert "threshold-tightest" in run.promises()


def test_new_targets_from_another_class_leave_no_excess_and_no_realizable_bound():
    run = pacgui.trials(scene_of("circle", H("rectangle")), 200, 3, new_targets=True)
    assert (run.has_excess, run.promises("risk"), run.promises("excess")) == (False, {}, {})
    assert run.promises("gap")


@pytest.mark.parametrize("name", ["circle", "rectangle", "stump", "centered-circle", "grid-rectangle", "intervals"])
def test_new_targets_are_members_that_depend_on_the_class_and_not_on_the_old_target(name):
    world = msgspec.structs.replace(PRESETS["circle"].world, target=Target(H(name).icon, H(name)))
    worlds = with_new_targets(world, range(12))
    targets = {each.target.hypothesis for each in worlds} - {Empty()}
    assert len(targets) > 5
    assert all(target in H(name) for target in targets)
    assert worlds == with_new_targets(without_target(worlds[3]), range(12))


def test_one_neighbor_ends_between_the_bayes_error_and_twice_that():
    scene = scene_of("three-intervals", H("intervals"))  # with 10% flips, the limit is 2 · 0.1 · 0.9
    *_, (curve, _) = learning_curves(scene, 2000, 5, learner="nearest-neighbors", work=1e9)
    assert curve.limit_range == (0.1, 0.2)
    assert curve.means[-1] == pytest.approx(0.18, abs=0.012)
    assert curve.sizes_asked(0.1, 0.05) == {}
    *_, (curve, _) = learning_curves(scene, 1, 1)
    assert curve.limit_range is None


def test_an_estimator_takes_trials_and_its_estimated_risks_state_their_error():
    from sklearn.naive_bayes import GaussianNB

    run = pacgui.trials(scene_of("two-clouds", H("circle")), learner=GaussianNB(), m=500, count=3)
    bayes = math.erfc(math.hypot(0.28, 0.24) / 2 / 0.13 / math.sqrt(2)) / 2
    assert run.least.risk == pytest.approx(bayes)
    assert ((run.errors > 0) & (run.errors < 0.02)).all()
    assert run.true_risks == pytest.approx(bayes, abs=0.01)


def test_two_learners_learn_from_the_same_samples():
    *_, ((first, second), done) = compared_curves(LINES, ["perceptron", "erm"], 10, count=5)
    assert (done, first.scene.learner.name, second.scene.learner.name) == (1, "perceptron", "erm")
    assert first.runs[-1].replay(3).sample == second.runs[-1].replay(3).sample
    assert first.means[-1] != second.means[-1]
