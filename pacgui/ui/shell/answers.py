"""Hiding the answers, and revealing them: all at once, by kind, or one at a time."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton

from pacgui.ui.kit.widgets import add_action, described
from pacgui.ui.panels.panel import NextAnswer
from pacgui.view import ALL_ANSWERS, Answer

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_KINDS: dict[Answer, str] = {
    "fit": "Show the &fit and its mistakes",
    "verdicts": "Show &verdicts, such as “shattered”",
    "counts": "Show &counts and other results",
    "dimension": "Show the VC &dimension",
}


def next_answer(window: "MainWindow") -> NextAnswer | None:
    """Return what one press reveals: the panel's answer, then the canvas's, and last the VC dimension."""
    view, tracker = window.document.view, window.canvas.tracker
    if not view.hides(*ALL_ANSWERS) or window.document.withheld:
        return None
    panels = [panel for panel in window.workspaces.panels if panel.is_active]
    if own := next(filter(None, (panel.next_answer() for panel in panels)), None):
        return own
    parts = [part for panel in panels if panel.isVisible() for part in panel.parts if panel.parts.shows(part.name)]
    hidden = [kind for kind in _KINDS if kind != "dimension" and view.hides(kind)]
    if covered := [kind for kind in hidden if any(kind in part.answers for part in parts)]:
        needs_d = view.hides("dimension") and all("dimension" in part.answers for part in parts if part.answers)
        return NextAnswer("all but d" if needs_d else "the results", view.revealing(*covered))
    if tracker.is_hidden and window.document.scene.sample:
        is_guess = tracker.source == "guess"
        return NextAnswer("your mistakes" if is_guess else "the fit", view.revealing("counts" if is_guess else "fit"))
    if view.hides("dimension"):
        return NextAnswer("the VC dimension", view.revealing("dimension", of_class=True))
    return NextAnswer("the rest", view.revealing(*hidden))


def reveal_one(window: "MainWindow") -> None:
    if (answer := next_answer(window)) is not None:
        window.document.set_view(answer.view)


def install(window: "MainWindow", menu: QMenu) -> None:
    document = window.document

    def toggle_all() -> None:
        hidden = () if document.view.hides(*ALL_ANSWERS) else ALL_ANSWERS
        document.change_view(hidden_answers=hidden, revealed=(), revealed_of_class=())

    def toggle(kind: Answer) -> None:
        document.set_view(document.view.with_hidden(kind, not document.view.hides(kind)))

    def follow_view() -> None:
        everything.setChecked(document.view.hides(*ALL_ANSWERS))
        for action in (everything, answers.menuAction()):
            action.setEnabled(not document.withheld)
        one.setEnabled(everything.isChecked() and not document.withheld)
        for kind, action in kinds.items():
            action.setChecked(not document.view.hides(kind))

    everything = add_action(menu, "Hide the answe&rs", toggle_all, "R", checkable=True)
    answers = menu.addMenu("Ans&wers")
    one = add_action(answers, "Reveal &one answer", partial(reveal_one, window), "U")
    one.setAutoRepeat(False)  # a key that is held must not run through them all
    answers.addSeparator()
    kinds = {kind: add_action(answers, title, partial(toggle, kind), checkable=True) for kind, title in _KINDS.items()}
    document.view_changed.connect(follow_view)
    follow_view()


def sign(window: "MainWindow") -> QToolButton:
    """Return the sign that answers are hidden. It says what the next press will reveal."""
    button = described(QToolButton(autoRaise=True), "Answers hidden", "Press U to reveal one answer. Press R for all.")
    button.setObjectName("answersHidden")
    button.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    button.setMinimumWidth(100)
    button.clicked.connect(lambda: reveal_one(window))
    button.hide()

    def refresh() -> None:
        if (answer := next_answer(window)) is not None:
            button.setText(f"Answers hidden. Press U for {answer.title}")
        button.setVisible(answer is not None)

    later = QTimer(button, singleShot=True, interval=0)  # once the panels have followed the same change
    later.timeout.connect(refresh)
    window.document.view_changed.connect(refresh)
    for signal in (window.document.view_changed, window.document.selection_changed, window.canvas.subject_changed):
        signal.connect(later.start)
    return button
