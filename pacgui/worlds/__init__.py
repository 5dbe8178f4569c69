"""Distributions, targets, label noise and true risk."""

from pacgui.worlds.distributions import Atom, Atoms, Distribution, Gaussian, Mixture, UniformBox, UniformInterval
from pacgui.worlds.world import Target, World

__all__ = ["Atom", "Atoms", "Distribution", "Gaussian", "Mixture", "Target", "UniformBox", "UniformInterval", "World"]
