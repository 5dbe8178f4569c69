"""The two pictures of bounds against m: one bound alone, and several together. In both, the ε line can be dragged."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from pacgui.experiments.bound_claims import scope
from pacgui.theory.bounds import Bound, Givens
from pacgui.theory.bounds.bound import LowerBound
from pacgui.theory.bounds.curves import distinct_bounds, epsilon_curve
from pacgui.ui.kit.charts import SOLID, Band, Chart, Curve, Dots, Mark, Rule
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.panels.bounds.plotting import axis_end_for, look
from pacgui.ui.state.document import Document
from pacgui.words import all_digits

_GRAB_PIXELS = 10
_LEAST_LINEAR = 0.05  # on a linear axis, a smaller ε would lie on the edge of the plot
_MOST_CURVES = 6  # the theme has this many colors for them


class Plotted(NamedTuple):
    """One bound on a chart."""

    bound: Bound
    givens: Givens
    size: int | None  # the m that it asks for
    value: float | None = None  # on the sample, of a bound that has no curve


class Picture(NamedTuple):
    """All that a chart shows."""

    bounds: tuple[Plotted, ...]
    epsilon: float
    delta: float
    m: int  # the one to mark, or 0
    lead: Bound | None = None

    @property
    def axis_end(self) -> int:
        return axis_end_for(self.m, *(each.size or 0 for each in self.bounds))

    @property
    def with_curves(self) -> Mapping[Bound, Plotted]:
        return {each.bound: each for each in self.bounds if each.size and not isinstance(each.bound, LowerBound)}

    def curve(self, bound: Bound) -> tuple[Sequence[float], Sequence[float]]:
        sizes, values = epsilon_curve(bound, self.with_curves[bound].givens, self.delta, self.axis_end)
        return sizes.tolist(), values.tolist()

    def prepared(self) -> "Picture":
        """Compute the curves now, so that the window's thread finds them in the cache."""
        for bound in self.with_curves:
            self.curve(bound)
        return self


class _Grip(Struct, frozen=True, eq=False):
    """The chart as it was at the press. A longer sentence may move it, and that must not change ε."""

    viewport: Viewport
    offset: QPointF  # from the line to the pointer's place on the screen


class _EpsilonChart(Chart):
    """One drag of the ε line is one undo step. The axes hold still until it ends."""

    def __init__(self, document: Document, description: str, log: str) -> None:
        super().__init__(description, log=log)
        self.picture: Picture | None = None
        self._document, self._is_logarithmic = document, "y" in log
        self._gesture: _Grip | None = None
        self._ranges = (1.0, 10.0), (0.1, 1.0)
        styling().changed.connect(self._plot)

    def show_picture(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            self._plot()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._is_on_line(event):
            line = QPointF(0, self._line_height())
            self._gesture = _Grip(self.data_viewport, event.globalPosition() - line)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture is None:
            self.viewport().setCursor(
                Qt.CursorShape.SizeVerCursor if self._is_on_line(event) else Qt.CursorShape.ArrowCursor
            )
            return
        viewport, pixel = self._gesture.viewport, event.globalPosition() - self._gesture.offset
        height = min(max(float(viewport.to_data(pixel)[1]), viewport.box.bottom), viewport.box.top)
        epsilon = float(f"{10**height:.2g}") if self._is_logarithmic else max(round(height, 2), 0.01)
        scene = replace(self._document.scene, epsilon=min(max(epsilon, 1e-12), 0.99))
        self._document.edit("Change ε", scene, gesture=self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None
        self._plot()

    def _is_on_line(self, event: QMouseEvent) -> bool:
        if self.picture is None or "epsilon" in self._document.view.locked:
            return False
        return abs(event.position().y() - self._line_height()) <= _GRAB_PIXELS * theme().scale

    def _line_height(self) -> float:
        return float(self.to_pixels(1, self._document.scene.epsilon)[0, 1])

    def _plot(self) -> None:
        raise NotImplementedError

    def _draw(self, marks: list[Mark], axis_end: int, heights: tuple[float, float], keys: Sequence[Key] = ()) -> None:
        if self._gesture is None:
            self._ranges = (0.8, float(axis_end)), heights
        self.draw(marks, *self._ranges, keys)


class OneBoundChart(_EpsilonChart):
    """No risk or gap exceeds 1, so the curve stays at 1 until the bound begins to say something."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, "The chosen bound against the sample size", log="x")

    def _plot(self) -> None:
        if (picture := self.picture) is None:
            return
        colors, [(bound, _, size, value)] = theme(), picture.bounds
        color = colors.series[0]
        if self._gesture is None and self._is_logarithmic != (picture.epsilon < _LEAST_LINEAR):
            self._is_logarithmic = not self._is_logarithmic
            self.set_log("xy" if self._is_logarithmic else "x")
        is_one_of_three = self._document.view.panel is None  # there the headline always says what is bounded
        self.set_labels("points", "bound" if is_one_of_three else f"bound on {bound.quantity}")
        marks: list[Mark] = [Rule("y", picture.epsilon, colors.muted, "ε")]
        if picture.m:
            whose = "m =" if self._document.medium == "page" else "your"
            marks.append(Rule("x", picture.m, colors.fit, f"{whose} {picture.m:,}", SOLID))
        if bound in picture.with_curves:
            sizes, values = picture.curve(bound)
            marks.append(Curve([1, *sizes], np.minimum([1, *values], 1), color, 3))
        elif size:
            marks.append(Band("x", 0, size, colors.mistake, "too few"))
        elif value is not None:
            marks.append(Dots(picture.m, min(value, 1), color, 5))
        else:
            marks.append(Band("y", 0, 1, colors.muted, "no guarantee from this bound"))
        if size:
            marks.append(Dots(float(size), picture.epsilon, color, 5))
        self._draw(marks, picture.axis_end, (picture.epsilon / 4, 2) if self._is_logarithmic else (0, 1.2))


class BoundsChart(_EpsilonChart):
    """Of curves that would lie on each other it draws one. Any other appears while it is pointed at."""

    def __init__(self, document: Document, description: str) -> None:
        super().__init__(document, description, log="xy")
        self.set_labels("sample size m", "bound")
        self._pointed_at = ""

    @property
    def drawn(self) -> list[Bound]:
        if self.picture is None:
            return []
        sizes = {bound: each.size or 0 for bound, each in self.picture.with_curves.items()}
        return distinct_bounds(sizes, _MOST_CURVES, self.picture.lead)

    @property
    def caveat(self) -> str:
        """What must be said beside the curves."""
        if not self.drawn and not self._document.scene.facts.is_in_class:
            return "The class does not limit this learner. A test set can still bound the true risk of its hypothesis."
        if self.picture is None or not self.drawn:
            return "No sample size is enough for every world. A test set can still bound the true risk of one fit."
        left_out = len(self.picture.with_curves) - len(self.drawn)
        holds = "A curve holds for one m at a time, for i.i.d. points and a class chosen before drawing, "
        holds += f"with δ = {all_digits(self.picture.delta)}."
        return holds + " Curves that lie close to these are left out." * bool(left_out)

    def point_at(self, name: str) -> None:
        self._pointed_at = name
        self._plot()

    def _plot(self) -> None:
        if (picture := self.picture) is None:
            return
        colors, epsilon = theme(), picture.epsilon
        marks: list[Mark] = [Band("y", 1, math.inf, colors.muted, "vacuous")]
        marks.append(Rule("y", epsilon, colors.muted, f"ε = {all_digits(epsilon)}", SOLID))
        shades = dict(zip(self.drawn, colors.series, strict=False))
        keys = [
            Key(f"{bound.title} ({scope(bound)})", color, "line", look(bound)[1]) for bound, color in shades.items()
        ]
        for bound, plotted in picture.with_curves.items():
            is_pointed_at = bound.name == self._pointed_at
            if bound in shades or is_pointed_at:
                color, width = shades.get(bound, colors.ink), 3 if is_pointed_at or bound is picture.lead else 1.6
                marks += [Curve(*picture.curve(bound), color, width, look(bound)[1])]
                marks += [Dots(float(plotted.size or 0), epsilon, color)]
        if not shades and self._document.scene.facts.is_in_class:
            marks.append(Rule("y", math.sqrt(2 * math.log(2)), colors.mistake, "Π(m) = 2ᵐ: the bound never falls"))
        if picture.m:  # it stops below the band, to stay clear of the band's label
            marks.append(Curve([picture.m] * 2, [epsilon / 100, 1], colors.fit, 1.3))
            keys.append(Key(f"m = {picture.m:,}", colors.fit))
        self._draw(marks, picture.axis_end, (epsilon / 2.5, 6), keys)


class CurvesPart(Part):
    def page_height(self, width: int) -> int:
        return max(super().page_height(width), min(width, 440))  # the legend and the caveat take several lines
