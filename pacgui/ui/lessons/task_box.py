"""A step's task on its card: the question, the place to answer, hints, and what is said in reply."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QGridLayout, QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from pacgui.lessons.answers import ADVICE, worked_out
from pacgui.lessons.prose import filled, plain
from pacgui.lessons.tasks import ChoiceQuestion, Goal, NumberQuestion, Task
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import Text, button, described, row, vertical_layout
from pacgui.ui.lessons.exercise import Exercise
from pacgui.ui.lessons.passage import Formulas, Passage
from pacgui.words import all_digits

_MARKS = {"fit": "✔", "mistake": "✘", "accent": "●", "muted": "○"}  # a choice's state shows in its shape too


class ChoiceButton(QAbstractButton):
    def __init__(self, formulas: Formulas) -> None:
        super().__init__()
        self.words, self._mark, self.color = Passage(formulas), Text(wrap=False), "muted"
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(8, 4, 6, 3)
        self._line.addWidget(self._mark)
        self._line.addWidget(self.words, 1)
        for child in (self.words, self._mark):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    def set_color(self, color: str) -> None:
        self.color = color
        self._mark.setText(_MARKS[color])
        self._mark.set_color(color)
        described(self, self.words.text, "Give this answer")
        self.update()

    def sizeHint(self) -> QSize:
        return self._line.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        is_lit = self.isEnabled() and (self.underMouse() or self.hasFocus())
        color = getattr(theme(), "accent" if is_lit and self.color == "muted" else self.color)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(color) if is_lit or self.color != "muted" else tint(color, 0.45))
            painter.setBrush(tint(color, 0.04 if self.color == "muted" and not is_lit else 0.1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class TaskBox(QWidget):
    def __init__(self, exercise: Exercise, formulas: Formulas) -> None:
        super().__init__()
        self._exercise, self._formulas = exercise, formulas
        self.question, self.reply, self.hint = (Passage(formulas) for _ in range(3))
        self.choices: list[ChoiceButton] = []
        self._is_wide = False
        self._choice_grid = QGridLayout(choice_area := QWidget())
        self._choice_grid.setContentsMargins(0, 0, 0, 0)
        self._choice_grid.setSpacing(4)
        self.number = described(QLineEdit(), "Your answer", ADVICE)
        self.number.setPlaceholderText("A number, or arithmetic")
        self.number.setMaxLength(60)
        self.number.returnPressed.connect(self._commit)
        self.number.editingFinished.connect(self.leave)
        self._tolerance = Text(color="muted", wrap=False)
        self.check = button("Check", "Commit to your answer", self._commit)
        self.help = button("Hint", "Get some help", exercise.ask_for_help)
        self.column = vertical_layout(self, self.question, choice_area, spacing=8)
        self._controls = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._controls.addLayout(row(self.number, self._tolerance))
        self._controls.addLayout(row(self.check, None, self.help))
        self.column.addLayout(self._controls)
        self.column.addWidget(self.reply)
        self.column.addWidget(self.hint)
        self.column.addStretch(1)

    def begin(self) -> None:
        self.number.setText(self._exercise.attempt.answer)

    def set_wide(self, is_wide: bool) -> None:
        """In a box that is wide and low, the controls share one line, and many choices stand in two columns."""
        self._is_wide = is_wide
        self._controls.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self._controls.setStretch(0, is_wide)
        self.refresh()

    def take_digit(self, event: QKeyEvent) -> bool:
        """Begin an answer with a key that was pressed elsewhere, if it is a digit and a number is asked for."""
        if is_taken := event.text().isdigit() and self.number.isVisible() and self._exercise.is_open:
            self.number.setFocus()
            self.number.selectAll()
            self.number.insert(event.text())
        return is_taken

    def refresh(self) -> None:
        exercise = self._exercise
        if (step := exercise.step) is None:
            return
        task, attempt = step.task, exercise.attempt
        question = task and task.question
        lead = "Try this:" if task is None else "Your task:" if isinstance(question, Goal) else "Question:"
        self.question.say(filled(step.do, exercise.values), lead * bool(step.do))
        self._show_choices(question if isinstance(question, ChoiceQuestion) else None)
        self._show_number(question if isinstance(question, NumberQuestion) else None)
        has_button = isinstance(question, NumberQuestion) or (isinstance(question, Goal) and question.needs_check)
        self.check.setVisible(has_button and exercise.is_open)
        self.check.setText("Save" if exercise.is_homework and not isinstance(question, Goal) else "Check")
        self.help.setVisible(bool(offer := exercise.help_offered))
        self.help.setText("Another hint" if offer == "Hint" and attempt.hints else offer)
        self.help.setAccessibleName(self.help.text())
        hints = task.hints[: attempt.hints] if task and exercise.is_open else ()
        self.hint.say([run for hint in hints for run in filled(hint, exercise.values)], "Hint:" * bool(hints))
        self._show_reply(task)

    def _show_reply(self, task: Task | None) -> None:
        exercise, attempt = self._exercise, self._exercise.attempt
        if task is not None and attempt.outcome != "open":
            lead, color = ("✔ That’s it.", "fit") if attempt.outcome == "solved" else ("Here it is.", "accent")
            self.reply.say(filled(task.done, exercise.done_values), lead, color)
        elif exercise.reply:
            goal = task.question if task and isinstance(task.question, Goal) else None
            lead = "Not answered." if exercise.is_homework and goal is None else "Not yet."
            is_under_way = goal is not None and not goal.needs_check
            self.reply.say(filled(exercise.reply, exercise.values), lead, "muted" if is_under_way else "mistake")
        elif exercise.is_homework and attempt.answer and attempt.is_ticked:
            note = f"{worked_out(attempt.answer)} You can change your answer until you hand in."
            self.reply.say(filled(plain(note.strip()), {}), "Saved.")
        else:
            self.reply.say([])

    def _show_choices(self, question: ChoiceQuestion | None) -> None:
        exercise, attempt, choices = self._exercise, self._exercise.attempt, question.choices if question else ()
        while len(self.choices) < len(choices):
            self.choices.append(control := ChoiceButton(self._formulas))
            control.clicked.connect(partial(self._choose, str(len(self.choices))))
        columns = 2 if self._is_wide and exercise.is_open and len(choices) > 2 else 1
        for index, control in enumerate(self.choices):
            number = str(index + 1)
            if index < len(choices):
                self._choice_grid.addWidget(control, *divmod(index, columns))
                control.words.say(filled(choices[index].text, exercise.values))
                control.setEnabled(exercise.is_open)
                chosen = "accent" if exercise.is_open else "fit"
                control.set_color(
                    "mistake" if number in attempt.wrong else chosen if number == attempt.answer else "muted"
                )
            # Once it is answered, the explanation needs the room of the other choices.
            control.setVisible(index < len(choices) and (exercise.is_open or number == attempt.answer))

    def _show_number(self, question: NumberQuestion | None) -> None:
        exercise = self._exercise
        self.number.setVisible(question is not None)
        self.number.setReadOnly(not exercise.is_open)
        if not exercise.is_open:
            self.number.setText(exercise.attempt.answer)
        tolerance = question.tolerance if question and exercise.is_open else None
        self._tolerance.setText(f"± {all_digits(tolerance)}" if tolerance else "")
        self._tolerance.setVisible(bool(tolerance))

    def _choose(self, number: str, *_: object) -> None:
        self._exercise.answer(number)

    def _commit(self) -> None:
        self._exercise.check() if self.number.isHidden() else self._exercise.answer(self.number.text())

    def leave(self) -> None:
        """Keep what was typed in homework, even if the student goes on without pressing Save."""
        exercise = self._exercise
        if exercise.is_homework and self.number.isModified() and self.number.text() != exercise.attempt.answer:
            self.number.setModified(False)
            exercise.answer(self.number.text())
