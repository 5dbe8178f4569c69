"""The current scene with its history, and the state that links the views."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoGroup, QUndoStack

from pacgui.geometry.points import Ints
from pacgui.sample import MAX_POINTS, Sample
from pacgui.scene import Scene
from pacgui.ui.fitting import Fitting

UNDO_DEPTH = 200
NO_ROWS: Ints = np.zeros(0, dtype=np.int64)


class Document(QObject):
    changed = Signal()
    selection_changed = Signal()
    spotlight_changed = Signal()
    refused = Signal(str)  # why an edit was not made

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.scene = scene
        self.selection = NO_ROWS  # rows of the sample, in increasing order
        self.spotlight = NO_ROWS  # rows being pointed at, in any view
        self.gesture: object = None  # that of the edit being announced
        self.histories = QUndoGroup(self)  # a scene that is set aside keeps its own
        self._use_history(None)
        self.fitting = Fitting(self)
        self.fitting.follow(scene)

    def edit(self, text: str, scene: Scene, *, gesture: object = None, selection: ArrayLike | None = None) -> None:
        """Make `scene` current as one undo step. Consecutive edits with an equal `gesture` share a step."""
        if len(scene.sample) > MAX_POINTS:
            self.refused.emit(f"A sample holds at most {MAX_POINTS:,} points; this would make {len(scene.sample):,}.")
        elif scene != self.scene:
            rows = self._selection_in(scene.sample) if selection is None else _rows(selection)
            self.gesture = gesture
            self.history.push(_Edit(self, text, scene, rows, gesture))
            self.gesture = None

    def edit_sample(self, text: str, sample: Sample, *, gesture: object = None, keep_selection: bool = False) -> None:
        selection = self.selection if keep_selection else None
        self.edit(text, self.scene.with_sample(sample), gesture=gesture, selection=selection)

    def reset(self, scene: Scene) -> None:
        """Start over from `scene`, with no history."""
        self.history.clear()
        self.restore(scene, NO_ROWS)

    def switch(self, scene: Scene, history: QUndoStack | None) -> None:
        """Show another scene with its own history, or with a new one. The history that was in use stays whole."""
        self._use_history(history)
        self.restore(scene, NO_ROWS)

    def select(self, rows: ArrayLike) -> None:
        if not np.array_equal(rows := _rows(rows), self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def point_at(self, rows: ArrayLike) -> None:
        if not np.array_equal(rows := _rows(rows), self.spotlight):
            self.spotlight = rows
            self.spotlight_changed.emit()

    def restore(self, scene: Scene, selection: Ints) -> None:
        """Show a scene without touching the history. Listeners see the scene and its selection change together."""
        if len(scene.sample) != len(self.scene.sample):
            self.point_at(NO_ROWS)
        is_reselected = not np.array_equal(selection, self.selection)
        self.scene, self.selection = scene, selection
        self.fitting.follow(scene)
        self.changed.emit()
        if is_reselected:
            self.selection_changed.emit()

    def _use_history(self, history: QUndoStack | None) -> None:
        self.history = QUndoStack(self, undoLimit=UNDO_DEPTH) if history is None else history
        self.histories.addStack(self.history)
        self.histories.setActiveStack(self.history)

    def _selection_in(self, sample: Sample) -> Ints:
        """Keep the selection if its rows still hold the same points."""
        rows = self.selection
        fits = len(rows) and rows[-1] < len(sample)
        return rows if fits and np.array_equal(sample.points[rows], self.scene.sample.points[rows]) else NO_ROWS


def _rows(rows: ArrayLike) -> Ints:
    return np.flatnonzero(np.bincount(np.asarray(rows, dtype=np.int64).ravel()))


class _Edit(QUndoCommand):
    def __init__(self, document: Document, text: str, scene: Scene, selection: Ints, gesture: object) -> None:
        super().__init__(text)
        self._document, self._gesture = document, gesture
        self._before, self._after = (document.scene, document.selection), (scene, selection)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._document.restore(*self._after)

    def undo(self) -> None:
        self._document.restore(*self._before)
