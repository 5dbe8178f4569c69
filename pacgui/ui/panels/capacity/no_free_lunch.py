"""No free lunch: over all targets every learner does alike, and each has a target that defeats it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QCheckBox

from pacgui.classes import hypothesis_class
from pacgui.experiments.frequencies import Frequency
from pacgui.experiments.learner_comparison import NoFreeLunchResult, compare_learners
from pacgui.experiments.no_free_lunch import (
    FAILING_MEAN,
    LEARNERS,
    MAX_M,
    NoFreeLunchTrials,
    average_risk,
    circle_points,
    hypothesis_of,
    scene_trial,
    world_of,
)
from pacgui.geometry.points import UNIT_BOX
from pacgui.geometry.regions import Hypothesis
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import Chart
from pacgui.ui.kit.drawing import Viewport, paint_marks, paint_symbols
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import shrunk, theme, tint
from pacgui.ui.kit.widgets import Text, button, described
from pacgui.ui.panels.capacity.layout import ROOMY, footnote, readout, side_by_side
from pacgui.ui.panels.topic import Reports, Topic, picker
from pacgui.ui.state.document import Document
from pacgui.words import counted
from pacgui.work import Stop

_TRIALS = 4000
_FORMULA = r"\text{risk, averaged over all targets} = \frac{1}{2}\left(1 - \frac{1}{2m}\right)^m \ge \frac{1}{4}"


class NoFreeLunchOptions(OptionRecord, frozen=True):
    learner: Literal["nearest", "contrary", "majority", "negative", "positive", "coin"] = "nearest"
    m: Annotated[int, Meta(ge=2, le=MAX_M)] = 10
    hard_target: bool = False
    trial: Annotated[int, Meta(ge=0, le=_TRIALS)] = 0  # 0 for the canvas's, if it has one, or else the first


class _Findings(NamedTuple):
    comparison: NoFreeLunchResult
    own: NoFreeLunchTrials | None  # the canvas's target and sample, as one trial
    hypothesis: Hypothesis | None  # the learner's answers in that trial


def _run(learner: str, m: int, is_rigged: bool, scene: Scene, stop: Stop) -> Reports[_Findings]:
    comparison, own = compare_learners(learner, m, is_rigged, _TRIALS, scene.seed, stop), scene_trial(learner, m, scene)
    yield _Findings(comparison, own, None if own is None else hypothesis_of(own.answers[0])), 1.0


class _RingPart(Part):
    def page_height(self, width: int) -> int:
        return round(1.1 * width)


class _Ring(Layer):
    """One trial: the target on the outer ring, and the learner's answers on the inner one."""

    shown: tuple[NoFreeLunchTrials, int] | None = None
    hides_guesses = False

    def legend(self) -> list[Key]:
        wrong = [] if self.hides_guesses else [Key("wrong guess", theme().mistake, "ring")]
        return [Key("in the sample", theme().selection, "dot"), *wrong]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self.shown is None:
            return
        colors, (runs, trial) = theme(), self.shown
        target, seen, answer = runs.targets[trial], runs.seen[trial], runs.answers[trial]
        viewport, points = Viewport.fitted(UNIT_BOX.grown(0.02), viewport.rect), circle_points(len(target) // 2)
        outer, inner = viewport.to_pixels(points), viewport.to_pixels(0.5 + 0.74 * (points - 0.5))
        side = min(viewport.rect.width(), viewport.rect.height())
        radius = max(round(min(side / 48, 0.58 * side / len(target)), 1), 1.5)
        painter.setPen(colors.pen(colors.faint, 1))
        painter.drawLines([QLineF(*spoke) for spoke in np.hstack([outer, inner]).tolist()])
        paint_symbols(painter, np.vstack([outer[seen], inner[seen]]), "dot", tint(colors.selection, 0.8), 1.7 * radius)
        paint_marks(painter, outer, target > 0, radius)
        known = seen if self.hides_guesses else np.ones_like(seen)
        paint_marks(painter, inner[known], answer[known] > 0, radius)
        paint_symbols(painter, inner[known & (answer != target)], "ring", QColor(colors.mistake), 1.7 * radius)
        painter.setPen(QColor(colors.muted))
        risk = "?" if self.hides_guesses else f"{np.sum(answer != target)}/{len(target)}"
        words = f"outside: the target\ninside: the learner\ntrue risk {risk}"
        painter.setFont(shrunk(painter.font(), "outside: the target", 0.48 * side))  # within the inner ring
        painter.drawText(QRectF(viewport.rect), Qt.AlignmentFlag.AlignCenter, words)


class NoFreeLunchPanel(Topic[_Findings]):
    name = "no-free-lunch"
    title = "No free lunch"
    tooltip = "No learner does well on every target"
    question = "Which way of guessing the unseen labels does best, over all targets?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(NoFreeLunchOptions)
        self.options.changed.connect(self.restyle)
        titles: dict[object, str] = {name: learner.title for name, learner in LEARNERS.items()}
        self.learners = picker("Learner", "What the learner does on points that it has not seen", titles)
        self.m = NumberBox("Draws", "m draws from 2m points", 2, 10, MAX_M, step=1, prefix="m = ", live=True)
        tooltip = "In place of a random target in each trial, search for one on which this learner fails"
        self.rigged = described(QCheckBox("Find a target that defeats it"), "Find a target that defeats it", tooltip)
        self.options.bind("learner", self.learners)
        self.options.bind("m", self.m)
        self.options.bind("hard_target", self.rigged)
        self.add_controls(self.learners, self.rigged, None, small=True)
        self.next = button("Next trial", "Show another of the trials", self._next_trial)
        tooltip = "Replace the scene with this target’s world and m new draws from it. Undo brings yours back."
        self.adopt = button("Put this target on the canvas", tooltip, self._adopt)
        self.add_controls(self.m, self.next, self.adopt, None, name="settings", title="Settings")

        self.ring, self._ring, self.ring_title = Chart("One trial"), _Ring(), Text(bold=True)
        self.ring.add_layer(self._ring)
        for side in ("left", "bottom"):
            self.ring.plotItem.hideAxis(side)
        self.risks, self.basis, self.moral = Bars("", ROOMY, clickable=True), footnote(), Text()
        self.risks.clicked.connect(lambda index: self.options.set(learner=list(LEARNERS)[index]))
        ring = self.parts.add("trial", "One trial", self.ring_title, self.ring, answers=(), kind=_RingPart)
        ring.column.setStretchFactor(self.ring, 1)
        risks = readout(self.parts, "risks", "Each learner’s mean risk", self.risks, self.basis, small=True)
        self.content.addLayout(pictures := side_by_side(ring, risks), 1)
        self.parts.changed.connect(lambda: self.content.setStretchFactor(pictures, int(not pictures.isEmpty())))
        self.content.addWidget(readout(self.parts, "reason", "The reason", self.moral, Formula(_FORMULA, size=1.0)))

    def refresh(self) -> None:
        scene, options = self.document.scene, self.options.value
        wanted = options.learner, options.m, options.hard_target
        self.ask(partial(_run, *wanted, scene), wanted, scene.seed, scene.world, scene.is_sampled and scene.sample)

    def present(self, result: _Findings) -> None:
        self._show_means(result.comparison)
        runs, trial = self._ring.shown = self._shown_trial(result)
        self._ring.hides_guesses = is_hidden = self.hides_answers
        self.ring.redraw()
        learner, is_own = LEARNERS[result.comparison.learner].title, runs is result.own
        if is_own:
            self.ring_title.setText(f"{learner}, on the canvas’s sample")
        else:  # the number matters only beside the button that changes it
            which = f"in trial {trial + 1:,}" if self.parts.shows("settings") else "on one target and sample"
            self.ring_title.setText(f"{learner}, {which}" + " (not on the canvas)" * bool(result.own))
        is_offered = is_own and not is_hidden
        self.show_instead([Shape(result.hypothesis, "fit", learner)] if result.hypothesis and is_offered else [])

    def _shown_trial(self, result: _Findings) -> tuple[NoFreeLunchTrials, int]:
        trial = self.options.value.trial
        own, runs = result.own, result.comparison.runs
        if (
            trial == 0
            and own is not None
            and (not result.comparison.is_rigged or (own.targets == runs.targets[0]).all())
        ):
            return own, 0
        return runs, max(trial - 1, 0)

    def _show_means(self, result: NoFreeLunchResult) -> None:
        m, runs, average = result.m, result.runs, average_risk(result.m)
        self.detail.setText("Each learner keeps the labels that it saw, and guesses the rest in its own way.")
        if result.is_rigged:
            self.headline.setText(f"This target defeats the learner: its true risk averages {runs.mean:.3f}.")
            self.moral.setText(
                "The theorem gives every learner a target with a mean risk of at least 1/4, and a risk of at least 1/8 "
                f"in at least 1/7 of the trials. Here the risk was at least 1/8 in {Frequency.of(runs.failed)} of them."
            )
        else:
            self.headline.setText(f"Over all targets, these learners have the same mean true risk: {average:.3f}.")
            self.moral.setText(
                f"With m = {m}, a point goes unseen with probability {2 * average:.3f}, and then any guess is wrong "
                "for half of the targets. To learn from so few points, some targets must be ruled out, or be unlikely."
            )
        self.basis.setText(
            f"In each of {_TRIALS:,} trials, a learner sees {counted(m, 'draw')} from {2 * m} equally likely points. "
            f"The dashed line is {'1/4' if result.is_rigged else 'the exact mean'}."
        )
        self.risks.title = f"Mean true risk on {'one hard target' if result.is_rigged else 'random targets'}"
        bars = []
        for name, mean in result.means.items():
            is_chosen = name == result.learner
            color = "truth" if is_chosen else "muted"
            bars.append(Bar(LEARNERS[name].title, mean.value, color, mean.interval, is_bold=is_chosen))
        self.risks.set_bars(bars, 0.65, FAILING_MEAN if result.is_rigged else average)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        result = self.result.comparison
        targets = f"against {result.learner}" if result.is_rigged else "random"
        rows = [
            (name, result.m, targets, _TRIALS, *mean, average_risk(result.m)) for name, mean in result.means.items()
        ]
        return [("learner", "m", "targets", "trials", "mean_risk", "low", "high", "mean_over_all_targets"), *rows]

    def _next_trial(self) -> None:
        if self.result is not None:
            runs, trial = self._shown_trial(self.result)
            self.options.set(trial=1 if runs is self.result.own else (trial + 1) % _TRIALS + 1)

    def _adopt(self) -> None:
        if self.result is not None:
            (runs, trial), old = self._shown_trial(self.result), self.document.scene
            convex, world = hypothesis_class("convex"), world_of(runs.targets[trial])
            scene = Scene(hypothesis_class=convex, epsilon=old.epsilon, delta=old.delta, world=world)
            self.set_up("Set up no free lunch", scene.drawn(self.result.comparison.m, old.seed))
            self.options.set(trial=0)
