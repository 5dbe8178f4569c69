"""Opening a file that may be a scene or a table."""

import re
from dataclasses import replace
from pathlib import Path

from pacgui.classes import hypothesis_class
from pacgui.classes.base import HypothesisClass
from pacgui.files.disk import naming, read_limited
from pacgui.files.scene_file import SUFFIX, SavedScene, decode_scene
from pacgui.files.tables import parse_table
from pacgui.files.tables.reading import Choices, Reading
from pacgui.scene import Scene
from pacgui.table_source import SourceColumn, TableSource

_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')  # mail and browsers rename files


def read_file(path: Path, choices: Choices | None = None) -> SavedScene | Reading:
    with naming(path):
        data = read_limited(path)
        if path.suffix.lower() == ".toml":
            raise ValueError("it is a lesson, not a table or a scene; run pacgui with its name alone to open it")
        is_scene = path.suffix.lower() == SUFFIX or _JSON_OBJECT.match(data)
        return decode_scene(data) if is_scene else parse_table(data, choices)


def with_table(scene: Scene, reading: Reading, plane_class: HypothesisClass | None = None) -> Scene:
    """Return the scene with a table's points. Its class changes only between the line and the plane."""
    scene = scene.with_import(reading.sample, reading.axis_names, reading.source)
    if reading.on_line and not scene.hypothesis_class.on_line:
        return scene.with_class(scene.learner.suited_class(hypothesis_class("threshold")))
    if scene.hypothesis_class.on_line and scene.sample.points[:, 1].any():
        return scene.with_class(scene.learner.suited_class(plane_class or hypothesis_class("circle")))
    return scene


def source_of(scene: Scene) -> TableSource | None:
    """Return what is known of how the sample was read, for reading a test set or more points the same way."""
    if not scene.sample:
        return None
    is_named = scene.axis_names != ("x", "y")
    x, y = (SourceColumn(name if is_named else "") for name in scene.axis_names)
    in_plane = bool(scene.sample.points[:, 1].any())
    if scene.source is None:
        is_imported = is_named or scene.origin == "imported"
        return TableSource(x=x, y=y if in_plane else None, labels_forgotten=is_imported)
    if scene.source.y is None and in_plane:  # points were moved off the line
        return replace(scene.source, y=y)
    return scene.source
