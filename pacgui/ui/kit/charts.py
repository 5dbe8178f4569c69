"""A plot that is given a list of marks in data coordinates, and paints them."""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QWheelEvent

from pacgui.geometry.points import Floats, Points
from pacgui.ui.kit.drawing import Symbol, Viewport, paint_symbols
from pacgui.ui.kit.plot import Key, Layer, Plot
from pacgui.ui.kit.theme import theme, tint

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
DASH_DOT = Qt.PenStyle.DashDotLine
AxisName: TypeAlias = Literal["x", "y"]
_MOST_DOTS = 4000
_LABEL_TEXT = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_FAR = 1e4  # pixels; Qt is slow to dash a line that runs far out of view


class Curve(Struct, frozen=True, eq=False):
    x: ArrayLike
    y: ArrayLike
    color: str
    width: float = 2.0
    style: Qt.PenStyle = SOLID


class Ribbon(Struct, frozen=True, eq=False):
    """The area between two curves."""

    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    color: str
    opacity: float = 0.16


class Dots(Struct, frozen=True, eq=False):
    x: ArrayLike
    y: ArrayLike
    color: str
    radius: float = 3.5
    symbol: Symbol = "dot"
    opacity: float = 1.0


class Histogram(Struct, frozen=True, eq=False):
    """A histogram: bar i runs from edges[i] to edges[i + 1]."""

    edges: ArrayLike
    heights: ArrayLike
    color: str
    opacity: float = 0.7
    least_height: float = 3  # pixels, so that a bar that is not empty can be seen


class Rule(Struct, frozen=True):
    """A line across the plot, where `axis` has `value`."""

    axis: AxisName
    value: float
    color: str
    label: str = ""
    style: Qt.PenStyle = DASHED
    label_at: float = 0.0  # the share of the way along a horizontal rule


class Band(Struct, frozen=True):
    """A stripe across the plot, where `axis` lies between two values, which may be infinite."""

    axis: AxisName
    low: float
    high: float
    color: str
    label: str = ""
    opacity: float = 0.1


Mark: TypeAlias = Curve | Ribbon | Dots | Histogram | Rule | Band


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return few enough dots to paint as dots: of a crowd, one from each cell of a grid, so that no stray is lost."""
    if len(x) <= _MOST_DOTS:
        return x, y
    side = math.isqrt(_MOST_DOTS) - 1
    column, row = (((each - each.min()) * (side / (np.ptp(each) or 1))).astype(np.int64) for each in (x, y))
    chosen = np.full((side + 1, side + 1), -1)
    chosen[column, row] = np.arange(len(x))
    return x[chosen[chosen >= 0]], y[chosen[chosen >= 0]]


class Chart(Plot):
    def __init__(self, description: str, x_label: str = "", y_label: str = "", *, log: str = "") -> None:
        super().__init__(description, x_label, y_label, log=log)
        self._layer = _Marks(log)
        self.add_layer(self._layer)

    @property
    def marks(self) -> Sequence[Mark]:
        return self._layer.marks

    def draw(
        self,
        marks: Sequence[Mark],
        x: tuple[float, float],
        y: tuple[float, float],
        legend: Sequence[Key] = (),
        equal_axes: bool = False,
    ) -> None:
        """Show `marks`, the first at the bottom, over the ranges `x` and `y`."""
        self._layer.marks = marks
        x_range, y_range = self._layer.scaled(x, y).T.tolist()
        self.set_ranges(x_range, y_range, equal_axes)
        self.set_legend(legend)

    def set_log(self, log: str) -> None:
        """Make the axes that `log` names logarithmic. Draw again afterward."""
        self._log, self._layer.is_log = log, ["x" in log, "y" in log]
        self.plotItem.setLogMode(*self._layer.is_log)

    def sizeHint(self) -> QSize:
        """Return the least size at which a chart is worth reading. It takes any spare room."""
        return QSize(200, 130) * theme().scale

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # so that the panel scrolls

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> Points:
        return self._layer.pixels(self.data_viewport, x, y)


class _Marks(Layer):
    def __init__(self, log: str) -> None:
        self.marks: Sequence[Mark] = ()
        self.is_log = ["x" in log, "y" in log]

    def scaled(self, x: ArrayLike, y: ArrayLike) -> Points:
        points = np.column_stack(np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))).astype(np.float64)
        points[:, self.is_log] = np.log10(np.maximum(points[:, self.is_log], 1e-300))
        return points

    def pixels(self, viewport: Viewport, x: ArrayLike, y: ArrayLike) -> Points:
        return np.clip(viewport.to_pixels(self.scaled(x, y)), -_FAR, _FAR)

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        labels = []
        for mark in self.marks:
            if isinstance(mark, Rule | Band):
                labels.append((mark, self._paint_across(painter, viewport, mark)))
            else:
                self._paint_data(painter, viewport, mark)
        painter.setFont(theme().font(0.92))
        taken: list[QRectF] = []
        upright = [at.adjusted(-1, 0, 1, 0) for mark, at in labels if isinstance(mark, Rule) and mark.axis == "x"]
        labels.reverse()
        labels.sort(key=lambda each: isinstance(each[0], Rule))  # a band's label must not be pushed out of it
        for across, stripe in labels:
            if across.label and viewport.rect.intersects(stripe.adjusted(-1, -1, 1, 1)):
                crossing = upright if isinstance(across, Band) and across.axis == "y" else []
                taken.append(_paint_label(painter, viewport.rect, across, stripe, taken + crossing))

    def _paint_data(self, painter: QPainter, viewport: Viewport, mark: Curve | Ribbon | Dots | Histogram) -> None:
        colors = theme()
        if isinstance(mark, Curve):
            path = viewport.path(
                [self.scaled(mark.x, mark.y).clip(*viewport.box.grown(8).corners[[0, 2]])], closed=False
            )
            painter.strokePath(path, colors.pen(mark.color, mark.width, mark.style))
        elif isinstance(mark, Ribbon):
            ring = np.vstack([self.scaled(mark.x, mark.low), self.scaled(mark.x, mark.high)[::-1]])
            painter.fillPath(viewport.path([ring]), tint(mark.color, mark.opacity))
        elif isinstance(mark, Dots):
            pixels, color = self.pixels(viewport, mark.x, mark.y), tint(mark.color, mark.opacity)
            paint_symbols(painter, pixels[viewport.shows(pixels)], mark.symbol, color, mark.radius * colors.scale)
        else:
            edges, heights = np.asarray(mark.edges), np.asarray(mark.heights)
            rights, floor = self.pixels(viewport, edges[1:], 0)[:, 0], viewport.rect.bottom()
            for (left, top), right, height in zip(
                self.pixels(viewport, edges[:-1], heights), rights, heights, strict=True
            ):
                if height:
                    corner = QPointF(left + 0.5, min(top, floor - mark.least_height))
                    painter.fillRect(QRectF(corner, QPointF(right - 0.5, floor)), tint(mark.color, mark.opacity))

    def _paint_across(self, painter: QPainter, viewport: Viewport, mark: Rule | Band) -> QRectF:
        ends = (mark.value,) * 2 if isinstance(mark, Rule) else (mark.low, mark.high)
        (left, bottom), (right, top) = self.pixels(viewport, ends, ends)
        rect = viewport.rect
        if mark.axis == "x":
            stripe = QRectF(QPointF(left, rect.top()), QPointF(right, rect.bottom()))
        else:
            stripe = QRectF(QPointF(rect.left(), top), QPointF(rect.right(), bottom))
        if isinstance(mark, Band):
            stripe = stripe.intersected(rect)
            painter.fillRect(stripe, tint(mark.color, mark.opacity))
        else:
            painter.setPen(theme().pen(mark.color, 1.3, mark.style))
            painter.drawLine(stripe.topLeft(), stripe.bottomRight())
        return stripe


def _paint_label(painter: QPainter, frame: QRectF, mark: Rule | Band, stripe: QRectF, taken: list[QRectF]) -> QRectF:
    box = label_place(QFontMetricsF(painter.font()), frame, mark, stripe, taken)
    painter.fillRect(box, tint(theme().paper, 0.0 if isinstance(mark, Band) else 0.8))
    painter.setPen(QColor(mark.color))
    painter.drawText(box, _LABEL_TEXT, mark.label)
    return box


def label_place(
    metrics: QFontMetricsF, frame: QRectF, mark: Rule | Band, stripe: QRectF, taken: list[QRectF]
) -> QRectF:
    """Return a place beside a rule or within a band that is inside the frame, and clear of the labels before it."""
    text = metrics.boundingRect(frame.adjusted(4, 0, -4, 0), _LABEL_TEXT, mark.label)
    width, height = text.width() + 6, text.height()
    rows = np.arange(0, max(frame.height(), 1), metrics.height() + 2).tolist()
    if isinstance(mark, Band):
        lefts = [stripe.right() - width, *[stripe.left() + 2] * (mark.axis == "y")]
        corners = [(x, stripe.top() + down) for down in rows for x in lefts]
    elif mark.axis == "x":
        sides = [
            x for x in (stripe.left() + 2, stripe.left() - width - 2) if frame.left() <= x <= frame.right() - width
        ]
        corners = [(x, stripe.top() + down) for down in rows for x in sides[:1] or [stripe.left() - width / 2]]
    else:  # above the rule or below it, then further along it, and only then further from it
        lefts = [stripe.left() + 2 + share * (stripe.width() - width) for share in (mark.label_at, 1, 0, 0.5)]
        tops = [(stripe.top() - height - 1 - away, stripe.top() + 2 + away) for away in rows]
        corners = [(x, y) for pair in tops for x in lefts for y in pair if frame.top() <= y <= frame.bottom() - height]
    boxes = [
        QRectF(
            max(min(x, frame.right() - width), frame.left()),
            max(min(y, frame.bottom() - height), frame.top()),
            width,
            height,
        )
        for x, y in corners or [(frame.left(), frame.top())]
    ]
    return next((box for box in boxes if not any(box.intersects(other) for other in taken)), boxes[0])
