"""The fit's mistakes on a test set, and the bound on its true risk that they give."""

from functools import partial

from pacgui.geometry.regions import Hypothesis
from pacgui.sample import Sample
from pacgui.theory.bounds import error_bound
from pacgui.ui.document import Document
from pacgui.ui.jobs import Job
from pacgui.ui.widgets import Text, plain_tooltip
from pacgui.words import counted, number
from pacgui.work import Stop


def _report(hypothesis: Hypothesis, test: Sample, delta: float, has_world: bool, stop: Stop) -> str:
    mistakes = int((hypothesis.contains(test.points) != test.positive).sum())
    bound = error_bound("test-set", len(test), delta, mistakes=mistakes)
    return (
        f"{counted(mistakes, 'mistake')} in {counted(len(test), 'test point')} ({number(mistakes / len(test))}). "
        f"True risk ≤ {number(bound)}{' (vacuous)' if bound >= 1 else ''} with δ = {number(delta)}, "
        f"if the test points are new, i.i.d.{' from this world,' * has_world} and used once."
    )


class HeldOutReadout(Text):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setObjectName("testRisk")
        self.setToolTip(
            plain_tooltip(
                "The test-set bound fails for at most a share δ of test sets. It is for one hypothesis: "
                "picking a class, a seed or points by looking at this number voids it."
            )
        )
        self._document = document
        self._testing = Job(self, self._show)
        document.changed.connect(self._ask)
        document.fitting.changed.connect(self._ask)
        self._ask()

    def _ask(self) -> None:
        scene, fit = self._document.scene, self._document.fitting.current
        self.setVisible(scene.test is not None)
        if scene.test is None:
            self.setText("Testing…")
        if scene.test is None or fit is None:
            self._testing.cancel()
        else:
            question = scene.test, scene.delta, scene.world is not None
            self._testing.submit(partial(_report, fit.hypothesis, *question), (fit, question))
        if fit is None or self._testing.is_busy:
            self.set_color("muted")

    def _show(self, report: str) -> None:
        self.setText(report)
        self.set_color("muted" if self._testing.is_stale else "ink")
