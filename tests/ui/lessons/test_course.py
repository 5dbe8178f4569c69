"""The whole course, taken in the real window."""

from PySide6.QtWidgets import QAbstractButton, QLabel, QTabBar

from pacgui.files.lessons.course import course
from pacgui.files.lessons.prose import texts_of
from tests.ui.files.helpers import message
from tests.ui.lessons.answers import ANSWERS
from tests.ui.lessons.helpers import begin, go_on, try_answer


def names_on_screen(window):
    def shown(kind):
        return [each for each in window.findChildren(kind) if each.isVisible()]

    names = [each.text() for each in shown(QAbstractButton) + shown(QLabel)]
    names += [each.accessibleName() for each in shown(QAbstractButton)]
    return {*names, *(tabs.tabText(index) for tabs in shown(QTabBar) for index in range(tabs.count()))}


def check_arrival(window, step, strip):
    assert message(window) == ""
    assert [panel.name for panel in window.workspaces.panels if panel.isVisible()] == [step.panel]
    assert strip.passage.untypeset == []
    assert "…" not in strip.passage.text
    assert strip.page.verticalScrollBar().maximum() == 0
    assert set(texts_of("term", step.do)) <= names_on_screen(window)  # bold in an instruction names a control


def check_task(window, strip, wrong, reason, right):
    assert strip.state.text().startswith("○ Not yet")
    height = strip.height()
    refusal = try_answer(window, wrong)
    assert refusal.startswith("○ Not yet")
    assert reason in refusal
    window.document.history.undo()
    assert try_answer(window, right) == "✔ Done"
    assert "That’s it." in strip.passage.text
    assert strip.height() == height


def test_every_step_shows_and_every_task_tells_wrong_from_right(window):
    strip, guide, seen, tasks = begin(window, 1), window.lessons.guide, [], []
    while not seen or strip.next.isEnabled():
        if seen:
            go_on(window)
        seen.append(place := (list(course()).index(guide.visit.lesson.path) + 1, guide.visit.index + 1))
        print("lesson {}, step {}".format(*place))  # shown on a failure
        assert seen.count(place) == 1
        check_arrival(window, guide.visit.step, strip)
        if guide.visit.step.task:
            check_task(window, strip, *ANSWERS[place])
            tasks.append(place)
    assert tasks == list(ANSWERS)
    assert len(seen) == sum(path.read_text("utf-8").count("[[step]]") for path in course())
