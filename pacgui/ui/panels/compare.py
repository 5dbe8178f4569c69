"""The planar classes' best fits to the sample, side by side."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.classes.base import Fit, HypothesisClass
from pacgui.sample import Sample
from pacgui.theory.comparison import best_learnable, fit_classes, is_simplest
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.notation import class_title
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.widgets import Note
from pacgui.ui.panels.compare_tiles import Tile, Tiles
from pacgui.ui.panels.panel import Panel
from pacgui.ui.state.document import Document
from pacgui.words import counted
from pacgui.work import Stop
from pacgui.worlds.risk import Risk, true_risk
from pacgui.worlds.world import World

_Fits = dict[HypothesisClass, Fit]
_PROJECTED = ("half-plane", "circle", "rectangle", "memorizer", "triangle", "convex")  # the last give way first


class _Comparison(NamedTuple):
    sample: Sample
    fits: _Fits
    risks: dict[HypothesisClass, Risk]


def _compare(classes: list[HypothesisClass], sample: Sample, world: World | None, stop: Stop) -> Iterator[_Comparison]:
    risks: dict[HypothesisClass, Risk] = {}
    measured: _Fits = {}
    for fits in fit_classes(classes, sample, stop):
        for H, fit in fits.items():
            if world is not None and measured.get(H) is not fit:
                stop.check()
                risks[H], measured[H] = true_risk(world, fit.hypothesis), fit
        yield _Comparison(sample, fits, dict(risks))


def _verdict(fits: _Fits) -> str:
    best, is_proven = best_learnable(fits)
    if mistakes := fits[best].mistakes:
        lead = "Of the classes with finite VC dimension"
        found = "fit best" if is_proven else "have the best fit found"
        return f"{lead}, {best.title.lower()} {found}: {counted(mistakes, 'mistake')}."
    others = "does" if is_simplest(best, fits) else "was found to"
    return f"{best.title} fit every point, and no simpler class {others}."


def _is_compared(tile: Tile) -> bool:
    return tile.H.is_compared or tile.is_chosen


class _TilesPart(Part):
    def page_height(self, width: int) -> int:
        [grid] = self.findChildren(Tiles)
        return grid.page_height(width)


class ComparePanel(Panel):
    name = "compare"
    title = "Which shape is it?"
    question = "Which class fits these points best?"

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        planar = [hypothesis_class(name) for name, H in CLASSES.items() if not H.on_line]
        self.tiles = [Tile(H) for H in sorted(planar, key=lambda each: each.vc_dimension)]
        for tile in self.tiles:
            tile.clicked.connect(partial(self._choose, tile))
            tile.pointed_at.connect(partial(self._point_at, tile))
        self._grid, self._note = Tiles(self.tiles), Note("muted", size=1.0)
        moral = "A richer class can fit more labelings, and needs more points before its fit can be trusted."
        self._note.say(moral, "Click a class to choose it.")
        fits = self.parts.add("fits", "Best fits", self._grid, self._note, small=True, answers=(), kind=_TilesPart)
        self.body.addWidget(fits, 1)
        self.body.addStretch(0)
        self._comparison = _Comparison(Sample(), {}, {})
        self._pointed: Tile | None = None
        self._job = self.job(self._show, grace_ms=1000)
        self.parts.changed.connect(self.restyle)
        document.changed.connect(self._drop_hidden_risks)
        self.restyle()

    def refresh(self) -> None:
        scene = self.document.scene
        for tile in self.tiles:
            tile.is_chosen = type(tile.H) is type(scene.hypothesis_class)
            tile.H = scene.hypothesis_class if tile.is_chosen else hypothesis_class(tile.H.name)
            tile.is_on_page = self.document.medium == "page"
            tile.update()
        self._arrange()
        if not len(scene.sample) or self.document.view.hides("fit"):
            self._job.cancel()
            self._show(_Comparison(scene.sample, {}, {}))
        else:
            request = [tile.H for tile in self.tiles if _is_compared(tile)], scene.sample, scene.visible_world
            self._job.submit(partial(_compare, *request), key=request)

    def restyle(self) -> None:
        self._show(self._comparison)

    def retract(self) -> None:
        self._pointed = None
        self._offer()

    def table(self) -> Sequence[Sequence[object]]:
        header = ("class", "vc_dimension", "mistakes", "unavoidable", "true_risk")
        rows = [
            (tile.H.name, tile.H.vc_dimension, tile.fit.mistakes, tile.fit.unavoidable, tile.risk and tile.risk.value)
            for tile in self.tiles
            if tile.fit is not None
        ]
        return [each[: 5 if self._comparison.risks else 4] for each in (header, *rows)]

    def _drop_hidden_risks(self) -> None:
        if self._comparison.risks and self.document.scene.visible_world is None:
            self._job.cancel()
            self._show(self._comparison._replace(risks={}))

    def _show(self, comparison: _Comparison) -> None:
        self._comparison, view = comparison, self.document.view
        sample, fits, risks = _Comparison(comparison.sample, {}, {}) if view.hides("fit") else comparison
        for tile in self.tiles:
            tile.sample, tile.fit, tile.risk = sample, fits.get(tile.H), risks.get(tile.H)
            tile.hides_dimension = view.hides("dimension")
            tile.setAccessibleDescription(", ".join(tile.lines()))
        self._note.setVisible(self.parts.is_large and self.document.medium == "screen")
        self._arrange()
        waiting = self.question if len(sample) else "Add points to see how well each class fits them."
        self.headline.setText(_verdict(fits) if fits else waiting)
        self._offer()

    def _arrange(self) -> None:
        """A projector has room for six tiles. The scene's class is among them, and so is the one in the headline."""
        is_projected = self.document.medium == "projector"
        fits = {tile.H: tile.fit for tile in self.tiles if tile.fit is not None}
        needed = [tile.H.name for tile in self.tiles if tile.is_chosen]
        needed += [best_learnable(fits)[0].name] if fits else []
        projected = list(dict.fromkeys([*needed, *_PROJECTED]))[: len(_PROJECTED)]
        for tile in self.tiles:
            tile.is_projected = is_projected
            tile.setHidden(not _is_compared(tile) or (is_projected and tile.H.name not in projected))
        self._grid.arrange()

    def _point_at(self, tile: Tile, is_pointed_at: bool) -> None:
        self._pointed = tile if is_pointed_at else None
        self._offer()

    def _offer(self) -> None:
        tile = self._pointed
        self.canvas.offer(self, Subject(class_title(tile.H), tile.fit.hypothesis) if tile and tile.fit else None)

    def _choose(self, tile: Tile) -> None:
        self.document.edit("Change class", self.document.scene.with_class(tile.H))


PANELS = (ComparePanel,)
