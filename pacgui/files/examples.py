"""The scenes that ship with pacgui."""

from pathlib import Path

from pacgui.files.scene_file import SUFFIX, read_heading, read_scene
from pacgui.files.shipped import RESOURCES
from pacgui.scene import Scene

FOLDER = RESOURCES / "examples"


def examples() -> list[str]:
    """Return the names that `example` takes."""
    return sorted(path.stem for path in FOLDER.glob(f"*{SUFFIX}"))


def example_path(name: str) -> Path:
    if name not in examples():
        raise ValueError(f"there is no example {name!r}; choose from {', '.join(examples())}")
    return FOLDER / f"{name}{SUFFIX}"


def example(name: str) -> Scene:
    """Return a built-in scene, such as `example("rectangle-game")`."""
    return read_scene(example_path(name))


def example_heading(name: str) -> tuple[str, str]:
    """Return an example's title and description, without building its scene."""
    heading = read_heading(example_path(name).read_bytes())
    return heading.title or name, heading.description
