"""The one value that every view is a function of."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from pacgui.classes import hypothesis_class
from pacgui.classes.base import Fit, HypothesisClass
from pacgui.classes.solvers.base import TieRule
from pacgui.geometry.regions import Hypothesis
from pacgui.sample import Sample
from pacgui.work import DEFAULT_WORK, Stop

Origin: TypeAlias = Literal["edited", "imported", "drawn"]


@dataclass(frozen=True)
class Scene:
    sample: Sample = field(default_factory=Sample)
    hypothesis_class: HypothesisClass = field(default_factory=lambda: hypothesis_class("circle"))
    tie_rule: TieRule = "balanced"
    epsilon: float = 0.1
    delta: float = 0.05
    seed: int = 1
    origin: Origin = "edited"  # only a drawn sample is known to be i.i.d.
    guess: Hypothesis | None = None  # the user's own hypothesis, a member of the class
    axis_names: tuple[str, str] = ("x", "y")

    def __post_init__(self) -> None:
        self.hypothesis_class.check_tie_rule(self.tie_rule)
        for name, value in (("epsilon", self.epsilon), ("delta", self.delta)):
            if not 0 < value < 1:
                raise ValueError(f"{name} must lie strictly between 0 and 1, not {value}")

    def with_sample(self, sample: Sample) -> "Scene":
        """Return the scene after a hand edit of its points, which are then no longer a draw."""
        return self if sample == self.sample else replace(self, sample=sample, origin="edited")

    def with_class(self, chosen: HypothesisClass) -> "Scene":
        if chosen == self.hypothesis_class:
            return self
        tie_rule = self.tie_rule if self.tie_rule in chosen.tie_rules else "balanced"
        return replace(self, hypothesis_class=chosen, tie_rule=tie_rule, guess=None)

    def fit(self, budget: float = DEFAULT_WORK, stop: Stop | None = None) -> Fit:
        return self.hypothesis_class.erm(self.sample, tie_rule=self.tie_rule, budget=budget, stop=stop)
