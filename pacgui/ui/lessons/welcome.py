"""The card that greets a new user, above the panels."""

from collections.abc import Callable

from pacgui.ui.kit import preferences
from pacgui.ui.kit.widgets import Card, Text, button, row

SETTING = "welcomed"


def is_first_run() -> bool:
    return not preferences.settings().value(SETTING, False, bool)


class WelcomeCard(Card):
    def __init__(self, on_course: Callable[[], object]) -> None:
        super().__init__(border="accent")
        self.setObjectName("welcomeCard")
        self.setAccessibleName("Welcome")
        sentence = Text("See how a computer learns a rule from examples, and when to trust it.", size=1.08, bold=True)
        self.course = button("Start the course", "Short lessons, with something to do in each step", on_course)
        self.explore = button("Explore freely", "Close this card. The Course button stays at the top", self.hide)
        line = row(sentence, self.course, self.explore)
        line.setStretch(0, 1)
        self.body.addLayout(line)
        preferences.settings().setValue(SETTING, True)
