"""The step on screen: the numbers that its words quote, and the student's work on its task."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from pacgui.files.scene_file import SavedScene
from pacgui.lessons.answers import read_answer
from pacgui.lessons.facts import Unsupported
from pacgui.lessons.lesson import Step
from pacgui.lessons.progress import Attempt, Outcome
from pacgui.lessons.prose import Prose, Values, plain, texts_of, values_of
from pacgui.lessons.tasks import ChoiceQuestion, Goal, NumberQuestion, Verdict
from pacgui.ui.lessons.keeper import Keeper
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job
from pacgui.work import Stop

_MOST_WRONG_KEPT = 50


class _Judged(NamedTuple):
    response: SavedScene | str
    verdict: Verdict
    solved: SavedScene
    finished: SavedScene | None  # if the response is right


def _judge(step: Step, start: SavedScene, now: SavedScene, response: SavedScene | str | None, stop: Stop) -> _Judged:
    """Judge a response, or with None the author's solution."""
    response = step.solution(start, stop) if response is None else response
    verdict, solved = step.judge(start, response, stop), response if isinstance(response, SavedScene) else now
    return _Judged(response, verdict, solved, step.finished(solved) if verdict.is_right else None)


class Exercise(QObject):
    changed = Signal()
    replied = Signal()  # something new has been said to the student

    def __init__(self, parent: QObject, document: Document, keeper: Keeper) -> None:
        super().__init__(parent)
        self._document, self.keeper = document, keeper
        self.step: Step | None = None
        self.attempt = Attempt()
        self.reply: Prose = ()
        self.values: Values = {}  # of the scene on screen
        self.done_values: Values = {}  # of the scene that the task ended with
        self._start = self._seen = SavedScene(document.scene)
        self._quoting, self._quoting_done = Job(self, self._take_values), Job(self, self._take_done_values)
        self._watching = Job(self, self._take_progress, self._explain)
        self._answering = Job(self, self._take_answer, self._explain, grace_ms=0)
        self._showing = Job(self, partial(self._finish, outcome="shown"), self._explain, grace_ms=0)
        self._release = QTimer(self, singleShot=True, interval=80)
        self._release.timeout.connect(self._watch)
        for signal in (document.changed, document.view_changed):
            signal.connect(self._follow_document)

    @property
    def is_homework(self) -> bool:
        return self.keeper.lesson.is_homework

    @property
    def is_open(self) -> bool:
        return bool(self.step and self.step.task) and self.attempt.outcome == "open"

    @property
    def is_answer_refused(self) -> bool:
        """Whether the homework's answer is text that is no number. It is kept, but answers nothing."""
        return self.step is not None and self.is_homework and bool(self.attempt.answer) and not self.attempt.is_ticked

    @property
    def help_offered(self) -> str:
        """ "Hint", "Show me" or nothing. A solution comes only after the hints or, without any, after a try."""
        if self.step is None or (task := self.step.task) is None or not self.is_open:
            return ""
        if self.attempt.hints < len(task.hints):
            return "Hint"
        has_tried = task.hints or self.attempt.wrong or self.attempt.scene
        return "Show me" if has_tried and task.can_be_shown and not self.is_homework else ""

    def begin(self, keeper: Keeper, step: Step, start: SavedScene, attempt: Attempt) -> None:
        self.keeper, self.step, self._start, self.attempt = keeper, step, start, attempt
        self.reply, self.values, self.done_values, self._seen = (), {}, {}, self._now()
        self._quote()
        self._watch()
        if attempt.solved is not None:
            self._quote_done(attempt.solved)
        if self.is_answer_refused:
            self.answer(attempt.answer)  # to say why again
        self.changed.emit()

    def end(self) -> None:
        """Forget the step, so that its task is not judged by the next step's scene."""
        self.step = None
        self._release.stop()
        for job in self.findChildren(Job):
            job.cancel()

    def answer(self, text: str) -> None:
        """Commit to a typed number, or to the number of a choice."""
        if self.step is None or not self.is_open:
            return
        if not self.is_homework:
            self._answering.submit(partial(_judge, self.step, self._start, self._now(), text))
            return
        try:
            if self.step.task and isinstance(self.step.task.question, NumberQuestion):
                read_answer(text)
        except ValueError as error:
            self._keep(answer=text.strip(), is_ticked=False)
            self._explain(error)
        else:
            self._keep(answer=text, is_ticked=True)
            self._say(())

    def check(self) -> None:
        """Commit to the scene on screen."""
        if self.step is not None and self.is_open:
            self._answering.submit(partial(_judge, self.step, self._start, self._now(), self._now()))

    def ask_for_help(self) -> None:
        if self.help_offered == "Hint":
            self._keep(hints=self.attempt.hints + 1)
            self.replied.emit()
        elif self.help_offered and self.step is not None:
            self._showing.submit(partial(_judge, self.step, self._start, self._now(), None))

    def _now(self) -> SavedScene:
        return SavedScene(self._document.scene, self._document.view)

    def _follow_document(self) -> None:
        if self.step is None or self._document.is_view_ahead:
            return
        now, seen = self._now(), self._seen
        if now.scene is seen.scene and now.view and seen.view and now.view.options == seen.view.options:
            return
        self._seen = now
        self._quote()
        if self.step.task:
            if isinstance(goal := self.step.task.question, Goal) and goal.needs_check and self.reply:
                self.reply = ()  # it spoke of the scene that was checked
                self.changed.emit()
            self.attempt = replace(self.attempt, scene=now)
            self.keeper.keep(self.step, self.attempt, is_in_drag=_is_dragging())
            self._watch()

    def _quote(self) -> None:
        if (step := self.step) and (names := texts_of("quantity", *step.proses)):
            start, now = self._start, self._now()
            self._quoting.submit(lambda stop: values_of(names, step.facts(start, now, stop)))

    def _quote_done(self, solved: SavedScene) -> None:
        if (step := self.step) and step.task and (names := texts_of("quantity", step.task.done)):
            start = self._start
            self._quoting_done.submit(lambda stop: values_of(names, step.facts(start, step.finished(solved), stop)))

    def _watch(self) -> None:
        goal = self.step and self.step.task and self.step.task.question
        if self.step and isinstance(goal, Goal) and self.is_open and not goal.needs_check:
            self._watching.submit(partial(_judge, self.step, self._start, self._now(), self._now()))

    def _take_values(self, values: Values) -> None:
        self.values = values
        self.changed.emit()

    def _take_done_values(self, values: Values) -> None:
        self.done_values = values
        self.changed.emit()

    def _take_progress(self, judged: _Judged) -> None:
        if not judged.verdict.is_right:
            self.reply = judged.verdict.reply if self.attempt.scene else ()  # nothing is said before a first try
            self.changed.emit()
        elif _is_dragging():  # to sweep past the answer is not to find it, and nothing may move under the pointer
            self._release.start()
        elif not self._watching.is_stale:
            self._finish(judged, "solved")

    def _take_answer(self, judged: _Judged) -> None:
        if judged.verdict.is_right:
            question = self.step and self.step.task and self.step.task.question
            is_all_that_is_left = (
                isinstance(question, ChoiceQuestion) and len(question.choices) == len({*self.attempt.wrong}) + 1
            )
            self._finish(judged, "shown" if is_all_that_is_left else "solved")
        else:
            text = judged.response if isinstance(judged.response, str) else ""
            self._keep(answer=text, wrong=(*self.attempt.wrong, text)[-_MOST_WRONG_KEPT:])
            self._say(judged.verdict.reply or plain("Have another try."))

    def _finish(self, judged: _Judged, outcome: Outcome) -> None:
        if self.step is None or not self.is_open:
            return
        if judged.finished is None:  # the author's solution does not suit a scene that was carried over
            self._say(judged.verdict.reply)
            return
        answer = judged.response if isinstance(judged.response, str) else ""
        self.reply = ()
        self._keep(
            outcome=outcome,
            answer=answer,
            solved=judged.solved,
            is_ticked=self.attempt.is_ticked or outcome == "solved",
        )
        self._quote_done(judged.solved)
        self._reveal(judged.finished)
        self.replied.emit()

    def _reveal(self, finished: SavedScene) -> None:
        assert self.step is not None
        assert finished.view is not None
        document, before = self._document, self._document.view
        document.withheld = ()
        if finished.scene != document.scene:
            document.edit("Show the answer", finished.scene, file=document.file)
        hidden = tuple(answer for answer in before.hidden_answers if answer not in self.step.secrets)
        # In the usual window, the user may have chosen other panels.
        view = msgspec.structs.replace(before, options=finished.view.options, locked=finished.view.locked)
        is_as_left = self.step.layout == "window" and not (self.step.task and self.step.task.then.settings)
        document.set_view(msgspec.structs.replace(view if is_as_left else finished.view, hidden_answers=hidden))

    def _keep(self, **changes: object) -> None:
        assert self.step is not None
        self.attempt = replace(self.attempt, **changes)  # type: ignore[arg-type]
        self.keeper.keep(self.step, self.attempt)
        self.changed.emit()

    def _say(self, reply: Prose) -> None:
        self.reply = reply
        self.changed.emit()
        self.replied.emit()

    def _explain(self, error: Exception) -> None:
        if not isinstance(error, ValueError | Unsupported):
            raise error
        self._say(plain(f"{str(error).rstrip('.')}."))


def _is_dragging() -> bool:
    return QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
