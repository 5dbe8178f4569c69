from itertools import combinations_with_replacement, product

import numpy as np
import pytest

import pacgui
from pacgui import Sample
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Rectangle
from pacgui.learners.base import LearnerError
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk

H, HALVING = pacgui.hypothesis_class, pacgui.learner("halving")


def test_the_best_adversary_gets_three_mistakes_from_nine_thresholds():
    def most(x, labels):
        run = HALVING.run(Sample(x, labels))
        moves = [
            (at, 1 if minus > plus else -1)
            for at in np.arange(0.05, 1, 0.1)
            for plus, minus in [run.votes(at)]
            if plus and minus
        ]
        return max([run.online_mistakes, *(most([*x, at], [*labels, label]) for at, label in moves)])

    assert most([], []) == 3 < HALVING.run(Sample()).bound


def test_each_turn_is_the_vote_of_the_rectangles_that_are_left():
    spans = list(combinations_with_replacement(range(4), 2))
    members = [Rectangle(*across, *upward) for across, upward in product(spans, spans)]
    random = np.random.default_rng(0)
    for target in random.choice(members, 8):
        points = random.integers(-1, 8, (12, 2)) / 2
        sample, left = Sample(points, target.predict(points)), np.array([each.predict(points) for each in members])
        run = HALVING.run(sample, hypothesis_class=H("grid-rectangle", step=1, count=3))
        for step, label in zip(run.steps, sample.labels, strict=True):
            assert step.prediction == (1 if left[:, step.row].sum() >= 0 else -1)
            left = left[left[:, step.row] == label]
            assert step.size == len(left)
            assert np.array_equal(step.hypothesis.contains(points), left.sum(axis=0) >= 0)
        assert run.online_mistakes == sum(step.is_mistake for step in run.steps) <= np.log2(100)
        assert list(target.box) in run.voters(len(sample)).tolist()


def test_a_label_that_no_hypothesis_gives_ends_the_game():
    run = HALVING.run(Sample([0.35, 0.65, 0.15], [1, -1, 1]))
    assert run.sizes.tolist() == [9, 3, 0]
    assert run.steps[0].description == "At point A it says −, by 6 to 3, and is wrong. That leaves 3 hypotheses."
    assert (run.online_mistakes, "point B" in run.remark) == (1, True)


def test_it_needs_a_finite_class_and_a_scene_gives_it_one():
    with pytest.raises(LearnerError, match=r"needs a finite class.* not circle"):
        HALVING.run(Sample(), hypothesis_class=H("circle"))
    assert pacgui.Scene().with_learner(HALVING).run().class_size == 66**2


@pytest.mark.parametrize("place", [0, 0.5])
def test_a_vote_that_is_positive_only_on_grid_lines_has_no_area(place):
    around = [(place + dx, place + dy) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)]
    sample = Sample([(place, place), *around], [1, -1, -1, -1, -1])
    H = pacgui.hypothesis_class("grid-rectangle", step=0.25, count=4)
    vote = pacgui.learner("halving").run(sample, hypothesis_class=H).hypothesis
    assert true_risk(PRESETS["rectangle"].world, vote).value == 0.25  # the target's area
    assert not len(vote.outline(Box(0, 1, 0, 1)))
