"""The choices that the view stores for this panel, and the menu that edits them."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypeAlias

import msgspec
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton

from pacgui.classes.spaces.base import Space
from pacgui.geometry.points import UNIT_BOX
from pacgui.scene import Scene
from pacgui.ui.kit.options import OptionRecord, Options
from pacgui.ui.kit.widgets import add_action, described
from pacgui.ui.panels.space.cloud import Turn
from pacgui.ui.panels.space.shading import ShownRisk
from pacgui.ui.state.document import Document

_FEW_POINTS = 30
_AxisName: TypeAlias = Annotated[str, msgspec.Meta(max_length=100)]


def _space(scene: Scene) -> Space:
    return scene.hypothesis_class.space(UNIT_BOX).pictured


class SpaceOptions(OptionRecord, frozen=True):
    version_space: bool | None = None  # None leaves it to the scene
    slice: bool = False  # in place of the cloud
    color: Literal["empirical", "true", "gap"] = "empirical"
    across: _AxisName = ""  # the axes of a slice, by name
    upward: _AxisName = ""
    azimuth: Annotated[float, msgspec.Meta(ge=0, le=math.tau)] = Turn().around  # of the cloud, in radians
    elevation: Annotated[float, msgspec.Meta(ge=0, le=math.pi / 2)] = Turn().above

    def shades_version_space(self, scene: Scene) -> bool:
        """Until the user chooses, it is shaded in the textbook's setting: a finite class in the plane, a few points."""
        if self.version_space is not None:
            return self.version_space
        is_countable = scene.hypothesis_class.size is not None and not scene.hypothesis_class.on_line
        return is_countable and scene.world is None and 0 < len(scene.sample) <= _FEW_POINTS

    def measure(self, scene: Scene) -> ShownRisk:
        has_true_risks = scene.visible_world is not None and _space(scene).axes
        return ShownRisk[self.color.upper()] if has_true_risks else ShownRisk.EMPIRICAL

    def axes(self, scene: Scene) -> tuple[int, int] | None:
        """Return the chosen axes of a slice, if the class has them."""
        if self.across == self.upward:
            return None
        names = [axis.name for axis in _space(scene).axes]
        is_valid = len(names) > 2 and self.across in names and self.upward in names
        return (names.index(self.across), names.index(self.upward)) if is_valid else None


class ShowMenu(QToolButton):
    guess_toggled = Signal()

    def __init__(self, document: Document, options: Options[SpaceOptions]) -> None:
        super().__init__(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setText("Show")
        described(self, "Show", "The version space, your own hypothesis, the colors and the slice")
        self._document, self._options = document, options
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        menu, scene, chosen, change = self.menu(), self._document.scene, self._options.value, self._options.set
        space = _space(scene)
        for child in menu.findChildren(QMenu):
            child.deleteLater()
        menu.clear()
        shades = chosen.shades_version_space(scene)
        _tick(menu, "&Version space on the canvas", shades, partial(change, version_space=not shades))
        _tick(menu, "&Your own hypothesis", scene.guess is not None, self.guess_toggled.emit)
        if space.has_cloud:
            _tick(menu, "&Slice in place of the cloud", chosen.slice, partial(change, slice=not chosen.slice))
        if len(space.axes) > 2:
            pair = [space.axes[index].name for index in chosen.axes(scene) or space.slice_axes]
            for side, title in enumerate(("Slice: &across", "Slice: &upward")):
                submenu = menu.addMenu(title)
                for axis in space.axes:
                    _tick(
                        submenu, axis.name, axis.name == pair[side], partial(self._choose_axis, pair, side, axis.name)
                    )
        if space.axes:
            menu.addSeparator()
            for measure in ShownRisk:
                needs_world = measure is not ShownRisk.EMPIRICAL and scene.visible_world is None
                text = f"Color by {measure.value}" + " (needs a visible world)" * needs_world
                choose = partial(change, color=measure.name.lower())
                _tick(menu, text, measure is chosen.measure(scene), choose, not needs_world)

    def _choose_axis(self, pair: list[str], side: int, name: str) -> None:
        other = pair[side] if pair[1 - side] == name else pair[1 - side]
        across, upward = (other, name) if side else (name, other)
        self._options.set(across=across, upward=upward)


def _tick(menu: QMenu, text: str, is_checked: bool, on_trigger: Callable[[], object], is_enabled: bool = True) -> None:
    action = add_action(menu, text, on_trigger, checkable=True)
    action.setChecked(is_checked)
    action.setEnabled(is_enabled)
