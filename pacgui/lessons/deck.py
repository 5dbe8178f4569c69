"""A deck: a lesson that is put together from views of the window, and holds its scenes itself."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec
import tomli_w

from pacgui.files.disk import check_size, naming
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene, read_saved_scene
from pacgui.lessons.prose import escaped, parse_prose
from pacgui.lessons.reading import StepRecords, read_record
from pacgui.lessons.recipes import Recipe
from pacgui.lessons.records import FORMAT, MAX_STEPS, StepRecord

UNTITLED = "My deck"


@dataclass(frozen=True)
class Deck:
    title: str = UNTITLED
    steps: tuple[StepRecord, ...] = ()
    is_homework: bool = False

    def with_steps(self, steps: Sequence[StepRecord]) -> "Deck":
        if len(steps) > MAX_STEPS:
            raise ValueError(f"a lesson has at most {MAX_STEPS} steps")
        return replace(self, steps=tuple(steps))


def _scene_text(saved: SavedScene) -> str:
    """Return a scene file that can stand between ''' marks. Only JSON's strings can hold what is replaced."""
    return encode_scene(saved).decode().replace("'", "\\u0027").replace("\x7f", "\\u007f")


def step_showing(saved: SavedScene, title: str, text: str = "") -> StepRecord:
    """Return a step that shows this scene in this view. A scene that could not be read back raises ValueError."""
    decode_scene((scene := _scene_text(saved)).encode())
    return StepRecord(title, text, scene=Recipe(saved=scene), layout="window")


def text_faults(text: str) -> list[str]:
    faults: list[str] = []
    parse_prose(text, faults.append)
    return faults


def stored_text(text: str) -> str:
    """Text with faulty markup is written as plain text, so that the deck still opens."""
    return escaped(text) if text_faults(text) else text


def encode_deck(deck: Deck) -> bytes:
    """Return the lesson file."""
    token, steps = secrets.token_hex(), []
    for index, step in enumerate(deck.steps):
        fields = msgspec.to_builtins(step, order="deterministic")
        fields["title"] = step.title.strip() or f"Step {index + 1}"
        if step.text:
            fields["text"] = stored_text(step.text)
        if step.scene.saved is not None and "'''" not in step.scene.saved:
            fields["scene"]["saved"] = f"{token}{index}"  # tomli-w would escape each of the scene's quotation marks
        steps.append(fields)
    heading = {"format": FORMAT, "title": deck.title.strip() or UNTITLED} | (
        {"homework": True} if deck.is_homework else {}
    )
    text = tomli_w.dumps({**heading, "step": steps}, multiline_strings=True)
    data = re.sub(rf'"{token}(\d+)"', lambda found: f"'''\n{deck.steps[int(found[1])].scene.saved}'''", text).encode()
    check_size(len(data))
    return data


def read_deck(path: Path) -> Deck:
    """Return any lesson as a deck. Its scene files are taken into it, so that it can be saved anywhere."""
    record, read, steps = read_record(path), cache(read_saved_scene), []
    records = StepRecords(record.format, path.parent, read)
    with naming(path):
        for place, fields in enumerate(record.step, start=1):
            try:
                step, needs_guess = records.read(fields)
            except msgspec.ValidationError as error:
                raise ValueError(f"step {place}: {error}") from None
            recipe, source = step.scene, step.scene.source(path.parent, read)
            if source and recipe.file is not None:
                recipe = msgspec.structs.replace(recipe, file=None, saved=_scene_text(source))
            if needs_guess and not (source and source.scene.guess):
                recipe = msgspec.structs.replace(recipe, guess=True)
            steps.append(msgspec.structs.replace(step, scene=recipe))
    return Deck(record.title, tuple(steps), record.homework)
