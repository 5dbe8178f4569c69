"""Captions of the hypotheses that these panels put on the canvas."""

from msgspec.structs import replace

from pacgui.sample import Sample
from pacgui.ui.canvas.layers import Shape, same_label_remark


def explained(shape: Shape, sample: Sample) -> Shape:
    """Say in the caption if a hypothesis gives all points one label."""
    remark = same_label_remark(shape.region, sample.points)
    return replace(shape, caption=f"{shape.caption} ({remark})") if remark else shape
