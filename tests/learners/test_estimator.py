import threading

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.tree import ExtraTreeClassifier

import pacgui
from pacgui.files.scene_file import read_saved_scene
from pacgui.geometry.regions import HalfPlane
from pacgui.learners import ERM
from pacgui.learners.base import LearnerError
from pacgui.work import Stop, Stopped
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.learners.cases import NOISY, NearestMean, scene_of

SAMPLE = NOISY.draw(30, 1)


def estimator(**methods):
    return type("Mine", (NearestMean,), methods)()


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"fit": lambda *_: 1 / 0}, "Mine failed to fit 30 points, with ZeroDivisionError: division by zero"),
        ({"predict": lambda *_: {}["w"]}, "Mine failed in predict, with KeyError: 'w'"),
        ({"predict": lambda _, x: np.zeros(len(x), int)}, r"Mine predicted 0, but it was fitted to the labels \+1 and"),
        ({"predict": lambda _, x: ["cat"] * len(x)}, "Mine predicted 'cat'"),
        ({"predict": lambda _, x: np.full(len(x), np.nan)}, "Mine predicted nan"),
        ({"predict": lambda _, x: x}, r"Mine predicted an array of shape \(30, 2\) for 30 points"),
        ({"predict": lambda *_: None}, "Mine predicted None for 30 points"),
    ],
)
def test_a_faulty_estimator_is_named_with_its_fault(methods, message):
    with pytest.raises(LearnerError, match=message):
        pacgui.learner(estimator(**methods)).run(SAMPLE)


def test_the_users_object_and_the_sample_stay_as_they_were():
    def fit(self, points, labels):
        points -= 1
        NearestMean.fit(self, points + 1, labels)

    mine = estimator(fit=fit)
    assert pacgui.learner(mine).run(SAMPLE).mistakes == pacgui.learner(NearestMean()).run(SAMPLE).mistakes
    assert vars(mine) == {}


def test_one_label_gives_a_constant_only_if_the_estimator_refuses_it():
    positives = SAMPLE.subset(SAMPLE.positive)
    assert pacgui.learner(LogisticRegression()).run(positives).description == "+ everywhere"
    assert pacgui.learner(estimator(predict=lambda _, x: -np.ones(len(x)))).run(positives).empirical_risk == 1


def test_a_random_estimator_follows_the_seed():
    learner, probes = pacgui.learner(ExtraTreeClassifier()), NOISY.draw(300, 2).points
    first, again, other = (learner.run(SAMPLE, seed=seed).hypothesis.predict(probes).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_a_stop_does_not_wait_for_the_fit():
    stop, release = Stop(), threading.Event()
    with pytest.raises(Stopped):
        pacgui.learner(estimator(fit=lambda *_: (stop.request(), release.wait()))).run(SAMPLE, stop=stop)
    release.set()


@pytest.mark.parametrize("preset", PRESETS)
def test_an_estimated_risk_is_within_its_stated_error(preset):
    world = PRESETS[preset].world
    for a, b, c in np.random.default_rng(0).normal(size=(3, 3)).tolist():
        line = HalfPlane(a, b, c / 2)
        run = pacgui.learner(estimator(predict=lambda _, x, line=line: line.predict(x))).run(SAMPLE)
        risk = true_risk(world, run.hypothesis, points=8192)
        assert abs(risk.value - true_risk(world, line).value) <= risk.error < 0.01


def test_a_scene_file_keeps_all_but_the_estimator_and_says_so(tmp_path):
    scene, path = scene_of("own").drawn(20).split(0.25), tmp_path / "own.pacgui"
    with pytest.warns(UserWarning, match="ERM in place of the learner NearestMean"):
        pacgui.write_scene(scene, path)
    with pytest.warns(UserWarning, match="ERM in place of the learner NearestMean"):
        assert pacgui.read_scene(path) == scene.with_learner(ERM)
    assert read_saved_scene(path).unsaved_learner == "NearestMean"
