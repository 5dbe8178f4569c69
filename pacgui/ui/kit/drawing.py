"""Painting points and regions in pixels, for the canvas, thumbnails and icons alike."""

from functools import lru_cache
from typing import Literal, TypeAlias, cast

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPixmap

from pacgui.geometry.outlines import Outline, rings_and_points
from pacgui.geometry.points import Box, Mask, Points
from pacgui.geometry.regions import Region
from pacgui.ui.kit.theme import theme, tint

Symbol: TypeAlias = Literal["plus", "minus", "ring", "dot", "diamond", "square"]
_MOST_SPRITES = 4000  # beyond this, marks overlap so much that single pixels show the same picture
_GROUPED_FROM = 500  # marks; a crowd is written faster in groups, and nobody edits its marks one by one
_MOST_CORNERS = 5000
_FEWEST_CORNERS_OF_CURVE = 32
_MOST_RINGS = 40  # of an outline; Qt's time for a wide, smooth stroke grows faster than their number
_MOST_VECTORS = 20_000  # in a file, more would make a solid blot that takes seconds to write and to open


class Viewport(Struct, frozen=True):
    """Shows `box`, in data coordinates, within `rect`, in pixels. On the line, a point's y is ignored."""

    box: Box
    rect: QRectF
    on_line: bool = False

    @classmethod
    def fitted(cls, box: Box, rect: QRectF, on_line: bool = False, equal_axes: bool = True) -> "Viewport":
        """Return a viewport that shows all of `box`, widened if need be so that circles are round."""
        if equal_axes and not on_line:
            unit = max(box.width / max(rect.width(), 1), box.height / max(rect.height(), 1))
            (x, y), dx, dy = box.center, unit * max(rect.width(), 1) / 2, unit * max(rect.height(), 1) / 2
            box = Box(x - dx, x + dx, y - dy, y + dy)
        return cls(box, rect, on_line)

    @property
    def pixel_size(self) -> tuple[float, float]:
        return self.box.width / max(self.rect.width(), 1), self.box.height / max(self.rect.height(), 1)

    @property
    def line_height(self) -> float:
        """The pixel row of the number line."""
        return self.rect.center().y()

    def to_pixels(self, points: Points) -> Points:
        dx, dy = self.pixel_size
        pixels = np.empty((len(points), 2))
        pixels[:, 0] = (points[:, 0] - self.box.left) / dx + self.rect.left()
        pixels[:, 1] = (self.box.top - points[:, 1]) / dy + self.rect.top()
        return pixels

    def to_data(self, pixel: QPointF) -> Points:
        """Return the position, of shape (2,), under a pixel."""
        dx, dy = self.pixel_size
        offset = pixel - self.rect.topLeft()
        return np.array([self.box.left + offset.x() * dx, self.box.top - offset.y() * dy])

    def marks(self, points: Points, positive: Mask | None = None) -> Points:
        """Return the pixels at which sample points are drawn. On the line, + sits above it and − below."""
        pixels = self.to_pixels(points)
        if self.on_line:
            lift = min(12 * theme().scale, self.rect.height() / 7)
            pixels[:, 1] = self.line_height - (0 if positive is None else np.where(positive, lift, -lift))
        return pixels

    def shows(self, pixels: Points, slack: float = 12) -> Mask:
        rect = self.rect.adjusted(-slack, -slack, slack, slack)
        return Box(rect.left(), rect.right(), rect.top(), rect.bottom()).contains(pixels)

    def outline(self, region: Region) -> Outline:
        """Cut a little outside the viewport, so that the cut is not drawn as a boundary."""
        return region.outline(self.box.grown(0.05))

    def path(self, outline: Outline, closed: bool = True) -> QPainterPath:
        if closed and len(outline) > _MOST_RINGS:  # in one call, since each call to Qt may wait for the GIL
            corners = np.concatenate([part for ring in outline for part in (ring, ring[:1])])
            goes_on = np.ones(len(corners), dtype=np.int32)
            goes_on[np.cumsum([len(ring) + 1 for ring in outline]) - 1] = 0
            return cast(QPainterPath, pg.arrayToQPath(*self.to_pixels(corners).T, connect=goes_on))
        path = QPainterPath()
        for ring in outline:
            path.addPolygon(pg.functions.arrayToQPolygonF(*_thinned(self.to_pixels(ring)).T))
            if closed:
                path.closeSubpath()
        return path


def _thinned(pixels: Points) -> Points:
    """Of a very long run of corners, drop those that lie within half a pixel of the one kept before."""
    if len(pixels) <= _MOST_CORNERS:
        return pixels
    has_moved = np.abs(np.diff(np.floor(3 * pixels), axis=0)).max(axis=1) > 0
    return pixels.compress(np.concatenate([[True], has_moved[:-1], [True]]), axis=0)


def paint_outline(
    painter: QPainter,
    viewport: Viewport,
    outline: Outline,
    color: str,
    *,
    fill: float = 0.13,
    width: float = 2.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """Shade and stroke an outline. Its rings of a single point are drawn as small shaded disks."""
    rings, lone = rings_and_points(outline)
    path, pen = viewport.path(rings), theme().pen(color, width, style)
    if rings and min(map(len, rings)) > _FEWEST_CORNERS_OF_CURVE and _is_screen(painter):
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)  # on a curve it looks the same, and a round join is slow
    if is_intricate := len(rings) > _MOST_RINGS:  # such as islands of nearest neighbors, which wide lines would bury
        pen.setWidthF(0 if _is_screen(painter) else width / 3)
    if fill:
        painter.save()
        is_edge_covered = width >= 2 and style == Qt.PenStyle.SolidLine  # the stroke hides a jagged edge
        if (is_intricate or is_edge_covered) and _is_screen(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, tint(color, fill))
        painter.restore()
    if width:
        painter.strokePath(path, pen)
    if len(lone):
        radius = min(1.5 * mark_radius(len(lone)), viewport.rect.height() / 9)
        paint_symbols(painter, viewport.to_pixels(lone), "dot", tint(color, 0.35), radius)


def mark_radius(count: int) -> float:
    """Return the size of the + and − marks in a sample of `count` points."""
    return theme().scale * round(2 * float(np.interp(np.log10(max(count, 1)), (1.5, 2.3, 3.3), (7, 5, 3)))) / 2


def paint_marks(painter: QPainter, pixels: Points, positive: Mask, radius: float) -> None:
    paint_symbols(painter, pixels.compress(~positive, axis=0), "minus", QColor(theme().negative), radius, len(pixels))
    paint_symbols(painter, pixels.compress(positive, axis=0), "plus", QColor(theme().positive), radius, len(pixels))


def paint_symbols(
    painter: QPainter, pixels: Points, symbol: Symbol, color: QColor, radius: float, crowd: int = 0
) -> None:
    """Draw one symbol at each of `pixels`, which lie in or near the viewport: vectors in a file, else pictures."""
    if not len(pixels):
        return
    is_screen = _is_screen(painter)
    if max(crowd, len(pixels)) > (_MOST_SPRITES if is_screen else _MOST_VECTORS):
        _paint_specks(painter, pixels, symbol, color, is_halo=radius > mark_radius(len(pixels)) and symbol == "dot")
    elif not is_screen:
        _paint_vectors(painter, pixels, symbol, color, radius)
    else:
        density = painter.deviceTransform().m11()
        sprite = _sprite(symbol, color.rgba(), radius, density)
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        table = fragments.ndarray()
        table[:, :2] = pixels
        table[:, 2:] = (0, 0, sprite.width(), sprite.height(), 1 / density, 1 / density, 0, 1)
        painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]


def _shape(symbol: Symbol, color: QColor, radius: float) -> tuple[QPainterPath, QPen, QBrush]:
    path = QPainterPath()
    if symbol in ("ring", "dot"):
        path.addEllipse(QPointF(), radius, radius)
        if symbol == "dot":
            return path, QPen(Qt.PenStyle.NoPen), QBrush(color)
        return path, QPen(color, max(1.0, radius / 6)), QBrush()
    if symbol == "square":
        path.addRect(-radius, -radius, 2 * radius, 2 * radius)
        return path, QPen(color, max(1.5, radius / 9)), QBrush()
    if symbol == "diamond":
        path.addPolygon([QPointF(radius, 0), QPointF(0, radius), QPointF(-radius, 0), QPointF(0, -radius)])
        path.closeSubpath()
        return path, QPen(color, max(1.0, radius / 6)), QBrush()
    arm = 0.8 * radius
    for dx, dy in ((arm, 0), (0, arm))[: 2 if symbol == "plus" else 1]:
        path.moveTo(-dx, -dy)
        path.lineTo(dx, dy)
    return path, QPen(color, (0.44 if symbol == "plus" else 0.52) * radius, c=Qt.PenCapStyle.RoundCap), QBrush()


def _paint_vectors(painter: QPainter, pixels: Points, symbol: Symbol, color: QColor, radius: float) -> None:
    shape, pen, brush = _shape(symbol, color, radius)
    if symbol == "dot" and len(pixels) >= _GROUPED_FROM:  # a round cap takes a tenth of the numbers of a circle
        shape, pen, brush = QPainterPath(), QPen(color, 2 * radius, c=Qt.PenCapStyle.RoundCap), QBrush()
        shape.lineTo(0.02, 0)
    painter.setPen(pen)
    painter.setBrush(brush)
    at_once = 1 if len(pixels) < _GROUPED_FROM else 25
    for start in range(0, len(pixels), at_once):
        group = QPainterPath()
        for x, y in pixels[start : start + at_once].tolist():
            group.addPath(shape.translated(x, y))
        painter.drawPath(group)


@lru_cache(maxsize=256)
def _sprite(symbol: Symbol, rgba: int, radius: float, density: float) -> QPixmap:
    side = 2 * int((1.2 * radius + 2) * density)
    sprite = QPixmap(side, side)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(density, density)
        _paint_vectors(painter, np.zeros((1, 2)), symbol, QColor.fromRgba(rgba), radius)
    return sprite


def _paint_specks(painter: QPainter, pixels: Points, symbol: Symbol, color: QColor, is_halo: bool) -> None:
    """Draw a crowd as one translucent image, darker where more points fall, in time linear in the points.

    A halo is wider than a speck, so that it shows around the mark that lies on it.
    """
    x, y = pixels[:, 0].astype(np.int64), pixels[:, 1].astype(np.int64)
    left, top = int(x.min()) - 2, int(y.min()) - 2
    width, height = int(x.max()) - left + 3, int(y.max()) - top + 3
    centers = np.bincount((y - top) * width + x - left, minlength=width * height).clip(max=40).astype(np.uint8)
    cover = centers.copy()
    for step in (1,) if symbol == "minus" else (1, width):
        cover[step:] += centers[:-step]
        cover[:-step] += centers[step:]
    for step in (1, width) if is_halo else ():
        cover = np.maximum(cover, np.maximum(np.roll(cover, step), np.roll(cover, -step)))
    image = QImage(cover.data, width, height, width, QImage.Format.Format_Indexed8)
    opacity = color.alphaF() * float(np.clip(6000 / len(pixels), 0.3, 0.85))
    rgb = color.rgb() & 0xFFFFFF
    image.setColorTable([round(230 * (1 - (1 - opacity) ** layers)) << 24 | rgb for layers in range(256)])
    if _is_screen(painter):  # a file is quicker to write with the table of colors
        image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    painter.drawImage(QPointF(left, top), image)


def _is_screen(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster
