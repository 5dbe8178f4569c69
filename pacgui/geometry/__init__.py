"""Exact predicates, and regions of the plane as plain data."""
