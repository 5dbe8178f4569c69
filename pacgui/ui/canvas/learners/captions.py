"""The caption for another learner than ERM: its mistakes beside those of the class's best, and what it just did."""

import math
import re

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.experiments.stage import Stage
from pacgui.learners.halving import HalvingRun
from pacgui.learners.perceptron import PerceptronRun
from pacgui.learners.svm import SvmRun
from pacgui.ui.canvas.learners.base import member_noun
from pacgui.view import View
from pacgui.words import counted, number

_LINE = 72  # characters that fit under the canvas
_PERCEPTRON_RULE = (
    "It starts from w = (0, 0, 0), and appends a 1 to each point. "
    "At a score of 0 or of the wrong sign, it adds a + or subtracts a −."
)
GAME = "You are the adversary. Add points one at a time, and force as many mistakes as you can."


def headline(stage: Stage, H: HypothesisClass, fit: Fit | None, view: View) -> str:
    """`fit` is the ERM of H, if it has arrived."""
    learner = stage.run.learner
    when = f", {learner.step_name} {stage.taken:,}" if stage.taken else ""
    tally = f"{learner.title}{when}: {counted(int(stage.counted.sum()), 'mistake')}."
    if isinstance(run := stage.run, HalvingRun):
        seen = len(stage.counted)
        left = f"Hypotheses left: {run.sizes[seen]:,} of {run.class_size:,}."
        if view.hides("counts", "dimension"):
            return tally
        return (
            f"{tally} {left}"
            if seen > run.realizable_points
            else f"{tally[:-1]}, of at most {math.floor(run.bound)}. {left}"
        )
    return (
        tally if fit is None else f"{tally} The best {member_noun(H)}{'' if fit.exact else ' found'}: {fit.mistakes:,}."
    )


def account(stage: Stage, may_count: bool) -> str:
    """Say what the step did, or how the run ended. Unless it `may_count`, it keeps the number of steps to itself."""
    run = stage.run
    if stage.taken == 0 and isinstance(run, PerceptronRun):
        return _PERCEPTRON_RULE
    if isinstance(run, HalvingRun) and stage.step is not None:
        has_ended = len(stage.counted) > run.realizable_points
        return run.remark if has_ended else stage.step.description if may_count else ""
    if stage.taken is not None:
        return stage.description
    risk = f"Empirical risk {number(stage.empirical_risk)} on {counted(len(stage.wrong), 'point')}"
    if not may_count:
        return f"{risk}."
    if isinstance(run, SvmRun) and len(run.support) and not run.remark:
        margin = f"margin {number(run.margin)}" + " in feature space" * (run.learner.kernel != "linear")
        return f"{counted(len(run.support), 'support vector')} · {margin} · {stage.description}"
    return f"{run.remark} {risk}: {stage.description}".strip()


def in_two_lines(text: str) -> tuple[str, str]:
    """Break between two sentences, or if that leaves a line too long, between two clauses or vectors."""
    for pattern in (r"\. (?=[A-Z])|$", r"\. (?=[A-Z])|[,:] (?=[a-z])|\) (?=[=+−] \()|$"):
        at = min((match.end() for match in re.finditer(pattern, text)), key=lambda gap: abs(2 * gap - len(text)))
        if max(at, len(text) - at) <= _LINE:
            break
    return text[:at].strip(), text[at:]
