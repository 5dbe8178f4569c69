import dataclasses
import errno
import json
import os
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacgui
from pacgui import Sample, Scene, hypothesis_class
from pacgui.classes import CLASSES
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene, read_saved_scene
from pacgui.files.scene_record import SceneRecord
from pacgui.geometry.points import Box
from pacgui.geometry.regions import Intervals
from pacgui.view import View
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, Target, UniformBox, UniformInterval, World
from pacgui.worlds.presets import PRESETS

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.pacgui"

signs = st.sampled_from([1, -1])
modest = st.floats(-100, 100)
shares = st.floats(0.001, 0.999)
distributions = (
    st.builds(UniformBox, st.floats(-9, 0), st.floats(1, 9), st.floats(-9, 0), st.floats(1, 9))
    | st.builds(UniformInterval, st.floats(-9, 0), st.floats(1, 9))
    | st.builds(
        Mixture,
        st.lists(st.builds(Gaussian, modest, modest, shares, label=signs), min_size=1, max_size=3).map(tuple),
        st.sampled_from([1, 2]),
    )
    | st.builds(Atoms, st.lists(st.builds(Atom, modest, modest, shares, signs), min_size=1, max_size=4).map(tuple))
)


def samples(coordinates, least=0):
    rows = st.lists(st.tuples(coordinates, coordinates, signs), min_size=least, max_size=5)
    return rows.map(lambda rows: Sample([row[:2] for row in rows], [row[2] for row in rows]))


def option_values(option):
    return [option.default, *([("xy",), ("1", "x^2y")] if option.name == "terms" else [option.low, 2 * option.default])]


@st.composite
def members(draw, name):
    """A class with any options, and a hypothesis that its own solver found."""
    options = {o.name: draw(st.sampled_from(option_values(o))) for o in CLASSES[name].declared_options()}
    family = hypothesis_class(name, **options)
    sample = draw(samples(st.integers(-1000, 1000).map(lambda n: n / 700)))
    return family, family.erm(sample, tie_rule=draw(st.sampled_from(family.tie_rules))).hypothesis


@st.composite
def scenes(draw, name):
    family, hypothesis = draw(members(name))
    distribution = draw(st.none() | distributions)
    has_labels = isinstance(distribution, Mixture | Atoms) and draw(st.booleans())
    world = distribution and World(distribution, None if has_labels else Target(hypothesis, family), draw(shares) / 2)
    scene = Scene(
        sample=draw(samples(st.floats(-1e50, 1e50))),
        hypothesis_class=family,
        tie_rule=draw(st.sampled_from(family.tie_rules)),
        epsilon=draw(shares),
        delta=draw(shares),
        seed=draw(st.integers(0, 2**63 - 1)),
        origin=draw(st.sampled_from(["edited", "imported"])),
        guess=draw(st.sampled_from([hypothesis, None])),
        axis_names=draw(st.tuples(st.text(), st.text())),
        world=world,
        hidden=bool(world) and draw(st.booleans()),
        test=draw(st.none() | samples(modest, least=1)),
    )
    if world and draw(st.booleans()):
        scene = scene.drawn(draw(st.integers(0, 6)))
    return scene.split(0.5) if len(scene.sample) > 1 and draw(st.booleans()) else scene


FULL_VIEW = View(
    Box(-1e-9, 0.1, 3, 1e40),
    panel="srm",
    enlarged=True,
    parts={"srm": ("headline",)},
    options={"trials": {"m": 20, "worst": True, "measure": None}},
    hidden_answers=("fit", "counts"),
    subject="guess",
    locked=("points",),
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"workspace": "explore", "selection": [1]}, View(selection=(1,))),
        ({"workspace": "explore", "panel": "bounds"}, View(panel="bounds", enlarged=True)),
        ({"workspace": "capacity", "equal_axes": False}, View(equal_axes=False, panel="rademacher", enlarged=True)),
    ],
)
def test_a_view_in_format_1_is_migrated(old, new):
    assert decode_scene(json.dumps(json.loads(FORMAT_1.read_bytes()) | {"view": old}).encode()).view == new


def test_a_draw_that_was_split_with_another_seed_is_still_a_draw_when_it_is_reopened():
    split = pacgui.example("rectangle-game").split(0.3, seed=7)
    assert decode_scene(encode_scene(SavedScene(split))).scene.is_sampled


@pytest.mark.parametrize("name", CLASSES)
@settings(max_examples=20)
@given(data=st.data())
def test_every_scene_comes_back_equal(name, data):
    saved = SavedScene(data.draw(scenes(name)), FULL_VIEW, data.draw(st.text()), "],[")
    assert decode_scene(encode_scene(saved)) == saved


def test_the_file_holds_every_field_of_a_scene():
    assert {field.name for field in dataclasses.fields(Scene)} ^ set(SceneRecord.__struct_fields__) == {
        "sample",
        "points",
        "source",  # how a table was read, which only the window remembers
    }


def test_format_1_opens_for_good():
    saved = read_saved_scene(FORMAT_1)
    scene = saved.scene
    assert (saved.title, saved.view) == ("A triangle in a box", View(Box(-0.5, 1.5, -0.25, 1.25)))
    assert scene.sample == Sample([(0.5118216, 0.9504637), (0.3118315, 0.4233264), (0.5495937, 0.0275591)], [-1, 1, -1])
    assert (scene.hypothesis_class, scene.tie_rule) == (hypothesis_class("intervals", k=2), "tightest")
    assert (scene.epsilon, scene.delta, scene.origin, scene.hidden) == (0.2, 0.01, "drawn", True)
    assert (scene.guess, scene.test, scene.axis_names) == (
        Intervals((0.25, 0.5)),
        Sample([(0.5, 0.5)], [1]),
        ("Größe", "y"),
    )
    assert scene.world.target.hypothesis.corners[1] == (Fraction(9, 10), Fraction(1, 5))


def changed(**fields):
    file = json.loads(FORMAT_1.read_bytes())
    file["scene"] |= fields
    return json.dumps(file).encode()


def test_points_that_the_seed_does_not_give_are_not_a_draw():
    assert decode_scene(changed(seed=2)).scene.origin == "edited"


def test_a_file_written_by_hand_may_be_short():
    text = '\ufeff{"format": 1, "scene": {"guess": {"shape": "disk", "x": 0.1, "y": 2, "radius_squared": "0.5"}}}'
    guess = decode_scene(text.encode()).scene.guess
    assert (guess.x, guess.y, guess.radius_squared) == (Fraction(1, 10), 2, Fraction(1, 2))


def circle_with(**disk):
    guess = {"shape": "disk", "x": 0, "y": 0, "radius_squared": 1} | disk
    return changed(**{"class": {"name": "circle"}}, tie_rule="balanced", guess=guess)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "damaged"),
        (FORMAT_1.read_bytes()[:400], "damaged.*truncated"),
        (b"\xff\xfe{\0", "damaged"),
        (b'{"format": 1, "x": ' + b"[" * 100_000, "damaged"),
        (b'{"format": 4, "scene": "anything"}', "format 4, from a newer pacgui"),
        (b'{"format": 1, "view": {"canvas": [1, 0, 0, 1]}, "scene": {}}', "left < right"),
        (changed(points=[[0, 0, 2]]), r"points\[0\]\[2\]"),
        (changed(points=[[0, 1e60, 1]]), "at most 1e"),
        (changed(points=[[0, 0, 1]] * 200_001), "200000"),
        (changed(epsilon=0), "epsilon"),
        (changed(seed=-1), "seed"),
        (changed(colour="red"), "unknown field `colour`"),
        (changed(tie_rule="first"), "no tie rule"),
        (changed(**{"class": {"name": "os.system"}}), "no hypothesis class"),
        (changed(**{"class": {"name": "intervals", "options": {"k": 10**9}}}), "k must be"),
        (changed(**{"class": {"name": "intervals", "options": {"k": 10**400}}}), "k must be.*401 digits"),
        (changed(**{"class": {"name": "intervals", "options": {"name": 1}}}), "no option 'name'"),
        (changed(**{"x" * 100_000: 1}), "unknown field `x{1,900}…x{1,900}`"),
        (changed(guess={"shape": "polynomial", "degree": 4, "coefficients": [1] * 9999}), "more than 100 coeff"),
        (changed(guess={"shape": "disk", "x": 0, "y": 0, "radius_squared": 1}), "guess is not a member"),
        (changed(guess={"shape": "intervals", "ends": [1, 2, 3, 4, 5]}), "guess is not a member"),
        (circle_with(x="1/0"), "Expected a fraction"),
        (circle_with(x="1e999999999"), "Expected a fraction"),
        (circle_with(x="9" * 5000), "at most 4,000 digits"),
        (circle_with(x="9" * 400), "too large"),
        (
            changed(
                **{"class": {"name": "half-plane"}},
                tie_rule="balanced",
                guess={"shape": "half-plane", "a": 1, "b": 0, "c": "9" * 400},
            ),
            "too large",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained(data, words, tmp_path):
    (tmp_path / "bad.pacgui").write_bytes(data)
    with pytest.raises(ValueError, match=f"bad.pacgui: .*{words}"):
        pacgui.read_scene(tmp_path / "bad.pacgui")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "work.pacgui"
    pacgui.write_scene(Scene(seed=7), path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*work\.pacgui"):
        pacgui.write_scene(Scene(seed=8), path)
    assert pacgui.read_scene(path).seed == 7
    assert list(tmp_path.iterdir()) == [path]


def test_an_unknown_example_lists_the_others():
    with pytest.raises(ValueError, match=r"no example '\.\./x'; choose from"):
        pacgui.example("../x")


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("frame", [Box(0, 1, 0, 1), Box(1e9, 1e9 + 3, -1e-6, 1e-6), Box(-1e45, 1e45, -1e45, 1e45)])
def test_any_guess_that_the_window_can_make_opens_again(name, frame):
    family, rng = hypothesis_class(name), np.random.default_rng(1)
    space = family.space(frame)
    guesses = [space.start()]
    for _ in range(12):
        if count := len(space.handles(guesses[-1])):
            guesses.append(space.dragged(guesses[-1], int(rng.integers(count)), space.at(*rng.uniform(-1, 2, 2))))
        if axes := space.pictured.axes:
            guesses.append(space.pictured.member(np.array([a.nearest(rng.uniform(a.low, a.high)) for a in axes])))
    for guess in guesses:
        saved = SavedScene(Scene(hypothesis_class=family, guess=guess))
        assert decode_scene(encode_scene(saved)) == saved


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_world_opens_again(name):
    saved = SavedScene(Scene(world=PRESETS[name].world).drawn(5))
    assert decode_scene(encode_scene(saved)) == saved
