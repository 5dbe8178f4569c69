"""The strip under the canvas. Its controls and its readouts take one line each, until More is pressed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QWidget

from pacgui.sample import MAX_POINTS
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import OptionRecord, Options
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import Text, action_button, described, fold_button, row, vertical_layout
from pacgui.ui.world.commands import MYSTERY, Commands
from pacgui.ui.world.held_out import HeldOutReadout
from pacgui.ui.world.readout import RiskReadout
from pacgui.view import Lock
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.world import MAX_SEED

OWNER = "world"


class WorldOptions(OptionRecord, frozen=True):
    more: bool = False


def _seed_box(commands: Commands, tooltip: str, on_seed: Callable[[int], None]) -> NumberBox[int]:
    box = NumberBox("Seed", tooltip, 0, commands.scene.seed, MAX_SEED, step=1, digits=10, arrows=False)
    box.setMinimumWidth(44)

    def show_seed() -> None:
        with QSignalBlocker(box):
            box.setValue(commands.scene.seed)

    box.valueChanged.connect(on_seed)
    box.valueChanged.connect(show_seed)  # the edit may have been refused
    commands.document.changed.connect(show_seed)
    return box


def _line(*items: QWidget | None) -> QWidget:
    widget = QWidget()
    widget.setLayout(row(*items))
    return widget


class WorldStrip(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("worldStrip")
        self.commands = commands
        self._document = document = commands.document
        self.options = Options(document, OWNER, WorldOptions, self)
        self.parts = Parts(document, OWNER, self)
        self.readout, self.held_out = RiskReadout(commands.window.canvas, self), HeldOutReadout(document)
        add = partial(self.parts.add, small=True)
        add("controls", "World and sample size", self._main_controls(), controls=True)
        add("more-controls", "More of the world’s controls", self._more_controls(), controls=True)
        self.readout.add_parts(self.parts)
        add("test-controls", "Test set’s controls", self._test_controls(), controls=True)
        self.held_out.add_part(self.parts)
        vertical_layout(self, *self.parts, spacing=3, top=2)
        commands.size_changed.connect(self._show_size)
        document.changed.connect(self._follow_scene)
        self.parts.controls.update(picker=self.picker, m=self.size_box, draw=self._draw, fresh=self._fresh)
        document.view_changed.connect(self._show_parts)
        self._show_size()
        self._refresh()

    def _main_controls(self) -> QWidget:
        commands = self.commands
        self.picker = described(QComboBox(), "World", "The distribution that points and their labels are drawn from")
        self.picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.picker.setMinimumWidth(120)
        self.picker.addItem("No world")
        for name, preset in PRESETS.items():
            self.picker.addItem(preset.title, name)
            self.picker.setItemData(self.picker.count() - 1, preset.description, Qt.ItemDataRole.ToolTipRole)
        self.picker.addItem(MYSTERY)
        self.picker.setMaxVisibleItems(self.picker.count())
        self.picker.activated.connect(self._pick)
        self.size_box = NumberBox(
            "Sample size", "m, the number of points to draw", 1, 1, MAX_POINTS, step=1, prefix="m = ", live=True
        )
        self.size_box.valueChanged.connect(self._set_size)
        self.size_box.entered.connect(commands.draw.trigger)
        self._draw = action_button(commands.draw, "Draw", "Draw m points with this seed")
        self._fresh = action_button(commands.fresh, "Fresh", "Draw m new points with the next seed")
        self._drawing = _line(self.size_box, self._draw, self._fresh)
        tooltip = "Show the rest of the controls, the parts of the true risk, and the bound from a test set"
        self.more = self.options.bind("more", fold_button("More", tooltip, lambda: None))
        return _line(self.picker, self._drawing, None, self.more)

    def _more_controls(self) -> QWidget:
        commands = self.commands
        self.hide_button = action_button(commands.hide, "Hide", "Hide the world for a guessing game, or reveal it")
        self.seed = _seed_box(commands, "The same seed draws the same points", commands.draw_sample)
        self._guess = action_button(
            commands.guess, "Guess", "Put your own hypothesis on the canvas, to drag into place"
        )
        self._edit = action_button(commands.edit, "Edit…", "Change the distribution, the labels or the noise")
        one_more = action_button(commands.one_more, "One more", "Draw one more point")
        play = action_button(commands.play, "Play", "Bring the m points in one at a time")
        seed = Text("Seed", wrap=False), self.seed
        return _line(self._edit, self._guess, self.hide_button, one_more, play, None, *seed)

    def _test_controls(self) -> QWidget:
        commands = self.commands
        self.share = NumberBox(
            "Held-out share", "The share of the points that the fit may not see", 1, 1, 99, suffix="% held out"
        )
        self.share.valueChanged.connect(lambda percent: commands.split_off(percent / 100))
        self.split_seed = _seed_box(commands, "The same seed holds out the same points", self._split_again)
        self._splitting = _line(self.share, Text("Seed", wrap=False), self.split_seed)
        remove = action_button(
            commands.remove_test, "Remove", "Drop the test set; points that were split off come back"
        )
        return _line(Text("Test set", wrap=False), self._splitting, remove, None)

    def _show_parts(self) -> None:
        """A part that has nothing to say about this scene stays away, even if the view lists it."""
        scene, view = self.commands.scene, self._document.view
        has_world, has_test = scene.world is not None, scene.test is not None
        is_listed = OWNER in view.parts
        is_expanded = is_listed or self.options.value.more
        is_wanted = {
            "controls": has_world or has_test or is_listed or self._document.medium != "projector",
            "more-controls": has_world and (is_expanded or scene.hidden),  # the guessing game needs its buttons
            "risk": has_world and (is_expanded or not scene.hidden),
            "risk-parts": has_world and is_expanded and not scene.hidden,
            "test-controls": has_test and is_expanded,
            "test-set": has_test,
        }
        shown = {name for name, wanted in is_wanted.items() if wanted and self.parts.shows(name)}
        for part in self.parts:
            part.setVisible(part.name in shown)
        self.more.setVisible((has_world or has_test) and not is_listed)
        for lock, control in self._lockable():
            control.setHidden(is_listed and lock in view.locked)
        self.readout.want(risks="risk" in shown, parts="risk-parts" in shown)
        self.held_out.show_bound(self.options.value.more or "test-controls" in shown)

    def _lockable(self) -> list[tuple[Lock, QWidget]]:
        """A view that lists the parts, as a lesson's does, leaves out the controls of what is locked."""
        return [("world", self.picker), ("m", self.size_box), ("m", self._draw), ("seed", self._fresh)]

    def _pick(self, index: int) -> None:
        if name := self.picker.itemData(index):
            self.commands.choose(name)
        elif index:
            self.commands.choose_mystery()
        else:
            self.commands.remove_world()
        self._refresh()

    def _set_size(self, size: int) -> None:
        self.commands.size = size

    def _show_size(self) -> None:
        self.size_box.setValue(self.commands.size)

    def _split_again(self, seed: int) -> None:
        self.commands.split_off(self._held_out_share(), seed)

    def _held_out_share(self) -> float:
        scene = self.commands.scene
        return len(scene.test) / (len(scene.test) + len(scene.sample)) if scene.test else 0.0

    def _follow_scene(self) -> None:
        if self._shown != self._question():
            self._refresh()

    def _question(self) -> object:
        scene = self.commands.scene
        return scene.world, scene.hidden, scene.test, scene.test_is_split, len(scene.sample)

    def _refresh(self) -> None:
        scene, self._shown = self.commands.scene, self._question()
        self._show_parts()
        self._drawing.setVisible(scene.world is not None)
        self._edit.setVisible(not scene.hidden)
        self._guess.setVisible(scene.hidden)
        self._splitting.setVisible(scene.test_is_split and len(scene.sample) > 0)
        total = len(scene.sample) + len(scene.test or ())
        if scene.test and abs(self.share.value() / 100 - self._held_out_share()) > 0.5 / total:
            with QSignalBlocker(self.share):
                self.share.setValue(min(max(round(100 * self._held_out_share()), 1), 99))
        self.commands.hide.setIconText("Reveal" if scene.hidden else "Hide")
        self.hide_button.setAccessibleName(self.commands.hide.iconText())
        names = [name for name, preset in PRESETS.items() if preset.world == scene.visible_world]
        placeholder = "Hidden world" if scene.hidden else "Custom world" if scene.world else "Pick a world…"
        self.picker.setPlaceholderText(placeholder)
        self.picker.setCurrentIndex(self.picker.findData(names[0]) if names else -1)
