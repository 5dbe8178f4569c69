"""On the line, the graph of a polynomial whose sign is the fit."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from pacgui.classes.polynomial_1d import LinePolynomials
from pacgui.geometry.regions import Intervals
from pacgui.ui.canvas.layers import SubjectLayer
from pacgui.ui.canvas.options import CanvasOptions
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.plot import Key, Layer
from pacgui.ui.kit.theme import theme


class PolynomialLayer(Layer):
    depth = 42

    def __init__(self, below: SubjectLayer, options: Options[CanvasOptions]) -> None:
        self._below, self._options = below, options

    @property
    def _signs(self) -> Intervals | None:
        if not self._options.value.polynomial or (shape := self._below.shape) is None:
            return None
        is_polynomial = isinstance(self._below.document.scene.hypothesis_class, LinePolynomials)
        return shape.region if is_polynomial and isinstance(shape.region, Intervals) else None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (signs := self._signs) is None or not viewport.on_line:
            return
        box, roots = viewport.box, np.array(signs.ends)
        x = np.linspace(box.left, box.right, 600)
        with np.errstate(all="ignore"):  # far from the roots, the product may overflow
            values = (1 if signs.starts_inside else -1) * np.prod((roots - x[:, None]) / box.width, axis=1)
            stretches = np.searchsorted(roots, x)
            humps = [np.abs(values[stretches == each]).max() for each in np.unique(stretches)]
            humps = humps[1:-1] or humps
            unit = min(max(humps) / 0.6, np.median(humps) / 0.35)  # the outer humps may dwarf the inner ones
            heights = np.nan_to_num(values / unit).clip(-2, 2)
        pixels = np.column_stack(
            [
                np.linspace(viewport.rect.left(), viewport.rect.right(), len(x)),
                viewport.line_height - heights * viewport.rect.height() / 2,
            ]
        )
        painter.setPen(theme().pen(theme().accent, 2.2))
        painter.drawPolyline([QPointF(*at) for at in pixels.tolist()])

    def legend(self) -> list[Key]:
        return [] if self._signs is None else [Key("its polynomial", theme().accent)]
