"""The fit's mistakes on a test set, and the bound on its true risk that they give."""

from functools import partial

from pacgui.experiments.held_out import held_out_score
from pacgui.geometry.regions import Region
from pacgui.scene import Scene
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import Text, plain_tooltip
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job
from pacgui.words import all_digits, counted, number
from pacgui.work import Stop


def _report(scene: Scene, name: str, hypothesis: Region, with_bound: bool, stop: Stop) -> str:
    score = held_out_score(scene, hypothesis)
    count = f"{name}: {counted(score.mistakes, 'mistake')} in {counted(score.points, 'test point')}"
    count += f" ({number(score.mistakes / score.points)})."
    if not with_bound:
        return count
    if score.bound is None:
        return f"{count} No bound on true risk. {score.reason}"
    source = " from this world," if scene.world is not None else ""
    left_out = f" It leaves out {counted(score.left_out, 'point')} that the sample has too." if score.left_out else ""
    return (
        f"{count} Its true risk ≤ {number(score.bound)}{' (vacuous)' if score.bound >= 1 else ''} "
        f"with δ = {all_digits(scene.delta)}, if the test points are new, i.i.d.{source} and used once.{left_out}"
    )


class HeldOutReadout(Text):
    def __init__(self, document: Document) -> None:
        super().__init__(bold=True)
        self.setObjectName("testRisk")
        self.setToolTip(
            plain_tooltip(
                "The test-set bound fails for at most a share δ of test sets. It is for one hypothesis: "
                "picking a class, a seed or points by looking at this number voids it."
            )
        )
        self._document = document
        self._with_bound = False
        self._testing = Job(self, self._show, document.learning.fail)
        document.changed.connect(self._ask)
        document.learning.changed.connect(self._ask)
        self._ask()

    def add_part(self, parts: Parts) -> None:
        part = parts.add("test-set", "Test set", self, small=True, answers=("fit",))
        part.cover.setText("How many test points will be wrong?")

    def show_bound(self, with_bound: bool) -> None:
        """The bound comes with its conditions, which take more than one line."""
        if with_bound != self._with_bound:
            self._with_bound = with_bound
            self._ask()

    def _ask(self) -> None:
        scene, learning = self._document.scene, self._document.learning
        fit = learning.current
        if scene.test is None or not self.text().startswith(learning.name) or learning.has_given_up:
            self.setText("There is no hypothesis to test." if learning.has_given_up else "Testing…")
        if scene.test is None or fit is None:
            self._testing.cancel()
        else:
            question = fit, scene.test, scene.delta, scene.world, scene.is_sampled, self._with_bound
            self._testing.submit(partial(_report, scene, learning.name, fit.hypothesis, self._with_bound), question)
        if fit is None or self._testing.is_busy:
            self.set_color("muted")

    def _show(self, report: str) -> None:
        self.setText(report)
        self.set_color("muted" if self._testing.is_stale else "ink")
