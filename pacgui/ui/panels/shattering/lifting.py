"""The sample lifted onto a surface, where its curved boundary is a plane: why d is the number of terms."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from pacgui.classes.base import HypothesisClass
from pacgui.classes.circle import Circles
from pacgui.classes.proofs.dudley import DudleyProof
from pacgui.geometry.monomials import shown_name
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.regions import Algebraic, Disk
from pacgui.sample import Sample
from pacgui.theory.lifting import UNIT_DISK, Lifting, lifting, surface_in_words
from pacgui.theory.sweeps import at_most
from pacgui.ui.kit.drawing import mark_radius, paint_marks, paint_symbols
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import Text, described, row
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.shattering.options import ShatteringOptions
from pacgui.ui.panels.shattering.page import Page, PicturePart, Prose
from pacgui.ui.panels.space.cloud import Turn
from pacgui.ui.panels.space.landscape import ARROWS
from pacgui.work import Stop

_MOST_POINTS, _MOST_STEMS = 400, 40
_HEIGHT = 1.25  # of the rim, in radii: a deep bowl keeps the lifted points apart
_GAP = 0.3  # between the bowl and the flat points under it, as a share of its height
_FLOOR = np.array([0, 0, -_GAP])
_MOST_NAMED = 6  # terms


class _Lifted(NamedTuple):
    sample: Sample  # the part that is drawn
    size: int  # of the whole sample
    lifting: Lifting
    mesh: Floats
    section: list[Floats]
    region: Algebraic | None
    color: str  # a field of the theme, as on the canvas


def _lift(sample: Sample, region: Algebraic | None, color: str, _stop: Stop) -> _Lifted:
    shown = at_most(_MOST_POINTS, sample)
    found = lifting(shown.points, region)
    return _Lifted(shown, len(sample), found, found.lift(UNIT_DISK[::3, ::2]), found.section(), region, color)


def _lead(lifted: _Lifted) -> str:
    if lifted.region is None:
        return "Add + and − points to see a boundary become a plane."
    if not lifted.lifting.surface:
        return "This hypothesis uses no curved term, so there is nothing to lift."
    surface = surface_in_words(lifted.lifting, lifted.region)
    what = "a circle" if isinstance(lifted.region, Disk) else "this boundary"
    return f"Lifted {f'to z = {surface}' if surface else 'by its curved terms'}, {what} is a plane."


def _moral(H: HypothesisClass) -> str:
    if isinstance(H, Circles):
        return "Inside the circle is below the plane z = a + bx + cy. It has three free weights, and d = 3."
    d, proof = int(H.vc_dimension), H.proof()
    vector = f"its {d} terms"
    if isinstance(proof, DudleyProof) and d <= _MOST_NAMED:
        vector = f"({', '.join(map(shown_name, proof.powers))})"
    return (
        f"With an axis for each term, a point lifts to {vector}, and every boundary is flat. {d} such "
        f"{'vectors' if d > 1 else 'vector'} can be independent and take any signs, but never {d + 1}. So d = {d}."
    )


class _Bowl(QWidget):
    """The surface over the plane of the points. Dragging turns it."""

    turned = Signal()  # a turn is complete

    def __init__(self) -> None:
        super().__init__()
        self.lifted: _Lifted | None = None
        self.turn, self.rise = Turn(), 1.0
        self._last = QPointF()
        described(self, "The lifted points", "Drag, or press the arrow keys, to look from another side.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(110)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.turn, self._last = self.turn.by(event.position() - self._last), event.position()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.turned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := ARROWS.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        self.turn = self.turn.by(QPointF(*way) * 15)
        self.turned.emit()

    def _pixels(self, places: Floats) -> Points:
        height = 2 * math.sin(self.turn.above) + _HEIGHT * (1 + _GAP) * math.cos(self.turn.above)
        scale = min(self.width() / 2.9, (self.height() - 16 * theme().scale) / (1.04 * height))
        centered = (places - _FLOOR) * (1, 1, _HEIGHT * self.rise) - (0, 0, _HEIGHT * (1 + _GAP) / 2)
        return np.asarray(scale * centered @ self.turn.matrix[:2].T + (self.width() / 2, self.height() / 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lifted is None:
            return
        colors, found, positive = theme(), self.lifted.lifting, self.lifted.sample.positive
        mesh, flat, own = self.lifted.mesh, (1, 1, 0), getattr(colors, self.lifted.color)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def draw(places: Floats, color: str, width: float, fill: float = 0.0) -> None:
                painter.setPen(colors.pen(color, width))
                painter.setBrush(tint(color, fill))
                if len(places):
                    (painter.drawPolygon if fill else painter.drawPolyline)(arrayToQPolygonF(*self._pixels(places).T))

            draw(mesh[-1] * flat + _FLOOR, colors.faint, 1, fill=0.45)
            for curve in self.lifted.section:
                draw(curve * flat + _FLOOR, own, 1.2)
            shadows, pixels = self._pixels(found.points * flat + _FLOOR), self._pixels(found.points)
            radius = min(mark_radius(len(pixels)), max(round(self.height() / 35), 3))
            for side, color in ((positive, colors.positive), (~positive, colors.negative)):
                paint_symbols(painter, shadows[side], "dot", tint(color, 0.55), radius / 3)
                painter.setPen(QPen(tint(color, 0.3), colors.scale))
                if len(pixels) <= _MOST_STEMS:
                    painter.drawLines([QLineF(*ends) for ends in np.hstack([shadows, pixels])[side].tolist()])
            painter.setOpacity(0.4)
            for wire in (*mesh[6::6], *mesh.swapaxes(0, 1)[:-1:6]):
                draw(wire, colors.muted, 0.8)
            painter.setOpacity(self.rise)
            draw(found.plane_corners(), own, 0.8, fill=0.15)
            painter.setOpacity(1)
            for curve in self.lifted.section:
                draw(curve, own, 2.4)
            paint_marks(painter, pixels, positive, radius)


class LiftingPage(Page):
    name, title = "lifting", "Lifting"
    purpose = "Why the VC dimension is the number of terms"
    question = "What does a curved boundary become when the points are lifted?"
    answers = ("dimension", "fit")
    answer_title = "the lifting"
    is_for_some_classes = True

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self.argument, self.picture = Prose(), _Bowl()
        purpose = "Raise the points from their plane onto the surface"
        self.slider = described(QSlider(Qt.Orientation.Horizontal), "Lift", purpose)
        self.slider.setRange(0, 100)
        options.bind("lift", self.slider)
        self.add_part(self.name, self.title, self.picture, self.argument, kind=PicturePart)
        self.add_slider("lifting-controls", "Lifting controls", row(Text("Lift", wrap=False), self.slider))
        self.document.fitting.changed.connect(lambda: panel.schedule_refresh() if self.is_shown else None)
        self._job = self.job(self._show)
        self.picture.turned.connect(
            lambda: options.set(azimuth=self.picture.turn.around, elevation=self.picture.turn.above)
        )
        options.changed.connect(self._follow_options)
        self._follow_options()

    def _follow_options(self) -> None:
        chosen = self.options.value
        self.picture.turn, self.picture.rise = Turn(chosen.azimuth, chosen.elevation), chosen.lift / 100
        self.picture.update()

    @property
    def _explains_class(self) -> bool:
        """A file can ask for this page with any class."""
        return self.document.scene.hypothesis_class.proof().picture == self.name

    def refresh(self) -> None:
        scene, fit = self.document.scene, self.document.fitting.current
        if not self.is_hidden and fit is not None:
            region, color = (fit.hypothesis, "fit") if scene.guess is None else (scene.guess, "guess")
            request = scene.sample, region if isinstance(region, Algebraic) and self._explains_class else None, color
            self._job.submit(partial(_lift, *request), key=(*request, scene.hypothesis_class))

    def table(self) -> Sequence[Sequence[object]] | None:
        if (lifted := self.picture.lifted) is None:
            return None
        rows = zip(lifted.lifting.points.tolist(), lifted.sample.labels.tolist(), strict=True)
        return [("scaled_x", "scaled_y", "z", "label"), *((*point, label) for point, label in rows)]

    def _show(self, lifted: _Lifted) -> None:
        H, self.picture.lifted = self.document.scene.hypothesis_class, lifted
        self.picture.update()
        self.say(_lead(lifted) if self._explains_class else "Choose circles or a Dudley class to see a plane here.")
        shown = f" Shown: {len(lifted.sample)} of {lifted.size:,} points." * (len(lifted.sample) < lifted.size)
        self.argument.setText((_moral(H) if self._explains_class else "") + shown)
