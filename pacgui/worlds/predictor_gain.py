"""The gain of a hypothesis that has no simple shape: exact if it is made of boxes or polygons, and else estimated."""

import numpy as np

from pacgui.geometry.points import Box, Floats
from pacgui.geometry.predictors import Predictor, middles
from pacgui.geometry.regions import Intervals
from pacgui.work import Stop, check_stop_of_thread
from pacgui.worlds.estimates import estimate, spread_points
from pacgui.worlds.measures import Measure, PlaneMeasure
from pacgui.worlds.pieces import Piece, box_piece
from pacgui.worlds.world import World

_MOST_BOXES = 1_000_000
_POINTS_PER_PIECE = 32  # measuring one piece takes about as long as trying this many points
_FRAME_MARGIN = 1.0  # a frame reaches 3 standard deviations, so this one reaches 9


def predictor_gain(world: World, measure: Measure, predictor: Predictor, points: int) -> tuple[float, float]:
    """Return the gain and its error, in a world that has a density."""
    is_target_exact = not measure.gain(Intervals((), starts_inside=True))[1]
    if is_target_exact and (gain := _exact_gain(world, measure, predictor, points // _POINTS_PER_PIECE)) is not None:
        return gain, 0.0
    places, plus = spread_points(world, points)
    # Counting the mistakes, and not the gain, leaves a spread only where the predictor and the labels differ.
    risk, error = estimate(np.where(predictor.contains(places), 1 - plus, plus))
    return measure.positive - risk, error


def _exact_gain(world: World, measure: Measure, predictor: Predictor, most_pieces: int) -> float | None:
    """Return the gain if every part of the region has a closed form in this world."""
    boxes = _positive_boxes(predictor, world.on_line)
    if not isinstance(measure, PlaneMeasure) or (boxes is not None and measure.is_separable(boxes)):
        return None if boxes is None else float(measure.box_gains(boxes, Stop()).sum())
    if boxes is not None and len(boxes) <= most_pieces:
        pieces = [box_piece(Box(*row)) for row in boxes.tolist()]
    elif (polygons := predictor.polygons(world.frame.grown(_FRAME_MARGIN), most_pieces)) is not None:
        pieces = [Piece(tuple(map(tuple, sides.tolist()))) for sides in polygons]
    else:
        return None
    total = 0.0
    for piece in pieces:
        check_stop_of_thread()
        gain, error = measure.pieces_gain([piece])
        if error:
            return None
        total += gain
    return total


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
