"""Exact maximum-weight search, one module per method. Importing a solver imports numba."""
