"""Where sin(πωx) ≥ 0. The sign changes wherever ωx is a whole number, so no sine is ever computed."""

import math
from fractions import Fraction

import numpy as np

from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Mask

_WRAP = 2**62  # even, so a count that wraps keeps its parity


def half_periods(frequency: Fraction, x: Floats) -> tuple[Ints, Mask]:
    """Return ⌊ω|x|⌋ exactly, modulo 2^62, and where ω|x| is a whole number."""
    estimates = float(frequency) * np.abs(x)
    is_whole = (x == 0) | (not frequency)
    # Rounding ω, x and their product errs by a factor of 1 ± 3·2⁻⁵³. Anything that underflows is far below 1.
    is_doubtful = (np.abs(estimates - np.rint(estimates)) <= 2.0**-50 * estimates) & ~is_whole
    counts = np.where(is_doubtful, 0, estimates).astype(np.int64)
    for row in np.flatnonzero(is_doubtful):
        count, rest = divmod(frequency * exact(abs(x[row])), 1)
        counts[row], is_whole[row] = count % _WRAP, not rest
    return counts, is_whole


def is_sine_nonnegative(frequency: Fraction, x: Floats) -> Mask:
    counts, is_whole = half_periods(frequency, x)
    return np.asarray(is_whole | ((counts % 2 == 0) == (x > 0)))


def stripe_ends(frequency: float, low: float, high: float) -> Floats:
    """Return the ends, in floats and in order, of the stripes [2j/ω, (2j + 1)/ω] cut to [low, high]."""
    if frequency * max(abs(low), abs(high)) < 1e-200:
        return np.array([max(low, 0.0) if frequency else low, high] if high > 0 or not frequency else [])
    first, last = math.floor(frequency * low / 2), math.floor(frequency * high / 2)
    ends = ((2.0 * first + np.arange(2 * (last - first + 1))) / frequency).clip(low, high).reshape(-1, 2)
    return np.asarray(ends[ends[:, 0] < ends[:, 1]].ravel())
