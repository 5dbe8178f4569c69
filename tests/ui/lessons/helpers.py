from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar

from pacgui.lessons.prose import texts_of
from tests.ui.driver import LEFT
from tests.ui.files.helpers import message
from tests.ui.inspection import scrolling


def written(tmp_path, text, name="mine.toml"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def begin(window, path, place=None):
    """Open a lesson, and return its card if it opens."""
    window.lessons.open(path, place)
    window.settle()
    return getattr(window.lessons.opener.guide, "card", None)


def push(window, control):
    assert control.isVisible()
    QTest.mouseClick(control, LEFT)
    window.settle()


def go_on(window):
    push(window, window.lessons.guide.card.next)


def type_answer(window, text):
    task = window.lessons.guide.card.task
    task.number.selectAll()
    QTest.keyClicks(task.number, text)
    push(window, task.check)
    return task.reply.text


def show_me(window):
    """Read every hint, and ask for the solution."""
    exercise = window.lessons.guide.exercise
    while exercise.help_offered == "Hint":
        exercise.ask_for_help()
    exercise.ask_for_help()
    window.settle()


def names_on_screen(window):
    def shown(kind):
        return [each for each in window.findChildren(kind) if not each.visibleRegion().isEmpty()]

    names = [each.text() for each in shown(QAbstractButton) + shown(QLabel)]
    names += [each.accessibleName() for each in shown(QAbstractButton) + shown(QComboBox)]
    return {*names, *(tabs.tabText(index) for tabs in shown(QTabBar) for index in range(tabs.count()))}


def flaws(window):
    """Return what is wrong with the step on screen."""
    guide = window.lessons.guide
    card, step = guide.card, guide.visit.step
    found = [f"the message “{message(window)}”"] * bool(message(window))
    found += [f"the formula {latex}" for latex in card.formulas.untypeset]
    found += [f"scrolling in {each}" for each in scrolling(window) if not each.startswith("Gallery")]
    found += ["a missing number"] * bool(set(texts_of("quantity", *step.proses)) - set(guide.exercise.values))
    if guide.exercise.is_open:
        guide.highlights.follow()
        found += ["a highlight out of sight"] * (
            sum(ring.isVisible() for ring in guide.highlights.rings) < len(step.highlights)
        )
        # Bold in an instruction names a control.
        found += [f"no control “{name}”" for name in set(texts_of("term", step.do)) - names_on_screen(window)]
    return found
