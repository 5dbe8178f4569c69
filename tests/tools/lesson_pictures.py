"""Take a lesson in a window with no screen: python -m tests.tools.lesson_pictures LESSON FOLDER [STEP…] [--projector]

It prints each step's flaws, and writes one picture of each step: as it begins, above how it looks after "Show me".
"""

import argparse
import os
import tempfile
from pathlib import Path

from pacgui.classes.solvers.kernels.cache import FOLDER_VARIABLE, cache_root


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("steps", type=int, nargs="*")
    parser.add_argument("--projector", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ[FOLDER_VARIABLE] = str(cache_root())
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        take(arguments.lesson.resolve(), arguments.folder, arguments.steps, arguments.projector)


def take(path, folder, places, is_projected):
    from PySide6.QtGui import QPainter, QPixmap
    from PySide6.QtWidgets import QApplication

    from pacgui.lessons.faults import Faults
    from pacgui.lessons.reading import read_draft
    from pacgui.lessons.rehearsal import rehearse
    from pacgui.ui import MainWindow
    from pacgui.ui.lessons.checks import without_unknown_names
    from tests.ui.lessons.helpers import begin, flaws, show_me

    application = QApplication([])
    window = MainWindow()
    window.show()
    if is_projected:
        window.presentation.start()
        window.resize(1280, 720)
    lesson = read_draft(path, faults := Faults())
    rehearse(lesson, faults)
    without_unknown_names(window, lesson, faults)
    print(*faults.lines, sep="\n")
    folder.mkdir(parents=True, exist_ok=True)
    if begin(window, path, 0) and window.lessons.lesson:
        for step in (step for step in lesson.steps if step.place in places or not places):
            window.lessons.guide.jump_to(step.place - 1)
            window.settle()
            found, pictures = flaws(window), [window.grab()]
            if step.task:
                show_me(window)
                found += [f"after Show me, {each}" for each in flaws(window)]
                pictures.append(window.grab())
            sheet = QPixmap(window.width(), len(pictures) * window.height())
            with QPainter(sheet) as painter:
                for row, picture in enumerate(pictures):
                    painter.drawPixmap(0, row * window.height(), picture)
            sheet.save(str(file := folder / f"{path.stem}-{step.place}.png"))
            print(file, "; ".join(found))
    window.hide()
    window.stop_work()
    application.quit()


if __name__ == "__main__":
    main()
