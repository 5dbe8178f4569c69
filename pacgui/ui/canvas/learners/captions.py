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
from pacgui.words import counted, number, point_letter

_LINE = 72  # characters that fit under the canvas
_PERCEPTRON_RULE = (
    "It starts from w = (0, 0, 0), so all scores are 0, and a tie says +. "
    "At a score of 0 or of the wrong sign, it adds or subtracts (x, y, 1)."
)
GAME = "You are the adversary. Add points one at a time, and force as many mistakes as you can."


def headline(stage: Stage, H: HypothesisClass, fit: Fit | None, view: View) -> str:
    """`fit` is the ERM of H, if it has arrived."""
    learner = stage.run.learner
    when = f", {learner.step_name} {stage.taken:,}" if stage.taken else ""
    tally = f"{learner.title}{when}: {counted(int(stage.counted.sum()), 'online ' * stage.is_online + 'mistake')}."
    if isinstance(run := stage.run, HalvingRun) and stage.is_online:
        has_bound = not stage.has_ended and not view.hides("counts", "dimension")
        return f"{tally[:-1]}, of at most {math.floor(run.bound)}." if has_bound else tally
    return (
        tally if fit is None else f"{tally} The best {member_noun(H)}{'' if fit.exact else ' found'}: {fit.mistakes:,}."
    )


def account(stage: Stage, may_count: bool) -> str:
    """Say what the step did, or how the run ended. Unless it `may_count`, it keeps the number of steps to itself."""
    run = stage.run
    if stage.taken == 0 and isinstance(run, PerceptronRun):
        return _PERCEPTRON_RULE
    if isinstance(run, HalvingRun) and stage.step is not None:
        if stage.has_ended:
            cause = f"No hypothesis fits point {point_letter(run.realizable_points)} and all those before it."
            return f"{cause} The game ends there, and it keeps its last vote."
        return stage.step.description if may_count else ""
    if stage.taken is not None:
        return stage.description
    risk = f"Empirical risk {number(stage.empirical_risk)} on {counted(len(stage.wrong), 'point')}"
    if not may_count:
        return f"{risk}."
    if isinstance(run, SvmRun) and len(run.support) and not run.remark:
        support = counted(len(run.support), "support vector")
        if math.isinf(run.margin):
            return f"{support} · w = 0, so it says {'+' if run.scores[0] >= 0 else '−'} everywhere"
        margin = f"margin {number(run.margin)}" + " in feature space" * (run.learner.kernel != "linear")
        return f"{support} · {margin} · {stage.description}"
    return f"{run.remark} {risk}: {stage.description}".strip()


def in_two_lines(text: str) -> tuple[str, str]:
    """Break between two sentences, or if that leaves a line too long, between two clauses or vectors."""
    for pattern in (r"\. (?=[A-Z])|$", r"\. (?=[A-Z])|[,:] (?=[a-z])|\) (?=[=+−] \()|$"):
        at = min((match.end() for match in re.finditer(pattern, text)), key=lambda gap: abs(2 * gap - len(text)))
        if max(at, len(text) - at) <= _LINE:
            break
    return text[:at].strip(), text[at:]
