"""The perceptron. From w = 0, it adds y·x to w whenever y⟨w, x⟩ ≤ 0, where x is the point with a 1 appended.

If some w* has y⟨w*, x⟩ ≥ 1 at every point, each update adds at least 1 to ⟨w, w*⟩ and at most R² to ‖w‖², where
R = max ‖x‖. So t ≤ ⟨w, w*⟩ ≤ ‖w‖·B ≤ RB√t, with B = ‖w*‖, and there are at most (RB)² updates.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.classes.half_plane import HalfPlanes
from pacgui.classes.options import Option
from pacgui.classes.solvers.base import TieRule
from pacgui.geometry.exact import exact_point
from pacgui.geometry.points import Floats, Ints
from pacgui.geometry.regions import HalfPlane
from pacgui.learners.base import Batch, Facts, Learner, LearnerError, Problem, Run, Step, Steps
from pacgui.learners.options import NamedOption
from pacgui.words import counted, number, point_letter
from pacgui.work import UNLIMITED_WORK, Budget, Stop

_DIGITS = 12  # of the largest entry of x. Since ‖w‖ ≤ R√t, a million updates then stay below 2⁵³
_SHOWN_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Update(Step):
    hypothesis: HalfPlane  # its a, b and c are w, exactly
    before: HalfPlane
    row: int  # of the point that caused it
    point: tuple[Fraction, Fraction]
    label: int

    @property
    def w(self) -> tuple[float, float, float]:
        return float(self.hypothesis.a), float(self.hypothesis.b), float(self.hypothesis.c)

    @property
    def score(self) -> float:
        """⟨w, x⟩ before the update."""
        return float(self.before.a * self.point[0] + self.before.b * self.point[1] + self.before.c)

    @property
    def description(self) -> str:
        sign, old = "+" if self.label > 0 else "−", (self.before.a, self.before.b, self.before.c)
        mistake = f"Point {point_letter(self.row)} is {sign}, and its score is {number(self.score, _SHOWN_DIGITS)}"
        mistake += ". A tie causes an update too" * (not self.score)
        return f"{mistake}. So w = {_vector(old)} {sign} {_vector((*self.point, 1))} = {_vector(self.w)}."


def _vector(values: Sequence[Fraction | float]) -> str:
    return f"({', '.join(number(float(value), _SHOWN_DIGITS) for value in values)})"


@dataclass(frozen=True, eq=False)
class Convergence:
    """The numbers of the convergence theorem. Each array has an entry for t = 0, 1, … updates."""

    R: float
    w_star: Floats  # the shortest w with y⟨w, x⟩ ≥ 1 at every point
    inner_products: Floats  # ⟨w, w*⟩, which is at least t
    norms: Floats  # ‖w‖, which is at most R√t

    @property
    def B(self) -> float:
        return float(np.linalg.norm(self.w_star))

    @property
    def bound(self) -> float:
        """(RB)², the most updates in any order."""
        return float(f"{(self.R * self.B) ** 2:.12g}")  # rounding error must not take a whole number below itself


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronRun(Run):
    hypothesis: HalfPlane
    rows: Ints  # of the point that caused each update
    kept: int  # the number of updates that led to `hypothesis`
    has_converged: bool

    @cached_property
    def _path(self) -> tuple[Floats, int]:
        z, decimals = _whole_numbers(self.points[None], self.sample.labels[None])
        return np.vstack([np.zeros(3), z[0].T[self.rows].cumsum(axis=0)]), int(decimals[0])

    @property
    def weights(self) -> Floats:
        """w after t = 0, 1, … updates."""
        return np.asarray(self._path[0] / 10.0 ** self._path[1])

    @property
    def steps(self) -> Steps[Update]:
        return Steps(len(self.rows), self._update)

    def _update(self, t: int) -> Update:
        (path, decimals), row = self._path, int(self.rows[t])
        before, after = (_half_plane(w, decimals) for w in path[t : t + 2].tolist())
        return Update(after, before, row, exact_point(self.points[row]), int(self.sample.labels[row]))

    @property
    def remark(self) -> str:
        updates = counted(len(self.rows), "update")
        if self.has_converged:
            return f"It converged after {updates}." if len(self.sample) else ""
        return f"It stopped at its cap of {updates}, and kept its best line, that of update {self.kept:,}."

    def is_separable(self, stop: Stop | None = None) -> bool:
        """Return whether some line has the + points strictly on one side and the − points on the other, exactly."""
        if not self.mistakes:
            return True
        H = HalfPlanes()
        sites = H.sites(self.points)
        totals = sites.merged(self.sample.labels)
        return (
            np.abs(totals).sum() == len(self.sample) and H.solver.realize(sites, totals > 0, stop or Stop()) is not None
        )

    def convergence(self) -> Convergence | None:
        """Return the theorem's numbers. There are none without points, or without a margin that floats can see."""
        whole, decimals = _whole_numbers(self.points[None], self.sample.labels[None])
        z = whole[0].T / 10.0 ** decimals[0]  # the theorem speaks of the points as the updates read them
        if not len(z) or (w_star := _shortest_separator(z)) is None:
            return None
        R = float(np.linalg.norm(z, axis=1).max())
        return Convergence(R, w_star, self.weights @ w_star, np.linalg.norm(self.weights, axis=1))

    def numbers(self, stop: Stop | None = None) -> dict[str, object]:
        found = self.convergence()
        return {
            "converged": self.has_converged,
            "separable": bool(self.is_separable(stop)),
            "w": self.weights[self.kept].tolist(),
            "R": found and found.R,
            "B": found and found.B,
            "update_bound": found and found.bound,
        }


def _shortest_separator(z: Floats) -> Floats | None:
    """Return the shortest w with z·w ≥ 1. Nonnegative least squares finds the rows that it meets with equality."""
    from scipy.optimize import nnls

    multipliers = nnls(np.vstack([z.T / np.abs(z).max(), np.ones(len(z))]), np.array([0, 0, 0, 1.0]))[0]
    active = z[multipliers > 0]
    w = np.linalg.lstsq(active, np.ones(len(active)))[0]
    least = (z @ w).min()
    return np.asarray(w / least) if math.isclose(least, 1, rel_tol=1e-4) else None


def _whole_numbers(points: Floats, labels: Ints) -> tuple[Floats, Ints]:
    """Return y·(x, 1)·10ᵈ for k samples, rounded and in the shape (k, 3, m), and each sample's d."""
    decimals = _DIGITS - np.ceil(np.log10(np.abs(points).max(axis=(1, 2), initial=1.0))).astype(np.int64)
    if (decimals < 0).any():  # the appended 1 would round to 0
        raise LearnerError("the perceptron takes coordinates of up to 10¹² in size; give the points in larger units")
    z = np.ones((len(points), 3, points.shape[1]))
    z[:, :2] = points.transpose(0, 2, 1)
    return np.rint(z * 10.0 ** decimals[:, None, None]) * labels[:, None], decimals


def _half_plane(w: list[float], decimals: int) -> HalfPlane:
    return HalfPlane(*(Fraction(int(value), 10**decimals) for value in w))


class Perceptron(Learner):
    name = "perceptron"
    title = "Perceptron"
    description = "Moves a line toward each point that it gets wrong"
    step_name = "update"
    updates = Option(10_000, 1, 1_000_000, "The most updates")
    order = NamedOption(("cyclic", "random"), "Which mistake it corrects: the next in turn, or one at random")

    def facts(self, H: HypothesisClass) -> Facts:
        """Its cap can stop it on separable points, so it is not consistent."""
        return Facts(is_in_class=isinstance(H, HalfPlanes))

    def suited_class(self, H: HypothesisClass) -> HypothesisClass:
        return HalfPlanes()

    def _run(self, problem: Problem) -> PerceptronRun:
        sample = problem.sample
        [line], counts, rows = self._lines(sample.points[None], sample.labels[None], [problem.seed], problem.stop)
        updates, kept, _, has_converged = counts[0].tolist()
        return PerceptronRun(self, sample, line, sample.mistakes_of(line), rows[:updates], kept, bool(has_converged))

    def run_batch(
        self, points: Floats, labels: Ints, H: HypothesisClass, tie_rule: TieRule, seeds: Sequence[int], stop: Stop
    ) -> Batch:
        lines, counts, _ = self._lines(points, labels, seeds, stop)
        return Batch(lines, counts[:, 2], counts[:, 0])

    def _lines(
        self, points: Floats, labels: Ints, seeds: Sequence[int], stop: Stop
    ) -> tuple[list[HalfPlane], Ints, Ints]:
        from pacgui.classes.solvers.perceptron import perceptrons

        z, decimals = _whole_numbers(points, labels)
        # Neighboring seeds would start the kernel's simple generator on the same choices.
        mixed = (np.random.SeedSequence(int(seed)).generate_state(1)[0] for seed in seeds)
        states = np.fromiter(mixed, np.int64) if self.order == "random" else None
        weights, counts, rows = perceptrons(z, labels, states, self.updates, Budget.of(UNLIMITED_WORK, stop))
        stop.check()
        return list(map(_half_plane, weights.tolist(), decimals.tolist())), counts, rows
