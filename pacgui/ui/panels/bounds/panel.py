"""What theory guarantees for this class and this many points."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from pacgui.classes.base import Fit
from pacgui.experiments.bound_claims import claim
from pacgui.experiments.guarantees import Guarantees, guarantees
from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.theory.bounds import BOUNDS, Givens
from pacgui.theory.rademacher import Complexity, rademacher
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.widgets import Text, described, fold_button, plain_tooltip, row
from pacgui.ui.panels.bounds.calculator import Calculation, CalculatorInputs, CalculatorTable, Question, calculate
from pacgui.ui.panels.bounds.charts import BoundsChart, CurvesPart, OneBoundChart, Picture, Plotted
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.bounds.options import BoundsOptions
from pacgui.ui.panels.bounds.rows import BoundList, TablePart, is_listed
from pacgui.ui.panels.panel import Panel
from pacgui.ui.state.document import Document
from pacgui.work import Stop

_DRAWS = 200
_SCENE_PAGE = ("headline", "picker", "dials", "curves", "table")
_CALCULATOR_PAGE = ("dials", "calculator-inputs", "calculator", "calculator-curves")
_CALCULATOR_HEADLINES = {
    "m": "The number of points that each bound asks for.",
    "epsilon": "The ε that each bound gives.",
    "delta": "The δ that each bound gives.",
}


class _Judged(NamedTuple):
    scene: Scene
    found: Guarantees
    claim: str  # of the chosen bound
    chosen: Picture
    every: Picture | None


def _judge(
    scene: Scene,
    fit: Fit | None,
    run: Run | None,
    complexity: Complexity | None,
    name: str,
    with_every: bool,
    stop: Stop,
) -> _Judged:
    found = guarantees(scene, fit, complexity, stop, run=run)
    givens, status = Givens(hypothesis_class=scene.hypothesis_class), found.standings[name]
    m = 0 if scene.is_foreign_to_world else len(scene.sample)
    chosen = Picture((Plotted(status.bound, givens, status.size, status.value),), scene.epsilon, scene.delta, m)
    listed = [
        each for each in found.standings.values() if is_listed(each, scene.hypothesis_class.size is not None, name)
    ]
    every = chosen._replace(bounds=tuple(Plotted(each.bound, givens, each.size) for each in listed), lead=status.bound)
    return _Judged(scene, found, claim(scene, status), chosen.prepared(), every.prepared() if with_every else None)


def _points_of(scene: Scene) -> object:
    return scene.hypothesis_class, scene.sample, scene.seed


def _estimate(scene: Scene, stop: Stop) -> tuple[object, Complexity]:
    seed = scene.sample.mixed_seed(scene.seed)
    found = rademacher(scene.hypothesis_class, scene.sample.points, draws=_DRAWS, seed=seed, stop=stop)
    return _points_of(scene), found


def _note() -> Text:
    return Text(size=0.88, color="muted")


class BoundsPanel(Panel):
    name = "bounds"
    title = "Bounds"
    question = "How many points are enough to learn this class?"
    shares_workspace = follows_learner = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(BoundsOptions)
        self.found: Guarantees | None = None
        self._complexity: tuple[object, Complexity] | None = None
        self._trails = False
        self._add_controls()
        self._add_scene_parts()
        self._add_calculator_parts()
        self._job, self._calculating = self.job(self._show), self.job(self._show_calculation)
        self._estimating = self.job(self._take_estimate, grace_ms=0)
        for signal in (self.parts.changed, self.options.changed):
            signal.connect(self._turn_page)
        self._turn_page()

    @property
    def is_updating(self) -> bool:
        return super().is_updating or (self._trails and self.document.fitting.current is None)

    def refresh(self) -> None:
        scene, fitting, options = self.document.scene, self.document.fitting, self.options.value
        fit = fitting.current
        if fit is None and (before := fitting.scene) is not None and len(before.sample) == len(scene.sample):
            fit = fitting.fit  # it trails a drag, as on the canvas; the refresh for the current one follows
        self._trails = fitting.current is None and fit is not None
        complexity = self._current_complexity()
        # A moved point changes none of this, unless it changes the number of mistakes.
        facts = scene.hypothesis_class, scene.tie_rule, len(scene.sample), scene.epsilon, scene.delta
        of_fit = fit and (fit.mistakes, fit.unavoidable, scene.test and fit.hypothesis)
        of_test = scene.test and (scene.test, scene.sample)  # their overlap matters
        of_world = scene.visible_world, scene.is_sampled, scene.is_foreign_to_world
        wanted = options.bound, self.parts.shows("curves")
        run = self.document.learning.run
        of_run = scene.learner, run and (run.mistakes, scene.test and run)
        key = facts, of_world, of_test, of_fit, of_run, complexity, wanted
        self._job.submit(partial(_judge, scene, fit, run, complexity, *wanted), key=key)
        question = Question.of(scene, options)
        if self.parts.shows("calculator-inputs"):
            self.inputs.show_question(question)
        if self._shows_calculation:
            self._calculating.submit(partial(calculate, question), key=question)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self._shows_calculation:
            return self.answers.calculation.table() if self.answers.calculation else None
        return self.found.table() if self.found else None

    def _add_controls(self) -> None:
        self.calculate = fold_button("Calculator", "Solve the bounds for m, ε or δ, with no data", lambda: None)
        self.header.insertWidget(self.header.count() - 1, self.options.bind("calculator", self.calculate))
        self.picker = described(QComboBox(), "Bound", "The theorem that the panel’s sentence and small picture show")
        for index, (name, bound) in enumerate(BOUNDS.items()):
            self.picker.addItem(bound.title, name)
            self.picker.setItemData(index, plain_tooltip(bound.statement), Qt.ItemDataRole.ToolTipRole)
        self.picker.setMaxVisibleItems(len(BOUNDS))
        self.epsilon, self.delta = Dial(self.document, "epsilon"), Dial(self.document, "delta")
        picker = self.parts.add("picker", "Choice of bound", self.options.bind("bound", self.picker), controls=True)
        dials = self.parts.add("dials", "ε and δ", row(self.epsilon, self.delta), controls=True)
        self.body.addLayout(line := row(picker, dials))
        line.setStretch(1, 1)

    def _add_scene_parts(self) -> None:
        self.plot, self._plot_note = OneBoundChart(self.document), _note()
        self.chart, self.caveat = BoundsChart(self.document, "Bounds against the sample size"), _note()
        self.list, self.caption = BoundList(self.document, self.options), _note()
        self.list.pointed_at.connect(self.chart.point_at)
        footer = row(self.caption, self.list.more)
        footer.setStretch(0, 1)
        self.body.addWidget(self.parts.add("plot", "The chosen bound", self.plot, self._plot_note, small=True), 1)
        self.body.addWidget(self.parts.add("curves", "Bounds against m", self.chart, self.caveat, kind=CurvesPart), 4)
        self.body.addWidget(self.parts.add("table", "Table of bounds", self.list, footer, kind=TablePart))

    def _add_calculator_parts(self) -> None:
        self.inputs, self.answers = CalculatorInputs(self.options), CalculatorTable()
        self.calculator_chart, self._calculator_note = BoundsChart(self.document, "The calculator’s bounds"), _note()
        add, curves = self.parts.add, (self.calculator_chart, self._calculator_note)
        inputs = add("calculator-inputs", "Calculator’s numbers", self.inputs, controls=True, answers=("dimension",))
        self.body.addWidget(inputs)
        self.body.addWidget(add("calculator", "Calculator", self.answers))
        self.body.addWidget(add("calculator-curves", "Calculator’s curves", *curves, kind=CurvesPart), 4)
        for name in ("calculator", "calculator-curves"):
            self.parts[name].companions = ("dials", "calculator-inputs")
        self.body.addStretch(0)

    def _turn_page(self) -> None:
        """The large form has too many parts for one page."""
        page = _CALCULATOR_PAGE if self.options.value.calculator else _SCENE_PAGE
        self.parts.set_aside([part.name for part in self.parts if self.parts.is_large and part.name not in page])
        is_figure = self.document.medium == "page"
        self.calculate.setVisible(self.parts.is_large and self.name not in self.document.view.parts and not is_figure)
        self.list.more.setVisible(not is_figure)
        self.chart.setMinimumHeight(200 if self.parts.shows("table") else 90)
        self.body.setStretchFactor(self.parts["table"], 0 if self.parts.shows("curves") else 1)
        self._write_headline()

    @property
    def _shows_calculation(self) -> bool:
        return self.parts.shows("calculator") or self.parts.shows("calculator-curves")

    def _write_headline(self) -> None:
        """The scene's claim does not stand above a calculation, which may have other numbers."""
        of_calculation = _CALCULATOR_HEADLINES[self.options.value.unknown]
        self.headline.setText(of_calculation if self._shows_calculation else self._plot_note.text())
        # A guarantee always comes with its conditions.
        self._plot_note.setVisible(self._shows_calculation or not self.parts.shows("headline"))

    def _current_complexity(self) -> Complexity | None:
        """Return the Rademacher complexity if it is wanted and known, and start to estimate it if it is not known."""
        scene, options = self.document.scene, self.options.value
        is_wanted = options.bound == "rademacher" or (options.estimate and self.parts.shows("table"))
        if not (is_wanted and scene.sample):
            self._estimating.cancel()
        elif self._complexity and self._complexity[0] == _points_of(scene):
            return self._complexity[1]
        else:
            self._estimating.submit(partial(_estimate, scene), key=_points_of(scene))
        return None

    def _take_estimate(self, result: tuple[object, Complexity]) -> None:
        self._complexity = result
        self.schedule_refresh()

    def _show(self, judged: _Judged) -> None:
        self.found = judged.found
        self._plot_note.setText(judged.claim)
        self._write_headline()
        self.plot.show_picture(judged.chosen)
        if judged.every is not None:
            self.chart.show_picture(judged.every)
            self.caveat.setText(self.chart.caveat)
        self.caption.setText(f"{self.found.learnability} {self.found.caption}")
        self.list.show_guarantees(self.found, judged.scene)

    def _show_calculation(self, calculation: Calculation) -> None:
        self.answers.show_calculation(calculation)
        self.calculator_chart.show_picture(calculation.picture)
        numbers = "" if self.parts.shows("calculator") else f"{calculation.question.text} "
        self._calculator_note.setText(numbers + self.calculator_chart.caveat)
