"""Hoeffding's inequality holds for a hypothesis that is fixed beforehand, and not for one that the sample selects."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.experiments.trials import Trials, run_trials, world_of
from pacgui.geometry.points import Floats
from pacgui.geometry.regions import Hypothesis
from pacgui.learners import ERM
from pacgui.scene import Scene
from pacgui.theory.bounds.tails import binomial_gap_tail, chebyshev_tail, hoeffding_tail
from pacgui.work import Stop
from pacgui.worlds.risk import round_risk, true_risk
from pacgui.worlds.world import World

_PILOT_SIZE, _MOST_PILOTS = 6, 20  # separate samples, which give a fixed hypothesis if the user has no guess
_PROBE_SIZE = 200


@dataclass(frozen=True, eq=False)
class SelectionBias:
    run: Trials
    fixed: Hypothesis
    risk: float  # of the fixed hypothesis
    has_boundary: bool  # the fixed hypothesis gives each label to a fair part of the world

    @property
    def distances(self) -> tuple[Floats, Floats]:
        """|L − L_S| in each trial, for the fixed hypothesis and for the selected one."""
        return np.abs(round_risk(self.risk - self.run.fixed_risks)), self.run.values("|gap|")

    def tails(self, epsilons: Floats) -> dict[str, list[float]]:
        """Return P(|L − L_S| ≥ ε) for the fixed hypothesis, and two upper bounds on it."""
        m = self.run.m
        return {
            "binomial": [binomial_gap_tail(m, self.risk, each) for each in epsilons],
            "hoeffding": [hoeffding_tail(m, each) for each in epsilons],
            "chebyshev": [chebyshev_tail(m, each) for each in epsilons],
        }


def fixed_or_selected(
    scene: Scene,
    m: int,
    count: int = 2000,
    stop: Stop | None = None,
    *,
    work: float | None = None,
    earlier: Trials | None = None,
    preview: bool = False,
) -> Iterator[SelectionBias]:
    """Yield more and more trials of ERM. The fixed hypothesis is the scene's guess, or a fit to a separate sample."""
    world = world_of(scene)
    fixed = _pilot_fit(world, scene.hypothesis_class, stop) if scene.guess is None else scene.guess
    risk, has_boundary = true_risk(world, fixed).value, _gives_both_labels(world, fixed)
    for run in run_trials(
        scene, m, count, 1, learner=ERM, fixed=fixed, work=work, earlier=earlier, preview=preview, stop=stop
    ):
        yield SelectionBias(run, fixed, risk, has_boundary)


def _pilot_fit(world: World, H: HypothesisClass, stop: Stop | None) -> Hypothesis:
    """Return a fit to points that no trial sees. A few noisy points often give a constant, which cannot be drawn."""
    for seed in range(_MOST_PILOTS):
        if _gives_both_labels(world, fit := H.erm(world.draw(_PILOT_SIZE, seed), stop=stop).hypothesis):
            break
    return fit


def _gives_both_labels(world: World, hypothesis: Hypothesis) -> bool:
    return bool(0.02 <= hypothesis.contains(world.draw(_PROBE_SIZE, _MOST_PILOTS).points).mean() <= 0.98)
