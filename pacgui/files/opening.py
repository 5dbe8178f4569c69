"""Opening a file that may be a scene or a table."""

import re
from pathlib import Path

from pacgui.classes import hypothesis_class
from pacgui.files.disk import naming, read_limited
from pacgui.files.scene_file import SUFFIX, SavedScene, decode_scene
from pacgui.files.tables import parse_table
from pacgui.files.tables.reading import Choices, Reading
from pacgui.scene import Scene

_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')  # mail and browsers rename files


def read_file(path: Path, choices: Choices | None = None) -> SavedScene | Reading:
    with naming(path):
        data = read_limited(path)
        is_scene = path.suffix.lower() == SUFFIX or _JSON_OBJECT.match(data)
        return decode_scene(data) if is_scene else parse_table(data, choices)


def with_table(scene: Scene, reading: Reading) -> Scene:
    """Return the scene with a table's points. It keeps its class, unless the points need one on the line."""
    scene = scene.with_import(reading.sample, reading.axis_names)
    if reading.on_line and not scene.hypothesis_class.on_line:
        return scene.with_class(hypothesis_class("threshold"))
    return scene
