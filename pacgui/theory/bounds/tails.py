"""Binomial tails and intervals, and the inequalities for one fixed hypothesis. scipy is loaded on first use."""

import math

import numpy as np

from pacgui.geometry.points import Floats


def rate_at_most(count: int, trials: int, delta: float) -> float:
    """Return the largest p with P(Bin(trials, p) ≤ count) ≥ δ."""
    from scipy.special import betainccinv

    return 1.0 if count >= trials else float(betainccinv(count + 1, trials - count, delta))


def rate_interval(count: int, trials: int, delta: float = 0.05) -> tuple[float, float]:
    """Return Clopper and Pearson's interval, which holds the true rate with probability at least 1 − δ."""
    return 1 - rate_at_most(trials - count, trials, delta / 2), rate_at_most(count, trials, delta / 2)


def binomial_gap_tail(m: int, risk: float, epsilon: float) -> float:
    """Return P(|L − L_S| ≥ ε) exactly, for one hypothesis of true risk `risk` that was fixed before the sample."""
    from scipy.special import bdtr, bdtrc

    least_gap = max(epsilon - 5e-13, epsilon / 2)  # risks have 12 decimals, and a gap of exactly ε counts
    few = math.floor(m * (risk - least_gap))
    many = max(math.ceil(m * (risk + least_gap)), few + 1)
    return float((bdtr(few, m, risk) if few >= 0 else 0.0) + (bdtrc(many - 1, m, risk) if many <= m else 0.0))


def binomial_upper_tail(m: int, risk: float, gaps: Floats) -> Floats:
    """Return P(L − L_S ≥ t) exactly, for the same hypothesis and each t in `gaps`."""
    from scipy.special import bdtr

    slack = np.where(gaps > 0, np.minimum(5e-13, gaps / 2), 5e-13)  # as above, a gap of exactly t counts
    few = np.floor(m * (risk - (gaps - slack)))
    return np.where(few >= 0, bdtr(np.clip(few, 0, m), m, risk), 0.0)


def hoeffding_tail(m: int, epsilon: float) -> float:
    """Return Hoeffding's bound on P(|L − L_S| ≥ ε), for one fixed hypothesis."""
    return 2 * math.exp(-2 * m * epsilon**2)


def chebyshev_tail(m: int, epsilon: float) -> float:
    """Return Chebyshev's bound on the same event: E gap²/ε², where E gap² = L(1 − L)/m is at most 1/4m."""
    return 1 / (4 * m) / float(epsilon) / float(epsilon)  # ε² may round to 0
