"""The learners, one file each."""

from collections.abc import Mapping

from pacgui.learners.adaboost import AdaBoost
from pacgui.learners.base import Learner
from pacgui.learners.erm import Erm
from pacgui.learners.estimator import OwnEstimator
from pacgui.learners.halving import Halving
from pacgui.learners.nearest_neighbors import NearestNeighbors
from pacgui.learners.perceptron import Perceptron
from pacgui.learners.svm import Svm

LEARNERS: dict[str, type[Learner]] = {
    kind.name: kind for kind in (Erm, Perceptron, Svm, NearestNeighbors, AdaBoost, Halving)
}
ERM = Erm()


class UnknownLearner(ValueError):
    """No built-in learner has the name."""


def learner(name: object, /, **options: object) -> Learner:
    """Return the learner called `name`, such as `learner("svm", kernel="linear")`.

    In place of a name, it takes any estimator with `fit` and `predict`.
    """
    if isinstance(name, str):
        return learner_with_options(name, options)
    return (name if isinstance(name, Learner) else OwnEstimator(name)).with_options(**options)


def learner_with_options(name: str, options: Mapping[str, object]) -> Learner:
    if name not in LEARNERS:
        raise UnknownLearner(f"there is no learner {name!r:.60}; choose from {', '.join(LEARNERS)}")
    return LEARNERS[name](**options)
