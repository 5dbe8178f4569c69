"""Many fair coins, each flipped m times. A coin is like a hypothesis with true risk 1/2, and a tail for a mistake."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pacgui.checks import check_count, check_probability
from pacgui.geometry.points import Floats, Ints
from pacgui.theory.bounds import error_bound
from pacgui.theory.bounds.tails import binomial_upper_tail
from pacgui.theory.hoeffding import MAX_FLIPS
from pacgui.worlds.world import check_seed

MAX_COINS = 1000


class Chances(NamedTuple):
    """The exact probability that the luckiest coin's gap is at least a bound."""

    one_coin_bound: Floats
    union_bound: Floats


@dataclass(frozen=True, eq=False)
class Coins:
    m: int
    delta: float
    mistakes: Ints  # of each coin
    bounds: Floats  # on the gap of the luckiest of the first N coins, for N = 1, 2, …: √(ln(N/δ)/2m)

    def first(self, count: int) -> "Coins":
        count = check_count("count", count, 1, len(self.mistakes))
        return Coins(self.m, self.delta, self.mistakes[:count], self.bounds[:count])

    @property
    def gaps(self) -> Floats:
        return (self.m - 2 * self.mistakes) / (2 * self.m)

    @property
    def luckiest(self) -> int:
        """The row of the coin with the fewest mistakes, which ERM would pick."""
        return int(self.mistakes.argmin())

    @property
    def chances(self) -> Chances:
        """For N = 1, 2, … coins. They are independent, so each chance is 1 − (1 − one coin's tail)^N."""
        counts = np.arange(1, len(self.bounds) + 1)
        tails = binomial_upper_tail(self.m, 0.5, self.bounds)
        return Chances(-np.expm1(counts * np.log1p(-tails[0])), -np.expm1(counts * np.log1p(-tails)))


def flip_coins(count: int = MAX_COINS, m: int = 100, delta: float = 0.05, seed: int = 1) -> Coins:
    """Return `count` coins. With the same seed, more coins begin with the same ones."""
    count, m = check_count("count", count, 1, MAX_COINS), check_count("m", m, 1, MAX_FLIPS)
    delta = check_probability("delta", delta)
    check_seed(seed)
    bounds = [error_bound("finite-one-sided", m, delta, class_size=size) for size in range(1, count + 1)]
    return Coins(m, delta, np.random.default_rng(seed).binomial(m, 0.5, count), np.array(bounds))
