"""The two first proofs of PAC learning, in numbers: the union bound over a finite class, and the four strips."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from pacgui.classes.rectangle import Rectangles
from pacgui.experiments.members import member_mistakes
from pacgui.experiments.trials import Trials, run_trials, world_of
from pacgui.geometry.points import Box, Floats, Ints, Mask
from pacgui.geometry.regions import Empty, Rectangle
from pacgui.learners import ERM
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.work import EXPERIMENT_WORK, Stop
from pacgui.worlds.distributions import Atoms
from pacgui.worlds.optimum import least_risk
from pacgui.worlds.risk import MAX_MEMBERS, class_risks, member_boxes, rectangle_risks, true_risk
from pacgui.worlds.world import World

SIDES = ("left", "right", "bottom", "top")


@dataclass(frozen=True, eq=False)
class UnionBoundProof:
    """In a realizable world, ERM fails only on a misleading sample: one on which a bad hypothesis makes no mistake."""

    boxes: Floats  # the members
    risks: Floats
    mistakes: Ints  # on the scene's sample
    m: int
    epsilon: float
    on_line: bool  # the members are thresholds

    @property
    def bad(self) -> Mask:
        return self.risks > self.epsilon

    @property
    def misleading(self) -> Mask:
        """The bad hypotheses that look perfect on this sample."""
        return np.asarray(self.bad & (self.mistakes == 0))

    @property
    def chance_of_misleading(self) -> float | None:
        """P(the sample is misleading) for thresholds, and None for other classes.

        On each side of the best threshold the error regions are nested, so only the nearest bad threshold matters.
        The two sides' regions are disjoint.
        """
        if not self.on_line:
            return None
        is_left = self.boxes[:, 0] < self.boxes[self.risks.argmin(), 0]
        left, right = (float(self.risks[self.bad & side].min(initial=1.0)) for side in (is_left, ~is_left))
        return (1 - left) ** self.m + (1 - right) ** self.m - max(1 - left - right, 0.0) ** self.m

    @property
    def union_bound(self) -> float:
        """Σ (1 − L(h))^m over the bad h: each term is the chance that h survives m points."""
        return float(((1 - self.risks[self.bad]) ** self.m).sum())

    @property
    def power_bound(self) -> float:
        return len(self.risks) * (1 - self.epsilon) ** self.m

    @property
    def exponential_bound(self) -> float:
        return len(self.risks) * math.exp(-self.epsilon * self.m)


def finite_proof(scene: Scene, stop: Stop | None = None) -> UnionBoundProof:
    H, sample = scene.hypothesis_class, scene.sample
    risks = class_risks(world_of(scene), H, stop)
    mistakes = member_mistakes(H, sample.points[None], sample.labels[None])[0]
    return UnionBoundProof(member_boxes(H), risks, mistakes, len(sample), scene.epsilon, H.on_line)


@dataclass(frozen=True, eq=False)
class Strips:
    """Along each side of the target lies a strip of mass ε/4. A tightest fit that meets all four has risk at most ε."""

    target: Box
    core: Box  # what the strips leave of the target
    epsilon: float
    covered: dict[tuple[bool, ...], float]  # the mass of each union of strips

    @property
    def boxes(self) -> list[Box]:
        """The strips, in the order of SIDES."""
        (left, right, bottom, top), core = self.target, self.core
        return [
            Box(left, core.left, bottom, top),
            Box(core.right, right, bottom, top),
            Box(left, right, bottom, core.bottom),
            Box(left, right, core.top, top),
        ]

    def hit_by(self, sample: Sample) -> list[bool]:
        return [bool(box.contains(sample.points[sample.positive]).any()) for box in self.boxes]

    def chance_of_a_miss(self, m: int) -> float:
        """Return P(some strip holds no point), by inclusion and exclusion."""
        return -math.fsum((-1) ** sum(union) * (1 - mass) ** m for union, mass in self.covered.items() if any(union))

    def union_bound(self, m: int) -> float:
        return 4 * (1 - self.epsilon / 4) ** m

    def exponential_bound(self, m: int) -> float:
        return 4 * math.exp(-self.epsilon * m / 4)


def rectangular_target(world: World) -> Box | None:
    """Return the target if the picture of the strips fits this world: no noise, and no mass on any line."""
    target = world.target and world.target.hypothesis
    is_spread = not (world.on_line or isinstance(world.distribution, Atoms))
    return target.box if isinstance(target, Rectangle) and is_spread and not world.noise else None


def plays_rectangle_game(scene: Scene) -> bool:
    has_target = scene.visible_world is not None and rectangular_target(scene.visible_world) is not None
    return has_target and isinstance(scene.hypothesis_class, Rectangles) and scene.tie_rule == "tightest"


def four_strips(world: World, epsilon: float) -> Strips | None:
    """Return the strips, or None if the whole target weighs at most ε, so that no tightest fit can fail."""
    if (target := rectangular_target(world)) is None:
        raise ValueError("the four strips need a rectangular target in the plane, with no noise and no atoms")
    if true_risk(world, Empty()).value <= epsilon:
        return None

    def mass_outside(sides: Floats, moved: Mask) -> Floats:
        return rectangle_risks(world, np.where(moved, sides, target))  # a box within the target errs on the rest of it

    outer, inner = np.array(target), np.array(target)[[1, 0, 3, 2]]
    for _ in range(50):
        middle = (outer + inner) / 2
        is_thin = mass_outside(middle, np.eye(4, dtype=np.bool_)) < round(epsilon / 4, 12)
        outer, inner = np.where(is_thin, middle, outer), np.where(is_thin, inner, middle)
    unions = list(product((False, True), repeat=4))
    covered = dict(zip(unions, mass_outside(inner, np.array(unions)).tolist(), strict=True))
    return Strips(target, Box(*inner.tolist()), epsilon, covered)


class NoProofError(ValueError):
    """Neither proof applies to the scene. The message says why."""


def proof_for(scene: Scene, stop: Stop | None = None) -> UnionBoundProof | Strips:
    """Return whichever of the two proofs applies to the scene."""
    world, H = world_of(scene), scene.hypothesis_class
    if plays_rectangle_game(scene):
        if (strips := four_strips(world, scene.epsilon)) is None:
            raise NoProofError("The whole target has probability at most ε, so the tightest rectangle cannot fail.")
        return strips
    if H.size is None:
        raise NoProofError("These proofs need a finite class, or the tightest rectangle around a rectangular target.")
    if H.size > MAX_MEMBERS:
        raise NoProofError(f"This class has {H.size:,} hypotheses, and at most {MAX_MEMBERS:,} can be listed.")
    if not least_risk(world, H, stop).realizable:
        raise NoProofError("This proof needs a realizable world, in which the least true risk in the class is 0.")
    return finite_proof(scene, stop)


def proof_trials(
    scene: Scene, proof: UnionBoundProof | Strips, count: int = 2000, stop: Stop | None = None
) -> Iterator[tuple[tuple[Trials, ...], float]]:
    """Yield more and more of the trials that a proof is compared with, and the fraction of the work that is done.

    First come those of ERM. Where the chance of a misleading sample has no formula, those of the worst ERM follow, on
    the same samples: it fails just when the sample is misleading. There are fewer than `count` if they take much work.
    """
    needs_worst = isinstance(proof, UnionBoundProof) and proof.chance_of_misleading is None
    m, rules = len(scene.sample), (False, True) if needs_worst else (False,)
    runs = _finished_trials(world_of(scene), scene.hypothesis_class, scene.tie_rule, m, count)
    for worst in rules:
        if worst not in runs:
            count, work = (len(runs[False]), None) if worst else (count, EXPERIMENT_WORK / len(rules))
            for some in run_trials(scene, m, count, 1, learner=ERM, worst=worst, work=work, stop=stop):
                yield (*runs.values(), some), (len(runs) + some.progress) / len(rules)
            runs[worst] = some
    yield tuple(runs.values()), 1.0


@lru_cache(maxsize=4)
def _finished_trials(*question: object) -> dict[bool, Trials]:
    """Return the store of runs for `question`, so that a moved point or another ε repeats no trials."""
    return {}
