"""A printed hypothesis is a claim: read back as printed, it makes the stated mistakes."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest

import pacgui
from pacgui.geometry.regions import Disk, HalfPlane, Polynomial, Rectangle
from pacgui.report import report

H = pacgui.hypothesis_class
NUMBER = r"(?<![a-z])-?\d+(?:\.\d+)?(?:e-?\d+)?(?:/\d+)?"


def says_positive(text, x, y):
    """Read the words as a student would, in exact arithmetic."""
    text = text.replace("−", "-")
    numbers = [Fraction(each) for each in re.findall(NUMBER, text)]
    if "everywhere" in text:
        return text.startswith("+")
    if text.startswith("center"):
        return (x - numbers[0]) ** 2 + (y - numbers[1]) ** 2 <= numbers[2] ** (1 if "√" in text else 2)
    if text.startswith("["):
        return numbers[0] <= x <= numbers[1] and numbers[2] <= y <= numbers[3]
    if text.startswith("corners"):
        xs, ys = numbers[::2], numbers[1::2]
        sides = [(xs[i] - xs[i - 1]) * (y - ys[i]) - (ys[i] - ys[i - 1]) * (x - xs[i]) for i in range(len(xs))]
        return (min(sides) >= 0 or max(sides) <= 0) and min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys)
    formula = re.sub(r"(\d) ([xy])", r"\1 * \2", text).replace("≥", ">=").replace("≤", "<=")
    formula = formula.replace("xy", "x * y").replace("x²", "x * x").replace("y²", "y * y")
    return eval(re.sub(NUMBER, r"F('\g<0>')", formula), {"F": Fraction, "x": x, "y": y})


LAYOUTS = {
    "unit square": lambda random: random.random((25, 2)),
    "years": lambda random: np.column_stack([2000 + random.integers(20, size=25), random.random(25).round(1)]),
    "far and close": lambda random: (1e6 + random.random((25, 2)) / 1e3).round(7),
    "tiny": lambda random: random.normal(size=(25, 2)) * 1e-9,
    "grid": lambda random: random.integers(4, size=(25, 2)) / 10,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "name",
    [
        "threshold",
        "intervals",
        "stump",
        "half-plane",
        "circle",
        "centered-circle",
        "rectangle",
        "triangle",
        "polynomial",
    ],
)
def test_the_words_label_the_points_as_the_fit_does(name, layout):
    random = np.random.default_rng(0)
    for tie_rule in H(name).tie_rules * 3:
        sample = pacgui.Sample(LAYOUTS[layout](random), random.choice([-1, 1], 25))
        fit = H(name).erm(sample, tie_rule=tie_rule)
        read = [says_positive(fit.description, *map(Fraction, map(repr, point))) for point in sample.points.tolist()]
        assert ((read != sample.positive) == fit.wrong).all(), fit.description


def test_the_words_have_as_few_digits_as_will_do():
    masses = pacgui.Sample([100.1, 100.2, 100.3, 100.4], [-1, -1, 1, 1])
    assert H("threshold").erm(masses).description == "x ≥ 100.25"
    assert H("threshold").erm(pacgui.Sample([0.12345, 0.98765], [-1, 1])).description == "x ≥ 0.556"
    assert Rectangle(0.12345, 1234.5, 0, 1).describe() == "[0.12345, 1234.5] × [0, 1]"
    assert Disk(0, 0, 2).describe(np.array([(1.0, 1.0)])) == "center (0, 0), radius 1.42"


@pytest.mark.parametrize(
    ("region", "words"),
    [
        (HalfPlane(0, 2, -1.65), "y ≥ 0.825"),
        (HalfPlane(-1, 0, 0.375), "x ≤ 0.375"),
        (HalfPlane(-2, 1, 1), "x − 0.5 y ≤ 0.5"),
        (HalfPlane(1, 4, 2), "0.25 x + y ≥ −0.5"),
    ],
)
def test_a_half_plane_is_written_as_on_a_blackboard(region, words):
    assert region.describe() == words


def test_a_long_polynomial_is_not_named_after_a_larger_class():
    assert Polynomial(4, [1] * 7 + [0] * 8).describe() == "a polynomial of degree 3 with 7 terms"


def test_the_report_gives_the_exact_region_as_a_scene_file_would(tmp_path):
    scene = pacgui.example("which-shape")
    saved = {"format": 1, "scene": {"guess": report(scene)["region"]}}
    (tmp_path / "fit.pacgui").write_text(json.dumps(saved))
    assert pacgui.read_scene(tmp_path / "fit.pacgui").guess == scene.fit().hypothesis


def test_a_tightest_fit_is_rounded_outward_and_keeps_its_test_mistakes():
    corners = pacgui.Sample([(0.283806, 0.308968), (0.748218, 0.477074)], [1, 1])
    scene = pacgui.Scene(corners, H("rectangle"), "tightest")
    assert scene.fit().description == "[0.283, 0.749] × [0.308, 0.478]"
    tested = scene.with_test(pacgui.Sample([(0.2835, 0.4)], [1]))
    assert tested.fit().description == "[0.2838, 0.7483] × [0.3089, 0.4771]"
