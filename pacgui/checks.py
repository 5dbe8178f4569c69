"""Checks on what callers pass in. Numbers come back as Python's own, since numpy's overflow and round."""

import math
import reprlib
from numbers import Integral, Real


def check_count(name: str, value: object, least: int, most: float = math.inf) -> int:
    is_whole = isinstance(value, Integral) or (isinstance(value, Real) and float(value).is_integer())
    if not is_whole or isinstance(value, bool) or not least <= (count := int(value)) <= most:  # type: ignore[call-overload]
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}")
    return int(count)


def check_share(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, not {value!r}")
    return float(value)


def check_kind(name: str, value: object, kind: type, wanted: str = "") -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{name} must be {wanted or f'a {kind.__name__}'}, not {reprlib.repr(value)}")
