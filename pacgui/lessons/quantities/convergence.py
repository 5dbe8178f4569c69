"""Uniform convergence, and the inequalities behind it."""

from pacgui.experiments.convergence import deviation
from pacgui.lessons.facts import LessonQuantity, SceneFacts, need


def _deviation(facts: SceneFacts) -> float:
    need(facts.world and facts.sample, "")
    found = deviation(facts.scene, facts.stop)
    need(found.exact, "V is exact only for finite classes and thresholds.")
    return found.value


QUANTITIES = {
    "deviation": LessonQuantity("V", _deviation),
}
