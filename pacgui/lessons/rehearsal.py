"""Trying a lesson before a student does: every scene, number, answer and solution."""

from collections.abc import Callable, Iterable

from pacgui.files.scene_file import SavedScene
from pacgui.learners import ERM
from pacgui.lessons.facts import BoundIsOff, SceneFacts, Unsupported
from pacgui.lessons.faults import Faults
from pacgui.lessons.lesson import Lesson, Step
from pacgui.lessons.prose import Prose, filled, texts_of, values_of
from pacgui.lessons.quantities import quantity
from pacgui.lessons.tasks import Goal, NumberQuestion, value_of
from pacgui.locks import broken_lock
from pacgui.work import Stop


def formulas_of(step: Step) -> list[str]:
    return texts_of("formula", *step.proses, step.task.done if step.task else ())


def check_formulas(lesson: Lesson, can_typeset: Callable[[str], bool], faults: Faults) -> None:
    for step in lesson.steps:
        faults.turn_to(step.place, step.title)
        for latex in formulas_of(step):
            if not can_typeset(latex):
                faults.add(f"the formula ${latex}$ cannot be typeset; a part of it is missing or doubled")


def rehearse(lesson: Lesson, faults: Faults, stop: Stop | None = None) -> None:
    """Note each step that cannot begin, quotes a number that its scene lacks, or has a solution that fails.

    Steps that carry over the scene from before the lesson, or from a faulty step, cannot be tried beforehand.
    """
    shown: SavedScene | None = None
    stop, place = stop or Stop(), 0
    for step in lesson.steps:
        stop.check()
        before, shown, place = shown if step.place == place + 1 else None, None, step.place
        faults.turn_to(step.place, step.title)
        with faults.noted():
            if start := step.own or (before and step.start(before)):
                _quote_all(step.proses, step.facts(start, stop=stop), faults)
                shown = _try_task(step, start, faults, stop) if step.task else start


def _try_task(step: Step, start: SavedScene, faults: Faults, stop: Stop) -> SavedScene:
    """Return what the step leaves on screen."""
    assert step.task is not None
    solved, question = SavedScene(start.scene, step.view(start)), step.task.question
    scene = start.scene
    is_fixed = not (step.may_change or scene.guess or step.layout == "window" or scene.learner != ERM)
    if isinstance(question, Goal) and is_fixed and not (question.reads_options or question.solution_settings):
        raise ValueError("its goal cannot be reached, since everything is locked; say what may_change")
    if step.task.can_be_shown:
        try:
            response = step.solution(start, stop)
            verdict = step.judge(start, response, stop)
            for number, _ in question.wrong if isinstance(question, NumberQuestion) else ():
                value_of(number, step.facts(start, stop=stop))
        except Unsupported as reason:
            raise ValueError(f"its answer cannot be worked out. {str(reason).rstrip('.')}") from None
        solved = response if isinstance(response, SavedScene) else solved
        if lock := broken_lock(scene, solved.scene, step.view(start).locked):
            faults.add(f"its solution needs {lock} in may_change")
        elif not verdict.is_right:
            values = values_of(texts_of("quantity", verdict.reply), step.facts(start, solved, stop))
            reply = "".join(run.text for run in filled(verdict.reply, values))
            faults.add(f"its solution does not meet the task. {reply.strip().rstrip('.')}")
    finished = step.finished(solved)
    is_known = step.task.can_be_shown or not isinstance(question, Goal)
    if is_known or all(name.startswith("start:") for name in texts_of("quantity", step.task.done)):
        _quote_all([step.task.done], step.facts(start, finished, stop), faults)
    return finished


def _quote_all(proses: Iterable[Prose], facts: SceneFacts, faults: Faults) -> None:
    for name in texts_of("quantity", *proses):
        try:
            quantity(name).value(facts)
        except BoundIsOff:
            pass
        except Unsupported as reason:
            faults.add(f"its scene has no {{{name.removeprefix('start:')}}}. {str(reason).strip().rstrip('.')}")
