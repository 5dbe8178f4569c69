"""The perceptron's convergence theorem. On logarithmic axes, t and RB√t are straight lines that meet at (RB)²."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints
from pacgui.geometry.regions import HalfPlane
from pacgui.learners.base import Run
from pacgui.learners.perceptron import Convergence, PerceptronRun
from pacgui.scene import Scene
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.charts import DASHED, DOTTED, SOLID, Curve, Dots, Mark, Ribbon, Rule
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.learners.page import Page, Picture, Theorem
from pacgui.ui.panels.topic import Reports
from pacgui.words import counted, number
from pacgui.work import Stop


class _Found(NamedTuple):
    run: PerceptronRun
    numbers: Convergence | None
    is_separable: bool
    norms: Floats


def _drawn_steps(last: int) -> Ints:
    return np.unique(np.geomspace(1, last, 150).round().astype(np.int64)) if last else np.zeros(0, dtype=np.int64)


class PerceptronTheorem(Theorem[_Found]):
    question = "How many updates can the perceptron need on these points?"
    statement = (
        "Let w* be the shortest w with y⟨w, x⟩ ≥ 1 at every point, B its length, and R the length of the longest "
        "x = (x, y, 1). Each update adds at least 1 to ⟨w, w*⟩, and at most R² to ‖w‖². So t ≤ (RB)²."
    )
    latex = r"t \le \langle w, w^* \rangle \le B\,\|w\| \le RB\sqrt{t}"
    log = "xy"

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[_Found]:
        assert isinstance(run, PerceptronRun)
        numbers = run.convergence()
        is_separable = numbers is not None or run.is_separable(stop)
        yield _Found(run, numbers, is_separable, np.linalg.norm(run.weights, axis=1)), 1.0

    def page(self, found: _Found, taken: int | None) -> Page:
        run, numbers, count = found.run, found.numbers, len(found.run.rows)
        t = count if taken is None else min(taken, count)
        if numbers is None:
            headline = "No line separates these points, so there is no w*, and the updates would never end."
            if found.is_separable:
                headline = "A line separates these points, but its margin is too thin to compute the bound."
            return Page(headline, _norm_alone(found.norms, t))
        most = f"at most {number(math.floor(numbers.bound), 12)}"
        if taken is not None:
            headline = f"After {counted(t, 'update')}, ⟨w, w*⟩ lies between t and RB√t. These meet, so it makes {most}."
        elif run.has_converged:
            headline = f"It converged after {counted(count, 'update')}. The theorem allows {most}."
        else:
            headline = f"It stopped at its cap of {counted(count, 'update')}. It would converge after {most}."
        line = Shape(HalfPlane(*map(exact, numbers.w_star.tolist())), "ink", "w*", 0, DOTTED)
        return Page(headline, _squeeze(numbers, t), [line])

    def table(self, found: _Found) -> list[Sequence[object]]:
        inner = [""] * len(found.norms) if found.numbers is None else found.numbers.inner_products.tolist()
        columns = range(len(inner)), *found.run.weights.T.tolist(), found.norms.tolist(), inner
        return [("update", "w1", "w2", "w3", "norm", "inner_product"), *zip(*columns, strict=True)]


def _squeeze(numbers: Convergence, last: int) -> Picture:
    colors, bound, t = theme(), max(numbers.bound, 1.0), _drawn_steps(last)
    ends, beyond = np.array([1, bound]), np.array([1, 3 * bound])
    curves = (numbers.inner_products, colors.fit), (numbers.B * numbers.norms, colors.series[0])
    marks: list[Mark] = [
        Ribbon(ends, ends, np.sqrt(bound * ends), colors.muted, 0.1),
        Curve(beyond, np.sqrt(bound * beyond), colors.series[0], 1.5, DASHED),
        Curve(beyond, beyond, colors.fit, 1.5, DASHED),
        Rule("x", bound, colors.muted, f"(RB)² = {number(numbers.bound, 4)}", SOLID),
    ]
    for values, color in curves if last else ():
        marks += [Curve(t, values[t], color), Dots(last, values[last], color, 4.5)]
    legend = [
        Key("RB√t", colors.series[0], style=DASHED),
        Key("B‖w‖", colors.series[0]),
        Key("⟨w, w*⟩", colors.fit),
        Key("t", colors.fit, style=DASHED),
    ]
    return Picture(marks, (0.9, 3 * bound), (0.9, 4 * bound), ("updates t", ""), legend)


def _norm_alone(norms: Floats, last: int) -> Picture:
    color, t, positive = theme().series[0], _drawn_steps(last), norms[norms > 0]
    marks: list[Mark] = [Curve(t, norms[t], color, 1), Dots(last, norms[last], color, 4.5)] if last else []
    y = float(positive.min(initial=1)) / 2, 2 * float(positive.max(initial=1))
    return Picture(marks, (0.9, 1.1 * len(norms)), y, ("updates t", ""), [Key("‖w‖", color)])
