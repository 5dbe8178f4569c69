import math
from fractions import Fraction

import numpy as np
import pytest

from pacgui.experiments.coins import flip_coins
from pacgui.theory.hoeffding import HoeffdingProof


def test_the_three_numbers_for_100_fair_coins():
    proof = HoeffdingProof(100, 0.1)
    found = proof.exact_tail(), proof.chernoff_bound, proof.hoeffding_bound()
    assert found == pytest.approx((0.028444, 0.133514, 0.135335), abs=5e-7)
    assert proof.lemma_bound(proof.hoeffding_lambda) == pytest.approx(math.exp(-2))


@pytest.mark.parametrize(
    ("m", "epsilon", "risk"), [(1, "0.2", "0.5"), (30, "0.1", "0.3"), (10, "0.2", "0.2"), (7, "0.6", "0.5")]
)
def test_each_step_against_a_sum_over_all_outcomes(m, epsilon, risk):
    t, p = Fraction(epsilon), Fraction(risk)
    law = {p - Fraction(k, m): math.comb(m, k) * p**k * (1 - p) ** (m - k) for k in range(m + 1)}
    proof, lams = HoeffdingProof(m, float(t), float(p)), np.linspace(0, 20 * m, 400)
    tail = float(sum(chance for gap, chance in law.items() if gap >= t))
    markov = sum(float(chance) * np.exp(lams * float(gap - t)) for gap, chance in law.items())
    assert proof.exact_tail() == pytest.approx(tail)
    assert proof.markov_bound(lams) == pytest.approx(markov)
    assert (markov <= proof.lemma_bound(lams) * (1 + 1e-12)).all()
    assert markov.min() >= proof.chernoff_bound * (1 - 1e-12)
    assert markov.min() == pytest.approx(proof.chernoff_bound, rel=0.02, abs=1e-5)


def test_the_chord_lies_over_the_exponential():
    lemma = HoeffdingProof(risk=0.5).lemma(3)
    assert (lemma.chord >= lemma.exponential).all()
    assert (lemma.chord[50], lemma.chord_at_zero) == pytest.approx((math.cosh(1.5),) * 2)
    assert lemma.bound == pytest.approx(math.exp(9 / 8))


def test_the_luckiest_coin_breaks_the_bound_until_the_union_bound_is_paid():
    coins = flip_coins(1000)
    assert coins.bounds[[0, -1]] == pytest.approx(np.sqrt(np.log([20, 20_000]) / 200))
    one = sum(math.comb(100, k) for k in range(38)) / 2**100  # a gap of 0.1224 takes 37 mistakes or fewer
    assert coins.chances.one_coin_bound[[0, -1]] == pytest.approx([one, 1 - (1 - one) ** 1000])
    assert coins.chances.union_bound.max() <= 0.05
    assert coins.bounds[0] < coins.gaps[coins.luckiest] == coins.gaps.max() < coins.bounds[-1]
    assert flip_coins(10).mistakes.tolist() == coins.first(10).mistakes.tolist()


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: HoeffdingProof(0), "m"),
        (lambda: HoeffdingProof(risk=1), "risk"),
        (lambda: HoeffdingProof().markov_bound(-1), "lam"),
        (lambda: HoeffdingProof().lemma(math.nan), "s"),
        (lambda: flip_coins(1001), "count"),
    ],
)
def test_bad_numbers_are_named(call, name):
    with pytest.raises(ValueError, match=f"^{name} must"):
        call()


@pytest.mark.parametrize(("t", "most"), [(0, 29), (-0.1, 39)])
def test_a_gap_of_zero_or_less(t, most):
    proof = HoeffdingProof(100, risk=0.29)
    tail = sum(math.comb(100, k) * 0.29**k * 0.71 ** (100 - k) for k in range(most + 1))
    assert (proof.exact_tail(t), proof.hoeffding_bound(t)) == pytest.approx((tail, 1))
