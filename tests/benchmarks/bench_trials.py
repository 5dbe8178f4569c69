"""Trials: against a clock, against plain loops, at their default size, and in memory."""

import time
import tracemalloc
from collections import deque

import numpy as np

import pacgui
from pacgui.classes import CLASSES
from pacgui.experiments.curves import learning_curves
from pacgui.learners import ERM, LEARNERS
from pacgui.parallel import CORES
from pacgui.work import EXPERIMENT_WORK
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.benchmarks.report import Table, duration, median_seconds

COUNT, LOOP_COUNT, TEST_POINTS = 2000, 200, 10_000
FEW_SECONDS = 5


def fresh_seeds():
    return np.random.default_rng().integers(2**31, size=3).tolist()


def scene_of(name, preset):
    return pacgui.Scene(hypothesis_class=pacgui.hypothesis_class(name), world=PRESETS[preset].world)


def run_seconds(scene, m, count, **options):
    """Return the time of a run that finds the solver loaded. Nothing else is kept from one run to the next."""
    pacgui.trials(scene, m, 5, **options)
    return median_seconds(lambda seed: pacgui.trials(scene, m, count, seed, **options), fresh_seeds())


def uniform_half_plane(rng, m):
    points = rng.random((m, 2))
    return points, points @ (0.6, 1) >= 0.8


def two_clouds(rng, m):
    labels = rng.random(m) < 0.5
    return rng.normal(np.where(labels[:, None], (0.64, 0.62), (0.36, 0.38)), 0.13), labels


def loop_seconds(trial):
    """Return the time of one `trial(rng)` in a plain loop."""

    def loop(seed):
        rng = np.random.default_rng(seed)
        for _ in range(LOOP_COUNT):
            trial(rng)

    return median_seconds(loop, fresh_seeds()) / LOOP_COUNT


def linear_svc(draw):
    from sklearn.svm import LinearSVC

    def trial(rng):
        test_points, test_labels = draw(rng, TEST_POINTS)
        return np.mean(LinearSVC().fit(*draw(rng, 200)).predict(test_points) != test_labels)

    return trial


def numpy_perceptron(rng):
    points, positive = uniform_half_plane(rng, 100)
    signed, w = np.column_stack([points, np.ones(100)]) * np.where(positive, 1, -1)[:, None], np.zeros(3)
    for _ in range(10_000):
        if not len(wrong := np.flatnonzero(signed @ w <= 0)):
            break
        w += signed[wrong[0]]
    test_points, test_labels = uniform_half_plane(rng, TEST_POINTS)
    return np.mean((test_points @ w[:2] + w[2] >= 0) != test_labels)


def lone_fit(scene, m):
    def trial(rng):
        sample = scene.world.draw(m, int(rng.integers(2**31)))
        return true_risk(scene.world, scene.hypothesis_class.erm(sample).hypothesis)

    return trial


def against_loops():
    table = Table(
        "Trials against plain loops",
        f"One trial, in runs of {COUNT:,} on {CORES} cores. LinearSVC and the numpy perceptron are scored on "
        f"{TEST_POINTS:,} test points. The loop over `erm` and `true_risk` is pacgui's own, one sample at a time.",
        ["Trials", "m", "Loop", "pacgui", "The loop", "Ratio", "Wanted", "Target"],
    )
    circles, lines = scene_of("circle", "noisy-circle"), scene_of("half-plane", "half-plane")
    for name, scene, m, learner, loop, trial, wanted in (
        ("half-planes, realizable", lines, 200, ERM, "LinearSVC", linear_svc(uniform_half_plane), 10),
        (
            "half-planes, two Gaussians",
            scene_of("half-plane", "two-clouds"),
            200,
            ERM,
            "LinearSVC",
            linear_svc(two_clouds),
            10,
        ),
        ("circles, 10% noise", circles, 50, ERM, "`erm` and `true_risk`", lone_fit(circles, 50), 4),
        ("perceptron", lines, 100, "perceptron", "numpy", numpy_perceptron, 10),
    ):
        ours, theirs = run_seconds(scene, m, COUNT, learner=learner) / COUNT, loop_seconds(trial)
        cells = duration(ours), duration(theirs), f"{theirs / ours:.1f}×", f"{wanted}×"
        table.add(name, m, loop, *cells, met=theirs >= wanted * ours)
    return table


def default_sizes():
    table = Table(
        "Experiments at their default size",
        f"Trials of 50 points and learning curves up to 500, with 10% noise. The target is {FEW_SECONDS} s for each.",
        ["Class or learner", "Trials", "Time", "Of each size", "Up to m", "Time", "Target"],
    )
    scenes = {name: scene_of(name, "three-intervals" if H.on_line else "noisy-circle") for name, H in CLASSES.items()}
    scenes |= {name: scenes["stump"].with_learner(kind()) for name, kind in LEARNERS.items() if name != ERM.name}
    for name, scene in scenes.items():
        pacgui.trials(scene, 20, 2)
        start = time.perf_counter()
        count = len(pacgui.trials(scene, 50, 5000, work=EXPERIMENT_WORK))
        middle = time.perf_counter()
        [(curve, _)] = deque(learning_curves(scene, 500, 400, work=EXPERIMENT_WORK), maxlen=1)
        times = middle - start, time.perf_counter() - middle
        cells = f"{count:,}", duration(times[0]), curve.counts.min(), curve.sizes[-1], duration(times[1])
        table.add(name, *cells, met=max(times) <= FEW_SECONDS)
    return table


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
    seconds = run_seconds(game, 176, 10_000)
    clock.add("rectangle-game", 176, "10,000", duration(seconds), met=seconds <= 1.5)
    for name, scene, m, count, worst in (
        ("rectangle-game", game, 20_000, 100, False),
        ("691-points", pacgui.example("691-points"), 691, COUNT, False),
        ("691-points, worst ERM", pacgui.example("691-points"), 691, COUNT, True),
        ("circles, realizable", scene_of("circle", "circle"), 100, COUNT, False),
        ("circles, 10% noise", scene_of("circle", "noisy-circle"), 100, 500, False),
    ):
        clock.add(name, f"{m:,}", f"{count:,}", duration(run_seconds(scene, m, count, worst=worst)))

    memory = Table(
        "Memory of trials",
        "Peak of Python's and numpy's allocations in the rectangle game. The target is under 50 MB a core.",
        ["m × trials", "Peak", "Target"],
    )
    for m, count in ((1000, 1000), (1000, 10_000), (50_000, 200)):
        peak = peak_megabytes(game, m, count)
        memory.add(f"{m:,} × {count:,}", f"{peak:.0f} MB", met=peak < 50 * CORES)
    return [clock, against_loops(), default_sizes(), memory]
