import numpy as np
import pytest

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.geometry.points import UNIT_BOX, Box
from pacgui.geometry.regions import Empty
from tests.classes.members import is_member

KINDS = [hypothesis_class(name) for name in CLASSES] + [
    hypothesis_class("intervals", k=3),
    hypothesis_class("polynomial", degree=1),
    hypothesis_class("polynomial", degree=3),
    hypothesis_class("dudley", terms=("x", "y^3")),
    hypothesis_class("polynomial-1d", degree=1),
    hypothesis_class("polynomial-1d", degree=4),
    hypothesis_class("grid-threshold", count=1),
    hypothesis_class("grid-rectangle", count=1),
]
FRAMES = [UNIT_BOX, Box(1e9, 1e9 + 2, -1e9, -1e9 + 1), Box(-3e5, 7e5, 0.001, 0.002)]


def scattered(frame, random, count):
    return frame[::2] + random.random((count, 2)) * (frame.width, frame.height)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("kind", KINDS, ids=repr)
def test_dragging_stays_in_the_class(kind, frame):
    space, random = kind.space(frame), np.random.default_rng(1)
    hypothesis = space.start()
    assert is_member(kind, hypothesis)
    assert space.frame.grown(1e-6).contains(space.handles(hypothesis)).all()
    seen = {hypothesis}
    for position in scattered(space.frame.grown(0.2), random, 10):
        hypothesis = space.dragged(hypothesis, random.integers(len(space.handles(hypothesis))), position)
        assert is_member(kind, hypothesis)
        seen.add(hypothesis)
    assert len(seen) > 1 or kind.size == 1
    assert is_member(kind, space.dragged(Empty(), 0, space.center))


@pytest.mark.parametrize("kind", KINDS, ids=repr)
def test_a_handle_put_back_changes_no_label(kind):
    space = kind.space(UNIT_BOX)
    start, points = space.start(), scattered(UNIT_BOX, np.random.default_rng(2), 200)
    for handle, position in enumerate(space.handles(start)):
        assert np.array_equal(space.dragged(start, handle, position).contains(points), start.contains(points))


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind.space(UNIT_BOX).axes], ids=repr)
def test_spans_and_parameters_agree_with_the_members(kind, frame):
    space, random = kind.space(frame), np.random.default_rng(3)
    points = scattered(space.frame, random, 30)
    rows = np.array([[axis.nearest(random.uniform(axis.low, axis.high)) for axis in space.axes] for _ in range(12)])
    members = [space.member(row) for row in rows]
    inside = np.array([member.contains(points) for member in members])
    for index, axis in enumerate(space.axes):
        if axis.has_spans:
            low, high = space.spans(rows, index, points)
            assert np.array_equal((low <= rows[:, [index]]) & (rows[:, [index]] <= high), inside)
    for member, expected in zip(members, inside, strict=True):
        if not isinstance(member, Empty):
            assert is_member(kind, member)
            assert np.array_equal(space.member(space.parameters(member)).contains(points), expected)
