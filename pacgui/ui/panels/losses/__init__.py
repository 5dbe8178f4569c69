"""Learning with other losses than the 0-1 loss. The scene keeps its ± labels, which these topics do not read."""

from pacgui.ui.panels.losses.bias_variance import BiasVariancePanel
from pacgui.ui.panels.losses.regression import RegressionPanel
from pacgui.ui.panels.losses.three_labels import ThreeLabelsPanel

PANELS = (RegressionPanel, BiasVariancePanel, ThreeLabelsPanel)
