from fractions import Fraction

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.geometry.regions import Disk
from pacgui.work import Stop
from tests.classes.cases import decimals
from tests.classes.solvers.layouts import LAYOUTS

CIRCLES = hypothesis_class("centered-circle")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_erm_and_counts_follow_the_exact_distances(layout):
    rng = np.random.default_rng(1)
    sample = Sample(LAYOUTS[layout](rng, 60), rng.choice([-1, 1], 60))
    squares = np.array([x * x + y * y for x, y in decimals(sample.points)])
    fewest = min(((squares <= limit) != sample.positive).sum() for limit in {-1, *squares})
    for tie_rule in CIRCLES.tie_rules:
        fit = CIRCLES.erm(sample, tie_rule=tie_rule)
        assert (fit.mistakes, fit.exact) == (fewest, True)
    assert CIRCLES.erm(sample, budget=0).unavoidable <= fewest
    assert CIRCLES.solver.count_labelings(CIRCLES.sites(sample.points), Stop()) == len(set(squares)) + 1


def test_distances_that_floats_cannot_tell_apart():
    fit = CIRCLES.erm(Sample([(1, 0), (1, 1e-200)], [1, -1]))
    assert fit.mistakes == 0
    assert fit.hypothesis.radius_squared == 1 + Fraction(1, 2 * 10**400)


def test_tie_rules():
    sample = Sample([(0.1, 0), (0.3, 0.4), (0, 1.5)], [1, 1, -1])
    assert CIRCLES.erm(sample).hypothesis == Disk(0, 0, 1)
    assert CIRCLES.erm(sample, tie_rule="tightest").hypothesis == Disk(0, 0, Fraction(1, 4))
