"""The Lessons menu, the Course button and the welcome. All else is imported when it is first needed."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from pacgui.lessons.course import EXAMPLE_HOMEWORK
from pacgui.ui.files.dialogs import choose_file
from pacgui.ui.kit.widgets import add_action, button
from pacgui.ui.lessons.welcome import welcome_card

if TYPE_CHECKING:
    from pacgui.lessons.lesson import Lesson
    from pacgui.ui.lessons.deck_editor import DeckEditor
    from pacgui.ui.lessons.guide import Guide
    from pacgui.ui.lessons.opening import Opener
    from pacgui.ui.shell.window import MainWindow


class Lessons(QObject):
    def __init__(self, window: "MainWindow", may_welcome: bool) -> None:
        super().__init__(window)
        self._window, menu = window, window.menus["Lessons"]
        window.files.lesson_chosen.connect(self.open)
        add_action(menu, "C&ourse…", self.open_contents, "Ctrl+K")
        add_action(menu, "Open a &lesson…", self._choose_lesson)
        add_action(menu, "An example of &homework", lambda: self.open(EXAMPLE_HOMEWORK))
        menu.addSeparator()
        self.back = add_action(menu, "Previous step", lambda: self.guide.go_back(), "PgUp", "Alt+Left")
        self.next = add_action(menu, "&Next step", lambda: self.guide.go_on(), "PgDown", "Alt+Right")
        self.reset = add_action(menu, "&Reset the step", lambda: self.guide.reset(), "Ctrl+R")
        self.explain = add_action(menu, "Show the &explanation", lambda: None, "Ctrl+T", checkable=True)
        self.explain.setChecked(True)
        self.hand_in = add_action(menu, "Hand &in…", self._hand_in)
        self.close = add_action(menu, "&Close the lesson", lambda: self.guide.close(), "Ctrl+L")
        for action in (self.back, self.next, self.reset, self.close, self.explain, self.hand_in):
            action.setEnabled(False)
            action.setAutoRepeat(False)

        menu.addSeparator()
        add_action(menu, "&Add this view as a step", self._add_view, "Ctrl+Shift+K")
        add_action(menu, "Edit the &deck…", self._edit_deck)

        self.course_button = button("Course", "Guided lessons, from the first idea to the proofs", self.open_contents)
        self.course_button.setObjectName("courseButton")
        window.top_row.addWidget(self.course_button)
        self.welcome = welcome_card(self.open) if may_welcome else None
        if self.welcome is not None:
            window.panel_column.insertWidget(0, self.welcome)
        window.document.view_changed.connect(self._follow_medium)

    @cached_property
    def opener(self) -> "Opener":
        from pacgui.ui.lessons.opening import Opener

        return Opener(self._window, self)

    @cached_property
    def deck_editor(self) -> "DeckEditor":
        from pacgui.ui.lessons.deck_editor import DeckEditor

        return DeckEditor(self._window)

    @property
    def lesson(self) -> "Lesson | None":
        """The lesson that is open."""
        visit = self.guide.visit if self.close.isEnabled() else None
        return visit.lesson if visit else None

    @property
    def guide(self) -> "Guide":
        """It exists once a lesson has been opened."""
        assert self.opener.guide is not None
        return self.opener.guide

    def open(self, path: Path, place: int | None = None) -> None:
        """Open the lesson in a file, where the user was or at the step with this index."""
        self.opener.open(path, place)

    def open_contents(self) -> None:
        self.opener.open_contents()

    def cancel_opening(self) -> None:
        self.opener.cancel()

    def dismiss_welcome(self) -> None:
        if self.welcome is not None:
            self.welcome.hide()

    def _choose_lesson(self) -> None:
        choose_file(self._window, "Open a lesson", ["Lessons (*.toml)"], self.open)

    def _add_view(self) -> None:
        editor = self.deck_editor
        if not editor.file.deck.steps and not self._window.presentation.is_on:
            editor.show()
        editor.edit_open_lesson(then=editor.add_view)

    def _edit_deck(self) -> None:
        self.deck_editor.edit_open_lesson(then=self.deck_editor.show)

    def _hand_in(self) -> None:
        from pacgui.ui.lessons.homework import hand_in

        self.guide.card.task.leave()
        hand_in(self._window, self.guide.exercise.keeper)

    def _follow_medium(self) -> None:
        self.course_button.setHidden(is_projected := self._window.presentation.is_on)
        if is_projected:
            self.dismiss_welcome()
