"""Several bounds side by side, solved for m, ε or δ from typed numbers."""

import math
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import asdict
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from pacgui.classes.base import HypothesisClass
from pacgui.experiments.bound_claims import SYMBOLS, scope, solved
from pacgui.experiments.guarantees import size_if_any
from pacgui.scene import Scene
from pacgui.theory.bounds import BOUNDS, Bound, Givens
from pacgui.theory.bounds.givens import MAX_VC_DIMENSION
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.widgets import Text, button, described, plain_tooltip, row, vertical_layout
from pacgui.ui.panels.bounds.charts import Picture, Plotted
from pacgui.ui.panels.bounds.options import BoundsOptions, Group
from pacgui.words import all_digits, unbroken
from pacgui.work import Stop

_GROUPS: dict[Group, str] = {"vc": "Bounds from d", "finite": "Bounds from N", "other": "Other bounds"}
_GROUP_OF_READS: dict[tuple[str, ...], Group] = {("vc_dimension",): "vc", ("class_size",): "finite"}
_FIELDS: dict[str, tuple[str, str, Any, Any]] = {  # symbol, meaning, and the least and greatest value
    "m": ("m", "The number of points", 1, 10**15),
    "class_size": ("N", "The number of hypotheses", 1, 10**15),
    "vc_dimension": ("d", "The VC dimension", 1, MAX_VC_DIMENSION),
    "rank": ("k", "The place of the class in its family", 1, 10**6),
    "bits": ("bits", "The length of the hypothesis’s description", 0, 10**9),
    "mistakes": ("mistakes", "Mistakes on the test set", 0, 10**9),
    "complexity": ("R", "The sample’s empirical Rademacher complexity", 0.0, 1.0),
}
_HEADINGS = {"Bound": 40, "Quantity": 31, "Result": 29}  # with each column's share of the width
_FROM_SCENE = ("group", "m", "class_size", "vc_dimension")


class Question(NamedTuple):
    options: BoundsOptions  # with the scene's numbers in place of None
    epsilon: float
    delta: float
    followed: HypothesisClass | None = None  # the scene's class, while d is its VC dimension

    @classmethod
    def of(cls, scene: Scene, options: BoundsOptions) -> "Question":
        H = scene.hypothesis_class
        has_dimension = 1 <= H.vc_dimension < math.inf
        defaults: dict[str, Any] = {
            "group": "finite" if H.size else "vc",
            "m": len(scene.sample) or 1000,
            "class_size": H.size or 100,
            "vc_dimension": int(H.vc_dimension) if has_dimension else 3,
        }
        typed = {name: value for name, value in asdict(options).items() if value is not None}
        followed = H if has_dimension and options.vc_dimension is None else None
        return cls(BoundsOptions(**(defaults | typed)), scene.epsilon, scene.delta, followed)

    @property
    def bounds(self) -> list[Bound]:
        if names := self.options.row_names:
            return [each for each in BOUNDS.values() if each.name in names]
        return [each for each in BOUNDS.values() if _GROUP_OF_READS.get(each.reads, "other") == self.options.group]

    @property
    def fields(self) -> list[str]:
        """The typed numbers that the answers depend on."""
        read = {"m", *(name for bound in self.bounds for name in bound.reads)} - {self.options.unknown}
        return [name for name in _FIELDS if name in read]

    @property
    def allows_power(self) -> bool:
        return self.options.group != "finite" and (self.options.vc_dimension or 0) >= 2

    def givens(self, bound: Bound) -> Givens:
        uses_power = self.options.power_growth and self.allows_power and bool(bound.growth_at)
        numbers = {name: getattr(self.options, name) for name in bound.reads}
        H = self.followed if "vc_dimension" in bound.reads else None
        return Givens(power_growth=uses_power, hypothesis_class=H, **numbers)

    def value(self, bound: Bound) -> float | None:
        m, givens = self.options.m or 1, self.givens(bound)
        try:
            if self.options.unknown == "m":
                return bound.sample_size(self.epsilon, self.delta, givens)
            if self.options.unknown == "epsilon":
                return bound.epsilon(m, self.delta, givens)
            return bound.delta(m, self.epsilon, givens)
        except ValueError:  # the bound does not cover these numbers
            return None

    @property
    def growth_text(self) -> str:
        if self.options.power_growth and self.allows_power:
            return "mᵈ in place of Π(m)"
        if self.followed is None:
            return "Sauer’s bound in place of Π(m)"
        return f"Π(m) of {self.followed.title.lower()}, or an upper bound where it is not known"

    @property
    def text(self) -> str:
        numbers = [f"{_FIELDS[name][0]} = {getattr(self.options, name):,}" for name in self.fields]
        shares = {"ε": self.epsilon, "δ": self.delta}
        numbers += [
            f"{name} = {all_digits(value)}" for name, value in shares.items() if name != SYMBOLS[self.options.unknown]
        ]
        growth = f", and {self.growth_text}" * any(bound.growth_at for bound in self.bounds)
        return f"For i.i.d. points and a fixed class, with {', '.join(numbers)}{growth}."


class Calculation(NamedTuple):
    question: Question
    answers: dict[Bound, str]
    picture: Picture

    def table(self) -> list[tuple[object, ...]]:
        """Return a row for each bound, with the numbers that went into it. `value` is empty where there is none."""
        question = self.question
        unknown = question.options.unknown
        given = {name: getattr(question.options, name) for name in question.fields}
        given |= {name: getattr(question, name) for name in ("epsilon", "delta") if name != unknown}
        rows: list[tuple[object, ...]] = [("bound", "quantity", "solved_for", "value", "result", *given, "growth")]
        for bound, answer in self.answers.items():
            growth = question.growth_text if bound.growth_at else ""
            rows.append((bound.name, scope(bound), unknown, question.value(bound), answer, *given.values(), growth))
        return rows


def calculate(question: Question, _stop: Stop) -> Calculation:
    options, epsilon, delta, _ = question
    m, answers, plotted = options.m or 1, {}, []
    for bound in question.bounds:
        givens = question.givens(bound)
        answers[bound] = solved(bound, options.unknown, m, epsilon, delta, givens)
        plotted.append(Plotted(bound, givens, size_if_any(bound, epsilon, delta, givens)))
    picture = Picture(tuple(plotted), epsilon, delta, 0 if options.unknown == "m" else m)
    return Calculation(question, answers, picture.prepared())


class CalculatorInputs(QWidget):
    def __init__(self, options: Options[BoundsOptions]) -> None:
        super().__init__()
        self._options = options
        self.group = described(QComboBox(), "Bounds to solve", "Which bounds to put side by side")
        for group, title in _GROUPS.items():
            self.group.addItem(title, group)
        self.group.currentIndexChanged.connect(lambda: options.set(group=self.group.currentData(), rows=""))
        self.unknown = described(QComboBox(), "Solve for", "The number to find")
        for unknown, symbol in SYMBOLS.items():
            self.unknown.addItem(f"solved for {symbol}", unknown)
        options.bind("unknown", self.unknown)
        self.power = described(QCheckBox("Use mᵈ"), "Use mᵈ", "Put mᵈ in place of Π(m), as Learning From Data does")
        options.bind("power_growth", self.power)
        forget = partial(options.set, **dict.fromkeys(_FROM_SCENE))
        self.reset = button("Reset", "Go back to the m, N and d of the scene", forget)
        self.boxes: dict[str, NumberBox[Any]] = {}
        for name, (symbol, meaning, least, most) in _FIELDS.items():
            step, prefix = 0.01 if most == 1 else 1, f"{symbol} = "
            box = NumberBox(symbol, meaning, least, least, most, step=step, prefix=prefix, digits=9, arrows=False)
            box.setMinimumWidth(40)
            box.valueChanged.connect(partial(self._type, name))
            self.boxes[name] = box
        column = vertical_layout(self, spacing=4)
        column.addLayout(row(self.group, self.unknown, self.power, None, self.reset))
        column.addLayout(row(*self.boxes.values(), None))

    def show_question(self, question: Question) -> None:
        with QSignalBlocker(self.group):
            self.group.setCurrentIndex(self.group.findData(question.options.group))
        for name, box in self.boxes.items():
            box.setVisible(name in question.fields)
            with QSignalBlocker(box):
                box.setValue(getattr(question.options, name))
        self.power.setEnabled(question.allows_power)
        self.reset.setEnabled(any(getattr(self._options.value, name) is not None for name in _FROM_SCENE))

    def _type(self, name: str, value: float) -> None:
        self._options.set(**{name: value})


class CalculatorTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.calculation: Calculation | None = None
        self.numbers = Text(size=0.92, color="muted")
        self.cells: dict[Bound, tuple[Text, Text, Text]] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        self._grid.setHorizontalSpacing(12)
        for column, (heading, share) in enumerate(_HEADINGS.items()):
            self._grid.addWidget(Text(heading, bold=True), 0, column)
            self._grid.setColumnStretch(column, share)
        vertical_layout(self, self.numbers, spacing=4).addLayout(self._grid)

    def show_calculation(self, calculation: Calculation) -> None:
        self.calculation = calculation
        self.numbers.setText(calculation.question.text)
        for bound, answer in calculation.answers.items():
            cells = self.cells.get(bound) or self._add_row(bound)
            cells[-1].setText(unbroken(answer))
            cells[-1].set_color("muted" if "vacuous" in answer or answer[2] not in "=≤≥" else "fit")
        for bound, cells in self.cells.items():
            for cell in cells:
                cell.setVisible(bound in calculation.answers)

    def _add_row(self, bound: Bound) -> tuple[Text, Text, Text]:
        self.cells[bound] = Text(bound.title), Text(scope(bound), color="muted"), Text()
        needs = "; ".join(["i.i.d. points", *(condition.value for condition in bound.conditions)])
        for column, cell in enumerate(self.cells[bound]):
            cell.setToolTip(plain_tooltip(f"{bound.statement} Needs {needs}. {bound.source}."))
            self._grid.addWidget(cell, len(self.cells), column)
        return self.cells[bound]
