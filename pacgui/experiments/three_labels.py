"""Three labels on the line, with a cost for each pair of a true and a predicted label.

The labels A, B and C are equally likely, and x is Gaussian about a center that depends on the label. A hypothesis has
two cuts s ≤ t on a grid, and predicts A for x < s, B for s ≤ x < t and C for t ≤ x. The class is finite and the loss
lies in [a, b], so Hoeffding's inequality and the union bound give |L − L_S| ≤ (b − a) √(ln(2N/δ)/2m) for all of it.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import check_count, quoted
from pacgui.experiments.frequencies import Frequency
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.sample import MAX_POINTS
from pacgui.theory.bounds import error_bound
from pacgui.work import Stop
from pacgui.worlds.risk import round_risk
from pacgui.worlds.world import check_seed

LABELS = "ABC"
CENTERS, SPREAD = (0.25, 0.5, 0.75), 0.12
GRID = np.arange(21) / 20
DEFAULT_COSTS = ((0, 1, 2), (1, 0, 1), (2, 1, 0))  # a row for each true label, and a column for each prediction
MAX_COST = 1000
MAX_TRIALS = 100_000
_BATCH = 500

_FIRST, _SECOND = np.triu_indices(len(GRID))
CUTS = np.column_stack([GRID[_FIRST], GRID[_SECOND]])  # the class, with a row for each hypothesis
_CELLS = np.arange(len(GRID) + 1)  # cell i lies just left of grid point i
_PREDICTIONS = np.add(_FIRST[:, None] < _CELLS, _SECOND[:, None] < _CELLS, dtype=np.int64)  # by hypothesis and cell
_CHANCES = np.diff([[0, *map(NormalDist(center, SPREAD).cdf, GRID), 1] for center in CENTERS]) / 3  # by label and cell


@dataclass(frozen=True, eq=False)
class ThreeLabels:
    """One sample with its ERM. Labels are 0, 1 and 2, and risks are in the order of `CUTS`."""

    costs: Floats
    delta: float
    x: Floats
    labels: Ints
    empirical_risks: Floats
    true_risks: Floats
    fit: int  # the first hypothesis with the least total cost
    bound: float  # on |L − L_S| for all hypotheses at once, with probability 1 − δ

    @property
    def cuts(self) -> tuple[float, float]:
        return float(CUTS[self.fit, 0]), float(CUTS[self.fit, 1])

    @property
    def loss_range(self) -> float:
        return float(np.ptp(self.costs))

    @property
    def is_vacuous(self) -> bool:
        """Whether the bound rules out nothing. No two risks differ by more than the range of the loss."""
        return self.bound >= self.loss_range > 0

    @property
    def wrong(self) -> Mask:
        return np.asarray(_PREDICTIONS[self.fit, GRID.searchsorted(self.x, "right")] != self.labels)

    @property
    def deviation(self) -> float:
        """V, the largest |L − L_S| in the class."""
        return float(round_risk(np.abs(self.true_risks - self.empirical_risks).max()))


@dataclass(frozen=True, eq=False)
class CostTrials:
    deviations: Floats  # V in each trial
    bound: float

    @property
    def failures(self) -> Frequency:
        return Frequency.of(self.deviations > self.bound)


def three_labels(costs: ArrayLike = DEFAULT_COSTS, m: int = 200, delta: float = 0.05, seed: int = 1) -> ThreeLabels:
    """Draw m points, and minimize their total cost in exact arithmetic. The points do not depend on the costs."""
    costs, m = _checked(costs), check_count("m", m, 1, MAX_POINTS)
    bound = float(np.ptp(costs)) * error_bound("finite-uniform", m, delta, class_size=len(CUTS))
    check_seed(seed)
    rng = np.random.default_rng(seed)
    labels = rng.integers(3, size=m)
    x = rng.normal(np.take(CENTERS, labels), SPREAD)
    counts = np.zeros(_CHANCES.shape, dtype=np.int64)
    np.add.at(counts, (labels, GRID.searchsorted(x, "right")), 1)
    confusions = np.einsum("lc,hcp->hlp", counts, np.eye(3, dtype=np.int64)[_PREDICTIONS]).reshape(len(CUTS), -1)
    totals = confusions.astype(object) @ np.array([exact(cost) for cost in costs.ravel().tolist()])
    empirical, true = (totals / m).astype(np.float64), round_risk(_CHANCES.ravel() @ _losses(costs))
    return ThreeLabels(costs, delta, x, labels, empirical, true, int(totals.argmin()), bound)


def cost_trials(problem: ThreeLabels, count: int = 2000, seed: int = 1, stop: Stop | None = None) -> CostTrials:
    """Measure V on fresh samples of the same size. Only a point's label and cell matter, so only those are drawn."""
    count, stop, m = check_count("count", count, 1, MAX_TRIALS), stop or Stop(), len(problem.x)
    check_seed(seed)
    rng, losses, deviations = np.random.default_rng([seed, 1]), _losses(problem.costs), []
    for done in range(0, count, _BATCH):
        stop.check()
        shares = rng.multinomial(m, _CHANCES.ravel(), min(_BATCH, count - done)) / m
        deviations.append(np.abs((shares - _CHANCES.ravel()) @ (losses - losses.min())).max(axis=1))
    return CostTrials(round_risk(np.concatenate(deviations)), problem.bound)


def _losses(costs: Floats) -> Floats:
    """Return a row for each label and cell, and a column for each hypothesis."""
    return np.asarray(costs[:, _PREDICTIONS.T].reshape(-1, len(CUTS)))


def _checked(costs: ArrayLike) -> Floats:
    wanted = f"costs must be 3 rows of 3 numbers from 0 to {MAX_COST:,}, not {quoted(costs)}"
    try:
        table = np.array(costs, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(wanted) from None
    if table.shape != (3, 3) or not ((table >= 0) & (table <= MAX_COST)).all():
        raise ValueError(wanted)
    return table
