"""The support vector machine. It minimizes ½‖w‖² + C·Σ max(0, 1 − y·f(x)), where f(x) = ⟨w, φ(x)⟩ + b.

The solution is f(x) = Σ αᵢyᵢK(xᵢ, x) + b, and the points with αᵢ > 0 are the support vectors. Leaving out any other
point leaves w as it is, and that point is still labeled correctly. So the leave-one-out error is at most their share.

A support vector with αᵢ < C fixes b. Without one, b is the middle of a range that the other points limit too. Leaving
one of them out can then move b, but never across that point, unless w = 0 and f becomes 0 everywhere.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.classes.half_plane import HalfPlanes
from pacgui.classes.options import BaseOption, Option
from pacgui.classes.polynomial import Polynomials
from pacgui.geometry.exact import exact
from pacgui.geometry.monomials import up_to_degree
from pacgui.geometry.outlines import Outline, filled_contour
from pacgui.geometry.points import Box, Floats, Ints, Mask, Points
from pacgui.geometry.predictors import Predictor, mesh_lines
from pacgui.geometry.regions import Empty, HalfPlane, Polynomial, Region
from pacgui.learners.base import Facts, Learner, LearnerError, Problem, Run
from pacgui.learners.estimator import blaming, constant, has_both_labels
from pacgui.learners.options import NamedOption
from pacgui.sample import Sample
from pacgui.words import counted
from pacgui.work import Stop, charge, check_stop_of_thread, watching

_MOST_POINTS = 50_000  # with noisy labels libsvm's time grows as m², and here it is minutes
_PILOT_POINTS = 500
_LONG_SUPPORT, _NOISY_SHARE = 1200, 0.1  # with clean labels, a pilot's share is smaller, and falls as m grows
_MOST_FEATURES = 450
_FEATURE_ERROR = 1e-7  # allowed in C·K(x, x′)
_TERM_STEP, _BIAS_STEP = 1e-10, 1e-9  # in a score. The bias takes up the rounding of the terms
MOST_REFITTED = 300_000  # points, in all the fits of one leave-one-out error
_MOST_REFITTED_SUPPORT = 1000
_MOST_NEAR = 3000  # the points with the least y·f(x), on which a rough Gaussian fit is redone
_LARGEST_KERNEL = 1e30  # past it, rounding errors in the features are as large as the margin
_SLACK = 1e-3  # by which y·f(x) may fall short of 1, for rounding
_LIBSVM_SLACK = 1e-2  # well above the tolerance that libsvm is given
_ALMOST = 1 - 1e-9
_DISTANCES_AT_ONCE = 15_000  # few enough to stay in the cache


def _bell(squared_distances: Floats, gamma: float) -> Floats:
    """Turn squared distances into the kernel's values, in place."""
    squared_distances *= -gamma
    np.maximum(squared_distances, -300, out=squared_distances)  # subnormal numbers are slow
    return np.exp(squared_distances, out=squared_distances)


def _multinomials(degree: int) -> Ints:
    """Return the weight in (1 + x·x′)^degree of each monomial but the constant. φ has their square roots."""
    return np.array([math.comb(degree, i + j) * math.comb(i + j, i) for i, j in up_to_degree(degree)[1:]])


class GaussianSum(Predictor, frozen=True, eq=False):
    """f(x) = Σ coefficients[i]·exp(−γ‖x − centers[i]‖²) + bias."""

    centers: Points
    coefficients: Floats
    bias: float
    gamma: float

    def _scores(self, points: Points) -> Floats:
        from scipy.spatial.distance import cdist

        scores = np.full(len(points), self.bias)
        at_once = max(_DISTANCES_AT_ONCE // len(self.centers), 1)
        for first in range(0, len(points), at_once):
            check_stop_of_thread()
            some = slice(first, first + at_once)
            scores[some] += np.einsum(
                "ij,j", _bell(cdist(points[some], self.centers, "sqeuclidean"), self.gamma), self.coefficients
            )
        return scores

    def scores_on_mesh(self, x: Floats, y: Floats) -> Floats:
        """Each term is a function of x times a function of y, so a whole mesh is one product of matrices."""
        across, upward = (
            _bell((at[:, None] - self.centers[:, axis]) ** 2, self.gamma) for axis, at in enumerate((x, y))
        )
        return np.asarray((upward * self.coefficients) @ across.T + self.bias)

    def outline(self, view: Box, cells: int = 160) -> Outline:
        """f is smooth, so the mesh's own values place the edge."""
        x, y = mesh_lines(view, cells)
        return filled_contour(x, y, self.scores_on_mesh(x, y))

    def _words(self) -> str:
        return f"a sum of {counted(len(self.centers), 'Gaussian kernel')}"


@dataclass(frozen=True, eq=False, repr=False)
class SvmRun(Run):
    """A `HalfPlane` or `Polynomial` here has the coefficients of f itself, so the margin's edges are at f = ±1."""

    learner: "Svm"
    support: Ints  # rows, in order
    alphas: Floats  # one for each of them
    scores: Floats  # f at every point
    has_converged: bool

    @property
    def support_share(self) -> float:
        return len(self.support) / max(len(self.sample), 1)

    @property
    def margin(self) -> float:
        """1/‖w‖: from the boundary to either edge, in the plane if the kernel is linear, and else in feature space."""
        if isinstance(line := self.hypothesis, HalfPlane):
            squared_norm = float(line.a**2 + line.b**2)
        elif isinstance(curve := self.hypothesis, Polynomial):
            terms = np.array(curve.coefficients[1:], dtype=np.float64)
            squared_norm = float((terms**2 / _multinomials(curve.degree)).sum())
        else:  # ‖w‖² = Σ αᵢyᵢ(f(xᵢ) − b), and Σ αᵢyᵢ = 0
            squared_norm = float(self.alphas @ (self.sample.labels * self.scores)[self.support])
        return squared_norm**-0.5 if squared_norm > 0 else math.inf

    @property
    def remark(self) -> str:
        if self.has_converged:
            return ""
        return "The solver stopped before it converged. A smaller C, or coordinates nearer to 1 in size, would help."

    def region_above(self, level: int) -> Region:
        """Return the region where f is at least `level`."""
        match self.hypothesis:
            case HalfPlane(a=a, b=b, c=c):
                return HalfPlane(a, b, c - level)
            case Polynomial(degree=degree, coefficients=(first, *others)):
                return Polynomial(degree, (first - level, *others))
            case GaussianSum(centers=centers, coefficients=coefficients, bias=bias, gamma=gamma):
                return GaussianSum(centers, coefficients, bias - level, gamma)
        return Empty()

    def leave_one_out(self, stop: Stop | None = None) -> Mask | None:
        """Return which points the fit to all the others gets wrong.

        That is None for fewer than two points, for a solver that did not converge, and past `MOST_REFITTED`.
        """
        signed = self.sample.labels * self.scores
        is_bias_loose = len(self.support) and (self.alphas >= self.learner.C * _ALMOST).all()
        doubtful = np.union1d(self.support, np.flatnonzero(signed <= 1 + _SLACK)) if is_bias_loose else self.support
        doubtful = doubtful[signed[doubtful] > -1]  # leaving a point out never lowers its loss, so these stay wrong
        if len(self.sample) < 2 or not self.has_converged or len(doubtful) * len(self.sample) > MOST_REFITTED:
            return None
        wrong = self.wrong.copy()
        for row in doubtful[:, None]:
            without = self.learner.run(self.sample.removed(row), stop=stop)
            assert isinstance(without, SvmRun)
            if not without.has_converged:
                return None
            wrong[row] = self.sample.subset(row).mistakes_of(without.hypothesis)
        return wrong

    def numbers(self, stop: Stop | None = None) -> dict[str, object]:
        with watching(stop) as stop:
            wrong = self.leave_one_out(stop)
        return {
            "converged": self.has_converged,
            "margin": self.margin,
            "support": self.support.tolist(),
            "support_share": self.support_share,
            "leave_one_out_error": None if wrong is None else float(wrong.mean()),
        }


def _constant_if_as_good(run: SvmRun) -> SvmRun:
    """Where w = 0 is best, the solver's w is only its error, and so are the boundary and the margin that it implies.

    With as many + as −, every b from −1 to 1 is then as good, and their middle says + everywhere.
    """
    labels = run.sample.labels
    majority, lead = int(np.sign(labels.sum())), abs(int(labels.sum()))
    objective = run.margin**-2 / (2 * run.learner.C) + np.maximum(1 - labels * run.scores, 0).sum()  # divided by C
    if not run.has_converged or objective < (len(labels) - lead) * (1 - 1e-13):  # a gain beyond rounding
        return run
    flat = HalfPlane(Fraction(0), Fraction(0), Fraction(majority))
    return replace(run, hypothesis=flat, wrong=labels != (majority or 1), scores=np.full(len(labels), float(majority)))


def _is_optimal(run: SvmRun, slack: float = _SLACK) -> bool:
    """No support vector may lie beyond the margin, and every point within it must have α = C."""
    excess, at_c = run.sample.labels * run.scores - 1, run.support[run.alphas >= run.learner.C * _ALMOST]
    return bool(
        run.has_converged and (excess[run.support] <= slack).all() and (np.delete(excess, at_c) >= -slack).all()
    )


def _rounded(value: Fraction, step: float) -> Fraction:
    """Round to the power of ten at or below `step`."""
    return round(value, -math.floor(math.log10(step))) if step else value


def _gaussian_features(points: Points, gamma: float, tolerance: float, stop: Stop) -> Floats | None:
    """Return a row for each point, whose inner products are within `tolerance` of the kernel.

    This is Cholesky's factorization, with the worst point as the next pivot. Narrow kernels need too many features.
    """
    columns, errors = np.empty((_MOST_FEATURES, len(points))), np.ones(len(points))
    x, y = np.array(points.T)
    for rank, column in enumerate(columns):
        if errors[pivot := errors.argmax()] <= tolerance:
            return columns[:rank].T
        stop.check()
        charge(len(points) * (20 + rank // 2))
        kernel = _bell((x - x[pivot]) ** 2 + (y - y[pivot]) ** 2, gamma)
        column[:] = (kernel - columns[:rank, pivot] @ columns[:rank]) / math.sqrt(errors[pivot])
        errors -= column**2
    return None


class Svm(Learner):
    name = "svm"
    title = "SVM"
    description = "The boundary with the widest margin"
    kernel = NamedOption(("linear", "polynomial", "gaussian"), "x·x′, (1 + x·x′) to a power, or exp(−γ‖x − x′‖²)")
    C = Option(100.0, 1e-6, 1e10, "The price of a point within the margin. A large C makes the margin hard")
    degree = Option(2, 1, 4, "The power of the polynomial kernel")
    gamma = Option(10.0, 1e-12, 1e12, "γ of the Gaussian kernel. A larger one makes each point reach less far")

    @property
    def options_in_use(self) -> list[BaseOption[Any]]:
        unused = {"degree": self.kernel != "polynomial", "gamma": self.kernel != "gaussian"}
        return [option for option in self.declared_options() if not unused.get(option.name)]

    def facts(self, H: HypothesisClass) -> Facts:
        """With a finite C it may give up a point for a wider margin, so it is not consistent."""
        held = H.degree if isinstance(H, Polynomials) else 1 if isinstance(H, HalfPlanes) else 0
        return Facts(is_in_class=self._degree <= held)

    def suited_class(self, H: HypothesisClass) -> HypothesisClass:
        return (
            H if self.kernel == "gaussian" else HalfPlanes() if self._degree == 1 else Polynomials(degree=self.degree)
        )

    @property
    def _degree(self) -> float:
        return {"linear": 1, "polynomial": self.degree}.get(self.kernel, math.inf)

    def _run(self, problem: Problem) -> SvmRun:
        sample = problem.sample
        if len(sample) > _MOST_POINTS:
            raise LearnerError(f"the SVM takes at most {_MOST_POINTS:,} points, not {len(sample):,}")
        if not has_both_labels(sample):
            none, scores = np.zeros(0, dtype=np.int64), sample.labels.astype(np.float64)
            return SvmRun(
                self, sample, constant(sample), np.zeros(len(sample), np.bool_), none, np.zeros(0), scores, True
            )
        with blaming(self.title, f"to fit {counted(len(sample), 'point')}"), np.errstate(over="raise", invalid="raise"):
            fit = self._fit_gaussian if self.kernel == "gaussian" else self._fit_monomials
            return _constant_if_as_good(fit(sample, problem.stop))

    def _fit_monomials(self, sample: Sample, stop: Stop) -> SvmRun:
        """The linear and polynomial kernels have few features, so w is found directly."""
        from pacgui.learners import interior_point

        degree = int(self._degree)
        # A shift changes only the bias, if the degree is 1. It saves the features from cancellation.
        origin = sample.points[0] if degree == 1 else np.zeros(2)
        shifted = sample.points - origin
        if 1 + (shifted**2).sum(axis=1).max() > _LARGEST_KERNEL ** (1 / degree):
            raise LearnerError("the coordinates are too large for this kernel; give the points in larger units")
        powers = up_to_degree(degree)[1:]  # the bias stands in for the constant term
        monomials = np.column_stack([shifted[:, 0] ** i * shifted[:, 1] ** j for i, j in powers])
        factors = np.sqrt(_multinomials(degree))
        w, alphas, has_converged = interior_point.solve(monomials * factors, sample.labels, self.C, stop)

        # Digits that hardly move a score are rounding errors, which would tilt an upright line.
        w, extents = w * factors, np.ptp(monomials, axis=0)
        reach = min(1.0, float(np.abs(w * extents).max()))
        terms = [
            _rounded(exact(term), _TERM_STEP * reach / extent) if extent else Fraction(0)
            for term, extent in zip(w.tolist(), extents.tolist(), strict=True)
        ]
        scores = monomials @ np.array(terms, dtype=np.float64)
        shift = terms[0] * exact(origin[0]) + terms[1] * exact(origin[1])
        bias = _rounded(exact(interior_point.best_bias(scores, sample.labels)) - shift, _BIAS_STEP * reach)
        region = HalfPlane(terms[0], terms[1], bias) if degree == 1 else Polynomial(degree, (bias, *terms))
        support, scores = np.flatnonzero(alphas), scores + float(bias + shift)
        run = SvmRun(self, sample, region, sample.mistakes_of(region), support, alphas[support], scores, has_converged)
        return replace(run, has_converged=_is_optimal(run))

    def _fit_gaussian(self, sample: Sample, stop: Stop) -> SvmRun:
        everything, is_long = np.arange(len(sample)), self._is_long_for_libsvm(sample, stop)
        if is_long and (low_rank := self._fit_low_rank(sample, everything, stop)):
            return low_rank
        run = self._fit_libsvm(sample, everything, stop)
        if not _is_optimal(run, _LIBSVM_SLACK):  # it keeps 7 digits of the kernel, and a large C magnifies the error
            near = np.union1d(run.support, np.argsort(sample.labels * run.scores)[:_MOST_NEAR])
            return self._fit_low_rank(sample, near, stop) or replace(run, has_converged=False)
        if 0 < len(run.support) < min(len(sample), _MOST_REFITTED_SUPPORT):
            # Fitted to its support vectors alone, it does not depend on the other points even in the last digit.
            again = self._fit_libsvm(sample, run.support, stop)
            if _is_optimal(again):
                return again
        return run

    def _is_long_for_libsvm(self, sample: Sample, stop: Stop) -> bool:
        """Its time grows with the number of support vectors, which a fit to a few of the points estimates."""
        if len(sample) <= _LONG_SUPPORT:
            return False
        pilot = sample.subset(np.random.default_rng(0).choice(len(sample), _PILOT_POINTS, replace=False))
        share = self._fit_gaussian(pilot, stop).support_share if has_both_labels(pilot) else 0
        return share > max(_LONG_SUPPORT / len(sample), _NOISY_SHARE)

    def _fit_low_rank(self, sample: Sample, rows: Ints, stop: Stop) -> SvmRun | None:
        """Fit to a few features that stand in for the kernel. Return that only if it is optimal for the true kernel."""
        from pacgui.learners import interior_point

        tolerance = float(np.clip(_FEATURE_ERROR / self.C, 1e-14, 1e-8))
        if (features := _gaussian_features(sample.points[rows], self.gamma, tolerance, stop)) is None:
            return None
        w, alphas, has_converged = interior_point.solve(features, labels := sample.labels[rows], self.C, stop)
        if not has_converged or not len(support := np.flatnonzero(alphas)):
            return None
        bias = interior_point.best_bias(features @ w, labels)
        run = self._gaussian_run(sample, rows[support], (alphas * labels)[support], bias, has_converged)
        return run if _is_optimal(run) else None

    def _fit_libsvm(self, sample: Sample, rows: Ints, stop: Stop) -> SvmRun:
        from pacgui.learners.libsvm import solve

        points = sample.points[rows] - sample.points[rows].mean(axis=0)  # saves libsvm from cancellation
        found = solve({"kernel": "rbf", "gamma": self.gamma, "C": self.C}, points, sample.labels[rows], stop)
        return self._gaussian_run(sample, rows[found.support], found.coefficients, found.bias, found.has_converged)

    def _gaussian_run(
        self, sample: Sample, support: Ints, coefficients: Floats, bias: float, has_converged: bool
    ) -> SvmRun:
        region = GaussianSum(sample.points[support], coefficients, bias, self.gamma)
        scores = region.scores(sample.points)
        wrong = (scores >= 0) != sample.positive
        return SvmRun(self, sample, region, wrong, support, np.abs(coefficients), scores, has_converged)
