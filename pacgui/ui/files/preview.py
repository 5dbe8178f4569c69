"""The preview that asks how to read a table that can be read in more than one way."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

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

from pacgui.files.disk import PathLike, cause
from pacgui.files.tables import UnclearTable
from pacgui.files.tables.columns import NO_COLUMN, offered
from pacgui.files.tables.reading import Choices, Reading, interpret
from pacgui.files.tables.reshaping import is_wide
from pacgui.files.tables.table import shortened
from pacgui.geometry.points import Box
from pacgui.sample import Sample
from pacgui.ui.files.dialogs import TABLES, choose_file
from pacgui.ui.kit.drawing import Viewport, mark_radius, paint_marks
from pacgui.ui.kit.plot import Key, Layer, Plot
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text, described
from pacgui.ui.state.jobs import Job
from pacgui.words import counted

_MOST_LABELS = 200
_REQUESTS = {
    "sheet": "the sheet",
    "transpose": "whether each column is a point",
    "x": "the columns",
    "y": "the columns",
    "label": "the columns",
    "positive": "the positive label",
    "decimal": "the decimal mark",
    "skip_bad_rows": "whether to skip the bad rows",
}
_NO_LABEL = "No column looks like a label."
_NO_LABEL_ADVICE = "Open a second file that has one label for each point, or choose the column of labels below."
_NO_ROW_ADVICE = "No row can be read. Choose other columns, or remove everything but the numbers from these cells:"
_SECOND_FILE, _OTHER_FILE = "second file", "other file"  # in the list of columns for the label
_KEY = Qt.ItemDataRole.UserRole


class _Points(Layer):
    sample = Sample()
    on_line = False

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        pixels = Viewport(viewport.box, viewport.rect, self.on_line).marks(self.sample.points, self.sample.positive)
        shown = viewport.shows(pixels)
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


def _fill_list(box: QListWidget, items: Iterable[tuple[str, str | None]], checked: Container[str | None]) -> None:
    current, scrolled = box.currentRow(), box.verticalScrollBar().value()
    box.clear()
    for text, key in items:
        item = QListWidgetItem(text)
        item.setData(_KEY, key)
        item.setCheckState(Qt.CheckState.Checked if key in checked else Qt.CheckState.Unchecked)
        box.addItem(item)
    box.setCurrentRow(current)
    box.doItemsLayout()
    box.verticalScrollBar().setValue(scrolled)


def _checked(box: QListWidget) -> tuple[str, ...]:
    items = (item for item in map(box.item, range(box.count())) if item.checkState() == Qt.CheckState.Checked)
    return tuple(key for item in items if (key := item.data(_KEY)) is not None)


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
        self.positive = described(QListWidget(), "Positive labels", "Checked labels are +")
        self.negative = described(QListWidget(), "Negative labels", "Checked labels are −. Any others are left out")
        self.transpose = described(QCheckBox("&Each column is a point"), "Transpose", "Swap the rows and the columns")
        self.decimal = described(QComboBox(), "Decimal mark", "How to read a number such as 1,234")
        self.skip = described(QCheckBox(), "Skip bad rows", "Leave out the rows that cannot be read")
        self.problems = described(QPlainTextEdit(readOnly=True), "Bad rows", "The rows that cannot be read, and why")
        self._first_rows = described(QPlainTextEdit(readOnly=True), "First rows", "The first rows of the table")
        self.message = Text(color="mistake")
        self.plot = Plot("Preview of the points")
        self._points = _Points()
        self.plot.add_layer(self._points)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.open_labels = buttons.addButton("&Open a file of labels…", QDialogButtonBox.ButtonRole.ActionRole)
        self.request = Text(size=1.15, bold=True)
        self._advice = Text(_NO_LABEL_ADVICE)
        self._lay_out(buttons)

        self.sheet.activated.connect(lambda: self._start_over(sheet=self.sheet.currentData()))
        self.transpose.clicked.connect(
            lambda: self._start_over(self._choices.sheet, self._choices.labels, self.transpose.isChecked())
        )
        for role, box in self.columns.items():
            box.activated.connect(partial(self._choose_column, role))
        self.positive.itemChanged.connect(self._choose_positive)
        self.negative.itemChanged.connect(self._choose_negative)
        self.decimal.activated.connect(lambda: self._read(replace(self._choices, decimal=self.decimal.currentData())))
        self.skip.clicked.connect(lambda: self._read(replace(self._choices, skip_bad_rows=self.skip.isChecked())))
        self.open_labels.clicked.connect(self._ask_for_labels)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._finish)
        self._show(self._reading)

    def _lay_out(self, buttons: QWidget) -> None:
        self._form = form = QFormLayout()
        fields = (self.sheet, self.transpose, *self.columns.values(), self.positive, self.negative, self.decimal)
        texts = ("&Sheet", "", "&x", "&y", "&Label", "&Positive", "&Negative", "&Decimal mark")
        for text, field in zip(texts, fields, strict=True):
            form.addRow(text, field)
            field.setFixedWidth(round(220 * theme().scale))
        form.setRowVisible(self.sheet, len(self._sheets) > 1)
        form.setRowVisible(self.decimal, False)
        form.setRowVisible(self.transpose, False)
        self.problems.setFixedHeight(4 * self.fontMetrics().height() + 12)
        middle = QHBoxLayout()
        middle.addLayout(form)
        middle.addWidget(self.plot, 1)
        middle.addWidget(self._first_rows, 1)
        page = QVBoxLayout(self)
        page.addWidget(self.request)
        page.addWidget(self._advice)
        if self._choices.like is not None:  # say why it cannot simply be read as the sample was
            reasons = (doubt.partition("; choose")[0] for doubt in self._reading.doubts.values())
            page.addWidget(Text(" ".join(f"{reason[0].upper()}{reason[1:]}." for reason in reasons), color="muted"))
        page.addLayout(middle, 1)
        for widget in (self.message, self.problems, self.skip, buttons):
            page.addWidget(widget)
        self.resize(round(820 * theme().scale), round(500 * theme().scale))

    def _start_over(self, sheet: str | None, labels: PathLike | None = None, transpose: bool | None = None) -> None:
        self._read(Choices(sheet=sheet, labels=labels, transpose=transpose, like=self._choices.like))

    def _choose_column(self, role: str, _index: int) -> None:
        choices, chosen = self._choices, self.columns[role].currentData()
        if chosen in (_OTHER_FILE, _SECOND_FILE):
            self._show(self._reading)  # the list stays as it was if no file is chosen
            if chosen == _OTHER_FILE:
                self._ask_for_labels()
            return
        before = {name: getattr(choices, name) for name in self.columns}
        # A column has one role, so the role that had this one takes the column that is set free.
        after = {name: before[role] if column == chosen else column for name, column in before.items()} | {role: chosen}
        x, y, label = (None if name != "y" and column == NO_COLUMN else column for name, column in after.items())
        if label != before["label"]:
            choices = replace(choices, positive=None, negative=None, labels=None)
        self._read(replace(choices, x=x, y=y, label=label))

    def _ask_for_labels(self) -> None:
        def use(path: Path) -> None:
            self._start_over(self._choices.sheet, path, self._choices.transpose or None)

        choose_file(self, "Open the labels", [f"Tables ({TABLES})"], use)

    def _choose_positive(self) -> None:
        positive = _checked(self.positive)
        negative = tuple(key for key in self._choices.negative or () if key not in positive)
        self._read(replace(self._choices, positive=positive, negative=negative or None))

    def _choose_negative(self, item: QListWidgetItem) -> None:
        negative = () if item.data(_KEY) is None else _checked(self.negative)
        positive = tuple(key for key in self._choices.positive or () if key not in negative)
        self._read(replace(self._choices, positive=positive, negative=negative or None))

    def _read(self, choices: Choices) -> None:
        self._choices = choices
        sheets = self._sheets
        self.ok.setEnabled(False)
        self._job.submit(lambda _stop: interpret(sheets, choices))

    def _show(self, reading: Reading) -> None:
        choices = reading.choices
        if reading.lacks_labels:
            choices = replace(choices, x=None, y=None, label=None, positive=None, negative=None)
        self._reading, self._choices = reading, choices
        table = self._sheets[choices.sheet or ""]
        own = reading.table.columns[:-1] if choices.labels else reading.table.columns
        columns = [(c.name, c.index + 1) for c in reading.table.filled_columns if c.index < len(own)]
        likely = {column.index + 1 for column in offered(reading.table)} | {choices.label}
        labels: list[tuple[str, object]] = [column for column in columns if column[1] in likely and len(columns) > 1]
        labels += [(Path(choices.labels).name, _SECOND_FILE)] if choices.labels else []
        _fill(self.sheet, ((name, name) for name in self._sheets), choices.sheet)
        _fill(self.columns["x"], columns, choices.x)
        _fill(self.columns["y"], [*columns, ("none: points on the line", NO_COLUMN)], choices.y)
        _fill(self.columns["label"], [*labels, ("from another file…", _OTHER_FILE)], choices.label or _SECOND_FILE)
        self.transpose.setChecked(bool(choices.transpose))
        self._form.setRowVisible(self.transpose, bool(choices.transpose) or is_wide(table))
        _fill(self.decimal, [("point: 1,234 is 1234", "."), ("comma: 1,234 is 1.234", ",")], choices.decimal)
        if "decimal" in reading.doubts:
            self._form.setRowVisible(self.decimal, True)
        self._show_labels(reading)
        self.message.setText(
            f"{counted(reading.bad_rows, 'row')} cannot be read:" if reading.labels else _NO_ROW_ADVICE
        )
        self.problems.setPlainText("\n".join(reading.problems))
        self.skip.setText(f"S&kip {counted(reading.bad_rows, 'bad row')}")
        self.skip.setChecked(choices.skip_bad_rows)
        for widget in (self.message, self.problems, self.skip):
            widget.setVisible(reading.bad_rows > 0 and not reading.lacks_labels)
        self.skip.setEnabled(bool(reading.labels))
        self.ok.setText(f"Import {counted(len(reading.sample), 'point')}")
        self.ok.setEnabled(len(reading.sample) > 0 and (choices.skip_bad_rows or not reading.bad_rows))

        self._points.sample, self._points.on_line = reading.sample, reading.on_line
        box = Box.around(reading.sample.points, 0.06)
        self.plot.set_ranges(box[:2], box[2:])
        self.plot.set_labels(*reading.axis_names)
        self.plot.plotItem.showAxis("left", not reading.on_line)
        self.plot.redraw()
        self._show_request(reading)

    def _show_request(self, reading: Reading) -> None:
        """Until there are labels, ask for nothing else, and show the table in place of the plot."""
        lacks_labels = reading.lacks_labels
        for field in (self.columns["x"], self.columns["y"], self.positive):
            self._form.setRowVisible(field, not lacks_labels)
        for widget in (self._advice, self._first_rows, self.open_labels):
            widget.setVisible(lacks_labels)
        self.plot.setVisible(not lacks_labels)
        self.ok.setVisible(not lacks_labels)
        (self.open_labels if lacks_labels else self.ok).setDefault(True)
        if lacks_labels:
            self.ok.setEnabled(False)
            self._form.setRowVisible(self.negative, False)
            self.request.setText(_NO_LABEL)
            rows = ("\t".join(map(shortened, cells[:10])) for _, cells in reading.table.excerpt[:20])
            self._first_rows.setPlainText("\n".join(rows))
        elif options := UnclearTable(self._sheets, reading).options:
            *requests, last = dict.fromkeys(text for option, text in _REQUESTS.items() if option in options)
            self.request.setText(f"Choose {', '.join(requests)}{' and ' if requests else ''}{last}.")
        elif self.request.text() == _NO_LABEL:
            self.request.setText("Check the points, then import them.")

    def _show_labels(self, reading: Reading) -> None:
        shown = islice(reading.labels.items(), _MOST_LABELS)
        items = [(f"{shortened(label.name)}  ({label.count:,})", key) for key, label in shown]
        negative = reading.choices.negative
        _fill_list(self.positive, items, reading.choices.positive or ())
        _fill_list(self.negative, [("all others", None), *items], [None] if negative is None else negative)
        self._form.setRowVisible(self.negative, len(items) > 2 or negative is not None)

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, ValueError | OSError):
            raise error
        self.message.setText(f"That choice does not work: {cause(error)}.")
        self.message.show()

    def _finish(self, result: int) -> None:
        self._job.close()
        self.deleteLater()
        if result:
            self._done(self._reading)
