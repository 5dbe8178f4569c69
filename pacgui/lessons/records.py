"""The tables of a lesson file, as plain data. Every key here is part of the format."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from pacgui.lessons.recipes import Changes, Recipe
from pacgui.view import Lock, Secret

FORMAT = 2
MAX_STEPS = 100
LONGEST_TITLE, LONGEST_TEXT = 100, 2000

Title: TypeAlias = Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_TITLE)]
Words: TypeAlias = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]
Layout: TypeAlias = Literal["canvas", "panel", "both", "window"]
_Few = msgspec.Meta(max_length=10)


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class RequirementRecord(Record, frozen=True):
    that: str
    reply: Words


class WrongNumberRecord(Record, frozen=True):
    answer: int | float | str
    reply: Words


class ChoiceRecord(Record, frozen=True):
    text: Words
    right: bool | str = False  # or a condition on the step's scene
    reply: Words = ""


class ThenRecord(Record, frozen=True):
    scene: Changes = Changes()
    show: tuple[Title, ...] = ()
    may_change: frozenset[Lock] = frozenset()


class TaskRecord(Record, frozen=True):
    require: Annotated[tuple[str | RequirementRecord, ...], _Few] = ()
    check: bool = False
    solution: Changes | None = None
    solution_show: tuple[Title, ...] = ()

    answer: int | float | str | None = None
    tolerance: Annotated[float, msgspec.Meta(ge=0, le=1e15)] | None = None
    wrong: Annotated[tuple[WrongNumberRecord, ...], _Few] = ()

    choices: Annotated[tuple[ChoiceRecord, ...], _Few] = ()

    hide: tuple[Secret, ...] = ()
    hints: Annotated[tuple[Words, ...], _Few] = ()
    done: Words = ""
    then: ThenRecord = ThenRecord()


class StepRecord(Record, frozen=True):
    title: Title
    text: Words = ""
    why: Words = ""
    do: Words = ""
    scene: Recipe = Recipe()
    layout: Layout | None = None
    panel: str | None = None
    show: tuple[Title, ...] = ()
    may_change: frozenset[Lock] | None = None
    highlight: tuple[Title, ...] | None = None
    task: TaskRecord | None = None


class LessonRecord(Record, frozen=True):
    """Its steps are checked one by one, so that all their faults can be named."""

    title: Title
    step: Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=MAX_STEPS)]
    format: int = 1
    homework: bool = False


_TABLES: list[type[msgspec.Struct]] = [*Record.__subclasses__(), Recipe]
KEYS = {key for table in _TABLES for key in table.__struct_encode_fields__}
