"""Three labels on the line, with a cost table: the same bound holds, scaled by the range of the loss."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
from msgspec import Meta
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.three_labels import (
    CUTS,
    GRID,
    LABELS,
    MAX_COST,
    CostTrials,
    ThreeLabels,
    cost_trials,
    three_labels,
)
from pacgui.sample import MAX_POINTS
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.charts import Chart, Curve, Dots, Histogram, Mark, Ribbon, Rule, thinned
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import OptionRecord, Options
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.capacity.layout import footnote, readout, side_by_side
from pacgui.ui.panels.experiment.binning import binned
from pacgui.ui.panels.experiment.readouts import INTERVALS, ChartPart, decimal
from pacgui.ui.panels.experiment.settings import Seed, Size, next_seed_button
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted, unbroken
from pacgui.work import Stop

_Cost: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_COST)]
_Costs: TypeAlias = tuple[tuple[float, ...], ...]
_BOUND = r"V \le (\text{range of the costs}) \cdot \sqrt{\frac{\ln(2N/\delta)}{2m}}"
_X_RANGE = (-0.15, 1.15)


def _field(true: str, predicted: str) -> str:
    return f"{true}_as_{predicted}".lower()


class ThreeLabelsOptions(OptionRecord, frozen=True):
    a_as_a: _Cost = 0.0
    a_as_b: _Cost = 1.0  # of predicting B where the label is A
    a_as_c: _Cost = 2.0
    b_as_a: _Cost = 1.0
    b_as_b: _Cost = 0.0
    b_as_c: _Cost = 1.0
    c_as_a: _Cost = 2.0
    c_as_b: _Cost = 1.0
    c_as_c: _Cost = 0.0
    m: Size = 200
    seed: Seed = 1

    @property
    def costs(self) -> _Costs:
        return tuple(tuple(getattr(self, _field(true, predicted)) for predicted in LABELS) for true in LABELS)


class _Findings(NamedTuple):
    problem: ThreeLabels
    trials: CostTrials
    failures: Frequency


def _run(costs: _Costs, m: int, delta: float, seed: int, stop: Stop) -> Reports[_Findings]:
    problem = three_labels(costs, m, delta, seed)
    trials = cost_trials(problem, seed=seed, stop=stop)
    yield _Findings(problem, trials, trials.failures), 1.0


class _CostTable(QWidget):
    def __init__(self, options: Options[ThreeLabelsOptions]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.addWidget(Text("Cost", bold=True, wrap=False), 0, 0)
        for place, label in enumerate(LABELS, start=1):
            grid.addWidget(Text(f"predict {label}", wrap=False), 0, place, Qt.AlignmentFlag.AlignHCenter)
            grid.addWidget(Text(f"label {label}", wrap=False), place, 0)
        self.boxes: dict[str, NumberBox[float]] = {}
        for (row, true), (column, predicted) in product(enumerate(LABELS, start=1), repeat=2):
            name, tooltip = f"{true} as {predicted}", f"The cost of predicting {predicted} where the label is {true}"
            box = NumberBox(name, tooltip, 0.0, 0.0, float(MAX_COST), step=1.0, digits=5)
            self.boxes[_field(true, predicted)] = options.bind(_field(true, predicted), box)
            grid.addWidget(box, row, column)


class ThreeLabelsPanel(Topic[_Findings]):
    name = "three-labels"
    title = "Three labels"
    tooltip = "ERM and its bound, when each kind of mistake has its own cost"
    question = "Where should the cuts between A, B and C go, with these costs?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(ThreeLabelsOptions)
        self.costs = _CostTable(options)
        self.add_controls(self.costs, None, name="costs", title="The cost table", small=True)
        size = NumberBox("Points", "The size of the sample and of each trial", 1, 200, MAX_POINTS, prefix="m = ")
        self.again = next_seed_button("Draw again", "Draw another sample, and other trials", options)
        self.parts.controls.update(costs=self.costs, again=self.again)
        settings = Dial(document, "delta"), options.bind("m", size), None, self.again
        self.add_controls(*settings, name="settings", title="δ and the sample")
        self.sample, self.histogram = Chart("The sample and its ERM", "x", "label"), Chart("V in many trials")
        self.sample.plotItem.getAxis("left").setTicks([[(-row, label) for row, label in enumerate(LABELS)]])
        self.printed_costs, self.verdict, self.numbers = footnote(), footnote(), footnote()
        self.printed_costs.setVisible(document.medium == "page")  # a figure has no controls
        fit = self.parts.add(
            "fit", "The sample and its ERM", self.sample, self.printed_costs, small=True, answers=(), kind=ChartPart
        )
        trials = self.parts.add("trials", "V in many trials", self.histogram, self.verdict, kind=ChartPart)
        self.content.addLayout(pictures := side_by_side(fit, trials), 1)
        self.parts.changed.connect(lambda: self.content.setStretchFactor(pictures, int(not pictures.isEmpty())))
        bound = readout(self.parts, "bound", "The scaled bound", Formula(_BOUND, size=1.0), self.numbers)
        self.content.addWidget(bound)
        fit.companions = trials.companions = bound.companions = ("costs",)

    def refresh(self) -> None:
        options = self.options.value
        key = options.costs, options.m, self.document.scene.delta, options.seed
        self.ask(partial(_run, *key), *key)

    def present(self, result: _Findings) -> None:
        problem, trials, failures = result
        first, second = map(all_digits, problem.cuts)
        empirical, true = (decimal(risks[problem.fit]) for risks in (problem.empirical_risks, problem.true_risks))
        bound = decimal(problem.bound) + " (vacuous)" * problem.is_vacuous
        cuts = f"ERM cuts at {first} and {second}. Its mean cost is {empirical} on the sample, and {true} in the world."
        scaled = f"The costs have a range of {decimal(problem.loss_range)}, which scales the bound on V to {bound}."
        self.headline.setText(scaled if self.parts.chosen in ("trials", "bound") else cuts)
        self.detail.setText(
            "A hypothesis predicts A, then B, then C from left to right, with two cuts on a grid. Its risk is its mean "
            "cost, and V is the largest difference between true and empirical risk."
        )
        self.numbers.setText(
            unbroken(
                f"Hoeffding’s inequality and the union bound need only a bounded loss. With N = {len(CUTS)}, "
                f"m = {len(problem.x):,} and δ = {all_digits(problem.delta)}, they give {bound} for costs fixed before "
                f"drawing. This sample has V = {decimal(problem.deviation)}."
            )
        )
        self.verdict.setText(
            f"V broke the bound in {failures} of {counted(failures.trials, 'trial')}; "
            f"{unbroken(f'δ = {all_digits(problem.delta)}')} is allowed. {INTERVALS}"
        )
        rows = (f"{label}: {', '.join(map(all_digits, row))}" for label, row in zip(LABELS, problem.costs, strict=True))
        self.printed_costs.setText("\nfor label ".join(["The costs of predicting A, B, C", *rows]))
        if self.parts.shows("fit"):
            self._draw_sample(problem)
        if self.parts.shows("trials"):
            self._draw_trials(trials)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        problem = self.result.problem
        rows = np.column_stack([CUTS, problem.empirical_risks, problem.true_risks]).tolist()
        header = "first_cut", "second_cut", "empirical_risk", "true_risk", "is_erm", "bound"
        return [header, *((*row, index == problem.fit, problem.bound) for index, row in enumerate(rows))]

    def _draw_sample(self, problem: ThreeLabels) -> None:
        """Each label has a row, and the stretch in which the fit predicts it is shaded there."""
        colors, ends, wrong = theme(), (_X_RANGE[0], *problem.cuts, _X_RANGE[1]), problem.wrong
        heights = np.random.default_rng(0).uniform(-0.3, 0.3, len(wrong)) - problem.labels
        marks: list[Mark] = [Curve(place, (-2.5, 0.5), colors.faint, 1.0) for place in GRID]
        grid = Key("grid of possible cuts", colors.faint)
        if self.hides_answers:  # the room needs the points, to guess the cuts
            marks.append(Dots(*thinned(problem.x, heights), colors.muted, 2.5))
            self.sample.draw(marks, _X_RANGE, (-2.5, 0.5), [grid])
            return
        marks += [Ribbon(ends[row : row + 2], -row - 0.5, 0.5 - row, colors.fit) for row in range(3)]
        marks += [Curve(cut, (-2.5, 0.5), colors.fit, 1.6) for cut in problem.cuts]
        marks.append(Dots(*thinned(problem.x[~wrong], heights[~wrong]), colors.muted, 2.5, opacity=0.7))
        marks.append(Dots(*thinned(problem.x[wrong], heights[wrong]), colors.mistake, 4, "ring"))
        legend = [Key("ERM’s prediction", colors.fit, "area"), Key("mistake", colors.mistake, "ring"), grid]
        self.sample.draw(marks, _X_RANGE, (-2.5, 0.5), legend)

    def _draw_trials(self, trials: CostTrials) -> None:
        colors, (edges, bins) = theme(), binned(trials.deviations, trials.bound or 1.0)
        counts = np.bincount(bins, minlength=len(edges) - 1)
        marks: list[Mark] = [Histogram(edges, counts, colors.accent)]
        marks.append(Rule("x", trials.bound, colors.ink, f"bound {decimal(trials.bound)}"))
        self.histogram.set_labels("V", "trials")
        self.histogram.draw(marks, (min(edges[0], 0), edges[-1]), (0, 1.15 * counts.max()))
