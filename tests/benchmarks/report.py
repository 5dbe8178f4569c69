"""What every benchmark shares. Each `bench_*.py` here has a `run()` that returns a list of tables."""

import statistics
import textwrap
import time
from dataclasses import dataclass, field


def median_seconds(call, inputs):
    """Return the median wall time of `call` over `inputs`, each used once."""
    times = []
    for given in inputs:
        start = time.perf_counter()
        call(given)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


@dataclass
class Table:
    title: str
    method: str  # what was timed, on which input, against what
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)

    def add(self, *cells, met=None):
        """Add a row. With `met`, a last cell says whether the row's target was met."""
        self.rows.append([*map(str, cells), *([] if met is None else ["met" if met else "**missed**"])])
        if met is not None and not met:
            self.misses.append(f"{self.title}: {cells[0]}")

    def markdown(self):
        rows = [self.columns, ["---"] * len(self.columns), *self.rows]
        lines = ["| " + " | ".join(row + [""] * (len(self.columns) - len(row))) + " |" for row in rows]
        method = textwrap.fill(self.method, 124, break_on_hyphens=False)
        return "\n".join([f"### {self.title}", "", method, "", *lines, ""])
