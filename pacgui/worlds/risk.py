"""True risk: the chance that a hypothesis mislabels a point drawn from a world.

Risks are rounded to 12 decimals. That is coarser than the rounding error of a closed form, so a risk of exactly 0.01
is the float 0.01, and `risk > epsilon` is right at a tie. Round a difference of risks before comparing it, too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import check_kind
from pacgui.classes.base import HypothesisClass
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Hypothesis, Intervals, PointSet, Rectangle, Region, check_region
from pacgui.work import Stop, watching
from pacgui.worlds.estimates import ESTIMATE_POINTS
from pacgui.worlds.measures import AtomMeasure, measure_of
from pacgui.worlds.pieces import as_boxes
from pacgui.worlds.predictor_gain import predictor_gain
from pacgui.worlds.world import World

DECIMALS = 12
MAX_MEMBERS = 2_000_000  # of a finite class whose risks are all listed


@dataclass(frozen=True)
class Risk:
    value: float
    error: float = 0.0  # of numerical integration or an estimate; 0 for a closed form

    @property
    def exact(self) -> bool:
        return not self.error


def round_risk(values: ArrayLike) -> Floats:
    """Round away the float error in risks, or in differences of risks."""
    return np.asarray(np.round(np.asarray(values, dtype=np.float64), DECIMALS) + 0.0)


def noisy_risk(world: World, clean: float, error: float = 0.0) -> Risk:
    """Return η + (1 − 2η) × the risk without noise."""
    kept = 1 - 2 * world.noise
    return Risk(round(float(world.noise + kept * min(max(clean, 0.0), 1.0)), DECIMALS) + 0.0, float(kept * error))


def _risks(world: World, gains: Floats) -> Floats:
    return round_risk(world.noise + (1 - 2 * world.noise) * np.clip(measure_of(world).positive - gains, 0.0, 1.0))


def true_risk(world: World, hypothesis: Region, points: int = ESTIMATE_POINTS) -> Risk:
    """Return L(h): counted in fractions on atoms, in closed form where there is one, and otherwise integrated.

    A predictor that is not made of boxes is tried at a number of evenly spread `points`.
    """
    check_kind("the world", world, World)
    check_region("the hypothesis", hypothesis)
    measure = measure_of(world)
    if isinstance(measure, AtomMeasure):
        noise = exact(world.noise)
        return Risk(float(round(noise + (1 - 2 * noise) * measure.exact_risk(hypothesis), DECIMALS)))
    if world.target and hypothesis == world.target.hypothesis:
        return Risk(world.noise)
    if isinstance(hypothesis, Predictor):
        gain, error = predictor_gain(world, measure, hypothesis, points)
    else:
        gain, error = measure.gain(cast(Hypothesis, hypothesis))
    return noisy_risk(world, measure.positive - gain, error)


def true_risks(world: World, hypotheses: Sequence[Region], stop: Stop | None = None) -> Floats:
    """Return the true risk of each hypothesis."""
    return risks_and_errors(world, hypotheses, stop)[0]


def risks_and_errors(
    world: World, hypotheses: Sequence[Region], stop: Stop | None = None, points: int = ESTIMATE_POINTS
) -> tuple[Floats, Floats]:
    """Return what `true_risk` gives for each hypothesis. Rectangles and intervals are measured all at once."""
    stop = stop or Stop()
    measure = measure_of(world)
    gains, errors = np.zeros((2, len(hypotheses)))
    owners, boxes = [], []
    for row, hypothesis in enumerate(hypotheses):
        check_region("each hypothesis", hypothesis)
        if isinstance(hypothesis, Predictor) and not isinstance(measure, AtomMeasure):
            with watching(stop):
                gains[row], errors[row] = predictor_gain(world, measure, hypothesis, points)
            continue
        parts = as_boxes(hypothesis := cast(Hypothesis, hypothesis))
        # Only atoms have mass on the ends that intervals may share. Single points have no box.
        if parts is None or isinstance(hypothesis, PointSet) or (isinstance(measure, AtomMeasure) and len(parts) != 1):
            stop.check()
            gains[row], errors[row] = measure.gain(hypothesis)
        else:
            owners += [row] * len(parts)
            boxes += parts
            errors[row] = measure.box_error
    if boxes:
        np.add.at(gains, owners, measure.box_gains(np.array(boxes, dtype=np.float64), stop))
    return _risks(world, gains), (1 - 2 * world.noise) * errors


def rectangle_risks(world: World, boxes: ArrayLike, stop: Stop | None = None) -> Floats:
    """Return the true risks of rows (left, right, bottom, top). Ends may be infinite; left > right is the empty set."""
    rows = np.asarray(boxes, dtype=np.float64).reshape(-1, 4)
    proper = (rows[:, 0] <= rows[:, 1]) & (rows[:, 2] <= rows[:, 3])
    gains = np.zeros(len(rows))
    gains[proper] = measure_of(world).box_gains(rows[proper], stop or Stop())
    return _risks(world, gains)


def threshold_risks(world: World, thresholds: ArrayLike, stop: Stop | None = None) -> Floats:
    """Return the true risk of x ≥ t for each t."""
    return rectangle_risks(world, _rays(thresholds), stop)


def _rays(thresholds: ArrayLike) -> Floats:
    starts = np.asarray(thresholds, dtype=np.float64).ravel()
    return np.column_stack([starts, np.tile((np.inf, -np.inf, np.inf), (len(starts), 1))])


def member_boxes(H: HypothesisClass) -> Floats:
    """Return every member of a finite class as a row (left, right, bottom, top), in increasing order."""
    if H.size is None or H.grid is None:
        raise ValueError(f"{H.name} is not a finite class")
    if H.size > MAX_MEMBERS:
        raise ValueError(f"at most {MAX_MEMBERS:,} hypotheses can be listed, and this class has {H.size:,}")
    if H.on_line:
        return _rays(H.grid)
    spans = H.grid[np.column_stack(np.triu_indices(len(H.grid)))]
    return np.hstack([np.repeat(spans, len(spans), axis=0), np.tile(spans, (len(spans), 1))])


def member(box: Floats) -> Hypothesis:
    """Return the hypothesis that a row of `member_boxes` stands for."""
    return Rectangle(*box.tolist()) if np.isfinite(box).all() else Intervals((float(box[0]),))


def class_risks(world: World, H: HypothesisClass, stop: Stop | None = None) -> Floats:
    """Return the true risk of every member of a finite class, in the order of `member_boxes`."""
    return rectangle_risks(world, member_boxes(H), stop)
