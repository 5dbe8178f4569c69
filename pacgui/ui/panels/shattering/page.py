"""What the panel's pages share. A page is a group of parts under one tab."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLayout, QWidget

from pacgui.geometry.points import Ints
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text
from pacgui.ui.panels.panel import NextAnswer, Panel
from pacgui.ui.panels.shattering.gallery_state import PointSubset
from pacgui.ui.panels.shattering.options import ShatteringOptions
from pacgui.ui.panels.shattering.preview import Preview
from pacgui.ui.state.jobs import Job
from pacgui.view import Answer
from pacgui.words import counted


class Prose(Text):
    """A reason or a proof. A room has to read it, so on a projector it is no smaller than the other text."""

    def __init__(self, *, bold: bool = False, rich: bool = False) -> None:
        super().__init__(bold=bold, rich=rich)

    def _restyle(self) -> None:
        self._size = 1.08 if theme().scale > 1 else 0.92
        super()._restyle()


class PicturePart(Part):
    def page_height(self, width: int) -> int:
        return self.content.heightForWidth(width) + round(0.6 * width)


class Page(QObject):
    name: ClassVar[str]  # also that of its main part
    title: ClassVar[str]
    purpose: ClassVar[str]
    question: ClassVar[str]
    answers: ClassVar[tuple[Answer, ...]]  # those that it would give away
    answer_title: ClassVar[str] = "the proof"
    is_for_some_classes: ClassVar[bool] = False  # it has a tab only if the class's proof names it as its picture
    lead_changed = Signal()

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel)
        self.panel, self.options, self.document = panel, options, panel.document
        self.preview = Preview(panel.canvas, self)
        self.lead = ""  # the panel's headline, while this page is shown
        self.part_names: list[str] = []
        self._covered_parts: list[str] = []
        self._jobs: list[Job] = []

    @property
    def is_shown(self) -> bool:
        return any(map(self.panel.parts.shows, self.part_names))

    @property
    def is_hidden(self) -> bool:
        """Whether its answers are."""
        return self.document.view.hides(*self.answers) and not self.is_revealed

    @property
    def is_revealed(self) -> bool:
        """Whether it was revealed by itself."""
        return self.document.view.reveals(self.name)

    def next_answer(self) -> NextAnswer | None:
        if not (self.is_hidden and self.panel.isVisible()):
            return None
        return NextAnswer(self.answer_title, self.document.view.revealing(self.name, of_class=True))

    def cover(self) -> None:
        for name in self._covered_parts:
            self.panel.parts.set_answers(name, () if self.is_revealed else self.answers)

    def refresh(self) -> None:
        raise NotImplementedError

    def table(self) -> Sequence[Sequence[object]] | None:
        raise NotImplementedError

    def follow_view(self) -> None:
        """Take back at once, without waiting for a refresh, whatever the view now hides."""
        if self.is_hidden:
            self.retract()

    def retract(self) -> None:
        for job in self._jobs:
            job.cancel()
        self.preview.withdraw()

    def restyle(self) -> None:
        """Draw the last result again, in the new theme."""

    def add_part(self, name: str, title: str, *items: QWidget | QLayout, **traits: Any) -> Part:
        """The main part is in the small form, and takes the spare room."""
        is_main = name == self.name
        if traits.setdefault("answers", self.answers):
            self._covered_parts.append(name)
        traits.setdefault("small", is_main)
        part = self.panel.parts.add(name, title, *items, **traits)
        self.panel.body.addWidget(part, int(is_main))
        self.part_names.append(name)
        return part

    def add_slider(self, name: str, title: str, controls: QLayout) -> None:
        """Add controls that are the point of the picture, and so stay with it in every form."""
        self.add_part(name, title, controls, controls=True, small=True)
        self.panel.parts[self.name].companions = (name,)

    def job(self, on_result: Callable[[Any], None], **options: Any) -> Job:
        self._jobs.append(self.panel.job(on_result, **options))
        return self._jobs[-1]

    def say(self, lead: str) -> None:
        self.lead = lead
        self.lead_changed.emit()

    @property
    def uses_selection(self) -> bool:
        """One point is selected to be moved or flipped, and not to be studied alone."""
        return len(self.document.selection) > 1

    def subset(self, rows: Ints | None = None) -> PointSubset:
        """Return the given rows, or else the selected ones, or else the whole sample."""
        scene = self.document.scene
        if rows is None and not self.uses_selection:
            return PointSubset(scene.hypothesis_class, scene.sample.points, np.arange(len(scene.sample)))
        rows = self.document.selection if rows is None else rows
        return PointSubset(scene.hypothesis_class, scene.sample.points[rows], rows)

    def these_points(self, count: int) -> str:
        noun = "selected point" if self.uses_selection else "point"
        return f"this {noun}" if count == 1 else f"these {counted(count, noun)}"
