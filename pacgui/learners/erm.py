"""Empirical risk minimization: the class's own exact search."""

from dataclasses import dataclass

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.learners.base import Facts, Learner, Problem, Run


@dataclass(frozen=True, eq=False, repr=False)
class ErmRun(Run):
    fit: Fit  # a search that runs out of work says so here

    @property
    def remark(self) -> str:
        return "" if self.fit.exact else "The search ran out of work, so this fit is not proven best."


class Erm(Learner):
    name = "erm"
    title = "ERM"
    description = "The hypothesis of the class with the fewest mistakes"
    uses_class = True
    default_class = "circle"

    def facts(self, H: HypothesisClass) -> Facts:
        return Facts(is_in_class=True, is_consistent=True, is_exact_minimizer=True)

    def _run(self, problem: Problem) -> ErmRun:
        fit = problem.H.erm(problem.sample, tie_rule=problem.tie_rule, stop=problem.stop)
        return ErmRun(self, problem.sample, fit.hypothesis, fit.wrong, fit)
