"""A slider beside the box for the same number."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.widgets import Text, described, row


class NumberSlider(QWidget):
    """The box holds the number. The slider sets it to one of `stops`, and rests at the stop nearest to it."""

    def __init__(self, label: str, box: NumberBox[Any], stops: Sequence[float]) -> None:
        super().__init__()
        self.box = box
        self.slider = described(QSlider(Qt.Orientation.Horizontal), f"{box.accessibleName()} slider", "")
        self.slider.setToolTip(box.toolTip())
        self.slider.setMinimumWidth(60)
        self.setLayout(line := row(Text(label, bold=True, wrap=False), self.slider, box))
        line.setStretch(1, 1)
        self.set_stops(stops)
        self.slider.valueChanged.connect(lambda index: box.setValue(self._stops[index]))
        box.valueChanged.connect(self._follow_box)

    def set_stops(self, stops: Sequence[float]) -> None:
        self._stops = stops
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, len(stops) - 1)
            self.slider.setPageStep(max(len(stops) // 10, 1))
        self._follow_box()

    def _follow_box(self) -> None:
        distances = [abs(stop - self.box.value()) for stop in self._stops]
        with QSignalBlocker(self.slider):
            self.slider.setValue(distances.index(min(distances)))
