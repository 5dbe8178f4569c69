"""The whole course, taken in the real window."""

from itertools import groupby

import pytest

from pacgui.lessons.course import FOLDER, course
from pacgui.lessons.faults import Faults
from pacgui.lessons.lesson import Step
from pacgui.ui.canvas.steps import StepControls
from pacgui.ui.lessons.checks import without_unknown_names
from tests.ui.lessons.helpers import begin, flaws, names_on_screen, show_me

PARTS = {part: list(lessons) for part, lessons in groupby(course(), key=lambda lesson: lesson.part)}


@pytest.fixture
def short_experiments(monkeypatch):
    def shortened(step, start, is_done=False, view_of=Step.view):
        view = view_of(step, start, is_done)
        if step.panel in ("trials", "learning-curves", "fixed-or-selected"):
            return view.with_options(step.panel, {**view.options.get(step.panel, {}), "count": 20})
        return view

    monkeypatch.setattr(Step, "view", shortened)
    monkeypatch.setattr("pacgui.ui.panels.learners.neighbors._LARGEST", 20)
    monkeypatch.setattr("pacgui.ui.canvas.tracer._MESHES", (24,))  # no check here reads an outline


@pytest.mark.parametrize("part", PARTS)
def test_every_step_fits_the_window_before_and_after_its_solution(window, short_experiments, part):
    guide, faults = None, Faults()
    for listed in PARTS[part]:
        begin(window, listed.path)
        guide = window.lessons.guide
        for step in guide.visit.lesson.steps:
            if step.place > 1:
                guide.go_on()
                window.settle()
            assert guide.visit.step is step
            assert flaws(window) == [], f"{listed.title}: {step.title}"
            if step.task:
                show_me(window)
                assert guide.exercise.attempt.outcome == "shown", f"{listed.title}: {step.title}"
                assert flaws(window) == [], f"{listed.title}: {step.title}, solved"
        without_unknown_names(window, guide.visit.lesson, faults)
        assert faults.lines == [], listed.title


def test_the_learner_cannot_be_stepped_ahead_of_a_prediction(window):
    begin(window, FOLDER / "perceptron.toml")
    window.lessons.guide.jump_to(1)
    window.settle()
    forward = window.findChild(StepControls).commands["next"]
    assert not forward.isEnabled()
    show_me(window)
    assert forward.isEnabled()


def test_a_step_that_is_opened_first_heads_its_panel_by_what_it_shows(window, short_experiments):
    begin(window, FOLDER / "mcdiarmid.toml", 2)
    assert {"McDiarmid’s inequality", "Symmetrization"} & names_on_screen(window) == {"McDiarmid’s inequality"}
