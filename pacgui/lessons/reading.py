"""Reading a lesson file: TOML, data only, and validated in full before anything is shown."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pacgui.files.disk import PathLike, naming, read_limited
from pacgui.files.scene_file import SavedScene, read_saved_scene
from pacgui.lessons import format_1
from pacgui.lessons.conditions import parse_condition
from pacgui.lessons.faults import Faults, brief
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.prose import parse_prose
from pacgui.lessons.quantities import quantity
from pacgui.lessons.records import FORMAT, ChoiceRecord, LessonRecord, RequirementRecord, StepRecord, TaskRecord
from pacgui.lessons.showing import Setting, controls_for, parse_setting
from pacgui.lessons.tasks import Choice, ChoiceQuestion, Goal, Number, NumberQuestion, Requirement, Task, Then

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

MAX_BYTES = 1_000_000  # apart from the scenes that the file holds, which are quick to read
_MOST_KEY_PARTS = 10  # step.task.then.scene.options.k has six
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MOST_KEY_PARTS}}}")
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)


class StepRecords:
    """Reads a file's steps in order, as records of today's format."""

    def __init__(self, version: int, folder: Path, read: Callable[[Path], SavedScene]) -> None:
        self._migration = format_1.Migration(folder, read) if version == 1 else None

    def read(self, fields: dict[str, Any]) -> tuple[StepRecord, bool]:
        """Return the step, and whether it gives the student a hypothesis of their own if the scene has none."""
        return self._migration.step(fields) if self._migration else (msgspec.convert(fields, StepRecord), False)


class _StepReader:
    """Turns a step's record into a step. A piece with a fault is noted and left out."""

    def __init__(self, record: StepRecord, faults: Faults) -> None:
        self._record, self._faults = record, faults
        self._prose = partial(parse_prose, report=faults.add)

    def step(self, place: int, key: str, source: Callable[[], SavedScene | None]) -> Step:
        record = self._record
        layout = record.layout or ("both" if record.panel else "canvas")
        if layout in ("panel", "both") and record.panel is None:
            self._faults.add(f"the layout “{layout}” needs a panel")
        settings = self._settings(record.show)
        text, why, do = map(self._prose, (record.text, record.why, record.do))
        task, may_change = self._task(record.task) if record.task else None, record.may_change
        if may_change is None and (record.task or layout != "window"):
            may_change = frozenset()
        highlights = self._settings(record.highlight or ())
        if record.highlight is None and task and isinstance(task.question, Goal):
            highlights = tuple(controls_for(may_change or ()))
        shown = layout, record.panel, settings, may_change, highlights
        return Step(place, key, record.title, text, why, do, task, *shown, record.scene, source())

    def _each(self, read: Callable[[_Item], _Result], items: Iterable[_Item]) -> tuple[_Result, ...]:
        results = []
        for item in items:
            with self._faults.noted():
                results.append(read(item))
        return tuple(results)

    def _settings(self, entries: Iterable[str]) -> tuple[Setting, ...]:
        return self._each(partial(parse_setting, self._record.panel), entries)

    def _task(self, record: TaskRecord) -> Task | None:
        if not self._record.do.strip():
            self._faults.add("a task needs a do, which tells the student what is asked")
        questions = self._each(self._question, [record])
        hints, done = tuple(map(self._prose, record.hints)), self._prose(record.done)
        then = Then(record.then.scene, self._settings(record.then.show), record.then.may_change)
        return Task(questions[0], record.hide, hints, done, then) if questions else None

    def _question(self, record: TaskRecord) -> Goal | NumberQuestion | ChoiceQuestion:
        if sum((bool(record.require), record.answer is not None, bool(record.choices))) != 1:
            raise ValueError("a task has exactly one of require, answer and choices")
        if not record.require and (record.check or record.solution or record.solution_show):
            raise ValueError("check, solution and solution_show belong to a task with require")
        if record.answer is None and (record.tolerance is not None or record.wrong):
            raise ValueError("tolerance and wrong belong to a task with answer")
        if record.answer is not None:
            wrong = self._each(lambda each: (_number(each.answer), self._prose(each.reply)), record.wrong)
            return NumberQuestion(_number(record.answer), record.tolerance, wrong)
        if record.choices:
            if len(record.choices) < 2 or not any(choice.right for choice in record.choices):
                raise ValueError("choices are at least two, and one of them is right")
            return ChoiceQuestion(self._each(self._choice, record.choices))
        requirements = self._each(self._requirement, record.require)
        reads_options = any("option:" in (each if isinstance(each, str) else each.that) for each in record.require)
        return Goal(requirements, record.check, record.solution, self._settings(record.solution_show), reads_options)

    def _requirement(self, record: str | RequirementRecord) -> Requirement:
        that, reply = (record, "") if isinstance(record, str) else (record.that, record.reply)
        return Requirement(parse_condition(that), self._prose(reply))

    def _choice(self, record: ChoiceRecord) -> Choice:
        right = parse_condition(record.right) if isinstance(record.right, str) else record.right
        return Choice(self._prose(record.text), right, self._prose(record.reply))


def _number(written: float | str) -> Number:
    if written != written:
        raise ValueError("an answer cannot be nan")
    if isinstance(written, str) and quantity(written).is_fact:
        raise ValueError(f"{written} is a fact, and no number; ask for it with choices")
    return quantity(written) if isinstance(written, str) else written


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not TOML: {brief(error)}") from None
    outline = _TEXT_OR_COMMENT.sub(lambda found: "_" if found[0].startswith("'''") else "_" * len(found[0]), text)
    if len(outline) > MAX_BYTES:
        raise ValueError(f"it is larger than a lesson's limit of {MAX_BYTES // 10**6} MB")
    try:
        # tomllib's time and memory grow with the square of the number of parts in a key.
        if _LONG_KEY.search(outline):
            raise ValueError(f"a key has more than {_MOST_KEY_PARTS} parts")
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = ". Put text with backslashes between ''' marks" * ("\\" in str(error))
        raise ValueError(f"it is not TOML: {brief(error)}{hint}") from None


def read_record(path: Path) -> LessonRecord:
    with naming(path):
        fields = _parsed(read_limited(path))
        if (version := fields.get("format", 1)) not in range(1, FORMAT + 1):
            raise ValueError(f"it has format {version!r:.20}, and this pacgui reads up to format {FORMAT}")
        try:
            return msgspec.convert(fields, LessonRecord)
        except msgspec.ValidationError as error:
            raise ValueError(f"a lesson has a title and [[step]] tables: {brief(error)}") from None


def _unused_key(title: str, used: Collection[str]) -> str:
    keys = (title if number == 1 else f"{title} ({number})" for number in count(1))
    return next(key for key in keys if key not in used)


def read_lesson(path: PathLike) -> Lesson:
    """Return the lesson in a file. Faults raise a ValueError that names the file, and each fault's step and cause."""
    lesson = read_draft(path, faults := Faults())
    faults.raise_any(Path(path))
    return lesson


def read_draft(path: PathLike, faults: Faults) -> Lesson:
    """Return as much of a lesson as can be read, and note its steps' faults. A file with no steps raises ValueError."""
    path = Path(path)
    record = read_record(path)
    read = cache(read_saved_scene)  # steps that name one file share its scene
    records, keys, steps = StepRecords(record.format, path.parent, read), set[str](), []
    for place, fields in enumerate(record.step, start=1):
        faults.turn_to(place, fields.get("title"))
        with faults.noted():
            written, needs_guess = records.read(fields)
            keys.add(key := _unused_key(written.title, keys))
            step = _StepReader(written, faults).step(place, key, partial(written.scene.source, path.parent, read))
            steps.append(replace(step, needs_guess=needs_guess))
            if record.homework and step.task and step.source is None:
                faults.add("a task in homework needs a scene of its own, so that it can be graded by itself")
    return Lesson(record.title, tuple(steps), path.resolve(), record.homework)
