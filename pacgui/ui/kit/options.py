"""A panel's options: a frozen record that lives in the view, and the controls that edit it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider, QTabBar, QWidget

from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.state.document import Document
from pacgui.view import OptionValue

_Record = TypeVar("_Record", bound="OptionRecord")
_Control = TypeVar("_Control", bound=QComboBox | QTabBar | QAbstractButton | QAction | QSlider | NumberBox[Any])


class OptionRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Field names are stored in files, so they never change. State each field's range in its type: files may lie."""


def checked_option(record: type[OptionRecord], key: str, value: object, is_text: bool = False) -> OptionValue:
    """Return the value as the option stores it, or raise ValueError. On the command line, every value `is_text`."""
    kinds = {field.name: field.type for field in msgspec.structs.fields(record)}
    if key not in kinds:
        raise ValueError(f"there is no option {key!r}" + f"; choose from {', '.join(kinds)}" * bool(kinds))
    try:
        return cast(OptionValue, msgspec.convert(value, kinds[key], strict=not is_text))
    except msgspec.ValidationError as error:
        choices = getattr(msgspec.inspect.type_info(kinds[key]), "values", None)
        advice = f"choose from {', '.join(map(str, choices))}" if choices else str(error).replace("`", "").lower()
        raise ValueError(f"the option {key} cannot be {value!r}; {advice}") from None


class Options(QObject, Generic[_Record]):
    changed = Signal()

    def __init__(self, document: Document, owner: str, record: type[_Record], parent: QObject) -> None:
        super().__init__(parent)
        self._document, self.owner, self._record = document, owner, record
        self._setters: list[tuple[str, Callable[[Any], object]]] = []
        self.controls: dict[str, QWidget] = {}  # by the key that each edits
        self._is_showing = False
        self._stored = document.view.options.get(owner, {})
        self.value = self._read()
        document.view_changed.connect(self._follow_view)

    def set(self, **changes: OptionValue) -> None:
        stored = msgspec.to_builtins(msgspec.structs.replace(self.value, **changes))
        self._document.set_view(self._document.view.with_options(self.owner, stored))

    def bind(self, key: str, control: _Control) -> _Control:
        """Keep a control and an option equal. The values of a combo box or tab bar are its items' data."""
        read, write, edited = _accessors(control)
        write(getattr(self.value, key))
        self._setters.append((key, write))
        if isinstance(control, QWidget):
            self.controls[key] = control
        edited.connect(lambda *_: None if self._is_showing else self.set(**{key: read()}))
        return control

    def _read(self) -> _Record:
        try:
            return msgspec.convert(self._stored, self._record)
        except msgspec.ValidationError as error:
            self._document.refused.emit(f"The options for {self.owner} were not used: {error}.")
            return self._record()

    def _follow_view(self) -> None:
        if (stored := self._document.view.options.get(self.owner, {})) == self._stored:
            return
        self._stored = stored
        self.value, self._is_showing = self._read(), True
        try:
            for key, write in self._setters:
                write(getattr(self.value, key))
        finally:
            self._is_showing = False
        self.changed.emit()


def _accessors(control: Any) -> tuple[Callable[[], Any], Callable[[Any], object], Any]:
    """Return how to read a control, how to write it, and the signal that says it was edited."""
    if isinstance(control, QComboBox):
        box = control
        return box.currentData, lambda value: box.setCurrentIndex(box.findData(value)), box.currentIndexChanged
    if isinstance(control, QTabBar):
        tabs = control

        def turn_to(value: object) -> None:
            tabs.setCurrentIndex([tabs.tabData(index) for index in range(tabs.count())].index(value))

        return lambda: tabs.tabData(tabs.currentIndex()), turn_to, tabs.currentChanged
    if isinstance(control, QAbstractButton | QAction):
        return control.isChecked, control.setChecked, control.toggled
    return control.value, control.setValue, control.valueChanged
