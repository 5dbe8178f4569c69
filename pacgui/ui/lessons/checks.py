"""Checking a lecturer's lesson against the window, and listing its faults."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from pacgui.lessons.faults import Faults
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.showing import SUBJECT, Setting
from pacgui.lessons.tasks import Goal
from pacgui.ui.kit.options import OptionRecord, Options, checked_option
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import described, vertical_layout
from pacgui.ui.lessons.highlight import controls_of
from pacgui.ui.panels.workspaces import panel_names, workspace_of

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


def check_panels(lesson: Lesson, faults: Faults) -> None:
    for step in lesson.steps:
        if workspace_of(step.panel) is None:
            faults.turn_to(step.place, step.title)
            faults.add(f"there is no panel {step.panel!r:.40}; choose from {', '.join(panel_names())}")


def without_unknown_names(window: "MainWindow", lesson: Lesson, faults: Faults) -> Lesson:
    """Return the lesson without the parts and options that the window lacks, each of which is noted as a fault."""
    steps = [step for step in lesson.steps if workspace_of(step.panel) is not None]
    view = window.document.view
    for name in {step.panel for step in steps if step.panel}:
        window.workspaces.reveal(name)  # a panel has its parts once it is built
    window.document.set_view(view)
    return replace(lesson, steps=tuple(_checked(window, step, faults) for step in steps))


def _checked(window: QWidget, step: Step, faults: Faults) -> Step:
    def known(settings: tuple[Setting, ...]) -> tuple[Setting, ...]:
        objections = {setting: _objection(window, setting) for setting in settings}
        for setting in filter(objections.get, settings):
            faults.add(f"“{setting}” cannot be shown: {objections[setting]}")
        return tuple(setting for setting in settings if not objections[setting])

    faults.turn_to(step.place, step.title)
    for owner, key, _ in step.highlights:
        if key not in (controls := controls_of(window, owner)):
            faults.add(f"“{key}” cannot be highlighted; {owner} has {', '.join(controls)}")
    task = step.task and replace(step.task, then=replace(step.task.then, settings=known(step.task.then.settings)))
    if task and isinstance(goal := task.question, Goal):
        task = replace(task, question=replace(goal, solution_settings=known(goal.solution_settings)))
    return replace(step, settings=known(step.settings), task=task)


def _objection(window: QWidget, setting: Setting) -> str:
    owner, name, value = setting
    if value is None:
        names = [part.name for parts in window.findChildren(Parts) if parts.owner == owner for part in parts]
        return "" if name in names else f"the parts of {owner} are {', '.join(names)}"
    if (owner, name) == SUBJECT:
        return "" if value in ("auto", "fit", "guess") else "the subject is auto, fit or guess"
    records = (type(options.value) for options in window.findChildren(Options) if options.owner == owner)
    try:
        checked_option(next(records, OptionRecord), name, value)
    except ValueError as error:
        return str(error)
    return ""


def list_faults(parent: QWidget, title: str, faults: list[str]) -> QDialog:
    """Open a list that can stay beside the author's editor. The banner has room for one fault only."""
    dialog = QDialog(parent)
    dialog.setObjectName("lessonFaults")
    dialog.setWindowTitle(title)
    text = described(QPlainTextEdit("\n\n".join(faults), readOnly=True), "Faults", "Every fault of the lesson")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    vertical_layout(dialog, text, buttons, spacing=6).setContentsMargins(10, 10, 10, 10)
    dialog.resize(700, 380)
    dialog.show()
    return dialog
