"""Empirical Rademacher complexity: how well the class fits random signs, beside other classes and upper bounds."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta
from PySide6.QtWidgets import QCheckBox

from pacgui.parallel import Memo
from pacgui.scene import Scene
from pacgui.theory.rademacher import Complexity
from pacgui.theory.rademacher_survey import RademacherSurvey, comparable_classes, survey_rademacher
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.layers import Shape
from pacgui.ui.kit.bars import Bars
from pacgui.ui.kit.charts import Chart
from pacgui.ui.kit.formula import Formula
from pacgui.ui.kit.notation import class_title
from pacgui.ui.kit.options import OptionRecord
from pacgui.ui.kit.widgets import button, described, row
from pacgui.ui.panels.capacity.layout import ROOMY, footnote, readout, side_by_side
from pacgui.ui.panels.capacity.rademacher_pictures import bound_bar, complexity_bar, plot_draws
from pacgui.ui.panels.capacity.sign_flips import DRAW_WORK, SignFlips
from pacgui.ui.panels.more_trials import Doublings, MoreTrials
from pacgui.ui.panels.topic import Reports, Topic, picker
from pacgui.ui.state.document import Change, Document
from pacgui.ui.state.jobs import wait_out_drag
from pacgui.words import counted
from pacgui.work import Stop

_Draws: TypeAlias = Literal[200, 1000, 10_000]
_PURPOSE = "If a class can fit pure noise, its fit to your labels proves little."
_SIGNS = "= exact; ≈ estimate, with its 95% interval; ≳ estimate that may be too low"
_LEFT_OUT = {
    "observed": "These points have too many labelings to count.",
    "growth": "The growth function of this class is not known.",
}
_PLAIN = r"R_S = \mathbb{E}_\sigma \,\max_{h} \frac{1}{m}\sum_i \sigma_i h(x_i) \le \sqrt{\frac{2\ln n}{m}}"
_ABSOLUTE = (
    r"R_S^{\text{abs}} = \mathbb{E}_\sigma \,\max_{h} \Big|\frac{1}{m}\sum_i \sigma_i h(x_i)\Big|"
    r" \le 2\sqrt{\frac{\ln n}{m}}"
)


class RademacherOptions(OptionRecord, frozen=True):
    draws: _Draws | None = None  # None for as many as the work allows
    more: Doublings = 0
    absolute: bool = False
    one_bound: bool = False  # only the least of the upper bounds
    shown_draw: Annotated[int, Meta(ge=0, le=10_000)] = 0  # on the canvas; 0 for the sample's own labels


def _survey(
    scene: Scene,
    memo: Memo,
    draws: int,
    work: int | None,
    absolute: bool,
    with_bounds: bool,
    with_others: bool,
    stop: Stop,
) -> Reports[RademacherSurvey]:
    wait_out_drag(stop)
    H = scene.hypothesis_class
    for found in survey_rademacher(
        H,
        scene.sample.points,
        draws,
        scene.seed,
        absolute=absolute,
        with_bounds=with_bounds,
        others=comparable_classes(H) if with_others else (),
        budget=DRAW_WORK,
        stop=stop,
        work=work,
        memo=memo,
    ):
        yield found, found.progress


def _how_found(found: Complexity) -> str:
    if found.exact:
        return f"All {found.draws:,} ways to choose the signs were tried."
    draws = counted(found.draws, "draw")
    if not found.proven:
        return f"Some fits to the {draws} may not be the best, so the value may be too low for a bound."
    return "From {}, the 95% interval is {:.3f} to {:.3f}.".format(draws, *found.interval())


class RademacherPanel(Topic[RademacherSurvey]):
    name = "rademacher"
    title = "Rademacher"
    tooltip = "Empirical Rademacher complexity: how well the class fits random signs"
    question = "How well can this class fit random signs on these points?"
    grace_ms = 0

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(RademacherOptions)
        self.flips = SignFlips(self)
        self.play = button(
            "Flip signs", "Give the points random signs and fit them, again and again", self.flips.toggle
        )
        self.step = button("One flip", "Show the next draw of signs, with its best fit", self.flips.step)
        self.end = button("Back to my labels", "Take the random signs off the canvas", lambda: self._show_draw(0))
        counts: dict[object, str] = {None: "Automatic", **{count: counted(count, "draw") for count in get_args(_Draws)}}
        self.draws = self.options.bind("draws", picker("Draws", "More draws narrow the interval", counts))
        self.draws.activated.connect(lambda: self.options.set(more=0))
        self.more_draws = MoreTrials(self, self.options, "draws", 200, max(get_args(_Draws)), "draws")
        tooltip = "Some books put an absolute value inside the maximum. Never mix the two definitions."
        self.absolute = described(QCheckBox("Absolute value"), "Absolute-value convention", tooltip)
        self.options.bind("absolute", self.absolute)
        flipping = self.add_controls(self.play, self.step, self.end, None, small=True)
        settings = self.add_controls(None, self.absolute, self.draws, name="settings", title="Settings")
        for part in (flipping, settings):
            self.controls.removeWidget(part)
        self.controls.addLayout(row(flipping, settings))
        self.picture_controls = self.play, self.step, self.absolute, self.draws

        self.chart = Chart("Each draw, and their mean so far")
        self.classes = described(Bars("", ROOMY, clickable=True), "Classes", "Click a class to choose it.")
        self.classes.clicked.connect(self._choose_class)
        self.ladder = Bars("Massart’s bound, from n labelings", ROOMY)
        self.signs, self.left_out, self.formula = footnote(_SIGNS), footnote(), Formula(size=1.0)
        self.add_part("draws", "Draws of random signs", self.chart, stretch=1, small=True)
        classes = readout(self.parts, "classes", "Classes side by side", self.classes, self.signs)
        ladder = readout(self.parts, "ladder", "Upper bounds", self.ladder, self.formula, self.left_out)
        self.content.addLayout(side_by_side(classes, ladder))

        self.flips.changed.connect(self._show_flip)
        self.flips.moved.connect(self._show_draw)
        document.about_to_change.connect(self._end_flips_on_edit)
        for signal in (document.changed, self.options.changed):
            signal.connect(self._find_flip)
        self._follow_flips()

    def refresh(self) -> None:
        scene, options = self.document.scene, self.options.value
        if len(scene.sample):
            memo = self.more_draws.memo_for(scene.hypothesis_class, scene.sample, scene.seed, options.absolute)
            wanted = *self.more_draws.plan, options.absolute, self.needs("ladder"), self.needs("classes")
            self.ask(partial(_survey, scene, memo, *wanted), scene.hypothesis_class, scene.sample, scene.seed, wanted)
            self.redraw_for(options.one_bound)
        else:
            self.explain("Add points to see how well the class can fit random signs on them.", _PURPOSE)
        self._find_flip()
        self._follow_flips()

    def present(self, result: RademacherSurvey) -> None:
        H, best, flip = result.hypothesis_class, result.best, self.flips.flip
        self._follow_flips()
        self._offer_flip()
        self.more_draws.offer_after(result.drawn.draws, result.drawn.draws == result.wanted and not best.exact)
        quantity = "empirical Rademacher complexity" + " with the absolute value" * best.absolute
        about = "" if best.exact else "about " if best.proven else "at least about "
        value = f"{best.value:z.3f}".replace("-", "−")
        self.headline.setText(f"{H.title}: on {counted(best.m, 'point')}, the {quantity} is {about}{value}.")
        if flip is None:
            self.detail.setText(f"That is the mean correlation of random signs with their best fit. {_how_found(best)}")
        else:
            right, which = best.m - flip.fit.mistakes, "opposite signs" if flip.is_opposed else "signs"
            self.detail.setText(
                f"Draw {flip.count:,}: the fit matches {right:,} of {best.m:,} {which}, "
                f"a correlation of {2 * right / best.m - 1:.3f}."
            )
        plot_draws(self.chart, result, None if flip is None else flip.count)
        self.classes.title = f"{quantity[0].upper()}{quantity[1:]}, m = {best.m:,}"
        by_class = result.by_class.items()
        self.classes.set_bars([complexity_bar(class_title(each), found, each == H) for each, found in by_class], 1.0)
        bounds = result.bounds[: 1 if self.options.value.one_bound else None]
        bars = [complexity_bar("the complexity itself", best, True), *(bound_bar(b, best.m) for b in bounds)]
        self.ladder.set_bars(bars, max(1.0, *(bar.value for bar in bars)))
        known = [bound.name for bound in result.bounds]
        self.left_out.setText(" ".join(why for name, why in _LEFT_OUT.items() if known and name not in known))
        self.left_out.setVisible(bool(self.left_out.text()) and not self.options.value.one_bound)
        self.formula.set_latex(_ABSOLUTE if best.absolute else _PLAIN)

    def retract(self) -> None:
        self.flips.follow(0, False)
        super().retract()

    def table(self) -> Sequence[Sequence[object]] | None:
        if self.result is None:
            return None
        name, rows = self.result.hypothesis_class.name, []
        quantity = "absolute rademacher" if self.result.best.absolute else "rademacher"
        for H, found in self.result.by_class.items():
            if found is not None:
                rows.append((H.name, quantity, found.value, *found.interval(), found.draws, found.exact, found.proven))
        bounds = [(name, f"{bound.name} bound", bound.value, *[None] * 5) for bound in self.result.bounds]
        return [("class", "quantity", "value", "low", "high", "draws", "exact", "proven"), *rows, *bounds]

    def _choose_class(self, index: int) -> None:
        if self.result is not None and index < len(classes := list(self.result.by_class)):
            self.document.edit("Change class", self.document.scene.with_class(classes[index]))

    def _show_draw(self, count: int) -> None:
        self.options.set(shown_draw=count)

    def _end_flips_on_edit(self, change: Change) -> None:
        """Bring the labels back when the points are edited, or the edit could not be seen."""
        if change.is_edit and change.file is self.document.file and change.scene.sample != self.document.scene.sample:
            self._show_draw(0)

    def _find_flip(self) -> None:
        if self.is_active:
            self.flips.follow(self.options.value.shown_draw, self.options.value.absolute)

    def _follow_flips(self) -> None:
        flips, result = self.flips, self.result if self.is_answered else None
        flips.available = 0 if result is None else result.drawn.draws
        flips.wanted = result.wanted if result is not None and self.is_running else flips.available
        self.play.setText("Pause" if flips.is_playing else "Flip signs")
        for control in (self.play, self.step):
            control.setEnabled(result is not None)
        self.end.setVisible(flips.flip is not None)

    def _offer_flip(self) -> None:
        if (flip := self.flips.flip) is None:
            self.show_instead([])
        else:
            name = "Fit to the opposite signs" if flip.is_opposed else "Fit to random signs"
            self.show_instead([Shape(flip.fit.hypothesis, "fit", name)], -flip.signs if flip.is_opposed else flip.signs)

    def _show_flip(self) -> None:
        self._offer_flip()
        self._follow_flips()
        self.restyle()
