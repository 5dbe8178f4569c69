"""Text with one row on each line, and commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from bs4 import UnicodeDammit

from pacgui.files.tables.layout import table_in
from pacgui.files.tables.numbers import is_number
from pacgui.files.tables.table import TOO_MANY_POINTS, Row, Table, check_width
from pacgui.sample import MAX_POINTS

_MAX_LINES = 5 * MAX_POINTS  # with room for blank lines and comments
_MAX_LINE_LENGTH = 1_000_000
# A spreadsheet's #N/A or #DIV/0! is a value, to be reported, and "#," heads a column of row numbers.
_COMMENT = re.compile(r"[ \t]*(#(?!N/?[ADV]\b|[^\sa-z#,;]+[!?]|#*[,;])|%(?![,;\t])|//|```|sep=.\s*$)")
_TRAILING_COMMENT = re.compile(r"(?<=[^\s,;])[ \t]+#\s.*")
_QUOTED = re.compile(r'"[^"]*"')


def decoded(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise ValueError("it is not a text table, an .xlsx workbook or a scene")
    return text


def split_lines(text: str) -> list[str]:
    """Return the lines, each ended by a newline whichever line ends the text has."""
    if any(text.count(end) > _MAX_LINES for end in "\n\r"):
        raise ValueError(TOO_MANY_POINTS)
    lines = [line for line in io.StringIO(text, newline=None)]  # noqa: C416 - list() would hold the GIL
    if len(longest := max(lines, key=len, default="")) > _MAX_LINE_LENGTH:
        raise ValueError(f"line {lines.index(longest) + 1} is too long to be a row of a table")
    return lines


def without_comments(lines: list[str]) -> list[str]:
    """Return the lines with comments blanked, so that the others keep their numbers."""

    def bare(line: str) -> str:
        if _COMMENT.match(line) or (("---" in line or "===" in line) and not line.strip(" \t\n|:+=-")):
            return "\n"
        return (
            _TRAILING_COMMENT.sub("", line) if "#" in line and '"' not in line and line[0] in "+-.0123456789" else line
        )

    return [bare(line) for line in lines]


def typical_lines(lines: list[str]) -> list[str]:
    """Return up to about 200 lines that have digits, from all through the file."""
    filled = [line for line in lines if not line.isspace()]
    return [line[:2000] for line in filled[:: 1 + len(filled) // 200] if re.search(r"\d", line)]


def _separator(lines: list[str]) -> str:
    lines = [_QUOTED.sub("q", line) for line in typical_lines(lines)]

    def most(matches: Iterator[object]) -> bool:
        return 2 * sum(map(bool, matches)) > len(lines)

    def has_decimal_commas_only(words: list[str]) -> bool:
        return len(words) > 1 and all(
            is_number(word) and "," not in word[0] + word[-1] for word in words if "," in word
        )

    if most(re.search(r"[^,;\s] *\t", line) for line in lines):
        fields = [line.strip().split("\t") for line in lines]
        shared = most(any(re.fullmatch(r"\S*\d\s+[-+.\d]\S*", field.strip()) for field in row) for row in fields)
        uneven = len({line.count("\t") for line in lines}) > 1 and len({len(line.split()) for line in lines}) == 1
        return " " if shared or uneven else "\t"  # tabs that only align the columns count as spaces
    for separator in ";|":
        if most(separator in line for line in lines):
            return separator
    return "," if most("," in line and not has_decimal_commas_only(line.split()) for line in lines) else " "


def csv_rows(lines: list[str], separator: str, quote: str = '"') -> Iterator[Row]:
    """Yield the rows that are not blank."""
    source = (line.replace("\t", " ").strip() + "\n" for line in lines) if separator == " " else lines
    # The two blank lines at the end come back as a blank row, unless an open quote swallows them.
    reader = csv.reader(chain(source, "\n\n"), delimiter=separator, quotechar=quote, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise csv.Error
            check_width(len(cells), line)
            cells = list(map(str.strip, cells))
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(f"line {line} has a quote that is never closed, or a value that is far too long") from None


def delimited_table(lines: list[str]) -> Table:
    bare = without_comments(lines)
    separator = _separator(bare)
    first = next((i for i, line in enumerate(bare) if not line.isspace()), 0)
    comment = lines[first - 1].lstrip("#%/ \t").replace('"', "") if first else ""
    spare_headers = [next(csv.reader([comment[:100_000].strip()], delimiter=separator, skipinitialspace=True))]
    if separator == " ":  # aligned columns may have single spaces within their names
        spare_headers += [re.split(r"\s{2,}|\t", line.strip()) for line in bare[first : first + 5]]
    return table_in(lambda: csv_rows(bare, separator), spare_headers, semicolons=separator == ";")
