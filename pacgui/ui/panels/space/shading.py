"""From risk to color, and the key that explains it."""

from enum import Enum
from functools import cache

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pacgui.geometry.points import Floats
from pacgui.sample import Sample
from pacgui.theory.landscape import Risks
from pacgui.ui.kit.theme import DARK, LIGHT, styling, theme
from pacgui.ui.kit.widgets import described
from pacgui.words import number


class ShownRisk(Enum):
    EMPIRICAL = "empirical risk"
    TRUE = "true risk"
    GAP = "gap between the risks"


@cache
def palette(is_dark: bool) -> list[int]:
    """Return 256 colors from low risk to high. In both themes low risk is dark, and high risk pale."""
    eased = np.linspace(0, 1, 256) ** 0.85
    magma = pg.colormap.get("magma").map(0.27 + 0.7 * eased if is_dark else 0.06 + 0.91 * eased)[:, :3]
    # Poor hypotheses are most of a picture, so they fade: to the paper, or to a gray that does not glare.
    backdrop, fading = (DARK.muted, 0.6) if is_dark else (LIGHT.paper, 0.36)
    table = magma + fading * eased[:, None] * (np.array(QColor(backdrop).getRgb())[:3] - magma)
    return [QColor(*color).rgb() for color in table.astype(np.int64).tolist()]


class Shading(Struct, frozen=True):
    """The scale does not follow the values, so colors hold still during a drag."""

    measure: ShownRisk = ShownRisk.EMPIRICAL
    top: float = 1.0
    is_blank: bool = False  # without points, no hypothesis has an empirical risk

    @classmethod
    def of(cls, measure: ShownRisk, sample: Sample) -> "Shading":
        """Risks run to a little above that of the worse constant hypothesis, and gaps shrink like 1/√m."""
        size, positives = max(len(sample), 1), int(sample.positive.sum())
        if measure is ShownRisk.GAP:
            return cls(measure, next((top for top in (0.02, 0.05, 0.1, 0.2, 0.5) if top**2 * size >= 1.5), 1.0))
        top = min(10 * max(positives, size - positives) // size + 2, 10) / 10
        return cls(measure, top, is_blank=not sample and measure is ShownRisk.EMPIRICAL)

    def values(self, scores: Risks) -> Floats:
        if scores.true is None or self.measure is ShownRisk.EMPIRICAL:
            return scores.empirical
        return scores.true if self.measure is ShownRisk.TRUE else np.abs(scores.true - scores.empirical)

    def levels(self, values: Floats) -> NDArray[np.uint8]:
        return (values * (255 / self.top)).clip(0, 255).astype(np.uint8)

    def color(self, value: float) -> QColor:
        return QColor(theme().muted if self.is_blank else palette(theme().is_dark)[self.levels(np.array([value]))[0]])

    def image(self, values: Floats) -> QImage:
        """Return a picture of a table whose first row is at the bottom."""
        levels = np.ascontiguousarray(self.levels(values)[::-1])
        height, width = levels.shape
        image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable([QColor(theme().faint).rgb()] * 256 if self.is_blank else palette(theme().is_dark))
        return image.convertToFormat(QImage.Format.Format_RGB32)


class ColorKey(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shading = Shading(is_blank=True)  # until there is a picture to explain
        described(
            self, "Color key", "The color of a hypothesis gives its risk: the share of points that it gets wrong."
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        styling().changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return QSize(round(35 * theme().scale), 60)

    def show_shading(self, shading: Shading) -> None:
        if shading != self.shading:
            self.shading = shading
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        shading, centered = self.shading, Qt.AlignmentFlag.AlignCenter
        if shading.is_blank:
            return
        line = 16 * colors.scale
        height = min(self.height() - 4 * line, 260 * colors.scale)
        bar = QRectF(line / 4, (self.height() - height) / 2 - line / 2, 0.65 * line, height)
        with QPainter(self) as painter:
            painter.drawImage(bar, shading.image(np.linspace(0, shading.top, 256)[:, None]))
            painter.setPen(QColor(colors.muted))
            painter.setFont(colors.font(0.88))
            top = number(shading.top) + "+" * (shading.top < 1)
            for text, y in ((top, bar.top() - line), ("0", bar.bottom())):
                width = max(painter.fontMetrics().horizontalAdvance(text) + 1, bar.width() + line / 2)
                painter.drawText(QRectF(0, y, width, line), centered, text)
            painter.translate(bar.right() + 2, bar.center().y())
            painter.rotate(-90)
            painter.drawText(QRectF(-300, 0, 600, line), centered, shading.measure.value)
