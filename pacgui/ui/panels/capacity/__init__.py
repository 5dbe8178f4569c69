"""How rich is a class, and which one should you pick? One topic in each panel."""

from pacgui.ui.panels.capacity.mdl import MdlPanel
from pacgui.ui.panels.capacity.no_free_lunch import NoFreeLunchPanel
from pacgui.ui.panels.capacity.rademacher import RademacherPanel
from pacgui.ui.panels.capacity.srm import SrmPanel
from pacgui.ui.panels.capacity.surrogates import SurrogatesPanel
from pacgui.ui.panels.capacity.symmetrization import SymmetrizationPanel

PANELS = (RademacherPanel, SymmetrizationPanel, SrmPanel, MdlPanel, NoFreeLunchPanel, SurrogatesPanel)
