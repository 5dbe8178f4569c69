"""Half-planes, circles and polynomials. One more point than coefficients has a linear dependence, whose signs fail."""

from fractions import Fraction
from itertools import combinations

import numpy as np

from pacgui.classes.proofs.base import FiniteProof, Illustration, Reason
from pacgui.classes.proofs.figures import dependence, enclosed, in_line
from pacgui.geometry.convex import turn
from pacgui.geometry.exact import exact_points
from pacgui.geometry.monomials import up_to_degree
from pacgui.geometry.points import Mask, Points
from pacgui.geometry.regions import Disk, Polygon


def _weights(points: Points, degree: int) -> list[Fraction]:
    weights = dependence(points, up_to_degree(degree))
    assert weights is not None, "more vectors than dimensions are dependent"
    return weights


def _hulls(points: Points, positive: Mask) -> tuple[Illustration, Illustration]:
    return Illustration(Polygon.hull(points[positive])), Illustration(Polygon.hull(points[~positive]), "negative")


def _collinear(points: Points) -> Reason:
    return Reason(f"These {len(points)} points lie on one line.", (Illustration(Polygon.hull(points), "ink"),))


def _circumcircle(points: Points) -> Disk:
    a, b, c = corners = exact_points(points)
    squares, area = [x * x + y * y for x, y in corners], turn(a, b, c)
    x = turn(*((square, y) for square, (_, y) in zip(squares, corners, strict=True))) / (2 * area)
    y = turn(*((x, square) for square, (x, _) in zip(squares, corners, strict=True))) / (2 * area)
    return Disk(x, y, (a[0] - x) ** 2 + (a[1] - y) ** 2)


def _lift(points: Points, weights: list[Fraction]) -> Fraction:
    """Return Σ λ_i |point_i|², which for an affine dependence λ does not depend on the origin."""
    return sum((w * (x * x + y * y) for w, (x, y) in zip(weights, exact_points(points), strict=True)), Fraction(0))


class PolynomialProof(FiniteProof):
    def __init__(self, degree: int) -> None:
        self.degree, self.dimension = degree, len(up_to_degree(degree))
        self.picture = "lifting" if degree > 1 else None
        self.why_shattered = (
            f"A polynomial of degree {degree} has {self.dimension} coefficients, and on this triangular array they can "
            f"be chosen to give any {self.dimension} values: +1 at each + and −1 at each −."
        )
        self.why_no_more = (
            f"With only {self.dimension} coefficients, the values at {self.dimension + 1} points obey a relation "
            "Σ λᵢ p(xᵢ) = 0. Label + where λᵢ > 0: a polynomial with those signs would make the sum positive."
        )

    def layout(self, size: int) -> Points:
        steps = np.array([(i + j / 2, j) for i, j in up_to_degree(self.degree)])
        points: Points = ((0.14, 0.2) + steps * (0.72, 0.6) / self.degree).round(2)
        return points

    def refute(self, points: Points) -> Mask:
        return np.array([weight > 0 for weight in _weights(points, self.degree)])

    def explain(self, points: Points, positive: Mask) -> Reason:
        """A minimal obstruction is a minimal dependent set, labeled by the signs of its weights (Farkas)."""
        if in_line(points):
            return Reason(
                f"Along one line the label changes {len(points) - 1} times, more than a polynomial of degree "
                f"{self.degree} can change sign on a line.",
                _collinear(points).figures,
            )
        return Reason(
            f"For every polynomial of degree {self.degree}, a fixed weighted average of its values at these + equals "
            "one at these −. So it cannot be ≥ 0 at the + and < 0 at the −."
        )

    def degeneracy(self, points: Points) -> Reason | None:
        if len(points) > self.dimension or not all(dependence(points, up_to_degree(self.degree)) or [0]):
            return None
        if in_line(points):
            return _collinear(points)
        if len(points) == self.dimension:
            return Reason(f"These {len(points)} points lie on one curve of degree at most {self.degree}.")
        return Reason(f"A polynomial's values at any {len(points) - 1} of these {len(points)} points fix the last.")


class HalfPlaneProof(PolynomialProof):
    def __init__(self) -> None:
        super().__init__(degree=1)
        self.why_shattered = "A line can cut off any one corner of a triangle, or none, and either side can be the +."
        self.why_no_more = (
            "Of any 4 points, either one lies in the triangle of the others, or two pairs join up into segments that "
            "meet. Label one group + and the other −. No line can part them."
        )

    def explain(self, points: Points, positive: Mask) -> Reason:
        if positive.sum() == 1:
            return enclosed(points, ~positive, False, "side of a line")
        if (~positive).sum() == 1:
            return enclosed(points, positive, True, "half-plane")
        return Reason(
            "Join the two + and join the two −. One segment crosses the other, so no line can separate them.",
            _hulls(points, positive),
        )


class CircleProof(FiniteProof):
    """For a circle f = r² − |x − c|² and an affine dependence λ, Σ λ_i f(x_i) = −Σ λ_i |x_i|², whatever c and r."""

    picture = "lifting"
    why_shattered = "A circle can hold none, any one, any two or all three of a triangle's corners."
    why_no_more = (
        "If one of 4 points lies in the hull of the others, label it − and those around it +. If not, they form a "
        "quadrilateral: label − two opposite corners whose angles add up to 180° or more, and + the other two."
    )

    def layout(self, size: int) -> Points:
        return HalfPlaneProof().layout(size)

    def refute(self, points: Points) -> Mask:
        weights = _weights(points, 1)
        sign = 1 if _lift(points, weights) >= 0 else -1
        return np.array([sign * weight > 0 for weight in weights])

    def explain(self, points: Points, positive: Mask) -> Reason:
        """The dependences with given signs form a polytope, and Σ λ_i |x_i|² peaks at a vertex: 4 points suffice."""
        if (~positive).sum() == 1:
            return enclosed(points, positive, True, "circle")
        through = _circumcircle(np.concatenate([points[positive], points[~positive][:1]]))
        return Reason(
            "The two segments cross, and the quadrilateral's angles at the − add up to 180° or more. "
            "So any circle that holds both + holds a −, as the dashed one does.",
            (Illustration(through, "ink"), *_hulls(points, positive)),
        )

    def degeneracy(self, points: Points) -> Reason | None:
        if len(points) == 3 and in_line(points):
            return _collinear(points)
        if len(points) != 4 or any(in_line(points[list(three)]) for three in combinations(range(4), 3)):
            return None
        if _lift(points, _weights(points, 1)):
            return None
        return Reason("These 4 points lie on one circle.", (Illustration(_circumcircle(points[:3]), "ink"),))
