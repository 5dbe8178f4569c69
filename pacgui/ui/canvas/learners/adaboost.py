"""AdaBoost's weights, as discs under the points, and the weak hypothesis of a round."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QColor, QPainter

from pacgui.geometry.points import Floats
from pacgui.geometry.regions import Hypothesis
from pacgui.learners.adaboost import AdaBoostRun, Round
from pacgui.ui.canvas.layers import same_label_remark
from pacgui.ui.canvas.learners.base import LearnerLayer
from pacgui.ui.kit.charts import DASHED, DOTTED
from pacgui.ui.kit.drawing import Viewport, paint_outline, paint_symbols
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme, tint

_MOST_DISCS = 400  # points in view; the discs of more would run together and hide them
_MOST_EARLIER = 4  # weak hypotheses that can be told apart
_LARGEST = 60  # pixels of radius, before the theme's scale


def disc_radii(weights: Floats, even: float) -> Floats:
    """Area is in proportion to weight. With equal weights the radius is `even`, and it shrinks to fit the heaviest."""
    radii = even * np.sqrt(weights * len(weights))
    return np.asarray(radii * min(1.0, _LARGEST * theme().scale / radii.max(initial=even)))


class WeightLayer(LearnerLayer):
    depth = 52

    @property
    def weights(self) -> Floats | None:
        """Those that the next round will see."""
        if (stage := self.stage) is None or not isinstance(stage.run, AdaBoostRun) or not (m := len(stage.wrong)):
            return None
        return stage.step.next_weights if isinstance(stage.step, Round) else np.full(m, 1 / m)

    @property
    def _is_crowded(self) -> bool:
        return int(self.canvas.data_viewport.shows(self.canvas.sample_pixels()).sum()) > _MOST_DISCS

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (weights := self.weights) is None or self._is_crowded:
            return
        colors, pixels, positive = theme(), self.canvas.sample_pixels(), self.canvas.tracker.positive
        radii = (2 * disc_radii(weights, 1.7 * self.mark_radius(viewport))).round() / 2
        drawn = viewport.shows(pixels) & (radii >= 1)
        for color, side in ((colors.negative, drawn & ~positive), (colors.positive, drawn & positive)):
            for radius in np.unique(radii[side]).tolist():
                paint_symbols(painter, pixels[side & (radii == radius)], "dot", tint(color, 0.25), radius)

    def legend(self) -> list[Key]:
        if self.weights is None or self._is_crowded:
            return []
        return [Key("disc area: next weight", tint(theme().positive, 0.35).name(QColor.NameFormat.HexArgb), "dot")]


class WeakLayer(LearnerLayer):
    depth = 66

    @property
    def members(self) -> Sequence[Hypothesis]:
        """The members chosen so far, or of many, only the last. A complement has the same boundary."""
        if (stage := self.stage) is None or stage.taken is None or not isinstance(step := stage.step, Round):
            return ()
        return step.run.hypothesis.members[0 if step.index <= _MOST_EARLIER else step.index : step.index + 1]

    @property
    def remark(self) -> str:
        """What to say of a weak hypothesis that parts no points, since it may have no boundary to draw."""
        if not self.members or (stage := self.stage) is None or not isinstance(stage.step, Round):
            return ""
        remark = same_label_remark(stage.step.weak, stage.step.run.points)
        return remark and f"weak hypothesis: {remark}"

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if not (outlines := [viewport.outline(member) for member in self.members]):
            return
        colors, (*earlier, last) = theme(), outlines
        for outline in earlier:
            paint_outline(painter, viewport, outline, colors.ink, fill=0, width=1.3, style=DOTTED)
        paint_outline(painter, viewport, last, colors.paper, fill=0, width=3.5)  # the vote's edge would fill the dashes
        paint_outline(painter, viewport, last, colors.ink, fill=0, width=1.8, style=DASHED)
        if remark := self.remark:
            self.write_beside(painter, viewport, np.array([viewport.rect.center().x(), viewport.rect.top()]), 4, remark)

    def legend(self) -> list[Key]:
        keys = [Key("weak hypothesis", theme().ink, "line", DASHED), Key("earlier one", theme().ink, "line", DOTTED)]
        return keys[: len(self.members)]
