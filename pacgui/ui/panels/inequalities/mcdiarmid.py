"""McDiarmid's condition: drag any one point anywhere, and V moves by at most 1/m."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np
from msgspec import Meta
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from pacgui.classes import hypothesis_class
from pacgui.experiments.convergence import has_exact_deviation
from pacgui.experiments.mcdiarmid import MovedPoint, move_one_point
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.charts import DASHED, Band, Chart, Curve, Dots, Mark
from pacgui.ui.kit.drawing import Viewport, paint_symbols
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Note, button
from pacgui.ui.panels.capacity.layout import footnote, readout
from pacgui.ui.panels.experiment.base import Experiment, learning_problem
from pacgui.ui.panels.experiment.readouts import ChartPart, decimal
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted, unbroken
from pacgui.work import Stop
from pacgui.worlds.presets import PRESETS

_FIRST_SIZE = 10  # so few that 1/m is easy to see
_NOT_EXACT = "The limit of 1/m holds for the exact V, and for this class and world a search finds only a lower bound."
_EXACT_FOR = "V is exact for thresholds on a line, and for the classes on a grid. Undo brings your scene back."
_CONSEQUENCE = r"V \le \mathbb{E}\,V + \sqrt{\frac{\ln(1/\delta)}{2m}}"


class McDiarmidOptions(OptionRecord, frozen=True):
    point: Annotated[int, Meta(ge=0, lt=MAX_POINTS)] = 0  # the row that was last moved or selected


def _run(scene: Scene, row: int, stop: Stop) -> Reports[MovedPoint]:
    yield move_one_point(scene, row, stop), 1.0


class _Ring(Layer):
    """Marks the point on the canvas."""

    depth = 70
    row: int | None = None

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self.row is not None:
            pixels = self._canvas.sample_pixels()[self.row : self.row + 1]
            paint_symbols(painter, pixels, "ring", QColor(theme().accent), 15 * theme().scale)

    def legend(self) -> list[Key]:
        return [] if self.row is None else [Key("the point that moves", theme().accent, "ring")]


class _DraggedChart(Chart):
    dragged = Signal(float, object)  # to this x, in this gesture

    def __init__(self) -> None:
        super().__init__("V against the position of one point")
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self._at_press: Viewport | None = None
        self._gesture = object()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.data_viewport.rect.contains(event.position()):
            self._at_press, self._gesture = self.data_viewport, object()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (viewport := self._at_press) is not None:
            x = np.clip(viewport.to_data(event.position())[0], viewport.box.left, viewport.box.right)
            self.dragged.emit(float(x), self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._at_press = None


class McDiarmidPanel(Experiment[MovedPoint]):
    name = "mcdiarmid"
    title = "McDiarmid"
    tooltip = "One point moves V by at most 1/m"
    question = "How far can one point move V, the largest difference between true and empirical risk?"
    purpose = "With a world, pacgui shows how far one point can move V, the largest difference between the two risks."
    reads_sample = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(McDiarmidOptions)
        self._sample = document.scene.sample
        document.changed.connect(self._follow_moved_point)
        document.selection_changed.connect(self._follow_selection)
        self._ring = _Ring(canvas)
        canvas.add_layer(self._ring)
        tooltip = "Replace the scene with one in which V is exact. Undo brings yours back."
        self.make_exact = button("Use thresholds on a line", tooltip, self._make_exact)
        self.add_next_steps(self.make_exact)
        self.add_controls(self.fresh_button(), None, name="sample", title="Draw a sample")
        self.chart, self.note, self.consequence = _DraggedChart(), Note(), footnote()
        self.chart.dragged.connect(self._move_point)
        self.add_part("band", "V as one point moves", self.chart, self.note, stretch=1, small=True, kind=ChartPart)
        formula = Formula(_CONSEQUENCE, size=1.0)
        self.content.addWidget(readout(self.parts, "consequence", "What follows", self.consequence, formula))

    def refresh(self) -> None:
        scene = self.document.scene
        if scene.visible_world is not None and not has_exact_deviation(scene):
            self.explain(_NOT_EXACT, _EXACT_FOR)
            self.control_area.hide()
            self.prepare.hide()
            self.make_exact.show()
        else:
            self.make_exact.hide()
            super().refresh()

    def investigate(self, scene: Scene) -> None:
        self.ask(partial(_run, scene, self._row), learning_problem(scene), scene.sample, self._row, scene.delta)

    def with_a_world(self, scene: Scene) -> Scene:
        return scene.with_class(hypothesis_class("threshold")).with_world(PRESETS["threshold"].world).drawn(_FIRST_SIZE)

    def what_a_world_replaces(self, scene: Scene) -> str:
        points = counted(len(scene.sample), "point")
        return f"Setting one up chooses thresholds, and replaces your {points} with {_FIRST_SIZE} on a line."

    def present(self, result: MovedPoint) -> None:
        colors, sample, (low, high) = theme(), result.scene.sample, result.band
        limit = f"1/m = {decimal(1 / len(sample))}"
        self.headline.setText(unbroken(f"V moves by at most {limit}, wherever you put any one point."))
        self.detail.setText(
            "V is the largest difference between true and empirical risk in the class. One point changes each "
            "empirical risk by at most 1/m, and no true risk at all."
        )
        self.note.say(f"Now V = {decimal(result.value)}.", "Drag any point on the canvas, or drag it here.")
        self.consequence.setText(
            unbroken(
                f"So by McDiarmid’s inequality, V is at most {decimal(result.allowance)} above its mean, on all but a "
                f"share δ = {all_digits(result.scene.delta)} of i.i.d. samples of this size:"
            )
        )
        marks: list[Mark] = [
            Band("y", low, high, colors.accent),
            Curve(result.x, result.flipped_values, colors.muted, 1.4, DASHED),
            Curve(result.x, result.values, colors.ink, 2.4),
            Dots(sample.points[result.row, 0], result.value, colors.accent, 6),
        ]
        legend = [
            Key("V", colors.ink),
            Key("with its label flipped", colors.muted, style=DASHED),
            Key(f"a band of height {limit}", colors.accent, "area"),
        ]
        margin = 0.5 * (high - low)
        self.chart.set_labels("x of the point that moves", "V")
        self.chart.draw(marks, (result.x[0], result.x[-1]), (max(low - margin, 0), high + margin), legend)
        self._mark(result.row)

    def table(self) -> Sequence[Sequence[object]] | None:
        if (found := self.result) is None:
            return None
        rows = zip(found.x.tolist(), found.values.tolist(), found.flipped_values.tolist(), strict=True)
        return [("x", "V", "V_with_label_flipped", "band_low", "band_high"), *((*row, *found.band) for row in rows)]

    def clear_canvas(self) -> None:
        super().clear_canvas()
        self._mark(None)

    @property
    def _row(self) -> int:
        return min(self.options.value.point, len(self.document.scene.sample) - 1)

    def _mark(self, row: int | None) -> None:
        if row != self._ring.row:
            self._ring.row = row
            self.canvas.redraw()

    def _make_exact(self) -> None:
        self.set_up(self.make_exact.text(), self.with_a_world(self.document.scene))

    def _move_point(self, x: float, gesture: object) -> None:
        if sample := self.document.scene.sample:
            position = sample.points[[self._row]]
            position[0, 0] = self.canvas.landing(np.array([(x, 0.0)]))[0, 0]
            self.document.edit_sample("Move point", sample.moved(np.array([self._row]), position), gesture=gesture)

    def _follow_moved_point(self) -> None:
        before, self._sample = self._sample, self.document.scene.sample
        if self.is_active and len(before) == len(self._sample):
            changed = (before.points != self._sample.points).any(axis=1) | (before.labels != self._sample.labels)
            if changed.sum() == 1:
                self.options.set(point=int(changed.argmax()))

    def _follow_selection(self) -> None:
        if self.is_active and len(self.document.selection) == 1:
            self.options.set(point=int(self.document.selection[0]))
