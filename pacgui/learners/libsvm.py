"""scikit-learn's support vector machine, in a form that can be stopped. Importing this takes a second.

libsvm watches no signal. So a fit that turns out long is moved to a child process, which runs this module.
"""

from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.svm import SVC

from pacgui.children import Child, serve
from pacgui.geometry.points import Floats, Ints, Points
from pacgui.learners.estimator import until_stopped
from pacgui.work import Stop

MOST_ITERATIONS = 1_000_000
_TOLERANCE = 1e-5  # in y·f(x). libsvm keeps the kernel's values in single precision
_SHORT_WORK = 50_000_000  # iterations × points, for about a second
_FEW_POINTS = 500  # on these, even the most iterations end soon


class Solution(NamedTuple):
    """f(x) = Σ coefficients[i]·K(points[support[i]], x) + bias."""

    support: Ints
    coefficients: Floats  # y·α
    bias: float
    has_converged: bool


class _QuietSVC(SVC):  # type: ignore[misc]
    def _warn_from_fit_status(self) -> None:
        """The run itself says when the iterations ran out. Catching the warning would not be safe among threads."""


def _solve(settings: dict[str, Any], points: Points, labels: Ints, iterations: int) -> Solution:
    fitted = _QuietSVC(**settings, tol=_TOLERANCE, max_iter=iterations, random_state=0).fit(points, np.array(labels))
    order = fitted.support_.argsort()
    support, coefficients = fitted.support_[order].astype(np.int64), fitted.dual_coef_[0, order]
    return Solution(support, coefficients, float(fitted.intercept_[0]), not fitted.fit_status_)


def solve(settings: dict[str, Any], points: Points, labels: Ints, stop: Stop) -> Solution:
    arguments = settings, np.array(points), labels
    iterations = MOST_ITERATIONS if len(points) <= _FEW_POINTS else _SHORT_WORK // len(points)
    solution = until_stopped(partial(_solve, *arguments, iterations), stop)
    if solution.has_converged or iterations == MOST_ITERATIONS:
        return solution
    with closing(Child(__name__)) as child:
        return Solution(*until_stopped(partial(child.request, arguments), stop))


if __name__ == "__main__":
    serve(lambda arguments: tuple(_solve(arguments[0], arguments[1], arguments[2], MOST_ITERATIONS)))
