from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import shapely

from pacgui.geometry.points import UNIT_BOX
from pacgui.geometry.regions import Disk, Polygon


def decimals(points):
    return [(Fraction(repr(x)), Fraction(repr(y))) for x, y in points.tolist()]


@pytest.mark.parametrize("offset", [0, 10**9])
def test_a_polygon_with_many_corners_agrees_with_fractions_on_a_grid_that_its_sides_pass_through(offset):
    corners = tuple((offset + Fraction(i, 10), Fraction(i * i, 100)) for i in range(-10, 11, 2))
    points = np.array([(float(offset + Fraction(i, 10)), j / 100) for i in range(-11, 12) for j in range(-2, 104, 2)])
    expected = [
        all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in pairwise((*corners, corners[0])))
        for x, y in decimals(points)
    ]
    assert Polygon(corners).contains(points).tolist() == expected


def test_a_corner_beyond_the_floats_is_no_obstacle():
    sliver = Polygon(((Fraction(0), Fraction(0)), (Fraction(10**400), Fraction(1, 4)), (Fraction(0), Fraction(1, 2))))
    assert sliver.predict([(0.5, 0.25), (0.5, 0.5), (0, 0.5), (1e50, 1e-300)]).tolist() == [1, -1, 1, 1]
    assert shapely.Polygon(sliver.outline(UNIT_BOX)[0]).area == pytest.approx(0.5)


def test_a_disk_far_from_the_origin_agrees_with_fractions():
    points = np.array(
        [(float(10**9 + Fraction(i, 10)), float(10**9 + Fraction(j, 10))) for i in range(-6, 7) for j in range(-6, 7)]
    )
    expected = [(x - 10**9) ** 2 + (y - 10**9) ** 2 <= Fraction(1, 4) for x, y in decimals(points)]
    assert Disk(Fraction(10**9), Fraction(10**9), Fraction(1, 4)).contains(points).tolist() == expected
