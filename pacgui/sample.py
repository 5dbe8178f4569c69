"""Labeled points."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacgui.geometry.points import Floats, Ints, Mask, Points, as_points
from pacgui.geometry.regions import Region
from pacgui.work import Stop

MAX_POINTS = 200_000  # for files and the window; arrays passed in from Python may be longer


def as_labels(values: ArrayLike, count: int) -> Ints:
    """Return a checked copy of `count` labels, each +1 or −1."""
    labels = np.asarray(values)
    if labels.shape != (count,):
        raise ValueError(f"{count} points need {count} labels in one row, not an array of shape {labels.shape}")
    wrong = np.flatnonzero((labels != 1) & (labels != -1))
    if len(wrong):
        raise ValueError(f"labels must be +1 or -1, but label {wrong[0]} is {labels.tolist()[wrong[0]]!r}")
    return labels.astype(np.int64)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finalizer of SplitMix64: each bit of the result depends on every bit of the word."""
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)


class Sample:
    """An immutable sequence of points in the plane, each labeled +1 or −1. Points may repeat."""

    __slots__ = ("_labels", "_points")

    def __init__(self, points: ArrayLike = (), labels: ArrayLike = ()) -> None:
        self._points = as_points(points)
        self._labels = as_labels(labels, len(self._points))
        self._points.flags.writeable = self._labels.flags.writeable = False

    @property
    def points(self) -> Points:
        return self._points

    @property
    def labels(self) -> Ints:
        return self._labels

    @property
    def positive(self) -> Mask:
        return self._labels > 0

    def __len__(self) -> int:
        return len(self._labels)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Sample)
            and np.array_equal(self._labels, other._labels)
            and np.array_equal(self._points, other._points)
        )

    def __hash__(self) -> int:
        return hash((self._points.tobytes(), self._labels.tobytes()))

    def __repr__(self) -> str:
        return f"<Sample of {len(self)} points, {self.positive.sum()} positive>"

    def mistakes_of(self, hypothesis: Region) -> Mask:
        """Return which points the hypothesis labels wrongly."""
        wrong: Mask = hypothesis.contains(self._points) != self.positive
        return wrong

    def empirical_risks(self, hypotheses: Sequence[Region], stop: Stop | None = None) -> Floats:
        stop = stop or Stop()
        risks = np.empty(len(hypotheses))
        for row, hypothesis in enumerate(hypotheses):
            stop.check()
            risks[row] = self.mistakes_of(hypothesis).mean()
        return risks

    def row_hashes(self) -> NDArray[np.uint64]:
        x, y = self._points.view(np.uint64).T
        return _mixed(_mixed(_mixed(self._labels.view(np.uint64)) + x) + y)

    def fingerprint(self) -> int:
        """Return a 64-bit hash of the rows that does not depend on their order."""
        return int(self.row_hashes().sum())

    def has_same_rows(self, other: "Sample") -> bool:
        return len(self) == len(other) and self.fingerprint() == other.fingerprint()

    def sorted_rows(self) -> Ints:
        return np.lexsort((self._labels, *self._points.T))

    def mixed_seed(self, seed: int) -> int:
        """Return a seed that depends on the rows too. A bound needs a fresh random choice for each sample."""
        return int(np.random.SeedSequence([seed, self.fingerprint()]).generate_state(1, np.uint64)[0] >> 1)

    def random_rows(self, count: int, seed: int) -> Mask:
        """Pick `count` rows at random. A seed picks the same points whatever the order of the rows."""
        picked = np.zeros(len(self), dtype=np.bool_)
        picked[self.sorted_rows()[np.random.default_rng(self.mixed_seed(seed)).permutation(len(self))[:count]]] = True
        return picked

    def subset(self, rows: Ints | Mask | slice) -> "Sample":
        return Sample(self._points[rows], self._labels[rows])

    def added(self, other: "Sample") -> "Sample":
        return Sample(np.concatenate([self._points, other._points]), np.concatenate([self._labels, other._labels]))

    def removed(self, rows: Ints) -> "Sample":
        return Sample(np.delete(self._points, rows, axis=0), np.delete(self._labels, rows))

    def moved(self, rows: Ints, positions: Points) -> "Sample":
        points = self._points.copy()
        points[rows] = as_points(positions)
        return self._sharing(points, self._labels)

    def flipped(self, rows: Ints) -> "Sample":
        labels = self._labels.copy()
        labels[rows] *= -1
        return self._sharing(self._points, labels)

    @classmethod
    def _sharing(cls, points: Points, labels: Ints) -> "Sample":
        """Wrap checked arrays without a copy, so that the undo history holds an unchanged one only once."""
        sample = cls.__new__(cls)
        points.flags.writeable = labels.flags.writeable = False
        sample._points, sample._labels = points, labels
        return sample
