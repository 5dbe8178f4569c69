"""The charts of SRM and MDL, against complexity: the sum that is minimized, and the risks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from pacgui.experiments.bound_texts import Obstacle, confidence
from pacgui.experiments.candidates import CandidateTable
from pacgui.geometry.points import Floats
from pacgui.scene import Scene
from pacgui.theory.bounds import BOUNDS
from pacgui.ui.kit.charts import DASH_DOT, DASHED, DOTTED, SOLID, Band, Curve, Dots, Mark, Rule
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Note, described, is_tabbed_to
from pacgui.ui.panels.capacity.layout import footnote, readout
from pacgui.ui.panels.topic import Topic
from pacgui.words import number

_HINT = "Point at a chart to see a fit, and click to keep it."


def _conditions(scene: Scene, fixed: str) -> str:
    drawn = "" if scene.is_sampled else "the points were drawn i.i.d. and "
    settings = f"m = {len(scene.sample):,} and δ = {number(scene.delta)}"
    return f"holds for {confidence(scene.delta)}, if {drawn}the {fixed}, {settings} were chosen first."


def guarantee(scene: Scene, bound: float, fixed: str, pick: str) -> str:
    """Return a bound on true risk with all of its conditions. `fixed` is what had to be chosen in advance."""
    if scene.is_foreign_to_world:
        return f"{Obstacle.NOT_SAMPLED.value} So the sum says nothing about the true risk of {pick}."
    value = f"{bound:.3f}" + (", which is vacuous" if bound >= 1 else "")
    return f"{pick} has true risk ≤ {value}. Such a bound {_conditions(scene, fixed)}"


def penalty_formula(bound: str) -> Formula:
    return Formula(BOUNDS[bound].latex.replace(r"\varepsilon", r"\text{penalty}", 1), size=1.0)


def _misfits(candidates: CandidateTable) -> list[tuple[Key, Band]]:
    """Return the bands at the ends. The legend names them, since a pick's line may cross either."""
    x, (under, over), colors, bands = candidates.complexity, candidates.misfits(), theme(), []
    if under:
        edge = (x[under - 1] + x[under]) / 2
        bands.append((Key("underfit", colors.muted, "area"), Band("x", -np.inf, edge, colors.muted, opacity=0.14)))
    if over:
        edge = (x[-over - 1] + x[-over]) / 2
        bands.append((Key("overfit", colors.mistake, "area"), Band("x", edge, np.inf, colors.mistake)))
    return bands


class _CandidateChart(PointedChart):
    def __init__(self, description: str, trade_off: "TradeOff") -> None:
        super().__init__(description)
        self._trade_off = trade_off
        described(self, description, "Left and Right go through the fits, and Enter keeps one.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def plot(
        self,
        candidates: CandidateTable,
        curves: Sequence[tuple[Key, Floats]],
        picks: Sequence[Rule],
        bands: Sequence[tuple[Key, Band]] = (),
    ) -> None:
        x = candidates.complexity
        marks: list[Mark] = [*(band for _, band in bands), *picks]
        for key, y in curves:
            marks.append(Curve(x, y, key.color, style=key.style))
            if key.style == SOLID:
                marks.append(Dots(x, y, key.color, 2.8))
        margin, top = max(0.02 * (x[-1] - x[0]), 0.5), max(0.05, *(y.max() for _, y in curves))
        legend = [*(key for key, _ in curves), *(key for key, _ in bands)]
        self.draw(marks, (x[0] - margin, x[-1] + margin), (-0.02 * top, 1.2 * top), legend)
        is_short = len(x) < 10 and np.all(np.diff(x) == 1)
        names = candidates.ticks or ([f"{each:g}" for each in x] if is_short else None)
        self.plotItem.getAxis("left").setWidth(54 * theme().scale)  # so that the two charts line up
        self.plotItem.getAxis("bottom").setTicks([list(zip(x, names, strict=True))] if names else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, current = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())), self._trade_off.current
        if step:
            self._trade_off.step(step)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and current is not None:
            self._trade_off.chosen.emit(current)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if is_tabbed_to(event):
            self._trade_off.step(0)  # which shows where the focus is

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._trade_off.point_at(None)


class TradeOff(QObject):
    """Adds the parts "sum", "risks" and "reading" to a panel. `rule` minimizes the sum, given a `fixed` thing."""

    pointed = Signal()
    chosen = Signal(int)

    def __init__(self, panel: Topic[Any], rule: str, fixed: str) -> None:
        super().__init__(panel)
        self._document = panel.document
        self._parts, self._rule, self._fixed = panel.parts, rule, fixed
        self.candidates: CandidateTable | None = None
        self.pointed_at: int | None = None
        self._kept: int | None = None
        self.sums = _CandidateChart("Empirical risk, penalty and their sum", self)
        self.risks = _CandidateChart("Empirical risk, and risk beyond the sample", self)
        self.conditions, self.reading = footnote(), Note("muted", size=0.92)
        panel.add_part("sum", "Empirical risk plus penalty", self.sums, self.conditions, stretch=1, small=True)
        panel.add_part("risks", "Underfitting and overfitting", self.risks, stretch=1)
        panel.content.addWidget(readout(panel.parts, "reading", "The numbers of one fit", self.reading))
        for chart in (self.sums, self.risks):
            chart.pointed.connect(lambda x: self.point_at(self._nearest(x)))
            chart.clicked.connect(lambda x: self.chosen.emit(self._nearest(x)))
            chart.left.connect(lambda: self.point_at(None))

    @property
    def current(self) -> int | None:
        return self._kept if self.pointed_at is None else self.pointed_at

    def show_candidates(self, candidates: CandidateTable, axis: str, kept: int | None) -> None:
        """Draw the candidates. `kept` is the one that the canvas shows while none is pointed at."""
        colors = theme()
        self.candidates, self._kept, x = candidates, kept, candidates.complexity
        inks = {"ERM": colors.fit, "hold-out": colors.series[2], self._rule: colors.ink}
        names = {"ERM": "fewest mistakes"}  # on the canvas, "ERM fit" is the fit within one class
        picks = [
            Rule("x", x[pick], inks[rule], names.get(rule, rule)) for rule, pick in reversed(candidates.picks.items())
        ]
        empirical = Key("empirical risk", colors.fit, style=DASH_DOT), candidates.empirical
        penalty = Key("penalty", colors.series[1], style=DASHED), candidates.penalty
        total = Key("their sum" + ", a bound on true risk" * candidates.is_bound, colors.series[0])
        sums = [empirical, penalty, (total, candidates.empirical + candidates.penalty)]
        self.sums.plot(candidates, sums, [pick for pick in picks if pick.label != "hold-out"])
        self.sums.set_labels("" if self._parts.shows("risks") else axis, "risk")
        if candidates.is_bound:
            useless = " Here every sum is at least 1, and so says nothing." * bool(sums[-1][1].min() >= 1)
            self.conditions.setText(f"The bound {_conditions(candidates.out_of_sample.scene, self._fixed)}{useless}")
        else:
            self.conditions.setText(f"{Obstacle.NOT_SAMPLED.value} So the sum says nothing about true risk.")
        self.conditions.setHidden(self._parts.shows("detail"))  # which has the same conditions

        risks = [empirical]
        if candidates.validation is not None:
            risks.append((Key("hold-out risk", colors.series[2], style=DOTTED), candidates.validation))
        if candidates.out_of_sample.risks is not None:
            risks.append((Key(candidates.out_of_sample.name, colors.truth), candidates.out_of_sample.risks))
        self.risks.plot(candidates, risks, picks, _misfits(candidates))
        self.risks.set_labels(axis, "risk")
        if self.pointed_at is not None and self.pointed_at >= len(x):
            self.pointed_at = None
        self._show_cursor()

    def point_at(self, index: int | None) -> None:
        if index != self.pointed_at:
            self.pointed_at = index
            self._show_cursor()
            self.pointed.emit()

    def step(self, by: int) -> None:
        if self.candidates is not None:
            self.point_at(0 if self.current is None else (self.current + by) % len(self.candidates.names))

    def _nearest(self, x: float) -> int:
        return 0 if self.candidates is None else int(np.abs(self.candidates.complexity - x).argmin())

    def _show_cursor(self) -> None:
        if (candidates := self.candidates) is not None:
            index = self.current
            cursor = None if index is None or self._document.medium == "page" else candidates.complexity[index]
            for chart in (self.sums, self.risks):
                chart.highlight(cursor)
            self.reading.say(candidates.describe(candidates.picks[self._rule] if index is None else index) + ".", _HINT)
