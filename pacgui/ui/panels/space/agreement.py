"""The version space, shaded on the canvas."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from pacgui.geometry.points import Points
from pacgui.theory.version_space import VersionSpace
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme

MOST_LIMITS = 60  # more dashed rectangles than this hide the shading that they make up


class AgreementLayer(Layer):
    depth = 20

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.is_shown = False
        self.found: VersionSpace | None = None

    def show(self, found: VersionSpace | None) -> None:
        self.found = found

    @property
    def _drawn(self) -> VersionSpace | None:
        """Halving shades its own version space, which is that of the points seen so far."""
        canvas = self._canvas
        is_game = canvas.document.scene.learner.is_online and canvas.tracker.judged is not None
        is_replaced = canvas.is_previewing or (is_game and canvas.tracker.source == "fit")
        return self.found if self.is_shown and not is_replaced else None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (found := self._drawn) is None:
            return
        colors, consensus = theme(), found.consensus
        paint_outline(painter, viewport, found.positive, colors.positive, fill=0.26, width=0)
        paint_outline(painter, viewport, found.negative, colors.negative, fill=0.13, width=0)
        paint_outline(painter, viewport, found.disputed, colors.muted, fill=0.22, width=0)
        for limit in consensus.most_general if len(consensus.most_general) <= MOST_LIMITS else ():
            for ring in viewport.outline(limit):
                _paint_dashed_box(painter, viewport.to_pixels(ring))
        if consensus.most_specific is not None:
            paint_outline(
                painter, viewport, viewport.outline(consensus.most_specific), colors.positive, fill=0, width=1.8
            )

    def legend(self) -> list[Key]:
        if (found := self._drawn) is None:
            return []
        colors, consensus = theme(), found.consensus
        who, has_limits = "all" if consensus.exact else "all sampled", 0 < len(consensus.most_general) <= MOST_LIMITS
        keys = (
            (Key(f"{who} say +", colors.positive, "area"), found.positive),
            (Key(f"{who} say −", colors.negative, "area"), found.negative),
            (Key("they disagree", colors.muted, "area"), found.disputed),
            (Key("most specific", colors.positive), consensus.most_specific is not None),
            (Key("most general", colors.ink, style=Qt.PenStyle.DashLine), has_limits),
        )
        return [key for key, is_drawn in keys if is_drawn]


def _paint_dashed_box(painter: QPainter, corners: Points) -> None:
    """Tie the dashes to the screen, so that a side shared by several limits does not turn solid."""
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    pen = theme().pen(theme().ink, 1.4)
    pen.setDashPattern([4, 4])
    across = [QLineF(left, y, right, y) for y in (top, bottom)]
    upward = [QLineF(x, top, x, bottom) for x in (left, right)]
    for start, sides in ((left, across), (top, upward)):
        pen.setDashOffset(start / pen.widthF() % 8)
        painter.setPen(pen)
        for side in sides:
            painter.drawLine(side)
