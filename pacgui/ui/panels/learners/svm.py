"""The SVM's leave-one-out error, against the share of its support vectors."""

from collections.abc import Sequence
from typing import NamedTuple

from pacgui.learners.base import Run
from pacgui.learners.svm import SvmRun
from pacgui.scene import Scene
from pacgui.ui.kit.bars import Bar
from pacgui.ui.panels.learners.page import Page, Theorem
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import counted
from pacgui.work import Stop

_LIVE_REFITS = 12  # more would take the processor from a drag


class _Found(NamedTuple):
    m: int
    mistakes: int
    left_out: int | None  # the points that are wrong when left out
    support: int
    has_converged: bool


class SvmTheorem(Theorem[_Found]):
    question = "Leave out one point, fit the others, and test on it. How often can the SVM be wrong?"
    statement = (
        "Leaving out a point that is no support vector does not change w, and that point is still labeled correctly. "
        "Leave-one-out error estimates the mean true risk with m − 1 points. It bounds the risk of no single sample."
    )
    latex = r"\text{leave-one-out error} \le \frac{\text{support vectors}}{m}"

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[_Found]:
        assert isinstance(run, SvmRun)
        if len(run.support) > _LIVE_REFITS:
            wait_out_drag(stop)
        wrong = run.leave_one_out(stop)
        left_out = None if wrong is None else int(wrong.sum())
        yield _Found(len(run.sample), run.mistakes, left_out, len(run.support), run.has_converged), 1.0

    def page(self, found: _Found, taken: int | None) -> Page:
        support = counted(found.support, "support vector")
        if not found.has_converged:
            headline = "The solver did not converge, so the theorem does not apply. Try a smaller C."
        elif found.m < 2:
            headline = "Add a second point, so that one can be left out."
        elif found.left_out is None:
            headline = f"Only the {support} can be wrong when left out. Refitting without each would take too long."
        else:
            wrong = f"{found.left_out:,} of {found.m:,} points {'is' if found.left_out == 1 else 'are'} wrong"
            headline = f"{wrong} when left out. The theorem allows {found.support:,}, one for each support vector."
            if found.left_out > found.support:
                headline = f"{wrong} when left out. The theorem does not apply: w = 0, so some fits are a tie."
        counts = (
            ("mistakes on the sample", found.mistakes, "muted"),
            ("wrong when left out", found.left_out, "mistake"),
            ("support vectors", found.support, "fit"),
        )
        bars = [
            Bar(name, count / found.m, color, text=f"{count:,} of {found.m:,}")
            for name, count, color in counts
            if count is not None
        ]
        return Page(headline, bars)

    def table(self, found: _Found) -> list[Sequence[object]]:
        return [("points", "mistakes", "leave_one_out_mistakes", "support_vectors"), found[:4]]
