"""Repeated draws from a world, which put the theorems to the test."""
