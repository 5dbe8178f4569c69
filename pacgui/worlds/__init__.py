"""Data-generating processes, and true risk under them."""
