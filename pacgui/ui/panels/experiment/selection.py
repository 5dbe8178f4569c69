"""Hoeffding's inequality holds for a hypothesis fixed beforehand, and not for one that the sample selects."""

from collections.abc import Sequence
from functools import partial

import msgspec
import numpy as np

from pacgui.experiments.frequencies import Frequency, percent
from pacgui.experiments.selection_bias import SelectionBias, fixed_or_selected
from pacgui.experiments.trials import Trials, world_of
from pacgui.geometry.points import Floats
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import DASH_DOT, DASHED, DOTTED, Chart, Curve, Mark, Ribbon, Rule
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.experiment.base import Experiment, learning_problem, prepare
from pacgui.ui.panels.experiment.readouts import INTERVALS, Caveat, ChartPart, decimal, limit_bar, observed_bar
from pacgui.ui.panels.experiment.settings import MOST_TRIALS, Size, TrialCount, TrialCounter, TrialSize
from pacgui.ui.panels.more_trials import Doublings
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.document import Document
from pacgui.words import all_digits
from pacgui.work import Stop
from pacgui.worlds.risk import round_risk

_STEPS = 80


class SelectionOptions(OptionRecord, frozen=True):
    m: Size | None = None  # None for the size of the sample on the canvas
    count: TrialCount | None = None  # None for as many as the work allows
    more: Doublings = 0


def _run(
    scene: Scene, m: int, count: int, work: int | None, earlier: Trials | None, stop: Stop
) -> Reports[SelectionBias]:
    prepare(stop)
    for found in fixed_or_selected(scene, m, count, stop, work=work, earlier=earlier, preview=True):
        yield found, found.run.progress


def _series(scene: Scene, m: int) -> object:
    return learning_problem(scene), scene.guess, m


class SelectionPanel(Experiment[SelectionBias]):
    name = "fixed-or-selected"
    title = "Fixed or selected"
    tooltip = "Why Hoeffding’s bound does not cover the hypothesis that ERM picks"
    question = "Hoeffding’s bound holds for a fixed hypothesis. Does it hold for the one that ERM selects?"
    purpose = "With a world, pacgui shows why a bound for one hypothesis is not enough for the one that ERM selects."
    grace_ms = 0

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(SelectionOptions)
        self.trial_size = TrialSize(document, options)
        self.counter = TrialCounter(self, options, "Trials", 2000, MOST_TRIALS)
        self.count = self.counter.box
        tooltip = "Make every label a coin flip, and draw a new sample. Every hypothesis then has true risk 0.5."
        self.coins = button("Coin-flip labels", tooltip, partial(self.draw, self._with_coin_flips))
        self.add_controls(self.coins, None, name="coin-flips", title="Coin-flip labels", small=True)
        self.add_controls(self.epsilon, self.trial_size, self.counter, None, title="ε and the trials")
        self.chart = Chart("How often the gap is large", log="y")
        self.shares = Bars("")
        self.add_part("tails", "How often the gap is large", self.chart, stretch=1, small=True, kind=ChartPart)
        self.add_part("chances", "Chances at ε", self.shares)
        self._caveats = (
            Caveat(self.parts, "tails", text="Shaded bands are 95% confidence intervals."),
            Caveat(self.parts, "chances", text=INTERVALS),
        )

    def investigate(self, scene: Scene) -> None:
        m, old = self.trial_size.value, self.result
        plan = self.counter.more.plan_for(_series(scene, m))
        earlier = old.run if old and _series(old.run.scene, old.run.m) == _series(scene, m) else None
        self.coins.setEnabled(world_of(scene).noise < 0.5)
        self.ask(partial(_run, scene, m, *plan, earlier), _series(scene, m), plan)
        self.redraw_for(scene.epsilon)

    def present(self, result: SelectionBias) -> None:
        epsilon, is_guess = self.document.scene.epsilon, result.run.scene.guess is not None
        fixed, selected = (Frequency.of(distances >= epsilon) for distances in result.distances)
        (exact,), (hoeffding,), (chebyshev,) = result.tails(np.array([epsilon])).values()
        if selected.low > hoeffding:
            self.headline.setText("The hypothesis that ERM selects breaks Hoeffding’s bound; a fixed one cannot.")
        else:
            self.headline.setText(
                "Hoeffding’s bound is proven for a fixed hypothesis, not for the one that ERM selects."
            )
        is_sketched = result.has_boundary and not is_guess
        which = (
            "your guess" if is_guess else "dashed on the canvas" if is_sketched else "the same label almost everywhere"
        )
        self.detail.setText(
            f"The fixed hypothesis is {which}, and has true risk {decimal(result.risk)}. ERM selects whatever looks "
            "best on the sample, which favors lucky hypotheses. So a bound for ERM must cover the whole class at once."
        )
        self.shares.title = f"How often |gap| ≥ ε = {all_digits(epsilon)}, with m = {result.run.m:,}"
        self.shares.set_bars(
            [
                observed_bar("selected by ERM, in trials", selected),
                observed_bar("fixed, in trials", fixed, "accent"),
                Bar("fixed, exact binomial tail", exact, "accent", text=percent(exact)),
                limit_bar("Hoeffding: 2 exp(−2mε²)", hoeffding),
                limit_bar("Chebyshev: 1/(4mε²)", chebyshev),
            ],
            1.0,
        )
        self._draw(result, epsilon)
        run = result.run
        self.counter.show_run(len(run), int(run.work.sum()), run.progress == 1, len(run) < self.counter.plan[0])
        self.canvas.sketch(
            self, [Shape(result.fixed, "accent", "fixed hypothesis", 0.04, DASHED)] if is_sketched else []
        )

    def table(self) -> Sequence[Sequence[object]] | None:
        if (found := self.result) is None:
            return None
        steps = self._steps(found, self.document.scene.epsilon)
        shares = [[Frequency.of(distances >= t) for t in steps] for distances in found.distances]
        observed = ([cell for s in pair for cell in (s.value, s.low, s.high)] for pair in zip(*shares, strict=True))
        tails = found.tails(steps)
        header = [who + part for who in ("fixed", "selected") for part in ("", "_low", "_high")]
        rows = zip(steps.tolist(), observed, *tails.values(), strict=True)
        return [("t", *header, *tails), *((t, *cells, *rest) for t, cells, *rest in rows)]

    def _steps(self, found: SelectionBias, epsilon: float) -> Floats:
        axis_end = min(1.0, 1.1 * max(epsilon, 2 / found.run.m**0.5, *(each.max() for each in found.distances)))
        return round_risk(np.linspace(0, axis_end, _STEPS + 1)[1:])

    def _draw(self, found: SelectionBias, epsilon: float) -> None:
        colors, steps = theme(), self._steps(found, epsilon)
        floor, tails = 0.5 / max(len(found.run) / (found.run.progress or 1), 50), found.tails(steps)
        marks: list[Mark] = [Rule("x", epsilon, colors.ink, f"ε = {all_digits(epsilon)}")]
        legend = []
        for name, distances, color in zip(
            ("fixed", "selected by ERM"), found.distances, (colors.accent, colors.mistake), strict=True
        ):
            shares = [Frequency.of(distances >= t) for t in steps]
            low, high, value = np.maximum([(s.low, s.high, s.value) for s in shares], floor / 10).T
            seen = slice(np.count_nonzero(value > floor / 10) + 1)  # beyond, the intervals are one flat block
            marks += [Ribbon(steps[seen], low[seen], high[seen], color), Curve(steps, value, color, 2.2)]
            legend.append(Key(name, color))
        for name, label, color, style in (
            ("binomial", "fixed, exact", colors.ink, DOTTED),
            ("hoeffding", "Hoeffding’s bound", colors.series[2], DASHED),
            ("chebyshev", "Chebyshev’s bound", colors.series[3], DASH_DOT),
        ):
            marks.append(Curve(steps, tails[name], color, 1.5, style))
            legend.append(Key(label, color, style=style))
        self.chart.set_labels(f"size of the gap t, with m = {found.run.m:,}", "P(|gap| ≥ t)")
        self.chart.draw(marks, (0, steps[-1]), (floor, 2.2), legend)

    def _with_coin_flips(self, scene: Scene) -> Scene:
        return scene.with_world(msgspec.structs.replace(world_of(scene), noise=0.5)).drawn(self.trial_size.value)
