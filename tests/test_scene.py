import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pacgui import Sample, Scene, hypothesis_class
from pacgui.worlds.presets import PRESETS

CIRCLE, NOISY = PRESETS["circle"].world, PRESETS["noisy-circle"].world
DRAWN = Scene(world=CIRCLE).drawn(20)
FIRST = np.array([0])


def rows(sample):
    return sorted(zip(map(tuple, sample.points.tolist()), sample.labels.tolist(), strict=True))


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: s.with_sample(s.sample.flipped(FIRST)),
        lambda s: s.with_sample(s.sample.removed(np.array([19]))),
        lambda s: s.with_sample(s.sample.moved(FIRST, np.array([(0.5, 0.5)]))),
        lambda s: s.with_sample(s.sample.added(Sample([(0.5, 0.5)], [1]))),
        lambda s: s.with_sample(s.sample.flipped(FIRST)).one_more(),
        lambda s: s.with_world(NOISY),
        lambda s: s.with_world(None),
        lambda s: s.with_world(NOISY).with_world(CIRCLE),
        lambda s: s.split(0.3),
        lambda s: replace(s, seed=2),
        lambda s: replace(s, world=PRESETS["half-plane"].world),
        lambda s: replace(s, sample=s.sample.flipped(FIRST)),
    ],
)
def test_any_edit_or_change_of_world_voids_a_draw(edit):
    assert edit(DRAWN).origin == "edited"


def test_a_draw_survives_what_does_not_touch_it():
    changed = replace(DRAWN.with_class(hypothesis_class("stump")).with_world(CIRCLE), epsilon=0.2, hidden=True)
    assert changed.origin == "drawn"
    assert changed.visible_world is None


def test_one_more_and_fresh():
    assert DRAWN.one_more() == Scene(world=CIRCLE).drawn(21)
    assert Scene(world=CIRCLE).one_more() == DRAWN.drawn(1)
    assert DRAWN.fresh() == DRAWN.drawn(20, seed=2) != DRAWN
    edited = DRAWN.with_sample(DRAWN.sample.flipped(FIRST))
    assert edited.one_more().sample.subset(slice(20)) == edited.sample


def test_numpy_scalars_serve_as_size_and_seed():
    assert DRAWN.drawn(np.int8(100), np.int64(3)).fresh() == DRAWN.drawn(100, 4)


def test_one_more_never_repeats_a_point_after_a_deletion():
    shortened = DRAWN.with_sample(DRAWN.sample.removed(FIRST))
    assert len(np.unique(shortened.one_more().one_more().sample.points, axis=0)) == 21


def test_a_split_replays_and_loses_nothing():
    imported = DRAWN.with_import(DRAWN.sample)
    split = imported.split(0.25, seed=4)
    assert (len(split.sample), len(split.test), split.origin, split.world) == (15, 5, "imported", None)
    assert rows(split.without_test().sample) == rows(imported.sample)
    assert rows(split.split(0.5, seed=9).split(0.25, seed=4).test) == rows(split.test)
    assert rows(imported.split(0.25, seed=5).test) != rows(split.test)
    other = split.with_test(CIRCLE.draw(7, 3))
    assert (len(other.sample), len(other.test), len(other.without_test().sample)) == (20, 7, 20)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Scene().drawn(5), "needs a world"),
        (lambda: DRAWN.drawn(200_001), "at most 200,000"),
        (lambda: Scene(hidden=True), "nothing to hide"),
        (lambda: Scene(seed=-1), "seed"),
        (lambda: DRAWN.split(1.0), "share"),
        (lambda: Scene().split(0.5), "at least 2"),
        (lambda: DRAWN.with_test(Sample()), "at least one"),
        (lambda: DRAWN.split(0.3).with_test(DRAWN.sample), "very points of the sample"),
        (lambda: DRAWN.with_test([(0, 0)]), "test must be a Sample"),
        (lambda: DRAWN.with_class("circle"), r"hypothesis_class\(name\)"),
        (lambda: DRAWN.drawn("5"), "m must be a whole number"),
        (lambda: Scene([(0, 0)]), "sample must be a Sample"),
        (lambda: Scene(hypothesis_class="circle"), r"hypothesis_class\(name\)"),
        (lambda: Scene(world="circle"), "must be a World"),
        (lambda: Scene(epsilon="0.1"), "epsilon must lie"),
        (lambda: Scene(origin="iid"), "edited, imported, drawn"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_scenes_and_worlds_load_no_heavy_library():
    code = (
        "import sys, pacgui.scene, pacgui.worlds.optimum; assert not {'scipy', 'shapely', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
