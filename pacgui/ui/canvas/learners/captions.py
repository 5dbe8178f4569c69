"""The caption for another learner than ERM: its mistakes beside those of the class's best, and what it just did."""

import re

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.learners.perceptron import PerceptronRun
from pacgui.ui.canvas.learners.base import member_noun
from pacgui.ui.state.learning import Stage
from pacgui.words import counted, number


def tally(stage: Stage) -> str:
    learner = stage.run.learner
    when = f", {learner.step_name} {stage.taken:,}" if stage.taken else ""
    return f"{learner.title}{when}: {counted(stage.mistakes, 'mistake')}."


def comparison(H: HypothesisClass, fit: Fit | None) -> str:
    """`fit` is the class's ERM, if it has arrived."""
    if fit is None:
        return ""
    return f"The best {member_noun(H)}{'' if fit.exact else ' found'}: {fit.mistakes:,}."


def account(stage: Stage, may_count: bool) -> str:
    """Say what the step did, or how the run ended. Unless it `may_count`, it keeps the number of steps to itself."""
    run = stage.run
    if stage.taken == 0 and isinstance(run, PerceptronRun):
        return "It starts from w = (0, 0, 0). To each point it appends a 1, and it says + where ⟨w, x⟩ ≥ 0."
    if stage.taken is not None:
        return stage.description
    risk = f"Empirical risk {number(stage.empirical_risk)} on {counted(len(stage.wrong), 'point')}"
    if not may_count:
        return f"{risk}."
    return f"{run.remark} {risk}: {stage.description}".strip()


def in_two_lines(text: str) -> tuple[str, str]:
    """Break between two sentences, as near the middle as they allow."""
    gaps = [match.end() for match in re.finditer(r"\. (?=[A-Z0-9])", text)]
    at = min(gaps, key=lambda gap: abs(2 * gap - len(text)), default=len(text))
    return text[:at].strip(), text[at:]
