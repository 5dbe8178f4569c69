import math

import numpy as np
import pytest

import pacgui
from pacgui.classes import CLASSES, hypothesis_class
from pacgui.theory.rademacher_ladder import ladder


def test_massart_for_thresholds_on_ten_points():
    thresholds = hypothesis_class("threshold")
    assert ladder(thresholds, np.arange(10))[0].value == pytest.approx(0.692516, abs=5e-7)
    assert ladder(thresholds, np.arange(10), absolute=True)[0].value == pytest.approx(2 * math.sqrt(math.log(11) / 10))


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("name", CLASSES)
def test_the_ladder_climbs(name, absolute):
    kind, points = hypothesis_class(name), np.random.default_rng(4).integers(0, 6, (9, 2)) / 10
    values = [pacgui.rademacher(kind, points, absolute=absolute).value]
    values += [rung.value for rung in ladder(kind, points, absolute)]
    assert len(values) >= 3
    assert np.diff(values).min() > -1e-12


def test_one_labeling_still_bounds_the_absolute_form():
    beyond_the_grid = hypothesis_class("grid-threshold"), [50, 60, 70]
    assert ladder(*beyond_the_grid, absolute=True)[0].value >= pacgui.rademacher(*beyond_the_grid, absolute=True).value


def test_rungs_that_cannot_be_counted_are_left_out():
    points = np.random.default_rng(0).random((500, 2))
    assert [rung.name for rung in ladder(hypothesis_class("triangle"), points)] == ["sauer"]
