"""What people type by mistake gets the right answer or an error that names the cause."""

import math

import numpy as np
import pytest

import pacgui
from pacgui.geometry.regions import Disk, HalfPlane, Intervals, Polygon, Polynomial

CIRCLES = pacgui.hypothesis_class("circle")


def some_trials():
    return pacgui.trials(pacgui.example("rectangle-game"), m=5, count=3)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: CIRCLES.erm([(0, 0), (1, 1)]), "must be a Sample"),
        (lambda: pacgui.shatter(CIRCLES, pacgui.example("xor").sample), r"pass its \.points"),
        (lambda: pacgui.Sample(np.array([1 + 2j, 3]), [1, 1]), "complex"),
        (lambda: pacgui.hypothesis_class("rectangle").growth(-1), "m must be a whole number"),
        (lambda: pacgui.trials("rectangle-game"), "must be a Scene"),
        (lambda: some_trials().failures("risk", math.nan), "epsilon"),
        (lambda: some_trials().promises("Risk"), "not 'Risk'"),
        (lambda: Intervals((math.nan,)), "must be numbers"),
        (lambda: Disk(0, 0, math.inf), "finite"),
    ],
)
def test_the_error_names_the_cause(slip, cause):
    with pytest.raises(ValueError, match=cause):
        slip()


def test_a_numpy_count_does_not_overflow():
    assert pacgui.hypothesis_class("convex").growth(np.int64(100)) == 2**100


@pytest.mark.parametrize(
    "region",
    [
        Disk(0, 0.0, 0.25),
        HalfPlane(-1.0, -1, 0.7),
        Polynomial(1, [0.7, -1, -1]),
        Polygon([(0, 0), (0.7, 0), (0, 0.7)]),
        Intervals([0.3], starts_inside=True),
    ],
)
def test_a_region_given_in_floats_means_their_decimals(region):
    assert region.predict([(0.3, 0.4), (0.30000000000000004, 0.4)]).tolist() == [1, -1]
    assert region in {region}
