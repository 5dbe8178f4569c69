"""Generalization bounds, each solvable for m, ε or δ. Further keywords are the fields of `Givens`."""

from dataclasses import fields
from typing import Any

from pacgui.theory.bounds.bound import Bound
from pacgui.theory.bounds.catalog import BOUNDS
from pacgui.theory.bounds.givens import Givens

__all__ = ["BOUNDS", "Bound", "Givens", "error_bound", "failure_bound", "sample_size"]


def _named(name: str) -> Bound:
    if not isinstance(name, str) or name not in BOUNDS:
        raise ValueError(f"there is no bound {name!r}; choose from {', '.join(BOUNDS)}")
    return BOUNDS[name]


def _givens(keywords: dict[str, Any]) -> Givens:
    known = [field.name for field in fields(Givens)]
    if unknown := keywords.keys() - known:
        raise ValueError(f"no bound takes {min(unknown)!r}; the keywords are {', '.join(known)}")
    return Givens(**keywords)


def sample_size(name: str, epsilon: float, delta: float = 0.05, **givens: Any) -> int:
    """Return the number of points that a bound asks for, such as `sample_size("vc", 0.1, vc_dimension=3)`."""
    return _named(name).sample_size(epsilon, delta, _givens(givens))


def error_bound(name: str, m: int, delta: float = 0.05, **givens: Any) -> float:
    """Return the ε that a bound gives for m points. A value of 1 or more is vacuous."""
    return _named(name).epsilon(m, delta, _givens(givens))


def failure_bound(name: str, m: int, epsilon: float, **givens: Any) -> float:
    """Return the δ that a bound gives for m points and ε. A value of 1 or more is vacuous."""
    return _named(name).delta(m, epsilon, _givens(givens))
