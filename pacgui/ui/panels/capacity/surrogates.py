"""Surrogate losses: the hinge and logistic fits of a half-plane, beside the exact 0-1 fit."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from pacgui.classes import hypothesis_class
from pacgui.sample import Sample
from pacgui.theory.surrogate_fits import SurrogateFits, fit_surrogates
from pacgui.theory.surrogates import HINGE, LOGISTIC, LOSSES, Contraction, Scores, contraction
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import DASHED, DOTTED, Band, Chart, Curve, Dots, Mark, Rule
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button, described, row
from pacgui.ui.panels.capacity.captions import explained
from pacgui.ui.panels.capacity.layout import ROOMY, footnote, readout, side_by_side
from pacgui.ui.panels.topic import Reports, Topic, picker
from pacgui.ui.state.document import Document
from pacgui.words import counted
from pacgui.work import Stop

_HALF_PLANES = hypothesis_class("half-plane")
_RADIUS = 3.0
_WIDEST_MARGIN = 3.5
_MOST_CONTRACTED = 500  # points
_FITS = ("0-1", "hinge", "logistic")
_LOOKS = {HINGE: ("accent", DASHED), LOGISTIC: ("ink", DOTTED)}
_PURPOSE = "A surrogate is a convex loss that stands in for the count of mistakes, because it is easy to minimize."
_MARGIN = "The margin z is the label times the score ⟨w, (x, y, 1)⟩, with x and y standardized."
_LOSS_FORMULAS = r"\text{hinge}(z) = \max(0, 1 - z)", r"\text{logistic}(z) = \log_2(1 + e^{-z})"
_CONTRACTION_FORMULA = r"R_S(\varphi \circ F) \le M \cdot R_S(F) \le M B \sqrt{\textstyle\sum_i \|x_i\|^2} \,/\, m"


class SurrogatesOptions(OptionRecord, frozen=True):
    fit: Literal["0-1", "hinge", "logistic"] = "0-1"  # the one that the canvas is about
    place: Annotated[float, Meta(ge=-1e6, le=1e6)] | None = None  # in its stead: 0 is the hinge fit, and 1 the 0-1 fit
    margin: Annotated[float, Meta(ge=-3, le=3)] | None = None  # the z at which to mark the hinge loss
    slope: Annotated[float, Meta(gt=0, le=100)] | None = None  # of one more loss to draw, max(0, height − slope·z)
    height: Annotated[float, Meta(ge=0, le=100)] = 1.0


class _Findings(NamedTuple):
    fits: SurrogateFits
    contraction: Contraction | None = None


def _compare(sample: Sample, seed: int, with_contraction: bool, stop: Stop) -> Reports[_Findings]:
    yield _Findings(fits := fit_surrogates(sample, stop)), 0.9
    if with_contraction:
        some = sample.subset(sample.random_rows(_MOST_CONTRACTED, seed))
        yield _Findings(fits, contraction(Scores(some), _RADIUS, seed=seed, stop=stop)), 1.0


class SurrogatesPanel(Topic[_Findings]):
    name = "surrogates"
    title = "Surrogates"
    tooltip = "Hinge and logistic loss beside the 0-1 loss"
    question = "Will the hinge and logistic fits make as few mistakes as the best half-plane?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(SurrogatesOptions)
        self.options.changed.connect(self._sketch)
        self._pointed_at: float | None = None
        self.planar = button("Use half-planes", "Change the class to half-planes", self._use_half_planes)
        self.add_next_steps(self.planar)
        titles: dict[object, str] = {name: f"Show the {name} fit" for name in _FITS}
        self.fits = self.options.bind("fit", picker("Fit", "The fit whose mistakes the canvas shows", titles))
        self.fits.activated.connect(self._choose_fit)
        self.example = self.example_button("Open an example", "outlier")
        self.add_controls(self.fits, None, self.example, small=True)
        self.picture_controls = (self.fits,)

        self.chart = PointedChart("The three losses", "weights, from the hinge fit (0) to the 0-1 fit (1)", "mean loss")
        self.chart.pointed.connect(self._point_at)
        self.chart.clicked.connect(lambda x: self.options.set(place=self._nearest(x)))
        self.chart.left.connect(lambda: self._point_at(None))
        self.walk = described(QSlider(Qt.Orientation.Horizontal), "Weights", "Show these weights on the canvas")
        self.walk.valueChanged.connect(self._walk_to)
        self.mistakes = Bars("Mistakes of each fit", ROOMY, clickable=True)
        self.mistakes.clicked.connect(self._choose_fit)
        self.complexities, self.note = Bars("Empirical Rademacher complexity", ROOMY), footnote()
        self.shapes = Chart("Each loss against the margin", "margin z", "loss on one point")
        losses = self.parts.add("losses", "The three losses", self.chart, small=True)
        margins = self.parts.add("margins", "Each loss against the margin", self.shapes, answers=())
        self.content.addLayout(side_by_side(losses, margins), 1)
        self.add_part("weights", "Slider for the weights", row("Weights", self.walk), controls=True)
        formulas = [Formula(latex, size=1.0, inline=True) for latex in (*_LOSS_FORMULAS, _CONTRACTION_FORMULA)]
        left = readout(self.parts, "mistakes", "Mistakes", self.mistakes, *formulas[:2], footnote(_MARGIN))
        right = readout(self.parts, "contraction", "Contraction", self.complexities, formulas[2], self.note)
        self.content.addLayout(side_by_side(left, right))

    def refresh(self) -> None:
        scene = self.document.scene
        self.planar.setVisible(scene.hypothesis_class.on_line)
        if scene.hypothesis_class.on_line:
            self.explain("Choose a class in the plane, to fit a half-plane under three losses.", _PURPOSE)
        elif not len(scene.sample):
            self.explain("Add points, or open the example, to fit a half-plane under three losses.", _PURPOSE)
        else:
            key = scene.sample, scene.seed, self.needs("contraction")
            self.ask(partial(_compare, *key), *key)
            options = self.options.value
            self.redraw_for(options.margin, options.slope, options.height)

    def present(self, result: _Findings) -> None:
        colors = theme()
        exact, land = result.fits.zero_one, result.fits.landscape
        hinge, logistic = (result.fits.by_loss[loss].mistakes for loss in LOSSES)
        self.headline.setText(
            f"The best half-plane{'' if exact.exact else ' found'} makes {counted(exact.mistakes, 'mistake')}; "
            f"the hinge fit makes {hinge:,}, and the logistic fit {logistic:,}."
        )
        constant = " and ".join(loss.name for loss in result.fits.constant)
        absent = f" Under {constant} loss, all points get one label." if constant else ""
        if all(np.ptp(risks) < 1e-3 for risks in land.risks.values()):
            absent += " The fits coincide here, so the curves are flat: try the example."
        self.detail.setText(
            "The 0-1 loss is a staircase, with no slope to follow. A convex loss is easy to minimize, but it charges "
            "more for a mistake the farther away it is." + absent
        )
        marks: list[Mark] = [Rule("x", 0, colors.accent, "hinge fit"), Rule("x", 1, colors.fit, "0-1 fit")]
        marks.append(Curve(*land.zero_one_steps, colors.fit))
        legend = [Key("0-1 loss", colors.fit)]
        for loss, (color, style) in _LOOKS.items():
            marks.append(Curve(land.places, land.risks[loss], getattr(colors, color), style=style))
            legend.append(Key(f"{loss.name} loss", getattr(colors, color), style=style))
        between = (land.places >= 0) & (land.places <= 1)
        top = 1.2 * max(0.1, land.zero_one_steps[1].max(), *(risks[between].max() for risks in land.risks.values()))
        self.chart.draw(marks, (land.places[0], land.places[-1]), (-0.02 * top, top), legend)
        self._plot_margins(legend)

        bars = [
            Bar(loss.name, fit.mistakes, _LOOKS[loss][0], text=f"{fit.mistakes:,}")
            for loss, fit in result.fits.by_loss.items()
        ]
        self.mistakes.set_bars([Bar("0-1", exact.mistakes, "fit", text=f"{exact.mistakes:,}"), *bars])
        if result.contraction is not None:
            self.complexities.set_bars(_contraction_bars(result.contraction))
            m = len(result.fits.scores.sample)
            where = f", on {_MOST_CONTRACTED} of the points" if m > _MOST_CONTRACTED else ""
            self.note.setText(
                f"F is the linear scores with ‖w‖ ≤ B = {_RADIUS:g}{where}, and M is the steepest slope of the loss φ. "
                "The complexities are estimates, and those of the losses are slightly low."
            )
        self.complexities.setEnabled(result.contraction is not None)
        self._sketch()

    def _plot_margins(self, legend: list[Key]) -> None:
        colors, options, marks = theme(), self.options.value, _loss_curves()
        if options.margin is not None:
            marks.append(Rule("x", options.margin, colors.muted, f"z = {options.margin:g}".replace("-", "−")))
            marks.append(Dots(options.margin, HINGE(np.array([options.margin])), colors.accent, 6))
        if (slope := options.slope) is not None:
            z = np.sort([-_WIDEST_MARGIN, options.height / slope, _WIDEST_MARGIN])
            marks.append(Curve(z, np.maximum(0, options.height - slope * z), colors.mistake, 3))
            legend = [*legend, Key(f"max(0, {options.height:g} − {slope:g}z)", colors.mistake)]
        self.shapes.draw(marks, (-_WIDEST_MARGIN, _WIDEST_MARGIN), (-0.1, 5.2), legend)

    def table(self) -> Sequence[Sequence[object]] | None:
        if (result := self.result) is None:
            return None
        rows: list[tuple[str, float]] = [("mistakes of the 0-1 fit", result.fits.zero_one.mistakes)]
        rows.append(("mistakes proven unavoidable", result.fits.zero_one.unavoidable))
        rows += [(f"mistakes of the {loss.name} fit", fit.mistakes) for loss, fit in result.fits.by_loss.items()]
        if result.contraction is not None:
            rows += _contraction_rows(result.contraction)
        return [("quantity", "value"), *rows]

    def _use_half_planes(self) -> None:
        self.set_up("Change class", self.document.scene.with_class(_HALF_PLANES))

    def _nearest(self, x: float) -> float | None:
        if self.result is None:
            return None
        places = self.result.fits.landscape.places
        return float(places[np.abs(places - x).argmin()])

    def _point_at(self, x: float | None) -> None:
        self._pointed_at = None if x is None else self._nearest(x)
        self._sketch()

    def _walk_to(self, index: int) -> None:
        if self.result is not None:
            self._pointed_at = None
            self.options.set(place=float(self.result.fits.landscape.places[index]))

    def _choose_fit(self, index: int) -> None:
        self.options.set(fit=_FITS[index], place=None)

    def _sketch(self) -> None:
        if self.result is None or not self.is_active:
            return
        fits, options = self.result.fits, self.options.value
        shapes = [Shape(fits.zero_one.hypothesis, "fit", "0-1 fit", 0)]
        for loss, (color, style) in _LOOKS.items():
            shapes.append(Shape(fits.by_loss[loss].hypothesis, color, f"{loss.name.title()} fit", 0, style))
        shapes = [explained(shape, fits.scores.sample) for shape in shapes]
        place = options.place if self._pointed_at is None else self._pointed_at
        if place is None:
            subject = shapes.pop(_FITS.index(options.fit))
        else:
            subject = Shape(fits.scores.half_plane(fits.landscape.weights(place)), "muted", "These weights")
        with QSignalBlocker(self.walk):
            self.walk.setMaximum(len(fits.landscape.places) - 1)
            self.walk.setValue(int(np.abs(fits.landscape.places - (place or 0)).argmin()))
        self.chart.highlight(place)
        self.show_instead([] if self.hides_answers else [subject, *shapes])


def _loss_curves() -> list[Mark]:
    colors, z = theme(), np.linspace(-_WIDEST_MARGIN, _WIDEST_MARGIN, 141)
    return [
        Band("x", -_WIDEST_MARGIN, 0, colors.mistake, "mistakes", 0.06),
        Curve([z[0], 0, 0, z[-1]], [1, 1, 0, 0], colors.fit),
        *(Curve(z, loss(z), getattr(colors, color), style=style) for loss, (color, style) in _LOOKS.items()),
    ]


def _contraction_bars(found: Contraction) -> list[Bar]:
    bars = []
    for loss, (color, _) in _LOOKS.items():
        bars.append(Bar(f"{loss.name} loss", found.losses[loss], color, is_bold=True))
        bars.append(Bar(f"upper bound, M = {loss.lipschitz:.3g}", loss.lipschitz * found.scores))
    return [
        *bars,
        Bar("linear scores F", found.scores, is_bold=True),
        Bar("upper bound from B", found.norm_bound),
    ]


def _contraction_rows(found: Contraction) -> list[tuple[str, float]]:
    return [
        ("hinge loss", found.losses[HINGE]),
        ("≤ 1 × scores", found.scores),
        ("≤ norm bound", found.norm_bound),
        ("logistic loss", found.losses[LOGISTIC]),
        (f"≤ {LOGISTIC.lipschitz:.2f} × scores", LOGISTIC.lipschitz * found.scores),
    ]
