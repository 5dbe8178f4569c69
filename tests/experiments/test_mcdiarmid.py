import numpy as np
import pytest

import pacgui
from pacgui.experiments.convergence import deviation
from pacgui.experiments.mcdiarmid import move_one_point
from pacgui.worlds.presets import PRESETS


def scene_of(preset, name, m, **options):
    return pacgui.Scene(hypothesis_class=pacgui.hypothesis_class(name, **options), world=PRESETS[preset].world).drawn(m)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of("three-intervals", "threshold", 10),
        scene_of("two-bells", "threshold", 1),
        scene_of("atoms", "threshold", 6),
        scene_of("threshold", "grid-threshold", 8, step=0.1, count=9),
        scene_of("rectangle", "grid-rectangle", 7, step=0.25, count=4),
    ],
)
def test_the_curves_are_v_of_the_edited_sample_and_stay_in_the_band(scene):
    sample, row = scene.sample, np.array([len(scene.sample) - 1])
    found = move_one_point(scene, row[0])
    low, high = found.band
    assert high - low == pytest.approx(1 / len(sample))
    for place in range(0, len(found.x), 23):
        moved = sample.moved(row, [(found.x[place], sample.points[-1, 1])])
        for edited, values in ((moved, found.values), (moved.flipped(row), found.flipped_values)):
            assert values[place] == pytest.approx(deviation(scene.with_sample(edited)).value)
            assert low <= values[place] <= high
    for position in np.random.default_rng(1).uniform(-0.5, 1.5, (3, 1, 2)):
        elsewhere = move_one_point(scene.with_sample(sample.moved(row, position)), row[0])
        assert elsewhere.band == pytest.approx(found.band)
        assert low <= elsewhere.value <= high


def test_a_lower_bound_on_v_is_refused():
    with pytest.raises(ValueError, match="exact V"):
        move_one_point(scene_of("circle", "circle", 10))
