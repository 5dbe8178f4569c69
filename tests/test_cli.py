import json
import math
import os
import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import pacgui
from pacgui import cli
from pacgui.classes import CLASSES

INPUTS = Path(__file__).parent / "files" / "tables" / "inputs"


@pytest.fixture(autouse=True)
def _tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lesson.toml").write_text("format = 1\n")
    Path("xor.csv").write_text("0,0,1\n1,1,1\n0,1,0\n1,0,0\n")
    Path("pets.csv").write_text("a,b,c,kind\n1,2,3,cat\n2,?,4,dog\n3,5,4,dog\n4,4,4,cat\n")


def report(capsys, *words):
    assert cli.main(["report", *words]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def run(*words, prelude="pass"):
    """Run the command in a process of its own, with no display."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name[:3] != "QT_"}
    environment["PYTHONPATH"] = str(Path(pacgui.__file__).parents[1])
    script = f"import sys; {prelude}; from pacgui.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *words], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("words", [["--help"], ["--version"], ["report", "--help"], ["figure", "--help"]])
def test_help_and_version_need_neither_qt_nor_numpy(words):
    result = run(*words, prelude="sys.modules.update(numpy=None, PySide6=None)")
    assert (result.returncode, result.stderr) == (0, "")
    assert "pacgui" in result.stdout


def test_every_flag_for_a_class_names_an_option():
    assert {option.name for kind in CLASSES.values() for option in kind.declared_options()} >= set(cli.CLASS_OPTIONS)


@pytest.mark.parametrize("words", [["--terms", "xy,1"], ["--class-option", "terms=1, x*y"]])
def test_terms_are_typed_as_a_list(words, capsys):
    assert cli.main(["report", "xor.csv", "--class", "dudley", *words]) == 0
    assert '"terms":["1","xy"]' in "".join(capsys.readouterr().out.split())


def test_a_report_needs_no_qt():
    result = run("report", "xor.csv", "--class", "half-plane", prelude="sys.modules.update(PySide6=None)")
    numbers = json.loads(result.stdout)
    assert [numbers[key] for key in ("points", "mistakes", "exact", "vc_dimension")] == [4, 1, True, 3]
    assert numbers["shattering"] == {"points": 4, "shattered": False, "labelings": 14}
    assert numbers["hypothesis_space"]["labelings_by_mistakes"] == [0, 4, 6, 4, 0]


def test_the_consistent_hypotheses_of_a_finite_class_are_counted(capsys):
    Path("line.csv").write_text("0.25,-1\n0.55,1\n")
    assert report(capsys, "line.csv", "--class", "grid-threshold")["hypothesis_space"]["consistent_hypotheses"] == 3


def test_infinite_vc_dimension_is_valid_json(capsys):
    assert float(report(capsys, "xor.csv", "--class", "memorizer")["vc_dimension"]) == math.inf


def test_the_options_reach_the_reader_the_class_and_the_bounds(capsys):
    words = "pets.csv --x b --y none --positive CAT --skip-bad-rows --class grid-threshold --step 0.5 --count 100"
    numbers = report(capsys, *words.split(), "--epsilon", "0.01", "--delta", "0.1", "--tie-rule", "first")
    assert (numbers["points"], numbers["positive"], numbers["class_size"], numbers["tie_rule"]) == (3, 2, 100, "first")
    assert numbers["bounds"]["table"]["finite-uniform"]["sample_size"] == math.ceil(math.log(2000) / (2 * 0.01**2))


def test_columns_that_are_left_out_are_named(capsys):
    Path("wide.csv").write_text("a,b,weight,kind\n1,2,3,1\n3,5,4,-1\n4,4,7,1\n")
    assert cli.main(["report", "wide.csv", "--x", "a", "--y", "b", "--label", "kind"]) == 0
    error = capsys.readouterr().err
    assert "left out 1 column" in error
    assert "weight" in error


def test_skipped_rows_are_mentioned(capsys):
    cli.main(["report", "pets.csv", "--x", "a", "--y", "b", "--positive", "cat", "--skip-bad-rows"])
    assert "line 3" in capsys.readouterr().err


def test_a_world_is_reported_unless_it_is_hidden(capsys):
    world = report(capsys, "--example", "rectangle-game")["world"]
    scene = pacgui.example("rectangle-game")
    fit, target, box = scene.fit().hypothesis.box, scene.world.target.hypothesis.box, scene.world.frame
    assert world["true_risk"] == pytest.approx(
        (target.width * target.height - fit.width * fit.height) / (box.width * box.height)
    )
    pacgui.write_scene(replace(scene, hidden=True), "hidden.pacgui")
    assert report(capsys, "hidden.pacgui")["world"] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("report", "FILE --example is required"),
        ("report gone.csv", "gone.csv: No such file"),
        ("report .", "directory"),
        ("report pets.csv", "choose from cat, dog. Pass --x, --y, --skip-bad-rows, --positive"),
        ("report xor.csv --class blob", "choose from circle"),
        ("report xor.csv --k 2", "circle has no option 'k'"),
        ("report xor.csv --epsilon nan", "epsilon must lie"),
        ("report xor.csv --tie-rule worst", "no tie rule"),
        ("report --example nothing", "choose from"),
        ("report --example xor --x a", "--x is for tables"),
        ("figure xor.csv -o out.gif", ".svg, .pdf or .png"),
        ("figure xor.csv -o out.svg --size 1x1", "WIDTHxHEIGHT"),
        ("figure xor.csv -o out.svg --panel nothing", "choose from canvas, "),
        ("figure xor.csv -o out.svg --width 8", "such as 8cm"),
        ("figure xor.csv -o out.svg --width 8cm --size 300x300", "not both"),
        ("figure xor.csv -o out.svg --panel shattering --part nothing", "choose from headline, "),
        ("figure xor.csv -o out.svg --option m", "KEY=VALUE"),
        ("figure --example three-intervals --panel srm --size 480x340 -o out.pdf", "it needs a height of"),
        ("figure xor.csv -o no/out.svg", "out.svg: No such file"),
        ("--class blob", "choose from circle"),
        ("--positive 1", "needs a table"),
        ("report lesson.toml", "lesson.toml: it is a lesson"),
        ("report xor.csv --test-sheet a", "needs --test"),
        ("report xor.csv --test xor.csv", "sample"),
    ],
)
def test_an_error_is_one_line(words, cause, capsys, qapp):
    with pytest.raises(SystemExit) as caught:
        sys.exit(cli.main(words.split()))
    printed = capsys.readouterr()
    assert caught.value.code
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert printed.err.startswith("pacgui: ")
    assert cause in printed.err


@pytest.mark.parametrize(
    ("words", "pixels"),
    [
        ("", (1920, 1920)),
        ("--panel shattering", (2460, 1800)),
        ("--size 400x300 --option letters=true", (1200, 900)),
        ("--panel shattering --part growth --width 3in --height 72mm", (864, 816)),
    ],
)
def test_the_size_of_a_figure(words, pixels, qapp):
    assert cli.main(["figure", "xor.csv", "-o", "out.png", *words.split()]) == 0
    assert struct.unpack(">II", Path("out.png").read_bytes()[16:24]) == pixels


def test_a_figure_needs_no_display():
    result = run("figure", "xor.csv", "--class", "half-plane", "--panel", "shattering", "-o", "out.svg")
    assert (result.returncode, result.stderr) == (0, "")
    assert "14 of 16" in Path("out.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "file", "class_name"),
    [
        ("", None, None),
        ("pets.csv", "pets.csv", None),
        ("pets.csv --class convex", "pets.csv", "convex"),
        ("--example xor", "xor.pacgui", None),
        ("--example xor --class stump", None, "stump"),
    ],
)
def test_what_the_window_starts_with(words, file, class_name, monkeypatch):
    calls = []
    monkeypatch.setattr("pacgui.ui.shell.launch.run", lambda *given: calls.append(given) or 0)
    assert cli.main(words.split()) == 0
    [(path, scene, _)] = calls
    assert (path and path.name, scene and scene.hypothesis_class.name) == (file, class_name)


def test_options_leave_a_scene_tied_to_its_file(monkeypatch):
    calls = []
    monkeypatch.setattr("pacgui.ui.shell.launch.run", lambda *given: calls.append(given) or 0)
    pacgui.write_scene(pacgui.Scene(), "mine.pacgui")
    assert cli.main(["mine.pacgui", "--epsilon", "0.2"]) == 0
    [(path, _, adjust)] = calls
    assert (path, adjust(pacgui.Scene()).epsilon) == (Path("mine.pacgui"), 0.2)


def test_a_closed_pipe_is_no_error():
    result = run("report", "xor.csv", prelude="import os; r, w = os.pipe(); os.close(r); os.dup2(w, 1)")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(("name", "words"), [("trees", ["--positive", "oak"]), ("order", [])])
def test_a_test_set_is_read_as_the_sample_was(name, words, capsys):
    train, test = (str(INPUTS / f"{name}_{part}.csv") for part in ("train", "test"))
    numbers = report(capsys, train, "--test", test, "--class", "half-plane", *words)["test"]
    assert (numbers["points"], numbers["mistakes"]) == (4, 0)


def test_one_label_against_another_and_labels_from_a_second_file(capsys):
    numbers = report(capsys, str(INPUTS / "digit_first.txt"), "--label", "1", "--positive", "1", "--negative", "5")
    assert (numbers["points"], numbers["positive"]) == (6, 3)
    numbers = report(capsys, str(INPUTS / "pair_x.txt"), "--labels", str(INPUTS / "pair_y.txt"))
    assert (numbers["points"], numbers["positive"]) == (8, 4)
