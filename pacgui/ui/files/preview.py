"""The preview that asks how to read a table that can be read in more than one way."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from pacgui.files.tables import UnclearTable
from pacgui.files.tables.columns import NO_COLUMN
from pacgui.files.tables.reading import Choices, Reading, interpret
from pacgui.files.tables.table import shortened
from pacgui.geometry.points import Box
from pacgui.sample import Sample
from pacgui.ui.drawing import View, mark_radius, paint_marks
from pacgui.ui.jobs import Job
from pacgui.ui.plot import Key, Layer, Plot
from pacgui.ui.theme import theme
from pacgui.ui.widgets import Text, described
from pacgui.words import counted

_MOST_LABELS = 200
_REQUESTS = {
    "sheet": "the sheet",
    "x": "the columns",
    "y": "the columns",
    "label": "the columns",
    "positive": "the positive label",
    "decimal": "the decimal mark",
    "skip_bad_rows": "whether to skip the bad rows",
}
_KEY = Qt.ItemDataRole.UserRole


class _Points(Layer):
    sample = Sample()
    on_line = False

    def paint(self, painter: QPainter, view: View) -> None:
        pixels = replace(view, on_line=self.on_line).marks(self.sample.points, self.sample.positive)
        shown = view.shows(pixels)
        paint_marks(painter, pixels[shown], self.sample.positive[shown], mark_radius(len(pixels)))

    def legend(self) -> list[Key]:
        positive = int(self.sample.positive.sum())
        return [
            Key(f"{positive:,} positive", theme().positive, "plus"),
            Key(f"{len(self.sample) - positive:,} negative", theme().negative, "minus"),
        ]


def _fill(box: QComboBox, items: Iterable[tuple[str, object]], chosen: object) -> None:
    box.clear()
    for text, value in items:
        box.addItem(text, value)
    box.setCurrentIndex(box.findData(chosen))


class ImportPreview(QDialog):
    def __init__(self, parent: QWidget, name: str, unclear: UnclearTable, done: Callable[[Reading], object]) -> None:
        super().__init__(parent)
        self.setObjectName("importPreview")
        self.setWindowTitle(f"Import {name}")
        self._sheets, self._reading, self._done = unclear.sheets, unclear.reading, done
        self._choices = unclear.reading.choices
        self._job = Job(self, self._show, self._show_error, grace_ms=0)

        self.sheet = described(QComboBox(), "Sheet", "The sheet of the workbook that holds the points")
        self.columns = {
            "x": described(QComboBox(), "x", "The column along the horizontal axis"),
            "y": described(QComboBox(), "y", "The column along the vertical axis"),
            "label": described(QComboBox(), "Label", "The column that says which points are + and which are −"),
        }
        self.positive = described(QListWidget(), "Positive labels", "Checked labels are +, and all others are −")
        self.decimal = described(QComboBox(), "Decimal mark", "How to read a number such as 1,234")
        self.skip = described(QCheckBox(), "Skip bad rows", "Leave out the rows that cannot be read")
        self.problems = described(QPlainTextEdit(readOnly=True), "Bad rows", "The rows that cannot be read, and why")
        self.message = Text(color="mistake")
        self.plot, self._points = Plot("Preview of the points"), _Points()
        self.plot.add_layer(self._points)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.ok.setDefault(True)
        *requests, last = dict.fromkeys(text for option, text in _REQUESTS.items() if option in unclear.options)
        self._lay_out(f"Choose {', '.join(requests)}{' and ' if requests else ''}{last}.", buttons)

        self.sheet.activated.connect(lambda: self._read(Choices(sheet=self.sheet.currentData())))
        for role, box in self.columns.items():
            box.activated.connect(partial(self._choose_column, role))
        self.positive.itemChanged.connect(self._choose_positive)
        self.decimal.activated.connect(lambda: self._read(replace(self._choices, decimal=self.decimal.currentData())))
        self.skip.clicked.connect(lambda: self._read(replace(self._choices, skip_bad_rows=self.skip.isChecked())))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._finish)
        self._show(self._reading)

    def _lay_out(self, request: str, buttons: QWidget) -> None:
        self._form = form = QFormLayout()
        fields = (self.sheet, *self.columns.values(), self.positive, self.decimal)
        for text, field in zip(("&Sheet", "&x", "&y", "&Label", "&Positive", "&Decimal mark"), fields, strict=True):
            form.addRow(text, field)
            field.setFixedWidth(round(220 * theme().scale))
        form.setRowVisible(self.sheet, len(self._sheets) > 1)
        form.setRowVisible(self.decimal, False)
        self.problems.setFixedHeight(4 * self.fontMetrics().height() + 12)
        middle = QHBoxLayout()
        middle.addLayout(form)
        middle.addWidget(self.plot, 1)
        page = QVBoxLayout(self)
        page.addWidget(Text(request, size=1.15, bold=True))
        page.addLayout(middle, 1)
        for widget in (self.message, self.problems, self.skip, buttons):
            page.addWidget(widget)
        self.resize(round(820 * theme().scale), round(500 * theme().scale))

    def _choose_column(self, role: str, _index: int) -> None:
        before = {name: getattr(self._choices, name) for name in self.columns}
        chosen = self.columns[role].currentData()
        # A column has one role, so the role that had this one takes the column that is set free.
        after = {name: before[role] if column == chosen else column for name, column in before.items()} | {role: chosen}
        x, y, label = (None if name != "y" and column == NO_COLUMN else column for name, column in after.items())
        positive = self._choices.positive if label == before["label"] else None
        self._read(replace(self._choices, x=x, y=y, label=label, positive=positive))

    def _choose_positive(self) -> None:
        items = map(self.positive.item, range(self.positive.count()))
        checked = tuple(item.data(_KEY) for item in items if item.checkState() == Qt.CheckState.Checked)
        self._read(replace(self._choices, positive=checked))

    def _read(self, choices: Choices) -> None:
        self._choices, sheets = choices, self._sheets
        self.ok.setEnabled(False)
        self._job.submit(lambda _stop: interpret(sheets, choices))

    def _show(self, reading: Reading) -> None:
        self._reading, self._choices = reading, (choices := reading.choices)
        columns = [(column.name, column.index + 1) for column in self._sheets[choices.sheet or ""].filled_columns]
        _fill(self.sheet, ((name, name) for name in self._sheets), choices.sheet)
        _fill(self.columns["x"], columns, choices.x)
        _fill(self.columns["y"], [*columns, ("none: points on the line", NO_COLUMN)], choices.y)
        _fill(self.columns["label"], columns, choices.label)
        _fill(self.decimal, [("point: 1,234 is 1234", "."), ("comma: 1,234 is 1.234", ",")], choices.decimal)
        if "decimal" in reading.doubts:
            self._form.setRowVisible(self.decimal, True)
        self._show_labels(reading)
        self.message.setText(f"{counted(reading.bad_rows, 'row')} cannot be read:")
        self.problems.setPlainText("\n".join(reading.problems))
        self.skip.setText(f"S&kip {counted(reading.bad_rows, 'bad row')}")
        self.skip.setChecked(choices.skip_bad_rows)
        for widget in (self.message, self.problems, self.skip):
            widget.setVisible(reading.bad_rows > 0)
        self.ok.setText(f"Import {counted(len(reading.sample), 'point')}")
        self.ok.setEnabled(len(reading.sample) > 0 and (choices.skip_bad_rows or not reading.bad_rows))

        self._points.sample, self._points.on_line = reading.sample, reading.on_line
        box = Box.around(reading.sample.points, 0.06)
        self.plot.setRange(xRange=box[:2], yRange=box[2:], padding=0)
        self.plot.set_labels(*reading.axis_names)
        self.plot.plotItem.showAxis("left", not reading.on_line)
        self.plot.redraw()

    def _show_labels(self, reading: Reading) -> None:
        current = self.positive.currentRow()
        self.positive.clear()
        for key, label in islice(reading.labels.items(), _MOST_LABELS):
            item = QListWidgetItem(f"{shortened(label.name)}  ({label.count:,})")
            item.setData(_KEY, key)
            is_positive = key in (reading.choices.positive or ())
            item.setCheckState(Qt.CheckState.Checked if is_positive else Qt.CheckState.Unchecked)
            self.positive.addItem(item)
        self.positive.setCurrentRow(current)

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, ValueError):
            raise error
        self.message.setText(f"That choice does not work: {error}.")
        self.message.show()

    def _finish(self, result: int) -> None:
        self._job.close()
        self.deleteLater()
        if result:
            self._done(self._reading)
