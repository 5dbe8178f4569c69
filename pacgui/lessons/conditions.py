"""Conditions on a scene, such as "m = 4" or "not shattered"."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pacgui.lessons.facts import LessonQuantity, SceneFacts
from pacgui.lessons.quantities import quantity

_RELATIONS: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(r"([\w:-]+) ?(<=|>=|=|<|>) ?(?:(-?\d{1,15}(?:\.\d{1,15})?)|([\w:-]+))")


def _sentence(words: str) -> str:
    return re.sub("^[a-z](?=[a-z])", lambda first: first[0].upper(), words) + "."  # ε and k stay as they are


@dataclass(frozen=True)
class Fact:
    subject: LessonQuantity
    is_wanted: bool

    def objection(self, facts: SceneFacts) -> str:
        """Return why the condition fails, or nothing if it holds."""
        if bool(self.subject.value(facts)) == self.is_wanted:
            return ""
        return _sentence(self.subject.phrase.format("not " if self.is_wanted else "still "))


@dataclass(frozen=True)
class Comparison:
    subject: LessonQuantity
    relation: str
    goal: LessonQuantity | float

    def objection(self, facts: SceneFacts) -> str:
        """Return why the condition fails, or nothing if it holds. It names no number, since that may be the answer."""
        value = self.subject.value(facts)
        goal = self.goal.value(facts) if isinstance(self.goal, LessonQuantity) else self.goal
        if _RELATIONS[self.relation](value, goal):
            return ""
        is_too_large = value > goal or (value == goal and self.relation == "<")
        return _sentence(f"{self.subject.phrase} is too {'large' if is_too_large else 'small'}")


Condition: TypeAlias = Fact | Comparison


def parse_condition(text: str) -> Condition:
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
