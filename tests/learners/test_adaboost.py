import math

import numpy as np
import pytest

import pacgui
from pacgui import Sample
from tests.learners.cases import NOISY

H = pacgui.hypothesis_class


def test_the_textbook_example():
    sample = Sample(range(10), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    run = pacgui.learner("adaboost", rounds=3).run(sample, hypothesis_class=H("two-sided-threshold"))
    assert [step.error for step in run.steps] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [step.mistakes for step in run.steps] == [3, 3, 0]
    assert run.steps[0].alpha == pytest.approx(math.log(7 / 3) / 2)
    assert sorted(run.steps[1].weights) == pytest.approx([1 / 14] * 7 + [1 / 6] * 3)


@pytest.mark.parametrize("name", ["stump", "threshold", "circle", "rectangle", "intervals", "grid-rectangle"])
def test_each_round_takes_the_best_member_or_complement_and_keeps_the_theorem(name):
    sample = Sample(NOISY.draw(12, 5).points, [1, -1] * 6)
    sites = H(name).sites(sample.points)
    wrong = (H(name).solver.labelings(sites, pacgui.work.Stop())[:, None] >> sites.site_of & 1) != sample.positive
    run = pacgui.learner("adaboost", rounds=8).run(sample, hypothesis_class=H(name))
    assert len(run.steps) > 1
    for t, step in enumerate(run.steps):
        errors, weak_is_wrong = wrong @ step.weights, sample.mistakes_of(step.weak)
        assert step.error == pytest.approx(min(errors.min(), 1 - errors.max()), abs=1e-9)
        assert step.weights @ weak_is_wrong == pytest.approx(step.error)
        assert step.next_weights @ weak_is_wrong == pytest.approx(0.5)
        assert sample.mistakes_of(step.hypothesis).mean() == run.training_errors[t] <= run.bounds[t]
        assert run.bounds[t] <= run.exponential_bounds[t]
        assert step.margins == pytest.approx(sample.labels * step.hypothesis.scores(sample.points))
        assert step.margins.min() == pytest.approx(run.least_margins[t])


def test_it_stops_at_an_error_of_zero_or_a_half():
    boost = pacgui.learner("adaboost").run
    perfect = boost(Sample([0, 1], [1, -1]), hypothesis_class=H("threshold"))
    assert ([(step.error, step.alpha) for step in perfect.steps], perfect.mistakes) == ([(0, math.inf)], 0)
    assert perfect.description == "the opposite of x ≥ 0.5"
    helpless = boost(pacgui.example("xor").sample, hypothesis_class=H("stump"))
    assert (len(helpless.steps), "no hypothesis errs with weight below ½" in helpless.remark) == (0, True)


def test_the_margins_go_on_growing_after_the_last_mistake():
    run = pacgui.learner("adaboost", rounds=300).run(NOISY.draw(30, 1))
    first = np.flatnonzero(run.training_errors == 0)[0]
    assert run.least_margins[-1] > 2 * run.least_margins[first] > 0


@pytest.mark.parametrize("is_proven", [True, False])
def test_a_slight_edge_ends_the_run_only_after_a_search_without_a_proof(is_proven, monkeypatch):
    monkeypatch.setattr("pacgui.classes.base.Heaviest.is_proven", is_proven)
    run = pacgui.learner("adaboost").run(Sample([0] * 1001, [1] * 501 + [-1] * 500))
    assert run.errors.tolist() == pytest.approx([500 / 1001] * is_proven)
    assert run.remark.endswith("below ½." if is_proven else "that it found errs with weight below 0.495.")


def test_a_proven_round_with_a_slight_edge_is_kept_after_one_without_a_proof(monkeypatch):
    """Round 1 says + at both places, and errs with 201/1002. Round 2 flips one, where the labels weigh nearly alike."""
    proofs = iter([False])
    monkeypatch.setattr("pacgui.classes.base.Heaviest.is_proven", property(lambda _: next(proofs, True)))
    labels = [1] * 400 + [-1] * 100 + [1] * 401 + [-1] * 101
    run = pacgui.learner("adaboost", rounds=2).run(Sample([0] * 500 + [1] * 502, labels))
    assert run.errors.tolist() == pytest.approx([201 / 1002, 100 / 402 + 401 / 1602])
