"""What a learner's theorem gives the panel to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bar
from pacgui.ui.kit.charts import Mark
from pacgui.ui.kit.plot import Key
from pacgui.ui.panels.topic import Reports
from pacgui.work import Stop

Found = TypeVar("Found")


@dataclass(frozen=True)
class Picture:
    marks: Sequence[Mark]
    x: tuple[float, float]
    y: tuple[float, float]
    labels: tuple[str, str]
    legend: Sequence[Key]


@dataclass(frozen=True)
class Page:
    headline: str
    picture: Picture | Sequence[Bar]
    shapes: Sequence[Shape] = ()  # for the canvas


class Theorem(Generic[Found]):
    question: ClassVar[str]  # stands in for the headline while answers are hidden
    statement: ClassVar[str]  # in words, with its conditions
    latex: ClassVar[str]
    log: ClassVar[str] = ""  # the logarithmic axes of its picture
    has_margins: ClassVar[bool] = False  # the panel's part of that name belongs to it
    needs_world: ClassVar[bool] = False  # it speaks of all samples from a world, and not of the one on the canvas

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[Found]:
        """Work out what the page needs, off the GUI thread. Unless it `needs_world`, there is a run."""
        raise NotImplementedError

    def page(self, found: Found, taken: int | None) -> Page:
        """Return the page after this many steps, or with None at the end."""
        raise NotImplementedError

    def table(self, found: Found) -> list[Sequence[object]]:
        raise NotImplementedError
