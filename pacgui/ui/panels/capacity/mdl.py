"""Minimum description length, on the line."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from pacgui.experiments.candidates import CandidateTable, mdl_table
from pacgui.scene import Scene
from pacgui.theory.description_length import ScoredDescription, shortest_descriptions
from pacgui.theory.interval_code import Description, cuts, frame_ends
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.drawing import Viewport
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.plot import Key, Layer, Plot
from pacgui.ui.kit.theme import theme, tint
from pacgui.ui.kit.widgets import Text, button, described
from pacgui.ui.panels.capacity.captions import explained
from pacgui.ui.panels.capacity.layout import footnote, readout
from pacgui.ui.panels.capacity.trade_off import TradeOff, guarantee, penalty_formula
from pacgui.ui.panels.capacity.word_tree import TreePart, WordTree
from pacgui.ui.panels.topic import Reports, Topic
from pacgui.ui.state.document import Document
from pacgui.words import counted, number
from pacgui.work import Stop

_PURPOSE = "Minimum description length (MDL) prefers hypotheses that take few bits to write down."
_CODE = (
    "A code word gives the number of intervals, a range of x that is cut into 2ᵇ equal cells, the depth b, and each "
    "interval’s first and last cell. The code is prefix-free: no word is the start of another."
)
_MOST_SPELLED_ENDS = 6
_DEEPEST_DRAWN = 7  # finer cells would merge


class MdlOptions(OptionRecord, frozen=True):
    bits: Annotated[int, Meta(ge=1, le=10_000)] | None = None  # of the description on the canvas; None for MDL's pick
    cells: bool = False  # whether the canvas shows the cells of that description


class MdlResult(NamedTuple):
    scene: Scene
    described: list[ScoredDescription]
    candidates: CandidateTable


def _describe(scene: Scene, stop: Stop) -> Reports[MdlResult]:
    front = shortest_descriptions(scene.sample, scene.delta, stop)
    yield MdlResult(scene, front, mdl_table(scene, front, stop)), 1.0


def _spelled(description: Description) -> str:
    count, *rest = description.fields
    if not rest:
        return f"{count} (no interval)"
    frame, depth, *ends = rest
    low, high = map(number, frame_ends(description.frame))
    listed = " ".join(ends[:_MOST_SPELLED_ENDS]) + " …" * (len(ends) > _MOST_SPELLED_ENDS)
    head = f"{count} ({counted(description.k, 'interval')})   {frame} (in [{low}, {high}])"
    return f"{head}   {depth} (b = {description.depth})   {listed}"


class _CellLayer(Layer):
    depth = 5
    description: Description | None = None

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if self.description is not None:
            x, rect = cuts(self.description.frame, self.description.depth), viewport.rect
            columns = viewport.to_pixels(np.column_stack([x, x]))[:, 0].clip(-1e4, 1e4).tolist()
            painter.setPen(tint(theme().accent, 0.55))
            painter.drawLines([QLineF(column, rect.top(), column, rect.bottom()) for column in columns])

    def legend(self) -> list[Key]:
        if self.description is None:
            return []
        return [Key(f"{2**self.description.depth} cells", theme().accent, "hairline")]


class MdlPanel(Topic[MdlResult]):
    name = "mdl"
    title = "MDL"
    tooltip = "Minimum description length: paying for a hypothesis by the bit"
    question = "How many intervals are worth the bits that it takes to write them down?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(MdlOptions)
        self.options.changed.connect(self.restyle)
        self._shown: MdlResult | None = None
        self.example = self.example_button("Open an example", "three-intervals")
        self.back = button("Show MDL’s pick", "Put MDL’s pick back on the canvas", lambda: self.options.set(bits=None))
        self.add_controls(self.back, None, self.example, small=True)
        self.picture_controls = (self.back,)
        self.trade_off = TradeOff(self, "MDL", "code")
        self.trade_off.pointed.connect(self._sketch)
        self.trade_off.chosen.connect(self._keep)
        self.word = described(Text(bold=True), "Code word", "The hypothesis on the canvas, as the code spells it")
        self.content.addWidget(readout(self.parts, "code", "The code word", self.word, footnote(_CODE)))
        self.content.addWidget(readout(self.parts, "penalty", "The penalty", penalty_formula("mdl"), answers=()))
        self._cells, self._tree, self.tree = _CellLayer(), WordTree(), Plot("The tree of short words")
        canvas.add_layer(self._cells)
        self.tree.add_layer(self._tree)
        self.add_part("words", "Prefix-free words", self.tree, stretch=1, answers=(), kind=TreePart)
        self.parts.set_aside(("words",))

    def refresh(self) -> None:
        scene = self.document.scene
        if not len(scene.sample):
            self.explain("Add points, or open the example, to trade bits against mistakes.", _PURPOSE)
            return
        key = scene.sample, scene.delta, scene.test, scene.world, scene.is_sampled, scene.is_foreign_to_world
        self.ask(partial(_describe, scene), *key)

    def present(self, result: MdlResult) -> None:
        self._shown = result
        picked = result.described[result.candidates.picks["MDL"]]
        description = picked.description
        self.headline.setText(
            f"Minimum description length picks {counted(description.k, 'interval')} of x, written in "
            f"{counted(description.bits, 'bit')}, with {counted(picked.mistakes, 'mistake')}."
        )
        self.detail.setText(guarantee(result.scene, picked.bound, "code", "MDL’s pick"))
        self.trade_off.show_candidates(
            result.candidates, "length of the description, in bits", self._kept_index(result)
        )
        if self.parts.shows("words"):
            self._tree.shows_blocked = not self.hides_answers
            for side in ("left", "bottom"):
                self.tree.plotItem.hideAxis(side)
            self.tree.redraw()
        self._sketch()

    def clear_canvas(self) -> None:
        super().clear_canvas()
        self._cells.description = None
        self.canvas.redraw()

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        words = [
            (d.description.bits, d.description.k, d.mistakes, " ".join(d.description.fields))
            for d in self.result.described
        ]
        columns = self.result.candidates.columns()
        rows = [(*word, *rest) for word, *rest in zip(words, *columns.values(), strict=True)]
        return [("bits", "intervals", "mistakes", "code_word", *columns), *rows]

    def _kept_index(self, front: MdlResult) -> int:
        lengths, bits = [each.description.bits for each in front.described], self.options.value.bits
        return lengths.index(bits) if bits in lengths else front.candidates.picks["MDL"]

    def _keep(self, index: int) -> None:
        if (front := self._shown) is not None:
            is_pick = index == front.candidates.picks["MDL"]
            self.options.set(bits=None if is_pick else front.described[index].description.bits)

    def _sketch(self) -> None:
        if self.result is None or (front := self._shown) is None or not self.is_active:
            return
        pick, is_hidden = front.candidates.picks["MDL"], self.hides_answers
        index = pick if self.trade_off.current is None else self.trade_off.current
        description = front.described[index].description
        self.back.setEnabled(self._kept_index(front) != pick)
        self.word.setText(f"Code word:   {_spelled(description)}")
        has_cells = self.options.value.cells and not is_hidden and description.depth <= _DEEPEST_DRAWN
        self._cells.description = description if has_cells else None
        self.canvas.redraw()
        name = (
            "MDL’s pick"
            if index == pick and description.bits != self.options.value.bits
            else f"Best in {counted(description.bits, 'bit')}"
        )
        self.show_instead(
            [] if is_hidden else [explained(Shape(description.hypothesis, "ink", name), front.scene.sample)]
        )
