"""What the experiments share: each needs a world in sight, and offers to set one up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QPushButton

from pacgui.experiments.targets import without_target
from pacgui.learners.base import LearnerError
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.widgets import button
from pacgui.ui.panels.bounds.dials import Dial
from pacgui.ui.panels.topic import Reports, Result, Topic
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import counted
from pacgui.work import Stop
from pacgui.worlds.presets import PRESETS

FIRST_SIZE = 50
_NO_WORLD = "This experiment needs a world: a known distribution, so that true risk can be measured."


def prepare(stop: Stop) -> None:
    wait_out_drag(stop)
    import_module("scipy.special")  # the window draws binomial intervals, and must not wait for the import


def learning_problem(scene: Scene) -> object:
    """Return all that trials of ERM depend on. The points on the canvas are no part of it."""
    return scene.visible_world, scene.hypothesis_class, scene.tie_rule


def trial_problem(scene: Scene, new_targets: bool) -> object:
    """Return all that trials of the scene's learner depend on. With new targets, the world's own is no part of it."""
    world = without_target(scene.world) if new_targets and scene.world else scene.world
    return world, scene.hypothesis_class, scene.tie_rule, scene.learner, new_targets


class Experiment(Topic[Result]):
    """Subclasses implement `investigate` in place of `refresh`. Their controls show only while there is a world."""

    purpose = ""  # what a world would let this topic show
    reads_sample = False

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.prepare = button("Set up a world", "Undo takes this back", self._prepare_scene)
        self.add_next_steps(self.prepare)

    @cached_property
    def epsilon(self) -> Dial:
        return Dial(self.document, "epsilon")

    def investigate(self, scene: Scene) -> None:
        raise NotImplementedError

    def sketch_answer(self, shapes: Sequence[Shape]) -> None:
        """Sketch shapes that would give the result away."""
        self.canvas.sketch(self, [] if self.hides_answers else shapes)

    def refresh(self) -> None:
        scene, advice = self.document.scene, self.purpose
        if scene.hidden:
            problem, step = "The world is hidden, and this experiment would give it away.", "Reveal the world"
        elif scene.world is None:
            problem, step = _NO_WORLD, "Set up a world"
            if scene.sample:
                advice += f"\n\n{self.what_a_world_replaces(scene)} Undo brings yours back."
        elif self.reads_sample and not len(scene.sample):
            problem, step = "This experiment needs a sample.", f"Draw {FIRST_SIZE} points"
        else:
            self.prepare.hide()
            self.control_area.show()
            self.investigate(scene)
            return
        self.explain(problem, advice)
        self.prepare.setText(step)
        self.prepare.setAccessibleName(step)
        self.prepare.show()
        self.control_area.hide()

    def with_a_world(self, scene: Scene) -> Scene:
        """Return the scene with a world that suits its class, and a sample from it."""
        H = scene.hypothesis_class
        preset = PRESETS["threshold"] if H.on_line else PRESETS.get(H.name, PRESETS["rectangle"])
        return scene.with_world(preset.world).drawn(FIRST_SIZE)

    def what_a_world_replaces(self, scene: Scene) -> str:
        return f"Setting one up replaces your {counted(len(scene.sample), 'point')} with {FIRST_SIZE} drawn from it."

    def fresh_button(self) -> QPushButton:
        return button(
            "Fresh", "Draw a fresh sample of the same size, with the next seed", lambda: self.draw(Scene.fresh)
        )

    def draw(self, change: Callable[[Scene], Scene]) -> None:
        """Make an edit that needs a world. The controls trail the scene by a moment, so it may have none by now."""
        if self.document.scene.visible_world is not None:
            self.document.edit("Draw sample", change(self.document.scene))

    def _run(self, compute: Callable[[Stop], Reports[Result]], key: object, stop: Stop) -> Iterator[Any]:
        try:
            yield from super()._run(compute, key, stop)
        except LearnerError as error:
            yield error

    def _receive(self, report: Any) -> None:
        if isinstance(report, LearnerError):
            self._show_nothing("The learner could not run on one of the samples.", f"The reason: {report}")
        else:
            super()._receive(report)

    def _prepare_scene(self) -> None:
        scene = self.document.scene
        if scene.hidden:
            self.document.edit("Reveal world", replace(scene, hidden=False))
        else:
            self.set_up(self.prepare.text(), scene.drawn(FIRST_SIZE) if scene.world else self.with_a_world(scene))
