"""Opening a lesson or the contents: the files are read off the GUI thread, and a bad one changes nothing."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from pacgui.files.disk import cause
from pacgui.lessons.course import CourseLesson, course, is_built_in
from pacgui.lessons.faults import Faults
from pacgui.lessons.homework import for_student
from pacgui.lessons.lesson import Lesson
from pacgui.lessons.progress import Progress, Summary, course_summaries, progress_path, set_aside
from pacgui.lessons.reading import read_draft
from pacgui.lessons.rehearsal import check_formulas, rehearse
from pacgui.ui.files.dialogs import Role, ask, data_folder
from pacgui.ui.lessons.checks import check_panels, list_faults, without_unknown_names
from pacgui.ui.lessons.contents import Contents
from pacgui.ui.lessons.guide import Guide
from pacgui.ui.lessons.homework import NameDialog
from pacgui.ui.lessons.keeper import Keeper, after_writes, load_progress
from pacgui.ui.lessons.passage import typeset_all
from pacgui.ui.state.jobs import Job
from pacgui.work import Stop

if TYPE_CHECKING:
    from pacgui.ui.lessons import Lessons
    from pacgui.ui.shell.window import MainWindow


def _read(path: Path, stop: Stop) -> tuple[Lesson, Faults]:
    lesson = read_draft(path, faults := Faults())
    if not is_built_in(lesson.path):  # the tests have rehearsed those
        check_formulas(lesson, lambda latex: latex in typeset_all([latex], "black", 16, stop), faults)
        rehearse(lesson, faults, stop)
    return lesson, faults


class Opener(QObject):
    def __init__(self, window: "MainWindow", menu: "Lessons") -> None:
        super().__init__(window)
        self._window, self._menu = window, menu
        self.guide: Guide | None = None
        self._keepers: dict[Path, Keeper] = {}  # by their files
        self._place: int | None = None
        self._complaint = ""  # it waits for the step, whose arrival would clear it
        self._fault_list: QDialog | None = None
        self._reading = Job(self, self._check, self._refuse, grace_ms=0)
        self._reading.busy_changed.connect(self._show_progress)
        self._recalling = Job(self, lambda loaded: self._begin(*loaded), grace_ms=0)
        self._listing = Job(self, self._show_contents, grace_ms=0)

    def open(self, path: Path, place: int | None) -> None:
        """Open a lesson at the step with this index, or with None where the user was."""
        if self._fault_list is not None:
            self._fault_list.close()
            self._fault_list.deleteLater()
            self._fault_list = None
        self._place = place
        self._recalling.cancel()
        self._reading.submit(partial(_read, path))

    def cancel(self) -> None:
        self._reading.cancel()
        self._recalling.cancel()

    def open_contents(self) -> None:
        for keeper in self._keepers.values():
            keeper.flush()
        folder = data_folder()
        self._listing.submit(lambda _stop: after_writes(partial(course_summaries, folder)))

    def _show_contents(self, summaries: Mapping[CourseLesson, Summary]) -> None:
        def choose(lesson: CourseLesson) -> None:
            self.open(lesson.path, 0 if summaries[lesson].is_at_end else None)

        Contents(self._window, summaries, choose, self._offer_to_start_over).open()

    def _offer_to_start_over(self) -> None:
        detail = "This clears the ticks and answers of every lesson. Homework is not touched."
        start_over, cancel = ("Start over", Role.AcceptRole, self._start_over), ("Cancel", Role.RejectRole, None)
        ask(self._window, "startOverPrompt", "Start the course over?", detail, start_over, cancel)

    def _start_over(self) -> None:
        files = [progress_path(data_folder(), lesson.path) for lesson in course()]
        if self.guide is not None:
            self.guide.close()
            self.guide.forget(files)
        self._keepers = {path: keeper for path, keeper in self._keepers.items() if path not in files}
        try:
            after_writes(lambda: [set_aside(path) for path in files if path.exists()])
        except OSError as error:
            self._window.complain(f"Cannot clear your progress: {cause(error)}.")
        else:
            self.open(course()[0].path, 0)

    def _check(self, draft: tuple[Lesson, Faults]) -> None:
        """A name in `show` that the window lacks is reported too, but does not keep the lesson from opening."""
        lesson, faults = draft
        check_panels(lesson, faults)
        can_open = not faults.lines
        if not is_built_in(lesson.path):
            lesson = without_unknown_names(self._window, lesson, faults)
        self._complaint = ""
        if lines := faults.lines:
            more = f" This is the first of {len(lines)} faults." * (len(lines) > 1)
            self._complaint = f"{'In' if can_open else 'Cannot open'} {lesson.path.name}: {lines[0]}.{more}"
            if more:
                self._fault_list = list_faults(self._window, f"Faults in {lesson.path.name}", lines)
        if not can_open:
            self._window.complain(self._complaint)
        elif lesson.is_homework:
            NameDialog(self._window, lesson.title, lambda name: self._recall(for_student(lesson, name), name)).open()
        else:
            self._recall(lesson, "")

    def _recall(self, lesson: Lesson, student: str) -> None:
        path = progress_path(data_folder(), lesson.path, student)
        if keeper := self._keepers.get(path):
            self._begin(lesson, student, path, keeper.progress, "")
        else:
            self._recalling.submit(lambda _stop: (lesson, student, path, *load_progress(path)))

    def _begin(self, lesson: Lesson, student: str, path: Path, progress: Progress, problem: str) -> None:
        if old := self._keepers.get(path):
            old.flush()
        keeper = self._keepers[path] = Keeper(self, path, lesson, progress, student)
        keeper.failed.connect(self._say_not_saved)
        if self.guide is None:
            self.guide = Guide(self._window, self._menu, keeper)
        self._menu.dismiss_welcome()
        visit, keys = self.guide.visit, [step.key for step in lesson.steps]
        # A lecturer who has edited the lesson that is open wants to see the same step again.
        shown = visit.index if visit and visit.keeper.path == path else None
        remembered = keys.index(progress.place) if progress.place in keys else min(shown or 0, len(keys) - 1)
        is_resumed = shown is not None or bool(lesson.tasks)
        index = (remembered if is_resumed else 0) if self._place is None else self._place % len(keys)
        self.guide.go_to(keeper, index, is_returning=self._place != 0 and (is_resumed or self._place == -1))
        if complaint := self._complaint or problem:
            self._window.complain(complaint)

    def _say_not_saved(self, reason: str) -> None:
        self._window.complain(reason, is_lasting=True)

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        self._window.complain(f"Cannot open {cause(error)}.")

    def _show_progress(self) -> None:
        self._window.statusBar().showMessage("Reading the lesson…" if self._reading.is_busy else "")
