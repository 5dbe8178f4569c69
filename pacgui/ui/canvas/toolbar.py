"""The row of tools above the canvas."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QToolBar

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.gestures import Tool
from pacgui.ui.kit.icons import icon
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.kit.widgets import tab_through

_TOOLS = (
    (Tool.POINT, "Add and drag", "A", "Click to add a point; drag a point to move it"),
    (Tool.SELECT, "Select", "S", "Drag a box around points; drag the selection to move it"),
    (Tool.BRUSH, "Brush", "B", "Drag to spray points"),
    (Tool.ERASE, "Eraser", "E", "Drag to remove points"),
    (Tool.PAN, "Pan", "H", "Drag to move the view; the wheel zooms"),
)
_FOR_A_TALK = ("plus", "minus", "point", "erase", "undo", "fit")


class CanvasTools(QToolBar):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__("Tools")
        self._canvas = canvas
        self._icons: dict[QAction, str] = {}
        self._order: list[QAction] = []  # with the separators
        self.label_actions, self.tool_actions = QActionGroup(self), QActionGroup(self)
        for label, name, text, key in ((1, "plus", "Positive points", "P"), (-1, "minus", "Negative points", "N")):
            tooltip = f"Left click adds {text.lower()}; right click adds the other label"
            action = self._add_choice(self.label_actions, name, text, key, tooltip)
            action.triggered.connect(partial(self._choose_label, label))
        self._add_separator()
        for tool, text, key, tooltip in _TOOLS:
            action = self._add_choice(self.tool_actions, tool.value, text, key, tooltip)
            action.triggered.connect(partial(self._choose_tool, tool))
        for group in (self.label_actions, self.tool_actions):
            group.actions()[0].setChecked(True)
        styling().changed.connect(self._restyle)
        canvas.document.view_changed.connect(self._follow_medium)
        canvas.hint_changed.connect(self._follow_medium)
        self._follow_medium()
        self._restyle()

    def add_commands(self, **actions: QAction) -> None:
        """Add a group of menu commands, by the names of their icons."""
        self._add_separator()
        for name, action in actions.items():
            self._add(action, name)
        self._follow_medium()

    def _add(self, action: QAction, icon_name: str) -> None:
        self._icons[action] = icon_name
        action.setIcon(icon(icon_name))
        action.setIconVisibleInMenu(False)
        self._order.append(action)

    def _show(self, action: QAction) -> None:
        self.addAction(action)
        if not action.isSeparator():
            control = self.widgetForAction(action)
            control.setAccessibleName(action.iconText())
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _add_choice(self, group: QActionGroup, icon_name: str, text: str, key: str, tooltip: str) -> QAction:
        action = QAction(text, group, checkable=True, shortcut=QKeySequence(key), toolTip=f"{tooltip} ({key})")
        action.setObjectName(f"{icon_name}Tool")
        self._add(action, icon_name)
        return action

    def _choose_label(self, label: int) -> None:
        self._canvas.choose(self._canvas.tool, label)
        if self._canvas.tool not in (Tool.POINT, Tool.BRUSH):
            self.tool_actions.actions()[0].trigger()

    def _choose_tool(self, tool: Tool) -> None:
        self._canvas.choose(tool, self._canvas.label)
        self._follow_medium()

    def _follow_medium(self) -> None:
        """Take buttons off the bar, not out of the menus, so that their keys still work. The tool in use stays."""
        is_talk = self._canvas.document.medium == "projector"
        spared = [
            action
            for action, name in self._icons.items()
            if is_talk
            and name not in _FOR_A_TALK
            and not (action in self.tool_actions.actions() and action.isChecked())
        ]
        if self._canvas.tracker.ignores_labels:
            spared += self._order[: len(self.label_actions.actions()) + 1]  # with their separator
        wanted = [action for action in self._order if action not in spared and not (is_talk and action.isSeparator())]
        if wanted != self.actions():
            for action in self.actions():  # `clear` would delete them
                self.removeAction(action)
            for action in wanted:
                self._show(action)
            tab_through(*(self.widgetForAction(action) for action in wanted if not action.isSeparator()))

    def _add_separator(self) -> None:
        self._order.append(separator := QAction(self))
        separator.setSeparator(True)

    def _restyle(self) -> None:
        self.setIconSize(QSize(20, 20) * theme().scale)
        for action, name in self._icons.items():
            action.setIcon(icon(name))
