"""Going through a lesson. The user's own scene, and each step that is not on screen, is a parked document."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject

from pacgui.files.baseline import Baseline
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.course import neighbor
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.progress import Attempt
from pacgui.ui.files.session import ParkedDocument
from pacgui.ui.files.views import show_view, view_of
from pacgui.ui.kit.widgets import plain_tooltip
from pacgui.ui.lessons.card import LessonCard
from pacgui.ui.lessons.exercise import Exercise
from pacgui.ui.lessons.free_play import FreePlay, start_afresh
from pacgui.ui.lessons.highlight import Highlights
from pacgui.ui.lessons.keeper import Keeper
from pacgui.ui.lessons.welcome import remember_open_lesson
from pacgui.ui.state.document import DocumentFile
from pacgui.view import Answer, View

if TYPE_CHECKING:
    from pacgui.ui.lessons import Lessons
    from pacgui.ui.shell.window import MainWindow


@dataclass(eq=False)
class _Visit:
    """A step that the user has been to."""

    keeper: Keeper
    index: int
    before: SavedScene  # what was on screen, which a step with no scene of its own carries over
    start: SavedScene
    parked: ParkedDocument  # as the user left it

    @property
    def lesson(self) -> Lesson:
        return self.keeper.lesson

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_worked_on(self) -> bool:
        return self.parked.saved.scene != self.start.scene

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)


def _file(lesson: Lesson, index: int, start: SavedScene) -> DocumentFile:
    return DocumentFile(f"{lesson.title} (step {index + 1})", Baseline.of(start.scene))


class Guide(QObject):
    def __init__(self, window: "MainWindow", menu: "Lessons", keeper: Keeper) -> None:
        super().__init__(window)
        self._window, self._menu, self._files = window, menu, window.files
        self._visits: dict[tuple[Path, str], _Visit] = {}  # by the progress file and the step's key
        self._users_own: tuple[ParkedDocument, FreePlay] | None = None  # while a lesson is open
        self.visit: _Visit | None = None
        self._hidden_by_user: tuple[Answer, ...] = ()  # as against by a step
        self._hidden_by_step: tuple[Answer, ...] = ()
        self.exercise, self.highlights = Exercise(self, window.document, keeper), Highlights(window)
        self.exercise.changed.connect(self._highlight)
        self.card = LessonCard(window, menu, self.exercise)
        self.card.hide()
        self.card.step_chosen.connect(self.jump_to)
        window.main_area.insertWidget(0, self.card)
        window.installEventFilter(self)

    def go_back(self) -> None:
        if (visit := self.visit) and visit.index:
            self.jump_to(visit.index - 1)
        elif visit and (previous := neighbor(visit.lesson.path, -1)):
            self._menu.open(previous.path, place=-1)

    def go_on(self) -> None:
        if (visit := self.visit) and not visit.is_last:
            self.go_to(visit.keeper, visit.index + 1)
        elif visit and (following := neighbor(visit.lesson.path, 1)):
            self._menu.open(following.path, place=0)

    def jump_to(self, index: int) -> None:
        if self.visit:
            self._menu.cancel_opening()
            self.go_to(self.visit.keeper, index, is_returning=index <= self.visit.index)

    def go_to(self, keeper: Keeper, index: int, is_returning: bool = False) -> None:
        step = keeper.lesson.steps[index]
        visit = self._visits.get((keeper.path, step.key))
        try:
            is_settled = visit and (is_returning or visit is self.visit or visit.is_worked_on)
            before = visit.before if visit and is_settled else self._left_before(keeper, index)
            start = step.start(before)
        except ValueError as error:
            self._window.complain(f"Step {index + 1} cannot go on from this scene: {error}.")
            return
        leaving, reminder = self.visit, self._leave_task()
        attempt = keeper.attempt(step, start)
        if visit is None or visit.start.scene != start.scene:
            parked = ParkedDocument(SavedScene((attempt.scene or start).scene), _file(keeper.lesson, index, start))
            visit = self._visits[keeper.path, step.key] = _Visit(keeper, index, before, start, parked)
        is_reread = visit.keeper is not keeper  # the author may have changed the step's options
        visit.keeper, visit.index, visit.start = keeper, index, start
        self._show(visit, attempt, is_reread)
        if reminder and leaving is not visit:
            self._window.complain(reminder)

    def reset(self) -> None:
        """Start the step again, as an edit that can be undone. Its tick stays, and so does homework that is done."""
        if (visit := self.visit) is None:
            return
        self.card.task.leave()
        document, old = self._window.document, self.exercise.attempt
        attempt = Attempt(old.start, is_ticked=old.is_ticked)
        if visit.lesson.is_homework:
            attempt = dataclasses.replace(old, scene=None)
        self.exercise.end()
        if visit.step.task:
            visit.keeper.keep(visit.step, attempt)
        view = self._view_for(visit, attempt)
        if document.scene != visit.start.scene:
            # A new file, so that Save cannot put the step's scene in place of one that the user saved or opened here.
            document.edit("Reset the step", visit.start.scene, file=_file(visit.lesson, visit.index, visit.start))
        show_view(self._window, view)
        self._arrive(visit, attempt)

    def close(self) -> None:
        self._menu.cancel_opening()
        if self.visit and self._users_own:
            reminder = self._leave_task()
            (parked, free_play), leaving, self.visit, self._users_own = self._users_own, self.visit, None, None
            leaving.keeper.flush()
            self.exercise.end()
            self.card.hide()
            self._window.document.withheld = self._hidden_by_step = ()
            leaving.parked = self._files.switch_to(parked)
            free_play.restore()
            self._follow_visit()
            if reminder:
                self._window.complain(reminder)

    def forget(self, progress_files: list[Path]) -> None:
        """Let the steps of these lessons begin anew."""
        self._visits = {key: visit for key, visit in self._visits.items() if key[0] not in progress_files}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and self.visit and self._users_own:
            self.card.task.leave()
            self.visit.keeper.flush()
            self._users_own[1].restore_widths()  # the window saves its layout next
        return False

    def _leave_task(self) -> str:
        """Keep what was typed. If that is no answer, return what to tell the student once its card is gone."""
        self.card.task.leave()
        if self.visit is None or not self.exercise.is_answer_refused:
            return ""
        step, typed = self.visit.step.place, self.exercise.attempt.answer
        return f"Step {step} of the homework is not answered: “{typed}” cannot be read as a number. Go back to fix it."

    def _left_before(self, keeper: Keeper, index: int) -> SavedScene:
        """Return what the step before left, or would leave, for a step with no scene of its own to carry over."""
        steps, on_screen = keeper.lesson.steps, SavedScene(self._window.document.scene, view_of(self._window))
        if not index or steps[index].source is not None:
            return on_screen
        if visit := self._visits.get((keeper.path, steps[index - 1].key)):
            return on_screen if visit is self.visit else visit.parked.saved
        start = steps[index - 1].start(self._left_before(keeper, index - 1))
        return keeper.attempt(steps[index - 1], start).scene or start

    def _show(self, visit: _Visit, attempt: Attempt, is_reread: bool) -> None:
        leaving, self.visit = self.visit, visit
        self.exercise.end()
        if leaving is None and visit.step.recipe.saved:  # a deck hides what it was made with, not what was on screen
            self._hidden_by_step, self._hidden_by_user = self._window.document.view.hidden_answers, ()
        view = self._view_for(visit, attempt)
        if visit.parked.history is not None:  # the user has been here, and may have moved the canvas
            left = view_of(self._window) if leaving is visit else visit.parked.saved.view or view
            view = replace(view, canvas=left.canvas, equal_axes=left.equal_axes, selection=left.selection)
            view = view if is_reread else replace(view, options=left.options)
        elif visit.is_worked_on:
            view = replace(view, selection=())
        visit.parked.saved = SavedScene(visit.parked.saved.scene, view)
        if leaving is None:
            free_play = FreePlay(self._window)
            self._users_own = self._files.switch_to(visit.parked), free_play
        elif leaving is not visit:
            leaving.keeper.flush()
            leaving.parked = self._files.switch_to(visit.parked)
        else:
            show_view(self._window, view)
        visit.keeper.keep_place(visit.step)
        self._arrive(visit, attempt)

    def _arrive(self, visit: _Visit, attempt: Attempt) -> None:
        start_afresh(self._window)
        if visit.step.layout != "window" or self._window.presentation.is_on:
            self._window.sides.setSizes([1000, 1100])
        elif self._users_own:
            self._users_own[1].restore_widths()
        self.exercise.begin(visit.keeper, visit.step, visit.start, attempt)
        self.card.begin()
        self._follow_visit()

    def _view_for(self, visit: _Visit, attempt: Attempt) -> View:
        """Return the step's view, with the answers that the user has hidden. Its secrets are withheld from now on."""
        step, document, is_done = visit.step, self._window.document, attempt.outcome != "open"
        view, current = step.view(visit.start, is_done), document.view
        if attempt.scene and attempt.scene.view and step.layout != "window":
            view = replace(view, options=attempt.scene.view.options)
        if step.layout == "window" and step.panel is None and (step.source is None or step.source.view is None):
            view = replace(view, panel=current.panel, enlarged=current.enlarged or current.panel in current.parts)
        self._hidden_by_user = tuple(
            answer
            for answer in current.hidden_answers
            if answer not in self._hidden_by_step or answer in self._hidden_by_user
        )
        self._hidden_by_step, document.withheld = view.hidden_answers, () if is_done else step.secrets
        return replace(view, hidden_answers=tuple(dict.fromkeys(self._hidden_by_user + view.hidden_answers)))

    def _highlight(self) -> None:
        step = self.exercise.step
        self.highlights.show(step.highlights if step and (step.task is None or self.exercise.is_open) else ())

    def _follow_visit(self) -> None:
        menu, visit = self._menu, self.visit
        following = neighbor(visit.lesson.path, 1) if visit and visit.is_last else None
        menu.back.setEnabled(bool(visit and (visit.index or neighbor(visit.lesson.path, -1))))
        menu.next.setEnabled(bool(visit and (not visit.is_last or following)))
        menu.next.setIconText("Next lesson" if following else "Next")
        menu.next.setToolTip(plain_tooltip(f"{following.title if following else 'Go to the next step'} (PgDown)"))
        for action in (menu.reset, menu.close, menu.explain):
            action.setEnabled(visit is not None)
        remember_open_lesson(visit.lesson if visit and visit.lesson.tasks else None)
        menu.hand_in.setEnabled(bool(visit and visit.lesson.is_homework))
        self._highlight()
        is_asked = self.card.task.number.isVisible() and self.exercise.is_open
        (self.card.task.number if is_asked else self._window.canvas).setFocus()
