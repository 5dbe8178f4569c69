"""After any actions and a kill, every sample and world that the user made, and then replaced, can be got back.

The oracle knows nothing of the product's rule. It sees which action brought each point, and reads the files.
"""

from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import pacgui
from pacgui.ui.files import autosave
from pacgui.ui.files.dialogs import data_folder
from pacgui.ui.state.fitting import Fitting
from pacgui.ui.state.jobs import Job
from pacgui.worlds.presets import PRESETS
from tests.e2e.monkey import Monkey
from tests.e2e.test_stress import SEED, STEPS
from tests.ui.driver import CTRL, SHIFT, action, press


def rows(scene):
    samples = [scene.sample, scene.test or pacgui.Sample()]
    return Counter(row for each in samples for row in zip(*each.points.T.tolist(), each.labels.tolist(), strict=True))


class Author(Monkey):
    """Makes work and replaces it, one undo step at a time."""

    def __init__(self, window, seed, folder):
        super().__init__(window, seed, folder, uses_panel_controls=False)
        self.by_hand = {self.click: 16, self.drag: 6, self.paste: 3, self.type_world: 3}
        others = {self.choose_tool: 3, self.undo_or_redo: 6, self.use_command: 12, self.change_world: 2}
        self.weights = self.by_hand | others | {self.open_file: 2, self.use_lesson: 4, self.save: 1}

    def choose_tool(self):
        press(self.window, self.random.choice([Qt.Key.Key_A] * 3 + [Qt.Key.Key_B, Qt.Key.Key_E, Qt.Key.Key_S]))

    def paste(self):
        lines = [f"{self.random.random()},{self.random.random()},{row % 2}" for row in range(8)]
        QGuiApplication.clipboard().setText("\n".join(lines))
        action(self.window, self.random.choice(["Paste as the sample", "Paste and add to the sample"])).trigger()

    def type_world(self):
        world = msgspec.structs.replace(
            self.random.choice(list(PRESETS.values())).world, noise=self.random.random() / 2
        )
        self.document.edit("Edit world", self.document.scene.with_world(world).drawn(20))

    def undo_or_redo(self):
        press(self.window, Qt.Key.Key_Z, self.random.choice([CTRL, CTRL, CTRL | SHIFT]))

    def use_command(self):
        names = ["Draw sample", "Draw a fresh sample", "Clear points", "New", "No world", "Split off a test set"]
        name = self.random.choice([*names, "Delete points", "Flip labels"])
        if name not in names:
            action(self.window, "Select all").trigger()
        action(self.window, name).trigger()

    def save(self):
        self.window.files.save_to(self.document.file.path or self.folder / f"{self.random.random()}.pacgui")

    def act(self):
        """Do one thing to its end, and return it."""
        [act] = self.random.choices(list(self.weights), list(self.weights.values()))
        act()
        owners = (self.window.files.reader, self.window.files.write_queue, self.window.lessons.opener)
        while any(job.is_busy for owner in owners for job in owner.findChildren(Job)):
            QTest.qWait(1)
        self.answer_dialogs()
        return act


@pytest.mark.parametrize("seed", [SEED, SEED + 1])
def test_whatever_was_made_and_replaced_is_in_a_file(window, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(autosave, "WAIT_SECONDS", 60)  # however busy the machine is
    monkeypatch.setattr(Fitting, "follow", lambda self, scene: None)
    window.workspaces.hide()
    author, contents = Author(window, seed, tmp_path), {}
    made_rows, made_worlds, replaced_samples, replaced_worlds = set(), [], [], []

    def after_a_kill():
        files = []
        for path in (*data_folder().rglob("*.pacgui"), *tmp_path.glob("*.pacgui")):
            with suppress(FileNotFoundError):
                if (key := (path, path.stat().st_mtime_ns)) not in contents:
                    contents[key] = rows(scene := pacgui.read_scene(path)), scene.world
                files.append(contents[key])
        return [file[0] for file in files], [file[1] for file in files]

    for _ in range(STEPS):
        before = window.document.scene
        act, after = author.act(), window.document.scene
        if act == author.type_world:
            made_worlds.append(after.world)
        elif act in author.by_hand:
            made_rows |= set(rows(after) - rows(before))
        if len(made_rows & set(rows(before) - rows(after))) > 1:
            replaced_samples.append(rows(before))
        if before.world in made_worlds and after.world != before.world and act not in (author.drag, author.click):
            replaced_worlds.append(before.world)
        samples, worlds = after_a_kill()
        assert all(sample in samples for sample in replaced_samples[-20:]), act  # older ones may be pruned
        assert all(world in worlds for world in replaced_worlds[-20:]), act
    assert len(replaced_samples) > STEPS // 40
    assert replaced_worlds
