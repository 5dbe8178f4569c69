"""The current scene with its history, and the state that links the canvas and the panels."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from pacgui.files.baseline import Baseline
from pacgui.geometry.points import Ints
from pacgui.locks import broken_lock
from pacgui.sample import MAX_POINTS, Sample
from pacgui.scene import Scene
from pacgui.ui.state.fitting import Fitting
from pacgui.ui.state.learning import Learning
from pacgui.view import ALL_ANSWERS, Lock, Medium, Secret, View

UNTITLED = "Untitled"
UNDO_DEPTH = 200
UNDO_BYTES = 200_000_000
NO_ROWS: Ints = np.zeros(0, dtype=np.int64)
_LOCKED: dict[Lock, str] = {
    "points": "The points are",
    "labels": "The labels are",
    "m": "The number of points is",
    "seed": "The seed is",
    "class": "The class is",
    "options": "The options of the class are",
    "tie_rule": "The rule for ties is",
    "learner": "The learner is",
    "learner_options": "The options of the learner are",
    "epsilon": "ε is",
    "delta": "δ is",
    "world": "The world is",
}


class DocumentFile(Struct, eq=False):
    """Where a scene came from, and where Save writes it."""

    name: str  # in the title bar, and offered when saving
    baseline: Baseline
    path: Path | None = None  # the user's own scene file; never a table, an example or recent work
    title: str = ""
    description: str = ""

    def is_modified(self, scene: Scene) -> bool:
        """Any change to the user's own file counts. Elsewhere only points and worlds do, and a fresh draw does not."""
        opened = self.baseline.scene
        if self.path is not None:
            return scene != opened
        has_other_points = scene.origin != "drawn" and bool(scene.sample) and scene.sample != opened.sample
        return has_other_points or scene.world not in (None, opened.world)


class Change(NamedTuple):
    """What the document is about to show."""

    scene: Scene
    file: DocumentFile
    is_edit: bool  # not an undo, a redo or another document
    gesture: object


class _State(NamedTuple):
    scene: Scene
    selection: Ints
    file: DocumentFile


class Document(QObject):
    about_to_change = Signal(object)  # a Change. The scene never changes without it
    changed = Signal()
    view_changed = Signal()
    selection_changed = Signal()
    spotlight_changed = Signal()
    refused = Signal(str)  # why an edit was not made

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene, self.file = scene, DocumentFile(UNTITLED, Baseline.of(scene))
        self.view = View()  # the canvas's box and the selection change too often for it, and join it on saving
        self.is_view_ahead = False  # the view being announced is that of a scene which has yet to arrive
        self.medium: Medium = "screen"
        # What a lesson's open question keeps hidden, whatever is pressed. No file saves this, so it is not in the view.
        self.withheld: tuple[Secret, ...] = ()
        self.selection = NO_ROWS  # rows of the sample, in increasing order
        self.spotlight = NO_ROWS  # rows being pointed at, on the canvas or in a panel
        self.gesture: object = None  # that of the edit being announced
        self.histories = QUndoGroup(self)  # a parked document keeps its own
        self._use_history(None)
        self.fitting = Fitting(self)
        self.fitting.follow(scene)
        self.learning = Learning(self.fitting, scene, self)

    def edit(
        self,
        text: str,
        scene: Scene,
        *,
        gesture: object = None,
        selection: ArrayLike | None = None,
        file: DocumentFile | None = None,
        on_undo_and_redo: Callable[[], object] = lambda: None,
    ) -> None:
        """Make `scene` current as one undo step. Consecutive edits with an equal `gesture` share a step.

        With a `file`, it is another document, to which the locks of this one do not apply.
        """
        locked = self.view.locked if file is None else ()
        if len(scene.sample) > MAX_POINTS:
            self.refused.emit(f"A sample holds at most {MAX_POINTS:,} points; this would make {len(scene.sample):,}.")
        elif "world" in self.withheld and self.scene.hidden and not scene.hidden and file is None:
            self.changed.emit()
            self.refused.emit("The world stays hidden until you have answered.")
        elif locked and (lock := broken_lock(self.scene, scene, locked)):
            self.changed.emit()  # the control that asked for the edit goes back to the scene's value
            advice = ". To unlock, use View ▸ Lock." if self.view.has_tabs else " in this step."
            self.refused.emit(f"{_LOCKED[lock]} locked{advice}")
        elif scene != self.scene or file is not None:
            rows = self._selection_in(scene.sample) if selection is None else _rows(selection)
            before, after = _State(self.scene, self.selection, self.file), _State(scene, rows, file or self.file)
            self.history.record(_Step(text, before, after, gesture, on_undo_and_redo))
            self.gesture = gesture
            self._show(after, None if file is None else replace(self._view_for(scene), locked=()), is_edit=True)
            self.gesture = None

    def edit_sample(self, text: str, sample: Sample, *, gesture: object = None, keep_selection: bool = False) -> None:
        selection = self.selection if keep_selection else None
        self.edit(text, self.scene.with_sample(sample), gesture=gesture, selection=selection)

    def reset(self, scene: Scene, file: DocumentFile | None = None, view: View | None = None) -> None:
        """Start over from `scene`, with no history."""
        self.history.clear()
        self._show(_State(scene, NO_ROWS, file or DocumentFile(UNTITLED, Baseline.of(scene))), view)

    def switch(self, scene: Scene, file: DocumentFile, history: "History | None", view: View | None = None) -> None:
        """Show another scene with its own history, or with a new one. The history that was in use stays whole."""
        self._use_history(history)
        self._show(_State(scene, NO_ROWS, file), view)

    def set_view(self, view: View) -> None:
        """A change of view is no edit, so Undo passes it by."""
        if answers := tuple(answer for answer in ALL_ANSWERS if answer in self.withheld):
            hidden = tuple(dict.fromkeys(view.hidden_answers + answers))
            view = replace(view, hidden_answers=hidden, revealed=(), revealed_of_class=())
        if (view := replace(view, canvas=None, equal_axes=True, selection=())) != self.view:
            self.view = view
            self.view_changed.emit()

    def once(self, holds: Callable[[Scene], bool], call: Callable[[], object]) -> None:
        """Call `call` for the first scene that `holds`, to build what most scenes never need."""

        def check() -> None:
            if holds(self.scene):
                self.changed.disconnect(check)
                call()

        self.changed.connect(check)
        check()

    def change_view(self, **fields: object) -> None:
        self.set_view(replace(self.view, **fields))

    def set_medium(self, medium: Medium) -> None:
        self.medium = medium
        self.view_changed.emit()

    def select(self, rows: ArrayLike) -> None:
        if not np.array_equal(rows := _rows(rows), self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def point_at(self, rows: ArrayLike) -> None:
        if not np.array_equal(rows := _rows(rows), self.spotlight):
            self.spotlight = rows
            self.spotlight_changed.emit()

    def _show(self, state: _State, view: View | None = None, is_edit: bool = False) -> None:
        """Show a scene without touching the history. Listeners see the scene and its selection change together."""
        scene, selection, file = state
        self.about_to_change.emit(Change(scene, file, is_edit, self.gesture if is_edit else None))
        self.is_view_ahead = view is not None
        self.set_view(view or self._view_for(scene))  # first, so that the new scene's answers never show against it
        self.is_view_ahead = False
        if len(scene.sample) != len(self.scene.sample):
            self.point_at(NO_ROWS)
        is_reselected = not np.array_equal(selection, self.selection)
        self.scene, self.selection, self.file = state
        self.fitting.follow(scene)
        self.learning.follow(scene)
        self.changed.emit()
        if is_reselected:
            self.selection_changed.emit()

    def _view_for(self, scene: Scene) -> View:
        """Return the view without the revealed answers that `scene` makes into new questions."""
        view, before = self.view, self.scene
        if scene.hypothesis_class != before.hypothesis_class:
            return replace(view, revealed=(), revealed_of_class=())
        if scene.learner != before.learner:
            view = replace(view, revealed=tuple(name for name in view.revealed if name not in ALL_ANSWERS))
        if not view.revealed or scene.sample == before.sample:
            return view
        has_same_points = np.array_equal(scene.sample.points, before.sample.points)
        return replace(
            view, revealed=tuple(name for name in view.revealed if has_same_points and name not in ALL_ANSWERS)
        )

    def _use_history(self, history: "History | None") -> None:
        self.history = History(self, self._show) if history is None else history
        self.histories.addStack(self.history)
        self.histories.setActiveStack(self.history)

    def _selection_in(self, sample: Sample) -> Ints:
        """Keep the selection if its rows still hold the same points."""
        rows = self.selection
        fits = len(rows) and rows[-1] < len(sample)
        return rows if fits and np.array_equal(sample.points[rows], self.scene.sample.points[rows]) else NO_ROWS


def _rows(rows: ArrayLike) -> Ints:
    return np.flatnonzero(np.bincount(np.asarray(rows, dtype=np.int64).ravel()))


class _Step(Struct):
    text: str
    before: _State
    after: _State
    gesture: object
    on_undo_and_redo: Callable[[], object]


class History(QUndoStack):
    """An undo stack of at most UNDO_DEPTH steps, whose arrays take at most UNDO_BYTES."""

    def __init__(self, parent: QObject, show: Callable[[_State], object]) -> None:
        super().__init__(parent, undoLimit=UNDO_DEPTH)
        self._show = show
        self._steps: list[_Step] = []

    def record(self, step: _Step) -> None:
        # Not left to `mergeWith`: PySide never frees a merged command, which would hold every frame of a drag.
        if step.gesture is not None and self._steps and self._steps[-1].gesture == step.gesture and not self.canRedo():
            self._steps[-1].after = step.after
            return
        self._steps = [*self._steps[: self.index()], step][-UNDO_DEPTH:]
        self.push(_Edit(self._show, step))
        if (count := self._count_that_fits()) < len(self._steps):
            super().clear()  # Qt has no way to remove the oldest commands only
            self._steps = self._steps[-count:]
            for each in self._steps:
                self.push(_Edit(self._show, each))

    def clear(self) -> None:
        super().clear()
        self._steps = []

    def _count_that_fits(self) -> int:
        """Count from the newest step, which always stays. Steps share the arrays that they leave unchanged."""
        seen, size = set(), 0
        for count, step in enumerate(reversed(self._steps)):
            for scene, selection, _ in (step.after, step.before):
                samples = (scene.sample, scene.test or scene.sample)
                for array in (selection, *(each.points for each in samples), *(each.labels for each in samples)):
                    if id(array) not in seen:
                        seen.add(id(array))
                        size += array.nbytes
            if size > UNDO_BYTES:
                return max(count, 1)
        return len(self._steps)


class _Edit(QUndoCommand):
    """An undo command whose first `redo` does nothing, since the document has already made the edit."""

    def __init__(self, show: Callable[[_State], object], step: _Step) -> None:
        super().__init__(step.text)
        self._show, self.step, self._is_undone = show, step, False

    def redo(self) -> None:
        if self._is_undone:
            self._show(self.step.after)
            self.step.on_undo_and_redo()

    def undo(self) -> None:
        self._is_undone = True
        self._show(self.step.before)
        self.step.on_undo_and_redo()
