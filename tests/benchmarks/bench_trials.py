"""Trials: against a clock, against the notebook way, and in memory."""

import tracemalloc

import numpy as np

import pacgui
from pacgui.parallel import CORES
from pacgui.worlds.presets import PRESETS
from tests.benchmarks.report import Table, duration, median_seconds

COUNT, NOTEBOOK_COUNT = 2000, 200


def fresh_seeds():
    return np.random.default_rng().integers(2**31, size=3).tolist()


def scene_of(name, preset):
    return pacgui.Scene(hypothesis_class=pacgui.hypothesis_class(name), world=PRESETS[preset].world)


def seconds_for(scene, m, count, **options):
    pacgui.trials(scene, m, 5, **options)
    return median_seconds(lambda seed: pacgui.trials(scene, m, count, seed, **options), fresh_seeds())


def uniform_half_plane(rng, m):
    points = rng.random((m, 2))
    return points, points @ (0.6, 1) >= 0.8


def two_clouds(rng, m):
    labels = rng.random(m) < 0.5
    return rng.normal(np.where(labels[:, None], (0.64, 0.62), (0.36, 0.38)), 0.13), labels


def notebook_seconds(draw):
    """Return the time of one trial with LinearSVC and 10,000 test points."""
    from sklearn.svm import LinearSVC

    def run_notebook(seed):
        rng = np.random.default_rng(seed)
        for _ in range(NOTEBOOK_COUNT):
            test_points, test_labels = draw(rng, 10_000)
            np.mean(LinearSVC().fit(*draw(rng, 200)).predict(test_points) != test_labels)

    return median_seconds(run_notebook, fresh_seeds()) / NOTEBOOK_COUNT


def peak_megabytes(scene, m, count):
    tracemalloc.start()
    pacgui.trials(scene, m, count)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run():
    game = pacgui.example("rectangle-game")
    clock = Table(
        "Trials",
        f"Draw, fit and measure the true risk, on {CORES} cores. The rectangle game's target is 1.5 s.",
        ["Scene", "m", "Trials", "Time", "Target"],
    )
    seconds = seconds_for(game, 176, 10_000)
    clock.add("rectangle-game", 176, "10,000", duration(seconds), met=seconds <= 1.5)
    for name, scene, m, count, worst in (
        ("rectangle-game", game, 20_000, 100, False),
        ("691-points", pacgui.example("691-points"), 691, COUNT, False),
        ("691-points, worst ERM", pacgui.example("691-points"), 691, COUNT, True),
        ("circles, realizable", scene_of("circle", "circle"), 100, COUNT, False),
        ("circles, 10% noise", scene_of("circle", "noisy-circle"), 100, 500, False),
    ):
        clock.add(name, f"{m:,}", f"{count:,}", duration(seconds_for(scene, m, count, worst=worst)))

    versus = Table(
        "Half-plane trials against a notebook",
        "One trial at m = 200, against scikit-learn's LinearSVC scored on 10,000 test points. The target is 5×.",
        ["World", "pacgui", "Notebook", "Ratio", "Target"],
    )
    for preset, draw in (("half-plane", uniform_half_plane), ("two-clouds", two_clouds)):
        ours, theirs = seconds_for(scene_of("half-plane", preset), 200, COUNT) / COUNT, notebook_seconds(draw)
        versus.add(preset, duration(ours), duration(theirs), f"{theirs / ours:.1f}×", met=theirs / ours >= 5)

    memory = Table(
        "Memory of trials",
        "Peak of Python's and numpy's allocations in the rectangle game. The target is under 50 MB a core.",
        ["m × trials", "Peak", "Target"],
    )
    for m, count in ((1000, 1000), (1000, 10_000), (50_000, 200)):
        peak = peak_megabytes(game, m, count)
        memory.add(f"{m:,} × {count:,}", f"{peak:.0f} MB", met=peak < 50 * CORES)
    return [clock, versus, memory]
