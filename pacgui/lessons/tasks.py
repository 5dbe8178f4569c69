"""What a step can ask for: a goal to reach in the scene, a typed number, or a choice."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pacgui.lessons.answers import is_arithmetic, read_answer, worked_out
from pacgui.lessons.conditions import Condition
from pacgui.lessons.facts import LessonQuantity, SceneFacts, Unsupported
from pacgui.lessons.prose import Prose, plain
from pacgui.lessons.recipes import Changes
from pacgui.lessons.showing import Setting
from pacgui.typed_numbers import read_number
from pacgui.view import Lock, Secret

DEFAULT_TOLERANCE = 0.02  # as a share of the answer, unless that is a whole number


class Verdict(NamedTuple):
    is_right: bool
    reply: Prose = ()  # why not


class Requirement(NamedTuple):
    condition: Condition
    reply: Prose  # the author's, in place of the condition's own objection


@dataclass(frozen=True)
class Goal:
    requirements: tuple[Requirement, ...]
    needs_check: bool  # it is judged when the student says so, and not as the scene changes
    solution: Changes | None
    solution_settings: tuple[Setting, ...]
    reads_options: bool

    def judge(self, facts: SceneFacts) -> Verdict:
        try:
            for condition, reply in self.requirements:
                if objection := condition.objection(facts):
                    return Verdict(False, reply or plain(objection))
        except Unsupported as reason:
            return Verdict(False, plain(str(reason)))
        return Verdict(True)


Number: TypeAlias = LessonQuantity | int | float


def value_of(number: Number, facts: SceneFacts) -> float:
    return number.value(facts) if isinstance(number, LessonQuantity) else number


@dataclass(frozen=True)
class NumberQuestion:
    answer: Number
    tolerance: float | None
    wrong: tuple[tuple[Number, Prose], ...]  # likely wrong answers, with their replies

    def solution(self, facts: SceneFacts) -> str:
        value = value_of(self.answer, facts)
        short = f"{value:.4g}" if isinstance(value, float) else str(value)
        return short if self._is_near(float(short), value) else repr(value)

    def judge(self, text: str, facts: SceneFacts) -> Verdict:
        """Text that is no number raises ValueError."""
        answer = value_of(self.answer, facts)
        given = read_answer(text, is_count=abs(answer) >= 100)
        if self._is_near(given, answer):
            return Verdict(True)
        value = plain(worked_out(text)) if is_arithmetic(text) else ()
        for number, reply in self.wrong:
            if self._is_near(given, value_of(number, facts)):
                return Verdict(False, value + reply)
        may_lack_percent_sign = 0 < answer < 1 < given and not is_arithmetic(text) and "%" not in text
        if may_lack_percent_sign and self._is_near(given / 100, answer):
            return Verdict(True)
        needs_rounding = isinstance(answer, int) and answer > 1 and abs(given - answer) < 1
        return Verdict(False, value + plain("It has to be a whole number.") * needs_rounding)

    def _is_near(self, given: float, value: float) -> bool:
        if math.isinf(value):
            return given == value
        default = 0 if isinstance(value, int) else DEFAULT_TOLERANCE * abs(value)
        tolerance = default if self.tolerance is None else self.tolerance
        return abs(given - value) <= tolerance + 1e-12 * abs(value)  # 0.31 − 0.3 is over 0.01 in floating point


class Choice(NamedTuple):
    text: Prose
    right: bool | Condition
    reply: Prose

    def is_right(self, facts: SceneFacts) -> bool:
        return self.right if isinstance(self.right, bool) else not self.right.objection(facts)


@dataclass(frozen=True)
class ChoiceQuestion:
    """An answer is the number of a choice, from 1."""

    choices: tuple[Choice, ...]

    def solution(self, facts: SceneFacts) -> str:
        for number, choice in enumerate(self.choices, start=1):
            if choice.is_right(facts):
                return str(number)
        raise Unsupported("None of the choices is right for this scene.")

    def judge(self, text: str, facts: SceneFacts) -> Verdict:
        choice = self.choices[int(read_number("The choice", text, 1, len(self.choices), integer=True)) - 1]
        return Verdict(True) if choice.is_right(facts) else Verdict(False, choice.reply)


@dataclass(frozen=True)
class Then:
    """What changes once a task is done, so that the student sees the answer."""

    scene: Changes
    settings: tuple[Setting, ...]
    may_change: frozenset[Lock]


@dataclass(frozen=True)
class Task:
    question: Goal | NumberQuestion | ChoiceQuestion
    hide: tuple[Secret, ...]  # until it is done
    hints: tuple[Prose, ...]
    done: Prose
    then: Then

    @property
    def can_be_shown(self) -> bool:
        goal = self.question
        return not isinstance(goal, Goal) or goal.solution is not None or bool(goal.solution_settings)

    @property
    def proses(self) -> list[Prose]:
        """All its words, apart from `done`."""
        match self.question:
            case Goal(requirements=requirements):
                own = [reply for _, reply in requirements]
            case NumberQuestion(wrong=wrong):
                own = [reply for _, reply in wrong]
            case ChoiceQuestion(choices=choices):
                own = [prose for choice in choices for prose in (choice.text, choice.reply)]
        return [*own, *self.hints]
