"""How the window writes exponents, huge numbers and the names of classes."""

from decimal import Decimal

from pacgui.classes.base import HypothesisClass

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_SUPERSCRIPTS)}"


def scientific(value: float) -> str:
    """Return "7.7×10¹⁵". A whole number may be too large for a float."""
    digits, exponent = f"{Decimal(value):.1e}".split("e")
    return f"{digits}×{power(10, int(exponent))}"


def class_title(H: HypothesisClass) -> str:
    """Return "Intervals, k = 2". A grid's options would say little, and are left out."""
    return H.title + H.written_options * (H.size is None)
