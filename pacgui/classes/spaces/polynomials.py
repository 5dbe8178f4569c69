"""The spaces of polynomials in x and y, with all the monomials up to a degree or with chosen ones."""

from itertools import accumulate, product
from operator import mul

import numpy as np

from pacgui.classes.spaces.base import Axis, Consensus, Spans, where_nonnegative
from pacgui.classes.spaces.cones import cone_consensus
from pacgui.classes.spaces.plane import LocalSpace
from pacgui.geometry.exact import exact, exact_point, local_coefficients
from pacgui.geometry.monomials import CONSTANT, Power, Powers, can_shift, degree_of, shown_name, up_to_degree
from pacgui.geometry.points import Box, Floats, Points
from pacgui.geometry.regions import Algebraic, Hypothesis, Polynomial
from pacgui.sample import Sample
from pacgui.work import Stop

_SINGULAR_CUTOFF = 1e-6  # keeps the least-squares step of a polynomial's handle well posed


class PolynomialSpace(LocalSpace):
    """The parameters are the coefficients in (u, v), scaled so that the largest is ±1."""

    noun = "polynomial"
    remark = "Here x and y are rescaled to the view."
    slice_axes = (1, 2)

    def __init__(self, frame: Box, powers: Powers) -> None:
        super().__init__(frame)
        self.degree, self.powers = degree_of(powers), powers
        self.axes = tuple(Axis(_coefficient_name(power), -1.2, 1.2) for power in self.powers)

    def _features(self, points: Points) -> Floats:
        u, v = ([np.ones(len(each)), *accumulate([each] * self.degree, mul)] for each in self.local(points).T)
        return np.array([u[i] * v[j] for i, j in self.powers])

    def start(self) -> Hypothesis:
        ellipse = {(0, 0): 0.15, (2, 0): -0.6, (0, 2): -1.0} if self.degree > 1 else {(1, 0): 0.5, (0, 1): 1.0}
        return self.member(np.array([ellipse.get(power, 0.0) for power in self.powers]))

    def grips(self, hypothesis: Hypothesis) -> Points:
        """Spread handles along the curve, fewer than would fix it."""
        corners = np.concatenate([np.zeros((0, 2)), *hypothesis.outline(self.frame.grown(-0.1))])
        values = np.asarray(self.parameters(hypothesis)) @ self._features(corners)
        corners = corners[np.abs(values) < 1e-4]  # an outline also runs along the edge of its view
        if not len(corners):
            return np.array([self.frame.center])
        local = self.local(corners)
        picked = [int(local[:, 0].argmax())]
        while len(picked) < min(len(self.powers) - 1, 2 * self.degree, len(corners)):
            picked.append(int(((local[:, None] - local[picked]) ** 2).sum(axis=2).min(axis=1).argmax()))
        return np.asarray(corners[picked])

    def pulled(self, hypothesis: Hypothesis, handle: int, position: Points) -> Hypothesis:
        """Change the coefficients least, so that the curve passes through the moved handle and the others."""
        coefficients, grips = self.parameters(hypothesis), self.grips(hypothesis)
        assert coefficients is not None
        grips[handle] = position
        moved = self._through(coefficients, grips).round(9)
        return self.member(moved) if moved.any() else hypothesis

    def _through(self, coefficients: Floats, points: Points) -> Floats:
        features = self._features(points).T
        return coefficients - np.linalg.lstsq(features, features @ coefficients, rcond=_SINGULAR_CUTOFF)[0]

    def parameters(self, hypothesis: Hypothesis) -> Floats | None:
        terms = hypothesis.terms if isinstance(hypothesis, Algebraic) else {}
        local = local_coefficients(terms, exact_point(self.center), exact_point(self.unit))
        return np.array([local.get(power, 0.0) for power in self.powers]) if local else None

    def member(self, parameters: Floats) -> Hypothesis:
        terms = dict(zip(self.powers, map(exact, parameters), strict=True))
        return Polynomial.from_terms(self.degree, self.global_terms(terms))

    def spans(self, parameters: Floats, axis: int, points: Points) -> Spans:
        features = self._features(points)
        others = np.einsum("rk,kp->rp", np.delete(parameters, axis, axis=1), np.delete(features, axis, axis=0))
        return where_nonnegative(features[axis], others)

    def consensus(self, sample: Sample, stop: Stop) -> Consensus | None:
        return cone_consensus(sample, stop, is_round=False) if self.powers == up_to_degree(1) else None


def _coefficient_name(power: Power) -> str:
    return "constant term" if power == CONSTANT else f"coefficient of {shown_name(power)}"


class DudleySpace(PolynomialSpace):
    """Along an axis where a shift would bring in other monomials, (u, v) counts from the origin."""

    noun = "hypothesis"

    def __init__(self, frame: Box, powers: Powers) -> None:
        super().__init__(frame, powers)
        shifts = np.array([can_shift(powers, axis) for axis in range(2)])
        self.unit = np.where(shifts, self.unit, np.abs(frame.corners).max(axis=0))
        self.center = np.where(shifts, self.center, 0.0)
        self.slice_axes = (1, 2) if len(powers) > 2 else (0, 1)

    def start(self) -> Hypothesis:
        """Fit the terms to a dome over the frame, and bend the result through one point of the frame."""
        places = np.array([self.at(*place) for place in product(np.linspace(0.1, 0.9, 5), repeat=2)])
        dome = 0.1 - (((places - self.at(0.4, 0.45)) / (self.frame.width, self.frame.height)) ** 2).sum(axis=1)
        fitted = np.linalg.lstsq(self._features(places).T, dome, rcond=_SINGULAR_CUTOFF)[0]
        bent = self._through(fitted, self.at(0.7, 0.55)[None])
        is_lost = np.abs(bent).max() <= _SINGULAR_CUTOFF * np.abs(fitted).max()  # as a single term is
        return self.member(np.eye(len(bent))[-1] if is_lost else (bent / np.abs(bent).max()).round(3))
