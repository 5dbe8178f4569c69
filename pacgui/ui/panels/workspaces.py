"""The right side of the window: groups of panels, each built when it is first shown."""

from importlib import import_module

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QSplitter, QStackedWidget, QWidget

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.widgets import Tabs, described, row, vertical_layout
from pacgui.ui.panels.panel import Panel
from pacgui.ui.state.document import Document

# Each is a module in `panels` with a tuple PANELS.
WORKSPACES = {
    "explore": "Hypothesis space, shattering and bounds for this sample",
    "compare": "Which shape is it? Every class's best fit, side by side",
    "experiment": "Put the bounds to the test with thousands of samples",
    "capacity": "How rich is a class, and which one should you pick?",
}
# A workspace with more topics than fit in one row of tabs has several such modules, and shows one at a time.
GROUPS = {
    "experiment": {
        "experiment": "Sampling",
        "learners": "Learners",
        "inequalities": "Inequalities",
        "losses": "Other losses",
    },
}
_IDLE_MS = 300


def _modules(workspace: str) -> dict[str, str]:
    """Return the workspace's modules, by the title of their group."""
    titles = GROUPS.get(workspace, {workspace: workspace.title()})
    return {title: f"pacgui.ui.panels.{module}" for module, title in titles.items()}


def panel_groups(workspace: str) -> dict[str, tuple[type[Panel], ...]]:
    """Return the workspace's panels, by the title of their group."""
    return {title: tuple(import_module(module).PANELS) for title, module in _modules(workspace).items()}


def panel_types(workspace: str) -> tuple[type[Panel], ...]:
    return tuple(panel_type for group in panel_groups(workspace).values() for panel_type in group)


def panel_names() -> list[str]:
    return [panel_type.name for workspace in WORKSPACES for panel_type in panel_types(workspace)]


def workspace_of(panel: str | None) -> str | None:
    """Return the workspace that has the panel. It imports no more of them than it has to."""
    owners = (name for name in WORKSPACES if panel is None or panel in [each.name for each in panel_types(name)])
    return next(owners, None)


def splitter(name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Return a splitter of (widget, share) parts. The window saves and resets every splitter that has shares."""
    split = QSplitter(orientation, childrenCollapsible=False, handleWidth=6)
    split.setObjectName(name)
    for index, (widget, share) in enumerate(parts):
        split.addWidget(widget)
        split.setStretchFactor(index, share)
    split.setProperty("shares", [100 * share for _, share in parts])
    split.setSizes(split.property("shares"))
    return split


class _Page(QWidget):
    def __init__(self, workspace: str, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self.types, self._document, self._canvas = panel_types(workspace), document, canvas
        self.panels: dict[int, Panel] = {}  # those that have been built, by position
        self.column = vertical_layout(self, spacing=4)

    def build(self, position: int) -> Panel:
        self.panels[position] = self.types[position](self._document, self._canvas)
        return self.panels[position]

    def show_panel(self, name: str | None) -> None:
        raise NotImplementedError


class _Tiles(_Page):
    """Three panels at once, or one of them alone."""

    def __init__(self, workspace: str, document: Document, canvas: Canvas) -> None:
        super().__init__(workspace, document, canvas)
        first, second, third = map(self.build, range(len(self.types)))
        self._top = splitter("upperPanels", Qt.Orientation.Horizontal, (first, 50), (second, 50))
        self.column.addWidget(splitter("panelRows", Qt.Orientation.Vertical, (self._top, 56), (third, 44)))

    def show_panel(self, name: str | None) -> None:
        for panel in self.panels.values():
            panel.setVisible(name in (None, panel.name))
        self._top.setVisible(name != self.types[-1].name)


class _Topics(_Page):
    """One panel at a time, each built when it is first shown."""

    def __init__(self, workspace: str, document: Document, canvas: Canvas) -> None:
        super().__init__(workspace, document, canvas)
        types, groups = self.types, panel_groups(workspace)
        self._group_of = [title for title, group in groups.items() for _ in group]  # by position
        self._last_panels = {title: group[0].name for title, group in groups.items()}  # each reopens where it was left
        self._groups = described(QComboBox(), "Group of topics", "Which topics the tabs offer")
        self._groups.addItems(list(groups))
        self._groups.currentTextChanged.connect(lambda title: document.change_view(panel=self._last_panels[title]))
        self._tabs = Tabs("Topic")
        self._tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for panel_type in types:
            self._tabs.setTabToolTip(self._tabs.addTab(panel_type.title), panel_type.tooltip or panel_type.title)
        self._stack = _Stack()
        self._tabs.currentChanged.connect(lambda position: document.change_view(panel=types[position].name))
        self._chooser = QWidget()
        self._chooser.setLayout(row(self._groups, self._tabs, None))
        self._groups.setVisible(len(groups) > 1)
        self.column.addWidget(self._chooser)
        self.column.addWidget(self._stack, 1)

    def show_panel(self, name: str | None) -> None:
        position = [panel_type.name for panel_type in self.types].index(name or "")
        if position not in self.panels:
            self._stack.addWidget(self.build(position))
        self._stack.setCurrentWidget(self.panels[position])
        group = self._group_of[position]
        self._last_panels[group] = self.types[position].name
        with QSignalBlocker(self._tabs), QSignalBlocker(self._groups):
            self._groups.setCurrentText(group)
            for index, title in enumerate(self._group_of):
                if self._tabs.isTabVisible(index) != (title == group):  # a call that changes nothing cancels the layout
                    self._tabs.setTabVisible(index, title == group)
            self._tabs.setCurrentIndex(position)
        self._tabs.updateGeometry()
        has_tabs = self._document.medium != "projector" and self._document.view.has_tabs
        self._chooser.setVisible(len(self.types) > 1 and has_tabs)


class _Stack(QStackedWidget):
    """A stack whose hidden pages claim no room."""

    def __init__(self) -> None:
        super().__init__()
        self.currentChanged.connect(self._size_to_current)

    def _size_to_current(self, current: int) -> None:
        for index in range(self.count()):
            policy = QSizePolicy.Policy.Preferred if index == current else QSizePolicy.Policy.Ignored
            if (page := self.widget(index)) is not None:
                page.setSizePolicy(policy, policy)


class Workspaces(_Stack):
    built = Signal()

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._document, self._canvas = document, canvas
        self._pages: dict[str, _Page] = {}
        self.tabs = Tabs("Workspace")
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setObjectName("workspaceTabs")
        for name, purpose in WORKSPACES.items():
            self.tabs.setTabToolTip(self.tabs.addTab(name.title()), purpose)
        self._last_panels: dict[str, str | None] = {"explore": None}  # a workspace reopens where it was left
        self.tabs.currentChanged.connect(lambda: self.switch_to(self.current))
        self.tabs.tabBarClicked.connect(self._click_tab)
        document.view_changed.connect(self.follow_view)
        self._modules_left = [module for name in WORKSPACES for module in _modules(name).values()]
        self._idle = QTimer(self, interval=_IDLE_MS)
        self._idle.timeout.connect(self._import_next)
        document.fitting.changed.connect(self._put_off_imports)

    @property
    def current(self) -> str:
        return list(WORKSPACES)[self.tabs.currentIndex()]

    @property
    def panels(self) -> list[Panel]:
        """The panels that have been built."""
        return [panel for page in self._pages.values() for panel in page.panels.values()]

    @property
    def shown_panel(self) -> str | None:
        """The panel beside the canvas, or None for all of Explore's, for which a projector lacks room."""
        panel = self._document.view.panel
        if workspace_of(panel) is None:  # a file may name a panel that this version lacks
            panel = None
        return panel_types("explore")[0].name if panel is None and self._document.medium == "projector" else panel

    def switch_to(self, workspace: str) -> None:
        """Reopen a workspace where it was left. Asked for again, Explore goes back to all of its panels."""
        panel = self._last_panels.get(workspace, panel_types(workspace)[0].name)
        if workspace == "explore" == workspace_of(self.shown_panel) and self.isVisible():
            panel = None
        view = self._document.view
        # Explore's panels all speak of the points.
        view = view.with_canvas(True) if workspace == "explore" else view
        self._document.set_view(replace(view, panel=panel, canvas_alone=False))

    def reveal(self, name: str, enlarged: bool = True) -> Panel:
        """Put the panel called `name` beside the canvas."""
        if workspace_of(name) is None:
            raise ValueError(f"there is no panel {name!r}; choose from {', '.join(panel_names())}")
        self._document.change_view(panel=name, enlarged=enlarged, canvas_alone=False)
        return next(panel for panel in self.panels if panel.name == name)

    def _put_off_imports(self) -> None:
        if self._modules_left:
            self._idle.start()

    def _import_next(self) -> None:
        """Import the panels a group at a time while the scene rests. All at once, they would stall the first click."""
        import_module(self._modules_left.pop())
        if not self._modules_left:
            self._idle.stop()

    def _click_tab(self, index: int) -> None:
        if index == self.tabs.currentIndex():  # it may be hidden, with the canvas alone
            self.switch_to(self.current)

    def follow_view(self) -> None:
        panel = self.shown_panel
        name = workspace_of(panel) or "explore"
        if name not in self._pages:
            page_type = _Tiles if name == "explore" else _Topics
            self._pages[name] = page_type(name, self._document, self._canvas)
            self.addWidget(self._pages[name])
            self.built.emit()
        self._last_panels[name] = panel
        self._pages[name].show_panel(panel)
        self.setCurrentWidget(self._pages[name])
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(WORKSPACES).index(name))
