"""Placing, selecting and nudging points from the keyboard."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from pacgui.geometry.points import Points
from pacgui.sample import Sample
from pacgui.ui.canvas.rulers import grid_steps, shifted
from pacgui.ui.kit.axes import round_step

if TYPE_CHECKING:
    from pacgui.ui.canvas.canvas import Canvas

HELP = (
    ("Left click, right click", "Add a point with the chosen label, or the other one"),
    ("Right click on a point", "Flip its label"),
    ("Shift + click or drag", "Add points to the selection"),
    ("Middle drag, Alt + drag; wheel", "Pan; zoom"),
    ("Arrow keys", "Nudge the selection, or else move the cross; with Shift, in long steps"),
    ("Ctrl + arrow keys", "Move the cross and keep the selection still"),
    ("+, −", "Add a point at the cross"),
    ("Space", "Select the point nearest the cross, or let it go"),
)
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}
_LABELS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


def press(canvas: "Canvas", event: QKeyEvent) -> bool:
    """Act on a key, and return whether it meant anything."""
    document, key = canvas.document, event.key()
    if key in _ARROWS:
        offset = _ARROWS[key] * _steps(canvas, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        if len(document.selection) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            _nudge(canvas, offset)
        else:
            _put_cross(canvas, canvas.landing(_cross(canvas) + offset))
    elif key in _LABELS:
        document.edit_sample("Add point", document.scene.sample.added(Sample([_cross(canvas)], [_LABELS[key]])))
    elif key == Qt.Key.Key_Space:
        nearest = canvas.points_near(QPointF(canvas.widget_position(*_cross(canvas))), np.inf)[:1]
        document.select(np.setxor1d(document.selection, nearest))
    else:
        return False
    return True


def _steps(canvas: "Canvas", is_long: bool) -> Points:
    viewport = canvas.data_viewport
    steps = grid_steps(viewport) if is_long or canvas.snaps else [round_step(3 * size) for size in viewport.pixel_size]
    return np.array([steps[0], 0 if viewport.on_line else steps[1]])


def _nudge(canvas: "Canvas", offset: Points) -> None:
    document = canvas.document
    rows, sample = document.selection, document.scene.sample
    moved = sample.moved(rows, shifted(sample.points[rows], offset))
    document.edit_sample("Nudge", moved, gesture=("nudge", rows.tobytes()), keep_selection=True)


def _cross(canvas: "Canvas") -> Points:
    cross = canvas.pointer.cross
    if cross is None or not canvas.data_viewport.box.contains(cross[None])[0]:
        cross = canvas.landing(np.array(canvas.data_viewport.box.center))
        _put_cross(canvas, cross)
    return cross


def _put_cross(canvas: "Canvas", position: Points) -> None:
    if canvas.data_viewport.box.contains(position[None])[0]:
        canvas.pointer.cross = position
        canvas.report_position(position)
        canvas.redraw()
