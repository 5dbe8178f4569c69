"""A task is met only by the changes that it allows, and only by proven values."""

from dataclasses import replace
from itertools import product

import pytest

from pacgui import Sample, example, hypothesis_class
from pacgui.lessons.quantities import QUANTITIES, SceneFacts, Unsupported, quantity, written
from pacgui.lessons.tasks import Task, parse_condition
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


def check(condition, scene, *may_change):
    return Task([parse_condition(condition)], frozenset(may_change)).check(START, SceneFacts(scene))


@pytest.mark.parametrize("allowed", CHANGED)
def test_only_what_is_allowed_may_change(allowed):
    accepted = {change for change, scene in CHANGED.items() if check("m > 0", scene, allowed).is_met}
    assert accepted == {allowed, *COVERED.get(allowed, ())}


@pytest.mark.parametrize(("relation", "met"), [("<", [9]), ("<=", [8, 9]), ("=", [8]), (">=", [7, 8]), (">", [7])])
def test_the_relations(relation, met):
    assert [goal for goal in (7, 8, 9) if check(f"m {relation} {goal}", START).is_met] == met


def test_a_hidden_world_is_not_given_away():
    assert check("true-risk = 0", START).is_met
    assert check("true-risk = 0", replace(START, hidden=True)) == (False, "The world is hidden: reveal it to find out.")


def test_a_near_miss_is_written_with_enough_digits():
    verdict = check("epsilon <= 0.1", replace(START, epsilon=0.10002), "epsilon")
    assert verdict == (False, "ε is 0.10002; the goal is at most 0.1.")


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
