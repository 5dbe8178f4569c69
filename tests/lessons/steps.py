"""Steps of the course, by their file's name and their title."""

from functools import cache

from pacgui.lessons.course import FOLDER
from pacgui.lessons.quantities import quantity
from pacgui.lessons.reading import read_lesson


@cache
def step_at(lesson, title):
    [step] = [each for each in read_lesson(FOLDER / f"{lesson}.toml").steps if each.title == title]
    return step


def value(lesson, title, name):
    """Return a quantity of the scene that the step begins with."""
    step = step_at(lesson, title)
    return quantity(name).value(step.facts(step.own))
