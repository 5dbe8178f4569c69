"""The learners, one file each."""

from collections.abc import Mapping

from pacgui.learners.base import Learner
from pacgui.learners.erm import Erm
from pacgui.learners.perceptron import Perceptron

LEARNERS: dict[str, type[Learner]] = {kind.name: kind for kind in (Erm, Perceptron)}
ERM = Erm()


class UnknownLearner(ValueError):
    """No built-in learner has the name."""


def learner(name: object, /, **options: object) -> Learner:
    """Return the learner called `name`, such as `learner("svm", kernel="linear")`."""
    if isinstance(name, Learner):
        return name.with_options(**options)
    return learner_with_options(str(name), options)


def learner_with_options(name: str, options: Mapping[str, object]) -> Learner:
    if name not in LEARNERS:
        raise UnknownLearner(f"there is no learner {name!r:.60}; choose from {', '.join(LEARNERS)}")
    return LEARNERS[name](**options)
