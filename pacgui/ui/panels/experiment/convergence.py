"""Empirical risk against true risk, across the whole class."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pacgui.experiments.convergence import GLANCE_WORK, MANY_POINTS, Deviation, UniformConvergence, uniform_convergence
from pacgui.experiments.trials import world_of
from pacgui.geometry.regions import Intervals
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import DASHED, Chart, Curve, Dots, Mark, Ribbon, thinned
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.experiment.base import Experiment, learning_problem
from pacgui.ui.panels.experiment.readouts import Caveat, ChartPart, decimal
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, unbroken
from pacgui.work import Stop

_MOST_CORNERS = 1500  # of a curve
_MOST_ROWS = 20_000  # of a table, the farthest off first
_ONLY_SEARCHED = "The class is too large to check in full, so a search gives only a lower bound on V."
_GHOST = (
    "A ghost sample is a second sample of the same size. Comparing with it, in place of the world, overestimates V on "
    "average, and proves nothing about this sample."
)


def _run(scene: Scene, stop: Stop) -> Reports[UniformConvergence]:
    if len(scene.sample) > MANY_POINTS:
        yield uniform_convergence(scene, stop, GLANCE_WORK), 0.1
    yield uniform_convergence(scene, stop), 1.0


def _doubled(scene: Scene) -> Scene:
    return scene.drawn(min(2 * len(scene.sample), MAX_POINTS))


def _band_key(epsilon: float) -> Key:
    return Key(f"within ε = {all_digits(epsilon)}", theme().truth, "area")


def _distance_key(spread: Deviation) -> Key:
    return Key(f"largest difference, V {'=' if spread.exact else '≥'} {decimal(spread.value)}", theme().ink)


class ConvergencePanel(Experiment[UniformConvergence]):
    name = "uniform-convergence"
    title = "Uniform convergence"
    tooltip = "Is every hypothesis’s empirical risk near its true risk?"
    question = "Is every hypothesis’s empirical risk within ε of its true risk?"
    purpose = "With a world, pacgui compares empirical and true risk for all the hypotheses of the class at once."
    reads_sample = True
    grace_ms = 600

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.double = button("Twice the points", "Draw a sample twice as large", partial(self.draw, _doubled))
        self.add_controls(self.fresh_button(), self.double, None, name="sample", title="Draw a sample", small=True)
        self.add_controls(self.epsilon, None, title="ε")
        self.chart = Chart("Empirical and true risk across the class")
        self.numbers = Bars("")
        self.add_part("risks", "Empirical and true risks", self.chart, stretch=1, small=True, kind=ChartPart)
        self.add_part("estimation-error", "V and the estimation error", self.numbers)
        self.caveat = Caveat(self.parts, "headline", "risks", "estimation-error")
        self.ghost_caveat = Caveat(self.parts, "estimation-error")

    def investigate(self, scene: Scene) -> None:
        self.double.setEnabled(len(scene.sample) < MAX_POINTS)
        self.ask(partial(_run, scene), learning_problem(scene), scene.sample, scene.seed)
        self.redraw_for(scene.epsilon)

    def present(self, result: UniformConvergence) -> None:
        spread, epsilon = result.deviation, self.document.scene.epsilon
        value, sign = spread.value, "=" if spread.exact else "≥"
        distance, limit = unbroken(f"V {sign} {decimal(value)}"), unbroken(f"ε = {all_digits(epsilon)}")
        verdict = {
            True: f"This sample is ε-representative: the largest difference, {distance}, is within {limit}.",
            False: f"This sample is not ε-representative: the largest difference, {distance}, exceeds {limit}.",
            None: f"The search found no hypothesis whose two risks differ by more than {limit}, "
            f"but that proves nothing: {distance}.",
        }
        self.headline.setText(verdict[spread.is_representative(epsilon)])
        self.detail.setText(
            "V is the largest difference between true risk and empirical risk, over all hypotheses in the class. "
            "The sample is ε-representative if V ≤ ε."
        )
        self.caveat.say("" if spread.exact else _ONLY_SEARCHED)
        self.ghost_caveat.say("" if spread.ghost is None else _GHOST)
        error = result.estimation_error
        rows = [
            Bar("V, the largest difference", value, "ink", text=f"{sign} {decimal(value)}"),
            Bar("2V", 2 * value, text=f"{sign} {decimal(2 * value)}"),
            Bar(
                "estimation error of the fit",
                error,
                "fit",
                text=f"{'=' if result.least.exact else '≥'} {decimal(error)}",
            ),
        ]
        if spread.ghost is not None:
            rows.append(Bar("difference from a ghost sample", spread.ghost, text=f"≈ {decimal(spread.ghost)}"))
        doubt = "" if result.fit.exact else ", but this fit may not be an ERM"
        self.numbers.title = f"An ERM’s estimation error is at most 2V{doubt}. The dashed line is {limit}."
        self.numbers.set_bars(rows, max(1.1 * epsilon, *(bar.value for bar in rows)), epsilon)
        (self._draw_scatter if spread.thresholds is None else self._draw_thresholds)(result, epsilon)
        self.sketch_answer([Shape(spread.hypothesis(spread.farthest), "ink", "risks differ most", 0, DASHED)])

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        spread = self.result.deviation
        rows = np.argsort(-spread.distances, kind="stable")[:_MOST_ROWS].tolist()
        cells = ((spread.hypothesis(r).describe(), spread.true_risks[r], spread.empirical_risks[r]) for r in rows)
        return [("hypothesis", "true_risk", "empirical_risk"), *((name, float(a), float(b)) for name, a, b in cells)]

    def _draw_thresholds(self, found: UniformConvergence, epsilon: float) -> None:
        colors = theme()
        spread, frame = found.deviation, world_of(found.scene).frame
        assert spread.thresholds is not None
        is_finite = found.scene.hypothesis_class.size is not None
        low, high = spread.thresholds[[0, -1]] if is_finite else frame[:2]
        margin = 0.04 * (high - low or 1.0)
        rows = np.union1d(np.linspace(0, len(spread.thresholds) - 1, _MOST_CORNERS).astype(np.int64), [spread.farthest])
        x = spread.thresholds.clip(low - margin, high + margin)
        true, empirical, has_dots = spread.true_risks, spread.empirical_risks, len(x) <= 120
        marks: list[Mark] = [
            Ribbon(x[rows], true[rows] - epsilon, true[rows] + epsilon, colors.truth),
            Curve(x[rows], true[rows], colors.truth, 1.6),
            Dots(x, empirical, colors.fit) if has_dots else Curve(x[rows], empirical[rows], colors.fit, 1.6),
            Curve(x[spread.farthest], [true[spread.farthest], empirical[spread.farthest]], colors.ink, 3),
        ]
        legend = [Key("true risk", colors.truth), _band_key(epsilon)]
        legend.append(Key("empirical risk", colors.fit, "dot" if has_dots else "line"))
        if isinstance(fit := found.fit.hypothesis, Intervals) and fit.ends:
            marks.append(Dots(fit.ends[0], found.fit.empirical_risk, colors.fit, 8, "ring"))
            legend.append(Key("ERM fit", colors.fit, "ring"))
        self.chart.set_labels("threshold", f"risk, m = {len(found.scene.sample):,}")
        top = min(1.0, max(true.max() + epsilon, empirical.max())) + 0.03
        self.chart.draw(marks, (low - margin, high + margin), (-0.03, top), [*legend, _distance_key(spread)])

    def _draw_scatter(self, found: UniformConvergence, epsilon: float) -> None:
        colors = theme()
        spread, ends = found.deviation, np.array([-1.0, 2.0])
        true, empirical, outside = spread.true_risks, spread.empirical_risks, spread.distances > epsilon
        marks: list[Mark] = [
            Ribbon(ends, ends - epsilon, ends + epsilon, colors.truth),
            Curve(ends, ends, colors.truth, 1.3),
            Dots(*thinned(true[~outside], empirical[~outside]), colors.muted, 2.5, opacity=0.6),
            Dots(*thinned(true[outside], empirical[outside]), colors.mistake, 2.5),
            Curve(true[spread.farthest], [true[spread.farthest], empirical[spread.farthest]], colors.ink, 3),
            Dots(found.risk, found.fit.empirical_risk, colors.fit, 7, "ring"),
        ]
        legend = [
            Key("every hypothesis" if spread.exact else "some hypotheses", colors.muted, "dot"),
            _band_key(epsilon),
            _distance_key(spread),
            Key("ERM fit", colors.fit, "ring"),
        ]
        self.chart.set_labels("true risk", f"empirical risk, m = {len(found.scene.sample):,}")
        self.chart.draw(marks, (-0.03, true.max() + 0.04), (-0.04, empirical.max() + 0.05), legend)
