"""What every panel shares: a title, one leading sentence, and refreshing only while it is on screen."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.icons import icon
from pacgui.ui.kit.options import OptionRecord, Options
from pacgui.ui.kit.part_menu import list_parts
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.theme import styling
from pacgui.ui.kit.widgets import Card, Text, described, row
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job, pause_workers
from pacgui.view import ALL_ANSWERS, View

_Record = TypeVar("_Record", bound=OptionRecord)
_CALM_MS = 50
_REFRESH_MS = 70  # panels trail a drag at a lower rate than the canvas, which keeps the frame for the point itself


class NextAnswer(NamedTuple):
    title: str  # such as "this labeling"
    view: View  # in which it is revealed


class Panel(Card):
    """Subclasses put the widgets of `parts.add` in `body`, and implement `refresh`."""

    name: ClassVar[str]  # on the command line; "hypothesis-space" has the object name hypothesisSpacePanel
    title: ClassVar[str]
    tooltip: ClassVar[str] = ""  # of its tab, if it has one
    question: ClassVar[str] = "What do you expect?"  # stands in for the headline while answers are hidden
    follows_learner: ClassVar[bool] = False  # it speaks of the scene's learner, and not only of ERM
    shares_workspace: ClassVar[bool] = False  # its small form stands beside others

    def __init__(self, document: Document, canvas: Canvas) -> None:
        pause_workers()
        super().__init__()
        self.document, self.canvas = document, canvas
        first, *rest = self.name.split("-")
        self.setObjectName(first + "".join(word.title() for word in rest) + "Panel")
        self.setAccessibleName(self.title)
        self._jobs: list[Job] = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._refresh_now)
        self._calm = QTimer(self, singleShot=True, interval=_CALM_MS)  # keeps "updating" from flickering in a drag
        self._calm.timeout.connect(self._clear_status)

        self.status = Text(size=0.88, color="muted", wrap=False)
        self.status.setMinimumWidth(self.status.fontMetrics().horizontalAdvance("updating…"))
        self.enlarge = described(QToolButton(autoRaise=True), "Enlarge", "Show all that this panel has, or go back")
        self.enlarge.setCheckable(True)
        self.enlarge.clicked.connect(self._toggle_form)
        self.part_picker = described(QToolButton(autoRaise=True), "Parts", "Show one part of this panel ([ and ])")
        self.part_picker.clicked.connect(self._offer_parts)
        self._part_menu = QMenu(self)
        self.heading = Text(self.title, bold=True, color="muted", wrap=False)
        self.header = row(self.heading, self.status, None)
        self.header.addLayout(row(self.part_picker, self.enlarge))
        self.headline = Text(size=1.15, bold=True)
        self.body.addLayout(self.header)
        self.parts = Parts(document, self.name, self)
        lead = self.parts.add("headline", "Headline", self.headline, small=True)
        lead.set_cover(Text(self.question, size=1.15, bold=True))
        self.body.addWidget(lead)

        document.changed.connect(self._follow_scene)
        for signal in (document.selection_changed, document.learning.run_changed, self.parts.changed):
            signal.connect(self.schedule_refresh)
        styling().changed.connect(self._follow_theme)
        self.parts.changed.connect(self._show_form)
        self._show_form()
        self._was_behind_canvas = False
        document.view_changed.connect(self._follow_canvas_alone)
        self._follow_canvas_alone()

    def refresh(self) -> None:
        """Bring the panel in line with the document. It runs often, so leave the work to jobs with keys."""
        raise NotImplementedError

    def restyle(self) -> None:
        """Draw the last result again, in the new theme."""

    def retract(self) -> None:
        """Take the panel's layers off the canvas; it has left the screen. `refresh` follows when it returns."""

    def table(self) -> Sequence[Sequence[object]] | None:
        """Return the panel's numbers for export, header row first."""
        return None

    def next_answer(self) -> NextAnswer | None:
        """Return the next of the answers that the panel can reveal singly, while their kind stays hidden."""
        return None

    @property
    def hides_answers(self) -> bool:
        return self.document.view.hides(*ALL_ANSWERS)

    @property
    def is_active(self) -> bool:
        """Whether it follows the scene and draws on the canvas."""
        return self.isVisible() or self._is_behind_canvas

    @property
    def _is_behind_canvas(self) -> bool:
        """With the canvas alone, the front panel goes on working. Of Explore's three, those with options set do."""
        view = self.document.view
        is_one_of_three = view.panel is None and self.shares_workspace and self.name in view.options
        return view.canvas_alone and (view.panel == self.name or is_one_of_three)

    def use_options(self, record: type[_Record]) -> Options[_Record]:
        """Return the panel's options. A change to them refreshes it."""
        options = Options(self.document, self.name, record, self)
        options.changed.connect(self.schedule_refresh)
        return options

    def job(self, on_result: Callable[[Any], None], **options: Any) -> Job:
        """Return a job that marks the panel as updating while it runs, and is canceled when the panel is hidden."""
        job = Job(self, on_result, **options)
        job.busy_changed.connect(self._show_status)
        self._jobs.append(job)
        return job

    @property
    def is_updating(self) -> bool:
        return self._due.isActive() or any(job.is_awaited for job in self._jobs)

    @property
    def looks_busy(self) -> bool:
        return self.is_updating or self._calm.isActive()

    def schedule_refresh(self) -> None:
        if self.is_active and not self._due.isActive():
            self._due.start(_REFRESH_MS)
            self._show_status()

    def showEvent(self, event: QShowEvent) -> None:
        pause_workers()
        self._follow_scene()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and not self._is_behind_canvas:  # a minimized window goes on working
            self._leave()

    def _leave(self) -> None:
        self._due.stop()
        for job in self._jobs:
            if not self._goes_on(job):
                job.cancel()
        self.retract()

    def _follow_canvas_alone(self) -> None:
        if self._is_behind_canvas != self._was_behind_canvas:
            self._was_behind_canvas = self._is_behind_canvas
            self._follow_scene() if self.is_active else self._leave()

    def _goes_on(self, job: Job) -> bool:
        """Whether a job is left to finish when the panel leaves the screen."""
        return False

    def _follow_scene(self) -> None:
        self.schedule_refresh()
        if self._due.isActive() and self.document.gesture is None:
            self._due.start(0)  # before the next click can reach a control that no longer applies

    def _refresh_now(self) -> None:
        self.refresh()
        self._show_status()

    def _show_status(self) -> None:
        if self.is_updating:
            self.status.setText("updating…")
        elif self.status.text():
            self._calm.start()

    def _clear_status(self) -> None:
        if not self.is_updating:
            self.status.clear()

    @property
    def _is_singled_out(self) -> bool:
        return self.parts.is_large or self.parts.chosen is not None

    def _toggle_form(self) -> None:
        enlarged = not self._is_singled_out
        panel = None if self.shares_workspace and not enlarged else self.name
        self.document.set_view(replace(self.document.view.with_parts(self.name, None), panel=panel, enlarged=enlarged))

    def _offer_parts(self) -> None:
        list_parts(self._part_menu, self.parts)
        self._part_menu.popup(self.part_picker.mapToGlobal(self.part_picker.rect().bottomLeft()))

    def _show_form(self) -> None:
        self.part_picker.setIcon(icon("parts"))
        self.part_picker.setVisible(self.document.medium != "page" and self.document.view.has_tabs)
        self.enlarge.setVisible(self.document.medium == "screen" and self.document.view.has_tabs)
        self.enlarge.setChecked(self._is_singled_out)
        self.enlarge.setIcon(icon("restore" if self._is_singled_out else "enlarge"))

    def _follow_theme(self) -> None:
        self._show_form()
        self.restyle()
