"""Learning curves: a learner's true and empirical risk against m, and the m that sufficed."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from pacgui.checks import check_count
from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.guarantees import size_if_any
from pacgui.experiments.trial_batches import MAX_TRIALS
from pacgui.experiments.trials import Trials, check_work, run_trials, with_learner
from pacgui.geometry.points import Floats, Ints
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.theory.bounds import Bound, Givens
from pacgui.work import Stop
from pacgui.worlds.optimum import LeastRisk

_SIZES_PER_DECADE = 12
_COARSE_STEP = 3  # a first pass tries one size in this many
_FIRST_COUNT = 5  # trials of each size, in that pass
_FIRST_SHARE = 0.6  # of the work, at most
_SLOW_FIT = 10_000_000  # units of work
_FINE_COUNT = 100  # the sizes between are added only if each can then have this many trials


class Sufficed(NamedTuple):
    """Among the sizes tried. Each is None where there is no such size."""

    m: int | None  # from here on, at most a fraction δ of the trials failed
    too_few: int | None  # the last whose interval lies above δ
    enough: int | None  # from here on, the intervals lie below δ


@dataclass(frozen=True, eq=False)
class LearningCurve:
    runs: tuple[Trials, ...]  # in order of m

    @property
    def scene(self) -> Scene:
        """The scene, with the learner that was tried."""
        return self.runs[0].scene

    @property
    def least(self) -> LeastRisk:
        return self.runs[0].least

    @property
    def sizes(self) -> Ints:
        return np.array([run.m for run in self.runs])

    @property
    def means(self) -> Floats:
        return np.array([run.true_risks.mean() for run in self.runs])

    @property
    def empirical_means(self) -> Floats:
        """For each m, the mean empirical risk of the fits whose mean true risk is in `means`."""
        return np.array([run.empirical_risks.mean() for run in self.runs])

    @property
    def counts(self) -> Ints:
        """For each m, the number of trials."""
        return np.array([len(run) for run in self.runs])

    @property
    def error(self) -> float:
        """The most by which the true risk of any trial may be off."""
        return max(float(run.errors.max()) for run in self.runs)

    @property
    def limit_range(self) -> tuple[float, float] | None:
        """The Bayes error and twice that, if it is proven that the mean true risk ends between them as m grows."""
        return (self.least.risk, 2 * self.least.risk) if self.scene.facts.nears_bayes else None

    def quantiles(self, delta: float) -> Floats:
        """Return, for each m, the least risk that at most a fraction δ of the trials exceed.

        It is NaN with fewer than 1/δ trials, where it would be only their largest risk.
        """
        allowed = np.array([math.floor(round(delta * len(run), 9)) for run in self.runs])
        ranks = np.maximum(self.counts - 1 - allowed, 0)
        risks = [np.sort(run.true_risks)[rank] for run, rank in zip(self.runs, ranks, strict=True)]
        return np.where(allowed > 0, risks, np.nan)

    def sufficed(self, epsilon: float, delta: float) -> Sufficed:
        """A trial fails if its true risk exceeds `least.risk` + ε."""
        frequencies = [Frequency.of(run.above_least > epsilon) for run in self.runs]
        sizes: list[int | None] = [None, *self.sizes.tolist(), None]

        def last(holds: list[bool]) -> int:
            return max((place for place, is_so in enumerate(holds, 1) if is_so), default=0)

        return Sufficed(
            sizes[last([frequency.value > delta for frequency in frequencies]) + 1],
            sizes[last([frequency.low > delta for frequency in frequencies])],
            sizes[last([frequency.high > delta for frequency in frequencies]) + 1],
        )

    def sizes_asked(self, epsilon: float, delta: float) -> dict[Bound, int]:
        """Return the m of each proven bound on risk − L*: those on the risk where L* = 0, else those on the excess."""
        scene, proven = self.scene, max(self.runs, key=lambda run: run.unproven).planned_bounds()
        quantity = "risk" if self.least.realizable else "excess"
        useful = [each for each in proven if each.quantity == quantity and not each.is_dominated]
        givens = Givens(hypothesis_class=scene.hypothesis_class)
        return {each: size for each in useful if (size := size_if_any(each, epsilon, delta, givens))}


def learning_curves(
    scene: Scene,
    largest: int,
    count: int = 500,
    seed: int | None = None,
    stop: Stop | None = None,
    *,
    learner: object = None,
    new_targets: bool = False,
    work: float | None = None,
    earlier: LearningCurve | None = None,
) -> Iterator[tuple[LearningCurve, float]]:
    """Yield an ever better curve up to m = `largest`, and the fraction of the work that is done.

    Given `work`, there are as many trials as fit in it, up to `count` of each size, and the curve ends early if the
    larger sizes take too much. `earlier` is a curve of the same problem and seed, whose trials are not repeated.
    """
    check_count("the largest m", largest, 1, MAX_POINTS)
    check_count("count", count, 1, MAX_TRIALS)
    scene, budget = with_learner(scene, learner), check_work(work)
    steps = math.ceil(_SIZES_PER_DECADE * math.log10(largest)) + 1
    sizes: list[int] = np.unique(np.geomspace(1, largest, steps).round().astype(np.int64)).tolist()
    known = {run.m: run for run in earlier.runs} if earlier else {}
    runs: dict[int, Trials] = {}

    def tried(m: int, wanted: int, allowed: float) -> Trials:
        longest = max(filter(None, (known.get(m), runs.get(m))), key=len, default=None)
        run = run_trials(scene, m, wanted, seed, new_targets=new_targets, work=allowed, earlier=longest, stop=stop)
        return deque(run, maxlen=1)[0]

    def is_out_of_reach(m: int, allowed: int) -> bool:
        """Try one fit on a short budget, since a search that has begun may use all of the usual one."""
        [probe] = run_trials(scene, m, 1, seed, new_targets=new_targets, budget=allowed, stop=stop)
        return probe.unproven > 0

    def so_far() -> LearningCurve:
        return _curve(known | {m: run for m, run in runs.items() if len(run) > len(known.get(m, ()))})

    if math.isfinite(budget):
        left, first = _FIRST_SHARE * budget, min(count, _FIRST_COUNT)
        for m in sorted({1, *sizes[::-_COARSE_STEP]}):
            if runs and runs[max(runs)].work.max() > _SLOW_FIT and is_out_of_reach(m, int(left / first)):
                break
            run = tried(m, first, left)
            if runs and len(run) < first:
                break
            runs[m], left = run, left - int(run.work.sum())
            yield so_far(), 0.0
            if left < run.work.sum():  # the next size would take at least as much
                break
        sizes, count = _affordable(_curve(runs), sizes, count, budget)
    shares = np.cumsum(np.add(sizes, 100)) / np.add(sizes, 100).sum()
    for m, done in zip(sizes, shares.tolist(), strict=True):
        if m not in runs or len(runs[m]) < count:
            # The limit matters only if the first pass missed some very hard samples.
            runs[m] = tried(m, count, budget / 2)
        yield (_curve(runs), 1.0) if m == sizes[-1] else (so_far(), done)


def _curve(runs: dict[int, Trials]) -> LearningCurve:
    return LearningCurve(tuple(runs[m] for m in sorted(runs)))


def _affordable(rough: LearningCurve, sizes: list[int], most: int, work: float) -> tuple[list[int], int]:
    """Return the sizes to try and the number of trials of each, from what a few trials of some sizes took."""
    costs = [run.work.mean() for run in rough.runs]
    fine = [m for m in sizes if m <= rough.sizes[-1]]
    count = work / np.interp(fine, rough.sizes, costs).sum()
    if count < min(_FINE_COUNT, most):
        fine, count = rough.sizes.tolist(), work / sum(costs)
    step = 50 if count >= _FINE_COUNT else _FIRST_COUNT
    return fine, int(min(most, max(count // step * step, rough.counts.min())))


def compared_curves(
    scene: Scene,
    learners: Sequence[object],
    largest: int,
    count: int = 500,
    seed: int | None = None,
    stop: Stop | None = None,
    *,
    new_targets: bool = False,
    work: float | None = None,
    earlier: Sequence[LearningCurve] = (),
) -> Iterator[tuple[tuple[LearningCurve, ...], float]]:
    """Yield `learning_curves` for several learners at once. They learn from the same samples, and share the work."""
    if not learners:
        raise ValueError("learning curves need at least one learner")
    share, known = check_work(work) / len(learners), {curve.scene.learner: curve for curve in earlier}
    scenes = [with_learner(scene, learner) for learner in learners]
    runs = [
        learning_curves(
            each, largest, count, seed, stop, new_targets=new_targets, work=share, earlier=known.get(each.learner)
        )
        for each in scenes
    ]
    latest = [next(run) for run in runs]
    for reports in chain([latest], zip_longest(*runs)):
        latest = [new or old for new, old in zip(reports, latest, strict=True)]
        yield tuple(curve for curve, _ in latest), sum(done for _, done in latest) / len(latest)
