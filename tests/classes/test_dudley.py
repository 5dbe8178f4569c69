import msgspec
import numpy as np
import pytest

from pacgui import Sample, hypothesis_class, shatter
from pacgui.classes.spaces.sliding import slid
from pacgui.geometry.regions import Disk, Empty, Polynomial
from pacgui.lessons.recipes import Recipe
from pacgui.scene import Scene
from pacgui.theory.lifting import lifting, surface_in_words
from pacgui.theory.obstructions import obstruction
from pacgui.theory.shattered_sets import shattered_layout


def dudley(terms):
    return hypothesis_class("dudley", terms=terms)


def test_terms_have_one_form_however_they_are_written():
    assert dudley(["y²", "y*x**2", 1]) == dudley("1, y^2, x^2y")
    assert dudley("x^2 y,1").terms == ("1", "x^2y")


@pytest.mark.parametrize(
    ("terms", "words"),
    [((), "at least one"), (("x^5",), "up to degree 4"), (("2x",), "2x"), (("xy", "yx"), "xy twice"), (3.0, "a list")],
)
def test_bad_terms_are_named(terms, words):
    with pytest.raises(ValueError, match=words):
        dudley(terms)


def test_a_lesson_can_choose_terms():
    recipe = msgspec.convert({"class": "dudley", "options": {"terms": ["x", "1"]}}, Recipe)
    assert recipe.applied_to(Scene()).hypothesis_class == dudley(("1", "x"))


def test_any_terms_shatter_as_many_points():
    rng, names = np.random.default_rng(0), [f"x^{i}y^{j}" for i in range(5) for j in range(5 - i)]
    for count in range(1, 16):
        kind = dudley(rng.permutation(names)[:count].tolist())
        assert kind.vc_dimension == count
        assert shatter(kind, shattered_layout(kind)).shattered


def test_without_a_constant_term_the_origin_is_positive_and_covers_count_can_be_beaten():
    kind, around = dudley("x, y"), [(1, 0), (-1, 1), (-1, -1)]
    assert Empty() not in kind
    assert kind.erm(Sample(around, [-1, -1, -1])).mistakes == 1
    assert (shatter(kind, around).count, kind.growth(3)) == (7, None)  # Cover's 6, and the zero polynomial's
    assert "Every term is 0" in obstruction(shatter(kind, [(0, 0), (1, 1)]), [-1, 1]).reason.text


def test_a_single_term_has_its_two_signs_and_the_zero_polynomial():
    points = [(1, 1), (1, -1), (-2, -1), (0, 3)]
    assert shatter(dudley("xy"), points).count == 3
    assert dudley("xy").erm(Sample(points, [-1, 1, 1, -1])).mistakes == 2


def test_a_fit_is_written_out():
    assert Polynomial(2, (4, 0, 0, -8, 0, -2)).describe() == "0.5 − x² − 0.25 y² ≥ 0"
    assert Polynomial(2, (0, 0, 0, 0, -3, 1)).describe(np.array([(0.0, 0.0), (1.0, 1.0)])) == "−xy + 0.333 y² ≥ 0"


def test_dragging_stretches_an_axis_that_cannot_be_shifted():
    parabola = Polynomial(2, (0, 0, 1, -1, 0, 0))  # y ≥ x²
    moved = slid(dudley("1, y, x^2"), parabola, np.array([1.0, 1.0]), np.array([2.0, 4.0]))
    assert moved == Polynomial(2, (-3, 0, 1, -0.25, 0, 0))


@pytest.mark.parametrize("circle", [Disk(1003, 5, 4), Disk(1000, -995, 10**6)])
def test_the_points_inside_a_circle_are_those_lifted_below_its_plane(circle):
    points = np.random.default_rng(0).random((200, 2)) * 10 + (1000, 0)
    found = lifting(points, circle)
    a, b, c, k = found.plane
    x, y, z = found.points.T
    assert np.allclose(z, x * x + y * y)
    assert np.array_equal(a * x + b * y + c >= k * z, circle.contains(points))
    for places in (found.plane_corners(), *found.section()):
        assert len(places) >= 3
        assert np.allclose(places @ (a, b, -k), -c, atol=1e-3)


def test_the_surface_is_the_one_that_its_words_name():
    points = np.random.default_rng(1).random((50, 2))
    x, y = points.T
    saddle = Polynomial(2, (0.1, 0, 0, -2, 0, 1))
    for region, words, heights in ((Disk(1, 0, 1), "x² + y²", x**2 + y**2), (saddle, "x² − 0.5 y²", x**2 - y**2 / 2)):
        found = lifting(points, region)
        assert surface_in_words(found, region) == words
        assert np.corrcoef(found.points[:, 2], heights)[0, 1] == pytest.approx(1)
        assert np.array_equal(
            found.points @ (found.plane[[0, 1, 3]] * (1, 1, -1)) >= -found.plane[2], region.contains(points)
        )
    far = lifting([(1000, -4), (1010, -6)], circle := Disk(1000, 0, 1))
    assert surface_in_words(far, circle) == "(x − 1005)² + (y + 5)²"
