"""Closed regions of the plane, as plain data. A hypothesis is a region: + inside, − outside.

Parameters are exact. They are fractions, or floats that mean their decimals as coordinates do.
"""

from typing import TypeAlias

from pacgui.geometry.regions.algebraic import Algebraic, Annulus, Disk, HalfPlane, Polynomial
from pacgui.geometry.regions.base import Empty, Region, check_region
from pacgui.geometry.regions.piecewise import Intervals, PointSet, Polygon, Rectangle, Sine, is_along_x

__all__ = [
    "Algebraic",
    "Annulus",
    "Disk",
    "Empty",
    "HalfPlane",
    "Hypothesis",
    "Intervals",
    "PointSet",
    "Polygon",
    "Polynomial",
    "Rectangle",
    "Region",
    "Sine",
    "check_region",
    "is_along_x",
]

Hypothesis: TypeAlias = (
    Empty | HalfPlane | Disk | Annulus | Polynomial | Rectangle | Polygon | Intervals | Sine | PointSet
)
