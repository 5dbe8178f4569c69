"""Numbers and quotations as they stand in sentences."""

import re
from decimal import Decimal

LONGEST_CAUSE = 900  # characters of an error that may quote a file; a list of names to choose from fits
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return "1 point" or "1,899 points"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def number(value: float, digits: int = 3) -> str:
    """Return `value` to `digits` significant digits, as in "−0.25", "1,899" or "2.7×10⁻⁵"."""
    text = f"{value:,.0f}" if 10**digits - 0.5 <= abs(value) < 1e12 else f"{value + 0.0:.{digits}g}"
    return _typeset(text.replace("inf", "∞"))


def scientific(value: float) -> str:
    """Return "7.7×10¹⁵", whatever the size. A whole number may be too large for a float."""
    return _typeset(f"{Decimal(value):.1e}")


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_SUPERSCRIPTS)}"


def _typeset(text: str) -> str:
    digits, _, exponent = text.partition("e")
    return digits.replace("-", "−") + (f"×{power(10, int(exponent))}" if exponent else "")


def all_digits(value: float) -> str:
    """Return a number that the user set, such as ε, with every digit: rounded, 0.9999999 would read as 1."""
    return repr(float(value)).removesuffix(".0").replace("e-0", "e-")


def shortened(text: str, most: int) -> str:
    """Return `text` with at most `most` characters. The middle goes, since a message often ends with its cause."""
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[len(text) - tail :]}"


def unbroken(text: str) -> str:
    """Return `text` so that no line can end within "ε = 0.1"."""
    return re.sub(" ([=<>≤≥]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def point_letter(row: int) -> str:
    """Return the name of a row of the sample: A to Z, then AA, AB and so on."""
    before, last = divmod(row, 26)
    return (point_letter(before - 1) if before else "") + chr(ord("A") + last)
