"""The `.pacgui` file: one scene and the view of it, as versioned JSON."""

import codecs
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from pacgui.classes import UnknownClass
from pacgui.files import readable_json
from pacgui.files.disk import PathLike, check_size, naming, read_limited, write_atomically
from pacgui.files.format_1 import Format1View
from pacgui.files.scene_record import SceneRecord
from pacgui.learners import UnknownLearner
from pacgui.sample import MAX_POINTS
from pacgui.scene import Scene
from pacgui.view import View
from pacgui.words import LONGEST_CAUSE, shortened

SUFFIX = ".pacgui"
FORMAT = 3
_MOST_COEFFICIENTS = 100  # far more than a member of any class has
_TOO_MANY_COEFFICIENTS = re.compile(rb'"coefficients"\s*:\s*\[(?:[^],]*+,){%d}' % _MOST_COEFFICIENTS)


class Heading(msgspec.Struct, frozen=True):
    """The fields that every format has, whatever else changes."""

    format: int
    title: str = ""
    description: str = ""


class _File(Heading, frozen=True, kw_only=True, forbid_unknown_fields=True):
    view: View | None = None
    unsaved_learner: str | None = None  # the title of a user's own learner, in whose place the scene has ERM
    scene: SceneRecord


class _Format1File(Heading, frozen=True, kw_only=True, forbid_unknown_fields=True):
    view: Format1View | None = None
    scene: SceneRecord


@dataclass(frozen=True)
class SavedScene:
    scene: Scene
    view: View | None = None
    title: str = ""
    description: str = ""
    format: int = field(default=FORMAT, compare=False)  # of the file that it was read from
    unsaved_learner: str | None = field(default=None, compare=False)  # that the file could not hold

    @property
    def notice(self) -> str:
        """What a file lacks of this scene, if anything. The user is told on saving, and again on opening."""
        title = self.unsaved_learner if self.scene.learner.is_built_in else self.scene.learner.title
        if not title:
            return ""
        return f"A scene file holds no code, so this one has ERM in place of the learner {shortened(title, 60)}."


def read_heading(data: bytes) -> Heading:
    return readable_json.decode(data, Heading)


def _migrated(data: bytes) -> _File:
    old = readable_json.decode(data, _Format1File)
    return _File(FORMAT, old.title, old.description, view=old.view.migrated() if old.view else None, scene=old.scene)


def decode_scene(data: bytes) -> SavedScene:
    data = data.removeprefix(codecs.BOM_UTF8)  # as Notepad saves it
    if data.count(b"[") > 5 * MAX_POINTS:  # refuse before building millions of rows
        raise ValueError(f"it has more than the limit of {MAX_POINTS:,} points")
    try:
        version = read_heading(data).format
        if 1 <= version <= FORMAT:
            if _TOO_MANY_COEFFICIENTS.search(data):  # refuse before building millions of fractions
                raise ValueError(f"a polynomial has more than {_MOST_COEFFICIENTS} coefficients")
            file = _migrated(data) if version == 1 else readable_json.decode(data, _File)
            if file.view and not all(0 <= row < len(file.scene.points) for row in file.view.selection):
                raise ValueError("the selection has a row that the sample has not")
            return SavedScene(
                file.scene.scene(), file.view, file.title, file.description, version, file.unsaved_learner
            )
        if version < 1:
            raise ValueError(f"there is no format {version!s:.20}")
    except (msgspec.DecodeError, ValueError, OverflowError, RecursionError) as error:
        if isinstance(error.__cause__, UnknownClass):
            raise ValueError(f"it uses a class that this pacgui does not have: {error.__cause__}") from None
        if isinstance(error.__cause__, UnknownLearner):
            raise ValueError(f"it uses a learner that this pacgui does not have: {error.__cause__}") from None
        raise ValueError(f"it is damaged, or is not a scene file: {shortened(str(error), LONGEST_CAUSE)}") from None
    raise ValueError(
        f"it has format {version!s:.20}, from a newer pacgui, and this one reads up to format {FORMAT}; please update"
    )


def encode_scene(saved: SavedScene) -> bytes:
    record = SceneRecord.of(saved.scene)
    unsaved = None if saved.scene.learner.is_built_in else saved.scene.learner.title
    file = _File(FORMAT, saved.title, saved.description, view=saved.view, unsaved_learner=unsaved, scene=record)
    data = readable_json.encode(file)
    check_size(len(data))
    return data


def read_saved_scene(path: PathLike) -> SavedScene:
    with naming(path):
        return decode_scene(read_limited(Path(path)))


def read_scene(path: PathLike) -> Scene:
    """Return the scene in a `.pacgui` file. A damaged file raises ValueError."""
    saved = read_saved_scene(path)
    _warn_of_notice(saved)
    return saved.scene


def write_scene(
    scene: Scene, path: PathLike, *, view: View | None = None, title: str = "", description: str = ""
) -> None:
    """Save `scene` as a `.pacgui` file. If that fails, a file already at `path` stays whole."""
    saved = SavedScene(scene, view, title, description)
    write_atomically(path, encode_scene(saved))
    _warn_of_notice(saved)


def _warn_of_notice(saved: SavedScene) -> None:
    if saved.notice:
        warnings.warn(saved.notice, stacklevel=3)
