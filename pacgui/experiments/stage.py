"""A learner's run after some of its steps: what the canvas shows, and what a lesson speaks of."""

from dataclasses import dataclass

from pacgui.classes.base import Scored
from pacgui.geometry.points import Mask
from pacgui.geometry.regions import Region
from pacgui.learners.adaboost import Round
from pacgui.learners.base import Run, Step
from pacgui.learners.halving import HalvingRun
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.work import Stop


@dataclass(frozen=True, eq=False)
class Stage(Scored):
    """A run after some of its steps, or its result."""

    scene: Scene
    run: Run
    taken: int | None  # the number of steps, or None for the result
    step: Step | None  # the last that was taken
    hypothesis: Region
    wrong: Mask
    description: str  # of that step, or of the result

    @property
    def has_ended(self) -> bool:
        """Whether halving has met a label that no remaining hypothesis gives."""
        run = self.run
        return isinstance(run, HalvingRun) and len(run.was_wrong[: self.taken]) > run.realizable_points

    @property
    def is_online(self) -> bool:
        """Whether it is a game's stage. The result of a game that ended early is a hypothesis like any other."""
        return isinstance(self.run, HalvingRun) and not (self.has_ended and self.taken is None)

    @property
    def counted(self) -> Mask:
        """The mistakes that the canvas shows. In a game they are the wrong votes, at the points seen so far."""
        return self.run.was_wrong[: self.taken] if isinstance(self.run, HalvingRun) and self.is_online else self.wrong


def within_run(run: Run, taken: int | None) -> int | None:
    """An edit can leave a run with fewer steps than the view asks for. Its result is then shown."""
    return taken if taken is not None and run.learner.has_steps and taken <= len(run.steps) else None


def stage_of(scene: Scene, run: Run | None, taken: int | None, stop: Stop) -> Stage:
    run = scene.run(stop) if run is None else run
    count = len(run.steps) if (taken := within_run(run, taken)) is None else taken
    step = run.steps[count - 1] if count else None
    if isinstance(step, Round):
        _ = step.next_weights, step.margins  # they add up every round, so they are worked out here
    if taken is None:
        return Stage(scene, run, None, step, run.hypothesis, run.wrong, run.description)
    hypothesis = (step or scene.with_sample(Sample()).run(stop)).hypothesis
    description = step.description if step else f"Before the first {run.learner.step_name}."
    return Stage(scene, run, taken, step, hypothesis, run.sample.mistakes_of(hypothesis), description)
