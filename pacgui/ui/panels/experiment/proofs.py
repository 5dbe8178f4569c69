"""Why enough points work: the union bound over a finite class, and the four strips of the rectangle game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from msgspec import structs
from PySide6.QtWidgets import QPushButton

from pacgui.classes import hypothesis_class
from pacgui.experiments.frequencies import percent
from pacgui.experiments.proofs import (
    SIDES,
    NoProofError,
    Strips,
    UnionBoundProof,
    plays_rectangle_game,
    proof_for,
    proof_trials,
)
from pacgui.experiments.trials import Trials
from pacgui.files.examples import example
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Rectangle
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import DASHED, SOLID, Band, Chart, Curve, Dots, Mark, Ribbon, Rule, thinned
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import button, row
from pacgui.ui.panels.experiment.base import Experiment, learning_problem, prepare
from pacgui.ui.panels.experiment.readouts import INTERVALS, Caveat, ChartPart, decimal, limit_bar, observed_bar
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted
from pacgui.work import Stop
from pacgui.worlds.risk import member

_EXAMPLES = "Each example shows one proof. It replaces your scene, and Undo brings yours back."
_CONDITIONS = "These proofs need a finite class in a realizable world, or the tightest rectangle around a rectangle."
_NOT_YET, _AT_MOST = "…", "at most"
_MISLEADING = "P(misleading sample)"
_MOST_SKETCHED = 8  # bad, consistent hypotheses; of more, the canvas shows the worst
_HIT, _EMPTY = "positive", "negative"  # colors of strips. Neither is that of the fit or of its error region
_STRIP_NAMES = {_HIT: "strip with a point", _EMPTY: "empty strip"}


@dataclass(frozen=True, eq=False)
class _Findings:
    scene: Scene
    proof: UnionBoundProof | Strips | str  # or why there is none
    runs: tuple[Trials, ...] = ()  # those of `proof_trials`, so far


def _run(scene: Scene, needs_trials: bool, stop: Stop) -> Reports[_Findings]:
    prepare(stop)
    try:
        proof = proof_for(scene, stop)
    except NoProofError as reason:
        yield _Findings(scene, str(reason)), 1.0
        return
    yield _Findings(scene, proof), 0.0
    if needs_trials:
        for runs, done in proof_trials(scene, proof, stop=stop):
            yield _Findings(scene, proof, runs), done


def _chain(proof: UnionBoundProof | Strips, runs: tuple[Trials, ...], m: int) -> list[Bar]:
    """Return the steps of the proof. A step whose trials are still to come keeps its row."""

    def exact(name: str, chance: float, color: str) -> Bar:
        return Bar(name, chance, color, text=f"{percent(max(chance, 0.0))}, exactly")

    estimated = [("P(ERM fails)", "mistake")]
    if isinstance(proof, Strips):
        proven = [
            exact("P(some strip is empty)", proof.chance_of_a_miss(m), _EMPTY),
            limit_bar("4 (1 − ε/4)ᵐ", proof.union_bound(m)),
            limit_bar("4 exp(−εm/4)", proof.exponential_bound(m)),
        ]
    else:
        proven = [
            limit_bar("Σ (1 − L(h))ᵐ over bad h", proof.union_bound),
            limit_bar("N (1 − ε)ᵐ", proof.power_bound),
            limit_bar("N exp(−εm)", proof.exponential_bound),
        ]
        if (chance := proof.chance_of_misleading) is None:
            estimated.append((_MISLEADING, "truth"))
        else:
            proven.insert(0, exact(_MISLEADING, chance, "truth"))

    def observed(place: int, name: str, color: str) -> Bar:
        if place >= len(runs):
            return Bar(name, 0.0, color, text=_NOT_YET)
        bar, most = observed_bar(name, runs[place].failures("risk", proof.epsilon), color), max(proven[0].value, 0.0)
        if bar.value <= most:
            return bar
        # Trials can overshoot by chance, which must not read as a broken inequality.
        return structs.replace(bar, text=f"{_AT_MOST} {percent(most)} (trials: {percent(bar.value)})")

    return [*(observed(place, *step) for place, step in enumerate(estimated)), *proven]


def _with_tightest(scene: Scene) -> Scene:
    H = hypothesis_class("rectangle")
    return replace(scene if scene.hypothesis_class == H else scene.with_class(H), tie_rule="tightest")


def _box_outline(box: Box, color: str, width: float = 2.0) -> Curve:
    x, y = box.corners[[0, 1, 2, 3, 0]].T
    return Curve(x, y, color, width)


class ProofsPanel(Experiment[_Findings]):
    name = "proofs"
    title = "Proofs"
    tooltip = "The union bound and the four strips, on this sample"
    question = "Can ERM fail on this sample? How likely is a sample on which it can?"
    purpose = "With a world, pacgui puts a number on each step of the first two proofs of PAC learning."
    reads_sample = True
    grace_ms = 400

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.fresh = self.fresh_button()
        self.add_controls(self.epsilon, self.fresh, None, title="ε and a fresh sample", small=True)
        self.chart = Chart("The proof in a picture")
        self.chain = Bars("")
        self.add_part("picture", "The proof in a picture", self.chart, stretch=1, small=True, kind=ChartPart)
        self.add_part("chain", "Chain of inequalities", self.chain)
        self.caveat = Caveat(self.parts, "chain")
        self.finite, self.strips = self._example_buttons()
        self.add_part("examples", "Examples", row("Examples", self.finite, self.strips, None), controls=True)
        tooltip = "Keep your points and your world, and fit the tightest rectangle"
        self.tightest = button("Use the tightest rectangle", tooltip, self._use_tightest)
        self.add_next_steps(self.tightest, *self._example_buttons())
        document.view_changed.connect(self._place_fresh)
        self._place_fresh()

    def _place_fresh(self) -> None:
        """A view that lists the world's controls, as a lesson's may, has that button already."""
        self.fresh.setHidden("controls" in self.document.view.parts.get("world", ()))

    def refresh(self) -> None:
        scene = self.document.scene
        self.tightest.setVisible(not plays_rectangle_game(scene) and plays_rectangle_game(_with_tightest(scene)))
        super().refresh()

    def with_a_world(self, scene: Scene) -> Scene:
        return example("nine-thresholds")

    def what_a_world_replaces(self, scene: Scene) -> str:
        return "Each button opens an example, which replaces your points and your class."

    def investigate(self, scene: Scene) -> None:
        # The small form runs the trials too: its exported table has them, and so will its large form.
        needs_trials = "chain" in self.document.view.parts.get(self.name, ("chain",))
        question = learning_problem(scene), scene.sample, scene.epsilon, needs_trials
        self.ask(partial(_run, scene, needs_trials), *question)

    def present(self, result: _Findings) -> None:
        if isinstance(proof := result.proof, str):
            self.explain(_CONDITIONS if self.hides_answers else proof, _EXAMPLES)
            return
        m = len(result.scene.sample)
        if isinstance(proof, Strips):
            self._show_strips(proof, result.scene.sample)
        else:
            self._show_finite(proof)
        rows = _chain(proof, result.runs, m)
        size = "" if isinstance(proof, Strips) else f"N = {len(proof.risks):,}, "
        self.chain.title = f"With {size}m = {m:,} and ε = {all_digits(proof.epsilon)}, each line is at most the next"
        self.chain.set_bars(rows, 1.0)
        count = counted(len(result.runs[-1]) if result.runs else 0, "trial")
        is_over = any(bar.reading.startswith(_AT_MOST) for bar in rows)
        doubt = "Here they came out too high, by chance." if is_over else INTERVALS
        self.caveat.say(f"A full bar is 100%. Estimates come from {count}.", doubt)

    def table(self) -> Sequence[Sequence[object]] | None:
        if (found := self.result) is None or isinstance(found.proof, str):
            return None
        steps = [bar for bar in _chain(found.proof, found.runs, len(found.scene.sample)) if bar.text != _NOT_YET]
        rows = [(bar.name, bar.value, *(bar.interval or (None, None)), bar.reading) for bar in steps]
        return [("step", "probability", "low", "high", "as_shown"), *rows]

    def _use_tightest(self) -> None:
        self.document.edit("Use the tightest rectangle", _with_tightest(self.document.scene))

    def _example_buttons(self) -> tuple[QPushButton, QPushButton]:
        finite = self.example_button("Nine thresholds", "nine-thresholds")
        return finite, self.example_button("Four strips", "rectangle-game")

    def _show_finite(self, proof: UnionBoundProof) -> None:
        colors = theme()
        bad, misleading = proof.bad, np.flatnonzero(proof.misleading)
        if proof.mistakes.min() > 0:
            self.headline.setText("No hypothesis fits these points, so this realizable world cannot have drawn them.")
        elif len(misleading):
            survivors = counted(len(misleading), "bad hypothesis makes", "bad hypotheses make")
            self.headline.setText(f"This sample is misleading: {survivors} no mistake on it.")
        else:
            self.headline.setText("This sample is not misleading: every bad hypothesis makes a mistake on it.")
        self.detail.setText(
            f"A hypothesis is bad if its true risk exceeds ε: {int(bad.sum()):,} of the {len(bad):,} are. "
            "ERM can fail only on a misleading sample. A hypothesis h "
            "makes no mistake on m points with probability (1 − L(h))ᵐ."
        )
        x, y = proof.boxes[:, 0] if proof.on_line else proof.mistakes / proof.m, proof.risks
        radius = 5 if len(y) <= 40 else 2.5
        marks: list[Mark] = [Band("y", proof.epsilon, np.inf, colors.mistake, "", 0.06)]
        marks.append(Rule("y", proof.epsilon, colors.ink))
        marks.append(Dots(*thinned(x[~bad], y[~bad]), colors.fit, radius))
        marks.append(Dots(*thinned(x[bad], y[bad]), colors.mistake, radius))
        marks.append(Dots(*thinned(x[proof.mistakes == 0], y[proof.mistakes == 0]), colors.ink, 1.9 * radius, "ring"))
        legend = [Key("good", colors.fit, "dot"), Key("bad", colors.mistake, "dot")]
        legend.append(Key(f"no mistake on {counted(proof.m, 'point')}", colors.ink, "ring"))
        legend.append(Key(f"ε = {all_digits(proof.epsilon)}", colors.ink, style=DASHED))
        margin, top = 0.06 * (float(np.ptp(x)) or 1.0), 1.1 * max(float(y.max()), proof.epsilon)
        self.chart.set_labels("threshold" if proof.on_line else "empirical risk", "true risk")
        self.chart.draw(marks, (x.min() - margin, x.max() + margin), (-0.1 * top, top), legend)
        is_few = len(misleading) <= _MOST_SKETCHED
        shown = misleading if is_few else misleading[[y[misleading].argmax()]]
        name = "bad, yet consistent" if is_few else "worst consistent"
        self.sketch_answer([Shape(member(proof.boxes[row]), "mistake", name, 0, DASHED) for row in shown])

    def _show_strips(self, strips: Strips, sample: Sample) -> None:
        colors, hits = theme(), strips.hit_by(sample)
        if empty := [side for side, is_hit in zip(SIDES, hits, strict=True) if not is_hit]:
            named = " and ".join(filter(None, [", ".join(empty[:-1]), empty[-1]]))
            verdict = f"The {named} {'strip is' if len(empty) == 1 else 'strips are'} empty, so this fit may fail."
        elif strips.target.contains(sample.points[sample.positive]).all():
            verdict = "Every strip holds a + point, so the tightest rectangle around them has true risk at most ε."
        else:
            verdict = "Every strip holds a + point, but some + lie outside the target, which this world never draws."
        self.headline.setText(verdict)
        self.detail.setText(
            f"Each strip has probability ε/4 = {decimal(strips.epsilon / 4)}. The tightest fit lies inside the target, "
            "so if it reaches all four strips, it can be wrong only inside them."
        )
        shades = [_HIT if is_hit else _EMPTY for is_hit in hits]
        marks: list[Mark] = [
            Ribbon(box[:2], box.bottom, box.top, getattr(colors, shade), 0.25)
            for box, shade in zip(strips.boxes, shades, strict=True)
        ]
        marks += [
            _box_outline(box, getattr(colors, shade), 1.0) for box, shade in zip(strips.boxes, shades, strict=True)
        ]
        marks.append(_box_outline(strips.target, colors.truth, 1.3))
        if len(positives := sample.points[sample.positive]):
            (left, bottom), (right, top) = positives.min(axis=0), positives.max(axis=0)
            marks.append(_box_outline(Box(left, right, bottom, top), colors.fit))
            marks.append(Dots(*thinned(*positives.T), colors.positive, 5, "plus"))
        legend = [Key("target", colors.truth), Key("tightest rectangle", colors.fit)]
        legend += [
            Key(_STRIP_NAMES[shade], getattr(colors, shade), "area") for shade in _STRIP_NAMES if shade in shades
        ]
        frame = strips.target.grown(0.03)
        self.chart.set_labels(f"x (each strip has probability ε/4 = {decimal(strips.epsilon / 4)})", "y")
        self.chart.draw(marks, frame[:2], frame[2:], legend)
        if self.hides_answers:  # the room can still look for an empty strip
            shapes = [Shape(Rectangle(*box), "muted", "strip", 0.2) for box in strips.boxes]
        else:
            shapes = [
                Shape(Rectangle(*box), shade, _STRIP_NAMES[shade], *((0.16, SOLID) if shade == _HIT else (0.4, DASHED)))
                for box, shade in zip(strips.boxes, shades, strict=True)
            ]
        self.canvas.sketch(self, shapes)
