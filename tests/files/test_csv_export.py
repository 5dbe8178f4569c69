import csv

from hypothesis import given
from hypothesis import strategies as st

from pacgui import Sample
from pacgui.files.csv_export import sample_rows, table_text, write_csv
from pacgui.files.tables import parse_table, read_table

coordinates = st.floats(-1e50, 1e50) | st.sampled_from([0.0, 1.0, -1.0, 1.234])


@given(st.lists(st.tuples(coordinates, coordinates, st.sampled_from([1, -1])), min_size=1), st.sampled_from(",\t"))
def test_an_exported_sample_reads_back_digit_for_digit(rows, separator):
    sample = Sample([row[:2] for row in rows], [row[2] for row in rows])
    reading = parse_table(table_text(sample_rows(sample, ("leaf, length", "width")), separator))
    assert (reading.sample, reading.axis_names) == (sample, ("leaf, length", "width"))


def test_points_on_the_line_stay_on_the_line(tmp_path):
    write_csv(sample_rows(Sample([0.5, 2], [1, -1]), ("Größe", "y"), on_line=True), tmp_path / "line.csv")
    assert (tmp_path / "line.csv").read_bytes() == "Größe,label\r\n0.5,1\r\n2.0,-1\r\n".encode("utf-8-sig")
    assert read_table(tmp_path / "line.csv").on_line


def test_text_never_becomes_a_formula():
    text = table_text([["=1+1", " @SUM(A1)", "+x", "-2+3", "-2", -2.5, "plain"]])
    assert next(csv.reader([text])) == ["'=1+1", "' @SUM(A1)", "'+x", "'-2+3", "-2", "-2.5", "plain"]
