"""The options that several experiments have, and their controls."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from pacgui.sample import MAX_POINTS
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.widgets import Text, button, described, row
from pacgui.ui.panels.experiment.base import FIRST_SIZE
from pacgui.ui.panels.more_trials import MoreTrials
from pacgui.ui.panels.topic import Topic
from pacgui.ui.state.document import Document

MOST_TRIALS = 100_000  # in the window, which bins them all at each redraw
_LARGEST_SEED = 99_999

Size: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_POINTS)]
TrialCount: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_TRIALS)]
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
    """Edits the option `count`, and shows how many trials a run has while work sizes it."""

    def __init__(self, panel: Topic[Any], options: Options[Any], label: str, usual: int, most: int) -> None:
        super().__init__()
        self._options, self._is_showing = options, False
        self.more = MoreTrials(panel, options, "count", usual, most)
        tooltip = "How many samples to draw. Until you type a number, it is as many as take a few seconds."
        self.box = count_box("Trials", tooltip, 1, most)
        tooltip = "Run as many trials as take a few seconds"
        self.automatic = button("Automatic", tooltip, lambda: options.set(count=None, more=0))
        self.setLayout(row(Text(label, wrap=False), self.box, self.automatic))
        self._show_options()
        self.box.valueChanged.connect(self._edit)
        options.changed.connect(self._show_options)

    @property
    def plan(self) -> tuple[int, int | None]:
        return self.more.plan

    def show_run(self, count: int, spent: int, is_finished: bool, is_short: bool) -> None:
        self.more.offer(spent, is_finished, is_short)
        if is_finished and self.plan[1] and not self.box.hasFocus():
            self._show_count(count)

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
