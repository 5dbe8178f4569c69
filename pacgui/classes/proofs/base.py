"""What a class can say about shattering: why its VC dimension is d, and why a labeling is impossible."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from pacgui.geometry.points import Ints, Mask, Points
from pacgui.geometry.regions import Region


@dataclass(frozen=True)
class Illustration:
    """A region that an argument speaks of. Its role picks its color: built from the +, from the −, or neither."""

    region: Region
    role: Literal["positive", "negative", "ink"] = "positive"


@dataclass(frozen=True)
class Reason:
    text: str
    figures: tuple[Illustration, ...] = ()


class Proof(ABC):
    """The points given to a proof are the class's sites: distinct, and sorted by x and then y.

    Every sentence must hold for all such points, collinear and cocircular ones included.
    """

    why_shattered: str  # said of any `layout`
    picture: Literal["lifting", "wave"] | None = None  # a further picture that explains d

    @abstractmethod
    def layout(self, size: int) -> Points:
        """Return `size` shattered points with short decimals. `size` is d, unless d is infinite."""

    def explain(self, points: Points, positive: Mask) -> Reason:
        """Say why a labeling is impossible, given that it is, and that without any one point it would not be."""
        return Reason("No hypothesis gives these points these labels, though one does if any point is left out.")

    def degeneracy(self, points: Points) -> Reason | None:
        """Name a coincidence among all of `points` that costs labelings, but only after checking it exactly."""
        return None

    def largest_shattered(self, points: Points) -> Ints | None:
        """Return the rows of a largest shattered subset, if the class has a quicker way than trying subsets."""
        return None


class FiniteProof(Proof):
    """The proof for a class whose VC dimension is finite, which has a second half."""

    why_no_more: str  # said of any d + 1 distinct points
    explains_refutation = False  # `explain` also holds for all the points of `refute`, and then follows `why_no_more`

    @abstractmethod
    def refute(self, points: Points) -> Mask:
        """Return the impossible labeling that `why_no_more` gives to d + 1 points."""
