"""Convex surrogates for the 0-1 loss of half-planes, and the contraction principle.

A score is ⟨w, (u, v, 1)⟩, where u and v are x and y in standard units, and its half-plane is where it is ≥ 0. A loss
is a function of the margin: the label times the score.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pacgui.geometry.points import Floats
from pacgui.geometry.regions import HalfPlane, Hypothesis
from pacgui.sample import Sample
from pacgui.theory.rademacher import check_draws, random_signs
from pacgui.work import Stop

RIDGE = 1e-7  # times ‖w‖². Without it, a sample that a line parts has no best logistic fit, and many best hinge fits
_BALL_DIRECTIONS, _BALL_SHELLS = 400, 6


def _softplus(values: Floats) -> Floats:
    return np.asarray(np.maximum(values, 0) + np.log1p(np.exp(-np.minimum(np.abs(values), 40))))


@dataclass(frozen=True)
class Loss:
    """A convex loss that is at least the 0-1 loss: lipschitz × softplus(knee − margin), or its limit with a corner."""

    name: str
    lipschitz: float
    knee: float
    has_corner: bool

    def __call__(self, margins: Floats) -> Floats:
        short = self.knee - margins
        return self.lipschitz * (np.maximum(short, 0) if self.has_corner else _softplus(short))


HINGE = Loss("hinge", 1.0, 1.0, has_corner=True)
LOGISTIC = Loss("logistic", 1 / math.log(2), 0.0, has_corner=False)
LOSSES = (HINGE, LOGISTIC)


class Scores:
    """The linear scores on one sample."""

    def __init__(self, sample: Sample) -> None:
        if not len(sample):
            raise ValueError("a surrogate loss needs at least one point")
        self.sample = sample
        self._center = sample.points.mean(axis=0)
        spread = np.where(np.ptp(sample.points, axis=0) > 0, sample.points.std(axis=0), 0.0)
        self._unit = np.where(spread > 0, spread, np.maximum(np.abs(self._center), 1.0))
        standard = np.vstack([((sample.points - self._center) / self._unit).T, np.ones(len(sample))])
        self.signed: Floats = standard * sample.labels  # shape (3, m), so that w @ signed is the margins

    def half_plane(self, weights: Floats) -> HalfPlane:
        (u, v, bias), (x, y), (dx, dy) = (map(Fraction, each.tolist()) for each in (weights, self._center, self._unit))
        return HalfPlane(u / dx, v / dy, bias - u * x / dx - v * y / dy)

    def direction(self, hypothesis: Hypothesis) -> Floats:
        """Return the weights of length 1 whose half-plane is `hypothesis`, which may also be the empty set."""
        if not isinstance(hypothesis, HalfPlane):
            return np.array([0.0, 0.0, -1.0])
        (x, y), (dx, dy) = (map(Fraction, each.tolist()) for each in (self._center, self._unit))
        exact = hypothesis.a * dx, hypothesis.b * dy, hypothesis.c + hypothesis.a * x + hypothesis.b * y
        largest = max(map(abs, exact))
        weights = np.array([float(value / largest) for value in exact] if largest else [0.0, 0.0, 1.0])
        return np.asarray(weights / np.linalg.norm(weights))

    def minimize(self, loss: Loss, stop: Stop | None = None) -> Floats:
        """Return the weights with the least mean loss, by SciPy's SLSQP.

        A corner is rounded off to a width that shrinks from run to run. The last width changes the loss by under 10⁻⁶.
        """
        from scipy.optimize import minimize

        stop = stop or Stop()

        # L-BFGS-B and `@` would wake BLAS's threads, which spin and starve the window.
        def objective(weights: Floats, width: float) -> tuple[float, Floats]:
            stop.check()
            short = (loss.knee - np.einsum("i,ij", weights, self.signed)) / width
            slopes = (1 + np.tanh(short / 2)) / (2 * len(short))
            value = loss.lipschitz * width * _softplus(short).mean() + RIDGE * weights @ weights
            return float(value), 2 * RIDGE * weights - loss.lipschitz * np.einsum("ij,j", self.signed, slopes)

        weights, options = np.zeros(3), {"ftol": 1e-13, "maxiter": 200}
        for width in 10.0 ** -np.arange(7 if loss.has_corner else 1):
            weights = minimize(objective, weights, (width,), "SLSQP", jac=True, options=options).x
        return weights


class Contraction(NamedTuple):
    """Rademacher complexities of the scores with ‖w‖ ≤ B, and of each loss applied to them."""

    norm_bound: float  # B √(Σ‖x_i‖²)/m, which the scores' complexity cannot exceed
    scores: float
    losses: dict[Loss, float]


def _ball(radius: float) -> Floats:
    """Return points spread through a ball: a Fibonacci spiral on each of several spheres, and the center."""
    ranks = np.arange(_BALL_DIRECTIONS) + 0.5
    height, angle = 1 - 2 * ranks / _BALL_DIRECTIONS, math.pi * (1 + math.sqrt(5)) * ranks
    sphere = np.column_stack([np.sqrt(1 - height**2) * wave(angle) for wave in (np.cos, np.sin)] + [height])
    return np.vstack([np.zeros((1, 3)), *(sphere * length for length in np.linspace(0, radius, _BALL_SHELLS + 1)[1:])])


def contraction(
    scores: Scores, radius: float, draws: int = 1000, seed: int = 1, stop: Stop | None = None
) -> Contraction:
    """Estimate both sides of R(φ∘F) ≤ M·R(F), from the same draws.

    For the scores, a draw has the closed form B‖Σ σ_i x_i‖/m. For a loss it is a search that is not convex, made here
    over a fixed set of scores, so it comes out slightly low. Subtracting φ(0) keeps the mean and cuts the noise.
    """
    draws, seed = check_draws(draws, seed)
    stop = stop or Stop()
    m = len(scores.sample)
    signs = np.empty((draws, m)).T
    for draw in range(draws):
        stop.check()
        signs[:, draw] = random_signs(m, seed, draw)
    losses = {}
    for loss in LOSSES:
        best = np.zeros(draws)
        for some in np.array_split(_ball(radius), _BALL_SHELLS * 4):
            stop.check()
            best = np.maximum(best, ((loss(some @ scores.signed) - loss(np.zeros(1))) @ signs).max(axis=0))
        losses[loss] = float(best.mean()) / m
    lengths = np.linalg.norm(scores.signed @ signs, axis=0)
    return Contraction(radius * float(np.linalg.norm(scores.signed)) / m, radius * float(lengths.mean()) / m, losses)
