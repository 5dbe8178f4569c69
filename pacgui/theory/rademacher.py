"""Empirical Rademacher complexity: how well a class can fit random signs on given points.

R_S = E max_h (1/m) Σ σ_i h(x_i), over independent fair signs σ_i, with h in ±1. For one σ, the sum is twice the weight
inside h less Σ σ_i, so a draw is one search with the signs as weights. The absolute convention, E max_h |…|, takes the
better of σ and −σ.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import check_count, check_probability
from pacgui.classes.base import HypothesisClass, check_class
from pacgui.classes.solvers.base import Sites
from pacgui.geometry.points import Floats, Ints, Points, as_points
from pacgui.parallel import Memo, fill_columns
from pacgui.work import DEFAULT_WORK, Stop

MAX_DRAWS = 1_000_000
MOST_EXACT_POINTS = 20
_SIGN_STREAM = 1  # keeps the signs independent of a sample that was drawn with the same seed


@dataclass(frozen=True, eq=False)
class Complexity:
    """R_S on m points: exact, or the mean of some draws."""

    m: int
    absolute: bool
    exact: bool  # every sign vector was tried
    sums: Ints  # for each draw, or each sign vector, the largest Σ σ_i h(x_i) found
    upper_bounds: Ints  # a proven upper bound on each of those

    @property
    def draws(self) -> int:
        return len(self.sums)

    @property
    def correlations(self) -> Floats:
        return self.sums / self.m

    @property
    def value(self) -> float:
        return int(self.sums.sum()) / (self.m * self.draws)

    @property
    def proven(self) -> bool:
        """Whether every draw's fit is proven best. If not, `value` understates R_S."""
        return bool(np.array_equal(self.sums, self.upper_bounds))

    def allowance(self, delta: float) -> float:
        """Return t such that R_S ≤ the mean of the best fits + t, except with probability `delta` over the signs."""
        delta = check_probability("delta", delta)
        return 0.0 if self.exact else float(allowance(self.m, self.draws, delta))

    def interval(self, delta: float = 0.05) -> tuple[float, float]:
        """Return an interval that holds R_S with probability 1 − `delta`. Unproven fits widen it upward."""
        margin = self.allowance(check_probability("delta", delta) / 2)
        upper_bound = int(self.upper_bounds.sum()) / (self.m * self.draws)
        return max(self.value - margin, 0.0), min(max(upper_bound + margin, 0.0), 1.0)

    def upper(self, delta: float) -> float | None:
        """Return what may stand for R_S in a bound once `delta` is added to its δ, or None if nothing may."""
        return self.value + self.allowance(delta) if self.proven and not self.absolute else None

    def __repr__(self) -> str:
        how = "exact" if self.exact else f"draws={self.draws}, proven={self.proven}"
        return f"<Complexity {self.value:.6g}{', absolute' * self.absolute}: {how}>"


def allowance(m: int, draws: ArrayLike, delta: float) -> Floats:
    """Return √(2 ln(1/δ)/(mK)): McDiarmid's inequality, as each of the mK signs moves the mean by 2/(mK) at most."""
    return allowance_from_log(m, draws, -math.log(delta))


def allowance_from_log(m: int, draws: ArrayLike, log_inv_delta: float) -> Floats:
    """Return `allowance` from ln(1/δ), which cannot underflow."""
    return np.asarray(np.sqrt(2 * log_inv_delta / (m * np.asarray(draws, dtype=np.float64))))


def random_signs(m: int, seed: int, draw: int) -> Ints:
    """Return the m signs of one draw, which depend on no other draw."""
    stream = np.random.PCG64(np.random.SeedSequence(seed, spawn_key=(_SIGN_STREAM, draw)))
    words = stream.random_raw(-(-m // 64)).astype("<u8")
    return 2 * np.unpackbits(words.view(np.uint8), count=m).astype(np.int64) - 1


def check_draws(draws: object, seed: object) -> tuple[int, int]:
    return check_count("draws", draws, 1, MAX_DRAWS), check_count("a seed", seed, 0)


def can_try_all(H: HypothesisClass, points: Points) -> bool:
    """Return whether the points are few enough to try every sign vector on them."""
    if len(points) > MOST_EXACT_POINTS:
        return False
    return len(sites := H.sites(points)) <= H.solver.listing_limit and H.solver.reaches(sites)


def _every_best_sum(labelings: Ints, sites: Sites) -> Ints:
    """Return the best sum for each of the 2^m sign vectors: m − 2 × its distance from the nearest labeling.

    After pass i, each vector knows the nearest labeling among those that differ from it in bits 0 to i only.
    """
    m = len(sites.site_of)
    distance = np.full(1 << m, m + 1, dtype=np.int8)
    distance[sum((labelings >> site & 1) << point for point, site in enumerate(sites.site_of.tolist()))] = 0
    for bit in range(m):
        pairs = distance.reshape(-1, 2, 1 << bit)
        np.minimum(pairs, pairs[:, ::-1] + 1, out=pairs)
    return m - 2 * distance.astype(np.int64)


def estimates(
    H: HypothesisClass,
    points: ArrayLike,
    draws: int = 200,
    seed: int = 1,
    *,
    absolute: bool = False,
    exact: bool | None = None,
    budget: float = DEFAULT_WORK,
    stop: Stop | None = None,
    work: float | None = None,
    memo: Memo | None = None,
) -> Iterator[Complexity]:
    """Yield R_S from more and more draws. The last is what `rademacher` returns.

    Given `work`, the draws end once they have taken that much. Their number then depends on the signs, so the interval
    is only a guide, and the estimate must not enter a bound.
    """
    check_class(H)
    draws, seed = check_draws(draws, seed)
    points = as_points(points)
    stop = stop or Stop()
    sites = H.sites(points)
    if not (m := len(sites.site_of)):
        raise ValueError("Rademacher complexity needs at least one point")
    is_small = can_try_all(H, points)
    if exact and not is_small:
        most = min(MOST_EXACT_POINTS, H.solver.listing_limit)
        raise ValueError(f"all sign vectors can be tried on {most} points for this class, but not on these {m:,}")
    if is_small and exact is not False:
        sums = _every_best_sum(H.solver.labelings(sites, stop), sites)
        sums = np.maximum(sums, sums[::-1]) if absolute else sums  # reversing the order flips every sign
        yield Complexity(m, absolute, True, sums, sums)
        return

    def one_draw(draw: int, stop: Stop) -> tuple[int, int]:
        stop.check()
        signs = random_signs(m, seed, draw)
        sums, upper_bounds = [], []
        for each in (signs, -signs) if absolute else (signs,):
            found = H.heaviest(sites, each, budget, stop)
            sums.append(2 * found.weight - int(each.sum()))
            upper_bounds.append(2 * found.upper_bound - int(each.sum()))
        return max(sums), max(upper_bounds)

    for (sums, upper_bounds), _ in fill_columns(np.empty((2, draws), dtype=np.int64), one_draw, stop, work, memo):
        yield Complexity(m, absolute, False, sums, upper_bounds)


def rademacher(
    H: HypothesisClass,
    points: ArrayLike,
    draws: int = 200,
    seed: int = 1,
    *,
    absolute: bool = False,
    exact: bool | None = None,
    budget: float = DEFAULT_WORK,
    stop: Stop | None = None,
) -> Complexity:
    """Return R_S: exactly where all sign vectors can be tried, and otherwise from `draws` of them, on all cores.

    `exact=False` always draws, and `exact=True` never does. `budget` is the work allowed for one fit.
    """
    run = estimates(H, points, draws, seed, absolute=absolute, exact=exact, budget=budget, stop=stop)
    return deque(run, maxlen=1)[0]
