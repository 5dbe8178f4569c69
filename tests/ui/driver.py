"""Using the window as a person does, with real mouse and key events."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT, CTRL = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
)


def load(window, scene):
    window.document.reset(scene)
    window.canvas.fit_view()
    window.settle()


def pixel(window, position):
    return position if isinstance(position, QPoint) else window.canvas.widget_position(*position).toPoint()


def click(window, position, button=LEFT, modifiers=PLAIN):
    """Click the canvas at a position in data coordinates."""
    QTest.mouseClick(window.canvas.viewport(), button, modifiers, pixel(window, position))


def drag(window, start, end, button=LEFT, modifiers=PLAIN, steps=6):
    viewport, start, end = window.canvas.viewport(), pixel(window, start), pixel(window, end)
    QTest.mousePress(viewport, button, modifiers, start)
    for share in np.linspace(0, 1, steps + 1)[1:]:
        QTest.mouseMove(viewport, start + (end - start) * share)
    QTest.mouseRelease(viewport, button, modifiers, end)


def press(window, key, modifiers=PLAIN):
    QTest.keyClick(window.canvas, key, modifiers)


def action(window, text):
    """Return the menu item whose text, without its & and …, is `text`."""
    [found] = [each for each in window.findChildren(QAction) if each.text().replace("&", "").rstrip("…") == text]
    return found


def choose_class(window, name):
    picker = window.class_bar.picker
    picker.setCurrentIndex(picker.findData(name))
    window.settle()
