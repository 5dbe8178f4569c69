"""The whole `erm` call: beside its peers, against a frame, on awkward layouts, and up to which size it is proven."""

import statistics
import time

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from pacgui import Sample, hypothesis_class
from pacgui.classes import CLASSES
from tests.benchmarks.report import Table, duration

FRAME = 1 / 60
NOISES = {"10% flipped": 0.1, "random": 0.5}
MILP_SECONDS, CONIC_SAMPLES = 30, 9
FRAME_SIZES = {"half-plane": 2000, "rectangle": 5000, "circle": 1000, "convex": 500, "triangle": 100}
LADDER = (20, 50, 100, 200, 500, 1000, 2000, 5000, 20_000, 50_000, 200_000)
VARIANTS = {"polynomial": [{"degree": 2}, {"degree": 3}, {"degree": 4}], "intervals": [{"k": 1}, {"k": 5}]}


def ring(rng, m):
    angles = rng.uniform(0, 2 * np.pi, m)
    return 0.5 + 0.3 * np.column_stack([np.cos(angles), np.sin(angles)])


def grid(rng, m):
    side = int(m**0.5) + 1
    return np.column_stack(np.divmod(rng.permutation(side**2)[:m], side)) * round(1 / side, 3)


LAYOUTS = {
    "Five digits": lambda rng, m: rng.random((m, 2)).round(5),
    "Full precision": lambda rng, m: rng.random((m, 2)),
    "Grid": lambda rng, m: grid(rng, m).round(5),
    "Ring": lambda rng, m: ring(rng, m).round(5),
    "Full-precision ring": ring,
    "Line": lambda rng, m: (rng.random((m, 1)).round(4) * (1, 0.7) + (0, 0.1)).round(5),
    "Cluster and outlier": lambda rng, m: np.vstack([rng.random((m - 1, 2)).round(5), [(1e6, 3e5)]]),
}


def true_labels(name, x, y):
    """Label the unit square by a member of the class, or by a disk where the class has none to speak of."""
    if name == "half-plane":
        return x + 0.6 * y > 0.8
    if name in ("threshold", "grid-threshold", "stump"):
        return x > 0.4
    if name in ("intervals", "polynomial-1d"):
        return abs(x - 0.45) < 0.25
    if name in ("rectangle", "grid-rectangle"):
        return (abs(x - 0.4) < 0.3) & (abs(y - 0.55) < 0.35)
    if name == "triangle":
        return (y > 0.1) & (y < 1.9 * x) & (y < 1.9 * (1 - x))
    return np.hypot(x, y) < 0.8 if name == "centered-circle" else np.hypot(x - 0.42, y - 0.56) < 0.36


def draw(rng, name, m, noise, layout="Five digits"):
    points = LAYOUTS[layout](rng, m)
    return Sample(points, np.where(true_labels(name, *points.T) ^ (rng.random(m) < noise), 1, -1))


def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return time.perf_counter() - start, result


def warm(name, **options):
    kind = hypothesis_class(name, **options)
    kind.solver.warm_up()
    return kind


def time_erm(rng, kind, m, noise, layout="Five digits"):
    """Return the median time over nine samples, or as many as fit in a second, and whether every fit was proven."""
    times, proven = [], True
    while len(times) < 9 and sum(times) < 1:
        seconds, fit = timed(kind.erm, draw(rng, kind.name, m, noise, layout))
        times.append(seconds)
        proven &= fit.exact
    return statistics.median(times), proven


def cell(seconds, proven):
    return duration(seconds) + ("" if proven else ", not proven")


def pyscan_mistakes(name, sample):
    import pyscan

    red, blue = (
        [pyscan.WPoint(1.0, x, y, 1.0) for x, y in sample.points[chosen].tolist()]
        for chosen in (sample.positive, ~sample.positive)
    )
    plus, minus = len(red), len(blue)  # its objectives weigh the fraction of each color that a region holds
    if name == "rectangle":
        return round(plus - pyscan.max_subgrid_linear(pyscan.make_exact_grid(red, blue), plus, -minus).fValue())
    net = [pyscan.Point(x, y, 1.0) for x, y in sample.points.tolist()]
    scan = pyscan.max_disk if name == "circle" else pyscan.max_halfplane
    mistakes = plus - scan(net, red, blue, pyscan.linear_f(plus, -minus))[1]
    if name == "half-plane":  # one scan covers the half-planes on one side of their lines
        mistakes = min(mistakes, minus - scan(net, red, blue, pyscan.linear_f(-plus, minus))[1])
    return round(mistakes)


def milp_mistakes(name, sample):
    """Each point has label · polynomial ≥ 1e-4, unless its 0-1 variable excuses it. None if time runs out."""
    m, (x, y) = len(sample), (sample.points - 0.5).T
    monomials = np.column_stack([x, y, np.ones(m), *((x * x, x * y, y * y) if name == "polynomial" else ())])
    largest = np.abs(monomials).sum(axis=1).max() + 1e-4  # of a polynomial with coefficients in [−1, 1]
    rows = np.hstack([sample.labels[:, None] * monomials, largest * np.eye(m)])
    is_excuse = np.arange(rows.shape[1]) >= monomials.shape[1]
    result = milp(
        is_excuse.astype(float),
        constraints=LinearConstraint(rows, 1e-4),
        integrality=is_excuse,
        bounds=Bounds(is_excuse - 1, 1),
        options={"time_limit": MILP_SECONDS},
    )
    return round(result.fun) if result.success else None


PEERS = [
    ("half-plane", 5000, "pyscan-stats", pyscan_mistakes, 100),
    ("circle", 500, "pyscan-stats", pyscan_mistakes, 500),
    ("rectangle", 1000, "pyscan-stats", pyscan_mistakes, 1000),
    ("half-plane", 200, "scipy.optimize.milp", milp_mistakes, 1000),
]


def against_peers(rng):
    table = Table(
        "ERM beside its peers",
        "Uniform points with five-digit coordinates. Both solve the same sample, pacgui five times for a median. "
        f"The targets are for 10% flipped labels. `milp` is stopped after {MILP_SECONDS} s. A peer's count of mistakes "
        "is its own claim: `pyscan-stats` is often off by one, either way, and its region need not achieve that count.",
        ["Case", "Peer", "pacgui", "Peer's time", "Ratio", "Mistakes: pacgui, peer", "Goal", "Target"],
    )
    for name, m, peer, solve, goal in PEERS:
        kind = warm(name)
        for labels, noise in NOISES.items():
            sample = draw(rng, name, m, noise)
            times, fits = zip(*(timed(kind.erm, sample) for _ in range(5)), strict=True)
            ours, (theirs, mistakes) = statistics.median(times), timed(solve, name, sample)
            over = "over " if mistakes is None else ""
            table.add(
                f"{name}, {m:,} points, {labels}",
                f"`{peer}`",
                cell(ours, fits[0].exact),
                over + duration(theirs),
                f"{over}{theirs / ours:,.0f}×",
                f"{fits[0].mistakes}, {'unfinished' if mistakes is None else mistakes}",
                f"{goal:,}×" if noise == 0.1 else "",
                met=(fits[0].exact and theirs >= goal * ours) if noise == 0.1 else None,
            )
    return table


def conics_against_milp(rng):
    table = Table(
        "Conics beside `milp`",
        f"Medians over {CONIC_SAMPLES} fresh samples of 100 uniform points, labeled by a disk with 10% flipped. Each "
        f"solver runs once on each. `milp` is stopped after {MILP_SECONDS} s, which then counts as its time. It asks "
        "for a small margin, so it can miss a fit that has none to spare.",
        ["Points", "pacgui", "`milp`", "Ratio", "Proven: pacgui, `milp`", "Same mistakes", "Goal", "Target"],
    )
    kind, samples = warm("polynomial", degree=2), [draw(rng, "polynomial", 100, 0.1) for _ in range(CONIC_SAMPLES)]
    ours, fits = zip(*(timed(kind.erm, sample) for sample in samples), strict=True)
    theirs, counts = zip(*(timed(milp_mistakes, "polynomial", sample) for sample in samples), strict=True)
    ratio, proven = statistics.median(np.divide(theirs, ours)), sum(fit.exact for fit in fits)
    table.add(
        100,
        duration(statistics.median(ours)),
        duration(statistics.median(theirs)),
        f"{ratio:,.0f}×",
        f"{proven}, {sum(count is not None for count in counts)}",
        sum(fit.mistakes == count for fit, count in zip(fits, counts, strict=True)),
        "100×",
        met=proven == CONIC_SAMPLES and ratio >= 100,
    )
    return table


def against_a_frame(rng):
    table = Table(
        "ERM within a frame",
        "Uniform points with five-digit coordinates; medians over fresh samples. "
        "Target: a proven fit within 1/60 s on 10% flipped labels.",
        ["Class", "Points", *NOISES, "Target"],
    )
    on_line = {name: 20_000 for name, kind in CLASSES.items() if kind.on_line}
    for name, m in (FRAME_SIZES | on_line | {"sine": 2000}).items():  # each point changes its label Ω times
        kind = warm(name)
        flipped, random = (time_erm(rng, kind, m, noise) for noise in NOISES.values())
        table.add(name, f"{m:,}", cell(*flipped), cell(*random), met=flipped[0] <= FRAME and flipped[1])
    return table


def on_awkward_layouts(rng):
    table = Table(
        "ERM on awkward layouts",
        "10% flipped labels and the default budget; medians over fresh samples.",
        ["Layout", *(f"{name}, {m:,}" for name, m in FRAME_SIZES.items())],
    )
    kinds = [(warm(name), m) for name, m in FRAME_SIZES.items()]
    for layout in LAYOUTS:
        table.add(layout, *(cell(*time_erm(rng, kind, m, 0.1, layout)) for kind, m in kinds))
    return table


def largest_proven(rng, kind, noise):
    reached = f"under {LADDER[0]}"
    for m in LADDER:
        seconds, fit = timed(kind.erm, draw(rng, kind.name, m, noise))
        if not fit.exact:
            break
        reached = f"{m:,} ({duration(seconds)})"
    return reached


def proven_sizes(rng):
    table = Table(
        "Sizes that the default budget proves",
        f"One uniform sample at each of {', '.join(f'{m:,}' for m in LADDER)} points, until a fit is not proven. "
        "The table gives the last size that was, and its time.",
        ["Class", *NOISES],
    )
    for name in CLASSES:
        for options in VARIANTS.get(name, [{}]):
            kind, title = warm(name, **options), ", ".join([name, *(f"{k} = {v}" for k, v in options.items())])
            table.add(title, *(largest_proven(rng, kind, noise) for noise in NOISES.values()))
    return table


def run():
    rng = np.random.default_rng()
    return [
        against_peers(rng),
        conics_against_milp(rng),
        against_a_frame(rng),
        on_awkward_layouts(rng),
        proven_sizes(rng),
    ]
