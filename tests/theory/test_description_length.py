import math
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest

from pacgui import Sample, example
from pacgui.theory.bounds import error_bound
from pacgui.theory.description_length import least_bound, shortest_descriptions
from pacgui.theory.interval_code import Description
from pacgui.worlds.presets import PRESETS


def descriptions(frames, depths, most_intervals):
    yield Description()
    for frame in frames:
        for depth in depths:
            for k in range(1, most_intervals + 1):
                yield from (Description(ends, frame, depth) for ends in combinations(range(2**depth + 1), 2 * k))


def test_twenty_bits_on_a_thousand_points():
    assert error_bound("mdl", 1000, bits=20) == pytest.approx(0.108832, abs=5e-7)


def test_a_word_spelled_out():
    described = Description((1, 3, 5, 8), frame=1, depth=3)
    assert described.fields == ["011", "1", "011", "001", "010", "101", "111"]
    assert (described.bits, described.hypothesis.ends) == (19, (0.125, 0.375, 0.625, 1.0))
    assert Description((1, 4), frame=3, depth=2).hypothesis.ends == (-2, 4)


def test_no_word_begins_another():
    words = sorted("".join(each.fields) for each in descriptions((1, 2, 3, 4), (1, 2, 3), 4))
    assert len(words) > 1000
    assert not any(later.startswith(word) for word, later in pairwise(words))


def test_the_kraft_sum_is_at_most_one():
    total = Fraction(1, 2 ** Description().bits)
    for frame in range(1, 32):
        for depth in range(1, 16):
            for k in range(1, min(32, 2 ** (depth - 1) + 1)):
                words = math.comb(2**depth + 1, 2 * k)
                total += Fraction(words, 2 ** Description(tuple(range(2 * k)), frame, depth).bits)
    assert Fraction(1, 2) < total <= 1


@pytest.mark.parametrize("seed", range(6))
def test_no_short_description_is_missed(seed):
    """Half of the points lie on cuts, where it matters that the intervals are closed."""
    random = np.random.default_rng(seed)
    sample = Sample(random.integers(-2 * (seed % 2), 17, 25) / 16, random.choice([1, -1], 25))
    front = shortest_descriptions(sample)

    def mistakes(description):
        return np.sum(description.hypothesis.predict(sample.points) != sample.labels)

    assert [each.mistakes for each in front] == [mistakes(each.description) for each in front]
    for other in descriptions((1, 2) if seed % 2 else (1,), (1, 2, 3), 4):
        assert min(each.mistakes for each in front if each.description.bits <= other.bits) <= mistakes(other)


def test_mdl_finds_three_intervals_and_pays_for_their_bits():
    front = shortest_descriptions(PRESETS["three-intervals"].world.draw(2000, 1), delta=0.1)
    picked = front[least_bound(front)]
    assert picked.description.hypothesis.ends == pytest.approx((0.1, 0.25, 0.4, 0.6, 0.75, 0.9), abs=0.02)
    assert picked.bound == pytest.approx(
        picked.mistakes / 2000 + math.sqrt((picked.description.bits + math.log(20)) / 4000)
    )


def test_a_wider_frame_reaches_points_outside_the_unit_interval():
    front = shortest_descriptions(example("two-gaussians").sample)
    assert front[least_bound(front)].description.hypothesis.ends[0] == 0
    assert front[least_bound(front)].empirical_risk < 0.04
