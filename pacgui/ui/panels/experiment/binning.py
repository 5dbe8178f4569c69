"""The bins of a histogram that has to tell failures from successes."""

import numpy as np

from pacgui.geometry.points import Floats, Ints

_MOST_BINS = 64


def binned(values: Floats, epsilon: float, spacing: float = 0.0) -> tuple[Floats, Ints]:
    """Return edges and each value's bin. Bins are closed on the right and ε is an edge, so none straddles ε.

    If no value is negative, 0 goes to its right, so that no bar stands below the least possible risk.
    Where values lie `spacing` apart, as empirical risks do, the bins keep step with them. Otherwise some bins would
    hold fewer of the possible values than their neighbors, and show as dips.
    """
    low, high = min(float(values.min()), 0.0), max(float(values.max()), epsilon, 1e-9)
    least_width = (high - low) / _MOST_BINS
    if not spacing:
        unit = float(np.frexp(epsilon)[0])  # ε times a power of 2; to divide by the smallest ε would overflow
        width = unit * 2.0 ** np.ceil(np.log2(least_width / unit))
    elif least_width > spacing:
        width = spacing * np.ceil(least_width / spacing)
    else:
        width = spacing / np.floor(spacing / least_width)
    offsets = np.ceil(np.round((values - epsilon) / width, 9)).astype(np.int64)
    if low == 0:
        offsets[values == 0] = min(np.floor(np.round(-epsilon / width, 9)) + 1, 0)  # but never beyond ε
    first, last = min(int(offsets.min()), int(np.ceil((low - epsilon) / width)) + 1), max(int(offsets.max()), 0) + 3
    return epsilon + width * np.arange(first - 1, last + 1), offsets - first


def centered_bins(risks: Floats, width: float, spacing: float) -> tuple[Floats, Ints]:
    """Return edges and bins for multiples of `spacing`, with each bar centered on the values that it may hold.

    `width` is that of `binned`. Its own bins end at such values, so their bars would stand to the left of them.
    """
    margin = min(width, spacing) / 2
    offsets = np.floor((risks + margin) / width).astype(np.int64)
    return width * np.arange(offsets.min(), offsets.max() + 2) - margin, offsets - offsets.min()
