"""The hypothesis on which a sample and one ghost sample differ most, and what swapping points between them does."""

from typing import NamedTuple

import numpy as np

from pacgui.experiments.symmetrization import SEARCH_WORK, ghost_of
from pacgui.geometry.points import Ints, Mask
from pacgui.geometry.regions import Hypothesis
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.theory.deviation import ghost_deviation
from pacgui.work import Stop

MOST_PAIRS = 9  # that may be swapped by hand


class SwappedPairs(NamedTuple):
    """One hypothesis's mistakes on each point and on its ghost, after some pairs have changed places."""

    sample: Mask
    ghost: Mask
    signs: Ints  # −1 for a pair that was swapped

    @property
    def terms(self) -> Ints:
        return self.ghost.astype(np.int64) - self.sample


class GhostSampleResult(NamedTuple):
    """A ghost sample, and the hypothesis whose risks on it and on the sample differ most."""

    ghost: Sample
    hypothesis: Hypothesis
    mistakes: tuple[Mask, ...]  # on the sample, and on the ghost

    @property
    def risks(self) -> tuple[float, ...]:
        return tuple(float(each.mean()) for each in self.mistakes)

    def swapped(self, which: int) -> SwappedPairs:
        """Return the first pairs, with pair i swapped if bit i of `which` is set."""
        own, ghost = (each[:MOST_PAIRS] for each in self.mistakes)
        moved = (which >> np.arange(len(own))) & 1
        return SwappedPairs(np.where(moved, ghost, own), np.where(moved, own, ghost), 1 - 2 * moved)


def compare_with_ghost(scene: Scene, number: int, stop: Stop) -> GhostSampleResult:
    ghost = ghost_of(scene, number)
    widest = ghost_deviation(scene.hypothesis_class, scene.sample, ghost, SEARCH_WORK, stop).attained_by.hypothesis()
    return GhostSampleResult(ghost, widest, tuple(each.mistakes_of(widest) for each in (scene.sample, ghost)))
