"""A student's progress: one versioned file for each lesson, and in homework for each student."""

import hashlib
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec

from pacgui.files.disk import read_limited, write_atomically
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.lessons.course import CourseLesson, course, is_built_in
from pacgui.lessons.homework import canonical_name
from pacgui.lessons.lesson import Lesson, Step
from pacgui.view import View

FORMAT = 1
Outcome: TypeAlias = Literal["open", "solved", "shown"]
_SCENES = ("scene", "solved")


@dataclass(frozen=True)
class Attempt:
    """What a student has done about one task."""

    start: str = ""  # a digest of the scene that the step began with, without which the rest means nothing
    outcome: Outcome = "open"
    is_ticked: bool = False  # it was solved once, which a reset does not take back. In homework, it is answered now
    answer: str = ""  # the last one
    wrong: tuple[str, ...] = ()  # the wrong answers so far; an empty one for each failed check of a goal
    hints: int = 0  # how many have been read
    scene: SavedScene | None = None  # as the student left it
    solved: SavedScene | None = None  # as it was when the task was done


class _AttemptRecord(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    start: str = ""
    outcome: Outcome = "open"
    is_ticked: bool = False
    answer: str = ""
    wrong: tuple[str, ...] = ()
    hints: int = 0
    scene: msgspec.Raw = msgspec.Raw(b"null")
    solved: msgspec.Raw = msgspec.Raw(b"null")


class Summary(msgspec.Struct):
    """All that the contents need."""

    format: int = FORMAT
    time: float = 0.0  # of the last change
    place: str = ""  # the key of the step that was open last
    done: int = 0
    tasks: int = 0
    is_at_end: bool = False  # that step was the last

    @property
    def is_finished(self) -> bool:
        return self.done == self.tasks > 0


class _File(Summary):
    attempts: dict[str, _AttemptRecord] = {}


@dataclass
class Progress:
    place: str = ""
    attempts: dict[str, Attempt] = field(default_factory=dict)  # by the steps' keys


def digest(step: Step, start: SavedScene) -> str:
    """Return what tells whether a step still begins as it did: with the same scene and options."""
    data = encode_scene(SavedScene(start.scene, View(options=step.view(start).options)))
    return hashlib.sha256(data).hexdigest()[:16]


def progress_path(folder: Path, lesson_path: Path, student: str = "") -> Path:
    """Return the file for a lesson. The course goes by name, since an upgrade may move it."""
    name = lesson_path.stem if is_built_in(lesson_path) else str(lesson_path)
    identity = f"{name}\n{canonical_name(student)}".encode(errors="surrogateescape")
    return folder / "progress" / f"{hashlib.sha256(identity).hexdigest()[:16]}.json"


def _read(path: Path) -> _File:
    if not path.exists():
        return _File()
    try:
        file = msgspec.json.decode(read_limited(path), type=_File)
    except msgspec.DecodeError as error:
        raise ValueError(f"it is damaged: {error}") from None
    if file.format != FORMAT:
        raise ValueError(f"it has format {file.format}, and this pacgui reads format {FORMAT}")
    return file


def _attempt(record: _AttemptRecord) -> Attempt:
    fields: dict[str, Any] = msgspec.structs.asdict(record)
    for name in _SCENES:
        fields[name] = None if (data := bytes(fields[name])) == b"null" else decode_scene(data)
    return Attempt(**fields)


def _record(attempt: Attempt) -> _AttemptRecord:
    fields: dict[str, Any] = dict(vars(attempt))
    for name in _SCENES:
        fields[name] = msgspec.Raw(b"null" if fields[name] is None else encode_scene(fields[name]))
    return _AttemptRecord(**fields)


def read_progress(path: Path) -> Progress:
    """A file that cannot be understood raises ValueError."""
    file = _read(path)
    return Progress(file.place, {key: _attempt(record) for key, record in file.attempts.items()})


def set_aside(path: Path) -> Path:
    """Move a progress file out of the way, and return where it is now. Nothing is deleted."""
    return path.rename(path.with_suffix(f".{time.time_ns()}.old"))


def save_progress(path: Path, lesson: Lesson, place: str, changed: Mapping[str, Attempt]) -> None:
    """Add to what the file holds, since another window may have the same lesson open."""
    file = _read(path)
    for key, attempt in changed.items():
        was_ticked = key in file.attempts and file.attempts[key].is_ticked
        file.attempts[key] = _record(attempt)
        file.attempts[key].is_ticked |= was_ticked and not lesson.is_homework
    ticks = [step.key in file.attempts and file.attempts[step.key].is_ticked for step in lesson.tasks]
    file.time, file.place, file.done, file.tasks = time.time(), place, sum(ticks), len(ticks)
    file.is_at_end = place == lesson.steps[-1].key
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, msgspec.json.encode(file))


def course_summaries(folder: Path) -> dict[CourseLesson, Summary]:
    """Return how far each lesson of the course has got. A file that cannot be read is dealt with on opening."""

    def summary(lesson: CourseLesson) -> Summary:
        try:
            return _read(progress_path(folder, lesson.path))
        except (ValueError, OSError):
            return Summary()

    return {lesson: summary(lesson) for lesson in course()}


def lesson_to_continue(summaries: Mapping[CourseLesson, Summary]) -> CourseLesson:
    """Return the lesson that was open last or, if it was left at its end, the next that was not."""
    lessons: Collection[CourseLesson] = list(summaries)
    last = max(lessons, key=lambda lesson: summaries[lesson].time)
    in_turn = sorted(lessons, key=lambda lesson: lesson.number < last.number)
    return next((lesson for lesson in in_turn if not summaries[lesson].is_at_end), last)
