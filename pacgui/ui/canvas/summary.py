"""The caption under the canvas: it names the subject, counts its mistakes, and says whether the fit is proven best."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from pacgui.classes.base import Fit
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.learners import captions
from pacgui.ui.canvas.steps import is_game
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.kit.widgets import Line, button, plain_tooltip
from pacgui.words import counted, number

_COMPILING = "The first launch compiles the solver. It takes some seconds, only once."
_ERM_MEANING = (
    "Empirical risk minimization (ERM) picks a hypothesis with the fewest mistakes on the sample. "
    "The empirical risk of a hypothesis is the share of points that it gets wrong."
)
_COMPARISON_MEANING = (
    "The learner’s mistakes on the sample, and the fewest that any hypothesis of the class makes. "
    "“Found” means that the search has not proven that none makes fewer."
)
_PROVEN = "Proven best"
_PROVEN_MEANING = "No hypothesis of this class makes fewer mistakes on these points, though others may tie. This one is"


def bracket(fit: Fit) -> str:
    """Say what is proven about an unproven fit."""
    if not fit.unavoidable:
        return "best found so far"
    return f"at least {fit.unavoidable:,} {'is' if fit.unavoidable == 1 else 'are'} unavoidable"


def _risk(mistakes: int, size: int) -> str:
    return f"empirical risk {number(mistakes / size)}"


class Summary(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas, self._document, self._tracker = canvas, canvas.document, canvas.tracker
        self._is_compiling = False
        self.headline = Line(size=1.15, bold=True)
        self.headline.setObjectName("ermSummary")
        self.detail, self.more = Line(color="muted"), Line(color="muted")  # a learner's step takes two lines
        self.cancel = button("Cancel", "Stop the learner, or the search for a better fit", self._cancel)
        self.resume = button("Run again", "Start the canceled learner again", self._document.learning.run_again)
        self._layout = layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.headline, 0, 0, 1, 3)
        layout.addWidget(self.detail, 1, 0)
        layout.addWidget(self.cancel, 1, 1)
        layout.addWidget(self.resume, 1, 2)
        layout.addWidget(self.more, 2, 0, 1, 3)
        layout.setColumnStretch(0, 1)
        self._tracker.changed.connect(self._refresh)
        canvas.hint_changed.connect(self._refresh)
        canvas.options.changed.connect(self._refresh)
        self._document.view_changed.connect(self._follow_medium)
        styling().changed.connect(self._follow_medium)
        self._follow_medium()
        self._refresh()

    def set_compiling(self, progress: str | bool) -> None:
        """Follow the compiler's progress line, which is empty once it is done."""
        self._is_compiling = bool(progress)
        self._refresh()

    @property
    def _is_on_page(self) -> bool:
        return self._document.medium == "page"

    def _follow_medium(self) -> None:
        for line in (self.headline, self.detail, self.more):
            line.setWordWrap(self._is_on_page)
        for control in (self.cancel, self.resume):
            control.setFont(theme().font())
        self._layout.setRowMinimumHeight(1, 0 if self._is_on_page else self.cancel.sizeHint().height())

    def _cancel(self) -> None:
        learning = self._document.learning
        learning.cancel() if learning.is_slow else self._document.fitting.stop_searching()

    def _refresh(self) -> None:
        document, learning, is_brief = self._document, self._document.learning, self._canvas.options.value.brief
        is_fit_shown = self._tracker.source != "offer" and not document.view.hides("fit")
        self.cancel.setVisible(
            (learning.is_slow or (is_fit_shown and document.fitting.is_searching)) and not self._is_on_page
        )
        self.resume.setVisible(learning.is_canceled)
        headline, detail = self._sentences()
        if is_brief and self._tracker.source != "offer":  # a step keeps its sentence
            headline, detail = headline.partition(" · ")[0].partition(" The best ")[0], detail * self._is_stepping
        has_two_lines = document.scene.learner.has_steps and not self._is_on_page
        detail, more = captions.in_two_lines(detail) if has_two_lines else (detail, "")
        self.more.setText(more)
        self.more.setToolTip(plain_tooltip(more))
        self.more.setVisible(has_two_lines)
        for line in (self.detail, self.more):
            line.set_color("ink" if self._is_stepping else "muted")
        self.headline.setText(headline)
        self.headline.setToolTip(plain_tooltip(_ERM_MEANING if learning.is_erm else _COMPARISON_MEANING))
        if detail != self.detail.text():
            self.detail.setText(detail)
            self.detail.setToolTip(plain_tooltip(detail.replace(_PROVEN, _PROVEN_MEANING, 1)))

    @property
    def _is_stepping(self) -> bool:
        stage = self._document.learning.stage
        return stage is not None and stage.taken is not None and self._tracker.source == "fit"

    def _hint(self, text: str) -> str:
        return "" if self._is_on_page else text

    def _sentences(self) -> tuple[str, str]:
        tracker, size = self._tracker, len(self._tracker.rows)
        if not self._document.scene.sample:
            hint = captions.GAME if is_game(self._document.scene) else self._canvas.click_hint
            return "No points yet", self._hint(hint * ("points" not in self._document.view.locked))
        if tracker.is_hidden:
            headline = f"{'Another labeling of ' * tracker.is_relabeled}{counted(size, 'point')}"
            return headline, self._hint("The answer is hidden.")
        if tracker.subject is None or tracker.source == "fit":
            return self._of_fit(size) if self._document.learning.is_erm else self._of_learner()
        return self._of_guess(size) if tracker.source == "guess" else self._of_offer(tracker.subject, size)

    def _mistakes(self) -> int | None:
        wrong = self._tracker.wrong
        return None if wrong is None else int(np.count_nonzero(wrong))

    def _fit_to(self, size: int) -> Fit | None:
        fit = self._document.fitting.fit
        return fit if fit is not None and len(fit.wrong) == size else None

    def _of_fit(self, size: int) -> tuple[str, str]:
        fitting = self._document.fitting
        if (fit := self._fit_to(size)) is None:
            return f"Fitting {counted(size, 'point')}…", _COMPILING if self._is_compiling else "Updating…"
        headline, risk = f"{counted(fit.mistakes, 'mistake')} in {counted(size, 'point')}", _risk(fit.mistakes, size)
        if fit.exact:
            headline, detail = f"{headline} · {risk}", f"{_PROVEN}: {fit.description}"
        else:
            headline += f"; {bracket(fit)}"
            detail = f"{'Still searching' if fitting.is_searching else 'Not proven best'} · {risk}"
        return headline, detail if fitting.is_current else f"Updating: {fit.description}"

    def _of_learner(self) -> tuple[str, str]:
        scene, learning, size = self._document.scene, self._document.learning, len(self._document.scene.sample)
        if learning.has_given_up:
            return f"{learning.name}: {'canceled' if learning.is_canceled else 'no hypothesis'}.", ""
        if (stage := learning.stage) is None or len(stage.wrong) != size:
            return f"{learning.name}: learning from {counted(size, 'point')}…", _COMPILING * self._is_compiling
        headline = captions.headline(stage, scene.hypothesis_class, self._fit_to(size), self._document.view)
        detail = captions.account(stage, not self._document.view.hides("counts"))
        return headline, "Updating…" if learning.is_slow else detail

    def _of_guess(self, size: int) -> tuple[str, str]:
        if (mistakes := self._mistakes()) is None:
            return "Yours: counting mistakes…", ""
        headline = f"Yours: {counted(mistakes, 'mistake')}."
        is_compared = self._canvas.options.value.fit_beside_guess and not self._document.view.hides("fit")
        if (fit := self._fit_to(size)) is not None and is_compared:
            if (stage := self._document.learning.stage) is not None:
                headline += f" {stage.run.learner.title}: {stage.mistakes:,}."
            headline += f" {'Best' if fit.exact else 'ERM fit, not proven best'}: {fit.mistakes:,}."
        detail = f"{counted(size, 'point')} · your {_risk(mistakes, size)}"
        return headline, detail if self._tracker.is_counted else "Updating…"

    def _of_offer(self, subject: Subject, size: int) -> tuple[str, str]:
        detail = "These are not the sample’s own labels." if self._is_relabeled() else ""
        detail = self._hint(subject.reason * self._document.view.canvas_alone or subject.hint) or detail
        if subject.caption:
            return subject.caption, detail
        if subject.hypothesis is None:
            return f"{subject.name}: no hypothesis gives these labels.", detail
        if (mistakes := self._mistakes()) is None:
            return f"{subject.name}: counting mistakes…", detail
        headline = f"{subject.name}: {counted(mistakes, 'mistake')} in {counted(size, 'point')}."
        return headline, detail if self._tracker.is_counted else "Updating…"

    def _is_relabeled(self) -> bool:
        return not np.array_equal(self._tracker.positive, self._document.scene.sample.positive)
