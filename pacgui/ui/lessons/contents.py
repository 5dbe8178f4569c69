"""The course's contents: its lessons in parts, with what has been done."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from pacgui.lessons.course import CourseLesson
from pacgui.lessons.progress import Summary, lesson_to_continue
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text, button, described, row

_COLUMNS = 3
_LESSON = Qt.ItemDataRole.UserRole


def _entry(lesson: CourseLesson, summary: Summary) -> str:
    state = "  ✔" if summary.is_finished else f"  ({summary.done} of {summary.tasks} tasks)" if summary.done else ""
    return f"{lesson.number}. {lesson.title}{state}"


class Contents(QDialog):
    def __init__(
        self,
        window: QWidget,
        summaries: Mapping[CourseLesson, Summary],
        on_choice: Callable[[CourseLesson], object],
        on_start_over: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self.setObjectName("courseContents")
        self.setWindowTitle("Course")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lessons, self._on_choice = list(summaries), on_choice
        following, has_begun = lesson_to_continue(summaries), any(summary.time for summary in summaries.values())
        text = f"{'Continue' if has_begun else 'Start'}: {following.number}. {following.title}"
        self.go_on = button(text, "Go on from where you were", partial(self._choose, following))
        self.go_on.setDefault(True)
        self.start_over = button("Start over…", "Clear the ticks and answers of the whole course", on_start_over)
        self.start_over.clicked.connect(self.close)
        self.start_over.setEnabled(has_begun)
        finished = sum(summary.is_finished for summary in summaries.values())
        tally = Text(f"{finished} of {len(summaries)} lessons done", color="muted", wrap=False)

        self.lists = [self._list() for _ in range(_COLUMNS)]
        for number, (title, members) in enumerate(groupby(summaries, key=lambda lesson: lesson.part), start=1):
            part, lessons = f"Part {number}: {title}", list(members)
            middle = (lessons[0].number + lessons[-1].number) / 2 - 1
            self._add_part(self.lists[int(middle * _COLUMNS / len(summaries))], part, lessons, summaries)
        columns = QHBoxLayout()
        for each in self.lists:
            columns.addWidget(each)
        page = QVBoxLayout(self)
        page.setSpacing(10)
        page.addLayout(row(Text("Course", size=1.5, bold=True, wrap=False), tally, None, self.go_on))
        page.addLayout(columns, 1)
        page.addLayout(row(self.start_over, None, button("Close", "Go back to the window", self.close)))
        self.resize(window.size() * 0.85)

    def _list(self) -> QListWidget:
        lessons = described(QListWidget(), "Lessons", "Click a lesson to open it")
        lessons.setWordWrap(True)
        lessons.setSpacing(2)
        lessons.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lessons.setTextElideMode(Qt.TextElideMode.ElideNone)
        for signal in (lessons.itemClicked, lessons.itemActivated):
            signal.connect(self._choose_item)
        return lessons

    def _add_part(
        self, column: QListWidget, part: str, lessons: list[CourseLesson], summaries: Mapping[CourseLesson, Summary]
    ) -> None:
        for text in ("", part) if column.count() else (part,):
            heading = QListWidgetItem(text, column)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme().font(1.15, bold=True))
            heading.setForeground(theme().pen(theme().ink).color())
        for lesson in lessons:
            item = QListWidgetItem(_entry(lesson, summaries[lesson]), column)
            item.setData(_LESSON, lesson.number)
            item.setFont(theme().font(1.08))
            item.setForeground(theme().pen(theme().fit if summaries[lesson].is_finished else theme().accent).color())

    def _choose_item(self, item: QListWidgetItem) -> None:
        if (number := item.data(_LESSON)) is not None:
            self._choose(self._lessons[number - 1])

    def _choose(self, lesson: CourseLesson) -> None:
        if self.isVisible():  # on some desktops one click both clicks and activates
            self.close()
            self._on_choice(lesson)
