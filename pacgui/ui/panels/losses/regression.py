"""Least-squares polynomials through the canvas's points."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from pacgui.classes import hypothesis_class
from pacgui.geometry.points import Points
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.theory.regression import MAX_DEGREE, Regression, least_squares, least_squares_up_to
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.charts import SOLID, Chart, Curve, Dots, Mark, Rule, thinned
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.capacity.layout import side_by_side
from pacgui.ui.panels.experiment.readouts import ChartPart, decimal
from pacgui.ui.panels.losses.degrees import degree_slider, mark_degrees
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.work import Stop

_MOST_STEMS = 500  # more residuals than this would be one block of color. So few points are also fitted within a frame
_PURPOSE = "Regression predicts a point’s y from its x. The loss is the square of the error, and labels play no part."
_WAVE = (0.54, 0.71, 0.88, 0.74, 0.77, 0.52, 0.47, 0.24, 0.27, 0.13, 0.33, 0.38)


class RegressionOptions(OptionRecord, frozen=True):
    degree: Annotated[int, Meta(ge=0, le=MAX_DEGREE)] = 1


def _run(points: Points, _stop: Stop) -> Reports[list[Regression]]:
    yield least_squares_up_to(points, MAX_DEGREE), 1.0


def _padded(low: float, high: float) -> tuple[float, float]:
    margin = 0.07 * ((high - low) or abs(high) or 1.0)
    return low - margin, high + margin


class _FitLayer(Layer):
    """The polynomial, and a line from it to each point."""

    depth = 45
    fit: Regression | None = None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (fit := self.fit) is None or viewport.on_line:
            return
        colors, (low, high) = theme(), viewport.box.grown(8).corners[[0, 2]]
        if len(fit.points) <= _MOST_STEMS:
            feet = np.column_stack([fit.points[:, 0], fit.predictions])
            ends = np.hstack([viewport.to_pixels(each.clip(low, high)) for each in (fit.points, feet)])
            painter.setPen(colors.pen(colors.mistake, 1.4))
            painter.drawLines([QLineF(*line) for line in ends.tolist()])
        x = np.linspace(viewport.box.left, viewport.box.right, 400)
        with np.errstate(all="ignore"):  # far from the points, the polynomial may overflow
            curve = np.column_stack([x, np.nan_to_num(fit.predict(x))]).clip(low, high)
        painter.strokePath(viewport.path([curve], closed=False), colors.pen(colors.fit, 2.4))

    def legend(self) -> list[Key]:
        if self.fit is None:
            return []
        stems = [Key("residual", theme().mistake)] * (len(self.fit.points) <= _MOST_STEMS)
        return [Key(f"degree {self.fit.degree}", theme().fit), *stems]


class RegressionPanel(Topic[list[Regression]]):
    name = "regression"
    title = "Regression"
    tooltip = "Least-squares polynomials through the canvas’s points"
    question = "How well can a polynomial of this degree predict each point’s y from its x?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(RegressionOptions)
        self.options.changed.connect(self.restyle)
        self._on_canvas, self._in_chart = _FitLayer(), _FitLayer()
        canvas.add_layer(self._on_canvas)
        document.changed.connect(self._follow_drag)
        tooltip = "Replace the scene with twelve points along a wave. Undo brings yours back."
        self.add_next_steps(button("Use example points", tooltip, self._use_example))
        self.example = button("Use example points", tooltip, self._use_example)
        self.parts.controls["example"] = self.example
        self.degree = degree_slider(self.options)
        self.add_controls(self.degree, name="degree", title="Slider for the degree", small=True)
        self.add_controls(self.example, None, name="example", title="Example points")
        self.picture_controls = (self.control_area,)

        self.chart, self.residuals = Chart("The fit and its residuals"), Chart("The residuals")
        self.chart.add_layer(self._in_chart)
        self.errors = PointedChart("The error of each degree", "degree", "mean squared error")
        self.errors.clicked.connect(lambda x: self.options.set(degree=min(max(round(x), 0), MAX_DEGREE)))
        mark_degrees(self.errors)
        fit = self.add_part("fit", "The fit and its residuals", self.chart, stretch=1, kind=ChartPart)
        residuals = self.parts.add("residuals", "The residuals", self.residuals, small=True, kind=ChartPart)
        errors = self.parts.add("errors", "The error of each degree", self.errors, kind=ChartPart)
        self.content.addLayout(pictures := side_by_side(residuals, errors), 1)
        self.parts.changed.connect(lambda: self.content.setStretchFactor(pictures, int(not pictures.isEmpty())))
        for part in (fit, residuals, errors):
            part.companions = ("degree",)

    def refresh(self) -> None:
        scene = self.document.scene
        if scene.hypothesis_class.on_line:
            self.explain("Regression needs points in the plane, and this class keeps them on a line.", _PURPOSE)
        elif not scene.sample:
            self.explain("Add points, to fit a polynomial through them.", _PURPOSE)
        else:
            self.ask(partial(_run, scene.sample.points), scene.sample)

    def present(self, result: list[Regression]) -> None:
        fit = result[self.options.value.degree]
        error = f"mean squared error {decimal(fit.mean_squared_error)}"
        if fit.is_unique:
            self.headline.setText(f"The least-squares polynomial of degree {fit.degree} has {error}.")
        else:
            self.headline.setText(f"Many polynomials of degree {fit.degree} tie, with {error}. The simplest is drawn.")
        self.detail.setText(f"{_PURPOSE} A higher degree never fits these points worse, but it may on new ones.")
        if self.parts.shows("fit"):
            self._draw_fit(fit)
        if self.parts.shows("residuals"):
            self._draw_residuals(fit, result[0])
        if self.parts.shows("errors"):
            self._draw_errors(result, fit)
        self._on_canvas.fit = None if self.hides_answers else fit
        self._follow_drag()
        caption = f"Least squares, degree {fit.degree}" + f": {error}" * (not self.hides_answers)
        hint = "The fit predicts each point’s height y from its x."
        subject = Subject(
            "Least squares", None, caption=caption, hint=hint, hides_own_answers=True, ignores_labels=True
        )
        self.canvas.offer(self, subject)
        self.canvas.redraw()

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        fit = self.result[self.options.value.degree]
        rows = np.column_stack([fit.points, fit.predictions, fit.residuals]).tolist()
        return [("x", "y", "prediction", "residual", "degree"), *((*row, fit.degree) for row in rows)]

    def clear_canvas(self) -> None:
        self._on_canvas.fit = None
        self.canvas.offer(self, None)
        self.canvas.redraw()

    def _follow_drag(self) -> None:
        """The panel trails a drag, but the curve on the canvas keeps up with it."""
        fit, points = self._on_canvas.fit, self.document.scene.sample.points
        if fit is not None and 0 < len(points) <= _MOST_STEMS and not np.array_equal(points, fit.points):
            self._on_canvas.fit = least_squares(points, fit.degree)

    def _use_example(self) -> None:
        old, x = self.document.scene, np.linspace(0.06, 0.94, len(_WAVE)).round(2)
        H = hypothesis_class("half-plane") if old.hypothesis_class.on_line else old.hypothesis_class
        sample = Sample(np.column_stack([x, _WAVE]), [1] * len(x))
        self.set_up("Use example points", Scene(sample, H, epsilon=old.epsilon, delta=old.delta))

    def _draw_fit(self, fit: Regression) -> None:
        (x, y), self._in_chart.fit = fit.points.T, fit
        heights = np.concatenate([y, fit.predictions])
        self.chart.set_labels(*self.document.scene.axis_names)
        dots = Dots(*thinned(x, y), theme().ink, 3.5 if len(x) <= _MOST_STEMS else 1.5)
        self.chart.draw([dots], _padded(x.min(), x.max()), _padded(heights.min(), heights.max()))

    def _draw_residuals(self, fit: Regression, constant: Regression) -> None:
        colors, x, residuals = theme(), fit.points[:, 0], fit.residuals
        marks: list[Mark] = []
        if len(x) <= _MOST_STEMS:  # one path, which runs along the axis between the points
            marks.append(Curve(x.repeat(3), np.outer(residuals, (0, 1, 0)).ravel(), colors.mistake, 1.4))
        marks += [Curve(_padded(x.min(), x.max()), 0, colors.fit, 2.4)]
        marks += [Dots(*thinned(x, residuals), colors.ink, 3.5 if len(x) <= _MOST_STEMS else 1.5)]
        reach = max(np.abs(residuals).max(), np.abs(constant.residuals).max())  # so that they are seen to shrink
        self.residuals.set_labels(self.document.scene.axis_names[0], f"residual, at degree {fit.degree}")
        self.residuals.draw(marks, _padded(x.min(), x.max()), _padded(-reach, reach))

    def _draw_errors(self, fits: list[Regression], chosen: Regression) -> None:
        colors, degrees, errors = theme(), np.arange(len(fits)), [fit.mean_squared_error for fit in fits]
        marks: list[Mark] = [
            Rule("x", chosen.degree, colors.muted, style=SOLID),
            Curve(degrees, errors, colors.fit),
            Dots(degrees, errors, colors.fit),
        ]
        self.errors.draw(marks, (-0.5, MAX_DEGREE + 0.5), _padded(0, errors[0]))
