"""The mass that a uniform box or one Gaussian gives to a piece of the plane."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pacgui.geometry.exact import exact, local_coefficients
from pacgui.geometry.points import Floats
from pacgui.geometry.regions import Algebraic, Disk
from pacgui.worlds.distributions import Mixture, UniformBox, UniformInterval
from pacgui.worlds.pieces import Piece, Side
from pacgui.worlds.slices import sliced_mass

Ring: TypeAlias = list[tuple[float, float]]  # convex and counterclockwise
GAUSSIAN_CUTOFF = 8.5  # standard deviations; less than 10⁻¹⁶ lies beyond
_LARGEST_DISK = 300  # in units of the component; the closed forms lose radius² × 10⁻¹⁶


class Component(NamedTuple):
    """One term of a mixture. In coordinates (p − origin)/unit it is uniform on the unit square, or standard normal."""

    x: float
    y: float
    unit_x: float
    unit_y: float
    gaussian: bool = False
    correlation: float = 0.0
    weight: float = 1.0
    label: int = 1

    def cdf(self, values: ArrayLike, axis: int = 0) -> Floats:
        """Return the distribution function of one coordinate."""
        origin, unit = (self.y, self.unit_y) if axis else (self.x, self.unit_x)
        offsets = np.clip(np.asarray(values, dtype=np.float64) - origin, -40 * unit, 40 * unit)
        if self.gaussian:
            return _normal_cdf(offsets / unit)
        digits = 14 - math.floor(math.log10(abs(origin) + unit))  # restores the decimal that the subtraction blurred
        masses: Floats = np.clip(offsets.round(digits) / round(unit, digits), 0.0, 1.0)
        return masses

    def mass(self, piece: Piece) -> tuple[float, float]:
        """Return the piece's mass, and its error, which is 0 for a closed form."""
        sides = [(a * self.unit_x, b * self.unit_y, a * self.x + b * self.y + c) for a, b, c in piece.sides]
        if self.gaussian and len(sides) == 1 and not piece.curves:
            a, b, c = sides[0]
            spread = math.sqrt(2 * (a * a + 2 * self.correlation * a * b + b * b))
            return (math.erfc(-c / spread) / 2 if spread else float(c >= 0)), 0.0
        low, high = (-GAUSSIAN_CUTOFF, GAUSSIAN_CUTOFF) if self.gaussian else (0.0, 1.0)
        ring = [(low, low), (high, low), (high, high), (low, high)]
        for side in sides:
            ring = _clipped(ring, side)
        if len(ring) < 3:
            return 0.0, 0.0
        if not piece.curves:
            return (_normal_mass(ring, self.correlation) if self.gaussian else _area(ring)), 0.0
        disks = [curve for curve in piece.curves if isinstance(curve, Disk)]
        if len(disks) == len(piece.curves) and (mass := self._disk_mass(ring, disks, bool(sides))) is not None:
            return mass, 0.0
        curves = [self._local(curve) for curve in piece.curves]
        return sliced_mass(np.array(ring), curves, self._density, self._conditional_cdf)

    def _disk_mass(self, ring: Ring, disks: list[Disk], has_sides: bool) -> float | None:
        centers = [(float(disk.x), float(disk.y)) for disk in disks if _is_near(disk.x) and _is_near(disk.y)]
        circles = [(x - self.x, y - self.y, disk.radius) for (x, y), disk in zip(centers, disks, strict=False)]
        if len(circles) < len(disks) or max(r for _, _, r in circles) > _LARGEST_DISK * min(self.unit_x, self.unit_y):
            return None
        if not self.gaussian:
            stretched = [(u * self.unit_x, v * self.unit_y) for u, v in ring]
            return _area_in_disks(stretched, circles) / (self.unit_x * self.unit_y)
        if has_sides or len(disks) > 1 or self.correlation or self.unit_x != self.unit_y:
            return None
        from scipy.special import chndtr

        x, y, radius = (value / self.unit_x for value in circles[0])
        return float(chndtr(radius**2, 2, x * x + y * y)) if math.hypot(x, y) < radius + GAUSSIAN_CUTOFF else 0.0

    def _local(self, curve: Algebraic) -> Floats:
        """Return the coefficients of u^i v^j at [i, j], the largest being ±1."""
        origin, unit = (exact(self.x), exact(self.y)), (exact(self.unit_x), exact(self.unit_y))
        coefficients = np.zeros((max(map(sum, curve.terms)) + 1,) * 2)
        for power, coefficient in local_coefficients(curve.terms, origin, unit).items():
            coefficients[power] = coefficient
        return coefficients

    def _density(self, u: Floats) -> Floats:
        return np.exp(-u * u / 2) / math.sqrt(math.tau) if self.gaussian else np.ones_like(u)

    def _conditional_cdf(self, u: Floats, v: Floats) -> Floats:
        """Return the distribution function of v given u."""
        if not self.gaussian:
            return v
        return _normal_cdf((v - self.correlation * u) / math.sqrt(1 - self.correlation**2))


@lru_cache(maxsize=8)  # trials with new targets share one distribution
def components_of(distribution: UniformBox | UniformInterval | Mixture) -> list[Component]:
    if isinstance(distribution, Mixture):
        parts = zip(distribution.components, distribution.probabilities.tolist(), strict=True)
        return [Component(c.x, c.y, c.sigma_x, c.sigma_y, True, c.correlation, weight, c.label) for c, weight in parts]
    left, right, bottom, top = map(exact, distribution.frame)
    return [Component(float(left), float(bottom), float(right - left), float(top - bottom))]


def _is_near(coordinate: Fraction) -> bool:
    return abs(coordinate.numerator) <= 10**9 * coordinate.denominator


def _normal_cdf(values: Floats) -> Floats:
    from scipy.special import ndtr

    return np.asarray(ndtr(values))


def _edges(ring: Ring) -> "zip[tuple[tuple[float, float], tuple[float, float]]]":
    return zip(ring[-1:] + ring[:-1], ring, strict=True)


def _clipped(ring: Ring, side: Side) -> Ring:
    """Plain floats beat arrays tenfold on rings this small, and every trial comes through here."""
    a, b, c = side
    kept = []
    for (x, y), (u, v) in _edges(ring):
        before, after = a * x + b * y + c, a * u + b * v + c
        if (before >= 0) != (after >= 0):
            fraction = before / (before - after)
            kept.append((x + fraction * (u - x), y + fraction * (v - y)))
        if after >= 0:
            kept.append((u, v))
    return kept


def _area(ring: Ring) -> float:
    return sum(x * v - y * u for (x, y), (u, v) in _edges(ring)) / 2


def _edge_views(ring: Ring) -> list[tuple[float, float, float]]:
    """Return each edge as seen from the origin: its signed distance, and where it starts and ends along its line."""
    views = []
    for (x, y), (u, v) in _edges(ring):
        if length := math.hypot(u - x, v - y):
            along_x, along_y = (u - x) / length, (v - y) / length
            start = x * along_x + y * along_y
            if abs(distance := x * along_y - y * along_x) > 1e-100:
                views.append((distance, start, start + length))
    return views


def _normal_mass(ring: Ring, correlation: float) -> float:
    """Add up the triangles that the edges make with the mean: each is its wedge less Owen's T beyond the edge."""
    from scipy.special import owens_t

    residual_sigma = math.sqrt(1 - correlation**2)
    views = np.array(_edge_views([(u, (v - correlation * u) / residual_sigma) for u, v in ring])).reshape(-1, 3)
    distances, slopes = views[:, :1], views[:, 1:] / views[:, :1]
    triangles = np.arctan(slopes) / math.tau - owens_t(distances, slopes)
    return float((triangles[:, 1] - triangles[:, 0]).sum())


def _area_in_disks(ring: Ring, circles: list[tuple[float, float, float]]) -> float:
    """Each edge adds a triangle where it runs inside the disk, and a sector where it runs outside."""
    (x, y, radius), *others = circles
    if others and others[0] != circles[0]:
        u, v, other_radius = others[0]  # on each side of the radical line, one disk alone binds
        a, b, c = 2 * (u - x), 2 * (v - y), (other_radius**2 - u * u - v * v) - (radius**2 - x * x - y * y)
        first, second = _clipped(ring, (a, b, c)), _clipped(ring, (-a, -b, -c))
        return _area_in_disks(first, circles[:1]) + _area_in_disks(second, others)
    area = 0.0
    for distance, start, end in _edge_views([(u - x, v - y) for u, v in ring]):
        half_chord = math.sqrt(max(radius**2 - distance**2, 0.0))
        enter, leave = min(max(-half_chord, start), end), min(max(half_chord, start), end)
        at_start, at_enter, at_leave, at_end = (math.atan(t / distance) for t in (start, enter, leave, end))
        area += distance * (leave - enter) + radius**2 * (at_enter - at_start + at_end - at_leave)
    return area / 2
