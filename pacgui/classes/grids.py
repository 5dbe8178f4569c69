"""The grids of the finite classes. They are fixed in world coordinates, never by the zoom or the data."""

from functools import lru_cache

import numpy as np

from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats


@lru_cache(maxsize=16)
def grid_lines(step: float, first: int, last: int) -> Floats:
    """Return i·step for i = first…last, multiplied as decimals: three steps of 0.1 are 0.3."""
    numerator, denominator = exact(step).as_integer_ratio()
    lines = np.array([i * numerator / denominator for i in range(first, last + 1)])
    lines.flags.writeable = False
    return lines
