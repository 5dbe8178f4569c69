"""Figures of the canvas and the panels, drawn for their size on the page.

A child process draws them. Qt allows a process one application, one platform and one palette, and those of the caller,
be it a notebook or the window, must stay as they are.
"""

import atexit
import math
import os
import re
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pacgui.children import BROKEN, Child
from pacgui.classes.base import Fit
from pacgui.files.disk import PathLike, write_atomically
from pacgui.files.scene_file import SavedScene, read_saved_scene
from pacgui.scene import Scene
from pacgui.view import OptionValue, View
from pacgui.work import Stop

FORMATS = {".svg": "SVG", ".pdf": "PDF", ".png": "PNG"}
CANVAS, WORLD = "canvas", "world"
FORMS = ("small", "large")
PIXELS_PER_INCH = 96  # as in CSS. The screen's own figure is 72 on a Mac, and would change the size on paper.
_PER_INCH = {"cm": 2.54, "mm": 25.4, "in": 1.0, "pt": 72.0, "px": PIXELS_PER_INCH}
_SHORTEST, _LONGEST = 1 / 2.54, 110 / 2.54
_RESTART_SECONDS = 1.5  # a figure that is no longer wanted gets as long to finish as a new process takes to start


def inches(length: str, name: str = "width") -> float:
    """Read a length such as "8cm", "8,5 cm" or "3.3in"."""
    match = re.fullmatch(r"(\d+[.,]?\d*|\.\d+) *(cm|mm|in|pt|px)(?:(?<=in)ch(?:es)?)?", str(length).strip().lower())
    if match is None:
        raise ValueError(f"the {name} must be a number with cm, mm, in, pt or px, such as 8cm, not {length!r}")
    value = float(match[1].replace(",", ".")) / _PER_INCH[match[2]]
    if not _SHORTEST <= value <= _LONGEST:
        raise ValueError(f"the {name} must be from 1 cm to 110 cm, not {length}")
    return value


def centimeters(length: float) -> str:
    """Write a length that is given in inches, rounded up to a millimeter."""
    return f"{math.ceil(25.4 * length - 1e-6) / 10:g} cm"


@dataclass(frozen=True)
class Request:
    """All that a figure depends on. Lengths are in inches."""

    scene: Scene
    view: View | None = None
    panel: str = CANVAS
    parts: tuple[str, ...] | None = None  # or the name of a form. Without them, those that the view lists
    options: tuple[tuple[str, OptionValue], ...] = ()  # on top of the view's
    width: float | None = None
    height: float | None = None
    dark: bool = False
    caption: bool = False
    is_screen_size: bool = False  # type has the size that it has on screen, however large the figure
    # Work that the window has already done: the scene's fit, and the finished runs of each panel.
    fit: Fit | None = field(default=None, compare=False)
    runs: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, compare=False)


class Drawing(NamedTuple):
    content: bytes
    width: float  # in inches
    height: float
    type_size: float  # of the smallest type, in points
    description: str


class Renderer:
    """A child process that draws figures. It starts when it is first needed, and ends when it has long been idle."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._turn = threading.Lock()

    def draw(self, request: Request, suffix: str, stop: Stop | None = None) -> Drawing:
        from numba import cloudpickle  # which, unlike pickle, can send a class that was defined in a notebook

        message = cloudpickle.dumps(request), suffix
        with self._turn, ThreadPoolExecutor(1) as pool:
            if self._child is None or self._child.process.poll() is not None:
                self.close()
                self._child = Child("pacgui.ui.shell.figure_server")
            child, deadline = self._child, time.monotonic() + _RESTART_SECONDS
            try:
                pending = pool.submit(child.request, message)
                while not wait([pending], 0.05).done:
                    if stop is not None and time.monotonic() > deadline:
                        stop.check()
                answer: Drawing | Exception = pending.result()
            except BaseException as error:  # after Ctrl+C, too, its next answer would be the one to this request
                self.close()
                if isinstance(error, BROKEN):
                    raise OSError("the process that draws figures ended before the figure was done") from None
                raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.close()


@cache
def _renderer(process_id: int) -> Renderer:
    """Return the renderer of this process. One that was forked must not use the pipes of its parent."""
    renderer = Renderer()
    atexit.register(lambda: renderer.close() if os.getpid() == process_id else None)
    return renderer


def shared_renderer() -> Renderer:
    return _renderer(os.getpid())


class Figure:
    """A figure that can be saved, and that shows itself in a notebook."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._png = self._draw(".png")

    @property
    def size(self) -> tuple[float, float]:
        """The width and the height, in inches."""
        return self._png.width, self._png.height

    def save(self, path: PathLike) -> None:
        """Write the figure as SVG, PDF or PNG, by the suffix of `path`."""
        if (suffix := Path(path).suffix.lower()) not in FORMATS:
            raise ValueError(f"the name must end in .svg, .pdf or .png, not {Path(path).name!r}")
        write_atomically(path, (self._png if suffix == ".png" else self._draw(suffix)).content)

    def _draw(self, suffix: str) -> Drawing:
        return shared_renderer().draw(self._request, suffix)

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        width, height = (round(PIXELS_PER_INCH * side) for side in self.size)
        return self._png.content, {"width": width, "height": height, "alt": self._png.description}

    def __repr__(self) -> str:
        return f"<Figure: {self._png.description}, {' by '.join(map(centimeters, self.size))}>"


def figure(
    scene: Scene | PathLike,
    panel: str = CANVAS,
    part: str | Sequence[str] | None = None,
    *,
    width: str | None = None,
    height: str | None = None,
    options: Mapping[str, OptionValue] | None = None,
    dark: bool = False,
    caption: bool = False,
) -> Figure:
    """Draw the canvas or a panel, without controls. It needs no display.

    `scene` may be the path of a scene file, whose saved view is then used. `part` is the name of one of the panel's
    parts, a list of them, "small" or "large". `width` and `height` are lengths such as "8cm" or "3.3in". `options` sets
    the panel's options, and `caption` adds the canvas's caption or the panel's headline.

    A wrong name raises a ValueError that lists the choices, and too small a size one that gives a size that would do.
    """
    if not isinstance(scene, Scene | str | os.PathLike):
        raise ValueError(f"a figure needs a Scene or the path of a scene file, not a {type(scene).__name__}")
    saved = SavedScene(scene) if isinstance(scene, Scene) else read_saved_scene(scene)
    request = Request(
        saved.scene,
        saved.view,
        panel,
        parts=None if part is None else (part,) if isinstance(part, str) else tuple(part),
        options=tuple((options or {}).items()),
        width=None if width is None else inches(width),
        height=None if height is None else inches(height, "height"),
        dark=dark,
        caption=caption,
    )
    return Figure(request)
