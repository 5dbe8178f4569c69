"""Means over a world that have no closed form, each with its error.

The points are 16 copies of one evenly spread sequence, each shifted at random. Every copy gives an unbiased estimate,
so their spread gives the error.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pacgui.geometry.points import Floats, Points
from pacgui.worlds.distributions import Mixture
from pacgui.worlds.measures import AtomMeasure, measure_of
from pacgui.worlds.world import World

ESTIMATE_POINTS = 65_536
_COPIES = 16
_STANDARD_ERRORS = 4  # Student's t with 15 degrees of freedom exceeds this once in 860 times
_UNSEEN_POINTS = 7  # a part that should hold this many points holds none once in 1,100 times


def estimate(values: Floats) -> tuple[float, float]:
    """Return the mean of values from 0 to 1, one for each of the `spread_points`, and its error."""
    means = values.reshape(_COPIES, -1).mean(axis=1)
    error = _STANDARD_ERRORS * float(means.std(ddof=1)) / _COPIES**0.5
    return float(means.mean()), max(error, _UNSEEN_POINTS / len(values))


@lru_cache(maxsize=4)
def spread_points(world: World, count: int) -> tuple[Points, Floats]:
    """Return about `count` points from a world that has a density, and P(+) at each before noise."""
    from pacgui.worlds.bayes import log_odds

    distribution, ranks = world.distribution, np.arange(max(count // _COPIES, 1))
    even, golden, silver = ranks / len(ranks), ranks * (5**0.5 - 1) / 2, ranks * (2**0.5 - 1)
    sequence = np.column_stack([golden, silver, even] if isinstance(distribution, Mixture) else [even, golden, silver])
    points = distribution.place(((sequence + np.random.default_rng(0).random((_COPIES, 1, 3))) % 1).reshape(-1, 3))[0]
    if world.target:
        return points, world.target.hypothesis.contains(points).astype(np.float64)
    assert isinstance(distribution, Mixture)
    return points, (1 + np.tanh(log_odds(distribution, points) / 2)) / 2


def mean_over_points(world: World, function: Callable[[Floats], Floats]) -> tuple[float, float]:
    """Return E function(η), where η = P(+ | x), and its error. The function must be the same at η and 1 − η."""
    kept = 1 - 2 * world.noise
    if world.target:
        return float(function(np.array([world.noise]))[0]), 0.0
    if isinstance(measure := measure_of(world), AtomMeasure):
        site_of = np.unique(measure.points, axis=0, return_inverse=True)[1].ravel()
        mass, plus = (
            np.bincount(site_of, part) for part in (abs(measure.signed_masses), measure.signed_masses.clip(0))
        )
        return float(mass @ function(world.noise + kept * plus / np.maximum(mass, 1e-300))), 0.0
    return estimate(function(world.noise + kept * spread_points(world, ESTIMATE_POINTS)[1]))
