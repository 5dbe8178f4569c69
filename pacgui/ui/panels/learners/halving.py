"""Halving's mistake bound: each mistake at least halves the version space."""

import math
from collections.abc import Sequence

import numpy as np

from pacgui.learners.base import Run
from pacgui.learners.halving import HalvingRun
from pacgui.scene import Scene
from pacgui.ui.kit.charts import DASHED, Curve, Dots, Mark
from pacgui.ui.kit.plot import Key
from pacgui.ui.kit.theme import theme
from pacgui.ui.panels.learners.page import Page, Picture, Theorem
from pacgui.ui.panels.topic import Reports
from pacgui.words import counted, number
from pacgui.work import Stop


class HalvingTheorem(Theorem[HalvingRun]):
    question = "You pick the points and their labels. How many mistakes can you force?"
    statement = (
        "When the majority errs, at least half of the version space errs with it, and is dropped. This needs no "
        "i.i.d. points. It needs only that some hypothesis of the class gives every point its label."
    )
    latex = r"1 \le \text{hypotheses left} \le \frac{N}{2^{\text{mistakes}}}"
    log = "y"

    def compute(self, scene: Scene, run: Run | None, stop: Stop) -> Reports[HalvingRun]:
        assert isinstance(run, HalvingRun)
        yield run, 1.0

    def page(self, found: HalvingRun, taken: int | None) -> Page:
        colors, N, count = theme(), found.class_size, found.realizable_points
        t = count if taken is None else min(taken, count)
        sizes, erred = found.sizes[: t + 1], np.flatnonzero(found.was_wrong[:t]) + 1
        changes = np.concatenate([[0], np.flatnonzero(np.diff(sizes)) + 1])

        def stairs(at: list[int], heights: Sequence[float]) -> tuple[list[int], list[float]]:
            return np.repeat([*at, t], 2)[1:-1].tolist(), np.repeat(heights, 2).tolist()

        marks: list[Mark] = [
            Curve(*stairs([0, *erred], [N / 2**k for k in range(len(erred) + 1)]), colors.series[0], 1.5, DASHED),
            Curve(*stairs(changes.tolist(), sizes[changes].tolist()), colors.fit),
            Dots(t, sizes[t], colors.fit, 4.5),
            Dots(erred, sizes[erred], colors.mistake, 8, "ring"),
        ]
        legend = [
            Key("hypotheses left", colors.fit),
            Key("N, halved at each mistake", colors.series[0], style=DASHED),
            Key("mistake", colors.mistake, "ring"),
        ]
        most = (
            f"Since lg {N:,} = {number(found.bound)}, it can make at most\N{NO-BREAK SPACE}{math.floor(found.bound)}."
        )
        left = f"{sizes[t]:,} of {N:,} hypotheses {'is' if sizes[t] == 1 else 'are'} left"
        headline = f"It has made {counted(len(erred), 'mistake')}, and {left}. {most}"
        if count < len(found.sample) and (taken is None or taken > count):
            headline = f"{found.remark} Until then it made {counted(len(erred), 'online mistake')}."
        right = max(count, math.floor(found.bound) + 1, 4)
        x = -0.03 * right, 1.05 * right
        return Page(headline, Picture(marks, x, (0.75, 1.4 * N), ("points seen", "hypotheses"), legend))

    def table(self, found: HalvingRun) -> list[Sequence[object]]:
        rows = zip(found.was_wrong.astype(int).tolist(), found.sizes[1:].tolist(), strict=True)
        return [("point", "vote_was_wrong", "hypotheses_left"), *((t, *row) for t, row in enumerate(rows, start=1))]
