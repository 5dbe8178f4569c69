"""Remake the manual's pictures from the real window."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from pacgui.files.examples import example_path
from pacgui.files.opening import read_file
from pacgui.ui import MainWindow

DOCS = Path(__file__).parents[2] / "docs"
# The file, the built-in example, and the panel to enlarge. Without a panel, the picture shows the opening screen.
PICTURES = [
    ("explore.png", "which-shape", None),
    ("hypothesis-space.png", "version-space", "hypothesis-space"),
    ("shattering.png", "xor", "shattering"),
    ("trials.png", "rectangle-game", "trials"),
    ("srm.png", "three-intervals", "srm"),
]


def take(file, example, panel):
    window = MainWindow()
    window.files.start(replace(read_file(example_path(example)), description=""), example)  # no banner over the canvas
    window.resize(1366, 768)
    window.show()
    if panel is not None:
        window.workspaces.reveal(panel, enlarged=True)
    window.settle()
    if not window.grab().save(str(DOCS / file), quality=0):  # for a PNG, the strongest lossless compression
        raise OSError(f"could not write {file}")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # default settings, whatever this user has chosen
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        application = QApplication([])
        for picture in PICTURES:
            take(*picture)
