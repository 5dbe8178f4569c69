"""Numbers as they stand in sentences."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Return "1 point" or "1,899 points"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def number(value: float, digits: int = 3) -> str:
    """Return `value` to `digits` significant digits, with a true minus sign and whole numbers written out."""
    text = f"{value:,.0f}" if 10**digits - 0.5 <= abs(value) < 1e12 else f"{value + 0.0:.{digits}g}"
    return text.replace("inf", "∞").replace("-", "−")
