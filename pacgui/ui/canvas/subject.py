"""What the canvas is about. Its caption, rings, error region and histograms all speak of this one thing."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from pacgui.experiments.stage import Stage
from pacgui.geometry.points import Ints, Mask
from pacgui.geometry.regions import Region
from pacgui.sample import Sample
from pacgui.ui.canvas.mistakes import MistakeFinder
from pacgui.ui.state.document import NO_ROWS, Document

Source: TypeAlias = Literal["offer", "guess", "fit"]
GUESS_NAME = "Yours"
_WAIT_FOR_FIT_MS = 8  # in a drag, a quick fit then shares one repaint with the move that asked for it


class Subject(Struct, frozen=True, eq=False):
    name: str  # begins the caption and stands in the legend, such as "Hinge fit"
    hypothesis: Region | None  # None for a labeling that no hypothesis gives
    labeling: tuple[Ints, Ints] | None = None  # rows, and the labels that they show in place of their own
    caption: str = ""  # in place of the name with the number of mistakes
    color: str = "fit"  # a field of the theme
    hides_own_answers: bool = False  # it holds nothing that the view hides, and so is always drawn
    hint: str = ""  # under the caption, on screen
    reason: str = ""  # stands there instead while the panel, which also gives it, is out of sight
    ignores_labels: bool = False  # the points are then drawn as plain dots
    flip: Callable[[Ints], object] | None = None  # flips these rows of `labeling`, if the user may


class SubjectTracker(QObject):
    """Chooses the subject as the view says, and finds its mistakes."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._offers: dict[object, Subject] = {}
        self._finder = MistakeFinder(self, document.learning.fail)
        self._finder.found.connect(self.changed)
        self._waiting = QTimer(self, singleShot=True, interval=_WAIT_FOR_FIT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._waiting.timeout.connect(self.changed)
        self.source: Source = "fit"
        self.subject: Subject | None = None  # None until the first fit arrives
        self.rows: Ints = NO_ROWS  # those that the subject speaks of
        self.positive: Mask = np.zeros(0, dtype=np.bool_)  # where the whole sample is drawn as positive
        for signal in (document.changed, document.view_changed, document.learning.changed):
            signal.connect(self._choose)
        self._choose()

    def offer(self, owner: object, subject: Subject | None) -> None:
        if self._offers.pop(owner, None) is subject is None:
            return
        if subject is not None:
            self._offers[owner] = subject
        self._choose()

    @property
    def is_relabeled(self) -> bool:
        return self.subject is not None and self.subject.labeling is not None

    @property
    def ignores_labels(self) -> bool:
        return self.subject is not None and self.subject.ignores_labels

    @property
    def is_hidden(self) -> bool:
        """Whether the subject's mistakes and error region are hidden. Those of the guess say nothing of the fit."""
        view = self._document.view
        if self.subject is not None and self.subject.hides_own_answers:
            return False
        return view.hides("counts" if self.source == "guess" else "fit")

    @property
    def judged(self) -> Region | None:
        """The hypothesis whose mistakes may be shown."""
        return None if self.subject is None or self.is_hidden else self.subject.hypothesis

    @property
    def wrong(self) -> Mask | None:
        """Which of `rows` the subject gets wrong, or None if that is hidden or not yet known. It may trail a drag."""
        if self.judged is None:
            return None
        fit, wrong = self._document.learning.latest, self._finder.wrong
        if fit is not None and self.source == "fit":
            wrong = fit.counted if isinstance(fit, Stage) else fit.wrong
        return wrong if wrong is not None and len(wrong) == len(self.rows) else None

    @property
    def is_counted(self) -> bool:
        """Whether `wrong` has caught up with the subject."""
        return self._document.learning.is_current if self.source == "fit" else self._finder.is_current

    def _choose(self) -> None:
        sample, before = self._document.scene.sample, (self.source, self.subject and self.subject.name)
        self.source, self.subject = self._chosen()
        self.rows, self.positive = np.arange(len(sample)), sample.positive
        if self.subject is not None and self.subject.labeling is not None:
            self.rows, labels = self.subject.labeling
            self.positive[self.rows] = labels > 0
            sample = Sample(sample.points[self.rows], labels)
        stage = self._document.learning.stage
        if self.source == "fit" and stage is not None and len(stage.wrong) == len(sample) and not self.is_hidden:
            self.rows = self.rows[: len(stage.counted)]  # halving has yet to see the others
        if (self.source, self.subject and self.subject.name) != before:
            self._finder.forget()  # one subject's mistakes must never be shown under another's name
        self._finder.ask(None if self.source == "fit" else self.judged, sample)
        if self._document.gesture is None or self._document.learning.is_current:
            self._waiting.stop()
            self.changed.emit()
        elif not self._waiting.isActive():
            self._waiting.start()

    def _chosen(self) -> tuple[Source, Subject | None]:
        scene, wanted, learning = self._document.scene, self._document.view.subject, self._document.learning
        for offer in reversed(self._offers.values()) if wanted == "auto" else ():
            if offer.labeling is None or np.all(offer.labeling[0] < len(scene.sample)):  # it may trail a deletion
                return "offer", offer
        if wanted != "fit" and scene.guess is not None:
            return "guess", Subject(GUESS_NAME, scene.guess, color="guess")
        return "fit", None if learning.latest is None else Subject(learning.name, learning.latest.hypothesis)
