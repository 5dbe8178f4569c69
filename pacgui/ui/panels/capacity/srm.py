"""Structural risk minimization, beside ERM and hold-out validation."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker

from pacgui.experiments.candidates import CandidateTable, srm_table
from pacgui.scene import Scene
from pacgui.theory.bounds.catalog import srm_weight
from pacgui.theory.model_selection import FAMILIES, Family, Selection, SelectionRule, select
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.charts import Chart, Curve, Dots, Histogram, Mark, Rule
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button, row
from pacgui.ui.panels.capacity.captions import explained
from pacgui.ui.panels.capacity.layout import footnote, readout
from pacgui.ui.panels.capacity.trade_off import TradeOff, guarantee, penalty_formula
from pacgui.ui.panels.topic import Reports, Topic, picker
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.view import ALL_ANSWERS
from pacgui.words import number
from pacgui.work import FRAME_WORK, Stop

_PURPOSE = "Structural risk minimization (SRM) adds to each class’s empirical risk a penalty for its richness."
_RULES: dict[SelectionRule, str] = {
    "ERM": "The fewest mistakes on the sample, whatever the class",
    "SRM": "The least sum of empirical risk and penalty",
    "hold-out": "The class whose fit to three quarters of the points does best on the rest, fitted again to all",
}
_PENALTY = "The classes are numbered k = 1, 2, … from simple to rich. Class k gets the share 6/(π²k²) of δ."


class SrmOptions(OptionRecord, frozen=True):
    family: Literal["intervals", "polynomial-1d", "shapes", "polynomial"] | None = None  # None for the first that suits


class SrmResult(NamedTuple):
    scene: Scene
    selection: Selection
    candidates: CandidateTable


def _choose(family: Family, scene: Scene, stop: Stop) -> Reports[SrmResult]:
    if not family.on_line:
        wait_out_drag(stop)
    for budget in (FRAME_WORK, 30 * FRAME_WORK):
        selection = select(family, scene.sample, scene.delta, scene.seed, budget=budget, stop=stop)
        yield SrmResult(scene, selection, srm_table(scene, selection, stop)), 0.2
        if selection.exact:
            return


class SrmPanel(Topic[SrmResult]):
    name = "srm"
    title = "SRM"
    tooltip = "Structural risk minimization: choosing among nested classes"
    question = "Which class will do best on new points?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(SrmOptions)
        titles: dict[object, str] = {name: family.title for name, family in FAMILIES.items()}
        self.families = picker("Family", "The classes to choose from", titles, self._change_family)
        self.example = self.example_button("Open an example", "three-intervals")
        self.add_controls(self.families, None, self.example, small=True)
        self.picture_controls = (self.families,)
        self.trade_off = TradeOff(self, "SRM", "family")
        self.trade_off.pointed.connect(self._sketch)
        self.trade_off.chosen.connect(self._keep)
        self.picks = {rule: button(rule, tooltip, partial(self._keep_pick, rule)) for rule, tooltip in _RULES.items()}
        self.add_part("picks", "Each rule’s pick", row(*self.picks.values(), None), controls=True, answers=ALL_ANSWERS)
        penalty = readout(self.parts, "penalty", "The penalty", penalty_formula("srm"), footnote(_PENALTY), answers=())
        self.content.addWidget(penalty)
        self.shares = Chart("Each class’s share of δ", "class k", "share of δ")
        self.add_part("shares", "Each class’s share of δ", self.shares, stretch=1, answers=())
        self.parts.set_aside(("shares",))

    @property
    def family_name(self) -> str:
        """The chosen family, if it reads the points as the scene's class does, or else the first that does."""
        on_line = self.document.scene.hypothesis_class.on_line
        suited = [name for name, family in FAMILIES.items() if family.on_line == on_line]
        return next((name for name in suited if name == self.options.value.family), suited[0])

    def refresh(self) -> None:
        scene, family = self.document.scene, FAMILIES[self.family_name]
        with QSignalBlocker(self.families):
            self.families.setCurrentIndex(self.families.findData(self.family_name))
        if len(scene.sample) < 2:
            self.explain("Choosing a class needs at least 2 points.", _PURPOSE)
            return
        key = family, scene.sample, scene.delta, scene.seed, scene.test
        self.ask(partial(_choose, family, scene), *key, scene.world, scene.is_sampled, scene.is_foreign_to_world)
        if not self.is_running:  # the class on the canvas may have changed
            self.restyle()

    def present(self, result: SrmResult) -> None:
        selection, candidates = result.selection, result.candidates
        picks, family, risks = selection.picks, selection.family, candidates.out_of_sample.risks
        best, greedy = (candidates.names[picks[rule]] for rule in ("SRM", "ERM"))
        comparison = f"with no penalty, the pick would be {'the same' if best == greedy else greedy}"
        self.headline.setText(f"Structural risk minimization picks {best}; {comparison}.")
        notes = [guarantee(result.scene, selection.candidates[picks["SRM"]].bound, "family", "SRM’s pick")]
        unproven = [
            name for name, each in zip(candidates.names, selection.candidates, strict=True) if not each.fit.exact
        ]
        if unproven:
            notes.append(f"Better fits may exist for {', '.join(unproven)}.")
        self.detail.setText(" ".join(notes))
        axis = {None: "class, in order of VC dimension", "k": "number of intervals, k"}.get(family.option, "degree")
        if self.hides_answers:
            self.trade_off.point_at(None)
        self.trade_off.show_candidates(candidates, axis, self._kept(result))
        for rule, control in self.picks.items():
            outcome = "" if risks is None else f"\n{candidates.out_of_sample.name} {number(risks[picks[rule]])}"
            control.setText(f"{rule}: {candidates.names[picks[rule]]}{outcome}")
        if self.parts.shows("shares"):
            self._draw_shares(len(family.classes))
        self._sketch()

    def _draw_shares(self, count: int) -> None:
        colors, ranks = theme(), np.arange(1, count + 1)
        shares = [srm_weight(rank) for rank in ranks.tolist()]
        marks: list[Mark] = [
            Histogram(np.arange(count + 1) + 0.5, shares, colors.accent, least_height=0),  # to be seen shrinking
            Rule("y", 1, colors.muted, "all of δ"),
            Curve(ranks, np.cumsum(shares), colors.ink),
            Dots(ranks, np.cumsum(shares), colors.ink),
        ]
        legend = [Key("share of class k", colors.accent, "area"), Key("total up to k", colors.ink, "dot")]
        self.shares.draw(marks, (0.3, count + 0.7), (0, 1.1), legend)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        exact = [each.fit.exact for each in self.result.selection.candidates]
        columns = {"class": self.result.candidates.names, **self.result.candidates.columns(), "exact_fit": exact}
        return [tuple(columns), *zip(*columns.values(), strict=True)]

    def _kept(self, result: SrmResult) -> int | None:
        classes, current = result.selection.family.classes, self.document.scene.hypothesis_class
        return classes.index(current) if current in classes else None

    def _change_family(self) -> None:
        family = FAMILIES[name := self.families.currentData()]
        self.options.set(family=name)
        if family.on_line != self.document.scene.hypothesis_class.on_line:
            self.document.edit("Change class", self.document.scene.with_class(family.classes[0]))
        self.schedule_refresh()

    def _sketch(self) -> None:
        index, shown = self.trade_off.pointed_at, self.result
        is_current = shown is not None and shown.candidates is self.trade_off.candidates
        if shown is None or not is_current or not self.is_active or self.hides_answers:
            self.clear_canvas()
        elif index is None or index == self._kept(shown):
            # The canvas stays about the scene's class, which the user chooses by clicking here.
            pick = shown.selection.picks["SRM"]
            beside = Shape(shown.selection.candidates[pick].fit.hypothesis, "ink", "SRM’s pick", 0)
            self.show_instead([])
            self.canvas.sketch(self, [] if pick == self._kept(shown) else [explained(beside, shown.scene.sample)])
        else:
            fit = shown.selection.candidates[index].fit
            self.show_instead([Shape(fit.hypothesis, "fit", f"Fit of {shown.candidates.names[index]}")])

    def _keep(self, index: int) -> None:
        if self.result is not None and self.result.candidates is self.trade_off.candidates:
            H = self.result.selection.family.classes[index]
            self.document.edit("Change class", self.document.scene.with_class(H))
            self._sketch()

    def _keep_pick(self, rule: SelectionRule) -> None:
        if self.result is not None:
            self._keep(self.result.selection.picks[rule])
