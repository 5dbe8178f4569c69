"""The card above the panels that greets a new user, or one who quit in the middle of a lesson."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pacgui.lessons.course import course
from pacgui.ui.kit import preferences
from pacgui.ui.kit.widgets import Card, Text, button, row

if TYPE_CHECKING:
    from pacgui.lessons.lesson import Lesson

_WELCOMED, _LESSON_PATH, _LESSON_TITLE = "welcomed", "openLesson/path", "openLesson/title"


def remember_open_lesson(lesson: "Lesson | None") -> None:
    settings = preferences.settings()
    for key, value in ((_LESSON_PATH, lesson and str(lesson.path)), (_LESSON_TITLE, lesson and lesson.title)):
        settings.remove(key) if value is None else settings.setValue(key, value)


class WelcomeCard(Card):
    def __init__(self, name: str, sentence: str, offer: str, on_offer: Callable[[], object]) -> None:
        super().__init__(border="accent")
        self.setObjectName(name)
        self.setAccessibleName("Welcome")
        self.offer = button(offer, "Short lessons, with something to do in each step", on_offer)
        self.explore = button("Explore freely", "Close this card. The Course button stays at the top", self.hide)
        line = row(Text(sentence, size=1.08, bold=True), self.offer, self.explore)
        line.setStretch(0, 1)
        self.body.addLayout(line)


def welcome_card(open_lesson: Callable[[Path], object]) -> WelcomeCard | None:
    """Return the card for this launch, if there is one. The next launch will not repeat it."""
    settings = preferences.settings()
    if not settings.value(_WELCOMED, False, bool):
        settings.setValue(_WELCOMED, True)
        sentence = "See how a computer learns a rule from examples, and when to trust it."
        return WelcomeCard("welcomeCard", sentence, "Start the course", lambda: open_lesson(course()[0].path))
    path, title = (str(settings.value(key, "", str)) for key in (_LESSON_PATH, _LESSON_TITLE))
    if not path:
        return None
    remember_open_lesson(None)
    return WelcomeCard("returnCard", f"You were in the lesson “{title}”.", "Continue", lambda: open_lesson(Path(path)))
