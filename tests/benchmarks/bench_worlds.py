"""True risk against the usual stand-in for it, a fresh test set."""

import secrets

import numpy as np

from pacgui import hypothesis_class
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import true_risk
from tests.benchmarks.report import Table, duration, median_seconds

CASES = [
    ("rectangle", "rectangle"),
    ("half-plane", "half-plane"),
    ("circle", "circle"),
    ("circle", "triangle"),
    ("two-clouds", "half-plane"),
    ("two-clouds", "circle"),
    ("four-clouds", "polynomial"),
    ("three-intervals", "intervals"),
]
TEST_POINTS = 10_000


def _row(preset, name):
    world, first = PRESETS[preset].world, secrets.randbits(32)
    fits = [hypothesis_class(name).erm(world.draw(30, first + seed)).hypothesis for seed in range(15)]

    def tested(hypothesis):
        points, labels = world.draw_many(TEST_POINTS, [secrets.randbits(32)])
        return np.mean(hypothesis.predict(points[0]) != labels[0])

    risks = [true_risk(world, fit) for fit in fits]
    ours, theirs = median_seconds(lambda fit: true_risk(world, fit), fits), median_seconds(tested, fits)
    error = max(risk.error for risk in risks)
    scatter = np.sqrt(np.mean([(tested(fit) - risk.value) ** 2 for fit, risk in zip(fits, risks, strict=True)]))
    return f"{preset}, {name}", duration(ours), f"{error:.0e}" if error else "none", duration(theirs), f"{scatter:.4f}"


def run():
    table = Table(
        "True risk",
        f"One fit's true risk, against drawing and classifying {TEST_POINTS:,} test points. Medians of 15 fits.",
        ["World, class", "True risk", "Stated error", "Test points", "Their RMS error"],
    )
    for case in CASES:
        table.add(*_row(*case))
    return [table]
