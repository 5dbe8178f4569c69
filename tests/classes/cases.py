"""The classes and the small layouts of the contract suite, with the truth about each from an oracle."""

import zlib
from fractions import Fraction
from functools import cache
from importlib import import_module

import numpy as np

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.classes.solvers.base import Sites
from tests.classes.solvers.layouts import LAYOUTS

_OTHER_OPTIONS = {
    "intervals": [{"k": 2}, {"k": 50}],
    "polynomial-1d": [{"degree": 1}, {"degree": 3}, {"degree": 4}],
    "polynomial": [{"degree": 1}, {"degree": 3}, {"degree": 4}],
    "dudley": [{"terms": ("x", "xy", "y^3")}],
    "grid-threshold": [{"count": 1}, {"step": 0.03, "count": 40}],
    "grid-rectangle": [{"step": 0.2, "count": 1}, {"step": 1, "count": 3}],
}
EVERY_CLASS = [hypothesis_class(name, **options) for name in CLASSES for options in [{}, *_OTHER_OPTIONS.get(name, [])]]


def class_id(kind):
    return "-".join([kind.name, *(f"{name}={value}" for name, value in kind.options.items())])


def seeded(*names):
    return np.random.default_rng(zlib.crc32(repr(names).encode()))


def _drawn(name, count=7):
    return Sites.of(LAYOUTS[name](seeded(name), count) + 0.0).points


_AFTER_HALF = 0.5 + np.arange(4) * 2.0**-53
SMALL_LAYOUTS = {
    "no points": np.zeros((0, 2)),
    "one point": np.array([(0.2, 0.2)]),
    "origin and another": np.array([(0.0, 0.0), (0.3, 0.1)]),
    "upright line": np.column_stack([np.full(5, 0.3), np.arange(5) / 10]),
    "level line": np.column_stack([np.arange(5) / 10, np.full(5, 0.7)]),
    "cocircular": np.array([(3, 4), (4, 3), (5, 0), (0, 5), (-3, -4), (-4, 3), (0, 0)]) / 10,
    "adjacent floats": _AFTER_HALF[[(0, 1), (1, 0), (1, 2), (2, 1), (3, 3), (1, 1)]],
    "huge": _drawn("full precision", 6) * 1e49,
    **{name: _drawn(name) for name in LAYOUTS},
}


def decimals(points):
    return [(Fraction(repr(x)), Fraction(repr(y))) for x, y in points.tolist()]


def positions(kind, points):
    """Return the distinct points that the class can tell apart, in order of x and then y."""
    return np.unique(points * (1, 0) + 0.0 if kind.on_line else points, axis=0)


def every_mask(count):
    """Return all labelings of `count` points as rows. Row i spells i in binary, lowest bit first."""
    return (np.arange(1 << count)[:, None] >> np.arange(count) & 1).astype(bool)


@cache
def truth(kind, layout):
    """Return a layout's distinct points, and whether each of their labelings is realizable."""
    oracle = import_module(f"tests.classes.oracles.{kind.name.replace('-', '_')}")
    points = SMALL_LAYOUTS[layout]
    if kind.name == "dudley" and layout != "cocircular":  # its oracle is slow, and d + 2 points are enough
        points = points[-5:]
    points = positions(kind, np.fmod(points, 2.5) if kind.name == "sine" else points)  # its cost grows with |x|
    written = decimals(points)
    realizable = [
        oracle.realizable(
            [point for point, positive in zip(written, mask, strict=True) if positive],
            [point for point, positive in zip(written, mask, strict=True) if not positive],
            **kind.options,
        )
        for mask in every_mask(len(points))
    ]
    return points, np.array(realizable)
