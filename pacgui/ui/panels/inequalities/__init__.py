"""The concentration inequalities behind the bounds, with their proofs to handle."""

from pacgui.ui.panels.inequalities.coins import CoinsPanel
from pacgui.ui.panels.inequalities.hoeffding import HoeffdingPanel
from pacgui.ui.panels.inequalities.mcdiarmid import McDiarmidPanel

PANELS = (HoeffdingPanel, CoinsPanel, McDiarmidPanel)
