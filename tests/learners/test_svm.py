import math
import threading
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

import pacgui
from pacgui import Sample
from pacgui.geometry.points import Box
from pacgui.geometry.regions import HalfPlane
from pacgui.learners import interior_point, libsvm, svm
from pacgui.learners.base import LearnerError
from pacgui.work import Stop, Stopped
from tests.learners.cases import CLEAN, NOISY, is_inside

KERNELS = {
    "linear": {"kernel": "linear"},
    "polynomial": {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1},
    "gaussian": {"kernel": "rbf", "gamma": 10},
}


def test_the_textbook_example_has_five_support_vectors():
    points = [(1, 0), (0, 1), (0, -1), (-1, 0), (0, 2), (0, -2), (-2, 0)]
    run = pacgui.learner("svm", kernel="polynomial", degree=2, C=1e7).run(Sample(points, [-1] * 3 + [1] * 4))
    assert (run.support.tolist(), run.mistakes) == ([1, 2, 3, 4, 5], 0)


def test_a_hard_margin_is_half_the_distance_between_the_labels():
    sample = Sample(np.array([(0, 0), (3, 4), (-1, -2), (9, 9)]) + 2000, [-1, 1, -1, 1])
    run = pacgui.learner("svm", kernel="linear", C=1e7).run(sample)
    assert (run.support.tolist(), run.margin) == ([0, 1], pytest.approx(2.5))


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_hypothesis_its_margin_and_leaving_one_out_agree_with_plain_fits(kernel):
    sample, probes = NOISY.draw(24, 2), NOISY.draw(300, 3).points
    run = pacgui.learner("svm", kernel=kernel, degree=3).run(sample)

    def plain(part):
        return SVC(C=100, tol=1e-6, **KERNELS[kernel]).fit(part.points, part.labels)

    fitted = plain(sample)
    scores = fitted.decision_function(probes)
    assert np.array_equal(run.hypothesis.contains(probes), scores >= 0)
    for level in (-1, 1):
        outline = run.region_above(level).outline(Box(0, 1, 0, 1))
        assert (is_inside(outline, probes) != (scores >= level)).sum() <= 1
    squared_norm = fitted.dual_coef_[0] @ fitted.decision_function(fitted.support_vectors_)
    assert run.margin == pytest.approx(squared_norm**-0.5, rel=1e-3)
    wrong = [plain(sample.removed([row])).predict(sample.points[[row]])[0] != sample.labels[row] for row in range(24)]
    assert run.leave_one_out().tolist() == wrong
    assert 0 < np.mean(wrong) <= run.support_share


@pytest.mark.parametrize("kernel", KERNELS)
def test_moving_any_other_point_changes_no_digit(kernel):
    learner, sample = pacgui.learner("svm", kernel=kernel, C=1e4), CLEAN.draw(30, 1)
    run = learner.run(sample)
    row = [np.abs(run.scores).argmax()]
    moved = learner.run(sample.moved(row, sample.points[row] + 0.003))
    assert np.array_equal(moved.scores[moved.support], run.scores[run.support])


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_solver_that_runs_out_says_so_and_claims_nothing(kernel, monkeypatch):
    monkeypatch.setattr(interior_point, "_MOST_STEPS", 3)
    monkeypatch.setattr(libsvm, "_most_iterations", lambda _: 5)
    run = pacgui.learner("svm", kernel=kernel).run(NOISY.draw(40, 1))
    assert ("stopped before it converged" in run.remark, run.leave_one_out()) == (True, None)


def test_a_long_fit_moves_to_a_process_that_a_stop_ends(monkeypatch):
    sample, children, stop = NOISY.draw(40, 1), [], Stop()
    learner = pacgui.learner("svm", kernel="gaussian")
    expected = learner.run(sample)
    monkeypatch.setattr(libsvm, "_FEW_POINTS", 0)
    monkeypatch.setattr(libsvm, "_SHORT_WORK", 40 * 5)
    with monkeypatch.context() as patch:
        patch.setattr("pacgui.learners.svm._MOST_REFITTED_SUPPORT", 0)
        assert learner.run(sample).scores == pytest.approx(expected.scores, abs=0.01)

    def child(module, start=libsvm.Child):
        children.append(start(module))
        threading.Timer(0.05, stop.request).start()
        return children[-1]

    monkeypatch.setattr(libsvm, "Child", child)
    with pytest.raises(Stopped):
        learner.run(sample, stop=stop)
    assert children[0].process.returncode is not None


def test_too_many_points_or_huge_ones_are_refused():
    with pytest.raises(LearnerError, match="at most 50,000 points, not 50,001"):
        pacgui.learner("svm").run(NOISY.draw(50_001, 1))
    with pytest.raises(LearnerError, match="too large for this kernel"):
        pacgui.learner("svm", kernel="polynomial", degree=4).run(Sample([(1e50, 0), (0, 1e49)], [1, -1]))


def test_leaving_out_a_point_that_only_limits_the_bias_is_refitted_too():
    run = pacgui.learner("svm").run(Sample([(0, 0)] * 3, [-1, -1, 1]))
    assert run.leave_one_out().all()  # without a − point the labels tie, and a tie says +


def test_where_no_line_beats_a_constant_there_is_no_boundary():
    run = pacgui.learner("svm").run(Sample([0.1, 0.4, 0.8], [-1, 1, -1]))  # any slope adds to the hinge loss
    assert (run.margin, run.description, run.mistakes) == (np.inf, "− everywhere", 1)


@pytest.mark.parametrize("seed", range(8))
def test_an_even_split_with_no_best_direction_says_plus_everywhere(seed):
    """The two labels have the same mean, so w = 0."""
    rng = np.random.default_rng(seed)
    corners = np.array([(0, 0), (1, 1), (0, 1), (1, 0)]) * rng.integers(1, 9, 2) + rng.integers(0, 9, 2)
    order = rng.permutation(4)
    run = pacgui.learner("svm").run(pacgui.Sample(corners[order] / 10, np.array([1, 1, -1, -1])[order]))
    assert (run.description, run.mistakes, run.margin) == ("+ everywhere", 2, np.inf)


@pytest.mark.parametrize("C", [100, 1e5, 1e10])
@pytest.mark.parametrize("is_level", [False, True])
def test_an_upright_or_level_line_has_no_slant(C, is_level):
    """The labels face each other across a strip from 0.3 to 0.7, so f = 5x − 2.5, whatever else is on its edges."""
    random = np.random.default_rng(0)
    for _ in range(12):
        x, y = np.array([0.3, 0.7, 0.3, 0.7, 0.7, 0.1, 0.9]), random.integers(0, 10, 7) / 10
        y[1] = y[0]
        run = pacgui.learner("svm", C=C).run(Sample(np.c_[y, x] if is_level else np.c_[x, y], np.where(x > 0.5, 1, -1)))
        assert run.hypothesis == HalfPlane(*((0, 5) if is_level else (5, 0)), Fraction(-5, 2))


@pytest.mark.parametrize("C", [1e-6, 1, 1e7, 1e10])
def test_a_mirrored_noisy_sample_gets_an_upright_line(C):
    """The best w is unique, so it is its own mirror image."""
    for seed in range(6):
        half = NOISY.draw(8, seed)
        x, y = half.points.round(1).T
        mirrored = Sample(np.c_[np.r_[x, x], np.r_[y, 1.3 - y].round(1)], np.tile(half.labels, 2))
        run = pacgui.learner("svm", C=C).run(mirrored)
        assert (run.hypothesis.b, run.has_converged) == (0, True)


def test_a_polynomial_has_only_the_terms_that_it_needs():
    corners = Sample([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1])
    run = pacgui.learner("svm", kernel="polynomial").run(corners)
    assert [term for term in run.hypothesis.coefficients if term] == [1]  # f = xy
    assert run.alphas == pytest.approx([1 / 8] * 4)


@pytest.mark.parametrize(
    ("degree", "C", "unit"), [(1, 100, 1), (1, 1e-3, 1), (1, 1e7, 1), (1, 100, 1000), (2, 100, 1), (4, 1, 10)]
)
def test_the_dual_objective_proves_the_fit_optimal(degree, C, unit):
    drawn = NOISY.draw(400, degree)
    sample = Sample(drawn.points * unit, drawn.labels)
    run = pacgui.learner("svm", kernel="polynomial", degree=degree, C=C).run(sample)
    signed, centers = run.alphas * sample.labels[run.support], sample.points[run.support]
    exactly = np.vectorize(Fraction)
    features = [
        (exactly(centers[:, 0]) ** i * exactly(centers[:, 1]) ** j, math.comb(degree, i + j) * math.comb(i + j, i))
        for i in range(degree + 1)
        for j in range(degree + 1 - i)
    ]
    dual = run.alphas.sum() - float(sum(count * (exactly(signed) @ each) ** 2 for each, count in features[1:])) / 2
    primal = run.margin**-2 / 2 + C * np.maximum(1 - sample.labels * run.scores, 0).sum()
    assert (run.has_converged, run.alphas.max() <= C, signed.sum() / C) == (True, True, pytest.approx(0, abs=1e-8))
    assert primal == pytest.approx(dual, rel=1e-6)


@pytest.mark.parametrize(("degree", "C", "unit"), [(1, 1e10, 1), (1, 1e7, 1000), (1, 100, 1e8), (2, 1e10, 100)])
def test_a_loss_that_no_line_avoids_does_not_hide_the_margin(degree, C, unit):
    """Both labels at the origin cost 2C wherever |f| ≤ 1 there. The + at (u, 0) and the − at (−u, 0) need f = x/u."""
    points = np.array([(0, 0), (0, 0), (1, 0), (-1, 0), (1, 2), (3, 1), (-2, -3)]) * unit
    run = pacgui.learner("svm", kernel="polynomial", degree=degree, C=C).run(Sample(points, [1, -1, 1, -1, 1, 1, -1]))
    assert (run.has_converged, run.margin) == (True, pytest.approx(unit * degree**0.5))
    assert run.scores[:4] == pytest.approx([0, 0, 1, -1], abs=1e-3)
    assert {0, 1, 2, 3} <= set(run.support)


def test_prices_do_not_tilt_a_line_between_years():
    """The nearest + and − differ only in the year, by 7."""
    years, prices = [1998, 2012, 2012, 1998, 2012, 2005, 1990], np.array([350, 475, 225, 225, 225, 350, 100]) * 1000
    run = pacgui.learner("svm", C=1e4).run(Sample(np.c_[years, prices], [-1, 1, 1, -1, 1, 1, -1]))
    assert (run.hypothesis.b, run.margin) == (0, pytest.approx(3.5))


def test_the_alphas_of_repeated_points_balance():
    x, labels = [5, 3, 7, 10, 6, 3, 5, 9, 6, 8, 3], np.array([-1, 1, 1, 1, -1, -1, -1, -1, 1, 1, 1])
    run = pacgui.learner("svm", kernel="polynomial", degree=4, C=1e4).run(Sample(x, labels))
    assert run.alphas @ labels[run.support] == pytest.approx(0, abs=1e-3)


def test_a_hard_margin_among_many_points_takes_few_steps(monkeypatch):
    monkeypatch.setattr(interior_point, "_MOST_STEPS", 60)
    drawn = CLEAN.draw(4000, 1)
    beyond = drawn.subset(np.flatnonzero(np.abs(drawn.points[:, 0] - 0.5) > 0.001)).points
    points = np.vstack([beyond, [(0.499, 0), (0.501, 0), (0.499, 1), (0.501, 1)]])
    run = pacgui.learner("svm", C=1e7).run(Sample(points, np.where(points[:, 0] > 0.5, 1, -1)))
    assert (run.has_converged, run.hypothesis) == (True, HalfPlane(1000, 0, -500))


def test_a_gaussian_fit_that_needs_more_digits_than_libsvm_keeps_is_right():
    """With all three points on the margin, αy and b solve a linear system."""
    x, labels = np.array([0, 0.01, 0.02]), np.array([1, -1, 1])
    system = np.block([[np.exp(-(np.subtract.outer(x, x) ** 2)), np.ones((3, 1))], [np.ones(3), 0]])
    run = pacgui.learner("svm", kernel="gaussian", gamma=1, C=1e10).run(Sample(x, labels))
    assert (run.has_converged, run.scores) == (True, pytest.approx(labels, abs=1e-3))
    assert run.alphas == pytest.approx(np.abs(np.linalg.solve(system, [*labels, 0])[:3]), rel=1e-3)


def test_a_margin_full_of_points_gets_few_support_vectors():
    """With w = 0, every − is on the margin. The α of the two + add up to 2C, and three equations bind the others'."""
    points = np.vstack([NOISY.draw(60, 1).points, [(0.5, 0.5), (0.4, 0.6)]])
    run = pacgui.learner("svm").run(Sample(points, [-1] * 60 + [1, 1]))
    assert (run.description, len(run.support) <= 2 + 1 + 3) == ("− everywhere", True)


@pytest.mark.parametrize("are_features_good", [True, False])
def test_many_noisy_points_get_the_true_gaussian_kernels_optimum(are_features_good, monkeypatch):
    sample, sizes = NOISY.draw(400, 4), []
    monkeypatch.setattr(svm, "_PILOT_POINTS", 50)
    monkeypatch.setattr(svm, "_LONG_SUPPORT", 60)
    monkeypatch.setattr(
        libsvm, "solve", lambda *given, solve=libsvm.solve: sizes.append(len(given[1])) or solve(*given)
    )
    if not are_features_good:
        monkeypatch.setattr(svm, "_gaussian_features", lambda *given, f=svm._gaussian_features: f(*given)[:, :20])
    run = pacgui.learner("svm", kernel="gaussian").run(sample)
    plain = SVC(C=100, tol=1e-6, **KERNELS["gaussian"]).fit(sample.points, sample.labels)
    assert (400 not in sizes) == are_features_good
    assert run.support.tolist() == sorted(plain.support_)
    assert run.scores == pytest.approx(plain.decision_function(sample.points), abs=2e-3)
