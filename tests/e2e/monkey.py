"""Random use of the real window. For a long run: PACGUI_STRESS_STEPS=3000 pytest tests/e2e/test_stress.py"""

import random
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QTabBar,
    QWidget,
)

import pacgui
from pacgui.classes import CLASSES
from pacgui.files.examples import example_path
from pacgui.lessons.course import course
from pacgui.ui.panels.workspaces import WORKSPACES, panel_types
from tests.ui.driver import CTRL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, action, click, drag, press

Key = Qt.Key
PANELS = [kind.name for workspace in WORKSPACES for kind in panel_types(workspace)]


class Monkey:
    """Acts without waiting for the window, so that most actions fall in the middle of a computation."""

    def __init__(self, window, seed, folder, uses_panel_controls):
        self.window, self.document, self.random = window, window.document, random.Random(seed)
        self.folder = folder
        self.weights = {
            self.click: 12,
            self.drag: 10,
            self.type_key: 10,
            self.undo_or_redo: 6,
            self.change_class: 6,
            self.change_option: 2,
            self.change_accuracy: 2,
            self.change_world: 3,
            self.use_world_strip: 4,
            self.show_panel: 6,
            self.change_view: 5,
            self.cancel: 1,
            self.open_file: 2,
            self.use_menu: 2,
            self.wait: 8,
        }
        if uses_panel_controls:
            self.weights |= {self.use_panel_control: 16, self.use_panel_picture: 10, self.use_lesson: 4}
            self.weights |= {self.use_learner: 8}

    def run(self, steps):
        for act in self.random.choices(list(self.weights), list(self.weights.values()), k=steps):
            act()
            QApplication.processEvents()
            self.answer_dialogs()

    def answer_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            if dialog.isVisible():
                discard = [each for each in dialog.findChildren(QAbstractButton) if "Don't save" in each.text()]
                discard[0].click() if discard and self.random.random() < 0.7 else dialog.reject()

    def spot(self):
        """Return a pixel of the canvas: half of the time, one that a point is drawn at."""
        rect, pixels = self.window.canvas.data_viewport.rect, self.window.canvas.sample_pixels()
        if len(pixels) and self.random.random() < 0.5 and rect.contains(*(mark := self.random.choice(pixels))):
            return QPoint(*map(round, mark))
        x, y = self.random.uniform(rect.left(), rect.right()), self.random.uniform(rect.top(), rect.bottom())
        return QPoint(round(x), round(y))

    def click(self):
        click(self.window, self.spot(), self.random.choice([LEFT, RIGHT]), self.random.choice([PLAIN] * 4 + [SHIFT]))

    def drag(self):
        button = self.random.choice([LEFT] * 6 + [RIGHT, MIDDLE])
        drag(self.window, self.spot(), self.spot(), button, self.random.choice([PLAIN] * 4 + [SHIFT]), steps=3)

    def type_key(self):
        tools = [Key.Key_A] * 4 + [Key.Key_S, Key.Key_B, Key.Key_E, Key.Key_P, Key.Key_N, Key.Key_G]
        edits = [Key.Key_F, Key.Key_Delete, Key.Key_Left, Key.Key_Up, Key.Key_Plus, Key.Key_Minus, Key.Key_Space]
        press(self.window, self.random.choice([*tools, *edits, Key.Key_Escape]))

    def undo_or_redo(self):
        for _ in range(self.random.randint(1, 4)):
            press(self.window, Key.Key_Z, self.random.choice([CTRL, CTRL, CTRL | SHIFT]))

    def change_class(self):
        picker = self.window.class_bar.picker
        picker.setCurrentIndex(picker.findData(self.random.choice(list(CLASSES))))

    def use_learner(self):
        bar = self.window.learner_bar
        if self.random.random() < 0.4:
            bar.picker.setCurrentIndex(self.random.randrange(bar.picker.count()))
        elif self.random.random() < 0.3:
            self.use_control(self.window.class_bar.parts["learner-options"])
        else:
            press(self.window, self.random.choice([Key.Key_J, Key.Key_K]), self.random.choice([PLAIN, PLAIN, SHIFT]))

    def change_option(self):
        self.use_control(self.window.class_bar)

    def change_accuracy(self):
        epsilon, delta = (self.random.choice([0.01, 0.05, 0.1, 0.3]) for _ in range(2))
        self.document.edit("Change accuracy", replace(self.document.scene, epsilon=epsilon, delta=delta))

    def change_world(self):
        scene = self.document.scene.with_world(pacgui.example(self.random.choice(pacgui.examples())).world)
        draws = scene.world is not None and self.random.random() < 0.7
        self.document.edit("Change world", scene.drawn(self.random.choice([1, 5, 30, 300])) if draws else scene)

    def use_world_strip(self):
        self.use_control(self.window.canvas_card)

    def show_panel(self):
        name = self.random.choice(PANELS + PANELS[:3] * 3)
        self.window.workspaces.reveal(name, enlarged=self.random.random() < 0.2)

    def change_view(self):
        if self.random.random() < 0.15:
            lock = self.random.choice(["the points", "the class", "the world", "ε and δ"])
            action(self.window, f"Lock {lock}").trigger()
        else:
            steps = [Key.Key_BracketLeft, Key.Key_BracketRight, Key.Key_Comma, Key.Key_Period]
            press(self.window, self.random.choice([*steps, *steps, Key.Key_R, Key.Key_C, Key.Key_L]))

    def cancel(self):
        self.window.summary.cancel.click()

    def open_file(self):
        table = self.folder / "table.csv"
        scale, offset = self.random.choice([(1, 0), (1e5, 0), (1, 1e9), (1e-6, 0)])
        rows = [f"{offset + scale * self.random.random()},{self.random.random()},{i % 2}" for i in range(25)]
        table.write_text("\n".join(rows if self.random.random() < 0.8 else [*rows, "1,oops,1"]))
        self.window.open(self.random.choice([table, example_path(self.random.choice(pacgui.examples()))]))

    def use_menu(self):
        names = ["Select all", "Clear points", "Fit to view", "Fit to view", "Zoom in", "Zoom out", "Reset layout"]
        action(self.window, self.random.choice(names)).trigger()

    def use_lesson(self):
        lessons = self.window.lessons
        if lessons.close.isEnabled():
            self.random.choice([lessons.next] * 3 + [lessons.back, lessons.reset, lessons.close]).trigger()
        else:
            self.window.open(self.random.choice(course()).path)

    def wait(self):
        QTest.qWait(self.random.choice([1, 10, 60]))

    def use_panel_control(self):
        self.use_control(self.window.workspaces)

    def use_panel_picture(self):
        pictures = [w for w in self.window.workspaces.findChildren(QWidget) if w.isVisible() and w.height() > 120]
        if not pictures:
            return
        target = self.random.choice([w for w in pictures if not w.findChildren(QAbstractButton)] or pictures)
        start, end = (
            QPoint(self.random.randrange(target.width()), self.random.randrange(target.height())) for _ in "ab"
        )
        QTest.mouseMove(target, start)
        QTest.mousePress(target, LEFT, PLAIN, start)
        QTest.mouseMove(target, end := self.random.choice([start, end]))
        QTest.mouseRelease(target, LEFT, PLAIN, end)

    def use_control(self, area):
        kinds = (QAbstractButton, QAbstractSlider, QComboBox, QAbstractSpinBox, QTabBar)
        controls = [w for kind in kinds for w in area.findChildren(kind) if w.isVisible() and w.isEnabled()]
        match control := self.random.choice(controls) if controls else None:
            case QAbstractButton() if menu := getattr(control, "menu", lambda: None)():
                menu.aboutToShow.emit()
                if items := [item for item in menu.actions() if item.isEnabled() and item.isVisible()]:
                    self.random.choice(items).trigger()
            case QAbstractButton():
                control.click()
            case QAbstractSlider():
                control.setValue(self.random.randint(control.minimum(), control.maximum()))
            case QComboBox():
                QTest.keyClick(control, self.random.choice([Key.Key_Up, Key.Key_Down]))
            case QAbstractSpinBox():
                control.stepBy(self.random.choice([-1, 1]))
            case QTabBar():
                control.setCurrentIndex(
                    self.random.choice([i for i in range(control.count()) if control.isTabVisible(i)])
                )
