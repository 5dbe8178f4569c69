"""The numbers in the proofs for finite classes and rectangles."""

from pacgui.experiments import proofs
from pacgui.experiments.members import member_mistakes
from pacgui.lessons.facts import LessonQuantity, SceneFacts, given, need


def _consistent(facts: SceneFacts) -> int:
    facts.need_finite_class()
    return int((member_mistakes(facts.H, facts.sample.points[None], facts.sample.labels[None]) == 0).sum())


def _strips_hit(facts: SceneFacts) -> int:
    need(facts.world and proofs.plays_rectangle_game(facts.scene), "This needs the tightest fit to a rectangle.")
    strips = given(proofs.four_strips(facts.world, facts.scene.epsilon), "The whole target weighs at most ε.")
    return sum(strips.hit_by(facts.scene.sample))


QUANTITIES = {
    "N": LessonQuantity("the size of the class", lambda f: given(f.H.size, "This needs a finite class.")),
    "consistent": LessonQuantity("the number of consistent hypotheses", _consistent),
    "good": LessonQuantity("the number of good hypotheses", lambda f: int((~f.finite_proof.bad).sum())),
    "bad": LessonQuantity("the number of bad hypotheses", lambda f: int(f.finite_proof.bad.sum())),
    "misleading": LessonQuantity(
        "the number of bad, consistent hypotheses", lambda f: int(f.finite_proof.misleading.sum())
    ),
    "union-bound": LessonQuantity("the union bound", lambda f: f.finite_proof.union_bound),
    "exponential-bound": LessonQuantity("N·exp(−εm)", lambda f: f.finite_proof.exponential_bound),
    "strips-hit": LessonQuantity("the number of strips that hold a point", _strips_hit),
}
