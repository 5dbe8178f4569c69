"""Limits on a computation: a budget of work, and a signal to stop."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacgui.checks import as_float, quoted

# A unit is about a nanosecond on a current core. Counting work, not seconds, gives every machine the same answer.
FRAME_WORK = 20_000_000
DEFAULT_WORK = 3_000_000_000
EXPERIMENT_WORK = 2_000_000_000  # for all the trials of an experiment, unless more are asked for
UNLIMITED_WORK = 2**62
_OVERHEAD = 150_000  # the work of the Python around a search, which its budget does not count


class Stopped(Exception):
    """Raised by a computation that was asked to stop and has no partial answer to give."""


class PastLimit(ValueError):
    """The question is too large for an exact answer. The message says why, and what to change."""


class Stop:
    """A signal that one thread raises and others watch, compiled code included."""

    def __init__(self) -> None:
        self.flag = np.zeros(1, dtype=np.int64)

    def request(self) -> None:
        self.flag[0] = 1

    @property
    def requested(self) -> bool:
        return bool(self.flag[0])

    def check(self) -> None:
        if self.requested:
            raise Stopped


# Lets code that is handed no signal, such as exact geometry, give up when the job on its thread is stopped.
STOP_OF_THREAD: ContextVar[Stop | None] = ContextVar("stop", default=None)


def check_stop_of_thread() -> None:
    if (stop := STOP_OF_THREAD.get()) is not None:
        stop.check()


@contextmanager
def watching(stop: Stop | None) -> Iterator[Stop]:
    """Make `stop` this thread's signal for a while. Given none, keep the signal that the thread has."""
    token = STOP_OF_THREAD.set(stop := stop or STOP_OF_THREAD.get() or Stop())
    try:
        yield stop
    finally:
        STOP_OF_THREAD.reset(token)


class Meter:
    """The work of every search that was given a budget, and any that was charged besides."""

    def __init__(self) -> None:
        self.charged = 0
        self.budgets: list[NDArray[np.int64]] = []  # each is charged in full, and what is left of it is taken off

    @property
    def work(self) -> int:
        return self.charged - sum(int(left[0]) for left in self.budgets)


_METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered() -> Iterator[Meter]:
    """Count the work that this thread does for a while."""
    token = _METER.set(meter := Meter())
    try:
        yield meter
    finally:
        _METER.reset(token)


def charge(work: int) -> None:
    """Count work that no budget does."""
    if (meter := _METER.get()) is not None:
        meter.charged += work


class Budget(NamedTuple):
    """The work that one search has left, and its stop flag. Both are arrays, so that compiled code shares them."""

    work: NDArray[np.int64]
    stop: NDArray[np.int64]

    @classmethod
    def of(cls, work: float, stop: Stop | None = None) -> "Budget":
        if not as_float(work) >= 0:
            raise ValueError(f"a work budget must be a number, 0 or more, not {quoted(work)}")
        left = np.array([min(work, UNLIMITED_WORK)], dtype=np.int64)
        if (meter := _METER.get()) is not None:
            meter.charged += int(left[0]) + _OVERHEAD
            meter.budgets.append(left)
        return cls(left, (stop or Stop()).flag)

    def spend(self, work: int) -> bool:
        """Charge `work`, and return whether the search may go on."""
        self.work[0] -= work
        return bool(self.work[0] >= 0 and not self.stop[0])
