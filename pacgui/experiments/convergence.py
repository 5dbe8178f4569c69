"""Uniform convergence: V, the largest distance between true and empirical risk anywhere in the class."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.experiments.members import member_mistakes
from pacgui.experiments.trial_batches import trial_seed
from pacgui.experiments.trials import world_of
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints, Points
from pacgui.geometry.regions import Disk, HalfPlane, Hypothesis, Intervals, Sine
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.theory.deviation import ghost_deviation
from pacgui.work import DEFAULT_WORK, FRAME_WORK, Stop, charge, check_stop_of_thread, metered
from pacgui.worlds.bayes import bayes_rule
from pacgui.worlds.distributions import Atoms, UniformBox
from pacgui.worlds.marginal import on_the_line
from pacgui.worlds.optimum import LeastRisk, least_risk
from pacgui.worlds.pieces import as_boxes, line_spans
from pacgui.worlds.risk import (
    MAX_MEMBERS,
    class_risks,
    member,
    member_boxes,
    round_risk,
    threshold_risks,
    true_risk,
    true_risks,
)
from pacgui.worlds.stand_in import stand_in
from pacgui.worlds.world import World

MANY_POINTS = 500  # with more, a first picture comes from searches of GLANCE_WORK
GLANCE_WORK = FRAME_WORK // 4
_VARIED_COUNT, _GLANCE_COUNT = 200, 20  # hypotheses that stand for an infinite class
_UNITS = 2**30  # solvers take integer weights
_WORK = 5 * FRAME_WORK
_SCORING_WORK, _POINT_WORK = 100_000, 10  # to count one hypothesis's mistakes


@dataclass(frozen=True, eq=False)
class Deviation:
    """The risks of some hypotheses. If `exact`, one of them attains V; otherwise V is at least `value`."""

    true_risks: Floats
    empirical_risks: Floats
    hypothesis: Callable[[int], Hypothesis]
    exact: bool
    thresholds: Floats | None = None  # increasing, if that is what the hypotheses are
    ghost: float | None = None  # the largest deviation found from a ghost sample, which overestimates V on average

    @property
    def distances(self) -> Floats:
        return np.abs(round_risk(self.true_risks - self.empirical_risks))

    @property
    def value(self) -> float:
        return float(self.distances.max())

    @property
    def farthest(self) -> int:
        """The row of the hypothesis whose two risks differ most."""
        return int(self.distances.argmax())

    def is_representative(self, epsilon: float) -> bool | None:
        """Return whether V ≤ ε, or None if that is not known. The ghost sample is not used."""
        return False if self.value > epsilon else True if self.exact else None


@dataclass(frozen=True, eq=False)
class UniformConvergence:
    """V on one sample, beside the estimation error of the fit, which is at most 2V if the fit is an ERM."""

    scene: Scene
    deviation: Deviation
    fit: Fit
    risk: float  # the true risk of the fit
    least: LeastRisk

    @property
    def estimation_error(self) -> float:
        """Where L* is only estimated, this is a lower bound."""
        return max(float(round_risk(self.risk - self.least.risk)), 0.0)


def uniform_convergence(scene: Scene, stop: Stop | None = None, budget: int = DEFAULT_WORK) -> UniformConvergence:
    """`budget` is the most work for any one search."""
    world, found, fit = world_of(scene), deviation(scene, stop, min(budget, _WORK)), scene.fit(budget, stop)
    risk, least = true_risk(world, fit.hypothesis).value, least_risk(world, scene.hypothesis_class, stop)
    return UniformConvergence(scene, found, fit, risk, least)


def deviation(scene: Scene, stop: Stop | None = None, budget: int = _WORK) -> Deviation:
    """Return V for the sample: exactly for finite classes, and for thresholds where L's turning points are known."""
    world, H, sample = world_of(scene), scene.hypothesis_class, scene.sample
    stop = stop or Stop()
    if not len(sample):
        raise ValueError("uniform convergence needs at least one point")
    if H.size is not None and H.size <= MAX_MEMBERS:
        boxes, mistakes = member_boxes(H), member_mistakes(H, sample.points[None], sample.labels[None])[0]
        thresholds = H.grid if H.on_line else None
        risks = class_risks(world, H, stop)
        return Deviation(risks, mistakes / len(sample), lambda row: member(boxes[row]), True, thresholds)
    if H.is_all_rays and (turning_points := _turning_points(world)) is not None:
        return _of_thresholds(world, turning_points, sample, stop)
    return _searched(scene, world, budget, stop)


def has_exact_deviation(scene: Scene) -> bool:
    """Return whether `deviation` finds V itself, without running its search."""
    H = scene.hypothesis_class
    is_listed = H.size is not None and H.size <= MAX_MEMBERS
    return is_listed or (H.is_all_rays and _turning_points(world_of(scene)) is not None)


def _turning_points(world: World) -> Floats | None:
    """Return every x at which the likelier label, given x alone, may change; or None if those are not known."""
    if isinstance(distribution := world.distribution, Atoms):
        return distribution.points[:, 0]
    if (line := on_the_line(world)) is not None and (rule := bayes_rule(line)) is not None:
        return None if isinstance(rule, Sine) else np.ravel(line_spans(rule, line.frame))
    if isinstance(distribution, UniformBox) and world.target:
        return _half_covered(world.target.hypothesis, distribution)
    return None


def _half_covered(target: Hypothesis, box: UniformBox) -> Floats | None:
    """Return each x at which a target may come to cover more, or less, than half of the box's height."""
    middle = (exact(box.bottom) + exact(box.top)) / 2
    match target:
        case HalfPlane(a, b, c):
            return np.ravel(line_spans(HalfPlane(a, Fraction(0), b * middle + c), box.frame))
        case Disk(x, y, radius_squared):
            # Half of the chord is then a quarter of the height or, where the box cuts it, reaches just to the middle.
            half_chords = (exact(box.top) - middle) / 2, y - middle
            cuts = [Disk(x, Fraction(0), radius_squared - each**2) for each in half_chords if each**2 <= radius_squared]
            return np.ravel([span for cut in cuts for span in line_spans(cut, box.frame)])
    boxes = as_boxes(target)
    return None if boxes is None else np.ravel([each[:2] for each in boxes])


def _of_thresholds(world: World, turning_points: Floats, sample: Sample, stop: Stop) -> Deviation:
    """L_S jumps only at the points, and L is monotone between its turning points. V is at or just past one of those."""
    frame, order = world.frame, np.argsort(sample.points[:, 0])
    x = sample.points[order, 0]
    jumps = np.concatenate([x, turning_points[np.isfinite(turning_points)]])
    for_drawing = np.linspace(frame.left, frame.right, 200)
    thresholds = np.unique(np.concatenate([jumps, np.nextafter(jumps, np.inf), for_drawing, [-1e300, 1e300]]))
    left_out = np.append(0, sample.labels[order].cumsum())[x.searchsorted(thresholds)]
    empirical = (left_out + (~sample.positive).sum()) / len(sample)
    risks = threshold_risks(world, thresholds, stop)
    return Deviation(risks, empirical, lambda row: Intervals((float(thresholds[row]),)), True, thresholds)


def _extremes(H: HypothesisClass, points: Points, weights: Ints, budget: int, stop: Stop) -> list[Hypothesis]:
    """Return the heaviest and the lightest hypothesis found."""
    sites = H.sites(points)
    found = [H.heaviest(sites, sign * weights, budget, stop) for sign in (1, -1)]
    stop.check()
    return [each.hypothesis() for each in found]


def _searched(scene: Scene, world: World, budget: int, stop: Stop) -> Deviation:
    """Weigh the sample against a stand-in for the world, and measure the true risk of what the solver finds."""
    H, sample = scene.hypothesis_class, scene.sample
    points, world_weights = stand_in(world, 400)[:2]
    weights = np.rint(_UNITS * np.concatenate([sample.labels / len(sample), -world_weights])).astype(np.int64)
    found = _extremes(H, np.vstack([sample.points, points]), weights, budget, stop)
    found += _extremes(H, sample.points, sample.labels, budget, stop)
    with metered():  # apart, since only the first trial would pay for them
        varied, varied_risks = _varied_hypotheses(world, H, _VARIED_COUNT if budget > GLANCE_WORK else _GLANCE_COUNT)
    hypotheses = [*found, *varied]
    charge(len(hypotheses) * (_SCORING_WORK + _POINT_WORK * len(sample)))

    ghost = world.draw(len(sample), trial_seed(scene.seed, 0))
    from_ghost = ghost_deviation(H, sample, ghost, budget, stop).value
    risks = np.concatenate([true_risks(world, found, stop), varied_risks])
    empirical = sample.empirical_risks(hypotheses, stop)
    return Deviation(risks, empirical, hypotheses.__getitem__, False, ghost=from_ghost)


@lru_cache(maxsize=4)
def _varied_hypotheses(world: World, H: HypothesisClass, count: int) -> tuple[list[Hypothesis], Floats]:
    """Return hypotheses from good to bad, with their true risks: fits to a few points with ever more labels flipped."""
    points, labels = world.draw_many(12, range(count))
    flipped = np.random.default_rng(0).random(labels.shape) < np.linspace(0, 1, count)[:, None]
    hypotheses, risks = [], []
    for each_points, each_labels in zip(points, np.where(flipped, -labels, labels), strict=True):
        check_stop_of_thread()
        hypotheses.append(H.erm(Sample(each_points, each_labels), budget=FRAME_WORK).hypothesis)
        risks.append(true_risks(world, hypotheses[-1:])[0])
    return hypotheses, np.array(risks)
