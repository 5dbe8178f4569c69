import math

import numpy as np
import pytest

from pacgui.geometry.regions import Rectangle
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, Target, UniformBox, UniformInterval, World
from tests.worlds.cases import HYPOTHESES, WORLDS, labeled_by, predictions, simulate

KINDS = ["box-disk", "interval-intervals", "slanted", "round-triangle", "bells", "atoms", "atoms-half-plane"]


@pytest.mark.parametrize("name", KINDS)
def test_a_longer_draw_extends_a_shorter_one_and_batches_match(name):
    world = WORLDS[name]
    points, labels = world.draw_many(31, np.array([3, 2**62]))
    for row, seed in enumerate([3, 2**62]):
        for m in (0, 1, 30):
            sample = world.draw(m, seed)
            assert np.array_equal(sample.points, points[row, :m])
            assert np.array_equal(sample.labels, labels[row, :m])
    assert not np.array_equal(*points)


@pytest.mark.parametrize("name", KINDS)
def test_draws_follow_the_law(name):
    world, count = WORLDS[name], 20_000
    drawn, (points, labels) = world.draw(count, 1), simulate(world, count, np.random.default_rng(2))
    for hypothesis in HYPOTHESES[:20]:
        for label in (1, -1):
            ours = np.mean((predictions(hypothesis, drawn.points) > 0) & (drawn.labels == label))
            theirs = np.mean((predictions(hypothesis, points) > 0) & (labels == label))
            assert abs(ours - theirs) <= 4.5 * math.sqrt((ours + theirs) / count)


def test_points_are_short_decimals_in_the_box_and_the_target_labels_them_exactly():
    target = Rectangle(1000.2, 1000.7, 0.001, 0.004)
    law = UniformBox(1000, 1001, 0, 0.01)
    sample = labeled_by(law, target).draw(500, 7)
    assert law.frame.contains(sample.points).all()
    assert [(round(x, 7), round(y, 9)) for x, y in sample.points.tolist()] == list(map(tuple, sample.points.tolist()))
    assert len(np.unique(sample.points[:, 1])) == 500
    assert np.array_equal(target.predict(sample.points), sample.labels)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: UniformBox(1, 0), "width"),
        (lambda: UniformInterval(0, math.inf), "finite"),
        (lambda: Gaussian(math.nan), "finite"),
        (lambda: Gaussian(0, sigma_x=0), "standard deviation"),
        (lambda: Gaussian(0, correlation=1), "correlation"),
        (lambda: Atom(0, weight=0), "weight"),
        (lambda: Atom(0, label=0), "label"),
        (lambda: Mixture(()), "components"),
        (lambda: Atoms(()), "atoms"),
        (lambda: Atoms([(0, 0)]), r"each of the atoms must be Atom"),
        (lambda: World(UniformBox), "a distribution must be"),
        (lambda: World(UniformBox(), Rectangle(0, 1, 0, 1)), r"Target\(hypothesis"),
        (lambda: Target(Rectangle(0, 1, 0, 1), "rectangle"), r"hypothesis_class\(name\)"),
        (lambda: World(UniformBox()), "needs a target"),
        (lambda: World(Atoms((Atom(0),)), noise=0.6), "noise"),
        (lambda: WORLDS["atoms"].draw(-1, 1), "m must"),
        (lambda: WORLDS["atoms"].draw(10**9, 1), "m must"),
        (lambda: WORLDS["atoms"].draw(2.5, 1), "m must"),
        (lambda: WORLDS["atoms"].draw(5, -1), "seed"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_components_and_atoms_may_come_as_lists():
    assert World(Atoms([Atom(2, 3)])).draw(2, 1).points.tolist() == [[2, 3], [2, 3]]
    assert World(Mixture([Gaussian(0, label=-1)])).draw(2, 1).labels.tolist() == [-1, -1]
