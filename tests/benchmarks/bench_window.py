"""The window beside a bare pyqtgraph window of the same size."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from pacgui.classes.solvers.kernels.cache import FOLDER_VARIABLE, cache_root
from pacgui.sample import MAX_POINTS
from tests.benchmarks.report import Table, duration


def probe(home, *arguments, is_first_launch=False):
    folders = {f"XDG_{kind}_HOME": tempfile.mkdtemp(dir=home) for kind in ("CONFIG", "DATA", "STATE")}
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **folders, "XDG_CACHE_HOME": home}
    environment[FOLDER_VARIABLE] = tempfile.mkdtemp(dir=home) if is_first_launch else str(cache_root())
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode, as the baseline's do
    command = [sys.executable, "-m", "tests.benchmarks.window_probes", *map(str, arguments)]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def drags(home):
    table = Table(
        "Dragging a point",
        "CPU time of the GUI thread per step of a 60 Hz drag, at 1366×768 with circles, 10% flipped labels and all "
        "Explore panels live. The baseline is a bare pyqtgraph window that redraws the same points. Of three samples, "
        "the one with the median ratio is shown. Target: 3×.",
        ["Points", "pacgui", "Baseline", "Ratio", "Steps a second", "Fits a second", "Target"],
    )
    for m in (20, 200, 2000):
        runs = [(probe(home, "drag", m), probe(home, "bare_drag", m)) for _ in range(3)]
        ours, bare = sorted(runs, key=lambda run: run[0]["step"] / run[1]["step"])[1]
        ratio = ours["step"] / bare["step"]
        cells = (
            duration(ours["step"]),
            duration(bare["step"]),
            f"{ratio:.1f}×",
            round(ours["rate"]),
            round(ours["fits"]),
        )
        table.add(f"{m:,}", *cells, met=ratio <= 3 and ours["step"] < 1 / 60)
    return table


def launches(home):
    def timed(name, **options):
        start = time.time()
        return {event: moment - start for event, moment in probe(home, name, **options).items()}

    runs = [(timed("launch"), timed("bare_launch"), timed("launch", is_first_launch=True)) for _ in range(7)]
    bare = statistics.median(run["paint"] for _, run, _ in runs)
    table = Table(
        "Launch",
        f"From starting the process; the median of 7. The baseline paints in {duration(bare)}. The last row starts "
        "with no compiled code, and its ratio is to the row above.",
        ["Until", "pacgui", "Ratio", "Allowed", "Target"],
    )
    for event, allowed in (("paint", 1.5), ("fit", 3)):
        ours = statistics.median(run[event] for run, _, _ in runs)
        table.add(f"first {event}", duration(ours), f"{ours / bare:.2f}×", f"{allowed}×", met=ours <= allowed * bare)
    first = statistics.median(run["fit"] for _, _, run in runs)
    table.add("first fit of the first launch", duration(first), f"{first / ours:.2f}×", "2×", met=first <= 2 * ours)
    return table


def stalls(home):
    table = Table(
        "Stalls",
        "The longest gap between the ticks of a 2 ms timer, over opening, saving, exporting, editing, drawing from a "
        "world, and showing every class and every panel for the first time. Target: 100 ms.",
        ["Points", "Longest", "In", "Features over 100 ms", "Target"],
    )
    for m in (200, 20_000, MAX_POINTS):
        gaps = probe(home, "stalls", m)
        worst, over = max(gaps, key=gaps.get), sum(gap > 0.1 for gap in gaps.values())
        table.add(f"{m:,}", duration(gaps[worst]), worst, f"{over} of {len(gaps)}", met=not over)
    return table


def memory(home):
    table = Table(
        "Memory",
        "At 20,000 points. Target: 500 MB, and flat, taken as growth under 5% in the last 10,000 edits.",
        ["After", "Resident size", "Python objects", "Target"],
    )
    sizes = probe(home, "memory")
    stages = ("opening", "1,000 edits, which fill the undo history", "4,000 edits", "14,000 edits")
    limits = 500, 500, 500, min(500, 1.05 * sizes[-2][0])
    for stage, (size, objects), most in zip(stages, sizes, limits, strict=True):
        table.add(stage, f"{size:.0f} MB", f"{objects:,}", met=size <= most)
    return table


def run():
    with tempfile.TemporaryDirectory() as home:
        return [measure(home) for measure in (drags, launches, stalls, memory)]
