"""Largest signed sums of mistakes over a class: the two quantities in the symmetrization argument.

With ℓ_i(h) = 1 where h errs on point i, ℓ_i(h) = [y_i = +] − y_i·[x_i is inside h]. So Σ c_i ℓ_i(h) is a constant less
the weight inside h under the weights c_i y_i, and its largest absolute value takes one search in each direction.
"""

from typing import NamedTuple

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.classes.solvers.base import Choice, Sites
from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Hypothesis
from pacgui.sample import Sample
from pacgui.work import DEFAULT_WORK, Budget, Stop


class Deviation(NamedTuple):
    value: float
    proven: bool  # if not, a larger one may exist
    hypothesis_class: HypothesisClass
    sites: Sites
    choice: Choice

    def hypothesis(self) -> Hypothesis:
        """Return a hypothesis that attains the value."""
        return self.hypothesis_class.solver.place(self.sites, self.choice, "balanced")


def _largest(kind: HypothesisClass, sample: Sample, signs: Ints, m: int, budget: float, stop: Stop | None) -> Deviation:
    sites, solver = kind.sites(sample.points), kind.solver
    weights, constant = sites.merged(signs * sample.labels), int(signs[sample.positive].sum())
    found, ceiling = [], 0
    for side in (1, -1):
        choice = solver.search(sites, side * weights, Budget.of(budget, stop))
        found.append((abs(int(weights @ choice.inside) - constant), choice))
        ceiling = max(ceiling, choice.ceiling - side * constant)
    total, choice = max(found, key=lambda pair: pair[0])
    return Deviation(total / m, total >= ceiling, kind, sites, choice)


def ghost_deviation(
    kind: HypothesisClass, sample: Sample, ghost: Sample, budget: float = DEFAULT_WORK, stop: Stop | None = None
) -> Deviation:
    """Return sup_h |L_S(h) − L_S′(h)| for two samples of one size."""
    if not len(sample) == len(ghost) > 0:
        raise ValueError(f"a sample and its ghost need one size above 0, not {len(sample):,} and {len(ghost):,}")
    return _largest(kind, sample.added(ghost), np.repeat((1, -1), len(sample)), len(sample), budget, stop)


def loss_class_draw(
    kind: HypothesisClass, sample: Sample, signs: Ints, budget: float = DEFAULT_WORK, stop: Stop | None = None
) -> Deviation:
    """Return sup_h |(1/m) Σ σ_i ℓ_i(h)|: one draw of the loss class's Rademacher complexity, in the absolute form."""
    return _largest(kind, sample, signs, len(sample), budget, stop)
