"""Dragging the world: its target, and the components of its mixture."""

import math

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from pacgui.geometry.exact import exact
from pacgui.geometry.points import Points
from pacgui.geometry.regions import Hypothesis
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.handles import HandleLayer, Held
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.plot import Drag, Layer
from pacgui.ui.kit.theme import theme
from pacgui.ui.world.layers import bell, label_color
from pacgui.worlds import Gaussian, Mixture, Target, World

_GRAB_RADIUS = 9  # pixels
_MEAN, _ACROSS = 0, 1  # the third grip stretches upward


def _editable_world(canvas: Canvas) -> World | None:
    """A locked world has no handles, which would take the clicks that are meant for the canvas."""
    document = canvas.document
    return None if "world" in document.view.locked else document.scene.visible_world


def target_handles(canvas: Canvas) -> HandleLayer:
    def held() -> Held | None:
        world = _editable_world(canvas)
        if (
            world is None
            or world.target is None
            or (canvas.data_viewport.on_line and not world.target.hypothesis_class.on_line)
        ):
            return None
        return world.target.hypothesis_class, world.target.hypothesis

    def move_target(hypothesis: Hypothesis, gesture: Drag) -> None:
        scene = canvas.document.scene
        assert scene.world
        assert scene.world.target
        moved = replace(scene.world, target=Target(hypothesis, scene.world.target.hypothesis_class))
        canvas.document.edit("Move target", scene.with_world(moved), gesture=gesture)

    layer = HandleLayer(canvas, held, move_target, "truth", fill=0, style=Qt.PenStyle.NoPen)  # TruthLayer outlines it
    layer.depth -= 1  # where the two coincide, a drag moves the user's guess and not the world
    return layer


def _mixture_on(canvas: Canvas) -> tuple[World, Mixture] | None:
    world = _editable_world(canvas)
    return (world, world.distribution) if world and isinstance(world.distribution, Mixture) else None


def _grips(world: World, component: Gaussian, viewport: Viewport) -> Points:
    """Return the pixels of the mean, and of points one standard deviation from it."""
    if viewport.on_line or world.on_line:
        return bell(world, component, viewport, np.array([0.0, 1.0]))
    return viewport.to_pixels(np.vstack([(0, 0), component.shape.T]) + np.array([component.x, component.y]))


class ComponentHandles(Layer):
    depth = 80

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self._canvas.is_on_page or (shown := _mixture_on(self._canvas)) is None:
            return
        colors, (world, mixture) = theme(), shown
        for component in reversed(mixture.components):  # the first is grabbed first, so it goes on top
            color, pixels = label_color(world, component.label), _grips(world, component, viewport)
            for grip in np.flatnonzero(viewport.shows(pixels)):
                radius = (6.5 if grip == _MEAN else 4) * colors.scale
                painter.setPen(colors.pen(colors.ink if grip == _MEAN else color, 1.5))
                painter.setBrush(QColor(color if grip == _MEAN else colors.paper))
                painter.drawEllipse(QPointF(*pixels[grip]), radius, radius)

    def grab(self, pixel: QPointF, viewport: Viewport) -> Drag | None:
        if (shown := _mixture_on(self._canvas)) is None:
            return None
        world, mixture = shown
        pixels = np.array([_grips(world, component, viewport) for component in mixture.components])
        distances = np.linalg.norm(pixels - pixel.toTuple(), axis=-1)
        row, grip = divmod(int(distances.argmin()), distances.shape[1])
        if distances[row, grip] > _GRAB_RADIUS * theme().scale:
            return None
        return _Reshape(self._canvas, world, row, grip, QPointF(*pixels[row, grip]) - pixel)


class _Reshape(Drag):
    def __init__(self, canvas: Canvas, world: World, row: int, grip: int, slip: QPointF) -> None:
        self._canvas, self._world, self._row, self._grip, self._slip = canvas, world, row, grip, slip
        self._latest = world

    def move(self, pixel: QPointF) -> None:
        canvas, world, mixture = self._canvas, self._world, self._world.distribution
        scene, viewport = canvas.document.scene, canvas.data_viewport
        if scene.visible_world != self._latest:  # a key has changed the world under the gesture
            return
        assert isinstance(mixture, Mixture)
        x, y = canvas.landing(viewport.to_data(pixel + self._slip)).tolist()
        components = list(mixture.components)
        try:
            only_x = viewport.on_line or world.on_line
            components[self._row] = _reshaped(components[self._row], self._grip, x, None if only_x else y)
        except ValueError:  # past a limit, such as a spread of 0, the component stays as it last was
            return
        self._latest = replace(world, distribution=replace(mixture, components=tuple(components)))
        canvas.document.edit("Move component", scene.with_world(self._latest), gesture=self)


def _reshaped(old: Gaussian, grip: int, x: float, y: float | None) -> Gaussian:
    """The two outer grips are the columns of the component's `shape`."""
    if grip == _MEAN:
        return replace(old, x=x, y=old.y if y is None else y)
    across, shared, upward = old.shape[np.tril_indices(2)].tolist()
    if grip == _ACROSS:
        across = float(exact(x) - exact(old.x))
    if y is None:
        return replace(old, sigma_x=across)
    shared, upward = (y - old.y, upward) if grip == _ACROSS else (shared, max(y - old.y, 0.0))
    sigma_y = float(f"{math.hypot(shared, upward):.4g}")
    return replace(old, sigma_x=across, sigma_y=sigma_y, correlation=round(shared / (sigma_y or 1), 3) + 0.0)
