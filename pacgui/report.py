"""The numbers that the panels show, as plain data for JSON."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import TypeAlias

import msgspec

from pacgui.classes.base import Fit
from pacgui.experiments.guarantees import guarantees
from pacgui.experiments.held_out import held_out_score
from pacgui.geometry.points import Box
from pacgui.geometry.predictors import Predictor
from pacgui.learners import ERM
from pacgui.learners.base import Run
from pacgui.scene import Scene
from pacgui.theory.census import take_census
from pacgui.theory.shattering import shatter
from pacgui.work import Stop
from pacgui.worlds.optimum import least_risk, split_risk
from pacgui.worlds.risk import round_risk, true_risk

Section: TypeAlias = dict[str, object]

_LARGEST_COUNT = 2**53  # most readers of JSON round larger integers


def _finite(value: object) -> object:
    """JSON has no infinity. This spelling is one that both Python's float and JavaScript's Number read."""
    return "Infinity" if value == math.inf else value


def _shattering(scene: Scene, selection: Sequence[int]) -> Section:
    result = shatter(scene.hypothesis_class, scene.sample.points[list(selection) or slice(None)])
    count = result.count
    return {
        "points": len(result),
        "shattered": result.shattered,
        "labelings": count if count is not None and count <= _LARGEST_COUNT else None,
    }


def _hypothesis_space(scene: Scene, fit: Fit) -> Section:
    H, sample = scene.hypothesis_class, scene.sample
    consistent = 0 if fit.unavoidable else None if sample else H.size
    if H.size is not None and sample and not fit.mistakes:
        consensus = H.space(Box.around(sample.points)).consensus(sample, Stop())
        consistent = consensus.count if consensus else None
    is_listable = len(sample) <= H.solver.listing_limit and H.solver.reaches(H.sites(sample.points))
    return {
        "version_space_empty": fit.mistakes > 0 if fit.unavoidable or not fit.mistakes else None,
        "consistent_hypotheses": consistent,
        "labelings_by_mistakes": take_census(H, sample, Stop()).counts if is_listable else None,
    }


def _learner(scene: Scene, run: Run | None) -> Section:
    learner = scene.learner
    return {
        "name": learner.name,
        "options": {option.name: learner.options[option.name] for option in learner.options_in_use},
        "facts": asdict(scene.facts),
        "steps": len(run.steps) if run and learner.has_steps else None,
        "remark": (run and run.remark) or None,
        **{name: _finite(value) for name, value in (run.numbers() if run else {}).items()},
        **(learner.numbers_in(scene.visible_world) if scene.visible_world else {}),
    }


def _bounds(scene: Scene, fit: Fit, run: Run | None) -> Section:
    judged = guarantees(scene, fit, run=run)
    header, *rows = judged.table()
    return {
        "learnability": judged.learnability,
        "headline": f"{judged.headline} {judged.condition}".strip(),
        "caption": judged.caption,
        "table": {row[0]: dict(zip(header[1:], map(_finite, row[1:]), strict=True)) for row in rows},
    }


def _world(scene: Scene, fit: Fit | Run) -> Section | None:
    if (world := scene.visible_world) is None:
        return None
    risk, least = true_risk(world, fit.hypothesis), least_risk(world, scene.hypothesis_class)
    is_member = scene.facts.is_in_class  # any other hypothesis may beat L*, and says nothing about it
    parts = split_risk(world, least, risk.value if is_member else least.risk)
    return {
        "true_risk": risk.value,
        "true_risk_error": risk.error,
        "gap": float(round_risk(risk.value - fit.empirical_risk)) if scene.sample else None,
        "least_risk": min(least.risk, risk.value) if is_member else least.risk,
        "least_risk_exact": least.exact,
        "realizable": least.realizable,
        "bayes_error": parts.bayes,
        "approximation_error": parts.approximation,
        "estimation_error": parts.estimation if scene.is_sampled and is_member else None,
    }


def _test(scene: Scene, fit: Fit | Run) -> Section | None:
    if scene.test is None:
        return None
    score = held_out_score(scene, fit.hypothesis)
    return {"points": score.points, "mistakes": score.mistakes, "shared": score.shared, "bound": score.bound}


def report(scene: Scene, selection: Sequence[int] = ()) -> Section:
    """Shattering is of the selected rows, or else of the whole sample, as in the window."""
    run = None if scene.learner == ERM else scene.run()  # first, since it may refuse
    H, fit = scene.hypothesis_class, scene.fit()
    answer = run or fit
    region = None if isinstance(answer.hypothesis, Predictor) else answer.hypothesis
    labeled = scene.sample.added(scene.test) if scene.test else scene.sample
    return {
        "points": len(scene.sample),
        "positive": int(scene.sample.positive.sum()),
        "origin": scene.origin,
        "class": H.name,
        "options": dict(H.options),
        "vc_dimension": _finite(H.vc_dimension),
        "class_size": H.size,
        "tie_rule": scene.tie_rule,
        "learner": _learner(scene, run),
        "hypothesis": run.hypothesis.describe(labeled.points) if run else fit.description,
        "region": msgspec.json.decode(msgspec.json.encode(region, enc_hook=str)),
        "mistakes": answer.mistakes,
        "exact": scene.facts.is_in_class and answer.mistakes == fit.unavoidable,
        "unavoidable": fit.unavoidable,
        "empirical_risk": answer.empirical_risk if scene.sample else None,
        "erm": {"hypothesis": fit.description, "mistakes": fit.mistakes, "exact": fit.exact},
        "epsilon": scene.epsilon,
        "delta": scene.delta,
        "hypothesis_space": _hypothesis_space(scene, fit),
        "shattering": _shattering(scene, selection),
        "bounds": _bounds(scene, fit, run),
        "world": _world(scene, answer),
        "test": _test(scene, answer),
    }
