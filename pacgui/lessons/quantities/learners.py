"""The numbers in the theorems of the learners other than ERM."""

import math
from collections import Counter

from pacgui.experiments.stage import Stage
from pacgui.learners.adaboost import Round
from pacgui.learners.nearest_neighbors import NearestNeighbors, cover_hart
from pacgui.learners.perceptron import PerceptronRun
from pacgui.learners.svm import SvmRun
from pacgui.lessons.facts import LessonQuantity, SceneFacts, given, need


def _perceptron(facts: SceneFacts) -> PerceptronRun:
    return given(facts.run if isinstance(facts.run, PerceptronRun) else None, "This needs the perceptron.")


def _update_bound(facts: SceneFacts) -> float:
    return given(_perceptron(facts).convergence(), "The bound needs a line with room between the labels.").bound


def _svm(facts: SceneFacts) -> SvmRun:
    run = given(facts.run if isinstance(facts.run, SvmRun) else None, "This needs the SVM.")
    need(run.has_converged, run.remark)
    return run


def _margin(facts: SceneFacts) -> float:
    need(math.isfinite(margin := _svm(facts).margin), "There is no boundary, and so no margin.")
    return margin


def _left_out_mistakes(facts: SceneFacts) -> int:
    return int(given(_svm(facts).leave_one_out(facts.stop), "These points cannot be left out one by one.").sum())


def _least_margin(facts: SceneFacts) -> float:
    step = facts.answer.step if isinstance(facts.answer, Stage) else None
    return float(given(step if isinstance(step, Round) else None, "This needs a round of AdaBoost.").margins.min())


def _neighbors_limit(facts: SceneFacts) -> float:
    learner = facts.scene.learner
    need(isinstance(learner, NearestNeighbors), "This needs nearest neighbors.")
    return cover_hart(facts.world, int(learner.options["k"])).limit


def _moved(facts: SceneFacts) -> int:
    before, now = (
        Counter(zip(*sample.points.T.tolist(), sample.labels.tolist(), strict=True))
        for sample in (facts.start.scene.sample, facts.scene.sample)
    )
    return (before - now).total()


QUANTITIES = {
    "updates": LessonQuantity("the number of updates", lambda f: len(_perceptron(f).steps)),
    "update-bound": LessonQuantity("the bound on the updates", _update_bound),
    "margin": LessonQuantity("the margin", _margin),
    "support-vectors": LessonQuantity("the number of support vectors", lambda f: len(_svm(f).support)),
    "support-share": LessonQuantity("the share of support vectors", lambda f: _svm(f).support_share),
    "left-out-mistakes": LessonQuantity("the number of points that are wrong when left out", _left_out_mistakes),
    "least-margin": LessonQuantity("the least margin", _least_margin),
    "neighbors-limit": LessonQuantity("the limit of the mean true risk", _neighbors_limit),
    "moved": LessonQuantity("the number of points that you have changed", _moved),
}
