from PySide6.QtTest import QTest

from pacgui.files.lessons.course import course
from tests.ui.driver import LEFT


def begin(window, lesson):
    """Open a lesson by its number in the course, or by its path, and return the strip."""
    window.lessons.open(list(course())[lesson - 1] if isinstance(lesson, int) else lesson)
    window.settle()
    return window.lessons.guide.strip


def go_on(window):
    QTest.mouseClick(window.lessons.guide.strip.next, LEFT)
    window.settle()


def try_answer(window, answer):
    window.document.edit("Answer", answer(window.document.scene))
    window.settle()
    return window.lessons.guide.strip.state.text()
