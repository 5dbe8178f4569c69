"""The lesson's card: a step's words and task, and the buttons that change steps."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QMenu, QSizePolicy, QWidget

from pacgui.lessons.course import course, in_course
from pacgui.lessons.prose import filled
from pacgui.lessons.rehearsal import formulas_of
from pacgui.lessons.tasks import Goal
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.kit.widgets import (
    Card,
    Scroller,
    Text,
    action_button,
    add_action,
    fold_button,
    menu_button,
    row,
    vertical_layout,
)
from pacgui.ui.lessons.exercise import Exercise
from pacgui.ui.lessons.passage import Formulas, Passage
from pacgui.ui.lessons.task_box import TaskBox
from pacgui.words import counted

if TYPE_CHECKING:
    from pacgui.ui.lessons import Lessons
    from pacgui.ui.shell.window import MainWindow

_WIDTH = 350  # beside the pictures
_LEAST_FOR_THREE_COLUMNS = 1180
_SHARE_OF_HEIGHT = 0.3  # above the pictures. Longer words scroll
_PROJECTOR_ZOOMS = (1.0, 0.95, 0.9, 0.85, 0.8)  # the smallest is still larger than the type on a screen
_UNLIMITED = (1 << 24) - 1


class LessonCard(Card):
    """It stands beside the pictures, where nothing moves as its words change, or above them if there is no room."""

    step_chosen = Signal(int)

    def __init__(self, window: "MainWindow", menu: "Lessons", exercise: Exercise) -> None:
        super().__init__(border="accent")
        self.setObjectName("lessonCard")
        self.setAccessibleName("Lesson")
        self._window, self._menu, self._exercise = window, menu, exercise
        self.is_beside: bool | None = None
        self._fitted: object = None  # the sizes when the words were last fitted
        self.formulas = Formulas(self)
        self.title, self.lesson_title = Text(size=1.3, bold=True), Text(color="muted")
        self.text, self.reason = Passage(self.formulas), Passage(self.formulas)
        self.why = fold_button("Why?", "Show the reasoning behind this", self._unfold)
        self.task = TaskBox(exercise, self.formulas)
        self.tally = Text(color="muted")
        self.page, self._content = Scroller("The words of this step"), QWidget()
        self._lay_out()
        exercise.changed.connect(self._refresh)
        exercise.replied.connect(partial(self._scroll_soon, self.task.reply, self.task.hint))
        menu.explain.toggled.connect(self._refresh)
        self.formulas.changed.connect(self._fit_words, Qt.ConnectionType.QueuedConnection)  # after every passage
        styling().changed.connect(self._refresh)
        window.document.view_changed.connect(self._place)
        for widget in (window, window.canvas, self._content, self.page):
            widget.installEventFilter(self)

    def begin(self) -> None:
        """Show the exercise's step from its top."""
        step, lesson = self._exercise.step, self._exercise.keeper.lesson
        assert step is not None
        index, listed, student = lesson.steps.index(step), in_course(lesson.path), self._exercise.keeper.student
        self.title.setText(step.title)
        self.lesson_title.setText(
            (f"Lesson {listed.number}: " if listed else "") + lesson.title + f" · {student}" * bool(student)
        )
        self.steps.setText(f"{index + 1} of {len(lesson.steps)}")
        upcoming = [latex for each in lesson.steps[index + 1 :][:1] for latex in formulas_of(each)]
        self.formulas.prepare(formulas_of(step), upcoming)
        self.why.setChecked(False)
        self.task.begin()
        self.page.verticalScrollBar().setValue(0)
        self._refresh()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window.canvas:
            return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.task.take_digit(event)
        if watched is self.page:
            if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
                QTimer.singleShot(0, self, self._fit_words)  # once the page has passed its size on
        elif event.type() == (QEvent.Type.Resize if watched is self._window else QEvent.Type.LayoutRequest):
            self._place()
        return False

    def _lay_out(self) -> None:
        menu, self._step_menu = self._menu, QMenu(self)
        self._step_menu.aboutToShow.connect(self._list_steps)
        self.steps = menu_button("Steps", "Jump to another step", self._step_menu)
        self.next = action_button(menu.next, "Next", "Go to the next step")
        self.hand_in = action_button(menu.hand_in, "Hand in…", "Write your answers to a file for your teacher")
        self._reset = action_button(menu.reset, "Reset", "Start this step again")
        self._close = action_button(menu.close, "×", "Close the lesson, and go back to your own scene")
        self._close.setAutoRaise(True)
        self._close.setAccessibleName("Close the lesson")
        self._buttons = QWidget()
        back = action_button(menu.back, "Back", "Go back a step")
        self._buttons.setLayout(row(back, self.steps, self._reset, None, self.hand_in, self.next))

        for line in (self.title, self.lesson_title):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        vertical_layout(titles := QWidget(), self.lesson_title, self.title, spacing=2)
        self._header = row(titles, self._close)
        self._header.setStretch(0, 1)
        self._header.setAlignment(self._close, Qt.AlignmentFlag.AlignTop)

        self._explanation = QWidget()
        column = vertical_layout(self._explanation, self.text, spacing=6)
        column.addLayout(row(self.why, None))
        column.addWidget(self.reason)
        column.addStretch(1)
        self.task.column.insertWidget(self.task.column.count() - 1, self.tally)
        self._columns = QBoxLayout(QBoxLayout.Direction.TopToBottom, self._content)
        self._columns.setContentsMargins(0, 0, 0, 0)
        self._columns.setSpacing(14)
        self._columns.addWidget(self._explanation)
        self._columns.addWidget(self.task, 1)
        self.page.column.addWidget(self._content)
        self.body.setSpacing(8)
        self.body.addLayout(self._header)
        self.body.addWidget(self.page, 1)

    def _refresh(self) -> None:
        exercise = self._exercise
        if (step := exercise.step) is None:
            return
        lesson, is_explained = exercise.keeper.lesson, self._menu.explain.isChecked() or not step.do
        self.text.say(filled(step.text, exercise.values))
        # The reasoning may hold the answer, so it waits for the task.
        self.why.setVisible(bool(step.why) and not (exercise.is_open and step.secrets))
        self.reason.say(filled(step.why, exercise.values) if self.why.isChecked() else [])
        self._explanation.setVisible(is_explained and bool(step.text or step.why))
        self.task.refresh()
        is_last = step is lesson.steps[-1]
        self.tally.setText(self._tally() if is_last and lesson.tasks else "")
        self.tally.setVisible(bool(self.tally.text()))
        self.task.setVisible(bool(step.do or self.tally.text()))
        self.hand_in.setVisible(is_last and lesson.is_homework)
        self.next.setHidden(is_last and lesson.is_homework)
        self.next.setFont(theme().font(bold=not exercise.is_open))
        self._place()
        self._fit_words()

    def _fit_words(self) -> None:
        """An audience cannot scroll, so on a projector the words shrink if that makes them fit."""
        if not (self._window.presentation.is_on and self.page.isVisible()):
            self._set_zoom(1.0)
        elif self._fitted != self._sizes():  # a drag changes numbers at every frame, but seldom a size
            for zoom in _PROJECTOR_ZOOMS:
                self._set_zoom(zoom)
                if self._content_height() <= self.page.height():
                    break
            else:
                self._set_zoom(1.0)
            self._fitted = self._sizes()

    def _sizes(self) -> object:
        return self._exercise.step, self.page.size(), self._content_height(), [each.height() for each in self._passages]

    @property
    def _passages(self) -> list[Passage]:
        return list(self._content.findChildren(Passage))

    def _set_zoom(self, zoom: float) -> None:
        for passage in self._passages:
            passage.set_zoom(zoom)

    def _content_height(self) -> int:
        """Lay the words out now, as wide as they are with no scroll bar. Widths go inward, and heights outward."""
        self._content.resize(self.page.width(), self._content.height())
        layouts = self._content.findChildren(QLayout)
        for layout in (*layouts, *reversed(layouts)):
            layout.activate()
        return self._content.sizeHint().height()

    def _tally(self) -> str:
        keeper = self._exercise.keeper
        tasks = keeper.lesson.tasks
        left = [str(step.place) for step in tasks if not keeper.is_ticked(step)]
        verb = "answered" if keeper.lesson.is_homework else "solved"
        tally = f"You have {verb} {len(tasks) - len(left)} of {counted(len(tasks), 'task')}."
        if left:
            tally += f" Still open: step{'s' * (len(left) > 1)} {', '.join(left)}."
            tally += " Reset lets you try one again." * any(
                each.outcome == "shown" for each in keeper.progress.attempts.values()
            )
        ends_course = keeper.lesson.path == course()[-1].path
        return tally + " This is the end of the course. Close the lesson to explore on your own." * ends_course

    def _list_steps(self) -> None:
        self._step_menu.clear()
        keeper = self._exercise.keeper
        for index, step in enumerate(keeper.lesson.steps):
            text = f"{index + 1}. {step.title.replace('&', '&&')}" + "  ✔" * keeper.is_ticked(step)
            action = add_action(self._step_menu, text, partial(self.step_chosen.emit, index))
            action.setFont(theme().font(bold=step is self._exercise.step))

    def _unfold(self) -> None:
        self._refresh()
        self._scroll_soon(self.reason)

    def _scroll_soon(self, *passages: Passage) -> None:
        def scroll() -> None:
            for passage in reversed([each for each in passages if each.isVisible()]):
                self.page.ensureWidgetVisible(passage, 0, 4)

        QTimer.singleShot(60, self, scroll)  # once the layouts have made room for it

    def _place(self) -> None:
        if (step := self._exercise.step) is None:
            return
        window, view, scale = self._window, self._window.document.view, theme().scale
        has_words = not (self._explanation.isHidden() and self.task.isHidden())
        has_room = window.width() >= _LEAST_FOR_THREE_COLUMNS * scale and step.layout != "window"
        is_beside = has_words and (has_room or view.canvas_alone or not view.has_canvas)
        if is_beside != self.is_beside:
            self._arrange(is_beside)
        self.lesson_title.setVisible(is_beside)
        self.page.setVisible(has_words)
        self.setMinimumWidth(round(_WIDTH * scale) * is_beside)
        self.setMaximumWidth(round(_WIDTH * scale) if is_beside else _UNLIMITED)
        # A task takes all of its room from the start, so that a reply moves nothing.
        most = round(_SHARE_OF_HEIGHT * window.height())
        is_growing = step.why or (step.task and (step.task.hints or not isinstance(step.task.question, Goal)))
        reserve = 2 * self.fontMetrics().lineSpacing() * bool(step.task)
        words = max(self.text.height() * self._explanation.isVisible(), self.task.question.height() + 2 * reserve)
        height = most if is_growing else min(most, words + self.tally.sizeHint().height() * self.tally.isVisible())
        self.page.setMinimumHeight(0 if is_beside else height)
        self.page.setMaximumHeight(_UNLIMITED if is_beside else height)

    def _arrange(self, is_beside: bool) -> None:
        self.is_beside = is_beside
        self.task.set_wide(not is_beside)
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._window.main_area.setDirection(across if is_beside else down)
        self._columns.setDirection(down if is_beside else across)
        self._columns.setStretch(0, not is_beside)
        self.body.addWidget(self._buttons) if is_beside else self._header.insertWidget(1, self._buttons)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred if is_beside else QSizePolicy.Policy.Fixed
        )
