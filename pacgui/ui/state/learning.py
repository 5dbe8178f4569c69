"""The scene's learner, run off the GUI thread, and the step of its run that is shown."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from pacgui.classes.base import Fit
from pacgui.experiments.stage import Stage, stage_of, within_run
from pacgui.learners import ERM
from pacgui.learners.base import LearnerError, Run
from pacgui.scene import Scene
from pacgui.ui.state.fitting import Fitting
from pacgui.ui.state.jobs import Job

ERM_NAME = "ERM fit"
_PATIENCE_MS = 400  # a shorter run needs no Cancel button


def _method(scene: Scene) -> object:
    """All that a run depends on, besides the sample and the seed."""
    return scene.learner, scene.learner.uses_class and (scene.hypothesis_class, scene.tie_rule)


class Learning(QObject):
    """What the learner answers. With ERM that is the fit of `fitting`, which otherwise goes on as the yardstick."""

    changed = Signal()
    run_changed = Signal()  # any change but a step to another stage of the same run

    def __init__(self, fitting: Fitting, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self._fitting, self._scene = fitting, scene
        self.stage: Stage | None = None  # of another learner than ERM. In a drag it trails the document
        self.failure = ""  # a sentence on why there is no stage
        self.is_canceled = self.is_slow = False
        self._asked: object = None
        self._taken: int | None = None
        self._has_current_run = False
        self._running = Job(self, self._take_run, self.fail, grace_ms=1000)
        self._stepping = Job(self, self._take_step, self.fail)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._lose_patience)
        fitting.changed.connect(self.run_changed)
        self.run_changed.connect(self.changed)
        self.follow(scene)

    @property
    def is_erm(self) -> bool:
        return self._scene.learner == ERM

    @property
    def name(self) -> str:
        return ERM_NAME if self.is_erm else self._scene.learner.title

    @property
    def latest(self) -> Fit | Stage | None:
        return self._fitting.fit if self.is_erm else self.stage

    @property
    def run(self) -> Run | None:
        """The run of another learner than ERM, once it answers the document's scene."""
        return self.stage.run if self.stage is not None and self._has_current_run else None

    @property
    def is_current(self) -> bool:
        if self.is_erm:
            return self._fitting.is_current
        stage = self.stage
        return stage is not None and self._has_current_run and stage.taken == within_run(stage.run, self._taken)

    @property
    def current(self) -> Fit | Stage | None:
        return self.latest if self.is_current else None

    @property
    def has_given_up(self) -> bool:
        """Whether no answer will come until the scene changes."""
        return self.is_canceled or bool(self.failure)

    def follow(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if (question := (_method(scene), scene.sample, scene.seed)) == self._asked:
            return
        self._asked = question
        if scene.learner.title != before.learner.title:
            self._drop()  # one learner's answer must never be shown under another's name
        self.start()

    def start(self) -> None:
        self.failure, self.is_canceled, self._has_current_run = "", False, False
        self._stepping.cancel()
        if not self.is_erm:
            self._running.submit(partial(stage_of, self._scene, None, self._taken))
            if not self._patience.isActive():
                self._patience.start()

    def run_again(self) -> None:
        self.start()
        self.run_changed.emit()

    def cancel(self) -> None:
        self._drop()
        self.is_canceled = True
        self.run_changed.emit()

    def go_to(self, taken: int | None) -> None:
        """Show the run after this many steps, or with None its result."""
        if taken != self._taken:
            self._taken = taken
            self._catch_up()

    def fail(self, error: Exception) -> None:
        """Take an error of the learner or of its hypothesis: a user's estimator may raise whenever it is asked."""
        if not isinstance(error, LearnerError):
            raise error
        is_outdated = self._running.is_busy and not self._has_current_run  # a newer run may do better
        if not self.is_erm and not is_outdated:
            self._drop()
            self.failure = f"{str(error)[:1].upper()}{str(error)[1:].removesuffix('.')}."
            self.run_changed.emit()

    def _drop(self) -> None:
        for job in (self._running, self._stepping):
            job.cancel()
        self._patience.stop()
        self.stage, self._has_current_run, self.is_slow = None, False, False

    def _catch_up(self) -> None:
        if self.stage is not None and self._has_current_run:
            if self.is_current:
                self._stepping.cancel()
            else:
                self._stepping.submit(partial(stage_of, self.stage.scene, self.stage.run, self._taken))

    def _take_run(self, stage: Stage) -> None:
        self.stage, self._has_current_run = stage, not self._running.is_stale
        self.is_slow = self.is_slow and not self._has_current_run
        self._patience.stop() if self._has_current_run else self._patience.start()
        self._catch_up()
        self.run_changed.emit()

    def _take_step(self, stage: Stage) -> None:
        self.stage = stage
        self.changed.emit()

    def _lose_patience(self) -> None:
        self.is_slow = True
        self.run_changed.emit()
