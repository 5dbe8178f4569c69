import threading

import numpy as np
import pytest
from sklearn.svm import SVC

import pacgui
from pacgui import Sample
from pacgui.geometry.points import Box
from pacgui.learners import libsvm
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


def test_a_solver_that_runs_out_says_so_and_claims_nothing(monkeypatch):
    monkeypatch.setattr(libsvm, "_most_iterations", lambda _: 5)
    run = pacgui.learner("svm").run(NOISY.draw(40, 1))
    assert ("stopped before it converged" in run.remark, run.leave_one_out()) == (True, None)


def test_a_long_fit_moves_to_a_process_that_a_stop_ends(monkeypatch):
    sample, children, stop = NOISY.draw(40, 1), [], Stop()
    expected = pacgui.learner("svm", C=1e3).run(sample)
    monkeypatch.setattr(libsvm, "_FEW_POINTS", 0)
    monkeypatch.setattr(libsvm, "_SHORT_WORK", 40 * 5)
    with monkeypatch.context() as patch:
        patch.setattr("pacgui.learners.svm._MOST_REFITTED_SUPPORT", 0)
        assert pacgui.learner("svm", C=1e3).run(sample).scores == pytest.approx(expected.scores, abs=0.01)

    def child(module, start=libsvm.Child):
        children.append(start(module))
        threading.Timer(0.05, stop.request).start()
        return children[-1]

    monkeypatch.setattr(libsvm, "Child", child)
    with pytest.raises(Stopped):
        pacgui.learner("svm").run(sample, stop=stop)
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
