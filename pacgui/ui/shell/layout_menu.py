"""The View menu's choice of what stands beside the canvas: a workspace, a panel, one part, or nothing."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from pacgui.ui.kit.part_menu import list_parts
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import add_action
from pacgui.ui.panels.workspaces import GROUPS, WORKSPACES, panel_groups, panel_names, panel_types
from pacgui.ui.state.document import Document

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


def install(window: "MainWindow") -> None:
    menu, document = window.menus["View"], window.document
    workspaces = [
        add_action(menu, name.title(), partial(window.workspaces.switch_to, name), f"Ctrl+{position}")
        for position, name in enumerate(WORKSPACES, start=1)
    ]
    menu.addSeparator()
    alone = add_action(menu, "&Canvas alone", partial(_toggle_canvas_alone, document), "C", checkable=True)
    panel_alone = add_action(menu, "Pan&el alone", partial(_toggle_panel_alone, document), "Shift+C", checkable=True)

    panels = window.presentation.panel_menu
    panels.setTitle("Pa&nel")
    panels.aboutToShow.connect(partial(_list_panels, window, panels))
    menu.addMenu(panels)
    parts = menu.addMenu("P&art")
    parts.aboutToShow.connect(lambda: list_parts(parts, _parts(window)))
    steps = menu.addMenu("&Go to")
    add_action(steps, "Next panel", partial(_step_panel, window, 1), ".")
    add_action(steps, "Previous panel", partial(_step_panel, window, -1), ",")
    add_action(steps, "Next part", partial(_step_part, window, 1), "]")
    add_action(steps, "Previous part", partial(_step_part, window, -1), "[")

    def follow_view() -> None:
        """A stray key must not take a lesson's picture away. The Panel menu remains as a way out."""
        alone.setChecked(document.view.canvas_alone)
        panel_alone.setChecked(not document.view.has_canvas)
        for action in (*workspaces, alone, panel_alone, *steps.actions()):
            action.setEnabled(document.view.has_tabs)

    document.view_changed.connect(follow_view)


def _toggle_canvas_alone(document: Document) -> None:
    view = document.view
    document.set_view(replace(view.with_canvas(True), canvas_alone=not view.canvas_alone))


def _toggle_panel_alone(document: Document) -> None:
    view = document.view
    document.set_view(replace(view.with_canvas(not view.has_canvas), canvas_alone=False))


def _list_panels(window: "MainWindow", menu: QMenu) -> None:
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    menu.clear()
    shown = None if window.document.view.canvas_alone else window.workspaces.shown_panel
    for workspace in WORKSPACES:
        for title, panels in panel_groups(workspace).items():
            group = menu.addMenu(title) if workspace in GROUPS else menu  # one list would be taller than a projector
            for panel in panels:
                reveal = partial(window.workspaces.reveal, panel.name, enlarged=False)
                add_action(group, panel.title, reveal, checkable=True).setChecked(panel.name == shown)
        menu.addSeparator()
    add_action(menu, "None: the canvas alone", lambda: window.document.change_view(canvas_alone=True))
    toggle = add_action(menu, "Hide the canvas", partial(_toggle_panel_alone, window.document), checkable=True)
    toggle.setChecked(not window.document.view.has_canvas)


def _parts(window: "MainWindow") -> Parts:
    """Return the parts of the panel beside the canvas, or of the first of several."""
    name = window.workspaces.shown_panel or panel_types("explore")[0].name
    return next(panel.parts for panel in window.workspaces.panels if panel.name == name)


def _step_panel(window: "MainWindow", step: int) -> None:
    names, shown = panel_names(), window.workspaces.shown_panel
    position = min(step, 0) if shown is None else names.index(shown) + step
    window.workspaces.reveal(names[position % len(names)], enlarged=False)


def _step_part(window: "MainWindow", step: int) -> None:
    """Notes are passed over, since they would leave the panel nearly empty. The menu still has them."""
    parts = _parts(window)
    names, twin = parts.pictures, parts.lone_picture  # the small form shows the same as its twin, and takes its turn
    choices: list[str | None] = [*names] if twin else [None, *names]
    following = choices[(choices.index(parts.chosen or twin) + step) % len(choices)]
    parts.choose(None if following == twin else following)
