"""The panels, grouped into workspaces."""
