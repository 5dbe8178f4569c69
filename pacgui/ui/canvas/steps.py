"""The controls that step, play and rewind any learner that works in steps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence
from PySide6.QtWidgets import QSlider, QWidget

from pacgui.sample import Sample
from pacgui.scene import Scene
from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.canvas.options import OWNER
from pacgui.ui.kit.icons import icon
from pacgui.ui.kit.theme import styling, theme
from pacgui.ui.kit.widgets import Text, action_button, button, described, row
from pacgui.view import View

# Play starts slowly enough to follow and then speeds up, so that even a million steps end within a minute.
_FIRST_PAUSE_MS, _LEAST_PAUSE_MS, _SPEED_UP = 900, 40, 1.08


def is_game(scene: Scene) -> bool:
    """Return whether each point that the user adds is a move, which the learner answers."""
    return scene.learner.is_online


def may_step(view: View) -> bool:
    """A lesson that locks the learner and leaves out these controls may be asking what the next step does."""
    return not view.hides("fit") and ("learner" not in view.locked or "steps" in view.parts.get(OWNER, ("steps",)))


class StepControls(QWidget):
    """Its positions are 0 to n steps taken, and then the result, which the option `step` holds as None."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.setObjectName("stepControls")
        self._document, self._learning, self._options = canvas.document, canvas.document.learning, canvas.options
        self._pause = float(_FIRST_PAUSE_MS)  # for each step, in milliseconds
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)
        self._size = len(self._document.scene.sample)
        self.commands: dict[str, QAction] = {}
        self.controls: dict[str, QWidget] = {}
        self._add("rewind", "&Rewind the learner", "Go back to the start", "Shift+J", partial(self.go_to, 0))
        self._add("back", "Step &back", "Take back one step", "J", lambda: self.go_to(self.position - 1))
        self._add("play", "&Play its steps", "Play the steps, or pause", "Shift+K", self._toggle_play)
        self._add("next", "Step &forward", "Take one more step", "K", lambda: self.go_to(self.position + 1))
        self._add("result", "Skip to the r&esult", "Skip to the learner’s result", "Shift+L", partial(self.go_to, None))
        self.slider = described(QSlider(Qt.Orientation.Horizontal), "Step", "Drag through the learner’s steps")
        self.slider.valueChanged.connect(self.go_to)
        self.label = Text(wrap=False)
        self.new_game = button("New game", "Clear the points. Undo brings them back", self._start_game)
        self.setLayout(line := row(*self.controls.values(), self.slider, self.label, None, self.new_game))
        line.setSpacing(4)
        line.setStretchFactor(self.slider, 100)
        self.controls["new-game"] = self.new_game
        self._options.controls["step"] = self.slider
        self._document.changed.connect(self._follow_scene)
        for signal in (self._learning.changed, self._document.view_changed):
            signal.connect(self._refresh)
        styling().changed.connect(self._restyle)
        self._restyle()

    @property
    def count(self) -> int:
        return 0 if self._learning.stage is None else len(self._learning.stage.run.steps)

    @property
    def position(self) -> int:
        step = self._options.value.step
        return self.count + 1 if step is None else min(step, self.count + 1)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def go_to(self, position: int | None) -> None:
        self._timer.stop()
        self._options.set(step=None if position is None or position > self.count else max(position, 0))
        self._restyle()

    def _add(self, key: str, text: str, tooltip: str, keys: str, on_trigger: Callable[[], object]) -> None:
        self.commands[key] = action = QAction(text, self, shortcut=QKeySequence(keys), iconVisibleInMenu=False)
        action.triggered.connect(lambda: on_trigger())
        self.controls[key] = control = action_button(action, text.replace("&", ""), tooltip)
        control.setAutoRaise(True)
        control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _toggle_play(self) -> None:
        if self.is_playing:
            self._timer.stop()
        else:
            self.go_to(0 if self.position > self.count else self.position + 1)
            self._pause = _FIRST_PAUSE_MS
            if self.position <= self.count:
                self._timer.start(_FIRST_PAUSE_MS)
        self._restyle()

    def _play_on(self) -> None:
        if self._learning.is_current:  # or else the canvas has yet to show the last step
            self._pause /= _SPEED_UP
            position = self.position + max(1, round(_LEAST_PAUSE_MS / self._pause))
            if position > self.count:
                self.go_to(None)
                return
            self._options.set(step=position)
        self._timer.start(max(round(self._pause), _LEAST_PAUSE_MS))

    def _start_game(self) -> None:
        self.go_to(None)
        self._document.edit_sample("New game", Sample())

    def _follow_scene(self) -> None:
        size, self._size = self._size, len(self._document.scene.sample)
        if is_game(self._document.scene) and self._document.gesture is not None and self._size > size:
            self.go_to(None)  # a move comes after all the others
        self._refresh()

    def _refresh(self) -> None:
        view, learner = self._document.view, self._document.scene.learner
        count, position = self.count, self.position
        can_step = learner.has_steps and count > 0 and may_step(view)
        for key, action in self.commands.items():
            action.setEnabled(
                can_step and {"rewind": position, "back": position, "play": 1}.get(key, count + 1 - position) > 0
            )
        if (
            self.is_playing
            and not can_step
            and (self._learning.has_given_up or self._learning.is_current or view.hides("fit"))
        ):
            self._timer.stop()
            self._restyle()
        if not learner.has_steps:
            return
        is_counted = not view.hides("fit", "counts")  # the slider's place would give the number of steps away
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, count + 1)
            self.slider.setPageStep(max(1, count // 10))
            self.slider.setValue(position)
        self.slider.setEnabled(can_step)
        self.slider.setVisible(is_counted)
        name, total = learner.step_name.capitalize(), f" of {count:,}" * is_counted
        self.label.setText("Result" if position > count else f"{name} {position:,}{total}" if position else "Start")
        # As wide as its longest text, so that the slider holds still under the pointer.
        longest = f"{name} {count:,}{total}".translate(str.maketrans("123456789", "0" * 9))
        self.label.setMinimumWidth(QFontMetrics(theme().font()).horizontalAdvance(longest) + 4)
        self.new_game.setVisible(is_game(self._document.scene) and not {"points", "m"} & set(view.locked))

    def _restyle(self) -> None:
        for key, action in self.commands.items():
            action.setIcon(icon("pause" if key == "play" and self.is_playing else key))
            self.controls[key].setProperty("iconSize", QSize(18, 18) * theme().scale)
        self._refresh()
