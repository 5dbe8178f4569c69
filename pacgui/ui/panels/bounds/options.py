"""The choices that the Bounds panel stores in the view."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from pacgui.experiments.bound_claims import Unknown
from pacgui.theory.bounds import BOUNDS
from pacgui.theory.bounds.givens import MAX_VC_DIMENSION
from pacgui.ui.kit.options import OptionRecord

Group: TypeAlias = Literal["vc", "finite", "other"]


class BoundsOptions(OptionRecord, frozen=True):
    bound: str = "vc-inequality"  # it holds for every class with finite d, in every world, and for every m
    more: bool = False  # the table lists every bound
    opened: str | None = None  # the row that shows its details
    estimate: bool = False  # the Rademacher complexity of the points
    calculator: bool = False

    # The calculator's. With None, it follows the scene.
    group: Group | None = None
    rows: str = ""  # the names of the bounds to show in place of the group's, with commas between them
    unknown: Unknown = "m"
    m: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    class_size: Annotated[int, Meta(ge=1, le=10**15)] | None = None
    vc_dimension: Annotated[int, Meta(ge=1, le=MAX_VC_DIMENSION)] | None = None
    power_growth: bool = False
    rank: Annotated[int, Meta(ge=1, le=10**6)] = 1
    bits: Annotated[int, Meta(ge=0, le=10**9)] = 20
    mistakes: Annotated[int, Meta(ge=0, le=10**9)] = 0
    complexity: Annotated[float, Meta(ge=0, le=1)] = 0.05

    @property
    def row_names(self) -> list[str]:
        return self.rows.replace(",", " ").split()

    def __post_init__(self) -> None:
        for name in (self.bound, self.opened, *self.row_names):
            if name is not None and name not in BOUNDS:
                raise ValueError(f"there is no bound {name!r}")
