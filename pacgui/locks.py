"""Which changes to a scene a set of locks forbids. The window and the tasks of lessons both ask this."""

from collections.abc import Collection

import numpy as np

from pacgui.scene import Scene
from pacgui.view import Lock


def broken_lock(before: Scene, after: Scene, locked: Collection[Lock]) -> Lock | None:
    """Return a lock that forbids going from `before` to `after`, or None if the change is allowed."""
    H, other = before.hypothesis_class, after.hypothesis_class
    is_same_class = H.name == other.name  # another class brings its own options and tie rules
    is_same_learner = before.learner.name == after.learner.name
    changes: dict[Lock, bool] = {
        "learner": not is_same_learner,  # first, since a learner may bring its own class
        "learner_options": is_same_learner and after.learner != before.learner,
        "class": not is_same_class,
        "options": is_same_class and other != H,
        "tie_rule": is_same_class and after.tie_rule != before.tie_rule,
        "epsilon": after.epsilon != before.epsilon,
        "delta": after.delta != before.delta,
        "world": after.world != before.world,
    }
    if after.sample != before.sample:
        # While m or the seed is free, the world may draw new points in place of locked ones.
        is_redrawn = after.origin == "drawn" and not ("m" in locked and "seed" in locked)
        is_in_place = np.array_equal(after.sample.points, before.sample.points)
        changes |= {
            "labels": is_in_place and not is_redrawn,
            "points": not is_in_place and not is_redrawn,
            "m": len(after.sample) != len(before.sample),
            "seed": not is_in_place and after.seed != before.seed,
        }
    return next((lock for lock, is_changed in changes.items() if is_changed and lock in locked), None)
