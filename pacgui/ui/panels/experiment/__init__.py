"""Putting the bounds to the test, in a world whose true risks are known."""

from pacgui.ui.panels.experiment.convergence import ConvergencePanel
from pacgui.ui.panels.experiment.curves import CurvesPanel
from pacgui.ui.panels.experiment.proofs import ProofsPanel
from pacgui.ui.panels.experiment.selection import SelectionPanel
from pacgui.ui.panels.experiment.trials import TrialsPanel

PANELS = (TrialsPanel, CurvesPanel, ProofsPanel, ConvergencePanel, SelectionPanel)
