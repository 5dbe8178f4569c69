"""The game against halving: who is left to vote, where they disagree, and how they would vote under the pointer."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QPainter

from pacgui.experiments.stage import Stage
from pacgui.geometry.regions import Rectangle, Region
from pacgui.learners.halving import HalvingRun, MajorityVote
from pacgui.ui.canvas.learners.base import LearnerLayer
from pacgui.ui.kit.drawing import Viewport, paint_outline
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.words import point_letter

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas

_MOST_ON_LINE, _MOST_IN_PLANE = 100, 12  # hypotheses that can be told apart


class _GameLayer(LearnerLayer):
    @property
    def game(self) -> tuple[Stage, HalvingRun, MajorityVote] | None:
        stage = self.stage
        if stage and isinstance(stage.run, HalvingRun) and isinstance(stage.hypothesis, MajorityVote):
            return stage, stage.run, stage.hypothesis
        return None


class VersionSpaceLayer(_GameLayer):
    depth = 41  # above the vote, whose boundary runs along those of its voters

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._tracer = canvas.tracer()
        self._listed: Stage | None = None
        self._disputed: list[Region] = []
        self._members: list[Rectangle] = []

    @property
    def members(self) -> list[Rectangle]:
        """The version space, if it is small enough to draw."""
        if (game := self.game) is None or game[0].has_ended:
            return []
        stage, run, vote = game
        if stage is not self._listed:
            self._listed, self._disputed, self._members = stage, [], []
            if vote.size <= (_MOST_ON_LINE if stage.scene.hypothesis_class.on_line else _MOST_IN_PLANE):
                boxes = run.voters(len(stage.counted))
                self._members = [Rectangle(*box) for box in boxes.tolist() if box[0] <= box[1] and box[2] <= box[3]]
        return self._members

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (game := self.game) is None or game[0].has_ended:
            return
        members = self.members
        self._disputed = self._disputed or [game[2].disputed]
        [disputed] = self._tracer.outlines(self._disputed, viewport)
        paint_outline(painter, viewport, disputed, theme().muted, fill=0.18, width=0)
        for member in members:
            paint_outline(painter, viewport, viewport.outline(member), theme().ink, fill=0, width=1.4)

    def legend(self) -> list[Key]:
        if (game := self.game) is None or game[0].has_ended:
            return []
        keys = [Key("still voting", theme().ink, "line")] * bool(self.members)
        if not self.document.scene.sample:  # the vote is drawn before any point, when the fit has no key of its own
            keys.insert(0, Key(self.document.learning.name, theme().fit, "area"))
        return keys + [Key("split vote", theme().muted, "area")] * (game[2].size > 1)


class TurnLayer(_GameLayer):
    depth = 70

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        canvas.hovered.connect(lambda _: None if self.game is None else canvas.redraw())

    @property
    def offer(self) -> str:
        """The vote that a point under the pointer would get."""
        game, position, document = self.game, self.canvas.pointer.position, self.document
        if game is None or position is None or len(document.spotlight) or document.view.hides("counts"):
            return ""
        stage, run, vote = game
        is_next = stage.taken is None and run.realizable_points == len(run.sample)
        return "{:,} for +, {:,} for −".format(*vote.votes(position)) if is_next else ""

    def paint(self, painter: QPainter, viewport: Viewport) -> None:
        if (game := self.game) is None:
            return
        stage, run, _ = game
        if stage.taken or stage.has_ended:
            row = (stage.taken or len(run.steps)) - 1
            words = point_letter(row) * (not self.canvas.options.value.letters), "none left" * stage.has_ended
            self.point_out(painter, viewport, row, ": ".join(filter(None, words)))
        if (offer := self.offer) and (position := self.canvas.pointer.position) is not None:
            self.write_beside(painter, viewport, viewport.to_pixels(np.array([position]))[0], 14 * theme().scale, offer)
