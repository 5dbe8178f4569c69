"""One batch of trials: draw the samples, fit them, measure the fits, and count the work that each trial took."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pacgui.classes.base import HypothesisClass
from pacgui.experiments.batch_fits import learn_each
from pacgui.experiments.members import member_mistakes
from pacgui.experiments.targets import with_new_targets
from pacgui.geometry.points import Floats, Ints
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Hypothesis, Region
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.work import DEFAULT_WORK, Stop
from pacgui.worlds.distributions import Mixture
from pacgui.worlds.risk import class_risks, member, member_boxes, risks_and_errors, true_risk
from pacgui.worlds.world import MAX_SEED, World

Records: TypeAlias = NDArray[Any]

MAX_TRIALS = 10_000_000
TEST_POINTS = 4096  # at which a hypothesis of no simple shape is tried
TRIAL: list[tuple[str, Any]] = [
    ("true_risks", np.float64),
    ("errors", np.float64),
    ("empirical_risks", np.float64),
    ("fixed_risks", np.float64),
    ("work", np.int64),
    ("exact", np.bool_),
]
_CELLS = 250_000  # points, or members of a finite class, that one core holds at a time
_TRIAL_WORK, _DRAW_WORK, _MEMBER_WORK, _TARGET_WORK = 80_000, 100, 15, 300_000
_INTEGRAL_WORK, _TEST_POINT_WORK, _BOXES_WORK, _POLYGON_WORK = 2_000_000, 1500, 1_000_000, 60_000


def trial_seed(seed: int, trial: int) -> int:
    return ((int(seed) + 1) * MAX_TRIALS + trial) % (MAX_SEED + 1)


def _worst_members(risks: Floats, mistakes: Ints) -> Ints:
    return np.asarray(np.where(mistakes == mistakes.min(axis=1, keepdims=True), risks, -1.0).argmax(axis=1))


def worst_erm(world: World, H: HypothesisClass, sample: Sample, stop: Stop | None = None) -> Hypothesis:
    """Return, of the members with the fewest mistakes, the one with the greatest true risk."""
    mistakes = member_mistakes(H, sample.points[None], sample.labels[None])
    return member(member_boxes(H)[_worst_members(class_risks(world, H, stop), mistakes)[0]])


@dataclass(frozen=True, eq=False)
class TrialSetup:
    """Everything that a trial needs, except its number."""

    scene: Scene
    world: World
    m: int
    seed: int
    realizable: bool
    member_risks: Floats | None  # given if the worst ERM is wanted
    fixed: Hypothesis | None
    new_targets: bool
    budget: int = DEFAULT_WORK  # of each search of ERM

    def run(self, batch: range, stop: Stop) -> Records:
        """Return a `TRIAL` record for each trial. None depends on the rest of its batch."""
        rows = np.zeros(len(batch), dtype=TRIAL)
        at_once = max(1, _CELLS // max(self.m, 0 if self.member_risks is None else len(self.member_risks)))
        for start in range(0, len(batch), at_once):
            stop.check()
            seeds = [trial_seed(self.seed, trial) for trial in batch[start : start + at_once]]
            for name, column in self._columns(seeds, stop).items():
                rows[name][start : start + at_once] = column
        rows["work"] += _TRIAL_WORK + _DRAW_WORK * self.m + _TARGET_WORK * self.new_targets
        return rows

    def _columns(self, seeds: list[int], stop: Stop) -> dict[str, object]:
        worlds = with_new_targets(self.world, seeds) if self.new_targets else None
        points, labels = self._draw(seeds, worlds)
        columns: dict[str, object] = {"fixed_risks": np.nan}
        if self.fixed is not None:
            wrong = Sample(points.reshape(-1, 2), labels.ravel()).mistakes_of(self.fixed)
            columns["fixed_risks"] = wrong.reshape(-1, self.m).mean(axis=1)
        if self.member_risks is not None:
            scores = member_mistakes(self.scene.hypothesis_class, points, labels)
            return columns | {
                "true_risks": self.member_risks[_worst_members(self.member_risks, scores)],
                "empirical_risks": scores.min(axis=1) / self.m,
                "work": _MEMBER_WORK * len(self.member_risks) + _DRAW_WORK * self.m,
                "exact": True,
            }
        outcomes = learn_each(self.scene, points, labels, seeds, self.realizable, stop, self.budget)
        fits, mistakes, exact, work = zip(*outcomes, strict=True)
        risks, errors = self._true_risks(fits, worlds, stop)
        return columns | {
            "true_risks": risks,
            "errors": errors,
            "empirical_risks": np.array(mistakes) / self.m,
            "work": np.add(work, list(map(self._risk_work, fits, errors.tolist()))),
            "exact": exact,
        }

    def _draw(self, seeds: list[int], worlds: list[World] | None) -> tuple[Floats, Ints]:
        points, labels = self.world.draw_many(self.m, seeds)
        if worlds is not None and (old := self.world.target):  # a seed gives the same points and flips under any target
            labels = labels * old.hypothesis.predict(points.reshape(-1, 2)).reshape(labels.shape)
            for each_points, each_labels, world in zip(points, labels, worlds, strict=True):
                assert world.target is not None
                each_labels[~world.target.hypothesis.contains(each_points)] *= -1
        return points, labels

    def _true_risks(self, fits: Sequence[Region], worlds: list[World] | None, stop: Stop) -> tuple[Floats, Floats]:
        if worlds is not None:
            risks = [true_risk(world, fit, TEST_POINTS) for world, fit in zip(worlds, fits, strict=True)]
        elif self.scene.hypothesis_class.size is not None:
            # Boxes on a grid may be integrated together, and a trial's last digits must not depend on its batch.
            known = {fit: true_risk(self.world, fit, TEST_POINTS) for fit in set(fits)}
            risks = [known[fit] for fit in fits]
        else:
            return risks_and_errors(self.world, fits, stop, TEST_POINTS)
        return np.array([risk.value for risk in risks]), np.array([risk.error for risk in risks])

    def _risk_work(self, fit: Region, error: float) -> int:
        if isinstance(fit, Predictor):
            if error:
                return _TEST_POINT_WORK * TEST_POINTS
            is_boxes = self.world.on_line or fit.cuts() is not None
            return _BOXES_WORK if is_boxes else _BOXES_WORK + _POLYGON_WORK * self.m
        if not error:
            return 0
        distribution = self.world.distribution
        components = len(distribution.components) if isinstance(distribution, Mixture) else 1
        return _INTEGRAL_WORK * components * (1 if self.world.target is None else 2)
