"""The `pacgui` command. Nothing heavy is imported until the arguments are known to need it."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from pacgui import __version__
from pacgui.files.disk import cause, write_atomically

if TYPE_CHECKING:
    from pacgui.files.scene_file import SavedScene
    from pacgui.files.tables.reading import Choices, Reading
    from pacgui.sample import Sample
    from pacgui.scene import Scene

Edit: TypeAlias = Callable[["Scene"], "Scene"]

CLASS_OPTIONS = {  # these have a flag of their own, and --class-option sets any
    "k": "the most intervals",
    "degree": "the degree of the polynomials",
    "step": "the distance between a finite class's grid lines",
    "count": "the number of a finite class's grid steps",
    "terms": "the monomials of a Dudley class, such as 1,x^2,y^2",
    "max_frequency": "the largest frequency of the sines",
}
_CHOICES = ("class_name", "class_option", "learner", "learner_option")
_SETTINGS = ("tie_rule", "epsilon", "delta")
_IMPORT_OPTIONS = (
    *("x", "y", "label", "positive", "negative", "labels"),
    *("sheet", "transpose", "decimal", "skip_bad_rows"),
)
_TEST_OPTIONS = ("test_labels", "test_sheet")
_DESCRIPTIONS = {
    "": "Statistical learning theory made visible. With no command, opens the window.",
    "report": "Print the numbers of a table or scene as JSON. Needs no display.",
    "figure": "Write the canvas or a panel as SVG, PDF or PNG. Needs no display.",
    "grade": "Work out every task of a homework again from the files handed in, and print CSV.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"pacgui: {message}; see {self.prog} --help\n")


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text)
    if not match or not all(200 <= int(side) <= 4000 for side in match.groups()):
        raise argparse.ArgumentTypeError(f"expected WIDTHxHEIGHT, each from 200 to 4000, not {text!r}")
    return int(match[1]), int(match[2])


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, not {text!r}")
    return key.strip(), value.strip()


def _figure_path(text: str) -> Path:
    if Path(text).suffix.lower() not in (".svg", ".pdf", ".png"):
        raise argparse.ArgumentTypeError(f"the name must end in .svg, .pdf or .png, not {text!r}")
    return Path(text)


def _parser(command: str) -> _Parser:
    commands = "".join(f"\n  pacgui {name}  {text}" for name, text in _DESCRIPTIONS.items() if name)
    parser = _Parser(
        prog=f"pacgui {command}".strip(),
        usage=f"%(prog)s [FILE | --example NAME] {'-o OUT ' * (command == 'figure')}[options]",
        description=_DESCRIPTIONS[command] + ("" if command else f"\n\ncommands:{commands}"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pacgui {__version__}")
    source = parser.add_mutually_exclusive_group(required=bool(command))
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table, a .pacgui scene or a lesson")
    source.add_argument("--example", metavar="NAME", help="a built-in scene, such as rectangle-game")
    if command == "figure":
        parser.add_argument("-o", "--output", type=_figure_path, required=True, metavar="OUT", help="the figure's file")
        parser.add_argument("--panel", default="canvas", metavar="NAME", help="such as shattering (default: canvas)")
        add = parser.add_argument
        add("--part", action="append", metavar="NAME", help="a part of the panel, or small or large; may be repeated")
        add("--option", action="append", default=[], type=_option, metavar="KEY=VALUE", help="an option of the panel")
        add("--width", metavar="LENGTH", help="on the page, such as 8cm or 3.3in")
        add("--height", metavar="LENGTH", help="likewise (default: as much as the figure needs)")
        add("--size", type=_size, metavar="WxH", help="both in pixels, 96 to the inch; a PNG has three times as many")
        add("--caption", action="store_true", help="add the canvas's caption, or the panel's headline")
        add("--dark", action="store_true", help="use the dark theme")

    add = parser.add_argument_group("the class and the bounds").add_argument
    add("--class", dest="class_name", metavar="NAME", help="the hypothesis class, such as circle or half-plane")
    for name, meaning in CLASS_OPTIONS.items():
        add(_flag(name), metavar="VALUE", help=meaning)
    add("--class-option", action="append", type=_option, metavar="KEY=VALUE", help="any option of the class")
    add("--tie-rule", metavar="RULE", help="which ERM to pick: balanced, tightest or first")
    add("--epsilon", type=float, metavar="E", help="the accuracy (default: 0.1)")
    add("--delta", type=float, metavar="D", help="the chance of failure (default: 0.05)")

    add = parser.add_argument_group("the learner").add_argument
    add("--learner", metavar="NAME", help="erm (the default), perceptron, svm, nearest-neighbors, adaboost or halving")
    add("--learner-option", action="append", type=_option, metavar="KEY=VALUE", help="such as kernel=gaussian or k=5")

    add = parser.add_argument_group("reading a table (a COLUMN is a name, or a number counted from 1)").add_argument
    add("--x", metavar="COLUMN", help="the first coordinate")
    add("--y", metavar="COLUMN", help="the second coordinate, or none for points on the line")
    add("--label", metavar="COLUMN", help="the labels")
    add("--positive", action="append", metavar="LABEL", help="the label that counts as +; may be repeated")
    add("--negative", action="append", metavar="LABEL", help="likewise for -; with both, other labels are left out")
    add("--labels", type=Path, metavar="FILE", help="a second file, with a label for each point")
    add("--sheet", metavar="NAME", help="the sheet of a workbook, or the arrays of a .mat or .npz file, such as X,y")
    add("--transpose", action=argparse.BooleanOptionalAction, help="whether each column is a point")
    add("--decimal", choices=(".", ","), metavar="MARK", help="'.' or ',': how to read a number such as 1,234")
    add("--skip-bad-rows", action="store_true", default=None, help="leave out rows that cannot be read")

    add = parser.add_argument_group("a test set").add_argument
    add("--test", type=Path, metavar="FILE", help="a table of test points, read as the sample was")
    add("--test-labels", type=Path, metavar="FILE", help="a second file, with a label for each test point")
    add("--test-sheet", metavar="NAME", help="the sheet or the arrays that hold the test points")
    return parser


def _grade_parser() -> _Parser:
    parser = _Parser(prog="pacgui grade", description=_DESCRIPTIONS["grade"], allow_abbrev=False)
    parser.add_argument("lesson", type=Path, metavar="LESSON", help="the homework's file")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a hand-in, or a folder of them")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write the CSV to this file")
    return parser


def _given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def _with_learner(scene: "Scene", arguments: argparse.Namespace) -> "tuple[Scene, set[str]]":
    """Return the scene with the chosen learner, and which of the flags for classes, such as --k, it took too."""
    from pacgui.learners import learner

    chosen = scene.learner if arguments.learner in (None, scene.learner.name) else learner(arguments.learner)
    own = dict(arguments.learner_option or ())
    in_use = {option.name for option in chosen.with_typed_options(own).options_in_use} - own.keys()
    shared = _given(arguments, *(in_use & CLASS_OPTIONS.keys()))
    chosen = chosen.with_typed_options({**shared, **own})
    return scene if chosen == scene.learner else scene.with_learner(chosen), set(shared)


def _adjusted(scene: "Scene", arguments: argparse.Namespace) -> "Scene":
    from pacgui.classes import hypothesis_class

    scene, taken = _with_learner(scene, arguments)
    H = scene.hypothesis_class
    name = H.name if arguments.class_name is None else arguments.class_name
    H = H if name == H.name else hypothesis_class(name)
    flags = (flag for flag in CLASS_OPTIONS if flag in H.options or flag not in taken)
    H = H.with_typed_options({**dict(arguments.class_option or ()), **_given(arguments, *flags)})
    return replace(scene.with_class(H), **_given(arguments, *_SETTINGS))


def _path(arguments: argparse.Namespace) -> Path | None:
    if arguments.example is None:
        return None if arguments.file is None else Path(arguments.file)
    from pacgui.files.examples import example_path

    return example_path(arguments.example)


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _mention_skipped(path: Path, reading: "Reading") -> None:
    if reading.bad_rows:
        print(f"pacgui: {path.name}: skipped {reading.bad_rows:,} of the rows; {reading.problems[0]}", file=sys.stderr)


def _mention_unused(path: Path, reading: "Reading") -> None:
    from pacgui.files.tables.table import listed
    from pacgui.words import counted

    if unused := reading.unused_columns:
        print(f"pacgui: {path.name}: left out {counted(len(unused), 'column')}: {listed(unused)}", file=sys.stderr)


def _choices(arguments: argparse.Namespace) -> "Choices":
    from pacgui.files.tables.reading import Choices

    return Choices(**_given(arguments, *_IMPORT_OPTIONS))


def _read(path: Path, arguments: argparse.Namespace) -> "SavedScene":
    from pacgui.files.opening import read_file, with_table
    from pacgui.files.scene_file import SavedScene
    from pacgui.files.tables import UnclearTable
    from pacgui.scene import Scene

    try:
        content = read_file(path, _choices(arguments))
    except UnclearTable as error:
        raise ValueError(f"{error}. Pass {', '.join(map(_flag, error.options))}") from None
    if not isinstance(content, SavedScene):
        _mention_skipped(path, content)
        _mention_unused(path, content)
        return SavedScene(with_table(Scene(), content))
    if content.notice:
        print(f"pacgui: {path.name}: {content.notice}", file=sys.stderr)
    if arguments.test is None and (given := _given(arguments, *_IMPORT_OPTIONS)):
        raise ValueError(f"{_flag(min(given))} is for tables, and {path.name} is a scene")
    return content


def _read_test(scene: "Scene", arguments: argparse.Namespace) -> "Sample | None":
    """Read the test set as the sample was read. Beside a scene, the options for tables are about the test set."""
    if arguments.test is None:
        return None
    from pacgui.files.opening import source_of
    from pacgui.files.tables import UnclearTable, choices_like, read_table

    choices, like = _choices(arguments), source_of(scene)
    choices = replace(choices, like=like) if scene.source is None else choices_like(like, choices)
    labels, sheet = arguments.test_labels or choices.labels, arguments.test_sheet or choices.sheet
    try:
        reading = read_table(arguments.test, replace(choices, labels=labels, sheet=sheet))
    except UnclearTable as error:
        if scene.source is not None and {"x", "y", "label"} & {*error.options} and "labels" not in error.options:
            raise ValueError(f"{error}. Give its columns the headings that the sample's table has") from None
        options = (f"test_{name}" if f"test_{name}" in _TEST_OPTIONS else name for name in error.options)
        raise ValueError(f"{error}. Pass {', '.join(map(_flag, options))}") from None
    _mention_skipped(arguments.test, reading)
    return reading.sample


def _edited(arguments: argparse.Namespace, test: "Sample | None", scene: "Scene") -> "Scene":
    return _adjusted(scene if test is None else scene.with_test(test), arguments)


def _load(path: Path, arguments: argparse.Namespace) -> "tuple[SavedScene, Edit]":
    """Return the file's scene as the options change it, and that change."""
    saved = _read(path, arguments)
    edit = partial(_edited, arguments, _read_test(saved.scene, arguments))
    return replace(saved, scene=edit(saved.scene)), edit


def _report(saved: "SavedScene") -> None:
    import json

    from pacgui.report import report

    print(json.dumps(report(saved.scene, saved.view.selection if saved.view else ()), indent=2, allow_nan=False))
    sys.stdout.flush()  # a closed pipe is noticed here, and not at exit


def _figure(saved: "SavedScene", arguments: argparse.Namespace) -> None:
    from pacgui.figures import PIXELS_PER_INCH, Request, inches
    from pacgui.ui.shell.figure_server import figure_drawer

    if arguments.size and (given := _given(arguments, "width", "height")):
        raise ValueError(f"give --size or {_flag(min(given))}, not both")
    lengths = {name: inches(text, name) for name, text in _given(arguments, "width", "height").items()}
    width, height = (side / PIXELS_PER_INCH for side in arguments.size) if arguments.size else (None, None)
    request = Request(
        saved.scene,
        saved.view,
        arguments.panel,
        parts=arguments.part and tuple(name.strip() for names in arguments.part for name in names.split(",")),
        options=tuple(arguments.option),
        width=lengths.get("width", width),
        height=lengths.get("height", height),
        dark=arguments.dark,
        caption=arguments.caption,
        is_screen_size=arguments.size is not None,
    )
    with closing(figure_drawer()) as drawer:
        write_atomically(arguments.output, drawer.draw(request, arguments.output.suffix).content)


def _grade(arguments: argparse.Namespace) -> int:
    """Return 1 if a file could not be graded."""
    from pacgui.files.csv_export import table_text, write_csv
    from pacgui.lessons.faults import Faults
    from pacgui.lessons.homework import canonical_name, grade, grade_rows, hand_ins
    from pacgui.lessons.reading import read_draft
    from pacgui.lessons.rehearsal import rehearse

    rehearse(lesson := read_draft(arguments.lesson, faults := Faults()), faults)
    for line in faults.lines:
        print(f"pacgui: {arguments.lesson.name}: {line}", file=sys.stderr)
    if faults.lines:
        return 1
    own_files = {path.resolve() for path in (arguments.lesson, arguments.output) if path}
    paths = [path for path in hand_ins(arguments.files) if path.resolve() not in own_files or path in arguments.files]
    grades, first_files = {}, dict[str, Path]()
    if not lesson.is_homework:
        raise ValueError(f"{arguments.lesson.name} is no homework; it lacks the line homework = true")
    if not paths:
        raise ValueError("there is no hand-in in that folder")
    for path in paths:
        try:
            grades[path] = grade(lesson, path)
        except (ValueError, OSError) as error:
            print(f"pacgui: {cause(error)}", file=sys.stderr)
            continue
        if (first := first_files.setdefault(canonical_name(grades[path].student), path)) != path:
            print(f"pacgui: {path} is from the same student as {first}; each has a row", file=sys.stderr)
    if arguments.output:
        write_csv(grade_rows(lesson, grades), arguments.output)
    else:
        sys.stdout.buffer.write(table_text(grade_rows(lesson, grades)).encode(errors="replace"))
        sys.stdout.flush()
    return int(len(grades) < len(paths))


def _start(arguments: argparse.Namespace) -> "tuple[Path | None, Scene | None, Edit | None]":
    """Return what the window starts with. It reads the file itself where it can, since it can ask questions."""
    path, for_tables = _path(arguments), _given(arguments, *_IMPORT_OPTIONS, "test")
    if path is None and for_tables:
        raise ValueError(f"{_flag(min(for_tables))} needs a table to read")
    if not for_tables and not _given(arguments, *_CHOICES, *CLASS_OPTIONS, *_SETTINGS):
        return path, None, None
    from pacgui.files.scene_file import SUFFIX
    from pacgui.scene import Scene

    if path is None or not (for_tables or path.suffix.lower() == SUFFIX):
        return path, _adjusted(Scene(), arguments), None
    saved, edit = _load(path, arguments)
    is_own_scene = arguments.example is None and path.suffix.lower() == SUFFIX
    return (path, None, edit) if is_own_scene else (None, saved.scene, None)


def main(argv: Sequence[str] | None = None) -> int:
    # pacgui's own threads fill the cores, and those of OpenBLAS would spin beside them. It reads this once, on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in ("report", "figure", "grade") else ""
    arguments = (_grade_parser() if command == "grade" else _parser(command)).parse_args(words)
    try:
        if command == "grade":
            return _grade(arguments)
        if arguments.test is None and (given := _given(arguments, *_TEST_OPTIONS)):
            raise ValueError(f"{_flag(min(given))} needs --test")
        if command and (path := _path(arguments)):
            saved, _ = _load(path, arguments)
            if command == "report":
                _report(saved)
            else:
                _figure(saved, arguments)
            return 0
        start = _start(arguments)
    except BrokenPipeError:  # the reader, such as head, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, OSError) as error:
        print(f"pacgui: {cause(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    from pacgui.ui.shell.launch import run

    return run(*start)
