"""How a step gets its scene: from one source, or else carried over, and then with some changes."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec

from pacgui.classes import class_with_options
from pacgui.classes.options import ClassOptionValue
from pacgui.classes.solvers.base import TieRule
from pacgui.files.examples import example_path
from pacgui.files.scene_file import SUFFIX, SavedScene
from pacgui.files.scene_record import PointRows, SceneRecord
from pacgui.geometry.points import UNIT_BOX, Box
from pacgui.scene import Scene
from pacgui.worlds.presets import PRESETS

_Probability: TypeAlias = Annotated[float, msgspec.Meta(gt=0, lt=1)]


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename={"class_name": "class"}):
    example: str | None = None
    file: str | None = None
    points: PointRows | None = None
    world: str | None = None

    class_name: str | None = None
    options: dict[str, ClassOptionValue] | None = None
    tie_rule: TieRule | None = None
    epsilon: _Probability | None = None
    delta: _Probability | None = None
    m: Annotated[int, msgspec.Meta(ge=0)] | None = None
    seed: int | None = None
    hidden: bool | None = None
    guess: bool | None = None

    def source(self, folder: Path, read: Callable[[Path], SavedScene]) -> SavedScene | None:
        """Return the scene before the changes, or None if it is carried over. `folder` is the lesson's."""
        sources = [name for name in ("example", "file", "points", "world") if getattr(self, name) is not None]
        if len(sources) > 1:
            raise ValueError(f"a scene has one source, not {' and '.join(sources)}")
        if not sources:
            if self.class_name is not None:
                class_with_options(self.class_name, self.options or {})
            return None
        return self._source(folder, read)

    def applied_to(self, scene: Scene) -> Scene:
        if self.class_name is not None or self.options is not None:
            name = scene.hypothesis_class.name if self.class_name is None else self.class_name
            kept = scene.hypothesis_class.options if self.class_name is None else {}
            scene = scene.with_class(class_with_options(name, {**kept, **(self.options or {})}))
        names = ("tie_rule", "epsilon", "delta", "hidden")
        scene = replace(scene, **{name: getattr(self, name) for name in names if getattr(self, name) is not None})
        if self.m is not None or self.seed is not None:
            scene = scene.drawn(len(scene.sample) if self.m is None else self.m, self.seed)
        if self.guess is not None:
            frame = Box.around(scene.sample.points).grown(0.08) if scene.sample else UNIT_BOX
            scene = replace(scene, guess=scene.hypothesis_class.space(frame).start() if self.guess else None)
        return scene

    def _source(self, folder: Path, read: Callable[[Path], SavedScene]) -> SavedScene:
        if self.example is not None:
            return read(example_path(self.example))
        if self.file is not None:
            path = Path(os.path.realpath(folder / self.file))  # resolve() has no OSError for a link that loops
            if path.suffix != SUFFIX or not path.is_relative_to(folder.resolve()):
                raise ValueError(f"{self.file!r:.100} is not a {SUFFIX} file within the lesson's folder")
            return read(path)
        if self.world is None:
            return SavedScene(SceneRecord(points=self.points or []).scene())
        if self.world not in PRESETS:
            raise ValueError(f"there is no world {self.world!r:.40}; choose from {', '.join(PRESETS)}")
        if self.m is None or self.class_name is None:
            raise ValueError("a scene from a world needs a class and m")
        return SavedScene(Scene(world=PRESETS[self.world].world))
