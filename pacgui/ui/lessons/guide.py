"""Going through a lesson. The user's own scene, and each step that is not on screen, is a parked document."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pacgui.files.baseline import Baseline
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.course import course
from pacgui.lessons.lesson import Lesson, Step
from pacgui.ui.files.session import ParkedDocument
from pacgui.ui.files.views import show_view, view_of
from pacgui.ui.lessons.strip import Strip
from pacgui.ui.state.document import DocumentFile
from pacgui.view import Answer, View

if TYPE_CHECKING:
    from pacgui.ui.lessons import Lessons
    from pacgui.ui.shell.window import MainWindow


@dataclass(eq=False)
class _Visit:
    """A step that the user has been to."""

    lesson: Lesson
    index: int
    before: SavedScene  # what was on screen, which a step with no scene of its own carries over
    start: SavedScene
    parked: ParkedDocument  # as the user left it

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)


def _file(lesson: Lesson, index: int, start: SavedScene) -> DocumentFile:
    return DocumentFile(f"{lesson.title} (step {index + 1})", Baseline.of(start.scene))


class Guide:
    def __init__(self, window: "MainWindow", menu: "Lessons") -> None:
        self._window, self._menu, self._files = window, menu, window.files
        self._course = course()
        self._visits: dict[tuple[Path, int], _Visit] = {}
        self._users_own: ParkedDocument | None = None  # while a lesson is open
        self.visit: _Visit | None = None
        self._hidden_by_user: tuple[Answer, ...] = ()  # as against by a step's scene file
        self._hidden_on_arrival: tuple[Answer, ...] | None = None
        self.strip = Strip(window.document, menu)
        self.strip.hide()
        window.panel_column.insertWidget(0, self.strip)

    def begin(self, lesson: Lesson) -> None:
        # A lecturer who has edited the lesson that is open wants to see the same step again.
        if (visit := self.visit) and visit.lesson.path == lesson.path and lesson.path not in self._course:
            self.go_to(lesson, min(visit.index, len(lesson.steps) - 1), is_returning=True)
        else:
            self.go_to(lesson, 0)

    def go_back(self) -> None:
        if self.visit and (previous := self._previous(self.visit)):
            self._menu.cancel_opening()
            self.go_to(*previous, is_returning=True)

    def go_on(self) -> None:
        if self.visit and not self.visit.is_last:
            self.go_to(self.visit.lesson, self.visit.index + 1)
        elif self.visit and (following := self._following(self.visit.lesson)):
            self._menu.open(following)

    def go_to(self, lesson: Lesson, index: int, is_returning: bool = False) -> None:
        visit = self._visits.get((lesson.path, index))
        if visit and (is_returning or visit is self.visit or self._is_worked_on(visit)):
            before = visit.before
        else:
            before = SavedScene(self._window.document.scene, view_of(self._window))
        try:
            start = lesson.steps[index].start(before)
        except ValueError as error:
            self._window.complain(f"Step {index + 1} cannot go on from this scene: {error}.")
            return
        if visit is None or visit.start.scene != start.scene:
            parked = ParkedDocument(SavedScene(start.scene), _file(lesson, index, start))
            visit = self._visits[lesson.path, index] = _Visit(lesson, index, before, start, parked)
        visit.lesson = lesson
        self._show(visit)

    def reset(self) -> None:
        """Bring back the scene that the step began with, as an edit that can be undone."""
        if (visit := self.visit) is None:
            return
        document = self._window.document
        if document.scene != visit.start.scene:
            # A new file, so that Save cannot put the step's scene in place of one that the user saved or opened here.
            document.edit("Reset the step", visit.start.scene, file=_file(visit.lesson, visit.index, visit.start))
        show_view(self._window, self._view_for(visit))

    def close(self) -> None:
        self._menu.cancel_opening()
        if self.visit and self._users_own:
            leaving, self.visit = self.visit, None
            self.strip.put_away()
            self._hidden_on_arrival = None
            leaving.parked = self._files.switch_to(self._users_own)
            self._follow_visit()

    def _following(self, lesson: Lesson) -> Path | None:
        paths = list(self._course)
        return paths[paths.index(lesson.path) + 1] if lesson.path in paths[:-1] else None

    def _previous(self, visit: _Visit) -> tuple[Lesson, int] | None:
        """Return the step before. From a first step, that is the end of the lesson before, if the user was there."""
        if visit.index:
            return visit.lesson, visit.index - 1
        ends = (each for each in self._visits.values() if each.is_last)
        return next(((end.lesson, end.index) for end in ends if self._following(end.lesson) == visit.lesson.path), None)

    def _is_worked_on(self, visit: _Visit) -> bool:
        return visit.parked.saved.scene != visit.start.scene

    def _show(self, visit: _Visit) -> None:
        leaving, self.visit = self.visit, visit
        view = self._view_for(visit)
        if visit.parked.history is not None:  # the user has been here, and may have moved the canvas
            left = view_of(self._window) if leaving is visit else visit.parked.saved.view or view
            view = replace(view, canvas=left.canvas, equal_axes=left.equal_axes, selection=left.selection)
        visit.parked.saved = SavedScene(visit.parked.saved.scene, view)
        self.strip.forget()
        if leaving is None:
            self._users_own = self._files.switch_to(visit.parked)
        elif leaving is not visit:
            leaving.parked = self._files.switch_to(visit.parked)
        else:
            show_view(self._window, view)
        lesson = visit.lesson
        place = f"Lesson {list(self._course).index(lesson.path) + 1}: " if lesson.path in self._course else ""
        self.strip.show_step(place + lesson.title, lesson, visit.index, visit.start.scene)
        self._follow_visit()

    def _view_for(self, visit: _Visit) -> View:
        """Return the step's view. It keeps the answers that the user has hidden, and the panel if it names none."""
        view, current = visit.step.view(visit.start), self._window.document.view
        if current.hidden_answers != self._hidden_on_arrival:
            self._hidden_by_user = current.hidden_answers
        self._hidden_on_arrival = tuple(dict.fromkeys(self._hidden_by_user + view.hidden_answers))
        source = visit.step.source
        if visit.step.panel is None and (source is None or source.view is None):
            view = replace(view, panel=current.panel, enlarged=current.enlarged or current.panel in current.parts)
        return replace(view, hidden_answers=self._hidden_on_arrival)

    def _follow_visit(self) -> None:
        menu, visit = self._menu, self.visit
        is_last = visit is not None and visit.is_last
        following = self._following(visit.lesson) if visit and is_last else None
        menu.back.setEnabled(visit is not None and self._previous(visit) is not None)
        menu.next.setEnabled(visit is not None and (not is_last or following is not None))
        for action in (menu.reset, menu.close, menu.explain):
            action.setEnabled(visit is not None)
        self.strip.name_next(self._course[following] if following else None)
        self._window.canvas.setFocus()
