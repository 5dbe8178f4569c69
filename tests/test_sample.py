import numpy as np
import pytest

from pacgui import Sample

SAMPLE = Sample([(0, 1), (2, 3), (4, 5)], [1, -1, 1])


def test_a_sample_owns_its_arrays_and_keeps_them_unchanged():
    points, labels = np.zeros((2, 2)), np.array([1, -1])
    sample = Sample(points, labels)
    points[0], labels[0] = 9, -1
    assert sample == Sample([(0, 0), (0, 0)], [1, -1])
    for array in (sample.points, sample.labels):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_no_points():
    assert Sample().points.shape == (0, 2)
    assert Sample() == Sample(np.zeros((0, 2)), []) == SAMPLE.removed([0, 1, 2])


@pytest.mark.parametrize("points", [[1, 2], [[1], [2]]])
def test_one_coordinate_puts_points_on_the_x_axis(points):
    assert Sample(points, [1, -1]).points.tolist() == [[1, 0], [2, 0]]


def test_equal_samples_hash_alike_whatever_the_sign_of_zero_or_the_memory_order():
    other = Sample(np.asfortranarray([(-0.0, 1), (2, 3), (4, 5)]), [1.0, -1.0, 1.0])
    assert other == SAMPLE
    assert hash(other) == hash(SAMPLE)
    assert SAMPLE.flipped([0]) != SAMPLE != SAMPLE.subset([2, 1, 0])


def test_edits_return_new_samples():
    assert SAMPLE.subset(SAMPLE.positive) == SAMPLE.removed([1]) == Sample([(0, 1), (4, 5)], [1, 1])
    assert SAMPLE.subset(slice(1)).added(SAMPLE.subset(slice(1, 3))) == SAMPLE
    assert SAMPLE.moved([2, 0], [(7, 7), (8, 8)]) == Sample([(8, 8), (2, 3), (7, 7)], [1, -1, 1])
    assert SAMPLE.flipped([1, 2]).labels.tolist() == [1, 1, -1]
    assert (SAMPLE.points.tolist(), SAMPLE.labels.tolist()) == ([[0, 1], [2, 3], [4, 5]], [1, -1, 1])


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        ([(0, 0), (1, np.nan)], [1, 1], "point 1 has the coordinate nan"),
        ([(np.inf, 0)], [1], "finite"),
        ([(1e51, 0)], [1], r"at most 1e\+50"),
        ([(10**400, 0)], [1], "rows of two numbers"),
        ([(0, 0, 0)], [1], r"shape \(m, 2\)"),
        (5, [1], r"shape \(m, 2\)"),
        ([(0, 0), (1,)], [1, 1], "rows of two numbers"),
        ([("a", "b")], [1], "rows of two numbers"),
        ([(0, 0)], [1, 1], "labels"),
        ([(0, 0), (1, 1)], [1, 0], "label 1 is 0"),
        ([(0, 0)], [0.5], "label 0 is 0.5"),
        ([(0, 0)], ["yes"], "label 0 is 'yes'"),
        ([(0, 0)], [None], "label 0 is None"),
    ],
)
def test_bad_input_is_refused_with_its_cause(points, labels, cause):
    with pytest.raises(ValueError, match=cause):
        Sample(points, labels)
