"""A scene for each learner, and for each form that its hypothesis takes."""

import numpy as np

import pacgui
from pacgui.geometry.regions import HalfPlane
from pacgui.worlds.distributions import UniformBox
from pacgui.worlds.world import Target, World

CLEAN = World(UniformBox(), Target(HalfPlane(1, 0.5, -0.7), pacgui.hypothesis_class("half-plane")))
NOISY = World(CLEAN.distribution, CLEAN.target, noise=0.1)


class NearestMean:
    """An estimator that owes nothing to scikit-learn."""

    def fit(self, points, labels):
        self.labels = np.unique(labels)
        self.means = np.array([points[labels == label].mean(axis=0) for label in self.labels])

    def predict(self, points):
        return self.labels[np.linalg.norm(points[:, None] - self.means, axis=2).argmin(axis=1)]


CASES = {
    "erm": ("erm", {}, "half-plane"),
    "perceptron": ("perceptron", {"updates": 300}, "half-plane"),
    "random-perceptron": ("perceptron", {"updates": 300, "order": "random"}, "half-plane"),
    "svm": ("svm", {}, "half-plane"),
    "svm-polynomial": ("svm", {"kernel": "polynomial"}, "polynomial"),
    "svm-gaussian": ("svm", {"kernel": "gaussian"}, "half-plane"),
    "1-nn": ("nearest-neighbors", {}, "half-plane"),
    "3-nn": ("nearest-neighbors", {"k": 3}, "half-plane"),
    "boosted-stumps": ("adaboost", {"rounds": 8}, "stump"),
    "boosted-rectangles": ("adaboost", {"rounds": 4}, "rectangle"),
    "boosted-lines": ("adaboost", {"rounds": 4}, "half-plane"),
    "halving-thresholds": ("halving", {}, "grid-threshold"),
    "halving-rectangles": ("halving", {}, "grid-rectangle"),
    "own": (NearestMean(), {}, "half-plane"),
}


def scene_of(case, world=NOISY):
    name, options, class_name = CASES[case]
    H = pacgui.hypothesis_class(class_name)
    return pacgui.Scene(hypothesis_class=H, world=world, learner=pacgui.learner(name, **options))


def is_inside(outline, points):
    """Return where an outline is filled by the even-odd rule."""
    crossings = np.zeros(len(points), dtype=int)
    x, y = points.T[:, :, None]
    for ring in outline:
        (a, b), (c, d) = ring.T, np.roll(ring, -1, axis=0).T
        crossings += (((b > y) != (d > y)) & (((c - a) * (y - b) > (x - a) * (d - b)) == (d > b))).sum(axis=1)
    return crossings % 2 == 1
