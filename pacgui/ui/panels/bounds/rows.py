"""The list of bounds: one row for each, which opens to show its numbers, conditions and source."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from pacgui.experiments.guarantees import UNESTIMATED, Standing
from pacgui.theory.bounds import BOUNDS, Bound
from pacgui.theory.bounds.bound import Condition
from pacgui.ui.formula import Formula
from pacgui.ui.panels.bounds.plotting import look
from pacgui.ui.theme import theme, tint
from pacgui.ui.widgets import Text, button, described, row


class BoundRow(QAbstractButton):
    pointed_at = Signal(str)  # a name, or nothing

    def __init__(self, bound: Bound) -> None:
        super().__init__()
        self.bound = bound
        self.standing: Standing | None = None
        self.setObjectName(bound.name)
        self.setCheckable(True)
        self.setForegroundRole(QPalette.ColorRole.WindowText)  # the labels inherit it
        described(self, bound.name, f"{bound.statement}\nClick for its numbers, conditions and source.")
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._name, self.value = Text(bound.name, bold=True, wrap=False), Text(wrap=False)
        self.remark, self.details = Text(size=0.92, color="muted"), Text(size=0.92, color="muted")
        self.formula = Formula(bound.latex, size=1.0)
        grid = QGridLayout(self)
        grid.setContentsMargins(round(26 * theme().scale), 2, 4, 3)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(10)
        self.first_line = row(self._name, self.value, None)
        grid.addLayout(self.first_line, 0, 0)
        grid.addWidget(self.remark, 1, 0)
        grid.addWidget(self.formula, 0, 1, 2, 1)
        grid.addWidget(self.details, 2, 0, 1, 2)
        grid.setColumnStretch(0, 58)
        grid.setColumnStretch(1, 42)
        self.details.hide()
        self.toggled.connect(self.details.setVisible)

    def show_standing(self, standing: Standing) -> None:
        if standing == self.standing:
            return
        self.standing = standing
        self._name.set_color("ink" if standing.applies else "muted")
        self.value.setText(standing.value_text or ("" if standing.applies else "is off"))
        self.value.set_color("muted" if standing.is_vacuous or not standing.applies else "fit")
        asked = standing.size_text[:1].upper() + standing.size_text[1:] + "." if standing.size_text else ""
        self.remark.setText(f"{asked} {standing.reason}".strip() or "It depends on these very points.")
        needs = "; ".join(condition.value for condition in self.bound.conditions)
        lines = [
            f"With {standing.numbers}." if standing.numbers else "",
            self.bound.statement + (f" Needs {needs}." if needs else ""),
            f"{self.bound.source}.",
        ]
        self.details.setText(" ".join(filter(None, lines)))
        self.setAccessibleDescription(f"{self.value.text()}. {self.remark.text()} {self.details.text()}")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit(self.bound.name)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit("")

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, frame = theme(), QRectF(self.rect())
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                painter.fillRect(frame, tint(colors.accent, 0.08))
            painter.fillRect(QRectF(0, frame.bottom() - 1, frame.width(), 1), colors.faint)
            if self.standing is not None and self.standing.size is not None:
                color, style = look(self.bound)
                middle = self._name.geometry().center().y() + 1
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(colors.pen(color, 2, style))
                painter.drawLine(QPointF(3, middle), QPointF(self._name.x() - 5, middle))


class BoundList(QScrollArea):
    """Rows are built when first shown. A bound that only these points switch off stays in sight, with its reason."""

    pointed_at = Signal(str)

    def __init__(self, on_estimate: Callable[[], None]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAccessibleName("Bounds")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows: dict[str, BoundRow] = {}
        self._standings: dict[str, Standing] = {}
        self._order: list[QWidget] = []
        self._is_open = False
        self.more = button("", "The other bounds, each with the reason that it does not apply", self._arrange)
        self.more.setAccessibleName("Bounds that do not apply")
        self.more.setCheckable(True)
        self.estimate = button("Estimate", "Fit random signs on these points, and use the result", on_estimate)
        self.estimate.setParent(self)
        self.estimate.hide()
        sheet = QWidget()
        self._column = QVBoxLayout(sheet)
        self._column.setContentsMargins(0, 0, 2, 0)
        self._column.setSpacing(0)
        self._column.addStretch(1)
        self.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def show_standings(self, standings: dict[str, Standing]) -> None:
        self._standings = standings
        self._arrange()

    def open_all(self, is_open: bool) -> None:
        if is_open != self._is_open:
            self._is_open = is_open
            for each in self.rows.values():
                each.setChecked(is_open)

    def _row(self, standing: Standing) -> BoundRow:
        name = standing.bound.name
        if name not in self.rows:
            self.rows[name] = made = BoundRow(BOUNDS[name])
            made.setChecked(self._is_open)
            made.pointed_at.connect(self.pointed_at)
        if Condition.PROVEN_DRAWS in standing.bound.conditions:
            if self.estimate.parent() is self:
                self.rows[name].first_line.insertWidget(2, self.estimate)
            self.estimate.setVisible(standing.reason == UNESTIMATED)
        self.rows[name].show_standing(standing)
        return self.rows[name]

    def _arrange(self) -> None:
        rest = [each for each in self._standings.values() if not each.is_at_hand]
        order: list[QWidget] = [self._row(each) for each in self._standings.values() if each.is_at_hand]
        order += [self.more, *(self._row(each) for each in rest if self.more.isChecked())]
        self.more.setText(f"{'Hide' if self.more.isChecked() else 'Show'} {len(rest)} bounds that do not apply")
        if order == self._order:
            return
        for widget in self._order:
            self._column.removeWidget(widget)
            if widget not in order:
                widget.hide()
        for index, widget in enumerate(order):
            self._column.insertWidget(index, widget)
            widget.show()
            if index:
                QWidget.setTabOrder(order[index - 1], widget)
        self._order = order
