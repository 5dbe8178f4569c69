"""Statistical learning theory made visible: exact ERM, shattering and PAC bounds."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.1"

if TYPE_CHECKING:
    from pacgui.classes import hypothesis_class as hypothesis_class
    from pacgui.experiments.trials import trials as trials
    from pacgui.figures import figure as figure
    from pacgui.files.examples import example as example
    from pacgui.files.examples import examples as examples
    from pacgui.files.scene_file import read_scene as read_scene
    from pacgui.files.scene_file import write_scene as write_scene
    from pacgui.files.tables import read_sample as read_sample
    from pacgui.learners import learner as learner
    from pacgui.sample import Sample as Sample
    from pacgui.scene import Scene as Scene
    from pacgui.theory.bounds import sample_size as sample_size
    from pacgui.theory.rademacher import rademacher as rademacher
    from pacgui.theory.shattering import shatter as shatter

# Loaded on first use, so that the window and `pacgui --help` do not wait for scipy and numba.
_HOMES = {
    "Sample": "sample",
    "Scene": "scene",
    "example": "files.examples",
    "examples": "files.examples",
    "figure": "figures",
    "hypothesis_class": "classes",
    "learner": "learners",
    "rademacher": "theory.rademacher",
    "read_sample": "files.tables",
    "read_scene": "files.scene_file",
    "sample_size": "theory.bounds",
    "shatter": "theory.shattering",
    "trials": "experiments.trials",
    "write_scene": "files.scene_file",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'pacgui' has no attribute {name!r}")
    return getattr(import_module(f"pacgui.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
