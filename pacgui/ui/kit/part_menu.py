"""Choosing one part of a panel to show."""

from functools import partial

from PySide6.QtWidgets import QMenu

from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import add_action


def list_parts(menu: QMenu, parts: Parts) -> None:
    """Fill a menu with the pictures, which stand alone, and then notes and controls, which join whatever is shown."""
    menu.clear()
    pictures, lone = parts.pictures, parts.lone_picture
    is_overview = lone is None and parts.is_small
    if lone is None:
        add_action(menu, "Overview", partial(parts.choose, None), checkable=True).setChecked(is_overview)
    for name in pictures:
        choose = partial(parts.choose, None if name == lone else name)
        add_action(menu, parts[name].title, choose, checkable=True).setChecked(parts.shows(name) and not is_overview)
    menu.addSeparator()
    for part in parts:
        if part.name not in (*pictures, "headline") and (part.is_offered or parts.shows(part.name)):
            toggle = add_action(menu, part.title, partial(parts.toggle, part.name), checkable=True)
            toggle.setChecked(parts.shows(part.name))
