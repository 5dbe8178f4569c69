"""scikit-learn's SVM, for the Gaussian kernel, in a form that can be stopped. Importing this takes a second.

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
from pacgui.work import Stop, charge

_FEW_POINTS = 3000  # on these, even the most iterations take a second or two
_SHORT_WORK = 150_000_000  # iterations × points, for about as long


class Solution(NamedTuple):
    """f(x) = Σ coefficients[i]·K(points[support[i]], x) + bias."""

    support: Ints
    coefficients: Floats  # y·α
    bias: float
    has_converged: bool
    iterations: int


class _QuietSVC(SVC):  # type: ignore[misc]
    def _warn_from_fit_status(self) -> None:
        """The run itself says when the iterations ran out. Catching the warning would not be safe among threads."""


def _most_iterations(m: int) -> int:
    return max(1_000_000, 200 * m)


def _solve(settings: dict[str, Any], points: Points, labels: Ints, iterations: int) -> Solution:
    # The tolerance is in y·f(x). On many points, the last digits take most of the time.
    tolerance = 1e-5 if len(points) <= 1000 else 1e-3
    fitted = _QuietSVC(**settings, tol=tolerance, max_iter=iterations, random_state=0).fit(points, np.array(labels))
    order = fitted.support_.argsort()
    support, coefficients = fitted.support_[order].astype(np.int64), fitted.dual_coef_[0, order]
    return Solution(support, coefficients, float(fitted.intercept_[0]), not fitted.fit_status_, int(fitted.n_iter_[0]))


def solve(settings: dict[str, Any], points: Points, labels: Ints, stop: Stop) -> Solution:
    attempt, most = (settings, np.array(points), labels), _most_iterations(len(points))
    charge(1_000_000 + 100 * len(points) ** 2)
    is_short = len(points) <= _FEW_POINTS
    solution = until_stopped(partial(_solve, *attempt, most if is_short else _SHORT_WORK // len(points)), stop)
    charge(solution.iterations * (100 + len(points)))
    if is_short or solution.has_converged:
        return solution
    with closing(Child(__name__)) as child:
        return Solution(*until_stopped(partial(child.request, (*attempt, most)), stop))


if __name__ == "__main__":
    serve(lambda arguments: tuple(_solve(*arguments)))
