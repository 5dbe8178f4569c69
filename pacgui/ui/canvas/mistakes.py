"""Finding where a hypothesis errs, without holding up the window."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from pacgui.geometry.points import Mask
from pacgui.geometry.predictors import Predictor
from pacgui.geometry.regions import Polygon, Region
from pacgui.sample import Sample
from pacgui.ui.state.jobs import Job

_MOST_AT_ONCE = 2000  # tests of a point against a boundary; about a millisecond


class MistakeFinder(QObject):
    """Answers at once for a small sample. For a large one, `wrong` keeps the last answer until `found` is emitted."""

    found = Signal()

    def __init__(self, parent: QObject, on_error: Callable[[Exception], None]) -> None:
        super().__init__(parent)
        self.wrong: Mask | None = None
        self.is_current = True
        self._asked: tuple[Region, Sample] | None = None
        self._job = Job(self, self._take, on_error)

    def ask(self, hypothesis: Region | None, sample: Sample) -> None:
        if hypothesis is None:
            self.forget()
        elif (hypothesis, sample) != self._asked:
            self._asked = hypothesis, sample
            boundaries = len(hypothesis.corners) if isinstance(hypothesis, Polygon) else 1
            self.is_current = boundaries * len(sample) <= _MOST_AT_ONCE and not isinstance(hypothesis, Predictor)
            if self.is_current:
                self._job.cancel()
                self.wrong = sample.mistakes_of(hypothesis)
            else:
                self._job.submit(lambda stop: sample.mistakes_of(hypothesis))

    def forget(self) -> None:
        self._job.cancel()
        self.wrong, self._asked, self.is_current = None, None, True

    def _take(self, wrong: Mask) -> None:
        self.wrong, self.is_current = wrong, not self._job.is_stale
        self.found.emit()
