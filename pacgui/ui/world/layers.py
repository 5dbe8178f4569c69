"""The world on the canvas: where points come from, the best rule, and where the subject departs from it."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.geometry.outlines import Outline, convex_outline
from pacgui.geometry.points import Box, Floats, Ints, Mask, Points
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Intervals, Region
from pacgui.sample import Sample
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.mistakes import MistakeFinder
from pacgui.ui.canvas.sample_layer import mistake_symbol, paint_mistakes
from pacgui.ui.kit.charts import DASHED
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_outline, paint_symbols
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.state.document import NO_ROWS, Document
from pacgui.worlds import Atoms, Gaussian, Mixture, World
from pacgui.worlds.bayes import bayes_outline, bayes_rule
from pacgui.worlds.pieces import line_spans

_TURN = np.linspace(0, math.tau, 90)
_UNIT_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def label_color(world: World, label: int) -> str:
    """Return the color of a component or an atom. Under a target, its own label means nothing."""
    colors = theme()
    return colors.truth if world.target else colors.positive if label > 0 else colors.negative


def bell(world: World, component: Gaussian, viewport: Viewport, steps: Floats) -> Points:
    """Return pixels on a component's density curve, `steps` standard deviations from its mean; − hangs downward."""
    assert isinstance(world.distribution, Mixture)
    tallest = max(each.weight / each.sigma_x for each in world.distribution.components)
    height = 0.42 * viewport.rect.height() * component.weight / component.sigma_x / tallest
    pixels = viewport.marks(np.column_stack([component.x + component.sigma_x * steps, np.zeros(len(steps))]))
    pixels[:, 1] -= (1 if world.target else component.label) * height * np.exp(-(steps**2) / 2)
    return pixels.clip(-1e5, 1e5)


def _support_rect(world: World, viewport: Viewport) -> QRectF:
    """Return the pixels of a uniform distribution's box, or of the band above and below its interval."""
    (left, bottom), _, (right, top), _ = viewport.to_pixels(world.frame.corners).clip(-1e4, 1e4).tolist()
    if viewport.on_line or world.on_line:
        top, bottom = viewport.rect.top() - 9, viewport.rect.bottom() + 9
    return QRectF(left, top, right - left, bottom - top)


class DistributionLayer(Layer):
    depth = 10

    def __init__(self, document: Document) -> None:
        self._document = document
        self._atoms: tuple[World, Points, list[tuple[int, float, Mask]]] | None = None

    def legend(self) -> list[Key]:
        world = self._document.scene.visible_world
        if world is None or isinstance(world.distribution, Mixture):
            return []
        if not isinstance(world.distribution, Atoms):
            return [Key("where points fall", theme().truth)] if world.on_line else []
        return [Key("point of the world", tint(theme().muted, 0.3).name(QColor.NameFormat.HexArgb), "dot")]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (world := self._document.scene.visible_world) is None:
            return
        distribution, colors = world.distribution, theme()
        if isinstance(distribution, Atoms):
            self._paint_atoms(painter, viewport, world, distribution)
        elif isinstance(distribution, Mixture):
            for component in distribution.components:
                _paint_component(painter, viewport, world, component)
        elif viewport.on_line or distribution.on_line:
            support = _support_rect(world, viewport)
            level = float(viewport.marks(np.zeros((1, 2)))[0, 1].clip(-1e4, 1e4))
            painter.setPen(colors.pen(colors.truth, 4))
            painter.drawLine(QLineF(support.left(), level, support.right(), level))
        else:
            painter.setPen(colors.pen(colors.truth, 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(_support_rect(world, viewport))

    def _paint_atoms(self, painter: QPainter, viewport: Viewport, world: World, distribution: Atoms) -> None:
        """An atom's area shows its weight. Atoms of one size and label are painted together."""
        if self._atoms is None or self._atoms[0].distribution is not distribution:
            weights, labels = np.array([atom.weight for atom in distribution.atoms]), distribution.labels
            largest = np.interp(math.log10(len(weights)), (1.5, 3), (14, 4))
            kinds = labels * np.ceil(largest * np.sqrt(weights / weights.max())).clip(2)
            groups = [(int(np.sign(kind)), abs(kind), kinds == kind) for kind in np.unique(kinds).tolist()]
            self._atoms = world, distribution.points, groups
        pixels = viewport.marks(self._atoms[1])
        for label, radius, chosen in self._atoms[2]:
            color = tint(label_color(world, label), 0.2)
            paint_symbols(painter, pixels[chosen & viewport.shows(pixels)], "dot", color, radius * theme().scale)


def _paint_component(painter: QPainter, viewport: Viewport, world: World, component: Gaussian) -> None:
    color = label_color(world, component.label)
    if viewport.on_line or world.on_line:
        painter.setPen(theme().pen(color, 1.5))
        painter.drawPolyline([QPointF(*at) for at in bell(world, component, viewport, np.linspace(-4, 4, 81)).tolist()])
        return
    for deviations in (1, 2):
        ring = deviations * _UNIT_CIRCLE @ component.shape.T + (component.x, component.y)
        paint_outline(painter, viewport, convex_outline(ring, viewport.box.grown(0.05)), color, fill=0.05, width=0.6)


@lru_cache(maxsize=4)
def _best_outline(world: World, box: Box, on_line: bool) -> Outline | None:
    """Return the target or the Bayes rule, or None where it has no picture: a planar shape has none on the line."""
    if world.noise == 0.5:  # the labels are coin tosses, so no rule is best
        return None
    if isinstance(world.distribution, Atoms) and world.target is None:
        return None
    if not on_line:
        return bayes_outline(world, box)
    rule = bayes_rule(world)
    if rule is not None and world.on_line:
        return Intervals(tuple(np.ravel(line_spans(rule, world.frame)).tolist())).outline(box)
    return rule.outline(box) if isinstance(rule, Intervals) and not rule.axis else None


class TruthLayer(Layer):
    depth = 45

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._document = canvas, canvas.document

    @property
    def _judged(self) -> Region | None:
        """The hypothesis whose error region is shown. One that was fitted to other labels has none."""
        canvas = self._canvas
        is_about_nothing = canvas.tracker.source == "fit" and not self._document.scene.sample
        is_shown = canvas.options.value.error_region and not canvas.is_previewing and not is_about_nothing
        return canvas.tracker.judged if is_shown else None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        world = self._document.scene.visible_world
        if world is None or (best := _best_outline(world, viewport.box.grown(0.05), viewport.on_line)) is None:
            return
        paint_outline(painter, viewport, best, theme().truth, fill=0, width=2.2, style=DASHED)
        if (hypothesis := self._judged) is not None:
            if not isinstance(world.distribution, Mixture | Atoms):
                painter.setClipRect(_support_rect(world, viewport), Qt.ClipOperation.IntersectClip)
            # The subject's layer lies below, so it has just traced a predictor.
            is_traced = isinstance(hypothesis, Predictor)
            own = self._canvas.subject_layer.outline if is_traced else viewport.outline(hypothesis)
            either = [ring for ring in (*best, *own) if len(ring) > 2]
            paint_outline(painter, viewport, either, theme().mistake, fill=0.28, width=0)  # even-odd: in just one

    def legend(self) -> list[Key]:
        scene = self._document.scene
        world = scene.visible_world
        if world is None or _best_outline(world, world.frame, self._canvas.camera.on_line) is None:
            return []
        keys = [Key("target" if world.target else "Bayes rule", theme().truth, "line", DASHED)]
        is_every_error = world.target is not None and not world.noise
        name = "error region" if is_every_error else "disagreement"
        return [*keys, Key(name, theme().mistake, "area")] if self._judged is not None else keys


class HeldOutLayer(Layer):
    """The test set, as dots and diamonds, so that it is not taken for the sample. The subject's mistakes are ringed."""

    depth = 55

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._document = canvas, canvas.document
        self._finder = MistakeFinder(canvas, canvas.document.learning.fail)
        self._finder.found.connect(canvas.redraw)
        for signal in (canvas.subject_changed, canvas.options.changed):
            signal.connect(self._find_mistakes)
        self._find_mistakes()

    @property
    def _test(self) -> Sample | None:
        return self._document.scene.test if self._canvas.options.value.test_set else None

    @property
    def mistakes(self) -> Ints:
        """The rows of the test set that are ringed."""
        test, wrong = self._test, self._finder.wrong
        return np.flatnonzero(wrong) if test is not None and wrong is not None and len(wrong) == len(test) else NO_ROWS

    def _find_mistakes(self) -> None:
        canvas, test = self._canvas, self._test
        if test is None:
            self._finder.forget()
        else:
            self._finder.ask(None if canvas.is_previewing else canvas.tracker.judged, test)
            canvas.redraw()

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (test := self._test) is None:
            return
        pixels = viewport.marks(test.points, test.positive)
        shown, count, wrong = viewport.shows(pixels), len(test), self.mistakes
        radius = 0.65 * mark_radius(count + len(self._document.scene.sample))
        paint_symbols(painter, pixels[shown & ~test.positive], "diamond", QColor(theme().negative), radius, count)
        paint_symbols(painter, pixels[shown & test.positive], "dot", QColor(theme().positive), radius, count)
        paint_mistakes(painter, pixels[wrong[shown[wrong]]], mistake_symbol(len(wrong)), 1.15 * radius, count)

    def legend(self) -> list[Key]:
        if self._test is None:
            return []
        keys = [Key("test +", theme().positive, "dot"), Key("test −", theme().negative, "diamond")]
        count = len(self.mistakes)
        return [*keys, Key("test mistake", theme().mistake, mistake_symbol(count))] if count else keys


def add_world_layers(canvas: Canvas) -> None:
    for layer in DistributionLayer(canvas.document), TruthLayer(canvas), HeldOutLayer(canvas):
        canvas.add_layer(layer)
