"""How a step gets its scene: from one source, or else carried over, and then with some changes."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from pacgui.classes import class_with_options
from pacgui.classes.options import ClassOptionValue
from pacgui.classes.solvers.base import TieRule
from pacgui.files import readable_json
from pacgui.files.examples import example_path
from pacgui.files.scene_file import SUFFIX, SavedScene, decode_scene
from pacgui.files.scene_record import PointRows, SceneRecord
from pacgui.geometry.points import UNIT_BOX, Box
from pacgui.geometry.regions import Hypothesis
from pacgui.learners import learner_with_options
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.worlds.presets import PRESETS

_Probability: TypeAlias = Annotated[float, msgspec.Meta(gt=0, lt=1)]


def _sample(rows: PointRows) -> Sample:
    return SceneRecord(points=rows).scene().sample


class Changes(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename={"class_name": "class"}
):
    points: PointRows | None = None
    add: PointRows | None = None
    class_name: str | None = None
    options: dict[str, ClassOptionValue] | None = None
    learner: str | None = None
    learner_options: dict[str, int | float | str] | None = None
    tie_rule: TieRule | None = None
    epsilon: _Probability | None = None
    delta: _Probability | None = None
    noise: Annotated[float, msgspec.Meta(ge=0, le=0.5)] | None = None
    m: Annotated[int, msgspec.Meta(ge=0)] | None = None
    seed: int | None = None
    hidden: bool | None = None
    guess: bool | Literal["fit"] | dict[str, Any] | None = None  # a table is a region, as scene files write it

    @property
    def draws(self) -> bool:
        return (self.m, self.seed, self.noise) != (None, None, None)

    def applied_to(self, scene: Scene) -> Scene:
        if self.class_name is not None or self.options is not None:
            name = scene.hypothesis_class.name if self.class_name is None else self.class_name
            kept = scene.hypothesis_class.options if self.class_name is None else {}
            scene = scene.with_class(class_with_options(name, {**kept, **(self.options or {})}))
        if self.learner is not None or self.learner_options is not None:
            name = scene.learner.name if self.learner is None else self.learner
            own = scene.learner.options if self.learner is None else {}
            scene = scene.with_learner(learner_with_options(name, {**own, **(self.learner_options or {})}))
        names = ("tie_rule", "epsilon", "delta", "hidden")
        scene = replace(scene, **{name: getattr(self, name) for name in names if getattr(self, name) is not None})
        scene = self._with_points(scene)
        return scene if self.guess is None else replace(scene, guess=self._guess(scene))

    def _with_points(self, scene: Scene) -> Scene:
        if self.points is not None:
            scene = scene.with_sample(_sample(self.points))
        if self.noise is not None:
            if scene.world is None:
                raise ValueError("noise needs a world, and this scene has none")
            scene = scene.with_world(msgspec.structs.replace(scene.world, noise=self.noise))
        if self.draws:
            scene = scene.drawn(len(scene.sample) if self.m is None else self.m, self.seed)
        return scene if self.add is None else scene.with_sample(scene.sample.added(_sample(self.add)))

    def _guess(self, scene: Scene) -> Hypothesis | None:
        H = scene.hypothesis_class
        if isinstance(self.guess, dict):
            record = readable_json.decode(msgspec.json.encode({"guess": self.guess}), SceneRecord)
            return msgspec.structs.replace(record, hypothesis_class=H).scene().guess
        if self.guess == "fit":
            return scene.fit().hypothesis
        frame = Box.around(scene.sample.points).grown(0.08) if scene.sample else UNIT_BOX
        return H.space(frame).start() if self.guess else None


class Recipe(Changes, frozen=True):
    example: str | None = None
    file: str | None = None
    saved: str | None = None  # the text of a scene file
    world: str | None = None

    def source(self, folder: Path, read: Callable[[Path], SavedScene]) -> SavedScene | None:
        """Return the scene before the changes, or None if it is carried over. `folder` is the lesson's."""
        sources = [name for name in ("example", "file", "saved", "points", "world") if getattr(self, name) is not None]
        if len(sources) > 1:
            raise ValueError(f"a scene has one source, not {' and '.join(sources)}")
        if not sources:
            if self.class_name is not None:
                class_with_options(self.class_name, self.options or {})
            return None
        return self._source(folder, read)

    def _source(self, folder: Path, read: Callable[[Path], SavedScene]) -> SavedScene:
        if self.example is not None:
            return read(example_path(self.example))
        if self.saved is not None:
            return decode_scene(self.saved.encode())
        if self.file is not None:
            path = Path(os.path.realpath(folder / self.file))  # resolve() has no OSError for a link that loops
            if path.suffix != SUFFIX or not path.is_relative_to(folder.resolve()):
                raise ValueError(f"{self.file!r:.100} is not a {SUFFIX} file within the lesson's folder")
            return read(path)
        if self.world is None:
            return SavedScene(Scene(_sample(self.points or [])))
        if self.world not in PRESETS:
            raise ValueError(f"there is no world {self.world!r:.40}; choose from {', '.join(PRESETS)}")
        if self.m is None or self.class_name is None:
            raise ValueError("a scene from a world needs a class and m")
        return SavedScene(Scene(world=PRESETS[self.world].world))
