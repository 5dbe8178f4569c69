"""The panel's sentences."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from pacgui.classes.base import Fit
from pacgui.classes.spaces.base import Listing
from pacgui.experiments.space_survey import Evaluation
from pacgui.geometry.points import UNIT_BOX
from pacgui.theory.landscape import ParameterSlice, Risks
from pacgui.theory.version_space import VersionSpace
from pacgui.ui.kit.widgets import Note
from pacgui.ui.panels.space.agreement import MOST_LIMITS
from pacgui.ui.panels.space.cloud import CloudPicture
from pacgui.ui.panels.space.pictures import CensusPicture, HeatMapPicture, Picture
from pacgui.ui.panels.space.shading import ShownRisk
from pacgui.words import counted, number

NO_POINTS = "Add points to give every hypothesis a risk."


class Caption(Note):
    """Grows to hold its note, but shrinks only when told to, so that the picture above it holds still."""

    def __init__(self) -> None:
        super().__init__("muted")
        self._is_passing = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def tell(self, note: tuple[str, str], passing_remark: str = "") -> None:
        self._is_passing = bool(passing_remark)
        self.say(*((passing_remark, "") if passing_remark else note))
        if (needed := self._needed_height()) > self.minimumHeight():
            self.setFixedHeight(needed)

    def shrink(self) -> None:
        self.setFixedHeight(self._needed_height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.shrink()

    def _needed_height(self) -> int:
        two_lines = 2 * self.fact.fontMetrics().lineSpacing() + 2
        return max(two_lines, self.minimumHeight() if self._is_passing else self.heightForWidth(self.width()))


def headline(picture: Picture) -> str:
    request, heat_map = picture.survey.request, picture.survey.heat_map
    if not len(request.sample):
        return NO_POINTS
    if heat_map is None:
        return "Each bar counts labelings with that many mistakes."
    noun = heat_map.slice.space.noun
    if isinstance(picture, CloudPicture):
        return f"Each dot is one {noun}."
    if heat_map.slice.is_slice:
        return f"Each spot is one {noun}, in a slice." if " " not in noun else "A slice through the class."
    if (size := request.hypothesis_class.size) is not None:
        return f"Each {'dot' if heat_map.slice.is_curve else 'cell'} is one of {counted(size, noun)}."
    return f"Every {noun} and its risk." if heat_map.slice.is_curve else f"Each spot is one {noun}."


def _fitter(fit: Fit) -> str:
    return "ERM" if fit.exact else "the best found"


def guess_against_fit(guess: Evaluation, fit: Fit) -> str:
    return f"Yours makes {counted(guess.mistakes, 'mistake')}; {_fitter(fit)} makes {fit.mistakes:,}."


def reading(evaluation: Evaluation) -> str:
    risk = evaluation.true_risk
    truly = "" if risk is None else f", true risk {number(risk.value)}"
    return f"{counted(evaluation.mistakes, 'mistake')}{truly}: {evaluation.description}"


def note(picture: Picture, has_guess: bool, version_space: str, is_beside_slice: bool) -> tuple[str, str]:
    """Return what the picture leaves out or only estimates, and a hint on what to do with it."""
    survey, size = picture.survey, len(picture.survey.request.sample)
    if isinstance(picture, CensusPicture):
        why = version_space or picture.census.hypothesis_class.space(UNIT_BOX).why_no_axes
        return f"{why} {caveat(picture)}".strip(), ""
    assert survey.heat_map is not None
    plane, scores, parts = survey.heat_map.slice, picture.scores, [version_space] if version_space else []
    is_cloud = isinstance(picture, CloudPicture)
    parts += filter(None, [plane.space.remark])
    if is_cloud:
        parts.append(f"The dots are a sample of all {plane.space.noun}s.")
    if isinstance(plane.space, Listing):
        parts.append("Within a block, rectangles get wider to the right and taller upward.")
    if plane.is_slice and (is_beside_slice or not (is_cloud or version_space)):
        parts.append(_held_fixed(plane, is_cloud))
    if survey.fit_place is None and size:
        parts.append(f"The fit ({survey.request.fit.description}) is not in this picture.")
    elif survey.fit_place is not None and not picture.holds(survey.fit_place):
        parts.append("The fit lies beyond the edge.")
    if scores.points_used < size:
        parts.append(_estimated(scores, size))
    elif size and isinstance(picture, HeatMapPicture) and not picture.heat_map.is_complete:
        parts.append("Some very thin minimizers may be unmarked.")
    if picture.shading.measure is not ShownRisk.EMPIRICAL:
        parts.append("True risks are approximate.")
    if len(survey.constraints) == 1 and not plane.is_curve and not is_cloud:
        parts.append("Hatched: wrong on the selected point.")
    elif survey.constraints:
        parts.append(f"Crossing a {'cone' if is_cloud else 'colored line'} changes the label of a selected point.")
    elif not version_space and len(parts) < 2 + is_beside_slice + bool(plane.space.remark):
        return " ".join(parts), _hint(picture, has_guess)
    return " ".join(parts), ""


def _estimated(scores: Risks, size: int) -> str:
    return f"Estimated from {scores.points_used:,} of {size:,} points; minimizers are not marked."


def caveat(picture: Picture) -> str:
    """Return what must be said even without the note, or the picture would mislead."""
    size = len(picture.survey.request.sample)
    if isinstance(picture, CensusPicture):
        counted_on = len(picture.census.sample)
        return f"Counted on {counted_on:,} of {size:,} points." if counted_on < size else ""
    assert picture.survey.heat_map is not None
    scores = picture.scores
    estimate = _estimated(scores, size) if scores.points_used < size else ""
    return f"{picture.survey.heat_map.slice.space.remark} {estimate}".strip()


def _held_fixed(plane: ParameterSlice, is_beside_cloud: bool) -> str:
    fixed = [(axis, plane.anchor[i]) for i, axis in enumerate(plane.space.axes) if i not in plane.free_axes]
    if len(fixed) > 2 or any(abs(axis.low) > 100 * axis.length for axis, _ in fixed):
        return "The slice holds the other parameters fixed."
    values = (f"{axis.name} = {dict(axis.ticks).get(value) or number(value, 4)}" for axis, value in fixed)
    return f"{'Beside it: the slice at' if is_beside_cloud else 'Held fixed:'} {' and '.join(values)}."


def _hint(picture: Picture, has_guess: bool) -> str:
    if has_guess:
        return "Drag yours here, or by its handles on the canvas."
    if len(picture.survey.request.sample) and not picture.survey.request.fit.mistakes:
        return "Try Show > Version space on the canvas."
    if isinstance(picture, CloudPicture):
        return "Drag to turn it. Point at a dot, or click to try it."
    return "Point at a hypothesis to see it, or click to try it."


def agreement(found: VersionSpace | None, fit: Fit) -> str:
    if found is None:
        if fit.unavoidable:
            return "The version space is empty: no hypothesis is consistent with these points."
        return "No consistent hypothesis has been found." if fit.mistakes else "With no points, all are consistent."
    consensus = found.consensus
    if not consensus.exact:
        some = counted(len(consensus.core), "consistent hypothesis", "consistent hypotheses")
        return f"Sampled: {some}. Others may disagree more widely."
    lead = "The shading of the version space is exact."
    if consensus.count is not None:
        lead = f"{counted(consensus.count, 'hypothesis is', 'hypotheses are')} consistent."
    limits = len(consensus.most_general)
    if not limits:
        return lead
    general = f"{limits:,} {'is' if limits == 1 else 'are'} most general"
    if consensus.count is None:
        general = f"The most general can only be approached, in {counted(limits, 'limit')}"
    return f"{lead} {general}{'' if limits <= MOST_LIMITS else ', too many to draw'}."
