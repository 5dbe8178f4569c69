"""Many samples' fits as a fan about their mean, and bias² and variance against the degree."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox

from pacgui.experiments.bias_variance import COUNT, FAN_SIZE, MAX_M, Decomposition, bias_variance, target
from pacgui.theory.regression import MAX_DEGREE
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.charts import DASHED, DOTTED, SOLID, Band, Chart, Curve, Dots, Mark, Rule
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import described
from pacgui.ui.panels.capacity.layout import footnote
from pacgui.ui.panels.experiment.readouts import ChartPart, decimal
from pacgui.ui.panels.experiment.settings import Seed, next_seed_button
from pacgui.ui.panels.losses.degrees import degree_slider, mark_degrees
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.words import counted, unbroken
from pacgui.work import Stop


class BiasVarianceOptions(OptionRecord, frozen=True):
    degree: Annotated[int, Meta(ge=0, le=MAX_DEGREE)] = 1
    m: Annotated[int, Meta(ge=1, le=MAX_M)] = 30
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.5
    intercept: bool = True
    seed: Seed = 1


class _Findings(NamedTuple):
    m: int
    by_degree: dict[int, Decomposition]

    def nearest(self, degree: int) -> Decomposition:
        return self.by_degree[min(max(degree, min(self.by_degree)), max(self.by_degree))]


def _run(m: int, noise: float, intercept: bool, seed: int, stop: Stop) -> Reports[_Findings]:
    yield _Findings(m, bias_variance(m, noise, intercept, seed=seed, stop=stop)), 1.0


class BiasVariancePanel(Topic[_Findings]):
    name = "bias-variance"
    title = "Bias and variance"
    tooltip = "How the least-squares fit changes from one sample to the next"
    question = "Which degree predicts sin πx best from this many points?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(BiasVarianceOptions)
        options.changed.connect(self.restyle)
        self.degree = degree_slider(options)
        size = NumberBox("Points per sample", "The size of each sample", 1, 1, MAX_M, step=1, prefix="m = ")
        self.add_controls(self.degree, options.bind("m", size), name="degree", title="Degree and m", small=True)
        noise = NumberBox("Noise", "The standard deviation of the noise in y", 0.0, 0.0, 1.0, step=0.05, digits=4)
        label, tooltip = "Constant term", "Without it, every polynomial passes through the origin"
        intercept = options.bind("intercept", described(QCheckBox(label), label, tooltip))
        self.again = next_seed_button("Draw again", "Draw other samples", options)
        self.parts.controls["again"] = self.again
        settings = "Noise in y", options.bind("noise", noise), intercept, None, self.again
        self.add_controls(*settings, name="settings", title="Settings")
        self.fan, self.basis = Chart("The fits to many samples"), footnote()
        self.curves = PointedChart("Bias² and variance against the degree")
        self.curves.clicked.connect(lambda x: options.set(degree=min(max(round(x), 0), MAX_DEGREE)))
        mark_degrees(self.curves)
        fan = self.add_part("fan", "The fits to many samples", self.fan, stretch=1, small=True, kind=ChartPart)
        curves = self.add_part("trade-off", "Bias² and variance", self.curves, self.basis, stretch=1, kind=ChartPart)
        fan.companions = curves.companions = ("degree",)

    def refresh(self) -> None:
        options = self.options.value
        key = options.m, options.noise, options.intercept, options.seed
        self.ask(partial(_run, *key), *key)

    def present(self, result: _Findings) -> None:
        found, asked = result.nearest(self.options.value.degree), self.options.value.degree
        self.degree.set_stops(list(result.by_degree))
        sign = "=" if found.is_integrated else "≈"
        numbers = f"bias² {sign} {decimal(found.bias_squared)} and variance {sign} {decimal(found.variance)}"
        claim = f"Fitted to {counted(result.m, 'point')}, degree {found.degree} has "
        claim += f"{numbers}." if found.is_finite else "infinite variance: rare samples give wild fits."
        if found.is_finite and found.wild_share > 0.5:  # the fan is too small to hold them
            claim += (
                f" The wildest 1% of fits, which swing out where data is scarce, cause {found.wild_share:.0%} of it."
            )
        if asked > found.degree:
            claim += f" Degree {asked} needs more points."
        self.headline.setText(unbroken(claim))
        self.detail.setText(
            "Under the squared loss, the mean true risk is bias² + variance + noise. Bias is how far the mean fit lies "
            "from the target. Variance is how far the fits spread about their mean."
        )
        risk = f"At degree {found.degree} the mean true risk is {decimal(found.risk) if found.is_finite else '∞'}"
        if found.is_integrated:
            self.basis.setText(f"{risk}, integrated over all samples.")
        elif found.interval is not None:
            low, high = map(decimal, found.interval)
            self.basis.setText(f"{risk}, from {COUNT:,} samples (95% confidence interval: {low} to {high}).")
        elif found.is_finite:
            self.basis.setText(f"{risk} in {COUNT:,} samples. That is rough, since rare samples give wild fits.")
        else:
            self.basis.setText(f"{risk}. The points can lie so close together that noise decides the fit.")
        if self.parts.shows("fan"):
            self._draw_fan(found, result.m)
        if self.parts.shows("trade-off"):
            self._draw_curves(result, found)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        rows: list[Sequence[object]] = [("degree", "m", "bias_squared", "variance", "noise", "risk", "low", "high")]
        for degree, each in self.result.by_degree.items():
            finite = each.bias_squared, each.variance, each.noise, each.risk, *(each.interval or (None, None))
            infinite = None, np.inf, each.noise, np.inf, None, None
            rows.append((degree, self.result.m, *(finite if each.is_finite else infinite)))
        return rows

    def _draw_fan(self, found: Decomposition, m: int) -> None:
        colors = theme()
        faint = tint(colors.muted, 0.4).name(QColor.NameFormat.HexArgb)
        marks: list[Mark] = [Curve(found.x, fit, faint, 0.7) for fit in found.fan]
        marks.append(Curve(found.x, target(found.x), colors.truth, 3, DASHED))
        legend = [Key("target, sin πx", colors.truth, style=DASHED), Key(f"{FAN_SIZE} fits", colors.muted, "hairline")]
        if found.is_finite:
            marks.append(Curve(found.x, found.mean_fit, colors.fit, 3))
            legend.append(Key("mean fit", colors.fit))
        self.fan.set_labels(f"x, with degree {found.degree} and m = {m}", "y")
        self.fan.draw(marks, (-1, 1), (-2.2, 2.2), legend)

    def _draw_curves(self, findings: _Findings, chosen: Decomposition) -> None:
        colors, every = theme(), list(findings.by_degree.values())
        finite = [each for each in every if each.is_finite]
        marks: list[Mark] = [Rule("x", chosen.degree, colors.muted, style=SOLID)]
        if len(finite) < len(every):
            marks.append(Band("x", every[len(finite)].degree - 0.5, np.inf, colors.mistake, "infinite variance"))
        keys = {
            "risk": Key("mean true risk", colors.truth),
            "bias_squared": Key("bias²", colors.series[0], style=DASHED),
            "variance": Key("variance", colors.series[1], style=DOTTED),
        }
        if chosen.noise:
            marks.append(Rule("y", chosen.noise, colors.muted, "noise", label_at=1))
        for field, key in keys.items():
            degrees, values = [each.degree for each in finite], [getattr(each, field) for each in finite]
            if finite:
                marks += [Curve(degrees, values, key.color, 2.2, key.style), Dots(degrees, values, key.color)]
        risks = [each.risk for each in finite] or [1.0]
        top = 1.12 * max(min(max(risks), 2 * risks[0]), chosen.risk if chosen.is_finite else 0)
        self.curves.set_labels(f"degree, with m = {findings.m}", "squared error")
        self.curves.draw(marks, (every[0].degree - 0.4, every[-1].degree + 0.4), (-0.04 * top, top), [*keys.values()])
