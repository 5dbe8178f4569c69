"""Laying a figure out for its size on the page. It sets the theme of the whole process, so it needs one of its own."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize, QSizeF, qInstallMessageHandler
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QLabel, QLineEdit, QWidget

from pacgui.figures import CANVAS, PIXELS_PER_INCH, Drawing, Request, centimeters
from pacgui.ui.files.figures import Snapshot, is_for_screen
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.plot import Plot
from pacgui.ui.kit.theme import DARK, LIGHT, apply_theme
from pacgui.ui.shell.figure_widgets import FigureWidgets, drawn_widgets
from pacgui.ui.state.jobs import share_interpreter

_COLUMN_INCHES, _COLUMN_PIXELS = 8 / 2.54, 380
_PAGE_PIXELS = 640  # across a figure of two columns or more
_DENSEST = _COLUMN_PIXELS / _COLUMN_INCHES  # pixels to the inch
_LEAST_TYPE = 12  # pixels, which at that density are 7.2 pt
_LEAST_WIDTH, _MOST_WIDTH, _MOST_HEIGHT = 230, 5000, 8000  # pixels
_LEAST_PLOT_HEIGHT = 80  # pixels, within its axes
_CANVAS_SIZE, _PANEL_SIZE, _PART_INCHES = QSize(640, 640), QSize(820, 600), 12 / 2.54


class FigureDrawer:
    """Draws one figure after another, and keeps the last, which is often asked for in a second format."""

    def __init__(self) -> None:
        self._application = QApplication.instance() or QApplication(["pacgui"])
        share_interpreter()
        self._request: Request | None = None
        self._size = QSizeF()
        self.widgets: FigureWidgets | None = None

    def draw(self, request: Request, suffix: str) -> Drawing:
        with _errors_raised():
            if self.widgets is None or request != self._request or _mistakes(request) != _mistakes(self._request):
                earlier_runs = {} if self.widgets is None else self.widgets.runs
                self.close()
                apply_theme(replace(DARK if request.dark else LIGHT, least_pixels=_LEAST_TYPE))
                self.widgets = FigureWidgets(request)
                self.widgets.build(request)
                self.widgets.keep_runs(earlier_runs)
                self.widgets.keep_runs(request.runs)
                self.widgets.show()
                self._size = _lay_out(self.widgets, request)
                self.widgets.check_content(request)
            content = Snapshot(self.widgets.sheet, suffix, self._size).content()
        self._request = request
        sheet, (width, height) = self.widgets.sheet, (self._size.width(), self._size.height())
        return Drawing(content, width, height, _LEAST_TYPE * 72 * width / sheet.width(), sheet.accessibleName())

    def close(self) -> None:
        if self.widgets is not None:
            self.widgets.dispose()
        self.widgets = self._request = None
        apply_theme(LIGHT)


def _mistakes(request: Request) -> tuple[int, int] | None:
    """Tell apart the fits of one scene, which the window goes on improving."""
    return None if request.fit is None else (request.fit.mistakes, request.fit.unavoidable)


@contextmanager
def _errors_raised() -> Iterator[None]:
    """Qt swallows the errors in its callbacks, which would leave a blank or stale figure."""
    failures: list[BaseException] = []
    usual_hook, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: failures.append(error)
    usual_handler = qInstallMessageHandler(lambda *_: None)  # the offscreen platform grumbles about size hints
    try:
        yield
    finally:
        sys.excepthook = usual_hook
        qInstallMessageHandler(usual_handler)
    if failures:
        raise failures[0]


def _lay_out(widgets: FigureWidgets, request: Request) -> QSizeF:
    """Size the sheet so that nothing is cropped, and return its size in inches."""
    usual = _CANVAS_SIZE if request.panel == CANVAS else _PANEL_SIZE
    is_form = request.panel == CANVAS or request.panel not in widgets.document.view.parts
    is_whole = request.width is None and is_form and request.parts != ("small",)
    width = request.width or (usual.width() / PIXELS_PER_INCH if is_whole else _PART_INCHES)
    most = min(math.floor(width * _DENSEST + 1e-6), _MOST_WIDTH)
    # Type grows with the figure, though more slowly, and goes back down toward 7 pt only if the room is needed.
    pixels = min(most, round(np.interp(width / _COLUMN_INCHES, (1, 2), (_COLUMN_PIXELS, _PAGE_PIXELS))))
    if is_whole or request.is_screen_size:
        pixels = round(width * PIXELS_PER_INCH)
    while True:
        if request.height is not None:
            wanted = QSize(pixels, round(pixels * request.height / width))
        else:
            height = round(pixels * usual.height() / usual.width()) if is_whole else _natural_height(widgets, pixels)
            wanted = QSize(pixels, height)
        needed = _grown_to_fit(widgets, wanted)
        if needed == wanted or (needed.width() == pixels and request.height is None):
            return QSizeF(width, request.height or width * needed.height() / pixels)
        if pixels == most:
            break
        pixels = min(most, max(needed.width(), round(1.15 * pixels)))
    if needed.width() > most:
        advice = f"a width of {centimeters(needed.width() / _DENSEST)}"
        if request.height is not None and needed.height() > wanted.height():
            advice += f" and a height of {centimeters((needed.height() + 1) / _DENSEST)}"
    else:
        advice = f"a height of {centimeters(width * needed.height() / pixels)} at this width"
    raise ValueError(f"the figure does not fit at this size with type of 7 pt; it needs {advice}, or fewer parts")


def _natural_height(widgets: FigureWidgets, width: int) -> int:
    """Return the height that the parts ask for, or that gives the canvas's plot the proportions of its view."""
    sheet, height = widgets.sheet, width
    for _ in range(3):  # legends and parts side by side follow the size
        _resize(widgets, QSize(width, height))
        if widgets.panel is None:
            camera, plot = widgets.canvas.camera, widgets.canvas.data_viewport.rect
            ratio = min(max(camera.wanted.height / camera.wanted.width, 0.5), 1.25) if camera.equal_axes else 0.75
            height += round((0.45 if camera.on_line else ratio) * plot.width() - plot.height())
        else:
            height = _stacked_height(widgets) + sheet.height() - sheet.contentsRect().height() + 4
        if height == sheet.height():
            break
    if widgets.panel is not None:  # a long legend or note must not flatten its plot
        _resize(widgets, QSize(width, height))
        areas = [plot.data_viewport.rect for plot in sheet.findChildren(Plot) if plot.isVisible() and _can_grow(plot)]
        height += round(max([0, *(0.6 * min(area.width(), 300) - area.height() for area in areas)]))
    return height


def _can_grow(plot: Plot) -> bool:
    return bool(plot.height() < plot.maximumHeight() and plot.plotItem.getAxis("left").isVisible())


def _stacked_height(widgets: FigureWidgets) -> int:
    """Add up the heights of the parts that lie above one another."""
    parts = sorted(widgets.parts, key=lambda part: part.mapTo(widgets.sheet, part.rect().topLeft()).y())
    ends: list[tuple[int, int]] = []  # where each part ends now, and where it would
    for part in parts:
        top = part.mapTo(widgets.sheet, part.rect().topLeft()).y()
        height = part.page_height(part.width())
        if all(isinstance(each, QLabel) for each in drawn_widgets(part)):
            height = max(part.heightForWidth(part.width()), 0)
        elif (
            sum(each.name != "headline" for each in parts) > 1
        ):  # pictures that share a page do not grow with its width
            height = min(height, part.page_height(_COLUMN_PIXELS))
        start = max((wanted + 4 for now, wanted in ends if now <= top), default=0)
        ends.append((top + part.height(), start + height))
    return max((wanted for _, wanted in ends), default=0)


def _resize(widgets: FigureWidgets, size: QSize) -> None:
    widgets.sheet.setFixedSize(size)
    widgets.resize(size.expandedTo(QSize(800, 600)))
    widgets.settle()


def _grown_to_fit(widgets: FigureWidgets, size: QSize) -> QSize:
    """Give the sheet this size, or the least larger one that crops nothing."""
    size = size.expandedTo(QSize(_LEAST_WIDTH, 1))
    for attempt in range(30):
        _resize(widgets, size)
        if (lack := _shortfall(widgets.sheet)).isNull():
            return size
        size = size + (QSize(lack.width(), 0) if lack.width() else lack + QSize(0, attempt))  # the room may be shared
        if size.width() > _MOST_WIDTH or size.height() > _MOST_HEIGHT:
            break
    raise ValueError("the figure has too much in it for one page; choose fewer parts, or fewer points")


def _shortfall(widget: QWidget) -> QSize:
    """Return how much wider and higher a widget must be, at least, for nothing in it to scroll or be squeezed."""
    if isinstance(widget, Plot):
        flatness = math.ceil(_LEAST_PLOT_HEIGHT - widget.data_viewport.rect.height()) if _can_grow(widget) else 0
        lack = QSize(0, max(flatness, 0))
    elif isinstance(widget, QAbstractScrollArea):
        bars = widget.horizontalScrollBar(), widget.verticalScrollBar()
        lack = QSize(*(bar.maximum() - bar.minimum() for bar in bars))
    else:
        least = widget.minimumSizeHint()
        if isinstance(widget, Formula):
            least.setWidth(widget.least_width)
        if (layout := widget.layout()) is not None and layout.hasHeightForWidth():
            least.setHeight(layout.totalMinimumHeightForWidth(widget.width()))
        elif widget.hasHeightForWidth():
            least.setHeight(widget.heightForWidth(widget.width()))
        if not isinstance(widget.parent(), FigureWidgets):
            least = QSize(widget.minimumWidth() or least.width(), least.height()).boundedTo(widget.maximumSize())
        lack = (least - widget.size()).expandedTo(QSize(0, 0))
    for child in widget.children():
        is_drawn = isinstance(child, QWidget) and child.isVisible() and not is_for_screen(child)
        if is_drawn and not isinstance(child, QLineEdit):  # a number box squeezes its own field
            lack = lack.expandedTo(_shortfall(cast(QWidget, child)))
    return lack
