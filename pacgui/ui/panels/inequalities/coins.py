"""The luckiest of many coins reaches the limit for one coin, but seldom the one that the union bound gives."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtWidgets import QCheckBox

from pacgui.experiments.coins import MAX_COINS, Chances, Coins, flip_coins
from pacgui.experiments.frequencies import percent
from pacgui.theory.hoeffding import MAX_FLIPS
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.charts import DASHED, Chart, Curve, Dots, Mark, Rule
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.number_slider import NumberSlider
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import described
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.experiment.readouts import ChartPart
from pacgui.ui.panels.experiment.settings import Seed, next_seed_button
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted, number, unbroken
from pacgui.work import Stop

_STOPS = [*range(1, 20), *range(20, 100, 5), *range(100, 300, 20), *range(300, MAX_COINS + 1, 50)]
_COUNT_RANGE = (0.85, 1.25 * MAX_COINS)
# These are gaps. Hoeffding’s bound and the union bound, from which they come, are chances.
_ONE, _ALL = "limit for one coin", "limit for all coins"


class CoinsOptions(OptionRecord, frozen=True):
    coins: Annotated[int, Meta(ge=1, le=MAX_COINS)] = MAX_COINS
    union: bool = False
    m: Annotated[int, Meta(ge=1, le=MAX_FLIPS)] = 100
    seed: Seed = 1


class _Flips(NamedTuple):
    coins: Coins  # all that the slider can ask for
    chances: Chances


def _run(m: int, delta: float, seed: int, _stop: Stop) -> Reports[_Flips]:
    coins = flip_coins(MAX_COINS, m, delta, seed)
    yield _Flips(coins, coins.chances), 1.0


class CoinsPanel(Topic[_Flips]):
    name = "coins"
    title = "Many coins"
    tooltip = "The luckiest of many coins, and the union bound"
    question = "One fair coin seldom has a large gap. What about the luckiest of many?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(CoinsOptions)
        options.changed.connect(self.restyle)
        box = NumberBox("Coins", "The number of coins, N", 1, 1, MAX_COINS, step=1, digits=5)
        self.number = NumberSlider("Coins", options.bind("coins", box), _STOPS)
        self.add_controls(self.number, name="count", title="Slider for the coins", small=True)
        label, tooltip = "Pay the union bound", "Give each of the N coins only δ/N of the chance of failure"
        self.union = options.bind("union", described(QCheckBox(label), label, tooltip))
        self.again = next_seed_button("Flip again", "Flip all the coins anew", options)
        self.parts.controls["again"] = self.again
        self.add_controls(self.union, None, self.again, small=True)
        flips = NumberBox("Flips", "How often each coin is flipped", 1, 100, MAX_FLIPS, prefix="m = ")
        self.add_controls(Dial(document, "delta"), options.bind("m", flips), None, name="settings", title="δ and m")
        self.gaps, self.chances = Chart("The gap of each coin", log="x"), Chart("The chance of failure", log="x")
        gaps = self.add_part("gaps", "The gap of each coin", self.gaps, stretch=1, small=True, kind=ChartPart)
        chances = self.add_part("chances", "The chance of failure", self.chances, stretch=1, kind=ChartPart)
        gaps.companions, chances.companions = ("count", "controls"), ("count",)

    def refresh(self) -> None:
        key = self.options.value.m, self.document.scene.delta, self.options.value.seed
        self.ask(partial(_run, *key), *key)

    def present(self, result: _Flips) -> None:
        count, pays = self.options.value.coins, self.options.value.union
        coins = result.coins.first(count)
        gap, limit = coins.gaps[coins.luckiest], coins.bounds[-1 if pays else 0]
        who = "The coin" if count == 1 else f"The luckiest of {count:,} coins"
        which = _ALL if pays else _ONE
        verdict = "reaches" if gap >= limit else "is under"
        claim = f"{who} has a gap of {number(gap)}, which {verdict} the {which}, {number(limit)}."
        alone, together = (percent(each[count - 1]) for each in result.chances)
        odds = f"{who} reaches the {_ONE} in {alone} of samples, and the {_ALL} in {together}."
        self.headline.setText(odds if self.parts.chosen == "chances" else claim)
        self.detail.setText(
            unbroken(
                "A fair coin is like a hypothesis with true risk 0.5, and ERM picks the luckiest. For N coins, "
                f"the union bound gives the limit √(ln(N/δ)/(2m)). {odds}"
            )
        )
        if self.parts.shows("gaps"):
            self._draw_gaps(result.coins, coins, pays)
        if self.parts.shows("chances"):
            self._draw_chances(result, count)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        coins = self.result.coins.first(self.options.value.coins)
        header = "coin", "flips", "mistakes", "gap", "union_bound", "chance_one_coin_bound", "chance_union_bound"
        columns = (each.tolist() for each in (coins.mistakes, coins.gaps, coins.bounds, *coins.chances))
        return [header, *((coin, coins.m, *cells) for coin, cells in enumerate(zip(*columns, strict=True), start=1))]

    def _draw_gaps(self, every: Coins, coins: Coins, pays: bool) -> None:
        colors, gaps, numbers = theme(), coins.gaps, np.arange(1, len(coins.gaps) + 1)
        breaks = gaps >= coins.bounds[-1 if pays else 0]
        marks: list[Mark] = [
            Dots(numbers[~breaks], gaps[~breaks], colors.muted, 2.5, opacity=0.6),
            Dots(numbers[breaks], gaps[breaks], colors.mistake, 3.5, "diamond"),
            Curve(_COUNT_RANGE, coins.bounds[0], colors.series[2], 1.6, DASHED),
            Dots(coins.luckiest + 1, gaps[coins.luckiest], colors.fit, 8, "ring"),
        ]
        legend = [
            Key("luckiest", colors.fit, "ring"),
            Key("reaches the limit", colors.mistake, "diamond"),
            Key(_ONE, colors.series[2], style=DASHED),
        ]
        if pays:
            marks.append(Curve(_COUNT_RANGE, coins.bounds[-1], colors.accent, 2.4))
            legend.append(Key(_ALL, colors.accent))
            legend[1] = Key(f"reaches the {_ALL}", colors.mistake, "diamond")
        # The axes hold still while the coins grow, and while m stays between two powers of ten.
        reach = every.bounds[-1] * np.sqrt(every.m / 10 ** int(np.log10(every.m)))
        top = max(reach, every.gaps.max())
        name = f"coin, with {counted(coins.m, 'flip')} each and δ = {all_digits(coins.delta)}"
        self.gaps.set_labels(unbroken(name), "gap")
        self.gaps.draw(marks, _COUNT_RANGE, (min(every.gaps.min(), -0.8 * reach) - 0.08 * top, 1.12 * top), legend)

    def _draw_chances(self, flips: _Flips, count: int) -> None:
        colors, numbers, delta = theme(), np.arange(1, MAX_COINS + 1), flips.coins.delta
        marks: list[Mark] = [Rule("y", delta, colors.muted, f"δ = {all_digits(delta)}", label_at=1)]
        legend = [Key(_ONE, colors.series[2], style=DASHED), Key(_ALL, colors.accent)]
        for key, chances in zip(legend, flips.chances, strict=True):
            marks += [Curve(numbers, chances, key.color, 2, key.style), Dots(count, chances[count - 1], key.color, 5)]
        self.chances.set_labels(f"N coins, with {counted(flips.coins.m, 'flip')} each", "chance of failure")
        self.chances.draw(marks, _COUNT_RANGE, (-0.05, 1.06), legend)
