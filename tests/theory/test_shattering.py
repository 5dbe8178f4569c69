import math

import numpy as np
import pytest

import pacgui
from pacgui import hypothesis_class, shatter
from pacgui.theory.growth import growth_table, shortfall
from pacgui.theory.obstructions import minimal_subset, obstruction, refutation
from pacgui.theory.shattered_sets import largest_shattered, shattered_layout
from pacgui.work import Stop, Stopped

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
CIRCLES, HALF_PLANES = hypothesis_class("circle"), hypothesis_class("half-plane")


def scattered(count, seed=0):
    return np.random.default_rng(seed).random((count, 2))


def on_parabola(count):
    return np.array([(i, i * i) for i in range(count)])


@pytest.mark.parametrize(("name", "count", "total"), [("xor", 14, 16), ("diamond", 16, 16), ("heptagon", 128, 128)])
def test_the_worked_examples(name, count, total):
    scene = pacgui.example(name)
    found = shatter(scene.hypothesis_class, scene.sample.points)
    assert (found.count, found.total, found.shattered) == (count, total, count == total)


def test_repeated_points_share_a_label():
    found = shatter(hypothesis_class("memorizer"), [(0, 0), (1, 1), (0, 0)])
    assert (found.count, found.total, found.shattered) == (4, 8, False)
    assert np.flatnonzero(found.realizable).tolist() == [0b000, 0b010, 0b101, 0b111]
    assert found.witness([1, 1, -1]) is None
    assert found.witness([1, -1, 1]).predict(found.points).tolist() == [1, -1, 1]
    blamed = obstruction(found, [1, 1, -1])
    assert blamed.rows.tolist() == [0, 2]
    assert "same place" in blamed.reason.text


def test_on_the_line_equal_x_is_a_repeat():
    found = shatter(hypothesis_class("intervals"), [(0.5, 0), (0.5, 1)])
    assert (found.count, found.shattered) == (2, False)
    assert "same x" in obstruction(found, [1, -1]).reason.text


def test_no_points_are_shattered():
    found = shatter(CIRCLES, [])
    assert (found.count, found.shattered) == (1, True)


def test_a_large_sample_gets_its_verdict_without_a_solver(monkeypatch):
    monkeypatch.setattr(type(CIRCLES), "make_solver", None)
    assert shatter(CIRCLES, scattered(200_000)).shattered is False


def test_beyond_the_limits_the_count_is_unknown_but_witnesses_are_proven():
    points = scattered(3000)
    found = shatter(CIRCLES, points)
    labels = np.where(np.hypot(*(points - 0.5).T) < 0.3, 1, -1)
    assert (found.count, found.realizable) == (None, None)
    assert np.array_equal(found.witness(labels).predict(points), labels)
    labels[np.hypot(*(points - 0.5).T).argmin()] = -1
    assert found.witness(labels) is None
    assert 3 <= len(obstruction(found, labels).rows) <= 4


def test_an_infinite_class_is_decided_beyond_the_limits():
    convex = hypothesis_class("convex")
    found = shatter(convex, on_parabola(100))
    assert (found.shattered, found.count) == (True, 2**100)
    found = shatter(convex, [*on_parabola(100), (50, 3000)])
    assert (found.shattered, found.count) == (False, None)


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="hypothesis_class"):
        shatter("circle", SQUARE)
    with pytest.raises(ValueError, match="4 points need 4 labels"):
        shatter(CIRCLES, SQUARE).witness([1, -1])
    with pytest.raises(ValueError, match="about 4 points, not 3"):
        refutation(shatter(CIRCLES, SQUARE[:3]))
    with pytest.raises(ValueError, match="infinite VC dimension"):
        refutation(shatter(hypothesis_class("convex"), SQUARE))
    with pytest.raises(ValueError, match="0 to 3"):
        shattered_layout(CIRCLES, 4)


def test_a_minimal_subset_takes_few_tests():
    tests = []

    def fails(rows):
        tests.append(rows)
        return {17, 40_000, 99_999} <= set(rows.tolist())

    assert minimal_subset(np.arange(100_000), fails).tolist() == [17, 40_000, 99_999]
    assert len(tests) <= 2 * 3 * 17


def test_a_largest_subset_is_called_so_only_with_a_proof():
    reaching_d = largest_shattered(shatter(hypothesis_class("triangle"), scattered(5000)))
    assert (len(reaching_d.rows), reaching_d.is_largest) == (7, True)
    in_line = largest_shattered(shatter(HALF_PLANES, [(i, 2 * i) for i in range(20)]))
    assert (len(in_line.rows), in_line.is_largest) == (2, True)
    assert not largest_shattered(shatter(HALF_PLANES, [(i, 2 * i) for i in range(500)])).is_largest


@pytest.mark.parametrize(("side", "corners"), [(2, 4), (3, 6), (4, 8), (5, 9), (6, 10)])
def test_the_most_corners_of_a_convex_polygon_on_a_square_lattice(side, corners):
    convex, points = hypothesis_class("convex"), np.indices((side, side)).reshape(2, -1).T / 10
    found = largest_shattered(shatter(convex, points))
    assert (len(found.rows), found.is_largest) == (corners, True)
    assert shatter(convex, points[found.rows]).shattered


def test_a_search_can_be_stopped():
    stop = Stop()
    stop.request()
    with pytest.raises(Stopped):
        largest_shattered(shatter(CIRCLES, scattered(30), stop=stop))


def test_growth_follows_the_closed_forms():
    found = shatter(HALF_PLANES, scattered(40))
    table = growth_table(found)
    assert [row.k for row in table if row.labelings] == [*range(1, 17), 24, 32, 40]
    for row in table:
        k = row.k
        assert row.labelings in (None, k * k - k + 2)
        assert (row.growth, row.sauer) == (k * k - k + 2, (k**3 + 5 * k + 6) // 6)
        assert row.power_bound == (pytest.approx((math.e * k / 3) ** 3) if k >= 3 else None)
    assert shortfall(found, table) is None


def test_growth_reaches_past_the_break_point_and_claims_no_bound_for_infinite_d():
    assert growth_table(shatter(hypothesis_class("intervals", k=50), [0.5]))[-1].k > 101
    assert {(row.sauer, row.power_bound) for row in growth_table(shatter(hypothesis_class("convex"), SQUARE))} == {
        (None, None)
    }


@pytest.mark.parametrize(
    ("name", "special", "words"),
    [
        ("half-plane", [(0.1, 0.2), (0.2, 0.4), (0.3, 0.6)], "one line"),
        ("circle", [(0.1, 0.2), (0.2, 0.4), (0.3, 0.6)], "one line"),
        ("circle", [(0.3, 0.4), (0.5, 0), (0, 0.5), (0.4, 0.3)], "one circle"),
        ("centered-circle", [(0.3, 0.4), (0.5, 0)], "equally far"),
        ("polynomial", [(i / 10, 0.7) for i in range(4)], "one line"),
        ("polynomial", [(i / 10, i * i / 100) for i in range(6)], "one curve"),
        ("threshold", [(0.3, 0.1), (0.3, 0.2)], "same x"),
    ],
)
def test_a_shortfall_is_traced_to_its_cause(name, special, words):
    found = shatter(hypothesis_class(name), [*scattered(3), *special, *scattered(2, seed=1)])
    blamed = shortfall(found, growth_table(found))
    assert blamed.rows.tolist() == list(range(3, 3 + len(special)))
    assert words in blamed.reason.text


def test_near_misses_and_mere_layout_are_not_called_degenerate():
    nearly = shatter(CIRCLES, [(0.3, 0.4), (0.5, 0), (0, 0.5), (0.4, 0.30000000000000004)])
    assert shortfall(nearly, growth_table(nearly)) is None
    staircase = shatter(hypothesis_class("rectangle"), on_parabola(4))
    assert growth_table(staircase)[3].labelings == 11
    assert shortfall(staircase, growth_table(staircase)) is None
