"""The k nearest neighbors vote on each point's label.

As m grows, the neighbors of x close in on it, and their labels become k independent coins that come up + with
probability η = P(+ | x). For k = 1 the mean risk thus tends to E[2η(1 − η)], which is at most 2·Bayes·(1 − Bayes), and
a larger k never has a larger limit (Cover and Hart).
"""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from pacgui.checks import check_count, check_kind
from pacgui.classes.base import HypothesisClass
from pacgui.classes.options import Option
from pacgui.geometry.points import Box, Floats, Ints, Points
from pacgui.geometry.regions import Region
from pacgui.learners.base import Facts, Problem
from pacgui.learners.estimator import EstimatorLearner, Fitted, constant, has_both_labels
from pacgui.sample import Sample
from pacgui.words import counted
from pacgui.worlds.world import World


def _voters(k: int) -> int:
    """A tied vote is settled without its farthest neighbor, so an even k says what k − 1 says."""
    return k - 1 + k % 2


class _TreeVote:
    """What `KNeighborsClassifier` does with a k-d tree. On two threads, it can clear the warning filters."""

    def __init__(self, n_neighbors: int) -> None:
        self.n_neighbors = n_neighbors

    def fit(self, points: Points, labels: Ints) -> None:
        from sklearn.neighbors import KDTree

        self._tree, self._labels = KDTree(points, leaf_size=30), labels

    def predict(self, points: Points) -> Ints:
        rows = self._tree.query(points, self.n_neighbors, return_distance=False)
        return np.asarray(np.sign(self._labels[rows].sum(axis=1)))


class NeighborVote(Fitted, frozen=True, eq=False):
    sample: Sample
    k: int  # odd

    @property
    def _has_contradiction(self) -> bool:
        """Which copy of a repeated point the tree finds depends on the query. With both labels, that matters."""
        places, positive = self.sample.points @ (1, 1j), self.sample.positive
        return bool(np.isin(places[positive], places[~positive]).any())

    def cuts_on_line(self) -> Floats | None:
        """On the line, the neighbors are k points in a row, and change halfway between points that are k apart."""
        if self.sample.points[:, 1].any() or self._has_contradiction:
            return None
        x = np.sort(self.sample.points[:, 0])
        return np.unique((x[: -self.k] + x[self.k :]) / 2)

    def polygons(self, frame: Box, most: int) -> list[Floats] | None:
        """For k = 1 these are the Voronoi cells of the + points. Each side bisects an edge of Delaunay's triangles."""
        if self.k > 1 or self.sample.positive.sum() > most or self._has_contradiction:
            return None
        from scipy.spatial import Delaunay

        sites = np.unique(self.sample.points, axis=0)
        around = Box.around(np.vstack([sites, frame.corners]))
        # Four far sites keep the points from being collinear, and are nearest to no point of the frame.
        reach = 2 * max(around.width, around.height)
        local = np.vstack([sites - around.center, Box(-reach, reach, -reach, reach).corners])
        triangles = Delaunay(local)
        if len(triangles.coplanar):  # sites too close together to tell apart
            return None
        starts, neighbors = triangles.vertex_neighbor_vertices
        cells = []
        for site in np.flatnonzero(self.contains(sites)).tolist():
            others = local[neighbors[starts[site] : starts[site + 1]]]
            normals, midpoints = local[site] - others, (local[site] + others) / 2 + around.center
            cells.append(np.column_stack([normals, -(normals * midpoints).sum(axis=1)]))
        return cells

    def _words(self) -> str:
        return "the label of the nearest point" if self.k == 1 else f"the vote of {counted(self.k, 'nearest point')}"


class NearestNeighbors(EstimatorLearner):
    name = "nearest-neighbors"
    title = "Nearest neighbors"
    description = "The label of most of the k nearest points"
    k = Option(1, 1, 999, "How many neighbors vote. A tie is settled without the farthest")

    def facts(self, H: HypothesisClass) -> Facts:
        return Facts(is_consistent=_voters(self.k) == 1, nears_bayes=True)

    def numbers_in(self, world: World) -> dict[str, object]:
        return {"cover_hart": asdict(cover_hart(world, self.k))}

    def _new_estimator(self, problem: Problem) -> Any:
        return _TreeVote(_voters(min(self.k, len(problem.sample))))

    def _hypothesis(self, problem: Problem) -> Region:
        if not has_both_labels(problem.sample):
            return constant(problem.sample)
        estimator = self._fit(self._new_estimator(problem), problem.sample, problem.stop)
        return NeighborVote(estimator, self.title, problem.sample, estimator.n_neighbors)


@dataclass(frozen=True)
class CoverHart:
    """bayes ≤ limit ≤ upper. They speak of the mean risk as m grows without end, and bound no one fit."""

    bayes: float
    limit: float
    upper: float  # 2·Bayes·(1 − Bayes)
    error: float  # of `bayes` and `limit`; 0 for closed forms


def cover_hart(world: World, k: int = 1) -> CoverHart:
    """Return the limit of the mean true risk of k nearest neighbors in a world."""
    from scipy.special import bdtr

    from pacgui.worlds.bayes import bayes_risk
    from pacgui.worlds.estimates import mean_over_points
    from pacgui.worlds.risk import round_risk

    check_kind("the world", world, World)
    voters = _voters(check_count("k", k, 1))

    def risk_at(eta: Floats) -> Floats:
        says_minus = bdtr(voters // 2, voters, eta)
        return np.asarray(eta * says_minus + (1 - eta) * (1 - says_minus))

    bayes, (limit, error) = bayes_risk(world), mean_over_points(world, risk_at)
    limit, upper = round_risk([limit, 2 * bayes.value * (1 - bayes.value)]).tolist()
    return CoverHart(bayes.value, min(max(limit, bayes.value), upper), upper, max(error, bayes.error))
