"""A labeling shown on the canvas in place of the sample's own, with its witness or with the points that rule it out."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from pacgui.geometry.points import Ints
from pacgui.geometry.regions import Hypothesis
from pacgui.theory.obstructions import Obstruction, obstruction
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_symbols
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.shattering.gallery_state import PointSubset
from pacgui.ui.state.document import NO_ROWS
from pacgui.work import Stop

_NOTICE = "Escape brings back your own labels."


class Finding(Struct, frozen=True, eq=False):
    """A labeling of some points, with a witness or an obstruction, or neither while they are being looked for."""

    subset: PointSubset
    labels: Ints | None
    witness: Hypothesis | None = None
    obstruction: Obstruction | None = None
    witness_text: str = ""

    @property
    def blamed(self) -> Ints:
        return NO_ROWS if self.obstruction is None else self.obstruction.rows

    def shapes(self) -> list[Shape]:
        """Return the figures of the obstruction's reason."""
        return [
            Shape(figure.region, figure.role, fill=0.0, style=Qt.PenStyle.DashLine)
            if figure.role == "ink"
            else Shape(figure.region, figure.role, fill=0.1)
            for figure in (self.obstruction.reason.figures if self.obstruction else ())
        ]

    def subject(self, flip: Callable[[Ints], object] | None) -> Subject | None:
        if self.labels is None:
            return None
        if self.witness is not None:
            caption = "This labeling is possible."
        elif self.obstruction is not None:
            caption = "This labeling is impossible."
        else:
            caption = "Is this labeling possible?"
        reason = self.obstruction.reason.text if self.obstruction else ""
        labeling = self.subset.rows, self.labels
        return Subject(
            "Witness", self.witness, labeling, caption, hides_own_answers=True, hint=_NOTICE, reason=reason, flip=flip
        )


def examine(subset: PointSubset, labels: Ints, stop: Stop) -> Finding:
    shattering = subset.shattering(stop)
    witness = shattering.witness(labels)
    if witness is None:
        return Finding(subset, labels, obstruction=obstruction(shattering, labels))
    return Finding(subset, labels, witness, witness_text=witness.describe(shattering.sites.points))


class _Overlay(Layer):
    depth = 70

    def __init__(self, canvas: Canvas) -> None:
        self.finding: Finding | None = None
        self._document = canvas.document

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (finding := self.finding) is None:
            return
        sample = self._document.scene.sample
        rows = finding.subset.rows[finding.blamed]
        labels = sample.labels[rows] if finding.labels is None else finding.labels[finding.blamed]
        pixels = viewport.marks(sample.points[rows], labels > 0)
        radius = 2.1 * max(mark_radius(len(sample)), 5)
        paint_symbols(painter, pixels[viewport.shows(pixels)], "ring", QColor(self._color()), radius)

    def legend(self) -> list[Key]:
        if self.finding is None or self.finding.obstruction is None:
            return []
        text = "why some labelings are lost" if self.finding.labels is None else "impossible together"
        return [Key(text, self._color(), "ring")]

    def _color(self) -> str:
        return theme().accent if self.finding and self.finding.labels is None else theme().mistake


class Excerpt(Layer):
    """Boxes around the few points of a large sample whose labelings are in the gallery."""

    depth = 70

    def __init__(self, canvas: Canvas) -> None:
        self.rows, self._canvas = NO_ROWS, canvas
        canvas.add_layer(self)

    def mark(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.rows):
            self.rows = rows
            self._canvas.redraw()

    @property
    def _is_drawn(self) -> bool:
        """A preview sets the same points apart by fading the others."""
        return len(self.rows) > 0 and not self._canvas.is_previewing and not self._canvas.is_on_page

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self._is_drawn:
            pixels, colors = self._canvas.sample_pixels(), theme()
            half = 2.1 * max(mark_radius(len(pixels)), 5)
            boxed = pixels[self.rows[self.rows < len(pixels)]]  # they may trail a deletion
            paint_symbols(painter, boxed[viewport.shows(boxed)], "square", QColor(colors.ink), half)


class Preview(QObject):
    """Moving a point keeps a preview going. Escape, or a change to the labels or the class, ends it."""

    ended = Signal()
    dismissed = Signal()  # it was the user who ended it, with Escape

    def __init__(self, canvas: Canvas, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas, self._document = canvas, canvas.document
        self.flip: Callable[[Ints], object] | None = None  # set by a page whose labeling the user may change
        self._overlay = _Overlay(canvas)
        self._labels_under = self._document.scene.sample.labels
        canvas.add_layer(self._overlay)
        self._document.changed.connect(self._follow_scene)

    @property
    def finding(self) -> Finding | None:
        return self._overlay.finding

    def can_show(self, subset: PointSubset) -> bool:
        """Whether `subset`, which may trail the scene, is still of this class and of rows that exist."""
        scene = self._document.scene
        return subset.hypothesis_class == scene.hypothesis_class and bool(np.all(subset.rows < len(scene.sample)))

    def show(self, finding: Finding) -> None:
        if self.can_show(finding.subset):
            self._labels_under = self._document.scene.sample.labels
            self._draw(finding)
            if finding.labels is not None:
                self._canvas.window().installEventFilter(self)

    def withdraw(self) -> None:
        """Take the finding off the canvas, while the view may still ask for it."""
        if self.finding is not None:
            self._draw(None)
            self._canvas.window().removeEventFilter(self)

    def end(self) -> None:
        if self.finding is not None:
            self.withdraw()
            self.ended.emit()

    def apply(self) -> None:
        """Give the sample the previewed labels, as one undo step."""
        if (finding := self.finding) is not None and finding.labels is not None:
            sample, rows = self._document.scene.sample, finding.subset.rows
            self.end()
            relabeled = sample.flipped(rows[sample.labels[rows] != finding.labels])
            self._document.edit_sample("Apply labeling", relabeled, keep_selection=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take Escape from anywhere in the window, ahead of the menu item that has it as a shortcut."""
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.end()
            self.dismissed.emit()
        return True

    def _draw(self, finding: Finding | None) -> None:
        self._overlay.finding = finding
        self._canvas.sketch(self, finding.shapes() if finding else [])
        self._canvas.offer(self, finding.subject(self.flip) if finding else None)

    def _follow_scene(self) -> None:
        if self.finding is not None and not (
            self.can_show(self.finding.subset)
            and np.array_equal(self._document.scene.sample.labels, self._labels_under)
        ):
            self.end()
