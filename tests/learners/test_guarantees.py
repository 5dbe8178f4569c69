"""A bound speaks of a learner only if the learner has the facts that its proof needs."""

import json
from dataclasses import replace

import pytest

import pacgui
from pacgui import cli
from pacgui.experiments.guarantees import guarantees, planned_bounds
from pacgui.report import report
from pacgui.theory.bounds import error_bound
from pacgui.theory.rademacher import rademacher
from tests.learners.cases import CASES, CLEAN, scene_of

IN_CLASS = {"erm", "perceptron", "random-perceptron", "svm", "svm-polynomial"}


def judged(scene, complexity=None):
    return guarantees(scene, scene.fit(), complexity, run=scene.run())


def valued(found):
    return {name for name, each in found.standings.items() if each.value is not None}


@pytest.mark.parametrize("case", CASES)
def test_15_each_learner_gets_only_the_bounds_that_are_proven_for_it(case):
    scene = scene_of(case, CLEAN).drawn(12).with_test(CLEAN.draw(50, 7))
    run, found = scene.run(), judged(scene, rademacher(scene.hypothesis_class, scene.sample.points, draws=2))
    expected = {"test-set"}
    if case in IN_CLASS:
        expected |= {"vc", "growth", "vc-inequality", "rademacher"} | (set() if run.mistakes else {"vc-realizable"})
    if case == "erm":
        expected |= {"vc-excess", "vc-excess-direct"}
    assert valued(found) == expected
    mistakes = int(scene.test.mistakes_of(run.hypothesis).sum())
    assert found.standings["test-set"].value == error_bound("test-set", 50, 0.05, mistakes=mistakes)

    planned = {each.quantity for each in planned_bounds(scene, realizable=True, exact=True)}
    assert planned == ({"gap", "|gap|"} if case in IN_CLASS else set()) | (
        {"risk", "excess"} if case == "erm" else set()
    )
    assert (found.standings["vc-realizable"].size is not None) == (case == "erm")
    assert ("only a test set" in found.headline) == (case not in IN_CLASS)


@pytest.mark.parametrize("case", sorted(IN_CLASS - {"erm"}))
@pytest.mark.parametrize("name", ["rectangle", "stump", "grid-rectangle", "threshold"])
def test_15_a_class_that_does_not_hold_the_answer_bounds_nothing(case, name):
    assert not valued(judged(scene_of(case).drawn(12).with_class(pacgui.hypothesis_class(name))))


def test_15_a_polynomial_kernel_needs_a_class_of_its_degree():
    scene = replace(scene_of("svm-polynomial"), learner=pacgui.learner("svm", kernel="polynomial", degree=3)).drawn(12)
    assert (valued(judged(scene)), "vc" in valued(judged(scene.with_learner(scene.learner)))) == (set(), True)


def test_15_the_erm_does_not_stand_in_for_the_learner():
    scene = scene_of("erm", CLEAN).drawn(60).with_test(CLEAN.draw(50, 7))
    capped = scene.with_learner(pacgui.learner("perceptron", updates=2))
    assert (scene.fit().mistakes, capped.run().mistakes > 0) == (0, True)
    assert "vc-realizable" not in valued(judged(capped))
    assert not {"vc-realizable", "test-set"} & valued(guarantees(capped, capped.fit()))


def test_15_a_learner_that_beats_the_class_does_not_lower_its_least_risk():
    scene = scene_of("1-nn", CLEAN).drawn(300).with_class(pacgui.hypothesis_class("threshold"))
    numbers = report(scene)
    assert numbers["world"]["true_risk"] < numbers["world"]["least_risk"] == pytest.approx(0.125)
    assert (numbers["world"]["estimation_error"], numbers["exact"], numbers["region"]) == (None, False, None)


def test_the_limits_of_nearest_neighbors_do_not_give_a_hidden_world_away():
    scene = scene_of("1-nn").drawn(5)
    assert report(scene)["learner"]["cover_hart"]["limit"] == 0.18
    assert "cover_hart" not in report(replace(scene, hidden=True))["learner"]


@pytest.mark.parametrize(
    ("words", "class_name", "options", "mistakes"),
    [
        ("--learner perceptron", "half-plane", {"updates": 10_000, "order": "cyclic"}, 1),
        ("--learner nearest-neighbors --k 3", "half-plane", {"k": 3}, 4),
        ("--learner adaboost --class stump --learner-option rounds=2", "stump", {"rounds": 2}, 2),
        ("--learner svm --learner-option kernel=polynomial --degree 3", "polynomial", {"degree": 3}, 0),
    ],
)
def test_the_report_speaks_of_the_chosen_learner(capsys, words, class_name, options, mistakes):
    assert cli.main(["report", "--example", "xor", *words.split()]) == 0
    numbers = json.loads(capsys.readouterr().out)
    assert (numbers["class"], numbers["mistakes"]) == (class_name, mistakes)
    assert numbers["learner"]["options"].items() >= options.items()
