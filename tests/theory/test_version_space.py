from math import inf

import numpy as np
import pytest
import shapely

from pacgui import Sample, example, hypothesis_class
from pacgui.geometry.points import UNIT_BOX, Box
from pacgui.geometry.regions import Rectangle
from pacgui.theory.version_space import version_space
from tests.classes.spaces.test_spaces import FRAMES, KINDS, scattered


def covers(outline, points):
    return (
        sum((shapely.contains_xy(shapely.Polygon(ring), *points.T) for ring in outline), np.zeros(len(points))) % 2 == 1
    )


def is_sampled(kind):
    return kind.name in ("triangle", "dudley", "sine") or (kind.name == "polynomial" and kind.degree > 1)


def check_against_the_solver(kind, sample, frame, probes):
    """All agree on a label at a place just when no member fits the sample with the other label there."""
    found = version_space(kind, sample, kind.erm(sample), frame)
    assert found.consensus.exact != is_sampled(kind)
    parts = [covers(part, probes) for part in (found.positive, found.negative, found.disputed)]
    assert (sum(parts) == 1).all()
    for probe, *claims in zip(probes, *parts, strict=True):
        can_be = [not kind.erm(sample.added(Sample([probe], [label]))).mistakes for label in (1, -1)]
        if found.consensus.exact:
            assert claims == [not can_be[1], not can_be[0], all(can_be)]
        else:
            assert all(can_be) or not claims[2]


@pytest.mark.parametrize(("size", "frame"), [(1, UNIT_BOX), (3, UNIT_BOX), *((11, frame) for frame in FRAMES)])
@pytest.mark.parametrize("kind", KINDS, ids=repr)
def test_the_shading_agrees_with_the_solver(kind, size, frame):
    frame = Box(-2, 1, 0, 1) if kind.name == "sine" and frame != UNIT_BOX else frame  # its cost grows with |x|
    space, random = kind.space(frame), np.random.default_rng(size)
    points = scattered(space.frame, random, size)
    sample = Sample(points, space.start().predict(points))
    check_against_the_solver(kind, sample, space.frame, scattered(space.frame, random, 4 if is_sampled(kind) else 14))


@pytest.mark.parametrize("name", ["circle", "half-plane", "rectangle", "convex", "stump", "grid-rectangle"])
@pytest.mark.parametrize("labels", [[1] * 4, [-1] * 4, [1, 1, -1, -1], [1, -1, -1, -1]])
def test_collinear_points_and_one_label(name, labels):
    sample = Sample([(0.2, 0.2), (0.4, 0.4), (0.6, 0.6), (0.8, 0.8)], labels)
    check_against_the_solver(hypothesis_class(name), sample, UNIT_BOX, np.random.default_rng(8).random((12, 2)))


def test_mitchells_exercise():
    scene = example("version-space")
    found = version_space(scene.hypothesis_class, scene.sample, scene.fit(), Box(0, 10, 0, 10)).consensus
    assert found.count == 42
    assert found.most_specific == Rectangle(4, 6, 3, 5)
    assert set(found.most_general) == {Rectangle(3, 8, 2, 7), Rectangle(2, 8, 2, 5)}


@pytest.mark.parametrize("seed", range(10))
def test_the_limits_of_rectangles_are_the_maximal_empty_ones(seed):
    places = np.random.default_rng(seed).integers(-4, 5, (9, 2)).astype(float)
    negatives = places[places.any(axis=1)]
    kind, sample = hypothesis_class("rectangle"), Sample([(0, 0), *negatives], [1] + [-1] * len(negatives))
    x, y = negatives.T
    sides = [(-inf, *x[x < 0]), (*x[x > 0], inf), (-inf, *y[y < 0]), (*y[y > 0], inf)]
    boxes = np.unique(np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, 4), axis=0)
    empty = np.array([box for box in boxes if not ((box[0] < x) & (x < box[1]) & (box[2] < y) & (y < box[3])).any()])
    outward = empty * (-1, 1, -1, 1)
    maximal = [tuple(box) for box, out in zip(empty, outward, strict=True) if (outward >= out).all(axis=1).sum() == 1]
    found = version_space(kind, sample, kind.erm(sample), Box(-5, 5, -5, 5)).consensus
    assert sorted(limit.box for limit in found.most_general) == maximal


def test_there_is_none_without_a_consistent_hypothesis():
    scene = example("xor")
    assert version_space(scene.hypothesis_class, scene.sample, scene.fit(), UNIT_BOX) is None
