import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.geometry.regions import Intervals
from pacgui.work import Stop
from tests.classes.solvers.layouts import sites_in

STUMPS = hypothesis_class("stump")


def test_the_cut_goes_through_the_wider_gap():
    assert STUMPS.erm(Sample([(0, 0), (1, 4)], [1, -1])).hypothesis == Intervals((2,), starts_inside=True, axis=1)
    assert STUMPS.erm(Sample([(0, 0), (4, 1)], [-1, 1])).hypothesis == Intervals((2,))


@pytest.mark.parametrize("layout", ["five digits", "tenths", "line", "ring", "tiny beside huge"])
def test_counting_beyond_the_listing_limit(layout):
    sites = sites_in(layout, np.random.default_rng(1), 60)
    directions = [*sites.points.T, *-sites.points.T]
    labelings = {tuple(along >= cut) for along in directions for cut in [*along, np.inf]}
    assert STUMPS.solver.count_labelings(sites, Stop()) == len(labelings)
