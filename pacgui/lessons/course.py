"""The lessons that ship with pacgui, in parts."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pacgui.files.shipped import RESOURCES

FOLDER = RESOURCES / "lessons"
EXAMPLE_HOMEWORK = FOLDER / "example-homework.toml"


class CourseLesson(NamedTuple):
    number: int
    title: str
    part: str
    path: Path


@cache
def course() -> tuple[CourseLesson, ...]:
    """Return the lessons in the order in which they are taught. Their titles come from the contents, which is quick."""
    parts = tomllib.loads((FOLDER / "contents.toml").read_text("utf-8"))
    listed = ((title, part, FOLDER / f"{name}.toml") for part in parts for name, title in parts[part].items())
    return tuple(CourseLesson(number, *each) for number, each in enumerate(listed, start=1))


def is_built_in(path: Path) -> bool:
    """Return whether a lesson ships with pacgui. The example of homework does, though it is not in the course."""
    return path.parent == FOLDER


def in_course(path: Path) -> CourseLesson | None:
    return next((each for each in course() if each.path == path), None)


def neighbor(path: Path, step: int) -> CourseLesson | None:
    """Return the lesson of the course that comes `step` places after the one at `path`."""
    number = (lesson := in_course(path)) and lesson.number + step
    return next((each for each in course() if each.number == number), None)
