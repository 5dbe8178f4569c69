"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from pacgui.files.tables.layout import table_in
from pacgui.files.tables.numbers import has_two_readings, is_number
from pacgui.files.tables.table import HEAD_ROWS, TOO_MANY_POINTS, Row, Table, check_width
from pacgui.sample import MAX_POINTS

MAX_UNPACKED_BYTES = 250_000_000
_MAX_GRID = 20_000_000
_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]+)(\d{1,9})["'][^<>/]{0,200}>""")


def _check_sheet(xml: IO[bytes]) -> None:
    """The library lays a sheet out as a full grid, so two cells that are far apart could exhaust the memory."""
    width = height = 0
    tail = b""
    while block := xml.read(200_000):
        if cells := _FILLED_CELL.findall(tail + block):
            letters, rows = zip(*cells, strict=True)
            last = max((name.upper() for name in set(letters)), key=lambda name: (len(name), name))
            width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[:9]))))
            height = max(height, *map(int, set(rows)))
        if height > 2 * MAX_POINTS + HEAD_ROWS:
            raise ValueError(TOO_MANY_POINTS)
        if width * height > _MAX_GRID:
            raise ValueError(f"a sheet spans more than the limit of {_MAX_GRID:,} cells")
        tail = block[-300:]


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ValueError("it is an archive or a document, not an .xlsx workbook; unpack it, or save it as CSV")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
        for member in archive.infolist():
            with archive.open(member) as xml:
                _check_sheet(xml)


def _text(value: object) -> str:
    if type(value) is not float:
        return str(value).strip()
    text = repr(value).removesuffix(".0")
    return f"{text}0" if len(text) < 9 and has_two_readings(text) else text  # a true number has one reading


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        check_width(len(values), line)
        if any(cells := list(map(_text, values))):
            yield line, cells


def workbook_tables(data: bytes) -> dict[str, Table]:
    """Return the table of each visible sheet that has numbers."""
    try:
        _check_archive(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"it is a damaged workbook: {error}") from None
    tables = {}
    for sheet in sheets:
        if sheet.height and any(map(_is_data, (cells for _, cells in _rows(sheet)))):
            tables[sheet.name] = table_in(partial(_rows, sheet))
    if not tables:
        raise ValueError("none of its sheets has rows of numbers")
    return tables


def _is_data(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and any(map(is_number, cells))
