"""The canvas's options, which the view holds under the owner "canvas"."""

from pacgui.ui.kit.options import OptionRecord

OWNER = "canvas"


class CanvasOptions(OptionRecord, frozen=True):
    letters: bool = False
    error_region: bool = True
    test_set: bool = False
    histograms: bool = True
    brief: bool = False  # the caption counts the mistakes, and says no more
