"""The widgets of one figure: a document of its own, its canvas, and the panels that the figure needs."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QLabel, QLayout, QScrollBar, QWidget

from pacgui.figures import CANVAS, FORMS, WORLD, Request
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.summary import Summary
from pacgui.ui.files.figures import is_for_screen
from pacgui.ui.kit.options import OptionRecord, Options, checked_option
from pacgui.ui.kit.parts import HIDDEN, Part
from pacgui.ui.kit.widgets import vertical_layout
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.topic import Topic
from pacgui.ui.panels.workspaces import panel_names, panel_types, workspace_of
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import Job
from pacgui.ui.world.figure_panel import WorldPanel
from pacgui.ui.world.layers import add_world_layers
from pacgui.view import OptionValue, View

_MARGIN = 2


class FigureWidgets(QWidget):
    """`sheet` is the figure. The other widgets stand beside it, since the canvas and the panels feed each other."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.document = Document(request.scene, self)
        self.document.set_medium("page")
        if request.fit is not None:
            self.document.fitting.adopt(request.scene, request.fit)
        self.panels: list[Panel] = []
        self.panel: Panel | None = None  # the one in the figure

    def build(self, request: Request) -> None:
        view = request.view or View(canvas_alone=True)
        self.document.select([row for row in view.selection if 0 <= row < len(request.scene.sample)])
        self.document.set_view(replace(view, canvas=None, equal_axes=True, selection=()))
        self.canvas = Canvas(self.document)
        self.canvas.is_steady = False  # its legend takes the lines that it needs
        self.sheet: QWidget = self._canvas_sheet(view, request)
        if request.panel == CANVAS:
            self._add_panels_beside(view)
            self._set_options(request, self.sheet)
        else:
            self.sheet = self.panel = self._add_panel(request.panel)
            self._set_options(request, self.panel)
            self._choose_parts(request, self.panel)
        if (layout := self.sheet.layout()) is not None:
            layout.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)

    @property
    def runs(self) -> dict[str, tuple[Any, ...]]:
        """The finished runs of each panel."""
        return {panel.name: tuple(panel.finished_runs) for panel in self.panels if isinstance(panel, Topic)}

    def keep_runs(self, runs: Mapping[str, tuple[Any, ...]]) -> None:
        for panel in self.panels:
            if isinstance(panel, Topic):
                for run in runs.get(panel.name, ()):
                    panel.finished_runs.keep(run)

    @property
    def parts(self) -> list[Part]:
        """Those in the figure."""
        return [part for part in self.sheet.findChildren(Part) if part.isVisible()]

    def settle(self) -> None:
        """Run the event loop until all work is done, and the layouts have followed."""
        quiet_turns = 0
        while quiet_turns < 4:
            QApplication.processEvents()
            if self.document.fitting.is_searching and not self._has_work():
                self.document.fitting.stop_searching()  # how far the search gets would depend on the machine
            _remove_controls(self.sheet)
            quiet_turns = 0 if self._has_work() or any(each.is_updating for each in self.panels) else quiet_turns + 1
            if not quiet_turns:
                time.sleep(0.005)

    def check_content(self, request: Request) -> None:
        """Refuse a part that the panel cannot draw for this scene, with the panel's own reason."""
        if self.document.learning.failure and self.panel is None:
            raise ValueError(self.document.learning.failure)
        if self.panel is None or request.parts is None or request.parts[0] in FORMS:
            return
        for name in request.parts:
            part = self.panel.parts[name]
            if not drawn_widgets(part):
                view = self.document.view
                if view.hides(*part.answers):
                    raise ValueError(f"the part {name} of {request.panel} is an answer, and the view hides it")
                reason = "" if view.hidden_answers else self.panel.headline.text()
                raise ValueError(f"the part {name} of {request.panel} is empty for this scene. {reason}".strip())

    def dispose(self) -> None:
        self.hide()
        Job.abandon(self.findChildren(Job))
        self.deleteLater()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.DeferredDelete)

    def _has_work(self) -> bool:
        return any(job.is_awaited for job in self.findChildren(Job))

    def _canvas_sheet(self, view: View, request: Request) -> QWidget:
        canvas = self.canvas
        add_world_layers(canvas)
        if view.canvas is not None:
            canvas.camera.show(view.canvas, view.equal_axes)
        sheet = QWidget(self, accessibleName="Canvas")
        column = vertical_layout(sheet, spacing=4)
        column.addWidget(canvas, 1)
        if request.panel == CANVAS and request.parts is not None:
            raise ValueError("the canvas has no parts to choose from; name a panel")
        if request.caption:
            column.addWidget(Summary(canvas))
        sheet.resize(500, 500)
        return sheet

    def _add_panel(self, name: str) -> Panel:
        panel = _panel_type(name, self.document.scene)(self.document, self.canvas)
        panel.setParent(self)
        panel.resize(800, 600)
        _remove_header(panel.header, QWidget(panel))
        for part in panel.parts:
            if part.cover.text() == HIDDEN:  # a reader has no key to press
                part.cover.clear()
        self.panels.append(panel)
        return panel

    def _add_panels_beside(self, view: View) -> None:
        """Add the panels that the view has on screen, for what they draw on the canvas."""
        is_explore = view.panel is None or workspace_of(view.panel) is None
        for name in [kind.name for kind in panel_types("explore")] if is_explore else [str(view.panel)]:
            if not view.canvas_alone or name == view.panel or name in view.options:
                self._add_panel(name)

    def _set_options(self, request: Request, owner: QWidget) -> None:
        if not request.options:
            return
        options, view = owner.findChild(Options), self.document.view
        name = request.panel
        if options is None and isinstance(owner, Panel) and owner.follows_learner:  # it shows the canvas's step
            options, name = self.canvas.options, CANVAS
        if options is None:
            raise ValueError(f"{name} has no options")
        stored = changed_options(type(options.value), view.options.get(name, {}), request.options)
        self.document.set_view(view.with_options(name, stored))

    def _choose_parts(self, request: Request, panel: Panel) -> None:
        view, choices = self.document.view, [part.name for part in panel.parts if not part.is_controls]
        names: Sequence[str] | None = request.parts
        is_large = True
        if names is None:
            names = view.parts.get(panel.name)
        elif len(names) == 1 and names[0] in FORMS:
            is_large = names[0] == "large"
            names = None
        elif unknown := [name for name in names or [""] if name not in choices]:
            raise ValueError(f"{panel.name} has no part {unknown[0]!r}; choose from {', '.join([*choices, *FORMS])}")
        if names is not None and request.caption:
            names = ["headline", *names]
        view = view.with_parts(panel.name, names)
        self.document.set_view(replace(view, panel=panel.name, enlarged=is_large, canvas_alone=False))


def _panel_type(name: str, scene: Scene) -> type[Panel]:
    if name == WORLD:
        if scene.visible_world is None and scene.test is None:
            raise ValueError("a figure of the world needs a visible world or a test set")
        return WorldPanel
    if not isinstance(name, str) or (workspace := workspace_of(name)) is None:
        raise ValueError(f"there is no panel {name!r}; choose from {', '.join([CANVAS, *panel_names(), WORLD])}")
    return next(kind for kind in panel_types(workspace) if kind.name == name)


def changed_options(
    record: type[OptionRecord], stored: Mapping[str, OptionValue], changes: Sequence[tuple[str, Any]]
) -> dict[str, OptionValue]:
    """Return the stored options with the changes, whose values may be text, as on the command line."""
    plain = ((key, value.item() if isinstance(value, np.generic) else value) for key, value in changes)
    return {**stored, **{key: checked_option(record, key, value, is_text=True) for key, value in plain}}


def drawn_widgets(part: Part) -> list[QWidget]:
    """Return the texts and pictures that a part shows, without the widgets that only hold them."""
    shown = (each for each in part.findChildren(QWidget) if each.isVisible() and not is_for_screen(each))
    return [each for each in shown if (each.text() if isinstance(each, QLabel) else each.layout() is None)]


def _remove_controls(sheet: QWidget) -> None:
    """Take away the room of the controls and hints, so that they have none even if their owner shows them again."""
    for widget in sheet.findChildren(QWidget):
        if isinstance(widget, QAbstractScrollArea):
            widget.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        elif is_for_screen(widget) and not isinstance(widget, QScrollBar) and not widget.maximumSize().isNull():
            widget.setFixedSize(0, 0)
            widget.hide()


def _remove_header(header: QLayout, attic: QWidget) -> None:
    """Move the title, the status and their buttons into a hidden widget, where they stay hidden whatever they do."""
    attic.hide()
    while (item := header.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.setParent(attic)
        elif (layout := item.layout()) is not None:
            _remove_header(layout, attic)
