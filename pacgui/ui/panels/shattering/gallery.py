"""A grid of labelings. A long one scrolls by rows, or by pages on a projector. Only the thumbnails in view exist."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPaintEngine, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from pacgui.theory.shattering import decode_labelings
from pacgui.ui.kit.drawing import Viewport, paint_marks, paint_symbols
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.shattering.gallery_state import GalleryRequest, GalleryState, PointSubset, Witness, browse
from pacgui.ui.panels.shattering.options import Filter
from pacgui.ui.panels.shattering.thumbnails import best_grid, largest_pitch, paint_backdrop
from pacgui.words import counted
from pacgui.work import PastLimit

MOST_PRINTED = 128  # labelings in a figure, or on a projector without pages
_PRINTED_OF_MORE = 24
_GAP = 4
_Backdrop = tuple[bool, Witness | None]  # whether the labeling is possible, and its witness once that is placed


class Gallery(QAbstractScrollArea):
    changed = Signal()  # there is a new state
    picked = Signal(int)  # the code of a labeling
    entered = Signal()

    def __init__(self, panel: Panel, name: str) -> None:
        super().__init__()
        self.state: GalleryState | None = None
        self.chosen: int | None = None
        self.refusal = ""  # why there is no state, if the points are past a limit
        self._panel, self._document = panel, panel.document
        self._subset: PointSubset | None = None
        self._filter: Filter | None = None
        self._hides_verdicts = self._hides_dimension = False
        self._revealed: frozenset[int] = frozenset()
        self._columns, self._pitch, self._margin = 1, QSize(70, 70), 0
        self._rows = self._stride = 1  # the rows in view, and those in one step of the scroll bar
        self._pixmaps: dict[_Backdrop, QPixmap] = {}
        self._job = panel.job(self._receive, on_error=self._give_up, grace_ms=1000)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_labelings(self, subset: PointSubset | None) -> None:
        """Show the labelings of `subset` once they are known. Until then, the last ones stay."""
        if subset != self._subset:
            self.refusal = ""
        self._subset = subset
        if subset is None:
            self._job.cancel()
            self.clear()
        self._request()

    def clear(self) -> None:
        self.state = None
        self.restyle()

    def set_filter(self, shown: Filter | None) -> None:
        self._filter = shown
        self._request()

    def hide_answers(self, verdicts: bool, dimension: bool) -> None:
        """Without verdicts, every labeling is listed and none has a witness or hatching."""
        self._hides_verdicts, self._hides_dimension = verdicts, dimension
        self.restyle()

    def reveal_only(self, codes: frozenset[int]) -> None:
        """Show the verdicts of these labelings, even while the others are hidden."""
        if codes != self._revealed:
            self._revealed = codes
            self.viewport().update()

    @property
    def count(self) -> int:
        """The number of thumbnails. A list that was filtered before the answers were hidden has none."""
        if self.state is None or (self._hides_verdicts and self.state.filter != "all"):
            return 0
        length = len(self.state.codes)
        return _PRINTED_OF_MORE if self._is_printed and length > MOST_PRINTED else length

    def scope(self) -> str:
        """Return a sentence on what the gallery leaves out. A figure, which has no filter, says what it holds."""
        if (state := self.state) is None:
            return ""
        if not self._is_printed:
            if self._is_projected and 0 < len(shown := self.on_screen()) < self.count:
                return f"Shown: {shown.start + 1:,} to {shown.stop:,} of {self.count:,}."
            return ""
        listed, size = len(state.listing.listed), len(state.listing.subset)
        points = f"{listed} of the {size:,} points" if listed < size else counted(size, "point")
        total = len(state.codes)
        labelings = counted(total, "labeling" if state.filter == "all" else f"{state.filter} labeling")
        return f"{'The' if self.count == total else f'{self.count} of the'} {labelings} of {points}."

    def page_height(self, width: int) -> int:
        """Return the height at which a figure of this width shows every thumbnail legibly."""
        if self.state is None or not self.count:
            return self.minimumHeight()
        most = max(1, width // self._least_pitch().width())
        columns = min(most, max(4, 1 << math.ceil(math.log2(self.count) / 2)))
        return math.ceil(self.count / columns) * self._pitch_within(width // columns, math.inf).height()

    @property
    def _is_printed(self) -> bool:
        return self._document.medium == "page"

    @property
    def _is_projected(self) -> bool:
        return self._document.medium == "projector"

    @property
    def _first_row(self) -> int:
        return self.verticalScrollBar().value() * self._stride

    def choose(self, code: int | None) -> None:
        if code != self.chosen:
            self.chosen = code
            self.viewport().update()

    def restyle(self) -> None:
        self._pixmaps.clear()
        self._lay_out()
        self.viewport().update()

    def on_screen(self) -> range:
        """Return the places in the list that are visible."""
        first, capacity = self._window()
        return range(first, min(first + capacity, self.count))

    def cell(self, place: int) -> QRectF:
        line, column = divmod(place, self._columns)
        width, height = self._pitch.width(), self._pitch.height()
        return QRectF(
            self._margin + column * width + 1,
            (line - self._first_row) * height + 1,
            width - _GAP,
            height - _GAP,
        )

    def reveal(self, place: int) -> None:
        line, bar = place // self._columns, self.verticalScrollBar()
        least = math.ceil((line + 1 - self._rows) / self._stride)
        bar.setValue(min(max(bar.value(), least), line // self._stride))

    def _window(self) -> tuple[int, int]:
        return self._first_row * self._columns, self._rows * self._columns

    def _request(self) -> None:
        if self._subset is not None and self._panel.is_active:  # the headline may be shown without it
            window = (0, self.count) if self._is_printed else self._window()
            shown = "all" if self._hides_verdicts else self._filter
            request = GalleryRequest(self._subset, shown, self._hides_dimension, *window)
            self._job.submit(partial(browse, request, self.state), key=request)

    def _give_up(self, error: Exception) -> None:
        if not isinstance(error, PastLimit):
            raise error
        self.refusal = str(error)
        self.clear()
        self.changed.emit()

    def _receive(self, state: GalleryState) -> None:
        before, self.state = self.state, state
        if not (before and before.filter == state.filter and before.listing.listed.resembles(state.listing.listed)):
            self._pixmaps.clear()
            self.verticalScrollBar().setValue(0)
        if before is None or not before.looks_like(state):
            self._lay_out()
            self.viewport().update()
        self.changed.emit()

    def _least_pitch(self) -> QSize:
        """Return the smallest cell in which the marks can be told apart."""
        assert self.state is not None
        listed = self.state.listing.listed
        if listed.hypothesis_class.on_line:
            return QSize(34 + 13 * len(listed), 26) * theme().scale
        side = 44 if len(listed) < 8 else 54
        return QSize(side, side) * theme().scale

    def _pitch_within(self, width: int, height: float) -> QSize:
        assert self.state is not None
        return largest_pitch(width, height, self.state.listing.listed.hypothesis_class.on_line, theme().scale)

    def _arrangement(self, room: QSize) -> tuple[int, QSize]:
        """Return the columns and the largest cell that show every labeling, or else ones for a list that scrolls."""
        assert self.state is not None
        # On screen there is room for all labelings, so that the cells hold still while a drag changes the list.
        total = max(self.count, 1) if self._is_printed else len(self.state.listing.possible)
        whole = self._grid_for(total, room)
        if self._is_printed or self._is_legible(whole[1]):
            return whole
        columns, pitch = self._scrolling_grid(room)
        if self._is_projected and columns * (room.height() // pitch.height()) < self.count <= MOST_PRINTED:
            return whole if total <= MOST_PRINTED else self._grid_for(self.count, room)
        return columns, pitch

    def _is_legible(self, pitch: QSize) -> bool:
        return pitch.expandedTo(self._least_pitch()) == pitch

    def _grid_for(self, total: int, room: QSize) -> tuple[int, QSize]:
        assert self.state is not None
        on_line = self.state.listing.listed.hypothesis_class.on_line
        return best_grid(total, room, self._least_pitch(), on_line, theme().scale)

    def _scrolling_grid(self, room: QSize) -> tuple[int, QSize]:
        """The columns follow the width alone, so that a caption moves no cell to another row."""
        width = max(room.width(), 40) - self.verticalScrollBar().sizeHint().width()
        columns = max(1, int(width / max(1.3 * self._least_pitch().width(), width / 8)))
        height = max(room.height(), 2 * _GAP)
        rows = int(height / self._pitch_within(width // columns, math.inf).height() + 0.4)  # one that nearly fits does
        return columns, self._pitch_within(width // columns, height // max(rows, 1))

    def _lay_out(self) -> None:
        bar, room = self.verticalScrollBar(), self.maximumViewportSize()
        if self.state is None:
            bar.setRange(0, 0)
            return
        columns, pitch = self._arrangement(room)
        pitch, first = pitch.expandedTo(QSize(2 * _GAP, 2 * _GAP)), self._window()[0]
        if pitch != self._pitch:
            self._pixmaps.clear()
        self._columns, self._pitch, self._rows = columns, pitch, max(1, room.height() // pitch.height())
        self._stride = self._rows if self._is_projected else 1
        bar.setRange(0, max(0, math.ceil((math.ceil(self.count / columns) - self._rows) / self._stride)))
        bar.setValue(first // columns // self._stride)
        bar.setPageStep(self._rows // self._stride)
        width = room.width() - bar.sizeHint().width() * bool(bar.maximum())
        self._margin = max(0, width - columns * pitch.width()) // 2
        self._request()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self._request()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.state is not None and event.button() == Qt.MouseButton.LeftButton:
            for place in self.on_screen():
                if self.cell(place).adjusted(0, 0, _GAP, _GAP).contains(event.position()):
                    self.picked.emit(int(self.state.codes[place]))
                    break

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key, self.count
        page = self._columns * self._rows
        steps: dict[int, int] = {
            key.Key_Space: 0,
            **{key.Key_Left: -1, key.Key_Up: -self._columns, key.Key_PageUp: -page, key.Key_Home: -count},
            **{key.Key_Right: 1, key.Key_Down: self._columns, key.Key_PageDown: page, key.Key_End: count},
        }
        if event.key() in (key.Key_Return, key.Key_Enter):
            self.entered.emit()
        elif event.key() in steps and self.state is not None and count:
            step, current = steps[event.key()], self.place_of_chosen()
            if current is None:
                current, step = self.on_screen().start, step if abs(step) >= page else 0
            place = min(max(current + step, 0), count - 1)
            self.reveal(place)
            self.picked.emit(int(self.state.codes[place]))
        else:
            event.ignore()

    def place_of_chosen(self) -> int | None:
        if self.state is None or self.chosen is None:
            return None
        places = np.flatnonzero(self.state.codes == self.chosen)
        return int(places[0]) if len(places) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.state is not None and self.count:
                self._paint_cells(painter, self.state)
            elif self.state is not None and not self._hides_verdicts:
                painter.setPen(QColor(colors.muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No labeling is impossible.")
            if self.hasFocus() and self.chosen is None and not self._is_printed:
                painter.setPen(colors.pen(colors.accent, 1, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.viewport().rect().adjusted(0, 0, -1, -1))

    def _paint_cells(self, painter: QPainter, state: GalleryState) -> None:
        colors = theme()
        listing, places = state.listing, self.on_screen()
        listed, codes = listing.listed, state.codes[places.start : places.stop]
        cells = [self.cell(place) for place in places]
        if not cells:
            return
        viewport = Viewport(listing.frame, QRectF(QPointF(), cells[0].size()), listed.hypothesis_class.on_line)
        backdrops: list[_Backdrop] = [
            (True, None)
            if self._hides_verdicts and code not in self._revealed
            else (bool(listing.possible[code]), state.witnesses.get(code))
            for code in codes.tolist()
        ]
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            self._stamp(painter, viewport, cells, backdrops)
        else:
            for cell, backdrop in zip(cells, backdrops, strict=True):
                painter.save()
                painter.translate(cell.topLeft())
                paint_backdrop(painter, viewport, *backdrop)
                painter.restore()

        positive = decode_labelings(codes, len(listed)).ravel()
        corners = np.array([(cell.left(), cell.top()) for cell in cells]).repeat(len(listed), axis=0)
        pixels = viewport.marks(np.tile(listed.points, (len(cells), 1)), positive) + corners
        room = viewport.rect.width() / (2 + 1.5 * len(listed) if viewport.on_line else 11 + len(listed) ** 0.85)
        if len(listed) > 1 and not viewport.on_line:  # or a row of − marks would read as one line
            tile = pixels[: len(listed)]
            nearest = np.sort(np.linalg.norm(tile[:, None] - tile, axis=2), axis=1)[:, 1]
            room = min(room, float(np.median(nearest)) / 3)
        radius = round(2 * min(max(room, 3), 7 * colors.scale)) / 2
        paint_marks(painter, pixels, positive, radius)
        if len(spotlight := self._document.spotlight) == 1:
            pointed_at = np.tile(listed.rows == spotlight[0], len(cells))
            paint_symbols(painter, pixels[pointed_at], "ring", QColor(colors.ink), 1.6 * radius)
        for place in np.flatnonzero(codes == (-1 if self.chosen is None else self.chosen)):
            painter.setPen(colors.pen(colors.accent, 2.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(cells[place])

    def _stamp(self, painter: QPainter, viewport: Viewport, cells: list[QRectF], backdrops: list[_Backdrop]) -> None:
        """Paint from pictures kept since the last frame: stroking a region costs fifty times as much as copying it."""
        density = painter.deviceTransform().m11()
        size = (viewport.rect.size() * density).toSize()
        self._pixmaps = {key: kept for key in backdrops if (kept := self._pixmaps.get(key)) and kept.size() == size}
        for cell, backdrop in zip(cells, backdrops, strict=True):
            if backdrop not in self._pixmaps:
                self._pixmaps[backdrop] = pixmap = QPixmap(size)
                pixmap.setDevicePixelRatio(density)
                pixmap.fill(QColor(theme().paper))
                with QPainter(pixmap) as own:
                    own.setRenderHint(QPainter.RenderHint.Antialiasing)
                    paint_backdrop(own, viewport, *backdrop)
            painter.drawPixmap(cell.topLeft(), self._pixmaps[backdrop])


class GalleryPart(Part):
    """A gallery with some lines of text. Its figure is as tall as its thumbnails need."""

    def page_height(self, width: int) -> int:
        widgets = [child for child in self.content.children() if isinstance(child, QWidget) and not child.isHidden()]
        return sum(
            (each.page_height(width) if isinstance(each, Gallery) else each.heightForWidth(width))
            + self.column.spacing()
            for each in widgets
        )
