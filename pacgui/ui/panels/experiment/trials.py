"""Thousands of samples: how often does the learner fail, and how often may it?"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from pacgui.experiments.frequencies import Frequency, percent
from pacgui.experiments.trial_batches import worst_erm
from pacgui.experiments.trials import Trials, run_trials, world_of
from pacgui.geometry.points import Floats, Ints, Mask
from pacgui.geometry.regions import Hypothesis
from pacgui.learners import ERM
from pacgui.scene import Scene
from pacgui.theory.bounds import BOUNDS
from pacgui.theory.bounds.bound import Quantity
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar, Bars
from pacgui.ui.kit.charts import DASHED, SOLID, Histogram, Mark, Rule
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.pointed_chart import PointedChart
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Note, button, described, row
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.experiment.base import Experiment, prepare, trial_problem
from pacgui.ui.panels.experiment.binning import binned, centered_bins
from pacgui.ui.panels.experiment.readouts import (
    INTERVALS,
    Caveat,
    ChartPart,
    decimal,
    estimate_caveat,
    limit_bar,
    observed_bar,
)
from pacgui.ui.panels.experiment.settings import (
    MOST_TRIALS,
    Seed,
    Size,
    TrialCount,
    TrialCounter,
    TrialSize,
    new_targets_box,
    seed_box,
)
from pacgui.ui.panels.more_trials import Doublings
from pacgui.ui.panels.topic import Reports, picker
from pacgui.ui.state.document import Document
from pacgui.view import ALL_ANSWERS
from pacgui.words import all_digits, counted
from pacgui.work import Stop
from pacgui.worlds.risk import MAX_MEMBERS, round_risk

_Measure: TypeAlias = Quantity | Literal["above Bayes"]  # which stands in for the excess where there is no L*
_NAMES: dict[Quantity, str] = {"risk": "true risk", "excess": "estimation error", "gap": "gap", "|gap|": "|gap|"}
_MOST_BOUNDS = 3
_OVER_SAMPLES = f"The percentage counts samples. It is not the chance that any one fit is good. {INTERVALS}"


class TrialsOptions(OptionRecord, frozen=True):
    m: Size | None = None  # None for the size of the sample on the canvas
    count: TrialCount | None = None  # None for as many as the work allows
    more: Doublings = 0
    seed: Seed = 1
    measure: Literal["auto", "risk", "excess", "gap", "|gap|"] = "auto"
    worst: bool = False
    new_targets: bool = False


class _Bins(NamedTuple):
    origin: float  # where the measure is 0 on the axis
    edges: Floats  # in the measure
    bins: Ints  # of each trial
    empirical_bins: Ints  # none if the measure is a gap
    empirical_edges: Floats  # on the axis


def _values(run: Trials, measure: _Measure) -> Floats:
    return run.above_least if measure == "above Bayes" else run.values(measure)


def _run(start: Callable[..., Iterator[Trials]], stop: Stop) -> Reports[Trials]:
    prepare(stop)
    for some in start(preview=True, stop=stop):
        yield some, some.progress


class TrialsPanel(Experiment[Trials]):
    name = "trials"
    title = "Trials"
    tooltip = "How often does learning fail, and what do the bounds promise?"
    question = "Draw many samples, and fit each. How often will the fit miss by more than ε?"
    purpose = "With a world, pacgui draws thousands of samples, fits each, and counts how often the fit is bad."
    follows_learner = True
    grace_ms = 0

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(TrialsOptions)
        self.trial_size = TrialSize(document, options)
        self.counter = TrialCounter(self, options, "Trials", 5000, MOST_TRIALS)
        self.count = self.counter.box
        self.seed = options.bind("seed", seed_box())
        choices: dict[object, str] = dict([("auto", "automatic"), *_NAMES.items()])
        tooltip = "A trial fails if this exceeds ε. Automatic is true risk less L*, or else less the Bayes error."
        self.measure = options.bind("measure", picker("Measure", tooltip, choices))
        tooltip = "The theorems cover every ERM, so break ties by the worst true risk"
        self.worst = options.bind("worst", described(QCheckBox("Worst ERM"), "Worst ERM", tooltip))
        self.new_targets = options.bind("new_targets", new_targets_box())
        self.add_controls(self.epsilon, self.trial_size, None, title="ε and the points per trial", small=True)
        self.add_controls(
            Dial(document, "delta"),
            self.worst,
            self.new_targets,
            None,
            name="delta",
            title="δ, the worst ERM and new targets",
        )
        settings = self.counter, "Seed", self.seed, "Measure", self.measure, None
        self.add_controls(*settings, name="settings", title="Settings of the trials")

        self.histogram = PointedChart("Histogram of the trials")
        self.histogram.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.histogram.clicked.connect(self._show_nearest)
        self.add_part("histogram", "Histogram", self.histogram, stretch=1, small=True, kind=ChartPart)
        self.picked = Note(size=1.0)
        self.show_worst = button("Show the worst", "Put the worst trial’s sample on the canvas", self._show_worst)
        picking = row(self.picked, self.show_worst)
        picking.setStretch(0, 1)
        picking.setAlignment(self.picked, Qt.AlignmentFlag.AlignVCenter)
        self.add_part("replay", "Trial on the canvas", picking, controls=True, answers=ALL_ANSWERS).cover.clear()
        self.shares = Bars("", clickable=True)
        self.shares.clicked.connect(self._show_a_failure)
        self.add_part("failures", "Failures and bounds", self.shares)
        self.caveat = Caveat(self.parts, "headline", "histogram", "failures")
        self._worst_job = self.job(self._sketch_worst)

    def investigate(self, scene: Scene) -> None:
        chosen, has_target = self.options.value, world_of(scene).target is not None
        new_targets = has_target and chosen.new_targets
        can_list = (scene.hypothesis_class.size or np.inf) <= MAX_MEMBERS and scene.learner == ERM and not new_targets
        self.new_targets.setVisible(has_target)
        self.worst.setVisible(can_list)
        worst, m = can_list and chosen.worst, self.trial_size.value
        series, old = (trial_problem(scene, new_targets), m, chosen.seed, worst), self.result
        count, work = self.counter.more.plan_for(series)
        earlier = (
            old if old and (trial_problem(old.scene, old.new_targets), old.m, old.seed, old.worst) == series else None
        )
        start = partial(
            run_trials, scene, m, count, chosen.seed, worst=worst, new_targets=new_targets, work=work, earlier=earlier
        )
        self.ask(partial(_run, start), series, count, work)
        self.redraw_for(scene.epsilon, scene.delta, chosen.measure, scene.seed, scene.origin, len(scene.sample))
        if worst and scene.world and len(scene.sample) and not self.hides_answers:
            question = scene.world, scene.hypothesis_class, scene.sample
            self._worst_job.submit(partial(worst_erm, *question), key=question)
        else:
            self.clear_canvas()

    def clear_canvas(self) -> None:
        super().clear_canvas()
        self._worst_job.cancel()

    def present(self, result: Trials) -> None:
        scene, quantity = self.document.scene, self._quantity(result)
        failures = Frequency.of(self._failed(result))
        if quantity == "above Bayes":
            event, promises = (
                f"true risk exceeded the Bayes error + ε = {decimal(result.least.risk + scene.epsilon)}",
                {},
            )
        else:
            event = f"{_NAMES[quantity]} exceeded ε = {all_digits(scene.epsilon)}"
            promises = result.promises(quantity, scene.epsilon)
        trials = f"{counted(len(result), 'trial')} of {counted(result.m, 'point')}"
        learner, targets = result.scene.learner, ", each with a new target" * result.new_targets
        whose = f"The {'worst ERM' if result.worst else 'fit'}’s" if learner == ERM else f"{learner.title}: the"
        self.headline.setText(f"{whose} {event} in {failures} of {trials}{targets}.")
        self.counter.show_run(
            len(result), int(result.work.sum()), result.progress == 1, len(result) < self.counter.plan[0]
        )
        self.detail.setText(_averages(result))
        self.caveat.say(_OVER_SAMPLES, *_doubts(result, quantity, self.options.value.measure))
        best = sorted(promises, key=promises.__getitem__)[:_MOST_BOUNDS]
        rows = [
            observed_bar("failed in these trials", failures),
            Bar("δ, the share allowed", scene.delta, "accent", text=percent(scene.delta)),
            *(limit_bar(_bound_name(bound), chance) for bound, chance in promises.items() if bound in best),
        ]
        self.shares.title = f"How often the {event}, with {counted(result.m, 'point')}" + (
            "" if best else ". No bound applies."
        )
        self.shares.set_bars(rows, 1.0, scene.delta)
        self._draw(result, quantity, scene.epsilon, failures)
        if self.hides_answers:
            self.clear_canvas()

    def table(self) -> Sequence[Sequence[object]] | None:
        if (run := self.result) is None:
            return None
        columns: dict[str, Floats | Mask] = {
            "true_risk": run.true_risks,
            "empirical_risk": run.empirical_risks,
            "gap": run.values("gap"),
        }
        if run.has_excess:
            columns["excess"] = run.values("excess")
        if run.scene.facts.is_exact_minimizer:
            columns["exact_erm"] = run.exact
        if run.errors.any():
            columns["true_risk_error"] = run.errors
        rows = enumerate(zip(*(column.tolist() for column in columns.values()), strict=True))
        return [
            ("trial", "seed", "m", *columns),
            *((trial, run.seed_of(trial), run.m, *cells) for trial, cells in rows),
        ]

    def _quantity(self, run: Trials) -> _Measure:
        chosen = self.options.value.measure
        if chosen != "auto" and (chosen != "excess" or run.has_excess):
            return chosen
        if run.least.realizable or not run.least.risk:
            return "risk"
        return "excess" if run.has_excess else "above Bayes"

    def _bins(self, run: Trials) -> _Bins:
        """Estimation error is drawn as true risk, which is L* more, so that empirical risk can share its axis."""
        quantity = self._quantity(run)
        values, is_gap = _values(run, quantity), quantity in ("gap", "|gap|")
        origin = 0.0 if is_gap else float(run.true_risks[0] - values[0])
        empirical = values[:0] if is_gap else round_risk(run.empirical_risks - origin)
        spacing = 1 / run.m if run.empirical_risks.any() else 0.0
        edges, bins = binned(np.concatenate([values, empirical]), self.document.scene.epsilon, spacing)
        empirical_edges, empirical_bins = centered_bins(run.empirical_risks, edges[1] - edges[0], 1 / run.m)
        return _Bins(origin, edges, bins[: len(run)], empirical_bins[: len(empirical)], empirical_edges)

    def _draw(self, run: Trials, quantity: _Measure, epsilon: float, failures: Frequency) -> None:
        colors, (origin, edges, bins, empirical_bins, empirical_edges) = theme(), self._bins(run)
        heights, empirical = np.bincount(bins, minlength=len(edges) - 1), np.bincount(empirical_bins)
        fails, edges, top = edges[1:] > epsilon, origin + edges, heights.max()
        stated: Quantity = "risk" if quantity == "above Bayes" else quantity
        name = "true risk" if len(empirical_bins) else _NAMES[stated]
        least = "L*" if run.has_excess else "Bayes error"
        limit = f"{least} + ε = {decimal(origin + epsilon)}" if origin else f"ε = {all_digits(epsilon)}"
        marks: list[Mark] = [
            Histogram(edges, heights * ~fails, colors.truth),
            Histogram(edges, heights * fails, colors.mistake),
            Rule("x", origin + epsilon, colors.ink, limit, DASHED),
        ]
        legend = [
            Key(name, colors.truth, "area"),
            Key(f"failed: {failures}", colors.mistake, "area"),
        ]
        if len(empirical_bins) and run.empirical_risks.any():
            marks.insert(0, Histogram(empirical_edges, empirical, colors.fit, 0.5))
            legend.insert(0, Key("empirical risk", colors.fit, "area"))
            top = max(top, empirical.max())
        elif len(empirical_bins):  # one bar of all the trials would flatten the others
            marks.append(Rule("x", 0.0, colors.fit, style=SOLID))
            legend.insert(0, Key("empirical risk, always 0", colors.fit))
        if (trial := self._on_canvas(run)) is None:
            self.picked.say("", "Click a bar to put one of its samples on the canvas.")
        else:
            marks.append(Rule("x", origin + _values(run, quantity)[trial], colors.accent, "this sample", SOLID))
            value = float(run.values(stated)[trial])
            self.picked.say(f"Trial {trial:,} is on the canvas. Its {_NAMES[stated]} is {decimal(value)}.")
        measured = "risk" if len(empirical_bins) else name
        self.histogram.set_labels(f"{measured} of the {'worst ERM' if run.worst else 'fit'}, m = {run.m:,}", "trials")
        self.histogram.draw(marks, (1.5 * edges[0] - 0.5 * edges[1], edges[-1]), (0, 1.12 * top), legend)

    def _on_canvas(self, run: Trials) -> int | None:
        scene = self.document.scene
        trial = scene.seed - run.seed_of(0)
        is_drawn_alike = scene.origin == "drawn" and len(scene.sample) == run.m and 0 <= trial < len(run)
        return trial if is_drawn_alike and scene.world == run.world_in(trial) else None

    def _failed(self, run: Trials) -> Mask:
        return _values(run, self._quantity(run)) > self.document.scene.epsilon

    def _show_nearest(self, x: float) -> None:
        """Show a trial of the nearest bar. Beyond ε that is a failure, however small and far its bar is."""
        if (run := self.result) is not None:
            origin, edges, bins, empirical_bins, empirical_edges = self._bins(run)
            centers, failed, x = (edges[:-1] + edges[1:]) / 2, self._failed(run), x - origin
            distances = np.abs(centers[bins] - x)
            if x > self.document.scene.epsilon and failed.any():
                distances[~failed] = np.inf
            elif len(empirical_bins) and run.empirical_risks.any():
                to_empirical = np.abs((empirical_edges[:-1] + empirical_edges[1:])[empirical_bins] / 2 - origin - x)
                distances = min(distances, to_empirical, key=np.min)
            self._show_next(run, distances == distances.min())

    def _show_a_failure(self) -> None:
        if (run := self.result) is not None:
            self._show_next(run, failed) if (failed := self._failed(run)).any() else self._show_worst()

    def _show_worst(self) -> None:
        if (run := self.result) is not None:
            self._replay(run, _values(run, self._quantity(run)).argmax())

    def _show_next(self, run: Trials, among: Mask) -> None:
        """Each click on the same bar shows another of its trials."""
        members, shown = np.flatnonzero(among), self._on_canvas(run)
        self._replay(run, members[members.searchsorted(-1 if shown is None else shown, "right") % len(members)])

    def _replay(self, run: Trials, trial: np.intp) -> None:
        scene = self.document.scene
        is_comparable = scene.world is not None and (scene.world.target is not None or not run.new_targets)
        if is_comparable and trial_problem(scene, run.new_targets) == trial_problem(run.scene, run.new_targets):
            shown = scene.with_world(run.world_in(int(trial))).drawn(run.m, run.seed_of(int(trial)))
            self.document.edit("Show trial", shown)

    def _sketch_worst(self, hypothesis: Hypothesis) -> None:
        self.sketch_answer([Shape(hypothesis, "mistake", "worst ERM", style=DASHED)])


def _bound_name(name: str) -> str:
    title = BOUNDS[name].title
    return title if "bound" in title else f"{title} bound"


def _averages(run: Trials) -> str:
    empirical, true = decimal(run.empirical_risks.mean()), decimal(run.true_risks.mean())
    name = "least true risk in the class, L*," if run.has_excess else "Bayes error"
    least = f"{'' if run.least.exact else 'at most '}{decimal(run.least.risk)}"
    return f"On average, empirical risk was {empirical} and true risk was {true}. The {name} is {least}."


def _doubts(run: Trials, quantity: _Measure, wanted: str) -> list[str]:
    doubts = [estimate_caveat(float(run.errors.max()))]
    if wanted == "excess" and not run.has_excess:
        doubts.append(f"This is true risk. There is no estimation error, since {run.why_no_excess}.")
    if quantity == "excess" and not run.least.exact:
        doubts.append("L* is an estimate, so the estimation error may be larger than shown.")
    if run.unproven:
        fits = counted(run.unproven, "fit is", "fits are")
        doubts.append(f"{fits} not proven best, so only bounds on the gap hold.")
    return doubts
