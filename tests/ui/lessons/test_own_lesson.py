"""A lecturer's own lesson, in the window."""

import json
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from pacgui.files.scene_file import SavedScene, encode_scene
from pacgui.lessons.format_1 import LABELS, migrated
from pacgui.ui.kit.parts import Parts
from pacgui.view import ALL_ANSWERS, View
from tests.ui.driver import drag, press
from tests.ui.files.helpers import dialog, message, use
from tests.ui.lessons.helpers import begin, go_on, written

RELEASED = Path(__file__).parents[2] / "lessons" / "format-1"
EXAMPLE = """
title = "Circles"

[[step]]
title = "Three points"
scene = { points = [[0.2, 0.5, 1], [0.5, 0.5, -1], [0.8, 0.5, 1]], class = "circle" }
panel = "shattering"
show = ["headline", "gallery"]
text = 'Circles give these points {labelings} of the $2^m$ labelings.'
do = "Drag a point until circles shatter all three."
task = { require = ["m = 3", "shattered"], may_change = ["points"], done = 'It was {labelings}.' }

[[step]]
title = "A world"
scene = { world = "circle", class = "circle", m = 10, epsilon = 0.05 }
panel = "bounds"
show = ["bound=vc-realizable"]
text = "On {m} points, ERM has true risk {true-risk}."
do = "Draw more points, until the true risk is at most ε."
task = { require = ["true-risk <= epsilon"], may_change = ["m", "seed"] }
"""


def test_a_lesson_of_format_1_opens_and_can_be_done(window, tmp_path):
    use(window, "Open a lesson", written(tmp_path, EXAMPLE))
    card, exercise = window.lessons.guide.card, window.lessons.guide.exercise
    assert "Circles give these points 7 of" in card.text.text  # all but + − +
    assert window.workspaces.tabs.isVisible()
    drag(window, (0.5, 0.5), (0.5, 0.8))
    window.settle()
    assert card.task.reply.text == "✔ That’s it. It was 7."

    go_on(window)
    assert exercise.is_open
    assert not card.next.isEnabled()
    window.document.edit("Draw", window.document.scene.drawn(200))
    window.settle()
    assert not exercise.is_open

    begin(window, written(tmp_path, EXAMPLE.replace("m = 10", "m = 12")))
    assert "On 12 points" in card.text.text
    assert (message(window), len(window.document.scene.sample), exercise.is_open) == ("", 12, True)


def test_answers_that_the_lecturer_has_hidden_outlast_a_step(window):
    begin(window, RELEASED / "released-shattering.toml")
    press(window, Qt.Key.Key_R)
    go_on(window)
    assert window.document.view.hidden_answers == ALL_ANSWERS
    press(window, Qt.Key.Key_R)
    use(window, "Previous step")
    assert window.document.view.hidden_answers == ()


def test_a_damaged_lesson_gets_a_message_and_changes_nothing(window, tmp_path):
    card = begin(window, RELEASED / "released-shattering.toml")
    before = window.document.scene, window.document.history, window.windowTitle(), card.text.text
    for good, bad, cause in (
        ("[[step]]", "[[step]", "mine.toml: it is not TOML"),
        ("{true-risk}", "{risk}", """step 2 ("A world"): there is no quantity 'risk'"""),
        ("{labelings}", "{gap}", "its scene has no {gap}"),
        ("2^m", "2^", "$2^$ cannot be typeset"),
        ('"bounds"', '"bonds"', "there is no panel 'bonds'"),
        ("m = 10", "m = 10_000_000_000", "at most 200,000 points"),
    ):
        begin(window, written(tmp_path, EXAMPLE.replace(good, bad)))
        assert cause in message(window)
        assert (window.document.scene, window.document.history, window.windowTitle(), card.text.text) == before
    begin(window, tmp_path / "gone.toml")
    assert message(window).startswith("Cannot open gone.toml")


def test_a_name_that_the_panel_lacks_is_reported_and_passed_over(window, tmp_path):
    for wrong, cause in (("galery", "the parts of shattering are"), ("points=99", "<= 16"), ("k=1", "page, filter")):
        card = begin(window, written(tmp_path, EXAMPLE.replace('"headline"', f'"{wrong}"')))
        assert f"“shattering.{wrong}” cannot be shown" in message(window)
        assert cause in message(window)
        assert card.isVisible()
        assert (window.document.view.parts, window.document.view.options) == ({"shattering": ("gallery",)}, {})


def test_faults_of_every_kind_are_listed_together(window, tmp_path):
    text = EXAMPLE.replace("2^m", "2^").replace("gallery", "galery").replace("{labelings}", "{gap}")
    begin(window, written(tmp_path, text.replace('"bounds"', '"bonds"').replace("{m}", r"$\\foo$")))
    listed = dialog(window, "lessonFaults").findChild(QPlainTextEdit).toPlainText()
    assert all(cause in listed for cause in ("$2^$", "galery", "{gap}", "bonds", r"\foo"))
    assert "first of 5 faults" in message(window)
    begin(window, written(tmp_path, EXAMPLE))
    assert dialog(window, "lessonFaults") is None


def test_every_released_label_names_what_the_window_has(window, tmp_path):
    steps = "".join(
        f"[[step]]\ntitle = 'A'\ntext = 'B'\npanel = '{panel}'\nshow = {json.dumps(list(labels), ensure_ascii=False)}\n"
        for panel, labels in LABELS.items()
    )
    begin(window, written(tmp_path, "title = 'All'\n" + steps))
    assert message(window) == ""
    assert window.document.scene.guess is not None  # Your own hypothesis
    for parts in window.findChildren(Parts):  # no part's name is taken for a label
        assert all(migrated(parts.owner, part.name) == (part.name,) for part in parts)


def test_a_released_lesson_opens_the_row_that_it_speaks_of(window):
    begin(window, RELEASED / "released-rademacher.toml", 3)
    assert message(window) == ""
    rows = window.workspaces.reveal("bounds").list.rows
    assert rows["rademacher"].isChecked()
    assert not rows["rademacher"].visibleRegion().isEmpty()


def test_a_scene_files_view_holds_for_its_step_only(window, tmp_path):
    view = View(hidden_answers=("fit",), locked=("class",), options={"canvas": {"letters": True}})
    (tmp_path / "quiz.pacgui").write_bytes(encode_scene(SavedScene(window.document.scene, view)))
    step = "\n[[step]]\ntitle = 'A'\ntext = 'B'\n"
    begin(window, written(tmp_path, f"title = 'T'{step}scene.file = 'quiz.pacgui'{step}show = ['world.more=true']"))
    assert window.document.view == view
    go_on(window)
    assert window.document.view == View(options={"world": {"more": True}})


def test_a_lecturers_text_is_typeset_in_paragraphs(window, tmp_path):
    text = "Let:\n- $\\widehat{\\mathfrak{R}}_S$\n- $\\operatorname{VCdim}$\n\nThen $$\\arg\\min_h \\sin h$$"
    card = begin(window, written(tmp_path, f"title = 'T'\n[[step]]\ntitle = 'A'\ntext = '''{text}'''"))
    assert [line[:4] for line in card.text.text.splitlines()] == ["Let:", "• \\w", "• \\o", "Then", "\\dis"]
    assert card.formulas.untypeset == []


def test_markup_stays_text(window, tmp_path):
    markup = "<h1>big</h1> &amp; <img src='x.png'>"
    card = begin(window, written(tmp_path, f'title = "{markup}"\n[[step]]\ntitle = "{markup}"\ntext = "{markup}"'))
    assert card.text.text == card.title.text() == markup
    assert markup in window.windowTitle()
    for line in (card.title, card.lesson_title):
        assert line.textFormat() == Qt.TextFormat.PlainText
