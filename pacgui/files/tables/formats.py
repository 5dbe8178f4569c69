"""Telling the formats apart by their content."""

import io
import re
import zipfile
import zlib
from pathlib import Path

import chardet

from pacgui.files.disk import MAX_BYTES, PathLike, check_size, naming, read_limited
from pacgui.files.tables import arrays, workbook
from pacgui.files.tables.arff import arff_table, is_arff
from pacgui.files.tables.layout import table_in
from pacgui.files.tables.libsvm import is_libsvm, libsvm_table
from pacgui.files.tables.numbers import is_quantity
from pacgui.files.tables.table import Rows, Table, check_unpacked
from pacgui.files.tables.text import Delimited, split_lines

_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*")')
_BLANKING = bytes.maketrans(b"0123456789.,;-", b" " * 14)


def _archive(data: bytes) -> dict[str, Rows] | arrays.Variables:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(sum(member.file_size for member in archive.infolist()))
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                return workbook.xlsx_sheets(data, archive)
            if "content.xml" in names:
                return workbook.ods_sheets(data, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, *workbook.ERRORS) as error:
        raise ValueError(f"it is a damaged workbook or archive: {error}") from None
    if names and all(name.endswith(".npy") for name in names):
        return arrays.numpy_variables(data)
    raise ValueError("it is an archive or a document, not a workbook; unpack it, or save it as CSV")


def _lines(text: str) -> list[str]:
    if not text or text.isspace():
        raise ValueError("it is empty")
    if _JSON.match(text):
        raise ValueError("it is JSON, which is not read as a table; save it as CSV, with one point on each line")
    return split_lines(text)


def _unpacked(content: bytes | str) -> dict[str, Rows] | arrays.Variables | list[str]:
    """Return the sheets of a workbook, the variables of a file of arrays, or the lines of a text."""
    check_size(len(content))
    if isinstance(content, str):
        return _lines(content)
    if content.startswith(b"PK\x03\x04"):
        return _archive(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return workbook.xls_sheets(content)
    if content.startswith(b"\x93NUMPY"):
        return arrays.numpy_variables(content)
    if content.startswith(b"MATLAB ") and content[124:128] in (b"\0\1IM", b"\0\2IM", b"\1\0MI", b"\2\0MI"):
        return arrays.matlab_variables(content)
    # chardet knows languages by their pairs of letters, and a table's numbers would drown its few words. UTF-16,
    # which has zero bytes, cannot be cut byte by byte.
    words = content if b"\0" in content else b" ".join(dict.fromkeys(content.translate(_BLANKING).split()))
    encoding = chardet.detect(words, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise ValueError("it is not a text table, a workbook, a file of arrays or a scene")
    return _lines(content.decode(encoding, "replace"))


def sheets_in(content: bytes | str) -> dict[str, Table]:
    """Return the tables in a file, by name. A format that holds only one gives it no name."""
    found = _unpacked(content)
    if isinstance(found, arrays.Variables):
        return found.tables()
    if isinstance(found, list):
        if is_arff(found):
            return {"": arff_table(found)}
        return {"": libsvm_table(found) if is_libsvm(found) else Delimited(found).table()}
    for fewest_cells in (2, 1):  # a lone column is a table only if there is no other
        if names := [name for name, rows in found.items() if _has_numbers(rows, fewest_cells)]:
            return {name: table_in(found[name]) for name in names}
    raise ValueError("none of its sheets has rows of numbers")


def _has_numbers(rows: Rows, fewest_cells: int) -> bool:
    return any(sum(map(bool, cells)) >= fewest_cells and any(map(is_quantity, cells)) for _, cells in rows())


def read_labels(path: PathLike) -> list[str]:
    """Return the values in a file that has one column or one row of them. The first may be a heading."""
    with naming(path):
        found = _unpacked(read_limited(Path(path)))
        if isinstance(found, list):
            grids = [Delimited(found).rows]
        else:
            grids = found.grids() if isinstance(found, arrays.Variables) else list(found.values())
        grids = [rows for rows in grids if any(rows())]
        if len(grids) != 1:
            raise ValueError(f"it has {len(grids)} sheets or arrays, and a file of labels needs exactly one")
        rows = list(grids[0]())
        if len(rows) == 1:
            return [cell for cell in rows[0][1] if cell]
        if len(rows[0][1]) == 2 and not rows[0][1][0] and rows[1][1][0]:  # row names, as R and pandas write them
            rows = [(line, cells[1:]) for line, cells in rows[1:]]
        for line, cells in rows:
            if (count := sum(map(bool, cells))) > 1:
                raise ValueError(f"line {line} has {count:,} values, and a file of labels has one on each line")
        return [max(cells, default="") for _, cells in rows]
