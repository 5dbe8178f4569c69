"""Which regions a class reaches: it holds them, or comes as near to them as one likes under any law without atoms."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.centered_circle import CenteredCircles
from pacgui.classes.circle import Circles
from pacgui.classes.convex import ConvexSets
from pacgui.classes.half_plane import HalfPlanes
from pacgui.classes.intervals import IntervalUnions
from pacgui.classes.memorizer import Memorizer
from pacgui.classes.polynomial import Polynomials
from pacgui.classes.polynomial_1d import LinePolynomials
from pacgui.classes.rectangle import Rectangles
from pacgui.classes.stump import Stumps
from pacgui.classes.threshold import Thresholds
from pacgui.classes.triangle import Triangles
from pacgui.geometry.regions import Disk, HalfPlane, Hypothesis, Intervals, Polygon, Polynomial, Rectangle


def reaches(chosen: HypothesisClass, region: Hypothesis) -> bool:
    """Return True only with a proof from the region's shape. Large circles reach a half-plane, for example."""
    match region:
        case Intervals():
            return _reaches_bands(chosen, region)
        case HalfPlane(a=a, b=b, c=c) if not (a and b):
            ray = Intervals((0.0,), a + b < 0, 0 if a else 1) if a or b else Intervals((), c >= 0)
            return _reaches_bands(chosen, ray)
        case HalfPlane():
            return isinstance(chosen, HalfPlanes | Circles | Triangles | ConvexSets | Polynomials)
        case Disk() if isinstance(chosen, CenteredCircles):
            return region.x == region.y == 0
        case Disk() | Polynomial() if isinstance(chosen, Polynomials):
            return all(i + j <= chosen.degree for (i, j), coefficient in region.terms.items() if coefficient)
        case Disk():
            return isinstance(chosen, Circles | ConvexSets)
        case Polynomial():
            return False
        case Rectangle():
            return isinstance(chosen, Rectangles | ConvexSets)
        case Polygon():
            return isinstance(chosen, ConvexSets) or (isinstance(chosen, Triangles) and len(region.corners) <= 3)
    return chosen.size is None  # what is left has no area


def _reaches_bands(chosen: HypothesisClass, bands: Intervals) -> bool:
    changes, count = len(bands.ends), len(bands.pieces)
    if chosen.on_line and bands.axis and changes:
        return False
    match chosen:
        case Polynomials() | LinePolynomials():
            return changes <= chosen.degree
        case IntervalUnions():
            return count <= chosen.k
        case Rectangles() | Triangles() | ConvexSets():
            return count <= 1
        case HalfPlanes() | Circles() | Stumps():
            return changes <= 1
        case Thresholds():
            return changes + bands.starts_inside <= 1
        case CenteredCircles():
            return not changes
        case Memorizer():
            return not count
    return False
