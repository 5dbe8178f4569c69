"""L*, the least true risk in a class, and whether it is 0."""

from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec
import numpy as np

from pacgui.classes.base import Heaviest, HypothesisClass
from pacgui.geometry.points import Box, Floats, Ints, Mask, Points
from pacgui.geometry.regions import Empty, HalfPlane, Hypothesis, Intervals
from pacgui.work import Stop
from pacgui.worlds.bayes import bayes_risk, bayes_rule
from pacgui.worlds.distributions import Mixture, UniformBox
from pacgui.worlds.local_search import locally_improved
from pacgui.worlds.marginal import on_the_line
from pacgui.worlds.mass import GAUSSIAN_CUTOFF
from pacgui.worlds.measures import AtomMeasure, LineMeasure, measure_of
from pacgui.worlds.pieces import WHOLE_LINE, as_boxes, line_spans
from pacgui.worlds.risk import MAX_MEMBERS, member, member_boxes, noisy_risk, rectangle_risks, round_risk, true_risk
from pacgui.worlds.stand_in import stand_in
from pacgui.worlds.world import World

_WORK = 300_000_000
_UNITS = 2**48  # solvers take integer weights, and this many stand for probability 1


@dataclass(frozen=True)
class LeastRisk:
    """L* if `exact`. Otherwise it is the risk of the best hypothesis found, and L* is at most that."""

    risk: float
    exact: bool
    realizable: bool | None  # None where neither answer is proven
    error: float = 0.0  # of numerical integration


@dataclass(frozen=True)
class RiskSplit:
    """L(h) = Bayes + approximation + estimation error."""

    bayes: float
    approximation: float
    estimation: float  # only if the world drew the sample; otherwise it includes the change of distribution


def split_risk(world: World, least: LeastRisk, risk: float) -> RiskSplit:
    """Split the true risk of a member of the class. If it beats an estimated L*, it is the better estimate."""
    best = min(least.risk, risk)
    bayes = min(bayes_risk(world).value, best)
    return RiskSplit(*round_risk([bayes, best - bayes, risk - best]).tolist())


def least_risk(world: World, H: HypothesisClass, stop: Stop | None = None) -> LeastRisk:
    seen = (on_the_line(world) if H.on_line else None) or world
    clean = msgspec.structs.replace(seen, noise=0.0)
    known = _cache_slot(clean, H)
    if not known:
        known.append(_least_clean_risk(clean, H, stop or Stop()))
    least = known[0]
    noisy = noisy_risk(world, least.risk, least.error)
    if world.noise or _labels_overlap(world):
        least = replace(least, realizable=False)
    # Where labels are coin flips, every hypothesis has the same risk.
    return replace(least, risk=noisy.value, exact=least.exact or world.noise == 0.5, error=noisy.error)


def is_only_approached(world: World, H: HypothesisClass) -> bool:
    """In a realizable world, return True if it is proven that every member errs, though L* = 0."""
    rule = bayes_rule(world)
    if not isinstance(rule, HalfPlane | Intervals) or not (positive := true_risk(world, Empty()).value):
        return False
    if H.is_bounded and isinstance(world.distribution, Mixture):  # the + region is unbounded
        return not world.on_line or bool(np.isinf(line_spans(rule, world.frame)).any())
    # Otherwise a straight edge has to run through the box.
    return H.is_curved and isinstance(world.distribution, UniformBox) and positive < 1


@lru_cache(maxsize=32)
def _cache_slot(world: World, H: HypothesisClass) -> list[LeastRisk]:
    """A list to keep the answer in. Caching the search itself would make its stop signal a part of the key."""
    return []


def _labels_overlap(world: World) -> bool:
    if world.target or not isinstance(world.distribution, Mixture):
        return False
    return len({component.label for component in world.distribution.components}) > 1


def _least_clean_risk(world: World, H: HypothesisClass, stop: Stop) -> LeastRisk:
    measure, rule = measure_of(world), bayes_rule(world)
    if isinstance(measure, AtomMeasure):
        return _on_atoms(world, measure, H, stop)
    if H.size is not None and H.size <= MAX_MEMBERS:
        return _in_finite_class(world, H, stop)
    # On the line a region of no area may still have length, so only intervals are judged by their shape.
    goes_by_shape = isinstance(rule, Intervals) or not world.on_line
    has_rule = rule is not None and (rule in H or (goes_by_shape and H.approximates(rule)))
    if has_rule or H.has_every_labeling:
        risk = bayes_risk(world)
        return LeastRisk(risk.value, True, True, risk.error)
    has_even_cells = H.has_free_radii and not isinstance(world.distribution, Mixture)
    if isinstance(measure, LineMeasure) and (H.has_free_ends or H.is_centered or has_even_cells):
        return _on_line(world, measure, H, stop)
    return _estimated(world, H, stop)


def _search(H: HypothesisClass, points: Points, weights: Ints, stop: Stop) -> Heaviest:
    found = H.heaviest(H.sites(points), weights, _WORK, stop)
    stop.check()
    return found


def _as_integers(weights: Floats) -> Ints:
    """Scale to integers, none of which loses its sign."""
    return np.asarray(np.sign(weights) * np.ceil(np.abs(weights) * _UNITS), dtype=np.int64)


def _can_match_signs(weights: Ints, found: Heaviest) -> bool | None:
    """Return whether the class can label the points as their weights' signs do, or None if that is not proven."""
    perfect = weights[weights > 0].sum()
    return True if found.weight == perfect else False if found.upper_bound < perfect else None


def _on_atoms(world: World, measure: AtomMeasure, H: HypothesisClass, stop: Stop) -> LeastRisk:
    weights = measure.weights.astype(np.int64) if measure.total <= _UNITS else _as_integers(measure.signed_masses)
    heaviest = _search(H, measure.points, weights, stop)
    risk = noisy_risk(world, (measure.positive_weight - int(measure.weights[heaviest.inside].sum())) / measure.total)
    return LeastRisk(risk.value, heaviest.is_proven, _can_match_signs(weights, heaviest))


def _in_finite_class(world: World, H: HypothesisClass, stop: Stop) -> LeastRisk:
    boxes = member_boxes(H)
    best = member(boxes[rectangle_risks(world, boxes, stop).argmin()])
    risk, rule = true_risk(world, best), bayes_rule(world)
    agrees = rule is not None and _within_support(world, best) == _within_support(world, rule)
    realizable = True if agrees else False if risk.value > risk.error else None
    return LeastRisk(risk.value, True, realizable, risk.error)


def _support(world: World) -> Box:
    return Box(*WHOLE_LINE, *WHOLE_LINE) if isinstance(world.distribution, Mixture) else world.frame


def _within_support(world: World, region: Hypothesis) -> list[Box] | None:
    """Return the boxes of a region as far as they have mass, or None if it is not made of boxes."""
    if (boxes := as_boxes(region)) is None:
        return None
    left, right, bottom, top = _support(world)
    if world.on_line:
        boxes = [Box(box.left, box.right, *WHOLE_LINE) for box in boxes if box.bottom <= 0 <= box.top]
    cut = [Box(max(b.left, left), min(b.right, right), max(b.bottom, bottom), min(b.top, top)) for b in boxes]
    return [box for box in cut if box.left < box.right and box.bottom < box.top]


def _on_line(world: World, measure: LineMeasure, H: HypothesisClass, stop: Stop) -> LeastRisk:
    """Cut the line wherever the likelier label changes. With free ends, a best hypothesis splits no cell.

    So one weighted point for each cell loses nothing. The cuts are mirrored, for circles about the origin. Those move
    both ends at once, so under a mixture the best of them may still end within a cell.
    """
    rule = bayes_rule(world)
    spans = rule.pieces if measure.target_spans is None and isinstance(rule, Intervals) else measure.target_spans or []
    low, high = _support(world)[:2]
    radii = np.unique(np.abs([0.0, low, high, np.inf, *np.ravel(spans)]))
    cuts = np.concatenate([-radii[:0:-1], radii])
    middles = (radii[:-1] + np.minimum(radii[1:], 2 * radii[-2] + 2)) / 2
    middles = np.concatenate([-middles[::-1], middles])
    points = np.column_stack([middles, np.zeros(len(middles))])
    gains = np.diff(measure.gain_below(cuts))
    signs = Intervals(tuple(np.ravel(spans).tolist())).predict(points) * ((low < middles) & (middles < high))
    weights = signs * _as_integers(np.maximum(np.abs(gains), 1e-300))  # a far tail has mass, though floats lose it
    heaviest = _search(H, points, weights, stop)
    gain = float(gains[heaviest.inside].sum())
    if H.is_centered and isinstance(world.distribution, Mixture):
        gain = max(gain, _best_centered_gain(measure, world.distribution))
    risk = noisy_risk(world, measure.positive - gain, measure.gain(Empty())[1])
    return LeastRisk(risk.value, heaviest.is_proven, _can_match_signs(weights, heaviest), risk.error)


def _best_centered_gain(measure: LineMeasure, mixture: Mixture) -> float:
    """Return the greatest gain of an interval [−r, r]: scan r on the scale of each component, and zoom in on peaks."""

    def gains(radii: Floats) -> Floats:
        return measure.gain_below(radii) - measure.gain_below(-radii)

    steps = np.linspace(-GAUSSIAN_CUTOFF, GAUSSIAN_CUTOFF, 501)
    mesh = np.unique(np.abs([c.x + c.sigma_x * steps for c in mixture.components]))
    values = gains(mesh)
    peaks = np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:]))
    low, high = mesh[peaks], mesh[peaks + 2]
    for _ in range(50):
        third = (high - low) / 3
        rises = gains(low + third) < gains(high - third)
        low, high = low + third * rises, high - third * ~rises
    return float(gains(low).max(initial=values.max()))


def _estimated(world: World, H: HypothesisClass, stop: Stop) -> LeastRisk:
    """Fit the class to points that stand for the world, on more points while the search still ends in a proof."""
    found = []
    realizable = None
    for count in (40, 150, 600, 2400):
        points, signed_masses = stand_in(world, count)[:2]
        weights = _as_integers(signed_masses / 1024) * _is_off_boundary(world, points)
        heaviest = _search(H, points, weights, stop)
        found.append(heaviest.hypothesis())
        # With L* = 0 the class would fit any points that lie well inside the regions of their labels.
        if _can_match_signs(weights, heaviest) is False:
            realizable = False
        if not heaviest.is_proven:
            break
    best = min(found, key=lambda hypothesis: true_risk(world, hypothesis).value)
    risk = true_risk(world, best if H.size else locally_improved(world, H, best, stop))
    # A simpler shape is easier to improve, and the class does at least as well as any shape that it holds.
    least = min([risk.value, *(least_risk(world, simpler, stop).risk for simpler in H.simpler_classes)])
    return LeastRisk(least, False, realizable, risk.error)


def _is_off_boundary(world: World, points: Points) -> Mask:
    clear = np.ones(len(points), dtype=np.bool_)
    if world.target:
        target, size = world.target.hypothesis, 1e-6 * min(world.frame.width, world.frame.height)
        for step in Box(-size, size, -size, size).corners * (1, not world.on_line):
            clear &= target.contains(points + step) == target.contains(points)
    return clear
