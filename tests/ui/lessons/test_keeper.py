"""Progress reaches the disk, though the disk is slow or fails for a while."""

import threading

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from pacgui.lessons.course import course
from pacgui.lessons.progress import Attempt, Progress, read_progress
from pacgui.lessons.reading import read_lesson
from pacgui.ui.lessons import keeper as keeper_module
from pacgui.ui.lessons.keeper import Keeper, after_writes

LESSON = read_lesson(course()[0].path)
FIRST, SECOND = LESSON.tasks[:2]


@pytest.fixture
def keeper(qapp, tmp_path):
    parent = QObject()
    yield Keeper(parent, tmp_path / "folder" / "progress.json", LESSON, Progress())
    del parent


def answers(path):
    return [attempt.answer for attempt in after_writes(lambda: read_progress(path)).attempts.values()]


def test_a_write_that_was_already_queued_makes_up_for_one_that_failed(keeper):
    disk, disk_is_back = keeper_module._DISK, threading.Event()
    keeper.path.parent.touch()  # no folder can be made there
    disk.submit(disk_is_back.wait, 30)
    keeper.keep(FIRST, Attempt(answer="1"))
    disk.submit(keeper.path.parent.unlink)
    keeper.keep(SECOND, Attempt(answer="2"))
    disk_is_back.set()
    assert answers(keeper.path) == ["1", "2"]


def test_failures_are_reported_once_and_leaving_tries_again(keeper, qapp):
    keeper.failed.connect((reports := []).append)
    keeper.path.parent.touch()
    keeper.keep(FIRST, Attempt(answer="1"))
    keeper.keep(SECOND, Attempt(answer="2"))
    after_writes(keeper.path.parent.unlink)
    qapp.processEvents()
    assert [report[:29] for report in reports] == ["Your progress cannot be saved"]
    keeper.flush()
    assert answers(keeper.path) == ["1", "2"]


def test_writes_go_on_when_the_window_is_gone(keeper):
    keeper_module._DISK.submit((disk_is_back := threading.Event()).wait, 30)
    keeper.keep(FIRST, Attempt(answer="1"), is_in_drag=True)
    keeper.flush()
    delete(keeper.parent())
    disk_is_back.set()
    assert answers(keeper.path) == ["1"]
