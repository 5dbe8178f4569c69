"""The gain of a hypothesis that has no simple shape: exact if it is made of boxes, and otherwise estimated."""

from functools import lru_cache

import numpy as np

from pacgui.geometry.points import Floats, Points
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Intervals
from pacgui.work import STOP_OF_THREAD, Stop
from pacgui.worlds.distributions import Mixture
from pacgui.worlds.measures import Measure
from pacgui.worlds.world import World

ESTIMATE_POINTS = 65_536
_SEQUENCES = 16
_STANDARD_ERRORS = 4  # Student's t with 15 degrees of freedom exceeds this once in 860 times
_UNSEEN_POINTS = 7  # a part that should hold this many points holds none once in 1,100 times
_MOST_BOXES = 1_000_000


def predictor_gain(world: World, measure: Measure, predictor: Predictor, points: int) -> tuple[float, float]:
    """Return the gain and its error, in a world that has a density."""
    if (boxes := _positive_boxes(predictor, world.on_line)) is not None:
        return _exact_gain(measure, boxes)
    places, mean_labels = _sequences(world, points)
    # Counting the mistakes, and not the gain, leaves a spread only where the predictor and the labels differ.
    risks = ((1 - np.where(predictor.contains(places), mean_labels, -mean_labels)) / 2).reshape(_SEQUENCES, -1).mean(1)
    error = _STANDARD_ERRORS * risks.std(ddof=1) / _SEQUENCES**0.5
    return measure.positive - float(risks.mean()), max(float(error), _UNSEEN_POINTS / len(places))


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
    return np.concatenate([[cuts[0] - beyond], (cuts[:-1] + cuts[1:]) / 2, [cuts[-1] + beyond]])


@lru_cache(maxsize=4)
def _sequences(world: World, count: int) -> tuple[Points, Floats]:
    """Return the points of all the sequences, and the mean label at each before noise."""
    from pacgui.worlds.bayes import log_odds

    points = world.distribution.place(_shifted_sequences(count // _SEQUENCES, isinstance(world.distribution, Mixture)))[
        0
    ]
    if world.target:
        return points, world.target.hypothesis.predict(points).astype(np.float64)
    assert isinstance(world.distribution, Mixture)
    return points, np.tanh(log_odds(world.distribution, points) / 2)


def _shifted_sequences(length: int, is_mixture: bool) -> Floats:
    """Shifted at random, each evenly spread sequence gives an unbiased estimate, and their spread gives the error."""
    ranks = np.arange(length)
    even, golden, silver = ranks / length, ranks * (5**0.5 - 1) / 2, ranks * (2**0.5 - 1)
    sequence = np.column_stack([golden, silver, even] if is_mixture else [even, golden, silver])
    return np.asarray((sequence + np.random.default_rng(0).random((_SEQUENCES, 1, 3))) % 1).reshape(-1, 3)
