"""Where the scene on screen came from, and whether closing it would lose anything."""

from dataclasses import dataclass
from pathlib import Path

from pacgui.scene import Scene


@dataclass
class Home:
    name: str  # in the title bar, and offered when saving
    kept: Scene | None  # what can be had again: a saved scene, an example or a table
    path: Path | None = None  # the scene file that Save writes; never a table or an example
    title: str = ""
    description: str = ""
    covers_work: bool = False  # a table was opened over unsaved work, which only Undo still reaches

    def lacks(self, scene: Scene) -> bool:
        """Whether `scene` holds work that is kept nowhere.

        A scene file has to match in full. Otherwise, trying classes, sliders and fresh draws is play, not work.
        """
        kept = self.kept
        if self.covers_work:
            return True
        if kept is None or self.path is not None:
            return scene != kept
        if scene.world is not None and scene.world != kept.world:
            return True
        if scene.origin == "drawn" or not scene.sample:
            return False
        return scene.sample != kept.sample and not (scene.test_is_split and scene.origin == "imported")
