"""Runs that are sized by their work, and the button that carries one on."""

import math
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from pacgui.parallel import Memo, work_in
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.topic import Topic
from pacgui.ui.state.document import Change
from pacgui.work import EXPERIMENT_WORK

_MOST_DOUBLINGS = 20
Doublings: TypeAlias = Annotated[int, Meta(ge=0, le=_MOST_DOUBLINGS)]


class MoreTrials:
    """While the option `key` is None, work sizes the run. Each step of the option `more` doubles that work.

    `more` holds for one question. Another may take far longer a trial, so it begins at the usual size.
    """

    def __init__(
        self, panel: Topic[Any], options: Options[Any], key: str, usual: int, most: int, noun: str = "trials"
    ) -> None:
        self._panel, self._options, self._key, self._usual, self._most = panel, options, key, usual, most
        self._spent = 0
        self._series: object = None
        self._memo: Memo = {}
        self._doubled: tuple[object, int] | None = None  # the last question, and its `more`
        panel.document.about_to_change.connect(self._follow_file)
        self.button = panel.more = button(f"More {noun}", f"Keep these {noun}, and add about as many", self._double)
        panel.header.insertWidget(panel.header.indexOf(panel.resume), self.button)
        self.button.hide()

    @property
    def plan(self) -> tuple[int, int | None]:
        """The most trials to run, and the most work."""
        count, more = getattr(self._options.value, self._key), self._options.value.more
        if count:
            return min(count << more, self._most), None
        return min(self._usual << more, self._most), EXPERIMENT_WORK << more

    def plan_for(self, *question: object) -> tuple[int, int | None]:
        """Return the `plan` for what the panel now asks."""
        more = self._options.value.more
        if more and self._doubled is not None and self._doubled[0] != question and self._doubled[1] == more:
            self._options.set(more=0)
        self._doubled = question, self._options.value.more
        return self.plan

    def memo_for(self, *series: object) -> Memo:
        """Return the trials so far of `series`, which holds all that they depend on. Read `plan` after this."""
        self.plan_for(*series)
        if series != self._series:
            self._series, self._memo = series, {}
        return self._memo

    def offer_after(self, count: int, is_finished: bool) -> None:
        """`offer`, for a run of `count` trials that are kept in the memo."""
        self.offer(work_in(self._memo, count) if is_finished else 0, is_finished, count < self.plan[0])

    def offer(self, spent: int, is_finished: bool, is_short: bool) -> None:
        """Show the button after a finished run. The small form has it only if the run `is_short` of its plan."""
        self._spent, panel = spent, self._panel
        is_wanted = is_short or (panel.parts.is_large and self.plan[0] < self._most)
        self.button.setVisible(is_finished and panel.is_answered and is_wanted and panel.document.medium != "page")

    def _follow_file(self, change: Change) -> None:
        if change.file is not self._panel.document.file:  # its view says how long its own question runs
            self._doubled = None

    def _double(self) -> None:
        # One hard fit may have taken several times the work that was planned.
        needed = math.ceil(math.log2(max(1.5 * self._spent / EXPERIMENT_WORK, 1))) if self.plan[1] else 0
        self._options.set(more=min(max(self._options.value.more + 1, needed), _MOST_DOUBLINGS))
