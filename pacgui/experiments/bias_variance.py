"""Bias and variance of least-squares polynomials, for the target sin πx with x uniform on [−1, 1].

With g the fit to a sample and ḡ its mean over samples, the mean true risk under the squared loss is

    E (g − y)² = E (ḡ − target)² + E (g − ḡ)² + E (y − target)² = bias² + variance + noise.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import leggauss

from pacgui.checks import as_float, check_count, quoted
from pacgui.experiments.means import Mean
from pacgui.geometry.points import Floats
from pacgui.theory.regression import MAX_DEGREE, nested_fits
from pacgui.work import Stop
from pacgui.worlds.world import check_seed

MAX_M = 200
COUNT, MAX_COUNT = 4000, 20_000  # samples
FAN_SIZE = 40
_BATCH = 250
_NODES = 20  # of a quadrature over x, which is exact for the square of a fit


def target(x: Floats) -> Floats:
    return np.sin(np.pi * x)


@dataclass(frozen=True, eq=False)
class Decomposition:
    """For the polynomials of one degree."""

    degree: int
    bias_squared: float
    variance: float
    noise: float  # the variance of the noise in y
    is_integrated: bool  # over all samples; otherwise the numbers are estimates
    interval: tuple[float, float] | None  # 95%, for an estimated risk, unless rare samples are too wild for one
    is_finite: bool  # if not, the variance over all samples is infinite, and the numbers only describe those drawn
    wild_share: float  # of the variance, from the 1% of the samples whose fits lie farthest from the mean
    x: Floats
    mean_fit: Floats  # at `x`
    fan: Floats  # the fits to the first few samples, at `x`

    @property
    def risk(self) -> float:
        """The mean over samples of the fit's true risk."""
        return self.bias_squared + self.variance + self.noise


def bias_variance(
    m: int = 2,
    noise: float = 0.0,
    intercept: bool = True,
    count: int = COUNT,
    seed: int = 1,
    stop: Stop | None = None,
) -> dict[int, Decomposition]:
    """Return the decomposition for each degree whose fit m points determine. `noise` is a Gaussian's σ.

    The means are over `count` samples. For one or two points without noise, they are integrals over all samples.
    """
    m, count = check_count("m", m, 1, MAX_M), check_count("count", count, FAN_SIZE, MAX_COUNT)
    if not 0 <= as_float(noise) <= 10:
        raise ValueError(f"noise must be a number from 0 to 10, not {quoted(noise)}")
    check_seed(seed)
    stop, rng, lowest = stop or Stop(), np.random.default_rng(seed), int(not intercept)
    degrees = range(lowest, min(m - 1 + lowest, MAX_DEGREE) + 1)
    x = rng.uniform(-1, 1, (count, m))
    errors = noise * rng.standard_normal(x.shape)
    # Each sample is also used with its noise negated. A fit is linear in y, so the noise cancels from the mean fit.
    x, y = np.vstack([x, x]), np.vstack([target(x) + errors, target(x) - errors])
    drawn_at = np.linspace(-1, 1, 81)
    fans = nested_fits(x[:FAN_SIZE], y[:FAN_SIZE], drawn_at, len(degrees), intercept)[..., m:]

    weights = np.full(len(x), 1 / len(x))
    if is_integrated := m <= 2 and not noise:
        x, weights = _all_samples(m)
        y = target(x)
    nodes, shares = _uniform_rule(_NODES)
    fits = np.empty((len(degrees), len(x), _NODES))
    for start in range(0, len(x), _BATCH):
        stop.check()
        rows = slice(start, start + _BATCH)
        fits[:, rows] = nested_fits(x[rows], y[rows], nodes, len(degrees), intercept)[..., m:]

    found = {}
    for degree, values, fan in zip(degrees, fits, fans, strict=True):
        mean = weights @ values
        spreads = (values - mean) ** 2 @ shares
        bias_squared, variance = (mean - target(nodes)) ** 2 @ shares, weights @ spreads
        order = np.argsort(-spreads)
        wild = order[weights[order].cumsum() <= 0.01 + 1e-9]
        wild_share = float(weights[wild] @ spreads[wild] / (variance or 1))
        is_finite, has_spread = (not noise or _has_moment(order, m, degree, intercept) for order in (2, 4))
        # With fewer points, much of the mean comes from rare samples that leave an end of [−1, 1] bare, even without
        # noise. At m = 30 and degree 7, a "95%" interval holds the mean in about half of the runs.
        has_interval = has_spread and m >= 3 * degree**2
        risks = (values - target(nodes)) ** 2 @ shares + noise**2
        interval = Mean.of((risks[:count] + risks[count:]) / 2).interval if has_interval and not is_integrated else None
        mean_fit = np.polynomial.Legendre.fit(nodes, mean, degree)(drawn_at)
        numbers = float(bias_squared), float(variance), float(noise) ** 2
        found[degree] = Decomposition(
            degree, *numbers, is_integrated, interval, is_finite, wild_share, drawn_at, mean_fit, fan
        )
    return found


def _has_moment(order: int, m: int, degree: int, intercept: bool) -> bool:
    """Return whether the fit to m noisy points has a finite moment of this order. A variance needs 2, its interval 4.

    All the points fall within r of each other with probability of order r^(m−1), and the fit then magnifies the noise
    by r^(−degree). Without an intercept, the worst samples lie within r of 0, which has probability r^m.
    """
    return degree == 0 or m - intercept > order * degree


def _uniform_rule(size: int) -> tuple[Floats, Floats]:
    """Return Gauss and Legendre's nodes, and their weights for a mean over [−1, 1]."""
    nodes, weights = leggauss(size)
    return nodes, weights / 2


def _all_samples(m: int) -> tuple[Floats, Floats]:
    """Return a quadrature rule over samples. Each point has its own nodes, so that no two coincide."""
    nodes, weights = zip(*(_uniform_rule(60 + 2 * point) for point in range(m)), strict=True)
    return np.stack(np.meshgrid(*nodes), axis=-1).reshape(-1, m), np.prod(np.meshgrid(*weights), axis=0).ravel()
