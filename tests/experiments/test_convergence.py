import numpy as np
import pytest
from scipy.stats import norm

import pacgui
from pacgui.experiments.convergence import deviation
from pacgui.geometry.regions import Disk, HalfPlane, Polygon, Rectangle
from pacgui.worlds import UniformBox
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.worlds.cases import labeled_by

H = pacgui.hypothesis_class


def drawn(preset, chosen, m, seed):
    return pacgui.Scene(hypothesis_class=chosen, world=PRESETS[preset].world).drawn(m, seed)


def empirical(sample, thresholds):
    return ((sample.points[:, 0] >= thresholds[:, None]) != sample.positive).mean(axis=1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("preset", "risk"),
    [
        ("threshold", lambda t: np.abs(t.clip(0, 1) - 0.2)),
        ("two-bells", lambda t: (norm.cdf(t, 0.7, 0.1) + norm.sf(t, 0.3, 0.1)) / 2),
    ],
)
def test_v_of_thresholds_matches_a_fine_scan(preset, risk, seed):
    scene, scan = drawn(preset, H("threshold"), 1 + 3 * seed, seed), np.linspace(-1, 2, 60_001)
    found = deviation(scene)
    assert found.exact
    assert found.value == pytest.approx(np.abs(risk(scan) - empirical(scene.sample, scan)).max(), abs=2e-4)


def test_v_is_found_between_the_points_where_the_true_risk_turns():
    scene = drawn("threshold", H("threshold"), 1, 0).with_sample(pacgui.Sample([(0.05, 0), (0.5, 0)], [1, -1]))
    assert deviation(scene).value == 1  # the target itself gets both points wrong


@pytest.mark.parametrize("seed", range(10))
def test_v_of_a_finite_class_bounds_the_excess(seed):
    scene, grid = drawn("pi-over-four", H("grid-threshold"), 10, seed), np.arange(1, 10) / 10
    found = deviation(scene)
    assert found.value == pytest.approx(np.abs(np.abs(grid - np.pi / 4) - empirical(scene.sample, grid)).max())
    assert true_risk(scene.world, scene.fit().hypothesis).value - (0.8 - np.pi / 4) <= 2 * found.value
    assert (found.is_representative(found.value), found.is_representative(found.value - 1e-9)) == (True, False)


def test_a_search_gives_a_witness_that_beats_a_subclass_and_never_a_yes():
    scene = drawn("rectangle", H("rectangle"), 40, 3)
    found = deviation(scene)
    witness = found.hypothesis(int(found.distances.argmax()))
    recount = (witness.predict(scene.sample.points) != scene.sample.labels).mean()
    assert found.value == pytest.approx(abs(true_risk(scene.world, witness).value - recount))
    assert found.value > deviation(scene.with_class(H("grid-rectangle", step=0.25, count=4))).value
    assert (found.is_representative(0.01), found.is_representative(0.99)) == (False, None)


def test_the_memorizer_never_converges():
    assert deviation(drawn("rectangle", H("memorizer"), 500, 1)).value > 0.7


def test_v_of_thresholds_in_the_plane_is_exact_only_where_the_turns_of_the_risk_are_known():
    def found(world):
        far_positive = pacgui.Sample([(-5, 0.5)], [1])  # every threshold that matters errs on it, so V = 1 − L*
        return deviation(pacgui.Scene(far_positive, H("threshold"), world=world))

    clouds = found(PRESETS["two-clouds"].world)
    assert (clouds.exact, clouds.value) == (True, pytest.approx(norm.cdf(0.14 / 0.13), abs=1e-11))
    tall = found(labeled_by(UniformBox(), Rectangle(0.3333, 1, 0.1, 0.9)))
    assert (tall.exact, tall.value) == (True, pytest.approx(1 - 0.2 * 0.6667, abs=1e-11))
    assert not found(labeled_by(UniformBox(), Polygon([(0, 0), (1, 0), (0.5, 1)]))).exact


@pytest.mark.parametrize(
    "target",
    [Disk(0.5, 0.5, 0.09), Disk(0.4, 0.9, 0.3), Disk(0.7, -0.2, 0.8), HalfPlane(0.6, 1, -0.83), HalfPlane(0, 1, -0.3)],
)
def test_v_of_thresholds_under_a_disk_or_a_half_plane_matches_a_sum_over_columns(target):
    x = (np.arange(400_000) + 0.5) / 400_000
    if isinstance(target, Disk):
        half = np.sqrt(np.maximum(float(target.radius_squared) - (x - float(target.x)) ** 2, 0))
        share = np.clip(float(target.y) + half, 0, 1) - np.clip(float(target.y) - half, 0, 1)
    else:
        share = 1 - np.clip(-(float(target.a) * x + float(target.c)), 0, 1)
    risks = (1 - share).mean() + np.append(0, np.cumsum(2 * share - 1)) / len(x)
    for label, expected in ((1, 1 - risks.min()), (-1, risks.max())):  # L_S is 1, or 0, wherever L varies
        scene = pacgui.Scene(
            pacgui.Sample([(-5, 0.5)], [label]), H("threshold"), world=labeled_by(UniformBox(), target)
        )
        found = deviation(scene)
        assert found.exact
        assert found.value == pytest.approx(max(expected, risks[0] if label > 0 else 1 - risks[0]), abs=2e-8)
