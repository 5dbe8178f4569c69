"""Weka's ARFF files, and KEEL's variety of them: declared attributes, then rows with commas."""

import re
from collections.abc import Iterator

from pacgui.files.tables.table import Role, Row, Table, check_width, shortened, survey
from pacgui.files.tables.text import csv_rows

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{\[]+))\s*(.*)""", re.IGNORECASE)
_OUTPUT = re.compile(r"@outputs?\s+(.*)", re.IGNORECASE)
_SPARSE_CELL = re.compile(r"""([0-9]{1,9})\s+('[^']*'|"[^"]*"|[^,]*)\s*(?:,\s*|$)""")


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and not line.startswith(("%", "#"))), "")
    return first.lower().startswith(("@relation", "@attribute"))


def _unquoted(cell: str) -> str:
    return cell.strip().strip("'\"")


def arff_table(lines: list[str]) -> Table:
    lines = [line.strip() for line in lines]
    start = next((i + 1 for i, line in enumerate(lines) if line.lower().startswith("@data")), None)
    if start is None:
        raise ValueError("it declares attributes, but has no @data line")
    names, kinds, output = [], [], None
    for number, line in enumerate(lines[:start], 1):
        if attribute := _ATTRIBUTE.match(line):
            names.append(attribute[1] or attribute[2] or attribute[3] or "")
            kinds.append(attribute[4])
            check_width(len(names), number)
        elif match := _OUTPUT.match(line):
            output = _unquoted(match[1])
    nominal = [i for i, kind in enumerate(kinds) if kind.startswith("{")]
    roles: dict[int, Role] = {}
    if output in names:
        roles[names.index(output)] = "label"
    elif len(nominal) == 1:
        roles[nominal[0]] = "label"
    # A sparse row omits zeros, and the zero of a nominal attribute is its first value.
    zeros = [_unquoted(re.split("[,}]", kind[1:])[0]) if kind.startswith("{") else "0" for kind in kinds]
    body = [""] * start + ["" if line.startswith("%") else line for line in lines[start:]]

    def sparse(line: str) -> list[str]:
        cells, inner = zeros.copy(), line.strip("{}").strip()
        pairs = [(int(index), value) for index, value in _SPARSE_CELL.findall(inner)]
        if _SPARSE_CELL.sub("", inner) or any(index >= len(cells) for index, _ in pairs):
            return [line]
        for index, value in pairs:
            cells[index] = _unquoted(value)
        return cells

    def rows() -> Iterator[Row]:
        for number, cells in csv_rows(body, ",", quote="'"):
            line = body[number - 1]
            yield number, sparse(line) if line.startswith("{") else [cell.strip('"') for cell in cells]

    def problem(cells: list[str]) -> str:
        return f"does not match the {len(names)} attributes: {shortened(','.join(cells))}"

    return Table.of(names, roles, rows, survey(rows()), row_problem=problem)
