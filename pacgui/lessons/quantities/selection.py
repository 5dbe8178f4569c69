"""Choosing a class."""

from pacgui.experiments import no_free_lunch
from pacgui.lessons.facts import LessonQuantity, SceneFacts, given, need
from pacgui.theory import description_length, model_selection


def _srm_intervals(facts: SceneFacts) -> int:
    need(facts.m >= 2, "Choosing a class needs at least 2 points.")
    scene, family = facts.scene, model_selection.FAMILIES["intervals"]
    return model_selection.select(family, scene.sample, scene.delta, scene.seed, stop=facts.stop).picks["SRM"] + 1


def _mdl_pick(facts: SceneFacts) -> description_length.ScoredDescription:
    front = description_length.shortest_descriptions(facts.sample, facts.scene.delta, facts.stop)
    return front[description_length.least_bound(front)]


QUANTITIES = {
    "k": LessonQuantity("k", lambda f: given(f.H.options.get("k"), "This needs unions of k intervals.")),
    "no-free-lunch": LessonQuantity("the average risk", lambda f: no_free_lunch.average_risk(len(f.sample))),
    "srm-intervals": LessonQuantity("the number of intervals that SRM picks", _srm_intervals),
    "mdl-intervals": LessonQuantity("the number of intervals that MDL picks", lambda f: _mdl_pick(f).description.k),
    "mdl-bits": LessonQuantity("the number of bits in MDL’s pick", lambda f: _mdl_pick(f).description.bits),
}
