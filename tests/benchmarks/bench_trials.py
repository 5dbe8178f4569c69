"""Trials: against a clock, against the notebook way, and in memory."""

import time
import tracemalloc
from unittest.mock import patch

import numpy as np

import pacgui
from pacgui.experiments.pool import POOL
from pacgui.parallel import CORES
from pacgui.worlds.presets import PRESETS
from tests.benchmarks.report import Table, duration, median_seconds

COUNT, NOTEBOOK_COUNT = 2000, 200


def fresh_seeds():
    return np.random.default_rng().integers(2**31, size=3).tolist()


def scene_of(name, preset):
    return pacgui.Scene(hypothesis_class=pacgui.hypothesis_class(name), world=PRESETS[preset].world)


def first_seconds(scene, m, count, **options):
    """Return the time of a run that finds the solver loaded, but no worker process."""
    POOL.close()
    pacgui.trials(scene, m, 5, **options)
    return median_seconds(lambda seed: pacgui.trials(scene, m, count, seed, **options), fresh_seeds()[:1])


def later_seconds(scene, m, count, **options):
    """Return the time of a run after some seconds of others, which have started the worker processes."""
    until = time.perf_counter() + 4
    while time.perf_counter() < until:
        pacgui.trials(scene, m, count, **options)
    return median_seconds(lambda seed: pacgui.trials(scene, m, count, seed, **options), fresh_seeds())


MEASURES = first_seconds, later_seconds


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
    POOL.close()
    tracemalloc.start()
    with patch("pacgui.experiments.processes.MOST_PROCESSES", 0):  # other processes would hide their share
        pacgui.trials(scene, m, count)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run():
    game = pacgui.example("rectangle-game")
    clock = Table(
        "Trials",
        f"Draw, fit and measure the true risk, on {CORES} cores. Later runs find the worker processes started. "
        "The rectangle game's target is 1.5 s.",
        ["Scene", "m", "Trials", "First run", "Later runs", "Target"],
    )
    times = [measure(game, 176, 10_000) for measure in MEASURES]
    clock.add("rectangle-game", 176, "10,000", *map(duration, times), met=max(times) <= 1.5)
    for name, scene, m, count, worst in (
        ("rectangle-game", game, 20_000, 100, False),
        ("691-points", pacgui.example("691-points"), 691, COUNT, False),
        ("691-points, worst ERM", pacgui.example("691-points"), 691, COUNT, True),
        ("circles, realizable", scene_of("circle", "circle"), 100, COUNT, False),
        ("circles, 10% noise", scene_of("circle", "noisy-circle"), 100, 500, False),
    ):
        clock.add(
            name, f"{m:,}", f"{count:,}", *(duration(measure(scene, m, count, worst=worst)) for measure in MEASURES)
        )

    versus = Table(
        "Half-plane trials against a notebook",
        f"One trial at m = 200, in runs of {COUNT:,}, against scikit-learn's LinearSVC scored on 10,000 test points. "
        "The target is 5×.",
        ["World", "Run", "pacgui", "Notebook", "Ratio", "Target"],
    )
    for preset, draw in (("half-plane", uniform_half_plane), ("two-clouds", two_clouds)):
        theirs = notebook_seconds(draw)
        for which, measure in zip(("first", "later"), MEASURES, strict=True):
            ours = measure(scene_of("half-plane", preset), 200, COUNT) / COUNT
            versus.add(preset, which, duration(ours), duration(theirs), f"{theirs / ours:.1f}×", met=theirs >= 5 * ours)

    memory = Table(
        "Memory of trials",
        "Peak of Python's and numpy's allocations in the rectangle game. The target is under 50 MB a core.",
        ["m × trials", "Peak", "Target"],
    )
    for m, count in ((1000, 1000), (1000, 10_000), (50_000, 200)):
        peak = peak_megabytes(game, m, count)
        memory.add(f"{m:,} × {count:,}", f"{peak:.0f} MB", met=peak < 50 * CORES)
    return [clock, versus, memory]
