"""Uniform convergence, and the inequalities behind it."""

import numpy as np

from pacgui.experiments.convergence import deviation
from pacgui.experiments.three_labels import DEFAULT_COSTS, LABELS, three_labels
from pacgui.lessons.facts import LessonQuantity, SceneFacts, need


def _deviation(facts: SceneFacts) -> float:
    need(facts.world and facts.sample, "")
    found = deviation(facts.scene, facts.stop)
    need(found.exact, "V is exact only for finite classes and thresholds.")
    return found.value


def _cuts(facts: SceneFacts) -> tuple[float, float]:
    """Return ERM's cuts in the panel `three-labels`, which has a sample of its own."""
    options = facts.options
    costs = [
        [options.get(f"{true}_as_{predicted}".lower(), cost) for predicted, cost in zip(LABELS, row, strict=True)]
        for true, row in zip(LABELS, DEFAULT_COSTS, strict=True)
    ]
    draw = {key: value for key in ("m", "seed") if isinstance(value := options.get(key), int)}
    return three_labels(np.array(costs), **draw).cuts


QUANTITIES = {
    "deviation": LessonQuantity("V", _deviation),
    "first-cut": LessonQuantity("the first cut", lambda f: _cuts(f)[0]),
    "second-cut": LessonQuantity("the second cut", lambda f: _cuts(f)[1]),
}
