"""Many independent pieces of work, on all cores."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import Any, TypeVar

from numpy.typing import NDArray

from pacgui.work import Stop, metered, watching

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_BATCH_SECONDS = 0.03  # long enough to hide the cost of a hand-over, short enough to report and stop promptly
_Result = TypeVar("_Result")


def in_batches(work: Callable[[range, Stop], _Result], steps: range, stop: Stop) -> Generator[_Result, None, None]:
    """Yield `work(batch, stop)` for consecutive batches that make up `steps`, in order.

    The batches are sized by the clock, so what `work` finds for an index must not depend on the rest of its batch.
    They get a stop signal of their own, which is also raised when the caller wants no more of them.
    """
    unwanted = Stop()

    def timed(batch: range) -> tuple[_Result, int]:
        started = time.perf_counter()
        with watching(unwanted):
            result = work(batch, unwanted)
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
    table: NDArray[Any], column: Callable[[int, Stop], Sequence[float]], stop: Stop, work: float | None = None
) -> Iterator[NDArray[Any]]:
    """Set each column i of `table` to `column(i, stop)`, and yield the filled part as it grows.

    Given `work`, end with the column at which their searches have taken that much.
    """

    def measured(index: int, stop: Stop) -> tuple[int, Sequence[float], int]:
        with metered() as meter:
            values = column(index, stop)
        return index, values, meter.work

    spent = 0
    for some in in_batches(lambda batch, stop: [measured(i, stop) for i in batch], range(table.shape[1]), stop):
        for index, table[:, index], cost in some:
            spent += cost
            if work is not None and spent >= work:
                yield table[:, : index + 1]
                return
        yield table[:, : index + 1]
