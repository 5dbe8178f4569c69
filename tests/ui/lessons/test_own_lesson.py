"""A lecturer's own lesson, in the window."""

import re
from pathlib import Path

from PySide6.QtCore import Qt

from pacgui.ui.panels.space.options import Options
from tests.ui.driver import drag
from tests.ui.files.helpers import message, use
from tests.ui.lessons.helpers import begin, go_on

MANUAL = Path(__file__).parents[3] / "docs" / "writing-a-lesson.md"
[EXAMPLE] = re.findall(r"^```toml\n(.*?)^```", MANUAL.read_text("utf-8"), flags=re.M | re.S)


def written(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return tmp_path / "mine.toml"


def test_the_manuals_example_opens_and_can_be_done(window, tmp_path):
    use(window, "Open a lesson", written(tmp_path, EXAMPLE))
    strip = window.lessons.guide.strip
    assert "Circles give these points 7." in strip.passage.text  # all but + − +
    assert strip.state.text() == "○ Not yet. The points are not shattered."
    drag(window, (0.5, 0.5), (0.5, 0.8))
    window.settle()
    assert strip.state.text() == "✔ Done"
    assert "7†" in strip.passage.text
    assert strip.footnote.isVisible()

    go_on(window)
    assert not strip.verdict.is_met
    assert not strip.next.isEnabled()
    window.document.edit("Draw", window.document.scene.drawn(200))
    window.settle()
    assert strip.verdict.is_met

    begin(window, written(tmp_path, EXAMPLE.replace("m = 10", "m = 12")))
    assert "On 12 points" in strip.passage.text
    assert message(window) == ""


def test_a_damaged_lesson_gets_a_message_and_changes_nothing(window, tmp_path):
    strip = begin(window, 11)
    before = window.document.scene, window.document.history, window.windowTitle(), strip.passage.text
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
        assert (window.document.scene, window.document.history, window.windowTitle(), strip.passage.text) == before
    begin(window, tmp_path / "gone.toml")
    assert message(window).startswith("Cannot open gone.toml")


def test_a_control_that_the_panel_lacks_is_named(window, tmp_path):
    begin(window, written(tmp_path, EXAMPLE.replace("Labelings", "Labellings")))
    assert "“Labellings”" in message(window)


def test_a_step_may_tick_an_item_of_the_panels_menu(window, tmp_path):
    begin(window, written(tmp_path, EXAMPLE.replace("shattering", "hypothesis-space").replace("Labelings", "Slice in")))
    assert window.findChild(Options).prefers_slice
    use(window, "Close the lesson")
    assert not window.findChild(Options).prefers_slice


def test_markup_stays_text(window, tmp_path):
    markup = "<h1>big</h1> &amp; <img src='x.png'>"
    strip = begin(window, written(tmp_path, f'title = "{markup}"\n[[step]]\ntitle = "{markup}"\ntext = "{markup}"'))
    assert strip.passage.text == strip.title.text() == markup
    assert markup in window.windowTitle()
    for line in (strip.title, strip.lesson_title):
        assert line.textFormat() == Qt.TextFormat.PlainText
        assert "&lt;h1&gt;" in line.toolTip()
