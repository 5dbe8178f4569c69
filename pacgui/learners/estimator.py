"""The adapter that makes a learner of any estimator with `fit` and `predict`, such as one from scikit-learn."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Self, TypeVar

import numpy as np

from pacgui.checks import quoted
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Empty, HalfPlane, Region
from pacgui.learners.base import Learner, LearnerError, Problem, Run
from pacgui.sample import Sample
from pacgui.words import LONGEST_CAUSE, counted, shortened
from pacgui.work import Stop, Stopped

_Result = TypeVar("_Result")


@contextmanager
def blaming(title: str, doing: str) -> Iterator[None]:
    """Turn whatever an estimator raises into an error that names it."""
    try:
        yield
    except (Stopped, LearnerError):
        raise
    except (Exception, SystemExit) as error:
        cause = shortened(" ".join(f"{type(error).__name__}: {error}".split()), LONGEST_CAUSE)
        raise LearnerError(f"{title} failed {doing}, with {cause}") from error


def until_stopped(call: Callable[[], _Result], stop: Stop) -> _Result:
    """Wait for a call that watches no signal. If `stop` comes first, the call is left to end on its own thread."""
    from concurrent.futures import Future, wait

    future: Future[_Result] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, name="estimator", daemon=True).start()  # a pool's thread would hold up the exit
    while not wait([future], timeout=0.02).done:
        stop.check()
    return future.result()


def has_both_labels(sample: Sample) -> bool:
    return bool(0 < sample.positive.sum() < len(sample))


def constant(sample: Sample) -> Region:
    """Return the hypothesis that gives a sample's only label everywhere. With no points, it says −."""
    return HalfPlane(Fraction(0), Fraction(0), Fraction(1)) if sample.positive.any() else Empty()


class Fitted(Predictor, frozen=True, eq=False):
    """What a fitted estimator predicts."""

    estimator: Any
    title: str

    def _scores(self, points: Points) -> Floats:
        with blaming(self.title, "in predict"):
            labels = np.asarray(self.estimator.predict(np.array(points)))
            if labels.shape not in ((len(points),), (len(points), 1)):
                given = f"an array of shape {labels.shape}" if labels.ndim else quoted(labels.item())
                raise LearnerError(f"{self.title} predicted {given} for {counted(len(points), 'point')}")
            labels = labels.ravel()
            if len(others := labels[(labels != 1) & (labels != -1)]):
                raise LearnerError(
                    f"{self.title} predicted {quoted(others.tolist()[0])}, but it was fitted to the labels +1 and -1 "
                    "and must predict those"
                )
            return labels.astype(np.float64)

    def _words(self) -> str:
        return f"the predictions of {self.title}"


class EstimatorLearner(Learner):
    """Fits a new estimator to each sample, with the points as an (m, 2) array and the labels +1 and −1."""

    def _new_estimator(self, problem: Problem) -> Any:
        raise NotImplementedError

    def _fit(self, estimator: Any, sample: Sample, stop: Stop) -> Any:
        with blaming(self.title, f"to fit {counted(len(sample), 'point')}"):
            until_stopped(lambda: estimator.fit(np.array(sample.points), np.array(sample.labels)), stop)
        return estimator

    def _hypothesis(self, problem: Problem) -> Region:
        return Fitted(self._fit(self._new_estimator(problem), problem.sample, problem.stop), self.title)

    def _run(self, problem: Problem) -> Run:
        sample = problem.sample
        try:
            hypothesis = self._hypothesis(problem) if sample else constant(sample)
            return Run(self, sample, hypothesis, sample.mistakes_of(hypothesis))
        except LearnerError:
            if has_both_labels(sample):
                raise
        # Many estimators refuse a sample with one label, which a small trial may well draw.
        return Run(self, sample, constant(sample), np.zeros(len(sample), dtype=np.bool_))


class OwnEstimator(EstimatorLearner):
    """A user's estimator. It is copied for each run, so the user's object never changes. Nothing is proven of it."""

    name = "estimator"
    description = "Your own estimator"
    is_built_in = False

    def __init__(self, estimator: Any) -> None:
        super().__init__()
        if isinstance(estimator, type):
            raise ValueError(f"the learner must be an estimator and not its class: pass {estimator.__name__}()")
        if lacking := [name for name in ("fit", "predict") if not callable(getattr(estimator, name, None))]:
            wanted = "a name or an estimator with fit and predict"
            raise ValueError(f"the learner must be {wanted}, and {quoted(estimator)} has no {' or '.join(lacking)}")
        self.title = type(estimator).__name__
        self._estimator = self._copy(estimator)

    def _copy(self, estimator: Any) -> Any:
        from sklearn.base import clone

        with blaming(self.title, "to be copied"):
            return clone(estimator, safe=False)

    def _new_estimator(self, problem: Problem) -> Any:
        """Where scikit-learn would take fresh random numbers, it gets the run's seed, so that the run replays."""
        estimator = self._copy(self._estimator)
        with blaming(self.title, "to take a seed"):
            if hasattr(estimator, "get_params") and hasattr(estimator, "set_params"):
                unset = [name for name, value in estimator.get_params().items() if value is None]
                estimator.set_params(**{name: problem.seed % 2**32 for name in unset if name.endswith("random_state")})
        return estimator

    def with_options(self, /, **options: object) -> Self:
        if options:
            raise ValueError(f"give {min(options)!r:.60} to {self.title} itself; its learner has no options")
        return self

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"learner({self._estimator!r})"
