import threading
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import minimize

import pacgui
from pacgui import Sample
from pacgui.learners.base import LearnerError
from pacgui.work import Stop, Stopped
from tests.learners.cases import CLEAN, NOISY


def by_hand(rows, labels, most):
    """The textbook's loop, in fractions. Return each update's row and w."""
    w, updates, at, clean = (0, 0, 0), [], 0, 0
    while clean < len(rows) and len(updates) < most:
        z = [labels[at] * each for each in (*rows[at], 1)]
        clean += 1
        if sum(a * b for a, b in zip(w, z, strict=True)) <= 0:
            w, clean = tuple(a + b for a, b in zip(w, z, strict=True)), 0
            updates.append((at, w))
        at = (at + 1) % len(rows)
    return updates


@pytest.mark.parametrize(
    "unit", [Fraction(1, 10), Fraction(3, 100), Fraction(7), Fraction(10**8), Fraction(10**11 - 1)]
)
def test_every_update_is_that_of_a_hand_calculation_even_at_ties(unit):
    random = np.random.default_rng(0)
    for _ in range(25):
        rows = [(unit * x, unit * y) for x, y in random.integers(-10, 11, (5, 2)).tolist()]
        labels = random.choice([-1, 1], 5).tolist()
        sample = Sample(np.array(rows, dtype=float), labels)
        run, expected = pacgui.learner("perceptron", updates=40).run(sample), by_hand(rows, labels, 40)
        assert [(s.row, (s.hypothesis.a, s.hypothesis.b, s.hypothesis.c)) for s in run.steps] == expected
        assert run.has_converged == (len(by_hand(rows, labels, 41)) <= 40)
        mistakes = [
            sum((a * x + b * y + c >= 0) != (label > 0) for (x, y), label in zip(rows, labels, strict=True))
            for _, (a, b, c) in expected
        ]
        assert run.mistakes == min(mistakes)


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_a_small_score_among_large_coordinates_is_not_taken_for_zero(order):
    """After the first update, the other point's score is 10¹⁸ − 10¹⁸ + 1."""
    run = pacgui.learner("perceptron", order=order).run(Sample([(1e9, 1e9), (1e9, -1e9)], [1, 1]))
    assert (len(run.steps), run.has_converged) == (1, True)


def test_a_step_shows_its_arithmetic():
    step = pacgui.learner("perceptron").run(Sample([(1, 2), (2, 0.5)], [1, -1])).steps[1]
    assert step.description == "Point B is −, and its score is 4. So w = (1, 2, 1) − (2, 0.5, 1) = (−1, 1.5, 0)."


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_the_convergence_theorem_holds_with_the_shortest_separator(order):
    for seed in range(4):
        sample = CLEAN.draw(20, seed)
        run = pacgui.learner("perceptron", order=order, updates=10**6).run(sample, seed=seed)
        found, t = run.convergence(), np.arange(len(run.steps) + 1)
        z = np.column_stack([sample.points, np.ones(20)]) * sample.labels[:, None]
        separates = {"type": "ineq", "fun": lambda w, z=z: z @ w - 1}
        shortest = minimize(np.linalg.norm, np.ones(3), constraints=separates, tol=1e-9)
        assert pytest.approx(shortest.fun, rel=1e-4) == found.B
        assert (run.has_converged, run.mistakes, run.is_separable()) == (True, 0, True)
        assert (found.inner_products >= t - 1e-6).all()
        assert (found.norms <= found.R * np.sqrt(t) + 1e-9).all()
        assert len(run.steps) <= found.bound


def test_the_bound_can_be_met():
    run = pacgui.learner("perceptron").run(Sample([(1, 0), (-1, 0)], [1, -1]))  # two orthogonal vectors
    assert len(run.steps) == run.convergence().bound == 2


def test_a_random_order_follows_its_seed():
    learner, sample = pacgui.learner("perceptron", order="random"), CLEAN.draw(4, 3)
    firsts = [learner.run(sample, seed=seed).steps[0].row for seed in range(200)]
    assert np.bincount(firsts).min() > 30  # at w = 0 every point is a mistake


def test_the_cap_is_not_taken_for_inseparability():
    capped = pacgui.learner("perceptron", updates=3)
    separable, noisy = capped.run(CLEAN.draw(50, 1)), capped.run(NOISY.draw(50, 1))
    assert "cap of 3 updates" in separable.remark
    assert (separable.is_separable(), separable.convergence() is None) == (True, False)
    assert (noisy.is_separable(), noisy.convergence()) == (False, None)


def test_a_long_run_can_be_stopped():
    stop = Stop()
    threading.Timer(0.05, stop.request).start()
    with pytest.raises(Stopped):  # or else this takes minutes
        pacgui.learner("perceptron", updates=10**6, order="random").run(NOISY.draw(100_000, 1), stop=stop)


def test_coordinates_that_would_drown_the_appended_one_are_refused():
    with pytest.raises(LearnerError, match="up to 10¹²"):
        pacgui.learner("perceptron").run(Sample([(1e13, 0), (0, 0)], [1, -1]))


def test_points_that_differ_past_the_digits_it_reads_get_no_promise_of_convergence():
    run = pacgui.learner("perceptron", updates=50).run(Sample([(1e-13, 0), (0, 0)], [1, -1]))
    assert (run.has_converged, run.is_separable(), run.convergence()) == (False, True, None)
