"""The Edit, Sample and View menus."""

import sys
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pacgui.sample import Sample
from pacgui.ui.canvas.coordinates import CoordinatesDialog
from pacgui.ui.kit import preferences
from pacgui.ui.kit.theme import DARK, LIGHT, apply_theme, theme
from pacgui.ui.kit.widgets import add_action
from pacgui.ui.shell import answers, layout_menu
from pacgui.ui.state.document import Document
from pacgui.view import Lock

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_LOCKS: dict[str, tuple[Lock, ...]] = {
    "Lock the &points": ("points", "labels", "m", "seed"),
    "Lock the &class": ("class", "options", "tie_rule", "learner", "learner_options"),
    "Lock the &world": ("world",),
    "Lock ε &and δ": ("epsilon", "delta"),
}


def install(window: "MainWindow") -> None:
    _fill_edit(window)
    _fill_sample(window)
    _fill_view(window)


def assign_text_roles(window: "MainWindow") -> None:
    """On macOS, the fields of native dialogs get Copy, Paste and Select All only through menu items with these roles.

    Qt guesses a role from an item's whole text, which fails for "Copy points". It has no public names for them.
    """
    first = QAction.MenuRole.QuitRole.value
    roles = {"Ctrl+C": first + 2, "Ctrl+V": first + 3, "Ctrl+A": first + 4}
    for action in window.menus["Edit"].actions():
        if (role := roles.get(action.shortcut().toString())) is not None:
            action.setProperty("menuRole", role)


def _fill_edit(window: "MainWindow") -> None:
    menu, document = window.menus["Edit"], window.document
    undo, redo = document.histories.createUndoAction(menu, "&Undo"), document.histories.createRedoAction(menu, "&Redo")
    undo.setShortcut(QKeySequence.StandardKey.Undo)
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    menu.addActions([undo, redo])
    window.tools.add_commands(undo=undo, redo=redo)
    menu.addSeparator()

    def flip() -> None:
        window.canvas.flip(document.selection)

    def delete() -> None:
        remaining = document.scene.sample.removed(document.selection)
        document.edit("Delete points", document.scene.with_sample(remaining), selection=[])

    add_action(menu, "Select &all", lambda: document.select(np.arange(len(document.scene.sample))), "Ctrl+A")
    delete_keys = ["Backspace", "Ctrl+Backspace", "Delete"] if sys.platform == "darwin" else ["Delete", "Backspace"]
    need_selection = [
        add_action(menu, "Select &none", lambda: document.select([]), "Ctrl+Shift+A", "Escape"),
        add_action(menu, "&Flip labels", flip, "F"),
        add_action(menu, "&Delete points", delete, *delete_keys),
    ]

    def follow_selection() -> None:
        for action in need_selection:
            action.setEnabled(len(document.selection) > 0)

    document.selection_changed.connect(follow_selection)
    follow_selection()
    add_action(menu, "&Type coordinates…", lambda: CoordinatesDialog(window.canvas).open(), "T")
    menu.addSeparator()


def _fill_sample(window: "MainWindow") -> None:
    menu, canvas = window.menus["Sample"], window.canvas
    tools = menu.addMenu("&Tool")
    tools.addActions(window.tools.label_actions.actions())
    tools.addSeparator()
    tools.addActions(window.tools.tool_actions.actions())

    def follow_snap(snaps: bool) -> None:
        canvas.snaps = snaps

    snap = add_action(
        menu, "Snap to &grid", lambda: preferences.settings().setValue("snap", canvas.snaps), "G", checkable=True
    )
    snap.toggled.connect(follow_snap)
    snap.setChecked(bool(preferences.settings().value("snap", False, bool)))
    window.tools.add_commands(snap=snap)
    # On a Mac, ⌘⌫ deletes the selection in other programs.
    clear_keys = "Ctrl+Shift+Backspace" if sys.platform == "darwin" else "Ctrl+Backspace"
    add_action(menu, "&Clear points", lambda: window.document.edit_sample("Clear", Sample()), clear_keys)
    menu.addSeparator()


def _add_lock(menu: QMenu, document: Document, title: str, group: tuple[Lock, ...]) -> None:
    """A file may lock any part of a group. The item is then checked, and lifts that part too."""

    def toggle() -> None:
        others = tuple(lock for lock in document.view.locked if lock not in group)
        document.change_view(locked=others + group * action.isChecked())

    action = add_action(menu, title, toggle, checkable=True)
    document.view_changed.connect(lambda: action.setChecked(any(lock in group for lock in document.view.locked)))


def _fill_view(window: "MainWindow") -> None:
    menu, canvas = window.menus["View"], window.canvas
    camera = canvas.camera
    layout_menu.install(window)
    menu.addSeparator()
    window.tools.add_commands(fit=add_action(menu, "&Fit to view", canvas.fit_view, "Ctrl+0"))
    add_action(menu, "Zoom &in", partial(camera.zoom, 1.4), "Ctrl++", "Ctrl+=")
    add_action(menu, "Zoom &out", partial(camera.zoom, 1 / 1.4), "Ctrl+-")
    equal = add_action(menu, "E&qual axes", lambda: camera.show(camera.wanted, not camera.equal_axes), checkable=True)
    menu.aboutToShow.connect(lambda: equal.setChecked(camera.equal_axes))
    canvas.options.bind("letters", add_action(menu, "Le&tter the points", canvas.redraw, "L", checkable=True))

    document = window.document
    learner = menu.addMenu("L&earner")
    learner.addActions(list(window.canvas_card.steps.commands.values()))
    learner.addSeparator()
    best = add_action(learner, "Draw the best of the &class too", canvas.redraw, checkable=True)
    canvas.options.bind("best", best)
    learner.aboutToShow.connect(lambda: best.setEnabled(not document.learning.is_erm))
    answers.install(window, menu)
    locks = menu.addMenu("Loc&k")
    for title, group in _LOCKS.items():
        _add_lock(locks, document, title, group)
    menu.addSeparator()

    def choose_darkness() -> None:
        preferences.settings().setValue("dark", dark.isChecked())
        apply_theme((DARK if dark.isChecked() else LIGHT).scaled(theme().scale))

    dark = add_action(menu, "&Dark theme", choose_darkness, "Ctrl+D", checkable=True)
    dark.setChecked(theme().is_dark)
    # The function keys of a Mac are media keys. A key that is listed twice would be ambiguous, and do nothing.
    system_keys = [keys.toString() for keys in QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)]
    keys = [*system_keys, "F5", "F11"] if sys.platform == "darwin" else ["F5", "F11", *system_keys]
    present = add_action(
        menu, "&Presentation mode", lambda: window.present(present.isChecked()), *dict.fromkeys(keys), checkable=True
    )
    document.view_changed.connect(lambda: present.setChecked(window.presentation.is_on))
    add_action(menu, "Reset &layout", window.reset_layout)
