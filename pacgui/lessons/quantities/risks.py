"""The sample, the fit and their risks."""

from collections.abc import Callable

from pacgui.experiments.stage import Stage
from pacgui.geometry.regions import Empty
from pacgui.learners.halving import HalvingRun
from pacgui.lessons.facts import LessonQuantity, SceneFacts, need
from pacgui.worlds.bayes import bayes_risk
from pacgui.worlds.optimum import least_risk
from pacgui.worlds.risk import round_risk


def _mistakes(facts: SceneFacts) -> int:
    answer = facts.answer
    if isinstance(answer, Stage) and isinstance(run := answer.run, HalvingRun):
        return int(run.was_wrong[: run.realizable_points][: answer.taken].sum())  # an illegal move must win no task
    return answer.mistakes


def _empirical_risk(facts: SceneFacts) -> float:
    return facts.answer.mistakes / len(facts.sample)


def _least_risk(facts: SceneFacts) -> float:
    least = least_risk(facts.world, facts.H, facts.stop)
    need(least.exact, "The least risk of this class is only estimated.")
    return least.risk


def _true_risk_less(facts: SceneFacts, baseline: Callable[[SceneFacts], float]) -> float:
    return float(round_risk(facts.risk(facts.answer.hypothesis) - baseline(facts)))


QUANTITIES = {
    "m": LessonQuantity("the number of points", lambda f: f.m),
    "positives": LessonQuantity("the number of + points", lambda f: int(f.scene.sample.positive.sum())),
    "negatives": LessonQuantity("the number of − points", lambda f: int((~f.scene.sample.positive).sum())),
    "epsilon": LessonQuantity("ε", lambda f: f.scene.epsilon),
    "delta": LessonQuantity("δ", lambda f: f.scene.delta),
    "mistakes": LessonQuantity("the number of the learner’s mistakes", _mistakes),
    "empirical-risk": LessonQuantity("the learner’s empirical risk", _empirical_risk),
    "true-risk": LessonQuantity("the learner’s true risk", lambda f: f.risk(f.answer.hypothesis)),
    "gap": LessonQuantity("the learner’s gap", lambda f: _true_risk_less(f, _empirical_risk)),
    "excess": LessonQuantity("the learner’s excess risk", lambda f: _true_risk_less(f, _least_risk)),
    "least-risk": LessonQuantity("the least risk in the class", _least_risk),
    "bayes-risk": LessonQuantity("the Bayes error", lambda f: bayes_risk(f.world).value),
    "positive-share": LessonQuantity("the chance of a + point", lambda f: f.risk(Empty())),
    "all-positive-chance": LessonQuantity("the chance of no − point", lambda f: f.risk(Empty()) ** f.m),
    "your-mistakes": LessonQuantity("the number of your mistakes", lambda f: int(f.sample.mistakes_of(f.guess).sum())),
    "your-risk": LessonQuantity("the true risk of your hypothesis", lambda f: f.risk(f.guess)),
    "drawn": LessonQuantity("the points are {}a draw from the world", lambda f: f.scene.origin == "drawn"),
}
