"""Learning curves that have no L* and no bounds: of two learners side by side, or of one that may leave the class."""

from collections.abc import Sequence

from pacgui.experiments.curves import LearningCurve
from pacgui.experiments.means import Mean
from pacgui.ui.kit.charts import DASHED, DOTTED, SOLID, Band, Chart, Curve, Mark, Rule
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.experiment.readouts import decimal
from pacgui.words import counted

_LEAST_SHOWN = 1e-4  # on a logarithmic axis


def _names(curves: Sequence[LearningCurve]) -> list[str]:
    """Return the learners' titles, with the options that tell two of one kind apart."""
    learners = [curve.scene.learner for curve in curves]
    first, last = learners[0], learners[-1]
    differing = [
        name for name in first.options if first.name == last.name and first.options[name] != last.options[name]
    ]
    return [", ".join([each.title, *(f"{name} = {each.options[name]}" for name in differing)]) for each in learners]


def draw_learners(chart: Chart, curves: Sequence[LearningCurve], largest: int, log: bool) -> None:
    colors, marks, legend = theme(), list[Mark](), []
    limits = next(filter(None, (curve.limit_range for curve in curves)), None)
    bayes = next((curve.least.risk for curve in curves if not curve.runs[0].has_excess), 0.0)
    if limits and bayes:
        marks.append(Band("y", *limits, colors.muted, opacity=0.14))
        marks.append(Rule("y", limits[1], colors.muted, f"twice the Bayes error = {decimal(limits[1])}", DOTTED))
    if bayes:
        marks.append(Rule("y", bayes, colors.muted, f"Bayes error = {decimal(bayes)}", DOTTED))
    for curve, name, style in zip(curves, _names(curves), (SOLID, DASHED), strict=False):
        marks.append(Curve(curve.sizes, curve.empirical_means, colors.fit, 1.6, style))
        marks.append(Curve(curve.sizes, curve.means, colors.truth, 2.4, style))
        whose, empirical = f"{name}: " * (len(curves) > 1), curve.empirical_means.any()
        legend.append(Key(f"{whose}mean true risk", colors.truth, style=style))
        legend.append(
            Key(whose + ("mean empirical risk" if empirical else "empirical risk, always 0"), colors.fit, style=style)
        )
    top = 1.15 * min(1.0, max(0.05, limits[1] if limits else 0.0, *(curve.means.max() for curve in curves)))
    bottom = max(0.4 * min(curve.means.min() for curve in curves), _LEAST_SHOWN)
    chart.draw(marks, (0.9, 1.2 * largest), (bottom, 1.5) if log else (-0.03 * top, top), legend)


def describe_learners(curves: Sequence[LearningCurve]) -> tuple[str, str]:
    """Return a headline and its detail, about the largest size that every curve has reached."""
    names, shared = _names(curves), set.intersection(*(set(curve.sizes.tolist()) for curve in curves))
    m = max(shared)
    runs = [next(run for run in curve.runs if run.m == m) for curve in curves]
    means = [Mean.of(run.true_risks) for run in runs]
    points = counted(m, "point") + " and a new target in each trial" * runs[0].new_targets
    ranges = [
        f"{decimal(mean.low)} to {decimal(min(mean.high, 1))}, from {counted(len(run), 'trial')}"
        for mean, run in zip(means, runs, strict=True)
    ]
    if len(curves) > 1:
        values = " ".join(f"{name}: {decimal(mean.value)}." for name, mean in zip(names, means, strict=True))
        headline = f"Mean true risk with {points}. {values}"
        details = [f"Both start from the same samples. The 95% confidence intervals are {', and '.join(ranges)}."]
    else:
        headline = f"{names[0]}: with {points}, the mean true risk is {decimal(means[0].value)}."
        details = [f"Its 95% confidence interval is {ranges[0]}."]
    if (curve := next((each for each in curves if each.limit_range), None)) is not None:
        limit = "ends between the Bayes error and twice that" if curve.least.risk else "tends to the Bayes error, 0"
        details.append(f"{curve.scene.learner.title}: as m grows, it {limit}. A small sample may do worse.")
    elif len(curves) == 1 and not runs[0].has_excess:
        details.append(f"There is no L* to compare with, since {runs[0].why_no_excess}.")
    return headline, " ".join(details)
