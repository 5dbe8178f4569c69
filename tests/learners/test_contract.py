"""What every learner promises."""

import json
import pickle

import numpy as np
import pytest

import pacgui
from pacgui import Sample, Scene
from pacgui.experiments.batch_fits import learn_each
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.geometry.points import Box
from pacgui.learners import LEARNERS
from pacgui.work import DEFAULT_WORK, Stop, Stopped
from pacgui.worlds.risk import true_risk
from tests.learners.cases import CASES, NOISY, NearestMean, is_inside, scene_of

SAMPLES = {
    "no points": Sample(),
    "one point": Sample([(0.5, 0.5)], [1]),
    "only +": Sample([(0.2, 0.3), (0.6, 0.1), (0.7, 0.7)], [1, 1, 1]),
    "only −": Sample([(0.25, 0.3), (0.65, 0.1), (0.75, 0.7)], [-1, -1, -1]),
    "repeated": Sample([(0.15, 0.2)] * 3 + [(0.8, 0.7)] * 3, [-1] * 3 + [1] * 3),
    "contradictory": Sample([(0.5, 0.5)] * 4, [1, -1, 1, -1]),
    "far away": Sample(np.array([(0, 0), (1, 0), (3, 1), (4, 2)]) + 1e9, [-1, -1, 1, 1]),
    "noisy": NOISY.draw(30, 1),
}
each_learner = pytest.mark.parametrize("case", CASES)


def test_every_learner_is_among_the_cases():
    assert {scene_of(case).learner.name for case in CASES} == {*LEARNERS, "estimator"}


@each_learner
def test_a_run_agrees_with_its_hypothesis_its_facts_and_itself(case):
    for name, sample in SAMPLES.items():
        if name == "far away" and case == "svm-polynomial":
            continue  # it refuses such coordinates
        scene = scene_of(case).with_sample(sample)
        run, best = scene.run(), scene.fit()
        assert run.wrong.tolist() == (run.hypothesis.predict(sample.points) != sample.labels).tolist(), name
        assert run.wrong.tolist() == scene.run().wrong.tolist(), name
        assert run.description in repr(run)
        assert isinstance(run.remark, str)
        json.dumps(run.numbers())
        run.hypothesis.outline(Box(0, 1, 0, 1))
        if name in ("one point", "only +", "only −", "repeated") and not best.mistakes:
            assert run.mistakes == 0, name
        if scene.facts.is_in_class:
            assert run.hypothesis in scene.hypothesis_class, name
            assert run.mistakes >= best.unavoidable, name
        if scene.facts.is_exact_minimizer or (scene.facts.is_consistent and not best.mistakes):
            assert run.mistakes == best.mistakes, name
        assert scene.learner.has_steps or not run.steps
        if run.steps:
            assert run.steps[0].description.endswith(".")
            final = run.steps[getattr(run, "kept", 0) - 1].hypothesis
            assert sample.mistakes_of(final).tolist() == run.wrong.tolist(), name


@each_learner
def test_the_outline_and_the_true_risk_are_those_of_the_predictions(case):
    run, fresh = scene_of(case).drawn(40).run(), NOISY.draw(40_000, 99)
    risk = true_risk(NOISY, run.hypothesis, points=8192)
    assert risk.value == pytest.approx(fresh.mistakes_of(run.hypothesis).mean(), abs=0.009)  # 4 standard errors
    assert risk.exact == (case not in ("svm-polynomial", "svm-gaussian", "3-nn", "boosted-lines", "own"))
    points = fresh.points[:1500]
    drawn = is_inside(run.hypothesis.outline(Box(0, 1, 0, 1)), points)
    assert (drawn != run.hypothesis.contains(points)).mean() < 0.004


@each_learner
def test_a_batch_is_its_runs(case):
    scene, seeds = scene_of(case), [5, 6, 7]
    samples, probes = NOISY.draw_many(12, seeds), NOISY.draw(100, 0).points
    runs = [scene.drawn(12, seed).run() for seed in seeds]
    for run, outcome in zip(runs, learn_each(scene, *samples, seeds, False, Stop(), DEFAULT_WORK), strict=True):
        assert outcome.mistakes == run.mistakes
        assert np.array_equal(outcome.hypothesis.contains(probes), run.hypothesis.contains(probes))
    batch = scene.learner.run_batch(*samples, scene.hypothesis_class, "balanced", seeds, Stop())
    assert (batch is not None) == (scene.learner.name == "perceptron")
    assert batch is None or batch.steps.tolist() == [len(run.steps) for run in runs]


@each_learner
def test_a_stopped_run_gives_no_answer(case):
    stop = Stop()
    stop.request()
    with pytest.raises(Stopped):
        scene_of(case).drawn(20).run(stop)


@pytest.mark.parametrize("case", sorted(CASES.keys() - {"own"}))
def test_a_built_in_learner_is_plain_data(case):
    scene = scene_of(case).drawn(5)
    assert decode_scene(encode_scene(SavedScene(scene))).scene == scene
    assert pickle.loads(pickle.dumps(scene.learner)) == eval(repr(scene.learner), {"learner": pacgui.learner})


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ("knn", {}, "no learner 'knn'; choose from erm, perceptron, svm, nearest-neighbors, adaboost, halving"),
        ("svm", {"kernel": "rbf"}, "kernel must be one of linear, polynomial, gaussian, not 'rbf'"),
        ("svm", {"c": 1}, "svm has no option 'c'; its options are kernel, C, degree, gamma"),
        ("nearest-neighbors", {"k": 0}, "k must be a whole number from 1 to 999, not 0"),
        (NearestMean, {}, r"not its class: pass NearestMean\(\)"),
        (NearestMean(), {"k": 1}, "give 'k' to NearestMean itself"),
        (3, {}, "3 has no fit or predict"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        pacgui.learner(arguments, **options)


def test_a_scene_takes_only_a_learner():
    with pytest.raises(ValueError, match=r"the learner must be one from learner\(name\), not 'svm'"):
        Scene(learner="svm")
