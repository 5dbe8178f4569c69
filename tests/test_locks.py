from dataclasses import replace
from typing import get_args

import pytest

import pacgui
from pacgui.locks import broken_lock
from pacgui.view import Lock

START = pacgui.example("three-intervals").drawn(10, 1)
START = replace(START, learner=pacgui.learner("perceptron"))
MOVED = START.with_sample(pacgui.Sample(START.sample.points + 0.5, START.sample.labels))
CHANGES = {
    "points": MOVED,
    "labels": START.with_sample(START.sample.flipped([0])),
    "m": START.drawn(11),
    "seed": START.fresh(),
    "class": START.with_class(pacgui.hypothesis_class("circle")),
    "options": START.with_class(pacgui.hypothesis_class("intervals", k=9)),
    "tie_rule": replace(START, tie_rule="tightest"),
    "learner": START.with_learner(pacgui.learner("erm")),
    "learner_options": replace(START, learner=pacgui.learner("perceptron", updates=5)),
    "epsilon": replace(START, epsilon=0.33),
    "delta": replace(START, delta=0.33),
    "world": START.with_world(None),
}


@pytest.mark.parametrize("lock", get_args(Lock))
def test_each_lock_forbids_its_own_change_and_no_other(lock):
    assert broken_lock(START, CHANGES[lock], [lock]) == lock
    assert broken_lock(START, CHANGES[lock], [other for other in get_args(Lock) if other != lock]) is None


def test_a_new_draw_breaks_the_lock_on_points_once_m_and_the_seed_are_locked_too():
    assert broken_lock(START, START.fresh(), ["points", "m", "seed"]) == "points"
