"""Which bounds hold for a scene, what they say there, and why the others do not."""

import math
from dataclasses import dataclass, replace

from pacgui.classes.base import Fit
from pacgui.experiments import bound_texts
from pacgui.experiments.bound_texts import Obstacle
from pacgui.experiments.held_out import held_out_score
from pacgui.learners import ERM
from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.theory.bounds import BOUNDS, Bound, Givens
from pacgui.theory.bounds.bound import Condition, LowerBound, Quantity
from pacgui.theory.rademacher import Complexity
from pacgui.words import counted, number
from pacgui.work import Stop


@dataclass(frozen=True)
class BoundStatus:
    """One bound in one scene. `value` and `size` are None unless their conditions hold, and `obstacle` says why."""

    bound: Bound
    value: float | None = None  # ε for this sample
    size: int | None = None  # the m that it asks for
    is_vacuous: bool = False
    assumes_realizable: bool = False  # and it is not known whether the world is
    obstacle: Obstacle | None = None
    reason: str = ""  # the obstacle, as a sentence
    numbers: str = ""  # those put into the formula
    is_relevant: bool = True  # it applies, or only these points or this world switch it off
    needs_infinitely_many: bool = False  # a lower bound, where d = ∞
    basis: str = ""  # what the value rests on, where the sample size alone does not explain it

    @property
    def applies(self) -> bool:
        return self.value is not None or self.size is not None or self.needs_infinitely_many

    @property
    def value_text(self) -> str:
        if self.value is None:
            return ""
        text = f"{self.bound.quantity} ≤ {number(self.value)}"
        if self.is_vacuous:
            text += ", vacuous" + ": adding the empirical risk reaches 1" * (self.value < 1)
        if self.basis:
            return f"{text} ({self.basis})"
        if self.is_vacuous:
            return text
        return f"{text}, if realizable" if self.assumes_realizable and self.bound.only_for else text

    @property
    def size_text(self) -> str:
        if self.size is None:
            return "no number of points is enough for all worlds" * self.needs_infinitely_many
        if isinstance(self.bound, LowerBound):
            return f"each learner’s worst world needs {counted(self.size, 'point')}"
        return f"asks for {counted(self.size, 'point')}" + (", if realizable" if self.assumes_realizable else "")


@dataclass(frozen=True)
class Guarantees:
    standings: dict[str, BoundStatus]  # those that apply come first
    learnability: str
    headline: str
    condition: str  # of the headline
    caption: str  # under which every bound here holds
    headline_bound: BoundStatus | None

    def table(self) -> list[tuple[object, ...]]:
        header = "bound", "quantity", "applies", "value", "vacuous", "sample_size", "if_realizable", "reason", "source"
        rows = [
            (name, s.bound.quantity, s.applies, s.value, s.is_vacuous, s.size, s.assumes_realizable, s.reason)
            for name, s in self.standings.items()
        ]
        return [header, *((*row, BOUNDS[row[0]].source) for row in rows)]


def is_realizable(scene: Scene, fit: Fit | None = None, stop: Stop | None = None) -> bool | None:
    """Return whether L* = 0, as far as the user may know: from a visible world, or else from the points."""
    if scene.visible_world is not None:
        from pacgui.worlds.optimum import least_risk

        known = least_risk(scene.visible_world, scene.hypothesis_class, stop).realizable
        if known is not None or not scene.is_sampled:
            return known
    return False if fit is not None and fit.unavoidable else None


def guarantees(
    scene: Scene,
    fit: Fit | None,
    complexity: Complexity | None = None,
    stop: Stop | None = None,
    *,
    run: Run | None = None,
) -> Guarantees:
    """Return the status of every bound. With no fit yet, the values that need one are left out.

    `fit` is the class's ERM. In a scene with another learner, the bounds speak of that learner's `run`.
    """
    realizable = is_realizable(scene, fit, stop)
    answer = fit if scene.learner == ERM else run
    ordered = [_status(each, scene, answer, realizable, complexity) for each in BOUNDS.values()]
    ordered.sort(key=lambda each: (not each.applies, not each.is_relevant, not each.bound.reads_sample))
    best = _least_size(ordered, "risk") or _least_size(ordered, "gap")
    statuses = {each.bound.name: each for each in ordered}
    learnability = bound_texts.learnability(scene.hypothesis_class)
    return Guarantees(statuses, learnability, *_headline(scene, best), bound_texts.caption(scene), best)


def planned_bounds(scene: Scene, realizable: bool | None, exact: bool) -> list[Bound]:
    """Return the bounds that are proven, before any point is drawn, for the scene's learner in its world.

    `exact` is False if an ERM's search ran out of work.
    """
    return [
        each
        for each in BOUNDS.values()
        if not (_class_obstacle(each, scene) or each.reads_sample or isinstance(each, LowerBound))
        and ((realizable and scene.facts.is_consistent) or not each.needs_realizable)
        and (exact or not (each.needs_realizable or Condition.EXACT_ERM in each.conditions))
    ]


def _least_size(ordered: list[BoundStatus], quantity: Quantity) -> BoundStatus | None:
    """The least of several is itself a guarantee only among bounds on one quantity that never look at the points."""
    candidates = [
        each
        for each in ordered
        if each.size is not None and each.bound.quantity == quantity and not isinstance(each.bound, LowerBound)
    ]
    return min(candidates, key=lambda each: each.size or 0, default=None)


def _headline(scene: Scene, best: BoundStatus | None) -> tuple[str, str]:
    if best is None or best.size is None:
        return bound_texts.no_size_headline(scene), ""
    if best.bound.quantity == "risk":
        return bound_texts.risk_headline(scene, best.bound, best.size, best.assumes_realizable)
    givens = Givens(hypothesis_class=scene.hypothesis_class)
    on_risk = [each for each in planned_bounds(scene, realizable=True, exact=True) if each.quantity == "risk"]
    sizes = [size for each in on_risk if (size := size_if_any(each, scene.epsilon, scene.delta, givens))]
    return bound_texts.gap_headline(scene, best.bound, best.size, min(sizes, default=None))


def _class_obstacle(bound: Bound, scene: Scene) -> Obstacle | None:
    """Return why a bound does not apply to this class and learner, whatever the points."""
    H, facts = scene.hypothesis_class, scene.facts
    if not isinstance(bound, LowerBound) and Condition.TEST_SET not in bound.conditions:  # these hold for any learner
        if not facts.is_in_class:
            return Obstacle.OUTSIDE_CLASS
        if {Condition.EXACT_ERM, Condition.TIGHTEST} & {*bound.conditions} and not facts.is_exact_minimizer:
            return Obstacle.NOT_MINIMIZER
    if "class_size" in bound.reads and H.size is None:
        return Obstacle.INFINITE_CLASS
    if Condition.FAMILY in bound.conditions:
        return Obstacle.NO_FAMILY
    if Condition.CODE in bound.conditions:
        return Obstacle.NO_CODE
    if "vc_dimension" in bound.reads and H.vc_dimension == math.inf and not isinstance(bound, LowerBound):
        return Obstacle.INFINITE_VC_DIMENSION
    if bound.only_for and not isinstance(H, bound.only_for):
        return Obstacle.OTHER_CLASS
    if Condition.TIGHTEST in bound.conditions and scene.tie_rule != "tightest":
        return Obstacle.NOT_TIGHTEST
    if Condition.TEST_SET in bound.conditions and scene.test is None:
        return Obstacle.NO_TEST_SET
    if isinstance(bound, LowerBound) and not bound.covers(scene.epsilon, scene.delta, Givens(hypothesis_class=H)):
        return Obstacle.OUT_OF_RANGE
    return None


def _sample_obstacle(
    bound: Bound, scene: Scene, fit: Fit | Run | None, complexity: Complexity | None
) -> Obstacle | None:
    """Return why a bound has no value on these points."""
    conditions = {*bound.conditions}
    if scene.is_foreign_to_world:
        return Obstacle.NOT_SAMPLED
    if not scene.sample:
        return Obstacle.NO_POINTS
    if Condition.PROVEN_DRAWS in conditions:
        if complexity is None:
            return Obstacle.NO_COMPLEXITY
        if complexity.absolute:
            return Obstacle.ABSOLUTE_COMPLEXITY
        return None if complexity.proven else Obstacle.UNPROVEN_DRAWS
    if bound.needs_realizable or conditions & {Condition.EXACT_ERM, Condition.TEST_SET}:
        if fit is None:
            return Obstacle.NO_FIT
        if bound.needs_realizable and fit.mistakes:
            return Obstacle.FIT_HAS_MISTAKES
        if Condition.EXACT_ERM in conditions and not (isinstance(fit, Fit) and fit.exact):
            return Obstacle.UNPROVEN_FIT
    least_m = bound.least_m(Givens(hypothesis_class=scene.hypothesis_class))
    return Obstacle.TOO_FEW_POINTS if len(scene.sample) < least_m else None


def _status(
    bound: Bound, scene: Scene, fit: Fit | Run | None, realizable: bool | None, complexity: Complexity | None
) -> BoundStatus:
    H = scene.hypothesis_class
    if obstacle := _class_obstacle(bound, scene):
        return BoundStatus(bound, obstacle=obstacle, reason=obstacle.sentence(bound, H), is_relevant=False)
    givens = Givens(hypothesis_class=H)
    if isinstance(bound, LowerBound):
        if H.vc_dimension == math.inf:
            return BoundStatus(bound, numbers="d = ∞", needs_infinitely_many=True)
        size = size_if_any(bound, scene.epsilon, scene.delta, givens)
        return BoundStatus(bound, size=size, numbers=bound_texts.numbers(bound, None, scene, givens))
    if Condition.TEST_SET in bound.conditions and scene.test and fit:
        score = held_out_score(scene, fit.hypothesis)
        givens = replace(givens, mistakes=score.mistakes)
        status = BoundStatus(bound, score.bound, obstacle=score.obstacle, reason=score.reason)
        numbers = bound_texts.numbers(bound, score.points, scene, givens, score.left_out)
        basis = f"from {counted(score.points, 'test point')}"
        return replace(status, is_vacuous=score.bound == 1, numbers=numbers, basis=basis)
    if Condition.PROVEN_DRAWS in bound.conditions and complexity:
        givens = replace(givens, complexity=complexity.value, draws=None if complexity.exact else complexity.draws)

    m = len(scene.sample)
    against_size = None
    if bound.needs_realizable and realizable is False:
        against_size = Obstacle.NOT_REALIZABLE if scene.visible_world else Obstacle.NO_CONSISTENT_HYPOTHESIS
    elif bound.needs_realizable and not scene.facts.is_consistent:
        against_size = Obstacle.NOT_CONSISTENT
    against_value = _sample_obstacle(bound, scene, fit, complexity)
    obstacle = against_size or against_value
    if Condition.TIGHTEST in bound.conditions:
        against_value = obstacle
    value = None if against_value else bound.epsilon(m, scene.delta, givens)
    lacks_input = against_value in (Obstacle.NO_POINTS, Obstacle.NO_COMPLEXITY, Obstacle.NOT_SAMPLED)
    return BoundStatus(
        bound,
        value,
        size=None if against_size or bound.reads_sample else size_if_any(bound, scene.epsilon, scene.delta, givens),
        is_vacuous=value is not None and _is_vacuous(bound.quantity, value, fit),
        assumes_realizable=bound.needs_realizable and realizable is None,
        obstacle=obstacle,
        reason=obstacle.sentence(bound, H) if obstacle else "",
        numbers=bound_texts.numbers(bound, None if value is None else m, scene, givens),
        is_relevant=not (bound.is_dominated or (bound.reads_sample and lacks_input)),
        basis="this fit has no mistakes" if against_size and value is not None else "",
    )


def size_if_any(bound: Bound, epsilon: float, delta: float, givens: Givens) -> int | None:
    try:
        return bound.sample_size(epsilon, delta, givens)
    except ValueError:  # past the largest size that is searched
        return None


def _is_vacuous(quantity: Quantity, value: float, fit: Fit | Run | None) -> bool:
    """A bound is vacuous when it rules out no true risk from 0 to 1."""
    empirical = fit.empirical_risk if fit else 0.0
    largest_possible = {"gap": 1 - empirical, "|gap|": max(empirical, 1 - empirical)}.get(quantity, 1.0)
    return value >= largest_possible
