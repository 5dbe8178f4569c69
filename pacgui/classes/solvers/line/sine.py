"""Signs of sin(πωx), for 0 ≤ ω ≤ Ω: a sweep over ω.

Idea. A site's label changes only at ω = k/|x|, for whole k, and at that very ω it is +. So the labelings are those at
each such ω and those just after it. Sorting the changes and keeping a running total gives the weight of them all.

Invariant. The changes up to `low` have been counted, and `total` is the weight of the labeling just after `low`. Two
changes are taken together exactly when their ω are equal as fractions.

Cost. A sort of about Ω·Σ|x| changes, a window at a time. The sweep gives up after MOST_CHANGES of them.

A choice's evidence is the last change before its ω, or at it.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.budgeting import positive_weight, work_left
from pacgui.classes.solvers.exact.coordinates import exact_coordinates, unit, warm_up_coordinates
from pacgui.geometry.decimals import FLOAT_DIGITS, rounded
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Hypothesis, Sine
from pacgui.geometry.sines import half_periods, is_sine_nonnegative
from pacgui.work import UNLIMITED_WORK, Budget, PastLimit, Stop

MOST_CHANGES = 20_000_000
_FIRST_WINDOW, _LARGEST_WINDOW = 4000, 64_000  # changes
_CHANGE_WORK, _SITE_WORK, _FRACTION_WORK = 80, 20, 8000
_CLOSE = 1 - 2.0**-48  # two rounded quotients in a ratio below this are in their true order


class _Lattice(NamedTuple):
    """Every |x| is its multiple times the step."""

    multiples: Ints
    step: Fraction


def _lattice(points: Points) -> _Lattice | None:
    if not points.any():
        return None
    coordinates = exact_coordinates(points)
    if coordinates.shifts.any():
        return None
    digits = np.abs(coordinates.digits[:, 0])
    divisor = int(np.gcd.reduce(digits))
    return _Lattice(digits // divisor, divisor * unit(coordinates))


class _Window(NamedTuple):
    """`totals` has two entries for each distinct ω = k/|x[site]|: the weight at it, and just after it."""

    totals: Ints
    k: Ints
    sites: Ints


class _Sweep:
    def __init__(self, sites: Sites, max_frequency: Fraction) -> None:
        self._x, self._lattice = sites.points[:, 0], sites.prepared(_lattice)
        self._sizes = np.abs(self._x)
        self._rate = Fraction(float(self._sizes.sum()))  # changes for each unit of ω
        # On a lattice the labelings repeat, once every sine has made whole turns.
        self._end = min(max_frequency, 2 / self._lattice.step) if self._lattice else max_frequency
        self.is_within_limit = self._rate * self._end <= MOST_CHANGES
        self.is_complete = False

    def windows(self, weights: Ints, budget: Budget) -> Iterator[_Window]:
        """Yield the weights of the labelings in order of ω, as far as the budget and the limit allow."""
        total = int(weights[self._x >= 0].sum())
        yield _Window(np.array([weights.sum(), total]), np.zeros(1, dtype=np.int64), np.zeros(1, dtype=np.int64))
        low, done, size = Fraction(0), np.zeros(len(weights), dtype=np.int64), _FIRST_WINDOW
        while self._rate and low < self._end:
            if low and (not work_left(budget) or self._rate * low > MOST_CHANGES):
                return
            high = min(low + max(size, len(weights)) / self._rate, self._end)
            reached, is_whole = half_periods(high, self._x)
            counts = reached - done
            budget.spend(_CHANGE_WORK * int(counts.sum()) + _SITE_WORK * len(counts))
            if counts.any():
                sites = np.repeat(np.arange(len(counts)), counts)
                k = np.arange(1, len(sites) + 1) + np.repeat(done - counts.cumsum() + counts, counts)
                window = self._weighed(k, sites, weights, total, budget)
                total = int(window.totals[-1])
                ends_on_change = high == self._end and (is_whole & (reached > 0)).any()
                yield window._replace(totals=window.totals[:-1]) if ends_on_change else window
            low, done, size = high, reached, min(2 * size, _LARGEST_WINDOW)
        self.is_complete = True

    def _weighed(self, k: Ints, sites: Ints, weights: Ints, total: int, budget: Budget) -> _Window:
        order, is_last = self._ordered(k, sites, budget)
        k, sites = k[order], sites[order]
        enters = (k & 1 == 0) == (self._x > 0)[sites]
        # These sums may wrap around, but their differences are weights of labelings, and so come out right.
        entered, left = ((weights[sites] * side).cumsum()[is_last] for side in (enters, ~enters))
        totals = np.column_stack([entered - np.append(0, left[:-1]), entered - left]).ravel() + total
        return _Window(totals, k[is_last], sites[is_last])

    def _ordered(self, k: Ints, sites: Ints, budget: Budget) -> tuple[Ints, Mask]:
        """Return the exact order of the changes, and in that order, which of them is the last at its ω."""
        # Equal quotients of small integers round alike, and unequal ones differ by more than rounding.
        lattice = self._lattice
        is_exact = lattice is not None and int(k.max()) * int(lattice.multiples.max()) < 2**51
        keys = k / (lattice.multiples if lattice and is_exact else self._sizes)[sites]
        order = keys.argsort()
        keys = keys[order]
        is_last = np.append(keys[:-1] < keys[1:] * (1 if is_exact else _CLOSE), True)
        if not is_exact and not is_last.all():
            close = np.flatnonzero(~is_last | np.append(False, ~is_last[:-1]))
            budget.spend(_FRACTION_WORK * len(close))
            resolved = sorted((self.frequency(k[change], sites[change]), change) for change in order[close].tolist())
            frequencies = np.array([frequency for frequency, _ in resolved])
            order[close] = [change for _, change in resolved]
            is_last[close] = np.append(frequencies[:-1] != frequencies[1:], True)
        return order, is_last

    def frequency(self, k: int, site: int) -> Fraction:
        return int(k) / exact(self._sizes[site]) if k else Fraction(0)


def _next_change(frequency: Fraction, x: Floats, end: Fraction) -> Fraction:
    """Return the least ω above `frequency` at which a label changes, or `end` if that comes first."""
    k = half_periods(frequency, x)[0] + 1
    periods = np.abs(x) / k
    soonest = np.flatnonzero((periods >= periods.max(initial=0.0) * _CLOSE) & (x != 0))
    return min([end, *(int(k[site]) / exact(abs(x[site])) for site in soonest)])


class SineSolver(Solver):
    def __init__(self, max_frequency: float) -> None:
        self._max_frequency = exact(max_frequency)

    def search(self, sites: Sites, weights: Ints, budget: Budget) -> Choice:
        """Among equals, choose the least ω."""
        sweep, x, perfect = _Sweep(sites, self._max_frequency), sites.points[:, 0], positive_weight(weights)
        best, change, is_after = int(weights.sum()), Fraction(0), False
        for totals, k, changed in sweep.windows(weights, budget):
            if totals[at := int(totals.argmax())] > best:
                best, change, is_after = int(totals[at]), sweep.frequency(k[at // 2], changed[at // 2]), at % 2 == 1
            if best == perfect:
                break
        frequency = (change + _next_change(change, x, self._max_frequency)) / 2 if is_after else change
        return Choice(is_sine_nonnegative(frequency, x), best if sweep.is_complete else perfect, change)

    def place(self, sites: Sites, choice: Choice, tie_rule: TieRule) -> Hypothesis:
        """Take a short decimal near the middle between two changes, unless the labeling holds at one ω alone."""
        x, low = sites.points[:, 0], choice.evidence
        high = _next_change(low, x, self._max_frequency)
        middle = (low + high) / 2
        shorter = (rounded(middle, digits) for digits in range(1, FLOAT_DIGITS))
        frequency = next((short for short in shorter if abs(short - middle) <= (high - low) / 20), middle)
        return Sine(frequency if np.array_equal(is_sine_nonnegative(frequency, x), choice.inside) else low)

    def reaches(self, sites: Sites) -> bool:
        return _Sweep(sites, self._max_frequency).is_within_limit

    def realize(self, sites: Sites, positive: Mask, stop: Stop) -> Choice | None:
        choice = self.search(sites, np.where(positive, 1, -1), Budget.of(UNLIMITED_WORK, stop))
        if np.array_equal(choice.inside, positive):
            return choice
        if choice.ceiling >= positive.sum():
            stop.check()
            raise _past_limit()
        return None

    def labelings(self, sites: Sites, stop: Stop) -> Ints:
        """With the weight 2^i on site i, the weight of a labeling is its code."""
        sweep, is_seen = _Sweep(sites, self._max_frequency), np.zeros(1 << len(sites), dtype=np.bool_)
        if not sweep.is_within_limit:
            raise _past_limit()
        for window in sweep.windows(1 << np.arange(len(sites)), Budget.of(UNLIMITED_WORK, stop)):
            is_seen[window.totals] = True
            if is_seen.all():
                break
        stop.check()
        return np.flatnonzero(is_seen)

    def shatters(self, sites: Sites, stop: Stop) -> bool | None:
        """Each change adds at most two labelings, so points with too few changes are not shattered."""
        most = 2 + 2 * 1.001 * float(self._max_frequency) * float(np.abs(sites.points[:, 0]).sum())
        if int(most).bit_length() <= len(sites):
            return False
        return super().shatters(sites, stop) if self.reaches(sites) else None

    def warm_up(self) -> None:
        warm_up_coordinates()
        super().warm_up()


def _past_limit() -> PastLimit:
    return PastLimit(
        f"the labels of these points change more than {MOST_CHANGES:,} times as ω grows, which is too many to go "
        "through; lower the max frequency, or use points nearer to 0"
    )
