"""AdaBoost's training error under its bound, and its margins, which go on growing after that error is 0."""

from collections.abc import Sequence

import numpy as np

from pacgui.geometry.points import Floats
from pacgui.learners.adaboost import AdaBoostRun
from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.ui.kit.charts import DASHED, SOLID, Curve, Dots, Mark, Rule
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.learners.page import Page, Picture, Theorem
from pacgui.ui.panels.topic import Reports
from pacgui.words import counted, number
from pacgui.work import Stop


class AdaBoostTheorem(Theorem[AdaBoostRun]):
    question = "How fast must AdaBoost’s empirical risk fall? Does anything improve after it is 0?"
    statement = (
        "Each round multiplies the bound by 2√(ε(1 − ε)), where ε is the weighted error of its weak hypothesis. "
        "A point’s margin is the share of the votes for its label, less the share against it."
    )
    latex = r"L_S \le \prod_t 2\sqrt{\varepsilon_t (1 - \varepsilon_t)}"
    has_margins = True

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[AdaBoostRun]:
        assert isinstance(run, AdaBoostRun)
        yield run, 1.0

    def page(self, found: AdaBoostRun, taken: int | None) -> Page:
        colors, count = theme(), len(found.errors)
        t = count if taken is None else min(taken, count)
        curves = (
            ("bound", found.bounds, colors.series[0], DASHED),
            ("empirical risk", found.training_errors, colors.fit, SOLID),
            ("least margin, once above 0", found.least_margins, colors.series[1], SOLID),
        )
        marks: list[Mark] = []
        for _, values, color, style in curves if t else ():
            shown = np.maximum(values[:t], 0)
            first = int(np.argmax(values > 0)) if values is found.least_margins else 0
            if values is not found.least_margins or (values[:t] > 0).any():
                marks.append(Curve(np.arange(first, t) + 1, shown[first:], color, 2, style))
                marks.append(Dots(t, shown[-1], color, 4.5))
        legend = [Key(name, color, style=style) for name, _, color, style in curves]
        picture = Picture(marks, (0, 1.02 * max(count, 4)), (-0.02, 1.03), ("rounds", ""), legend)
        if not t:
            return Page(found.remark if not count else "Before the first round, all points weigh the same.", picture)
        error, bound, margin = found.training_errors[t - 1], found.bounds[t - 1], found.least_margins[t - 1]
        headline = f"After {counted(t, 'round')} the empirical risk is {number(error, 2)}"
        headline += f", and its bound is {number(bound, 2)}."
        return Page(headline + f" The least margin is {number(margin, 2)}." * bool(margin > 0), picture)

    def table(self, found: AdaBoostRun) -> list[Sequence[object]]:
        columns = found.errors, found.training_errors, found.bounds, found.exponential_bounds, found.least_margins
        header = "round", "weak_error", "empirical_risk", "bound", "exponential_bound", "least_margin"
        return [header, *((t, *row) for t, row in enumerate(np.column_stack(columns).tolist(), start=1))]


def margins_picture(margins: Floats) -> Picture:
    """Return the share of the points whose margin is at most each value."""
    colors, levels = theme(), np.linspace(-1.02, 1.02, 613)
    shares = np.sort(margins).searchsorted(levels, "right") / len(margins)
    marks: list[Mark] = [Rule("x", 0, colors.mistake), Curve(levels, shares, colors.series[1])]
    return Picture(marks, (-1.02, 1.02), (-0.02, 1.03), ("margin", "share of the points up to it"), [])
