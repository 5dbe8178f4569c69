"""For each task of the course, by (lesson, step): a wrong answer, words of the reason given, and a right answer."""

import math
from dataclasses import replace
from fractions import Fraction

import msgspec
import numpy as np

from pacgui import Sample, hypothesis_class
from pacgui.experiments.no_free_lunch import world_of
from pacgui.geometry.regions import Disk, Intervals


def draw(m=None, seed=None, **changes):
    return lambda scene: replace(scene, **changes).drawn(m or len(scene.sample), seed)


def change(**changes):
    return lambda scene: replace(scene, **changes)


def choose(name, **options):
    return lambda scene: scene.with_class(hypothesis_class(name, **options))


def place(*points):
    return lambda scene: scene.with_sample(Sample(points, [1] * len(points)))


def add(*rows):
    more = Sample([row[:2] for row in rows], [row[2] for row in rows])
    return lambda scene: scene.with_sample(scene.sample.added(more))


def circle(x, y, radius):
    return change(guess=Disk(Fraction(x), Fraction(y), Fraction(radius) ** 2), hidden=False)


def threshold(t):
    return change(guess=Intervals((t,)))


def ring(count):
    angles = np.arange(count) * math.tau / count
    return place(*(0.5 + 0.4 * np.column_stack([np.cos(angles), np.sin(angles)])).round(3))


def noise(level):
    return lambda scene: scene.with_world(msgspec.structs.replace(scene.world, noise=level)).drawn(len(scene.sample))


def ring_target(labels):
    return lambda scene: scene.with_world(world_of(np.array(labels))).drawn(10)


def line(count):
    return place(*[(i / count, 0) for i in range(count)])


ANSWERS = {
    (1, 1): (circle("0.1", "0.1", "0.01"), "your mistakes is 6", circle("0.5", "0.48", "0.27")),
    (1, 2): (choose("rectangle"), "mistakes is 1; the goal is 0", choose("triangle")),
    (1, 3): (add((0.5, 0.5, 1)), "the goal is at least 1", add((0.5, 0.5, -1))),
    (2, 1): (threshold(0.6), "your mistakes is 1", threshold(0.7)),
    (2, 3): (add((5, 4, 1)), "is 42; the goal is at most 21", add((8, 4, 1))),
    (2, 4): (add((5, 4, -1)), "is 0; the goal is 1", add((3, 2, 1), (8, 7, 1))),
    (3, 1): (ring(100), "not placed by hand", draw(100)),
    (3, 2): (draw(50), "at most 0.02", draw(200)),
    (3, 3): (circle("0.38", "0.6", "0.2"), "is 0.196", circle("0.39", "0.6", "0.32")),
    (3, 4): (draw(seed=2), "are still a draw", add((0.5, 0.5, 1))),
    (4, 2): (draw(199), "is 199", draw(200)),
    (4, 3): (choose("memorizer"), "This task is about", choose("intervals", k=12)),
    (4, 4): (choose("intervals", k=12), "at most 0.15", choose("intervals", k=3)),
    (5, 1): (draw(seed=10), "more than 0", draw(seed=11)),
    (5, 2): (draw(seed=11), "keeps the points", change(tie_rule="first")),
    (5, 3): (threshold(0.6), "your mistakes is 1", threshold(0.5)),
    (5, 4): (draw(8, seed=11), "is 0.1; the goal is more than 0.1", draw(8, seed=16)),
    (6, 1): (change(epsilon=0.5), "is 2; the goal is 3", change(epsilon=0.4)),
    (6, 2): (draw(seed=11), "is 0", draw(seed=16)),
    (6, 3): (draw(14), "at most 0.05 (δ)", draw(15)),
    (6, 4): (draw(51), "at most 0.05 (δ)", draw(52)),
    (7, 1): (change(epsilon=0.5), "keeps ε = 0.1", draw(100)),
    (7, 2): (draw(100), "is 3; the goal is 4", draw(176)),
    (7, 4): (draw(350, epsilon=0.05), "351", draw(351, epsilon=0.05)),
    (8, 2): (change(epsilon=0.06), "is 116", change(epsilon=0.07)),
    (8, 3): (draw(1151, delta=0.001), "1,152", draw(1152, delta=0.001)),
    (9, 1): (
        choose("grid-threshold", step=0.01, count=10),
        "at most 0.005",
        choose("grid-threshold", step=0.01, count=100),
    ),
    (9, 2): (choose("intervals", k=2), "0.1 (the Bayes error)", choose("intervals", k=3)),
    (9, 3): (draw(500), "more than 0.05 (ε)", draw(10)),
    (9, 4): (draw(1199, epsilon=0.05), "4,794", draw(4794, epsilon=0.05)),
    (10, 2): (noise(0.3), "is 0.3", noise(0.5)),
    (10, 3): (draw(40), "at most 0.05 (ε)", draw(80)),
    (10, 5): (draw(299), "at most 0.1 (ε)", draw(300)),
    (11, 1): (place((0.1, 0.1), (0.5, 0.5), (0.9, 0.9)), "not shattered", ring(3)),
    (11, 3): (place((0.2, 0.2), (0.2, 0.8), (0.8, 0.2), (0.8, 0.8)), "not shattered", ring(4)),
    (11, 4): (ring(6), "is 6; the goal is 5", add((0.5, 0.5, 1))),
    (11, 5): (add((0.4, 0.4, 1)), "not shattered", ring(8)),
    (12, 1): (line(9), "is 18; the goal is 74", ring(9)),
    (12, 2): (choose("stump"), "93 (Sauer’s bound)", choose("circle")),
    (12, 3): (draw(1000), "is 0.503", draw(1100)),
    (12, 4): (choose("rectangle"), "mistakes", choose("circle")),
    (13, 1): (choose("circle"), "the goal is 1", choose("convex")),
    (13, 2): (line(21), "too many points", line(14)),
    (14, 2): (ring_target([-1] * 20), "at least 0.125", ring_target([1, -1] * 10)),
    (14, 3): (choose("convex"), "at most 3", choose("half-plane")),
    (15, 1): (choose("intervals", k=4), "is 4; the goal is 3", choose("intervals", k=3)),
    (15, 2): (draw(100), "is 1; the goal is 3", draw(400)),
    (15, 4): (draw(40), "the goal is 3", draw(400)),
}
