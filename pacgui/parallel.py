"""Many independent pieces of work, on all cores."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, TypeAlias, TypeVar

from numpy.typing import NDArray

from pacgui.work import Stop, metered, watching

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_BATCH_SECONDS = 0.03  # long enough to hide the cost of a hand-over, short enough to report and stop promptly
_Result = TypeVar("_Result")
Memo: TypeAlias = dict[int, tuple[Sequence[float], int]]  # a column and its work, by its index


def in_batches(run: Callable[[range, Stop], _Result], steps: range, stop: Stop) -> Generator[_Result, None, None]:
    """Yield `run(batch, stop)` for consecutive batches that make up `steps`, in order.

    The batches are sized by the clock, so what `run` finds for an index must not depend on the rest of its batch.
    They get a stop signal of their own, which is also raised when the caller wants no more of them.
    """
    unwanted = type(stop)()  # the window's kind also pauses them while it paints

    def timed(batch: range) -> tuple[_Result, int]:
        started = time.perf_counter()
        with watching(unwanted):
            result = run(batch, unwanted)
        growth = min(4.0, _BATCH_SECONDS / max(time.perf_counter() - started, 1e-9))
        return result, max(1, int(growth * len(batch)))

    stop.check()
    pool = ThreadPoolExecutor(CORES, thread_name_prefix="pacgui-core")
    running: deque[Future[tuple[_Result, int]]] = deque()
    size = 1
    try:
        while running or steps:
            while steps and len(running) < 2 * CORES:
                taken = max(1, min(size, len(steps) // CORES))  # the last batches shrink, to end together
                running.append(pool.submit(copy_context().run, timed, steps[:taken]))
                steps = steps[taken:]
            while not wait([running[0]], _BATCH_SECONDS).done:
                stop.check()
            result, size = running.popleft().result()
            stop.check()
            yield result
    finally:
        unwanted.request()
        pool.shutdown(cancel_futures=True)


def fill_columns(
    table: NDArray[Any],
    column: Callable[[int, Stop], Sequence[float]],
    stop: Stop,
    work: float | None = None,
    memo: Memo | None = None,
) -> Iterator[tuple[NDArray[Any], float]]:
    """Set each column i of `table` to `column(i, stop)`. Yield the filled part as it grows, and the share that is done.

    Given `work`, end with the column at which their searches have taken that much. A `memo` keeps the columns, so
    that a longer run repeats none.
    """
    known, count, spent = {} if memo is None else memo, table.shape[1], 0

    def measured(index: int, stop: Stop) -> tuple[int, Sequence[float], int]:
        if index in known:
            return index, *known[index]
        with metered() as meter:
            values = column(index, stop)
        stop.check()  # a search that was stopped returns less than it would have found
        if memo is not None:
            memo[index] = values, meter.work
        return index, values, meter.work

    for some in in_batches(lambda batch, stop: [measured(i, stop) for i in batch], range(count), stop):
        for index, values, cost in some:
            table[:, index], spent = values, spent + cost
            if work is not None and spent >= work:
                yield table[:, : index + 1], 1.0
                return
        yield table[:, : index + 1], max((index + 1) / count, spent / work if work else 0.0)


def work_in(memo: Memo, count: int) -> int:
    """Return the work that the first `count` columns took."""
    return sum(memo[index][1] for index in range(count) if index in memo)
