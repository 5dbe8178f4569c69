"""Thumbnails of several classes' fits, in whichever grid makes their pictures largest."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.geometry.outlines import rings_and_points
from pacgui.geometry.regions import PointSet
from pacgui.sample import Sample
from pacgui.ui.canvas.camera import frame_for, has_even_ranges
from pacgui.ui.canvas.histograms import HISTOGRAM_FROM
from pacgui.ui.kit.drawing import Viewport, paint_marks, paint_outline, paint_symbols
from pacgui.ui.kit.icons import class_icon
from pacgui.ui.kit.notation import class_title
from pacgui.ui.kit.theme import shrunk, theme, tint
from pacgui.ui.kit.widgets import described
from pacgui.words import counted, number
from pacgui.worlds.risk import Risk

_MOST_MARKS = 400  # in a thumbnail; the fit itself is to the whole sample
_PADDING = 5
_STRIP_RATIO = 4  # width to height, of a picture of points on the line
_WORDS_WIDTH = 112  # the least for a tile's words, in pixels of ordinary type


class Tile(QAbstractButton):
    pointed_at = Signal(bool)

    def __init__(self, H: HypothesisClass) -> None:
        super().__init__()
        self.H, self.sample = H, Sample()
        self.fit: Fit | None = None
        self.risk: Risk | None = None
        self.is_chosen = self.hides_dimension = self.is_sideways = self.is_on_page = self.is_projected = False
        self.title_height = self.score_height = 0  # the same in all tiles, so that their pictures are too
        described(self, H.title, f"{H.description}. Click to choose this class.")

    def lines(self) -> list[str]:
        """Return what is written about the fit."""
        if (fit := self.fit) is None:
            return []
        score = counted(fit.mistakes, "mistake") if fit.exact else f"{fit.unavoidable:,} to {fit.mistakes:,} mistakes"
        return [score] if self.risk is None else [score, f"true risk {number(self.risk.value)}"]

    @property
    def is_on_line(self) -> bool:
        return len(self.sample) > 1 and not self.sample.points[:, 1].any()

    @property
    def type_size(self) -> float:
        return 1.05 if self.is_projected else 0.92

    @property
    def _dimension(self) -> str:
        return "" if self.hides_dimension else f"d = {number(self.H.vc_dimension)}"

    def is_crowded(self, width: float) -> bool:
        """Whether d needs a line of its own, since the mistakes would have to shrink much to stand beside it."""
        text = " ".join([*self.lines()[:1], self._dimension])
        return (
            bool(self._dimension) and QFontMetrics(theme().font(self.type_size)).horizontalAdvance(text) > 1.08 * width
        )

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(False)

    def areas(self) -> tuple[QRectF, QRectF]:
        """Return the room for the words, and that for the picture."""
        inside = QRectF(self.rect()).adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        if not self.is_sideways:
            return inside, inside.adjusted(0, self.title_height, 0, -self.score_height)
        split = inside.width() - _WORDS_WIDTH * theme().scale
        return inside.adjusted(split, 0, 0, 0), inside.adjusted(0, 0, split - inside.width() - _PADDING, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, (words, picture) = theme(), self.areas()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_marked = (self.is_chosen or self.hasFocus()) and not self.is_on_page
            painter.setPen(colors.pen(colors.accent if is_marked else colors.faint, 1 + (is_marked and self.is_chosen)))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
            self._write(painter, words)
            if self.is_on_line:
                self._paint_strip(painter, picture)
            elif len(self.sample):
                self._paint_sample(painter, picture)
            else:
                side = round(min(picture.width(), picture.height(), 48 * colors.scale))
                place = QRect(0, 0, side, side)
                place.moveCenter(picture.center().toPoint())
                class_icon(self.H).paint(painter, place)

    def _write(self, painter: QPainter, room: QRectF) -> None:
        colors, font = theme(), theme().font(self.type_size)
        painter.setPen(QColor(colors.ink))
        painter.setFont(colors.font(self.type_size, bold=True))
        painter.drawText(room, Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, class_title(self.H))
        room = room.adjusted(0, room.height() - self.score_height, 0, 0)
        dimension = self._dimension
        painter.setFont(font)
        painter.setPen(QColor(colors.muted))
        if self.is_crowded(room.width()):
            painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, dimension)
            dimension = ""
        painter.drawText(room, Qt.AlignmentFlag.AlignRight, dimension)
        metrics = painter.fontMetrics()
        widths = room.width() - metrics.horizontalAdvance(f" {dimension}"), room.width()
        for text, color, width in zip(self.lines(), (colors.ink, colors.truth), widths, strict=False):
            painter.setPen(QColor(color))
            painter.setFont(shrunk(font, text, width))
            painter.drawText(room, Qt.AlignmentFlag.AlignLeft, text)
            room.setTop(room.top() + metrics.height())

    def _paint_strip(self, painter: QPainter, rect: QRectF) -> None:
        """Draw + above the line and − below it, and shade the stretches of the line that the fit labels +."""
        colors, rows = theme(), slice(None, None, math.ceil(len(self.sample) / _MOST_MARKS))
        x, positive, frame = self.sample.points[rows, 0], self.sample.positive[rows], frame_for(self.sample.points)
        half, middle = min(rect.height(), rect.width() / _STRIP_RATIO) / 2 - 2, rect.center().y()
        ends = (frame.left, frame.right), (rect.left(), rect.right())
        if self.fit is not None:
            stops = np.union1d(x, np.linspace(frame.left, frame.right, 400))
            inside = self.fit.hypothesis.contains(np.column_stack([stops, np.zeros_like(stops)]))
            runs = np.flatnonzero(np.diff(inside, prepend=False, append=False)).reshape(-1, 2) - (0, 1)
            for left, right in np.interp(stops[runs], *ends).tolist():
                painter.fillRect(
                    QRectF(left - 0.25, middle - half, right - left + 0.5, 2 * half), tint(colors.fit, 0.25)
                )
        painter.setPen(colors.pen(colors.muted, 0.7))
        painter.drawLine(QLineF(rect.left(), middle, rect.right(), middle))
        pixels = np.column_stack([np.interp(x, *ends), middle + np.where(positive, -half, half) / 2])
        radius = round(2 * min(max(rect.width() / (14 + len(x)), 1.5), max(half / 3.6, 1.5))) / 2
        paint_marks(painter, pixels, positive, radius)
        if self.fit is not None and len(x) < HISTOGRAM_FROM:  # more rings would hide the points
            paint_symbols(painter, pixels[self.fit.wrong[rows]], "ring", QColor(colors.mistake), 1.8 * radius)

    def _paint_sample(self, painter: QPainter, rect: QRectF) -> None:
        colors, rows = theme(), slice(None, None, math.ceil(len(self.sample) / _MOST_MARKS))
        points = self.sample.points[rows]
        viewport = Viewport.fitted(frame_for(points).grown(0.02), rect, equal_axes=has_even_ranges(points))
        painter.setClipRect(rect)
        spacing = min(rect.width(), rect.height()) / (14 + 3 * math.sqrt(len(points)))
        pixels, radius = viewport.marks(points), round(2 * min(max(spacing, 1.5), 6 * colors.scale)) / 2
        paint_marks(painter, pixels, self.sample.positive[rows], radius)
        if self.fit is not None:
            paint_symbols(painter, pixels[self.fit.wrong[rows]], "ring", QColor(colors.mistake), 1.8 * radius)
            region = self.fit.hypothesis
            outline = viewport.outline(PointSet(region.points[rows]) if isinstance(region, PointSet) else region)
            rings, lone = rings_and_points(outline)
            paint_outline(painter, viewport, rings, colors.fit, width=1.5)
            # Single points have no area. Disks around them would merge into a region that is not there.
            paint_symbols(painter, viewport.to_pixels(lone), "dot", QColor(colors.fit), max(0.55 * radius, 1))


class Tiles(QWidget):
    def __init__(self, tiles: Sequence[Tile]) -> None:
        super().__init__()
        self._all_tiles = tiles
        for tile in tiles:
            tile.setParent(self)
            tile.show()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(260, 180)

    @property
    def tiles(self) -> list[Tile]:
        return [tile for tile in self._all_tiles if not tile.isHidden()]

    def page_height(self, width: int) -> int:
        """Return the height at which the pictures are square, or are strips for points on the line."""
        least = _WORDS_WIDTH * theme().scale * (1.5 if self._ratio > 1 else 1)
        columns = min(max(width // round(least + 2 * _PADDING), 1), 5)
        side = width // columns - 2 * _PADDING
        return math.ceil(len(self.tiles) / columns) * (
            side // self._ratio + 2 * _PADDING + sum(self._text_heights(side))
        )

    @property
    def _ratio(self) -> int:
        return _STRIP_RATIO if self.tiles[0].is_on_line else 1

    def arrange(self) -> None:
        grids = [(columns, is_sideways) for columns in range(1, 6) for is_sideways in (False, True)]
        columns, is_sideways = max(grids, key=lambda grid: self._picture_side(*grid))
        width, height = self._cell(columns)
        heights = self._text_heights(round(_WORDS_WIDTH * theme().scale) if is_sideways else width - 2 * _PADDING)
        for index, tile in enumerate(self.tiles):
            tile.is_sideways, (tile.title_height, tile.score_height) = is_sideways, heights
            tile.setGeometry(index % columns * width, index // columns * height, width, height)
            tile.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def _cell(self, columns: int) -> tuple[int, int]:
        return self.width() // columns, self.height() // math.ceil(len(self.tiles) / columns)

    def _text_heights(self, width: int) -> tuple[int, int]:
        bold, room = QFontMetrics(theme().font(self.tiles[0].type_size, bold=True)), QRect(0, 0, width, 0)
        title = max(
            bold.boundingRect(room, Qt.TextFlag.TextWordWrap, class_title(tile.H)).height() for tile in self.tiles
        )
        return title, bold.height() * max(1, *(len(tile.lines()) + tile.is_crowded(width) for tile in self.tiles))

    def _picture_side(self, columns: int, is_sideways: bool) -> float:
        """Return the side of the pictures in a grid, or by how much its words fail to fit, as a negative number."""
        width, height = (length - 2 * _PADDING for length in self._cell(columns))
        words = round(_WORDS_WIDTH * theme().scale)
        spare_width = width - words
        spare_height = height - sum(self._text_heights(words if is_sideways else width))
        if min(spare_width, spare_height) < 0:
            return min(spare_width, spare_height)
        return (
            min(spare_width - _PADDING, self._ratio * height) if is_sideways else min(width, self._ratio * spare_height)
        )
