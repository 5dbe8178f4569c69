"""Whether a region, such as one read from a file, is a member of a hypothesis class."""

from pacgui.classes.base import HypothesisClass
from pacgui.classes.centered_circle import CenteredCircles
from pacgui.classes.grid_rectangle import GridRectangles
from pacgui.classes.grid_threshold import GridThresholds
from pacgui.classes.intervals import IntervalUnions
from pacgui.classes.polynomial import Polynomials
from pacgui.classes.polynomial_1d import LinePolynomials
from pacgui.classes.stump import Stumps
from pacgui.classes.threshold import Thresholds
from pacgui.classes.triangle import Triangles
from pacgui.geometry.regions import Disk, Empty, HalfPlane, Hypothesis, Intervals, Polygon, Polynomial, Rectangle


def is_member(hypothesis: Hypothesis, family: HypothesisClass) -> bool:
    """A member has the shape of the class's icon, within the class's limits. The empty region always counts."""
    match family, hypothesis:
        case _, Empty():
            return True
        case CenteredCircles(), Disk(x=x, y=y):
            return x == y == 0
        case Triangles(), Polygon(corners=corners):
            return len(corners) <= 3
        case Polynomials(), Polynomial(degree=degree):
            return degree <= family.degree
        case Polynomials(), HalfPlane():
            return True
        case GridRectangles(), Rectangle():
            return all(side in family.grid for side in hypothesis.box)
        case Stumps(), Intervals(ends=ends):
            return len(ends) <= 1
        case _, Intervals(axis=1):
            return False
        case Thresholds(), Intervals():
            return len(hypothesis.ends) + hypothesis.starts_inside <= 1
        case GridThresholds(), Intervals(ends=ends):
            return len(ends) == 1 and ends[0] in family.grid and not hypothesis.starts_inside
        case IntervalUnions(), Intervals():
            return len(hypothesis.pieces) <= family.k
        case LinePolynomials(), Intervals(ends=ends):
            return len(ends) <= family.degree
    return type(hypothesis) is type(family.icon)
