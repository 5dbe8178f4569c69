"""The two halves of a VC proof: some d points are shattered, and no d + 1 are."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from pacgui.classes.base import HypothesisClass
from pacgui.classes.proofs.base import FiniteProof
from pacgui.geometry.points import Ints
from pacgui.sample import Sample
from pacgui.theory.obstructions import refutation, refutation_reason
from pacgui.theory.shattered_sets import shattered_layout
from pacgui.theory.shattering import MOST_LISTED
from pacgui.ui.canvas.letters import letter_places, paint_letters
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_marks, paint_outline, paint_symbols
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text, button, described, row, screen_only
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.shattering.gallery import Gallery, GalleryPart
from pacgui.ui.panels.shattering.gallery_state import PointSubset
from pacgui.ui.panels.shattering.options import ShatteringOptions
from pacgui.ui.panels.shattering.page import Page, PicturePart, Prose
from pacgui.ui.panels.shattering.preview import Finding, examine
from pacgui.words import counted
from pacgui.work import Stop

_LEAST_PICTURE = 64  # pixels; in less room the words come first, and the canvas shows the picture
_OWN_LABELS = "The picture keeps your own labels, which are impossible too."


def _points_are(size: int) -> str:
    return {0: "empty set is", 1: "point is"}.get(size, f"{size} points are")


def _lay_out(H: HypothesisClass, size: int | None, stop: Stop) -> tuple[PointSubset, str]:
    points = shattered_layout(H, size)
    return PointSubset(H, points, np.full(len(points), -1)), H.proof().why_shattered  # in no row of the sample


class LowerBoundPage(Page):
    name, title = "lower-bound", "Lower bound on d"
    purpose = "The first half of the proof of the VC dimension: points that are shattered"
    question = "How many points can the class shatter?"
    answers = ("dimension", "verdicts")

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self._layout: PointSubset | None = None
        self.argument, self.note = Prose(), Text(size=0.92, color="muted")
        self.whose = screen_only(Prose(bold=True))
        self.gallery = Gallery(panel, "Labelings of a shattered set")
        self.gallery.set_filter("all")
        self.gallery.picked.connect(self.gallery.choose)
        self.how_many = NumberBox(
            "Number of points", "How many points to lay out", 2, 5, MOST_LISTED, suffix=" points", live=True
        )
        options.bind("points", self.how_many)
        self.lay_out = button(
            "Put on the canvas", "Replace the sample by these points. Undo brings it back.", self._put
        )
        self.add_part(self.name, self.title, self.argument, self.whose, self.gallery, self.note, kind=GalleryPart)
        self.add_part(
            "lower-bound-controls", "Lower bound controls", row(self.how_many, None, self.lay_out), controls=True
        )
        self._job = self.job(self._show, grace_ms=0)
        self.gallery.changed.connect(self._tell_if_partial)

    def refresh(self) -> None:
        if self.is_hidden:
            return
        H = self.document.scene.hypothesis_class
        size = self.options.value.points if math.isinf(H.vc_dimension) else None
        self.how_many.setVisible(size is not None)
        self._job.submit(partial(_lay_out, H, size), key=(H, size))
        self.lay_out.setEnabled(bool(self._layout) and not self._job.is_busy)
        self._tell_if_partial()

    def restyle(self) -> None:
        self.gallery.restyle()

    def table(self) -> Sequence[Sequence[object]] | None:
        return None if self._layout is None else [("x", "y"), *self._layout.points.tolist()]

    def _show(self, result: tuple[PointSubset, str]) -> None:
        self._layout, why = result
        size = len(self._layout)
        if math.isinf(self._layout.hypothesis_class.vc_dimension):
            self.say("Sets of every size are shattered: d = ∞.")
        else:
            self.say(f"Some {_points_are(size)} shattered: d ≥ {size}.")
        self.argument.setText(why)
        self.lay_out.setEnabled(size > 0)
        self.gallery.choose(None)
        self.gallery.show_labelings(self._layout if size else None)

    def _tell_if_partial(self) -> None:
        self.note.setText(self.gallery.scope())
        self.note.setVisible(bool(self.note.text()))
        layout, points = self._layout, self.document.scene.sample.points
        self.whose.setText("Below: example points, not those on the canvas.")
        is_other = layout is not None and len(layout) > 0 and not np.array_equal(layout.points, points)
        self.whose.setVisible(is_other and self.document.medium != "page")

    def _put(self) -> None:
        if self._layout is not None:
            sample = Sample(self._layout.points, np.resize([1, -1], len(self._layout)))
            self.document.edit("Lay out shattered points", self.document.scene.with_sample(sample), selection=[])
            self.panel.canvas.fit_view()


def _refute(subset: PointSubset, own: Ints, stop: Stop) -> tuple[PointSubset, str, Finding | None]:
    """Find an impossible labeling. If the points' `own` labels are one, they stay."""
    proof = subset.hypothesis_class.proof()
    assert isinstance(proof, FiniteProof)
    if len(subset) <= subset.hypothesis_class.vc_dimension:
        return subset, proof.why_no_more, None
    shattering = subset.shattering(stop)
    labels = refutation(shattering)
    if len(subset) <= MOST_LISTED and not np.array_equal(labels, own) and shattering.witness(own) is None:
        return subset, f"{proof.why_no_more} {_OWN_LABELS}", examine(subset, own, stop)
    return subset, proof.why_no_more, Finding(subset, labels, None, refutation_reason(shattering))


class _Picture(QWidget):
    """An impossible labeling, with the figures of its reason."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.finding: Finding | None = None
        self.has_letters = False
        self.setAccessibleName("The impossible labeling")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (finding := self.finding) is None or finding.labels is None or self.height() < _LEAST_PICTURE:
            return
        colors = theme()
        subset, rect = finding.subset, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        frame, on_line = subset.frame(), subset.hypothesis_class.on_line
        viewport = Viewport.fitted(
            frame.grown(0.04), rect, on_line, math.isclose(frame.width, frame.height, rel_tol=1e-3)
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.faint))
            painter.drawRect(rect)
            painter.setClipRect(rect)
            for shape in finding.shapes():
                color, outline = getattr(colors, shape.color), viewport.outline(shape.region)
                paint_outline(painter, viewport, outline, color, fill=shape.fill, width=1.4, style=shape.style)
            pixels = viewport.marks(subset.points, finding.labels > 0)
            radius = min(mark_radius(len(subset)), round(rect.height() / 20))
            paint_marks(painter, pixels, finding.labels > 0, radius)
            paint_symbols(painter, pixels[finding.blamed], "ring", QColor(colors.mistake), 1.8 * radius)
            if self.has_letters:
                by_row = np.zeros((subset.rows.max() + 1, 2))
                by_row[subset.rows] = pixels
                paint_letters(painter, letter_places(viewport, by_row, subset.rows, 2.1 * radius, []))


class UpperBoundPage(Page):
    name, title = "upper-bound", "Upper bound on d"
    purpose = "The second half of the proof: one more point is never shattered"
    question = "How many points can the class shatter, at most?"
    answers = ("dimension", "verdicts")

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self.argument, self.note, self.picture = Prose(), Prose(), _Picture()
        self.hint = screen_only(Text(size=0.92, color="muted"))
        purpose = "Preview this labeling. Select points to choose which are used."
        self.on_canvas = options.bind("on_canvas", described(QCheckBox("Show on the canvas"), "On the canvas", purpose))
        self.add_part(self.name, self.title, self.argument, self.picture, self.note, kind=PicturePart)
        controls = row(self.hint, self.on_canvas)
        controls.setStretch(0, 1)
        self.add_part("upper-bound-controls", "Upper bound controls", controls, controls=True)
        self._job = self.job(self._show)
        self.picture.clicked.connect(lambda: options.set(on_canvas=True))
        self.preview.dismissed.connect(lambda: options.set(on_canvas=False))
        self.preview.ended.connect(self._job.cancel)  # so that the same points give their result again

    def refresh(self) -> None:
        scene, selection = self.document.scene, self.document.selection[: None if self.uses_selection else 0]
        self.picture.has_letters = self.panel.canvas.options.value.letters
        self.picture.update()
        if not self.options.value.on_canvas:
            self.preview.withdraw()
        if self.is_hidden:
            return
        if math.isinf(scene.hypothesis_class.vc_dimension):
            self.retract()
            self.say("There is no upper bound: d = ∞.")
            self._draw("This class shatters some set of every size.", None, "")
            return
        size = int(scene.hypothesis_class.vc_dimension) + 1
        others = np.setdiff1d(np.arange(min(size, len(scene.sample))), selection[:size])
        subset = self.subset(np.sort(np.concatenate([selection[:size], others])[:size]))
        own = scene.sample.labels[subset.rows]
        self._job.submit(partial(_refute, subset, own), key=(subset, own.tobytes(), self.options.value.on_canvas))

    def table(self) -> Sequence[Sequence[object]] | None:
        if (finding := self.picture.finding) is None or finding.labels is None:
            return None
        points, labels = finding.subset.points.tolist(), finding.labels.tolist()
        rows = [(*point, labels[index], int(index in finding.blamed)) for index, point in enumerate(points)]
        return [("x", "y", "label", "in_obstruction"), *rows]

    def _show(self, result: tuple[PointSubset, str, Finding | None]) -> None:
        subset, why, finding = result
        size = int(subset.hypothesis_class.vc_dimension) + 1
        self.say(f"No {_points_are(size)} shattered: d < {size}.")
        if finding is None or finding.obstruction is None:
            self._draw(why, None, f"Add {counted(size - len(subset), 'more point')} to see this on your own points.")
            return
        self._draw(why, finding, finding.obstruction.reason.text)
        if self.options.value.on_canvas:
            self.preview.show(finding)

    def _draw(self, argument: str, finding: Finding | None, note: str) -> None:
        self.argument.setText(argument)
        self.picture.finding = finding
        self.picture.update()
        self.note.setText(note)
        self.on_canvas.setEnabled(finding is not None)
        self.hint.setText("" if finding is None else "Drag the points on the canvas, and this picture follows.")
