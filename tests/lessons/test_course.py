"""Every lesson of the course keeps to the same standard."""

import re

import pytest

from pacgui.files.scene_file import SavedScene
from pacgui.lessons.course import EXAMPLE_HOMEWORK, FOLDER, course, is_built_in
from pacgui.lessons.faults import Faults
from pacgui.lessons.reading import read_lesson
from pacgui.lessons.rehearsal import rehearse
from pacgui.lessons.tasks import ChoiceQuestion, Goal

each_lesson = pytest.mark.parametrize("listed", course(), ids=lambda listed: listed.path.stem)


def word_count(prose):
    pieces = (
        run.text if run.kind in ("words", "term") else " x " for sentence in prose for run in sentence if run.text
    )
    return len(re.findall(r"\w[\w’.,-]*", "".join(pieces)))


def test_the_contents_list_every_lesson():
    assert {listed.path for listed in course()} == set(FOLDER.glob("*.toml")) - {
        FOLDER / "contents.toml",
        EXAMPLE_HOMEWORK,
    }


def test_what_ships_is_built_in_and_a_copy_of_it_is_not(tmp_path):
    for path in (course()[0].path, EXAMPLE_HOMEWORK):
        assert (is_built_in(path), is_built_in(tmp_path / path.name)) == (True, False)


@each_lesson
def test_a_lesson_has_every_number_that_it_quotes_and_its_solutions_solve_its_tasks(listed):
    lesson = read_lesson(listed.path)
    rehearse(lesson, faults := Faults())
    assert faults.lines == []
    for step in lesson.tasks:
        start, question = step.own, step.task.question
        if isinstance(question, Goal):
            assert not step.judge(start, SavedScene(start.scene, step.view(start))).is_right, step.title
        elif isinstance(question, ChoiceQuestion):
            verdicts = [step.judge(start, str(number + 1)) for number in range(len(question.choices))]
            assert sum(verdict.is_right for verdict in verdicts) == 1, step.title
            assert all(verdict.is_right or verdict.reply for verdict in verdicts), step.title


@each_lesson
def test_a_lesson_is_short_helps_with_every_task_and_ends_with_a_recap(listed):
    lesson = read_lesson(listed.path)
    assert lesson.title == listed.title
    assert lesson.steps[-1].title == "Recap"
    assert len(lesson.steps) <= 8
    for step in lesson.steps:
        assert word_count(step.text) <= 65, step.title
        assert step.layout != "window", step.title
        assert step.source is not None, step.title  # so that a student can jump to it
        if task := step.task:
            assert task.hints, step.title
            assert task.can_be_shown, step.title
            assert task.done, step.title
