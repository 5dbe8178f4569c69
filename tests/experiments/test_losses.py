import math
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy.stats import norm

from pacgui.experiments.bias_variance import bias_variance
from pacgui.experiments.three_labels import cost_trials, three_labels
from pacgui.theory.regression import least_squares, least_squares_up_to

COSTS = np.array([(0.5, 1, 2), (1, 0.5, 1), (10.5, 7, 0.5)])


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (2000, 30), (0, 1e-9)])
def test_least_squares_agrees_with_numpy(offset, scale):
    x, y = np.random.default_rng(1).random((2, 40))
    x, new = offset + scale * x, offset + scale * np.linspace(0, 1, 7)
    for degree, fit in enumerate(least_squares_up_to(np.column_stack([x, y]), 10)):
        expected = np.polynomial.Polynomial.fit(x, y, degree)
        assert fit.residuals == pytest.approx(y - expected(x), abs=1e-8)
        assert fit.polynomial(new) == pytest.approx(expected(new), abs=1e-6)
        assert fit.predict(new) == pytest.approx(expected(new), abs=1e-6)


def test_too_few_distinct_x_give_the_least_degree():
    fit = least_squares([(0, 0), (0, 2), (1, 3)], 5)
    assert (fit.is_unique, fit.polynomial(2.0), fit.mean_squared_error) == (
        False,
        pytest.approx(5),
        pytest.approx(2 / 3),
    )
    assert least_squares([(7, 1), (7, 3)], 2).polynomial(0.0) == pytest.approx(2)


def test_a_far_point_does_not_spoil_the_interpolation():
    points = np.column_stack([[*range(8), 1e5], [1, -1, 2, 0, 3, 1, -2, 4, 0]])
    fit = least_squares(points, 8)
    assert fit.mean_squared_error == 0
    assert fit.predict(points[:, 0]) == pytest.approx(points[:, 1], abs=1e-6)


@pytest.mark.parametrize(
    ("degree", "intercept", "expected"),
    [(0, True, (0.5, 0.25)), (1, False, (0.2706, 0.2366)), (1, True, (0.2067, 1.6763))],
)
def test_bias_and_variance_of_two_points_on_a_sine(degree, intercept, expected):
    found = bias_variance(2, intercept=intercept)[degree]
    assert (found.bias_squared, found.variance) == pytest.approx(expected, abs=5e-5)


def test_noise_adds_to_the_variance_and_can_make_it_infinite():
    found = bias_variance(6, noise=0.5)
    variance = (0.5 + 0.25) / 6  # of the mean of six values of y
    assert (found[0].bias_squared, found[0].variance) == pytest.approx((0.5, variance), rel=0.05)
    assert found[0].interval[0] < 0.5 + variance + 0.25 < found[0].interval[1]
    assert [degree for degree, each in found.items() if each.is_finite] == [0, 1, 2]
    assert [degree for degree, each in found.items() if each.interval] == [0, 1]


@pytest.mark.parametrize("noise", [0, 0.5])
def test_no_interval_is_given_where_it_would_often_miss(noise):
    """In simulations, those of degrees 5 and 7 hold the mean risk in under 80% of runs."""
    assert [degree for degree, each in bias_variance(30, noise, count=40).items() if each.interval] == [0, 1, 2, 3]


def test_at_a_high_degree_a_few_wild_fits_make_most_of_the_variance():
    """A constant fit is nearly normal, and the top 1% of a χ² with one degree of freedom holds 8.4% of its mean."""
    found = bias_variance(30, 0.5, count=2000)
    assert found[0].wild_share == pytest.approx(0.084, abs=0.015)
    assert found[7].wild_share > 0.5


def test_three_labels_against_brute_force():
    problem = three_labels(COSTS, m=60)
    cuts = list(combinations_with_replacement([step / 20 for step in range(21)], 2))
    empirical = [np.mean(COSTS[problem.labels, np.digitize(problem.x, pair)]) for pair in cuts]
    ends = np.pad(cuts, ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
    true = sum(
        np.diff(norm.cdf(ends, center, 0.12)) @ row for center, row in zip((0.25, 0.5, 0.75), COSTS, strict=True)
    )
    assert problem.empirical_risks == pytest.approx(empirical)
    assert problem.true_risks == pytest.approx(true / 3)
    assert problem.cuts == cuts[np.argmin(empirical)]
    assert problem.wrong.tolist() == (np.digitize(problem.x, problem.cuts) != problem.labels).tolist()
    assert problem.bound == pytest.approx(10 * math.sqrt(math.log(2 * 231 / 0.05) / 120))


def test_trials_confirm_the_scaled_bound_and_refute_the_plain_one():
    trials = cost_trials(problem := three_labels(COSTS))
    assert trials.failures.high < 0.05
    assert np.mean(trials.deviations > problem.bound / 10) > 0.5
    from_points = [three_labels(COSTS, seed=seed).deviation for seed in range(25)]
    assert abs(np.mean(from_points) - trials.deviations.mean()) < 3 * trials.deviations.std() / 5


@pytest.mark.parametrize("costs", [[1, 2, 3], "abc", -COSTS, COSTS * np.nan])
def test_a_bad_cost_table_is_refused(costs):
    with pytest.raises(ValueError, match="3 rows of 3 numbers"):
        three_labels(costs)
