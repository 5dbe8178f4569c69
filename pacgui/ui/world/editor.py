"""The dialog that sets a world's distribution, labels and noise."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.scene import Scene
from pacgui.typed_numbers import read_number
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text, button, described, row
from pacgui.ui.world.distribution_table import KINDS, DistributionTable, kind_of
from pacgui.ui.world.target_form import TargetForm
from pacgui.words import all_digits
from pacgui.worlds import Atom, Atoms, Distribution, Target, World
from pacgui.worlds.distributions import MAX_ATOMS
from pacgui.worlds.presets import PRESETS

_OWN_LABELS, _GUESS = "Each row's own label", "Your guess, as the target"


class WorldEditor(QDialog):
    def __init__(self, parent: QWidget, scene: Scene, on_world: Callable[[World], None]) -> None:
        super().__init__(parent)
        self.setObjectName("worldEditor")
        self.setWindowTitle("Edit world")
        self._scene, self._on_world = scene, on_world
        self._world = scene.visible_world or PRESETS["circle"].world

        self.kind = described(QComboBox(), "Distribution", "Where points come from")
        self.kind.addItems([kind.title for kind in KINDS])
        self.table = DistributionTable()
        self.add = button("Add row", "Add a copy of the current row", self.table.copy_row)
        self.remove = button("Remove row", "Remove the current row", self.table.drop_row)
        self.from_sample = button("Use the sample", "Make an atom of each point on the canvas", self._use_sample)
        self.labels = described(
            QComboBox(), "Labels", "What labels a point. A target can also be dragged on the canvas."
        )
        self.labels.setMaxVisibleItems(len(CLASSES) + 2)
        self.options: dict[str, QLineEdit] = {}
        self.numbers = TargetForm()
        self._labels_of_kinds: dict[str, str] = {}  # the choice made for each kind of distribution
        self._typed_options: dict[tuple[str, str], str] = {}  # by class and option
        self.noise = described(QLineEdit(), "Label noise", "The chance that a label is flipped, from 0 to 0.5")
        self.noise.setText(all_digits(self._world.noise))
        self.problem = Text(color="mistake")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        apply = self.buttons.addButton("Apply and draw", QDialogButtonBox.ButtonRole.AcceptRole)
        for control in (self.add, self.remove, self.from_sample):
            control.setAutoDefault(False)

        self._option_form = QFormLayout()
        form = QFormLayout(self)
        form.addRow("&Distribution", self.kind)
        form.addRow(self.table)
        form.addRow(row(self.add, self.remove, self.from_sample, None))
        form.addRow("&Labels", self.labels)
        form.addRow("", self._option_form)
        form.addRow("", self.numbers)
        form.addRow("Label &noise", self.noise)
        form.addRow(self.problem)
        form.addRow(self.buttons)
        apply.setDefault(True)
        self.resize(QSize(640, 460) * theme().scale)

        self.kind.setCurrentIndex(KINDS.index(kind_of(self._world.distribution)))
        self.labels.currentIndexChanged.connect(self._show_options)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.table.itemChanged.connect(self._show_target)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self._show_kind()

    def _show_kind(self) -> None:
        kind, world = KINDS[self.kind.currentIndex()], self._world
        is_own = kind is kind_of(world.distribution)
        if self.labels.count():
            self._labels_of_kinds[self.table.kind.title] = self.labels.currentText()
        with QSignalBlocker(self.table):
            self.table.switch_to(kind, world.distribution if is_own else kind.start)
        for control in (self.add, self.remove):
            control.setVisible(kind.join is not None)
        self.from_sample.setVisible(kind.row_type is Atom and 0 < len(self._scene.sample) <= MAX_ATOMS)
        self.labels.clear()
        if kind.join:
            self.labels.addItem(_OWN_LABELS)
        if self._scene.guess is not None:
            self.labels.addItem(_GUESS)
        for name, H in CLASSES.items():
            self.labels.addItem(f"A target from: {H.title}", name)
        if kind.title in self._labels_of_kinds:
            self.labels.setCurrentText(self._labels_of_kinds[kind.title])
        elif is_own and world.target:
            self.labels.setCurrentIndex(self.labels.findData(world.target.hypothesis_class.name))
        elif not kind.join:
            self.labels.setCurrentIndex(self.labels.findData("threshold" if kind.start.on_line else "circle"))

    def _show_options(self) -> None:
        while self._option_form.rowCount():
            self._option_form.removeRow(0)
        self.options = {}
        if (name := self.labels.currentData()) is not None:
            target = self._world.target
            in_use = [*([target.hypothesis_class] if target else []), self._scene.hypothesis_class]
            start = next((known for known in in_use if known.name == name), hypothesis_class(name))
            for option in start.declared_options():
                key = name, option.name
                field = QLineEdit(self._typed_options.get(key, option.written(start.options[option.name])))
                field.textChanged.connect(partial(self._type_option, key))
                self.options[option.name] = described(field, option.label, option.description)
                self._option_form.addRow(option.label, field)
        self._show_target()

    def _type_option(self, key: tuple[str, str], text: str) -> None:
        self._typed_options[key] = text
        self._show_target()

    def _show_target(self) -> None:
        """While the class's options or the rows are half typed, the numbers stay as they are."""
        distribution = self.table.kind.start
        with suppress(ValueError):
            distribution = self.table.entered_distribution()
        with suppress(ValueError):
            self.numbers.show_target(self._starting_target(distribution))

    def _use_sample(self) -> None:
        sample = self._scene.sample
        counts = Counter(zip(*sample.points.T.tolist(), sample.labels.tolist(), strict=True))
        try:
            atoms = Atoms(tuple(Atom(x, y, count, label) for (x, y, label), count in counts.items()))
        except ValueError as error:
            self._complain(error)
            return
        with QSignalBlocker(self.table):  # or every cell would have the whole table read again
            self.table.show_distribution(atoms)
        self._show_target()

    def _starting_target(self, distribution: Distribution) -> Target | None:
        if self.labels.currentText() == _GUESS and self._scene.guess is not None:
            return Target(self._scene.guess, self._scene.hypothesis_class)
        if (name := self.labels.currentData()) is None:
            return None
        options = {each.name: each.read(self.options[each.name].text()) for each in CLASSES[name].declared_options()}
        H = hypothesis_class(name, **options)
        old = self._world.target
        if old and old.hypothesis_class == H and distribution.on_line == self._world.on_line:
            return old
        return Target(H.space(distribution.frame).start(), H)

    def accept(self) -> None:
        try:
            distribution = self.table.distribution()
            self.numbers.show_target(self._starting_target(distribution))
            world = World(distribution, self.numbers.target(), read_number("label noise", self.noise.text()))
        except ValueError as error:
            self._complain(error)
            return
        self._on_world(world)
        super().accept()

    def _complain(self, error: ValueError) -> None:
        self.problem.setText(f"Nothing was changed: {error}.")
