"""Worlds and hypotheses of every kind, and a simulation that shares no code with the product's draws."""

from fractions import Fraction

import numpy as np

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.geometry.regions import Disk, Empty, HalfPlane, Intervals, Polygon, Polynomial, Rectangle
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, Target, UniformBox, UniformInterval, World


def fractions(*values):
    return tuple(Fraction(str(value)) for value in values)


def polygon(*corners):
    return Polygon(tuple(fractions(*corner) for corner in corners))


def labeled_by(law, region, noise=0.0):
    return World(law, Target(region, hypothesis_class("convex")), noise)


LAWS = {
    "box": UniformBox(-0.2, 1.1, -0.1, 0.8),
    "interval": UniformInterval(-0.3, 1.2),
    "round": Mixture((Gaussian(0.3, 0.3, 0.2, 0.2), Gaussian(0.7, 0.5, 0.3, 0.3, weight=2, label=-1))),
    "slanted": Mixture(
        (
            Gaussian(0.3, 0.4, 0.3, 0.1, 0.7),
            Gaussian(0.6, 0.5, 0.15, 0.3, -0.5, 0.5, -1),
            Gaussian(0.8, 0.1, 0.1, 0.2, 0.0, 0.7),
        )
    ),
    "bells": Mixture((Gaussian(0.6, 9, 0.1), Gaussian(0.4, 9, 0.4, weight=1.5, label=-1)), dimension=1),
    "atoms": Atoms(tuple(Atom(i % 5 / 4, i // 5 / 4, 1 + i % 3, 1 if i % 4 else -1) for i in range(20))),
}
TARGETS = {
    "half-plane": HalfPlane(*fractions(1, -2, -0.1)),
    "disk": Disk(*fractions(0.6, 0.2, 0.16)),
    "rectangle": Rectangle(0.2, 0.9, -0.05, 0.5),
    "triangle": polygon((0.1, -0.2), (1, 0.3), (0.3, 0.7)),
    "intervals": Intervals((0.1, 0.3, 0.7)),
    "cubic": Polynomial(3, fractions(-0.1, 1.3, -1, -3, 0.5, 0, 2, 0, 0, 0.4)),
}
HYPOTHESES = [
    *(kind.icon for kind in CLASSES.values()),
    *TARGETS.values(),
    Empty(),
    Intervals((), starts_inside=True),
    HalfPlane(*fractions(0, 1, 0)),
    HalfPlane(*fractions(0, 0, 1)),
    Rectangle(0.25, 0.75, 0, 0),
    polygon((0.25, 0), (0.5, 0)),
    polygon((0.5, 0.25)),
    polygon((-1e12, -1e12), (1e12, 1e12 + 0.5), (0, 1e12)),
    Disk(Fraction(10**9), Fraction(10**9), 2 * Fraction(10**9 - Fraction(2, 5)) ** 2),
    Disk(*fractions(0.5, 0.5, 0.25)),
    Polynomial(2, fractions(-0.25, 1, 0, -1, 0, 0)),
    Polynomial(4, fractions(0.02, -0.3, 0.2, 1, -1, -0.7, 0.3, 1, -2, 1, -1, 0.2, 1, 0.5, -0.3)),
]


def simulate(world, count, rng):
    law, labels = world.distribution, None
    if isinstance(law, UniformBox):
        points = rng.uniform((law.left, law.bottom), (law.right, law.top), (count, 2))
    elif isinstance(law, UniformInterval):
        points = rng.uniform((law.low, 0), (law.high, 0), (count, 2))
    else:
        parts = law.atoms if isinstance(law, Atoms) else law.components
        weights = np.array([part.weight for part in parts])
        source = rng.choice(len(parts), count, p=weights / weights.sum())
        points = np.array([(part.x, part.y) for part in parts], dtype=float)[source]
        labels = np.array([part.label for part in parts])[source]
        for row, c in enumerate(parts if isinstance(law, Mixture) else ()):
            shared = c.correlation * c.sigma_x * c.sigma_y
            covariance = [(c.sigma_x**2, shared), (shared, c.sigma_y**2)]
            points[source == row] += rng.multivariate_normal((0, 0), covariance, (source == row).sum())
        if isinstance(law, Mixture) and law.dimension == 1:
            points[:, 1] = 0
    if world.target:
        labels = predictions(world.target.hypothesis, points)
    return points, np.where(rng.random(count) < world.noise, -labels, labels)


def predictions(hypothesis, points):
    """Exact tests on a boundary are slow, so repeated points are tested once."""
    if len(np.unique(points[:200, 0])) > 100:
        return hypothesis.predict(points)
    distinct, rows = np.unique(points.view(complex).ravel(), return_inverse=True)
    return hypothesis.predict(distinct.view(float).reshape(-1, 2))[rows]


WORLDS = {
    f"{law_name}-{target_name}": labeled_by(law, target, 0.1 * (index % 2))
    for law_name, law in LAWS.items()
    for index, (target_name, target) in enumerate(TARGETS.items())
} | {name: World(LAWS[name], noise=0.05) for name in ("round", "slanted", "bells", "atoms")}
