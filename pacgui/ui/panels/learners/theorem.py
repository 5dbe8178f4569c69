"""The theorem of the scene's learner, on the scene's own numbers."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pacgui.experiments.stage import Stage
from pacgui.learners import learner
from pacgui.learners.adaboost import Round
from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.steps import may_step
from pacgui.ui.kit.bars import Bars
from pacgui.ui.kit.charts import Chart
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.learners.adaboost import AdaBoostTheorem, margins_picture
from pacgui.ui.panels.learners.halving import HalvingTheorem
from pacgui.ui.panels.learners.neighbors import NeighborsTheorem
from pacgui.ui.panels.learners.page import Picture, Theorem
from pacgui.ui.panels.learners.perceptron import PerceptronTheorem
from pacgui.ui.panels.learners.svm import SvmTheorem
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.work import Stop
from pacgui.worlds.presets import PRESETS

THEOREMS: dict[str, Theorem[Any]] = {
    "perceptron": PerceptronTheorem(),
    "svm": SvmTheorem(),
    "nearest-neighbors": NeighborsTheorem(),
    "adaboost": AdaBoostTheorem(),
    "halving": HalvingTheorem(),
}
_FIRST_SIZE = 100


class _Result(NamedTuple):
    learner: str
    found: Any


def _compute(scene: Scene, run: Run | None, stop: Stop) -> Reports[_Result]:
    for found, done in THEOREMS[scene.learner.name].compute(scene, run, stop):
        yield _Result(scene.learner.name, found), done


def _draw(chart: Chart, picture: Picture) -> None:
    chart.set_labels(*picture.labels)
    chart.draw(picture.marks, picture.x, picture.y, picture.legend)


class TheoremPanel(Topic[_Result]):
    name = "theorem"
    title = "The learner’s theorem"
    tooltip = "What is proven of the perceptron, the SVM, nearest neighbors, AdaBoost and halving"
    follows_learner = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self._shown: Stage | None = None
        self._learner = ""
        self.first = button("Try the perceptron", "Undo takes this back", self._try_perceptron)
        self.prepare = button("Set up a noisy world", "It replaces your points. Undo brings them back", self._set_world)
        self.add_next_steps(self.first, self.prepare)
        self.formula, self.bars = Formula(), Bars("Share of the points", spacing=60)
        self.charts: dict[str, PointedChart] = {}  # by their logarithmic axes, which a chart cannot change
        self.margins = Chart("The margins of the points")
        self.add_part("formula", "Formula", self.formula, answers=())
        self.add_part("plot", "The theorem’s picture", self.bars, stretch=3, small=True)
        self.add_part("margins", "AdaBoost’s margins", self.margins, stretch=2)
        self.parts.set_answers("detail", ())
        document.learning.changed.connect(self._follow_step)

    @property
    def is_updating(self) -> bool:
        learning = self.document.learning
        awaits_run = self.is_active and not (learning.is_erm or learning.is_current or learning.has_given_up)
        return super().is_updating or awaits_run

    def refresh(self) -> None:
        scene, learning = self.document.scene, self.document.learning
        theorem = THEOREMS.get(scene.learner.name)
        self.first.setVisible(learning.is_erm)
        self.prepare.setVisible(theorem is not None and theorem.needs_world and scene.world is None)
        if scene.learner.name != self._learner:
            self._learner = scene.learner.name
            self.explain("")
            self.parts.set_aside(() if theorem and theorem.has_margins else ("margins",))
            self.parts["headline"].cover.setText(self.question if theorem is None else theorem.question)
        if learning.is_erm:
            self.explain(
                "Pick another learner, beside the class, to see its theorem.", "ERM’s are in Explore ▸ Bounds."
            )
        elif theorem is None:
            self.explain("Nothing is proven of your own estimator.", "Trials and learning curves can measure it.")
        elif theorem.needs_world:
            self._ask_of_world(scene)
        elif learning.has_given_up:
            self.explain("The learner has no hypothesis.", learning.failure or "It was canceled.")
        elif not scene.sample and not scene.learner.is_online:
            self.explain("Add points to see the theorem at work.")
        elif (run := learning.run) is not None:
            method = scene.learner, scene.hypothesis_class, scene.tie_rule
            self.ask(partial(_compute, scene, run), *method, scene.sample, scene.seed)
        elif self.result is None:
            self.explain("Waiting for the learner…" * learning.is_slow)

    def present(self, result: _Result) -> None:
        if result.learner != self.document.scene.learner.name:
            return
        theorem, stage = THEOREMS[result.learner], self.document.learning.stage
        self._shown = stage
        page = theorem.page(result.found, None if stage is None else stage.taken)
        self.headline.setText(page.headline)
        self.detail.setText(theorem.statement)
        self.canvas.sketch(self, () if self.document.view.hides("fit") else page.shapes)
        if self.formula.latex != theorem.latex:
            self.formula.set_latex(theorem.latex)
        chart = None
        if isinstance(page.picture, Picture):
            _draw(chart := self._chart(theorem.log), page.picture)
        else:
            self.bars.set_bars(page.picture, full=1.0)
        self.bars.setVisible(chart is None)
        for each in self.charts.values():
            each.setVisible(each is chart)
        step = stage and stage.step
        self.margins.setVisible(isinstance(step, Round))
        if isinstance(step, Round) and self.parts.shows("margins"):
            _draw(self.margins, margins_picture(step.margins))

    def table(self) -> Sequence[Sequence[object]] | None:
        return self.result and THEOREMS[self.result.learner].table(self.result.found)

    def _follow_step(self) -> None:
        """Another run comes with a result of its own, which is then presented."""
        stage, shown = self.document.learning.stage, self._shown
        if stage is not None and (shown is None or stage.taken != shown.taken):
            self.restyle()

    def _ask_of_world(self, scene: Scene) -> None:
        if scene.hidden:
            self.explain("The world is hidden, and this theorem would give it away.")
        elif scene.world is None:
            self.explain("This theorem needs a world: a known distribution, with a Bayes error.")
        else:
            self.ask(partial(_compute, scene, None), scene.learner, scene.world)

    def _chart(self, log: str) -> PointedChart:
        if log not in self.charts:
            self.charts[log] = chart = PointedChart("The theorem’s picture", log=log)
            chart.clicked.connect(lambda x: self._go_to(round(10 ** min(x, 9) if "x" in log else x)))
            self.parts["plot"].column.addWidget(chart, 1)
        return self.charts[log]

    def _go_to(self, taken: int) -> None:
        if (run := self.document.learning.run) is not None and len(run.steps) and may_step(self.document.view):
            self.canvas.options.set(step=min(max(taken, 0), len(run.steps)))

    def _try_perceptron(self) -> None:
        self.canvas.choose_learner(learner("perceptron"))

    def _set_world(self) -> None:
        self.set_up("Set up a world", self.document.scene.with_world(PRESETS["noisy-circle"].world).drawn(_FIRST_SIZE))
