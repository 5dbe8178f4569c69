"""ziamath, set up for Qt and for deeply nested formulas. Importing it is slow, so do that off the GUI thread."""

from typing import Any
from xml.etree.ElementTree import Element, tostring

import ziamath
from ziamath.nodes.mrow import Mrow

from pacgui.work import check_stop_of_thread

ziamath.config.svg2 = False  # Qt garbles SVG 2's symbols without a word
_heights: dict[object, tuple[float, float]] = {}  # of the rows of the formula in hand


class _Row(Mrow, tag="mrow"):  # type: ignore[call-arg]
    """ziamath sets each row twice, first to measure it, which doubles the time at every level of nesting.

    This row, which the tag puts in place of ziamath's own, remembers what has been measured.
    """

    def _get_height_nostretch(self, line: list[Element], **settings: Any) -> tuple[float, float]:
        check_stop_of_thread()  # which also lets the window go first
        heeded = {name: value for name, value in settings.items() if name not in ("rowymin", "rowymax", "nostretch")}
        key = tuple(map(tostring, line)), repr(self.style), repr(heeded)
        if key not in _heights:
            _heights[key] = super()._get_height_nostretch(line, **settings)
        return _heights[key]


def svg(latex: str, color: str, pixels: float, inline: bool) -> bytes:
    _heights.clear()
    return str(ziamath.Latex(latex, size=pixels, color=color, inline=inline).svg()).encode()
