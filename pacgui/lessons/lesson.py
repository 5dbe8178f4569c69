"""A lesson and its steps: what each begins with, shows and asks for."""

from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from pacgui.files.scene_file import SavedScene
from pacgui.lessons.facts import SceneFacts
from pacgui.lessons.prose import Prose, plain
from pacgui.lessons.recipes import Recipe
from pacgui.lessons.records import Layout
from pacgui.lessons.showing import Setting, bare_view, locks_apart_from, window_view, with_settings
from pacgui.lessons.tasks import Goal, Task, Verdict
from pacgui.locks import broken_lock
from pacgui.scene import Scene
from pacgui.view import ALL_ANSWERS, Lock, Secret, View
from pacgui.work import Stop

_FORBIDDEN = "This step does not allow that change. Undo it, or reset the step."


@dataclass(frozen=True, eq=False)
class Step:
    place: int  # in the file, from 1
    key: str  # names it in saved progress and hand-ins, which outlast edits to the lesson
    title: str
    text: Prose
    why: Prose
    do: Prose
    task: Task | None
    layout: Layout
    panel: str | None
    settings: tuple[Setting, ...]
    may_change: frozenset[Lock] | None  # None leaves the locks to the scene's own view
    highlights: tuple[Setting, ...]  # until the task is done
    recipe: Recipe
    source: SavedScene | None  # what the recipe changes; None if the scene is carried over
    needs_guess: bool = False  # the student gets a hypothesis of their own, unless the scene has one

    @property
    def own(self) -> SavedScene | None:
        """The step's own scene. It is made when it is needed, since a short lesson can draw millions of points."""
        return self.source and SavedScene(self._changed(self.source.scene), self.source.view)

    @property
    def proses(self) -> list[Prose]:
        """All its words, apart from its task's `done`."""
        return [self.text, self.why, self.do, *(self.task.proses if self.task else ())]

    @property
    def secrets(self) -> tuple[Secret, ...]:
        return self.task.hide if self.task else ()

    def start(self, before: SavedScene) -> SavedScene:
        """Return what the step begins with, given what was on screen before it."""
        return self.own or replace(before, scene=self._changed(before.scene))

    def view(self, start: SavedScene, is_done: bool = False) -> View:
        """Return the step's view. A scene that is carried over brings only the canvas's box and the selection."""
        view, settings, may_change = start.view or View(), self.settings, self.may_change
        if is_done and self.task and may_change is not None:
            settings, may_change = settings + self.task.then.settings, may_change | self.task.then.may_change
        if self.layout != "window":
            view = bare_view(view, self.layout, self.panel, settings, may_change or ())
        else:
            view = view if self.source else View(view.canvas, view.equal_axes, view.selection)
            view = window_view(view, self.panel, settings)
        hidden = view.hidden_answers + tuple(each for each in ALL_ANSWERS if each in self.secrets and not is_done)
        locked = view.locked if may_change is None else locks_apart_from(may_change)
        return msgspec.structs.replace(view, hidden_answers=tuple(dict.fromkeys(hidden)), locked=locked)

    def facts(self, start: SavedScene, now: SavedScene | None = None, stop: Stop | None = None) -> SceneFacts:
        """Return what is known of the scene `now`. A world that only the task hides is known."""

        def of(scene: Scene, view: View, earlier: SceneFacts | None) -> SceneFacts:
            scene = replace(scene, hidden=False) if "world" in self.secrets else scene
            step = view.options.get("canvas", {}).get("step")
            options = view.options.get(self.panel or "canvas", {})
            return SceneFacts(scene, stop, earlier, options, step if isinstance(step, int) else None)

        at_start = of(start.scene, self.view(start), None)
        return at_start if now is None else of(now.scene, now.view or View(), at_start)

    def judge(self, start: SavedScene, response: SavedScene | str, stop: Stop | None = None) -> Verdict:
        """Judge a scene for a goal, or text for a question. Text that is no answer at all raises ValueError."""
        assert self.task is not None
        question = self.task.question
        if not isinstance(question, Goal):
            return question.judge(str(response), self.facts(start, stop=stop))
        assert isinstance(response, SavedScene)
        if broken_lock(start.scene, response.scene, self.view(start).locked):
            return Verdict(False, plain(_FORBIDDEN))
        return question.judge(self.facts(start, response, stop))

    def solution(self, start: SavedScene, stop: Stop | None = None) -> SavedScene | str:
        """Return the response that "Show me" gives."""
        assert self.task is not None
        question = self.task.question
        if not isinstance(question, Goal):
            return question.solution(self.facts(start, stop=stop))
        scene = question.solution.applied_to(start.scene) if question.solution else start.scene
        return SavedScene(scene, with_settings(self.view(start), question.solution_settings))

    def finished(self, solved: SavedScene) -> SavedScene:
        """Return what is shown once the task is done. The options that the student has set stay."""
        assert self.task is not None
        scene, before = solved.scene, solved.view or View()
        scene = self.task.then.scene.applied_to(replace(scene, hidden=False) if "world" in self.secrets else scene)
        view = msgspec.structs.replace(self.view(solved, is_done=True), options=before.options, hidden_answers=())
        options = (setting for setting in self.task.then.settings if setting.value is not None)
        return SavedScene(scene, with_settings(view, options))

    def _changed(self, scene: Scene) -> Scene:
        scene = self.recipe.applied_to(scene)
        scene = replace(scene, hidden=True) if "world" in self.secrets else scene
        return Recipe(guess=True).applied_to(scene) if self.needs_guess and scene.guess is None else scene


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    path: Path
    is_homework: bool = False

    @property
    def tasks(self) -> list[Step]:
        return [step for step in self.steps if step.task]
