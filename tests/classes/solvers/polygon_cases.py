"""Samples and checks that the tests of convex sets, triangles and polynomials share."""

import numpy as np

from pacgui import Sample
from pacgui.geometry.exact import exact
from pacgui.work import UNLIMITED_WORK, Budget, Stop
from tests.classes.solvers.layouts import sites_in


def in_triangle(points):
    x, y = points.T
    return (y > 0.1 + 0.1 * x) & (y < 2.2 * x) & (y < 2.3 - 2.3 * x)


def in_disk(points):
    return np.hypot(*(points - 0.5).T) < 0.37


def planted(target, count, noise, seed=0):
    """Return a sample with some labels flipped, and how many are."""
    rng = np.random.default_rng(seed)
    points, flipped = rng.random((count, 2)).round(5), rng.random(count) < noise
    return Sample(points, np.where(target(points) != flipped, 1, -1)), flipped.sum()


def regular_polygon(count):
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def split(points, positive):
    """Return the positives and the negatives, as an oracle takes them."""
    return [[(exact(x), exact(y)) for x, y in points[side]] for side in (positive, ~positive)]


def proven(solver, sites, weights):
    """Return the best weight, once the search has proven it and a hypothesis has collected it."""
    choice = solver.search(sites, weights, Budget.of(UNLIMITED_WORK))
    assert weights[solver.place(sites, choice, "balanced").contains(sites.points)].sum() == choice.ceiling
    return choice.ceiling


def check_against_labelings(solver, layout, count):
    """Searching and listing are different algorithms, so they check each other on more sites than an oracle takes."""
    rng = np.random.default_rng(count)
    sites = sites_in(layout, rng, count)
    labelings = solver.labelings(sites, Stop())[:, None] >> np.arange(len(sites)) & 1
    signs = rng.choice([-1, 1], len(sites))
    for weights in (signs, rng.integers(-5, 6, len(sites)), signs * rng.choice([1, 1, 1, 10**12, 10**15], len(sites))):
        assert proven(solver, sites, weights) == (labelings @ weights).max()
