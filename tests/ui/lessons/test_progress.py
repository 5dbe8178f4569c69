"""The way into the course, and coming back to it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

import pacgui
from pacgui.lessons.course import EXAMPLE_HOMEWORK, course
from pacgui.lessons.homework import for_student, grade
from pacgui.lessons.progress import Attempt, progress_path, read_progress, save_progress
from pacgui.lessons.reading import read_lesson
from pacgui.ui import MainWindow
from pacgui.ui.files.dialogs import data_folder
from pacgui.ui.kit import preferences
from pacgui.ui.lessons.keeper import after_writes
from pacgui.view import View
from tests.ui.driver import action, choose_class, click, drag, press
from tests.ui.files.helpers import answer, dialog, message, points, use
from tests.ui.lessons.helpers import begin, go_on, push, type_answer

FIRST = course()[0].path


@pytest.fixture
def launch(qtbot):
    """Open more windows. No earlier one is closed, so the next sees only what a crash would leave."""
    windows = []

    def launch():
        after_writes(lambda: None)
        windows.append(MainWindow())
        windows[-1].show()
        windows[-1].activateWindow()
        windows[-1].settle()
        return windows[-1]

    yield launch
    for each in windows:
        each.hide()
        each.stop_work()
        each.deleteLater()


def contents(window):
    push(window, window.lessons.course_button)
    return dialog(window, "courseContents")


def entries(page):
    return [each.item(row).text() for each in page.lists for row in range(each.count())]


def test_only_the_first_run_is_welcomed_and_the_card_covers_nothing(launch):
    preferences.settings().clear()
    window = launch()
    card = window.findChild(QWidget, "welcomeCard")
    assert card.isVisible()
    assert (
        card.mapTo(window, card.rect().topLeft()).x()
        > window.canvas_card.mapTo(window, window.canvas_card.rect().topRight()).x()
    )
    assert window.summary.headline.text().startswith("1 mistake")
    push(window, card.offer)
    assert (card.isVisible(), window.lessons.lesson.path) == (False, FIRST)
    assert launch().findChild(QWidget, "welcomeCard") is None


def test_ticks_answers_and_scenes_outlast_a_crash(launch):
    card = begin(window := launch(), FIRST, 1)
    push(window, card.task.choices[0])
    push(window, card.task.choices[1])
    window.lessons.guide.jump_to(3)
    click(window, (0.05, 0.05), Qt.MouseButton.RightButton)  # a triangle still fits
    window.settle()
    window.lessons.guide.visit.keeper.flush()
    made = points(window)

    page = contents(window := launch())
    assert "1. Which shape?  (1 of 5 tasks)" in entries(page)
    page.close()
    push(window, window.findChild(QWidget, "returnCard").offer)
    card = window.lessons.guide.card
    assert (card.title.text(), points(window)) == ("One point can refute a class", made)
    assert "still fits" in card.task.reply.text
    window.lessons.guide.jump_to(1)
    window.settle()
    assert card.task.reply.text.startswith("✔")

    push(window, contents(window).start_over)
    answer(window, "startOverPrompt", "Start over")
    assert card.steps.text().startswith("1 of")
    assert "1. Which shape?" in entries(contents(window))


def test_a_finished_lesson_is_ticked_and_continue_goes_to_the_next(window):
    lesson = read_lesson(FIRST)
    path = progress_path(data_folder(), FIRST)
    for step in lesson.tasks:  # each as if from another window
        save_progress(path, lesson, lesson.steps[-1].key, {step.key: Attempt(is_ticked=True)})
    page = contents(window)
    assert "1. Which shape?  ✔" in entries(page)
    push(window, page.go_on)
    assert window.lessons.lesson.path == course()[1].path
    window.activateWindow()  # no window manager does so after a dialog
    window.settle()
    press(window, Qt.Key.Key_PageUp)
    window.settle()
    assert window.lessons.guide.card.title.text() == "Recap"
    press(window, Qt.Key.Key_PageDown)
    window.settle()
    assert window.lessons.lesson.path == course()[1].path


@pytest.mark.parametrize("content", [b"{", b'{"format": 2}'])
def test_progress_that_cannot_be_read_is_kept_and_named(window, content):
    (path := progress_path(data_folder(), FIRST)).parent.mkdir(parents=True)
    path.write_bytes(content)
    begin(window, FIRST)
    [kept] = path.parent.glob("*.old")
    assert kept.read_bytes() == content
    assert kept.name in message(window)
    assert after_writes(lambda: read_progress(path)).place == "A rule you cannot see"


def test_a_lesson_takes_no_setting_from_free_play_and_leaves_none_behind(window):
    document, sizes = window.document, window.sides.sizes()
    own = View(panel="rademacher", enlarged=True, options={"rademacher": {"absolute": True}})
    document.edit("", document.scene.with_class(pacgui.hypothesis_class("polynomial", degree=3)))
    choose_class(window, "circle")
    document.set_view(own)
    for tool in ("Negative points", "Brush"):
        action(window, tool).trigger()
    before = window.canvas.tool, window.canvas.label, window.world.commands.size

    begin(window, FIRST, 5)
    assert (window.canvas.tool.value, window.canvas.label, list(document.view.options)) == ("point", 1, ["canvas"])
    choose_class(window, "polynomial")
    assert document.scene.hypothesis_class.options == {"degree": 2}
    begin(window, course()[2].path)
    use(window, "Close the lesson")

    assert (window.canvas.tool, window.canvas.label, window.world.commands.size) == before
    assert (document.view, window.sides.sizes()) == (own, sizes)
    choose_class(window, "polynomial")
    assert document.scene.hypothesis_class.options == {"degree": 3}


def start_homework(window, name):
    use(window, "An example of homework")
    asking = dialog(window, "studentName")
    for text in (" ", name):
        assert asking.isVisible()
        asking.name.setText(text)
        asking.buttons.accepted.emit()
    window.settle()
    return window.lessons.guide.card


def test_homework_gives_no_verdict_on_answers_and_is_handed_in_after_a_crash(launch, tmp_path):
    card, lesson = start_homework(window := launch(), "A Student"), read_lesson(EXAMPLE_HOMEWORK)
    assert window.document.scene == for_student(lesson, "a student").steps[0].own.scene
    push(window, card.task.help)
    assert card.task.help.isHidden()
    assert type_answer(window, "99").startswith("Saved.")
    assert window.document.view.hides("fit")
    window.lessons.guide.jump_to(3)
    for start, end in zip([0.2, 0.4, 0.6, 0.8], [(0.5, 0.2), (0.2, 0.5), (0.8, 0.5), (0.5, 0.8)], strict=True):
        drag(window, (start, start), end)
    push(window, card.task.check)
    click(window, (0.3, 0.3))  # what met the goal is handed in, whatever comes after
    go_on(window)
    card.task.number.insert("381")  # and Save is not pressed
    go_on(window)

    card = start_homework(window := launch(), "a  student")
    assert card.tally.text().startswith("You have answered 3 of 5 tasks")
    use(window, "Hand in", path := tmp_path / "mine.handin")
    assert "It lacks 2 tasks" in message(window)
    assert grade(lesson, path) == ("a student", (False, None, None, True, True))
    assert start_homework(window, "Another").task.number.text() == ""


def test_homework_that_is_no_number_is_kept_and_is_no_answer_however_the_step_is_left(launch, tmp_path):
    card = start_homework(window := launch(), "A")
    task, guide = card.task, window.lessons.guide
    type_answer(window, "3")
    for leave in ("Next step", "Close the lesson"):
        task.number.insert("?")
        typed = task.number.text()
        use(window, leave)
        assert message(window).startswith(f"Step 1 of the homework is not answered: “{typed}”")
        guide.go_back() if guide.visit else start_homework(window, "A")
        assert (task.number.text(), message(window)) == (typed, "")
        assert task.reply.text.startswith("Not answered. The answer must be a number")
    task.number.insert("+")
    use(window, "Reset the step")
    assert task.number.text() == "3??+"
    task.number.insert("(")
    window.close()

    card = start_homework(window := launch(), "A")
    assert (card.task.number.text(), card.task.reply.text[:13]) == ("3??+(", "Not answered.")
    use(window, "Hand in", path := tmp_path / "mine.handin")
    assert "It lacks 5 tasks" in message(window)
    assert grade(read_lesson(EXAMPLE_HOMEWORK), path).is_right == (None,) * 5
    assert type_answer(window, "4").startswith("Saved.")
    go_on(window)
    assert message(window) == ""
