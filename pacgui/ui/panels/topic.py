"""What the topics share: a sentence, a row of controls, one computation that can be canceled, and its picture."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar, cast

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QLayout, QProgressBar, QPushButton, QWidget

from pacgui.files.examples import example
from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Hypothesis
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.widgets import Scroller, Text, button, described, row, screen_only, vertical_layout
from pacgui.ui.panels.finished_runs import FinishedRun, FinishedRuns, size_in_bytes
from pacgui.ui.panels.panel import Panel
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import DRAG_PAUSE_SECONDS, Job, pause_workers, wait_out_drag
from pacgui.work import Stop

Result = TypeVar("Result")
Reports: TypeAlias = Iterator[tuple[Result, float]]  # results so far, each with the share of the work that is done
_PATIENCE_MS = 400  # a shorter run needs no progress bar
_REDRAW_MS = 60


def picker(
    name: str, tooltip: str, choices: dict[object, str], on_pick: Callable[[], object] = lambda: None
) -> QComboBox:
    box = described(QComboBox(), name, tooltip)
    for data, text in choices.items():
        box.addItem(text, data)
    box.currentIndexChanged.connect(lambda: on_pick())
    return box


class Topic(Panel, Generic[Result]):
    """Subclasses call `add_controls` and `add_part`, `ask` for a result in `refresh`, and draw it in `present`.

    `present` runs again whenever the visible parts or the hidden answers change. The part "detail" is the sentence
    under the headline, in the large form.
    """

    grace_ms = 200
    more: QPushButton | None = None  # carries a finished run on
    finishes_in_background = False  # a run goes on after the panel has left the screen

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._appearance: tuple[object, ...] = ()
        self.result: Result | None = None
        self._asked: object = None
        self.is_answered = False
        self.finished_runs: FinishedRuns[Result] = FinishedRuns()
        self._subject: Subject | None = None
        self._was_hidden = document.scene.hidden
        self._edited_at = -math.inf
        document.changed.connect(self._note_edit)
        self._job = self.job(self._receive, grace_ms=self.grace_ms)
        self._job.busy_changed.connect(self._follow_job)
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self.restyle)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._show_progress)

        self.progress = described(QProgressBar(textVisible=False), "Progress", "How much of the run is done")
        self.progress.setFixedSize(110, 8)
        self.cancel = button("Cancel", "Stop here, and keep what has been found", self._cancel)
        self.resume = button("Run again", "Start the canceled run again", self._resume)
        for widget in (self.progress, self.cancel, self.resume):
            self.header.insertWidget(self.header.count() - 1, widget)
            widget.hide()
        self.status.setMinimumHeight(self.cancel.sizeHint().height())  # nothing moves when the buttons appear

        # An explanation is no answer and belongs to no form, so it is not a part. It stands in for the sentences.
        self._explanation, self._sentences = QWidget(), QWidget()
        self.problem, self.advice, self._next_steps = Text(size=1.15, bold=True), Text(color="muted"), QWidget()
        self._next_steps.setLayout(row(None))
        vertical_layout(self._explanation, self.problem, self.advice, screen_only(self._next_steps), spacing=6)
        self.detail = Text(color="muted")
        detail = self.parts.add("detail", "Detail", self.detail)
        detail.cover.clear()  # the headline's question says enough
        vertical_layout(self._sentences, self.parts["headline"], detail, spacing=4)

        self._picture, self._pictures, self._scroller = QWidget(), QWidget(), Scroller(self.title)
        self._frame = vertical_layout(self._picture, self._scroller, spacing=0)
        self.content = vertical_layout(self._pictures, spacing=6, top=4)
        self.control_area = QWidget()
        self.controls = vertical_layout(self.control_area, spacing=4)
        for area in (self._explanation, self._sentences, self.control_area):
            self.body.addWidget(area)
        self.body.addWidget(self._picture, 1)
        self.body.addStretch(0)
        self._explanation.hide()
        self._picture.hide()
        self.picture_controls: Sequence[QWidget] = ()  # hidden while there is nothing for them to work on
        self.parts.changed.connect(self._follow_parts)
        self._follow_parts()

    def present(self, result: Result) -> None:
        raise NotImplementedError

    def clear_canvas(self) -> None:
        self.show_instead([])
        self.canvas.sketch(self, [])

    def redraw_for(self, *appearance: object) -> None:
        """Draw the result again if something has changed that needs no new computation."""
        if appearance != self._appearance:
            self._appearance = appearance
            self.restyle()

    def add_controls(
        self, *items: QWidget | str | None, name: str = "controls", title: str = "Controls", small: bool = False
    ) -> Part:
        """Add a row of controls above the pictures, as a part."""
        part = self.parts.add(name, title, row(*items), small=small, controls=True)
        self.controls.addWidget(part)
        return part

    def add_part(self, name: str, title: str, *items: QWidget | QLayout, stretch: int = 0, **traits: Any) -> Part:
        """Add a part under the others in `content`, which shows while there is a result. `traits` go to `Parts.add`."""
        part = self.parts.add(name, title, *items, **traits)
        self.content.addWidget(part, stretch)
        return part

    def add_next_steps(self, *buttons: QWidget) -> None:
        """Add buttons that stand under every explanation, in every form."""
        line = self._next_steps.layout()
        assert isinstance(line, QBoxLayout)
        for control in buttons:
            line.insertWidget(line.count() - 1, control)

    def example_button(self, text: str, name: str) -> QPushButton:
        tooltip = "Replace the scene with a built-in example. Undo brings yours back."
        return button(text, tooltip, lambda: self.set_up("Open example", example(name)))

    def set_up(self, text: str, scene: Scene) -> None:
        self.document.edit(text, scene)
        self.canvas.fit_view()

    def ask(self, compute: Callable[[Stop], Reports[Result]], *key: object) -> None:
        """Run `compute`, unless a recent run had the same `key`, which holds all that the result depends on.

        A canceled run stays canceled until the panel is left.
        """
        key = (*key, self.document.scene.hidden)
        if key == self._asked:
            return
        for control in self.picture_controls:
            control.show()
        self._asked, self.is_answered = key, False
        if (run := self.finished_runs.find(key)) is None:
            self.progress.reset()
            self._job.submit(partial(self._run, compute, key))
            self._follow_job()
        else:
            self._job.cancel()
            self.resume.hide()
            self.result, self.is_answered = run.result, True
            self._redraw.start(0)

    def needs(self, part: str) -> bool:
        """Whether to compute a part that has rows in `table`. Only a figure, which exports no table, may skip it."""
        return self.document.medium != "page" or self.parts.shows(part)

    def explain(self, headline: str, detail: str = "") -> None:
        """Show no picture, and say what to do next."""
        self._job.cancel()
        self._asked = None
        for control in (self.resume, *self.picture_controls):
            control.hide()
        self._show_nothing(headline, detail, has_next_steps=bool(headline))

    def show_instead(self, shapes: list[Shape], signs: Ints | None = None, caption: str = "") -> None:
        """Make the first shape the canvas's subject, with `signs` for labels, and sketch the others beside it.

        No shapes bring back the fit and the labels.
        """
        if shapes:
            first, labeling = shapes[0], None if signs is None else (np.arange(len(signs)), signs)
            self._offer(Subject(first.caption, cast(Hypothesis, first.region), labeling, caption, first.color))
            self.canvas.sketch(self, shapes[1:])
        elif self._subject is not None:
            self._offer(None)
            self.canvas.sketch(self, [])

    @property
    def is_running(self) -> bool:
        return self._job.is_busy

    @property
    def is_updating(self) -> bool:
        return super().is_updating or self._redraw.isActive()

    def restyle(self) -> None:
        if self.result is not None and self.is_active:
            self._explanation.hide()
            self._sentences.show()
            self._picture.show()
            self.present(self.result)
        self._show_status()

    def retract(self) -> None:
        self._job.in_background = self._goes_on(self._job)
        if not self._job.in_background:
            self._asked = None
        self.clear_canvas()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._job.in_background:
            self._job.in_background = False
            self._redraw.start(0)

    def _goes_on(self, job: Job) -> bool:
        is_wanted = self.finishes_in_background and self.document.medium != "page" and self.resume.isHidden()
        return is_wanted and job is self._job and job.is_busy

    def _run(
        self, compute: Callable[[Stop], Reports[Result]], key: object, stop: Stop
    ) -> Iterator[tuple[Result, float] | FinishedRun[Result]]:
        """Pause a run after each report while a drag goes on, so that the drag has the processor."""
        report = None
        for report in compute(stop):
            yield report
            while time.monotonic() - self._edited_at < DRAG_PAUSE_SECONDS:
                wait_out_drag(stop)
        if report is not None:
            yield FinishedRun(key, report[0], size_in_bytes((key, report[0])))

    def _offer(self, subject: Subject | None) -> None:
        self._subject = subject
        self.canvas.offer(self, subject)

    def _follow_parts(self) -> None:
        """Let the pictures scroll in the large form only. Elsewhere they have to fit."""
        scrolls = self.parts.is_large and self.document.medium != "page"
        (self._scroller.column if scrolls else self._frame).addWidget(self._pictures)
        self._scroller.setVisible(scrolls)
        if self.result is not None:
            self.restyle()

    def _note_edit(self) -> None:
        self._edited_at = time.monotonic()
        if self._subject is not None:
            self._offer(replace(self._subject, labeling=None, caption=""))  # a shape may trail an edit; labels must not
        if self.document.scene.hidden and not self._was_hidden:  # what was learned from the world goes at once
            self.explain("")
        self._was_hidden = self.document.scene.hidden

    def _show_nothing(self, headline: str, detail: str = "", has_next_steps: bool = False) -> None:
        self.result = None
        for label, text in ((self.headline, headline), (self.problem, headline), (self.detail, detail)):
            label.setText(text)
        self.advice.setText(detail)
        self._next_steps.setVisible(has_next_steps)
        if self.more is not None:
            self.more.hide()
        self._sentences.hide()
        self._picture.hide()
        self._explanation.show()
        self.clear_canvas()

    def _receive(self, report: tuple[Result, float] | FinishedRun[Result]) -> None:
        if isinstance(report, FinishedRun):
            self.finished_runs.keep(report)
            if self._redraw.isActive():  # there are no more reports to wait for
                self._redraw.start(0)
            return
        self.result, self.is_answered = report[0], not self._job.is_stale
        self.progress.setValue(round(100 * report[1]))
        if not self._redraw.isActive():
            self._redraw.start(_REDRAW_MS)

    def _follow_job(self) -> None:
        if self._job.is_busy:
            for control in filter(None, (self.resume, self.more)):
                control.hide()
            self._patience.start()
        else:
            self._patience.stop()
            self.progress.hide()
            self.cancel.hide()

    def _show_progress(self) -> None:
        pause_workers()
        self.progress.show()
        self.cancel.show()
        if self.result is None:
            self._show_nothing("Working…")

    def _cancel(self) -> None:
        self._job.cancel()
        self.resume.show()
        self.resume.setFocus()
        self.cancel.hide()
        if not self.is_answered:  # what is on screen belongs to an earlier scene
            self._show_nothing("Canceled before the first result.")

    def _resume(self) -> None:
        self._asked = None
        self.refresh()
