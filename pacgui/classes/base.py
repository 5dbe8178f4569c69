"""The contract that every hypothesis class keeps."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from pacgui.checks import check_count, check_kind
from pacgui.classes.options import Configurable
from pacgui.classes.proofs.base import Proof
from pacgui.classes.solvers.base import Choice, Sites, Solver, TieRule
from pacgui.classes.solvers.kernels.precompile import Precompiler
from pacgui.classes.spaces.base import Space
from pacgui.geometry.points import Box, Floats, Ints, Mask, Points
from pacgui.geometry.regions import Empty, HalfPlane, Hypothesis, Intervals, PointSet
from pacgui.sample import Sample
from pacgui.work import DEFAULT_WORK, Budget, Stop, check_stop_of_thread

_MOST_BITS = 10**9  # in 2^m, which then fills 125 MB


class Scored:
    """A hypothesis's record on a sample, which follows from the points that it gets wrong."""

    wrong: Mask

    @property
    def mistakes(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def empirical_risk(self) -> float:
        return self.mistakes / max(len(self.wrong), 1)


@dataclass(frozen=True, eq=False)
class Fit(Scored):
    """A hypothesis with its mistakes on a sample, and how many mistakes are proven unavoidable in its class."""

    hypothesis: Hypothesis
    wrong: Mask
    unavoidable: int
    is_final: bool = True  # more work would change nothing, not even the choice among ties
    points: Points | None = None  # of the sample

    @cached_property
    def description(self) -> str:
        """The hypothesis in words. Read back as written, it makes the same mistakes."""
        return self.hypothesis.describe(self.points)

    @property
    def exact(self) -> bool:
        """Whether it is proven that no hypothesis of the class makes fewer mistakes."""
        return self.mistakes == self.unavoidable

    def improved_by(self, other: "Fit") -> "Fit":
        """Return the better of two fits to one sample, with the better of their proofs."""
        better = other if other.mistakes <= self.mistakes else self
        return replace(better, unavoidable=max(self.unavoidable, other.unavoidable))

    def __repr__(self) -> str:
        return f"<Fit {self.description}: mistakes={self.mistakes}, exact={self.exact}>"


@dataclass(frozen=True, eq=False)
class Heaviest:
    """The heaviest hypothesis that a search found for some weights. It is placed in the plane only on request."""

    solver: Solver
    sites: Sites
    site_weights: Ints
    choice: Choice

    @cached_property
    def weight(self) -> int:
        return int(self.site_weights @ self.choice.inside)

    @cached_property
    def upper_bound(self) -> int:
        """No hypothesis of the class holds more weight."""
        return min(int(self.choice.ceiling), int(np.maximum(self.site_weights, 0).sum()))

    @property
    def is_proven(self) -> bool:
        return self.weight >= self.upper_bound

    @property
    def inside(self) -> Mask:
        """Which of the original points it holds."""
        return self.choice.inside[self.sites.site_of]

    def hypothesis(self, tie_rule: TieRule = "balanced") -> Hypothesis:
        return self.solver.place(self.sites, self.choice, tie_rule)


class HypothesisClass(Configurable, ABC):
    """An immutable set of hypotheses: its facts, and the parts that search it, picture it and explain it."""

    _made_by = "hypothesis_class"
    title: ClassVar[str]  # plural, as in "Circles"
    description: ClassVar[str]
    icon: ClassVar[Hypothesis]  # a typical member within the unit square
    on_line: ClassVar[bool] = False  # reads x alone
    tie_rules: ClassVar[tuple[TieRule, ...]] = ("balanced",)
    is_shape: ClassVar[bool] = True  # in the plane, the picker lists shapes apart from other classes
    is_compared: ClassVar[bool] = True  # it stands in comparisons of classes even when it is not the chosen one
    # Facts that make L* exact, or its description precise, in more worlds. The defaults claim nothing.
    has_every_labeling: ClassVar[bool] = False  # so L* is the Bayes error
    is_bounded: ClassVar[bool] = False  # every member is a bounded region
    is_curved: ClassVar[bool] = False  # no member has a straight edge
    is_centered: ClassVar[bool] = False  # on the x axis, the members are the intervals [−r, r]
    has_free_ends: ClassVar[bool] = False  # on the x axis, each end of a member can move while the others stay
    has_free_radii: ClassVar[bool] = False  # likewise in |x|: members are symmetric about the origin
    is_all_rays: ClassVar[bool] = False  # the members are the rays x ≥ t, for every t

    @property
    @abstractmethod
    def vc_dimension(self) -> float:
        """An integer, or math.inf."""

    @property
    def size(self) -> int | None:
        """N, for a finite class."""
        return None

    @property
    def has_empty(self) -> bool:
        """Whether the region that says − everywhere counts as a member."""
        return True

    @property
    def grid(self) -> Floats | None:
        """The coordinates at which a finite class may put a boundary."""
        return None

    def growth(self, m: int) -> int | None:
        """Return Π(m), the most labelings that any m points have, or None where it is not known."""
        return self._growth(check_count("m", m, 0, _MOST_BITS if math.isinf(self.vc_dimension) else math.inf))

    def _growth(self, m: int) -> int | None:
        return 1 << m if m <= self.vc_dimension else None

    def growth_upper_bound(self, m: int) -> int | None:
        """Return an upper bound on Π(m) that may beat Sauer's, such as the growth function of a larger class."""
        return None

    def approximates(self, region: Hypothesis) -> bool:
        """Return whether members come arbitrarily close to `region`, under every distribution that has a density.

        True needs a proof from the region's shape. Large circles approximate a half-plane, for example.
        """
        match region:
            case Empty() | PointSet():  # these have no area
                return self.size is None and self.has_empty
            case HalfPlane(a=0, b=0, c=c):
                region = Intervals((), c >= 0)
            case HalfPlane(a=a, b=b) if not (a and b):
                region = Intervals((0.0,), a + b < 0, 0 if a else 1)  # where the edge lies does not matter
        return self._approximates(region)

    def _approximates(self, region: Hypothesis) -> bool:
        """A half-plane that is parallel to an axis arrives here as `Intervals`."""
        return self.size is None and region in self

    @property
    def simpler_classes(self) -> "tuple[HypothesisClass, ...]":
        """Classes with few parameters whose members this one approximates. Their L* is an upper bound on its own."""
        return ()

    def __contains__(self, hypothesis: Hypothesis) -> bool:
        """Return whether a region, such as one read from a file, is a member."""
        return self.has_empty if isinstance(hypothesis, Empty) else self._has_shape_of(hypothesis)

    def _has_shape_of(self, hypothesis: Hypothesis) -> bool:
        return type(hypothesis) is type(self.icon)

    def carried(self, hypothesis: Hypothesis, start: Points, end: Points) -> Hypothesis | None:
        """Return the member whose boundary is dragged from `start` to `end`, or None to shift it as a whole."""
        return None

    @abstractmethod
    def make_solver(self) -> Solver:
        """Build the solver. Import it here, so that listing the classes loads no solver."""

    @property
    def solver(self) -> Solver:
        if Precompiler.active is not None:
            Precompiler.active.prefer(self.name)
        return self.make_solver()

    @abstractmethod
    def space(self, frame: Box) -> Space:
        """Return the parameters and handles of the hypotheses that matter within `frame`."""

    @abstractmethod
    def proof(self) -> Proof:
        """Return both halves of the proof of the VC dimension, and the reasons why labelings fail."""

    def sites(self, points: Points) -> Sites:
        return Sites.of(points, self.on_line)

    def check_tie_rule(self, tie_rule: str) -> None:
        if tie_rule not in self.tie_rules:
            raise ValueError(f"{self.name} has no tie rule {tie_rule!r}; choose from {', '.join(self.tie_rules)}")

    def heaviest(self, sites: Sites, weights: Ints, budget: float = DEFAULT_WORK, stop: Stop | None = None) -> Heaviest:
        """Find the hypothesis that holds the most weight, given an integer weight on each of the original points."""
        solver, merged = self.solver, sites.merged(weights)
        return Heaviest(solver, sites, merged, solver.search(sites, merged, Budget.of(budget, stop)))

    def erm(
        self, sample: Sample, *, tie_rule: TieRule = "balanced", budget: float = DEFAULT_WORK, stop: Stop | None = None
    ) -> Fit:
        """Return a hypothesis with the fewest mistakes, or the best that `budget` units of work find."""
        check_kind("the sample", sample, Sample, "a Sample(points, labels)")
        self.check_tie_rule(tie_rule)
        found = self.heaviest(self.sites(sample.points), erm_weights(sample.labels, tie_rule), budget, stop)
        return _as_fit(found, sample, tie_rule)

    def nested_erm(self, sample: Sample) -> list[Fit] | None:
        """Return what `erm` gives as the class's one option goes from 1 up to its value, if one pass finds them all."""
        solver, sites = self.solver, self.sites(sample.points)
        merged = sites.merged(erm_weights(sample.labels, "balanced"))
        if (choices := solver.search_nested(merged)) is None:
            return None
        return [_as_fit(Heaviest(solver, sites, merged, choice), sample, "balanced") for choice in choices[1:]]


def erm_weights(labels: Ints, tie_rule: TieRule) -> Ints:
    """With the labels as weights, mistakes = positives − weight inside.

    Scaling them by m + 1 and taking 1 from each leaves the best hypotheses best, and puts first among them the one with
    the fewest points inside.
    """
    return labels if tie_rule == "first" else (labels.shape[-1] + 1) * labels - 1


def _as_fit(found: Heaviest, sample: Sample, tie_rule: TieRule) -> Fit:
    check_stop_of_thread()
    hypothesis = found.hypothesis(tie_rule)
    scale = 1 if tie_rule == "first" else len(sample) + 1
    most_label_weight = (found.upper_bound + scale - 1) // scale
    unavoidable = int(sample.positive.sum()) - most_label_weight
    return Fit(hypothesis, sample.mistakes_of(hypothesis), unavoidable, found.is_proven, sample.points)


def check_class(value: object) -> None:
    check_kind("the hypothesis class", value, HypothesisClass, "one from hypothesis_class(name)")
