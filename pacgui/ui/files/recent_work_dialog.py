"""File ▸ Recent work: a picture, a name, a summary and a time for each scene that was kept."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QDateTime, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from pacgui.files import recent_work
from pacgui.files.baseline import Baseline
from pacgui.files.scene_file import SavedScene, read_saved_scene
from pacgui.scene import Scene
from pacgui.ui.canvas.camera import frame_for, has_even_ranges
from pacgui.ui.files.autosave import Autosave
from pacgui.ui.kit.drawing import Viewport, paint_marks, paint_outline
from pacgui.ui.kit.theme import theme
from pacgui.ui.kit.widgets import Text
from pacgui.ui.state.jobs import Job
from pacgui.words import counted, number
from pacgui.work import Stop
from pacgui.worlds.presets import PRESETS

_PICTURE = QSize(120, 90)
_MOST_MARKS = 1000
_LIMITS = (
    "Points and worlds that you made and did not save are kept here: "
    f"up to {sum(recent_work.MOST_FILES.values())} scenes and {recent_work.MOST_BYTES // 10**6} MB."
)


def _picture(scene: Scene, density: float) -> QIcon:
    sample = scene.sample.subset(slice(None, None, len(scene.sample) // _MOST_MARKS + 1))
    world = scene.visible_world
    box = world.frame if world and not sample else frame_for(sample.points)
    rect = QRectF(0, 0, _PICTURE.width(), _PICTURE.height()).adjusted(6, 6, -6, -6)
    viewport = Viewport.fitted(box, rect, scene.hypothesis_class.on_line, has_even_ranges(sample.points))
    pixmap = QPixmap(_PICTURE * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(QColor(theme().paper))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if world and world.target:
            paint_outline(painter, viewport, viewport.outline(world.target.hypothesis), theme().truth, width=1)
        paint_marks(
            painter, viewport.marks(sample.points, sample.positive), sample.positive, 4 if len(sample) < 60 else 2
        )
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # not tinted, since color tells the labels apart
    return icon


def _summary(scene: Scene) -> str:
    """Return a line about the points and the class, and one about the world if there is one."""
    H, world = scene.hypothesis_class, scene.visible_world
    points = counted(len(scene.sample), "point") + (
        f" and {counted(len(scene.test), 'test point')}" if scene.test else ""
    )
    first_line = f"{points} · {H.title}{H.written_options}"
    if world is None:
        return first_line + ("\nA hidden world" if scene.hidden else "")
    alike = [each for each in PRESETS.values() if replace(each.world, noise=world.noise) == world]
    titles = [each.title for each in alike if each.world == world] or [each.title for each in alike]
    noise = f"{number(100 * world.noise)}% label noise" if world.noise else "no label noise"
    return f"{first_line}\nWorld: {titles[0] if titles else 'your own'}, {noise}"


class RecentWorkDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        autosave: Autosave,
        open_entry: Callable[[recent_work.Entry], object],
        open_unwritten: Callable[[SavedScene, str, Baseline], object],
    ) -> None:
        super().__init__(parent)
        self.setObjectName("recentWork")
        self.setWindowTitle("Recent work")
        self._autosave, self._open_entry, self._open_unwritten = autosave, open_entry, open_unwritten
        self._openers: list[Callable[[], object]] = []
        self.list = QListWidget()
        self.list.setIconSize(_PICTURE)
        self.list.setAccessibleName("Recent work")
        self.list.itemDoubleClicked.connect(self.accept)
        self._note = Text(_LIMITS, color="muted")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._open_button = buttons.button(QDialogButtonBox.StandardButton.Open)
        self._open_button.setEnabled(False)
        layout = QVBoxLayout(self)
        for widget in (self.list, self._note, buttons):
            layout.addWidget(widget)
        self.resize(660, 520)
        self._reading = Job(self, lambda show: show())
        self.finished.connect(self._finish)
        autosave.update()
        self._reading.submit(self._read)

    def _read(self, stop: Stop) -> Iterator[Callable[[], object]]:
        self._autosave.wait()
        writer = self._autosave.writer
        unwritten, entries = writer.unwritten, recent_work.entries(writer.data_folder)
        if not unwritten and not entries:
            yield partial(self._note.setText, f"Nothing is here yet. {_LIMITS}")
        for work in reversed(unwritten):
            opener = partial(self._open_unwritten, work.saved, work.name, work.baseline)
            yield partial(self._add, work.name, "Not on disk: open it and save it", work.saved.scene, opener)
        for entry in entries:
            scene = None
            with suppress(ValueError, OSError):  # opening it says why
                scene = read_saved_scene(entry.path).scene
            time = QDateTime.fromSecsSinceEpoch(int(entry.time)).toString("MMM d, yyyy, HH:mm:ss")
            if entry.path == writer.autosave_path:
                time += " · On screen now"
            elif entry.is_autosave:
                time += " · From a window that crashed or is still open"
            yield partial(self._add, entry.name, time, scene, partial(self._open_entry, entry))

    def _add(self, name: str, time: str, scene: Scene | None, opener: Callable[[], object]) -> None:
        item = QListWidgetItem()
        if scene is None:
            content = "Cannot be read"
        else:
            content = _summary(scene)
            item.setIcon(_picture(scene, self.devicePixelRatioF()))
        item.setText(f"{name}\n{content}\n{time}")
        item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._openers.append(opener)
        self.list.addItem(item)
        if self.list.count() == 1:
            self.list.setCurrentRow(0)
            self._open_button.setEnabled(True)
            self._open_button.setDefault(True)

    def _finish(self, result: int) -> None:
        self._reading.cancel()
        self.deleteLater()
        if result == QDialog.DialogCode.Accepted and self._openers:
            self._openers[self.list.currentRow()]()
