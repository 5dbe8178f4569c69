"""Symmetrization, measured: E V ≤ E sup |L_S − L_S′| ≤ 2 E R.

L is the mean of L_S′ over ghost samples S′, which gives the first step. Swapping each point with its ghost at random
changes no distribution and brings in the signs, which gives the second. R is the loss class's absolute complexity.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from pacgui.checks import check_count
from pacgui.experiments.convergence import GLANCE_WORK, MANY_POINTS, deviation
from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.trial_batches import trial_seed
from pacgui.experiments.trials import world_of
from pacgui.geometry.points import Floats
from pacgui.parallel import Memo, fill_columns
from pacgui.sample import MAX_POINTS, Sample
from pacgui.scene import Scene
from pacgui.theory.bounds import error_bound
from pacgui.theory.deviation import ghost_deviation, loss_class_draw
from pacgui.theory.rademacher import random_signs
from pacgui.work import FRAME_WORK, Stop

MAX_TRIALS = 100_000
SEARCH_WORK = 5 * FRAME_WORK


@dataclass(frozen=True, eq=False)
class Measured:
    """One number for each trial. Unless `exact`, each is a lower bound on the supremum that it stands for."""

    values: Floats
    exact: bool

    @property
    def mean(self) -> float:
        return float(self.values.mean())


@dataclass(frozen=True, eq=False)
class Symmetrization:
    m: int
    delta: float
    deviations: Measured  # V
    ghost_deviations: Measured
    doubled_draws: Measured  # twice one draw of R
    progress: float  # the share of the run that is done

    def __len__(self) -> int:
        return len(self.deviations.values)

    @property
    def mcdiarmid_margin(self) -> float:
        """McDiarmid's √(ln(1/δ)/2m). One point moves V by 1/m at most, as it does the gap of a single hypothesis."""
        return error_bound("finite-one-sided", self.m, self.delta, class_size=1)

    @property
    def beyond_margin(self) -> Frequency:
        """The trials in which V exceeded its mean by more than the margin. That has probability at most δ."""
        return Frequency.of(self.deviations.values > self.deviations.mean + self.mcdiarmid_margin)


def ghost_of(scene: Scene, number: int = 0) -> Sample:
    """Return a second sample from the scene's world, as large as the scene's own."""
    return world_of(scene).draw(len(scene.sample), trial_seed(scene.seed, number))


def run_symmetrization(
    scene: Scene,
    m: int,
    count: int = 200,
    stop: Stop | None = None,
    *,
    work: float | None = None,
    memo: Memo | None = None,
) -> Iterator[Symmetrization]:
    """Yield more and more trials. Each draws a sample, a ghost sample and signs, from the scene's world and seed.

    Given `work`, the run ends early once it has taken that much. On many points, a quick trial comes first.
    """
    m, count = check_count("m", m, 1, MAX_POINTS), check_count("count", count, 1, MAX_TRIALS)
    world, H = world_of(scene), scene.hypothesis_class
    stop = stop or Stop()

    def trial(index: int, stop: Stop, budget: int = SEARCH_WORK) -> tuple[float, ...]:
        stop.check()
        points, labels = world.draw_many(m, [trial_seed(scene.seed, 2 * index + side) for side in (0, 1)])
        sample, ghost = map(Sample, points, labels)
        true = deviation(replace(scene, sample=sample, origin="edited"), stop, budget)
        apart = ghost_deviation(H, sample, ghost, budget, stop)
        signed = loss_class_draw(H, sample, random_signs(m, scene.seed, index), budget, stop)
        return true.value, apart.value, 2 * signed.value, true.exact, apart.proven, signed.proven

    glance = [(np.reshape(trial(0, stop, GLANCE_WORK), (6, 1)), 0.0)] if m > MANY_POINTS and not memo else []
    for table, progress in chain(glance, fill_columns(np.empty((6, count)), trial, stop, work, memo)):
        true, ghost, doubled = (
            Measured(values, bool(exact.all())) for values, exact in zip(table[:3], table[3:], strict=True)
        )
        yield Symmetrization(m, scene.delta, true, ghost, doubled, progress)
