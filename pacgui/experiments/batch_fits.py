"""A learner on many samples: the very hypotheses that it returns for each alone, by the quickest way that there is."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

import numpy as np

from pacgui.classes.base import HypothesisClass, erm_weights
from pacgui.classes.solvers.base import Choice, TieRule
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Hypothesis, Region
from pacgui.learners import ERM
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.work import DEFAULT_WORK, Stop, metered

# The work of a fit that no budget counts: for the fit, and for each point.
_PLACING_WORK = 200_000, 100
_LEARNER_WORK = 1_500_000, 2000  # of a learner that checks its input as scikit-learn does
_STEP_WORK = 2  # for each point, in each step of a learner that runs a batch in compiled code
_MOSTLY_PYTHON = 1000  # points; on fewer, two threads that place fits would only fight over the GIL
_TURN = threading.Lock()


class Outcome(NamedTuple):
    hypothesis: Region
    mistakes: int
    exact: bool  # it is proven to be an ERM
    work: int


def learn_each(
    scene: Scene, points: Floats, labels: Ints, seeds: Sequence[int], realizable: bool, stop: Stop, budget: int
) -> list[Outcome]:
    """Run the scene's learner on samples of shapes (k, m, 2) and (k, m), each with its own seed."""
    learner, H, m = scene.learner, scene.hypothesis_class, labels.shape[1]
    if learner == ERM:
        return fit_each(H, scene.tie_rule, points, labels, realizable, stop, budget)
    if (batch := learner.run_batch(points, labels, H, scene.tie_rule, seeds, stop)) is not None:
        rows = zip(batch.hypotheses, batch.mistakes.tolist(), batch.steps.tolist(), strict=True)
        return [Outcome(hypothesis, wrong, False, _STEP_WORK * m * count) for hypothesis, wrong, count in rows]

    def run(row: int) -> tuple[Region, int, bool]:
        sample = Sample(points[row], labels[row])
        found = learner.run(sample, hypothesis_class=H, tie_rule=scene.tie_rule, seed=seeds[row], stop=stop)
        return found.hypothesis, found.mistakes, False

    return [_metered(run, row, m, _LEARNER_WORK) for row in range(len(seeds))]


def fit_each(
    H: HypothesisClass,
    tie_rule: TieRule,
    points: Floats,
    labels: Ints,
    realizable: bool,
    stop: Stop,
    budget: int = DEFAULT_WORK,
) -> list[Outcome]:
    """Return what `H.erm` finds on each sample. `realizable` says that they are likely to be consistent."""
    m = labels.shape[1]
    outcomes: list[Outcome | None] = [None] * len(labels)
    solved = H.solver.solve_many(points, erm_weights(labels, tie_rule), stop) if tie_rule == "balanced" else None
    if solved is not None:
        mistakes = np.count_nonzero(solved.inside != (labels > 0), axis=1).tolist()
        rows = zip(solved.hypotheses, mistakes, solved.work.tolist(), strict=True)
        outcomes = [None if found is None else Outcome(found, wrong, True, work) for found, wrong, work in rows]
    elif realizable and H.solver.places_any_choice:
        with _TURN if m < _MOSTLY_PYTHON else nullcontext():
            placed = [_placed(H, tie_rule, *sample, stop) for sample in zip(points, labels > 0, strict=True)]
        outcomes = [None if found is None else Outcome(found, 0, True, _PLACING_WORK[1] * m) for found in placed]

    def fit(row: int) -> tuple[Region, int, bool]:
        stop.check()
        found = H.erm(Sample(points[row], labels[row]), tie_rule=tie_rule, budget=budget, stop=stop)
        return found.hypothesis, found.mistakes, found.exact

    return [outcome or _metered(fit, row, m, _PLACING_WORK) for row, outcome in enumerate(outcomes)]


def _metered(fit: Callable[[int], tuple[Region, int, bool]], row: int, m: int, uncounted: tuple[int, int]) -> Outcome:
    with metered() as meter:
        found = fit(row)
    return Outcome(*found, meter.work + uncounted[0] + uncounted[1] * m)


def _placed(H: HypothesisClass, tie_rule: TieRule, points: Points, positive: Mask, stop: Stop) -> Hypothesis | None:
    """Return the fit to a consistent sample, or None. A search could only choose the positives, so go on to placing."""
    stop.check()
    sites = H.sites(points)
    inside = np.empty(len(sites), dtype=np.bool_)
    inside[sites.site_of] = positive
    with suppress(ValueError):  # on an inconsistent sample, a solver may refuse or may place anything
        found = H.solver.place(sites, Choice(inside, 0), tie_rule)
        if np.array_equal(found.contains(points), positive):
            return found
    return None
