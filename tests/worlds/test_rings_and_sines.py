"""True risks and L* where the regions are rings or sines, or the class has no constant term."""

import math
from fractions import Fraction

import numpy as np
import pytest

from pacgui import hypothesis_class
from pacgui.geometry.regions import Annulus, Disk, Empty, HalfPlane, Intervals, Sine
from pacgui.worlds import Gaussian, Mixture, Target, UniformBox, UniformInterval, World
from pacgui.worlds.optimum import least_risk
from pacgui.worlds.risk import Risk, true_risk

RING = Annulus(Fraction(1, 4), Fraction(1))


def labeled(distribution, region, name="circle"):
    return World(distribution, Target(region, hypothesis_class(name)))


def test_rings_have_closed_forms():
    assert true_risk(labeled(UniformBox(), Empty()), RING) == Risk(round(3 * math.pi / 16, 12))
    assert true_risk(labeled(UniformBox(), RING, "ring"), Disk(0, 0, 1)) == Risk(round(math.pi / 16, 12))
    assert true_risk(labeled(UniformBox(), RING, "ring"), Annulus(0, 0.5)) == Risk(round(3 * math.pi / 16, 12))
    assert true_risk(labeled(UniformInterval(-2, 2), Empty()), RING) == Risk(0.25)


@pytest.mark.parametrize("distribution", [UniformInterval(), UniformBox()])
def test_sines_have_closed_forms(distribution):
    assert true_risk(labeled(distribution, Empty()), Sine(3)) == Risk(round(2 / 3, 12))
    assert true_risk(labeled(distribution, Sine(2), "sine"), Sine(3)) == Risk(0.5)
    assert true_risk(labeled(distribution, Sine(2), "sine"), Sine(0)) == Risk(0.5)
    assert true_risk(labeled(distribution, Sine(4), "sine"), Intervals((0.25,), True)) == Risk(0.25)


def test_a_sine_under_a_gaussian_agrees_with_its_fourier_series():
    world = labeled(Mixture((Gaussian(0.3, 0.1, 0.2, 0.4, 0.5),)), Empty())
    k = np.arange(1, 40, 2)
    series = 0.5 + (2 / (np.pi * k) * np.sin(2 * np.pi * k * 0.3) * np.exp(-((2 * np.pi * k * 0.2) ** 2) / 2)).sum()
    assert true_risk(world, Sine(2)).value == pytest.approx(series, abs=1e-10)


def test_a_sine_with_too_many_stripes_gets_an_estimate_that_says_so():
    risk = true_risk(labeled(UniformBox(), HalfPlane(1, 1, -0.7)), Sine(10**12))
    assert abs(risk.value - 0.5) <= risk.error < 0.05
    assert not risk.exact


def test_the_least_risk_is_exact_only_with_a_proof():
    band = labeled(UniformInterval(-1, 2), Intervals((0.5, 1.5)), "intervals")
    least = least_risk(band, hypothesis_class("ring"))
    assert (least.risk, least.exact) == (pytest.approx(1 / 6), True)
    assert not least_risk(band, hypothesis_class("sine", max_frequency=2)).exact
    least = least_risk(labeled(UniformBox(-1, 1, -1, 1), Empty()), hypothesis_class("dudley", terms=("x",)))
    assert (least.risk, least.realizable) == (0.5, False)
