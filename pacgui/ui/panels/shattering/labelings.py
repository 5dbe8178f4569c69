"""The first page: the verdict on these points, and the gallery of their labelings."""

import zlib
from collections.abc import Iterable, Sequence
from functools import partial
from typing import get_args

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox

from pacgui.geometry.points import Ints
from pacgui.theory.shattered_sets import ShatteredSubset, largest_shattered
from pacgui.theory.shattering import MOST_LISTED, decode_labelings
from pacgui.ui.kit.options import Options
from pacgui.ui.kit.widgets import Note, Text, button, described, row
from pacgui.ui.panels.panel import NextAnswer, Panel
from pacgui.ui.panels.shattering.gallery import Gallery, GalleryPart
from pacgui.ui.panels.shattering.gallery_state import LabelingList, PointSubset
from pacgui.ui.panels.shattering.options import Filter, ShatteringOptions
from pacgui.ui.panels.shattering.page import Page, Prose
from pacgui.ui.panels.shattering.preview import Excerpt, Finding, examine
from pacgui.ui.state.document import NO_ROWS
from pacgui.words import counted, number, point_letter, power, scientific
from pacgui.work import Stop

_FILTERS: tuple[Filter, ...] = get_args(Filter)
_VERDICTS = {True: "shattered", False: "not shattered", None: "unknown whether shattered"}
_HINT = "Click a labeling to see it on the canvas."
_REASON_LINES = 3  # kept free on a projector, so that no tile moves when a reason appears
_MOST_DISCUSSED = 6  # points; the tiles of more need all the room
_PATIENCE_MS = 200  # for which the picture of other points may stay


def _amount(count: int) -> str:
    if count < 10**9:
        return f"{count:,}"
    return power(2, count.bit_length() - 1) if count.bit_count() == 1 else f"≈ {scientific(count)}"


def _verdict(listing: LabelingList, hides_dimension: bool) -> str:
    size, verdict = len(listing.subset), _VERDICTS[listing.shattered]
    if listing.count is None:
        d = listing.subset.hypothesis_class.vc_dimension
        reason = f", since d = {d}" if size > d and not hides_dimension else ""  # the few listed may be shattered
        return f"{counted(size, 'point')}: {verdict}{reason}"
    return f"{_amount(listing.count)} of {_amount(1 << size)} labelings: {verdict}"


def _advice(listing: LabelingList, shown: Filter, hides_dimension: bool) -> tuple[str, str]:
    """Return a fact about the gallery, and a hint."""
    size, d = len(listing.subset), listing.subset.hypothesis_class.vc_dimension
    if len(listing.listed) < size:
        excuse = "There are too many labelings to count." if listing.count is None and not listing.is_counting else ""
        return excuse, f"Select up to {MOST_LISTED} points to see their labelings."
    if listing.shattered:
        return ("" if hides_dimension else f"These points are shattered, so d ≥ {size}."), _HINT
    if size <= d and not hides_dimension:
        return f"The class does shatter some other {counted(size, 'point')}.", _HINT
    return ("", _HINT) if shown == "possible" else ("Hatched labelings are impossible.", "Click one to see why.")


def _reason(finding: Finding, has_letters: bool) -> str:
    if finding.obstruction is not None:
        letters = ", ".join(map(point_letter, finding.subset.rows[finding.blamed].tolist()))
        return f"Impossible for {letters if has_letters else 'the ringed points'}. {finding.obstruction.reason.text}"
    return f"Possible, with this witness: {finding.witness_text}." if finding.witness else ""


def _labeling_name(rows: Ints, signs: str) -> str:
    """Return the name by which a view reveals a labeling, such as "A+B-D+"."""
    return "".join(point_letter(row) + sign for row, sign in zip(rows.tolist(), signs, strict=True))


def _code(signs: str) -> int:
    return sum(1 << index for index, sign in enumerate(signs) if sign == "+")


def _signs(positive: Iterable[object]) -> str:
    return "".join("+" if each else "-" for each in positive)


def _find_largest(sample: PointSubset, stop: Stop) -> tuple[PointSubset, ShatteredSubset]:
    return sample, largest_shattered(sample.shattering(stop))


def _about_largest(sample: PointSubset, largest: ShatteredSubset) -> str:
    size = len(largest.rows)
    if not size and largest.is_largest:
        return "Not even one point of this sample is shattered."
    if not largest.is_largest:
        return f"The largest subset found, with {counted(size, 'point')}. This sample may have a larger one."
    if size == len(sample):
        return "The whole sample is shattered."
    if size == sample.hypothesis_class.vc_dimension:
        return f"A largest shattered subset: the class shatters no {size + 1} points anywhere."
    return f"A largest shattered subset: no {size + 1} points of this sample are shattered, though some elsewhere are."


class LabelingsPage(Page):
    name, title = "gallery", "Labelings"
    purpose = "Which labelings the class can give to these points"
    question = "Can the class give every labeling?"
    answers = ("verdicts", "counts")

    def __init__(self, panel: Panel, options: Options[ShatteringOptions]) -> None:
        super().__init__(panel, options)
        self.gallery, self.caption = Gallery(panel, "Labelings"), Prose()
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.excerpt, self.boxes = Prose(), Excerpt(panel.canvas)
        self.gallery.setAccessibleDescription("Arrow keys preview a labeling, Enter applies it, and Escape goes back.")
        self.scope, self.note = Text(size=0.92, color="muted"), Note()
        self.filter = described(QComboBox(), "Labelings to show", "Which labelings the gallery shows")
        self.filter.addItems([name.title() for name in _FILTERS])
        self.filter.setMinimumContentsLength(14)
        self.filter.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.largest = button("Largest subset", "Select a largest shattered subset of the sample", self._seek_largest)
        self.apply = button("Apply", "Give the points these labels (Enter). Undo takes it back.", self.preview.apply)
        self.back = button("End preview", "Show the sample's own labels again (Escape)", self.preview.end)
        controls = row(self.filter, None, self.largest, self.apply, self.back)
        contents = self.scope, self.excerpt, self.gallery, self.caption, self.note
        part = self.add_part("gallery", "Labelings", *contents, answers=(), kind=GalleryPart)
        part.column.setStretchFactor(self.gallery, 1)
        self.add_part("gallery-controls", "Gallery controls", controls, answers=(), controls=True)

        self._largest: tuple[PointSubset, ShatteredSubset] | None = None
        self._rows = self.subset().rows  # those that the preview was chosen among
        self._examining = self.job(self._show_finding)
        self._seeking = self.job(self._select_largest, grace_ms=0)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._admit_waiting)
        self.filter.activated.connect(lambda index: options.set(filter=_FILTERS[index]))
        self.gallery.changed.connect(self._follow_gallery)
        self.gallery.picked.connect(self._pick)
        self.gallery.entered.connect(self.preview.apply)
        self.preview.ended.connect(self._unpick)
        self.preview.flip = self._flip
        options.changed.connect(self._follow_labeling)
        self.document.changed.connect(self._seeking.cancel)
        self.document.selection_changed.connect(self._follow_selection)
        self.document.spotlight_changed.connect(self.gallery.viewport().update)

    @property
    def _hides_dimension(self) -> bool:
        return self.document.view.hides("dimension")

    @property
    def _answer_name(self) -> str:
        """A selection is another set of points, with its own answer."""
        rows = self.document.selection
        return f"{self.name}-{zlib.crc32(rows.astype('<i8').tobytes()):08x}" if self.uses_selection else self.name

    @property
    def is_revealed(self) -> bool:
        return self.document.view.reveals(self._answer_name)

    def _hides(self, finding: Finding) -> bool:
        return self.is_hidden and not self.document.view.reveals(self._name_of(finding))

    def _name_of(self, finding: Finding) -> str:
        assert finding.labels is not None
        return _labeling_name(finding.subset.rows, _signs(finding.labels > 0))

    def next_answer(self) -> NextAnswer | None:
        view, finding = self.document.view, self.preview.finding
        if finding is not None and self._hides(finding):
            return NextAnswer("this labeling", view.revealing(self._name_of(finding)))
        if self.is_hidden and self.panel.isVisible():
            return NextAnswer("all the labelings", view.revealing(self._answer_name))
        return None

    def _revealed_codes(self) -> frozenset[int]:
        if (state := self.gallery.state) is None:
            return frozenset()
        rows, names = state.listing.listed.rows, self.document.view.revealed
        found = {name: "".join(sign for sign in name if sign in "+-") for name in names}
        return frozenset(
            _code(signs)
            for name, signs in found.items()
            if len(signs) == len(rows) and name == _labeling_name(rows, signs)
        )

    def _flip(self, rows: Ints) -> None:
        if (finding := self.preview.finding) is not None and finding.labels is not None:
            self.options.set(labeling=_signs((finding.labels > 0) ^ np.isin(finding.subset.rows, rows)))

    def refresh(self) -> None:
        subset, state = self.subset(), self.gallery.state
        self.gallery.set_filter(self.options.value.filter)
        self.gallery.show_labelings(subset if len(subset) else None)
        if len(subset) and not (state and state.listing.subset.resembles(subset)) and not self._patience.isActive():
            self._patience.start()
        self._follow_labeling()

    def follow_view(self) -> None:
        self.gallery.hide_answers(self.is_hidden, self._hides_dimension)
        if self.is_hidden:
            self.retract()
        self._follow_labeling()

    def retract(self) -> None:
        super().retract()
        self.gallery.choose(None)
        self.boxes.mark(NO_ROWS)

    def restyle(self) -> None:
        self.gallery.restyle()

    def table(self) -> Sequence[Sequence[object]] | None:
        if (state := self.gallery.state) is None:
            return None
        listed, codes = state.listing.listed, state.listing.codes("all")
        labels, possible = np.where(decode_labelings(codes, len(listed)), 1, -1), state.listing.possible[codes]
        header = [*(f"point_{row + 1}" for row in listed.rows), "realizable"]
        return [header, *np.column_stack([labels, possible]).tolist()]

    def _describe(self) -> None:
        state, finding = self.gallery.state, self.preview.finding
        subset = state.listing.subset if state else self.subset()
        d = subset.hypothesis_class.vc_dimension
        if state is not None:
            self.say(_verdict(state.listing, self._hides_dimension))
            possible = int(np.count_nonzero(state.listing.possible))
            counts = len(state.listing.possible), possible, len(state.listing.possible) - possible
            for index, (name, count) in enumerate(zip(_FILTERS, counts, strict=True)):
                self.filter.setItemText(index, name.title() if self.is_hidden else f"{name.title()} ({count:,})")
            self.filter.setCurrentIndex(_FILTERS.index(state.filter))
        elif not len(subset):
            self.say("Add points to see their labelings.")
        elif self.gallery.refusal:
            self.say(f"No list of labelings: {self.gallery.refusal}.")
        elif len(subset) > d:
            self.say(f"{counted(len(subset), 'point')}: not shattered")
        else:
            self.say(f"Trying the labelings of {counted(len(subset), 'point')}…")
        where = f"On {self.these_points(len(subset))}. " if len(subset) else ""
        self.scope.setText(where + ("" if self._hides_dimension else f"The class has VC dimension {number(d)}."))
        self.note.say(*self._note())
        for remark in (self.scope, self.note):
            remark.setVisible(self.panel.parts.is_large and self.document.medium == "screen")
        self._describe_excerpt()
        is_projected = self.document.medium == "projector"
        is_short = state is not None and len(state.listing.listed) <= _MOST_DISCUSSED
        lines = _REASON_LINES * (is_projected and is_short)
        self.caption.setMinimumHeight(lines * self.caption.fontMetrics().lineSpacing())
        is_examined = finding is None or self._hides(finding) or finding.witness or finding.obstruction
        if is_examined:  # else the last words stay, for a moment
            reason = _reason(finding, self.panel.canvas.options.value.letters) if finding else ""
            self.caption.setText(reason or self._gallery_caption())
            self.caption.setVisible(bool(self.caption.text() or lines))
        self.filter.setVisible(state is not None and not self.is_hidden)
        self.largest.setVisible(state is not None and finding is None and not (self.is_hidden or self._hides_dimension))
        for control in (self.apply, self.back):
            control.setVisible(finding is not None)

    def _describe_excerpt(self) -> None:
        listing = self.gallery.state.listing if self.gallery.state else None
        if listing is None or len(listing.listed) == len(listing.subset) or self.document.medium == "page":
            self.excerpt.hide()
            self.boxes.mark(NO_ROWS)
            return
        self.excerpt.setText(
            f"Below: just {len(listing.listed)} of the {len(listing.subset):,} points, boxed on the canvas."
        )
        self.excerpt.show()
        self.boxes.mark(listing.listed.rows if self.gallery.isVisible() else NO_ROWS)

    def _gallery_caption(self) -> str:
        state, scope = self.gallery.state, self.gallery.scope()
        if state is None or self.is_hidden or self.document.medium != "page":
            return scope
        possible = state.listing.possible[state.codes[: self.gallery.count]]
        shaded = " Shaded: a hypothesis that gives the labeling." if possible.any() else ""
        return scope + shaded + ("" if possible.all() else " Hatched: impossible.")

    def _note(self) -> tuple[str, str]:
        if (state := self.gallery.state) is None:
            return "", ""
        if self.is_hidden:
            return "", _HINT
        if self._largest is not None and not self._hides_dimension:
            sample, largest = self._largest
            if np.array_equal(largest.rows, self.document.selection) and sample == self._whole_sample():
                return _about_largest(sample, largest), ""
        return _advice(state.listing, state.filter, self._hides_dimension)

    def _admit_waiting(self) -> None:
        state = self.gallery.state
        if not (state and state.listing.subset.resembles(self.subset())):
            self.gallery.clear()
            self._describe()

    def _follow_selection(self) -> None:
        if self.preview.finding is not None and not np.array_equal(self._rows, self.subset().rows):
            self.preview.end()

    def _follow_gallery(self) -> None:
        state, finding = self.gallery.state, self.preview.finding
        if state and finding and not state.listing.listed.resembles(finding.subset):
            self.preview.end()  # in a large sample, a drag has changed which few points are shown
        self._follow_labeling()

    def _pick(self, code: int) -> None:
        state = self.gallery.state
        if state is not None and state.listing.subset.resembles(self.subset()):
            self.options.set(labeling=_signs(decode_labelings(code, len(state.listing.listed))))

    def _unpick(self) -> None:
        if self.apply.hasFocus() or self.back.hasFocus():
            self.gallery.setFocus()
        self.options.set(labeling="")

    def _follow_labeling(self) -> None:
        """Put the labeling that the view asks for on the canvas, as soon as the gallery is of the current points."""
        signs, state = self.options.value.labeling, self.gallery.state
        self.gallery.reveal_only(self._revealed_codes())
        if self.document.is_view_ahead or not (signs and self.is_shown and self.panel.is_active):
            self._examining.cancel()
            self.preview.withdraw()
            self.gallery.choose(None)
        elif state is not None and state.listing.subset.resembles(self.subset()):
            if len(signs) == len(state.listing.listed):
                self._preview(self.subset(state.listing.listed.rows), signs)
            else:
                self.options.set(labeling="")
        self._describe()

    def _preview(self, subset: PointSubset, signs: str) -> None:
        labels = np.where(np.array(list(signs)) == "+", 1, -1)
        if (code := _code(signs)) != self.gallery.chosen:
            self._examining.cancel()
            self._rows = self.subset().rows
            self.gallery.choose(code)
            self.preview.show(Finding(subset, labels))
        if not self._hides(Finding(subset, labels)):
            self._examining.submit(partial(examine, subset, labels), key=subset)

    def _show_finding(self, finding: Finding) -> None:
        before = self.preview.finding
        self.preview.show(finding)
        self._describe()
        if before is not None and not (before.witness or before.obstruction):
            self.panel.parts["gallery"].column.activate()  # a long reason takes room from the gallery
            if (place := self.gallery.place_of_chosen()) is not None:
                self.gallery.reveal(place)

    def _whole_sample(self) -> PointSubset:
        return self.subset(np.arange(len(self.document.scene.sample)))

    def _seek_largest(self) -> None:
        self._seeking.submit(partial(_find_largest, self._whole_sample()))

    def _select_largest(self, found: tuple[PointSubset, ShatteredSubset]) -> None:
        self._largest = found
        self.document.select(found[1].rows)
        self._describe()
