"""A deck is built, changed and shown without writing TOML."""

import shutil
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtTest import QTest

import pacgui
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.deck import Deck, encode_deck, read_deck, step_showing
from pacgui.lessons.reading import read_lesson
from pacgui.ui.files.views import view_of
from pacgui.ui.lessons.deck_file import drafts
from tests.ui.driver import LEFT, choose_class, click
from tests.ui.files.helpers import choose_path, dialog, message, use
from tests.ui.lessons.helpers import begin, go_on, push

RELEASED = Path(__file__).parents[2] / "lessons" / "format-1" / "released-shattering.toml"


def on_screen(window):
    return window.document.scene, view_of(window)


def titles(path):
    return [step.title for step in read_lesson(path).steps]


def test_views_become_steps_that_are_reordered_saved_and_shown_as_they_were(window, tmp_path):
    use(window, "Add this view as a step")
    first, editor = on_screen(window), dialog(window, "deckEditor")
    choose_class(window, "triangle")
    window.workspaces.reveal("shattering").parts.choose("growth")
    window.document.change_view(hidden_answers=("dimension",), locked=("class",))
    use(window, "Add this view as a step")
    second = on_screen(window)
    QTest.keyClicks(editor.text, "Costs $5 {really}")
    editor.list.model().moveRow(QModelIndex(), 1, QModelIndex(), 0)
    window.settle()
    [draft] = drafts()
    assert titles(draft) == ["Growth function", "Circles"]
    push(window, editor.remove)
    push(window, editor.undo)
    push(window, editor.save)
    choose_path(window, path := tmp_path / "talk.toml")
    assert (drafts(), list(tmp_path.iterdir())) == ([], [path])
    prepared = path.read_bytes()

    QTest.mouseClick(editor.list.viewport(), LEFT, pos=editor.list.visualItemRect(editor.list.item(0)).center())
    window.settle()
    card = window.lessons.guide.card
    assert (on_screen(window), card.text.text, message(window)) == (second, "Costs $5 {really}", "")
    go_on(window)
    assert on_screen(window) == first
    assert card.height() < 60  # with no text, it is one line
    click(window, (0.1, 0.9))
    use(window, "Add this view as a step")
    assert path.read_bytes() == prepared
    assert titles(drafts()[0]) == ["Growth function", "Circles", "Circles"]
    push(window, editor.save)
    assert (drafts(), len(titles(path))) == ([], 3)


def test_a_file_written_by_hand_is_never_replaced_and_loses_nothing_in_the_copy(window, tmp_path):
    begin(window, path := Path(shutil.copy(RELEASED, tmp_path)))
    use(window, "Edit the deck")
    editor = dialog(window, "deckEditor")
    push(window, editor.down)
    push(window, editor.up)
    QTest.keyClicks(editor.title, "!")
    push(window, editor.save)
    choose_path(window, copy := tmp_path / "copy.toml")
    assert path.read_bytes() == RELEASED.read_bytes()
    for old, new in zip(read_lesson(path).steps, read_lesson(copy).steps, strict=True):
        assert vars(old) == vars(new)


def test_any_text_in_a_scene_survives(tmp_path):
    scene = replace(pacgui.example("xor"), axis_names=("'''\x7f", '"\\\n'))
    deck = Deck("'''", (step_showing(SavedScene(scene), '"'),) * 2)
    (path := tmp_path / "deck.toml").write_bytes(encode_deck(deck))
    assert read_deck(path) == deck
    assert read_lesson(path).steps[1].own.scene == scene


def test_editing_a_long_text_never_cuts_off_its_end(window):
    use(window, "Add this view as a step")
    editor, text = dialog(window, "deckEditor"), "word " * 399 + "end"
    editor.text.setPlainText(text)
    QTest.keyClicks(editor.text, "A$ b")  # a lone $ is stored as two characters
    window.settle()
    assert (editor.text.toPlainText(), editor.text.textCursor().position()) == (f"A {text}", 2)
    assert "at most 2,000 characters" in editor.note.text()
    assert read_deck(drafts()[0]).steps[0].text == f"A {text}"
