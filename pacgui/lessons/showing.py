"""The view that a step asks for, through its `panel` and its `show`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pacgui.lessons.format_1 import migrated
from pacgui.view import BESIDE_PANELS, OptionValue, View

SUBJECT = "canvas", "subject"  # written like an option, though the view has a field for it
_TEXT_OPTIONS = {("hypothesis-space", "color")}  # color=true is the true risk


class Setting(NamedTuple):
    """A part to show, or with a value an option to set."""

    owner: str
    name: str
    value: OptionValue = None


def _value(text: str) -> OptionValue:
    if re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    if re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", text):
        return float(text)
    return {"true": True, "false": False}.get(text, text)


def _setting(panel: str | None, entry: str) -> Setting:
    name, is_option, text = (part.strip() for part in entry.partition("="))
    owner, _, rest = name.partition(".")
    if owner not in BESIDE_PANELS or not rest:
        if panel is None:
            raise ValueError("show needs a panel")
        owner, rest = panel, name
    return Setting(owner, rest, (text if (owner, rest) in _TEXT_OPTIONS else _value(text)) if is_option else None)


def settings_of(panel: str | None, entry: str, d: float) -> list[Setting]:
    """Return what an entry of `show` means, for a class of VC dimension d."""
    return [_setting(panel, name) for name in migrated(panel, entry, d)]


def arranged(view: View, panel: str | None, settings: Iterable[Setting]) -> View:
    """Put the panel beside the canvas: with just the parts that are named, or else in its large form."""
    parts: dict[str, list[str]] = {}
    for owner, name, value in settings:
        if value is None:
            parts.setdefault(owner, []).append(name)
        elif (owner, name) == SUBJECT:
            view = replace(view, subject=value)
        else:
            view = view.with_options(owner, {**view.options.get(owner, {}), name: value})
    for owner, names in parts.items():
        view = view.with_parts(owner, names)
    return view if panel is None else replace(view, panel=panel, enlarged=panel not in view.parts, canvas_alone=False)
