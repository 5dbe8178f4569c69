"""A sine as finitely many stripes, over the range of x that has mass."""

import math

from pacgui.geometry.regions import Hypothesis, Intervals, Sine
from pacgui.geometry.sines import stripe_ends
from pacgui.worlds.mass import GAUSSIAN_CUTOFF, Component

MOST_TARGET_STRIPES = 997  # a prime, so that the stand-ins for a target and a hypothesis do not fall in step
_SMOOTH_VARIATION = 40  # allowed for a density cut by any other shape, in units of its peak


def as_stripes(region: Hypothesis, components: list[Component], most: int, edges: int = 0) -> tuple[Hypothesis, float]:
    """Return a sine as intervals, and the error that this adds to a risk. Any other region is returned as it is.

    More than `most` stripes are replaced by that many. Either set then takes about half of any gain: integrating by
    parts, it misses by at most the variation of the gain's density over 2ω. `edges` counts further jumps in that.
    """
    if not isinstance(region, Sine):
        return region, 0.0
    ranges = [(-GAUSSIAN_CUTOFF, GAUSSIAN_CUTOFF) if each.gaussian else (0, 1) for each in components]
    ends = [each.x + each.unit_x * end for each, pair in zip(components, ranges, strict=True) for end in pair]
    frequency, finest = float(region.frequency), 2 * most / (max(ends) - min(ends))
    stripes = Intervals(tuple(stripe_ends(min(frequency, finest), min(ends), max(ends)).tolist()))
    if frequency <= finest:
        return stripes, 0.0
    peak = sum(each.weight / each.unit_x / (math.sqrt(math.tau) if each.gaussian else 1) for each in components)
    return stripes, min(peak * (_SMOOTH_VARIATION + 2 * edges) / finest, 1.0)
