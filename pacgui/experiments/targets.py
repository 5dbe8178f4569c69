"""A new target for each trial, as exercises ask: "take the line through two random points as your target"."""

from collections.abc import Sequence

import msgspec
import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.exact import exact_points
from pacgui.geometry.points import Floats, Points
from pacgui.geometry.regions import Disk, Empty, HalfPlane, Hypothesis, Intervals, Rectangle
from pacgui.sample import Sample
from pacgui.work import FRAME_WORK
from pacgui.worlds.world import Target, World

_TARGET_STREAM = 2  # keeps a target independent of the sample that is drawn with the same seed
_MOST_POINTS = 12  # that a target is fitted to


def target_class_of(world: World) -> HypothesisClass:
    if world.target is None:
        raise ValueError("a new target in each trial needs a world that has a target, and not labels of its own")
    return world.target.hypothesis_class


def without_target(world: World) -> World:
    """Return all of the world that its new targets depend on: only the class of its own target is kept."""
    return msgspec.structs.replace(world, target=Target(Empty(), target_class_of(world)))


def with_new_targets(world: World, seeds: Sequence[int]) -> list[World]:
    """Return the world once for each seed, with a random target from the class of its own target."""
    H = target_class_of(world)
    uniforms = np.empty((len(seeds), _MOST_POINTS, 4))
    for rows, seed in zip(uniforms, seeds, strict=True):
        np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(_TARGET_STREAM,))).random(out=rows)
    points = world.distribution.place(uniforms.reshape(-1, 4)[:, :3])[0].reshape(len(seeds), _MOST_POINTS, 2)
    targets = (_random_member(H, *each, world.on_line) for each in zip(points, uniforms[:, :, 3], strict=True))
    return [msgspec.structs.replace(world, target=Target(target, H)) for target in targets]


def _random_member(H: HypothesisClass, points: Points, coins: Floats, on_line: bool) -> Hypothesis:
    """Return the member that one or two random points fix, or else the best fit to a few points with random labels."""
    shape: Hypothesis | None = None
    if H.is_all_rays:
        shape = Intervals((float(points[0, 0]),))
    elif isinstance(H.icon, HalfPlane) and not on_line:
        shape = HalfPlane.left_of(*exact_points(points[:2]))
    elif isinstance(H.icon, Disk) and not H.is_centered:
        shape = Disk.through(points[0], points[1])
    elif isinstance(H.icon, Rectangle) and H.size is None:
        shape = Rectangle.around(points[:2])
    if shape is not None and shape in H:
        return shape
    count = int(min(2 * H.vc_dimension, _MOST_POINTS))
    return H.erm(Sample(points[:count], np.where(coins[:count] < 0.5, 1, -1)), budget=FRAME_WORK).hypothesis
