"""One small sample, saved in every form that opens without a question."""

import pytest

import pacgui
from pacgui.files.tables import parse_table

POINTS = [[1.5, -2.0], [0.0, 0.25], [-3.125, 40.0]]
LABELS = [1, -1, 1]

FORMS = {
    "commas": "1.5,-2,1\n0,0.25,-1\n-3.125,40,1\n",
    "header": "a,b,c\n1.5,-2,1\n0,0.25,0\n-3.125,40,1",
    "spaces after commas": "a, b, c\n1.5, -2, +1\n0, 0.25, -1\n-3.125, 40, +1\n",
    "tabs after commas": "1.5,\t-2,\t1\n0,\t0.25,\t-1\n-3.125,\t40,\t1\n",
    "semicolons": "a;b;c\r\n1,5;-2;WAHR\r\n0;0,25;FALSCH\r\n-3,125;40;WAHR\r\n",
    "separator line": "sep=;\n1.5;-2;1\n0;0.25;0\n-3.125;40;1\n",
    "tabs": "1,5\t-2\tYes\r0\t0,25\tNO\r-3,125\t40\tyes\r",
    "aligning tabs": "1.5\t\t-2\t1\n0\t\t0.25\t0\n-3.125\t40\t1\n",
    "tab before the label only": "1.5 -2\t1\n0 0.25\t0\n-3.125 40\t1\n",
    "aligned": "    xs      ys  yc\n  1.5e+00  -2.0   1.0e+00\n  0.0e+00   0.25 -1.0e+00\n -3.125    40     1.0e+00\n",
    "spaces and decimal commas": "1,5 -2 +\n0 0,25 -\n-3,125 40 +\n",
    "quoted decimal commas": '"1,5","-2","true"\n"0","0,25","False"\n"-3,125","40","TRUE"\n',
    "unicode minus": "1.5,−2,+\n0,0.25,−\n−3.125,40,+\n",
    "markdown": "| a | b | c |\n|---|---|---|\n| 1.5 | -2 | 1 |\n| 0 | 0.25 | 0 |\n| -3.125 | 40 | 1 |\n",
    "comments": '# a 5" disk, 1, 2\n\n1.5,-2,1 # first\n% 7,7,1\n0,0.25,-1\n  \n// more\n-3.125,40,1\n',
    "titles": "Homework 6\nRows:,3,\n,,\nx,y,label\ncm,kg,\n1.5,-2,1\n,,\n0,0.25,0\n-3.125,40,1\n",
    "title without a header": "Data of spring 2024\n1.5 -2 1\n0 0.25 0\n-3.125 40 1\n",
    "trailing commas": "a,b,c\n1.5,-2,1,\n0,0.25,0,\n-3.125,40,1,\n",
    "R csv": '"","a","b","c"\n"1",1.5,-2,TRUE\n"2",0,0.25,FALSE\n"5",-3.125,40,TRUE\n',
    "R table": '"a" "b" "c"\n"1" 1.5 -2 "yes"\n"2" 0 0.25 "no"\n"3" -3.125 40 "yes"\n',
    "pandas": ",a,b,c\n0,1.5,-2.0,1\n1,0.0,0.25,0\n2,-3.125,40.0,1\n",
    "pandas twice": "Unnamed: 0,a,b,c\n0,1.5,-2.0,1\n1,0.0,0.25,0\n2,-3.125,40.0,1\n",
    "pandas without names": ",0,1,2\n0,1.5,-2.0,1\n1,0.0,0.25,0\n2,-3.125,40.0,1\n",
    "pandas without names or index": "0,1,2\n1.5,-2.0,1\n0.0,0.25,0\n-3.125,40.0,1\n",
    "row numbers without a header": "1 1.5 -2 1\n2 0 0.25 0\n3 -3.125 40 1\n",
    "# heads row numbers": "#,a,b,c\n1,1.5,-2,1\n2,0,0.25,0\n3,-3.125,40,1\n",
    "years as names": "2019,2020,class\n1.5,-2,1\n0,0.25,0\n-3.125,40,1\n",
    "label first": "1,1.5,-2\n-1,0,0.25\n1,-3.125,40\n",
    "label by header": "a,Class,b\n1.5,1,-2\n0,0,0.25\n-3.125,1,40\n",
    "y is the label, first": "y,x1,x2\n1,1.5,-2\n0,0,0.25\n1,-3.125,40\n",
    "y is the label, between": "x1,y,x2\n1.5,1,-2\n0,0,0.25\n-3.125,1,40\n",
    "y is a coordinate, first": "y,x,z\n-2,1.5,1\n0.25,0,0\n40,-3.125,1\n",
    "notes": 'name,a,b,c,note\nAnn,1.5,-2,1,"two\nlines"\nBo,0,0.25,0,\nCy,-3.125,40,1,"a, b"\n',
    "libsvm": "+1 1:1.5 2:-2 \n-1 2:0.25 # omits a zero\n+1 1:-3.125 2:40\n",
    "libsvm from 0": "# by scikit-learn\n1 0:1.5 1:-2\n0 1:0.25\n1 qid:3 0:-3.125 1:40\n",
    "arff": "% about\n@RELATION r\n@ATTRIBUTE 'a a' NUMERIC\n@attribute b real\n@attribute c {no,yes}\n@DATA\n"
    "1.5,-2,'yes'\n% skip\n{1 0.25}\n-3.125,40,yes\n",
    "keel": "@relation r\n@attribute c{-1.0,1.0}\n@attribute a real [-4, 2]\n@attribute b real[-2,40]\n"
    "@inputs a, b\n@outputs c\n@data\n1.0, 1.5, -2\n-1.0, 0, 0.25\n1.0, -3.125, 40\n",
    "orange": "c\ta\tw\tb\n0 1\tc\tc\tcontinuous\nclass\t\tmeta\t\n1\t1.5\t7\t-2\n0\t0\t8\t0.25\n1\t-3.125\t9\t40\n",
    "many empty rows": "1.5,-2,1\n0,0.25,-1\n-3.125,40,1\n" + ",,\n" * 970,
    "marks in all row names": "id,x1,x2,label\n#1,1.5,-2,1\n#2,0,0.25,0\n#3,-3.125,40,1\n",
    "comments after words": "1.5,-2,yes # first, of three\n0,0.25,no # second\n-3.125,40,yes # third\n",
    "points in columns, named": "a,1.5,0,-3.125\nb,-2,0.25,40\nc,yes,no,yes\n",
    "arff with text": "@relation r\n@attribute name string\n@attribute born date 'yyyy'\n@attribute a real\n"
    "@attribute b real\n@attribute c {yes,no} % the class\n@data\n'O\\'Brien, Pat',1990,1.5,-2,yes,{2}\n"
    "\"Doe, J\", 1991, 0, 0.25, no % 100% sure\n'5 %'\t1992\t-3.125\t40\tyes\n",
    "keel with unused columns": "@relation r\n@attribute u real\n@attribute a real\n@attribute b real\n"
    "@attribute c {1,0}\n@inputs a, b\n@outputs c\n@data\n7,1.5,-2,1\n8.5,0,0.25,0\n2,-3.125,40,1\n",
    "orange with lists of flags": "c\ta\tw\tb\nd\tc\tc\tc\nclass color=red\t\tmeta unit=y\t\n"
    "1\t1.5\t7\t-2\n0\t0\t8\t0.25\n1\t-3.125\t9\t40\n",
    "orange without types": "c\ta\tw\tb\n\t\t\t\nclass\t\tignore\t\n1\t1.5\t7\t-2\n0\t0\t8\t0.25\n1\t-3.125\t9\t40\n",
    "orange on one line": "C#a\tC#b\tmC#w\tcD#c\n1.5\t-2\t7\t1\n0\t0.25\t8\t0\n-3.125\t40\t9\t1\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_sample(form, tmp_path):
    path = tmp_path / "data.txt"
    path.write_bytes(FORMS[form].encode())
    sample = pacgui.read_sample(path)
    assert (sample.points.tolist(), sample.labels.tolist()) == (POINTS, LABELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_axes_take_the_names_in_any_of_excels_encodings(encoding):
    reading = parse_table("Größe (µm);Preis €;Klasse\r\n1,5;–2;1\r\n0;0,25;0\r\n".encode(encoding))
    assert reading.axis_names == ("Größe (µm)", "Preis €")
    assert reading.sample.points.tolist() == POINTS[:2]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,2,1\n", ("x", "y")),
        ("# age height sick\n1 2 1\n", ("age", "height")),
        ("# made by me\nage height sick\n1 2 1\n", ("age", "height")),
        ("leaf length  leaf width  is oak\n1.5  2.5  1\n", ("leaf length", "leaf width")),
        ("Measured,,Outcome\nage,height,sick\n(years),(cm),(0/1)\n1,2,1\n", ("age", "height")),
        ('"<b>a</b>","two\nlines",label\n1,2,1\n', ("<b>a</b>", "two lines")),
        ("% correct,# of rooms,label\n1,2,1\n", ("% correct", "# of rooms")),
        ("# of rooms,% correct,label\n1,2,1\n", ("# of rooms", "% correct")),
        ("# age,height,sick\n1,2,1\n", ("age", "height")),
        (FORMS["arff"], ("a a", "b")),
        (FORMS["orange on one line"], ("a", "b")),
    ],
)
def test_axis_names(text, names):
    assert parse_table(text).axis_names == names


@pytest.mark.parametrize(
    "text",
    [
        "0.5,1\n2,0\n",
        "x,y\n0.5,1\n2,-1\n",
        "0,5;yes\n2;no\n",
        "0,5 yes\n2,0 no\n",
        "+ 0.5\n- 2\n",
        ",t,c\n0,0.5,1\n1,2,0\n",
        "1 1:0.5\n-1 1:2\n",
    ],
)
def test_one_coordinate_and_a_label_lie_on_the_line(text):
    reading = parse_table(text)
    assert reading.on_line
    assert (reading.sample.points.tolist(), reading.sample.labels.tolist()) == ([[0.5, 0], [2, 0]], [1, -1])


@pytest.mark.parametrize(
    ("text", "points", "labels"),
    [
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]),
        ("1,5,1\n2,6,0\n3,7,1\n", [[1, 5], [2, 6], [3, 7]], [1, -1, 1]),
        ("Homework six\n4 5 1\n2 6 0\n", [[4, 5], [2, 6]], [1, -1]),
        ("obs,model,label\n0.5,2,1\n", [[0.5, 2]], [1]),
        ("1,2,0\n3,4,0\n", [[1, 2], [3, 4]], [-1, -1]),
        ("0.1,34.62365962451697,1\n", [[0.1, 34.62365962451697]], [1]),
        ('"1,234.5",2.5,1\n"1,200",3,0\n', [[1234.5, 2.5], [1200, 3]], [1, -1]),
        ("1.234,5;2,5;1\n1.200;1\xa0000;0\n", [[1234.5, 2.5], [1200, 1000]], [1, -1]),
        ("1,234;2,345;1\n", [[1.234, 2.345]], [1]),
        ("1.234;2.345;1\n", [[1.234, 2.345]], [1]),
        ("1 1:2 2:3\n-1\n", [[2, 3], [0, 0]], [1, -1]),
    ],
)
def test_edge_cases(text, points, labels):
    sample = parse_table(text).sample
    assert (sample.points.tolist(), sample.labels.tolist()) == (points, labels)


@pytest.mark.parametrize("name", ["Länge", "año", "t (°C)", "Prix €", "café"])
def test_one_western_letter_is_enough(name):
    assert parse_table(f"{name},b,label\n1,2,1\n3,4,0\n".encode("cp1252")).axis_names[0] == name


@pytest.mark.parametrize("rows", [2, 300])
@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Höhe;Gewicht;Klasse", "cp1252"),
        ("élève;note;admis", "cp1252"),
        ("µm;m²;label", "cp1252"),
        ("Długość;Szerokość;Klasa", "cp1250"),
        ("Výška;Hmotnost;Třída", "cp1250"),
        ("Hőmérséklet;Súly;Osztály", "cp1250"),
        ("Рост;Вес;Пол", "cp1251"),
        ("身長;体重;性別", "cp932"),
        ("Höhe;Gewicht;Klasse", "utf-16-le"),
    ],
)
def test_the_numbers_under_a_header_do_not_change_its_code_page(header, encoding, rows):
    text = header + "".join(f"\r\n{37 * row % 101},5;-{13 * row % 17};{row % 2}" for row in range(rows))
    assert list(parse_table(text.encode(encoding)).axis_names) == header.split(";")[:2]
