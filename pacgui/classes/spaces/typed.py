"""A hypothesis as named numbers that can be typed, in the data's own coordinates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pacgui.classes.base import HypothesisClass
from pacgui.classes.spaces.base import Axis, Space
from pacgui.geometry.exact import exact
from pacgui.geometry.points import MAX_COORDINATE, Box, Points
from pacgui.geometry.regions import Empty, HalfPlane, Hypothesis, Intervals, PointSet, Polygon
from pacgui.typed_numbers import read_number
from pacgui.words import all_digits

_HALF_PLANE = ("a, in ax + by + c ≥ 0", "b", "c")
_INFINITIES = {"∞": math.inf, "inf": math.inf, "−∞": -math.inf, "-∞": -math.inf, "-inf": -math.inf}


class Field(NamedTuple):
    name: str
    text: str
    choices: tuple[str, ...] = ()  # all that the text can be, if it is no number


def fields_of(H: HypothesisClass, hypothesis: Hypothesis) -> list[Field]:
    """Return the numbers that give a member. They are blank for one that has none, such as the empty set."""
    space = _plain_space(H)
    start = space.start()
    if isinstance(start, HalfPlane):
        values = (hypothesis.a, hypothesis.b, hypothesis.c) if isinstance(hypothesis, HalfPlane) else None
        return [Field(name, _text(float(values[i])) if values else "") for i, name in enumerate(_HALF_PLANE)]
    if space.axes:
        parameters = space.parameters(hypothesis)
        return [_field(axis, None if parameters is None else parameters[i]) for i, axis in enumerate(space.axes)]
    if not isinstance(start, Polygon | PointSet):
        return []
    points = getattr(hypothesis, "corners" if isinstance(hypothesis, Polygon) else "points", ())
    name = "corners" if isinstance(start, Polygon) else "positive points"
    return [Field(f"{name}, as x y; x y", "; ".join(f"{_text(float(x))} {_text(float(y))}" for x, y in points))]


def typed_member(H: HypothesisClass, texts: Sequence[str]) -> Hypothesis:
    """Return the member with these texts in its `fields_of`, or raise ValueError with the reason."""
    space = _plain_space(H)
    start = space.start()
    if isinstance(start, HalfPlane):
        a, b, c = (exact(_coordinate(name, text)) for name, text in zip("abc", texts, strict=True))
        if not (a or b):
            raise ValueError("a and b cannot both be 0")
        return HalfPlane(a, b, c)
    if not space.axes:
        points = _points(texts[0])
        return Polygon.hull(points) if isinstance(start, Polygon) else PointSet(tuple(map(tuple, points.tolist())))
    may_be_infinite = isinstance(start, Intervals) and len(space.axes) > 1 and H.on_line
    values = [_value(axis, text, may_be_infinite) for axis, text in zip(space.axes, texts, strict=True)]
    if isinstance(member := space.member(np.array(values)), Empty):
        raise ValueError(f"these numbers give an empty {space.noun}: put the smaller end or side first")
    return member


def _plain_space(H: HypothesisClass) -> Space:
    """Return the space on the frame in which parameters that are relative to the frame equal the data's own."""
    space = H.space(Box(-1, 1, -1, 1))
    return H.space(Box(0, 1, 0, 1)) if isinstance(space.start(), Intervals) else space


def _name(axis: Axis) -> str:
    return axis.name.split(",")[0]  # what follows a comma is about the landscape's scale


def _choices(axis: Axis) -> tuple[str, ...]:
    return tuple(label for _, label in axis.ticks) if axis.values is not None else ()


def _field(axis: Axis, value: float | None) -> Field:
    if choices := _choices(axis):
        return Field(_name(axis), choices[round(value or 0)], choices)
    return Field(_name(axis), "" if value is None else _text(value))


def _text(value: float) -> str:
    return all_digits(value + 0.0) if math.isfinite(value) else "∞" if value > 0 else "−∞"


def _coordinate(name: str, text: str, least: float = -MAX_COORDINATE) -> float:
    if (value := read_number(name, text)) < least or value > MAX_COORDINATE:
        raise ValueError(f"{name} must be from {least:g} to {MAX_COORDINATE:g}")
    return value


def _value(axis: Axis, text: str, may_be_infinite: bool) -> float:
    name = _name(axis)
    if choices := _choices(axis):
        return choices.index(text)
    if may_be_infinite and text.strip() in _INFINITIES:
        return _INFINITIES[text.strip()]
    value = _coordinate(name, text, 0 if "radius" in name else -MAX_COORDINATE)
    if axis.is_bounded and not axis.low <= value <= axis.high:
        raise ValueError(f"{name} must be from {axis.low:g} to {axis.high:g}")
    if not math.isclose(nearest := axis.nearest(value), value, rel_tol=1e-9):
        raise ValueError(f"{name} must lie on the class’s grid, where the nearest value is {all_digits(nearest)}")
    return nearest


def _points(text: str) -> Points:
    pairs = [pair.replace(", ", " ").split() for pair in text.split(";") if pair.strip()]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ValueError("write each point as x and y, with a semicolon between points, such as 0.2 0.3; 0.5 0.7")
    return np.array([(_coordinate("x", x), _coordinate("y", y)) for x, y in pairs])
