"""Tables as text that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from pacgui.files.disk import PathLike, write_atomically
from pacgui.files.tables.numbers import is_number
from pacgui.sample import Sample


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe marks it as text."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number(cell):
        return f"'{cell}"
    return cell


def as_text(name: str) -> str:
    """Mark a name that a spreadsheet would turn into a number or a date, such as 007 or 3-4."""
    return f"'{name}" if is_number(name) or not any(map(str.isalpha, name)) else name


def table_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def sample_rows(sample: Sample, axis_names: tuple[str, str], on_line: bool = False) -> Iterator[Sequence[object]]:
    """Yield a header, then every point with all its digits. On the line, a y that is 0 throughout is left out."""
    count = 1 if on_line and not sample.points[:, 1].any() else 2
    yield (*axis_names[:count], "label")
    yield from zip(*sample.points.T[:count].tolist(), sample.labels.tolist(), strict=True)


def write_csv(rows: Iterable[Sequence[object]], path: PathLike) -> None:
    text = table_text(rows)
    write_atomically(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))  # Excel needs the mark for UTF-8
