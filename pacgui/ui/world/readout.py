"""True risk beside empirical risk, and what the true risk is made of."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.experiments.stage import Stage
from pacgui.geometry.regions import Region
from pacgui.sample import Sample
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.widgets import Line, plain_tooltip
from pacgui.ui.state.jobs import Job
from pacgui.ui.world.risk_bar import RiskBar
from pacgui.words import number
from pacgui.work import Stop
from pacgui.worlds import World
from pacgui.worlds.bayes import bayes_risk
from pacgui.worlds.optimum import LeastRisk, is_only_approached, least_risk, split_risk
from pacgui.worlds.risk import Risk, round_risk, true_risk

_OVERFITTING_GAP = 0.1


class _Risks(NamedTuple):
    world: World
    name: str
    fit: Fit | Stage
    of_fit: Risk
    other_name: str  # of the canvas's subject, if that is not the fit
    of_other: Risk | None
    other_empirical: float
    bayes: Risk


class _Least(NamedTuple):
    question: tuple[World, HypothesisClass]
    answer: LeastRisk
    is_only_approached: bool


def _measure(
    world: World, learner: str, fit: Fit | Stage, name: str, other: Region | None, sample: Sample | None, stop: Stop
) -> _Risks:
    of_other = None if other is None else true_risk(world, other)
    empirical = float(sample.mistakes_of(other).mean()) if other is not None and sample else 0.0
    return _Risks(world, learner, fit, true_risk(world, fit.hypothesis), name, of_other, empirical, bayes_risk(world))


def _search(world: World, H: HypothesisClass, stop: Stop) -> _Least:
    least = least_risk(world, H, stop)
    return _Least((world, H), least, bool(least.realizable) and is_only_approached(world, H))


def _verdict(found: _Least, is_current: bool) -> str:
    least = found.answer
    if found.is_only_approached and is_current:
        return "Realizable: L* = 0 is approached, but not attained"
    status = {True: "Realizable", False: "Not realizable", None: "Not known to be realizable"}[least.realizable]
    if not (least.risk or least.realizable):  # such as under a far Gaussian tail
        return f"{status}: L* is too small to measure"
    basis = "estimated" if not least.exact else f"± {number(least.error, 1)}" if least.error else "exact"
    return f"{status}: L* {'=' if least.exact else '≤'} {number(least.risk)} ({basis if is_current else 'updating…'})"


def _with_error(risk: Risk) -> str:
    return number(risk.value) + (f" ± {number(risk.error, 1)}" if risk.error else "")


def _gap(risk: Risk, empirical: float) -> str:
    return f"gap {number(float(round_risk(risk.value - empirical)))}"


class RiskReadout(QObject):
    """Fills `headline`, `bar` and `detail`, in gray while they trail the scene. A hidden world is never measured."""

    def __init__(self, canvas: Canvas, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document = canvas.document
        self._tracker, self._options = canvas.tracker, canvas.options
        self._risks: _Risks | None = None
        self._least: _Least | None = None
        self._wants_risks = self._wants_parts = self._had_world = False
        self._followed = self._other
        self._measuring = Job(self, self._take_risks, document.learning.fail, grace_ms=1000)
        self._searching = Job(self, self._take_least, grace_ms=0)
        self.headline, self.bar, self.detail = Line(bold=True), RiskBar(), Line(color="muted")
        self.headline.setObjectName("trueRisk")
        self.headline.setToolTip(
            plain_tooltip(
                "True risk is the chance that a hypothesis mislabels a new point from this world. "
                "The gap is the true risk minus the empirical risk."
            )
        )
        self.detail.setToolTip(
            plain_tooltip(
                "L* is the least true risk in the class. The world is realizable for the class if L* = 0. "
                "Edited points, or those of an earlier world, do not count as sampled from it."
            )
        )
        document.changed.connect(self._ask)
        document.learning.changed.connect(self._ask)
        canvas.subject_changed.connect(self._follow_subject)
        canvas.options.changed.connect(self._show)
        document.view_changed.connect(self._wrap_for_medium)
        self._wrap_for_medium()

    def add_parts(self, parts: Parts) -> None:
        risk = parts.add("risk", "True risk", self.headline, small=True, answers=("fit",))
        risk.cover.setText("What is the true risk?")
        parts.add(
            "risk-parts", "Parts of the true risk", self.bar, self.detail, small=True, answers=("fit", "verdicts")
        )

    def want(self, risks: bool, parts: bool) -> None:
        """Say what is on screen, so that nothing else is computed."""
        if (risks, parts) != (self._wants_risks, self._wants_parts):
            self._wants_risks, self._wants_parts = risks, parts
            self._ask()

    @property
    def _is_of_fit(self) -> bool:
        return self._tracker.source == "fit"

    @property
    def _is_outside_class(self) -> bool:
        """Whether the subject may beat L*, so that its risk has no approximation error."""
        return self._tracker.source != "guess" and not self._document.scene.facts.is_in_class

    @property
    def _other(self) -> tuple[str, Region | None]:
        """The name and hypothesis of a subject that is not the fit. One fitted to other labels is not measured."""
        if self._is_of_fit or (subject := self._tracker.subject) is None:
            return "", None
        return subject.name, None if self._tracker.is_relabeled else subject.hypothesis

    @property
    def _subject_risk(self) -> Risk | None:
        """It may trail a drag, but it is never that of a subject with another name."""
        risks, (name, other) = self._risks, self._other
        if risks is not None and self._is_of_fit:
            return risks.of_fit if self._document.scene.sample else None
        return risks.of_other if risks is not None and other is not None and risks.other_name == name else None

    def _ask(self) -> None:
        scene, fit = self._document.scene, self._document.learning.latest
        if scene.world is None and not self._had_world:
            return
        self._had_world = scene.world is not None
        world, learner = scene.visible_world, self._document.learning.name
        if self._risks is not None and self._risks.name != learner:
            self._risks = None
        self._followed = name, other = self._other
        if world is None or fit is None or not (self._wants_risks or self._wants_parts):
            self._risks = None
            self._measuring.cancel()
        else:
            question = world, learner, fit, name, other, None if other is None else scene.sample
            self._measuring.submit(partial(_measure, *question), question)
        if world is None or (self._least and self._least.question[1] != scene.hypothesis_class):
            self._least = None
        if world is None or not self._wants_parts:
            self._searching.cancel()
        else:
            self._searching.submit(partial(_search, world, scene.hypothesis_class), (world, scene.hypothesis_class))
        self._show()

    def _take_risks(self, risks: _Risks) -> None:
        self._risks = risks if risks.name == self._document.learning.name else None
        self._show()

    def _take_least(self, least: _Least) -> None:
        self._least = least
        self._show()

    def _wrap_for_medium(self) -> None:
        for label in (self.headline, self.detail, self.bar.legend):
            label.setWordWrap(self._document.medium == "page")

    def _follow_subject(self) -> None:
        if self._other != self._followed:
            self._ask()

    def _show(self) -> None:
        scene, risks, least = self._document.scene, self._risks, self._least
        is_least_current = least is not None and least.question[0] == scene.world
        is_current = risks is not None and risks.world == scene.world and risks.fit is self._document.learning.current
        is_current = is_current and (self._is_of_fit or not self._measuring.is_stale)
        color = "guess" if self._tracker.source == "guess" else "truth"
        self.headline.set_color(color if is_current or scene.hidden else "muted")
        self.headline.setText(self._headline())
        self.bar.setEnabled(is_current and is_least_current)
        self._show_split()
        notes = ["Finding L*…" if least is None else _verdict(least, is_least_current)]
        if self._is_outside_class:
            notes = [f"{scene.hypothesis_class.title}: {notes[0][0].lower()}{notes[0][1:]}"]
        if risks is not None and risks.bayes.error > 1e-5:
            notes.append(f"Bayes ± {number(risks.bayes.error, 1)}")
        if scene.is_foreign_to_world:
            notes.insert(0, "Points not sampled from this world")
        self.detail.setText(" · ".join(notes))

    def _show_split(self) -> None:
        """What is left above L* is estimation error only for ERM, on a sample that the world drew."""
        scene, risks, least = self._document.scene, self._risks, self._least
        risk = self._subject_risk
        if risks is None or risk is None or least is None:
            self.bar.show_split(None)
        elif self._is_outside_class:
            self.bar.show_excess(risks.bayes.value, risk.value)
        elif risks.world == least.question[0]:
            split = split_risk(risks.world, least.answer, risk.value)
            is_largest = split.estimation > max(split.bayes, split.approximation)
            overfits = is_largest and risk.value - risks.fit.empirical_risk >= _OVERFITTING_GAP
            is_estimation = scene.is_sampled and self._is_of_fit and scene.facts.is_exact_minimizer
            rest = "estimation" + " (overfitting)" * overfits if is_estimation else "the rest"
            self.bar.show_split(split, least.answer.exact, rest)

    def _headline(self) -> str:
        scene, risks = self._document.scene, self._risks
        if scene.hidden:
            return "Guess the target from the points, then press Reveal"
        (name, other), risk = self._other, self._subject_risk
        if self._is_of_fit and not scene.sample:
            return "Draw a sample to see its true risk"
        if not self._is_of_fit and other is None:
            return ""
        if self._document.learning.has_given_up:
            return "There is no hypothesis to measure"
        if risks is None or risk is None:
            return "Measuring true risk…"
        if not self._is_of_fit:
            rest = f" · empirical {number(risks.other_empirical)}"
            if self._tracker.source == "guess" and self._options.value.fit_beside_guess:
                rest += f" · {scene.learner.title}’s true risk {_with_error(risks.of_fit)}"
            elif self._tracker.source == "guess":
                rest += f" · {_gap(risk, risks.other_empirical)}"
            return f"{name}: true risk {_with_error(risk)}" + rest * bool(scene.sample)
        empirical = risks.fit.empirical_risk
        gap = _gap(risks.of_fit, empirical)
        last = "not sampled from this world" if scene.is_foreign_to_world and not self._wants_parts else gap
        return f"True risk {_with_error(risk)} · empirical {number(empirical)} · {last}"
