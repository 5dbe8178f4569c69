"""Homework in the window: asking for the student's name, and handing in."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit

from pacgui.files.disk import cause, write_atomically
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.homework import LONGEST_NAME, SUFFIX, checked_name, encode_hand_in
from pacgui.lessons.tasks import Goal
from pacgui.ui.files.dialogs import choose_destination
from pacgui.ui.kit import preferences
from pacgui.ui.kit.widgets import Text, described, vertical_layout
from pacgui.ui.lessons.keeper import Keeper
from pacgui.words import counted

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_SETTING = "student"


class NameDialog(QDialog):
    def __init__(self, window: "MainWindow", title: str, on_name: Callable[[str], object]) -> None:
        super().__init__(window)
        self.setObjectName("studentName")
        self.setWindowTitle("Homework")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._on_name = on_name
        self.name = described(QLineEdit(maxLength=LONGEST_NAME), "Your name", "As your teacher knows it")
        self.name.setText(str(preferences.settings().value(_SETTING, "", str)))
        self.name.selectAll()
        self._problem = Text(color="mistake")
        advice = Text("Type your full name. It decides which points you get, so use the same name each time.")
        self.buttons = buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._take_name)
        buttons.rejected.connect(self.reject)
        heading = Text(title, size=1.15, bold=True)
        column = vertical_layout(self, heading, advice, self.name, self._problem, buttons, spacing=8)
        column.setContentsMargins(14, 12, 14, 12)
        self.resize(440, 180)

    def _take_name(self) -> None:
        try:
            name = checked_name(self.name.text())
        except ValueError as error:
            self._problem.setText(f"{str(error).capitalize()}.")
            return
        preferences.settings().setValue(_SETTING, name)
        self.accept()
        self._on_name(name)


def _responses(keeper: Keeper) -> dict[str, SavedScene | str]:
    responses: dict[str, SavedScene | str] = {}
    for step in keeper.lesson.tasks:
        if step.task and (attempt := keeper.progress.attempts.get(step.key)):
            scene, answer = attempt.solved or attempt.scene, attempt.answer if attempt.is_ticked else ""
            if response := scene if isinstance(step.task.question, Goal) else answer:
                responses[step.key] = response
    return responses


def hand_in(window: "MainWindow", keeper: Keeper) -> None:
    lesson, student = keeper.lesson, keeper.student

    def write(path: Path) -> None:
        responses, left = _responses(keeper), sum(not keeper.is_ticked(step) for step in lesson.tasks)

        def finish(error: Exception | None) -> None:
            if error is not None:
                window.complain(f"Your work was not handed in: {cause(error)}.")
            else:
                missing = f" It lacks {counted(left, 'task')}; you can hand in again." * bool(left)
                window.notify(f"Send your teacher the file {path}.{missing}")

        window.files.write_queue.run(lambda: write_atomically(path, encode_hand_in(lesson, student, responses)), finish)

    choose_destination(window, "Hand in", f"{lesson.title} - {student}", {SUFFIX: "Hand-ins"}, write)
