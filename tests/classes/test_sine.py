from fractions import Fraction

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class, shatter
from pacgui.classes.solvers.line import sine
from pacgui.geometry.regions import Sine
from pacgui.theory.shattered_sets import shattered_layout
from pacgui.theory.sine_digits import SineDigits
from tests.classes.cases import decimals, every_mask
from tests.classes.oracles.sine import is_positive, realizable

SINES = hypothesis_class("sine")


@pytest.mark.parametrize("top", [1, 2, 64, 100.5, 1e6])
def test_the_binary_digits_of_a_frequency_in_the_class_give_any_labeling(top):
    kind, rng = hypothesis_class("sine", max_frequency=top), np.random.default_rng(0)
    for size in (1, 5, 16 if top == 64 else 10):
        digits, points = SineDigits(size, top), shattered_layout(kind, size)
        assert shatter(kind, points).shattered
        assert (points.max() == 0.5) == (top >= 2 ** (size + 1))
        for labels in rng.choice([-1, 1], (5, size)):
            assert 0 < (frequency := digits.frequency(labels)) <= top
            assert [is_positive(Fraction(frequency), x) for x, _ in decimals(points)] == (labels > 0).tolist()
            assert np.array_equal(digits.digits(frequency), labels < 0)


def test_a_labeling_that_holds_at_one_frequency_alone_is_found():
    """With ω ≤ 4, only 10/3 makes 0.3 and −0.3 both + while 0.45 is −."""
    kind = hypothesis_class("sine", max_frequency=4)
    assert shatter(kind, [-0.3, 0.3, 0.45]).witness([1, 1, -1]) == Sine(Fraction(10, 3))


def test_a_label_that_changes_at_the_largest_frequency_never_changes():
    assert shatter(hypothesis_class("sine", max_frequency=10), [0.1]).count == 1
    assert shatter(hypothesis_class("sine", max_frequency=10.000001), [0.1]).count == 2


def test_small_windows_lose_no_labeling(monkeypatch):
    monkeypatch.setattr(sine, "_FIRST_WINDOW", 3)
    monkeypatch.setattr(sine, "_LARGEST_WINDOW", 7)
    kind, rng = hypothesis_class("sine", max_frequency=7), np.random.default_rng(1)
    for divisor in (1, 2, 3, 7, 10):
        found = shatter(kind, rng.permutation(np.arange(-8, 9))[:5] / divisor)
        written = np.array(decimals(found.points))
        expected = [realizable(written[mask].tolist(), written[~mask].tolist(), 7) for mask in every_mask(5)]
        assert found.realizable.tolist() == expected


def test_whole_numbers_are_swept_for_one_period_only():
    small = np.array([(Fraction(x), 0) for x in range(1, 6)])
    expected = sum(realizable(small[mask].tolist(), small[~mask].tolist(), 6) for mask in every_mask(5))
    assert shatter(hypothesis_class("sine", max_frequency=1e6), 1000 * np.arange(1, 6)).count == expected < 32


def test_past_the_limit_nothing_is_claimed(monkeypatch):
    monkeypatch.setattr(sine, "MOST_CHANGES", 10_000)
    x = 1e9 + np.arange(3) / 10
    found, fit = shatter(SINES, x), SINES.erm(Sample(x, [1, -1, 1]))
    assert (found.shattered, found.count, fit.mistakes, fit.exact) == (None, None, 1, False)
    with pytest.raises(ValueError, match="lower the max frequency"):
        found.witness([1, -1, 1])


def test_a_sine_is_judged_exactly_where_floats_cannot():
    assert Sine(Fraction(10)).predict([0.1, 0.3, 0.30000000000000004, -0.1, -0.05]).tolist() == [1, 1, -1, 1, -1]
    assert Sine(Fraction(1, 2)).predict([1e49]).tolist() == [1]
    assert Sine(Fraction(1, 7)).predict([1e49]).tolist() == [-1]  # 10^49 leaves 10 when divided by 14
