"""The perceptron's inner loops.

A sample is given as three rows, whose column i is zᵢ = yᵢ·(xᵢ, 1) in whole numbers. Their sums are exact in floats. A
product ⟨w, z⟩ may be rounded, but one that is within its rounding error of 0 is small enough to be redone in 64 bits.
"""

import numpy as np

from pacgui.classes.solvers.kernels.kernel import jitable, kernel, spend
from pacgui.geometry.points import Floats, Ints
from pacgui.work import UNLIMITED_WORK, Budget

_ROUNDING = 2.0**-51
_PRIME, _MULTIPLIER = 2**31 - 1, 48_271  # Park and Miller's generator, whose products never overflow


@jitable
def _rounding_error(a: float, b: float, c: float, largest: tuple[float, float, float]) -> float:
    return _ROUNDING * (abs(a) * largest[0] + abs(b) * largest[1] + abs(c) * largest[2])


@kernel
def _exact_product(a: float, b: float, c: float, z: Floats, i: int) -> int:
    """Return ⟨w, zᵢ⟩ modulo 2^64. Near 0 that is its value, since the rounding error is below 2^−51·2^53·2^42."""
    total = np.uint64(np.int64(a)) * np.uint64(np.int64(z[0, i]))
    total += np.uint64(np.int64(b)) * np.uint64(np.int64(z[1, i]))
    total += np.uint64(np.int64(c)) * np.uint64(np.int64(z[2, i]))
    return int(np.int64(total))


@jitable
def _largest(z: Floats) -> tuple[float, float, float]:
    u = v = w = 0.0
    for i in range(z.shape[1]):
        u, v, w = max(u, abs(z[0, i])), max(v, abs(z[1, i])), max(w, abs(z[2, i]))
    return u, v, w


@kernel
def _update(z: Floats, state: int, rows: Ints, budget: Budget) -> tuple[int, bool]:
    """Write the row of each update into `rows`. Return their number, and whether no mistake is left.

    With a `state` of 0 the rows are tried in turn, over and over. Any other seeds a random choice among the mistakes.
    """
    m, largest = z.shape[1], _largest(z)
    mistaken = np.empty(m if state else 0, dtype=np.int64)
    a = b = c = 0.0
    row = 0
    for t in range(len(rows) + 1):
        error, found = _rounding_error(a, b, c, largest), 0
        for i in range(m):
            at = i if state else row
            product = a * z[0, at] + b * z[1, at] + c * z[2, at]
            if abs(product) <= error:
                product = float(_exact_product(a, b, c, z, at))
            if state:
                mistaken[found] = i
                found += 1 if product <= 0 else 0
            elif product <= 0:
                found = 1
                break
            else:
                row = row + 1 if row + 1 < m else 0
        if not found or t == len(rows) or (t % 64 == 63 and not spend(budget, 0)):
            return t, not found
        if state:
            state = state * _MULTIPLIER % _PRIME
            row = mistaken[state * found // _PRIME]
        rows[t] = row
        a, b, c = a + z[0, row], b + z[1, row], c + z[2, row]
        row = row + 1 if row + 1 < m else 0
    return len(rows), False


@kernel
def _pocket(z: Floats, labels: Ints, rows: Ints, budget: Budget) -> tuple[int, int]:
    """Return after how many updates the line first had its fewest mistakes, and those. The line itself counts as +."""
    m, largest = z.shape[1], _largest(z)
    a = b = c = 0.0
    best, fewest = 0, m + 1
    for t in range(len(rows)):
        a, b, c = a + z[0, rows[t]], b + z[1, rows[t]], c + z[2, rows[t]]
        error, mistakes = _rounding_error(a, b, c, largest), 0
        for first in range(0, m, 512):
            u, v, w, doubtful = z[0, first : first + 512], z[1, first:], z[2, first:], 0
            for i in range(len(u)):  # without a branch, this runs on several points at once
                product = a * u[i] + b * v[i] + c * w[i]
                mistakes += 1 if product < -error else 0
                doubtful += 1 if abs(product) <= error else 0
            for i in range(len(u) if doubtful else 0):
                if abs(a * u[i] + b * v[i] + c * w[i]) <= error:
                    mistakes += 1 if _exact_product(a, b, c, z, first + i) < (1 if labels[first + i] < 0 else 0) else 0
            if mistakes >= fewest:
                break
        if mistakes < fewest:
            best, fewest = t + 1, mistakes
        if t % 64 == 63 and not spend(budget, 0):
            break
    return best, fewest


@kernel
def run_perceptrons(
    z: Floats, labels: Ints, seeds: Ints, rows: Ints, weights: Floats, counts: Ints, budget: Budget
) -> None:
    """Run on each sample, for at most len(rows) updates. `rows` is left with those of the last one.

    Each gets the w that it keeps, and four counts: updates, updates behind that w, its mistakes, and 1 if it converged.
    """
    for k in range(len(z)):
        updates, has_converged = _update(z[k], seeds[k], rows, budget)
        kept, mistakes = (updates, 0) if has_converged else _pocket(z[k], labels[k], rows[:updates], budget)
        for t in range(kept):
            for axis in range(3):
                weights[k, axis] += z[k, axis, rows[t]]
        counts[k, 0], counts[k, 1], counts[k, 2], counts[k, 3] = updates, kept, mistakes, 1 if has_converged else 0


def perceptrons(z: Floats, labels: Ints, seeds: Ints | None, most: int, budget: Budget) -> tuple[Floats, Ints, Ints]:
    """Return the weights, counts and rows of `run_perceptrons`. Without seeds, the rows are tried in turn."""
    weights, counts, rows = np.zeros((len(z), 3)), np.zeros((len(z), 4), np.int64), np.empty(most, np.int64)
    states = np.zeros(len(z), np.int64) if seeds is None else seeds % (_PRIME - 1) + 1
    run_perceptrons(
        np.ascontiguousarray(z), np.array(labels, np.int64, order="C"), states, rows, weights, counts, budget
    )
    return weights, counts, rows


def warm_up_perceptron() -> None:
    perceptrons(np.ones((1, 3, 1)), np.ones((1, 1), np.int64), None, 1, Budget.of(UNLIMITED_WORK))
