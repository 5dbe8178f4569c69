"""Predict, then see: what a student can and cannot get out of the card."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pacgui.lessons.course import FOLDER
from pacgui.ui.kit.theme import theme
from pacgui.view import ALL_ANSWERS
from tests.ui.driver import LEFT, action, click, drag, pixel, press
from tests.ui.files.helpers import message, points, use
from tests.ui.lessons.helpers import begin, flaws, go_on, names_on_screen, push, show_me, type_answer, written

MANUAL = Path(__file__).parents[3] / "docs" / "writing-a-lesson.md"
[EXAMPLE] = re.findall(r"^```toml\n(.*?)^```", MANUAL.read_text("utf-8"), flags=re.M | re.S)
GUESSING = """
format = 2
title = "T"
[[step]]
title = "Guess"
scene = { world = "circle", class = "circle", m = 30, guess = true }
may_change = ["seed"]
why = "Because."
do = "Press **Check**."
task = { require = ["your-risk < 0.9"], check = true, hide = ["world"], done = "It is {your-risk}." }
"""


@pytest.fixture
def example(tmp_path):
    return written(tmp_path, EXAMPLE)


def test_no_key_button_or_reply_gives_the_answer_away(window, example):
    card, document = begin(window, example), window.document
    assert flaws(window) == []
    for key in (Qt.Key.Key_R, Qt.Key.Key_U):
        press(window, key)
    document.change_view(hidden_answers=(), revealed=ALL_ANSWERS)
    click(window, (0.5, 0.9))
    assert len(points(window)) == 3
    assert type_answer(window, "8") == "Not yet. Try the labels on the canvas."
    assert type_answer(window, "6") == "Not yet. Have another try."
    assert "must be a number" in type_answer(window, "few")
    assert all(document.view.hides(answer) for answer in ("fit", "verdicts", "counts"))
    assert not [name for name in names_on_screen(window) if "7" in name or "Press" in name]

    assert type_answer(window, "7") == "✔ That’s it. Only + − + is impossible."  # all but + − +
    assert document.view.hidden_answers == ()
    assert [name for name in names_on_screen(window) if name.startswith("7 of 8")]

    use(window, "Reset the step")
    assert document.view.hides("counts")
    assert (card.task.number.text(), window.lessons.guide.exercise.attempt.is_ticked) == ("", True)
    use(window, "Close the lesson")
    assert (document.view.hidden_answers, action(window, "Hide the answers").isEnabled()) == ((), True)


def test_hints_end_in_show_me_which_earns_no_tick(window, example):
    task = begin(window, example).task
    assert task.help.text() == "Hint"
    push(window, task.help)
    assert task.hint.text.startswith("Hint: A circle")
    assert task.help.text() == "Show me"
    push(window, task.help)
    assert (task.number.text(), task.reply.text) == ("7", "Here it is. Only + − + is impossible.")
    window.lessons.guide.jump_to(2)
    assert window.lessons.guide.card.tally.text().startswith("You have solved 0 of 3 tasks. Still open: steps 1, 2, 3.")


def test_a_goal_is_met_on_release_and_stays_met_while_the_text_follows_the_scene(window, example):
    card, viewport = begin(window, example, 1), window.canvas.viewport()
    exercise = window.lessons.guide.exercise
    assert "Circles give these points 7." in card.text.text
    assert card.task.reply.text == ""
    assert card.task.help.isHidden()  # with no hints, a try comes first
    QTest.mousePress(viewport, LEFT, pos=pixel(window, (0.5, 0.5)))
    for y in (0.55, 0.6):
        QTest.mouseMove(viewport, pixel(window, (0.5, y)))
    window.settle()
    assert "Circles give these points 8." in card.text.text
    assert exercise.is_open
    QTest.mouseRelease(viewport, LEFT, pos=pixel(window, (0.5, 0.6)))
    QTest.qWait(120)
    window.settle()
    assert not exercise.is_open
    window.document.history.undo()
    window.settle()
    assert "Circles give these points 7." in card.text.text
    assert card.task.reply.text.startswith("✔ That’s it.")


def test_a_choice_gets_its_reply_and_the_right_one_shows_what_was_predicted(window, example):
    card = begin(window, example, 2)
    right, wrong = card.task.choices
    place = window.canvas.geometry()
    push(window, wrong)
    assert (card.task.reply.text, wrong.color) == ("Not yet. More points rule out more circles.", "mistake")
    assert len(points(window)) == 10
    push(window, right)
    assert len(points(window)) == 200
    before, after = map(float, re.findall(r"\d\.\d+", card.task.reply.text))
    assert before > after
    assert not window.lessons.guide.exercise.attempt.is_ticked  # no other choice was left
    assert "m" in window.document.view.locked
    assert window.canvas.geometry() == place


def test_a_hidden_world_stays_hidden_until_check_is_pressed(window, tmp_path):
    card, guide = begin(window, written(tmp_path, GUESSING)), window.lessons.guide
    guide.highlights.follow()
    assert [ring.control.text() for ring in guide.highlights.rings if ring.isVisible()] == ["Fresh"]
    assert {"Fresh", "Draw", "World"} & names_on_screen(window) == {"Fresh"}
    assert card.why.isHidden()
    press(window, Qt.Key.Key_W)
    assert (window.document.scene.hidden, message(window)) == (True, "The world stays hidden until you have answered.")
    use(window, "Draw a fresh sample")
    assert guide.exercise.is_open
    push(window, card.task.check)
    assert not window.document.scene.hidden
    assert re.fullmatch(r"✔ That’s it. It is 0\.\d+\.", card.task.reply.text)
    assert guide.highlights.rings == []
    push(window, card.why)
    assert card.reason.text == "Because."


def test_stray_keys_and_drags_do_what_a_student_means(window, example, tmp_path):
    card = begin(window, example)
    view = window.document.view
    window.canvas.setFocus()
    for key in (Qt.Key.Key_Period, Qt.Key.Key_C, Qt.Key.Key_7):
        press(window, key)
    assert (window.document.view, card.task.number.text(), card.task.number.hasFocus()) == (view, "7", True)
    begin(window, written(tmp_path, GUESSING, "guess.toml"))
    guess = window.document.scene.guess
    inside = float(guess.x) + 0.5 * float(guess.radius_squared) ** 0.5, float(guess.y)
    drag(window, inside, (inside[0], inside[1] + 0.1))
    assert float(window.document.scene.guess.y - guess.y) == pytest.approx(0.1, abs=0.01)
    assert message(window) == ""


def test_on_a_projector_the_card_leaves_both_pictures_their_width(projected, example):
    card = begin(projected, example)
    assert (card.is_beside, flaws(projected)) == (False, [])
    height = projected.canvas.height()
    type_answer(projected, "8")
    assert projected.canvas.height() == height
    go_on(projected)
    drag(projected, (0.5, 0.5), (0.5, 0.6))
    go_on(projected)
    assert (card.is_beside, flaws(projected)) == (True, [])  # there is no panel
    use(projected, "Show the explanation")
    assert (card.text.isVisible(), card.task.question.isVisible()) == (False, True)


@pytest.mark.parametrize(("lesson", "index"), [("vc-dimension", 0), ("hoeffding-proof", 2)])
def test_on_a_projector_long_replies_shrink_to_fit_and_move_no_picture(projected, lesson, index):
    card = begin(projected, FOLDER / f"{lesson}.toml", index)
    place, zooms = card.geometry(), []
    for reply in (lambda: projected.lessons.guide.exercise.answer("4"), lambda: show_me(projected)):
        reply()
        projected.settle()
        assert card.task.reply.text
        assert (flaws(projected), card.geometry()) == ([], place)
        zooms.append(card.task.reply.zoom)
    assert min(zooms) < 1
    projected.lessons.guide.jump_to(1)  # a short step
    projected.settle()
    assert card.text.zoom == 1
    projected.presentation.end()
    assert card.next.font().pixelSize() == theme().font().pixelSize()
