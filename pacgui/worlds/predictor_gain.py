"""The gain of a hypothesis that has no simple shape: exact if it is made of boxes, and otherwise estimated."""

import numpy as np

from pacgui.geometry.points import Floats
from pacgui.geometry.predictors import Predictor, middles
from pacgui.geometry.regions import Intervals
from pacgui.work import STOP_OF_THREAD, Stop
from pacgui.worlds.estimates import estimate, spread_points
from pacgui.worlds.measures import Measure
from pacgui.worlds.world import World

_MOST_BOXES = 1_000_000


def predictor_gain(world: World, measure: Measure, predictor: Predictor, points: int) -> tuple[float, float]:
    """Return the gain and its error, in a world that has a density."""
    if (boxes := _positive_boxes(predictor, world.on_line)) is not None:
        return _exact_gain(measure, boxes)
    places, plus = spread_points(world, points)
    # Counting the mistakes, and not the gain, leaves a spread only where the predictor and the labels differ.
    risk, error = estimate(np.where(predictor.contains(places), 1 - plus, plus))
    return measure.positive - risk, error


def _exact_gain(measure: Measure, boxes: Floats) -> tuple[float, float]:
    error = measure.gain(Intervals((), starts_inside=True))[1]  # the target itself may have no closed form
    return float(measure.box_gains(boxes, STOP_OF_THREAD.get() or Stop()).sum()) if len(boxes) else 0.0, error


def _positive_boxes(predictor: Predictor, on_line: bool) -> Floats | None:
    """Return the predictor's region as rows (left, right, bottom, top), one for each run of + boxes along x."""
    x, y = (predictor.cuts_on_line(), np.zeros(0)) if on_line else predictor.cuts() or (None, np.zeros(0))
    if x is None or len(x) * len(y) > _MOST_BOXES:
        return None
    positive = predictor.scores_on_mesh(_between(x), _between(y)) >= 0
    rows, changes = np.nonzero(np.diff(positive, axis=1, prepend=False, append=False))
    x, y = (np.concatenate([[-np.inf], cuts, [np.inf]]) for cuts in (x, y))
    return np.column_stack([x[changes[::2]], x[changes[1::2]], y[rows[::2]], y[rows[::2] + 1]])


def _between(cuts: Floats) -> Floats:
    """Return a number in each of the intervals that the cuts leave."""
    if not len(cuts):
        return np.zeros(1)
    beyond = max(np.abs(cuts).max(), 1e-300)
    return np.concatenate([[cuts[0] - beyond], middles(cuts), [cuts[-1] + beyond]])
