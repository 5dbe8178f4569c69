import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import pacgui
from pacgui.experiments.proofs import finite_proof, four_strips
from pacgui.worlds.presets import PRESETS

GAME = pacgui.example("rectangle-game")


def test_the_union_bound_of_nine_thresholds():
    sample = pacgui.Sample([(x, 0) for x in (0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.05)], [1] * 7 + [-1])
    proof = finite_proof(pacgui.example("nine-thresholds").with_sample(sample))
    assert proof.boxes[proof.bad, 0].tolist() == [0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    assert proof.boxes[proof.misleading, 0].tolist() == [0.4]
    assert proof.union_bound == pytest.approx(sum((tenths / 10) ** 8 for tenths in range(3, 9)))
    assert (proof.power_bound, proof.exponential_bound) == pytest.approx((9 * 0.9**8, 9 * math.exp(-0.8)))


@pytest.mark.parametrize("epsilon", [0.05, 0.1, 0.35, 0.8])
def test_the_chance_of_a_misleading_sample_by_brute_force(epsilon):
    """The target is 2 tenths. A point matters only by its tenth of the line."""
    bad = [t for t in range(1, 10) if abs(t - 2) / 10 > epsilon]
    samples = product(range(10), repeat=3)
    misleading = sum(any(all((x >= t) == (x >= 2) for x in sample) for t in bad) for sample in samples)
    proof = finite_proof(replace(pacgui.example("nine-thresholds"), epsilon=epsilon).drawn(3))
    assert proof.chance_of_misleading == pytest.approx(misleading / 1000)


def test_the_strips_of_the_rectangle_game():
    strips = four_strips(GAME.world, 0.1)
    assert strips.core == pytest.approx((0.3, 0.7, 0.3, 0.7))
    m, one, corner = 176, 0.025, 0.0025
    pairs = 2 * (1 - 2 * one) ** m + 4 * (1 - 2 * one + corner) ** m
    expected = 4 * (1 - one) ** m - pairs + 4 * (1 - 3 * one + 2 * corner) ** m - (1 - 4 * one + 4 * corner) ** m
    assert strips.chance_of_a_miss(m) == pytest.approx(expected)
    assert expected < strips.union_bound(m) < strips.exponential_bound(m) < 0.05 < strips.exponential_bound(m - 1)


def test_under_a_mixture_a_fit_fails_only_when_a_strip_is_empty():
    world = pacgui.worlds.World(PRESETS["two-clouds"].world.distribution, GAME.world.target)
    strips = four_strips(world, 0.1)
    run = pacgui.trials(replace(GAME, world=world), m=70, count=1000)
    missed = np.array([not all(strips.hit_by(run.replay(trial).sample)) for trial in range(len(run))])
    assert (run.true_risks[~missed] <= 0.1).all()
    assert (run.true_risks > 0.1).any()
    assert missed.mean() == pytest.approx(strips.chance_of_a_miss(70), abs=0.06)


def test_a_light_target_needs_no_strips_and_a_round_one_has_none():
    assert four_strips(GAME.world, 0.25) is None
    with pytest.raises(ValueError, match="rectangular target"):
        four_strips(PRESETS["circle"].world, 0.1)
