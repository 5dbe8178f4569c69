"""The contract that every learner keeps. A learner maps a sample to a hypothesis, possibly in steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar, overload

from pacgui.checks import check_count, check_kind
from pacgui.classes import hypothesis_class as named_class
from pacgui.classes.base import HypothesisClass, Scored, check_class
from pacgui.classes.options import BaseOption, Configurable
from pacgui.classes.solvers.base import TieRule
from pacgui.geometry.points import Floats, Ints, Mask, Points
from pacgui.geometry.regions import Region
from pacgui.sample import Sample
from pacgui.work import Stop, watching
from pacgui.worlds.world import World


class LearnerError(ValueError):
    """The learner cannot run on this sample or class. The message is a sentence for the user, without its capital."""


@dataclass(frozen=True)
class Facts:
    """What is proven of a learner and a class, whatever the sample. Bounds ask for these, and never for a name."""

    is_in_class: bool = False  # it always returns a member of the class
    is_consistent: bool = False  # it makes no mistake on a sample that some member fits
    is_exact_minimizer: bool = False  # no member makes fewer mistakes
    nears_bayes: bool = False  # as m grows, its mean risk tends to at most twice the Bayes error


class Problem(NamedTuple):
    """The checked arguments of one run."""

    sample: Sample
    H: HypothesisClass
    tie_rule: TieRule
    seed: int
    stop: Stop


@dataclass(frozen=True, eq=False)
class Step:
    """One update or round. Each learner adds its own numbers."""

    hypothesis: Region  # the learner's answer, had it stopped after this step

    @property
    def description(self) -> str:
        """What happened in this step, as a sentence with its numbers."""
        raise NotImplementedError


_Step = TypeVar("_Step", bound=Step, covariant=True)


class Steps(Sequence[_Step]):
    """Steps that are made when they are asked for, since there may be a million."""

    def __init__(self, count: int, make: Callable[[int], _Step]) -> None:
        self._indices, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> _Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Step]: ...
    def __getitem__(self, index: int | slice) -> _Step | list[_Step]:
        if isinstance(index, slice):
            return list(map(self._make, self._indices[index]))
        return self._make(self._indices[index])

    def __repr__(self) -> str:
        return f"<{len(self):,} steps>"


@dataclass(frozen=True, eq=False, repr=False)
class Run(Scored):
    """What a learner made of a sample. Each learner adds the numbers of its own theorem."""

    learner: "Learner"
    sample: Sample
    hypothesis: Region  # one of the exact regions, or else a `Predictor`
    wrong: Mask  # by the final hypothesis

    @property
    def steps(self) -> Sequence[Step]:
        return ()

    @property
    def points(self) -> Points:
        return self.sample.points

    @cached_property
    def description(self) -> str:
        """The hypothesis in words."""
        return self.hypothesis.describe(self.points)

    @property
    def remark(self) -> str:
        """How the run ended, as a sentence, where there is something to say."""
        return ""

    def numbers(self, stop: Stop | None = None) -> dict[str, object]:
        """Return the numbers of the learner's theorem, as plain data."""
        return {}

    def __repr__(self) -> str:
        return f"<Run of {self.learner.name}, {self.description}: mistakes={self.mistakes}, steps={len(self.steps)}>"


class Batch(NamedTuple):
    """The outcome of a learner on many samples."""

    hypotheses: Sequence[Region]
    mistakes: Ints
    steps: Ints  # how many each run took


class Learner(Configurable, ABC):
    """An immutable algorithm with its options. It keeps no state, so threads may share it."""

    _made_by = "learner"
    title: str  # as in "Perceptron: 31 mistakes."
    description: ClassVar[str]
    uses_class: ClassVar[bool] = False  # its answer depends on the hypothesis class
    class_role: ClassVar[str] = "Class"  # what it calls the class, if it uses one
    default_class: ClassVar[str] = "half-plane"  # for a run that is given none
    step_name: ClassVar[str] = ""  # such as "update", if it works in steps
    is_online: ClassVar[bool] = False  # it predicts each point before it is told the label
    is_built_in: ClassVar[bool] = True  # its name and options say all about it, so a file can hold it

    @property
    def options_in_use(self) -> list[BaseOption[Any]]:
        """The options that matter at the present values of the others."""
        return list(self.declared_options())

    @property
    def has_steps(self) -> bool:
        return bool(self.step_name)

    def facts(self, H: HypothesisClass) -> Facts:
        """Return what is proven of this learner and H. The default claims nothing."""
        return Facts()

    def numbers_in(self, world: World) -> dict[str, object]:
        """Return the numbers of the learner's theorem that depend on the world, and on no sample."""
        return {}

    def suited_class(self, H: HypothesisClass) -> HypothesisClass:
        """Return the class that goes with this learner: the one that it needs or answers from, or else H."""
        return H

    def starting_class(self, H: HypothesisClass) -> HypothesisClass:
        """Return the class that the window takes when this learner is picked. It should give a result at once."""
        return self.suited_class(H)

    def run(
        self,
        sample: Sample,
        *,
        hypothesis_class: HypothesisClass | None = None,
        tie_rule: TieRule = "balanced",
        seed: int = 1,
        stop: Stop | None = None,
    ) -> Run:
        """Learn from `sample`. The same arguments give the same run. Raises `Stopped` if `stop` is requested."""
        check_kind("the sample", sample, Sample, "a Sample(points, labels)")
        H = named_class(self.default_class) if hypothesis_class is None else hypothesis_class
        check_class(H)
        H.check_tie_rule(tie_rule)
        with watching(stop) as stop:
            stop.check()
            run = self._run(Problem(sample, H, tie_rule, check_count("the seed", seed, 0), stop))
            stop.check()
        return run

    @abstractmethod
    def _run(self, problem: Problem) -> Run:
        """It must also take no points, one label and repeated points."""

    def run_batch(
        self, points: Floats, labels: Ints, H: HypothesisClass, tie_rule: TieRule, seeds: Sequence[int], stop: Stop
    ) -> Batch | None:
        """Return what `run` gives for each of k samples, if there is a quicker way than one at a time.

        The samples have the shapes (k, m, 2) and (k, m), and there are k seeds.
        """
        return None


def check_learner(value: object) -> None:
    check_kind("the learner", value, Learner, "one from learner(name)")
