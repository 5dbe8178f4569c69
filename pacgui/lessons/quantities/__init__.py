"""The numbers and facts that a lesson may quote or ask for, by name."""

import math

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.experiments.bound_texts import Obstacle
from pacgui.lessons.facts import BoundIsOff, LessonQuantity, SceneFacts, given
from pacgui.lessons.faults import nearest
from pacgui.lessons.quantities import capacity, convergence, learners, proofs, risks, selection
from pacgui.theory.bounds import BOUNDS
from pacgui.words import number

QUANTITIES = {
    **risks.QUANTITIES,
    **proofs.QUANTITIES,
    **convergence.QUANTITIES,
    **capacity.QUANTITIES,
    **selection.QUANTITIES,
    **learners.QUANTITIES,
}
_KINDS = ("mistakes", "size", "bound", "start", "option")  # each is followed by a colon and a name


def _mistakes_of(facts: SceneFacts, name: str) -> int:
    return SceneFacts(facts.scene.with_class(hypothesis_class(name)), facts.stop).fit.mistakes


def _size(facts: SceneFacts, bound: str) -> int:
    status = facts.status(bound)
    return given(status.size, f"{bound} asks for no sample size here. {status.reason}")


def _bound(facts: SceneFacts, bound: str) -> float:
    status = facts.status(bound)
    if facts.scene.is_foreign_to_world:
        raise BoundIsOff(Obstacle.NOT_SAMPLED.value)
    return given(status.value, f"{bound} does not apply here. {status.reason}")


def _option(facts: SceneFacts, key: str) -> float:
    value = facts.options.get(key)
    return given(None if isinstance(value, str) else value, "Use the highlighted control.")


def quantity(name: str) -> LessonQuantity:
    """Return one of QUANTITIES, or one of the kinds in `_KINDS`."""
    if name in QUANTITIES:
        return QUANTITIES[name]
    kind, colon, which = name.partition(":")
    if not colon or kind not in _KINDS or which.startswith("start:"):
        advice = nearest(name[:100], QUANTITIES) or "; the manual's page on writing a lesson lists them"
        raise ValueError(f"there is no quantity {name!r:.40}{advice}")
    if kind == "start":
        return LessonQuantity(quantity(which).phrase, lambda f: quantity(which).measure(f.start))
    if kind == "option":
        return LessonQuantity("the value that you have set", lambda f: _option(f, which))
    if which not in (choices := CLASSES if kind == "mistakes" else BOUNDS):
        raise ValueError(f"{kind}: is followed by one of {', '.join(choices)}, not by {which!r:.40}")
    if kind == "mistakes":
        phrase = f"the fewest mistakes of {CLASSES[which].title.lower()}"
        return LessonQuantity(phrase, lambda f: _mistakes_of(f, which))
    if kind == "size":
        return LessonQuantity("the size that the bound asks for", lambda f: _size(f, which))
    return LessonQuantity("the bound", lambda f: _bound(f, which))


def written(value: float, digits: int = 3) -> str:
    """Counts are written in full, however large."""
    is_count = math.isfinite(value) and isinstance(value, int)
    return f"{value:,}" if is_count else number(value, digits)
