"""Rademacher draws, model selection and the other topics of the Capacity workspace."""

from functools import partial

import numpy as np

import pacgui
from pacgui.parallel import CORES
from pacgui.theory.description_length import shortest_descriptions
from pacgui.theory.model_selection import FAMILIES, fit_family, select
from pacgui.theory.surrogates import HINGE, Scores
from pacgui.worlds.presets import PRESETS
from tests.benchmarks.report import Table, duration, median_seconds


def fresh(preset, m, count=3):
    return [PRESETS[preset].world.draw(m, int(seed)) for seed in np.random.default_rng().integers(2**62, size=count)]


def rademacher_draws():
    table = Table(
        "Rademacher complexity",
        f"200 draws on 200 fresh uniform points, on {CORES} cores. Target: under a second, with every fit proven.",
        ["Class", "Time", "Every fit proven", "Target"],
    )
    for name in ("half-plane", "rectangle", "circle", "convex"):
        kind, found = pacgui.hypothesis_class(name), []
        kind.solver.warm_up()

        def estimate(sample, kind=kind, found=found):
            found.append(pacgui.rademacher(kind, sample.points, draws=200))

        seconds = median_seconds(estimate, fresh("circle", 200))
        proven = all(each.proven for each in found)
        table.add(name, duration(seconds), "yes" if proven else "no", met=seconds < 1 and proven)
    return table


def one_pass():
    family = FAMILIES["intervals"]
    family.classes[-1].solver.warm_up()
    table = Table(
        "SRM over unions of intervals",
        f"The best fit for every k up to {len(family.classes)} on noisy points: from one pass of the dynamic "
        "program, and from one ERM for each k. The target is that one pass is faster.",
        ["Points", "One pass", "ERM for each k", "Ratio", "Target"],
    )
    for m in (200, 20_000, 200_000):
        samples = fresh("three-intervals", m)
        once = median_seconds(partial(fit_family, family), samples)
        each = median_seconds(lambda sample: [kind.erm(sample) for kind in family.classes], samples)
        table.add(f"{m:,}", duration(once), duration(each), f"{each / once:.1f}×", met=once < each)
    return table


def other_topics():
    sizes = (200, 20_000, 200_000)
    table = Table("Model selection and surrogates", "On fresh samples.", ["Task", *(f"{m:,} points" for m in sizes)])
    for title, preset, task in (
        ("SRM and hold-out, intervals", "three-intervals", partial(select, FAMILIES["intervals"])),
        ("MDL", "three-intervals", shortest_descriptions),
        ("hinge fit", "two-clouds", lambda sample: Scores(sample).minimize(HINGE)),
    ):
        table.add(title, *(duration(median_seconds(task, fresh(preset, m))) for m in sizes))
    return table


def run():
    return [rademacher_draws(), one_pass(), other_topics()]
