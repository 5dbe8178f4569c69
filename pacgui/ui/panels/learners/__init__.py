"""The topics about learners other than ERM."""

from pacgui.ui.panels.learners.theorem import TheoremPanel

PANELS = (TheoremPanel,)
