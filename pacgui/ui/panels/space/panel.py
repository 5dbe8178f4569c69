"""The panel: it asks for surveys, and links its pictures to the canvas."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from pacgui.classes.base import Fit
from pacgui.experiments.space_survey import QUICK_POINTS, Evaluation, SpaceRequest, SpaceSurvey, take_survey
from pacgui.geometry.points import Floats
from pacgui.geometry.regions import Hypothesis
from pacgui.scene import Scene
from pacgui.theory.version_space import VersionSpace, version_space
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.subject import Subject
from pacgui.ui.kit.parts import Part
from pacgui.ui.kit.widgets import Text, row
from pacgui.ui.panels.panel import Panel
from pacgui.ui.panels.space import captions
from pacgui.ui.panels.space.agreement import AgreementLayer
from pacgui.ui.panels.space.cloud import CloudPicture, Turn
from pacgui.ui.panels.space.landscape import LandscapePlot
from pacgui.ui.panels.space.options import ShowMenu, SpaceOptions
from pacgui.ui.panels.space.pictures import CensusPicture, CurvePicture, HeatMapPicture, Picture
from pacgui.ui.panels.space.shading import ColorKey, Shading, ShownRisk
from pacgui.ui.state.document import Document
from pacgui.view import Answer
from pacgui.work import Stop

_ANSWERS: tuple[Answer, ...] = ("fit",)
_MOST_SELECTED = 6  # constraints; more would hide the picture
_WIDE = 700  # pixels, from which a cloud has its slice beside it
_PAUSE_MS = 250  # requests closer together than this are a drag


class _LandscapePart(Part):
    def page_height(self, width: int) -> int:
        texts = [text.heightForWidth(width) for text in self.content.findChildren(Text) if text.isVisibleTo(self)]
        return round(0.8 * width) + sum(texts)


class SpacePanel(Panel):
    name = "hypothesis-space"
    title = "Hypothesis space"
    question = "Which hypothesis fits best?"
    shares_workspace = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.survey: SpaceSurvey | None = None
        self._request: SpaceRequest | None = None
        self._is_quick = False
        self._placed: tuple[Hypothesis, Floats, SpaceSurvey] | None = None  # where the user put the guess
        self._adopted: Hypothesis | None = None
        self._comparison = self._reading = self._agreement = ""

        self.options = self.use_options(SpaceOptions)
        self.show_menu, self.color_key = ShowMenu(document, self.options), ColorKey()
        self.cloud, self.flat = LandscapePlot("Cloud of hypotheses"), LandscapePlot("Risk landscape")
        self.caption, self.caveat = captions.Caption(), Text(size=0.92, color="muted")
        pictures = row(self.cloud, self.flat, self.color_key)
        self.header.insertWidget(
            self.header.count() - 1, self.parts.add("menu", "Show menu", self.show_menu, controls=True)
        )
        self.body.addWidget(
            self.parts.add(
                "landscape",
                "Risk landscape",
                pictures,
                self.caveat,
                self.caption,
                small=True,
                answers=_ANSWERS,
                kind=_LandscapePart,
            ),
            1,
        )
        self.body.addStretch(0)
        self.parts.set_answers("headline", _ANSWERS)
        pictures.setStretch(0, 6)
        pictures.setStretch(1, 5)
        self.agreement = AgreementLayer(canvas)
        canvas.add_layer(self.agreement)

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._survey_in_full)
        self._surveying, self._agreeing = self.job(self._show_survey), self.job(self._show_agreement)
        self._scoring, self._adopting = self.job(self._show_comparison), self.job(self._adopt)
        self._pointing = self.job(self._show_pointed, in_background=True)
        for plot in (self.cloud, self.flat):
            plot.pointed_at.connect(partial(self._point_at, plot))
            plot.chosen.connect(partial(self._choose, plot))
        self.cloud.turned.connect(self._draw)
        self.options.changed.connect(self._follow_options)
        self.cloud.released.connect(self._keep_turn)
        self.parts.changed.connect(self._follow_parts)
        self.show_menu.guess_toggled.connect(self._toggle_guess)
        canvas.camera.moved.connect(self.schedule_refresh)
        document.changed.connect(self._drop_outdated)
        self._follow_options()

    @property
    def picture(self) -> Picture | None:
        """The leading picture."""
        return self.cloud.picture or self.flat.picture

    @property
    def is_updating(self) -> bool:
        awaits_fit = self.is_active and not self.document.fitting.is_current
        return super().is_updating or awaits_fit or (self._is_quick and self._pause.isActive())

    @property
    def _shows_both(self) -> bool:
        return self.cloud.picture is not None and self.parts.is_large and self.width() >= _WIDE

    @property
    def _is_hidden(self) -> bool:
        return self.document.view.hides(*_ANSWERS)

    def refresh(self) -> None:
        """A fit that trails a drag is shown with the sample that it was made for, so that the picture is coherent."""
        document, fitted, fit = self.document, self.document.fitting.scene, self.document.fitting.fit
        if fitted is None or fit is None or self._is_hidden:
            return
        options = self.options.value
        scene, H, sample = document.scene, fitted.hypothesis_class, fitted.sample
        selected = scene.sample.subset(document.selection[: None if len(document.selection) <= _MOST_SELECTED else 0])
        world = None if options.measure(scene) is ShownRisk.EMPIRICAL else scene.visible_world
        request = SpaceRequest(H, sample, fit, self.canvas.camera.wanted, options.axes(scene), selected, world)
        if request != self._request:
            self._request = request
            self._is_quick = self._pause.isActive() and (len(sample) > QUICK_POINTS or world is not None)
            self._pause.start()
            self._surveying.submit(partial(take_survey, request, self._is_quick))
        if options.shades_version_space(scene):
            box = self.canvas.data_viewport.box
            self._agreeing.submit(lambda stop: (version_space(H, sample, fit, box, stop), fit), key=(fit, box))
        elif self.agreement.is_shown or self._agreeing.is_busy:
            self._drop_agreement()
        if (guess := scene.guess) is not None:
            self._scoring.submit(lambda stop: (Evaluation.on(guess, sample), fit), key=(guess, fit))

    def restyle(self) -> None:
        self._draw()
        self.caption.shrink()

    def retract(self) -> None:
        self._pause.stop()
        self._request = None
        self.agreement.show(None)
        self.agreement.is_shown = False
        self._show_pointed(None)
        self.canvas.redraw()

    def table(self) -> Sequence[Sequence[object]] | None:
        return None if self.picture is None else self.picture.table()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.cloud.picture is not None:
            self._draw()

    def _survey_in_full(self) -> None:
        if self._is_quick and self._request is not None:
            self._is_quick = False
            self._surveying.submit(partial(take_survey, self._request, False))

    def _drop_agreement(self) -> None:
        self._agreeing.cancel()
        self.agreement.is_shown, self._agreement = False, ""
        self.canvas.redraw()
        self._write()

    def _follow_options(self) -> None:
        self.cloud.turn = Turn(self.options.value.azimuth, self.options.value.elevation)
        self.restyle()

    def _keep_turn(self) -> None:
        self.options.set(azimuth=self.cloud.turn.around, elevation=self.cloud.turn.above)

    def _follow_parts(self) -> None:
        if self._is_hidden:
            for job in (self._surveying, self._agreeing, self._pointing):
                job.cancel()
            self.survey = None  # or a reveal would begin with the picture of other points
            self.retract()
        self.restyle()

    def _drop_outdated(self) -> None:
        """Drop at once what must not outlive the scene: another class's picture, or the risks of a hidden world."""
        scene = self.document.scene
        if scene.guess is not self._adopted or scene.guess is None:  # such as by an undo
            self._adopting.cancel()
        if scene.guess is None:
            self._scoring.cancel()
            self._comparison = ""
        if self._request is not None and not _suits(self._request, scene):
            self._surveying.cancel()
            self._agreeing.cancel()
            self._request = None
        if self.survey is not None and not _suits(self.survey.request, scene):
            self.survey, self._agreement = None, ""
            self.agreement.show(None)
            self._draw()
        elif self.is_active and (scene.guess is not None or self.flat.guess is not None):
            self._mark_guess()
            self._write()

    def _show_survey(self, survey: SpaceSurvey) -> None:
        self.survey = survey
        self._draw()

    def _draw(self) -> None:
        survey, cloud, flat = self.survey, None, None
        if survey is not None:
            has_world = survey.request.world is not None
            measure = self.options.value.measure(self.document.scene) if has_world else ShownRisk.EMPIRICAL
            shading = Shading.of(measure, survey.request.sample)
            self.color_key.show_shading(shading)
            if survey.cloud is not None and not self.options.value.slice:
                cloud = CloudPicture(survey, shading, survey.cloud, self.cloud.turn)
            flat = _flat_picture(survey, shading)
        self.cloud.show_picture(cloud)
        self.flat.show_picture(flat)
        self.cloud.setVisible(cloud is not None)
        self.flat.setVisible(cloud is None or self._shows_both)
        self.flat.setMaximumHeight(round(0.45 * self.width()) if self._shows_both else self.maximumHeight())
        self._mark_guess()
        self._write()

    def _write(self) -> None:
        has_notes = self.parts.is_large and self.document.medium == "screen"
        self.caption.setVisible(has_notes)
        if (picture := self.picture) is None:
            self.headline.setText("Waiting for the first fit…")
            self.caveat.hide()
            self.caption.tell(("", ""))
            self.caption.shrink()
            return
        self.headline.setText(self._comparison or captions.headline(picture))
        note = captions.note(picture, self.flat.guess is not None, self._agreement, self._shows_both)
        self.caption.tell(note, self._reading)
        # Without the notes, the picture still says what it shades or estimates. A figure says all that they would.
        brief = f"{self._agreement} {captions.caveat(picture)}".strip()
        self.caveat.setText(note[0] if self.document.medium == "page" else brief)
        self.caveat.setVisible(bool(self.caveat.text()) and not has_notes)

    def _show_agreement(self, result: tuple[VersionSpace | None, Fit]) -> None:
        self.agreement.show(result[0])
        self.agreement.is_shown, self._agreement = True, captions.agreement(*result)
        self.canvas.redraw()
        self._write()

    def _point_at(self, plot: LandscapePlot, place: Floats | None) -> None:
        if place is None or (picture := plot.picture) is None:
            self._pointing.cancel()
            self._show_pointed(None)
        else:
            sample, world = picture.survey.request.sample, picture.survey.request.world
            self._pointing.submit(lambda stop: Evaluation.on(picture.member(place, stop), sample, world))

    def _show_pointed(self, evaluation: Evaluation | None) -> None:
        self._reading = "" if evaluation is None else captions.reading(evaluation)
        subject = None if evaluation is None else Subject("Under the pointer", evaluation.hypothesis, color="ink")
        self.canvas.offer(self, subject)
        self._write()

    def _move_guess(self, guess: Hypothesis, gesture: object) -> None:
        self.document.edit("Move your hypothesis", replace(self.document.scene, guess=guess), gesture=gesture)

    def _toggle_guess(self) -> None:
        scene = self.document.scene
        guess = scene.hypothesis_class.space(self.canvas.data_viewport.box).start() if scene.guess is None else None
        self.document.edit(f"{'Remove' if guess is None else 'Add'} your hypothesis", replace(scene, guess=guess))

    def _choose(self, plot: LandscapePlot, place: Floats, gesture: object) -> None:
        if (picture := plot.picture) is None:
            return
        if picture.needs_solver:
            self._adopting.submit(lambda stop: (picture.member(place, stop), gesture))
        else:
            self._placed = picture.member(place, Stop()), place, picture.survey
            self._move_guess(self._placed[0], gesture)
            self._mark_guess()

    def _adopt(self, result: tuple[Hypothesis, object]) -> None:
        self._adopted = result[0]
        self._move_guess(*result)

    def _mark_guess(self) -> None:
        """One hypothesis can have many places, such as a polynomial's multiples. Keep to the one that was chosen."""
        guess, picture, place = self.document.scene.guess, self.picture, None
        if guess is not None and picture is not None:
            is_placed = self._placed and (self._placed[0], self._placed[2]) == (guess, picture.survey)
            place = self._placed[1] if self._placed and is_placed else picture.place_of(guess)
        self.cloud.mark_guess(place)
        self.flat.mark_guess(place, self.cloud.keys if self._shows_both else ())

    def _show_comparison(self, result: tuple[Evaluation, Fit]) -> None:
        self._comparison = captions.guess_against_fit(*result)
        self._write()


def _suits(request: SpaceRequest, scene: Scene) -> bool:
    is_hidden = request.world is not None and scene.visible_world is None
    return request.hypothesis_class == scene.hypothesis_class and not is_hidden


def _flat_picture(survey: SpaceSurvey, shading: Shading) -> Picture:
    if survey.heat_map is not None:
        return (CurvePicture if survey.heat_map.slice.is_curve else HeatMapPicture)(survey, shading, survey.heat_map)
    assert survey.census is not None
    return CensusPicture(survey, shading, survey.census)
