"""Seeded layouts of points that are hard on geometric code."""

import numpy as np

from pacgui.classes.solvers.base import Sites


def _grid(rng, count):
    return rng.integers(0, int(count**0.5) + 2, (count, 2))


def _ring(rng, count):
    angles = rng.integers(0, 2 * count, count) * np.pi / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _lattice_ring(rng, count):
    on_circle = [(x, y) for x in range(-65, 66) for y in range(-65, 66) if x * x + y * y in (0, 625, 4225)]
    return rng.choice(on_circle, count) / 10


LAYOUTS = {
    "five digits": lambda rng, count: rng.random((count, 2)).round(5),
    "full precision": lambda rng, count: rng.normal(size=(count, 2)),
    "tenths": lambda rng, count: _grid(rng, count) / 10,
    "thirds": lambda rng, count: _grid(rng, count) / 3 - 1,
    "offset": lambda rng, count: (_grid(rng, count) + 10**10) / 10,
    "offset thirds": lambda rng, count: _grid(rng, count) / 3 + 1e9,
    "coarse lattice": lambda rng, count: _grid(rng, count) * 1234567.0 + (rng.random((count, 2)) < 0.2),
    "vast lattice": lambda rng, count: _grid(rng, count) * 12345678901237.0 + (rng.random((count, 2)) < 0.2),
    "unequal axes": lambda rng, count: _grid(rng, count) * (1e9, 1) / (1, 1e9),
    "tiny": lambda rng, count: _grid(rng, count) * 1e-300 / 3,
    "subnormal": lambda rng, count: _grid(rng, count) * 5e-324 * 7,
    "tiny beside huge": lambda rng, count: rng.choice([0, 1e-300, -3e-300, 1 / 3, 1, 2, 1e50, -5e49], (count, 2)),
    "line": lambda rng, count: rng.integers(0, 2 * count, (count, 1)) * (1, 3) / 10,
    "three rows": lambda rng, count: np.column_stack([rng.random(count).round(5), rng.integers(0, 3, count) / 4]),
    "nearly a line": lambda rng, count: rng.random((count, 1)) * (1, 0.3),
    "ring": _ring,
    "lattice ring": _lattice_ring,
    "cluster and outlier": lambda rng, count: np.vstack([rng.random((count - 1, 2)).round(3), [(1e9, -1e8)]]),
}


def sites_in(layout, rng, count):
    return Sites.of(LAYOUTS[layout](rng, count) + 0.0)
