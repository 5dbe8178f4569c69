"""The workspace that opens first."""

from pacgui.ui.panels.bounds import BoundsPanel
from pacgui.ui.panels.shattering import ShatteringPanel
from pacgui.ui.panels.space import SpacePanel

PANELS = (SpacePanel, ShatteringPanel, BoundsPanel)
