"""A task is met only by the changes that it allows, and only by proven values."""

from dataclasses import replace
from itertools import product

import pytest

from pacgui import Sample, example, hypothesis_class
from pacgui.files.scene_file import SavedScene
from pacgui.lessons.facts import SceneFacts, Unsupported
from pacgui.lessons.quantities import QUANTITIES, quantity, written
from pacgui.lessons.reading import read_lesson
from pacgui.view import View
from pacgui.worlds.presets import PRESETS

START = example("nine-thresholds")
CHANGED = {
    "points": START.with_sample(START.sample.removed([0])),
    "labels": START.with_sample(START.sample.flipped([0])),
    "seed": START.fresh(),
    "m": START.drawn(20),
    "class": START.with_class(hypothesis_class("threshold")),
    "options": START.with_class(hypothesis_class("grid-threshold", step=0.1, count=5)),
    "tie_rule": replace(START, tie_rule="first"),
    "epsilon": replace(START, epsilon=0.3),
    "delta": replace(START, delta=0.3),
    "world": START.with_world(PRESETS["two-bells"].world),
}
COVERED = {"points": {"labels", "seed", "m"}, "class": {"options", "tie_rule"}}


@pytest.fixture
def step_with(tmp_path):
    def step(task, *may_change, scene=""):
        head = f"format = 2\ntitle = 'T'\n[[step]]\ntitle = 'A'\ndo = 'B'\nmay_change = {list(may_change)}"
        (tmp_path / "mine.toml").write_text(
            f"{head}\nscene = {{ example = 'nine-thresholds'{scene} }}\ntask = {{ {task} }}"
        )
        return read_lesson(tmp_path / "mine.toml").steps[0]

    return step


def judged(step, response, view=None):
    verdict = step.judge(step.own, response if isinstance(response, str) else SavedScene(response, view))
    return verdict.is_right, "".join(run.text for sentence in verdict.reply for run in sentence).strip()


@pytest.mark.parametrize("allowed", CHANGED)
def test_only_what_is_allowed_may_change(step_with, allowed):
    step = step_with("require = ['m > 0']", allowed)
    assert {change for change, scene in CHANGED.items() if judged(step, scene)[0]} == {
        allowed,
        *COVERED.get(allowed, ()),
    }


@pytest.mark.parametrize(("relation", "met"), [("<", [9]), ("<=", [8, 9]), ("=", [8]), (">=", [7, 8]), (">", [7])])
def test_the_relations(step_with, relation, met):
    assert [goal for goal in (7, 8, 9) if judged(step_with(f"require = ['m {relation} {goal}']"), START)[0]] == met


def test_a_hidden_world_is_not_given_away_unless_the_task_hides_it_and_judges_by_it(step_with):
    hidden = replace(START, hidden=True)
    assert judged(step_with("require = ['true-risk = 0']"), START)[0]
    refusal = False, "The world is hidden: reveal it to find out."
    assert judged(step_with("require = ['true-risk = 0']"), hidden) == refusal
    step = step_with("require = ['true-risk = 0'], hide = ['world']")
    assert step.own.scene == hidden
    assert judged(step, hidden)[0]
    assert step.finished(step.own).scene == START


def test_a_reply_says_which_way_to_go_and_never_states_the_goal(step_with):
    step = step_with("require = [{ that = 'm > start:m', reply = 'More.' }, 'm = size:finite-realizable']", "m")
    assert [judged(step, START.drawn(m)) for m in (8, 51, 52, 100)] == [  # ln(9 / 0.05) / 0.1 = 51.9
        (False, "More."),
        (False, "The number of points is too small."),
        (True, ""),
        (False, "The number of points is too large."),
    ]


def test_a_goal_may_be_about_an_option(step_with):
    step = step_with("require = ['option:letters = 1'], solution_show = ['canvas.letters=true']")
    assert not judged(step, START)[0]
    assert judged(step, START, View(options={"canvas": {"letters": True}}))[0]
    assert step.judge(step.own, step.solution(step.own)).is_right


@pytest.mark.parametrize(
    ("task", "right", "wrong"),
    [
        (
            "answer = 0.25",
            ["0.25", " ,25 ", "1/4", "25%", "25 %", "0.254", "2.5e-1", "25"],
            ["0.26", "250", "2500%", "100/4", "-0.25", "4/1"],
        ),
        (
            "answer = 8",
            [
                "2^3",
                "10 − 2",
                "2×(1 + 3)",
                "lg(256)",
                "2 log2(16)",
                "2(1+1)(2)",
                "sqrt(exp(ln(64)))",
                "-2^3*-1",
                "80*1e-1",
            ],
            ["2*3", "pi+e"],
        ),
        ("answer = 0.3, tolerance = 0.01", ["0.31", "0.29"], ["0.311", "0.289"]),
        ("answer = 1899", ["1899", "1,899", "1 899", "1899.0"], ["1898", "1.899", "1899.4"]),
        ("answer = 112.1", ["112,1", "112,10"], ["0,125", "112,100"]),
        ("answer = 0.5, wrong = [{ answer = 50, reply = 'A share.' }]", ["50%", "0.5"], ["50"]),
        ("answer = 0", ["0", "0%", "0/10", "-0"], ["0.001", "inf"]),
        ("answer = inf", ["∞", "Infinite"], ["1e300"]),
        ("answer = 'all-positive-chance'", ["0.168", "17%"], ["0.8"]),  # 0.8 ** 8
    ],
)
def test_a_number_is_read_as_people_type_it(step_with, task, right, wrong):
    step = step_with(task)
    assert [text for text in right + wrong if judged(step, text)[0]] == right
    assert judged(step, step.solution(step.own))[0]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "many",
        "1/0",
        "1/",
        "nan",
        "1,500",
        "%",
        "log(8)",
        "9^9^9^9",
        "ln(-1)",
        "2ln",
        "1if 1 else(2)",
        "exit()",
        "(1,5)",
        "e.real+1",
        "(-8)^0.5",
        "0x1+1",
    ],
)
def test_text_that_is_no_number_is_neither_right_nor_wrong(step_with, text):
    with pytest.raises(ValueError, match=r"must|could mean|Type a number|no value"):
        judged(step_with("answer = 1.5"), text)


def test_a_likely_wrong_answer_has_its_own_reply(step_with):
    step = step_with("answer = 3, wrong = [{ answer = 'N', reply = 'Not all.' }]")
    assert judged(step, "2.9") == (False, "It has to be a whole number.")
    assert [judged(step, text) for text in ("9", "8", "3^2")] == [
        (False, "Not all."),
        (False, ""),
        (False, "That comes to 9. Not all."),
    ]


def test_the_right_choice_may_depend_on_the_scene(step_with):
    task = "choices = [{ text = 'A', right = 'm > 9', reply = 'Count.' }, { text = 'B', right = 'm <= 9' }]"
    assert [judged(step_with(task), text) for text in "12"] == [(False, "Count."), (True, "")]
    step = step_with(task, scene=", m = 10")
    assert step.solution(step.own) == "1"


@pytest.mark.parametrize("chosen", ["grid-threshold", "rectangle"])
def test_whatever_the_user_does_a_quantity_has_a_value_or_a_reason(chosen):
    drawn = START.with_class(hypothesis_class(chosen))
    samples = Sample(), Sample([(0.5, 0.5)], [1]), Sample([(1e9, 0), (1e9, 0), (-3, 7)], [1, -1, 1])
    scenes = [drawn, replace(drawn, hidden=True), drawn.with_world(None), *map(drawn.with_sample, samples)]
    for facts, name in product(
        map(SceneFacts, scenes), [*QUANTITIES, "mistakes:stump", "size:vc", "bound:finite-uniform"]
    ):
        try:
            answer = written(quantity(name).value(facts))
        except Unsupported as reason:
            answer = str(reason)
        assert answer not in ("", "nan"), name
