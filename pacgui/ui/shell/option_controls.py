"""A control for each kind of option that a hypothesis class can declare."""

from typing import Any, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QPushButton, QWidget, QWidgetAction

from pacgui.classes.options import BaseOption, MonomialsOption, Option
from pacgui.geometry.monomials import shown_name, typed_name, up_to_degree
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.widgets import Text, described


class MonomialsButton(QPushButton):
    """Opens a triangle of check boxes, with a row for each degree. It stays open while they are ticked."""

    valueChanged = Signal(tuple)

    def __init__(self, option: MonomialsOption) -> None:
        super().__init__()
        self._option = option
        described(self, option.label, option.description)
        menu, sheet = QMenu(self), QWidget()
        grid = QGridLayout(sheet)
        self.boxes: dict[str, QCheckBox] = {}
        for power in up_to_degree(option.degree):
            box = self.boxes[typed_name(power)] = QCheckBox(shown_name(power))
            box.clicked.connect(self._choose)
            grid.addWidget(box, sum(power), 1 + power[1])
        for degree in range(option.degree + 1):
            grid.addWidget(Text(f"degree {degree}", color="muted", wrap=False), degree, 0)
        grid.setHorizontalSpacing(14)
        sheet.setFocusProxy(self.boxes["1"])
        action = QWidgetAction(menu)
        action.setDefaultWidget(sheet)
        menu.addAction(action)
        self.setMenu(menu)

    def setValue(self, terms: tuple[str, ...]) -> None:
        self.setText(self._option.in_title(terms))
        for name, box in self.boxes.items():
            box.setChecked(name in terms)
            box.setEnabled(terms != (name,))  # a class needs a term

    def _choose(self) -> None:
        self.valueChanged.emit(tuple(name for name, box in self.boxes.items() if box.isChecked()))


OptionControl: TypeAlias = NumberBox[Any] | MonomialsButton


def option_control(option: BaseOption[Any]) -> OptionControl:
    control: OptionControl
    if isinstance(option, MonomialsOption):
        control = MonomialsButton(option)
    else:
        assert isinstance(option, Option)
        digits = min(len(str(option.high)), 5) if option.is_integer else 5
        control = NumberBox(option.label, option.description, option.low, option.default, option.high, digits=digits)
    control.setObjectName(f"{option.name}Option")
    return control
