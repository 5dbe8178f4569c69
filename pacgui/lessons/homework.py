"""Homework: each student's own draws, the file that is handed in, and grading it."""

import codecs
import hashlib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from pacgui.files.csv_export import as_text
from pacgui.files.disk import PathLike, check_size, naming, read_limited
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.lessons.facts import Unsupported
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.tasks import Goal
from pacgui.words import LONGEST_CAUSE, shortened

SUFFIX = ".handin"
FORMAT = 1
LONGEST_NAME = 100


class _Response(msgspec.Struct, omit_defaults=True):
    answer: str = ""
    scene: msgspec.Raw = msgspec.Raw(b"null")


class _Heading(msgspec.Struct):
    kind: Literal["pacgui hand-in"]
    format: int


class _HandIn(_Heading):
    """It holds no verdict, so there is none to forge."""

    lesson: str
    student: str
    responses: dict[str, _Response]  # by the steps' keys


class Grade(NamedTuple):
    student: str
    is_right: tuple[bool | None, ...]  # for each of the lesson's tasks; None where nothing was handed in


def checked_name(student: str) -> str:
    name = " ".join(student.split())
    if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise ValueError(f"a student's name has 1 to {LONGEST_NAME} printable characters")
    return name


def canonical_name(student: str) -> str:
    """Return what is the same however the name's capitals, spaces and accented letters were typed."""
    return " ".join(unicodedata.normalize("NFKC", student).casefold().split())


def for_student(lesson: Lesson, student: str) -> Lesson:
    """Return the lesson in which every draw has a seed that comes from the student's name."""
    return replace(lesson, steps=tuple(_reseeded(step, student) for step in lesson.steps))


def _reseeded(step: Step, student: str) -> Step:
    recipe, source = step.recipe, step.source
    if not recipe.draws and not (source and source.scene.origin == "drawn"):
        return step
    # Steps with the same seed show the same points, for every student.
    base = recipe.seed if recipe.seed is not None else source.scene.seed if source else 1
    hashed = hashlib.sha256(f"{base}\n{canonical_name(student)}".encode()).digest()
    seed = int.from_bytes(hashed[:8]) % 10**9
    return replace(step, recipe=msgspec.structs.replace(recipe, seed=seed))


def encode_hand_in(lesson: Lesson, student: str, responses: Mapping[str, SavedScene | str]) -> bytes:
    """Return the file for a student's typed answers and scenes, which are keyed by their steps."""
    records = {
        key: _Response(response) if isinstance(response, str) else _Response(scene=msgspec.Raw(encode_scene(response)))
        for key, response in responses.items()
    }
    data = msgspec.json.encode(_HandIn("pacgui hand-in", FORMAT, lesson.title, checked_name(student), records))
    check_size(len(data))
    return data


def _decode(data: bytes) -> _HandIn:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if (version := msgspec.json.decode(data, type=_Heading).format) == FORMAT:
            return msgspec.json.decode(data, type=_HandIn)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise ValueError(f"it is damaged, or is not a hand-in: {shortened(str(error), LONGEST_CAUSE)}") from None
    raise ValueError(f"it has format {version!s:.20}, and this pacgui reads format {FORMAT}")


def _is_right(step: Step, response: _Response | None) -> bool | None:
    if response is None:
        return None
    assert step.task is not None
    start = step.own
    assert start is not None  # homework has a scene for each task
    if isinstance(step.task.question, Goal):
        data = bytes(response.scene)
        return data != b"null" and step.judge(start, decode_scene(data)).is_right
    try:
        return step.judge(start, response.answer).is_right
    except Unsupported as reason:
        raise ValueError(f"step {step.place} has no answer for this student's draw. {reason}") from None
    except ValueError:  # no number
        return False


def grade(lesson: Lesson, path: PathLike) -> Grade:
    """Work out every task again from a hand-in. A damaged one, or one for another lesson, raises ValueError."""
    with naming(path):
        hand_in = _decode(read_limited(Path(path)))
        if hand_in.lesson != lesson.title:
            raise ValueError(f"it is for the lesson {hand_in.lesson!r:.120}")
        if unknown := [key for key in hand_in.responses if key not in {step.key for step in lesson.tasks}]:
            raise ValueError(f"it answers the step {unknown[0]!r:.120}, which this lesson lacks")
        student = checked_name(hand_in.student)
        tasks = for_student(lesson, student).tasks
        return Grade(student, tuple(_is_right(step, hand_in.responses.get(step.key)) for step in tasks))


def grade_rows(lesson: Lesson, grades: Mapping[Path, Grade]) -> Iterator[list[object]]:
    """Yield a header, and then a row for each hand-in, with 1 or 0 for each task that was answered."""
    yield ["student", "score", "tasks", *(f"{step.place}. {step.title}" for step in lesson.tasks), "file"]
    for path, (student, is_right) in grades.items():
        marks = ["" if each is None else int(each) for each in is_right]
        yield [as_text(student), marks.count(1), len(marks), *marks, as_text(str(path))]


def hand_ins(paths: Iterable[Path]) -> list[Path]:
    """Return the files, and those under each folder, whatever their names: mail programs add suffixes."""
    found = (
        sorted(each for each in path.rglob("[!.]*") if each.is_file()) if path.is_dir() else [path] for path in paths
    )
    return list(dict.fromkeys(file for files in found for file in files))
