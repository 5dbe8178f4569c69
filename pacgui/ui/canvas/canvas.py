"""The canvas widget: it holds the layers, and routes the mouse and keys to gestures and commands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.points import Ints, Mask, Points
from pacgui.learners import ERM
from pacgui.learners.base import Learner
from pacgui.sample import Sample
from pacgui.ui.canvas import gestures, keys
from pacgui.ui.canvas.camera import Camera
from pacgui.ui.canvas.gestures import Tool
from pacgui.ui.canvas.handles import guess_handles
from pacgui.ui.canvas.layers import BoundaryLayer, DraggableLayer, GridLayer, Shape, SketchLayer, SubjectLayer
from pacgui.ui.canvas.options import OWNER, CanvasOptions
from pacgui.ui.canvas.pointer import PointerLayer
from pacgui.ui.canvas.polynomial_curve import PolynomialLayer
from pacgui.ui.canvas.rulers import fine_steps, grid_steps, is_on_line, on_lattice
from pacgui.ui.canvas.sample_layer import SampleLayer, ScaleLabelLayer
from pacgui.ui.canvas.subject import Subject, SubjectTracker
from pacgui.ui.canvas.tracer import Tracer
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.drawing import Viewport, mark_radius
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.plot import Drag, Plot
from pacgui.ui.kit.theme import theme
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import pause_workers

_LONGEST_AXIS_NAME = 60
_SLOW_TO_PAINT = 50_000  # points


class _Pinch(QObject):
    """Zooms on a trackpad's pinch. A filter, since an error raised under an overridden `viewportEvent` crashes."""

    def __init__(self, camera: Camera) -> None:
        super().__init__(camera)
        self._camera = camera

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._camera.zoom(1 + event.value(), event.position())
            return True
        return False


class Canvas(Plot):
    hovered = Signal(str)  # the coordinates under the pointer, or nothing
    hint_changed = Signal(str)
    subject_changed = Signal()
    is_steady = True  # a key that comes and goes must not move the points under the pointer

    def __init__(self, document: Document) -> None:
        super().__init__("Canvas")
        self.setObjectName("canvas")
        self.setAccessibleDescription("Arrow keys move a cross; the + and − keys add a point at it.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)  # the window takes dropped files
        self.setMinimumSize(260, 200)
        self.document = document
        self.tool, self.label, self.snaps = Tool.POINT, 1, False
        self.camera = Camera(self)
        self.viewport().installEventFilter(_Pinch(self.camera))
        self.tracker = SubjectTracker(document, self)
        self.options = Options(document, OWNER, CanvasOptions, self)
        self.pointer, self._sketches = PointerLayer(document), SketchLayer(self.tracer())
        self.subject_layer = SubjectLayer(document, self.tracker, self.tracer(), self.options, self.camera)
        self.guess_layer = guess_handles(self)
        self.sample_layer = SampleLayer(document, self.tracker, self.options)
        self._drag: Drag | None = None
        self._drag_sample = document.scene.sample
        self._is_editing = False
        self._axes: object = None
        self._pixels: tuple[Mask, Viewport, Points] | None = None
        scenery = GridLayer(document), self.subject_layer, BoundaryLayer(self.subject_layer)
        scale = ScaleLabelLayer(self.sample_layer)
        for layer in (*scenery, self._sketches, self.guess_layer, self.sample_layer, scale, self.pointer):
            self.add_layer(layer)
        self.add_layer(PolynomialLayer(self.subject_layer, self.options))
        document.once(lambda scene: scene.learner != ERM, self._add_learner_layers)

        self.options.changed.connect(self._follow_step)
        self.plotItem.vb.sigResized.connect(self._follow_camera)
        self.camera.moved.connect(self._follow_camera)
        document.changed.connect(self._follow_scene)
        document.view_changed.connect(self._follow_medium)
        self.tracker.changed.connect(self.subject_changed)
        for signal in (
            document.selection_changed,
            document.spotlight_changed,
            self.tracker.changed,
            self.options.changed,
        ):
            signal.connect(self.redraw)
        self._follow_step()
        self._follow_scene()
        self._follow_medium()
        self.fit_view()

    @property
    def data_viewport(self) -> Viewport:
        return self.camera.viewport

    def fit_view(self) -> None:
        scene = self.document.scene
        points, world = scene.sample.points, scene.visible_world
        self.camera.frame(points if world is None else np.vstack([points, world.frame.corners]))

    def tracer(self) -> Tracer:
        """Return a new tracer, for a layer that may draw a learner's hypothesis."""
        tracer = Tracer(self.document, self)
        tracer.traced.connect(self.redraw)
        return tracer

    def choose_learner(self, learner: Learner, H: HypothesisClass | None = None) -> None:
        """Change the learner, and show its result. A class that is not locked becomes H, or one that suits better."""
        document = self.document
        scene = replace(document.scene, learner=learner)
        if "class" not in document.view.locked:
            scene = scene.with_class(learner.starting_class(H or scene.hypothesis_class))
        document.edit("Change learner", scene)
        if document.scene.learner == learner:
            self.options.set(step=None)

    def sketch(self, owner: object, shapes: Sequence[Shape]) -> None:
        """Draw `shapes` in place of those that `owner` sketched before."""
        if self._sketches.sketches.get(owner, ()) != (shapes := tuple(shapes)):
            self._sketches.sketches[owner] = shapes
            self.redraw()

    def offer(self, owner: object, subject: Subject | None) -> None:
        """Make `subject` what the canvas is about, until `owner` offers another or None. The latest offer wins."""
        before = self.hint
        self.tracker.offer(owner, subject)
        if self.hint != before and self.document.view.has_canvas:
            self.hint_changed.emit(self.hint)

    @property
    def subject(self) -> Subject | None:
        """A panel's offer, the guess or the fit, as the view says."""
        return self.tracker.subject

    @property
    def is_previewing(self) -> bool:
        """Whether other labels stand in for the sample's, so that what depends on those should not be drawn."""
        return self.tracker.is_relabeled

    @property
    def is_on_page(self) -> bool:
        return self.document.medium == "page"

    def flip(self, rows: Ints) -> None:
        """Flip the labels that are on screen, and never those that a preview covers."""
        if self.tracker.ignores_labels:
            self.document.refused.emit("Labels play no part here.")
        elif (subject := self.subject) is None or subject.labeling is None:
            text = "Flip label" if len(rows) == 1 else "Flip labels"
            self.document.edit_sample(text, self.document.scene.sample.flipped(rows), keep_selection=True)
        elif subject.flip is None:
            self.document.refused.emit(f"These labels cannot be flipped. {subject.hint or 'The panel chose them.'}")
        elif not np.isin(rows, subject.labeling[0]).any():
            self.document.refused.emit("Only the points of this labeling can be flipped while it is shown.")
        else:
            subject.flip(rows)

    def choose(self, tool: Tool, label: int) -> None:
        """Set the tool, and the label that a left click adds."""
        self.tool, self.label, self.pointer.brush_center = tool, label, None
        self.hint_changed.emit(self.hint)
        self.redraw()

    @property
    def click_hint(self) -> str:
        left, right = "+−" if self.label > 0 else "−+"
        return (
            "A click adds a point."
            if self.tracker.ignores_labels
            else f"Left click adds {left}, right click adds {right}."
        )

    @property
    def hint(self) -> str:
        """What the mouse does now, for the status bar."""
        left, right = "+−" if self.label > 0 else "−+"
        return {
            Tool.POINT: self._point_hint(),
            Tool.SELECT: "Drag a box around points to select them. Drag the selection to move it.",
            Tool.BRUSH: f"Left drag sprays {left}, right drag sprays {right}.",
            Tool.ERASE: "Drag over points to remove them.",
            Tool.PAN: "Drag to move the view. The wheel zooms.",
        }[self.tool]

    def _point_hint(self) -> str:
        locked = self.document.view.locked
        if "points" in locked:
            return "" if "labels" in locked else "Right click a point to flip its label."
        return f"{self.click_hint} " * ("m" not in locked) + "Dragging moves points."

    def landing(self, positions: Points) -> Points:
        """Return where points placed by hand at `positions` land: on short decimals, or on the grid."""
        landed = on_lattice(positions, (grid_steps if self.snaps else fine_steps)(self.data_viewport))
        if self.camera.on_line and not self.document.scene.learner.uses_class:
            landed[..., 1] = 0  # the learner would read a height that the line does not show
        return landed

    def widget_position(self, x: float, y: float) -> QPointF:
        """Return the pixel of a position in the plane."""
        return QPointF(*self.data_viewport.marks(np.array([(x, y)]))[0])

    def sample_pixels(self) -> Points:
        positive, viewport = self.tracker.positive, self.data_viewport  # the tracker makes a new mask for each change
        if self._pixels is None or self._pixels[0] is not positive or self._pixels[1] != viewport:
            self._pixels = positive, viewport, viewport.marks(self.document.scene.sample.points, positive)
        return self._pixels[2]

    def points_near(self, pixel: QPointF, radius: float) -> Ints:
        """Return the rows within `radius` pixels, nearest first."""
        pixels = self.sample_pixels()
        rows = np.flatnonzero(np.abs(pixels[:, 0] - pixel.x()) <= radius)[::-1]  # of equals, the one drawn on top
        distances = np.hypot(*(pixels[rows] - pixel.toTuple()).T)
        return rows[np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= radius)]]

    def point_at(self, pixel: QPointF) -> int | None:
        rows = self.points_near(pixel, mark_radius(len(self.document.scene.sample)) + 1)
        return int(rows[0]) if len(rows) else None

    def handle_at(self, pixel: QPointF) -> Drag | None:
        viewport = self.data_viewport
        return next(
            (drag for layer in reversed(self.layers) if (drag := layer.grab(pixel, viewport)) is not None), None
        )

    def outline_at(self, pixel: QPointF) -> Drag | None:
        shapes = (layer for layer in reversed(self.layers) if isinstance(layer, DraggableLayer))
        viewport = self.data_viewport
        return next((drag for layer in shapes if (drag := layer.grab_outline(pixel, viewport)) is not None), None)

    def edit_in_gesture(self, text: str, sample: Sample, gesture: Drag, keep_selection: bool = False) -> None:
        self._is_editing = True
        try:
            self.document.edit_sample(text, sample, gesture=gesture, keep_selection=keep_selection)
        finally:
            self._is_editing = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_drag()  # a second button pressed before the first is let go is a click of its own
        self.setFocus()
        self.pointer.cross = None
        if self.data_viewport.rect.contains(event.position()):
            self._drag = gestures.begin(self, event.position(), event.button(), event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._drag is not None:
            self._drag.move(pixel)
        else:
            self._hover(pixel)
        if self.tool in (Tool.BRUSH, Tool.ERASE):
            self.pointer.brush_center = pixel
            self.redraw()
        self.report_position(self.landing(self.data_viewport.to_data(pixel)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._end_drag()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.camera.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer.brush_center = self.pointer.position = None
        self.document.point_at([])
        self.hovered.emit("")
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(keys.press(self, event))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.pointer.cross = None
        self.redraw()

    def report_position(self, position: Points) -> None:
        self.pointer.position = position
        x, y = (f"{value:.15g}".replace("-", "−") for value in position + 0.0)
        self.hovered.emit(f"x = {x}" if self.data_viewport.on_line else f"({x}, {y})")

    def redraw(self) -> None:
        if len(self.document.scene.sample) >= _SLOW_TO_PAINT:
            pause_workers()
        super().redraw()

    def restyle(self) -> None:
        super().restyle()
        self._follow_camera()

    def _add_learner_layers(self) -> None:
        from pacgui.ui.canvas.learners.layers import LAYERS

        for kind in LAYERS:
            self.add_layer(kind(self))

    def _end_drag(self) -> None:
        drag, self._drag = self._drag, None
        if drag is not None:
            drag.release()
            self.redraw()

    def _hover(self, pixel: QPointF) -> None:
        can_grab = self.tool in (Tool.POINT, Tool.SELECT)
        row = self.point_at(pixel) if can_grab else None
        self.document.point_at([] if row is None else [row])
        if self.tool is Tool.PAN or row is not None or (can_grab and self.handle_at(pixel) is not None):
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        elif can_grab and self.outline_at(pixel) is not None:
            self.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        else:
            self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def _follow_scene(self) -> None:
        scene = self.document.scene
        if scene.sample is not self._drag_sample and not self._is_editing:
            self._drag = self.pointer.band = None  # an undo or a key has changed the rows under the gesture
        self._drag_sample = scene.sample
        self._name_axes()

    def _follow_step(self) -> None:
        self.document.learning.go_to(self.options.value.step)

    def _name_axes(self) -> None:
        scene = self.document.scene
        on_line, names = is_on_line(scene), tuple(map(_axis_label, scene.axis_names, "xy"))
        if self.document.medium == "projector" and names == ("x", "y"):
            names = "", ""  # everybody knows these, and the plot needs their room
        if self._axes != (axes := (on_line, names)):
            self._axes, self.camera.on_line = axes, on_line
            self.set_labels(*names)
            self.plotItem.showAxis("left", not on_line)
            self._follow_camera()

    def _follow_medium(self) -> None:
        self._name_axes()
        if self.is_steady == self.is_on_page:  # a figure gives its legend just the lines that it needs
            self.is_steady, self._laid_out = not self.is_on_page, None
            self.redraw()

    def _follow_camera(self) -> None:
        self.camera.rect = self.plotItem.vb.geometry()
        viewport = self.data_viewport
        self.plotItem.vb.setRange(xRange=viewport.box[:2], yRange=viewport.box[2:], padding=0)
        for side, size in zip(("bottom", "left"), viewport.pixel_size, strict=True):
            digits = len(f"{max(map(abs, viewport.box[:2])) / viewport.box.width:.0f}") if side == "bottom" else 0
            self.plotItem.getAxis(side).setTickSpacing(
                levels=[(round_step((50 + 9 * digits) * theme().scale * size), 0)]
            )
        is_distorted = not self.camera.equal_axes and not viewport.on_line
        self.pointer.notice = "The axes have different scales, so circles do not look round." if is_distorted else ""
        self.redraw()


def _axis_label(name: str, letter: str) -> str:
    """Rules are printed in x and y, so a named axis says which of them it is."""
    return _shortened(name) if name.partition(" (")[0] == letter else f"{_shortened(name)} ({letter})"


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_AXIS_NAME else name[: _LONGEST_AXIS_NAME - 1] + "…"
