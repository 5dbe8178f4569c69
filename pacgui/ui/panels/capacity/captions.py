"""Captions of the hypotheses that these panels put on the canvas."""

from typing import cast

from msgspec.structs import replace

from pacgui.geometry.regions import Hypothesis
from pacgui.sample import Sample
from pacgui.ui.canvas.layers import Shape


def explained(shape: Shape, sample: Sample) -> Shape:
    """Say in the caption if a hypothesis gives all points one label, since its boundary may then be out of sight."""
    inside = cast(Hypothesis, shape.region).contains(sample.points)
    remark = " (all points +)" if inside.all() else "" if inside.any() else " (all points −)"
    return replace(shape, caption=shape.caption + remark)
