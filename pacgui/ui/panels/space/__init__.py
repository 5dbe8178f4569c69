"""Hypothesis space."""

from pacgui.ui.panels.space.panel import SpacePanel

__all__ = ["SpacePanel"]
