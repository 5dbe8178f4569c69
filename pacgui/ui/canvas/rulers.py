"""The decimal lattices that clicked points land on. Short decimals read well, and are quickest to solve."""

import math

import numpy as np

from pacgui.geometry.points import MAX_COORDINATE, Floats, Points
from pacgui.scene import Scene
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.drawing import Viewport

_GRID_REACH = 5  # pixels


def is_on_line(scene: Scene) -> bool:
    """Return whether the canvas may leave y out. A learner that ignores the class reads y, unless that is always 0."""
    return scene.hypothesis_class.on_line and (scene.learner.uses_class or not scene.sample.points[:, 1].any())


def grid_steps(viewport: Viewport) -> tuple[float, float]:
    """Return the spacing of the background grid, which is what points snap to."""
    dx, dy = viewport.pixel_size
    return round_step(26 * dx), round_step(26 * dy)


def fine_steps(viewport: Viewport) -> tuple[float, float]:
    """Return powers of ten no coarser than a pixel."""
    dx, dy = (float(f"1e{math.floor(math.log10(size))}") for size in viewport.pixel_size)
    return dx, dy


def multiples(counts: Floats, step: float) -> Floats:
    """Return counts·step as decimals: three steps of 0.1 are 0.3."""
    digit, exponent = map(int, f"{step:.0e}".split("e"))
    return counts * digit / 10.0**-exponent if exponent < 0 else counts * digit * 10.0**exponent


def on_lattice(points: Points, steps: tuple[float, float]) -> Points:
    landed = np.rint(points / steps)
    for axis, step in enumerate(steps):
        landed[..., axis] = multiples(landed[..., axis], step)
    return np.asarray(landed.clip(-MAX_COORDINATE, MAX_COORDINATE))


def drawn_to_grid(point: Points, grid: Floats, viewport: Viewport) -> Points:
    """Put a point that is a few pixels from a line of a finite class's grid on that line, where its side matters.

    A crowded grid draws nothing, or no point could be placed between its lines.
    """
    drawn, spacing = point.copy(), np.diff(grid).min(initial=np.inf)
    for axis in range(1 if viewport.on_line else 2):
        nearest, reach = grid[np.abs(grid - point[axis]).argmin()], _GRID_REACH * viewport.pixel_size[axis]
        if abs(nearest - point[axis]) <= reach <= spacing / 4:
            drawn[axis] = nearest
    return drawn


def shifted(points: Points, offset: Points) -> Points:
    """Add a short decimal offset, and drop the float residue, so that 0.1 + 0.2 is 0.3."""
    moved: Points = (points + offset).clip(-MAX_COORDINATE, MAX_COORDINATE)
    for axis in np.flatnonzero(offset):
        size = max(np.abs(points[:, axis]).max(), abs(offset[axis]))
        moved[:, axis] = moved[:, axis].round(13 - math.floor(math.log10(size)))
    return moved
