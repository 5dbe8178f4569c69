"""Why one parameter can shatter any number of points: each point reads one binary digit of ω."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from pacgui.checks import check_count
from pacgui.classes.proofs.sine import SineProof
from pacgui.classes.sine import Sines
from pacgui.geometry.exact import exact
from pacgui.geometry.points import Floats, Ints
from pacgui.geometry.sines import half_periods
from pacgui.sample import as_labels
from pacgui.theory.shattering import MOST_LISTED


class SineDigits:
    """The points x, 2x, 4x, … that sines shatter. The point x reads the digit of ω whose place value is 1/x."""

    def __init__(self, size: int, max_frequency: float = Sines.max_frequency.default) -> None:
        proof = SineProof(Sines.max_frequency.checked(max_frequency))
        self.x: Floats = proof.layout(check_count("size", size, 1, MOST_LISTED))[:, 0]

    @property
    def period(self) -> float:
        """From ω = 0 up to here, every labeling holds for an equal stretch. Then they repeat."""
        return 2 / float(self.x[0])

    def digits(self, frequency: float) -> Ints:
        """Return the digit that each point reads. Unless ωx is whole, it is + for a 0 and − for a 1."""
        return half_periods(exact(frequency), self.x)[0] % 2

    def frequency(self, labels: ArrayLike) -> float:
        """Return the ω in the middle of the stretch that gives the points these labels."""
        places = [1 / Fraction(x) for x in self.x[as_labels(labels, len(self.x)) < 0]]
        return float(sum(places) + 1 / (2 * Fraction(self.x[-1])))

    def labelings(self) -> Ints:
        """Return all the labelings as rows, in the order in which ω comes to them."""
        places = np.arange(len(self.x))[::-1]
        return 1 - 2 * (np.arange(1 << len(self.x))[:, None] >> places & 1)
