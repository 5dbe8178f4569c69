"""The choices that the view stores for this panel."""

import math
from typing import Annotated, Literal, TypeAlias

import msgspec

from pacgui.theory.shattering import MOST_LISTED
from pacgui.ui.kit.options import OptionRecord

Filter: TypeAlias = Literal["all", "possible", "impossible"]
MOST_WAVE_POINTS = 5


class ShatteringOptions(OptionRecord, frozen=True):
    page: Literal["gallery", "lower-bound", "upper-bound", "growth", "lifting", "wave"] = "gallery"
    filter: Filter | None = None  # None leaves it to the number of points
    # The labeling on the canvas: a sign for each point of the gallery.
    labeling: Annotated[str, msgspec.Meta(pattern=r"^[+-]*\Z", max_length=MOST_LISTED)] = ""
    points: Annotated[int, msgspec.Meta(ge=2, le=MOST_LISTED)] = 5  # in the shattered set, if d = ∞
    on_canvas: bool = True  # the upper bound's impossible labeling
    power_bound: bool = False  # the curve (em/d)^d
    marked: Annotated[int, msgspec.Meta(ge=1, le=1000)] | None = None  # the m whose values are written; None is d + 1
    lift: Annotated[int, msgspec.Meta(ge=0, le=100)] = 100  # percent of the way up to the paraboloid
    azimuth: Annotated[float, msgspec.Meta(ge=0, le=math.tau)] = 0.35  # of the paraboloid, in radians
    elevation: Annotated[float, msgspec.Meta(ge=0, le=math.pi / 2)] = 0.3
    frequency: Annotated[float, msgspec.Meta(ge=0, le=1e6)] = 11.0  # ω of the wave
    wave_points: Annotated[int, msgspec.Meta(ge=2, le=MOST_WAVE_POINTS)] = 4
