import io
import zipfile

import openpyxl
import pytest

from pacgui.files.tables import Choices, UnclearTable, parse_table, workbook

ROWS = [("height", "weight", "ill"), (1.234, -2, True), ("0,5", 0.1, False)]


def xlsx(sheets, top=1, left=1):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                sheet.cell(top + i, left + j, value)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_one_sheet_with_a_table_opens_at_once():
    reading = parse_table(xlsx({"About": [("Read me",)], "Data": ROWS, "hidden": ROWS, "Empty": []}, top=3, left=2))
    assert reading.sample.points.tolist() == [[1.234, -2], [0.5, 0.1]]
    assert (reading.sample.labels.tolist(), reading.axis_names) == ([1, -1], ("height", "weight"))


def test_several_sheets_need_a_choice():
    data = xlsx({"Train": ROWS, "Test": ROWS[:2]})
    with pytest.raises(UnclearTable, match="choose from Train, Test"):
        parse_table(data)
    assert len(parse_table(data, Choices(sheet="Test")).sample) == 1


def test_a_bad_row_has_the_number_that_excel_shows():
    with pytest.raises(UnclearTable, match="line 8 has no value for weight"):
        parse_table(xlsx({"Data": [*ROWS, (1, None, True)]}, top=5))


def test_cells_far_apart_are_refused_before_the_grid_is_built():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD100000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(ValueError, match="spans more than"):
        parse_table(file.getvalue())


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1_000_000)
    file = io.BytesIO(xlsx({"Data": ROWS}))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 1_000_000)
    with pytest.raises(ValueError, match="unpacks to more than the limit of 1 MB"):
        parse_table(file.getvalue())
