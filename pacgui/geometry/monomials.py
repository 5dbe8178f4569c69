"""Monomials in x and y, as pairs of exponents and as text."""

import re
from typing import TypeAlias

Power: TypeAlias = tuple[int, int]  # (i, j) stands for x^i y^j
Powers: TypeAlias = tuple[Power, ...]  # distinct, and in the order of `up_to_degree`
CONSTANT: Power = (0, 0)

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE, _LOWER = str.maketrans("0123456789", _RAISED, "^"), str.maketrans(_RAISED, "0123456789")
_FACTOR = re.compile(r"([xy])(?:(?:\^|\*\*)?([0-9]))?[ *·]*")


def up_to_degree(degree: int) -> Powers:
    """Return the exponents of 1, x, y, x², xy, y², …"""
    return tuple((total - j, j) for total in range(degree + 1) for j in range(total + 1))


def degree_of(powers: Powers) -> int:
    return max(i + j for i, j in powers)


def typed_name(power: Power) -> str:
    """Return a monomial as files hold it, such as x^2y."""
    return "".join(name if n == 1 else f"{name}^{n}" for name, n in zip("xy", power, strict=True) if n) or "1"


def shown_name(power: Power) -> str:
    """Return a monomial as it is printed, such as x²y."""
    return "1" if power == CONSTANT else typed_name(power).translate(_RAISE)


def read_monomial(text: str) -> Power | None:
    """Return the exponents of a monomial such as x^2y, x**2*y or x²y, or None if the text is no monomial."""
    text = text.strip().translate(_LOWER)
    if text == "1":
        return CONSTANT
    if not text or _FACTOR.sub("", text):
        return None
    i, j = (sum(int(n or 1) for name, n in _FACTOR.findall(text) if name == wanted) for wanted in "xy")
    return i, j


def can_shift(powers: Powers, axis: int) -> bool:
    """Return whether combinations of these monomials stay so when the origin moves along an axis."""
    return all((i - (axis == 0), j - (axis == 1)) in powers for i, j in powers if (i, j)[axis])
