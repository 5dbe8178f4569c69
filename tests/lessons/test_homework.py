"""Grading trusts nothing in a hand-in but its name, its answers and its scenes."""

import csv
import io
import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.cli import main
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.course import EXAMPLE_HOMEWORK
from pacgui.lessons.faults import Faults
from pacgui.lessons.homework import encode_hand_in, for_student, grade
from pacgui.lessons.reading import read_lesson
from pacgui.lessons.rehearsal import rehearse

LESSON = read_lesson(EXAMPLE_HOMEWORK)
DIAMOND = Sample([(0.5, 0.1), (0.9, 0.5), (0.5, 0.9), (0.1, 0.5)], [1] * 4)


def fewest_mistakes_of_half_planes(sample):
    """Some best line passes through two points, which can then be put on either side."""
    points, positive = sample.points, sample.positive
    counts = [min(positive.sum(), (~positive).sum())]
    for i, j in combinations(range(len(points)), 2):
        side = (points - points[i]) @ ((points[j] - points[i])[::-1] * (1, -1))
        wrong = np.delete((side > 0) != positive, [i, j])
        counts += [wrong.sum(), (~wrong).sum()]
    return min(counts)


def right_responses(student):
    count, circle, rectangle, shatter, size = for_student(LESSON, student).tasks
    scene, sample = circle.own.scene, rectangle.own.scene.sample
    low, high = sample.points[sample.positive].min(axis=0), sample.points[sample.positive].max(axis=0)
    is_inside = np.all((low <= sample.points) & (sample.points <= high), axis=1)
    return {
        count.key: str(fewest_mistakes_of_half_planes(count.own.scene.sample)),
        circle.key: SavedScene(replace(scene, guess=scene.fit().hypothesis)),
        rectangle.key: "1" if np.array_equal(is_inside, sample.positive) else "2",
        shatter.key: SavedScene(shatter.own.scene.with_sample(DIAMOND)),
        size.key: "381",  # ln(100 / 0.05) / 0.02 = 380.05
    }


def handed_in(path, student, responses):
    path.write_bytes(encode_hand_in(LESSON, student, responses))
    return path


def graded(capsys, *files):
    status = main(["grade", str(EXAMPLE_HOMEWORK), *map(str, files)])
    out, errors = capsys.readouterr()
    return status, list(csv.DictReader(io.StringIO(out))), errors


def test_the_example_has_no_fault():
    rehearse(LESSON, faults := Faults())
    assert faults.lines == []


def test_draws_go_by_the_name_however_it_is_typed():
    def samples(student):
        return [step.own.scene.sample for step in for_student(LESSON, student).tasks]

    assert samples("Zoë  Student ") == samples("zoe\N{COMBINING DIAERESIS} STUDENT")
    assert [a == b for a, b in zip(samples("A"), samples("B"), strict=True)] == [False, False, False, True, False]


@pytest.mark.parametrize("student", ["A", "B", "C"])
def test_right_work_gets_every_mark_and_no_work_none(tmp_path, student):
    assert grade(LESSON, handed_in(tmp_path / "a", student, right_responses(student))) == (student, (True,) * 5)
    assert grade(LESSON, handed_in(tmp_path / "b", student, {})) == (student, (None,) * 5)


def test_copied_scenes_unlocked_changes_and_stored_verdicts_earn_nothing(tmp_path):
    _, circle, _, shatter, size = (step.key for step in LESSON.tasks)
    square = Sample([(0, 0), (0, 1), (1, 0), (1, 1)], [1] * 4)
    other_class = LESSON.tasks[3].own.scene.with_sample(square).with_class(hypothesis_class("convex"))
    responses = {circle: right_responses("A")[circle], shatter: SavedScene(other_class), size: "lots"}
    fields = json.loads(encode_hand_in(LESSON, "B", responses))
    for each in (fields, *fields["responses"].values()):
        each.update(score=5, is_right=True, outcome="solved")
    (path := tmp_path / "b").write_text(json.dumps(fields))
    assert grade(LESSON, path).is_right == (None, False, None, False, False)


def test_bad_files_are_named_and_the_rest_are_graded(tmp_path, capsys):
    good = handed_in(tmp_path / "good.handin", "A", right_responses("A")).read_bytes()
    bad = {
        "cut": (good[:200], "damaged"),
        "empty": (b"", "damaged"),
        "binary": (bytes(range(256)), "damaged"),
        "deep": (b'{"kind": "pacgui hand-in", "format": 1, "x": ' + b"[" * 100_000, "damaged"),
        "foreign": (good.replace(b"Homework:", b"Other:"), "it is for the lesson 'Other:"),
        "renamed": (good.replace(b"Be the learner", b"Be it"), "which this lesson lacks"),
        "newer": (good.replace(b'"format":1', b'"format":9'), "format 9"),
        "nameless": (good.replace(b'"student":"A"', b'"student":" "'), "name has 1 to 100"),
        "scene": (good.replace(b'"points"', b'"pints"'), "not a scene file"),
    }
    for name, (data, _) in bad.items():
        (tmp_path / f"{name}.handin").write_bytes(data)
    (tmp_path / "notepad.handin.txt").write_bytes(b"\xef\xbb\xbf" + good)
    status, rows, errors = graded(capsys, tmp_path, tmp_path / "gone")
    assert (status, [(row["student"], row["score"], row["tasks"]) for row in rows]) == (1, [("A", "5", "5")] * 2)
    for name, (_, cause) in {**bad, "gone": (b"", "No such file"), "notepad": (b"", "the same student")}.items():
        assert any(name in line and cause in line for line in errors.splitlines()), name


def test_names_stay_text(tmp_path, capsys):
    names = ["=1+1", "@SUM(A1)", "-2", "007", "3-4", "1e5", 'Ünal, "Z"']
    files = [handed_in(tmp_path / f"{place}.handin", name, {}) for place, name in enumerate(names)]
    status, rows, errors = graded(capsys, *files)
    assert (status, errors) == (0, "")
    assert [row["student"] for row in rows] == [f"'{name}" for name in names[:-1]] + names[-1:]
    assert graded(capsys, *files, "-o", tmp_path / "grades.csv") == (0, [], "")
    assert list(csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())) == rows
