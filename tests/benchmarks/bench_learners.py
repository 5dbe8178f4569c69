"""The learners against the usual ways to run them, and each from end to end."""

import os
import secrets
import tempfile
import time
from pathlib import Path
from statistics import median

from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import pacgui
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from pacgui.worlds.world import World
from tests.benchmarks.bench_interfaces import command_seconds, headings
from tests.benchmarks.report import Table, duration

SIZES = (50, 2000, 20_000)  # AdaBoost on circles is slowest in between, since it stops early on the largest
PATIENCE = 300  # seconds
CASES = {
    "perceptron": ("perceptron", {}, "half-plane", "half-plane"),
    "svm, linear": ("svm", {}, "half-plane", "half-plane"),
    "svm, Gaussian": ("svm", {"kernel": "gaussian"}, "half-plane", "circle"),
    "nearest-neighbors": ("nearest-neighbors", {}, "half-plane", "circle"),
    "adaboost, stumps": ("adaboost", {}, "stump", "circle"),
    "adaboost, circles": ("adaboost", {}, "circle", "circle"),
    "halving": ("halving", {}, "grid-threshold", "threshold"),
}


def cpu_seconds(call, given):
    """Child processes count too, since a long SVM fit moves to one."""

    def now():
        return time.process_time() + os.times().children_user + os.times().children_system

    start = now()
    call(given)
    return now() - start


def boosting():
    table = Table(
        "AdaBoost on stumps",
        "200 rounds on 1,000 points from a disk with 10% noise, against scikit-learn's `AdaBoostClassifier` on trees "
        "of depth 1. Medians of CPU time on 5 fresh samples. Target: at least 2 times as fast.",
        ["Points", "pacgui", "scikit-learn", "Ratio", "Target"],
    )
    samples = [PRESETS["noisy-circle"].world.draw(1000, secrets.randbits(32)) for _ in range(5)]
    ours, theirs = (
        pacgui.learner("adaboost", rounds=200),
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=200),
    )

    def run_ours(sample):
        assert len(ours.run(sample).steps) == 200

    def run_theirs(sample):
        assert len(theirs.fit(sample.points, sample.labels)) == 200

    run_ours(samples[0])
    pairs = [(cpu_seconds(run_ours, sample), cpu_seconds(run_theirs, sample)) for sample in samples]
    own, other = map(median, zip(*pairs, strict=True))
    table.add("1,000", duration(own), duration(other), f"{other / own:.1f}", met=other >= 2 * own)
    return table


def report(path):
    assert command_seconds("report", path, patience=PATIENCE) < PATIENCE


def interfaces(folder):
    table = Table(
        "Each learner",
        "CPU time with default options, on 10% noise; halving's sample has none. In Python it is one run and its true "
        "risk, with everything loaded. `pacgui report` also starts up, reads the scene, finds the class's ERM and "
        "works out the learner's theorem.",
        ["Learner", *headings("Python", "Command", sizes=SIZES)],
    )
    for title, (name, options, class_name, preset) in CASES.items():
        clean = PRESETS[preset].world
        world = World(clean.distribution, clean.target, noise=0.0 if name == "halving" else 0.1)
        H, learner = pacgui.hypothesis_class(class_name), pacgui.learner(name, **options)
        empty = pacgui.Scene(hypothesis_class=H, world=world, learner=learner)

        def measure(scene):
            return true_risk(scene.world, scene.run().hypothesis)

        measure(empty.drawn(20))
        in_python, commands = [], []
        for m in SIZES:
            pacgui.write_scene(scene := empty.drawn(m, secrets.randbits(32)), path := folder / "scene.pacgui")
            in_python.append(cpu_seconds(measure, scene))
            commands.append(cpu_seconds(report, path))
        table.add(title, *map(duration, in_python + commands))
    return table


def run():
    with tempfile.TemporaryDirectory() as folder:
        return [boosting(), interfaces(Path(folder))]
