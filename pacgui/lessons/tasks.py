"""Tasks: conditions on the user's scene, and what the user may change to meet them."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

from pacgui.lessons.quantities import Facts, LessonQuantity, Unsupported, quantity, written
from pacgui.locks import broken_lock
from pacgui.scene import Scene
from pacgui.view import Lock
from pacgui.words import all_digits

_IMPLIED: dict[Lock, set[Lock]] = {
    "points": {"labels", "m", "seed"},
    "class": {"options", "tie_rule"},
    "learner": {"learner_options"},
}
_RELATIONS: dict[str, tuple[Callable[[float, float], bool], str]] = {
    "=": (operator.eq, ""),
    "<=": (operator.le, "at most "),
    ">=": (operator.ge, "at least "),
    "<": (operator.lt, "less than "),
    ">": (operator.gt, "more than "),
}
_COMPARISON = re.compile(r"([\w:-]+) ?(<=|>=|=|<|>) ?(?:(-?\d{1,15}(?:\.\d{1,15})?)|([\w:-]+))")


class Verdict(NamedTuple):
    is_met: bool
    reason: str = ""  # why not


@dataclass(frozen=True)
class Fact:
    subject: LessonQuantity
    is_wanted: bool

    def objection(self, facts: Facts) -> str:
        if bool(self.subject.value(facts)) == self.is_wanted:
            return ""
        return self.subject.phrase.format("not " if self.is_wanted else "still ")


@dataclass(frozen=True)
class Comparison:
    subject: LessonQuantity
    relation: str
    goal: LessonQuantity | float

    def objection(self, facts: Facts) -> str:
        (holds, words), value = _RELATIONS[self.relation], self.subject.value(facts)
        goal = self.goal.value(facts) if isinstance(self.goal, LessonQuantity) else self.goal
        if holds(value, goal):
            return ""
        digits = next((n for n in range(3, 15) if written(value, n) != written(goal, n)), 3)
        wanted = written(goal, digits)
        source = f" ({self.goal.phrase})" if isinstance(self.goal, LessonQuantity) else ""
        return f"{self.subject.phrase} is {written(value, digits)}; the goal is {words}{wanted}{source}"


def parse_condition(text: str) -> Fact | Comparison:
    """Read "shattered", "not shattered", "m = 4" or "true-risk <= epsilon"."""
    text = " ".join(text.split())
    if match := _COMPARISON.fullmatch(text):
        subject, relation, literal, name = match.groups()
        goal = quantity(name) if name else float(literal) if "." in literal else int(literal)
        if any(isinstance(side, LessonQuantity) and side.is_fact for side in (quantity(subject), goal)):
            raise ValueError(f'in "{text}", a fact is compared; write it alone, or after "not"')
        return Comparison(quantity(subject), relation, goal)
    name = text.removeprefix("not ")
    if re.fullmatch(r"[\w:-]+", name) and quantity(name).is_fact:
        return Fact(quantity(name), name == text)
    raise ValueError(f'"{text:.60}" is no condition; write one like "m = 4", "gap < epsilon" or "not shattered"')


@dataclass(frozen=True)
class Task:
    conditions: Sequence[Fact | Comparison]
    may_change: frozenset[Lock]

    def check(self, start: Scene, facts: Facts) -> Verdict:
        """Judge the user's scene, which was `start` when the step began."""
        if forbidden := self._forbidden_change(start, facts.scene):
            return Verdict(False, f"{forbidden} Undo, or reset the step.")
        try:
            objection = next(filter(None, (condition.objection(facts) for condition in self.conditions)), "")
        except Unsupported as reason:
            return Verdict(False, str(reason))
        sentence = re.sub("^[a-z](?=[a-z])", lambda first: first[0].upper(), objection)  # ε and k stay as they are
        return Verdict(False, f"{sentence}.") if objection else Verdict(True)

    @property
    def locked(self) -> tuple[Lock, ...]:
        """All that the user may not change."""
        allowed = self.may_change.union(*(_IMPLIED.get(each, ()) for each in self.may_change))
        return tuple(lock for lock in get_args(Lock) if lock not in allowed)

    def _forbidden_change(self, start: Scene, scene: Scene) -> str:
        if (lock := broken_lock(start, scene, self.locked)) is None:
            return ""
        if self.may_change & {"m", "seed"}:
            points = "needs points drawn from the world, not placed by hand"
        else:
            points = "keeps the points " + ("in place" if "labels" in self.may_change else "as they were")
        rules: dict[Lock, str] = {
            "class": f"is about {start.hypothesis_class.title.lower()}",
            "options": "keeps the options of the class",
            "tie_rule": "keeps the rule for ties",
            "learner": f"keeps the learner, {start.learner.title}",
            "learner_options": "keeps the options of the learner",
            "epsilon": f"keeps ε = {all_digits(start.epsilon)}",
            "delta": f"keeps δ = {all_digits(start.delta)}",
            "world": "keeps the world as it was",
            "points": points,
            "labels": points,
            "m": f"keeps m = {len(start.sample):,}",
            "seed": f"keeps the seed {start.seed}",
        }
        return f"This task {rules[lock]}."
