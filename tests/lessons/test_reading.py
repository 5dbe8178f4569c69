"""A lecturer's own file: what it may say, and how a fault in it is named."""

import re
import sys
import tracemalloc
from pathlib import Path

import pytest

import pacgui
from pacgui.lessons.faults import Faults
from pacgui.lessons.formulas import COMMANDS
from pacgui.lessons.prose import TextRun, filled, paragraphs_of, parse_prose, values_of
from pacgui.lessons.quantities import QUANTITIES
from pacgui.lessons.reading import read_draft, read_lesson
from pacgui.lessons.rehearsal import rehearse
from pacgui.ui.panels.workspaces import WORKSPACES, panel_types
from pacgui.worlds.presets import PRESETS

MANUAL = Path(__file__).parents[2] / "docs" / "writing-a-lesson.md"


def step(*lines, text="Words."):
    return "\n".join(["format = 2", "title = 'Mine'", "[[step]]", "title = 'First'", f"text = '{text}'", *lines])


def rehearsed(path):
    lesson = read_draft(path, faults := Faults())
    rehearse(lesson, faults)
    faults.raise_any(path)
    return lesson


def task(condition):
    return step("do = 'Do it.'", f"task = {{ require = ['{condition}'] }}")


def asking(keys, *may_change):
    return step("scene.example = 'xor'", f"may_change = {list(may_change)}", "do = 'Do it.'", f"task = {{ {keys} }}")


DAMAGED = {
    "empty": ("", "a lesson has a title and [[step]] tables"),
    "not TOML": ("title = 'Mine'\n[[step]\n", "line 2"),
    "not UTF-8": (b"title = '\xff'", "utf-8"),
    "backslash": ('title = "$\\le$"', "between ''' marks"),
    "newer": (step().replace("= 2", "= 3"), "format 3"),
    "newer key in format 1": (step("why = 'So.'").replace("format = 2", ""), "begin the file with format = 2"),
    "misspelled key": (
        step("pannel = 'bounds'"),
        """step 1 ("First"): Object contains unknown field `pannel`; the nearest is panel""",
    ),
    "unknown quantity": (step(text="It is {risk}."), "no quantity 'risk'"),
    "unknown bound": (step(text="{size:hoefding}"), "not by 'hoefding'"),
    "quoted fact": (step(text="{shattered}"), "no number to quote"),
    "absent quantity": (step("scene.example = 'xor'", text="{true-risk}"), "no {true-risk}. This needs a world"),
    "unknown command": (step(text=r"$\epsilom$"), r"unknown command \epsilom"),
    "open display": (step(text="$$x"), "a $$ has no partner"),
    "garbled name": (step(text=r"$\operatorname*{arg\,min}_h$"), "takes letters only"),
    "show without a panel": (step("show = ['plot']"), "“plot” needs a panel"),
    "lone dollar": (step(text="It costs $5."), "a $ has no partner"),
    "open brace": (step(text=r"$\frac{1}{2$"), "must come in pairs"),
    "markup in a formula": (step(text=r"$\text{<svg>}$"), "may not hold"),
    "code in the text": (step(text="{m.__class__}"), "no quantity 'm.__class__'"),
    "code in a task": (task("print(1) = 1"), "is no condition"),
    "compared fact": (task("shattered = 1"), "a fact is compared"),
    "task without words": (step("task.require = ['m = 1']"), "a task needs a do"),
    "two kinds of task": (asking("answer = 1, require = ['m = 1']"), "exactly one of"),
    "no kind of task": (asking("hints = ['A']"), "exactly one of"),
    "no right choice": (asking("choices = [{ text = 'A' }, { text = 'B' }]"), "one of them is right"),
    "no choice right here": (asking("choices = [{ text = 'A', right = 'm = 9' }, { text = 'B' }]"), "None of the"),
    "stray tolerance": (asking("require = ['m = 1'], tolerance = 1"), "belong to a task with answer"),
    "stray solution": (asking("answer = 1, solution.m = 1"), "belong to a task with require"),
    "fact as an answer": (asking("answer = 'shattered'"), "ask for it with choices"),
    "answer nan": (asking("answer = nan"), "cannot be nan"),
    "absent answer": (asking("answer = 'true-risk'"), "cannot be worked out. This needs a world"),
    "absent wrong answer": (asking("answer = 1, wrong = [{ answer = 'gap', reply = 'A' }]"), "cannot be worked out"),
    "solution past a lock": (asking("require = ['m = 5'], solution.epsilon = 0.5", "points"), "needs epsilon in"),
    "failing solution": (
        asking("require = ['mistakes = 0'], solution = {}", "class"),
        "does not meet the task. The number",
    ),
    "locked solution": (
        asking("require = ['m = 5'], solution.add = [[0, 0, 1]]"),
        "everything is locked; say what may_change",
    ),
    "absent quantity when done": (asking("answer = 1, done = '{gap}'"), "no {gap}"),
    "foreign guess": (
        step("scene = { example = 'xor', guess = { shape = 'disk', x = 0, y = 0, radius_squared = 1 } }"),
        "not a member",
    ),
    "layout without a panel": (step("layout = 'panel'"), "needs a panel"),
    "carried homework": ("homework = true\n" + task("m = 1"), "a scene of its own"),
    "damaged saved scene": (step("scene.saved = '{}'"), "is not a scene file"),
    "near quantity": (step(text="{true-risks}"), "the nearest is true-risk"),
    "unknown example": (step("scene.example = 'xxor'"), "xxor"),
    "unknown world": (step("scene.world = 'mars'"), "no world 'mars'"),
    "unknown class": (step("scene.class = 'blob'"), "blob"),
    "missing file": (step("scene.file = 'gone.pacgui'"), "gone.pacgui"),
    "file elsewhere": (step("scene.file = '../other.pacgui'"), "within the lesson's folder"),
    "two sources": (step("scene = { example = 'xor', points = [] }"), "not example and points"),
    "label 0": (step("scene.points = [[0, 0, 0]]"), "scene.points[0][2]"),
    "no world to draw from": (step("scene = { example = 'xor', m = 5 }"), "needs a world"),
    "huge m": (step("scene = { example = 'memorizer', m = 1_000_000_000_000 }"), "at most 200,000 points"),
    "huge seed": (step(f"scene = {{ example = 'memorizer', seed = {10**30} }}"), "seed"),
    "huge option": (step("scene = { class = 'intervals', options.k = 1_000_000_000 }"), "k must"),
    "huge coordinate": (step("scene.points = [[1e308, 0, 1]]"), "coordinate"),
    "epsilon nan": (step("scene = { example = 'xor', epsilon = nan }"), "epsilon"),
    "carried epsilon": (step("scene.epsilon = 7"), "epsilon"),
    "long text": (step(text="word " * 500), "length <= 2000"),
    "many steps": (step() + "\n[[step]]" * 100, "length <= 100"),
    "huge file": (step("#" * 1_000_000), "1 MB"),
    "long key": ("a" + ".a" * 20_000 + " = 1", "more than 10 parts"),
    "long quoted key": ("[a" + """ . "#".'\\'""" * 20_000 + "]", "more than 10 parts"),
    "long key after a text": ('x = { y = """a"""", ' + "a." * 20_000 + "a = 1 }", "more than 10 parts"),
    "long field": (step("x" * 500_000 + " = 1"), "unknown field"),
    "option called name": (step("scene = { class = 'intervals', options.name = 1 }"), "no option 'name'"),
    "looping link": (step("scene.file = 'loop.pacgui'"), "loop.pacgui: Too many levels"),
    "deep nesting": ("title = " + "[" * 5000, "not TOML"),
}


@pytest.mark.parametrize("fault", DAMAGED)
def test_a_fault_is_named(fault, tmp_path):
    content, cause = DAMAGED[fault]
    path = tmp_path / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if fault == "looping link":
        if sys.platform == "win32":
            pytest.skip("a link needs a privilege there")
        (tmp_path / "loop.pacgui").symlink_to("loop.pacgui")
    with pytest.raises(ValueError, match=rf"^mine\.toml: .*{re.escape(cause)}") as caught:
        rehearsed(path)
    assert len(str(caught.value)) < 1100


@pytest.mark.parametrize("marks", ["'", '"', "'''", '"""'])
def test_dots_in_a_text_or_a_comment_make_no_key(marks, tmp_path):
    dots = "a." * 50
    (tmp_path / "mine.toml").write_text(step(f"# it's {dots}", f"do = {marks}{dots}{marks}"))
    assert read_lesson(tmp_path / "mine.toml").steps[0].do == ((TextRun("words", dots + " "),),)


def test_a_lesson_keeps_no_sample_for_each_of_its_steps(tmp_path):
    pacgui.write_scene(pacgui.example("rectangle-game").drawn(20_000), tmp_path / "large.pacgui")
    scenes = ["{ world = 'circle', class = 'circle', m = 200_000 }", "{ file = 'large.pacgui' }"] * 50
    steps = "".join(f"\n[[step]]\ntitle = 'A'\ntext = 'B'\nscene = {scene}" for scene in scenes)
    (tmp_path / "mine.toml").write_text("title = 'Mine'" + steps)
    tracemalloc.start()
    lesson = read_lesson(tmp_path / "mine.toml")
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 5e6  # the samples take 264 MB
    assert [len(each.own.scene.sample) for each in lesson.steps[-2:]] == [200_000, 20_000]


def test_a_step_takes_a_scene_from_the_file_beside_it(tmp_path):
    scene = pacgui.example("rectangle-game").drawn(7, seed=3)
    pacgui.write_scene(scene, tmp_path / "seven.pacgui")
    (tmp_path / "mine.toml").write_text(step("scene = { file = 'seven.pacgui', delta = 0.2 }"), encoding="utf-8-sig")
    own = read_lesson(tmp_path / "mine.toml").steps[0].own.scene
    assert (own.sample, own.world, own.delta) == (scene.sample, scene.world, 0.2)


def test_words_are_cut_into_pieces():
    [sentence] = parse_prose(r"A **term**, $x^{2}$, {m} and \$5 \{<b>\}")
    assert [piece for piece in sentence if piece.kind != "words"] == [
        TextRun("term", "term"),
        TextRun("formula", "x^{2}"),
        TextRun("quantity", "m"),
    ]
    assert "".join(piece.text for piece in sentence) == "A term, x^{2}, m and $5 {<b>} "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One\nline.\n \n\nTwo.", ["One line.", "Two."]),
        ("Two ways:\n- first\n  goes on\n* second\n\nEnd.", ["Two ways:", "•first goes on", "•second", "End."]),
        ("1. One.\n\n2. Two.", ["1.One.", "2.Two."]),
        ("It is at most\n1. So is\n- 3 squared.", ["It is at most 1. So is - 3 squared."]),
        ("- marks a negative point.", ["- marks a negative point."]),
        ("- $a\n- b$\n- c", ["•a - b", "•c"]),
        ("So $$x^2$$, and $a$$b$.", ["So", r"\displaystyle x^2,", "and ab."]),
        ("First.\n\nIt is {gap}.\n\nLast.", ["First.", "Last."]),
    ],
)
def test_paragraphs_lists_and_displayed_formulas(text, expected):
    paragraphs = paragraphs_of(filled(parse_prose(text), {"gap": None}))
    assert ["".join(run.text for run in each).strip() for each in paragraphs] == expected


def test_all_faults_are_named_at_once(tmp_path):
    first = step(
        "scene.example = 'xor'",
        "do = '{gap}'",
        "may_change = ['m']",
        "task.require = ['m', 'd']",
        text=r"$\foo \baz$, {risk}",
    )
    (path := tmp_path / "mine.toml").write_text(first + "\n[[step]]\ntext = 'B'\n[[step]]\ntitle = 'C'\ntext = '$'")
    with pytest.raises(ValueError, match="step 1") as caught:
        rehearsed(path)
    causes = [r"\baz, \foo", "'risk'", '"m" is no', '"d" is no', "no {gap}", "field `title`", 'step 3 ("C"): a $']
    assert all(cause in line for cause, line in zip(causes, str(caught.value).splitlines(), strict=True))


def test_the_manual_lists_the_latex_commands():
    [listed] = re.findall(r"```text\n(.*?)```", MANUAL.read_text("utf-8"), flags=re.S)
    assert listed.replace("\\", "").split() == list(COMMANDS)


def test_a_sentence_without_its_number_is_left_out():
    prose = parse_prose("There are {m} points. {true-risk} is the risk. And d is {d}.")
    pieces = filled(prose, {"m": "8", "true-risk": None, "d": "3"})
    assert "".join(piece.text for piece in pieces) == "There are 8 points. And d is 3. "


def test_the_manual_lists_every_name():
    names = {*QUANTITIES, *PRESETS, *(kind.name for workspace in WORKSPACES for kind in panel_types(workspace))}
    assert names <= set(re.findall("`([^`\n]+)`", MANUAL.read_text("utf-8")))


def test_a_lesson_opens_though_its_bound_is_off_for_points_that_the_world_did_not_draw(tmp_path):
    drawn = pacgui.example("rectangle-game")
    pacgui.write_scene(drawn.with_sample(drawn.sample.subset(slice(1, None))), tmp_path / "edited.pacgui")
    scene = "scene.file = 'edited.pacgui'"
    (path := tmp_path / "mine.toml").write_text(f"title = 'T'\n[[step]]\ntitle = 'S'\ntext = '{{bound:vc}}'\n{scene}")
    lesson = rehearsed(path)
    assert values_of(["bound:vc"], lesson.steps[0].facts(lesson.steps[0].own)) == {"bound:vc": None}


def test_no_two_steps_share_the_key_of_their_answers(tmp_path):
    steps = "".join(f"[[step]]\ntitle = '{title}'\n" for title in ("A", "A", "A (2)", "A"))
    (path := tmp_path / "mine.toml").write_text(f"format = 2\ntitle = 'T'\n{steps}")
    assert [each.key for each in read_lesson(path).steps] == ["A", "A (2)", "A (2) (2)", "A (3)"]
