"""What every class must say about shattering, checked against oracles that share no code with it."""

import math
from importlib import import_module
from itertools import combinations

import numpy as np
import pytest

from pacgui import hypothesis_class, shatter
from pacgui.classes.proofs.base import Proof
from pacgui.geometry.points import UNIT_BOX
from pacgui.theory.obstructions import obstruction, refutation
from pacgui.theory.shattered_sets import largest_shattered, shattered_layout
from tests.classes.cases import EVERY_CLASS, class_id, decimals, every_mask, positions, seeded, truth
from tests.classes.members import is_member
from tests.classes.solvers.layouts import LAYOUTS

FEW_LAYOUTS = ("no points", "one point", "upright line", "cocircular", "five digits", "tenths", "offset thirds")
EXTREME_OPTIONS = [
    hypothesis_class("polynomial", degree=4),
    hypothesis_class("polynomial-1d", degree=50),
    hypothesis_class("grid-threshold", count=2),
    hypothesis_class("grid-threshold", step=1e9, count=100),
    hypothesis_class("grid-rectangle", count=2),
    hypothesis_class("grid-rectangle", step=1e-9, count=100),
]
FINITE = [kind for kind in EVERY_CLASS + EXTREME_OPTIONS if math.isfinite(kind.vc_dimension)]
every_class = pytest.mark.parametrize("kind", EVERY_CLASS, ids=class_id)


def is_realizable(kind, points, labels):
    oracle = import_module(f"tests.classes.oracles.{kind.name.replace('-', '_')}")
    points = points * (1, 0) if kind.on_line else points
    positives, negatives = (sorted(set(decimals(points[labels == label]))) for label in (1, -1))
    return set(positives).isdisjoint(negatives) and oracle.realizable(positives, negatives, **kind.options)


def check_obstruction(kind, points, labels):
    """Return the reason, once its points are known to be impossible and minimal."""
    blamed = obstruction(shatter(kind, points), labels)
    points, labels, note = points[blamed.rows], labels[blamed.rows], (points.tolist(), labels.tolist())
    assert not is_realizable(kind, points, labels), note
    for row in range(min(len(points), 12)):
        assert is_realizable(kind, np.delete(points, row, axis=0), np.delete(labels, row)), note
    assert blamed.reason != Proof.explain(None, points, labels > 0)
    for figure in blamed.reason.figures:
        figure.region.outline(UNIT_BOX)
    return blamed.reason


@every_class
def test_every_witness_gives_its_labeling_and_only_impossible_ones_have_none(kind):
    for layout in FEW_LAYOUTS:
        points, realizable = truth(kind, layout)
        order = seeded(layout).permutation(len(points))
        found = shatter(kind, points[order])
        assert (found.count, found.shattered) == (realizable.sum(), realizable.all()), layout
        for mask, is_possible in zip(every_mask(len(points))[:, order], realizable, strict=True):
            assert found.realizable[mask @ (1 << np.arange(len(points)))] == is_possible, layout
            witness = found.witness(np.where(mask, 1, -1))
            assert (witness is not None) == is_possible, layout
            if is_possible:
                assert np.array_equal(witness.contains(found.points), mask), layout
                assert is_member(kind, witness), layout


@every_class
def test_every_obstruction_is_impossible_and_minimal(kind):
    for layout in FEW_LAYOUTS:
        points, realizable = truth(kind, layout)
        rng, labelings = seeded(kind.name, layout), np.where(every_mask(len(points)), 1, -1)
        assert obstruction(shatter(kind, points), labelings[realizable][-1]) is None
        for labels in rng.permutation(labelings[~realizable])[:10]:
            order = rng.permutation(len(points))
            check_obstruction(kind, points[order], labels[order])


@pytest.mark.parametrize("kind", [kind for kind in EVERY_CLASS + EXTREME_OPTIONS if kind.name != "sine"], ids=class_id)
def test_the_layout_is_shattered(kind):
    """The sines' points leave the unit square, and have a test of their own."""
    for size in range(17) if math.isinf(kind.vc_dimension) else [kind.vc_dimension]:
        points = shattered_layout(kind, size)
        assert len(positions(kind, points)) == size
        assert shatter(kind, points).shattered
        if kind.grid is None:
            assert UNIT_BOX.contains(points).all()
            assert np.array_equal(points, points.round(3))
        masks = every_mask(size) if size <= 7 else seeded(size).random((3, size)) < 0.5
        if size <= 16:
            assert all(is_realizable(kind, points, np.where(mask, 1, -1)) for mask in masks)


@pytest.mark.parametrize("kind", FINITE, ids=class_id)
def test_the_argument_refutes_any_one_point_more(kind):
    size = kind.vc_dimension + 1
    for layout in LAYOUTS if size <= 8 else ("five digits", "tenths", "line"):
        points = LAYOUTS[layout](seeded(kind.name, layout), size) + 0.0
        labels = refutation(shatter(kind, points))
        if size <= 16:
            check_obstruction(kind, points, labels)
        else:  # the oracles are exponential
            assert shatter(kind, points).witness(labels) is None


def test_no_three_points_near_a_one_cell_grid_are_shattered():
    kind = hypothesis_class("grid-rectangle", step=1, count=1)
    for three in combinations([(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1, 2)], 3):
        assert not is_realizable(kind, np.array(three), refutation(shatter(kind, three)))


@every_class
def test_the_largest_shattered_subset_is_largest(kind):
    for layout in FEW_LAYOUTS:
        points, realizable = truth(kind, layout)
        codes, subsets = np.flatnonzero(realizable), range(len(realizable))
        shattered = [bits for bits in subsets if len(set(codes & bits)) == 1 << bits.bit_count()]
        found = largest_shattered(shatter(kind, points))
        assert found.is_largest
        assert (1 << found.rows).sum() in shattered, layout
        assert len(found.rows) == max(bits.bit_count() for bits in shattered), layout


ARC = [(x, x * x) for x in range(-3, 4)]
OCTAGON = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]


@pytest.mark.parametrize(
    ("name", "options", "points", "signs", "words"),
    [
        ("half-plane", {}, [(0, 0), (1, 1), (0, 1), (1, 0)], "++--", "crosses the other"),
        ("half-plane", {}, [(0, 0), (1, 1), (2, 2)], "-+-", "A + lies on the segment between two −"),
        ("half-plane", {}, [(0, 0), (4, 0), (0, 4), (1, 1)], "+++-", "A − lies in the triangle of three +"),
        ("circle", {}, [(-2, 0), (2, 0), (0, 1), (0, -1)], "++--", "180° or more"),
        ("circle", {}, [(0, 0), (1, 1), (2, 2)], "+-+", "on the segment"),
        ("polynomial", {}, [(0, 0), (1, 1), (2, 2), (3, 3)], "+-+-", "changes 3 times"),
        ("polynomial", {}, ARC[:6], "+-+-+-", "weighted average"),
        ("triangle", {}, OCTAGON, "+-+-+-+-", "need 4 sides"),
        ("triangle", {}, ARC, "+-+-+-+", "never close"),
        ("triangle", {}, [(0, 0), (4, 0), (0, 4), (1, 1)], "+++-", "in the triangle"),
        ("rectangle", {}, [(0, 0), (2, 2), (1, 2)], "++-", "box of the +"),
        ("grid-rectangle", {}, [(0.51, 0.51), (0.59, 0.59)], "+-", "smallest grid rectangle"),
        ("grid-rectangle", {}, [(2, 0.5)], "+", "off the grid"),
        ("grid-rectangle", {"step": 1, "count": 1}, [(0, 0), (0, 1), (1, 0), (1, 1)], "----", "4 corners"),
        ("grid-threshold", {}, [(0.05, 0)], "+", "left of every threshold"),
        ("grid-threshold", {}, [(0.9, 0)], "-", "beyond the last"),
        ("grid-threshold", {}, [(0.5, 0), (0.55, 0)], "-+", "No threshold on the grid parts"),
        ("grid-threshold", {}, [(0.7, 0), (0.2, 0)], "-+", "right of a +"),
        ("intervals", {"k": 2}, ARC[:5], "+-+-+", "need 3 intervals"),
        ("centered-circle", {}, [(3, 4), (5, 0)], "+-", "no farther"),
    ],
)
def test_the_reason_fits_the_case(name, options, points, signs, words):
    labels = np.array([1 if sign == "+" else -1 for sign in signs])
    assert words in check_obstruction(hypothesis_class(name, **options), np.array(points, float), labels).text


@pytest.mark.parametrize("name", ["circle", "convex", "rectangle", "grid-rectangle", "centered-circle", "threshold"])
def test_the_figure_said_to_hold_a_negative_holds_it(name):
    kind = hypothesis_class(name)
    points = seeded(name).random((7, 2)).round(2)
    for labels in np.where(every_mask(7), 1, -1)[~shatter(kind, points).realizable][:40]:
        blamed = obstruction(shatter(kind, points), labels)
        assert all(figure.region.contains(points[blamed.rows]).all() for figure in blamed.reason.figures[:1])
