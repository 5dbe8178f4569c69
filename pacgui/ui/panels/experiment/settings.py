"""The options that several experiments have, and their controls."""

import math
from typing import Annotated, Any, TypeAlias

from msgspec import Meta
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from pacgui.sample import MAX_POINTS
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.widgets import Text, button, described, row
from pacgui.ui.panels.experiment.base import FIRST_SIZE
from pacgui.ui.panels.topic import Topic
from pacgui.ui.state.document import Document
from pacgui.work import EXPERIMENT_WORK

MOST_TRIALS = 100_000  # in the window, which bins them all at each redraw
_LARGEST_SEED = 99_999
_MOST_DOUBLINGS = 20

Size: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
TrialCount: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_TRIALS)]
Doublings: TypeAlias = Annotated[int, Meta(ge=0, le=_MOST_DOUBLINGS)]
Seed: TypeAlias = Annotated[int, Meta(ge=0, le=_LARGEST_SEED)]


def count_box(name: str, tooltip: str, least: int, most: int) -> NumberBox[int]:
    return NumberBox(name, tooltip, least, least, most)


def seed_box() -> NumberBox[int]:
    return NumberBox("Seed of the trials", "The same seed runs the same trials", 0, 1, _LARGEST_SEED, step=1)


def next_seed_button(text: str, tooltip: str, options: Options[Any]) -> QPushButton:
    """Return a button that moves the option `seed` on by one."""
    return button(text, tooltip, lambda: options.set(seed=(options.value.seed + 1) % (_LARGEST_SEED + 1)))


def new_targets_box() -> QCheckBox:
    tooltip = "Give each trial its own random target, such as the line through two random points"
    return described(QCheckBox("New target each trial"), "New target each trial", tooltip)


class TrialCounter(QWidget):
    """Edits the option `count`. While that is None, work sizes the run, and the option `more` doubles the work."""

    def __init__(self, panel: Topic[Any], options: Options[Any], label: str, least: int, usual: int, most: int) -> None:
        super().__init__()
        self._panel, self._options, self._usual, self._most = panel, options, usual, most
        self._spent, self._is_showing = 0, False
        tooltip = "How many samples to draw. Until you type a number, it is as many as take a few seconds."
        self.box = count_box("Trials", tooltip, least, most)
        tooltip = "Run as many trials as take a few seconds"
        self.automatic = button("Automatic", tooltip, lambda: options.set(count=None, more=0))
        self.setLayout(row(Text(label, wrap=False), self.box, self.automatic))
        self.more = button("More trials", "Keep these trials, and run about as many again", self._ask_for_more)
        panel.header.insertWidget(panel.header.indexOf(panel.resume), self.more)
        self._show_options()
        self.box.valueChanged.connect(self._edit)
        options.changed.connect(self._show_options)

    @property
    def plan(self) -> tuple[int, int | None]:
        """The most trials to run, and the most work."""
        count, more = self._options.value.count, self._options.value.more
        return (count, None) if count else (min(self._usual << more, self._most), EXPERIMENT_WORK << more)

    def show_run(self, count: int, spent: int, is_finished: bool, is_short: bool) -> None:
        """Show how many trials there are. In the small form, only a run that `is_short` of its plan offers more."""
        self._spent = spent
        is_finished = is_finished and self._panel.is_answered
        if is_finished:
            self._show_count(self._options.value.count or count)
        is_offered = (is_short or self._panel.parts.is_large) and self._panel.document.medium != "page"
        self.more.setVisible(is_finished and is_offered and (is_short or count < self._most))

    def _ask_for_more(self) -> None:
        count, more = self._options.value.count, self._options.value.more
        if count:
            self._options.set(count=min(2 * count, self._most))
        else:  # one hard fit may have taken several times the work that was planned
            needed = math.ceil(math.log2(max(1.5 * self._spent / EXPERIMENT_WORK, 1)))
            self._options.set(more=min(max(more + 1, needed), _MOST_DOUBLINGS))

    def _edit(self, count: int) -> None:
        if not self._is_showing:
            self._options.set(count=count, more=0)

    def _show_count(self, count: int) -> None:
        self._is_showing = True
        self.box.setValue(count)
        self._is_showing = False

    def _show_options(self) -> None:
        self._show_count(self.plan[0])
        self.automatic.setVisible(bool(self._options.value.count or self._options.value.more))
        self.more.hide()


class TrialSize(QWidget):
    """Edits the option `m`, which is None while each trial has as many points as the canvas."""

    def __init__(self, document: Document, options: Options[Any]) -> None:
        super().__init__()
        self._document, self._options = document, options
        tooltip = "The size of each trial’s sample. It follows the sample on the canvas until you type another."
        self.box = count_box("Points per trial", tooltip, 1, MAX_POINTS)
        tooltip = "Give each trial as many points as the canvas has"
        self.follow = button("Match the canvas", tooltip, lambda: options.set(m=None))
        self.setLayout(row(Text("Points per trial", wrap=False), self.box, self.follow))
        self._show()
        self.box.valueChanged.connect(self._edit)
        document.changed.connect(self._show)
        options.changed.connect(self._show)

    @property
    def value(self) -> int:
        return self._options.value.m or self._canvas_size

    @property
    def _canvas_size(self) -> int:
        return len(self._document.scene.sample) or FIRST_SIZE

    def _edit(self, m: int) -> None:
        if m != self.value:
            self._options.set(m=None if m == self._canvas_size else m)

    def _show(self) -> None:
        self.box.setValue(self.value)
        self.follow.setVisible(self.value != self._canvas_size)
