"""The learning curve of nearest neighbors, which ends between the Bayes error and twice that."""

from collections.abc import Sequence
from typing import NamedTuple

from pacgui.experiments.curves import LearningCurve, learning_curves
from pacgui.geometry.points import Floats, Ints
from pacgui.learners.base import Run
from pacgui.learners.nearest_neighbors import CoverHart, cover_hart
from pacgui.scene import Scene
from pacgui.ui.kit.charts import DOTTED, Band, Curve, Dots, Mark, Rule
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.learners.page import Page, Picture, Theorem
from pacgui.ui.panels.topic import Reports
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import number
from pacgui.work import DEFAULT_WORK, Stop

_LARGEST, _TRIALS = 3000, 20
_MORE_AT_ONE = 10  # times as many trials at m = 1, where a single label decides everything


class _Found(NamedTuple):
    limits: CoverHart
    sizes: Ints
    means: Floats
    counts: Ints


class NeighborsTheorem(Theorem[_Found]):
    question = "With more and more points, how near do the nearest neighbors come to the Bayes error?"
    statement = (
        "As m grows, a point’s neighbors close in on it, and their labels become coins like its own (Cover and Hart). "
        "This holds in the limit and on average. It promises nothing for any one sample or sample size."
    )
    latex = r"\text{Bayes} \le \lim_{m \to \infty} \mathbb{E}\,L \le 2 \cdot \text{Bayes}"
    log = "x"
    needs_world = True

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[_Found]:
        assert scene.world is not None
        wait_out_drag(stop)
        k = int(scene.learner.options["k"])
        limits = cover_hart(scene.world, k)
        *_, (first, _) = learning_curves(scene, 1, _MORE_AT_ONE * _TRIALS, 1, stop, work=DEFAULT_WORK // 4)
        for rest, done in learning_curves(scene, max(_LARGEST, 20 * k), _TRIALS, 1, stop, work=2 * DEFAULT_WORK):
            curve = LearningCurve(first.runs + rest.runs[1:])
            yield _Found(limits, curve.sizes, curve.means, curve.counts), done

    def page(self, found: _Found, taken: int | None) -> Page:
        colors, limits = theme(), found.limits
        about = "about " * (limits.error > 1e-4)
        headline = (
            f"As m grows, the mean true risk tends to {about}{number(limits.limit, 2)}, "
            f"between the Bayes error, {number(limits.bayes, 2)}, and twice that."
        )
        if not limits.bayes:
            headline = "The Bayes error of this world is 0, so as m grows the mean true risk tends to 0."
        marks: list[Mark] = [
            Band("y", limits.bayes, 2 * limits.bayes, colors.muted, opacity=0.15),
            Rule("y", limits.bayes, colors.muted, "Bayes error"),
            *([Rule("y", 2 * limits.bayes, colors.muted, "2 × Bayes error")] if limits.bayes else []),
            Rule("y", limits.limit, colors.ink, style=DOTTED),
            Curve(found.sizes, found.means, colors.truth),
            Dots(found.sizes, found.means, colors.truth),
        ]
        legend = [
            Key(f"mean of {found.counts.min():,} or more trials", colors.truth),
            Key("its limit", colors.ink, style=DOTTED),
        ]
        top = 1.1 * max(float(found.means.max()), 2 * limits.bayes, 0.5)
        x = 0.9, 1.1 * max(_LARGEST, int(found.sizes[-1]))
        return Page(headline, Picture(marks, x, (-0.01, top), ("points m", "true risk"), legend))

    def table(self, found: _Found) -> list[Sequence[object]]:
        rows = zip(found.sizes.tolist(), found.counts.tolist(), found.means.tolist(), strict=True)
        limits = found.limits.bayes, found.limits.limit
        return [("m", "trials", "mean_true_risk", "bayes_error", "limit"), *((*row, *limits) for row in rows)]
