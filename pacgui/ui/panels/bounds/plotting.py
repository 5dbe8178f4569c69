"""A bound's title and its curve against m, which are the same wherever they appear."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt

from pacgui.classes.base import HypothesisClass
from pacgui.geometry.points import Floats
from pacgui.theory.bounds import Bound, Givens
from pacgui.ui.charts import DASH_DOT, DASHED, DOTTED, SOLID
from pacgui.ui.theme import theme

_STYLES = {"risk": SOLID, "gap": DASHED, "|gap|": DASH_DOT, "excess": DOTTED}
_LOOKS = {  # the title, and the place of the color in the theme's series
    "finite-realizable": ("Finite, realizable", 1),
    "finite-one-sided": ("Finite, one-sided", 0),
    "finite-uniform": ("Finite, uniform", 4),
    "finite-agnostic": ("Finite, agnostic", 0),
    "finite-agnostic-direct": ("Finite, direct", 3),
    "rectangle-strips": ("Four strips", 1),
    "threshold-tightest": ("Tightest threshold", 1),
    "vc-realizable": ("VC, realizable", 0),
    "vc-inequality": ("VC inequality", 1),
    "vc": ("VC dimension", 3),
    "growth": ("Growth function", 2),
    "vc-excess": ("VC, agnostic", 4),
    "rademacher": ("Rademacher", 5),
    "srm": ("SRM", 5),
    "mdl": ("MDL", 5),
    "test-set": ("Test set", 5),
    "lower-realizable": ("Lower, realizable", 5),
    "lower-agnostic": ("Lower, agnostic", 5),
}


def title(bound: Bound) -> str:
    return _LOOKS[bound.name][0]


def look(bound: Bound) -> tuple[str, Qt.PenStyle]:
    """Return the color and the dashes of a bound's curve. The dashes tell what it bounds."""
    return theme().series[_LOOKS[bound.name][1]], _STYLES[bound.quantity]


def reach_for(*sizes: int) -> int:
    """Return where the axis of m ends. It grows in steps, so that one more point changes no curve."""
    return 3 << math.ceil(math.log2(max(60, *sizes))) - 1


@lru_cache(maxsize=64)
def bound_curve(bound: Bound, chosen: HypothesisClass, delta: float, reach: int) -> tuple[Floats, Floats]:
    givens = Givens(hypothesis_class=chosen)
    sizes = np.unique(np.geomspace(bound.least_m(givens), float(reach), 40).round())
    return sizes, np.array([bound.epsilon(int(m), delta, givens) for m in sizes])
