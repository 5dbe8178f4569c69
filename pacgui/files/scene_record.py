"""A scene as plain, validated data. Scene files and lessons both hold these."""

from itertools import chain
from typing import Annotated, Literal, TypeAlias

import msgspec
import numpy as np

from pacgui.classes import hypothesis_class
from pacgui.classes.base import HypothesisClass
from pacgui.classes.solvers.base import TieRule
from pacgui.geometry.points import UNIT_BOX
from pacgui.geometry.regions import HalfPlane, Hypothesis
from pacgui.learners import ERM
from pacgui.learners.base import Learner
from pacgui.sample import MAX_POINTS, Sample
from pacgui.scene import Origin, Scene
from pacgui.worlds.world import World

PointRow: TypeAlias = tuple[float, float, Literal[1, -1]]
PointRows: TypeAlias = Annotated[list[PointRow], msgspec.Meta(max_length=MAX_POINTS)]


def _rows(sample: Sample) -> list[PointRow]:
    if len(sample) > MAX_POINTS:
        raise ValueError(f"a scene file holds at most {MAX_POINTS:,} points, not {len(sample):,}")
    x, y = sample.points.T.tolist()
    return [row for row in zip(x, y, sample.labels.tolist(), strict=True)]  # noqa: C416 - list() would hold the GIL


def _sample(rows: list[PointRow]) -> Sample:
    table = np.fromiter(chain.from_iterable(rows), dtype=np.float64, count=3 * len(rows)).reshape(-1, 3)
    return Sample(table[:, :2], table[:, 2])


def _check_member(role: str, hypothesis: Hypothesis, H: HypothesisClass) -> None:
    if hypothesis not in H:
        raise ValueError(f"the {role} is not a member of the class {H.name}")
    try:
        with np.errstate(over="raise", invalid="raise"):
            if isinstance(hypothesis, HalfPlane):  # its handles lie on its boundary, however far that is
                float(hypothesis.c / (max(abs(hypothesis.a), abs(hypothesis.b)) or hypothesis.c or 1))
            hypothesis.outline(UNIT_BOX)
    except ArithmeticError:
        raise ValueError(f"the numbers of the {role} are too large to draw") from None


class SceneRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename={"hypothesis_class": "class"}):
    """The defaults are part of the file format, so they stay even if those of a new scene change."""

    hypothesis_class: HypothesisClass = hypothesis_class("circle")
    tie_rule: TieRule = "balanced"
    learner: Learner = ERM
    epsilon: float = 0.1
    delta: float = 0.05
    seed: int = 1
    origin: Origin = "edited"
    axis_names: tuple[str, str] = ("x", "y")
    guess: Hypothesis | None = None
    world: World | None = None
    hidden: bool = False
    test_is_split: bool = False
    draw_seed: int | None = None
    points: PointRows = []
    test: PointRows | None = None

    @classmethod
    def of(cls, scene: Scene) -> "SceneRecord":
        fields = {name: getattr(scene, name) for name in cls.__struct_fields__ if name not in ("points", "test")}
        fields["learner"] = scene.learner if scene.learner.is_built_in else ERM  # a file holds no code
        return cls(**fields, points=_rows(scene.sample), test=_rows(scene.test) if scene.test else None)

    def scene(self) -> Scene:
        """Return the scene, or raise ValueError if the fields do not fit together."""
        if self.guess is not None:
            _check_member("guess", self.guess, self.hypothesis_class)
        if self.world and self.world.target:
            _check_member("target", self.world.target.hypothesis, self.world.target.hypothesis_class)
        fields = msgspec.structs.asdict(self)
        fields["sample"] = _sample(fields.pop("points"))
        fields["test"] = _sample(self.test) if self.test else None
        return Scene(**fields)
