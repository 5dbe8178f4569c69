"""The canvas's options, which the view holds under the owner "canvas"."""

from typing import Annotated

import msgspec

from pacgui.ui.kit.options import OptionRecord

OWNER = "canvas"


class CanvasOptions(OptionRecord, frozen=True):
    letters: bool = False
    error_region: bool = True
    test_set: bool = False
    histograms: bool = True
    fit_beside_guess: bool = True
    polynomial: bool = False  # on the line, the graph of a polynomial whose sign is the fit
    brief: bool = False  # the caption counts the mistakes, and says no more
    step: Annotated[int, msgspec.Meta(ge=0)] | None = None  # how many the learner has taken; None shows its result
    best: bool = False  # beside another learner, the class's best hypothesis is drawn too
