import numpy as np

from pacgui import Sample, hypothesis_class
from pacgui.geometry.regions import PointSet
from pacgui.work import Stop

MEMORIZER = hypothesis_class("memorizer")


def test_it_remembers_the_points_that_are_mostly_positive_and_no_others():
    sample = Sample([(0, 0), (1, 1), (1, 1), (2, 2), (2, 2), (2, 2), (3, 3)], [1, 1, -1, 1, 1, -1, -1])
    assert MEMORIZER.erm(sample).hypothesis == PointSet(((0, 0), (2, 2)))


def test_it_shatters_more_points_than_it_counts_and_its_counts_can_be_printed():
    limit = MEMORIZER.solver.counting_limit
    points = np.random.default_rng(1).random((limit + 1, 2))
    assert MEMORIZER.solver.shatters(MEMORIZER.sites(points), Stop()) is True
    assert int(str(MEMORIZER.solver.count_labelings(MEMORIZER.sites(points[1:]), Stop()))) == 2**limit
