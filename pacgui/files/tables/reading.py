"""From a table and the user's choices to a sample, with every doubt and every bad row accounted for."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pacgui.files.tables.columns import NO_COLUMN, Columns, choose_columns, listed
from pacgui.files.tables.labels import evident_positive, label_key
from pacgui.files.tables.numbers import DecimalMark, has_two_readings, is_missing, to_number
from pacgui.files.tables.table import TOO_MANY_POINTS, Table, shortened
from pacgui.geometry.points import MAX_COORDINATE
from pacgui.sample import MAX_POINTS, Sample
from pacgui.words import counted

_PROBLEMS_KEPT = 100


@dataclass(frozen=True)
class Choices:
    """What the user says about a table. Whatever is None has to be clear from the file."""

    x: str | int | None = None
    y: str | int | None = None
    label: str | int | None = None
    positive: tuple[str, ...] | None = None
    sheet: str | None = None
    decimal: DecimalMark | None = None
    skip_bad_rows: bool = False


@dataclass(frozen=True)
class Label:
    name: str  # as first written
    count: int
    first_line: int


@dataclass(frozen=True)
class Reading:
    """The likeliest reading. It is the right one only if there are no doubts."""

    sample: Sample
    axis_names: tuple[str, str]
    on_line: bool
    choices: Choices  # complete, so that they lead to this reading with no doubts
    labels: dict[str, Label]
    bad_rows: int
    problems: list[str]  # of the first bad rows
    doubts: dict[str, str]  # the options that would settle it → the question


class _Rows:
    """One pass over a table, which keeps the good rows and explains the others."""

    def __init__(self, table: Table, columns: Columns, decimal: DecimalMark | None) -> None:
        self.x: list[float] = []
        self.y: list[float] = []
        self.labels: list[str] = []
        self.first_lines: dict[str, int] = {}  # of each label, as written
        self.bad = 0
        self.problems: list[str] = []
        self.two_readings = ""
        width, mark = len(table.columns), decimal or "."
        x_at, y_at, label_at = columns.x.index, columns.y.index if columns.y else None, columns.label.index
        for count, (line, cells) in enumerate(table.rows()):
            if count == MAX_POINTS:
                raise ValueError(TOO_MANY_POINTS)
            if len(cells) == width or (len(cells) > width and not any(cells[width:])):
                x, y = to_number(cells[x_at], mark), 0.0 if y_at is None else to_number(cells[y_at], mark)
                label = cells[label_at]
                in_range = abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE
                if in_range and (label in self.first_lines or self._admit(label, line)):
                    self.x.append(x)
                    self.y.append(y)
                    self.labels.append(label)
                    if decimal is None and not self.two_readings:
                        self._check_readings(line, [cells[x_at], "" if y_at is None else cells[y_at]])
                    continue
            self.bad += 1
            if self.bad <= _PROBLEMS_KEPT:
                self.problems.append(f"line {line} {_problem(table, columns, cells)}")

    def _admit(self, label: str, line: int) -> bool:
        if not is_missing(label):
            self.first_lines[label] = line
        return label in self.first_lines

    def _check_readings(self, line: int, cells: list[str]) -> None:
        for cell in filter(has_two_readings, cells):
            point, comma = to_number(cell, "."), to_number(cell, ",")
            self.two_readings = f"line {line} has {cell!r}, which is {point:g} with '.' as the decimal mark and "
            self.two_readings += f"{comma:g} with ','"


def _problem(table: Table, columns: Columns, cells: list[str]) -> str:
    width = len(table.columns)
    if len(cells) < width or any(cells[width:]):
        if table.row_problem:
            return table.row_problem(cells)
        return f"has {counted(len(cells), 'value')} where the other rows have {width}: {shortened(' | '.join(cells))}"
    for column in filter(None, (columns.x, columns.y)):
        cell = cells[column.index]
        if not cell:
            return f"has no value for {column.name}"
        if not abs(value := to_number(cell)) <= MAX_COORDINATE:
            fault = "not a number" if math.isnan(value) else "not finite" if math.isinf(value) else "too large"
            return f"has {shortened(cell)!r} for {column.name}, which is {fault}"
    cell = cells[columns.label.index]
    return f"has no label in {columns.label.name}" + (f", only {cell!r}" if cell else "")


def _labels(rows: _Rows) -> tuple[dict[str, Label], dict[str, str]]:
    """Return the labels by key, and the key of each spelling."""
    keys = {name: label_key(name) for name in rows.first_lines}
    labels: dict[str, Label] = {}
    for name, count in Counter(rows.labels).items():
        known = labels.get(keys[name])
        labels[keys[name]] = (
            replace(known, count=known.count + count) if known else Label(name, count, rows.first_lines[name])
        )
    return labels, keys


def _positive(labels: dict[str, Label], asked: tuple[str, ...] | None, column: str) -> tuple[tuple[str, ...], str]:
    """Return the keys of the positive labels, and the question to ask if they are a guess."""

    def choices() -> str:
        return listed([shortened(label.name) for label in labels.values()])

    if asked is not None:
        if unknown := [name for name in asked if label_key(name.strip()) not in labels]:
            raise ValueError(f"{column} has no label {shortened(unknown[0])!r}; choose from {choices()}")
        return tuple(label_key(name.strip()) for name in asked), ""
    if not labels or (evident := evident_positive(labels)):
        return ((evident,) if labels and evident in labels else ()), ""
    guess = "1" if "1" in labels else next(iter(labels))
    if len(labels) <= 2:
        return (guess,), f"the labels in {column} do not say which is positive; choose from {choices()}"
    rarest = min(reversed(labels.values()), key=lambda label: label.count)
    example = f"such as {shortened(rarest.name)!r} on line {rarest.first_line}"
    return (guess,), f"{column} has {len(labels):,} labels, {example}; choose the positive one from {choices()}"


def interpret(sheets: dict[str, Table], choices: Choices) -> Reading:
    """Read as the choices say. What they leave open is read in the likeliest way, and noted as a doubt."""
    doubts = {}
    sheet = next(iter(sheets)) if choices.sheet is None else choices.sheet
    if sheet not in sheets:
        known = f"choose from {listed(list(sheets))}" if any(sheets) else "only workbooks have sheets"
        raise ValueError(f"there is no sheet {sheet!r} with a table; {known}")
    if choices.sheet is None and len(sheets) > 1:
        doubts["sheet"] = f"{len(sheets)} sheets have tables; choose from {listed(list(sheets))}"
    if choices.decimal not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be '.' or ',', not {choices.decimal!r}")
    table = sheets[sheet]
    columns = choose_columns(table, choices.x, choices.y, choices.label)
    doubts |= columns.doubts
    decimal = choices.decimal or table.decimal
    rows = _Rows(table, columns, decimal)
    if rows.two_readings:
        doubts["decimal"] = rows.two_readings
    if rows.bad and not (choices.skip_bad_rows and rows.labels):
        others = f" ({counted(rows.bad, 'bad row')} in all)" if rows.bad > 1 else ""
        doubts["skip_bad_rows" if rows.labels else "x and y"] = rows.problems[0] + others
    labels, keys = _labels(rows)
    positive, question = _positive(labels, choices.positive, columns.label.name)
    if question and "label" not in doubts:
        doubts["positive"] = question
    signs = {name: 1 if key in positive else -1 for name, key in keys.items()}
    x, y, label, _ = columns
    return Reading(
        Sample(np.column_stack([rows.x, rows.y]), [signs[name] for name in rows.labels]),
        (x.heading or "x", (y and y.heading) or "y"),
        y is None,
        Choices(
            x.index + 1,
            y.index + 1 if y else NO_COLUMN,
            label.index + 1,
            positive,
            sheet,
            decimal or ".",
            choices.skip_bad_rows,
        ),
        labels,
        rows.bad,
        rows.problems,
        doubts,
    )
