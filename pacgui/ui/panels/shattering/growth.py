"""The growth plot: labelings of the first m points against their upper bounds, on a log axis and in a table."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox

from pacgui.geometry.points import Points
from pacgui.theory.growth import MOST_COUNTED, GrowthRow, growth_table, shortfall
from pacgui.theory.obstructions import Obstruction
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.drawing import Viewport, paint_symbols
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.plot import Key, Layer, Plot
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import described
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.shattering.gallery_state import PointSubset
from pacgui.ui.panels.shattering.options import ShatteringOptions
from pacgui.ui.panels.shattering.page import Page, Prose
from pacgui.ui.panels.shattering.preview import Finding
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import counted
from pacgui.work import Stop

_Growth = tuple[PointSubset, list[GrowthRow], Obstruction | None]
_COLUMNS = 7  # of the table
_MOST_WRITTEN = 99_999  # a longer number would hide the curves


def _measure(subset: PointSubset, is_dragged: bool, stop: Stop) -> _Growth:
    if is_dragged and len(subset) > 20:  # dozens of counts for each frame would starve the canvas
        wait_out_drag(stop)
    shattering = subset.shattering(stop)
    table = growth_table(shattering)
    return subset, table, shortfall(shattering, table)


def _remark(table: list[GrowthRow], obstruction: Obstruction | None) -> str:
    counted_rows = [row for row in table if row.labelings is not None]
    if not counted_rows:
        return "Add points to compare their labelings with these upper bounds."
    last = counted_rows[-1]
    short = next((row for row in counted_rows if row.growth and row.labelings != row.growth), None)
    if short is not None:
        lead = "The first point has" if short.k == 1 else f"The first {short.k} points have"
        gap = f"{lead} {counted(short.labelings or 0, 'labeling')}, fewer than Π({short.k}) = {short.growth:,}."
        return f"{gap} {obstruction.reason.text if obstruction else 'Some other layout has more.'}"
    if last.growth is not None:
        return f"Up to m = {last.k}, these points have as many labelings as any m points can have."
    return "A count on these points is a lower bound on the growth function Π(m), the most that any m points have."


def _values(table: list[GrowthRow], d: float, is_alone: bool) -> str:
    """Return an HTML table of the values around m = d + 1, where Sauer’s bound first falls below 2ᵐ."""
    first = max(0, int(d) + 3 - _COLUMNS) if math.isfinite(d) else 0
    rows = table[first : first + _COLUMNS]
    lines: dict[str, list[int | None]] = {
        "points m": [row.k for row in rows],
        "all labelings, 2ᵐ": [1 << row.k for row in rows],
        "Sauer’s bound": [row.sauer for row in rows],
        "growth function": [row.growth for row in rows],
        "these points": [row.labelings for row in rows],
    }
    is_large = is_alone and theme().scale > 1 and all(row.k < 10 for row in rows)  # longer numbers would not fit
    style = f"padding: {round(16 * theme().scale)}px 5px;" * is_alone + "font-size: large;" * is_large
    marked = f"font-weight: bold; color: {theme().mistake};"
    html = ""
    for index, (name, values) in enumerate(lines.items()):
        if any(values):
            tag = "td" if index else "th"
            html += f'<tr><{tag} align=left valign=middle style="{style}">{name}</{tag}>'
            for row, value in zip(rows, values, strict=True):
                look, text = style + marked * (row.k == d + 1 and index < 3), f"{value:,}" if value else "–"
                html += f'<{tag} align=right valign=middle style="{look}">{text}</{tag}>'
            html += "</tr>"
    return f'<table width="100%" cellpadding=1>{html}</table>'


class _Curves(Layer):
    def __init__(self) -> None:
        self.table: list[GrowthRow] = []
        self.d = math.inf
        self.marked = math.inf  # the m of the rule
        self.shows_power_bound = False

    def curve(self, value: Callable[[GrowthRow], float | None]) -> Points:
        return np.array([(row.k, math.log10(found)) for row in self.table if (found := value(row))]).reshape(-1, 2)

    def upper_bounds(self) -> list[tuple[Key, Points]]:
        colors, style = theme(), Qt.PenStyle
        curves = [
            (Key("growth function Π(m)", colors.fit), self.curve(lambda row: row.growth)),
            (Key("Sauer’s bound", colors.series[0], style=style.DashLine), self.curve(lambda row: row.sauer)),
            (Key("all labelings, 2ᵐ", colors.muted, style=style.DotLine), self.curve(lambda row: 1 << row.k)),
        ]
        if self.shows_power_bound:
            key = Key("(em/d)ᵈ", colors.series[1], style=style.DashDotLine)
            curves.append((key, self.curve(lambda row: row.power_bound)))
        return [(key, points) for key, points in curves if len(points)]

    def legend(self) -> list[Key]:
        return [Key("these points", theme().ink, "dot"), *(key for key, _ in self.upper_bounds())]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        colors = theme()
        if math.isfinite(self.marked):
            x = float(viewport.to_pixels(np.array([(self.marked, 0)]))[0, 0])
            painter.setPen(colors.pen(colors.mistake, 1))
            painter.drawLine(QLineF(x, viewport.rect.top(), x, viewport.rect.bottom()))
            painter.setFont(colors.font(0.88))
            text = f"m = {'d + 1 = ' * (self.marked == self.d + 1)}{self.marked:g}"
            length = painter.fontMetrics().horizontalAdvance(text)
            left = x + 4 if x + length + 4 < viewport.rect.right() else x - length - 4
            painter.drawText(QPointF(left, viewport.rect.bottom() - 5), text)
        for key, points in self.upper_bounds():
            width = 3 if key.style == Qt.PenStyle.SolidLine else 1.6  # Π often equals Φ, and must show beneath it
            painter.strokePath(viewport.path([points], closed=False), colors.pen(key.color, width, key.style))
        self._paint_values(painter, viewport)
        counts = viewport.to_pixels(self.curve(lambda row: row.labelings))
        paint_symbols(painter, counts, "dot", QColor(colors.ink), (3.5 if len(self.table) < 30 else 2.5) * colors.scale)

    def first_gap(self) -> list[tuple[str, int, str]]:
        """Return the name, value and color of each curve at the rule, where they may lie too close to read."""
        row, colors = next((row for row in self.table if row.k == self.marked), None), theme()
        if row is None or 1 << row.k > _MOST_WRITTEN:
            return []
        growth = row.growth if row.labelings not in (None, row.growth) else None  # else it stands below the point
        values = (
            ("2ᵐ = ", 1 << row.k, colors.muted),
            ("Sauer: ", row.sauer, colors.series[0]),
            ("Π(m) = ", growth, colors.fit),
        )
        return [(name, value, color) for name, value, color in values if value]

    def _paint_first_gap(self, painter: QPainter, viewport: Viewport) -> list[QRectF]:
        """Stack those values left of the rule, with their names if there is room. Return the room that they take."""
        if not (values := self.first_gap()):
            return []
        metrics = painter.fontMetrics()
        x, y = viewport.to_pixels(np.array([(self.marked, math.log10(values[0][1]))]))[0] - 4 * theme().scale
        has_names = all(metrics.horizontalAdvance(f"{a}{b:,}") < x - viewport.rect.left() for a, b, _ in values)
        top, places = max(y - len(values) * metrics.height(), viewport.rect.top()), []
        for index, (name, value, color) in enumerate(values):
            width = metrics.horizontalAdvance(text := f"{name * has_names}{value:,}")
            places.append(QRectF(x - width, top + index * metrics.height(), width, metrics.height()))
            painter.fillRect(places[-1], QColor(theme().paper))  # 2ᵐ may leave the plot through the stack
            painter.setPen(QColor(color))
            painter.drawText(places[-1], Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        return places

    def _paint_values(self, painter: QPainter, viewport: Viewport) -> None:
        """Write each count below its point, and 2ᵐ above if it is more. Where they crowd, those near the rule win.

        No number crosses the rule, and where the points stand close, 2ᵐ is written only there.
        """
        colors = theme()
        painter.setFont(colors.font(bold=True))
        metrics, taken = painter.fontMetrics(), list[QRectF]()
        has_room = 1 / viewport.pixel_size[0] >= metrics.height()
        if math.isfinite(self.marked):
            x = float(viewport.to_pixels(np.array([(self.marked, 0)]))[0, 0])
            taken.append(QRectF(x - 0.5, viewport.rect.top(), 1, viewport.rect.height()))
        taken += self._paint_first_gap(painter, viewport)
        for row in sorted(self.table, key=lambda row: abs(row.k - self.marked) if math.isfinite(self.marked) else 0):
            count = row.labelings or row.growth
            values = [(count, colors.ink if row.labelings else colors.fit, True)] if count else []
            if count != 1 << row.k and has_room and row.k != self.marked:
                values.append((1 << row.k, colors.muted, False))
            for value, color, is_below in values:
                if value > _MOST_WRITTEN:
                    continue
                place = QRectF(0, 0, metrics.horizontalAdvance(text := f"{value:,}") + 4, metrics.ascent() + 2)
                point = QPointF(*viewport.to_pixels(np.array([(row.k, math.log10(value))]))[0])
                if is_below:
                    place.moveTopLeft(point + QPointF(1, 3) * colors.scale)
                else:
                    place.moveBottomRight(point - QPointF(1, 3) * colors.scale)
                if viewport.rect.contains(place) and not any(map(place.intersects, taken)):
                    taken.append(place)
                    painter.setPen(QColor(color))
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


class GrowthPage(Page):
    name, title = "growth", "Growth"
    purpose = "How the number of labelings grows with the number of points"
    question = "Does the number of labelings keep doubling?"
    answers = ("dimension", "verdicts", "counts")

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self.plot = Plot("Growth of the number of labelings", "number of points m", "labelings", log="y")
        self.values, self.note = Prose(rich=True), Prose()
        self.plot.setToolTip(
            "Growth function Π(m): the most labelings on any m points.\nSauer’s bound: C(m, 0) + … + C(m, d).\n"
            f"Counts are for the first m points, up to {MOST_COUNTED} or the class's limit."
        )
        self._curves = _Curves()
        self.plot.add_layer(self._curves)
        power_bound = described(QCheckBox("Show (em/d)ᵈ"), "Power bound", "A simpler bound, above Sauer’s for m ≥ d")
        self.add_part("growth", "Growth function", self.plot)
        self.add_part("growth-table", "Table of the growth function", self.values, self.note)
        self.add_part("growth-controls", "Growth controls", options.bind("power_bound", power_bound), controls=True)
        self._subset: PointSubset | None = None
        self._job = self.job(self._show, grace_ms=100)
        self.preview.ended.connect(self._job.cancel)  # whatever ended it, the next refresh puts the rings back

    def refresh(self) -> None:
        if self.is_hidden:
            return
        subset = self.subset()
        subset = subset.part(np.arange(min(len(subset), MOST_COUNTED)))
        is_dragged = self._subset is not None and self._subset.resembles(subset) and self._subset != subset
        options = self.options.value
        self._job.submit(
            partial(_measure, subset, is_dragged),
            key=(subset, options.power_bound, options.marked, self._explains, self._is_table_alone),
        )

    @property
    def _explains(self) -> bool:
        """The rings on the canvas go with the note that explains them."""
        return self.panel.parts.shows("growth-table")

    @property
    def _is_table_alone(self) -> bool:
        return not self.panel.parts.shows("growth") and self.document.medium != "page"

    def restyle(self) -> None:
        self.values.setText(_values(self._curves.table, self._curves.d, self._is_table_alone))

    def table(self) -> Sequence[Sequence[object]]:
        header = ("k", "two_to_the_k", "labelings", "growth", "sauer", "power_bound")
        return [header, *((row.k, 1 << row.k, *astuple(row)[1:]) for row in self._curves.table)]

    def _show(self, growth: _Growth) -> None:
        self._subset, table, obstruction = growth
        d = self._subset.hypothesis_class.vc_dimension
        if math.isinf(d):
            self.say("The growth function is 2ᵐ for every m.")
        else:
            self.say(f"From m = {d + 1} on, some labeling is impossible.")
        self.note.setText(_remark(table, obstruction))
        self.values.setText(_values(table, d, self._is_table_alone))
        if not self._explains:
            self.preview.withdraw()
        else:
            self.preview.show(Finding(self._subset, None, None, obstruction))
        curves, shows_power_bound = self._curves, self.options.value.power_bound
        marked = self.options.value.marked or d + 1
        if (table, d, marked, shows_power_bound) != (curves.table, curves.d, curves.marked, curves.shows_power_bound):
            curves.table, curves.d, curves.marked, curves.shows_power_bound = table, d, marked, shows_power_bound
            last = table[-1]
            highest = max(last.power_bound or 0 if shows_power_bound else 0, last.sauer or 1 << last.k)
            top = 1.15 * max(math.log10(highest), 1)
            self.plot.plotItem.vb.setRange(xRange=(0.5, 1.04 * last.k + 0.5), yRange=(-0.04 * top, top), padding=0)
            self.plot.plotItem.getAxis("bottom").setTickSpacing(levels=[(round_step(max(last.k / 9, 1)), 0)])
            axis, powers = self.plot.plotItem.getAxis("left"), range(0, int(top) + 1, int(round_step(max(top / 7, 1))))
            axis.setTicks([list(zip(powers, axis.tickStrings(powers, 1, 1), strict=True))])
            self.plot.redraw()
