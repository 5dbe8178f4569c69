"""Each feature from end to end, as its user waits for it: in the window, in Python and on the command line."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import pacgui
from pacgui.classes import CLASSES
from pacgui.files.scene_file import SavedScene, encode_scene
from pacgui.report import report
from pacgui.worlds.presets import PRESETS
from tests.benchmarks.bench_window import probe
from tests.benchmarks.report import Table, duration, median_seconds
from tests.e2e.monkey import PANELS

SIZES = (50, 20_000)
PATIENCE = 10  # seconds


def shown(seconds):
    return duration(seconds) if seconds < PATIENCE else f"over {PATIENCE} s"


def command_seconds(*arguments, patience=PATIENCE):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command, start = [sys.executable, "-m", "pacgui", *map(str, arguments)], time.perf_counter()
    try:
        subprocess.run(command, env=environment, capture_output=True, check=True, timeout=patience)
    except subprocess.TimeoutExpired:
        return patience
    return time.perf_counter() - start


def headings(*interfaces, sizes=SIZES):
    return [f"{interface}, {m:,}" for interface in interfaces for m in sizes]


def reports(scenes, folder):
    table = Table(
        "A full report, by class",
        "The fit, shattering and bounds for a table of points from a disk with 10% noise. In Python the solver is "
        "loaded; `pacgui report` also starts up and reads the file.",
        ["Class", *headings("Python", "Command")],
    )
    paths = [folder / f"{len(scene.sample)}.csv" for scene in scenes]
    for path, scene in zip(paths, scenes, strict=True):
        np.savetxt(path, np.column_stack([scene.sample.points, scene.sample.labels]), "%.5f,%.5f,%d")
    samples = [pacgui.read_sample(path) for path in paths]
    for name in CLASSES:
        kind = pacgui.hypothesis_class(name)
        kind.solver.warm_up()
        in_python = [median_seconds(report, [pacgui.Scene(sample, kind)]) for sample in samples]
        table.add(name, *map(shown, in_python + [command_seconds("report", path, "--class", name) for path in paths]))
    return table


def panels(scenes, folder):
    table = Table(
        "Every panel",
        "Circles on a sample of a disk with 10% noise, in its world. The time from first showing a panel until all its "
        "work is done, trials included; long runs draw as they go. `pacgui figure` also starts up and writes an SVG.",
        ["Panel", *headings("Window", "Command")],
    )
    paths = [folder / f"{len(scene.sample)}.pacgui" for scene in scenes]
    for path, scene in zip(paths, scenes, strict=True):
        path.write_bytes(encode_scene(SavedScene(scene)))
    in_window = [probe(str(folder), "views", path, PATIENCE) for path in paths]
    for name in PANELS:
        figures = [command_seconds("figure", path, "--panel", name, "-o", folder / "figure.svg") for path in paths]
        table.add(name, *map(shown, [times[name] for times in in_window] + figures))
    return table


def run():
    empty = replace(pacgui.Scene(), world=PRESETS["noisy-circle"].world)
    scenes = [empty.drawn(m, int(np.random.default_rng().integers(2**31))) for m in SIZES]
    with tempfile.TemporaryDirectory() as folder:
        return [reports(scenes, Path(folder)), panels(scenes, Path(folder))]
