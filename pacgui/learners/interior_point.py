"""The SVM's optimum for explicit features, by Mehrotra's interior-point method. The time is linear in the points.

With z = y·(φ(x), 1) and θ = (w, b), each point has four numbers that are at least 0:

    its share α/C, and its surplus, by which z·θ exceeds 1;
    the rest 1 − α/C, and its hinge loss, by which z·θ falls short of 1.

At the optimum, w = Σ αyφ(x), Σ αy = 0, and one number of each pair is 0. The method keeps all four positive, and takes
Newton steps that shrink the pairs' products. A step solves a system with one equation for each entry of θ.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.work import Stop, charge

_MOST_STEPS = 500  # most fits take under 30, but 50,000 separable points can take 150
_WANTED_ERROR, _ALLOWED_ERROR = 1e-14, 1e-9  # relative to the objective
_STEP_SHARE = 0.995  # of the way to where a number would reach 0
_ROUNDING = 1e-15
_TREND = 1000  # the fall in the duality gap over which it shows which numbers tend to 0
_LARGEST_CORRECTION = 1e-4  # of a score
_LOST_NORM, _CLEAR_NORM = 1e-7, 1e-5  # ‖w‖², as a part of C times the loss
_MOST_REFITS = 6
_CLEAR_SHARE = 1e-3  # a larger one is not 0, even if it fell: rounding moves α along where it is not unique


class Optimum(NamedTuple):
    w: Floats
    alphas: Floats  # of every point
    has_converged: bool


class _Fit(NamedTuple):
    optimum: Optimum
    loss: float  # Σ max(0, 1 − y·f)
    is_norm_lost: bool  # ‖w‖² was too small a part of the objective to choose among the w with the least loss


class _Iterate(NamedTuple):
    theta: Floats
    shares: Floats  # two rows: α/C, and the rest
    gap: float
    error: float


def solve(features: Floats, labels: Ints, C: float, stop: Stop) -> Optimum:
    """Minimize ½‖w‖² + C·Σ max(0, 1 − y·(⟨w, φ⟩ + b)), given a row φ for each point. Both labels must occur.

    Next to a huge C times the loss, ‖w‖² is lost in rounding. But once C is large enough to get the least loss, a
    larger one leaves w as it is. So w then comes from a smaller C that gets the same loss.
    """
    first = fit = _fit(features, labels, C, stop)
    if not first.is_norm_lost:
        return first.optimum
    for _ in range(_MOST_REFITS):
        smaller_c = float(fit.optimum.w @ fit.optimum.w) / (_CLEAR_NORM * fit.loss)
        fit = _fit(features, labels, smaller_c, stop)
        if fit.loss > first.loss * (1 + _ALLOWED_ERROR):
            break
        if not fit.is_norm_lost:
            # The α that grow with C cancel in Σ αyφ(x). They get the rest of C.
            growing = np.where(first.optimum.alphas > smaller_c, first.optimum.alphas, 0)
            return fit.optimum._replace(alphas=fit.optimum.alphas + (1 - smaller_c / C) * growing)
    return first.optimum._replace(has_converged=False)


def _fit(features: Floats, labels: Ints, C: float, stop: Stop) -> _Fit:
    """Step to near the optimum, read off which points are on the margin, and solve for w and α from those."""
    centered = features - features.mean(axis=0)
    # On the principal axes, scaled, the first system is the identity, however the features differ in size.
    _, spreads, axes = np.linalg.svd(np.linalg.qr(centered, mode="r"), full_matrices=False)
    scales = (spreads**2 + 1 / C) ** -0.5
    z = np.column_stack([centered @ axes.T * scales, np.full(len(labels), len(labels) ** -0.5)]) * labels[:, None]
    # A large C lets scores grow large. Slacks that start far below them take hundreds of steps to get there.
    first_slack = float(np.clip(spreads[0] * (C / len(z)) ** 0.5, 1, len(z)))
    earlier, last = _follow_path(z, np.append(scales**2 / C, 0), first_slack, stop)
    w, shares = last.theta[:-1] * scales @ axes, last.shares[0]
    loss = float(np.maximum(1 - z @ last.theta, 0).sum())
    if last.error > _ALLOWED_ERROR:
        return _Fit(Optimum(w, C * shares, False), loss, False)
    # A number that tends to 0 falls like the gap, or like its square root if its partner tends to 0 too.
    fallen = earlier.shares * (last.gap / earlier.gap) ** 0.25
    is_support, is_below_c = last.shares > np.minimum(fallen, _CLEAR_SHARE)
    is_free, shares = is_support & is_below_c, np.where(is_below_c, shares * is_support, 1.0)
    finished = _w_given(features, labels, C, is_free, ~is_below_c)
    scores = features @ finished
    # With a hard margin, `finished` is no longer than w, so it only has to keep the labels apart.
    is_hard = is_below_c.all() and scores[labels > 0].min() - scores[labels < 0].max() > 2 - _ALLOWED_ERROR
    is_finished = is_hard or np.ptp(scores - features @ w) <= _LARGEST_CORRECTION
    shares[is_free] = _free_shares(z[is_free], shares[is_free], (last.shares[0] - shares) @ z)
    is_norm_lost = not is_finished and w @ w < _LOST_NORM * C * loss
    return _Fit(Optimum(finished if is_finished else w, C * shares, True), loss, bool(is_norm_lost))


def best_bias(scores: Floats, labels: Ints) -> float:
    """Return the middle of the range of b with the least hinge loss, given ⟨w, φ⟩ at each point.

    The loss's slope in b starts at minus the number of + points, and rises by 1 wherever a point meets its margin.
    """
    positives = np.count_nonzero(labels > 0)
    return float(np.sort(labels - scores)[positives - 1 : positives + 1].mean())


def _follow_path(z: Floats, penalty: Floats, first_slack: float, stop: Stop) -> tuple[_Iterate, _Iterate]:
    """Minimize ½Σ penalty·θ² + Σ max(0, 1 − z·θ). Return an early iterate, to show the trend, and the best."""
    theta, shares = np.zeros(z.shape[1]), np.full((2, len(z)), 0.5)
    slacks = np.outer([first_slack, first_slack + 1], np.ones(len(z)))  # two rows: the surplus, and the hinge loss
    path: list[_Iterate] = []
    for _ in range(_MOST_STEPS):
        stop.check()
        charge(220_000 + len(z) * (100 + z.shape[1] ** 2 // 10))
        pull, gap = penalty * theta, float((shares * slacks).sum())
        imbalance, objective = shares[0] @ z - pull, theta @ pull / 2 + slacks[1].sum()
        error = max(gap / objective, np.abs(imbalance).max() / shares[0].sum())
        if path and path[-1].error <= min(error, _ALLOWED_ERROR):  # rounding has taken over
            break
        path.append(_Iterate(theta, shares, gap, error))
        if gap <= _WANTED_ERROR * objective:
            break
        theta, shares, slacks = _step(z, penalty, imbalance, theta, shares, slacks)
    return next((each for each in path[::-1] if each.gap > _TREND * path[-1].gap), path[0]), path[-1]


def _step(
    z: Floats, penalty: Floats, imbalance: Floats, theta: Floats, shares: Floats, slacks: Floats
) -> tuple[Floats, Floats, Floats]:
    """A trial step aims at products of 0. How far it gets decides how much the real step shrinks them."""
    ratios = slacks / shares
    weights = 1 / (ratios[0] + ratios[1])
    inverse = np.linalg.inv(_factor(np.vstack([z * np.sqrt(weights)[:, None], np.diag(np.sqrt(penalty))])))
    shortfall = 1 - z @ theta
    signs = np.array([[1.0], [-1.0]])

    def toward(products: Floats, passes: int) -> tuple[Floats, Floats, Floats, float]:
        """Return the changes that aim at these products, and how much of them keeps every number positive."""
        aims = products / shares
        d_theta, d_share = np.zeros_like(theta), weights * (shortfall + aims[0] - aims[1])
        for _ in range(passes):  # a second pass takes up the rounding error of the first
            change = inverse @ ((imbalance + d_share @ z - penalty * d_theta) @ inverse)
            d_theta, d_share = d_theta + change, d_share - weights * (z @ change)
        d_shares = signs * d_share
        d_slacks = aims - slacks - ratios * d_shares
        fall = -min((d_shares / shares).min(), (d_slacks / slacks).min())
        return d_theta, d_shares, d_slacks, _STEP_SHARE / max(fall, _STEP_SHARE)

    _, d_shares, d_slacks, length = toward(np.zeros(1), 1)
    mean = (shares * slacks).mean()
    predicted = ((shares + length * d_shares) * (slacks + length * d_slacks)).mean()
    d_theta, d_shares, d_slacks, length = toward(mean * (predicted / mean) ** 3 - length * d_shares * d_slacks, 2)
    return theta + length * d_theta, shares + length * d_shares, slacks + length * d_slacks


def _factor(rows: Floats) -> Floats:
    """Return a triangular R with RᵀR = rowsᵀ·rows. Cholesky's way is quicker, but loses twice as many digits."""
    with suppress(np.linalg.LinAlgError):
        R = np.linalg.cholesky(gram := rows.T @ rows, upper=True)
        if (R.diagonal() ** 2 > 1e-10 * gram.diagonal()).all():
            return np.asarray(R)
    return np.asarray(np.linalg.qr(rows, mode="r"))


def _w_given(features: Floats, labels: Ints, C: float, is_free: Mask, is_at_c: Mask) -> Floats:
    """Return w to the last digits, from which points are on the margin and which have α = C.

    The former fix w in some directions. In the open ones, w is that part of Σ αyφ(x) which the latter give.
    """
    shifted = features - features[np.argmax(is_free if is_free.any() else is_at_c)]
    pull = C * (labels[is_at_c] @ shifted[is_at_c])
    on_margin, heights = shifted[is_free], labels[is_free] - labels[is_free][:1]
    w, _, rank, _ = np.linalg.lstsq(on_margin, heights.astype(np.float64))
    open_directions = np.linalg.svd(np.linalg.qr(on_margin, mode="r"))[2][rank:]
    along = open_directions @ pull
    along[np.abs(along) < _ROUNDING * C * np.abs(features[is_at_c]).sum()] = 0  # a large C magnifies rounding errors
    return np.asarray(w + along @ open_directions)


def _free_shares(z: Floats, shares: Floats, needed: Floats) -> Floats:
    """Return the shares of the points on the margin, changed so that Σ share·z grows by `needed`.

    Where many α give the same w, the method spreads them over all these points. If those outnumber the unknowns,
    as when w = 0, a vertex of the α's range has fewer support vectors.
    """
    shares = np.clip(shares + np.linalg.lstsq(z.T, needed)[0], 0, 1)
    if len(z) <= z.shape[1] or not shares.any():
        return shares
    from scipy.optimize import linprog

    charge(2_000_000 + 5000 * len(z))
    unit, rows = shares.max(), z.T / np.abs(z).max()
    bounds = 0, 1 / unit
    found = linprog(
        np.linspace(0, 1, len(z)), A_eq=rows, b_eq=rows @ shares / unit, bounds=bounds, options={"presolve": False}
    )
    return np.where(found.x > 1e-6, found.x * unit, 0) if found.success else shares
