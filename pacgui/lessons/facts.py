"""What is known of a step's scene. Each value is proven, or refused with a reason."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from pacgui.classes.base import Fit
from pacgui.experiments import proofs
from pacgui.experiments.guarantees import BoundStatus, guarantees
from pacgui.experiments.stage import Stage, stage_of
from pacgui.geometry.regions import Hypothesis, Region
from pacgui.learners import ERM
from pacgui.learners.base import LearnerError, Run
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.view import OptionValue
from pacgui.work import Stop
from pacgui.worlds.risk import MAX_MEMBERS, round_risk, true_risk
from pacgui.worlds.world import World

_Value = TypeVar("_Value")
_UNPROVEN = "The fit is not proven best on so many points."


class Unsupported(Exception):
    """The scene has no such quantity, or its value is not proven. The message says why, as a sentence."""


class BoundIsOff(Unsupported):
    """The world did not draw the points. A lesson may quote the bound all the same, since Draw switches it on."""


def given(value: _Value | None, reason: str) -> _Value:
    if value is None:
        raise Unsupported(reason)
    return value


def need(holds: object, reason: str) -> None:
    if not holds:
        raise Unsupported(reason)


class SceneFacts:
    """One scene, and what several quantities share. Use it off the GUI thread."""

    def __init__(
        self,
        scene: Scene,
        stop: Stop | None = None,
        start: "SceneFacts | None" = None,
        options: Mapping[str, OptionValue] | None = None,
        taken: int | None = None,
    ) -> None:
        self.scene, self.stop = scene, stop or Stop()
        self._start = start
        self.options = options or {}  # those of the step's panel that are not at their default
        self._taken = taken  # the learner's steps on the canvas, or None for its result
        self.H = scene.hypothesis_class
        self.m = len(scene.sample)

    @property
    def start(self) -> "SceneFacts":
        """The facts of the scene that the step began with."""
        return self._start or self

    @property
    def sample(self) -> Sample:
        need(self.m, "There are no points yet.")
        return self.scene.sample

    @property
    def world(self) -> World:
        need(not self.scene.hidden, "The world is hidden: reveal it to find out.")
        return given(self.scene.world, "This needs a world.")

    @property
    def guess(self) -> Hypothesis:
        return given(self.scene.guess, "You have no hypothesis of your own on the canvas yet.")

    @cached_property
    def fit(self) -> Fit:
        fit = self.scene.fit(stop=self.stop)
        self.stop.check()
        need(fit.exact, _UNPROVEN)
        return fit

    @cached_property
    def run(self) -> Run:
        try:
            return self.scene.run(self.stop)
        except LearnerError as error:
            raise Unsupported(f"The learner has no hypothesis: {str(error).removesuffix('.')}.") from error

    @cached_property
    def answer(self) -> Fit | Stage:
        """What the canvas shows: ERM's fit, or another learner after the steps that it has taken."""
        return self.fit if self.scene.learner == ERM else stage_of(self.scene, self.run, self._taken, self.stop)

    @cached_property
    def finite_proof(self) -> proofs.UnionBoundProof:
        self.need_finite_class()
        need(self.world and self.sample, "")
        return proofs.finite_proof(self.scene, self.stop)

    def need_finite_class(self) -> None:
        size = given(self.H.size, "This needs a finite class.")
        need(size <= MAX_MEMBERS, f"This needs a class of at most {MAX_MEMBERS:,} hypotheses.")

    def risk(self, hypothesis: Region) -> float:
        return true_risk(self.world, hypothesis).value

    def status(self, bound: str) -> BoundStatus:
        run = None if self.scene.learner == ERM else self.run
        return guarantees(self.scene, self.fit, stop=self.stop, run=run).standings[bound]


@dataclass(frozen=True)
class LessonQuantity:
    phrase: str  # the subject of a sentence, or for a fact the whole sentence, with {} in place of "not"
    measure: Callable[[SceneFacts], float]

    @property
    def is_fact(self) -> bool:
        return "{}" in self.phrase

    def value(self, facts: SceneFacts) -> float:
        value = self.measure(facts)
        return float(round_risk(value)) if isinstance(value, float) and 1e-9 < abs(value) < 1e3 else value
