"""True and empirical risk against the number of points, under what theory promises."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtWidgets import QCheckBox

from pacgui.experiments.curves import LearningCurve, Sufficed, compared_curves
from pacgui.experiments.frequencies import percent
from pacgui.experiments.trials import world_of
from pacgui.learners import ERM, LEARNERS
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.theory.bounds import Bound
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.charts import DASHED, DOTTED, Band, Chart, Curve, Dots, Mark, Rule
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import described
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.bounds.plotting import axis_end_for, bound_curve, look
from pacgui.ui.panels.experiment.base import Experiment, prepare, trial_problem
from pacgui.ui.panels.experiment.learner_curves import describe_learners, draw_learners
from pacgui.ui.panels.experiment.readouts import Caveat, ChartPart, decimal, estimate_caveat
from pacgui.ui.panels.experiment.settings import Seed, TrialCounter, count_box, new_targets_box, seed_box
from pacgui.ui.panels.more_trials import Doublings
from pacgui.ui.panels.topic import Reports, picker
from pacgui.ui.state.document import Document
from pacgui.words import all_digits, counted
from pacgui.work import Stop

_MOST_TRIALS = 10_000
_EACH_M = "A bound is for a sample whose size is chosen before it is drawn. The trials describe this world only."


class CurvesOptions(OptionRecord, frozen=True):
    largest: Annotated[int, Meta(ge=10, le=MAX_POINTS)] = 500
    count: Annotated[int, Meta(ge=1, le=_MOST_TRIALS)] | None = None  # None for as many as the work allows
    more: Doublings = 0
    seed: Seed = 1
    log: bool = False  # of the risk axis, which then cannot show an empirical risk of 0
    bounds: bool = True
    one_bound: bool = False  # only the one that asks for the fewest points
    versus: Annotated[str, Meta(pattern=f"^(|{'|'.join(LEARNERS)})$")] = ""  # the name of a second learner
    new_targets: bool = False
    means_only: bool = False  # the two mean risks, with nothing about ε, δ or bounds


class _Curves(NamedTuple):
    curves: tuple[LearningCurve, ...]  # the scene's learner comes first
    is_finished: bool


def _run(start: Callable[..., Reports[tuple[LearningCurve, ...]]], stop: Stop) -> Reports[_Curves]:
    prepare(stop)
    for curves, done in start(stop):
        yield _Curves(curves, done == 1), done


def _series(curve: LearningCurve) -> object:
    return trial_problem(curve.scene, curve.runs[0].new_targets), curve.runs[0].seed


def _doubt(sufficed: Sufficed) -> str:
    """Say so if the size that sufficed may have done so by luck."""
    if sufficed.m is None or sufficed.enough == sufficed.m:
        return ""
    return f" ({sufficed.enough:,} to allow for luck)" if sufficed.enough else " (perhaps by luck)"


class CurvesPanel(Experiment[_Curves]):
    name = "learning-curves"
    title = "Learning curves"
    tooltip = "True and empirical risk as the sample grows"
    question = "What happens to true risk and to empirical risk as the sample grows?"
    purpose = "With a world, pacgui shows how fast true risk falls as the sample grows, beside what theory promises."
    follows_learner = True
    grace_ms = 0
    finishes_in_background = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = options = self.use_options(CurvesOptions)
        self.largest = options.bind("largest", count_box("Largest m", "The largest sample to try", 10, MAX_POINTS))
        self.counter = TrialCounter(self, options, "Trials of each size", 400, _MOST_TRIALS)
        self.count = self.counter.box
        self.seed = options.bind("seed", seed_box())
        tooltip = "Show risk on a logarithmic axis, where rates such as 1/m are straight lines"
        self.log = options.bind("log", described(QCheckBox("Log scale"), "Log scale", tooltip))
        tooltip = "Draw the bounds that apply, above the curves of the trials"
        self.bounds = options.bind("bounds", described(QCheckBox("Bounds"), "Show the bounds", tooltip))
        self._for_bounds = self.epsilon, Dial(document, "delta"), self.bounds
        self.add_controls(*self._for_bounds, self.log, None, title="ε, δ and axes")
        settings = "m up to", self.largest, self.counter, "Seed", self.seed, None
        self.add_controls(*settings, name="settings", title="Settings of the trials")
        rivals: dict[object, str] = {"": "none", **{name: kind.title for name, kind in LEARNERS.items()}}
        self.versus = options.bind(
            "versus", picker("Second learner", "Try a second learner on the same samples", rivals)
        )
        self.new_targets = options.bind("new_targets", new_targets_box())
        choices = "Second learner", self.versus, self.new_targets, None
        self.add_controls(*choices, name="learners", title="A second learner, and new targets")
        self._charts = [Chart("Risk against the sample size", "sample size m", "risk", log=log) for log in ("x", "xy")]
        self.add_part("curves", "Learning curves", *self._charts, stretch=1, small=True, kind=ChartPart)
        self.caveat = Caveat(self.parts, "headline", "curves")

    @property
    def chart(self) -> Chart:
        return self._charts[self.options.value.log]

    def investigate(self, scene: Scene) -> None:
        chosen, has_target = self.options.value, world_of(scene).target is not None
        self.new_targets.setVisible(has_target)
        new_targets, rival = has_target and chosen.new_targets, LEARNERS.get(chosen.versus)
        learners = list(dict.fromkeys([scene.learner, rival() if rival else scene.learner]))
        scenes = scene, *(scene.with_learner(each) for each in learners[1:])
        series = [(trial_problem(each, new_targets), chosen.seed) for each in scenes]
        count, work = self.counter.more.plan_for(series, chosen.largest)
        old = self.result.curves if self.result else ()
        earlier = [curve for curve in old if _series(curve) in series and curve.sizes[-1] <= chosen.largest]
        run = [None, *learners[1:]], chosen.largest, count, chosen.seed
        start = partial(compared_curves, scene, *run, new_targets=new_targets, work=work, earlier=earlier)
        self.ask(partial(_run, start), series, chosen.largest, count, work)
        self.redraw_for(scene.epsilon, scene.delta, chosen.means_only, chosen.log, chosen.bounds, chosen.one_bound)

    def present(self, result: _Curves) -> None:
        scene, chosen, curves = self.document.scene, self.options.value, result.curves
        for chart in self._charts:
            chart.setVisible(chart is self.chart)
        has_goal = len(curves) == 1 and curves[0].runs[0].has_excess and not chosen.means_only
        for control in self._for_bounds:
            control.setVisible(has_goal)
        if has_goal:
            sizes = curves[0].sizes_asked(scene.epsilon, scene.delta)
            if chosen.one_bound:
                sizes = dict(sorted(sizes.items(), key=lambda each: each[1])[:1])
            self._draw(curves[0], scene, sizes if chosen.bounds else {})
            caveats = self._describe(curves[0], scene, {bound.title: size for bound, size in sizes.items()})
        else:
            draw_learners(self.chart, curves, chosen.largest, chosen.log)
            headline, detail = describe_learners(curves)
            self.headline.setText(headline)
            self.detail.setText(detail)
            caveats = ["The trials describe this world only."]
        fewest, last = min(int(curve.counts.min()) for curve in curves), min(curve.sizes[-1] for curve in curves)
        is_short = fewest < self.counter.plan[0] or last < chosen.largest
        if is_short:
            stops = f", and the largest size is {last:,}" * bool(last < chosen.largest)
            caveats.append(f"A size may have only {counted(fewest, 'trial')}{stops}.")
        self.caveat.say(*caveats, estimate_caveat(max(curve.error for curve in curves)))
        spent = sum(int(run.work.sum()) for curve in curves for run in curve.runs)
        self.counter.show_run(fewest, spent, result.is_finished, is_short)

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        curves, rows = self.result.curves, list[Sequence[object]]()
        header = ["m", "mean_true_risk", "quantile_true_risk", "trials", "mean_empirical_risk"]
        header += ["learner"] * (len(curves) > 1) + ["true_risk_error"] * any(curve.error for curve in curves)
        for curve in curves:
            quantiles = curve.quantiles(self.document.scene.delta)
            known = np.where(np.isnan(quantiles), "", quantiles.astype(object))
            columns = curve.sizes, curve.means, known, curve.counts, curve.empirical_means
            for run, *cells in zip(curve.runs, *(column.tolist() for column in columns), strict=True):
                extras = {"learner": curve.scene.learner.name, "true_risk_error": float(run.errors.max())}
                rows.append((*cells, *(extras[name] for name in header[len(cells) :])))
        return [tuple(header), *rows]

    def _draw(self, curve: LearningCurve, scene: Scene, sizes: dict[Bound, int]) -> None:
        colors, chosen, H = theme(), self.options.value, curve.runs[0].scene.hypothesis_class
        least, goal = curve.least.risk, curve.least.risk + scene.epsilon
        quantiles, empirical = curve.quantiles(scene.delta), curve.empirical_means
        axis_end = axis_end_for(chosen.largest, *sizes.values()) if sizes else chosen.largest
        marks: list[Mark] = [Band("y", 1, math.inf, colors.muted, "vacuous")] if chosen.log and sizes else []
        legend = [
            Key("mean empirical risk" if empirical.any() else "empirical risk, always 0", colors.fit),
            Key("mean true risk", colors.truth),
        ]
        if (known := ~np.isnan(quantiles)).sum() > 1:
            legend.append(
                Key(f"1 − δ quantile of true risk, δ = {all_digits(scene.delta)}", colors.truth, style=DASHED)
            )
            marks.append(Curve(curve.sizes[known], quantiles[known], colors.truth, 1.6, DASHED))
        for bound, size in sizes.items():
            (x, y), (color, style) = bound_curve(bound, H, scene.delta, axis_end), look(bound)
            marks += [Curve(x, least + y, color, 1.6, style), Dots(float(size), goal, color)]
            legend.append(Key(f"L* + {bound.title}" if least else bound.title, color, style=style))
            if len(sizes) == 1:
                marks.append(Rule("x", size, color, f"{size:,} asked for", DOTTED))
        label_at = 0.75 if least and sizes else 0.0  # clear of the curves
        label = f"L* + ε = {decimal(goal)}" if least else f"ε = {all_digits(scene.epsilon)}"
        marks.append(Rule("y", goal, colors.ink, label, DASHED, label_at))
        if least:
            label = f"L* {'=' if curve.least.exact else '≤'} {decimal(least)}"
            marks.append(Rule("y", least, colors.muted, label, DOTTED, label_at))
        marks.append(Curve(curve.sizes, empirical, colors.fit, 2.4))
        marks.append(Curve(curve.sizes, curve.means, colors.truth, 2.4))
        if sufficed := curve.sufficed(scene.epsilon, scene.delta).m:
            marks.append(Rule("x", sufficed, colors.ink, f"{sufficed:,} sufficed", DOTTED))
        top = 1.15 * min(1.0, max(np.fmax(quantiles, curve.means).max(), 1.5 * goal))
        risks = (max(0.4 * least, goal / 40), 3.0) if chosen.log else (-0.03 * top, top)
        self.chart.draw(marks, (0.9, 1.2 * axis_end), risks, legend)

    def _describe(self, curve: LearningCurve, scene: Scene, sizes: dict[str, int]) -> list[str]:
        """Set the headline and the detail, and return the caveats."""
        sufficed = curve.sufficed(scene.epsilon, scene.delta)
        seen = f"no size up to {curve.sizes[-1]:,}" if sufficed.m is None else f"about {counted(sufficed.m, 'point')}"
        doubt = _doubt(sufficed)
        best = min(sizes, key=sizes.__getitem__, default=None)
        asked = f"theory asks for {sizes[best]:,} ({best})" if best else "no bound gives a sample size"
        is_unproven = any(run.unproven for run in curve.runs)
        if not best and is_unproven and math.isfinite(scene.hypothesis_class.vc_dimension):
            asked = "some fits are not proven best, so no bound covers them"
        goal = f"ε = {all_digits(scene.epsilon)} and δ = {all_digits(scene.delta)}"
        start = "For" if (learner := curve.scene.learner) == ERM else f"{learner.title}: for"
        targets = ", each with a new target" * curve.runs[0].new_targets
        self.headline.setText(f"{start} {goal}, {seen} sufficed in the trials{doubt}{targets}; {asked}.")
        limit = "L* + ε" if curve.least.risk else "ε"
        remarks = [f"A size suffices if true risk exceeds {limit} in at most {percent(scene.delta)} of the samples."]
        verdicts = [f"{sufficed.too_few:,} is too few"] if sufficed.too_few else []
        verdicts += [f"{sufficed.enough:,} is enough"] if sufficed.enough else []
        if verdicts:
            remarks.append(f"By 95% confidence intervals, {' and '.join(verdicts)}.")
        self.detail.setText(" ".join(remarks))
        is_unsure = sufficed.m and not sufficed.enough
        return [
            _EACH_M,
            "It takes more trials or more points to be sure that any size is enough." if is_unsure else "",
            "" if curve.least.exact else "L* is an estimate.",
        ]
