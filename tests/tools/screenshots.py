"""Remake the picture in the README from the real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from pacgui.ui import MainWindow

DOCS = Path(__file__).parents[2] / "docs"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # default settings, whatever this user has chosen
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        application = QApplication([])
        window = MainWindow()
        window.show()
        window.settle()
        window.grab().save(str(DOCS / "explore.png"))
        window.close()
