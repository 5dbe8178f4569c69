"""What `show` means, in stable names and in the labels of the first release."""

import math
from pathlib import Path

import pytest

from pacgui.lessons.format_1 import migrated
from pacgui.lessons.prose import texts_of
from pacgui.lessons.reading import read_lesson
from pacgui.lessons.showing import parse_setting, window_view
from pacgui.view import View


@pytest.mark.parametrize(
    ("panel", "words", "d", "expected"),
    [
        ("shattering", "Why", 3, "page=lower-bound"),
        ("shattering", "Why d ≥ 3", 3, "page=lower-bound"),
        ("shattering", "d < 4", 3, "page=upper-bound"),
        ("shattering", "4", 3, "page=upper-bound"),
        ("shattering", "4", 4, "page=lower-bound"),
        ("shattering", "d = ∞", math.inf, "page=lower-bound"),
        ("shattering", "Realizable (14", 3, "filter=possible"),
        ("hypothesis-space", "Color by true", 3, "color=true"),
        ("bounds", "vc", 3, "bound=vc"),
        ("bounds", "Four", 3, "bound=rectangle-strips"),
        ("bounds", "Show 12 more", 3, "more=true"),
        ("trials", "risk", 3, "measure=auto"),
        ("trials", "excess", 3, "measure=excess"),
        ("trials", "Break ties", 3, "worst=true"),
        ("rademacher", "10", 3, "draws=10000"),
        ("srm", "Polynomials in x", 3, "family=polynomial-1d"),
        ("srm", "Polynomials in x and", 3, "family=polynomial"),
    ],
)
def test_a_released_label_is_matched_as_it_was(panel, words, d, expected):
    assert migrated(panel, words, d)[0] == expected


def test_a_released_lesson_has_its_tabs():
    shown, pages = None, []
    for step in read_lesson(Path(__file__).parent / "format-1" / "released-shattering.toml").steps:
        view = step.view(shown := step.start(shown))
        assert (view.panel, view.enlarged, view.parts) == ("shattering", True, {})
        pages.append(view.options["shattering"]["page"])
    assert pages == ["gallery", "gallery", "gallery", "upper-bound", "gallery"]


def test_stable_names_give_parts_and_typed_options():
    entries = "losses", "place = 0.5", "fit=0-1", "headline", "canvas.letters=true", "world.risk", "canvas.subject=fit"
    settings = [parse_setting("surrogates", entry) for entry in entries]
    assert window_view(View(), "surrogates", settings) == View(
        panel="surrogates",
        subject="fit",
        parts={"surrogates": ("losses", "headline"), "world": ("risk",)},
        options={"surrogates": {"place": 0.5, "fit": "0-1"}, "canvas": {"letters": True}},
    )


def step_of(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return read_lesson(tmp_path / "mine.toml").steps[-1]


def test_a_step_of_format_1_keeps_its_numbers_its_freedom_and_its_class_for_labels(tmp_path):
    first = "title = 'T'\n[[step]]\ntitle = 'A'\ntext = '{m} $x^{m}$'\nscene.example = 'diamond'\n"
    step = step_of(tmp_path, first)
    assert (texts_of("quantity", step.text), texts_of("formula", step.text)) == (["start:m"], ["x^{m}"])
    assert step.view(step.own).locked == ()
    second = "[[step]]\ntitle = 'B'\ntext = 'C'\ndo = 'D'\npanel = 'shattering'\nshow = ['4']\n"
    task = step_of(tmp_path, first + second + "task = { require = ['m = 5'], may_change = ['points'] }")
    view = task.view(task.start(step.own))
    assert view.options == {"shattering": {"page": "lower-bound"}}  # rectangles have d = 4
    assert "class" in view.locked
    assert not {"points", "labels", "m"} & set(view.locked)


@pytest.mark.parametrize(
    ("keys", "parts", "canvas_alone"),
    [
        ("", {"canvas": ("plot", "caption"), "world": (), "bar": ()}, True),
        (
            "may_change = ['seed', 'm', 'class', 'points']\nshow = ['world.risk', 'canvas.plot']",
            {"canvas": ("plot", "tools"), "world": ("risk", "controls"), "bar": ("class",)},
            True,
        ),
        (
            "panel = 'srm'\nlayout = 'panel'\nshow = ['risks']",
            {"canvas": (), "world": (), "bar": (), "srm": ("risks",)},
            False,
        ),
    ],
)
def test_a_step_shows_what_it_names_and_the_controls_for_what_may_change(tmp_path, keys, parts, canvas_alone):
    step = step_of(tmp_path, f"format = 2\ntitle = 'T'\n[[step]]\ntitle = 'A'\nscene.example = 'xor'\n{keys}")
    view = step.view(step.own)
    assert (view.parts, view.canvas_alone, view.has_tabs) == (parts, canvas_alone, False)
    assert "epsilon" in view.locked
