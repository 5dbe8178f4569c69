"""A hypothesis's mistakes on the test set, and the bound on its true risk that they give, if they give one."""

from dataclasses import dataclass

import numpy as np

from pacgui.experiments.bound_texts import Obstacle
from pacgui.geometry.regions import Region
from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.theory.bounds import error_bound
from pacgui.theory.overlap import is_multiplied, overlap
from pacgui.words import counted


@dataclass(frozen=True)
class HeldOutScore:
    points: int
    mistakes: int
    shared: int  # test points that are in the sample too
    bound: float | None = None
    left_out: int = 0  # shared points that the bound does not count
    obstacle: Obstacle | None = None  # why there is no bound

    @property
    def reason(self) -> str:
        return self.obstacle.value.format(shared=counted(self.shared, "test point")) if self.obstacle else ""


def held_out_score(scene: Scene, hypothesis: Region) -> HeldOutScore:
    if (test := scene.test) is None:
        raise ValueError("this scene has no test set")
    wrong, common = test.mistakes_of(hypothesis), overlap(scene.sample, test)
    counts = len(test), int(wrong.sum()), common.shared
    pool = scene.sample.added(test)
    is_split_by_seed = scene.test_is_split and test.has_same_rows(pool.subset(pool.random_rows(len(test), scene.seed)))
    is_random = is_split_by_seed or (scene.test_is_split and scene.is_sampled)
    if not (is_random or common.is_chance):
        return HeldOutScore(*counts, obstacle=Obstacle.TEST_SET_OVERLAPS)
    if common.shared and (is_multiplied(pool) or is_multiplied(scene.sample)):
        return HeldOutScore(*counts, obstacle=Obstacle.ROWS_MULTIPLIED)
    if scene.is_foreign_to_world:
        return HeldOutScore(*counts, obstacle=Obstacle.NOT_SAMPLED)
    may_be_old = scene.test_is_split and not is_split_by_seed and scene.draw_seed is None
    if may_be_old and _was_split_by_rank(pool, test, scene.seed):
        return HeldOutScore(*counts, obstacle=Obstacle.SPLIT_NOT_RANDOM)
    bound = error_bound("test-set", len(test), scene.delta, mistakes=int(wrong.sum()))
    if is_random or not common.may_be_copies.any():
        return HeldOutScore(*counts, bound)
    # A few shared points may be chance or a leak. The larger of the two bounds holds in either case.
    fresh = wrong[~common.may_be_copies]
    cautious = error_bound("test-set", len(fresh), scene.delta, mistakes=int(fresh.sum())) if len(fresh) else 1.0
    return HeldOutScore(*counts, max(bound, cautious), (len(test) - len(fresh)) * (cautious > bound))


def _was_split_by_rank(pool: Sample, test: Sample, seed: int) -> bool:
    """pacgui 0.1 saved splits by one fixed permutation of the sorted rows, and those give no valid bound."""
    by_rank = pool.sorted_rows()[np.random.default_rng(seed).permutation(len(pool))[: len(test)]]
    return test.has_same_rows(pool.subset(by_rank))
