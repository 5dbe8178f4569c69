import numpy as np
import pytest

import pacgui
from pacgui.experiments.no_free_lunch import LEARNERS, average_risk, circle_points, hard_target, play, world_of
from pacgui.geometry.regions import PointSet
from pacgui.worlds.risk import true_risk


def test_the_formula_at_ten_draws():
    assert average_risk(10) == pytest.approx(0.299368, abs=5e-7)


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_keeps_what_it_saw_and_averages_the_formula(learner):
    lunches = play(learner, 10, trials=20_000)
    assert np.array_equal(lunches.answers[lunches.seen], lunches.targets[lunches.seen])
    assert np.all(np.abs(lunches.answers) == 1)
    assert lunches.mean == pytest.approx(0.299368, abs=0.003)


@pytest.mark.parametrize("m", [2, 10, 40])
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_has_a_target_that_defeats_it(learner, m):
    lunches = play(learner, m, target=hard_target(learner, m))
    assert lunches.mean >= 1 / 4
    assert lunches.failed.mean() >= 1 / 7


def test_what_defeats_one_learner_suits_another():
    target = hard_target("negative", 10)
    assert play("negative", 10, target=target).mean == pytest.approx(0.95**10, abs=0.005)
    assert play("positive", 10, target=target).mean == 0


def test_the_nearest_point_is_found_around_the_circle():
    known = np.array([[0, 0, 1, 0, 0, 0, 0, -1]])
    assert LEARNERS["nearest"].guess(known, None).tolist() == [[-1, 1, 1, 1, 1, -1, -1, -1]]


def test_the_points_are_shattered_and_their_world_gives_the_same_risk():
    assert pacgui.shatter(pacgui.hypothesis_class("convex"), circle_points(100)).shattered
    lunches = play("coin", 5, trials=1)
    answer = PointSet(tuple(map(tuple, circle_points(5)[lunches.answers[0] > 0].tolist())))
    assert true_risk(world_of(lunches.targets[0]), answer).value == pytest.approx(lunches.risks[0])


@pytest.mark.parametrize(("given", "cause"), [(("oracle", 5), "no learner"), (("coin", 0), "m must be")])
def test_bad_input_is_named(given, cause):
    with pytest.raises(ValueError, match=cause):
        play(*given)
