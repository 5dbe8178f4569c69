"""A local search for a hypothesis of lower true risk, from a good start."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.convex import turn
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats
from pacgui.geometry.regions import Annulus, Disk, HalfPlane, Hypothesis, Intervals, Polygon, Rectangle
from pacgui.work import Stop
from pacgui.worlds.risk import true_risk
from pacgui.worlds.world import World

_Build: TypeAlias = Callable[[list[float]], Hypothesis]


def locally_improved(world: World, H: HypothesisClass, start: Hypothesis, stop: Stop) -> Hypothesis:
    """Return a hypothesis of the class that is no worse than `start`."""
    from scipy.optimize import minimize

    size = max(world.frame.width, world.frame.height)
    lengths, build = _lengths(start, world.frame.center, size)
    step = 0.02 * size
    # A length whose change leaves the class, as the center of a centered circle does, stays as it is.
    moves = [move for move in step * np.eye(len(lengths)) if H.approximates(build((lengths + move).tolist()))]
    if not 0 < len(moves) <= 8:
        return start

    def moved(amounts: Floats) -> Hypothesis:
        return build((lengths + amounts @ moves).tolist())

    def risk(amounts: Floats) -> float:
        stop.check()
        return true_risk(world, moved(amounts)).value if H.approximates(moved(amounts)) else 1.0

    simplex = np.eye(len(moves) + 1, len(moves), k=-1)
    evaluations = (100 if true_risk(world, start).exact else 30) * len(moves)
    options = {"initial_simplex": simplex, "maxfev": evaluations, "xatol": 1e-2, "fatol": 1e-7}
    result = minimize(risk, simplex[0], method="Nelder-Mead", options=options)
    return moved(result.x) if result.fun < true_risk(world, start).value else start


def _lengths(start: Hypothesis, center: tuple[float, float], size: float) -> tuple[Floats, _Build]:
    """Return the shape as a few lengths, and a function that rebuilds it from them. Other shapes have none."""
    match start:
        case Rectangle():
            return np.array(start.box), lambda v: Rectangle(*sorted(v[:2]), *sorted(v[2:]))
        case Intervals():
            return np.array(start.ends), lambda v: Intervals(tuple(sorted(v)), start.starts_inside, start.axis)
        case Disk() if start.radius < 1e6 * size:
            lengths = np.array([start.x, start.y, start.radius], dtype=np.float64)
            return lengths, lambda v: Disk(exact(v[0]), exact(v[1]), exact(v[2]) ** 2)
        case Annulus():
            radii = np.array([disk.radius for disk in start.disks])
            return radii, lambda v: Annulus(*sorted(exact(radius) ** 2 for radius in v))
        case Polygon() if len(start.corners) == 3:
            return np.array(start.corners, dtype=np.float64).ravel(), _triangle
        case HalfPlane() if largest := max(abs(start.a), abs(start.b)):
            a, b, c = (float(value / largest) for value in (start.a, start.b, start.c))

            def half_plane(v: list[float]) -> HalfPlane:
                cosine, sine = math.cos(v[0] / size), math.sin(v[0] / size)
                return HalfPlane(exact(cosine), exact(sine), exact(v[1] - cosine * center[0] - sine * center[1]))

            offset = (a * center[0] + b * center[1] + c) / math.hypot(a, b)
            return np.array([size * math.atan2(b, a), offset]), half_plane
    return np.zeros(0), lambda _: start


def _triangle(values: list[float]) -> Polygon:
    p, q, r = ((exact(x), exact(y)) for x, y in zip(values[::2], values[1::2], strict=True))
    return Polygon((p, q, r) if turn(p, q, r) >= 0 else (p, r, q))
