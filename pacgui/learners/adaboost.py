"""AdaBoost. Each round finds the hypothesis h with the least weighted error ε, and gives it α = ½ ln((1 − ε)/ε) votes.

With F = Σ αh, a point's weight is proportional to exp(−y·F), so under the new weights h errs with weight exactly ½.
The mean of exp(−y·F) is at least the training error, and each round multiplies it by 2√(ε(1 − ε)) ≤ exp(−2(½ − ε)²).
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pacgui.classes import hypothesis_class
from pacgui.classes.base import Heaviest, HypothesisClass
from pacgui.classes.options import Option
from pacgui.classes.solvers.base import Sites
from pacgui.geometry.points import Floats, Ints, Points
from pacgui.geometry.predictors import Cuts, Predictor, cuts_of
from pacgui.geometry.regions import Hypothesis
from pacgui.learners.base import Learner, Problem, Run, Step, Steps
from pacgui.words import counted, number
from pacgui.work import DEFAULT_WORK, Stop, check_stop_of_thread

_UNITS = 2**40  # solvers take integer weights, and this many stand for 1
_SEARCH_WORK = DEFAULT_WORK // 30  # a run makes many searches, and the bound holds for any weak hypotheses
_LEAST_EDGE = 1e-9  # ½ − ε, below which rounding could account for it
_LEAST_FOUND_EDGE = 0.005  # if the search ran out of work. A round with less lowers the bound by under 0.005%
_LEAST_ERROR = 1e-300  # where the weights of all the mistakes underflow


class WeightedVote(Predictor, frozen=True, eq=False):
    """The sign of Σ votes[t]·members[t](x), scaled to lie in [−1, 1]. A negative vote is for the complement."""

    members: tuple[Hypothesis, ...]
    votes: Floats

    def _scores(self, points: Points) -> Floats:
        total = np.zeros(len(points))
        for member, vote in zip(self.members, self.votes.tolist(), strict=True):
            check_stop_of_thread()
            total += np.where(member.contains(points), vote, -vote)
        return total / (np.abs(self.votes).sum() or 1.0)

    def cuts(self) -> Cuts | None:
        return cuts_of(self.members)

    def _words(self) -> str:
        return self.describe()

    def describe(self, points: Points | None = None) -> str:
        if len(self.members) > 1:
            return f"a weighted vote of {len(self.members):,} hypotheses"
        if not self.members:
            return "+ everywhere"
        return "the opposite of " * bool(self.votes[0] < 0) + self.members[0].describe(points)


def _weights(signed_scores: Floats) -> Floats:
    """Return weights in proportion to exp(−y·F). Taken from F anew, they never drift or stick at 0."""
    weights = np.exp(signed_scores.min(initial=math.inf) - signed_scores)
    return np.asarray(weights / weights.sum())


@dataclass(frozen=True, eq=False)
class Round(Step):
    """Its arrays have an entry for each point, and are worked out when they are first read."""

    run: "AdaBoostRun"
    index: int
    weak: Hypothesis | WeightedVote  # a member of the class, or the complement of one
    error: float  # ε
    alpha: float  # infinite if ε = 0
    mistakes: int  # of the vote so far

    @cached_property
    def weights(self) -> Floats:
        """Those that the weak learner saw. They add up to 1."""
        return _weights(self.run.signed_scores(self.index))

    @cached_property
    def next_weights(self) -> Floats:
        return _weights(self.run.signed_scores(self.index + 1))

    @cached_property
    def margins(self) -> Floats:
        """y·F/Σα after this round, from −1 to 1."""
        return self.run.signed_scores(self.index + 1) / float(np.abs(self.run.hypothesis.votes[: self.index + 1]).sum())

    @property
    def description(self) -> str:
        weak = self.weak.describe(self.run.points)
        return f"The weak hypothesis, {weak}, errs with weight ε = {number(self.error)}, so α = {number(self.alpha)}."


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoostRun(Run):
    """Its arrays have an entry for each round, except `margins`."""

    hypothesis: WeightedVote
    errors: Floats  # ε
    training_errors: Floats
    least_margins: Floats
    margins: Floats  # of each point, at the end
    ending: Literal["rounds", "perfect", "no edge"]
    are_searches_exact: bool
    correct: list[NDArray[np.uint8]]  # where each weak hypothesis is right, eight points to a byte

    @property
    def bounds(self) -> Floats:
        """Π 2√(ε(1 − ε)), which is at least the training error."""
        return np.cumprod(2 * np.sqrt(self.errors * (1 - self.errors)))

    @property
    def exponential_bounds(self) -> Floats:
        """exp(−2Σ(½ − ε)²), which is at least `bounds`."""
        return np.exp(-2 * np.cumsum((0.5 - self.errors) ** 2))

    def signed_scores(self, rounds: int) -> Floats:
        """Return y·F at each point, after a number of rounds."""
        total = np.zeros(len(self.sample))
        for bits, alpha in zip(self.correct[:rounds], np.abs(self.hypothesis.votes).tolist(), strict=False):
            total += np.where(np.unpackbits(bits, count=len(total)), alpha, -alpha)
        return total

    @property
    def steps(self) -> Steps[Round]:
        return Steps(len(self.errors), self._round)

    def _round(self, t: int) -> Round:
        members, votes, error = self.hypothesis.members, self.hypothesis.votes, float(self.errors[t])
        weak = members[t] if votes[t] > 0 else WeightedVote((members[t],), np.array([-1.0]))
        alpha, mistakes = abs(float(votes[t])) if error else math.inf, round(self.training_errors[t] * len(self.sample))
        return Round(WeightedVote(members[: t + 1], votes[: t + 1]), self, t, weak, error, alpha, mistakes)

    @property
    def remark(self) -> str:
        rounds, found = counted(len(self.errors), "round"), "" if self.are_searches_exact else " that it found"
        limit = "½" if self.are_searches_exact else number(0.5 - _LEAST_FOUND_EDGE)
        ending = {
            "perfect": f"It stopped after {rounds}, since one hypothesis makes no mistake.",
            "no edge": f"It stopped after {rounds}, since no hypothesis{found} errs with weight below {limit}.",
            "rounds": "" if self.are_searches_exact else "Some of its weak hypotheses are not proven best.",
        }
        return ending[self.ending] if len(self.sample) else ""

    def numbers(self, stop: Stop | None = None) -> dict[str, object]:
        names = "errors", "training_errors", "bounds", "exponential_bounds", "least_margins"
        return {name: getattr(self, name).tolist() for name in names}


def _best_weak(H: HypothesisClass, sites: Sites, weights: Ints, stop: Stop) -> tuple[Heaviest, int, bool]:
    """Return the best member, +1 or else −1 to take its complement, and whether it is proven best.

    A member errs with weight P − (the weight inside), where P is that of the + points. Its complement errs with weight
    N − (the opposite weight inside), and P − N is the sum of the signed weights.
    """
    member, other = (H.heaviest(sites, each, _SEARCH_WORK, stop) for each in (weights, -weights))
    stop.check()
    is_proven = member.is_proven and other.is_proven
    return (member, 1, is_proven) if member.weight - other.weight >= weights.sum() else (other, -1, is_proven)


class AdaBoost(Learner):
    name = "adaboost"
    title = "AdaBoost"
    description = "A weighted vote of hypotheses from the class, each chosen for the points that are still hard"
    uses_class = True
    class_role = "Weak class"
    default_class = "stump"
    step_name = "round"
    rounds = Option(30, 1, 2000, "The most rounds")

    def starting_class(self, H: HypothesisClass) -> HypothesisClass:
        """Every round searches the class twice, and a rich class leaves nothing to boost."""
        return hypothesis_class("two-sided-threshold" if H.on_line else self.default_class)

    def _run(self, problem: Problem) -> AdaBoostRun:
        sample, H = problem.sample, problem.H
        sites, positive, signed_scores = H.sites(sample.points), sample.positive, np.zeros(len(sample))
        members, votes, rows, correct = [], [], [], []
        ending: Literal["rounds", "perfect", "no edge"] = "rounds"
        total, are_exact = 0.0, True
        for _ in range(self.rounds if sample else 0):
            weights = _weights(signed_scores)
            rounded = np.rint(weights * _UNITS).astype(np.int64) * sample.labels
            found, sign, is_proven = _best_weak(H, sites, rounded, problem.stop)
            is_right = (found.inside == positive) == (sign > 0)
            is_perfect, are_exact = bool(is_right.all()), are_exact and is_proven
            error = 0.0 if is_perfect else max(float(weights[~is_right].sum()), _LEAST_ERROR)
            if error > 0.5 - (_LEAST_EDGE if is_proven else _LEAST_FOUND_EDGE):
                ending = "no edge"
                break
            alpha = 1 + 2 * total if is_perfect else math.log((1 - error) / error) / 2  # for ∞: it outvotes the rest
            total += alpha
            signed_scores += np.where(is_right, alpha, -alpha)
            wrong = np.where(positive, signed_scores < 0, signed_scores <= 0)  # a tied vote says +
            members.append(found.hypothesis(problem.tie_rule))
            votes.append(sign * alpha)
            rows.append((error, np.count_nonzero(wrong) / len(sample), signed_scores.min() / total))
            correct.append(np.packbits(is_right))
            if is_perfect:
                ending = "perfect"
                break
        vote, wrong = WeightedVote(tuple(members), np.array(votes)), wrong if members else ~positive
        errors, training_errors, least_margins = np.reshape(rows, (-1, 3)).T
        margins = signed_scores / (total or 1.0)
        return AdaBoostRun(
            self, sample, vote, wrong, errors, training_errors, least_margins, margins, ending, are_exact, correct
        )
