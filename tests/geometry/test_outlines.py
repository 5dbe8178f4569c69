from fractions import Fraction
from functools import reduce

import numpy as np
import pytest
import shapely

from pacgui.classes import CLASSES
from pacgui.geometry.points import UNIT_BOX, Box
from pacgui.geometry.regions import Disk, Empty, HalfPlane, Intervals, PointSet, Polygon, Polynomial, Rectangle

FAR = Fraction(10**9)
FAR_VIEW = Box(1e9 - 1, 1e9 + 1, 1e9 - 1, 1e9 + 1)
# −(r² − 1)(r² − 4) ≥ 0: a ring between the radii 1 and 2
RING = Polynomial.from_terms(
    4,
    {power: Fraction(c) for power, c in {(4, 0): -1, (2, 2): -2, (0, 4): -1, (2, 0): 5, (0, 2): 5, (0, 0): -4}.items()},
)


def filled(outline):
    shapes = [shapely.make_valid(shapely.Polygon(ring)).buffer(0) for ring in outline if len(ring) > 2]
    return reduce(shapely.symmetric_difference, shapes, shapely.Polygon())


@pytest.mark.parametrize("region", [RING, *(kind.icon for kind in CLASSES.values())], ids=["ring", *CLASSES])
@pytest.mark.parametrize("view", [UNIT_BOX, Box(-3, 3, -2.5, 2.5), Box(0.4, 0.7, 0.1, 0.3), Box(5, 6, 5, 6)])
def test_an_outline_fills_what_its_region_contains_within_the_view(region, view):
    probes = np.random.default_rng(1).uniform((view.left, view.bottom), (view.right, view.top), (2000, 2))
    outline = region.outline(view)
    assert all(view.grown(1e-9).contains(ring).all() for ring in outline)
    assert (shapely.intersects_xy(filled(outline), *probes.T) != region.contains(probes)).mean() < 0.002


@pytest.mark.parametrize(
    ("region", "view", "share"),
    [
        (Empty(), UNIT_BOX, 0),
        (Disk(Fraction(0), Fraction(0), Fraction(1)), UNIT_BOX, np.pi / 4),
        (Disk(FAR, FAR, Fraction(1)), FAR_VIEW, np.pi / 4),
        (Disk(Fraction(0), Fraction(0), Fraction(1)), Box(0.6 - 1e-6, 0.6 + 1e-6, 0.8 - 1e-6, 0.8 + 1e-6), 0.5),
        (Disk(FAR**3, Fraction(0), (FAR**3 - Fraction(1, 4)) ** 2), UNIT_BOX, 0.75),
        (Disk(FAR**40, Fraction(0), (FAR**40 - Fraction(1, 4)) ** 2), UNIT_BOX, 0.75),
        (HalfPlane(Fraction(1), Fraction(1), -2 * FAR), FAR_VIEW, 0.5),
        (HalfPlane(Fraction(0), Fraction(0), Fraction(0)), UNIT_BOX, 1),
        (HalfPlane(Fraction(1, 10**9), Fraction(10**9), Fraction(-1)), Box(0, 1e9, 0, 1e-9), 0.5),
        (Polygon(((-FAR, -FAR), (FAR, -FAR), (FAR, FAR))), UNIT_BOX, 0.5),
        (RING, Box(-2, 2, -2, 2), 3 * np.pi / 16),
        (Intervals((0.25,), True, 1), UNIT_BOX, 0.25),
    ],
)
def test_areas_agree_with_closed_forms_at_any_scale(region, view, share):
    rings = [(ring - (view.left, view.bottom)) / (view.width, view.height) for ring in region.outline(view)]
    assert filled(rings).area == pytest.approx(share, abs=1e-3)


@pytest.mark.parametrize(
    "region",
    [
        Disk(Fraction(1, 2), Fraction(1, 2), Fraction(0)),
        Rectangle(0.5, 0.5, 0.2, 0.8),
        Polygon(((Fraction(1, 2), Fraction(-1)), (Fraction(1, 2), Fraction(2)))),
        Intervals((0.5, 0.5)),
        PointSet(((0.5, 0.5), (3.0, 3.0))),
    ],
)
def test_a_flat_region_can_still_be_drawn(region):
    (ring,) = region.outline(UNIT_BOX)
    assert (ring[:, 0] == 0.5).all()
