"""What the gallery's worker computes: the verdict, the list of labelings, and witnesses for those on screen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.outlines import Outline
from pacgui.geometry.points import Box, Ints, Mask, Points
from pacgui.geometry.regions import Hypothesis
from pacgui.theory.shattering import Shattering, decode_labelings, shatter
from pacgui.ui.canvas.camera import has_even_ranges
from pacgui.ui.kit.axes import round_step
from pacgui.ui.panels.shattering.options import Filter
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.work import Stop

_FEW = 6  # points whose labelings can all be taken in at a glance
_COUNTED_IN_A_DRAG = 40


@dataclass(frozen=True, eq=False)  # the != of a Struct would ignore `__eq__`
class PointSubset:
    """A class and some points, with their rows in the sample."""

    hypothesis_class: HypothesisClass
    points: Points
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, PointSubset)
            and self.hypothesis_class == other.hypothesis_class
            and np.array_equal(self.rows, other.rows)
            and np.array_equal(self.points, other.points)
        )

    def resembles(self, other: "PointSubset") -> bool:
        """Whether the two differ at most by where the points are."""
        return self.hypothesis_class == other.hypothesis_class and np.array_equal(self.rows, other.rows)

    def part(self, rows: Ints) -> "PointSubset":
        return PointSubset(self.hypothesis_class, self.points[rows], self.rows[rows])

    def shattering(self, stop: Stop) -> Shattering:
        return shatter(self.hypothesis_class, self.points, stop=stop)

    def frame(self) -> Box:
        """Return the box that a thumbnail shows. It moves in steps, so most of a drag leaves it still."""
        on_line = self.hypothesis_class.on_line
        points = self.points * (1, 0) if on_line else self.points
        box = Box.around(points)
        sizes = [max(box.width, box.height)] * 2 if on_line or has_even_ranges(points) else [box.width, box.height]
        ends, share = [], 0.58 if on_line else 0.8 if len(self) <= _FEW else 0.64
        for middle, size in zip(box.center, sizes, strict=True):
            size = max(size, 1e-12 * abs(middle), 1e-300)
            step = round_step(size / 25)
            middle, half_width = step * round(middle / step), step * math.ceil(share * size / step)
            ends += [middle - half_width, middle + half_width]
        return Box(*ends)


class LabelingList(Struct, frozen=True, eq=False):
    subset: PointSubset
    shattered: bool | None
    count: int | None
    is_counting: bool
    listed: PointSubset  # the whole subset, or a few of its points if it has too many
    possible: Mask  # by the code of each labeling of `listed`
    frame: Box

    @property
    def usual_filter(self) -> Filter:
        """Among many labelings nearly all are impossible, and a screen full of those would show no hypothesis."""
        return "all" if len(self.listed) <= _FEW else "possible"

    def codes(self, shown: Filter) -> Ints:
        """Return a list of labelings. A long one starts with nearly even splits, whose witnesses show the most."""
        size = len(self.listed)
        is_short = size <= _FEW or self.listed.hypothesis_class.vc_dimension < 2
        order = _order(size, 0 if is_short else 2 * size // 5)
        return order if shown == "all" else order[self.possible[order] == (shown == "possible")]


class Witness(Struct, frozen=True, eq=False):
    hypothesis: Hypothesis
    outline: Outline


class GalleryRequest(Struct, frozen=True):
    subset: PointSubset
    filter: Filter | None
    hides_dimension: bool
    first: int
    capacity: int


class GalleryState(Struct, frozen=True, eq=False):
    """One consistent state of the gallery."""

    request: GalleryRequest
    listing: LabelingList
    filter: Filter
    codes: Ints
    witnesses: dict[int, Witness]
    borrowed: frozenset[int]  # witnesses that were placed before a point moved, and are still right

    def looks_like(self, other: "GalleryState") -> bool:
        """Whether both have the same thumbnails, as they do while a point that is not listed moves."""
        is_same_list = self.listing.listed == other.listing.listed and self.filter == other.filter
        return is_same_list and self.witnesses == other.witnesses


@cache
def _order(size: int, fewest: int) -> Ints:
    """Order labelings by their number of +, starting at `fewest` and wrapping around. A drag keeps the order."""
    codes = np.arange(1 << size)
    rank = (np.bitwise_count(codes).astype(np.int64) - fewest) % (size + 1)
    return np.lexsort((codes * 2654435761 % 2**32 if fewest else codes, rank))  # the hash makes neighbors differ


def _well_apart(subset: PointSubset, size: int) -> Ints:
    """Pick points that a thumbnail can tell apart: from a small pool, each time the farthest from those picked."""
    pool = np.unique(np.linspace(0, len(subset) - 1, 32).astype(np.int64))
    points = subset.points[pool] * (1, not subset.hypothesis_class.on_line)
    box = Box.around(points)
    gaps, picked = np.full(len(pool), np.inf), []
    for _ in range(size):
        picked.append(farthest := gaps.argmax())
        gaps = np.minimum(gaps, np.hypot(*((points - points[farthest]) / (box.width, box.height)).T))
        gaps[farthest] = -1
    return np.sort(pool[picked])


def _list_labelings(request: GalleryRequest, stop: Stop) -> LabelingList:
    subset = request.subset
    whole, listed = subset.shattering(stop), subset
    if (possible := whole.realizable) is not None:
        count = int(possible.sum())
        return LabelingList(subset, count == whole.total, count, False, listed, possible, listed.frame())
    size = 4 if request.hides_dimension else int(np.clip(subset.hypothesis_class.vc_dimension + 1, 3, 8))
    listed = subset.part(_well_apart(subset, size))
    possible = listed.shattering(stop).realizable
    assert possible is not None
    is_put_off = len(subset) > _COUNTED_IN_A_DRAG
    return LabelingList(
        subset, whole.shattered, None if is_put_off else whole.count, is_put_off, listed, possible, listed.frame()
    )


def browse(request: GalleryRequest, previous: GalleryState | None, stop: Stop) -> Iterator[GalleryState]:
    """Yield the gallery quickly, reusing witnesses that still hold. After a drag, yield it again with new ones."""
    is_same = previous is not None and previous.listing.subset == request.subset
    is_same = is_same and previous is not None and previous.request.hides_dimension == request.hides_dimension
    listing = previous.listing if previous and is_same else _list_labelings(request, stop)
    shown = request.filter or listing.usual_filter
    codes, shattering = listing.codes(shown), listing.listed.shattering(stop)
    last = min(request.first + request.capacity, len(codes))
    on_screen = codes[max(last - request.capacity, 0) : last]

    def outlined(hypothesis: Hypothesis) -> Witness:
        return Witness(hypothesis, hypothesis.outline(listing.frame.grown(0.05)))

    def place(code: int) -> Witness:
        stop.check()
        hypothesis = shattering.witness(np.where(decode_labelings(code, len(shattering)), 1, -1))
        assert hypothesis is not None, "the labeling was listed as possible"
        return outlined(hypothesis)

    known = previous.witnesses if previous and previous.listing.listed.resembles(listing.listed) else {}
    witnesses, borrowed = {}, set(previous.borrowed if previous and is_same else ())
    for code in on_screen[listing.possible[on_screen]].tolist():
        old = known.get(code)
        if old and is_same:
            witnesses[code] = old
        elif old and np.array_equal(
            old.hypothesis.contains(shattering.points), decode_labelings(code, len(shattering))
        ):
            is_still = previous and previous.listing.frame == listing.frame
            witnesses[code] = old if is_still else outlined(old.hypothesis)
            borrowed.add(code)
        else:
            witnesses[code] = place(code)
    borrowed &= witnesses.keys()
    yield GalleryState(request, listing, shown, codes, witnesses, frozenset(borrowed))

    if borrowed or listing.is_counting:
        wait_out_drag(stop)
        if listing.is_counting:
            listing = replace(listing, count=listing.subset.shattering(stop).count, is_counting=False)
        yield GalleryState(
            request, listing, shown, codes, witnesses | {code: place(code) for code in borrowed}, frozenset()
        )
