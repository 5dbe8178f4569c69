"""What is shown of a scene. Widgets edit this value, a scene file saves it, and a figure renders it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec.structs import replace

from pacgui.geometry.points import MAX_COORDINATE, Box

# What a room can be asked to guess: the fit with its mistakes and risks; the VC dimension, and whatever gives it away;
# whether something is shattered, realizable or learnable; and other counts and results.
Answer: TypeAlias = Literal["fit", "dimension", "verdicts", "counts"]
ALL_ANSWERS: tuple[Answer, ...] = get_args(Answer)
Secret: TypeAlias = Literal[Answer, "world"]  # what a lesson can hide until its question is answered
Lock: TypeAlias = Literal[
    "points",
    "labels",
    "m",
    "seed",
    "class",
    "options",
    "tie_rule",
    "epsilon",
    "delta",
    "world",
    "learner",
    "learner_options",
]
Medium: TypeAlias = Literal["screen", "projector", "page"]
BESIDE_PANELS = ("canvas", "world", "bar")  # what has parts or options besides the panels; the bar is the top row

_Name: TypeAlias = Annotated[str, msgspec.Meta(max_length=100)]
_Few = msgspec.Meta(max_length=100)
_MOST_REVEALED = 1000
_Revealed: TypeAlias = Annotated[tuple[_Name, ...], msgspec.Meta(max_length=_MOST_REVEALED)]
OptionValue: TypeAlias = bool | int | float | _Name | None


class View(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`parts` and `options` are keyed by their owner: a panel's name, or one of BESIDE_PANELS."""

    canvas: Box | None = None  # without it, the canvas fits the scene
    equal_axes: bool = True
    selection: tuple[int, ...] = ()  # rows of the sample
    panel: _Name | None = None  # the one beside the canvas; None for all of Explore's
    enlarged: bool = False  # that panel is in its large form
    canvas_alone: bool = False
    parts: Annotated[dict[_Name, tuple[_Name, ...]], _Few] = {}  # an owner that is listed shows these parts only
    options: Annotated[dict[_Name, Annotated[dict[_Name, OptionValue], _Few]], _Few] = {}  # those not at their default
    hidden_answers: tuple[Answer, ...] = ()
    # Exceptions to that, revealed one at a time: kinds of answer, and single answers that a panel names.
    revealed: _Revealed = ()  # until the points or the class change
    revealed_of_class: _Revealed = ()  # until the class changes
    subject: Literal["auto", "fit", "guess"] = "auto"  # auto is what a panel offers, or else the guess, or else the fit
    locked: tuple[Lock, ...] = ()

    def __post_init__(self) -> None:
        box = self.canvas
        if box and not (min(box.width, box.height) >= 1e-300 and max(map(abs, box)) <= 1e3 * MAX_COORDINATE):
            raise ValueError("the canvas needs left < right and bottom < top, within the range of coordinates")

    @property
    def has_tabs(self) -> bool:
        """Whether the tabs and buttons that lead to other panels and parts are shown."""
        return "tabs" in self.parts.get("bar", ("tabs",))

    @property
    def has_canvas(self) -> bool:
        return self.canvas_alone or bool(self.parts.get("canvas", True))

    def hides(self, *answers: Answer) -> bool:
        """Whether any of these answers is hidden."""
        return any(answer in self.hidden_answers and not self.reveals(answer) for answer in answers)

    def reveals(self, name: str) -> bool:
        return name in self.revealed or name in self.revealed_of_class

    def revealing(self, *names: str, of_class: bool = False) -> "View":
        field = "revealed_of_class" if of_class else "revealed"
        return replace(self, **{field: (*getattr(self, field), *names)[-_MOST_REVEALED:]})

    def with_hidden(self, answer: Answer, is_hidden: bool) -> "View":
        """Return the view that shows this kind of answer, or hides it and takes back every exception."""
        others = tuple(each for each in self.hidden_answers if each != answer)
        if not is_hidden:
            return replace(self, hidden_answers=others)
        shown = tuple(kind for kind in others if self.reveals(kind))
        return replace(
            self,
            hidden_answers=(*others, answer),
            revealed=tuple(name for name in self.revealed if name in shown),
            revealed_of_class=tuple(name for name in self.revealed_of_class if name in shown),
        )

    def with_parts(self, owner: str, names: Collection[str] | None) -> "View":
        """Return the view in which `owner` shows just these parts, or with None those of its form."""
        others = {key: value for key, value in self.parts.items() if key != owner}
        return replace(self, parts=others if names is None else {**others, owner: tuple(names)})

    def with_canvas(self, is_shown: bool) -> "View":
        """Return the view with or without the canvas beside the panel."""
        if is_shown == bool(self.parts.get("canvas", True)):
            return self
        return self.with_parts("canvas", None if is_shown else ())

    def with_options(self, owner: str, options: Mapping[str, OptionValue]) -> "View":
        """Return the view in which `owner` has these options, and its defaults for the rest."""
        others = {key: value for key, value in self.options.items() if key != owner}
        return replace(self, options={**others, owner: dict(options)} if options else others)
