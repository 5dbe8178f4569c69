"""The view that a step asks for, through its `layout`, `panel` and `show`, and through what may change."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from msgspec.structs import replace

from pacgui.lessons.records import Layout
from pacgui.view import BESIDE_PANELS, Lock, OptionValue, View

SUBJECT = "canvas", "subject"  # written like an option, though the view has a field for it
_TEXT_OPTIONS = {("hypothesis-space", "color")}  # color=true is the true risk
_IMPLIED: dict[Lock, set[Lock]] = {
    "points": {"labels", "m", "seed"},
    "class": {"options", "tie_rule"},
    "learner": {"learner_options"},
}


class Setting(NamedTuple):
    """A part to show or a control to highlight, or with a value an option to set."""

    owner: str
    name: str
    value: OptionValue = None

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}" + ("" if self.value is None else f"={self.value}")


# For each thing that may change: the part that changes it, and the controls in that part to highlight.
_CONTROLS: dict[Lock, tuple[Setting, tuple[str, ...]]] = {
    "points": (Setting("canvas", "tools"), ()),
    "m": (Setting("world", "controls"), ("m", "draw")),
    "seed": (Setting("world", "controls"), ("fresh",)),
    "world": (Setting("world", "controls"), ("picker",)),
    "class": (Setting("bar", "class"), ("class",)),
    "options": (Setting("bar", "class"), ("class",)),
    "tie_rule": (Setting("bar", "tie-rule"), ("tie-rule",)),
    "learner": (Setting("bar", "learner"), ("learner",)),
    "learner_options": (Setting("bar", "learner-options"), ("learner-options",)),
}


def _value(text: str) -> OptionValue:
    if re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", text):
        return float(text)
    return {"true": True, "false": False}.get(text, text)


def parse_setting(panel: str | None, entry: str) -> Setting:
    name, is_option, text = (part.strip() for part in entry.partition("="))
    owner, _, rest = name.partition(".")
    if owner not in BESIDE_PANELS or not rest:
        if panel is None:
            raise ValueError(f"“{entry}” needs a panel")
        owner, rest = panel, name
    return Setting(owner, rest, (text if (owner, rest) in _TEXT_OPTIONS else _value(text)) if is_option else None)


def locks_apart_from(may_change: frozenset[Lock]) -> tuple[Lock, ...]:
    allowed = may_change.union(*(_IMPLIED.get(each, ()) for each in may_change))
    return tuple(lock for lock in get_args(Lock) if lock not in allowed)


def controls_for(may_change: Collection[Lock]) -> list[Setting]:
    """Return the controls that a student needs for these changes."""
    wanted = (controls for lock, controls in _CONTROLS.items() if lock in may_change)
    return [Setting(part.owner, key) for part, keys in wanted for key in keys]


def with_settings(view: View, settings: Iterable[Setting]) -> View:
    """Return the view with these options set. An owner of any of these parts shows those alone."""
    parts: dict[str, list[str]] = {}
    for owner, name, value in settings:
        if value is None:
            parts.setdefault(owner, []).append(name)
        elif (owner, name) == SUBJECT:
            view = replace(view, subject=value)
        else:
            view = view.with_options(owner, {**view.options.get(owner, {}), name: value})
    for owner, names in parts.items():
        view = view.with_parts(owner, list(dict.fromkeys(names)))
    return view


def window_view(view: View, panel: str | None, settings: Iterable[Setting]) -> View:
    """Return the usual window. A panel that is named has just the parts that are named, or else its large form."""
    view = with_settings(view, settings)
    return view if panel is None else replace(view, panel=panel, enlarged=panel not in view.parts, canvas_alone=False)


def bare_view(
    view: View, layout: Layout, panel: str | None, settings: Iterable[Setting], may_change: Collection[Lock]
) -> View:
    """Return a view of the named parts and of the controls for what may change. `view` gives the canvas's box."""
    view = View(view.canvas, view.equal_axes, view.selection, panel, canvas_alone=layout == "canvas")
    view = with_settings(replace(view, parts={"canvas": ("plot", "caption"), "world": (), "bar": ()}), settings)
    for owner, name, _ in (part for lock, (part, _) in _CONTROLS.items() if lock in may_change):
        view = view.with_parts(owner, list(dict.fromkeys((*view.parts[owner], name))))
    return view.with_parts("canvas", ()) if layout == "panel" else view
