"""The proof of Hoeffding's inequality, step by step, for m flips of a coin that shows a mistake with probability p.

The gap is p minus the share of mistakes. For every λ ≥ 0,

    P(gap ≥ ε) ≤ exp(−λε) · E exp(λ·gap)      Markov's inequality
               = exp(−λε) · (E exp(λX/m))^m   independence, where X is the gap on one flip
               ≤ exp(−λε + λ²/8m)             Hoeffding's lemma

and the last is least at λ = 4mε, where it is exp(−2mε²).
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import as_float, check_count, check_probability, quoted
from pacgui.geometry.points import Floats
from pacgui.theory.bounds.tails import binomial_upper_tail

MAX_FLIPS = 100_000
MAX_S = 50  # exp(s²/8) still fits in a float


def _exp(exponent: ArrayLike) -> Floats:
    with np.errstate(over="ignore"):
        return np.asarray(np.exp(exponent))


def _checked(lam: ArrayLike) -> Floats:
    values = np.asarray(lam, dtype=np.float64)
    if not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError(f"lam must be finite and at least 0, not {quoted(lam)}")
    return values


class Lemma(NamedTuple):
    """Hoeffding's lemma for one flip: exp(sx) lies under its chord, so E exp(sX) ≤ the chord at 0 ≤ exp(s²/8)."""

    x: Floats  # the range of X, which has length 1
    exponential: Floats
    chord: Floats
    chord_at_zero: float  # a coin's X takes only the two ends, so this is E exp(sX) itself
    bound: float


@dataclass(frozen=True)
class HoeffdingProof:
    """The methods take one λ or an array of them, and speak of P(gap ≥ t), with t = ε unless it is given."""

    m: int = 100
    epsilon: float = 0.1
    risk: float = 0.5

    def __post_init__(self) -> None:
        object.__setattr__(self, "m", check_count("m", self.m, 1, MAX_FLIPS))
        for name in ("epsilon", "risk"):
            object.__setattr__(self, name, check_probability(name, getattr(self, name)))

    def exact_tail(self, t: ArrayLike | None = None) -> Floats:
        return binomial_upper_tail(self.m, self.risk, self._gaps(t))

    def markov_bound(self, lam: ArrayLike, t: ArrayLike | None = None) -> Floats:
        """Return exp(−λt) · E exp(λ·gap)."""
        lam = _checked(lam)
        return _exp(self.m * self._log_moment(lam / self.m) - lam * self._gaps(t))

    def lemma_bound(self, lam: ArrayLike, t: ArrayLike | None = None) -> Floats:
        """Return exp(−λt + λ²/8m)."""
        lam = _checked(lam)
        return _exp(lam * (lam / (8 * self.m) - self._gaps(t)))

    def hoeffding_bound(self, t: ArrayLike | None = None) -> Floats:
        """Return exp(−2mt²), the least of the lemma's bounds. For t < 0 the least is 1."""
        return _exp(-2 * self.m * np.maximum(self._gaps(t), 0) ** 2)

    @property
    def hoeffding_lambda(self) -> float:
        """The λ at which the lemma's bound is least."""
        return 4 * self.m * self.epsilon

    @property
    def best_lambda(self) -> float:
        """The λ at which Markov's bound is least. It is infinite if ε ≥ p, for the bound then falls forever."""
        p, q = self.risk, self.risk - self.epsilon
        return self.m * math.log(p * (1 - q) / (q * (1 - p))) if q > 0 else math.inf

    @property
    def chernoff_bound(self) -> float:
        """The infimum of Markov's bound over λ."""
        return float(self.exact_tail() if math.isinf(self.best_lambda) else self.markov_bound(self.best_lambda))

    def lemma(self, s: float) -> Lemma:
        """Return the lemma for exp(sx). It holds for every s, and the proof uses it at s = λ/m."""
        if not 0 <= as_float(s) <= MAX_S:
            raise ValueError(f"s must be a number from 0 to {MAX_S}, not {quoted(s)}")
        x = np.linspace(self.risk - 1, self.risk, 101)
        curve = np.exp(s * x)
        chord = np.linspace(curve[0], curve[-1], len(x))
        return Lemma(x, curve, chord, float(np.exp(self._log_moment(s))), float(_exp(s * s / 8)))

    def _gaps(self, t: ArrayLike | None) -> Floats:
        return np.asarray(self.epsilon if t is None else t, dtype=np.float64)

    def _log_moment(self, s: Floats | float) -> Floats:
        """Return ln E exp(sX)."""
        p = self.risk
        return np.asarray(np.logaddexp(math.log(p) + s * (p - 1), math.log1p(-p) + s * p))
