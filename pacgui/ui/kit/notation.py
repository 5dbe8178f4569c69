"""How the window writes the names of classes."""

from pacgui.classes.base import HypothesisClass


def class_title(H: HypothesisClass) -> str:
    """Return "Intervals, k = 2". A grid's options would say little, and are left out."""
    return H.title + H.written_options * (H.size is None)
