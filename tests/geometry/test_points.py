import numpy as np
import pytest

from pacgui.geometry.points import UNIT_BOX, Box
from tests.classes.cases import SMALL_LAYOUTS


@pytest.mark.parametrize("layout", SMALL_LAYOUTS)
def test_a_box_around_points_holds_them_and_has_sides(layout):
    box = Box.around(SMALL_LAYOUTS[layout])
    assert box.contains(SMALL_LAYOUTS[layout]).all()
    assert min(box.width, box.height) > 0


def test_a_far_lone_point_still_gets_a_box():
    box = Box.around(np.array([(1e50, -1e30)]))
    assert min(box.width, box.height) > 0


def test_margins_are_shares_of_each_side():
    box = Box.around(np.array([(0.0, 2.0), (4.0, 10.0)]), margin=0.25)
    assert box == (-1, 5, 0, 12)
    assert box.center == (2, 6)
    assert UNIT_BOX.corners.tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]
