import itertools
import math

import numpy as np
import pytest
from scipy import integrate, stats

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.geometry.points import UNIT_BOX
from pacgui.geometry.regions import Disk, HalfPlane, Intervals, Polynomial, Rectangle
from pacgui.sample import Sample
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, UniformBox, UniformInterval, World
from pacgui.worlds.bayes import bayes_outline, bayes_risk, bayes_rule
from pacgui.worlds.optimum import LeastRisk, RiskSplit, is_only_approached, least_risk, split_risk
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.worlds.cases import HYPOTHESES, LAWS, WORLDS, fractions, labeled_by


def test_bayes_risk_of_two_equal_clouds_is_a_normal_tail():
    world = PRESETS["two-clouds"].world
    assert isinstance(bayes_rule(world), HalfPlane)
    assert bayes_risk(world).value == pytest.approx(stats.norm.sf(math.hypot(0.14, 0.12) / 0.13), abs=1e-12)


def test_bayes_risk_of_a_cloud_in_a_cloud():
    narrow, wide = 0.06**2, 0.2**2
    radius_squared = 2 * math.log(wide / narrow) / (1 / narrow - 1 / wide)
    expected = (math.exp(-radius_squared / (2 * narrow)) + 1 - math.exp(-radius_squared / (2 * wide))) / 2
    risk = bayes_risk(PRESETS["cloud-in-cloud"].world)
    assert risk.value == pytest.approx(expected, abs=risk.error)


def test_bayes_risk_and_outline_of_four_clouds():
    world, tail = PRESETS["four-clouds"].world, stats.norm.sf(0.22 / 0.09)
    risk = bayes_risk(world)
    assert 0 < risk.error < 1e-3
    assert risk.value == pytest.approx(2 * tail * (1 - tail), abs=risk.error)
    rings = bayes_outline(world, UNIT_BOX)
    assert all(((x - 0.5) * (y - 0.5) > -1e-3).all() for x, y in (ring.T for ring in rings))
    assert sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in (ring.T for ring in rings)) == pytest.approx(1, 0.01)


def test_bayes_risk_on_the_line_and_of_slanted_clouds_is_the_integral_of_the_lesser_density():
    def lesser(x):
        return min(0.4 * stats.norm.pdf(x, 0.6, 0.1), 0.6 * stats.norm.pdf(x, 0.4, 0.4))

    assert bayes_risk(WORLDS["bells"]).value == pytest.approx(0.05 + 0.9 * integrate.quad(lesser, -1, 2)[0], abs=1e-7)
    mesh = np.stack(np.meshgrid(*[np.linspace(-1, 2, 601)] * 2), axis=-1)
    first = stats.multivariate_normal((0.3, 0.4), [(0.09, 0.021), (0.021, 0.01)]).pdf(mesh) * 2 / 3
    second = stats.multivariate_normal((0.6, 0.5), [(0.0225, -0.0225), (-0.0225, 0.09)]).pdf(mesh) / 3
    risk = bayes_risk(World(Mixture(LAWS["slanted"].components[:2])))
    assert risk.value == pytest.approx(np.minimum(first, second).sum() * 0.005**2, abs=2e-5)


def test_atoms_that_disagree_are_not_realizable():
    world = World(Atoms((Atom(0, 0, 0.55005), Atom(0, 0, 0.44995, -1))))
    assert bayes_risk(world).value == 0.44995
    assert least_risk(world, hypothesis_class("threshold")) == LeastRisk(0.44995, True, False)


def test_least_risk_on_atoms_matches_brute_force():
    world, ticks = WORLDS["atoms"], [-1, 0, 0.25, 0.5, 0.75, 1]
    spans = list(itertools.combinations_with_replacement(ticks, 2))
    best = min(true_risk(world, Rectangle(*across, *upward)).value for across in spans for upward in spans)
    assert least_risk(world, hypothesis_class("rectangle")) == LeastRisk(best, True, False)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("threshold", {}, 0.4),
        ("half-plane", {}, 0.4),
        ("intervals", {"k": 1}, 0.3),
        ("circle", {}, 0.3),
        ("intervals", {"k": 2}, 0.15),
        ("intervals", {"k": 3}, 0),
        ("polynomial-1d", {"degree": 5}, 0.1),
        ("centered-circle", {}, 0.4),
        ("memorizer", {}, 0),
    ],
)
def test_least_risk_on_the_line_is_exact(name, options, expected):
    world = labeled_by(UniformInterval(), Intervals((0.1, 0.25, 0.4, 0.6, 0.75, 0.9)))
    assert least_risk(world, hypothesis_class(name, **options)) == LeastRisk(expected, True, expected == 0)


def test_a_tail_too_thin_for_floats_still_rules_out_realizability():
    world = labeled_by(Mixture((Gaussian(0),), dimension=1), Intervals((0.0, 50.0)))
    assert least_risk(world, hypothesis_class("threshold")).realizable is False
    assert not least_risk(world, hypothesis_class("grid-threshold", step=1e-9, count=1)).realizable


def test_noise_rules_out_realizability_and_is_the_least_risk():
    assert least_risk(PRESETS["circle"].world, hypothesis_class("circle")) == LeastRisk(0, True, True)
    assert least_risk(PRESETS["noisy-circle"].world, hypothesis_class("circle")) == LeastRisk(0.1, True, False)


def test_a_target_is_judged_by_its_shape_and_not_by_the_class_that_it_claims():
    world = PRESETS["rectangle"].world
    assert least_risk(world, hypothesis_class("grid-rectangle", step=0.25, count=4)).realizable
    assert least_risk(world, hypothesis_class("grid-rectangle")) == LeastRisk(0.09, True, False)


@pytest.mark.parametrize(
    ("world", "name", "expected"),
    [
        # Half of each side of the best square lies inside the circle, so its half-side is r·2/√5.
        (PRESETS["circle"].world, "rectangle", 0.09 * (8 * math.atan(0.5) - math.pi)),
        # Half of the best circle lies inside the square, so its radius is 0.25/cos(π/8).
        (PRESETS["rectangle"].world, "circle", 0.25 - 0.5 * math.tan(math.pi / 8)),
        (PRESETS["two-clouds"].world, "stump", stats.norm.sf(0.14 / 0.13)),
        (labeled_by(UniformBox(), Rectangle(0, 0.5, 0, 0.5)), "centered-circle", 0.25 - 0.5 * math.tan(math.pi / 8)),
    ],
)
def test_an_estimate_is_labeled_and_lies_just_above_the_truth(world, name, expected):
    least = least_risk(world, hypothesis_class(name))
    assert (least.exact, least.realizable) == (False, False)
    assert expected - 1e-9 <= least.risk <= expected + 2e-5


def test_a_near_miss_is_not_called_realizable():
    world = labeled_by(UniformBox(), Disk(*fractions(1e-4, 0, 0.5)))
    assert least_risk(world, hypothesis_class("centered-circle")).realizable is not True


# Each class against each shape, worked out by hand. A shape that is missing from a row must not be claimed.
SHAPES = {
    "all": Intervals((), True),
    "ray": Intervals((0.5,)),
    "left": HalfPlane(-1, 0, 0.5),
    "up": HalfPlane(0, 1, -0.5),
    "band": Intervals((0.3, 0.6)),
    "slant": HalfPlane(1, 1, -1),
    "disk": Disk(*fractions(0.5, 0.5, 0.09)),
    "centered": Disk(*fractions(0, 0, 0.5)),
    "box": Rectangle(0.2, 0.7, 0.3, 0.8),
    "triangle": hypothesis_class("triangle").icon,
    "hexagon": hypothesis_class("convex").icon,
    "conic": hypothesis_class("polynomial").icon,
}
APPROXIMATED = {
    "threshold": "all ray",
    "two-sided-threshold": "all ray left",
    "dudley": "all centered",
    "ring": "all centered",
    "sine": "all",
    "intervals": "all ray left band",
    "polynomial-1d": "all ray left band",
    "stump": "all ray left up",
    "half-plane": "all ray left up slant",
    "centered-circle": "all centered",
    "circle": "all ray left up slant disk centered",
    "rectangle": "all ray left up band box",
    "triangle": "all ray left up band slant triangle",
    "convex": "all ray left up band slant disk centered box triangle hexagon",
    "polynomial": "all ray left up band slant disk centered conic",
    "memorizer": " ".join(SHAPES),
    "grid-threshold": "",
    "grid-rectangle": "",
}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_approximates_just_the_shapes_that_it_should_and_fits_their_samples(name):
    chosen, points = hypothesis_class(name), np.random.default_rng(3).random((40, 2)).round(4)
    assert [shape for shape, region in SHAPES.items() if chosen.approximates(region)] == APPROXIMATED[name].split()
    for region in filter(chosen.approximates, [*SHAPES.values(), *HYPOTHESES]):
        assert chosen.erm(Sample(points, region.predict(points))).mistakes == 0, region


@pytest.mark.parametrize("name", [name for name in CLASSES if "grid" not in name])
def test_a_copy_of_a_class_under_another_name_has_the_same_least_risk(name):
    original = CLASSES[name]
    members = {key: value for key, value in vars(original).items() if not key.startswith("_abc")}
    copy = type("Copy", original.__bases__, members | {"name": "copy"})()
    for preset in ("half-plane", "threshold", "two-bells") if name == "stump" else ("threshold", "two-bells"):
        assert least_risk(PRESETS[preset].world, copy) == least_risk(PRESETS[preset].world, original())


@pytest.mark.parametrize(
    ("world", "name", "expected"),
    [
        (PRESETS["half-plane"].world, "circle", True),
        (PRESETS["half-plane"].world, "triangle", False),  # a large one agrees on the whole box
        (PRESETS["half-plane"].world, "half-plane", False),
        (PRESETS["threshold"].world, "circle", False),  # its chord is the interval [0.2, 1]
        (labeled_by(UniformBox(), HalfPlane(1, 1, 5)), "circle", False),
        (labeled_by(Mixture((Gaussian(0),)), HalfPlane(1, 1, 0)), "triangle", True),
        (labeled_by(Mixture((Gaussian(0),), dimension=1), Intervals((0.0,))), "rectangle", True),
        (labeled_by(Mixture((Gaussian(0),), dimension=1), Intervals((0.0, 1.0))), "rectangle", False),
    ],
)
def test_a_least_risk_of_zero_may_be_approached_and_not_attained(world, name, expected):
    assert least_risk(world, hypothesis_class(name)).realizable
    assert is_only_approached(world, hypothesis_class(name)) == expected


def test_the_split_adds_up_and_is_never_negative():
    world = PRESETS["noisy-circle"].world
    assert split_risk(world, LeastRisk(0.15, False, False), 0.18) == RiskSplit(0.1, 0.05, 0.03)
    assert split_risk(world, LeastRisk(0.15, False, False), 0.14) == RiskSplit(0.1, 0.04, 0)


@pytest.mark.parametrize("target", [None, Intervals((0.0,))])
def test_the_best_centered_circle_may_end_where_no_label_changes(target):
    """With + about 1 and − about −3, [−r, r] gains until the two densities meet at its ends, near r = 2."""
    law = Mixture((Gaussian(1), Gaussian(-3, label=-1)), dimension=1)
    r, near, far = np.linspace(1, 3, 20_001), stats.norm(1).cdf, stats.norm(-3).cdf
    if target is None:
        world, risks = World(law), 1 - (near(r) - near(-r)) + (far(r) - far(-r))
    else:
        world, risks = labeled_by(law, target), sum(1 - cdf(r) + cdf(0) - cdf(-r) for cdf in (near, far))
    least = least_risk(world, hypothesis_class("centered-circle"))
    assert (least.exact, least.realizable) == (True, False)
    assert least.risk == pytest.approx(risks.min() / 2, abs=1e-9)


@pytest.mark.parametrize("radius", [0.11, 0.3, 0.45, 0.7])
def test_the_rounding_of_a_root_leaves_no_sliver_of_the_other_label(radius):
    (r,) = fractions(radius)
    for height in fractions(0, 0.1):
        world = labeled_by(UniformInterval(-1, 2), Disk(0 * r, height, r * r))
        assert least_risk(world, hypothesis_class("centered-circle")) == LeastRisk(0, True, True)
    cubic = Polynomial(3, fractions(-5 * r, 5 + 4 * r, 0, r - 4, 0, 0, -1, 0, 0, 0))  # (x − r)(1 − x)(x + 5)
    for up_to_the_end in (Disk(1 - r / 2, 0 * r, r * r / 4), cubic):
        assert least_risk(labeled_by(UniformInterval(), up_to_the_end), hypothesis_class("threshold")).realizable


def test_a_class_too_large_to_list_is_known_to_hold_its_own_member():
    finest = hypothesis_class("grid-rectangle", step=0.01, count=100)
    assert least_risk(PRESETS["rectangle"].world, finest) == LeastRisk(0, True, True)


def test_coin_flips_give_every_class_exactly_one_half():
    world = labeled_by(UniformBox(), Rectangle(0.2, 0.4, 0.2, 0.4), noise=0.5)
    assert least_risk(world, hypothesis_class("stump")) == LeastRisk(0.5, True, False)


def test_a_class_on_the_line_sees_only_the_law_of_x():
    thresholds = hypothesis_class("threshold")
    least = least_risk(PRESETS["two-clouds"].world, thresholds)
    assert (least.risk, least.exact, least.realizable) == (pytest.approx(stats.norm.sf(0.14 / 0.13)), True, False)
    assert least_risk(labeled_by(UniformBox(), Intervals((0.3, 0.9))), thresholds) == LeastRisk(0.1, True, False)
    assert not least_risk(labeled_by(UniformBox(), Intervals((0.3,), axis=1)), thresholds).exact
