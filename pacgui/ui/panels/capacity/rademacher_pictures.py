"""The chart and the bars of the Rademacher panel."""

import math

import numpy as np

from pacgui.theory.rademacher import Complexity, allowance
from pacgui.theory.rademacher_ladder import ComplexityBound
from pacgui.theory.rademacher_survey import RademacherSurvey
from pacgui.ui.kit.bars import Bar
from pacgui.ui.kit.charts import DASHED, Chart, Curve, Dots, Mark, Ribbon, Rule
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.words import counted, power

_MOST_DOTS = 500
_COUNTS = {"observed": "labelings of these points", "growth": "most for any {}", "sauer": "Sauer’s bound"}


def complexity_bar(name: str, found: Complexity | None, is_chosen: bool) -> Bar:
    if found is None:
        return Bar(name, 0.0, text="")
    text = f"{'=' if found.exact else '≈' if found.proven else '≳'} {found.value:z.3f}".replace("-", "−")
    interval = None if found.exact or not found.proven else found.interval()
    return Bar(name, found.value, "fit" if is_chosen else "muted", interval, text, is_chosen)


def bound_bar(bound: ComplexityBound, m: int) -> Bar:
    if bound.log_count < math.log(1e9):
        count = f"= {round(math.exp(bound.log_count)):,}"
    else:
        count = f"≈ {power(10, round(bound.log_count / math.log(10)))}"
    name = f"{_COUNTS[bound.name].format(counted(m, 'point'))}, n {count}"
    return Bar(name, bound.value, text=f"{bound.value:.3f}" + ", vacuous" * (bound.value >= 1))


def plot_draws(chart: Chart, survey: RademacherSurvey, until: int | None) -> None:
    """Plot each draw and their running mean, up to draw number `until`."""
    colors, drawn = theme(), survey.drawn
    count = min(until or drawn.draws, drawn.draws)
    kept = np.unique(np.linspace(1, count, min(count, _MOST_DOTS)).round().astype(np.int64))
    means = drawn.correlations.cumsum()[kept - 1] / kept
    radius = 3.5 if count < 50 else 2.2
    marks: list[Mark] = [Dots(kept, drawn.correlations[kept - 1], colors.muted, radius, opacity=0.5)]
    legend = [Key("one draw", colors.muted, "dot"), Key("mean so far", colors.fit)]
    if drawn.proven:
        half_width = allowance(drawn.m, kept, 0.025)
        marks.append(Ribbon(kept, means - half_width, np.minimum(means + half_width, 1), colors.fit))
        legend.append(Key("95% interval", colors.fit, "area"))
    marks.append(Curve(kept, means, colors.fit))
    if survey.exact is not None:
        marks.append(Rule("y", survey.exact.value, colors.ink))
        legend.append(Key("exact value", colors.ink, style=DASHED))
    end = survey.wanted if until is None else min(max(count, 20), survey.wanted)
    low, high = min(0.0, drawn.correlations.min()), max(1.1 * drawn.correlations.max(), 1 / drawn.m)
    chart.set_labels("draws of random signs", f"best {'absolute ' * drawn.absolute}correlation")
    chart.draw(marks, (0, 1.02 * end), (1.05 * low, high), legend)
