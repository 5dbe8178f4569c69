"""An update of the perceptron: the point that caused it, and the line that got that point wrong."""

from PySide6.QtGui import QPainter

from pacgui.learners.perceptron import Update
from pacgui.ui.canvas.learners.base import LearnerLayer
from pacgui.ui.kit.charts import DASHED
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.words import point_letter


class UpdateLayer(LearnerLayer):
    depth = 70

    @property
    def update(self) -> Update | None:
        step = None if (stage := self.stage) is None or stage.taken is None else stage.step
        return step if isinstance(step, Update) else None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (update := self.update) is not None:
            before = viewport.outline(update.before)
            paint_outline(painter, viewport, before, theme().muted, fill=0, width=1.6, style=DASHED)
            self.point_out(
                painter, viewport, update.row, point_letter(update.row) * (not self.canvas.options.value.letters)
            )

    def legend(self) -> list[Key]:
        if (update := self.update) is None:
            return []
        before = [Key("line before", theme().muted, "line", DASHED)] * bool(update.before.a or update.before.b)
        return [Key("caused the update", theme().ink, "diamond"), *before]
