"""Choosing the learner and its options, beside the class."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QComboBox, QWidget

from pacgui.classes.base import HypothesisClass
from pacgui.classes.options import BaseOption, Option
from pacgui.learners import LEARNERS, learner
from pacgui.learners.base import Learner
from pacgui.learners.options import NamedOption
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.kit.widgets import Text, described, plain_tooltip, row, tab_through
from pacgui.view import ALL_ANSWERS
from pacgui.words import shortened

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow

_OWN = "own"  # the picker's key for a user's estimator
_LONGEST_TITLE = 24


def class_role(chosen: Learner) -> str:
    """Return the words before the class, which must not suggest that a learner uses a class that it ignores."""
    return chosen.class_role if chosen.uses_class else "Compare with"


def _key(chosen: Learner) -> str:
    return chosen.name if chosen.is_built_in else _OWN


def _fit_to_text(box: QComboBox) -> None:
    """A combo box measures itself once, by its longest item, and knows nothing of larger type."""
    box.setFixedWidth(QFontMetrics(theme().font()).horizontalAdvance(box.currentText()) + 34)
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 20)


def _stops(option: Option[Any]) -> list[float]:
    """A number that spans many powers of ten steps through them."""
    powers = (float(f"{digit}e{power}") for power in range(-9, 10) for digit in (1, 3))
    is_wide = not option.is_integer and option.high > 1000 * option.low > 0
    return [value for value in powers if is_wide and option.low <= value <= option.high]


class LearnerBar(QObject):
    """Adds two parts to the top row. Those that do not fit in it go on a line below."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self._last = {name: learner(name) for name in LEARNERS}  # each learner keeps its options
        self._shown: object = None
        self._displaced: dict[HypothesisClass, HypothesisClass] = {}  # the user's class, by the one that a learner took
        self.boxes: dict[str, QComboBox | NumberBox[Any]] = {}
        self.picker = described(QComboBox(), "Learner", "")
        self.picker.setObjectName("learnerPicker")
        self._list_learners()
        self._options = row()
        self._parts = parts = window.class_bar.parts
        add = partial(parts.add, small=True, controls=True)
        self._labeled = QWidget()
        self._labeled.setLayout(row(Text("Learner", color="muted", wrap=False), self.picker))
        self._choice = add("learner", "Learner", self._labeled)
        self._settings = add("learner-options", "Options of the learner", self._options)
        parts.controls["learner"] = self.picker
        self._top, self._below = row(self._choice, self._settings), row(None)
        self._top.setContentsMargins(0, 0, 6, 0)
        window.top_row.insertLayout(0, self._top)
        window.page.insertLayout(1, self._below)
        self._placing = QTimer(self, singleShot=True, interval=0)
        self._placing.timeout.connect(self._place)
        cast(QWidget, window.centralWidget()).installEventFilter(self)
        self._follow_scene()
        self.picker.currentIndexChanged.connect(self._choose)
        self._document.changed.connect(self._follow_scene)
        styling().changed.connect(self._fit_boxes)

    def swap_memory(self, learners: dict[str, Learner]) -> dict[str, Learner]:
        """Let the picker offer these learners, and the others with their default options. Return those that it had."""
        had, self._shown, self._displaced = self._last, None, {}
        self._last = {name: learner(name) for name in LEARNERS} | learners
        with QSignalBlocker(self.picker):
            self._list_learners()
        self._follow_scene()
        return had

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._placing.start()
        return False

    def _place(self) -> None:
        parts = [self._choice, self._settings]
        hints = self._labeled.sizeHint().width(), self._settings.sizeHint().width()
        widths = [(hint + self._top.spacing()) * part.isVisible() for part, hint in zip(parts, hints, strict=True)]
        others = self._window.top_row.sizeHint().width() - self._top.sizeHint().width()
        # From the widget, since a layout that is due to be redone has no size.
        page = cast(QWidget, self._window.centralWidget()).rect().marginsRemoved(self._window.page.contentsMargins())
        room = page.width() - others - 12
        # ERM's picker makes way for the sign that answers are hidden, so that hiding them does not move the canvas.
        view = self._document.view
        makes_way = self._document.learning.is_erm and view.hides(*ALL_ANSWERS) and self._parts.owner not in view.parts
        self._labeled.setVisible(widths[0] <= room or not makes_way)
        for count, part in enumerate(parts, start=1):
            line: QBoxLayout = self._top if sum(widths[:count]) <= room or makes_way else self._below
            if line.indexOf(part) < 0:
                line.insertWidget(0 if part is self._choice else int(line.indexOf(self._choice) >= 0), part)

    def _list_learners(self) -> None:
        self.picker.clear()
        for index, (key, each) in enumerate(self._last.items()):
            self.picker.addItem(shortened(each.title, _LONGEST_TITLE), key)
            self.picker.setItemData(index, plain_tooltip(each.description), Qt.ItemDataRole.ToolTipRole)

    def _follow_scene(self) -> None:
        chosen = self._document.scene.learner
        if self._document.scene.hypothesis_class not in self._displaced:
            self._displaced = {}
        if (shown := (chosen, self.picker.currentData(), [_value(box) for box in self.boxes.values()])) == self._shown:
            return  # a control that differs from the scene, after an edit that was refused, is set back below
        is_listed = chosen.is_built_in or self._last.get(_OWN) == chosen
        self._last[_key(chosen)] = chosen
        with QSignalBlocker(self.picker):
            if not is_listed:
                self._list_learners()
            self.picker.setCurrentIndex(self.picker.findData(_key(chosen)))
        self.picker.setToolTip(plain_tooltip(f"The learner. {chosen.description}"))
        self._offer_options(chosen)
        for name, box in self.boxes.items():
            with QSignalBlocker(box):
                value: Any = chosen.options[name]
                box.setCurrentText(value) if isinstance(box, QComboBox) else box.setValue(value)
        self._fit_boxes()
        self._shown = shown[0], _key(chosen), [_value(box) for box in self.boxes.values()]

    def _offer_options(self, chosen: Learner) -> None:
        """The controls last as long as their learner, so that the one in use keeps the focus."""
        if self._options.property("learner") != _key(chosen):
            self._options.setProperty("learner", _key(chosen))
            while (item := self._options.takeAt(0)) is not None and (widget := item.widget()) is not None:
                widget.hide()
                widget.deleteLater()
            for name in self.boxes:
                del self._parts.controls[name]
            self.boxes = {option.name: self._add_box(option) for option in chosen.declared_options()}
            self._parts.controls.update(self.boxes)
            tab_through(self.picker, *self.boxes.values(), self._window.class_bar.picker)
        in_use = {option.name for option in chosen.options_in_use}
        for name, box in self.boxes.items():
            cast(QWidget, box.parentWidget()).setVisible(name in in_use)

    def _add_box(self, option: BaseOption[Any]) -> QComboBox | NumberBox[Any]:
        box: QComboBox | NumberBox[Any]
        choose = partial(self._choose_option, option.name)
        if isinstance(option, NamedOption):
            box = described(QComboBox(), option.name, option.description)
            box.addItems(option.choices)
            box.currentTextChanged.connect(choose)
        else:
            assert isinstance(option, Option)
            limits = option.low, option.default, option.high
            box = NumberBox(option.name, option.description, *limits, stops=_stops(option), digits=_digits(option))
            box.valueChanged.connect(choose)
        box.setObjectName(f"{option.name}LearnerOption")
        self._options.addWidget(pair := QWidget())
        pair.setLayout(row(Text(option.name, color="muted", wrap=False), box))
        return box

    def _fit_boxes(self) -> None:
        for box in (self.picker, *self.boxes.values()):
            if isinstance(box, QComboBox):
                _fit_to_text(box)

    def _choose(self) -> None:
        chosen, own = self._last[self.picker.currentData()], self._own_class
        self._window.canvas.choose_learner(chosen, None if chosen.uses_class else own)
        self._note_class(own)

    @property
    def _own_class(self) -> HypothesisClass:
        """The class that the user chose. One that came with a learner is no yardstick for the next."""
        H = self._document.scene.hypothesis_class
        return H if self._document.learning.is_erm else self._displaced.get(H, H)

    def _note_class(self, own: HypothesisClass) -> None:
        self._displaced = {self._document.scene.hypothesis_class: own}

    def _choose_option(self, name: str, value: object) -> None:
        scene = self._document.scene
        chosen = scene.learner.with_options(**{name: value})
        H = scene.hypothesis_class  # it follows the kernel of an SVM, unless the user has picked another
        follows = scene.learner.suited_class(H) == H and not {"class", "options"} & set(self._document.view.locked)
        own, changed = self._own_class, replace(scene, learner=chosen)
        if follows and chosen.suited_class(own) != scene.learner.suited_class(own):
            changed = changed.with_class(chosen.suited_class(own))
        self._document.edit(f"Change {name}", changed, gesture=("learner option", name))
        self._note_class(own)


def _digits(option: Option[Any]) -> int:
    return len(str(option.high)) if option.is_integer else 8


def _value(box: QComboBox | NumberBox[Any]) -> object:
    return box.currentText() if isinstance(box, QComboBox) else box.value()
