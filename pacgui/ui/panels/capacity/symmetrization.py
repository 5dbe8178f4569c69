"""Symmetrization: a ghost sample on the canvas, and V against 2R and against McDiarmid's bound over many trials."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from msgspec import Meta
from PySide6.QtGui import QPainter

from pacgui.experiments.frequencies import Frequency, percent
from pacgui.experiments.ghost_sample import MOST_PAIRS, GhostSampleResult, compare_with_ghost
from pacgui.experiments.means import Mean
from pacgui.experiments.symmetrization import Symmetrization, run_symmetrization
from pacgui.geometry.regions import Empty
from pacgui.parallel import Memo
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit import charts
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_symbols
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.capacity.layout import ROOMY, footnote, readout, side_by_side
from pacgui.ui.panels.capacity.swaps import SwapPicture
from pacgui.ui.panels.experiment.base import FIRST_SIZE, Experiment
from pacgui.ui.panels.more_trials import Doublings, MoreTrials
from pacgui.ui.panels.topic import Reports, picker
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import counted, number
from pacgui.work import Stop
from pacgui.worlds.presets import PRESETS

_Trials: TypeAlias = Literal[100, 500, 2000]
_MOST_GHOST_MARKS = 2000
_GHOSTS = 100_000
_STEPS = ("V: sample against true risk", "sample against ghost sample", "2R: from random signs")
_SYMBOLS = "S′ is the ghost sample. R is the Rademacher complexity of the losses, with the absolute value."
_CHAIN = r"\mathbb{E}\,V \le \mathbb{E}\,\underset{h}{\sup}\, |L_{S'}(h) - L_S(h)| \le 2\,\mathbb{E}\,R"
_LOSS_CLASS = r"R = \mathbb{E}_\sigma \,\underset{h}{\sup}\, \Big|\frac{1}{m}\sum_i \sigma_i \,\ell(h, x_i, y_i)\Big|"
_MCDIARMID = r"V \le \mathbb{E}\,V + \sqrt{\frac{\ln(1/\delta)}{2m}}"


class SymmetrizationOptions(OptionRecord, frozen=True):
    trials: _Trials | None = None  # None for as many as the work allows
    more: Doublings = 0
    ghost: Annotated[int, Meta(ge=0, lt=_GHOSTS)] = 0  # which ghost sample the canvas shows
    swapped: Annotated[int, Meta(ge=0, lt=1 << MOST_PAIRS)] = 0  # bit i is set if pair i has changed places


class SymmetrizationResult(NamedTuple):
    trials: Symmetrization
    means: list[Mean]
    exact: list[bool]
    beyond: Frequency


def _find_ghost(scene: Scene, which: int, stop: Stop) -> GhostSampleResult:
    wait_out_drag(stop)
    return compare_with_ghost(scene, which, stop)


def _run(scene: Scene, memo: Memo, count: int, work: int | None, stop: Stop) -> Reports[SymmetrizationResult]:
    wait_out_drag(stop)
    for trials in run_symmetrization(scene, len(scene.sample), count, stop, work=work, memo=memo):
        steps = trials.deviations, trials.ghost_deviations, trials.doubled_draws
        means, exact = [Mean.of(step.values) for step in steps], [step.exact for step in steps]
        yield SymmetrizationResult(trials, means, exact, trials.beyond_margin), trials.progress


class _GhostLayer(Layer):
    depth = 55
    ghost: Sample | None = None

    def legend(self) -> list[Key]:
        return [] if self.ghost is None else [Key("ghost sample", theme().muted, "plus")]

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self.ghost is not None:
            positive = self.ghost.positive[:_MOST_GHOST_MARKS]
            pixels = viewport.marks(self.ghost.points[:_MOST_GHOST_MARKS], positive)
            if viewport.on_line:  # beyond the sample's own marks
                pixels[:, 1] += 1.3 * (pixels[:, 1] - viewport.line_height)
            shown, color, radius = viewport.shows(pixels), tint(theme().muted, 0.65), mark_radius(len(self.ghost))
            paint_symbols(painter, pixels[shown & positive], "plus", color, radius)
            paint_symbols(painter, pixels[shown & ~positive], "minus", color, radius)


class SymmetrizationPanel(Experiment[SymmetrizationResult]):
    name = "symmetrization"
    title = "Symmetrization"
    tooltip = "The ghost sample, which links uniform convergence to Rademacher complexity"
    purpose = (
        "A ghost sample is a second sample from the same world. Comparing the two samples, in place of the sample and "
        "the world, is how Rademacher complexity bounds the gap between true and empirical risk."
    )
    question = "Is a sample further from the true risk, or from a second, “ghost” sample?"
    reads_sample = True
    grace_ms = 0

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(SymmetrizationOptions)
        self.ghosts = _GhostLayer()
        self._compared: GhostSampleResult | None = None
        canvas.add_layer(self.ghosts)
        self._ghost_job = self.job(self._receive_ghost, grace_ms=0)
        self.parts.changed.connect(self._show_ghost)
        self.another = button("Another ghost", "Draw a new ghost sample on the canvas", self._next_ghost)
        counts: dict[object, str] = {
            None: "Automatic",
            **{count: counted(count, "trial") for count in get_args(_Trials)},
        }
        self.trials = self.options.bind("trials", picker("Trials", "More trials narrow the intervals", counts))
        self.trials.activated.connect(lambda: self.options.set(more=0))
        self.more_trials = MoreTrials(self, self.options, "trials", 100, max(get_args(_Trials)))
        self.add_controls(self.another, None, self.trials, small=True)
        self.picture_controls = self.another, self.trials

        self.chart = charts.Chart("V in each trial")
        self.chain, self.spread = Bars("", ROOMY), footnote()
        self.add_part("histogram", "V in each trial", self.chart, stretch=1, small=True)
        self.content.addWidget(readout(self.parts, "means", "The three means", self.chain))
        formulas = Formula(_CHAIN, size=1.0), Formula(_LOSS_CLASS, size=1.0)
        left = readout(self.parts, "formulas", "The inequalities", *formulas, footnote(_SYMBOLS), answers=())
        right = readout(self.parts, "mcdiarmid", "McDiarmid’s inequality", Formula(_MCDIARMID, size=1.0), self.spread)
        self.content.addLayout(side_by_side(left, right))
        self.swaps, self.swaps_note = SwapPicture(), footnote()
        self.swaps.clicked.connect(lambda pair: self.options.set(swapped=self.options.value.swapped ^ 1 << pair))
        self.options.changed.connect(self._show_swaps)
        self.add_part("swaps", "Swapping points with their ghosts", self.swaps, self.swaps_note, stretch=1)
        self.toss = button("Toss the coins", "Swap each pair with probability 1/2", self._toss)
        self.add_controls(self.toss, None, name="toss", title="Swapping at random")
        self.parts.set_aside(("toss",))
        self.parts.changed.connect(self._write_heading)
        self._write_heading()  # the view may have chosen the parts already

    @property
    def _is_mcdiarmid_alone(self) -> bool:
        return self.parts.shows("mcdiarmid") and not self.parts.shows("headline")

    def _write_heading(self) -> None:
        self.heading.setText(self.parts["mcdiarmid"].title if self._is_mcdiarmid_alone else self.title)

    def with_a_world(self, scene: Scene) -> Scene:
        preset = PRESETS["two-bells" if scene.hypothesis_class.on_line else "noisy-circle"]
        return scene.with_world(preset.world).drawn(FIRST_SIZE)

    def investigate(self, scene: Scene) -> None:
        problem = scene.visible_world, scene.hypothesis_class, scene.seed
        memo, plan = self.more_trials.memo_for(problem, len(scene.sample)), self.more_trials.plan
        self.ask(partial(_run, scene, memo, *plan), problem, len(scene.sample), scene.delta, plan)
        self._ask_for_ghost(scene)

    def _ask_for_ghost(self, scene: Scene) -> None:
        which = self.options.value.ghost
        key = scene.visible_world, scene.hypothesis_class, scene.seed, scene.sample, which
        self._ghost_job.submit(partial(_find_ghost, scene, which), key)

    def present(self, result: SymmetrizationResult) -> None:
        if self._compared is None and (scene := self.document.scene).visible_world and scene.sample:
            self._ask_for_ghost(scene)  # a long wait for the first trial clears the canvas
        trials, (true, ghost, _) = result.trials, result.means
        least = ["" if is_exact else "at least " for is_exact in result.exact]
        self.headline.setText(
            f"The largest gap averages {least[0]}{true.value:.3f} against the true risk, and {least[1]}"
            f"{ghost.value:.3f} against a second, “ghost” sample."
        )
        self.detail.setText(
            "V is the largest gap between true and empirical risk in the class. On average, a ghost sample in place of "
            "the true risk can only widen it, and random signs widen it again."
            + ("" if result.exact[0] else " For this class V is found by a search, which can fall short.")
        )
        self.chain.title = (
            f"Largest gap: the mean over {counted(len(trials), 'sample')} of {counted(trials.m, 'point')}"
        )
        bars = [
            Bar(name, mean.value, color, mean.interval, f"{'≈' if is_exact else '≳'} {mean.value:.3f}")
            for name, mean, is_exact, color in zip(
                _STEPS, result.means, result.exact, ("truth", "muted", "fit"), strict=True
            )
        ]
        self.chain.set_bars(bars, 1.15 * max(1e-9, *(mean.value for mean in result.means)))
        self.spread.setText(
            f"With m = {trials.m:,} and δ = {number(trials.delta)}, V exceeds its mean by more than "
            f"{trials.mcdiarmid_margin:.3f} in at most {percent(trials.delta)} of samples. The V that was found did "
            f"so in {result.beyond.hits:,} of {counted(len(trials), 'trial')}."
        )
        self._plot(result)
        self.more_trials.offer_after(len(trials), trials.progress == 1)

    def _plot(self, result: SymmetrizationResult) -> None:
        colors, trials, (true, ghost, doubled) = theme(), result.trials, result.means
        lines = [(Key("mean of V", colors.ink), true.value)]
        if not self._is_mcdiarmid_alone:  # which needs no ghost
            lines.append((Key("mean against a ghost sample", colors.muted, style=charts.DASHED), ghost.value))
        if self.parts.shows("means") or self.parts.shows("formulas"):  # which say what 2R is
            lines.append((Key("mean of 2R", colors.fit, style=charts.DASH_DOT), doubled.value))
        if self.parts.shows("mcdiarmid"):
            lines.append(
                (Key("McDiarmid’s bound", colors.mistake, style=charts.DOTTED), true.value + trials.mcdiarmid_margin)
            )
        values = trials.deviations.values
        end = 1.12 * max(1e-3, values.max(), *(value for _, value in lines))
        heights, edges = np.histogram(values, 40, (0, end))
        marks: list[charts.Mark] = [charts.Histogram(edges, heights, colors.truth, 0.6)]
        marks += [charts.Rule("x", value, key.color, style=key.style) for key, value in lines]
        found = "" if result.exact[0] else " found"
        self.chart.set_labels(f"V, the largest gap{found} on {counted(trials.m, 'point')}", "trials")
        self.chart.draw(marks, (0, end), (0, 1.1 * heights.max()), [key for key, _ in lines])

    def clear_canvas(self) -> None:
        self._ghost_job.cancel()
        self.ghosts.ghost = self._compared = self.swaps.pairs = None
        self.canvas.redraw()
        super().clear_canvas()

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        trials = self.result.trials
        steps = {"v": trials.deviations, "ghost_deviation": trials.ghost_deviations, "two_r": trials.doubled_draws}
        header = [name if step.exact else f"{name}_at_least" for name, step in steps.items()]
        return [header, *zip(*(step.values.tolist() for step in steps.values()), strict=True)]

    def _receive_ghost(self, found: GhostSampleResult) -> None:
        self._compared = found
        self._show_ghost()
        self._show_swaps()

    def _show_swaps(self) -> None:
        if (found := self._compared) is not None:
            self.swaps.pairs = found.swapped(self.options.value.swapped)
            self.swaps.update()
            some = f" These are the first {MOST_PAIRS} pairs." * (len(found.ghost) > MOST_PAIRS)
            self.swaps_note.setText(
                f"1 is a mistake of the hypothesis with the largest gap. A dashed point began as a ghost.{some}"
            )

    def _show_ghost(self) -> None:
        if (found := self._compared) is None or self.document.scene.visible_world is None:
            return
        self.ghosts.ghost = found.ghost
        self.canvas.redraw()
        name = "Largest gap found" + " (all −)" * isinstance(found.hypothesis, Empty)
        caption = "{}: risk {} on the sample, {} on the ghost".format(name, *map(number, found.risks))
        is_hidden = self.hides_answers
        self.show_instead([] if is_hidden else [Shape(found.hypothesis, "ink", name)], caption=caption)

    def _toss(self) -> None:
        self.options.set(swapped=random.getrandbits(MOST_PAIRS))

    def _next_ghost(self) -> None:
        self.options.set(ghost=(self.options.value.ghost + 1) % _GHOSTS, swapped=0)
