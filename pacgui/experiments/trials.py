"""Draw a sample, fit it, and measure the fit's true risk; thousands of times."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from pacgui import learners
from pacgui.checks import as_float, check_count, check_kind, quoted
from pacgui.classes.base import HypothesisClass
from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.guarantees import planned_bounds
from pacgui.experiments.targets import target_class_of, with_new_targets
from pacgui.experiments.trial_batches import MAX_TRIALS, TRIAL, Records, TrialSetup, trial_seed
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.geometry.regions import Hypothesis, check_region
from pacgui.parallel import in_batches
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.theory.bounds import Bound, Givens
from pacgui.theory.bounds.bound import Quantity
from pacgui.work import DEFAULT_WORK, FRAME_WORK, Stop
from pacgui.worlds.bayes import bayes_risk
from pacgui.worlds.optimum import LeastRisk, least_risk
from pacgui.worlds.risk import class_risks, round_risk
from pacgui.worlds.world import World, check_seed


@dataclass(frozen=True, eq=False)
class Trials:
    """One entry of each array for each trial. Every trial has its own sample of m points."""

    scene: Scene  # with the learner that was tried
    m: int
    seed: int
    least: LeastRisk  # L* if `has_excess`, and otherwise the Bayes error
    worst: bool  # of all ERMs, the one with the worst true risk was taken
    new_targets: bool  # each trial drew its own target
    true_risks: Floats
    errors: Floats  # how far each true risk may be off; 0 for a closed form
    empirical_risks: Floats
    fixed_risks: Floats  # the empirical risk of the hypothesis that was fixed beforehand; NaN without one
    work: Ints
    exact: Mask  # the fit is proven to be an ERM
    progress: float  # the share of the run that is done

    @property
    def unproven(self) -> int:
        """How many fits of an exact minimizer ran out of work."""
        return int(np.count_nonzero(~self.exact)) if self.scene.facts.is_exact_minimizer else 0

    @property
    def has_excess(self) -> bool:
        """Whether there is an L* to compare with: the learner stays in the class, and all trials have the same."""
        return _has_excess(self.scene, self.new_targets)

    @property
    def why_no_excess(self) -> str:
        return "L* changes with the target" if self.scene.facts.is_in_class else "the learner may leave the class"

    @property
    def above_least(self) -> Floats:
        """Each true risk less `least`."""
        return round_risk(self.true_risks - self.least.risk)

    def __len__(self) -> int:
        return len(self.true_risks)

    def __repr__(self) -> str:
        return f"<{len(self):,} trials of {self.m:,} points: mean true risk {self.true_risks.mean():.6g}>"

    def values(self, quantity: Quantity) -> Floats:
        """Where L* is only estimated, the excess is understated."""
        _check_quantity(quantity)
        if quantity == "risk":
            return self.true_risks
        if quantity == "excess":
            if not self.has_excess:
                raise ValueError(f"these trials have no excess risk, since {self.why_no_excess}")
            return round_risk(self.true_risks - min(self.least.risk, self.true_risks.min()))
        gaps = round_risk(self.true_risks - self.empirical_risks)
        return gaps if quantity == "gap" else np.abs(gaps)

    def failures(self, quantity: Quantity = "risk", epsilon: float | None = None) -> Frequency:
        return Frequency.of(self.values(quantity) > self._epsilon(epsilon))

    def bounds(self, quantity: Quantity) -> list[Bound]:
        """Return the bounds that are proven for these trials, on this very quantity."""
        _check_quantity(quantity)
        givens = Givens(hypothesis_class=self.scene.hypothesis_class)
        return [each for each in self.planned_bounds() if each.quantity == quantity and self.m >= each.least_m(givens)]

    def planned_bounds(self) -> list[Bound]:
        """Return the bounds that are proven for this learner, class and world, on any quantity and at some m."""
        proven = planned_bounds(self.scene, self.least.realizable, not self.unproven)
        return [each for each in proven if self.has_excess or each.quantity != "excess"]

    def promises(self, quantity: Quantity = "risk", epsilon: float | None = None) -> dict[str, float]:
        """Return each such bound's value for the probability of failure. A value of 1 or more is vacuous."""
        epsilon = self._epsilon(epsilon)
        return {b.name: _failure_bound(b, self.scene.hypothesis_class, self.m, epsilon) for b in self.bounds(quantity)}

    def seed_of(self, trial: int) -> int:
        return trial_seed(self.seed, range(len(self))[trial])

    def world_in(self, trial: int) -> World:
        world = world_of(self.scene)
        return with_new_targets(world, [self.seed_of(trial)])[0] if self.new_targets else world

    def replay(self, trial: int) -> Scene:
        """Return the scene with that trial's world and sample, as a draw."""
        return self.scene.with_world(self.world_in(trial)).drawn(self.m, self.seed_of(trial))

    def _epsilon(self, epsilon: float | None) -> float:
        if epsilon is not None and not epsilon >= 0:
            raise ValueError(f"epsilon must be 0 or more, not {epsilon!r}")
        return self.scene.epsilon if epsilon is None else epsilon


def _check_quantity(quantity: str) -> None:
    if quantity not in ("risk", "gap", "|gap|", "excess"):
        raise ValueError(f"trials measure risk, gap, |gap| or excess, not {quantity!r}")


@lru_cache(maxsize=256)
def _failure_bound(bound: Bound, H: HypothesisClass, m: int, epsilon: float) -> float:
    return bound.delta(m, epsilon, Givens(hypothesis_class=H))


def world_of(scene: Scene) -> World:
    check_kind("the scene", scene, Scene, "a Scene, such as example(name)")
    if scene.visible_world is None:
        raise ValueError(f"true risk needs a world, and this scene{'’s is hidden' if scene.hidden else ' has none'}")
    return scene.visible_world


def _has_excess(scene: Scene, new_targets: bool) -> bool:
    H = scene.hypothesis_class
    return scene.facts.is_in_class and (not new_targets or target_class_of(world_of(scene)) in (H, *H.simpler_classes))


def _least(scene: Scene, new_targets: bool, stop: Stop) -> LeastRisk:
    world, has_excess = world_of(scene), _has_excess(scene, new_targets)
    if new_targets:
        target_class_of(world)
        return LeastRisk(world.noise, True, False if world.noise else has_excess or None)
    if has_excess:
        return least_risk(world, scene.hypothesis_class, stop)
    bayes = bayes_risk(world)
    return LeastRisk(bayes.value, True, None, bayes.error)


def with_learner(scene: Scene, learner: object) -> Scene:
    """Return the scene with a learner, its name or an estimator. None keeps the scene's own."""
    world_of(scene)
    return scene if learner is None else scene.with_learner(learners.learner(learner))


def check_work(work: float | None) -> float:
    """Return the work that a run may take. None sets no limit."""
    if work is not None and not as_float(work) > 0:
        raise ValueError(f"work must be a number above 0, not {quoted(work)}")
    return math.inf if work is None else work


def _rounded_up(count: int) -> int:
    """Round up to two significant digits."""
    step = 10 ** max(len(str(count)) - 2, 0)
    return int(-(-count // step) * step)


def run_trials(
    scene: Scene,
    m: int | None = None,
    count: int = 1000,
    seed: int | None = None,
    *,
    learner: object = None,
    worst: bool = False,
    fixed: Hypothesis | None = None,
    new_targets: bool = False,
    work: float | None = None,
    earlier: Trials | None = None,
    preview: bool = False,
    budget: int = DEFAULT_WORK,
    stop: Stop | None = None,
) -> Iterator[Trials]:
    """Yield more and more trials. The last is what `trials` returns.

    `earlier` is a run with the same arguments but for `count` and `work`. Its trials are not repeated.
    With `preview`, a first fit that takes long is preceded by a quick, unproven one, whose `progress` is 0.
    `budget` is the work allowed for each search of ERM.
    """
    scene, stop = with_learner(scene, learner), stop or Stop()
    world, H = world_of(scene), scene.hypothesis_class
    m = check_count("m", len(scene.sample) if m is None else m, 1, MAX_POINTS)
    count = check_count("count", count, 1, MAX_TRIALS)
    seed = scene.seed if seed is None else seed
    check_seed(seed)
    if fixed is not None:
        check_region("fixed", fixed)
    work = check_work(work)
    if worst and (new_targets or scene.learner != learners.ERM):
        raise ValueError("the worst ERM needs the learner erm, and the same target in every trial")
    least = _least(scene, new_targets, stop)
    member_risks = class_risks(world, H, stop) if worst else None
    setup = TrialSetup(scene, world, m, seed, bool(least.realizable), member_risks, fixed, new_targets, budget)
    columns = {name: np.empty(count, dtype=kind) for name, kind in TRIAL}
    earlier = earlier if earlier is not None and earlier.progress else None
    if preview and earlier is None and scene.learner == learners.ERM:
        quick = replace(setup, budget=FRAME_WORK).run(range(1), stop)
        if not quick["exact"][0]:
            yield Trials(
                scene, m, seed, least, worst, new_targets, **{name: quick[name] for name in columns}, progress=0.0
            )
    known = [] if earlier is None else [np.rec.fromarrays([getattr(earlier, name)[:count] for name in columns], TRIAL)]
    with closing(in_batches(setup.run, range(sum(map(len, known)), count), stop)) as batches:
        for done, progress in _gathered(chain(known, batches), columns, work):
            so_far = {name: column[:done] for name, column in columns.items()}
            yield Trials(scene, m, seed, least, worst, new_targets, **so_far, progress=progress)


def _gathered(batches: Iterable[Records], columns: dict[str, Records], work: float) -> Iterator[tuple[int, float]]:
    """Fill the columns, and yield the number and the share that are done. Past `work`, end at a round number."""
    count, done, spent = len(columns["work"]), 0, 0
    for rows in batches:
        totals = spent + rows["work"].cumsum()
        if spent < work <= totals[-1]:
            count = min(count, _rounded_up(done + int(totals.searchsorted(work)) + 1))
        rows, spent = rows[: count - done], int(totals[-1])
        for name, column in columns.items():
            column[done : done + len(rows)] = rows[name]
        done += len(rows)
        yield done, max(done / count, min(spent / work, 0.99))
        if done == count:
            return


def trials(
    scene: Scene,
    m: int | None = None,
    count: int = 1000,
    seed: int | None = None,
    *,
    learner: object = None,
    worst: bool = False,
    fixed: Hypothesis | None = None,
    new_targets: bool = False,
    work: float | None = None,
    stop: Stop | None = None,
) -> Trials:
    """Run `count` trials in the scene's world. The learner, m and the seed default to the scene's.

    `worst` breaks ties in a finite class by the worst true risk. A `fixed` hypothesis is scored on every sample too.
    With `new_targets`, each trial draws its own target. Given `work`, the run ends early once it has taken that much.
    """
    run = run_trials(
        scene, m, count, seed, learner=learner, worst=worst, fixed=fixed, new_targets=new_targets, work=work, stop=stop
    )
    return deque(run, maxlen=1)[0]
