"""The built-in examples have the values that the textbooks give them."""

import numpy as np
import pytest

import pacgui
from pacgui.files.examples import example_heading
from pacgui.geometry.regions import Intervals
from pacgui.worlds.bayes import bayes_risk, bayes_rule
from pacgui.worlds.optimum import least_risk
from pacgui.worlds.risk import member, member_boxes, rectangle_risks, true_risk


def consistent(scene):
    members = map(member, member_boxes(scene.hypothesis_class))
    return [h for h in members if np.array_equal(h.contains(scene.sample.points), scene.sample.positive)]


@pytest.mark.parametrize("name", pacgui.examples())
def test_every_example_is_described_and_its_seed_still_replays(name):
    scene = pacgui.example(name)
    assert all(example_heading(name))
    assert scene.origin == ("drawn" if scene.world else "edited")


def test_which_shape_depends_on_the_class():
    sample = pacgui.example("which-shape").sample
    mistakes = [pacgui.hypothesis_class(name).erm(sample).mistakes for name in ("circle", "rectangle", "triangle")]
    assert (len(sample), mistakes) == (14, [1, 1, 0])


def test_two_gaussians():
    scene = pacgui.example("two-gaussians")
    assert bayes_rule(scene.world) == Intervals((0.0,))
    assert bayes_risk(scene.world).value == pytest.approx(0.022750, abs=5e-7)
    least = least_risk(scene.world, scene.hypothesis_class)
    assert (least.risk, least.exact, least.realizable) == (bayes_risk(scene.world).value, True, False)


def test_memorizer():
    scene = pacgui.example("memorizer")
    assert scene.fit().mistakes == 0
    assert true_risk(scene.world, scene.fit().hypothesis).value == pytest.approx(np.pi * 0.3**2)


def test_nine_thresholds():
    scene = pacgui.example("nine-thresholds")
    assert consistent(scene) == [Intervals((0.2,))]
    assert consistent(pacgui.example("nine-thresholds-tie")) == [Intervals((0.1,)), Intervals((0.2,))]
    assert pacgui.example("nine-thresholds-no-negative").sample.positive.all()
    points, labels = scene.world.draw_many(8, range(10_000))
    assert (labels > 0).all(axis=1).mean() == pytest.approx(0.1678, abs=0.012)
    assert ((points[..., 0] >= 0.1) == (labels > 0)).all(axis=1).mean() == pytest.approx(0.4305, abs=0.015)


@pytest.mark.parametrize(("count", "expected"), [(10, 0.01460), (100, 0.00460)])
def test_pi_over_four(count, expected):
    grid = pacgui.hypothesis_class("grid-threshold", step=1 / count, count=count)
    least = least_risk(pacgui.example("pi-over-four").world, grid)
    assert (least.risk, least.exact, least.realizable) == (pytest.approx(expected, abs=5e-6), True, False)


def test_691_points_are_realizable():
    scene = pacgui.example("691-points")
    assert (len(scene.sample), scene.hypothesis_class.size) == (691, 100)
    assert least_risk(scene.world, scene.hypothesis_class).realizable


def test_rectangle_game():
    world = pacgui.example("rectangle-game").world
    points, labels = world.draw_many(100, range(5000))
    inside = (labels > 0)[..., None]
    low, high = np.where(inside, points, np.inf).min(axis=1), np.where(inside, points, -np.inf).max(axis=1)
    risks = rectangle_risks(world, np.stack([low, high], axis=-1))
    assert risks.mean() == pytest.approx(0.037985, abs=4 * risks.std() / np.sqrt(5000))


def test_version_space():
    assert len(consistent(pacgui.example("version-space"))) == 42


@pytest.mark.parametrize(("name", "count"), [("xor", 14), ("diamond", 16), ("heptagon", 128)])
def test_labelings(name, count):
    scene = pacgui.example(name)
    assert pacgui.shatter(scene.hypothesis_class, scene.sample.points).count == count
