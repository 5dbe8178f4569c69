"""The hypothesis classes, one file each."""

from collections.abc import Mapping

from pacgui.classes.base import HypothesisClass
from pacgui.classes.centered_circle import CenteredCircles
from pacgui.classes.circle import Circles
from pacgui.classes.convex import ConvexSets
from pacgui.classes.dudley import DudleyClass
from pacgui.classes.grid_rectangle import GridRectangles
from pacgui.classes.grid_threshold import GridThresholds
from pacgui.classes.half_plane import HalfPlanes
from pacgui.classes.intervals import IntervalUnions
from pacgui.classes.memorizer import Memorizer
from pacgui.classes.polynomial import Polynomials
from pacgui.classes.polynomial_1d import LinePolynomials
from pacgui.classes.rectangle import Rectangles
from pacgui.classes.ring import Rings
from pacgui.classes.sine import Sines
from pacgui.classes.stump import Stumps
from pacgui.classes.threshold import Thresholds
from pacgui.classes.triangle import Triangles
from pacgui.classes.two_sided_threshold import TwoSidedThresholds

CLASSES: dict[str, type[HypothesisClass]] = {
    class_type.name: class_type
    for class_type in (
        Circles,
        Rectangles,
        HalfPlanes,
        Triangles,
        ConvexSets,
        Stumps,
        CenteredCircles,
        Rings,
        Polynomials,
        DudleyClass,
        Memorizer,
        Thresholds,
        TwoSidedThresholds,
        IntervalUnions,
        LinePolynomials,
        Sines,
        GridThresholds,
        GridRectangles,
    )
}


class UnknownClass(ValueError):
    """No built-in class has the name."""


def hypothesis_class(name: str, **options: object) -> HypothesisClass:
    """Return the class called `name`, such as `hypothesis_class("intervals", k=3)`."""
    return class_with_options(name, options)


def class_with_options(name: str, options: Mapping[str, object]) -> HypothesisClass:
    """Like `hypothesis_class`, for options from a file, where one of them may be called "name"."""
    if name not in CLASSES:
        raise UnknownClass(f"there is no hypothesis class {name!r:.60}; choose from {', '.join(CLASSES)}")
    return CLASSES[name](**options)
