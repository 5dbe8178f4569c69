"""McDiarmid's condition: whatever becomes of one point, V = sup |L − L_S| changes by at most 1/m.

That is true of V itself. A lower bound from a search can jump by more, so nothing here works with one.
"""

from dataclasses import dataclass

import numpy as np

from pacgui.checks import check_count
from pacgui.experiments.convergence import deviation, has_exact_deviation
from pacgui.experiments.trials import world_of
from pacgui.geometry.points import Floats, Mask
from pacgui.scene import Scene
from pacgui.theory.bounds import error_bound
from pacgui.work import Stop
from pacgui.worlds.risk import member_boxes, round_risk, threshold_risks

_PLACES = 300


@dataclass(frozen=True, eq=False)
class MovedPoint:
    """V as one point of the scene moves along x, while the others stay."""

    scene: Scene
    row: int
    value: float  # V as the sample is
    x: Floats  # increasing; the point's own x is among them
    values: Floats  # V with the point at each x
    flipped_values: Floats  # the same, with its label flipped
    band: tuple[float, float]  # 1/m wide. It holds V for any position and label of the point, and depends on neither

    @property
    def allowance(self) -> float:
        """√(ln(1/δ)/2m). By McDiarmid's inequality, V exceeds its mean by more on at most a share δ of samples."""
        return error_bound("finite-one-sided", len(self.scene.sample), self.scene.delta, class_size=1)


def move_one_point(scene: Scene, row: int = 0, stop: Stop | None = None) -> MovedPoint:
    """Return V for many positions of one point.

    The point adds 0 or 1/m to each empirical risk. So V is within 1/2m of what it would be if the point added 1/2m to
    all of them, and that is the middle of the band.
    """
    stop, world, sample, m = stop or Stop(), world_of(scene), scene.sample, len(scene.sample)
    if not has_exact_deviation(scene):
        raise ValueError("the limit of 1/m holds for the exact V, which is known for thresholds and for finite classes")
    found = deviation(scene, stop)
    row = check_count("row", row, 0, m - 1)
    (own_x, own_y), is_positive = sample.points[row], bool(sample.positive[row])
    xs = np.union1d(np.linspace(min(world.frame.left, own_x), max(world.frame.right, own_x), _PLACES), [own_x])
    true, empirical = found.true_risks, found.empirical_risks

    if scene.hypothesis_class.size is None:
        # V may be attained at the point or just past it. The empirical risk there is that of the next known threshold.
        assert found.thresholds is not None
        added = np.concatenate([xs, np.nextafter(xs, np.inf)])
        true = np.concatenate([true, threshold_risks(world, added, stop)])
        empirical = np.concatenate([empirical, empirical[found.thresholds.searchsorted(added)]])
        left = np.concatenate([found.thresholds, added])
        right = np.full(len(left), np.inf)
    else:
        left, right, bottom, top = member_boxes(scene.hypothesis_class).T
        left = np.where((bottom <= own_y) & (own_y <= top), left, np.inf)

    without = true - empirical + (_holds(left, right, own_x) != is_positive) / m  # the gap, if the point is no mistake
    if_right, if_wrong = np.abs(without), np.abs(without - 1 / m)
    middle = float(np.abs(without - 0.5 / m).max())
    matter = np.maximum(if_right, if_wrong) >= np.minimum(if_right, if_wrong).max()
    left, right, if_right, if_wrong = left[matter], right[matter], if_right[matter], if_wrong[matter]
    values = np.empty((2, len(xs)))
    for place, x in enumerate(xs):
        stop.check()
        is_right = _holds(left, right, x) == is_positive
        values[:, place] = np.where(is_right, if_right, if_wrong).max(), np.where(is_right, if_wrong, if_right).max()
    low, high = round_risk([middle - 0.5 / m, middle + 0.5 / m]).tolist()
    return MovedPoint(scene, row, found.value, xs, round_risk(values[0]), round_risk(values[1]), (low, high))


def _holds(left: Floats, right: Floats, x: float) -> Mask:
    return (left <= x) & (x <= right)
