"""The one reader of tables, behind Open, drag and drop, paste, Python and the command line."""

from collections.abc import Iterable
from pathlib import Path

from pacgui.files.disk import PathLike, check_size, naming, read_limited
from pacgui.files.tables.arff import arff_table, is_arff
from pacgui.files.tables.libsvm import is_libsvm, libsvm_table
from pacgui.files.tables.numbers import DecimalMark
from pacgui.files.tables.reading import Choices, Reading, interpret
from pacgui.files.tables.table import Table
from pacgui.files.tables.text import decoded, delimited_table, split_lines
from pacgui.files.tables.workbook import workbook_tables
from pacgui.sample import Sample


class UnclearTable(ValueError):
    """A table that can be read once the user has made a choice. It carries what a preview needs."""

    def __init__(self, sheets: dict[str, Table], reading: Reading) -> None:
        super().__init__(". Also, ".join(reading.doubts.values()))
        self.sheets, self.reading = sheets, reading

    @property
    def options(self) -> list[str]:
        """The names of the choices that are missing."""
        return [option for options in self.reading.doubts for option in options.split(" and ")]


def _sheets(content: bytes | str) -> dict[str, Table]:
    check_size(len(content))
    if isinstance(content, bytes):
        if content.startswith(b"PK\x03\x04"):
            return workbook_tables(content)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError("it is an old or password-protected Office file; save it as plain .xlsx or CSV")
        content = decoded(content)
    if not content or content.isspace():
        raise ValueError("it is empty")
    lines = split_lines(content)
    return {
        "": arff_table(lines) if is_arff(lines) else libsvm_table(lines) if is_libsvm(lines) else delimited_table(lines)
    }


def parse_table(content: bytes | str, choices: Choices | None = None) -> Reading:
    """Read a file's bytes or pasted text. Raises UnclearTable rather than guess."""
    sheets = _sheets(content)
    reading = interpret(sheets, choices or Choices())
    if reading.doubts:
        raise UnclearTable(sheets, reading)
    return reading


def read_table(path: PathLike, choices: Choices | None = None) -> Reading:
    with naming(path):
        return parse_table(read_limited(Path(path)), choices)


def read_sample(
    path: PathLike,
    *,
    x: str | int | None = None,
    y: str | int | None = None,
    label: str | int | None = None,
    positive: object = None,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    skip_bad_rows: bool = False,
) -> Sample:
    """Return the labeled points in a table: CSV and its kin, .xlsx, LIBSVM, ARFF, KEEL or Orange's .tab.

    `x`, `y` and `label` are column names, or numbers counted from 1; `y="none"` puts the points on the line.
    `positive` is the label that counts as +, or a list of them. Where the file leaves a doubt that these do not
    settle, or has a bad row, a ValueError names the line or lists the choices.
    """
    several = positive if isinstance(positive, Iterable) and not isinstance(positive, str) else [positive]
    positives = None if positive is None else tuple(map(str, several))
    try:
        return read_table(path, Choices(x, y, label, positives, sheet, decimal, skip_bad_rows)).sample
    except UnclearTable as error:
        error.args = (f"{error}. Pass {', '.join(f'{option}=' for option in error.options)}",)
        raise
