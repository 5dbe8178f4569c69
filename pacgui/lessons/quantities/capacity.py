"""How rich a class is."""

from pacgui.classes.counts import sauer
from pacgui.experiments.ghost_sample import compare_with_ghost
from pacgui.lessons.facts import LessonQuantity, SceneFacts, given, need
from pacgui.theory import rademacher
from pacgui.theory.shattering import shatter
from pacgui.theory.surrogates import HINGE, Scores

_MOST_COUNTED = 60  # points; more have more labelings than a sentence can hold


def _countable_m(facts: SceneFacts) -> int:
    need(facts.m <= _MOST_COUNTED, f"Labelings are counted on at most {_MOST_COUNTED} points.")
    return facts.m


def _labelings(facts: SceneFacts) -> int:
    _countable_m(facts)
    count = shatter(facts.H, facts.sample.points, stop=facts.stop).count
    return given(count, "There are too many points to count their labelings.")


def _shattered(facts: SceneFacts) -> bool:
    verdict = shatter(facts.H, facts.sample.points, stop=facts.stop).shattered
    return given(verdict, "It is not known whether these points are shattered.")


def _rademacher(facts: SceneFacts) -> float:
    points = facts.sample.points
    need(rademacher.can_try_all(facts.H, points), "There are too many points to try every choice of signs.")
    return rademacher.rademacher(facts.H, points, stop=facts.stop, exact=True).value


def _swapped_total(facts: SceneFacts) -> int:
    need(facts.world and facts.sample, "")
    ghost, swapped = (int(facts.options.get(key) or 0) for key in ("ghost", "swapped"))
    return int(compare_with_ghost(facts.scene, ghost, facts.stop).swapped(swapped).terms.sum())


def _hinge_mistakes(facts: SceneFacts) -> int:
    scores = Scores(facts.sample)
    return int(facts.sample.mistakes_of(scores.half_plane(scores.minimize(HINGE, facts.stop))).sum())


QUANTITIES = {
    "d": LessonQuantity("the VC dimension", lambda f: f.H.vc_dimension),
    "labelings": LessonQuantity("the number of labelings", _labelings),
    "all-labelings": LessonQuantity("2ᵐ", lambda f: 1 << _countable_m(f)),
    "growth": LessonQuantity("Π(m)", lambda f: given(f.H.growth(_countable_m(f)), "Π is not known here.")),
    "sauer": LessonQuantity("Sauer’s bound", lambda f: sauer(_countable_m(f), int(min(f.H.vc_dimension, f.m)))),
    "rademacher": LessonQuantity("the Rademacher complexity", _rademacher),
    "swapped-total": LessonQuantity("the total difference", _swapped_total),
    "hinge-mistakes": LessonQuantity("the number of the hinge fit’s mistakes", _hinge_mistakes),
    "shattered": LessonQuantity("the points are {}shattered", _shattered),
}
