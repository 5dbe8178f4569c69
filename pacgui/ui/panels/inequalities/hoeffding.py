"""The proof of Hoeffding's inequality, with λ on a slider."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from pacgui.geometry.points import Floats
from pacgui.theory.hoeffding import MAX_FLIPS, MAX_S, HoeffdingProof
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.axes import round_step
from pacgui.ui.kit.charts import DASHED, DOTTED, Chart, Curve, Dots, Mark, Ribbon, Rule
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.number_slider import NumberSlider
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text, button, screen_only
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.capacity.layout import footnote, readout, side_by_side
from pacgui.ui.panels.experiment.readouts import ChartPart, decimal
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted, number, unbroken
from pacgui.work import Stop

_MOST_LAMBDA = 1e7
_S_STOPS = [tenths / 10 for tenths in range(51)]
_LEAST_CHANCE = 1e-280
_CHAIN = (
    r"\mathbb{P}(\text{gap} \ge \varepsilon) \le e^{-\lambda\varepsilon}\,\mathbb{E}\,e^{\lambda\cdot\text{gap}}"
    r" \le e^{-\lambda\varepsilon + \lambda^2/(8m)}"
)
_LEMMA = "The exponential lies under its chord, so its mean is at most the chord’s height at 0."
_STEPS = (
    "The first step is Markov’s inequality. The second is Hoeffding’s lemma with s = λ/m, for each independent flip. "
    "At λ = 4mε the right side is least, and equals exp(−2mε²)."
)


class HoeffdingOptions(OptionRecord, frozen=True):
    lam: Annotated[float, Meta(ge=0, le=_MOST_LAMBDA)] = 15.0
    # The lemma has its own s. At the proof's λ/m, its chord is too close to see.
    s: Annotated[float, Meta(ge=0, le=MAX_S)] = 3.0
    m: Annotated[int, Meta(ge=1, le=MAX_FLIPS)] = 100
    risk: Annotated[float, Meta(ge=0.01, le=0.99)] = 0.5
    markov: bool = True  # without it, the tail shows the inequality and none of its proof
    after_lemma: bool = False  # the line, the headline and the best λ are those of the proof's second step


class _Tails(NamedTuple):
    proof: HoeffdingProof
    gaps: Floats
    exact: Floats  # P(gap ≥ t), for each t in `gaps`
    at_epsilon: float


def _run(proof: HoeffdingProof, _stop: Stop) -> Reports[_Tails]:
    gaps = np.linspace(0, min(2 * proof.epsilon, 1), 601)
    yield _Tails(proof, gaps, proof.exact_tail(gaps), float(proof.exact_tail())), 1.0


@lru_cache(maxsize=4)
def _stops(proof: HoeffdingProof) -> list[float]:
    """Return the values of λ that the slider offers, which reach well past both best ones."""
    best = proof.best_lambda if np.isfinite(proof.best_lambda) else 0.0
    end = max(2.5 * proof.hoeffding_lambda, 1.5 * best, 1e-9)
    step = round_step(end / 250)
    return [float(f"{step * index:.6g}") for index in range(int(end / step) + 1)]


def _chance(value: float) -> str:
    return decimal(value) if value > _LEAST_CHANCE else "nearly 0"


class HoeffdingPanel(Topic[_Tails]):
    name = "hoeffding"
    title = "Hoeffding"
    tooltip = "The proof of Hoeffding’s inequality, with λ on a slider"
    question = "Markov’s inequality gives a bound for every λ. How close can it come to the exact probability?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(HoeffdingOptions)
        options.changed.connect(self.restyle)
        box = NumberBox("λ", "Markov’s inequality is applied to exp(λ·gap)", 0.0, 0.0, _MOST_LAMBDA, digits=6)
        self.lam = NumberSlider("λ", options.bind("lam", box), [0.0])
        self.best = button("Best λ", "Choose the λ at which the bound is least", self._choose_best)
        self.add_controls(self.lam, self.best, name="lambda", title="Slider for λ", small=True)
        box = NumberBox("s", "The lemma holds for exp(sx) with any s", 0.0, 0.0, float(MAX_S), step=0.1, digits=4)
        self.s = NumberSlider("s", options.bind("s", box), _S_STOPS)
        self.parts.controls["best-lambda"] = self.best
        flips = NumberBox("Flips", "How often the coin is flipped", 1, 100, MAX_FLIPS, prefix="m = ")
        risk = NumberBox("True risk", "The chance that a flip shows a mistake", 0.01, 0.5, 0.99, step=0.05, digits=4)
        settings = Dial(document, "epsilon"), options.bind("m", flips), "True risk", options.bind("risk", risk)
        self.add_controls(*settings, None, name="settings", title="ε and the coin")

        self.tail = Chart("Markov’s bound over the exact tail", log="y")
        self.lemma, self.lemma_note = Chart("Hoeffding’s lemma"), footnote()
        self.bounds = Chart("The bounds against λ", log="y")
        tail = self.parts.add("tail", "Markov’s bound over the exact tail", self.tail, small=True, kind=ChartPart)
        lemma = self.parts.add(
            "lemma", "Hoeffding’s lemma", self.lemma, self.lemma_note, screen_only(self.s), kind=ChartPart
        )
        self.content.addLayout(pictures := side_by_side(tail, lemma), 3)
        self.parts.changed.connect(lambda: self.content.setStretchFactor(pictures, 3 * (not pictures.isEmpty())))
        bounds = self.add_part("best-lambda", "The bounds against λ", self.bounds, stretch=2, kind=ChartPart)
        tail.companions = bounds.companions = ("lambda",)
        steps = readout(self.parts, "steps", "The steps", Formula(_CHAIN, size=1.5), Text(_STEPS), answers=())
        self.content.addWidget(steps)

    @property
    def _proof(self) -> HoeffdingProof:
        return HoeffdingProof(self.options.value.m, self.document.scene.epsilon, self.options.value.risk)

    def refresh(self) -> None:
        self.ask(partial(_run, self._proof), self._proof)

    def present(self, result: _Tails) -> None:
        proof, lam = result.proof, self.options.value.lam
        self.lam.set_stops(stops := _stops(proof))
        self.best.setEnabled(not self.hides_answers)
        value, event = float(self._bound(proof, lam)), f"P(gap ≥ {all_digits(proof.epsilon)})"
        bound = _chance(value) if value < 1 else "1 or more, which says nothing"
        name = "the bound after the lemma" if self.options.value.after_lemma else "Markov’s bound"
        exact = "0" if proof.epsilon > proof.risk else _chance(result.at_epsilon)
        claim = f"With λ = {number(lam)}, {name} on {event} is {bound}; the exact value is {exact}."
        if not self.options.value.markov:
            bound = _chance(float(proof.hoeffding_bound()))
            claim = f"With m = {proof.m:,}, Hoeffding’s bound on {event} is {bound}; the exact value is {exact}."
        self.headline.setText(_LEMMA if self.parts.chosen == "lemma" else unbroken(claim))
        self.detail.setText(
            f"A coin shows a mistake with probability {all_digits(proof.risk)}, its true risk. The gap is that minus "
            f"the share of mistakes in {counted(proof.m, 'flip')}. Hoeffding’s bound is "
            f"{_chance(float(proof.hoeffding_bound()))}."
        )
        if self.parts.shows("tail"):
            self._draw_tail(result, lam)
        if self.parts.shows("lemma"):
            self._draw_lemma(proof, self.options.value.s)
        if self.parts.shows("best-lambda"):
            self._draw_bounds(result, lam, max(stops[-1], lam))

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        proof, lams = self.result.proof, sorted({*_stops(self.result.proof), self.options.value.lam})
        fixed = self.result.at_epsilon, float(proof.hoeffding_bound()), proof.m, proof.epsilon, proof.risk
        rows = zip(lams, proof.markov_bound(lams).tolist(), proof.lemma_bound(lams).tolist(), strict=True)
        header = "lambda", "markov_bound", "lemma_bound", "exact_tail", "hoeffding_bound", "m", "epsilon", "true_risk"
        return [header, *((*row, *fixed) for row in rows)]

    def _bound(self, proof: HoeffdingProof, lam: float, gaps: Floats | None = None) -> Floats:
        return (proof.lemma_bound if self.options.value.after_lemma else proof.markov_bound)(lam, gaps)

    def _choose_best(self) -> None:
        best = self._proof.hoeffding_lambda if self.options.value.after_lemma else self._proof.best_lambda
        self.options.set(lam=float(f"{best:.4g}") if np.isfinite(best) else _stops(self._proof)[-1])

    def _draw_tail(self, tails: _Tails, lam: float) -> None:
        colors, (proof, gaps, exact, at_epsilon) = theme(), tails
        few = gaps[::10]  # enough for a smooth curve
        hoeffding, markov = proof.hoeffding_bound(few), np.minimum(self._bound(proof, lam, few), 1e300)
        floor = max(min(hoeffding[-1] / 10, (at_epsilon or 1) / 10), _LEAST_CHANCE)
        marks: list[Mark] = [
            Ribbon(gaps, np.full(len(gaps), floor), np.maximum(exact, floor), colors.truth),
            Curve(gaps, exact, colors.truth),
            Curve(few, hoeffding, colors.series[2], 1.6, DASHED),
            Rule("x", proof.epsilon, colors.muted, f"ε = {all_digits(proof.epsilon)}"),
            Dots(proof.epsilon, at_epsilon, colors.truth, 5),
        ]
        legend = [Key("Hoeffding", colors.series[2], style=DASHED), Key("exact", colors.truth, "area")]
        if self.options.value.markov:
            marks += [
                Curve(few, markov, colors.accent, 3),
                Dots(proof.epsilon, self._bound(proof, lam), colors.accent, 5),
            ]
            name = "after the lemma" if self.options.value.after_lemma else "Markov"
            legend.insert(0, Key(f"{name}, λ = {number(lam)}", colors.accent))
        else:
            marks.append(Dots(proof.epsilon, proof.hoeffding_bound(), colors.series[2], 5))
        self.tail.set_labels(f"gap, in {counted(proof.m, 'flip')} of a coin", "chance of this gap or more")
        self.tail.draw(marks, (0, gaps[-1]), (floor, max(4, floor**-0.1)), legend)

    def _draw_lemma(self, proof: HoeffdingProof, s: float) -> None:
        colors, (x, curve, chord, at_zero, bound) = theme(), proof.lemma(s)
        marks: list[Mark] = [
            Ribbon(x, curve, chord, colors.accent),
            Rule("x", 0, colors.muted, "mean gap"),
            Curve(x, curve, colors.truth, 2.4),
            Curve(x, chord, colors.accent, 2.4),
            Dots(0, at_zero, colors.accent, 4.5),
            Dots(0, bound, colors.series[2], 7, "ring"),
        ]
        legend = [Key("exp(sx)", colors.truth), Key("chord", colors.accent), Key("bound", colors.series[2], "ring")]
        low, high = curve[0], max(curve[-1], min(bound, 2 * curve[-1]))
        margin = 0.08 * (high - low) + 0.01
        self.lemma.set_labels("gap x of one flip", "")
        self.lemma.draw(marks, (x[0] - 0.03, x[-1] + 0.03), (low - margin, high + margin), legend)
        heights = f"exp(s²/8) = {decimal(bound)} bounds the chord’s height at 0, which is {decimal(at_zero)}"
        used = number(self.options.value.lam / proof.m)
        is_relevant = self.parts.shows("lambda") and used != number(s)  # a λ that is not on screen would be a riddle
        own = f" The lemma holds for every s, and the proof takes s = λ/m = {used}." * is_relevant
        self.lemma_note.setText(unbroken(f"Drawn with s = {number(s)}: {heights}.{own}"))

    def _draw_bounds(self, tails: _Tails, lam: float, end: float) -> None:
        colors, proof, lams = theme(), tails.proof, np.linspace(0, end, 200)
        markov, lemma = np.minimum([proof.markov_bound(lams), proof.lemma_bound(lams)], 1e300)
        floor = max((tails.at_epsilon or markov.min()) / 2, _LEAST_CHANCE)
        marks: list[Mark] = [
            Curve([0, end], tails.at_epsilon, colors.truth),
            Rule("x", proof.hoeffding_lambda, colors.muted, "4mε", DOTTED),
            Curve(lams, markov, colors.accent, 2.4),
            Curve(lams, lemma, colors.series[2], 1.6, DASHED),
            Dots(lam, proof.markov_bound(lam), colors.accent, 5),
        ]
        legend = [
            Key("Markov", colors.accent),
            Key("after the lemma", colors.series[2], style=DASHED),
            Key("exact", colors.truth),
        ]
        self.bounds.set_labels(f"λ, with m = {proof.m:,}", f"P(gap ≥ {all_digits(proof.epsilon)})")
        self.bounds.draw(marks, (0, end), (floor, max(3, floor**-0.1)), legend)
