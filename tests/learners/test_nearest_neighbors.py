import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm

import pacgui
from pacgui import Sample
from pacgui.geometry.regions import HalfPlane
from pacgui.learners.nearest_neighbors import cover_hart
from pacgui.worlds import Atom, Atoms, World
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.learners.cases import NOISY


@pytest.mark.parametrize(("k", "voters"), [(1, 1), (3, 3), (4, 3), (99, 19)])
def test_the_nearest_points_vote_and_the_farthest_settles_no_tie(k, voters):
    sample, probes = NOISY.draw(20, 1), NOISY.draw(200, 2).points
    nearest = np.linalg.norm(probes[:, None] - sample.points, axis=2).argsort(axis=1)[:, :voters]
    predicted = pacgui.learner("nearest-neighbors", k=k).run(sample).hypothesis.predict(probes)
    assert np.array_equal(predicted, np.sign(sample.labels[nearest].sum(axis=1)))


@pytest.mark.parametrize("k", [1, 3])
def test_on_the_line_the_true_risk_is_exact(k):
    clean = PRESETS["threshold"].world
    world = World(clean.distribution, clean.target, noise=0.3)
    hypothesis, x = pacgui.learner("nearest-neighbors", k=k).run(world.draw(15, 1)).hypothesis, np.linspace(0, 1, 20001)
    differ = (hypothesis.predict(x) != clean.target.hypothesis.predict(x)).mean()
    risk = true_risk(world, hypothesis)
    assert (risk.exact, risk.value) == (True, pytest.approx(0.3 + 0.4 * differ, abs=1e-4))


def test_the_limits_of_cover_and_hart():
    found = cover_hart(NOISY)
    assert (found.bayes, found.limit, found.upper, found.error) == (0.1, 0.18, 0.18, 0)
    assert cover_hart(NOISY, k=3).limit == pytest.approx(0.9 * 0.028 + 0.1 * 0.972)
    atoms = World(Atoms((Atom(0, 0, weight=3, label=1), Atom(0, 0, weight=1, label=-1), Atom(1, 0, weight=4, label=1))))
    assert cover_hart(atoms).limit == pytest.approx(0.5 * 2 * 0.75 * 0.25)
    bells = cover_hart(PRESETS["two-bells"].world)
    expected = quad(lambda x: 1 / (1 / norm.pdf(x, 2) + 1 / norm.pdf(x, -2)), -9, 9)[0]
    assert abs(bells.limit - expected) <= bells.error < 1e-3


def test_the_risk_of_a_large_sample_nears_the_limit():
    risk = true_risk(NOISY, pacgui.learner("nearest-neighbors").run(NOISY.draw(10_000, 1)).hypothesis, points=8192)
    assert risk.value == pytest.approx(0.18, abs=0.015)


@pytest.mark.parametrize("preset", ["half-plane", "circle", "two-clouds"])
def test_the_cells_of_one_neighbor_have_an_exact_risk(preset):
    world, learner = PRESETS[preset].world, pacgui.learner("nearest-neighbors")
    collinear = pacgui.Sample([(0, 0), (0.2, 0.1), (0.6, 0.3), (0.6, 0.3)], [1, 1, -1, -1])
    assert true_risk(world, learner.run(collinear).hypothesis).value == pytest.approx(
        true_risk(world, HalfPlane(-2, -1, 1)).value, abs=1e-11
    )
    hypothesis = learner.run(world.draw(200, 1)).hypothesis
    exact, estimated = true_risk(world, hypothesis), true_risk(world, hypothesis, points=1024)
    assert (exact.exact, estimated.exact) == (True, False)
    assert abs(exact.value - estimated.value) <= estimated.error


def test_points_with_both_labels_get_a_risk_that_is_within_its_error():
    rng, world = np.random.default_rng(0), PRESETS["rectangle"].world
    points, labels = rng.random((61, 2)), rng.choice([1, -1], 61)
    vote = pacgui.learner("nearest-neighbors").run(Sample([*points, *points], [*labels, *-labels])).hypothesis
    mesh = (np.indices((200, 200)).reshape(2, -1).T + 0.5) / 200
    counted = np.mean(vote.contains(mesh) != (np.abs(mesh - 0.5) < 0.25).all(axis=1))
    risk = true_risk(world, vote)
    assert abs(risk.value - counted) <= risk.error + 0.001
