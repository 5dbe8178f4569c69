"""How the experiments show chances and risks, and the caveats that go with them."""

import math

from pacgui.experiments.frequencies import Frequency, percent
from pacgui.ui.kit.bars import Bar
from pacgui.ui.kit.parts import Part, Parts
from pacgui.ui.kit.widgets import Text
from pacgui.words import number, scientific

INTERVALS = "A range in parentheses shows the trials’ 95% margin of error."
_VISIBLE_ERROR = 1e-4


def decimal(value: float) -> str:
    """Return "0.0493" or "4.9×10⁻⁵", and never "4.93e-05"."""
    is_plain = value == 0 or 1e-4 <= abs(value) < 1e6
    return number(value) if is_plain else scientific(value)


def estimate_caveat(error: float) -> str:
    """Return what to say of true risks that may be off by `error`. An integral's is far too small to see."""
    return f"Each true risk is an estimate, within {number(error, 2)}." if error >= _VISIBLE_ERROR else ""


def observed_bar(name: str, share: Frequency, color: str = "mistake") -> Bar:
    return Bar(name, share.value, color, (share.low, share.high), str(share))


def limit_bar(name: str, chance: float) -> Bar:
    """Return the bar of an upper bound on a probability. Only a real chance is written as a percentage."""
    if chance < 1:
        return Bar(name, chance, text=percent(chance))
    return Bar(name, chance, text=f"vacuous ({decimal(chance)} ≥ 1)" if math.isfinite(chance) else "vacuous")


class ChartPart(Part):
    """A chart with text around it, which must not eat into the chart's height on the page."""

    def page_height(self, width: int) -> int:
        return max(self.content.heightForWidth(width), self.content.sizeHint().height()) + round(0.4 * width)


class Caveat:
    """A note that goes wherever some number is shown. It stands once, under the last of its parts that is visible."""

    def __init__(self, parts: Parts, *names: str, text: str = "") -> None:
        self._parts = parts
        self._labels = {name: Text(size=0.88, color="muted") for name in names}
        for name, label in self._labels.items():
            parts[name].column.addWidget(label)
        parts.changed.connect(self._place)
        self.say(text)

    def say(self, *sentences: str) -> None:
        self.text = " ".join(filter(None, sentences))
        self._place()

    def _place(self) -> None:
        shown = [name for name in self._labels if self._parts.shows(name)]
        for name, label in self._labels.items():
            label.setText(self.text)
            label.setVisible(bool(self.text) and [name] == shown[-1:])
